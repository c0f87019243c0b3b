"""Sums, products, extremes and differences along a dimension.

The functions here hide Python's `sum`, `max`, `min`, `any` and `all`.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import FLOAT, as_count, as_counts
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, AS_INT, COUNT, LOGICALS, REALS, Kind, broadcast, join
from nntoolbox.matlab.base.arguments import along, is_plain_vector, is_row, oriented, quiet, split_flags, to_floating
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    count_of,
    describe,
    expanded,
    first_outputs,
    is_empty,
    is_vector,
    normalized,
    padded,
    to_array,
    to_numeric,
)

NAN_FLAGS = ("omitnan", "includenan")
CLASS_FLAGS = ("default", "double", "native")


def reduction(function: str, array: Matrix, args: Sequence[Any], known: Sequence[str]) -> tuple[Matrix, int, set[str]]:
    """The array, the one axis to reduce and the flags, from a dimension, several of them, or ``"all"``."""
    (dim,), flags = split_flags(function, args, ("all", *known)) if args else ([None], set())
    if "all" in flags or (dim is None and array.shape == (0, 0)):
        return array.reshape(-1, 1, order="F"), 0, flags
    if dim is None or count_of(dim) == 1:
        return *along(function, array, dim), flags
    if is_empty(dim):
        raise ArgumentError(f"{function}: the dimension must be a positive whole number, got [].")
    axes = np.unique(as_counts(dim, f"{function}: the dimensions", 1) - 1).tolist()
    array = padded(array, axes[-1] + 1)
    shape = [1 if axis in axes else length for axis, length in enumerate(array.shape)]
    merged = np.moveaxis(array, axes, range(len(axes))).reshape(-1, *shape, order="F")
    return merged.swapaxes(0, axes[0] + 1)[0], axes[0], flags


def in_class(result: Matrix, source: Matrix, flags: set[str]) -> Any:
    """A result in the integer class of its source, unless the flags ask for a double."""
    if "double" in flags:
        return normalized(cast_to(result, FLOAT))
    return normalized(cast_to(result, source.dtype) if source.dtype.kind in "iu" else result)


@quiet
def _total(function: str, operation: np.ufunc, A: Any, args: Sequence[Any]) -> Any:
    if not args and is_plain_vector(A):
        return float(operation.reduce(A, None))
    source, axis, flags = reduction(function, to_numeric(A, f"{function}: A"), args, NAN_FLAGS + CLASS_FLAGS)
    array = to_floating(source, function)
    if "omitnan" in flags:
        array = np.where(np.isnan(array), operation.identity, array)
    return in_class(operation.reduce(array, axis, keepdims=True), source, flags)


@base_function("y", infer.reduction_along)
def sum(A: Any, *options: Any) -> Any:
    """The sum along a dimension or ``"all"``, by default down the columns of a matrix and along a vector.

    >>> sum([[1, 2], [3, 4]]), sum([1, 2, 3])
    (array([[4., 6.]]), 6.0)
    """
    if isinstance(A, float) and not options:
        return A
    return _total("sum", np.add, A, options)


@base_function("y", infer.reduction)
def prod(A: Any, *options: Any) -> Any:
    """The product, with the options of `sum`."""
    return _total("prod", np.multiply, A, options)


@quiet
def _running(function: str, operation: np.ufunc, A: Any, args: Sequence[Any]) -> Any:
    known = ("forward", "reverse", *(NAN_FLAGS if operation.identity is not None else ()))
    (dim,), flags = split_flags(function, args, known)
    source, axis = along(function, to_numeric(A, f"{function}: A"), dim)
    array, backwards = to_floating(source, function), (axis,) if "reverse" in flags else ()
    if "omitnan" in flags:
        array = np.where(np.isnan(array), operation.identity, array)
    return in_class(np.flip(operation.accumulate(np.flip(array, backwards), axis), backwards), source, flags)


@base_function("y", infer.elementwise(lambda x: x.within()))
def cumsum(A: Any, *options: Any) -> Any:
    """The running sum along a dimension; ``"reverse"`` starts from the end."""
    return _running("cumsum", np.add, A, options)


@base_function()
def cumprod(A: Any, *options: Any) -> Any:
    """The running product, with the options of `cumsum`."""
    return _running("cumprod", np.multiply, A, options)


@base_function()
def cummax(A: Any, *options: Any) -> Any:
    """The greatest value so far along a dimension."""
    return _running("cummax", np.fmax, A, options)


@base_function()
def cummin(A: Any, *options: Any) -> Any:
    """The least value so far along a dimension."""
    return _running("cummin", np.fmin, A, options)


def _verdict_kind(given: list[Kind]) -> Kind:
    made = infer.reduction(given)
    return LOGICALS.sized(*made.shape) if made.is_numeric else ANY


@base_function("y", _verdict_kind)
def any(A: Any, *options: Any) -> Any:
    """Whether any element along a dimension is neither zero nor NaN."""
    array, axis, _ = reduction("any", to_numeric(A, "any: A"), options, ())
    return normalized(((array != 0) & (array == array)).any(axis, keepdims=True))


@base_function("y", _verdict_kind)
def all(A: Any, *options: Any) -> Any:
    """Whether no element along a dimension is zero."""
    array, axis, _ = reduction("all", to_numeric(A, "all: A"), options, ())
    return normalized(array.all(axis, keepdims=True))


@base_function("y", COUNT)
def nnz(A: Any) -> int:
    """The number of elements that are not zero."""
    return int(np.count_nonzero(to_array(A, "nnz: A")))


def _comparable(function: str, A: Any) -> Matrix:
    array = to_array(A, f"{function}: an argument")
    return to_numeric(array) if array.dtype.kind == "U" else array


def _magnitude(array: Matrix) -> Matrix:
    return np.abs(array) if array.dtype.kind == "c" else array


def _pairwise(function: str, pick: np.ufunc, A: Any, B: Any) -> Any:
    a, b = expanded(function, _comparable(function, A), _comparable(function, B))
    if "c" in (a.dtype.kind, b.dtype.kind):
        return normalized(np.where(pick(np.abs(a), np.abs(b)) == np.abs(a), a, b))
    narrow = [array.dtype for array in (a, b) if array.dtype.kind in "iu" or array.dtype == np.float32]
    return normalized(cast_to(pick(a, b), narrow[0]) if narrow else pick(a, b))


def _extreme(function: str, picks: tuple[np.ufunc, np.ufunc], A: Any, args: Sequence[Any], nargout: int) -> Any:
    """`picks` are the rule that skips NaN and the rule that keeps it."""
    if args and (not is_empty(args[0]) or (len(args) == 1 and count_of(A) <= 1)):
        if nargout > 1 or isinstance(args[0], str):
            raise ArgumentError(f"{function}: to work along a dimension, write {function}(A, [], dim).")
        flags = split_flags(function, args[1:], NAN_FLAGS, most=0)[1]
        return _pairwise(function, picks["includenan" in flags], A, args[0])
    if not args and is_plain_vector(A):
        best = float(picks[0].reduce(A, None))
        return best if nargout <= 1 else first_outputs(function, nargout, best, float((best == A).argmax() + 1))
    source = _comparable(function, A)
    array, axis, flags = reduction(function, source, args[1:], NAN_FLAGS)
    if array.shape[axis] == 0:
        shape = (0, 0) if source.shape == (0, 0) else array.shape
        return first_outputs(function, nargout, np.empty(shape, array.dtype), np.empty(shape))
    keys = _magnitude(array)
    best = picks["includenan" in flags].reduce(keys, axis, keepdims=True)
    if nargout <= 1 and keys is array:
        return normalized(best)
    found = (keys == best) | (keys != keys) if "includenan" in flags else keys == best
    index = found.argmax(axis, keepdims=True)
    return first_outputs(
        function, nargout, best if keys is array else np.take_along_axis(array, index, axis), index + 1.0
    )


def _are_scalars(A: Any, args: Sequence[Any]) -> bool:
    return isinstance(A, (float, int)) and (not args or (len(args) == 1 and isinstance(args[0], (float, int))))


def _extreme_kind(given: list[Kind]) -> Kind:
    if infer.if_real(REALS)(given) == ANY:
        return ANY
    if len(given) == 2 and given[1].shape == (0, 0):
        return REALS
    if len(given) == 2:
        made = join(given[0], given[1]).sized(*broadcast(*given).shape)
        return made._replace(forms=made.forms | AS_INT) if not made.is_many else made
    subject = given[0]
    # The extreme of nothing is empty.
    return (
        subject.sized(*infer.reduction(given).shape)
        if 0 not in subject.shape and None not in subject.shape
        else subject.sized(None, None)
    )


@base_function("M I", _extreme_kind, infer.positions(_extreme_kind))
def max(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The greatest element and its index: ``max(A)``, ``max(A, [], dim)``, or ``max(A, B)`` by elements.

    >>> max([3, float("nan"), 7, 7], nargout=2)
    (7.0, 3.0)
    """
    if nargout == 1 and _are_scalars(A, options):
        return float(options[0] if options and (options[0] > A or A != A) else A)
    return _extreme("max", (np.fmax, np.maximum), A, options, nargout)


@base_function("M I", _extreme_kind, infer.positions(_extreme_kind))
def min(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The least element and its index, with the forms of `max`."""
    if nargout == 1 and _are_scalars(A, options):
        return float(options[0] if options and (options[0] < A or A != A) else A)
    return _extreme("min", (np.fmin, np.minimum), A, options, nargout)


@base_function("least greatest")
def bounds(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The least and the greatest element along a dimension."""
    rest = (None, *options) if options else ()
    return first_outputs("bounds", nargout, min(A, *rest), max(A, *rest))


@base_function("y", infer.if_real(REALS))
@quiet
def diff(A: Any, order: Any = None, dim: Any = None) -> Any:
    """The differences between neighbours along a dimension, taken `order` times."""
    array = to_numeric(A, "diff: A")
    for _ in range(1 if is_empty(order) else as_count(order, "diff: the order", 1)):
        if dim is None and array.shape in ((0, 0), (1, 1)):
            return np.empty((0, 0))
        array, axis = along("diff", array, dim)
        array = cast_to(np.diff(to_floating(array, "diff"), axis=axis), array.dtype)
    return normalized(array)


def _paired(function: str, A: Any, B: Any) -> tuple[Matrix, Matrix]:
    a, b = to_floating(A, f"{function}: A"), to_floating(B, f"{function}: B")
    if is_vector(a) and is_vector(b) and a.shape != b.shape:
        a, b = oriented(a, True), oriented(b, True)
    if a.shape != b.shape:
        raise SizeError(f"{function}: A and B must have the same size, got {describe(A)} and {describe(B)}.")
    return a, b


@base_function()
def dot(A: Any, B: Any, *dim: Any) -> Any:
    """The scalar product of two vectors, or of matching columns."""
    a, b = _paired("dot", A, B)
    return sum(a.conj() * b, *dim)


@base_function()
def cross(A: Any, B: Any, dim: Any = None) -> Any:
    """The vector product along `dim`, by default the first dimension of length 3."""
    a, b = _paired("cross", A, B)
    axis = a.shape.index(3) if dim is None and 3 in a.shape else along("cross", a, dim)[1]
    if a.shape[axis : axis + 1] != (3,):
        raise SizeError(f"cross: the vectors must have 3 elements, got {describe(A)}.")
    return np.cross(a, b, axis=axis)


def _strips(function: str, args: Sequence[Any]) -> tuple[Matrix, int]:
    """The areas of the trapezoids for ``(y)``, ``(x, y)``, ``(y, dim)`` or ``(x, y, dim)``, and their axis."""
    if len(args) == 1 or (len(args) == 2 and count_of(args[1]) == 1):
        args = (1.0, *args)
    y, axis = along(function, to_floating(args[1], f"{function}: y"), *args[2:])
    x, y = to_floating(args[0], f"{function}: x"), np.moveaxis(y, axis, -1)
    if x.size not in (1, y.shape[-1]):
        raise SizeError(f"{function}: x has {x.size} elements, but y has {y.shape[-1]} along that dimension.")
    widths = x.item() if x.size == 1 else np.diff(x.ravel())
    return np.moveaxis(widths * (y[..., 1:] + y[..., :-1]) / 2, -1, axis), axis


@base_function()
def trapz(*args: Any) -> Any:
    """The integral by the trapezoidal rule: ``trapz(y)``, ``trapz(x, y)`` or ``trapz(x, y, dim)``."""
    areas, axis = _strips("trapz", args)
    return normalized(areas.sum(axis, keepdims=True))


@base_function()
def cumtrapz(*args: Any) -> Any:
    """The running integral, with the arguments of `trapz`."""
    areas, axis = _strips("cumtrapz", args)
    return normalized(np.insert(areas.cumsum(axis), 0, 0, axis))


@base_function("FX ...")
def gradient(F: Any, *spacings: Any, nargout: int = 1) -> Any:
    """Central differences along a vector, or along x (the rows) and y (the columns) of a matrix."""
    array = to_floating(F, "gradient: F")
    axes = [int(is_row(array))] if is_vector(array) else [1, 0, *range(2, array.ndim)]
    steps = list(spacings or [1.0]) * (len(axes) if len(spacings) < 2 else 1)
    if len(steps) != len(axes):
        raise ArgumentError(f"gradient: expected one spacing or {len(axes)}, got {len(steps)}.")
    slopes = []
    for axis, step in zip(axes, steps, strict=True):
        x = to_floating(step, "gradient: a spacing").ravel()
        width = x.item() if x.size == 1 else np.gradient(x).reshape(-1, *[1] * (array.ndim - axis - 1))
        slopes.append(np.gradient(array, axis=axis) / width if array.shape[axis] > 1 else np.zeros_like(array))
    return first_outputs("gradient", nargout, *slopes)


@base_function()
def accumarray(subs: Any, values: Any, size: Any = None, fun: Callable[..., Any] | None = None, fill: Any = 0) -> Any:
    """The sum, or another function, of the values that share a row of subscripts."""
    table = to_numeric(subs, "accumarray: the subscripts")
    places: Any = as_counts(table, "accumarray: the subscripts", 1).reshape(table.shape, order="F") - 1
    places = np.pad(places, [(0, 0), (0, int(places.shape[1] == 1))])
    needed = places.max(axis=0, initial=-1) + 1
    shape = needed if is_empty(size) else as_counts(size, "accumarray: the size")
    data = to_floating(values, "accumarray: the values").ravel(order="F")
    if len(shape) != len(needed) or (shape < needed).any() or data.size not in (1, len(places)):
        raise SizeError("accumarray: expected one value per row of subscripts, and a size that holds them all.")
    groups: dict[tuple[int, ...], list[float]] = {}
    for place, value in zip(places.tolist(), np.broadcast_to(data, len(places)), strict=True):
        groups.setdefault(tuple(place), []).append(value)
    result = np.full(shape, fill, float)
    for place, members in groups.items():
        result[place] = to_numeric((fun if callable(fun) else sum)(normalized(np.c_[members]))).item()
    return normalized(result)
