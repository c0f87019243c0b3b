"""`xlsread`, `xlswrite` and their kin."""

import datetime
import math
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ToolboxError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.base.literals import parsed_number
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.grids import Grid, is_range, range_slices
from nntoolbox.matlab.files.sources import source_of, text_source
from nntoolbox.matlab.files.workbook_writing import ChangedWorkbook, put, sheet_in
from nntoolbox.matlab.files.workbooks import SUFFIXES, Workbook
from nntoolbox.matlab.values import (
    Matrix,
    cell_of,
    elements_of,
    empty,
    first_outputs,
    is_array,
    is_char,
    is_empty,
    is_string,
    normalized,
    object_array,
    to_numeric,
    to_scalar,
    to_text,
)
from nntoolbox.plain.files import Source, reader_form

WRITE_MODES = ("inplace", "overwritesheet", "append", "replacefile")

_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384


def _box(mask: Matrix) -> tuple[slice, slice]:
    """The smallest block that holds everything marked."""
    rows, columns = (slice(x.min(), x.max() + 1) if x.size else slice(0) for x in mask.nonzero())
    return rows, columns


def used_part(grid: Grid) -> Grid:
    return grid.part(*_box(grid.is_filled))


def numbers_and_text(grid: Grid) -> tuple[Matrix, Any]:
    """The block of numbers and the text, without the empty rows and columns around them."""
    numbers = grid.real_matrix()[_box(grid.is_number)]
    rows, columns = _box(grid.is_text)
    text = np.where(grid.is_text, grid.words, "")[: rows.stop, : columns.stop]
    return numbers if numbers.size else empty(), cell_of(text.T.flat, text.shape)


def _raw(grid: Grid, rows: slice, columns: slice) -> Any:
    """Every cell, in the size of the range as far as that has one."""
    sizes = zip((rows, columns), grid.words.shape, strict=True)
    shape = [size if span.stop is None else span.stop - span.start for span, size in sizes]
    check_size(shape, "xlsread: the range")
    cells, is_logical = np.full(shape, math.nan, object), np.vectorize(lambda x: type(x) is bool, [bool])(grid.words)
    found = np.where(grid.is_text | is_logical, grid.words, grid.matrix().astype(object))
    cells[: found.shape[0], : found.shape[1]] = found
    return cell_of(cells.T.flat, shape)


def _date_text(date: datetime.date) -> str:
    day = f"{date.month}/{date.day}/{date.year}"
    if not isinstance(date, datetime.datetime) or date.time() == datetime.time():
        return day
    return f"{day} {(date.hour - 1) % 12 + 1}:{date:%M:%S} {'AM' if date.hour < 12 else 'PM'}"


def _with_dates_as_text(grid: Grid) -> Grid:
    """As Excel hands them to MATLAB on Windows. A time of day alone stays a number."""
    is_date = np.array([isinstance(cell, datetime.date) for cell in grid.words.flat], bool).reshape(grid.words.shape)
    words = grid.words.copy()
    words[is_date] = list(map(_date_text, words[is_date]))
    return replace(grid, words=words, is_number=grid.is_number & ~is_date)


def _warn_of_numbers_as_text(grid: Grid) -> None:
    for row, text in grid.texts():
        if parsed_number(text.replace(",", ".")) is not None and text.lower() != "nan":
            complaint = f"holds {text!r} as text, so it is not among the numbers. Convert it in the sheet."
            warn(str(grid.fault(row, complaint)))
            return


def _sheet_and_range(function: str, args: Sequence[Any]) -> tuple[Any, str]:
    if len(args) > 2:
        raise ArgumentError(f"{function}: only a sheet and a range may follow.")
    given = ("", *args) if len(args) == 1 and isinstance(args[0], str) and ":" in args[0] else args
    sheet, cells = (*given, "", "")[:2]
    return 1 if is_empty(sheet) else normalized(sheet), to_text(cells, f"{function}: the range")


def column_letters(column: int) -> str:
    """Excel's name for a column that counts from 0."""
    return (column_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def sheet_source(path: Path, name: Any, args: Sequence[Any], sheet: Any, cells: Any, result: Any) -> Source:
    """A workbook, with the options under which pandas reads the numbers that a reader found in a range of it."""
    book = Workbook("xlsread", path)
    if book.is_text:
        return text_source(path, name, args, result)
    sheet_name, rows, columns = book.located(sheet, cells)
    whole = book.cells(sheet_name)
    down, across = _box(whole.part(rows, columns).is_number)
    if not (down.stop and is_array(result)):
        return source_of(path, name, args)
    top, bottom = int(rows.start + down.start), int(rows.start + down.stop)
    left, right = int(columns.start + across.start), int(columns.start + across.stop)
    block = whole.part(slice(top, bottom), slice(left, right))
    if not np.array_equal(block.real_matrix(), to_numeric(result), equal_nan=True):
        return source_of(path, name, args)
    number, width = book.sheet_names.index(sheet_name), whole.words.shape[1]
    # Only the script's own range is a limit. The ends of these numbers would cut off those of a larger sheet.
    below = whole.part(slice(bottom, rows.stop), slice(left, right))
    if len(below) and not block.is_number.any(axis=1).all():
        return source_of(path, name, args)
    is_named = right == columns.stop or (columns.stop and right < width)
    options = {
        "sheet_name": number and (sheet_name if isinstance(sheet, str) else number),
        "usecols": f"{column_letters(left)}:{column_letters(right - 1)}" if is_named else "",
        "skiprows": top,
        "nrows": rows.stop - top if rows.stop else 0,
        "engine": "calamine",
    }
    needed = tuple((key, value) for key, value in options.items() if value)
    return source_of(path, name, args, "read_excel", needed)._replace(
        has_text=bool(block.is_text.any() or below.is_text.any()),
        has_notes=bool(len(below)),
        columns=(None, None) if is_named else (left or None, columns.stop or right - width or None),
    )


def _xlsread_source(name: Any, *args: Any) -> Source:
    path = paths.to_read(name, "xlsread", ("", *SUFFIXES, ".csv"))
    return sheet_source(path, name, args, *_sheet_and_range("xlsread", args), xlsread(name, *args))


@base_function("num txt raw", REALS, any_text=True, plain=reader_form, study=_xlsread_source)
def xlsread(name: Any, *args: Any, nargout: int = 1) -> Any:
    """The numbers, the text and all cells of ``xlsread(name, sheet, range)``; sheet and range are optional.

    Rows and columns without numbers around the block are left out, and other cells within it are NaN.
    The range may be a name that the workbook defines. Dates are text if the text is asked for, as on Windows;
    otherwise, and with a last argument ``"basic"``, they are Excel's days.
    """
    is_basic = len(args) == 3 and is_char(args[2]) and to_text(args[2]).lower() in ("basic", "")
    sheet, cells = _sheet_and_range("xlsread", args[:2] if is_basic else args)
    book = Workbook("xlsread", paths.to_read(name, "xlsread", ("", *SUFFIXES, ".csv")))
    is_one_cell = cells[-1:].isdigit() and is_range(cells) and ":" not in cells
    sheet, rows, columns = book.located(sheet, f"{cells}:{cells}" if is_one_cell else cells)
    grid = book.cells(sheet, rows, columns)
    if nargout > 1 and not (is_basic and to_text(args[2])):
        grid = _with_dates_as_text(grid)
    if rows.stop is None and columns.stop is None:
        grid = used_part(grid)
    if nargout <= 1:
        _warn_of_numbers_as_text(grid)
    raw = _raw(grid, rows, columns) if nargout > 2 else None
    return first_outputs("xlsread", nargout, *numbers_and_text(grid), raw)


@base_function("status sheets")
def xlsfinfo(name: Any, *, nargout: int = 1) -> Any:
    """A text that is empty unless the file is a workbook, and the names of its sheets of cells."""
    book = Workbook("xlsfinfo", paths.to_read(name, "xlsfinfo", ("", *SUFFIXES)))
    if book.is_text:
        return first_outputs("xlsfinfo", nargout, "", f"{book.path} is not a workbook.")
    return first_outputs("xlsfinfo", nargout, "Microsoft Excel Spreadsheet", cell_of(book.sheet_names))


def _cell_value(function: str, value: Any) -> float | str | datetime.date:
    if isinstance(value, datetime.date):
        return value
    if is_char(value) or is_empty(value):
        return to_text(value)
    number = to_scalar(value, f"{function}: each cell")
    if isinstance(number, complex):
        raise ArgumentError(f"{function}: a sheet cannot hold complex numbers. Write real(A) and imag(A).")
    if math.isfinite(number):
        return number if isinstance(number, bool) else float(number)
    return "" if math.isnan(number) else f"{number:G}".title()


def _fitted(values: Matrix, rows: slice, columns: slice) -> Matrix:
    """As much of the values as the range has room for."""
    return values[: rows.stop and rows.stop - rows.start, : columns.stop and columns.stop - columns.start]


def _put_all(function: str, sheet: Any, values: Matrix, top: int, left: int) -> None:
    if values.ndim > 2 or top + len(values) > _MOST_ROWS or left + values.shape[1] > _MOST_COLUMNS:
        raise ArgumentError(f"{function}: a sheet has at most {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns.")
    for row, items in enumerate(values.tolist(), top):
        for column, item in enumerate(items, left):
            put(function, sheet, row, column, _cell_value(function, item))


def _filled_range(values: Matrix, rows: slice, columns: slice) -> Matrix:
    """As Excel fills a range: it repeats a row or a column, and marks what is left over."""
    if rows.stop is None or columns.stop is None or values.ndim > 2:
        return _fitted(values, rows, columns)
    shape = rows.stop - rows.start, columns.stop - columns.start
    check_size(shape, "xlswrite: the range")
    repeats = [wanted if size == 1 else 1 for size, wanted in zip(values.shape, shape, strict=True)]
    cells, known = np.full(shape, "#N/A", object), _fitted(np.tile(values, repeats), rows, columns)
    cells[: known.shape[0], : known.shape[1]] = known
    return cells


def _write_range(name: Any, A: Any, args: Sequence[Any]) -> None:
    (sheet, cells), path = _sheet_and_range("xlswrite", args), paths.to_write(name, "xlswrite", ".xls", adding=True)
    if path.suffix.lower() not in SUFFIXES:
        raise ArgumentError(f"xlswrite: the name must end in .xls or .xlsx. For {path.suffix}, use writematrix.")
    if is_empty(A):
        raise ArgumentError("xlswrite: the array is empty.")
    rows, columns = range_slices("xlswrite", cells)
    values, changed = _filled_range(elements_of(A), rows, columns), ChangedWorkbook("xlswrite", path)
    # As in Excel, a new workbook has a first sheet, so that writing to sheet 1 later spoils no named one.
    sheet_in("xlswrite", changed.book, 1)
    _put_all("xlswrite", sheet_in("xlswrite", changed.book, sheet), values, rows.start, columns.start)
    changed.save()


@base_function("status message", returns=0, writes=True)
def xlswrite(name: Any, A: Any, *args: Any, nargout: int = 0) -> Any:
    """Write a matrix or a cell array: ``xlswrite(name, A, sheet, range)``. The file has the format of ``.xlsx``.

    A workbook keeps its other cells, formulas and styles. If its status is asked for, a failure is only a warning.
    """
    try:
        _write_range(name, A, args)
    except (ToolboxError, OSError) as problem:
        if not nargout:
            raise
        warn(str(problem))
        return first_outputs("xlswrite", nargout, False, Struct(message=str(problem), identifier="MATLAB:xlswrite"))
    return first_outputs("xlswrite", nargout, True, Struct(message="", identifier="")) if nargout else None


def write_matrix(path: Path, M: Any, sheet: Any, cells: Any, mode: str, function: str = "writematrix") -> None:
    """`writematrix` into a workbook, in one of the `WRITE_MODES`."""
    if mode == "append" and not is_empty(cells):
        raise ArgumentError(f"{function}: a Range cannot be given with the WriteMode 'append'.")
    rows, columns = range_slices(function, cells, first=1)
    is_text = is_char(M) and not is_string(M)
    values = object_array(text_rows(M, f"{function}: the text"), (-1, 1)) if is_text else elements_of(M)
    changed = ChangedWorkbook(function, path, anew=mode == "replacefile")
    page = sheet_in(function, changed.book, sheet)
    used = [] if mode == "inplace" else [cell for row in page.iter_rows() for cell in row if cell.value is not None]
    if mode == "overwritesheet":
        for cell in used:
            cell.value, cell.number_format = None, "General"  # Or else a number would be read back as a date.
    top = max((cell.row for cell in used), default=0) if mode == "append" else rows.start
    _put_all(function, page, _fitted(values, rows, columns), top, columns.start)
    changed.save()
