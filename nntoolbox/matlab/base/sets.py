"""Arrays as sets of their elements or rows."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import (
    oriented,
    split_flags,
    text_rows,
)
from nntoolbox.matlab.base.sorting import USUAL_ORDERING, row_order
from nntoolbox.matlab.base.text_arrays import text_ranks
from nntoolbox.matlab.values import (
    Matrix,
    StringArray,
    cast_to,
    common_class,
    elements_of,
    first_outputs,
    is_cell,
    is_char,
    is_empty,
    is_string,
    like,
    object_array,
    shape_of,
    to_array,
    to_chars,
    to_numeric,
    to_strings,
)
from nntoolbox.plain.arrays.ordering import ismember_form, set_operation, unique_form
from nntoolbox.plain.strings import distinct_texts_form
from nntoolbox.plain.templates import either

_ORDER_FLAGS = ("rows", "stable", "sorted")
_FEW_PAIRS = 10_000


def _are_cells(sets: Sequence[Any]) -> bool:
    return any(map(is_cell, sets)) and not any(map(is_string, sets))


def _texts(function: str, value: Any) -> Matrix:
    """The members of a set that meets a cell array. The rows of a character matrix lose their padding."""
    if not isinstance(value, str) and is_empty(value):
        return object_array([])
    rows = text_rows(value, f"{function}: a set")
    return object_array(map(str.rstrip, rows) if is_char(value) and len(rows) > 1 else rows)


def _members(function: str, sets: Sequence[Any], by_rows: bool) -> tuple[Matrix, Matrix, int]:
    """The elements or rows of the sets in one array, a rank for each that equals share, and the first set's count."""
    if any(map(is_string, sets)):
        parts = [elements_of(to_strings(x)) for x in sets]
    elif any(map(is_cell, sets)):
        parts = [_texts(function, x) for x in sets]
    else:
        parts = _in_one_class(function, [to_array(x, f"{function}: a set") for x in sets])
    if by_rows:
        widths = {part.shape[1] for part in parts if part.shape != (0, 0)} or {0}
        if len(widths) > 1:
            raise SizeError(f"{function}: with 'rows', both matrices need the same number of columns.")
        parts = [part.reshape(len(part), max(widths)) for part in parts]
    else:
        parts = [part.reshape(-1, 1, order="F") for part in parts]
    joined = np.concatenate(parts, dtype=parts[0].dtype)
    keys = to_numeric(joined) if joined.dtype.kind == "U" else text_ranks(joined) if joined.dtype == object else joined
    if keys.shape[1] == 1:
        order = USUAL_ORDERING.of(keys.ravel(), 0)
    else:
        order = row_order(keys, [(column, False) for column in range(keys.shape[1])], USUAL_ORDERING)
    ranks = np.zeros(len(joined), np.intp)
    ranks[order[1:]] = (keys[order[1:]] != keys[order[:-1]]).any(axis=1).cumsum()
    return joined, ranks, len(parts[0])


def _in_one_class(function: str, arrays: list[Matrix]) -> list[Matrix]:
    """The sets in the class of their result; but in doubles where that would change a member."""
    if len({array.dtype for array in arrays}) == 1:
        return arrays
    if function != "ismember" and any(array.dtype.kind == "U" for array in arrays):
        return [to_chars(array) for array in arrays]
    numbers = [to_numeric(array) for array in arrays]
    narrow = [cast_to(array, common_class(*numbers)) for array in numbers]
    is_single = narrow[0].dtype.kind not in "iu" and function != "ismember"
    if is_single or all(np.array_equal(new, old) for new, old in zip(narrow, numbers, strict=True)):
        return narrow
    return [array.astype(np.result_type(float, *numbers)) for array in numbers]


class _Sets:
    """One or two sets, ranked together, with the flags that all set functions take."""

    def __init__(
        self, function: str, sets: Sequence[Any], options: Sequence[Any], known: Sequence[str] = _ORDER_FLAGS
    ) -> None:
        self.flags = split_flags(function, options, known, most=0)[1]
        if "rows" in self.flags and _are_cells(sets):
            warn(f"{function}: 'rows' has no effect on a cell array.", f"MATLAB:{function.upper()}:RowsFlagIgnored")
            self.flags.remove("rows")
        self.are_strings = any(map(is_string, sets))
        self.members, self.ranks, self.split = _members(function, sets, "rows" in self.flags)
        are_texts = self.members.dtype.kind == "O"
        shaping = sets[:1] if function == "setdiff" else sets
        shapes = [(1, 1) if are_texts and isinstance(x, str) else shape_of(x) for x in shaping]
        self.is_row = all(len(shape) == 2 and shape[0] == 1 for shape in shapes)
        self.is_blank = set(shapes) == {(0, 0)}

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
            chosen = chosen.reshape(0, 0) if self.is_blank and not chosen.size else oriented(chosen, self.is_row)
        return like(StringArray() if self.are_strings else Cell(), chosen)

    def with_origins(self, places: Matrix) -> tuple[Any, Matrix, Matrix]:
        """The members, and the indices of those taken from each set."""
        first, second = places[places < self.split], places[places >= self.split] - self.split
        return self.values(places), oriented(first + 1.0, False), oriented(second + 1.0, False)


@base_function("C ia ic", plain=either(unique_form, distinct_texts_form))
def unique(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The distinct elements or ``"rows"``, sorted or ``"stable"``: ``C, ia, ic`` with C = A(ia) and A = C(ic)."""
    sets = _Sets("unique", [A], options, (*_ORDER_FLAGS, "first", "last"))
    places = sets.firsts()
    position = np.argsort(sets.ranks[places])[sets.ranks]
    return first_outputs("unique", nargout, *sets.with_origins(places)[:2], oriented(position + 1.0, False))


@base_function("C ia ib", plain=set_operation("np.union1d"))
def union(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in either set, and the indices of what came from each."""
    sets = _Sets("union", [A, B], options)
    return first_outputs("union", nargout, *sets.with_origins(sets.firsts()))


@base_function("C ia ib", plain=set_operation("np.intersect1d"))
def intersect(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in both sets, and its indices in each."""
    sets = _Sets("intersect", [A, B], options)
    places = sets.firsts(sets.in_both())
    in_second = oriented(sets.places_in_second()[places], False)
    return first_outputs("intersect", nargout, *sets.with_origins(places)[:2], in_second)


@base_function("C ia", plain=set_operation("np.setdiff1d"))
def setdiff(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in `A` but not in `B`, and its indices."""
    sets = _Sets("setdiff", [A, B], options)
    return first_outputs("setdiff", nargout, *sets.with_origins(sets.firsts(sets.in_first() & ~sets.in_both()))[:2])


@base_function("C ia ib", plain=set_operation("np.setxor1d"))
def setxor(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """What is in exactly one of the sets, and the indices of what came from each."""
    sets = _Sets("setxor", [A, B], options)
    return first_outputs("setxor", nargout, *sets.with_origins(sets.firsts(~sets.in_both())))


def _among_a_few(A: Any, B: Any, options: Sequence[Any]) -> Matrix | None:
    """Loops ask this of a few doubles, for which comparing all pairs is quicker than ranking. None for other sets."""
    if not all(type(x) in (float, int) or (type(x) is np.ndarray and x.dtype == float and x.ndim == 2) for x in (A, B)):
        return None
    a, b = np.atleast_2d(A, B)
    if a.size * b.size > _FEW_PAIRS:
        return None
    found: Matrix | None = None
    if not options:
        found = np.any(a[..., None] == b.ravel(), axis=2)
    elif len(options) == 1 and type(options[0]) is str and options[0] == "rows" and a.shape[1] == b.shape[1] > 0:
        found = (a[:, None] == b).all(axis=2).any(axis=1, keepdims=True)
    return found


@base_function("Lia Locb", plain=ismember_form)
def ismember(A: Any, B: Any, *options: Any, nargout: int = 1) -> Any:
    """Which elements or ``"rows"`` of `A` are in `B`, and where they first stand there."""
    if nargout <= 1 and (found := _among_a_few(A, B, options)) is not None:
        return first_outputs("ismember", nargout, found)
    sets = _Sets("ismember", [A, B], options, ["rows"])
    as_lines = "rows" in sets.flags or (is_char(A) and (is_cell(B) or is_string(B)))
    places = sets.places_in_second().reshape((-1, 1) if as_lines else elements_of(A).shape, order="F")
    return first_outputs("ismember", nargout, places > 0, places)
