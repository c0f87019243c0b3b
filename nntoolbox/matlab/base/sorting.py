"""Sorting numbers, characters and texts."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    oriented,
    split_flags,
    take_option,
    text_rows,
    to_integer,
)
from nntoolbox.matlab.base.text_arrays import text_ranks
from nntoolbox.matlab.values import (
    Matrix,
    count_of,
    describe,
    elements_of,
    first_outputs,
    is_cell,
    is_cell_or_strings,
    is_char,
    is_string,
    new_like,
    object_array,
    shape_of,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.ordering import sort_form, sortrows_form
from nntoolbox.plain.frames import or_sorted_frame

_DIRECTIONS = ("ascend", "descend")
# For each direction that issorted knows: the ways that it may go (true is down), and whether ties are allowed.
_TRENDS = {
    "ascend": ([False], True),
    "descend": ([True], True),
    "monotonic": ([False, True], True),
    "strictascend": ([False], False),
    "strictdescend": ([True], False),
    "strictmonotonic": ([False, True], False),
}


class Ordering(NamedTuple):
    """How to compare, and where NaN goes. With ``"auto"``, complex numbers go by size and NaN is the greatest."""

    method: str = "auto"
    missing: str = "auto"

    def of(self, array: Matrix, axis: int, descending: bool = False) -> Matrix:
        """The indices that sort along an axis, and keep equal elements as they stand."""
        if not descending and self == USUAL_ORDERING and array.dtype.kind != "c":
            return array.argsort(axis, kind="stable")
        keys = self._keys(array, descending)
        if descending:
            keys = [np.flip(key, axis) for key in keys]
        order = keys[0].argsort(axis, kind="stable") if len(keys) == 1 else np.lexsort(keys, axis)
        return np.asarray(array.shape[axis] - 1 - np.flip(order, axis) if descending else order)

    def _keys(self, array: Matrix, descending: bool) -> list[Matrix]:
        """What decides, the most important last."""
        kind = array.dtype.kind
        if kind in "OU" or (kind != "c" and self.method != "abs"):
            keys = [array]
        elif self.method == "real":
            keys = [array.imag, array.real]
        else:
            keys = [np.angle(array), np.abs(array.astype(float) if kind == "i" else array)]
        if self.missing != "auto" and kind in "fc":
            keys.append(np.isnan(array) == ((self.missing == "last") != descending))
        return keys


USUAL_ORDERING = Ordering()


def _take_ordering(function: str, options: Sequence[Any], missing: str = "auto") -> tuple[Sequence[Any], Ordering]:
    if len(options) < 2 and missing == "auto":
        return options, USUAL_ORDERING
    options, method = take_option(options, "ComparisonMethod", "auto")
    if missing == "auto":
        options, missing = take_option(options, "MissingPlacement", "auto")
    method = choice(function, method, ("auto", "real", "abs"))
    return options, Ordering(method, choice(function, missing, ("auto", "first", "last")))


def _sortable(function: str, A: Any) -> Matrix:
    """The elements, with those of a cell array checked to be text."""
    if is_string(A) or is_cell(A):
        return object_array(text_rows(A, f"{function}: the argument"), shape_of(A))
    return to_array(A, f"{function}: the argument")


def _direction(function: str, flags: set[str]) -> str:
    if len(flags) > 1:
        raise ArgumentError(f"{function}: {' and '.join(sorted(flags))} cannot be given together.")
    return next(iter(flags), "ascend")


def _taken(function: str, nargout: int, A: Any, array: Matrix, order: Matrix, axis: int) -> Any:
    taken = new_like(
        A, array.take(order) if array.size == array.shape[axis] else np.take_along_axis(array, order, axis)
    )
    return taken if nargout <= 1 else first_outputs(function, nargout, taken, order + 1.0)


@base_function("B I", infer.rearranged, infer.positions(infer.rearranged), plain=sort_form)
def sort(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The elements in order along a dimension, ``"ascend"`` or ``"descend"``, and where each came from.

    The options ``"ComparisonMethod"`` and ``"MissingPlacement"`` may follow.

    >>> sort([30, 10, 20], "descend", nargout=2)
    (array([[30., 20., 10.]]), array([[1., 3., 2.]]))
    """
    rest, ordering = _take_ordering("sort", options)
    (dim,), flags = split_flags("sort", rest, _DIRECTIONS)
    array, axis = along("sort", _sortable("sort", A), dim)
    return _taken("sort", nargout, A, array, ordering.of(array, axis, _direction("sort", flags) == "descend"), axis)


def _column(cells: Matrix) -> Matrix:
    """A column to sort by. In a cell array it holds texts, or single numbers."""
    if cells.dtype.kind != "O" or all(isinstance(item, str) for item in cells):
        return cells
    if any(is_char(item) or count_of(item) != 1 for item in cells):
        raise ArgumentTypeError("sortrows: a column of cells must hold only texts, or only single numbers.")
    return np.array([to_numeric(item, "sortrows: a cell").item() for item in cells])


def row_order(array: Matrix, keys: Sequence[tuple[int, bool]], ordering: Ordering) -> Matrix:
    """The order of rows by some columns, each with whether it falls."""
    order = np.arange(len(array))
    for column, descending in reversed(keys):
        order = order[ordering.of(_column(array[order, column]), 0, descending)]
    return order


def _sort_keys(A: Any, args: Sequence[Any]) -> list[tuple[int, bool]]:
    width = shape_of(A)[1]
    args = list(args)
    has_directions = bool(args) and (is_char(args[-1]) or is_cell_or_strings(args[-1]))
    words = text_rows(args.pop(), "sortrows: the direction") if has_directions else []
    if len(args) > 1:
        raise ArgumentError("sortrows: expected columns, and then directions.")
    given = to_numeric(args[0], "sortrows: the columns").ravel() if args else range(1, width + 1)
    columns = [to_integer(column, "sortrows: a column") for column in given]
    if outside := [abs(column) for column in columns if not 1 <= abs(column) <= width]:
        raise ArgumentError(f"sortrows: {describe(A)} has no column {outside[0]}.")
    if len(words) not in (0, 1, len(columns)):
        raise SizeError(f"sortrows: got {len(words)} directions for {len(columns)} columns.")
    falls = [choice("sortrows", word, _DIRECTIONS) == "descend" for word in words] or [x < 0 for x in columns]
    return [(abs(column) - 1, falls[k % len(falls)]) for k, column in enumerate(columns)]


@base_function("B index", plain=or_sorted_frame(sortrows_form))
def sortrows(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The rows in order of the given columns, and where each came from.

    A negative column falls. Or a direction may follow, or one for each column, and then the options of `sort`.
    """
    rest, ordering = _take_ordering("sortrows", options)
    array = elements_of(A)
    if array.ndim > 2:
        raise SizeError(f"sortrows: expected a matrix, got {describe(A)}.")
    order = row_order(text_ranks(array) if is_string(A) else array, _sort_keys(A, rest), ordering)
    return first_outputs("sortrows", nargout, new_like(A, array[order]), oriented(order + 1.0, False))


def _leading(function: str, A: Any, k: Any, options: Sequence[Any], nargout: int) -> Any:
    rest, ordering = _take_ordering(function, options, missing="last")
    (dim,), _ = split_flags(function, rest, ())
    array, axis = along(function, to_array(A, f"{function}: A"), dim)
    order = ordering.of(array, axis, descending=function == "maxk")
    order = order.take(np.arange(min(as_count(k, f"{function}: k"), array.shape[axis])), axis)
    return _taken(function, nargout, A, array, order, axis)


@base_function("B I")
def mink(A: Any, k: Any, *options: Any, nargout: int = 1) -> Any:
    """The `k` least elements along a dimension, and their indices."""
    return _leading("mink", A, k, options, nargout)


@base_function("B I")
def maxk(A: Any, k: Any, *options: Any, nargout: int = 1) -> Any:
    """The `k` greatest elements along a dimension, and their indices."""
    return _leading("maxk", A, k, options, nargout)


@base_function("tf")
def issorted(A: Any, *options: Any) -> bool:
    """Whether the elements along a dimension, or the ``"rows"``, are in order.

    The direction is ``"ascend"``, ``"descend"`` or ``"monotonic"``, each perhaps with ``strict`` before it.
    """
    rest, ordering = _take_ordering("issorted", options)
    (dim,), flags = split_flags("issorted", rest, (*_TRENDS, "rows"))
    directions, allows_ties = _TRENDS[_direction("issorted", flags - {"rows"})]
    array, axis = along("issorted", _sortable("issorted", A), 1 if "rows" in flags else dim)
    array = np.moveaxis(array, axis, 0)
    if "rows" in flags:
        ties = (array[1:] == array[:-1]).all(axis=1)
        keys = [[(column, falls) for column in range(array.shape[1])] for falls in directions]
        orders = [row_order(array, key, ordering) for key in keys]
    else:
        ties = array[1:] == array[:-1]
        orders = [ordering.of(array, 0, falls) for falls in directions]
    if not allows_ties and (ties.any() or (array != array).any()):
        return False
    return bool(np.any([(np.diff(order, axis=0) > 0).all(axis=0) for order in orders], axis=0).all())
