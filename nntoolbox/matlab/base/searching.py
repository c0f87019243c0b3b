"""Finding, sorting, and treating arrays as sets."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import REALS
from nntoolbox.matlab.base.arguments import along, choice, is_row, oriented, split_flags, text_rows, to_integer
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    describe,
    elements_of,
    first_outputs,
    is_cell_or_strings,
    new_like,
    normalized,
    object_array,
    to_array,
    to_chars,
    to_numeric,
)

_DIRECTIONS = ("ascend", "descend")


@base_function("row column value", REALS.within(1))
def find(X: Any, count: Any = None, direction: str = "first", *, nargout: int = 1) -> Any:
    """The indices of the elements that are not zero; more outputs give rows, columns and values.

    >>> find([0, 5, 0, 7]), find([0, 5, 0, 7], 1, "last")
    (array([[2., 4.]]), 4.0)
    """
    array = to_array(X, "find: X")
    flat = array.ravel(order="F")
    index = flat.nonzero()[0]
    if count is not None and as_number(count, "find: the count") != np.inf:
        kept = as_count(count, "find: the count", 1)
        index = index[:kept] if choice("find", direction, ("first", "last")) == "first" else index[-kept:]
    found = (
        index.reshape(0, 0) if array.shape in ((0, 0), (1, 1)) and not index.size else oriented(index, is_row(array))
    )
    if nargout <= 1:
        return normalized(found + 1.0)
    columns, rows = np.divmod(found, max(len(array), 1))
    return first_outputs("find", nargout, rows + 1.0, columns + 1.0, flat[found])


@base_function()
def nonzeros(A: Any) -> Any:
    """The elements that are not zero, as a column."""
    flat = to_array(A, "nonzeros: A").ravel(order="F")
    return normalized(oriented(flat[flat.nonzero()], False))


def _sortable(function: str, A: Any) -> Matrix:
    """The elements, with those of a cell array checked to be text."""
    if is_cell_or_strings(A):
        return object_array(text_rows(A, f"{function}: the argument"), elements_of(A).shape)
    return to_array(A, f"{function}: the argument")


def _order(array: Matrix, axis: int, descending: bool) -> Matrix:
    """The order that sorts along an axis and keeps equal elements as they stand. NaN counts as the greatest."""
    if descending:
        return np.asarray(array.shape[axis] - 1 - np.flip(_order(np.flip(array, axis), axis, False), axis))
    if array.dtype.kind == "c":
        return np.asarray(np.lexsort((np.angle(array), np.abs(array)), axis))
    return array.argsort(axis, kind="stable")


@base_function("B I", infer.rearranged, infer.positions(infer.rearranged))
def sort(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The elements in order along a dimension, ``"ascend"`` or ``"descend"``, and where each came from.

    >>> sort([30, 10, 20], "descend", nargout=2)
    (array([[30., 20., 10.]]), array([[1., 3., 2.]]))
    """
    (dim,), flags = split_flags("sort", options, _DIRECTIONS)
    array, axis = along("sort", _sortable("sort", A), dim)
    order = _order(array, axis, "descend" in flags)
    return first_outputs("sort", nargout, new_like(A, np.take_along_axis(array, order, axis)), order + 1.0)


@base_function("B I")
def sortrows(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The rows in order of the given columns, of which a negative one falls, and where each came from."""
    (columns,), flags = split_flags("sortrows", options, _DIRECTIONS)
    array = elements_of(A)
    keys = range(1, array.shape[1] + 1) if columns is None else to_numeric(columns).ravel()
    order = np.arange(len(array))
    for key in reversed([to_integer(key, "sortrows: a column") for key in keys]):
        if not 1 <= abs(key) <= array.shape[1]:
            raise ArgumentError(f"sortrows: {describe(A)} has no column {abs(key)}.")
        order = order[_order(array[order, abs(key) - 1], 0, key < 0 or "descend" in flags)]
    return first_outputs("sortrows", nargout, new_like(A, array[order]), oriented(order + 1.0, False))


def _leading(function: str, A: Any, k: Any, dim: Any, descending: bool, nargout: int) -> Any:
    array, axis = along(function, to_numeric(A, f"{function}: A"), dim)
    order = _order(-array.astype(float) if descending else array, axis, False)
    order = order.take(range(min(as_count(k, f"{function}: k"), array.shape[axis])), axis)
    return first_outputs(function, nargout, np.take_along_axis(array, order, axis), order + 1.0)


@base_function("B I")
def mink(A: Any, k: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """The `k` least elements along a dimension, and their indices."""
    return _leading("mink", A, k, dim, False, nargout)


@base_function("B I")
def maxk(A: Any, k: Any, dim: Any = None, *, nargout: int = 1) -> Any:
    """The `k` greatest elements along a dimension, and their indices."""
    return _leading("maxk", A, k, dim, True, nargout)


@base_function()
def issorted(A: Any, *options: Any) -> bool:
    """Whether `sort`, or with ``"rows"`` `sortrows`, would leave the order as it is."""
    by_rows = options[:1] == ("rows",)
    order = to_array((sortrows if by_rows else sort)(A, *options[by_rows:], nargout=2)[1])
    return bool((order == to_array(sort(order, *(dim for dim in options if not isinstance(dim, str))))).all())


def _members(function: str, sets: Sequence[Any], by_rows: bool) -> tuple[Matrix, Matrix, int]:
    """The elements or rows of the sets in one array, a rank for each that equals share, and the first set's count."""
    if any(map(is_cell_or_strings, sets)):
        parts = [object_array(text_rows(x, f"{function}: a set") if len(x) or isinstance(x, str) else []) for x in sets]
    else:
        parts = _in_one_class(function, [to_array(x, f"{function}: a set") for x in sets])
    if by_rows and parts[0].dtype.kind != "O":
        widths = {part.shape[1] for part in parts if part.shape != (0, 0)} or {0}
        if len(widths) > 1:
            raise SizeError(f"{function}: with 'rows', both matrices need the same number of columns.")
        parts = [part.reshape(len(part), max(widths)) for part in parts]
    else:
        parts = [part.reshape(-1, 1, order="F") for part in parts]
    joined = np.concatenate(parts)
    keys = to_numeric(joined) if joined.dtype.kind == "U" else joined
    order = np.lexsort(keys.T[::-1]) if keys.shape[1] > 1 else _order(keys.ravel(), 0, False)
    ranks = np.zeros(len(joined), np.intp)
    ranks[order[1:]] = (keys[order[1:]] != keys[order[:-1]]).any(axis=1).cumsum()
    return joined, ranks, len(parts[0])


def _in_one_class(function: str, arrays: list[Matrix]) -> list[Matrix]:
    if len({array.dtype for array in arrays}) == 1:
        return arrays
    if function != "ismember" and any(array.dtype.kind == "U" for array in arrays):
        return [to_chars(array) for array in arrays]
    narrow = [array.dtype for array in arrays if array.dtype.kind in "iu" and function != "ismember"]
    doubles = [cast_to(to_numeric(array), float) for array in arrays]
    fits = narrow and all((cast_to(array, narrow[0]) == array).all() for array in doubles)
    return [array.astype(narrow[0]) for array in doubles] if fits else doubles


class _Sets:
    """One or two sets, ranked together, with the flags that all set functions take."""

    def __init__(self, function: str, sets: Sequence[Any], options: Sequence[Any], *more_flags: str) -> None:
        self.flags = split_flags(function, options, ("rows", "stable", "sorted", *more_flags), most=0)[1]
        self.members, self.ranks, self.split = _members(function, sets, "rows" in self.flags)
        shapes = [elements_of(x).shape for x in (sets[:1] if function == "setdiff" else sets)]
        rows = [len(shape) == 2 and shape[0] == 1 for shape in shapes if shape != (0, 0)]
        self.row = bool(rows) and all(rows)
        self.nothing = not rows

    def firsts(self, wanted: Matrix | None = None) -> Matrix:
        """Where each distinct wanted member first stands, in the order of the result."""
        places = np.arange(len(self.ranks)) if wanted is None else wanted.nonzero()[0]
        places = places[::-1] if "last" in self.flags else places
        places = places[np.unique(self.ranks[places], return_index=True)[1]]
        return np.sort(places) if "stable" in self.flags else places

    def in_first(self) -> Matrix:
        return np.arange(len(self.ranks)) < self.split

    def in_both(self) -> Matrix:
        return np.isin(self.ranks, np.intersect1d(self.ranks[: self.split], self.ranks[self.split :]))

    def places_in_second(self) -> Matrix:
        """For each member of the first set, its first place in the second, counting from 1, or 0."""
        places = np.zeros(len(self.ranks))
        firsts = self.firsts(~self.in_first())
        places[self.ranks[firsts]] = firsts - self.split + 1
        return np.asarray(places[self.ranks[: self.split]])

    def values(self, places: Matrix) -> Any:
        chosen = self.members[places]
        if "rows" not in self.flags:
            chosen = chosen.reshape(0, 0) if self.nothing and not chosen.size else oriented(chosen, self.row)
        return new_like(Cell(), chosen)

    def with_origins(self, places: Matrix) -> tuple[Any, Matrix, Matrix]:
        """The members, and the indices of those taken from each set."""
        first, second = places[places < self.split], places[places >= self.split] - self.split
        return self.values(places), oriented(first + 1.0, False), oriented(second + 1.0, False)


@base_function("C ia ic")
def unique(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct elements or ``"rows"``, sorted or ``"stable"``: ``C, ia, ic`` with C = A(ia) and A = C(ic)."""
    sets = _Sets("unique", [A], options, "first", "last")
    places = sets.firsts()
    position = np.argsort(sets.ranks[places])[sets.ranks]
    return first_outputs("unique", nargout, *sets.with_origins(places)[:2], oriented(position + 1.0, False))


@base_function("C ia ib")
def union(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in either set, and the indices of what came from each."""
    sets = _Sets("union", [A, B], options)
    return first_outputs("union", nargout, *sets.with_origins(sets.firsts()))


@base_function("C ia ib")
def intersect(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in both sets, and its indices in each."""
    sets = _Sets("intersect", [A, B], options)
    places = sets.firsts(sets.in_both())
    in_second = oriented(sets.places_in_second()[places], False)
    return first_outputs("intersect", nargout, *sets.with_origins(places)[:2], in_second)


@base_function("C ia")
def setdiff(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in `A` but not in `B`, and its indices."""
    sets = _Sets("setdiff", [A, B], options)
    return first_outputs("setdiff", nargout, *sets.with_origins(sets.firsts(sets.in_first() & ~sets.in_both()))[:2])


@base_function("C ia ib")
def setxor(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in exactly one of the sets, and the indices of what came from each."""
    sets = _Sets("setxor", [A, B], options)
    return first_outputs("setxor", nargout, *sets.with_origins(sets.firsts(~sets.in_both())))


@base_function("found where")
def ismember(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """Which elements or ``"rows"`` of `A` are in `B`, and where they first stand there."""
    sets = _Sets("ismember", [A, B], options)
    as_lines = "rows" in sets.flags or (is_cell_or_strings(B) and not is_cell_or_strings(A))
    places = sets.places_in_second().reshape((-1, 1) if as_lines else elements_of(A).shape, order="F")
    return first_outputs("ismember", nargout, places > 0, places)
