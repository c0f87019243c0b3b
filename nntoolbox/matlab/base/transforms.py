"""Fourier transforms and polar coordinates."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    floating,
    split_flags,
    to_floating,
    to_real,
)
from nntoolbox.matlab.values import (
    Matrix,
    elements_of,
    expanded,
    first_outputs,
    is_empty,
    new_like,
    normalized,
    padded,
    to_array,
)
from nntoolbox.plain.arrays.arguments import calling, one_dimensional


def _resized(function: str, X: Any, lengths: dict[int, Any]) -> Matrix:
    """An array cut, or padded with zeros, to the lengths that are given for some of its axes."""
    array = padded(to_floating(X, f"{function}: X"), max(lengths) + 1)
    shape = [
        length if is_empty(lengths.get(axis)) else as_count(lengths[axis], f"{function}: the length")
        for axis, length in enumerate(array.shape)
    ]
    if array.shape == tuple(shape):
        return array
    check_size(shape, f"{function}: the result")
    kept = array[tuple(map(slice, shape))]
    return np.pad(kept, [(0, wanted - length) for wanted, length in zip(shape, kept.shape, strict=True)])


def _transform(function: str, X: Any, lengths: dict[int, Any], flags: set[str]) -> Any:
    """SciPy keeps the transform of real numbers exactly conjugate-symmetric, so that its inverse is real again."""
    import scipy.fft

    array, axes = _resized(function, X, lengths), tuple(sorted(lengths, reverse=True))
    if not array.size:
        return normalized(array.copy())
    if "symmetric" in flags:
        return normalized(scipy.fft.irfftn(array, [array.shape[axis] for axis in axes], axes))
    result = (scipy.fft.ifftn if function.startswith("i") else scipy.fft.fftn)(array, axes=axes)
    # The transform of a conjugate-symmetric array is real, but for round-off.
    is_symmetric = np.array_equal(array, np.roll(np.flip(array, axes), 1, axes).conj())
    return normalized(result.real.copy() if is_symmetric else result)


def _along(function: str, X: Any, args: Sequence[Any], known: Sequence[str]) -> Any:
    (n, dim), flags = split_flags(function, args, known, most=2)
    return _transform(function, X, {along(function, to_array(X, f"{function}: X"), dim)[1]: n}, flags)


def _in_plane(function: str, X: Any, args: Sequence[Any], known: Sequence[str]) -> Any:
    (rows, columns), flags = split_flags(function, args, known, most=2)
    if (rows is None) != (columns is None):
        raise ArgumentError(f"{function}: give the numbers of both rows and columns, or neither.")
    return _transform(function, X, {0: rows, 1: columns}, flags)


_SYMMETRIES = ("symmetric", "nonsymmetric")


@base_function("Y")
def fft(X: Any, *args: Any) -> Any:
    """``fft(X, n, dim)``: the discrete Fourier transform of `n` points along a dimension."""
    return _along("fft", X, args, ())


@base_function("X")
def ifft(Y: Any, *args: Any) -> Any:
    """The inverse of `fft`; ``"symmetric"`` takes `Y` for the transform of real numbers."""
    return _along("ifft", Y, args, _SYMMETRIES)


@base_function("Y")
def fft2(X: Any, *size: Any) -> Any:
    """The Fourier transform of a matrix, cut or padded to so many rows and columns."""
    return _in_plane("fft2", X, size, ())


@base_function("X")
def ifft2(Y: Any, *args: Any) -> Any:
    """The inverse of `fft2`, with the flag of `ifft`."""
    return _in_plane("ifft2", Y, args, _SYMMETRIES)


def _shifted(function: str, X: Any, dim: Any) -> Any:
    array, axis = along(function, elements_of(X), dim)
    return new_like(X, getattr(np.fft, function)(array, None if dim is None else axis))


@base_function("Y", plain=calling("np.fft.fftshift", one_dimensional, numbers=None))
def fftshift(X: Any, dim: Any = None) -> Any:
    """A spectrum with its zero frequency in the middle."""
    return _shifted("fftshift", X, dim)


@base_function("X")
def ifftshift(Y: Any, dim: Any = None) -> Any:
    """The inverse of `fftshift`."""
    return _shifted("ifftshift", Y, dim)


def _heights(function: str, z: Any, points: Matrix) -> list[Matrix]:
    if isinstance(z, str):
        choice(function, z, ())
    return [] if z is None else [expanded(function, to_floating(z, f"{function}: z").copy(), points)[0]]


@base_function("theta rho z")
@floating
def cart2pol(x: Any, y: Any, z: Any = None, *, nargout: int = 1) -> Any:
    """The angle and radius of points. A height passes unchanged."""
    a, b = expanded("cart2pol", to_real(x, "cart2pol: x"), to_real(y, "cart2pol: y"))
    return first_outputs("cart2pol", nargout, np.arctan2(b, a), np.hypot(a, b), *_heights("cart2pol", z, a))


@base_function("x y z")
@floating
def pol2cart(angle: Any, radius: Any, z: Any = None, *, nargout: int = 1) -> Any:
    """The x and y of points. A height passes unchanged."""
    turn, length = expanded("pol2cart", to_floating(angle, "pol2cart: theta"), to_floating(radius, "pol2cart: rho"))
    return first_outputs(
        "pol2cart", nargout, length * np.cos(turn), length * np.sin(turn), *_heights("pol2cart", z, turn)
    )
