"""Named matrices and test functions."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.messages import warn
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base.arguments import (
    FLOATS,
    choice,
    floating,
    to_floating,
    to_vector,
)
from nntoolbox.matlab.base.creation import floored_count, linspace, meshgrid
from nntoolbox.matlab.values import (
    cast_to,
    common_class,
    count_of,
    expanded,
    first_outputs,
    is_scalar,
    normalized,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.arguments import calling, one_dimensional
from nntoolbox.plain.seen import Held


def _order(function: str, n: Any) -> int:
    return size_from(function, [floored_count(function, n)])[0]


def _magic(n: int) -> Any:
    row, column = np.ogrid[1 : n + 1, 1 : n + 1]
    if n % 2:
        return np.asarray(n * ((row + column - (n + 3) // 2) % n) + (row + 2 * column - 2) % n + 1)
    if n % 4 == 0:
        counted = n * (row - 1) + column
        return np.where(row % 4 // 2 == column % 4 // 2, n * n + 1 - counted, counted)
    # Strachey's method: four odd squares, with some cells swapped between the upper and lower halves.
    half, k = n // 2, n // 4
    square = np.tile(_magic(half), (2, 2)) + half**2 * np.kron([[0, 2], [3, 1]], np.ones((half, half), int))
    swapped = np.tile((column <= k) | (column > n - k + 1), (half, 1))
    swapped[k, [0, k]] = False, True
    return np.where(np.vstack([swapped, swapped]), np.roll(square, half, axis=0), square)


@base_function("M")
def magic(n: Any) -> Any:
    """A square of the numbers 1 to n^2 whose rows, columns and diagonals have equal sums."""
    return normalized(_magic(_order("magic", n)).astype(float))


@base_function("H")
def hilb(n: Any, class_name: Any = "double") -> Any:
    """The Hilbert matrix, 1 / (i + j - 1)."""
    import scipy.linalg

    return normalized(scipy.linalg.hilbert(_order("hilb", n)).astype(choice("hilb", class_name, FLOATS)))


@base_function("A")
@floating
def vander(v: Any) -> Any:
    """The Vandermonde matrix, whose columns are falling powers of `v`."""
    check_size([count_of(v)] * 2, "vander: the result")
    return normalized(np.vander(to_vector(v, "vander: v")))


@base_function("T", plain=calling("scipy.linalg.toeplitz", one_dimensional, gives=Held.MATRIX, numbers=None))
def toeplitz(first: Any, row: Any = None) -> Any:
    """The matrix with constant diagonals that has this first column and row, or else is Hermitian."""
    import scipy.linalg

    left, top = (to_array(x, "toeplitz: an argument").ravel(order="F") for x in (first, first if row is None else row))
    check_size([len(left), len(top)], "toeplitz: the result")
    if left.dtype != top.dtype:
        numbers = [to_numeric(x[np.newaxis]) for x in (left, top)]
        left, top = (cast_to(x, common_class(*numbers)).ravel() for x in numbers)
    if row is None and top.dtype.kind == "c":
        left = np.concatenate([top[:1], top[1:].conj()])
    elif len(left) and len(top) and left[0] != top[0] and left[0] == left[0]:
        warn(
            "toeplitz: the column and the row start differently, and the column wins.",
            "MATLAB:toeplitz:DiagonalConflict",
        )
    places = scipy.linalg.toeplitz(np.arange(len(left)), len(left) + np.arange(len(top)))
    found = np.concatenate([left, top])[places]
    return normalized(cast_to(found, left.dtype))


@base_function("x y")
@floating
def humps(x: Any = None, *, nargout: int = 1) -> Any:
    """A test function with peaks near 0.3 and 0.9; two outputs are x and y."""
    at = np.arange(21) * 0.05 if x is None else to_floating(x, "humps: x").copy()
    y = 1 / ((at - 0.3) ** 2 + 0.01) + 1 / ((at - 0.9) ** 2 + 0.04) - 6
    return first_outputs("humps", nargout, at, y) if nargout > 1 else normalized(y)


@base_function("X Y Z")
@floating
def peaks(x: Any = 49, y: Any = None, *, nargout: int = 1) -> Any:
    """A test surface of three Gaussians, on an n x n grid or at given points; three outputs are X, Y and Z."""
    if y is None:
        x, y = meshgrid(linspace(-3, 3, x) if is_scalar(x) else x, nargout=2)
    x, y = expanded("peaks", to_floating(x, "peaks: X").copy(), to_floating(y, "peaks: Y").copy())
    z = 3 * (1 - x) ** 2 * np.exp(-(x**2) - (y + 1) ** 2) - np.exp(-((x + 1) ** 2) - y**2) / 3
    z = z - 10 * (x / 5 - x**3 - y**5) * np.exp(-(x**2) - y**2)
    return first_outputs("peaks", nargout, x, y, z) if nargout > 1 else normalized(z)
