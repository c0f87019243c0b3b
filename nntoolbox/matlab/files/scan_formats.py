"""A format of `textscan`'s: it takes a table's cells from the table reader, and follows any other text itself."""

import contextlib
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.formats import unescaped
from nntoolbox.matlab.base.arguments import choice, text_rows
from nntoolbox.matlab.files.scanning import set_pattern
from nntoolbox.matlab.files.splitting import Dialect, number_in, read_table, split_lines
from nntoolbox.matlab.files.streams import legible
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    cell_of,
    char_matrix,
    is_char,
    normalized,
    strings_of,
)

_ITEM = re.compile(
    r"%(?P<skip>\*?)(?P<width>\d*)(?:\.(?P<decimals>\d+))?"
    r"(?P<kind>[du](?:8|16|32|64)?|f(?:32|64)?|[nsqcge]|\[\^?\]?[^\]]*\])"
    r"|(?P<literal>(?:[^%\s]|%%)+)|(?P<break>\s*\n)|%"
)
OPTIONS = {"Delimiter": "", "HeaderLines": 0, "EmptyValue": math.nan, "MultipleDelimsAsOne": False}
OPTIONS |= {"CommentStyle": "", "TreatAsEmpty": "", "CollectOutput": False, "Whitespace": " \b\t"}
OPTIONS |= {"ReturnOnError": True, "EndOfLine": "\r\n", "ExpChars": "eEdD", "TextType": "char"}
OPTIONS |= {"BufSize": 0}  # the longest text that a cell may hold, which has no limit here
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
    def is_rest_of_line(self) -> bool:
        return self.kind.startswith("[^") and "\n" in self.kind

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


class ScanFormat:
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
        self.has_breaks = any(item["break"] for item in _ITEM.finditer(template.strip()))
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
        # Blanks that are not passed over are part of a number's width.
        is_padded = " " not in (*self.blanks, *self.marks)
        if width and is_padded:
            return f"(?:(?!{self.boundary}).){{0,{width}}}"
        if width and not decimals:
            rest = rf"(?:[.\d]|[eEdD](?=[-+]?\d)|(?<=[eEdD])[-+]){{0,{int(width) - 1}}}"
            number = rf"(?=[-+]?\.?\d)[-+.\d]{rest}|(?i:nan|[-+]?inf)"
        number = f" *{number} *" if is_padded else number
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
            all(str(self.options[name]) == str(OPTIONS[name]) for name in _BEYOND_TABLES) and not self.lines_are_cells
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
        is_table = self.has_rows and not runs_on
        steps = [(x.pattern.match, x.is_rest_of_line, column) for x, column in zip(self.fields, columns, strict=True)]
        while len(columns[0]) < most and (place := _after(gap, text, place)) < len(text):
            start, is_open = place, True
            for match_at, stays, column in steps:
                if (
                    not is_table
                    and (self.has_breaks or not (is_open or stays))
                    and (end := line_end.match(text, place))
                ):
                    after = end.end() if self.lines_are_cells else _after(blank_lines, text, place)
                    if after < len(text):
                        place, runs_on = after, True
                if (match := match_at(text, place)) and (is_open or stays or place < len(text)):
                    column.append(match[1])
                    place, is_open = match.end(), match[2] is not None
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
        numbers = [known[word] if word in known else number_in(word) for word in map(str.strip, words)]
        if None in numbers:
            raise FileFormatError(f"{self.function}: {words[numbers.index(None)]!r} is not a number. Check the format.")
        return np.array(numbers, complex if complex in map(type, numbers) else float)


def _is_quoted(word: str) -> bool:
    return len(word) > 1 and word[0] == word[-1] == '"'


def _after(pattern: re.Pattern[str], text: str, place: int) -> int:
    match = pattern.match(text, place)
    return match.end() if match else place
