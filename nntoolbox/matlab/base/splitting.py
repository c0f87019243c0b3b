"""Joining texts, and splitting them."""

import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.formats import unescaped
from nntoolbox.matlab.base.arguments import choice, each_text, named_options, text_rows, to_switch
from nntoolbox.matlab.base.expressions import RegularExpression
from nntoolbox.matlab.base.text_arrays import BLANKS, WHITESPACE, any_of, between, combined, several_like, text_array
from nntoolbox.matlab.values import (
    MISSING,
    String,
    char_matrix,
    first_outputs,
    is_cell,
    is_cell_or_strings,
    is_empty,
    is_string,
    padded,
    to_chars,
    to_strings,
    to_text,
)
from nntoolbox.plain.strings import append_form, strcat_form, strjoin_form


def _side_by_side(*texts: str) -> str:
    return "".join(texts)


@base_function("s", plain=strcat_form)
def strcat(first: Any, *rest: Any) -> Any:
    """Texts joined side by side. Characters lose the blanks at their end, unless a string is among the texts.

    >>> strcat("net ", "7", ".mat")
    'net7.mat'
    """
    parts = (first, *rest)
    if all(type(part) is str for part in parts):
        return "".join(part.rstrip(BLANKS) for part in parts)
    if any(map(is_string, parts)):
        return combined(
            "strcat", ["" if is_empty(x) and not is_string(x) else to_strings(x) for x in parts], _side_by_side
        )
    is_trimmed = [not is_cell(part) for part in parts]
    texts = [x if isinstance(x, str) or is_cell(x) else to_chars(x, "strcat: a part") for x in parts]

    def joined(*rows: str) -> str:
        return "".join(row.rstrip(BLANKS) if trim else row for row, trim in zip(rows, is_trimmed, strict=True))

    return combined("strcat", texts, joined)


@base_function("s", plain=append_form)
def append(first: Any, *rest: Any) -> Any:
    """As `strcat`, keeping all blanks."""
    return combined("append", (first, *rest), _side_by_side)


@base_function("S")
def strvcat(*parts: Any) -> Any:
    """Texts, other than empty ones, as the padded rows of a matrix."""
    texts = [x if is_cell_or_strings(x) else to_chars(x, "strvcat: a part") for x in parts if not is_empty(x)]
    return char_matrix([row for text in texts for row in text_rows(text, "strvcat: a part") if row])


@base_function("text", plain=strjoin_form)
def strjoin(texts: Any, delimiter: Any = " ") -> str:
    """The texts of a cell or string array in one row, with a delimiter between them, or one for each gap."""
    parts, gaps = text_rows(texts, "strjoin: the texts"), text_rows(delimiter, "strjoin: the delimiter")
    if len(gaps) == 1:
        joined = (gaps[0] if is_cell(delimiter) else unescaped(gaps[0])).join(parts)
    elif len(gaps) == len(parts) - 1:
        joined = "".join(part + gap for part, gap in zip(parts, [*gaps, ""], strict=True))
    else:
        raise SizeError(f"strjoin: got {len(gaps)} delimiters for {len(parts)} texts.")
    return MISSING if any(x is MISSING for x in parts) else String(joined) if is_string(texts) else str(joined)


def _matched(matches: Iterable[re.Match[str]]) -> list[str]:
    return [match[0] for match in matches]


@base_function("C matches")
def strsplit(text: Any, *args: Any, nargout: int = 1) -> Any:
    """The parts of a text between delimiters, as a row, and the delimiters that were found.

    The options are ``"CollapseDelimiters"`` (true) and ``"DelimiterType"`` (``"Simple"``, or ``"RegularExpression"``).
    """
    delimiters = text_rows(args[0], "strsplit: the delimiter") if len(args) % 2 else list(WHITESPACE)
    options = named_options("strsplit", args[len(args) % 2 :], CollapseDelimiters=True, DelimiterType="Simple")
    if choice("strsplit", options["DelimiterType"], ("Simple", "RegularExpression")) == "Simple":
        pattern = any_of([unescaped(delimiter) for delimiter in delimiters if delimiter])
    else:
        pattern = RegularExpression("strsplit", "|".join(delimiters)).compiled.pattern
    if to_switch(options["CollapseDelimiters"], "strsplit: CollapseDelimiters"):
        pattern = f"(?:{pattern})+"
    whole = to_text(text, "strsplit: the text")
    matches = [match for match in re.finditer(pattern, whole, re.DOTALL) if match[0]]
    outputs = between(whole, matches), _matched(matches)
    return first_outputs("strsplit", nargout, *(several_like(text, x, (1, -1) if x else (0, 0)) for x in outputs))


@base_function("parts matches")
def split(text: Any, delimiter: Any = None, dim: Any = None, *, nargout: int = 1) -> Any:
    """The parts of each text between delimiters or blanks, and those delimiters.

    They lie along `dim`: by default down a column for one text, and along the rows for a column of texts.
    """
    pattern = r"\s" if delimiter is None else any_of(text_rows(delimiter, "split: the delimiter"))
    texts = text_array(text, "split: the text")
    found = [list(re.finditer(pattern, row)) for row in texts.flat]
    if len(set(map(len, found))) > 1:
        raise SizeError("split: the texts have different numbers of parts.")
    default = 1 if texts.size == 1 else 2 if texts.shape[1] == 1 else 3
    axis = (default if dim is None else as_count(dim, "split: the dimension", 1)) - 1

    def arranged(rows: list[list[str]]) -> Any:
        cube = padded(np.array(rows, object).reshape(*texts.shape, len(rows[0]) if rows else 0), axis + 1)
        cube = cube.swapaxes(2, axis) if texts.shape[axis : axis + 1] == (1,) else np.moveaxis(cube, 2, axis)
        if math.prod(cube.shape[2:]) != 1:
            raise SizeError("split: the result would have three dimensions. Give the texts as a column.")
        return several_like(text, cube.ravel(order="F"), cube.shape[:2])

    parts = [between(row, matches) for row, matches in zip(texts.flat, found, strict=True)]
    return first_outputs("split", nargout, *map(arranged, [parts, list(map(_matched, found))][: max(nargout, 1)]))


@base_function("token remain")
def strtok(text: Any, delimiters: Any = BLANKS, *, nargout: int = 1) -> Any:
    """The first word of a text, and the rest. Each character of `delimiters` is one."""
    marks = "".join(text_rows(delimiters if is_cell_or_strings(delimiters) else to_chars(delimiters), "strtok"))

    def word(row: str) -> str:
        return re.split(any_of(marks), row.lstrip(marks), maxsplit=1)[0]

    rest = each_text("strtok", text, lambda row: row.lstrip(marks)[len(word(row)) :])
    return first_outputs("strtok", nargout, each_text("strtok", text, word), rest)
