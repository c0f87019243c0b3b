"""Reading matrices from delimited text: `dlmread`, `csvread` and `readmatrix`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.formats import unescaped
from nntoolbox.core.kinds import REALS
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows
from nntoolbox.matlab.files import paths, spreadsheets, workbooks
from nntoolbox.matlab.files.grids import Grid, range_slices
from nntoolbox.matlab.files.sources import text_source
from nntoolbox.matlab.files.splitting import Dialect, dialect_of, lines_of, number_in, read_table
from nntoolbox.matlab.values import (
    cast_to,
    is_empty,
    normalized,
    to_text,
)
from nntoolbox.plain.files import Source, reader_form
from nntoolbox.plain.writers import DELIMITER_NAMES

SUFFIXES = ("", ".txt", ".csv", ".dat", *workbooks.SUFFIXES)
_DOUBLES = REALS._replace(real=False)
_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_TEXT_OPTIONS = {"Delimiter": "", "DecimalSeparator": ".", "ThousandsSeparator": "", "CommentStyle": ""}
_TEXT_OPTIONS |= {"ConsecutiveDelimitersRule": "", "Encoding": ""}


def delimiters_in(function: str, given: Any) -> tuple[str, ...]:
    texts = map(unescaped, text_rows(given, f"{function}: the delimiter"))
    return tuple(DELIMITER_NAMES.get(text, text) for text in texts if text)


def dialect_for(function: str, given: Any, lines: Sequence[str]) -> Dialect:
    marks = delimiters_in(function, given)
    return Dialect(() if marks == (" ",) else marks) if marks else dialect_of(lines)


def _read_numbers(function: str, name: Any, delimiter: Any, place: Sequence[Any]) -> Any:
    if len(place) > 3:
        raise ArgumentError(f"{function}: expected offsets of a row and a column, or a range.")
    path = paths.to_read(name, function)
    rows, columns = range_slices(function, place[-1] if len(place) % 2 else (*place, 0, 0)[:2])
    lines, marks = lines_of(path, function), delimiters_in(function, delimiter)
    lines[: rows.start] = [""] * len(lines[: rows.start])
    is_given = any(mark in line for mark in marks for line in lines)
    dialect = Dialect(marks) if is_given else dialect_of(lines, expected="," if function == "csvread" else "")
    grid = read_table(function, path, lines, dialect).without_blank_lines()
    if not is_given and dialect.delimiters == ("\t",):
        # Spreadsheets export lines of tabs under the data, which would become samples of zeros.
        last = np.flatnonzero(grid.is_filled.any(axis=1)).max(initial=-1)
        grid = grid.without_empty_columns().part(slice(last + 1))
    grid = grid.part(slice(rows.stop and rows.stop - rows.start), columns)
    grid.refuse_text("Skip title rows and columns with the offsets, or use readmatrix.")
    return normalized(grid.matrix(0.0))


def _dlmread_source(name: Any, *args: Any) -> Source:
    return text_source(paths.to_read(name, "dlmread"), name, args, dlmread(name, *args), gap=0)


def _csvread_source(name: Any, *args: Any) -> Source:
    return text_source(paths.to_read(name, "csvread"), name, args, csvread(name, *args), gap=0)


@base_function("M", _DOUBLES, plain=reader_form, study=_dlmread_source)
def dlmread(name: Any, delimiter: Any = "", *place: Any) -> Any:
    """The numbers of a text file, from offsets ``row, column`` that count from 0, or in a range. Empty cells are 0."""
    return _read_numbers("dlmread", name, delimiter, place)


@base_function("M", _DOUBLES, plain=reader_form, study=_csvread_source)
def csvread(name: Any, *place: Any) -> Any:
    """As `dlmread` without the delimiter, which is found in the file."""
    return _read_numbers("csvread", name, "", (*place, 0) if len(place) == 1 else place)


def names_workbook(function: str, path: Path, options: dict[str, Any]) -> bool:
    """By the option ``FileType``, or else by the name."""
    if not options["FileType"]:
        return path.suffix.lower() in workbooks.SUFFIXES
    return choice(function, options["FileType"], ("text", "delimitedtext", "spreadsheet")) == "spreadsheet"


def refuse_options(function: str, pairs: Sequence[Any], options: dict[str, Any], names: Any, kind: str) -> None:
    for name in (choice(function, given, options) for given in pairs[::2]):
        if name in names:
            raise ArgumentError(f"{function}: the option {name} is not for {kind}.")


def _text_table(path: Path, options: dict[str, Any], skipped: int) -> tuple[Grid, Dialect]:
    lines = lines_of(path, "readmatrix", paths.named_encoding("readmatrix", options["Encoding"]))
    lines[:skipped] = [""] * len(lines[:skipped])
    if comment := to_text(options["CommentStyle"], "readmatrix: CommentStyle"):
        lines = [line.partition(comment)[0] for line in lines]
    decimal, thousands = choice("readmatrix", options["DecimalSeparator"], ".,"), to_text(options["ThousandsSeparator"])
    plain = [line.replace(",", ".") for line in lines] if decimal == "," else lines
    dialect = dialect_for("readmatrix", options["Delimiter"], plain)._replace(decimal=decimal, thousands=thousands)
    if rule := options["ConsecutiveDelimitersRule"]:
        merges = choice("readmatrix", rule, ("split", "join")) == "join"
        dialect = dialect._replace(delimiters=dialect.delimiters or (" ",), merges=merges)
    return read_table("readmatrix", path, lines, dialect), dialect


def _with_texts_as_numbers(grid: Grid) -> Grid:
    """A sheet may hold numbers as text."""
    found = [number_in(text.strip()) for text in grid.words[grid.is_text]]
    is_found = grid.is_text.copy()
    is_found[grid.is_text] = [isinstance(number, float) for number in found]
    numbers = grid.numbers.copy()
    numbers[is_found] = [number for number in found if isinstance(number, float)]
    return replace(grid, numbers=numbers, is_number=grid.is_number | is_found)


def _as_type(grid: Grid, name: Any) -> Any:
    kind = choice("readmatrix", name, ("double", "single", *_INTEGERS))
    return normalized(cast_to(grid.matrix(), np.dtype(kind)))


def _readmatrix_source(name: Any, *pairs: Any) -> Source:
    path, result = paths.to_read(name, "readmatrix", SUFFIXES), readmatrix(name, *pairs)
    if path.suffix.lower() not in workbooks.SUFFIXES:
        return text_source(path, name, pairs, result)
    named = {str(key).lower(): value for key, value in zip(pairs[::2], pairs[1::2], strict=True)}
    return spreadsheets.sheet_source(path, name, pairs, named.get("sheet"), named.get("range", ""), result)


@base_function("A", any_text=True, plain=reader_form, study=_readmatrix_source)
def readmatrix(name: Any, *pairs: Any) -> Any:
    """The numbers of a text file or a sheet, without its title rows. Text and empty cells are NaN.

    The options are ``Range``, ``NumHeaderLines``, ``FileType``, ``OutputType`` and ``TreatAsMissing``; ``Sheet`` for a
    workbook; and for text ``Delimiter``, ``DecimalSeparator``, ``ThousandsSeparator``, ``CommentStyle``,
    ``ConsecutiveDelimitersRule`` and ``Encoding``.
    """
    known = {"NumHeaderLines": None, "Range": "", "Sheet": None, "FileType": "", "OutputType": "double"}
    options = named_options("readmatrix", pairs, **known, TreatAsMissing="", **_TEXT_OPTIONS)
    path = paths.to_read(name, "readmatrix", SUFFIXES)
    header_lines, cells = options["NumHeaderLines"], options["Range"]
    skipped = 0 if header_lines is None else as_count(header_lines, "readmatrix: NumHeaderLines")
    if is_workbook := names_workbook("readmatrix", path, options):
        refuse_options("readmatrix", pairs, options, _TEXT_OPTIONS, "a workbook")
        book = workbooks.Workbook("readmatrix", path)
        sheet, rows, columns = book.located(options["Sheet"], cells, first=1)
        grid = _with_texts_as_numbers(book.cells(sheet, slice(max(rows.start, skipped), rows.stop), columns))
    else:
        refuse_options("readmatrix", pairs, options, ["Sheet"], "a text file")
        rows, columns = range_slices("readmatrix", cells, first=1)
        grid, dialect = _text_table(path, options, max(rows.start, skipped))
        grid = grid.part(slice(max(rows.start, skipped), rows.stop), columns)
    if is_workbook and is_empty(cells):
        grid = spreadsheets.used_part(grid)
    if marks := [mark for mark in text_rows(options["TreatAsMissing"], "readmatrix: TreatAsMissing") if mark]:
        grid = grid.with_missing(marks)
    grid.refuse_misspelt_numbers()
    if header_lines is None and not (rows.start or rows.stop):
        advice = "Give 'NumHeaderLines', which is 0 if there is no title."
        grid = grid.part(slice(grid.data_start(not (is_workbook or dialect.delimiters), advice), None))
    return _as_type(grid.without_blank_lines(), options["OutputType"])
