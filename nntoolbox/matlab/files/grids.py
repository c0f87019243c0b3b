"""The rows and columns of a text file or a sheet, whose cells are numbers, text or empty."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeAlias

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.matlab.base.literals import parsed_number
from nntoolbox.matlab.files.paths import read_text
from nntoolbox.matlab.values import Matrix, is_char, to_numeric, to_text

# An empty cell is empty text.
Row: TypeAlias = list[float | str]

WITH_DECIMAL_COMMAS = re.compile(r"(?=.*\d,\d)(?:[-+]?\d+(?:,\d+)?(?:[eE][-+]?\d+)?(?:[;\s]+|$)){2,}+")

_DELIMITERS = "\t;,|"
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d+)?")
_OTHER_SPELLING = re.compile(r"[-+−–($€£'\s]*\d[\d,.'’\s]*(?:[eE][-+−]?\d+)?[-%)€\s]*")
_SAMPLED_LINES = 200


@dataclass
class Grid:
    """Cells, with the number of each row in its file so that a message can point at it."""

    function: str
    path: Path
    rows: list[Row]
    numbers: list[int]

    def part(self, rows: slice, columns: slice = slice(None)) -> Self:
        return type(self)(self.function, self.path, [row[columns] for row in self.rows[rows]], self.numbers[rows])

    def without_blank_rows(self) -> Self:
        kept = [k for k, row in enumerate(self.rows) if any(cell != "" for cell in row)]
        return type(self)(self.function, self.path, [self.rows[k] for k in kept], [self.numbers[k] for k in kept])

    def texts(self) -> Iterator[tuple[int, int, str]]:
        for k, row in enumerate(self.rows):
            if str in map(type, row):
                yield from ((k, column, cell) for column, cell in enumerate(row) if isinstance(cell, str) and cell)

    def fault(self, row: int, complaint: str) -> FileFormatError:
        return FileFormatError(f"{self.function}: line {self.numbers[row]} of {self.path} {complaint}")

    def refuse_text(self, title_advice: str) -> None:
        self.refuse_misspelt_numbers()
        for row, _, text in self.texts():
            raise self.fault(row, f"holds {text[:40]!r}, which is not a number. {title_advice}")

    def refuse_misspelt_numbers(self) -> None:
        """A number in another country's spelling would otherwise pass for text, and become NaN."""
        for row, _, text in self.texts():
            if _DECIMAL_COMMA.fullmatch(text):
                advice = "If that is a decimal comma, use readmatrix(name, 'DecimalSeparator', ',')."
                raise self.fault(row, f"holds {text!r}. {advice}")
            if _OTHER_SPELLING.fullmatch(text) and not re.fullmatch(r"\d+\.\d+\.\d+", text):
                raise self.fault(row, f"holds {text[:40]!r}. Write numbers plainly, as in -1234.5, one to a cell.")

    def objects(self) -> Matrix:
        width = max(map(len, self.rows), default=0)
        check_size([len(self.rows), width], f"{self.function}: the contents of {self.path}")
        return np.array([row + [""] * (width - len(row)) for row in self.rows], object).reshape(len(self.rows), width)

    def matrix(self, filler: float = math.nan) -> Matrix:
        """The numbers, with a filler for every other cell."""
        cells = self.objects()
        return np.where(holds_number(cells), cells, filler).astype(float)


def holds_number(cells: Matrix) -> Matrix:
    return np.array([type(cell) is float for cell in cells.flat], bool).reshape(cells.shape)


def lines_of(path: Path, function: str) -> list[str]:
    text = read_text(path).rstrip("\x1a")
    if "\0" in text:
        raise FileFormatError(f"{function}: {path} is not a text file.")
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))


def _cell(word: str) -> float | str:
    number = parsed_number(unicodedata.normalize("NFKC", word))
    return word.strip() if number is None else number


def cells_of(words: list[str]) -> Row:
    try:
        return list(map(_cell if "_" in "".join(words) else float, words))
    except ValueError:
        return list(map(_cell, words))


def delimiter_of(lines: list[str]) -> str:
    """The mark that separates most of the last lines, or a blank for any run of blanks and tabs."""
    bare = (
        re.sub('"[^"]*"', lambda cell: re.sub(r"[^\w.]", "_", cell[0]), line).strip(" ;")
        for line in lines[-_SAMPLED_LINES:]
    )
    sample = [x.replace(",", ".") if WITH_DECIMAL_COMMAS.fullmatch(x) else x for x in bare if re.search(r"\d", x)]
    mark = next((mark for mark in _DELIMITERS if 2 * sum(mark in line for line in sample) >= max(len(sample), 1)), " ")
    if mark == "\t":
        widths = {len(row) for line in sample if str not in map(type, row := cells_of(line.split()))}
        return " " if len(widths) == 1 and all(len(line.split()) in widths for line in sample[1:]) else mark
    return mark


def split_lines(function: str, path: Path, lines: list[str], delimiter: str, decimal: str = ".") -> Grid:
    if len(delimiter) != 1:
        raise ArgumentError(f"{function}: the delimiter must be one character, got {delimiter!r}.")
    if delimiter != ";":
        lines = [line.rstrip(" ;") for line in lines]
    if delimiter == " ":
        lines = [line.replace("\t", " ").strip() for line in lines]
    rows, numbers, reader = [], [], csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        for words in reader:
            rows.append(cells_of(words if decimal == "." else [x.translate({44: ".", 46: ","}) for x in words]))
            numbers.append(reader.line_num)
    except csv.Error as problem:
        raise FileFormatError(f"{function}: cannot read line {reader.line_num} of {path}: {problem}.") from None
    # A delimiter at the end of every line closes the last cell; it does not open another.
    if all(row[-1] == "" for row in rows if float in map(type, row)):
        rows = [row[:-1] if row[-1:] == [""] else row for row in rows]
    return Grid(function, path, rows, numbers)


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters.upper())))


def range_slices(function: str, written: Any, first: int = 0) -> tuple[slice, slice]:
    """The rows and columns of ``"B2:D9"``, ``"B:D"``, ``"2:9"``, a corner, or numbers that count from `first`."""
    if not is_char(written):
        top, left, *ends = (int(x) - first for x in to_numeric(written, f"{function}: the range").flat)
        return slice(top, ends[0] + 1 if ends else None), slice(left, ends[1] + 1 if ends else None)
    corners = re.fullmatch(
        r"([A-Z]{0,3})(\d*)(?:(?::|\.\.)([A-Z]{0,3})(\d*))?", re.sub(r"[$\s]", "", to_text(written).upper())
    )
    if not corners:
        raise ArgumentError(f"{function}: expected a range such as 'B2:D9', got {written!r}.")
    columns, rows = ([read(x) for x in corners.group(k, k + 2) if x] for k, read in ((1, column_number), (2, int)))
    down, across = (slice(max(min(x, default=1) - 1, 0), max(x) if x[1:] else None) for x in (rows, columns))
    return down, across
