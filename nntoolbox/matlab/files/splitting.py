"""The one reader of tables in text: it finds the delimiter, splits lines into cells, and reads their numbers."""

import contextlib
import csv
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nntoolbox.core.errors import FileFormatError
from nntoolbox.matlab.base.literals import NUMBER, UNSIGNED, parsed_number
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.decimal_commas import check_commas, is_column_with_decimal_commas
from nntoolbox.matlab.files.grids import Grid, grid_of
from nntoolbox.matlab.values import Matrix

COMPLEX = rf"(?:{NUMBER}(?=[-+]))?[-+]?{UNSIGNED}[ij]"
WITH_DECIMAL_COMMAS = re.compile(r"(?=.*\d,\d)(?:[-+]?\d+(?:,\d+)?(?:[eE][-+]?\d+)?(?:[;\s]+|$)){2,}+")

_COMPLEX = re.compile(COMPLEX, re.ASCII)
_ROW_OF_A_LITERAL = re.compile(r"[^;]*[\d.][ \t,]+[-+.\d][^;]*;")
_STARTS_AS_TEXT = re.compile(r"(?i)(?!nan|inf)[a-z]")
_NUMBER_START = re.compile(r"(?<!\S)[-+]?\.?\d")
_QUOTED = re.compile('"[^"]*"')
_NUMERIC = re.compile(r"[^\w]*\d[\W\deE]*")  # a number in any spelling, a date or a time
_DELIMITERS = "\t;,|，"  # in the order in which they are tried; the last is the Chinese comma
_WORD = re.compile(r"\S+")
_SAMPLED_LINES = 200
_NUMBERS_AT_ONCE = 512
# No text holds these, so they can stand for several delimiters, and for the end of the file.
_ANY_DELIMITER, _END = "\x1f", "\x1e"


class Dialect(NamedTuple):
    """How a table is written. With no delimiters, its cells are parted by any run of blanks and tabs."""

    delimiters: tuple[str, ...] = ()
    merges: bool = False  # several delimiters in a row count as one
    quotes: bool = True
    decimal: str = "."
    thousands: str = ""
    is_guessed: bool = False  # nobody named the delimiter


def split_lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def lines_of(path: Path, function: str, encoding: str = "") -> list[str]:
    text = paths.read_text(path, encoding).rstrip("\x1a")
    if "\0" in text:
        raise FileFormatError(f"{function}: {path} is not a text file.")
    return split_lines(text)


def _data_lines(lines: Sequence[str]) -> list[str]:
    """The lines that hold a digit, and of them only those without words if these are at least half."""
    lines = [line for line in lines if re.search(r"\d", line)]
    plain = [line for line in lines if not re.search(r"[^\W\d]{4}", line)]
    return plain if 2 * len(plain) >= len(lines) else lines


def _bare(line: str) -> str:
    """A line without the marks that part no cells: those in quotes, decimal commas, and a semicolon that ends a row."""
    line = _QUOTED.sub(lambda cell: re.sub(r"[^\w.]", "_", cell[0]), line).strip(" ")
    if WITH_DECIMAL_COMMAS.fullmatch(line):
        return line.replace(",", ".")
    return line[:-1] if _ROW_OF_A_LITERAL.fullmatch(line) else line


def _tabs_only_align(lines: Sequence[str]) -> bool:
    """Whether rows have equal lengths by their words, and not by their tabs. One gap anywhere decides against it."""
    sample = [_QUOTED.sub("_", line) for line in _data_lines(lines[-_SAMPLED_LINES:]) if _NUMBER_START.search(line)]
    if re.search(r"[^\W\d] +[^\W\d]|\d[-/:]\d|\.\d+\.\d", "\n".join(sample)):
        return False  # names and dates may hold blanks
    if re.search(r"\d +[-+.]?\d", "\n".join(sample)):
        return len({len(line.split()) for line in sample}) == 1 or len({line.count("\t") for line in sample}) > 1
    tabs = max(line.count("\t") for line in lines)
    if any(line.count("\t") == tabs and all(map(str.strip, line.split("\t"))) for line in lines):
        return False  # a heading or a row fills every column
    rows = list(filter(_NUMBER_START.search, _data_lines(lines)))
    return len({len(line.split()) for line in rows}) == 1 and len({line.count("\t") for line in rows}) > 1


def dialect_of(lines: Sequence[str], expected: str = "") -> Dialect:
    """The delimiter that most lines of data have. `expected` is taken where lines of one cell leave it in doubt."""
    ends = lines if len(lines) <= 2 * _SAMPLED_LINES else [*lines[:_SAMPLED_LINES], *lines[-_SAMPLED_LINES:]]
    sample = [_bare(line) for line in _data_lines(ends) or ends]
    parted = [line for line in sample if re.search(rf"[\s{_DELIMITERS}]", line)]
    if expected != "," and is_column_with_decimal_commas(sample):
        return Dialect()
    if expected != "," and all(re.fullmatch(r"[-+]?\d+,\d+", line) for line in parted):
        parted = sample
    shares = {mark: sum(mark in line for line in parted) / max(len(parted), 1) for mark in _DELIMITERS}
    # Tabs that stand beside another delimiter only align the columns.
    if any(re.search(r"[;,|]\t|\t[;,|]", line) for line in parted) and max(shares[mark] for mark in ";,|") == 1:
        del shares["\t"]
    marks = [mark for mark, share in shares.items() if share >= 0.5]
    # A mark that sets no number apart belongs to a column of text.
    useful = [mark for mark in marks if any(_NUMERIC.fullmatch(cell) for line in parted for cell in line.split(mark))]
    mark = next(iter(useful or marks), "")
    return Dialect((mark,) if mark and not (mark == "\t" and _tabs_only_align(lines)) else (), is_guessed=not expected)


def width_with_gaps(text: str) -> int:
    """The number of columns, if tabs part all the cells of a text and some cells are empty. Otherwise 0."""
    if not any(gap in f"\n{text}\n" for gap in ("\t\t", "\t ", "\t\r", "\t\n", "\r\t", "\n\t")):
        return 0
    rows = (line.split("\t") for line in split_lines(text) if line.strip())
    layouts = {tuple(len(cell.split()) for cell in row) for row in rows}
    if len(layouts) < 2 or len(set(map(len, layouts))) > 1 or max(map(max, layouts)) > 1:
        return 0
    return len(np.trim_zeros(np.max(list(layouts), axis=0), "b"))


def _parsed(function: str, source: object, lines: Sequence[str], mark: str) -> tuple[list[list[str]], list[int]]:
    """Rows, and the line on which each ends, since a cell in quotes may have several."""
    reader = csv.reader((f"{line}\n" for line in (*lines, _END)), delimiter=mark, skipinitialspace=mark != " ")
    rows: list[list[str]] = []
    places = [0]
    try:
        for row in reader:
            rows.append(row)
            places.append(reader.line_num)
    except csv.Error:
        rows.append([])
        places.append(reader.line_num)
    if rows.pop() != [_END]:
        raise FileFormatError(f'{function}: line {places[-2] + 1} of {source} opens a quote (") that is not closed.')
    return rows, places[1:-1]


def _in_their_columns(lines: Sequence[str], rows: list[list[str]]) -> None:
    """Put the cells of each short row in their places, if one blank parts all cells or blanks line the columns up."""
    lengths = Counter(map(len, rows))
    width = max(lengths, key=lambda length: (length * lengths[length], length), default=0)
    width = max([width, *(len(row) for row in rows if len(row) > width and all(map(_NUMERIC.fullmatch, row)))])
    short = [
        k for k, row in enumerate(rows) if 0 < len(row) < width and "  " in f" {lines[k]}" and "\t" not in lines[k]
    ]
    if not short:
        return
    full = [line for line, row in zip(lines, rows, strict=True) if len(row) == width and re.search(r"\d", line)]
    if not full:
        return
    if all(line.count(" ") == width - 1 for line in (*full, *(lines[k] for k in short))):
        for k in short:
            rows[k] = lines[k].split(" ")
        return
    spans = np.array([[word.span() for word in _WORD.finditer(line)] for line in full[-_SAMPLED_LINES:]])
    starts, ends = spans[..., 0].min(axis=0), spans[..., 1].max(axis=0)
    for k in short if (starts[1:] > ends[:-1]).all() else []:
        under = [np.flatnonzero((starts < word.end()) & (word.start() < ends)) for word in _WORD.finditer(lines[k])]
        if all(len(columns) == 1 for columns in under):
            cells = dict(zip(np.concatenate(under).tolist(), rows[k], strict=True))
            if len(cells) == len(rows[k]):
                rows[k] = [cells.get(column, "") for column in range(width)]


def _split(function: str, source: object, lines: Sequence[str], dialect: Dialect) -> Grid:
    text, marks = "\n".join(lines), dialect.delimiters
    has_quotes = dialect.quotes and '"' in text
    if ";" not in marks and ";" in text:
        lines = [line.rstrip().removesuffix(";") if line.rstrip(" ").endswith(";") else line for line in lines]
    if not marks and not has_quotes:
        rows = [line.split() for line in lines]
        _in_their_columns(lines, rows)
        return grid_of(function, source, rows)
    mark = marks[0] if len(marks) == 1 and len(marks[0]) == 1 and not dialect.merges else _ANY_DELIMITER
    if mark == _ANY_DELIMITER:
        one = "|".join(map(re.escape, sorted(marks, key=len, reverse=True))) or "[ \t]"
        parts = re.compile(rf'("[^"]*")|(?:{one})+' if dialect.merges or not marks else rf'("[^"]*")|{one}')
        lines = [parts.sub(lambda part: part[1] or mark, line) for line in lines]
        if dialect.merges or not marks:
            lines = [line.strip(mark) for line in lines]
    blanks = " " if mark == "\t" else " \t"
    lines = [line if line.strip(blanks) else "" for line in lines]
    if has_quotes:
        return grid_of(function, source, *_parsed(function, source, lines, mark))
    return grid_of(function, source, [line.split(mark) if line else [] for line in lines])


def number_in(word: str) -> complex | None:
    if _STARTS_AS_TEXT.match(word):
        return None
    number = parsed_number(unicodedata.normalize("NFKC", word))
    if number is None and word[-1:] in ("i", "j") and _COMPLEX.fullmatch(word):
        return complex(re.sub("[dD]", "e", word[:-1]) + "j")
    return number


def _read_numbers(words: Matrix, spelling: dict[int, str]) -> tuple[Matrix, Matrix]:
    """The numbers in a column, and which cells have one. Each other cell is stripped of blanks, in place."""
    numbers, is_number = np.full(len(words), math.nan), np.ones(len(words), bool)
    known: dict[str, complex | None] = {}
    for start in range(0, len(words), _NUMBERS_AT_ONCE):
        run = words[start : start + _NUMBERS_AT_ONCE].tolist()
        # Python's float is quick, but it also takes 1_000.
        if not spelling and "_" not in "".join(run):
            with contextlib.suppress(ValueError):
                numbers[start : start + len(run)] = list(map(float, run))
                continue
        run = [word.strip() for word in run]
        known |= {word: number_in(word.translate(spelling)) for word in set(run).difference(known)}
        found, part = [known[word] for word in run], slice(start, start + len(run))
        if complex in map(type, found):
            numbers = numbers.astype(complex)
        numbers[part] = [math.nan if number is None else number for number in found]
        words[part], is_number[part] = run, [number is not None for number in found]
    return numbers, is_number


def _closed(grid: Grid) -> Grid:
    """A delimiter at the end of every row closes the last cell, unless a heading or a row names one more."""
    rows, filled = grid.is_number.any(axis=1), grid.is_filled
    if not rows.any():
        return grid
    ends_empty = (grid.widths > 0) & ~filled[np.arange(len(grid)), grid.widths - 1]
    is_named = (~ends_empty & (grid.widths == grid.widths[rows].max())).any()
    if is_named or not ends_empty[rows].all():
        return grid
    return replace(grid, widths=grid.widths - ends_empty).part(slice(None))


def read_table(function: str, source: object, lines: Sequence[str], dialect: Dialect) -> Grid:
    """The cells of some lines, one row to a line. An empty cell or a word never moves the cells after it."""
    if dialect.is_guessed and dialect.delimiters == (",",):
        check_commas(function, source, lines)
    grid = _split(function, source, lines, dialect)
    spelling = {} if dialect.decimal == "." else str.maketrans({dialect.decimal: ".", ".": ","})
    spelling |= {ord(mark): "" for mark in dialect.thousands}
    # By columns, since gaps and words keep to a few of them.
    words = grid.words.ravel(order="F")
    cells = [matrix.reshape(grid.words.shape, order="F") for matrix in (words, *_read_numbers(words, spelling))]
    grid = replace(grid, words=cells[0], numbers=cells[1], is_number=cells[2])
    if dialect.delimiters == ("\t",):
        is_blank = ~grid.is_filled.any(axis=1) & (grid.widths < grid.widths.max(initial=0))
        grid = replace(grid, widths=np.where(is_blank, 0, grid.widths))
    return _closed(grid)
