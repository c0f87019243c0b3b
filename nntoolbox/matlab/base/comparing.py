"""Comparing texts, searching in them, and telling their characters apart."""

import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.kinds import ANY, LOGICAL, Kind
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows, to_switch
from nntoolbox.matlab.base.text_arrays import blank_if_missing, starts_of, text_array
from nntoolbox.matlab.values import (
    MISSING,
    cell_of,
    describe,
    empty,
    is_cell_or_strings,
    is_char,
    normalized,
    shape_of,
    to_array,
    to_numeric,
    to_text,
)
from nntoolbox.plain.strings import comparison, contains_form, method, strfind_form, strlength_form


def _in_category(*starts: str) -> Callable[[str], bool]:
    return lambda character: unicodedata.category(character).startswith(starts)


_PROPERTIES: dict[str, Callable[[str], bool]] = {
    "alpha": str.isalpha,
    "alphanum": str.isalnum,
    "cntrl": _in_category("Cc"),
    "digit": str.isdecimal,
    "graphic": _in_category("L", "M", "N", "P", "S"),
    "lower": str.islower,
    "print": str.isprintable,
    "punct": _in_category("P"),
    "upper": str.isupper,
    "wspace": str.isspace,
    "xdigit": "0123456789abcdefABCDEF".__contains__,
}


def _compared(function: str, a: Any, b: Any, key: Callable[[str], str]) -> Any:
    def key_of(value: Any) -> list[str] | None:
        return list(map(key, text_rows(value, function))) if is_char(value) and value is not MISSING else None

    def are_same(x: Any, y: Any) -> bool:
        return (own := key_of(x)) is not None and own == key_of(y)

    if not (is_cell_or_strings(a) or is_cell_or_strings(b)):
        return are_same(a, b)
    left, right = (list(x) if is_cell_or_strings(x) else text_rows(x, function) if is_char(x) else [x] for x in (a, b))
    are_crossed = is_cell_or_strings(a) and is_cell_or_strings(b) and shape_of(a) != shape_of(b)
    if 1 not in (len(left), len(right)) and (len(left) != len(right) or are_crossed):
        raise SizeError(f"{function}: cannot compare {describe(a)} with {describe(b)}.")
    shape = shape_of(a if is_cell_or_strings(a) and (len(left) != 1 or not is_cell_or_strings(b)) else b)
    left, right = left * (len(right) if len(left) == 1 else 1), right * (len(left) if len(right) == 1 else 1)
    same = np.array([are_same(x, y) for x, y in zip(left, right, strict=True)], bool)
    return normalized(same.reshape(shape if same.size == np.prod(shape) else (-1, 1), order="F"))


def _comparison_kind(given: list[Kind]) -> Kind:
    return LOGICAL if all(kind.family == "text" for kind in given) else ANY


@base_function("tf", _comparison_kind, plain=comparison())
def strcmp(a: Any, b: Any) -> Any:
    """Whether two texts are the same, or which texts of a cell array are."""
    if isinstance(a, str) and isinstance(b, str):
        return str.__eq__(a, b) and a is not MISSING and b is not MISSING
    return _compared("strcmp", a, b, str)


@base_function("tf", _comparison_kind, plain=comparison(ignores_case=True))
def strcmpi(a: Any, b: Any) -> Any:
    """As `strcmp`, in any letter case."""
    return _compared("strcmpi", a, b, str.lower)


@base_function("tf", plain=comparison(has_count=True))
def strncmp(a: Any, b: Any, n: Any) -> Any:
    """As `strcmp`, for the first `n` characters."""
    return _compared("strncmp", a, b, lambda text: text[: as_count(n, "strncmp: n")])


@base_function("tf", plain=comparison(ignores_case=True, has_count=True))
def strncmpi(a: Any, b: Any, n: Any) -> Any:
    """As `strncmp`, in any letter case."""
    return _compared("strncmpi", a, b, lambda text: text[: as_count(n, "strncmpi: n")].lower())


def _measured(function: str, text: Any, measure: Callable[[str], Any], dtype: type = bool) -> Any:
    if isinstance(text, str):
        return dtype(measure(text))
    return normalized(np.vectorize(measure, [dtype])(text_array(text, f"{function}: the text")))


@base_function("L", plain=strlength_form)
def strlength(text: Any) -> Any:
    """The number of characters in each text."""
    return _measured("strlength", text, lambda row: np.nan if row is MISSING else len(row), float)


def _finds(function: str, test: Callable[[str, str], bool], text: Any, parts: Any, options: Sequence[Any]) -> Any:
    ignores_case = named_options(function, options, IgnoreCase=False)["IgnoreCase"]
    fold = str.lower if to_switch(ignores_case, f"{function}: IgnoreCase") else str
    wanted = text_rows(parts, f"{function}: the pattern")
    return _measured(function, text, lambda x: x is not MISSING and any(test(fold(x), fold(part)) for part in wanted))


@base_function("tf", plain=contains_form)
def contains(text: Any, parts: Any, *options: Any) -> Any:
    """Whether each text holds one of the parts; the option ``"IgnoreCase"`` may follow."""
    return _finds("contains", str.__contains__, text, parts, options)


@base_function("tf", plain=method("startswith", 1, is_test=True))
def startsWith(text: Any, parts: Any, *options: Any) -> Any:
    """As `contains`, at the start."""
    return _finds("startsWith", str.startswith, text, parts, options)


@base_function("tf", plain=method("endswith", 1, is_test=True))
def endsWith(text: Any, parts: Any, *options: Any) -> Any:
    """As `contains`, at the end."""
    return _finds("endsWith", str.endswith, text, parts, options)


def _for_each(function: str, text: Any, result: Callable[[Any], Any], options: Sequence[Any]) -> Any:
    """The result for one text, or a cell array of them for several or under ``"ForceCellOutput"``."""
    in_cell = named_options(function, options, ForceCellOutput=False)["ForceCellOutput"]
    if is_cell_or_strings(text):
        return cell_of(map(result, text), shape_of(text))
    return cell_of([result(text)]) if to_switch(in_cell, f"{function}: ForceCellOutput") else result(text)


def _starts(text: Any, part: Any) -> Any:
    if isinstance(text, str) and isinstance(part, str):
        return normalized(to_array(starts_of(part, blank_if_missing(text))) + 1)
    whole, wanted = (to_numeric(x, "strfind: an argument") for x in (text, part))
    if any(x.size not in (0, x.shape[1]) for x in (whole, wanted)):
        raise SizeError(f"strfind: expected two rows, got {describe(text)} and {describe(part)}.")
    if not 0 < wanted.size <= whole.size:
        return empty()
    found = (sliding_window_view(whole.ravel(), wanted.size) == wanted).all(axis=1)
    return normalized(np.flatnonzero(found) + 1.0)


@base_function("k", plain=strfind_form)
def strfind(text: Any, part: Any, *options: Any) -> Any:
    """Where a part starts in a text or a row of numbers, or in each text of an array."""
    return _for_each("strfind", text, lambda item: _starts(item, part), options)


@base_function("k")
def findstr(a: Any, b: Any) -> Any:
    """Where the shorter text starts in the longer."""
    return strfind(*sorted((a, b), key=lambda x: -to_array(x).size))


@base_function("rows")
def strmatch(start: Any, texts: Any, exact: Any = None) -> Any:
    """The numbers of the rows that start with a text, or with ``"exact"`` that equal it."""
    whole, wanted = exact is not None and choice("strmatch", exact, ["exact"]), to_text(start, "strmatch: the text")
    rows = text_rows(texts, "strmatch: the list")
    found = [row.rstrip() == wanted.rstrip() if whole else row.startswith(wanted) for row in rows]
    return normalized(np.flatnonzero(found).reshape(-1, 1) + 1.0)


def _characters_with(function: str, text: Any, test: Callable[[str], bool]) -> Any:
    codes = to_numeric(text, f"{function}: the text")
    found = [0 <= code < 0x110000 and test(chr(int(code))) for code in codes.flat]
    return normalized(np.array(found, bool).reshape(codes.shape))


@base_function("tf")
def isstrprop(text: Any, kind: Any, *options: Any) -> Any:
    """Which characters are of a kind, such as ``"alpha"``, ``"digit"``, ``"punct"`` or ``"wspace"``."""
    test = _PROPERTIES[choice("isstrprop", kind, _PROPERTIES)]
    return _for_each("isstrprop", text, lambda item: _characters_with("isstrprop", item, test), options)


def _if_text(text: Any, kind: str) -> Any:
    return isstrprop(text, kind) if is_char(text) else normalized(np.zeros(shape_of(text), bool))


@base_function("tf")
def isspace(text: Any) -> Any:
    """Which characters are blanks."""
    return _if_text(text, "wspace")


@base_function("tf")
def isletter(text: Any) -> Any:
    """Which characters are letters."""
    return _if_text(text, "alpha")
