"""The cells of a table, from a text file or a sheet. Each has its place, whether it is a number, text or empty."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.matlab.values import Matrix, is_char, to_numeric, to_text

# What people and programs write for a value that is not known, in lower case. Excel's errors start with # too.
_MISSING = re.compile(r"n/?a|n\.[ad]\.?|n/d|<na>|null|none|nil|missing|\\n|[-–—?.*]+|#n/a|#[a-z/0]+[!?]")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d+)?")
_OTHER_SPELLING = re.compile(r"[-+−–(\[{$€£'\s]*\d[\d,.'’\s]*(?:[eE][-+−]?\d+)?[-%)\]}€\s]*")
_DOTTED_DATE = re.compile(r"\d+\.\d+\.\d+")
_RULE = re.compile(r"-{3,}")  # under a heading
_RANGE = re.compile(r"([A-Z]{0,3})(\d*)(?:(?::|\.\.)([A-Z]{0,3})(\d*))?")


def _is_misspelt(text: str) -> bool:
    return bool(_DECIMAL_COMMA.fullmatch(text) or _OTHER_SPELLING.fullmatch(text)) and not _DOTTED_DATE.fullmatch(text)


def _differ_only_in_digits(one: Any, other: Any) -> bool:
    parts = [re.split(r"\d+", str(word)) for word in (one, other)]
    return len(parts[0]) > 1 and parts[0] == parts[1]


@dataclass(frozen=True)
class Grid:
    """Matrices of one size that describe the cells, and for each row its length and its line in the file."""

    function: str
    source: object  # as messages name it
    words: Matrix  # each cell as it is written
    numbers: Matrix
    is_number: Matrix
    widths: Matrix
    lines: Matrix

    def __len__(self) -> int:
        return len(self.widths)

    @cached_property
    def is_text(self) -> Matrix:
        found: Matrix = ~self.is_number
        found[found] = self.words[found] != ""
        return found

    @cached_property
    def is_label(self) -> Matrix:
        """Text that is more than a mark for a missing value."""
        found, texts = self.is_text.copy(), self.words[self.is_text].tolist()
        marks = {text for text in set(texts) if _MISSING.fullmatch(text.lower())}
        found[self.is_text] = [text not in marks for text in texts]
        return found

    @property
    def is_filled(self) -> Matrix:
        return np.asarray(self.is_number | self.is_text)

    def part(self, rows: slice | Matrix, columns: slice = slice(None)) -> Self:
        """Some rows and columns, as wide as the longest of those rows."""
        start, stop, _ = columns.indices(self.words.shape[1])
        widths = (self.widths[rows].clip(max=stop) - start).clip(min=0)
        cells = rows, slice(start, start + widths.max(initial=0))
        matrices = self.words[cells], self.numbers[cells], self.is_number[cells]
        return type(self)(self.function, self.source, *matrices, widths, self.lines[rows])

    def without_blank_lines(self) -> Self:
        """A row of delimiters alone is not blank: it is a row of empty cells."""
        return self if self.widths.all() else self.part(self.widths > 0)

    def without_empty_columns(self) -> Self:
        kept = self.is_filled.any(axis=0)
        widths = np.concatenate([[0], kept.cumsum()])[self.widths]
        words, numbers, is_number = (matrix[:, kept] for matrix in (self.words, self.numbers, self.is_number))
        return replace(self, words=words, numbers=numbers, is_number=is_number, widths=widths)

    def with_missing(self, marks: Sequence[str]) -> Self:
        """The table in which cells that hold one of some words, or numbers so spelt, are empty."""
        found = np.isin(self.words, np.array(marks, object))
        return replace(self, words=np.where(found, "", self.words), is_number=self.is_number & ~found)

    def matrix(self, filler: float = math.nan) -> Matrix:
        """The numbers, with a filler for every other cell."""
        return np.where(self.is_number, self.numbers, filler)

    def real_matrix(self, filler: float = math.nan) -> Matrix:
        if np.iscomplexobj(self.numbers):
            for row, text in self.texts(self.numbers.imag != 0):
                raise self.fault(row, f"holds the complex number {text}. Use readmatrix.")
        return self.matrix(filler).real

    def fault(self, row: int, complaint: str) -> FileFormatError:
        return FileFormatError(f"{self.function}: line {self.lines[row]} of {self.source} {complaint}")

    def texts(self, marked: Matrix | None = None) -> Iterator[tuple[int, str]]:
        """Each different text, or each of those marked, and the first row that has it."""
        marked = self.is_text if marked is None else marked
        seen = set()
        for row, text in zip(marked.nonzero()[0].tolist(), self.words[marked].tolist(), strict=True):
            if text not in seen:
                seen.add(text)
                yield row, text

    def refuse_text(self, advice: str, marked: Matrix | None = None) -> None:
        self.refuse_misspelt_numbers()
        for row, text in self.texts(marked):
            raise self.fault(row, f"holds {text[:40]!r}, which is not a number. {advice}")

    def refuse_misspelt_numbers(self) -> None:
        """A number in another country's spelling would otherwise pass for text, and become NaN."""
        if not any(_is_misspelt(text) for _, text in self.texts()):
            return
        for row, text in self.texts(self.is_text & ~self._sentences()[:, np.newaxis]):
            if _DECIMAL_COMMA.fullmatch(text):
                advice = "If that is a decimal comma, use readmatrix(name, 'DecimalSeparator', ',')."
                raise self.fault(row, f"holds {text!r}. {advice} If it parts two columns, give it as the delimiter.")
            if _is_misspelt(text):
                raise self.fault(row, f"holds {text[:40]!r}. Write numbers plainly, as in -1234.5, one to a cell.")

    def _sentences(self) -> Matrix:
        """The title rows that have words and do not fit the columns. A version or a date there is no datum."""
        count, found = self._title_count(), np.zeros(len(self), bool)
        if count < len(self):
            has_words = [any(str(word).isalpha() for word in row) for row in self.words[:count]]
            found[:count] = np.array(has_words, bool) & ~np.isin(self.widths[:count], self.widths[count:])
        return found

    def numeric_columns(self) -> Matrix:
        """The columns in which labels do not outweigh numbers, from the first row that has a number."""
        rows = self.is_number.any(axis=1)
        return np.asarray(self.is_number[rows].sum(axis=0) >= self.is_label[rows].sum(axis=0))

    def data_start(self, is_parted_by_blanks: bool, advice: str) -> int:
        """The first row of data. ``Experiment 3`` over two columns may be a title or data, and is not guessed at."""
        count = self._title_count()
        has_number = np.asarray(self.is_number[count:].any(axis=1))
        misfits = (self.is_label & self.numeric_columns())[count:]
        end = int((misfits.any(axis=1) & has_number).argmin()) if len(misfits) else 0
        # Words further down show that the table has words for missing values.
        if not end or misfits[end:][has_number[end:]].any() or not has_number[end:].any():
            return count
        below = end + int(has_number[end:].argmax())
        if not self.widths[count + end] and has_number[below : below + has_number[below:].sum()].all():
            return count + below  # The only blank lines set it off.
        if is_parted_by_blanks or (not count and misfits[0, 0]):
            word = self.words[count][misfits[0]][0]
            raise self.fault(count, f"holds {word[:40]!r} and a number, so it may be a title or data. {advice}")
        return count

    def _title_count(self) -> int:
        """How many rows stand above the data. A row that could be data with missing values is never one of them."""
        has_number, has_label = self.is_number.any(axis=1), self.is_label.any(axis=1)
        if not has_number.any():
            return int(np.flatnonzero(has_label).max(initial=-1)) + 1
        # Empty cells at the end of a title say nothing of its length.
        lengths = (self.is_filled * np.arange(1, self.words.shape[1] + 1)).max(axis=1)
        counts = np.bincount(self.widths[has_number])
        is_full = self.widths >= len(counts) - 1 - counts[::-1].argmax()
        is_usual = self.widths == self.widths[has_number & is_full].min()
        misfits = (self.is_label & self.numeric_columns()).sum(axis=1)
        is_data = has_number & is_full & ((is_usual | ~has_label) & (misfits == 0) | self.is_number[:, 0])
        first = int((is_data if is_data.any() else has_number).argmax())
        is_header = ~has_number & (misfits > 0) & (lengths >= lengths[has_number].max())
        under_header = np.concatenate([[False], is_header.cumsum()[:-1] > 0])
        is_gappy = (self.is_text & ~self.is_label).any(axis=1) | under_header
        could_be_data = np.where(
            has_number,
            is_usual & (misfits <= self.is_number.sum(axis=1)) | under_header,
            is_usual & (misfits == 0) & is_gappy,
        )
        is_title = (has_label & ~could_be_data)[:first]
        for row, words in enumerate(self.words[:first]):
            if all(_RULE.fullmatch(str(word)) for word in words[: self.widths[row]]) and self.widths[row]:
                is_title[row] = True
            elif is_usual[row] and not misfits[row] and _differ_only_in_digits(words[0], self.words[first, 0]):
                is_title[row] = False  # a date or a numbered name, as the data have, whose values are all missing
        count = int(np.flatnonzero(is_title).max(initial=-1)) + 1
        return count + int((self.widths[count:] > 0).argmax())


def grid_of(function: str, source: object, rows: Sequence[Sequence[Any]], lines: Sequence[int] | None = None) -> Grid:
    """Rows of any lengths in their places, with no cell marked as a number yet."""
    widths = np.fromiter(map(len, rows), int, len(rows))
    shape = len(rows), int(widths.max(initial=0))
    check_size(shape, f"{function}: the contents of {source}")
    words = np.full(shape, "", object)
    cells = np.fromiter(itertools.chain.from_iterable(rows), object, widths.sum())
    words[np.arange(shape[1]) < widths[:, np.newaxis]] = cells
    places = np.arange(1, len(rows) + 1) if lines is None else np.array(lines, int)
    return Grid(function, source, words, np.full(shape, math.nan), np.zeros(shape, bool), widths, places)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))


def is_range(text: str) -> bool:
    return not text.isalpha() and bool(_RANGE.fullmatch(re.sub(r"[$\s]", "", text.upper())))


def range_slices(function: str, written: Any, first: int = 0) -> tuple[slice, slice]:
    """The rows and columns of ``"B2:D9"``, ``"B:D"``, ``"2:9"``, a corner, or numbers that count from `first`."""
    if not is_char(written):
        numbers = to_numeric(written, f"{function}: the range").ravel() - first
        if len(numbers) not in (1, 2, 4) or (numbers < 0).any() or (numbers[2:] < numbers[: len(numbers[2:])]).any():
            raise ArgumentError(f"{function}: expected a range [top left bottom right] that counts from {first}.")
        top, left = (*map(int, numbers[:2]), 0)[:2]
        bottom, right = [int(x) + 1 if x < math.inf else None for x in numbers[2:]] or [None, None]
        return slice(top, bottom), slice(left, right)
    corners = _RANGE.fullmatch(re.sub(r"[$\s]", "", to_text(written).upper()))
    if not corners or not is_range(to_text(written)):
        raise ArgumentError(f"{function}: expected a range such as 'B2:D9', got {written!r}.")
    columns, rows = ([read(x) for x in corners.group(k, k + 2) if x] for k, read in ((1, _column_number), (2, int)))
    down, across = (slice(max(min(x, default=1) - 1, 0), max(x) if x[1:] else None) for x in (rows, columns))
    return down, across
