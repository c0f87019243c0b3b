"""Reading delimited fields into columns by a format: `textscan` and its elders."""

import itertools
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.matlab.base.arguments import named_options, text_rows
from nntoolbox.matlab.base.formatting import unescaped
from nntoolbox.matlab.base.literals import NUMBER, parsed_number
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.scanning import set_pattern, warn_of_rest
from nntoolbox.matlab.files.streams import stream_of
from nntoolbox.matlab.values import cast_to, cell_of, char_matrix, first_outputs, is_empty, normalized, to_text

_ITEM = re.compile(r"%(\*?)(\d*)(?:\.\d+)?([duf](?:8|16|32|64)?|[nsqcge]|\[\^?\]?[^\]]*\])|((?:[^%\s]|%%)+)|%")
_LINE_END = r"\r\n?|\n"
_DEFAULTS = {"Delimiter": "", "HeaderLines": 0, "EmptyValue": math.nan, "MultipleDelimsAsOne": False}
_DEFAULTS |= {"CommentStyle": "", "TreatAsEmpty": "", "CollectOutput": False, "Whitespace": " \b\t"}
_DEFAULTS |= {"ReturnOnError": True, "EndOfLine": "", "BufSize": 0}
_COMMENT_STYLES = {"matlab": "%", "shell": "#", "c++": "//"}


class _Field(NamedTuple):
    kind: str
    pattern: re.Pattern[str]
    kept: bool

    @property
    def dtype(self) -> str:
        """NumPy's type for a number, and otherwise the letter that stands for text or characters."""
        if self.kind[0] in "du":
            return f"{'u' * (self.kind[0] == 'u')}int{self.kind[1:] or 32}"
        return "c" if self.kind == "c" else "s" if self.kind[0] in "sq[" else "f4" if self.kind == "f32" else "f8"


def _texts(option: Any) -> list[str]:
    return [unescaped(text) for text in text_rows(option, "textscan: an option") if text]


class _Reader:
    """A format and its options, as one regular expression per field."""

    def __init__(self, function: str, template: Any, options: dict[str, Any]) -> None:
        self.function, self.options = function, options
        given = _texts(options["Delimiter"])
        delimiters = list(given[0]) if isinstance(options["Delimiter"], str) and given else given
        blanks = "".join(set("".join(_texts(options["Whitespace"]))) - set(delimiters) - set("\r\n"))
        self.blank = f"[{re.escape(blanks)}]" if blanks else "(?!)"
        marks = "|".join(re.escape(mark) for mark in delimiters if mark not in "\r\n") or "(?!)"
        self.boundary = rf"{marks}|[\r\n]|\Z" + ("" if delimiters else f"|{self.blank}")
        comments = [_COMMENT_STYLES.get(mark, mark) for mark in _texts(options["CommentStyle"])]
        comment = "(?s:.*?)".join(map(re.escape, comments)) + r"[^\r\n]*" * (len(comments) == 1) or "(?!)"
        repeat = "+" if options["MultipleDelimsAsOne"] else ""
        self.end = rf"{self.blank}*(?:(?:(?:{marks}){self.blank}*){repeat}(?:{_LINE_END})?|{_LINE_END})?"
        self.gap = re.compile(rf"(?:{self.blank}|{comment}|[\r\n]{f'|{marks}' * bool(repeat)})*")
        self.fields = self._fields(unescaped(to_text(template, f"{function}: the format")))

    def _fields(self, template: str) -> list[_Field]:
        parts = [part.groups() for part in _ITEM.finditer(template)]
        if not parts:
            raise ArgumentError(f"{self.function}: the format {template!r} has nothing to read; use one such as '%f'.")
        fields = []
        for (skipped, width, kind, literal), following in zip(parts, [*parts[1:], [None] * 4], strict=False):
            if not (kind or literal):
                raise ArgumentError(f"{self.function}: the format {template!r} has a conversion that is not supported.")
            body = self._body(kind, width, following[3]) if kind else re.escape(literal.replace("%%", "%"))
            pattern = re.compile(f"{self.blank}*({body}){self.end}", re.ASCII)
            fields.append(_Field(kind or "s", pattern, bool(kind) and not skipped))
        return fields

    def _body(self, kind: str, width: str, next_literal: str | None) -> str:
        if kind == "c":
            return f".{{{width or 1}}}"
        if kind[0] == "[":
            return f"(?:{set_pattern(kind)})?"
        if kind in "sq":
            stop = self.boundary + (f"|{re.escape(next_literal)}" if next_literal else "")
            return '"(?:[^"]|"")*"|' * (kind == "q") + f"(?:(?!{stop}).){{0,{width}}}"
        absent = "".join(f"{re.escape(word)}|" for word in _texts(self.options["TreatAsEmpty"]))
        return absent + (rf"[-+.\deE]{{1,{width}}}" if width else NUMBER) + f"|(?={self.boundary})"

    def read(self, text: str, place: int, most: float) -> tuple[list[list[str]], int, bool]:
        """The words of each field, the place after them, and whether something that does not fit ended them."""
        for _ in range(as_count(self.options["HeaderLines"], f"{self.function}: HeaderLines")):
            place = _after(re.compile(rf"[^\r\n]*(?:{_LINE_END})?"), text, place)
        columns: list[list[str]] = [[] for _ in self.fields]
        while len(columns[0]) < most and (place := _after(self.gap, text, place)) < len(text):
            start = place
            for field, column in zip(self.fields, columns, strict=True):
                if not (match := field.pattern.match(text, place)) or (
                    match.end() == start and field is self.fields[-1]
                ):
                    return columns, place, True
                column.append(match[1])
                place = match.end()
        return columns, place, False

    def values(self, columns: list[list[str]], decoded: Callable[[str], str], integers: bool) -> list[Any]:
        kept = [(field, words) for field, words in zip(self.fields, columns, strict=True) if field.kept]
        return [self._column(field, list(map(decoded, words)), integers) for field, words in kept]

    def _column(self, field: _Field, words: list[str], integers: bool) -> Any:
        if field.dtype == "c":
            return char_matrix(words)
        if field.dtype == "s":
            quoted = field.kind == "q"
            return cell_of((x[1:-1].replace('""', '"') if quoted and x[:1] == '"' else x for x in words), (-1, 1))
        absent, filler = _texts(self.options["TreatAsEmpty"]), self.options["EmptyValue"]
        numbers = np.array([parsed_number(x) if x and x not in absent else filler for x in words], float)
        return cast_to(numbers.reshape(-1, 1), field.dtype if integers else float)


def _after(pattern: re.Pattern[str], text: str, place: int) -> int:
    match = pattern.match(text, place)
    return match.end() if match else place


def _count_and_options(function: str, args: Sequence[Any], **changed: Any) -> tuple[float, dict[str, Any]]:
    counted = bool(args) and not isinstance(args[0], str)
    count = as_number(args[0], f"{function}: the count") if counted else -1
    return count if count >= 0 else math.inf, named_options(function, args[counted:], **_DEFAULTS | changed)


def _reader(function: str, template: Any, options: dict[str, Any], text: str, place: int) -> _Reader:
    """An empty format stands for as many numbers as the first line has."""
    if not is_empty(template) and to_text(template, f"{function}: the format").strip():
        return _Reader(function, template, options)
    first_line = _Reader(function, r"%[^\r\n]", options | {"Delimiter": ""}).read(text, place, 1)[0][0]
    words = _Reader(function, "%s", options | {"HeaderLines": 0}).read("".join(first_line), 0, math.inf)[0][0]
    return _Reader(function, "%f" * max(len(words), 1), options)


def _collected(columns: list[Any]) -> list[Any]:
    from nntoolbox.matlab.language.concatenation import horzcat

    return [horzcat(*run) for _, run in itertools.groupby(columns, lambda x: getattr(x, "dtype", type(x).__name__))]


@base_function("C position")
def textscan(source: Any, template: Any, *args: Any, nargout: int = 1) -> Any:
    """A cell with a column per conversion of the format, from an open file or a text.

    A count of records may follow the format, and then ``Delimiter``, ``HeaderLines``, ``EmptyValue``,
    ``MultipleDelimsAsOne``, ``CommentStyle``, ``TreatAsEmpty``, ``Whitespace`` and ``CollectOutput``.

    >>> textscan("a,1;b,2", "%s %f", "Delimiter", ",;")[1].T
    array([[1., 2.]])
    """
    most, options = _count_and_options("textscan", args)
    stream = None if isinstance(source, str) else stream_of("textscan", source, writing=False)
    text, start = (stream.text, stream.place_in_text()) if stream else (source, 0)
    reader = _reader("textscan", template, options, text, start)
    words, place, failed = reader.read(text, start, most)
    if failed and not options["ReturnOnError"]:
        raise _misfit("textscan", text, place)
    if stream:
        stream.file.seek(place)
        if failed:
            warn_of_rest("textscan", stream, place)
    columns = reader.values(words, stream.decoded if stream else str, integers=True)
    return first_outputs(
        "textscan", nargout, cell_of(_collected(columns) if options["CollectOutput"] else columns), place
    )


def _misfit(function: str, text: str, place: int) -> FileFormatError:
    line, rest = len(re.findall(_LINE_END, text[:place])) + 1, re.split(_LINE_END, text[place : place + 30])[0]
    return FileFormatError(
        f"{function}: {rest!r} in line {line} does not fit the format. Check 'Delimiter' and 'HeaderLines'."
    )


def _read_columns(function: str, text: str, template: Any, args: Sequence[Any], nargout: int) -> Any:
    most, options = _count_and_options(function, args, EmptyValue=0.0)
    reader = _reader(function, template, options, text, 0)
    words, place, failed = reader.read(text, 0, most)
    if failed:
        raise _misfit(function, text, place)
    columns = reader.values(words, str, integers=False)
    if is_empty(template) and nargout <= 1:
        return normalized(np.hstack(columns))
    if len(columns) != max(nargout, 1):
        raise ArgumentError(f"{function}: the format has {len(columns)} fields, so it needs as many outputs.")
    return first_outputs(function, nargout, *columns)


@base_function("A ...")
def strread(text: Any, template: Any = "", *args: Any, nargout: int = 1) -> Any:
    """As `textscan` on a text, with one output per column and 0 for an empty number."""
    return _read_columns("strread", to_text(text, "strread: the text"), template, args, nargout)


@base_function("A ...")
def textread(name: Any, template: Any = "", *args: Any, nargout: int = 1) -> Any:
    """As `strread`, on a file. With no format it gives a matrix."""
    return _read_columns("textread", paths.read_text(paths.to_read(name, "textread")), template, args, nargout)
