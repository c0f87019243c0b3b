"""Reading text into columns by a format: `textscan` and its elders."""

import contextlib
import itertools
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows
from nntoolbox.matlab.base.formatting import unescaped
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.scanning import misfit_at, set_pattern
from nntoolbox.matlab.files.splitting import Dialect, number_in, read_table, split_lines
from nntoolbox.matlab.files.streams import legible, stream_of
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    cell_of,
    char_matrix,
    class_of,
    count_of,
    first_outputs,
    is_char,
    is_empty,
    normalized,
    strings_of,
    to_text,
)

_ITEM = re.compile(
    r"%(?P<skip>\*?)(?P<width>\d*)(?:\.(?P<decimals>\d+))?"
    r"(?P<kind>[du](?:8|16|32|64)?|f(?:32|64)?|[nsqcge]|\[\^?\]?[^\]]*\])"
    r"|(?P<literal>(?:[^%\s]|%%)+)|(?P<break>\s*\n)|%"
)
_DEFAULTS = {"Delimiter": "", "HeaderLines": 0, "EmptyValue": math.nan, "MultipleDelimsAsOne": False}
_DEFAULTS |= {"CommentStyle": "", "TreatAsEmpty": "", "CollectOutput": False, "Whitespace": " \b\t"}
_DEFAULTS |= {"ReturnOnError": True, "EndOfLine": "\r\n", "ExpChars": "eEdD", "TextType": "char"}
_DEFAULTS |= {"BufSize": 0}  # the longest text that a cell may hold, which has no limit here
_ELDERS_OPTIONS = ("Delimiter", "HeaderLines", "EmptyValue", "CommentStyle", "Whitespace", "EndOfLine", "ExpChars")
_COMMENT_STYLES = {"matlab": ["%"], "shell": ["#"], "c++": ["//"], "c": ["/*", "*/"]}
_BEYOND_TABLES = ("EndOfLine", "Whitespace", "ExpChars", "CommentStyle", "MultipleDelimsAsOne")
# Integers of 64 bits are not among them, since the table reader has only doubles.
_WHOLE_CELL = re.compile(r"%\*?(?:[du](?:8|16|32)?|f(?:32|64)?|[nsge])")
_NEVER = "(?!)"
_SAMPLED_CHARACTERS = 1 << 16


class _Field(NamedTuple):
    kind: str  # a conversion's letters, or none for literal text
    pattern: re.Pattern[str]  # its groups are the word and the delimiter after it
    is_kept: bool
    is_whole_cell: bool

    @property
    def is_number(self) -> bool:
        return self.kind[:1] in tuple("dufnge")

    @property
    def dtype(self) -> np.dtype[Any]:
        if self.kind[0] in "du":
            return np.dtype(f"{'int' if self.kind[0] == 'd' else 'uint'}{self.kind[1:] or 32}")
        return np.dtype(np.float32 if self.kind == "f32" else float)


class _Scan(NamedTuple):
    columns: Sequence[Any]  # for each field its words, or its numbers
    place: int
    has_failed: bool = False


def _texts(option: Any) -> list[str]:
    return [unescaped(text) for text in text_rows(option, "textscan: an option") if text]


def _any_of(texts: Sequence[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True))) or _NEVER


class _Format:
    """A format and its options, as one regular expression per field."""

    def __init__(self, function: str, template: str, options: dict[str, Any]) -> None:
        self.function, self.options = function, options
        ending = "".join(_texts(options["EndOfLine"]))
        if len(ending) > 1 and ending != "\r\n":
            raise ArgumentError(f"{function}: EndOfLine must be one character or '\\r\\n', got {ending!r}.")
        endings = ["\r\n", "\r", "\n"] if ending in ("\r\n", "\n") else list(ending)
        given = _texts(options["Delimiter"])
        marks = list("".join(given)) if is_char(options["Delimiter"]) else given
        self.marks = [mark for mark in marks if mark not in endings]
        self.lines_are_cells = len(self.marks) < len(marks)
        blanks = set("".join(_texts(options["Whitespace"]))) - set(marks)
        self.ends_are_blank = "\n" in blanks
        self.blanks = sorted(blanks - set(endings))
        self.missing = _texts(options["TreatAsEmpty"])

        self.line_end, self.blank = f"(?:{_any_of(endings)})", f"(?:{_any_of(self.blanks)})"
        self.boundary = rf"{_any_of(self.marks if marks else self.blanks)}|{self.line_end}|\Z"
        self.rest_of_line = f"[^{re.escape(''.join(endings))}]*" if endings else "(?s:.*)"
        self.comments = self._comment_marks()
        comment = "(?s:.*?)".join(map(re.escape, self.comments)) or _NEVER
        self.comment = comment + self.rest_of_line if len(self.comments) == 1 else comment
        self.fields = self._fields(template)
        self.has_breaks = "\n" in template.strip()
        self.has_rows = bool(self.marks)  # whether each line is known to be a record

    def _comment_marks(self) -> list[str]:
        marks = _texts(self.options["CommentStyle"])
        if len(marks) > 2:
            raise ArgumentError(f"{self.function}: CommentStyle takes one mark, or a mark for each end.")
        return _COMMENT_STYLES.get(marks[0].lower(), marks) if marks else marks

    def _fields(self, template: str) -> list[_Field]:
        items = [item for item in _ITEM.finditer(template) if not item["break"]]
        if not items:
            raise ArgumentError(f"{self.function}: the format {template!r} has nothing to read; use one such as '%f'.")
        literals = [(item["literal"] or "").replace("%%", "%") for item in items]
        fields = []
        for item, literal, following in zip(items, literals, [*literals[1:], ""], strict=True):
            if not (item["kind"] or literal):
                unknown = template[item.start() : item.end() + 1]
                raise ArgumentError(f"{self.function}: the conversion {unknown} is not supported. Read it with %s.")
            body = re.escape(literal) or self._body(item["kind"], item["width"], item["decimals"], following)
            # A delimiter that the format spells out is left to it.
            mark = _any_of([mark for mark in self.marks if not following.startswith(mark)])
            after = f"(?:(?:{mark}){self.blank}*)+" if self.options["MultipleDelimsAsOne"] else mark
            pattern = re.compile(f"(?:{self.blank}|{self.comment})*+({body}){self.blank}*({after})?", re.ASCII)
            is_whole_cell = bool(_WHOLE_CELL.fullmatch(item[0]))
            fields.append(_Field(item["kind"] or "", pattern, not (literal or item["skip"]), is_whole_cell))
        return fields

    def _body(self, kind: str, width: str, decimals: str | None, next_literal: str) -> str:
        if kind == "c":
            return f"(?s:.{{{width}}})" if width else f"(?!{self.line_end})."
        if kind[0] == "[":
            return f"{set_pattern(kind)[:-1]}{{0,{width}}}"
        if kind in "sq":
            stop = f"{self.boundary}|{re.escape(next_literal) or _NEVER}"
            word = f"(?:(?!{stop})(?s:.)){{0,{width}}}"
            return f'"(?:[^"]|"")*"|{word}' if kind == "q" else word
        powers = f"(?:(?:{_any_of(list(self.options['ExpChars']))})[-+]?\\d+)?"
        real = rf"(?:(?:\d+(?:\.\d{{0,{decimals or ''}}})?|\.\d{{1,{decimals or ''}}}){powers}|(?i:inf|nan))"
        number = rf"[-+]?{real}(?:(?:[-+]{real})?[ij](?={self.blank}|{self.boundary}))?"
        if width:
            number = rf"(?=[-+]?\.?\d)[-+.\d][.\d]{{0,{int(width) - 1}}}|(?i:nan|[-+]?inf)"
        return f"(?:{_any_of(self.missing)})(?={self.blank}|{self.boundary})|{number}|(?={self.boundary})"

    def after_header(self, text: str, place: int) -> int:
        count = as_count(self.options["HeaderLines"], f"{self.function}: HeaderLines")
        return _after(re.compile(f"(?:{self.rest_of_line}{self.line_end}?){{0,{count}}}+"), text, place)

    def table_width(self, text: str, place: int) -> int:
        """The number of columns of the table that starts here, and ends at a line of words."""
        end = _after(re.compile(self.rest_of_line), text, place + _SAMPLED_CHARACTERS)
        lines = re.split(self.line_end, re.sub(self.comment, "", text[place:end]))
        dialect = Dialect(tuple(self.marks), merges=bool(self.options["MultipleDelimsAsOne"]), quotes=False)
        grid = read_table(self.function, "the text", lines, dialect).with_missing(self.missing).without_blank_lines()
        count = np.flatnonzero(grid.is_label.any(axis=1)).min(initial=len(grid))
        return int(grid.widths[: max(count, 1)].max(initial=1))

    @property
    def reads_whole_cells(self) -> bool:
        """Whether the format and its options ask for nothing that the table reader does not do."""
        is_usual = (
            all(str(self.options[name]) == str(_DEFAULTS[name]) for name in _BEYOND_TABLES) and not self.lines_are_cells
        )
        return is_usual and all(field.is_whole_cell for field in self.fields)

    def _table_lines(self, text: str) -> list[str]:
        """The lines of a text, or none if the table reader would drop a semicolon, or blanks that end a word."""
        has_words = bool(self.marks) and not all(field.is_number for field in self.fields)
        has_blank_ends = has_words and any(
            blank + end in text + "\n" for blank in " \t" for end in (*self.marks, *"\r\n")
        )
        return [] if has_blank_ends or (";" in text and ";" not in self.marks) else split_lines(text)

    def table(self, text: str, place: int) -> _Scan | None:
        """All the rest of a text by the table reader, if each line holds whole records and each field is one cell."""
        lines, count = self._table_lines(text[place:]) if self.reads_whole_cells else [], len(self.fields)
        if len(lines) < 2 or len(lines[0].split(self.marks[0] if self.marks else None)) % count:
            return None
        dialect = Dialect(tuple(self.marks), quotes=False)
        grid = read_table(self.function, "the text", lines, dialect).without_blank_lines()
        width = grid.words.shape[1]
        if not width or width % count or (grid.widths != width).any():
            return None
        # A delimiter at the end of a line opens no new record.
        if count == 1 and not grid.is_filled[:, -1].all():
            return None
        known = grid.with_missing(self.missing) if self.missing else grid
        if known.is_text.reshape(-1, count)[:, [field.is_number for field in self.fields]].any():
            return None
        numbers, words = known.matrix(self.options["EmptyValue"]).reshape(-1, count), grid.words.reshape(-1, count)
        columns = [
            numbers[:, k] if field.is_number else [word.strip() for word in words[:, k]]
            for k, field in enumerate(self.fields)
        ]
        return _Scan(columns, len(text))

    def records(self, text: str, place: int, most: float) -> _Scan:
        """Field after field. In a table a record ends with its line, so that a short line moves no other."""
        columns: list[list[str]] = [[] for _ in self.fields]
        line_end, gap = re.compile(f"(?:{self.blank}|{self.comment})*{self.line_end}"), self._gap()
        blank_lines = re.compile(f"(?:{line_end.pattern})*")
        runs_on = self.lines_are_cells or self.has_breaks or self.ends_are_blank
        is_table, steps = (
            self.has_rows and not runs_on,
            [(x.pattern.match, y) for x, y in zip(self.fields, columns, strict=True)],
        )
        while len(columns[0]) < most and (place := _after(gap, text, place)) < len(text):
            start, is_open = place, True
            for match_at, column in steps:
                if not is_table and (not is_open or self.has_breaks) and (end := line_end.match(text, place)):
                    after = end.end() if self.lines_are_cells else _after(blank_lines, text, place)
                    if after < len(text):
                        place, runs_on = after, True
                if (match := match_at(text, place)) and (is_open or place < len(text)):
                    (word, is_open), place = match.groups(), match.end()
                    column.append(word)
                elif is_table and place > start and line_end.match(text, place):
                    column.append("")
                else:
                    return _Scan(columns, place, place < len(text))
            if self.lines_are_cells:
                place = _after(line_end, text, place)
            if place == start:
                return _Scan([column[:-1] for column in columns], place, True)
            # Without delimiters, the first record shows whether each has a line of its own.
            if len(columns[0]) == 1 and not runs_on and line_end.match(text, place):
                is_table = True
        return _Scan(columns, place if self.lines_are_cells else _after(line_end, text, place))

    def _gap(self) -> re.Pattern[str]:
        """What is passed over before a record. An empty line is an empty cell only if line ends are delimiters."""
        if self.options["MultipleDelimsAsOne"]:
            return re.compile(f"(?:{self.blank}|{self.comment}|{self.line_end}|{_any_of(self.marks)})*")
        if self.lines_are_cells and not self.fields[0].is_number:
            return re.compile(f"(?:{self.blank}|{self.comment}{self.line_end}?)*")
        return re.compile(f"(?:{self.blank}|{self.comment}|{self.line_end})*")

    def values(self, scan: _Scan, has_classes: bool) -> list[Any]:
        pairs = zip(self.fields, scan.columns, strict=True)
        return [self._column(field, words, has_classes) for field, words in pairs if field.is_kept]

    def _column(self, field: _Field, words: Any, has_classes: bool) -> Any:
        if field.is_number:
            numbers = words if isinstance(words, np.ndarray) else self._numbers(field, words, has_classes)
            return normalized(cast_to(numbers.reshape(-1, 1).copy(), field.dtype if has_classes else float))
        texts = [legible(x[1:-1].replace('""', '"') if field.kind == "q" and _is_quoted(x) else x) for x in words]
        if field.kind == "c":
            return char_matrix(texts)
        is_string = choice(self.function, self.options["TextType"], ("char", "string")) == "string"
        return strings_of(texts, (-1, 1)) if is_string else cell_of(texts, (-1, 1))

    def _numbers(self, field: _Field, words: list[str], has_classes: bool) -> Matrix:
        known = dict.fromkeys(["", *self.missing], self.options["EmptyValue"])
        if has_classes and field.dtype.name.endswith("int64") and all(x.lstrip("+-").isdigit() for x in words):
            return np.array([int(word) for word in words], object)
        if powers := {ord(letter): "e" for letter in self.options["ExpChars"] if letter not in "eEdD"}:
            words = [word if word in known else word.translate(powers) for word in words]
        if known.keys().isdisjoint(words):
            with contextlib.suppress(ValueError):
                return np.array(words, float)
        numbers = [known[word] if word in known else number_in(word) for word in words]
        return np.array(numbers, complex if complex in map(type, numbers) else float)


def _is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] == word[-1] == '"'


def _after(pattern: re.Pattern[str], text: str, place: int) -> int:
    match = pattern.match(text, place)
    return match.end() if match else place


def _count_and_options(function: str, args: Sequence[Any], known: dict[str, Any]) -> tuple[float, dict[str, Any]]:
    has_count = bool(args) and not is_char(args[0])
    count = as_number(args[0], f"{function}: the count") if has_count and not is_empty(args[0]) else -1
    options = _DEFAULTS | named_options(function, args[has_count:], **known)
    return count if count >= 0 else math.inf, options


def _format(function: str, template: Any, options: dict[str, Any], text: str, place: int) -> tuple[_Format, int]:
    """The format and the place after the header. An empty one stands for a number in each column."""
    written = unescaped(to_text(template, f"{function}: the format"))
    words = _Format(function, written if written.strip() else "%s", options)
    place = words.after_header(text, place)
    if written.strip():
        return words, place
    form = _Format(function, "%f" * words.table_width(text, place), options)
    form.has_rows = True
    return form, place


def _collected(columns: list[Any]) -> list[Any]:
    """Neighbours of one class side by side. The last record may be cut short, and is filled up."""
    runs = [list(run) for _, run in itertools.groupby(columns, class_of)]
    for run in runs:
        for k, column in enumerate(run):
            if not is_char(column) and count_of(column) < count_of(run[0]):
                filler = math.nan if class_of(column) not in ("cell", "string") else cell_of([""])
                run[k] = vertcat(column, filler)
    return [horzcat(*run) for run in runs]


@base_function("C position")
def textscan(source: Any, template: Any, *args: Any, nargout: int = 1) -> Any:
    """A cell with a column per conversion of the format, from an open file or a text.

    A count of records may follow the format, and then ``Delimiter``, ``HeaderLines``, ``EmptyValue``,
    ``MultipleDelimsAsOne``, ``CommentStyle``, ``TreatAsEmpty``, ``Whitespace``, ``EndOfLine``, ``ExpChars``,
    ``ReturnOnError``, ``TextType`` and ``CollectOutput``.

    >>> textscan("a,1;b,2", "%s %f", "Delimiter", ",;")[1].T
    array([[1., 2.]])
    """
    most, options = _count_and_options("textscan", args, _DEFAULTS)
    stream = None if is_char(source) else stream_of("textscan", source, writing=False)
    text, start = stream.text_and_place() if stream else (to_text(source), 0)
    form, start = _format("textscan", template, options, text, start)
    scan = form.table(text, start) if most == math.inf and (not stream or stream.may_be_table) else None
    if stream and most == math.inf:
        # A file of many blocks would otherwise be split again for each.
        stream.may_be_table = scan is not None
    scan = scan or form.records(text, start, most)
    misfit = misfit_at(text, scan.place, stream.path if stream else "the text") if scan.has_failed else ""
    if misfit and not options["ReturnOnError"]:
        raise FileFormatError(f"textscan: stopped {misfit} Check 'Delimiter' and 'HeaderLines'.")
    if stream:
        stream.advance_to(scan.place)
    if misfit and (stream or "\n" in text.strip()):
        warn(f"textscan: stopped {misfit}")
    columns = form.values(scan, has_classes=True)
    found = cell_of(_collected(columns) if options["CollectOutput"] else columns)
    return first_outputs("textscan", nargout, found, float(stream.file.tell() if stream else scan.place))


def _read_columns(function: str, source: object, text: str, template: Any, args: Sequence[Any], nargout: int) -> Any:
    known = {name: _DEFAULTS[name] for name in (*_ELDERS_OPTIONS, "BufSize")} | {"EmptyValue": 0.0}
    most, options = _count_and_options(function, args, known)
    form, start = _format(function, template, options, text, 0)
    if is_empty(template) and nargout > 1:
        form = _Format(function, "%f" * nargout, options)
    # With the last line ended, its missing cells are filled like any other's.
    text += "\n" if is_empty(template) else ""
    scan = (form.table(text, start) if most == math.inf else None) or form.records(text, start, most)
    if scan.has_failed and (misfit := misfit_at(text, scan.place, source)):
        raise FileFormatError(f"{function}: stopped {misfit} Check 'Delimiter' and 'HeaderLines'.")
    columns = form.values(scan, has_classes=False)
    if is_empty(template) and nargout <= 1:
        return horzcat(*columns)
    if len(columns) != max(nargout, 1):
        raise ArgumentError(f"{function}: the format has {len(columns)} fields, so it needs as many outputs.")
    return first_outputs(function, nargout, *columns)


@base_function("A ...")
def strread(text: Any, template: Any = "", *args: Any, nargout: int = 1) -> Any:
    """As `textscan` on a text, with one output per column and 0 for an empty number."""
    return _read_columns("strread", "the text", to_text(text, "strread: the text"), template, args, nargout)


@base_function("A ...")
def textread(name: Any, template: Any = "", *args: Any, nargout: int = 1) -> Any:
    """As `strread`, on a file. With no format it gives a matrix."""
    path = paths.to_read(name, "textread")
    return _read_columns("textread", path, paths.read_text(path), template, args, nargout)
