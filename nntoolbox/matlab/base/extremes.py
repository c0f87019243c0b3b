"""The greatest and the least elements.

The functions here hide Python's `max` and `min`.
"""

import builtins
import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import FLOAT
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import ANY, AS_INT, REALS, Kind, broadcast, join
from nntoolbox.matlab.base.arguments import (
    choice,
    is_plain_vector,
    split_flags,
    take_option,
    to_numbers,
)
from nntoolbox.matlab.base.reductions import NAN_FLAGS, in_double, reduction, running
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    common_class,
    count_of,
    expanded,
    first_outputs,
    in_common_class,
    is_empty,
    method_for,
    normalized,
    shape_of,
    to_array,
)
from nntoolbox.plain.arrays.reductions import cumulative, extremum


class _Extreme(NamedTuple):
    name: str
    skipping_nan: np.ufunc
    keeping_nan: np.ufunc
    exact: Callable[..., Any]

    def pick(self, flags: set[str]) -> np.ufunc:
        return self.keeping_nan if "includenan" in flags else self.skipping_nan


_DOUBLES = frozenset({float, int, np.float64})
_GREATEST = _Extreme("max", np.fmax, np.maximum, builtins.max)
_LEAST = _Extreme("min", np.fmin, np.minimum, builtins.min)


def _comparable(function: str, A: Any) -> Matrix:
    array = to_array(A, f"{function}: an argument")
    return to_numbers(A, f"{function}: an argument") if array.dtype.kind == "U" else array


def _keys(array: Matrix, method: str) -> list[Matrix]:
    """What is compared, and then what settles a tie."""
    if method == "abs" or (method == "auto" and array.dtype.kind == "c"):
        return [np.abs(in_double(array)), np.angle(array)]
    return [array.real, array.imag] if array.dtype.kind == "c" else [array]


def _first_extreme(extreme: _Extreme, keys: list[Matrix], axis: int, flags: set[str]) -> tuple[Matrix, Matrix]:
    """The extreme of the first key along an axis, and where it first stands."""
    first, pick = keys[0], extreme.pick(flags)
    best = pick.reduce(first, axis, keepdims=True)
    found = (first == best) | (first != first) if "includenan" in flags else first == best
    for key in keys[1:]:
        found &= key == extreme.skipping_nan.reduce(np.where(found, key, np.nan), axis, keepdims=True)
    return best, found.argmax(axis, keepdims=True)


def _pairwise(extreme: _Extreme, A: Any, B: Any, method: str, flags: set[str]) -> Any:
    a, b = expanded(extreme.name, _comparable(extreme.name, A), _comparable(extreme.name, B))
    if a.dtype == b.dtype == bool:
        return normalized(extreme.keeping_nan(a, b))
    if method != "abs" and a.dtype == b.dtype == FLOAT:
        return normalized(extreme.pick(flags)(a, b))
    if method != "abs" and "c" not in (a.dtype.kind, b.dtype.kind):
        return in_common_class(extreme.pick(flags), a, b, exact=extreme.exact)
    both = np.stack(np.broadcast_arrays(a, b))
    chosen = np.take_along_axis(both, _first_extreme(extreme, _keys(both, method), 0, flags)[1], 0)[0]
    return normalized(cast_to(chosen, common_class(a, b)))


def _along(extreme: _Extreme, A: Any, args: Sequence[Any], method: str, nargout: int) -> Any:
    name, source = extreme.name, _comparable(extreme.name, A)
    array, axis, flags = reduction(name, source, args, (*NAN_FLAGS, "linear"))
    if array.shape[axis] == 0:
        shape = (0, 0) if source.shape == (0, 0) else array.shape
        return first_outputs(name, nargout, np.empty(shape, source.dtype), np.empty(shape))
    keys = _keys(array, method)
    if nargout <= 1 and len(keys) == 1:
        return normalized(cast_to(extreme.pick(flags).reduce(array, axis, keepdims=True), source.dtype))
    best, position = _first_extreme(extreme, keys, axis, flags)
    if len(keys) > 1:
        best = np.take_along_axis(array, position, axis)
    if "linear" in flags:
        numbered = np.arange(source.size).reshape(source.shape, order="F")
        position = np.take_along_axis(reduction(name, numbered, args, (*NAN_FLAGS, "linear"))[0], position, axis)
    return first_outputs(name, nargout, cast_to(best, source.dtype), position + 1.0)


def _found(extreme: _Extreme, A: Any, args: Sequence[Any], nargout: int) -> Any:
    name = extreme.name
    if not args and is_plain_vector(A):
        best = float(extreme.skipping_nan.reduce(A, None))
        return best if nargout <= 1 else first_outputs(name, nargout, best, float((best == A).argmax() + 1))
    has_options = len(args) > 1
    args, method = take_option(args, "ComparisonMethod") if has_options else (args, None)
    method = "auto" if method is None else choice(name, method, ("auto", "real", "abs"))
    if not args or (is_empty(args[0]) and has_options):
        return _along(extreme, A, args[1:], method, nargout)
    if nargout > 1 or isinstance(args[0], str) or (shape_of(args[0]) == (0, 0) and count_of(A) > 1):
        raise ArgumentError(f"{name}: to work along a dimension, write {name}(A, [], dim).")
    return _pairwise(extreme, A, args[0], method, split_flags(name, args[1:], NAN_FLAGS, most=0)[1])


def _are_scalars(A: Any, args: Sequence[Any]) -> bool:
    """Whether the result is a double that Python's own comparison finds."""
    return type(A) in _DOUBLES and (not args or (len(args) == 1 and type(args[0]) in _DOUBLES))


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


@base_function("M I", _extreme_kind, infer.positions(_extreme_kind), plain=extremum("max"))
def max(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The greatest element and its index: ``max(A)``, ``max(A, [], dim)``, or ``max(A, B)`` by elements.

    >>> max([3, float("nan"), 7, 7], nargout=2)
    (7.0, 3.0)
    """
    if nargout == 1 and _are_scalars(A, options):
        return float(options[0] if options and (options[0] > A or A != A) else A)
    if own := method_for("max", A, *options):
        return own(A, *options, nargout=nargout)
    return _found(_GREATEST, A, options, nargout)


@base_function("M I", _extreme_kind, infer.positions(_extreme_kind), plain=extremum("min"))
def min(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The least element and its index, with the forms of `max`."""
    if nargout == 1 and _are_scalars(A, options):
        return float(options[0] if options and (options[0] < A or A != A) else A)
    if own := method_for("min", A, *options):
        return own(A, *options, nargout=nargout)
    return _found(_LEAST, A, options, nargout)


@base_function("least greatest")
def bounds(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The least and the greatest element along a dimension."""
    found = (_along(extreme._replace(name="bounds"), A, options, "auto", 1) for extreme in (_LEAST, _GREATEST))
    return first_outputs("bounds", nargout, *found)


nanmax, nanmin = alias("nanmax", max), alias("nanmin", min)


def _complex_so_far(extreme: _Extreme, lines: Matrix, axis: int, flags: set[str]) -> Matrix:
    """The numbers are ranked by magnitude and then by angle, and the ranks are compared in their place."""
    flat = lines.ravel()
    order = np.lexsort(_keys(flat, "abs")[::-1])
    ranks = np.where(np.isnan(flat), np.nan, order.argsort()).reshape(lines.shape)
    best = extreme.pick(flags).accumulate(ranks, axis)
    return np.where(np.isnan(best), np.nan, flat[order[np.nan_to_num(best).astype(int)]])


def _so_far(function: str, extreme: _Extreme, A: Any, args: Sequence[Any]) -> Any:
    array = _comparable(function, A)
    if array.dtype.kind == "c":
        return running(function, array, args, functools.partial(_complex_so_far, extreme))
    return running(function, array, args, lambda lines, axis, flags: extreme.pick(flags).accumulate(lines, axis))


@base_function("M", plain=cumulative("np.maximum.accumulate"))
def cummax(A: Any, *options: Any) -> Any:
    """The greatest value so far along a dimension; ``"reverse"`` starts from the end."""
    return _so_far("cummax", _GREATEST, A, options)


@base_function("M", plain=cumulative("np.minimum.accumulate"))
def cummin(A: Any, *options: Any) -> Any:
    """The least value so far, with the options of `cummax`."""
    return _so_far("cummin", _LEAST, A, options)
