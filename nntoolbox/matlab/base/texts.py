"""Comparing, searching, joining and splitting text."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.kinds import ANY, LOGICAL, Kind
from nntoolbox.matlab.base.arguments import choice, each_text, named_options, text_rows
from nntoolbox.matlab.base.formatting import unescaped
from nntoolbox.matlab.values import (
    String,
    cell_of,
    char_matrix,
    elements_of,
    first_outputs,
    is_cell_or_strings,
    is_char,
    is_empty,
    normalized,
    shape_of,
    to_array,
    to_chars,
    to_text,
)

newline = base_function(name="newline")("\n")

_BLANKS = " \t\n\v\f\r\0"
_PROPERTIES = {"alpha": str.isalpha, "digit": str.isdigit, "alphanum": str.isalnum, "wspace": str.isspace}
_PROPERTIES |= {"upper": str.isupper, "lower": str.islower}


def _compared(function: str, a: Any, b: Any, key: Callable[[str], str]) -> Any:
    def key_of(value: Any) -> list[str] | None:
        return list(map(key, text_rows(value, function))) if is_char(value) else None

    if not (is_cell_or_strings(a) or is_cell_or_strings(b)):
        return is_char(a) and key_of(a) == key_of(b)
    left, right = (list(x) if is_cell_or_strings(x) else text_rows(x, function) if is_char(x) else [x] for x in (a, b))
    if 1 not in (len(left), len(right)) and len(left) != len(right):
        raise SizeError(f"{function}: cannot compare {len(left)} texts with {len(right)}.")
    shape = shape_of(a if is_cell_or_strings(a) and (len(left) != 1 or not is_cell_or_strings(b)) else b)
    left, right = left * (len(right) if len(left) == 1 else 1), right * (len(left) if len(right) == 1 else 1)
    same = np.array([is_char(x) and key_of(x) == key_of(y) for x, y in zip(left, right, strict=True)], bool)
    return normalized(same.reshape(shape if same.size == shape[0] * shape[1] else (-1, 1), order="F"))


def _comparison_kind(given: list[Kind]) -> Kind:
    return LOGICAL if all(kind.family == "text" for kind in given) else ANY


@base_function("y", _comparison_kind)
def strcmp(a: Any, b: Any) -> Any:
    """Whether two texts are the same, or which texts of a cell array are."""
    return str.__eq__(a, b) if isinstance(a, str) and isinstance(b, str) else _compared("strcmp", a, b, str)


@base_function("y", _comparison_kind)
def strcmpi(a: Any, b: Any) -> Any:
    """As `strcmp`, in any letter case."""
    return _compared("strcmpi", a, b, str.lower)


@base_function()
def strncmp(a: Any, b: Any, n: Any) -> Any:
    """As `strcmp`, for the first `n` characters."""
    return _compared("strncmp", a, b, lambda text: text[: as_count(n, "strncmp: n")])


@base_function()
def strncmpi(a: Any, b: Any, n: Any) -> Any:
    """As `strncmp`, in any letter case."""
    return _compared("strncmpi", a, b, lambda text: text[: as_count(n, "strncmpi: n")].lower())


def _measured(function: str, text: Any, measure: Callable[[str], Any], dtype: type = bool) -> Any:
    values: Any = np.array([measure(row) for row in text_rows(text, f"{function}: the text")], dtype)
    return normalized(values.reshape(shape_of(text) if is_cell_or_strings(text) else (-1, 1), order="F"))


@base_function()
def strlength(text: Any) -> Any:
    """The number of characters in each text."""
    return _measured("strlength", text, len, float)


def _finds(function: str, test: Callable[[str, str], bool], text: Any, parts: Any, options: Sequence[Any]) -> Any:
    fold = str.lower if named_options(function, options, IgnoreCase=False)["IgnoreCase"] else str
    wanted = text_rows(parts, f"{function}: the pattern")
    return _measured(function, text, lambda row: any(test(fold(row), fold(part)) for part in wanted))


@base_function()
def contains(text: Any, parts: Any, *options: Any) -> Any:
    """Whether each text holds one of the parts; ``"IgnoreCase", True`` may follow."""
    return _finds("contains", str.__contains__, text, parts, options)


@base_function()
def startsWith(text: Any, parts: Any, *options: Any) -> Any:
    """As `contains`, at the start."""
    return _finds("startsWith", str.startswith, text, parts, options)


@base_function()
def endsWith(text: Any, parts: Any, *options: Any) -> Any:
    """As `contains`, at the end."""
    return _finds("endsWith", str.endswith, text, parts, options)


def _places(text: str, part: str) -> list[int]:
    return [match.start() for match in re.finditer(f"(?={re.escape(part)})", text)] if part else []


@base_function()
def strfind(text: Any, part: Any) -> Any:
    """Where a part starts in a text, or in each text of a cell array."""
    if is_cell_or_strings(text):
        return cell_of((strfind(item, part) for item in text), shape_of(text))
    whole, wanted = (to_text(to_chars(x, "strfind: an argument")) for x in (text, part))
    return normalized(to_array(_places(whole, wanted)) + 1)


@base_function()
def findstr(a: Any, b: Any) -> Any:
    """Where the shorter text starts in the longer."""
    return strfind(*sorted((a, b), key=lambda x: -to_array(x).size))


@base_function()
def strmatch(start: Any, texts: Any, exact: Any = None) -> Any:
    """The numbers of the rows that start with a text, or with ``"exact"`` that equal it."""
    whole, wanted = exact is not None and choice("strmatch", exact, ["exact"]), to_text(start, "strmatch: the text")
    rows = text_rows(texts, "strmatch: the list")
    found = [row.rstrip() == wanted.rstrip() if whole else row.startswith(wanted) for row in rows]
    return normalized(np.flatnonzero(found).reshape(-1, 1) + 1.0)


@base_function()
def lower(text: Any) -> Any:
    """Text in lower case. Anything else stays as it is."""
    return each_text("lower", text, str.lower) if is_char(text) or is_cell_or_strings(text) else text


@base_function()
def upper(text: Any) -> Any:
    """Text in upper case. Anything else stays as it is."""
    return each_text("upper", text, str.upper) if is_char(text) or is_cell_or_strings(text) else text


@base_function()
def deblank(text: Any) -> Any:
    """Text without the blanks at its end."""
    return each_text("deblank", text, lambda row: row.rstrip(_BLANKS))


@base_function()
def strtrim(text: Any) -> Any:
    """Text without the blanks at either end."""
    if is_cell_or_strings(text) or isinstance(text, str):
        return each_text("strtrim", text, lambda row: row.strip(_BLANKS))
    rows = text_rows(text, "strtrim: the text")
    indent = min(len(row) - len(row.lstrip(_BLANKS)) for row in rows)
    return char_matrix([row[indent:].rstrip(_BLANKS) for row in rows])


strip = alias("strip", strtrim)


@base_function()
def blanks(n: Any) -> str:
    """A row of `n` blanks."""
    check_size([as_count(n, "blanks: n")], "blanks: the result")
    return " " * as_count(n, "blanks: n")


@base_function()
def strrep(text: Any, old: Any, new: Any) -> Any:
    """Text with each occurrence of one part replaced, even where occurrences overlap."""
    part, replacement = to_text(old, "strrep: the old text"), to_text(new, "strrep: the new text")

    def replaced(row: str) -> str:
        starts = _places(row, part)
        ends = [0, *(start + len(part) for start in starts)]
        return replacement.join(row[end:start] for end, start in zip(ends, [*starts, len(row)], strict=True))

    return each_text("strrep", text, replaced)


def _any_of(parts: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(filter(None, parts), key=len, reverse=True))) or "(?!)"


@base_function()
def replace(text: Any, old: Any, new: Any) -> Any:
    """Text with one or several parts replaced."""
    parts, replacements = text_rows(old, "replace: the old text"), text_rows(new, "replace: the new text")
    if len(replacements) not in (1, len(parts)):
        raise SizeError(f"replace: got {len(replacements)} new texts for {len(parts)} old ones.")
    table = dict(zip(parts, replacements * len(parts), strict=False))
    return each_text("replace", text, lambda row: re.sub(_any_of(parts), lambda match: table[match[0]], row))


@base_function()
def erase(text: Any, parts: Any) -> Any:
    """Text without one or several parts."""
    return replace(text, parts, "")


def _side_by_side(function: str, parts: Sequence[Any], trim: bool) -> Any:
    columns = [
        text_rows(x if is_cell_or_strings(x) or is_char(x) else to_chars(x, f"{function}: a part"), function)
        for x in parts
    ]
    count = max(map(len, columns), default=1)
    if any(len(column) not in (1, count) for column in columns):
        raise SizeError(f"{function}: the parts must have one text each or the same number of them.")
    if trim and not any(isinstance(part, String) for part in parts):
        columns = [
            x if is_cell_or_strings(part) else [row.rstrip(_BLANKS) for row in x]
            for x, part in zip(columns, parts, strict=True)
        ]
    rows = ["".join(column[k % len(column)] for column in columns) for k in range(count)]
    if cells := [part for part in parts if is_cell_or_strings(part)]:
        return cell_of(rows, next((shape_of(cell) for cell in cells if len(cell) == count), (-1, 1)))
    return String(rows[0]) if count == 1 and any(isinstance(x, String) for x in parts) else char_matrix(rows)


@base_function()
def strcat(*parts: Any) -> Any:
    """Texts joined side by side. Characters lose the blanks at their end; texts in cells keep them.

    >>> strcat("net ", "7", ".mat")
    'net7.mat'
    """
    return _side_by_side("strcat", parts, trim=True)


@base_function()
def append(*parts: Any) -> Any:
    """As `strcat`, keeping all blanks."""
    return _side_by_side("append", parts, trim=False)


@base_function()
def strvcat(*parts: Any) -> Any:
    """Texts, other than empty ones, as the padded rows of a matrix."""
    texts = [x if is_cell_or_strings(x) else to_chars(x, "strvcat: a part") for x in parts if not is_empty(x)]
    return char_matrix([row for text in texts for row in text_rows(text, "strvcat: a part") if row])


@base_function()
def strjoin(texts: Any, delimiter: Any = " ") -> str:
    """The texts of a cell array in one row, with a delimiter between them."""
    return unescaped(to_text(delimiter, "strjoin: the delimiter")).join(text_rows(texts, "strjoin: the texts"))


@base_function()
def strsplit(text: Any, *args: Any) -> Any:
    """The parts of a text between delimiters, as a row of cells; ``"CollapseDelimiters", False`` keeps empty ones."""
    delimiters = map(unescaped, text_rows(args[0], "strsplit: the delimiter")) if len(args) % 2 else _BLANKS
    collapse = named_options("strsplit", args[len(args) % 2 :], CollapseDelimiters=True)["CollapseDelimiters"]
    return cell_of(
        re.split(f"(?:{_any_of(list(delimiters))}){'+' * bool(collapse)}", to_text(text, "strsplit: the text"))
    )


@base_function()
def split(text: Any, delimiter: Any = None) -> Any:
    """The parts of a text between delimiters or blanks, as a column of cells."""
    pattern = r"\s+" if delimiter is None else _any_of(text_rows(delimiter, "split: the delimiter"))
    rows = [re.split(pattern, row) for row in text_rows(text, "split: the text")]
    if len({len(row) for row in rows}) > 1:
        raise SizeError("split: the texts have different numbers of parts.")
    return cell_of((x for row in zip(*rows, strict=True) for x in row), (len(rows), -1) if rows[1:] else (-1, 1))


@base_function("token rest")
def strtok(text: Any, delimiters: Any = _BLANKS, *, nargout: int = 1) -> Any:
    """The first word of a text, and the rest."""
    marks = to_text(delimiters, "strtok: the delimiters")

    def word(row: str) -> str:
        return re.split(_any_of(marks), row.lstrip(marks), maxsplit=1)[0]

    rest = each_text("strtok", text, lambda row: row.lstrip(marks)[len(word(row)) :])
    return first_outputs("strtok", nargout, each_text("strtok", text, word), rest)


@base_function()
def isstrprop(text: Any, kind: Any) -> Any:
    """Which characters are ``"alpha"``, ``"digit"``, ``"alphanum"``, ``"wspace"``, ``"upper"`` or ``"lower"``."""
    if is_cell_or_strings(text):
        return cell_of((isstrprop(item, kind) for item in text), shape_of(text))
    test, chars = _PROPERTIES[choice("isstrprop", kind, _PROPERTIES)], elements_of(text)
    return normalized(np.array([is_char(text) and test(char) for char in chars.flat], bool).reshape(chars.shape))


@base_function()
def isspace(text: Any) -> Any:
    """Which characters are blanks."""
    return isstrprop(text, "wspace")


@base_function()
def isletter(text: Any) -> Any:
    """Which characters are letters."""
    return isstrprop(text, "alpha")
