"""Changing cells of a workbook, on openpyxl. What that cannot keep is first kept in a backup."""

import hashlib
import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.extras import library
from nntoolbox.core.messages import warn
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import to_integer
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.workbooks import Workbook, formulas_in

_MOST_SHEETS, _LONGEST_NAME, _LONGEST_TEXT = 255, 31, 32_767
# The parts of an .xlsx file that are kept, or that Excel makes again.
_KEPT_PARTS = re.compile(
    r".*\.rels|.*/|\[Content_Types\]\.xml|docProps/.*|xl/(workbook|styles|sharedStrings|calcChain)\.xml"
    r"|xl/(worksheets|theme|tables|printerSettings)/[^/]*"
)
_LOSSES = {"vba": "macros", "comments": "comments' layout", "drawing": "drawings", "chart": "drawings"}
_LOSSES |= {"media": "drawings", "pivot": "pivot tables"}


class OwnWorkbooks:
    """Digests of the workbooks that this workspace wrote. Writing one of them again loses nothing more."""

    def __init__(self) -> None:
        self.digests: set[bytes] = set()


def _losses(old: Workbook) -> Iterator[str]:
    if not old.is_xlsx:
        yield "format, formulas and styles"
        return
    with zipfile.ZipFile(io.BytesIO(old.content)) as archive:
        for name in archive.namelist():
            if not _KEPT_PARTS.fullmatch(name):
                yield next((loss for word, loss in _LOSSES.items() if word in name), "special parts")
            elif re.fullmatch(r"xl/worksheets/[^/]*\.xml", name):
                sheet = archive.read(name)
                if any(value for _, value in formulas_in(sheet)):
                    yield "formulas' stored values"
                if b"extLst" in sheet:
                    yield "special parts"


def _opened(function: str, old: Workbook | None, keeps_macros: bool) -> Any:
    openpyxl = library(function, "openpyxl")
    if old and old.is_xlsx:
        try:
            # It warns of what it drops, which the backup's warning says once.
            with warnings.catch_warnings(action="ignore"):
                return openpyxl.load_workbook(io.BytesIO(old.content), keep_vba=keeps_macros, rich_text=True)
        except (ValueError, TypeError, KeyError, SyntaxError, zipfile.BadZipFile) as problem:
            raise FileFormatError(f"{function}: {old.path} cannot be changed: {problem}.") from None
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in old.sheet_names if old else ():
        sheet = book.create_sheet(re.sub(r"[\[\]]", "_", name)[:_LONGEST_NAME])
        for row, values in enumerate(old.values(name) if old else ()):
            for column, value in enumerate(values):
                put(function, sheet, row, column, value)
    return book


def _saved(book: Any) -> bytes:
    # openpyxl writes 16 digits of a number, one too few, but passes on a number that is text already.
    for sheet in book.worksheets:
        for cell in sheet._cells.values():
            if type(cell.value) is float and math.isfinite(cell.value) and float(f"{cell.value:.16g}") != cell.value:
                cell.value, cell.data_type = repr(cell.value), "n"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


class ChangedWorkbook:
    """An openpyxl workbook, `book`, which replaces its file only when it is saved."""

    def __init__(self, function: str, path: Path, anew: bool = False) -> None:
        self.function, self.path, suffix = function, path, path.suffix.lower()
        exists = not anew and paths.is_file(path) and bool(paths.read_bytes(path, 1))
        if suffix in (".ods", ".xlsb") or (suffix == ".xlsm" and not exists):
            raise ArgumentError(f"{function}: a {path.suffix} file cannot be made. Use a name that ends in .xlsx.")
        self._old = Workbook(function, path) if exists else None
        self.book = _opened(function, self._old, keeps_macros=suffix == ".xlsm")

    def save(self) -> None:
        content, old, own = _saved(self.book), self._old, current()[OwnWorkbooks].digests
        if old and hashlib.sha256(old.content).digest() not in own and (losses := dict.fromkeys(_losses(old))):
            lost, backup = " or its ".join(losses), paths.back_up(self.path)
            warn(f"{self.function}: {self.path} may not keep its {lost}, so the original is kept as {backup}.")
        paths.write(self.path, content)
        own.add(hashlib.sha256(content).digest())


def sheet_in(function: str, book: Any, sheet: Any) -> Any:
    """The sheet of a name or a number, which is added if it is new."""
    if isinstance(sheet, str):
        if found := [page for page in book.worksheets if page.title.lower() == sheet.lower()]:
            return found[0]
        if len(sheet) > _LONGEST_NAME or re.search(r"[\\/*?:\[\]]", sheet) or sheet in book.sheetnames:
            raise ArgumentError(f"{function}: {sheet!r} is a chart, is over 31 characters, or has one of \\/*?:[].")
        return book.create_sheet(sheet)
    number = to_integer(sheet, f"{function}: the sheet")
    if not 1 <= number <= _MOST_SHEETS:
        raise ArgumentError(f"{function}: the sheet's number must be from 1 to {_MOST_SHEETS}, got {number}.")
    for k in range(len(book.worksheets) + 1, number + 1):
        book.create_sheet(f"Sheet{k}")
    return book.worksheets[number - 1]


def put(function: str, sheet: Any, row: int, column: int, value: Any) -> None:
    """Set a cell, whose place counts from 0, and leave its style. Text stays text, even if it starts with =."""
    cell = sheet.cell(row + 1, column + 1)
    if value == "" and cell.value is None:
        return
    if type(cell).__name__ == "MergedCell":
        raise ArgumentError(f"{function}: the cell {cell.coordinate} is merged into another, and cannot hold a value.")
    if isinstance(value, str) and (len(value) > _LONGEST_TEXT or re.search(r"[\0-\x08\x0b\x0c\x0e-\x1f]", value)):
        raise ArgumentError(f"{function}: the text for {cell.coordinate} is too long, or has a control character.")
    cell.value = None if value == "" else value
    if cell.data_type == "f":
        cell.data_type = "s"
