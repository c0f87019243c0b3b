"""Constants, filled arrays and grids."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_number, check_size
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, LOGICAL, LOGICALS, REAL, REALS, Kind
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base.arguments import (
    FLOATS,
    INTEGERS,
    floating,
    quiet,
    take_option,
    to_floating,
    trailing_class,
)
from nntoolbox.matlab.values import (
    MAX_DIMENSIONS,
    class_of,
    describe,
    first_outputs,
    normalized,
    to_array,
    to_scalar,
)
from nntoolbox.plain.arrays.arguments import calling, integer, scalar
from nntoolbox.plain.arrays.creation import eye_form, filled, grid, linspace_form
from nntoolbox.plain.expressions import Numbers
from nntoolbox.plain.forms import constant
from nntoolbox.plain.seen import Held

pi = base_function(name="pi", plain=constant("np.pi"), proven=infer.constant("np.pi", REAL.within(math.pi, math.pi)))(
    math.pi
)
i = base_function(name="i", proven=infer.constant("1j", REAL._replace(real=False)))(1j)
j = base_function(name="j", proven=infer.constant("1j", REAL._replace(real=False)))(1j)


def _filled(function: str, value: float, args: Sequence[Any]) -> Any:
    if not args:
        return value
    sizes, dtype = trailing_class(function, args)
    if dtype.kind != "f" and not math.isfinite(value):
        raise ArgumentError(f"{function}: the class must be double or single.")
    shape = size_from(function, sizes)
    return normalized(np.full(shape, value, dtype) if value else np.zeros(shape, dtype))


@base_function(
    "X",
    infer.filled(REALS.within(0, 0)),
    proven=infer.numpy_filled("zeros", REALS.within(0, 0)),
    plain=filled("0", "np.zeros({})"),
)
def zeros(*sizes: Any) -> Any:
    """Zeros: ``zeros(n)`` is n x n, ``zeros(m, n, ...)`` and ``zeros([m, n])`` as written; a class name may follow."""
    return _filled("zeros", 0.0, sizes)


@base_function(
    "X",
    infer.filled(REALS.within(1, 1)),
    proven=infer.numpy_filled("ones", REALS.within(1, 1)),
    plain=filled("1", "np.ones({})"),
)
def ones(*sizes: Any) -> Any:
    """Ones, with the arguments of `zeros`."""
    return _filled("ones", 1.0, sizes)


@base_function("X", proven=infer.constant("np.inf", REAL.within(1)), plain=filled("np.inf"))
def Inf(*sizes: Any) -> Any:
    """Infinity, with the arguments of `zeros`."""
    return _filled("Inf", math.inf, sizes)


@base_function("X", proven=infer.constant("np.nan", REAL), plain=filled("np.nan"))
def NaN(*sizes: Any) -> Any:
    """Not-a-number, with the arguments of `zeros`."""
    return _filled("NaN", math.nan, sizes)


inf, nan = alias("inf", Inf), alias("nan", NaN)


def _logicals(function: str, value: bool, args: Sequence[Any]) -> Any:
    sizes, prototype = take_option(args, "like", False)
    if class_of(prototype) != "logical":
        raise ArgumentError(f"{function}: what follows 'like' must be logical, got {describe(prototype)}.")
    return _filled(function, value, sizes and (*sizes, "logical"))


@base_function(
    "X",
    infer.filled(LOGICALS),
    proven=infer.constant("True", LOGICAL),
    plain=filled("True", "np.ones({}, dtype=bool)", Numbers.BOOL),
)
def true(*sizes: Any) -> Any:
    """Logical ones, with the sizes of `zeros`."""
    return _logicals("true", True, sizes)


@base_function(
    "X",
    infer.filled(LOGICALS),
    proven=infer.constant("False", LOGICAL),
    plain=filled("False", "np.zeros({}, dtype=bool)", Numbers.BOOL),
)
def false(*sizes: Any) -> Any:
    """Logical zeros, with the sizes of `zeros`."""
    return _logicals("false", False, sizes)


@base_function("X", infer.filled(REALS.within(0, 1)), plain=eye_form)
def eye(*args: Any) -> Any:
    """An identity matrix, with the arguments of `zeros`."""
    sizes, dtype = trailing_class("eye", args)
    shape = size_from("eye", sizes)
    if len(shape) > 2:
        raise SizeError(f"eye: expected one or two sizes, got {len(shape)}.")
    return normalized(np.eye(shape[0], shape[1], dtype=dtype))


def _class_among(function: str, args: Sequence[Any], names: Sequence[str], default: str) -> np.dtype[Any]:
    """The class that a name or ``'like', x`` gives."""
    rest, dtype = trailing_class(function, args or [default])
    if rest or dtype not in [np.dtype(name) for name in names]:
        raise ArgumentError(f"{function}: expected one of the classes {', '.join(names)}.")
    return dtype


def _float_limits(function: str, args: Sequence[Any]) -> Any:
    return np.finfo(_class_among(function, args, FLOATS, "double"))


@base_function("d", plain=constant("np.finfo(float).eps"))
@quiet
def eps(*args: Any) -> Any:
    """The distance from 1, or from each given number, to the next larger one; or that from 1 in a named class."""
    if len(args) != 1 or isinstance(args[0], str):
        return normalized(_float_limits("eps", args).eps)
    sizes = np.abs(to_floating(args[0], "eps: the argument"))
    # The greatest number has no next one, so the step below it stands in.
    return normalized(np.spacing(np.where(sizes == np.finfo(sizes.dtype).max, np.nextafter(sizes, 0), sizes)))


@base_function("f", plain=constant("np.finfo(float).max"))
def realmax(*class_name: Any) -> Any:
    """The largest finite double, or ``"single"``."""
    return normalized(_float_limits("realmax", class_name).max)


@base_function("f", plain=constant("np.finfo(float).tiny"))
def realmin(*class_name: Any) -> Any:
    """The smallest positive double, or ``"single"``, of full precision."""
    return normalized(_float_limits("realmin", class_name).tiny)


@base_function("f")
def flintmax(*class_name: Any) -> Any:
    """The number up to which every whole number is a double, or a ``"single"``."""
    return normalized(2 / _float_limits("flintmax", class_name).eps)


@base_function("v")
def intmax(*class_name: Any) -> Any:
    """The largest value of an integer class, by default ``"int32"``."""
    dtype = _class_among("intmax", class_name, INTEGERS, "int32")
    return np.full((1, 1), np.iinfo(dtype).max, dtype)


@base_function("v")
def intmin(*class_name: Any) -> Any:
    """The smallest value of an integer class, by default ``"int32"``."""
    dtype = _class_among("intmin", class_name, INTEGERS, "int32")
    return np.full((1, 1), np.iinfo(dtype).min, dtype)


def floored_count(function: str, n: Any) -> int:
    number = as_number(n, f"{function}: n")
    if not number < math.inf:
        raise ArgumentError(f"{function}: n must be finite, got {number:g}.")
    return int(max(number, 0))


def _linspace_kind(given: list[Kind]) -> Kind:
    if len(given) < 2 or not all(kind.is_real for kind in given):
        return ANY
    return REALS.sized(1, given[2].length if len(given) > 2 else 100)


@base_function("y", _linspace_kind, plain=linspace_form)
@floating
def linspace(first: Any, last: Any, n: Any = 100) -> Any:
    """A row of `n` evenly spaced numbers from `first` to `last`."""
    start, stop = to_scalar(first, "linspace: the start"), to_scalar(last, "linspace: the end")
    count = floored_count("linspace", n)
    check_size([1, count], "linspace: the result")
    # Multiplying before dividing gives MATLAB's last digits.
    points = start + np.arange(count, dtype=float)[np.newaxis] * (stop - start) / (count - 1)
    if not np.isfinite(stop - start):
        shares = np.arange(count)[np.newaxis] / (count - 1)
        points = start * (1 - shares) + stop * shares
    points[:, :1], points[:, -1:] = start, stop
    return normalized(points)


@base_function("y", plain=calling("np.logspace", scalar, scalar, integer, gives=Held.ROW, optional=1))
@floating
def logspace(first: Any, last: Any, n: Any = 50) -> Any:
    """A row of `n` numbers from 10^first to 10^last, evenly spaced in their logarithms."""
    stop = math.log10(pi) if to_scalar(last, "logspace: the end") == pi else last
    return normalized(10.0 ** to_array(linspace(first, stop, n)))


def _grids(function: str, vectors: Sequence[Any], nargout: int, indexing: Any) -> Any:
    axes = [to_array(vector, f"{function}: an argument").ravel(order="F") for vector in vectors]
    axes = axes * max(nargout, 2 if indexing == "xy" else 1) if len(axes) == 1 else axes
    if len(axes) > (most := 3 if indexing == "xy" else MAX_DIMENSIONS):
        raise ArgumentError(f"{function}: a grid has at most {most} dimensions, got {len(axes)}.")
    check_size([len(axis) for axis in axes], f"{function}: the grid")
    grids = np.meshgrid(*axes, indexing=indexing)
    return first_outputs(function, nargout, *(grid.reshape(-1, 1) if grid.ndim == 1 else grid for grid in grids))


def _grid_kinds(given: list[Kind], wanted: int) -> list[Kind]:
    return [infer.if_real(REALS)(given) if wanted == 2 >= len(given) else ANY] * wanted


@base_function("X Y Z", all_kinds=_grid_kinds, plain=grid())
def meshgrid(x: Any, *others: Any, nargout: int = 1) -> Any:
    """Coordinate arrays in which x runs along the rows and y down the columns."""
    return _grids("meshgrid", (x, *others), nargout, "xy")


@base_function("X1 ...", plain=grid('indexing="ij"'))
def ndgrid(x: Any, *others: Any, nargout: int = 1) -> Any:
    """Coordinate arrays in which the k-th vector runs along dimension k."""
    return _grids("ndgrid", (x, *others), nargout, "ij")
