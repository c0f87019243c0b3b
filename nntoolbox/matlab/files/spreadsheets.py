"""Excel's and other programs' workbooks."""

import datetime
import importlib
import io
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import to_integer
from nntoolbox.matlab.base.literals import parsed_number
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.grids import Grid, delimiter_of, holds_number, lines_of, range_slices, split_lines
from nntoolbox.matlab.values import (
    Matrix,
    cell_of,
    elements_of,
    empty,
    first_outputs,
    is_cell_or_strings,
    is_char,
    is_empty,
    to_scalar,
    to_text,
)

SUFFIXES = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")

_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)
_MOST_ROWS, _MOST_COLUMNS = 1_048_576, 16_384
# The start of a ZIP file and of an old Office file.
_SIGNATURES = (b"PK", b"\xd0\xcf")


def _library(function: str, name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ImportError:
        raise ImportError(f"{function} needs the package {name}: pip install {name.replace('_', '-')}") from None


def _cell(value: Any) -> float | str:
    """Dates and times become Excel's days."""
    if isinstance(value, str | int | float):
        return value if isinstance(value, str) else float(value)
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(_EXCEL_EPOCH, value)
    if isinstance(value, datetime.date):
        value = datetime.datetime.fromisoformat(value.isoformat()) - _EXCEL_EPOCH
    return float(value / datetime.timedelta(days=1))


def sheets_of(function: str, path: Path) -> dict[str, Grid]:
    """Every sheet by its name. A text file is one sheet."""
    content = path.read_bytes()
    if not content.startswith(_SIGNATURES):
        lines = lines_of(path, function)
        grid = split_lines(function, path, lines, delimiter_of(lines))
        grid.refuse_misspelt_numbers()
        return {path.stem: grid}
    calamine = _library(function, "python_calamine")
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        pages = [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        sheets = {page.name: page.to_python(skip_empty_area=False) for page in pages}
    except calamine.CalamineError as problem:
        raise FileFormatError(f"{function}: {path} is not a workbook that can be read: {problem}.") from None
    return {
        name: Grid(function, path, [list(map(_cell, row)) for row in rows], list(range(1, len(rows) + 1)))
        for name, rows in sheets.items()
    }


def sheet_of(function: str, path: Path, sheet: Any) -> Grid:
    sheets = sheets_of(function, path)
    for number, (name, grid) in enumerate(sheets.items(), 1):
        if name.lower() == sheet.lower() if isinstance(sheet, str) else number == to_scalar(sheet):
            return grid
    raise ArgumentError(f"{function}: {path} has no sheet {sheet!r}. Its sheets are {', '.join(sheets)}.")


def _box(mask: Matrix) -> tuple[slice, slice]:
    """The smallest block that holds everything marked."""
    rows, columns = (slice(x.min(), x.max() + 1) if x.size else slice(0) for x in mask.nonzero())
    return rows, columns


def numbers_and_text(grid: Grid) -> tuple[Matrix, Any, Any]:
    """The block of numbers, the text, and all cells, each without the empty rows and columns around it."""
    cells = grid.objects()
    cells = cells[_box(cells != "")]
    is_number = holds_number(cells)
    numbers = np.where(is_number, cells, math.nan).astype(float)[_box(is_number)]
    text_rows, text_columns = _box(~is_number & (cells != ""))
    text = np.where(is_number, "", cells)[: text_rows.stop, : text_columns.stop]
    raw = np.where(cells == "", math.nan, cells)
    return numbers if numbers.size else empty(), cell_of(text.T.flat, text.shape), cell_of(raw.T.flat, raw.shape)


def warn_of_numbers_as_text(grid: Grid) -> None:
    for row, _, text in grid.texts():
        if parsed_number(text.replace(",", ".")) is not None and text.lower() != "nan":
            warn(
                str(
                    grid.fault(row, f"holds {text!r} as text, so it is not among the numbers. Convert it in the sheet.")
                )
            )
            return


def _sheet_and_range(args: Sequence[Any]) -> tuple[Any, Any]:
    given = ("", *args) if len(args) == 1 and isinstance(args[0], str) and ":" in args[0] else args
    sheet, cells = (*given, "", "")[:2]
    return 1 if is_empty(sheet) else sheet, "" if is_empty(cells) else cells


@base_function("num txt raw", REALS, any_text=True)
def xlsread(name: Any, *args: Any, nargout: int = 1) -> Any:
    """The numbers, the text and all cells of ``xlsread(name, sheet, range)``; sheet and range are optional.

    Rows and columns without numbers around the block are left out, and other cells within it are NaN.
    """
    if args[2:] not in ((), ("basic",)):
        raise ArgumentError("xlsread: expected a file name, a sheet and a range.")
    sheet, cells = _sheet_and_range(args[:2])
    grid = sheet_of("xlsread", paths.to_read(name, "xlsread", ("", *SUFFIXES, ".csv")), sheet)
    grid = grid.part(
        *range_slices("xlsread", cells if ":" in to_text(cells, "xlsread: the range") else f"{cells}:{cells}")
    )
    if nargout <= 1:
        warn_of_numbers_as_text(grid)
    return first_outputs("xlsread", nargout, *numbers_and_text(grid))


def _written(value: Any) -> float | str:
    if is_char(value) or is_empty(value):
        return to_text(value)
    number = float(to_scalar(value, "xlswrite: each cell"))
    return number if math.isfinite(number) else "" if math.isnan(number) else f"{number:G}".title()


def _sheet_name(sheets: dict[str, Any], sheet: Any) -> str:
    """The name of the wanted sheet, which is added if it is new."""
    if isinstance(sheet, str):
        name = next((name for name in sheets if name.lower() == sheet.lower()), sheet)
        sheets.setdefault(name, {})
        return name
    number = to_integer(sheet, "xlswrite: the sheet")
    if not 1 <= number <= 255:
        raise ArgumentError(f"xlswrite: the sheet's number must be from 1 to 255, got {number}.")
    for k in range(len(sheets) + 1, number + 1):
        sheets[f"Sheet{k}" + "_" * (f"Sheet{k}" in sheets)] = {}
    return list(sheets)[number - 1]


def _workbook_bytes(sheets: dict[str, dict[tuple[int, int], float | str]]) -> bytes:
    content = io.BytesIO()
    with _library("xlswrite", "xlsxwriter").Workbook(content, {"in_memory": True}) as book:
        for name, cells in sheets.items():
            page = book.add_worksheet(name)
            for (row, column), value in cells.items():
                if value != "":
                    (page.write_string if isinstance(value, str) else page.write_number)(row, column, value)
    return content.getvalue()


def _existing_cells(path: Path) -> dict[str, dict[tuple[int, int], float | str]]:
    """The values of a workbook that is about to be written anew. Its first form, with formulas and styles, is kept."""
    if not path.exists():
        return {}
    sheets = sheets_of("xlswrite", path)
    backup = path.with_name(f"{path.name}.bak")
    if path.resolve() not in _own_workbooks and not backup.exists():
        backup.write_bytes(path.read_bytes())
        warn(f"xlswrite: {path} keeps its values, but not its formulas and styles. The original is now {backup}.")
    return {
        name: {(i, j): x for i, row in enumerate(grid.rows) for j, x in enumerate(row)} for name, grid in sheets.items()
    }


_own_workbooks: set[Path] = set()


@base_function("status", returns=0)
def xlswrite(name: Any, A: Any, *args: Any, nargout: int = 0) -> bool | None:
    """Write a matrix or a cell array: ``xlswrite(name, A, sheet, range)``. The file has the format of ``.xlsx``."""
    (sheet, cells), path = _sheet_and_range(args), paths.to_write(name, "xlswrite", ".xls")
    if path.suffix.lower() not in (".xls", ".xlsx"):
        raise ArgumentError(f"xlswrite: the name must end in .xls or .xlsx. For {path.suffix}, use writematrix.")
    rows, columns = range_slices("xlswrite", cells)
    values = elements_of(A)
    values = values[: rows.stop and rows.stop - rows.start, : columns.stop and columns.stop - columns.start]
    if values.ndim > 2 or rows.start + len(values) > _MOST_ROWS or columns.start + values.shape[1] > _MOST_COLUMNS:
        raise ArgumentError(f"xlswrite: a sheet has at most {_MOST_ROWS:,} rows and {_MOST_COLUMNS:,} columns.")
    new = {
        (rows.start + i, columns.start + j): _written(x if is_cell_or_strings(A) else x.item())
        for (i, j), x in np.ndenumerate(values)
    }
    sheets = _existing_cells(path)
    sheets[_sheet_name(sheets, sheet)].update(new)
    paths.write(path, _workbook_bytes(sheets))
    _own_workbooks.add(path.resolve())
    return True if nargout else None
