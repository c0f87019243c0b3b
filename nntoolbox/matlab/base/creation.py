"""Constants, filled arrays, grids and named matrices."""

import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_number, check_size
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, LOGICAL, LOGICALS, REAL, REALS, Kind
from nntoolbox.matlab.base.arguments import choice, quiet, size_from, to_floating, to_vector
from nntoolbox.matlab.base.classes import FLOATS, INTEGERS, dtype_named, trailing_class
from nntoolbox.matlab.values import first_outputs, is_scalar, normalized, to_numeric, to_scalar

pi = base_function(name="pi", plain=infer.constant("np.pi", REAL.within(math.pi, math.pi)))(math.pi)
i = base_function(name="i", plain=infer.constant("1j", REAL._replace(real=False)))(1j)
j = base_function(name="j", plain=infer.constant("1j", REAL._replace(real=False)))(1j)


def _filled(function: str, value: float, args: Sequence[Any]) -> Any:
    if not args:
        return value
    sizes, dtype = trailing_class(function, args)
    if dtype.kind != "f" and not math.isfinite(value):
        raise ArgumentError(f"{function}: the class must be double or single.")
    shape = size_from(function, sizes)
    return normalized(np.full(shape, value, dtype) if value else np.zeros(shape, dtype))


@base_function("y", infer.filled(REALS.within(0, 0)), plain=infer.numpy_filled("zeros", REALS.within(0, 0)))
def zeros(*sizes: Any) -> Any:
    """Zeros: ``zeros(n)`` is n x n, ``zeros(m, n, ...)`` and ``zeros([m, n])`` as written; a class name may follow."""
    return _filled("zeros", 0.0, sizes)


@base_function("y", infer.filled(REALS.within(1, 1)), plain=infer.numpy_filled("ones", REALS.within(1, 1)))
def ones(*sizes: Any) -> Any:
    """Ones, with the arguments of `zeros`."""
    return _filled("ones", 1.0, sizes)


@base_function(plain=infer.constant("np.inf", REAL.within(1)))
def Inf(*sizes: Any) -> Any:
    """Infinity, with the arguments of `zeros`."""
    return _filled("Inf", math.inf, sizes)


@base_function(plain=infer.constant("np.nan", REAL))
def NaN(*sizes: Any) -> Any:
    """Not-a-number, with the arguments of `zeros`."""
    return _filled("NaN", math.nan, sizes)


inf, nan = alias("inf", Inf), alias("nan", NaN)


@base_function("y", infer.filled(LOGICALS), plain=infer.constant("True", LOGICAL))
def true(*sizes: Any) -> Any:
    """Logical ones, with the sizes of `zeros`."""
    return _filled("true", True, sizes and (*sizes, "logical"))


@base_function("y", infer.filled(LOGICALS), plain=infer.constant("False", LOGICAL))
def false(*sizes: Any) -> Any:
    """Logical zeros, with the sizes of `zeros`."""
    return _filled("false", False, sizes and (*sizes, "logical"))


@base_function("y", infer.filled(REALS.within(0, 1)))
def eye(*args: Any) -> Any:
    """An identity matrix, with the arguments of `zeros`."""
    sizes, dtype = trailing_class("eye", args)
    shape = size_from("eye", sizes)
    if len(shape) > 2:
        raise SizeError(f"eye: expected one or two sizes, got {len(shape)}.")
    return normalized(np.eye(shape[0], shape[1], dtype=dtype))


@base_function()
@quiet
def eps(x: Any = 1.0) -> Any:
    """The distance from `x` to the next larger number; `x` may also be ``"double"`` or ``"single"``."""
    if isinstance(x, str):
        return normalized(_float_limits("eps", x).eps)
    return normalized(np.spacing(np.abs(to_floating(x, "eps: the argument"))))


def _float_limits(function: str, name: str) -> Any:
    return np.finfo(dtype_named(function, choice(function, name, FLOATS)))


@base_function()
def realmax(name: str = "double") -> Any:
    """The largest finite number."""
    return normalized(_float_limits("realmax", name).max)


@base_function()
def realmin(name: str = "double") -> Any:
    """The smallest positive number of full precision."""
    return normalized(_float_limits("realmin", name).tiny)


@base_function()
def flintmax() -> float:
    """The number up to which every whole number is a double."""
    return 2.0**sys.float_info.mant_dig


@base_function()
def intmax(name: str = "int32") -> Any:
    """The largest value of an integer class."""
    return normalized(np.array(np.iinfo(choice("intmax", name, INTEGERS)).max, name))


@base_function()
def intmin(name: str = "int32") -> Any:
    """The smallest value of an integer class."""
    return normalized(np.array(np.iinfo(choice("intmin", name, INTEGERS)).min, name))


def _count(function: str, n: Any) -> int:
    number = as_number(n, f"{function}: n")
    if not number < math.inf:
        raise ArgumentError(f"{function}: n must be finite, got {number:g}.")
    return int(max(number, 0))


def _linspace_kind(given: list[Kind]) -> Kind:
    if len(given) < 2 or not all(kind.is_real for kind in given):
        return ANY
    return REALS.sized(1, given[2].length if len(given) > 2 else 100)


@base_function("y", _linspace_kind)
@quiet
def linspace(first: Any, last: Any, n: Any = 100) -> Any:
    """A row of `n` evenly spaced numbers from `first` to `last`."""
    start, stop = to_scalar(first, "linspace: the start"), to_scalar(last, "linspace: the end")
    count = _count("linspace", n)
    check_size([1, count], "linspace: the result")
    # Multiplying before dividing gives MATLAB's last digits.
    points = start + np.arange(count, dtype=float)[np.newaxis] * (stop - start) / (count - 1)
    points[:, :1], points[:, -1:] = start, stop
    return normalized(points)


@base_function()
def logspace(first: Any, last: Any, n: Any = 50) -> Any:
    """A row of `n` numbers from 10^first to 10^last, evenly spaced in their logarithms."""
    return 10.0 ** linspace(first, math.log10(pi) if to_scalar(last) == pi else last, n)


def _grids(function: str, vectors: Sequence[Any], nargout: int, indexing: Any) -> Any:
    axes = [to_numeric(vector, f"{function}: an argument").ravel(order="F") for vector in vectors]
    axes = axes * max(nargout, 2 if indexing == "xy" else 1) if len(axes) == 1 else axes
    check_size([len(axis) for axis in axes], f"{function}: the grid")
    grids = np.meshgrid(*axes, indexing=indexing)
    return first_outputs(function, nargout, *(grid.reshape(-1, 1) if grid.ndim == 1 else grid for grid in grids))


def _grid_kinds(given: list[Kind], wanted: int) -> list[Kind]:
    return [infer.if_real(REALS)(given) if wanted == 2 >= len(given) else ANY] * wanted


@base_function("X Y Z", all_kinds=_grid_kinds)
def meshgrid(x: Any, *others: Any, nargout: int = 1) -> Any:
    """Coordinate arrays in which x runs along the rows and y down the columns."""
    return _grids("meshgrid", (x, *others), nargout, "xy")


@base_function("X1 ...")
def ndgrid(x: Any, *others: Any, nargout: int = 1) -> Any:
    """Coordinate arrays in which the k-th vector runs along dimension k."""
    return _grids("ndgrid", (x, *others), nargout, "ij")


def _order(function: str, n: Any) -> int:
    return size_from(function, [_count(function, n)])[0]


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


@base_function()
def magic(n: Any) -> Any:
    """A square of the numbers 1 to n^2 whose rows, columns and diagonals have equal sums."""
    return normalized(_magic(_order("magic", n)).astype(float))


@base_function()
def hilb(n: Any) -> Any:
    """The Hilbert matrix, 1 / (i + j - 1)."""
    index = np.arange(_order("hilb", n))
    return normalized(1 / (index[:, np.newaxis] + index + 1))


@base_function()
def vander(v: Any) -> Any:
    """The Vandermonde matrix, whose columns are falling powers of `v`."""
    return normalized(np.vander(to_vector(v, "vander: v")))


@base_function()
def toeplitz(column: Any, row: Any = None) -> Any:
    """The matrix with constant diagonals that has this first column and row."""
    left = to_vector(column, "toeplitz: the column")
    top = left if row is None else to_vector(row, "toeplitz: the row")
    diagonals = np.concatenate([top[:0:-1], left])
    return normalized(diagonals[np.subtract.outer(np.arange(len(left)), np.arange(len(top))) + len(top) - 1])


@base_function("x y")
def humps(x: Any = None, *, nargout: int = 1) -> Any:
    """A test function with peaks near 0.3 and 0.9; two outputs are x and y."""
    at = np.arange(21) * 0.05 if x is None else to_floating(x, "humps: x").copy()
    y = 1 / ((at - 0.3) ** 2 + 0.01) + 1 / ((at - 0.9) ** 2 + 0.04) - 6
    return first_outputs("humps", nargout, at, y) if nargout > 1 else normalized(y)


@base_function("X Y Z")
def peaks(x: Any = 49, y: Any = None, *, nargout: int = 1) -> Any:
    """A test surface of three Gaussians, on an n x n grid or at given points; three outputs are X, Y and Z."""
    if y is None:
        x, y = meshgrid(linspace(-3, 3, x) if is_scalar(x) else x, nargout=2)
    x, y = to_floating(x, "peaks: X").copy(), to_floating(y, "peaks: Y").copy()
    z = 3 * (1 - x) ** 2 * np.exp(-(x**2) - (y + 1) ** 2) - np.exp(-((x + 1) ** 2) - y**2) / 3
    z -= 10 * (x / 5 - x**3 - y**5) * np.exp(-(x**2) - y**2)
    return first_outputs("peaks", nargout, x, y, z) if nargout > 1 else normalized(z)
