"""Changing texts: their letter case, their blanks and their parts."""

import re
from collections.abc import Callable
from typing import Any

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import choice, each_text, text_rows
from nntoolbox.matlab.base.text_arrays import BLANKS, WHITESPACE, any_of, combined, starts_of
from nntoolbox.matlab.values import char_matrix, is_cell_or_strings, is_char, normalized, to_text
from nntoolbox.matlab.values.arrays import EmptyRow
from nntoolbox.plain.console import newline_form
from nntoolbox.plain.strings import blanks_form, erase_form, method

newline = base_function(name="newline", plain=newline_form)("\n")

_STRIPPERS = {"left": str.lstrip, "right": str.rstrip, "both": str.strip}


def _in_case(function: str, text: Any, change: Callable[[str], str]) -> Any:
    def changed(row: str) -> str:
        """A letter that would become two, as the German sharp s does, stays."""
        return (change(row) or row) if row.isascii() else "".join(change(x) if len(change(x)) == 1 else x for x in row)

    return (
        each_text(function, text, changed) if is_char(text) or is_cell_or_strings(text) else duplicate(normalized(text))
    )


@base_function("newText", plain=method("lower"))
def lower(text: Any) -> Any:
    """Text in lower case. Anything else stays as it is."""
    return _in_case("lower", text, str.lower)


@base_function("newText", plain=method("upper"))
def upper(text: Any) -> Any:
    """Text in upper case. Anything else stays as it is."""
    return _in_case("upper", text, str.upper)


@base_function("newText", plain=method("rstrip"))
def deblank(text: Any) -> Any:
    """Text without the blanks at its end."""
    return each_text("deblank", text, lambda row: row.rstrip(BLANKS))


@base_function("newText", plain=method("strip"))
def strtrim(text: Any) -> Any:
    """Text without the blanks at either end."""
    if is_cell_or_strings(text) or isinstance(text, str):
        return each_text("strtrim", text, lambda row: row.strip(BLANKS))
    rows = text_rows(text, "strtrim: the text")
    indent = min(len(row) - len(row.lstrip(BLANKS)) for row in rows)
    return char_matrix([row[indent:].rstrip(BLANKS) for row in rows])


@base_function("newText", plain=method("strip"))
def strip(text: Any, *options: Any) -> Any:
    """Text without the blanks, or another character, on the ``"left"``, on the ``"right"`` or on ``"both"`` sides."""
    words = [to_text(option, "strip: an option") for option in options]
    unwanted = words.pop() if words and len(words[-1]) == 1 else WHITESPACE
    if len(words) > 1:
        raise ArgumentError("strip: expected a side and then one character.")
    stripped = _STRIPPERS[choice("strip", words[0], _STRIPPERS) if words else "both"]
    return each_text("strip", text, lambda row: stripped(row, unwanted))


@base_function("text", plain=blanks_form)
def blanks(n: Any) -> str:
    """A row of `n` blanks."""
    check_size([as_count(n, "blanks: n")], "blanks: the result")
    return " " * as_count(n, "blanks: n") or EmptyRow()


def _with_each_replaced(text: str, old: str, new: str) -> str:
    starts = starts_of(old, text)
    ends = [0, *(start + len(old) for start in starts)]
    return new.join(text[end:start] for end, start in zip(ends, [*starts, len(text)], strict=True))


@base_function("newText", plain=method("replace", 2))
def strrep(text: Any, old: Any, new: Any) -> Any:
    """Text with each occurrence of one part replaced, even where occurrences overlap. Each may be an array of texts."""
    if type(text) is EmptyRow:
        return combined("strrep", (text, old, new), _with_each_replaced) or text
    if type(text) is type(old) is type(new) is str:
        return _with_each_replaced(text, old, new)
    return combined("strrep", (text, old, new), _with_each_replaced)


def _replaced(function: str, text: Any, old: Any, new: Any) -> Any:
    parts, replacements = text_rows(old, f"{function}: the old text"), text_rows(new, f"{function}: the new text")
    if len(replacements) not in (1, len(parts)):
        raise SizeError(f"{function}: got {len(replacements)} new texts for {len(parts)} old ones.")
    table = dict(zip(parts, replacements * len(parts), strict=False))
    return each_text(function, text, lambda row: re.sub(any_of(parts), lambda match: table[match[0]], str(row)))


@base_function("newText", plain=method("replace", 2))
def replace(text: Any, old: Any, new: Any) -> Any:
    """Text with one or several parts replaced."""
    return _replaced("replace", text, old, new)


@base_function("newText", plain=erase_form)
def erase(text: Any, parts: Any) -> Any:
    """Text without one or several parts."""
    return _replaced("erase", text, parts, "")
