"""Texts in arrays: joining them, and taking parts of them."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import LOGICAL
from nntoolbox.matlab.base.arguments import along, choice, named_options, text_rows, to_integer, to_switch
from nntoolbox.matlab.base.sorting import sort
from nntoolbox.matlab.base.text_arrays import any_of, blank_if_missing, several_like, text_array
from nntoolbox.matlab.tables.building import NAMED
from nntoolbox.matlab.tables.parts import is_text, sort_keys
from nntoolbox.matlab.values import (
    MISSING,
    Matrix,
    String,
    StringArray,
    applied,
    cell_of,
    expanded,
    first_outputs,
    is_cell,
    is_char,
    method,
    missing_strings,
    normalized,
    strings_of,
    to_numeric,
    to_strings,
)


def _like_first(first: Any, texts: Matrix) -> Any:
    if type(first) is str and texts.size == 1:
        return blank_if_missing(texts.item())
    return several_like(first, ("" if x is MISSING and is_cell(first) else x for x in texts.T.flat), texts.shape)


@base_function("C iright", roles=NAMED, literals=Literals.ARRAYS)
def join(texts: Any, *args: Any, names: Sequence[str] = (), nargout: int = 1) -> Any:
    """Texts joined by a delimiter along a dimension, by default the last that is not 1 long.

    Of two tables, each row of the first with the row of the second that has its keys; the options are `innerjoin`'s.
    """
    marks, dims = [x for x in args if is_text(x)], [x for x in args if not is_text(x)]
    if len(marks) > 1 or len(dims) > 1:
        raise ArgumentError("join: expected texts, a delimiter and a dimension.")
    grid = text_array(texts, "join: the texts")
    grid, axis = along("join", grid, dims[0] if dims else 1 + (grid.shape[1] != 1))
    rows, between = np.moveaxis(grid, axis, -1), text_rows(marks[0], "join: the delimiter") if marks else [" "]
    if len(between) not in (1, rows.shape[-1] - 1):
        raise SizeError(f"join: expected one delimiter or {rows.shape[-1] - 1}, got {len(between)}.")
    joined = np.full(rows.shape[:-1], MISSING, object)
    for key in np.ndindex(joined.shape):
        pieces = zip(["", *between * len(rows[key])], rows[key], strict=False)
        joined[key] = MISSING if missing_strings(rows[key]).any() else "".join(mark + text for mark, text in pieces)
    return first_outputs("join", nargout, _like_first(texts, np.expand_dims(joined, axis)))


def _each(function: str, change: Callable[..., str], text: Any, *others: Any) -> Any:
    """A change of each text, given its own one of some texts or positions."""
    arrays = [
        text_array(x, f"{function}: the text") if is_text(x) or not k else to_numeric(x)
        for k, x in enumerate((text, *others))
    ]
    grids = np.broadcast_arrays(*expanded(function, *arrays))
    made = np.empty(grids[0].shape, object)
    for key in np.ndindex(made.shape):
        parts: list[Any] = [grid[key] for grid in grids]
        made[key] = MISSING if parts[0] is MISSING else change(*parts)
    return _like_first(text, made)


def _span(function: str, text: str, place: Any, start: int = 0) -> tuple[int, int] | None:
    """Where a text first stands in another, or the character at a position."""
    if isinstance(place, str):
        return (found, found + len(place)) if (found := text.find(place, start)) >= 0 else None
    if not 0 <= (number := to_integer(place, f"{function}: a position")) <= len(text) + 1:
        raise ArgumentError(f"{function}: the position {number} lies outside a text of {len(text)} characters.")
    return max(number - 1, 0), number


@base_function("newStr", literals=Literals.ARRAYS)
def extractBefore(text: Any, place: Any) -> Any:
    """The part of each text before a text in it, or before a position."""
    return _each(
        "extractBefore", lambda x, at: x[: s[0]] if (s := _span("extractBefore", x, at)) else MISSING, text, place
    )


@base_function("newStr", literals=Literals.ARRAYS)
def extractAfter(text: Any, place: Any) -> Any:
    """The part of each text after a text in it, or after a position."""
    return _each(
        "extractAfter", lambda x, at: x[s[1] :] if (s := _span("extractAfter", x, at)) else MISSING, text, place
    )


def _spans_between(function: str, text: str, start: Any, end: Any, options: Sequence[Any]) -> list[tuple[int, int]]:
    """By default, boundaries that are positions belong to the part, and those that are texts do not."""
    given = named_options(function, options, Boundaries=None)["Boundaries"]
    rule = given and choice(function, given, ("inclusive", "exclusive"))
    spans, place = [], 0
    while (first := _span(function, text, start, place)) and (last := _span(function, text, end, first[1])):
        has_first, has_last = (rule == "inclusive" if rule else not isinstance(x, str) for x in (start, end))
        spans.append((first[not has_first], last[has_last]))
        if not (isinstance(start, str) and isinstance(end, str)) or last[1] == place:
            break
        place = last[1]
    return spans


@base_function("newStr", literals=Literals.ARRAYS)
def extractBetween(text: Any, start: Any, end: Any, *options: Any) -> Any:
    """The parts of each text between two texts, or from one position to another. ``Boundaries`` may follow."""
    found: list[list[str]] = []

    def first_part(row: str, *limits: Any) -> str:
        found.append([row[a:b] for a, b in _spans_between("extractBetween", row, limits[0], limits[1], options)])
        return next(iter(found[-1]), "")

    model = cell_of([text]) if type(text) is str else text
    firsts = _each("extractBetween", first_part, model, start, end)
    if len(counts := set(map(len, found))) > 1:
        raise SizeError("extractBetween: each text must have the same number of parts.")
    if counts <= {1}:
        return firsts
    parts = np.array(found, object).reshape(len(found), counts.pop())
    return _like_first(model, parts.T if len(found) == 1 else parts)


def _with_between(function: str, text: Any, start: Any, end: Any, new: Any, options: Sequence[Any]) -> Any:
    def changed(row: str, first: Any, last: Any, part: str) -> str:
        for a, b in reversed(_spans_between(function, row, first, last, options)):
            row = row[:a] + part + row[b:]
        return row

    return _each(function, changed, text, start, end, to_strings(new))


@base_function("newStr", literals=Literals.ARRAYS)
def replaceBetween(text: Any, start: Any, end: Any, new: Any, *options: Any) -> Any:
    """With a new text in place of each part that `extractBetween` gives."""
    return _with_between("replaceBetween", text, start, end, new, options)


@base_function("newStr", literals=Literals.ARRAYS)
def eraseBetween(text: Any, start: Any, end: Any, *options: Any) -> Any:
    """Without the parts that `extractBetween` gives."""
    return _with_between("eraseBetween", text, start, end, "", options)


def _inserted(function: str, text: Any, place: Any, new: Any, is_after: bool) -> Any:
    def changed(row: str, at: Any, part: str) -> str:
        if isinstance(at, str):
            return row.replace(at, at + part if is_after else part + at)
        cut = (_span(function, row, at) or (0, 0))[is_after]
        return row[:cut] + part + row[cut:]

    return _each(function, changed, text, place, to_strings(new))


@base_function("newStr", literals=Literals.ARRAYS)
def insertAfter(text: Any, place: Any, new: Any) -> Any:
    """With a new text after each occurrence of a text, or after a position."""
    return _inserted("insertAfter", text, place, new, is_after=True)


@base_function("newStr", literals=Literals.ARRAYS)
def insertBefore(text: Any, place: Any, new: Any) -> Any:
    """With a new text before each occurrence of a text, or before a position."""
    return _inserted("insertBefore", text, place, new, is_after=False)


@base_function("newStr", literals=Literals.ARRAYS)
def splitlines(text: Any) -> Any:
    """Texts split at the ends of their lines."""
    return applied("split", text, cell_of(["\r\n", "\n", "\r"]))


@base_function("newStr", literals=Literals.ARRAYS)
def pad(text: Any, *args: Any) -> Any:
    """``pad(text, length, side, character)``, of which each is optional: by default as long as the longest."""
    rows, rest = text_rows(text, "pad: the text"), list(args)
    length = (
        to_integer(rest.pop(0), "pad: the length") if rest and not is_text(rest[0]) else max(map(len, rows), default=0)
    )
    mark = rest.pop() if rest and isinstance(rest[-1], str) and len(rest[-1]) == 1 else " "
    if len(rest) > 1 or not 0 <= length < 1e6:
        raise ArgumentError("pad: expected a length, a side and a character.")
    side = {"right": "<", "left": ">", "both": "^"}[
        choice("pad", rest[0] if rest else "right", ("right", "left", "both"))
    ]
    return _each("pad", lambda row: f"{row:{mark}{side}{length}}", text)


@base_function("newStr", literals=Literals.ARRAYS)
def reverse(text: Any) -> Any:
    """Each text with its characters in the opposite order."""
    return _each("reverse", lambda row: row[::-1], text)


def _measured(function: str, measure: Any, text: Any, parts: Any, options: Sequence[Any]) -> Matrix:
    ignores_case = to_switch(
        named_options(function, options, IgnoreCase=False)["IgnoreCase"], f"{function}: IgnoreCase"
    )
    pattern = re.compile(any_of(text_rows(parts, f"{function}: the pattern")), re.IGNORECASE if ignores_case else 0)
    grid = text_array(text, f"{function}: the text")
    return np.array([x is not MISSING and measure(pattern, x) for x in grid.flat], float).reshape(grid.shape)


@base_function("A")
def count(text: Any, parts: Any, *options: Any) -> Any:
    """How often some parts stand in each text. ``IgnoreCase`` may follow."""
    return normalized(_measured("count", lambda pattern, row: len(pattern.findall(row)), text, parts, options))


@base_function("TF")
def matches(text: Any, parts: Any, *options: Any) -> Any:
    """Whether each text is one of some others. ``IgnoreCase`` may follow."""
    return normalized(_measured("matches", lambda pattern, row: bool(pattern.fullmatch(row)), text, parts, options) > 0)


@base_function("tf", LOGICAL)
def isStringScalar(A: Any) -> bool:
    """Whether a value is one string."""
    return isinstance(A, String)


@base_function("B")
def convertCharsToStrings(A: Any) -> Any:
    """Characters, or cells of them, as strings; anything else as it is."""
    return duplicate(to_strings(A) if is_char(A) or (is_cell(A) and all(map(is_char, A))) else A)


@base_function("B")
def convertStringsToChars(A: Any) -> Any:
    """A string as characters, and an array of them as cells; anything else as it is."""
    if isinstance(A, StringArray):
        return cell_of(map(convertStringsToChars, A), A.shape)
    return blank_if_missing(A) if isinstance(A, String) else normalized(duplicate(A))


@method("sort", StringArray)
def _missing_last(function: str, A: Any, *options: Any, nargout: int = 1) -> Any:
    """Each string is sorted as its rank, so that a missing one goes where NaN does."""
    if not isinstance(A, StringArray):
        return sort(A, *options, nargout=nargout)
    keys = sort_keys(A)
    ranks, order = sort(keys, *options, nargout=2)
    texts: dict[float, Any] = dict(zip(keys.flat, A.to_objects().flat, strict=True))
    return first_outputs(
        function, nargout, strings_of((texts.get(x, MISSING) for x in to_numeric(ranks).T.flat), A.shape), order
    )
