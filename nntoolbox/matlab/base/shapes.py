"""Rearranging the elements of arrays, cell arrays and struct arrays."""

import math
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_counts, check_size, shape_text
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, REALS, Kind
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base.arguments import along, split_flags, to_floating, to_integer
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    common_class,
    describe,
    elements_of,
    empty,
    is_array,
    is_empty,
    is_vector,
    new_like,
    normalized,
    padded,
    to_array,
    to_chars,
    to_numeric,
    to_scalar,
)
from nntoolbox.plain.arrays.arguments import calling, integer, plane
from nntoolbox.plain.arrays.images import also_of_bytes
from nntoolbox.plain.arrays.shapes import (
    circshift_form,
    diag_form,
    flip_form,
    flipping,
    permute_form,
    repelem_form,
    repmat_form,
    reshape_form,
    squeeze_form,
)


def _lengths(size: Any) -> list[int]:
    return [size] if type(size) is int and size >= 0 else as_counts(size, "reshape: the sizes").tolist()


def _reshaped_kind(given: list[Kind]) -> Kind:
    return given[0].sized(given[1].length, given[2].length) if len(given) == 3 else ANY


@base_function("B", _reshaped_kind, plain=also_of_bytes(reshape_form))
def reshape(A: Any, *sizes: Any) -> Any:
    """The same elements, by columns, in another size. One size may be ``[]``, for whatever fits.

    >>> reshape([1, 2, 3, 4], 2, [])
    array([[1., 3.],
           [2., 4.]])
    """
    array = elements_of(A)
    open_places = [k for k, size in enumerate(sizes) if type(size) is not int and is_empty(size)]
    shape = [length for k, size in enumerate(sizes) for length in ([1] if k in open_places else _lengths(size))]
    if len(shape) < 2 or len(open_places) > 1:
        raise ArgumentError("reshape: expected at least two sizes, of which at most one is [].")
    if open_places and len(shape) != len(sizes):
        raise ArgumentError("reshape: beside [], each size must be one number.")
    if open_places:
        shape[open_places[0]] = -(-array.size // max(math.prod(shape), 1))
    if math.prod(shape) != array.size:
        raise SizeError(f"reshape: {describe(A)} has {array.size} elements, which do not fill {shape_text(shape)}.")
    return new_like(A, array.reshape(shape, order="F"))


def _tiled_kind(given: list[Kind]) -> Kind:
    if len(given) != 3 or not (given[1].is_scalar and given[2].is_scalar):
        return ANY
    pairs = zip(given[0].shape, (kind.length for kind in given[1:]), strict=True)
    return given[0].sized(*(None if m is None or n is None else m * n for m, n in pairs))


@base_function("B", _tiled_kind, plain=also_of_bytes(repmat_form))
def repmat(A: Any, *counts: Any) -> Any:
    """Copies of an array as tiles, with the sizes of `zeros`."""
    array, times = elements_of(A), size_from("repmat", counts)
    array, times = padded(array, len(times)), times + (1,) * (array.ndim - len(times))
    check_size([a * b for a, b in zip(array.shape, times, strict=True)], "repmat: the result")
    return new_like(A, np.tile(array, times))


@base_function("B", plain=repelem_form)
def repelem(A: Any, *counts: Any) -> Any:
    """Each element repeated: one count for a vector, or one per dimension."""
    array = padded(elements_of(A), len(counts))
    if len(counts) == 1 and is_vector(A):
        counts = (1, *counts) if len(array) == 1 else (*counts, 1)
    if len(counts) < 2:
        raise ArgumentError(f"repelem: {describe(A)} needs a count for each dimension.")
    for axis, count in enumerate(counts):
        times = as_counts(count, "repelem: the counts")
        if len(times) not in (1, array.shape[axis]):
            raise SizeError(f"repelem: got {len(times)} counts for {array.shape[axis]} elements.")
        check_size([array.size // max(len(times), 1), times.sum()], "repelem: the result")
        array = array.repeat(times, axis)
    return new_like(A, array)


def _reordered(function: str, A: Any, order: Any, inverse: bool) -> Any:
    axes = as_counts(order, f"{function}: the order", 1) - 1
    array = padded(elements_of(A), len(axes))
    if sorted(axes) != list(range(array.ndim)):
        raise ArgumentError(f"{function}: the order must name each of the dimensions 1 to {array.ndim} once.")
    return new_like(A, array.transpose(np.argsort(axes) if inverse else axes))


@base_function("B", plain=also_of_bytes(permute_form))
def permute(A: Any, order: Any) -> Any:
    """An array with its dimensions in another order."""
    return _reordered("permute", A, order, False)


@base_function("A")
def ipermute(A: Any, order: Any) -> Any:
    """The inverse of `permute`."""
    return _reordered("ipermute", A, order, True)


@base_function("B", plain=also_of_bytes(squeeze_form))
def squeeze(A: Any) -> Any:
    """An array without its dimensions of length 1; a matrix stays as it is."""
    array = elements_of(A)
    return new_like(A, array if array.ndim == 2 else padded(array.squeeze(), 2))


@base_function("B", plain=also_of_bytes(flip_form))
def flip(A: Any, dim: Any = None) -> Any:
    """The elements in reverse order along a dimension."""
    return new_like(A, np.flip(*along("flip", elements_of(A), dim)))


flipdim = alias("flipdim", flip)


@base_function("B", infer.rearranged, plain=also_of_bytes(flipping(0)))
def flipud(A: Any) -> Any:
    """The rows in reverse order."""
    return flip(A, 1)


@base_function("B", infer.rearranged, plain=also_of_bytes(flipping(1)))
def fliplr(A: Any) -> Any:
    """The columns in reverse order."""
    return flip(A, 2)


@base_function("B", plain=also_of_bytes(calling("np.rot90", plane, integer, numbers=None, optional=1, is_view=True)))
def rot90(A: Any, k: Any = 1) -> Any:
    """An array turned anticlockwise by `k` quarter turns."""
    return new_like(A, np.rot90(elements_of(A), to_integer(k, "rot90: k")))


@base_function("Y", plain=also_of_bytes(circshift_form))
def circshift(A: Any, shift: Any, dim: Any = None) -> Any:
    """The elements moved round along a dimension, or along each by a vector of shifts."""
    steps = [to_integer(step, "circshift: a shift") for step in to_array(shift).flat]
    array, axis = along("circshift", elements_of(A), dim)
    if len(steps) == 1:
        return new_like(A, np.roll(array, steps[0], axis))
    if dim is not None:
        raise ArgumentError("circshift: with a dimension, the shift must be one number.")
    return new_like(A, np.roll(padded(array, len(steps)), steps, tuple(range(len(steps)))))


def _matrix(function: str, A: Any) -> Matrix:
    if not is_array(A) or to_array(A).ndim > 2:
        raise SizeError(f"{function}: expected a matrix, got {describe(A)}.")
    return to_array(A)


@base_function("L", plain=calling("np.tril", plane, integer, numbers=None, optional=1))
def tril(A: Any, k: Any = 0) -> Any:
    """A matrix with zeros above its `k`-th diagonal."""
    matrix = _matrix("tril", A)
    return normalized(np.tril(matrix, to_integer(k, "tril: k")).view(matrix.dtype))


@base_function("U", plain=calling("np.triu", plane, integer, numbers=None, optional=1))
def triu(A: Any, k: Any = 0) -> Any:
    """A matrix with zeros below its `k`-th diagonal."""
    matrix = _matrix("triu", A)
    return normalized(np.triu(matrix, to_integer(k, "triu: k")).view(matrix.dtype))


@base_function("D", infer.if_real(REALS), plain=diag_form)
def diag(A: Any, k: Any = 0) -> Any:
    """The matrix with a vector on its `k`-th diagonal, or that diagonal of a matrix as a column."""
    matrix, offset = _matrix("diag", A), to_integer(k, "diag: k")
    if 1 in matrix.shape or matrix.shape == (0, 0):
        check_size([matrix.size + abs(offset)] * 2, "diag: the result")
        return normalized(np.diag(matrix.ravel(), offset))
    return normalized(matrix.diagonal(offset).reshape(-1, 1).copy())


@base_function("B")
def blkdiag(*blocks: Any) -> Any:
    """Matrices along the diagonal of a matrix of zeros."""
    from scipy.linalg import block_diag

    matrices = [to_numeric(_matrix("blkdiag", block)) for block in blocks] or [empty()]
    dtype = common_class(*matrices)
    return normalized(block_diag(*(cast_to(matrix, dtype) for matrix in matrices)).view(dtype))


@base_function("B")
def padarray(A: Any, amounts: Any, *options: Any) -> Any:
    """An array bordered by a value, ``"replicate"``, ``"symmetric"`` or ``"circular"``; ``"pre"`` or ``"post"``."""
    modes = {"replicate": "edge", "symmetric": "symmetric", "circular": "wrap"}
    (value,), flags = split_flags("padarray", options, (*modes, "pre", "post", "both"))
    if len(flags & set(modes)) + (value is not None) > 1 or len(flags - set(modes)) > 1:
        raise ArgumentError("padarray: expected at most one value or method, and one direction.")
    counts = as_counts(amounts, "padarray: the amounts").tolist()
    array = padded(to_array(A, "padarray: A"), len(counts))
    counts += [0] * (array.ndim - len(counts))
    widths = [(0 if "post" in flags else count, 0 if "pre" in flags else count) for count in counts]
    check_size([n + sum(width) for n, width in zip(array.shape, widths, strict=True)], "padarray: the result")
    mode: Any = next((modes[flag] for flag in flags if flag in modes), None)
    if mode:
        return normalized(np.pad(array, widths, mode))
    number = to_array(0.0 if value is None else to_scalar(value, "padarray: the value"))
    if number.dtype.kind == "c":
        array = cast_to(to_numeric(array), common_class(number, to_floating(array, "padarray: A")))
    border = to_chars(number) if array.dtype.kind == "U" else cast_to(number, array.dtype)
    return normalized(np.pad(array, widths, constant_values=border.item()))
