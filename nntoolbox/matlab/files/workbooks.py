"""Reading the cells of a workbook, on calamine."""

import datetime
import io
import re
import zipfile
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any
from xml.etree import ElementTree

import numpy as np

from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import to_integer
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.grids import Grid, grid_of, is_range, range_slices
from nntoolbox.matlab.files.splitting import dialect_of, lines_of, read_table
from nntoolbox.matlab.values import is_empty

SUFFIXES = (".xls", ".xlsx", ".xlsm", ".xlsb", ".ods")

_EXCEL_EPOCH = datetime.datetime(1899, 12, 30)
# The start of a ZIP file and of an old Office file.
_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# A cell's attributes, and what follows its formula.
_FORMULA = re.compile(rb"<(?:\w+:)?c ([^>]*)>\s*<(?:\w+:)?f\b(?:[^>]*/>|[^>]*>[^<]*<[^>]*>)\s*(?:<(?:\w+:)?v>([^<]*))?")


def _days(value: datetime.date | datetime.time | datetime.timedelta) -> float:
    """A date, a time of day or a duration in Excel's days, of which the first is 1 January 1900."""
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(_EXCEL_EPOCH, value) - _EXCEL_EPOCH
    if isinstance(value, datetime.timedelta):
        return value / datetime.timedelta(days=1)
    days = _days(datetime.datetime.fromisoformat(value.isoformat()) - _EXCEL_EPOCH)
    # Excel counts a 29 February 1900.
    return days - 1 if 1 <= days < 61 else days


def formulas_in(sheet_xml: bytes) -> list[tuple[bytes, bytes]]:
    """The attributes and the stored value of each cell that has a formula."""
    return _FORMULA.findall(sheet_xml) if re.search(rb"[<:]f[ >/]", sheet_xml) else []


class Workbook:
    """The sheets of cells in a file. Charts on sheets of their own are not counted, and a text file is one sheet."""

    def __init__(self, function: str, path: Path) -> None:
        self.function, self.path, self.content = function, path, paths.read_bytes(path)
        self.is_text = not self.content.startswith(_SIGNATURES)
        if self.is_text:
            self.sheet_names = [path.stem]
            return
        self._calamine = calamine = library(function, "python_calamine", "python-calamine")
        try:
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(self.content))
        except calamine.CalamineError as problem:
            raise self._unreadable(problem) from None
        self.sheet_names = [x.name for x in self._book.sheets_metadata if x.typ == calamine.SheetTypeEnum.WorkSheet]

    def _unreadable(self, problem: Exception) -> FileFormatError:
        return FileFormatError(f"{self.function}: {self.path} is not a workbook that can be read: {problem}.")

    def part(self, name: str) -> bytes:
        """One of the files inside an ``.xlsx``, or nothing if this is another kind of workbook."""
        if not self.content.startswith(b"PK") or self.is_text:
            return b""
        with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
            return archive.read(name) if name in archive.namelist() else b""

    @cached_property
    def _index(self) -> ElementTree.Element:
        return ElementTree.fromstring(self.part("xl/workbook.xml") or b"<none/>")

    @property
    def is_xlsx(self) -> bool:
        return self._index.tag != "none"

    def _sheet_xml(self, name: str) -> bytes:
        if not self.is_xlsx:
            return b""
        sheet = next(x for x in self._index.iterfind(".//{*}sheet") if x.get("name") == name)
        key = next(value for attribute, value in sheet.items() if attribute.endswith("}id"))
        links = ElementTree.fromstring(self.part("xl/_rels/workbook.xml.rels"))
        target = next(link.get("Target", "") for link in links if link.get("Id") == key)
        return self.part(str(PurePosixPath("/xl", target)).lstrip("/"))

    def _named_range(self, name: str, sheet: str | None) -> tuple[str, str] | None:
        """The sheet and the cells that a name stands for. A sheet's own name hides the workbook's."""
        sheets = [x.get("name") for x in self._index.iterfind(".//{*}sheet")]
        named = [x for x in self._index.iterfind(".//{*}definedName") if x.get("name", "").lower() == name.lower()]
        by_owner = {sheets[int(x.attrib["localSheetId"])] if "localSheetId" in x.attrib else None: x for x in named}
        found = by_owner.get(sheet or self.sheet_names[0], by_owner.get(None, next(iter(named), None)))
        if found is None:
            return None
        place = re.fullmatch(r"(?:'(.+)'|([^'!,]+))!([$\w]+(?::[$\w]+)?)", found.text or "")
        if not place:
            raise ArgumentError(f"{self.function}: the name {name!r} is not one block of cells, but {found.text}.")
        return place[2] or place[1].replace("''", "'"), place[3] if ":" in place[3] else f"{place[3]}:{place[3]}"

    def sheet_name(self, sheet: Any) -> str | None:
        if isinstance(sheet, str):
            return next((name for name in self.sheet_names if name.lower() == sheet.lower()), None)
        number = 1 if is_empty(sheet) else to_integer(sheet, f"{self.function}: the sheet")
        return self.sheet_names[number - 1] if 1 <= number <= len(self.sheet_names) else None

    def located(self, sheet: Any, cells: Any, first: int = 0) -> tuple[str, slice, slice]:
        """The name of a sheet and the rows and columns meant. A named range may stand for the sheet or the cells."""
        name = self.sheet_name(None if is_empty(sheet) else sheet)
        wanted = sheet if name is None and is_empty(cells) else cells if name else None
        if isinstance(wanted, str) and (named := self._named_range(wanted, name)):
            name, cells = named
        elif name is None:
            shown = repr(sheet) if isinstance(sheet, str) else f"{to_integer(sheet or 1, 'The sheet')}"
            known = ", ".join(self.sheet_names) or "only charts"
            raise ArgumentError(f"{self.function}: {self.path} has no sheet {shown}. Its sheets are {known}.")
        elif isinstance(cells, str) and not is_range(cells):
            raise ArgumentError(
                f"{self.function}: {cells!r} is neither a range such as 'B2:D9' nor a name in an .xlsx workbook."
            )
        return name, *range_slices(self.function, "" if is_empty(cells) else cells, first)

    def values(self, sheet: str) -> list[list[Any]]:
        """A sheet's rows from its corner A1, as calamine gives them."""
        if self.is_text:
            grid = self._text_cells()
            return list(np.where(grid.is_number, grid.numbers.astype(object), grid.words).tolist())
        try:
            return list(self._book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False))
        except self._calamine.CalamineError as problem:
            raise self._unreadable(problem) from None

    def _text_cells(self) -> Grid:
        lines = lines_of(self.path, self.function)
        return read_table(self.function, self.path, lines, dialect_of(lines))

    def cells(self, sheet: str, rows: slice = slice(0, None), columns: slice = slice(0, None)) -> Grid:
        if self.is_text:
            grid = self._text_cells().part(rows, columns)
            grid.refuse_misspelt_numbers()
            return grid
        self._refuse_formulas_without_values(sheet, rows, columns)
        grid = grid_of(self.function, self.path, self.values(sheet)).part(rows, columns)
        is_number = np.array([type(cell) is not str for cell in grid.words.flat], bool).reshape(grid.words.shape)
        grid.numbers[is_number] = [x if isinstance(x, float | int) else _days(x) for x in grid.words[is_number]]
        return replace(grid, is_number=is_number)

    def _refuse_formulas_without_values(self, sheet: str, rows: slice, columns: slice) -> None:
        formulas = formulas_in(self._sheet_xml(sheet))
        # Programs that cannot calculate store nothing, or store zeros and ask for a calculation on opening.
        are_stand_ins = self._index.find("{*}calcPr[@fullCalcOnLoad='1']") is not None
        are_stand_ins = are_stand_ins and all(value in (b"", b"0") for _, value in formulas)
        for attributes, value in formulas:
            if are_stand_ins or not (value or b't="str"' in attributes):
                cell = found[1].decode() if (found := re.search(rb'\br="(\w+)"', attributes)) else "A1"
                if all(map(_is_within, range_slices(self.function, cell), (rows, columns))):
                    raise FileFormatError(
                        f"{self.function}: the formula in {cell} of the sheet {sheet} has no stored value. "
                        f"Open {self.path} in Excel or LibreOffice and save it, or read a range without that cell."
                    )


def _is_within(place: slice, span: slice) -> bool:
    return bool(span.start <= place.start and (span.stop is None or place.start < span.stop))
