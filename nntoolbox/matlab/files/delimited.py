"""Matrices in delimited text, and the readers that find out a file's kind for themselves."""

import itertools
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, named_options, to_plane
from nntoolbox.matlab.base.formatting import sprintf, unescaped
from nntoolbox.matlab.files import images, paths, spreadsheets, storage
from nntoolbox.matlab.files.grids import Grid, Row, delimiter_of, lines_of, range_slices, split_lines
from nntoolbox.matlab.values import cell_of, empty, first_outputs, normalized, to_text

_DELIMITER_NAMES = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "bar": "|"}


def _delimiter(function: str, given: Any) -> str:
    text = unescaped(to_text(given, f"{function}: the delimiter"))
    return _DELIMITER_NAMES.get(text, text)


def _read_numbers(function: str, name: Any, delimiter: Any, args: Sequence[Any]) -> Any:
    path = paths.to_read(name, function)
    lines = lines_of(path, function)
    rows, columns = range_slices(function, args[-1] if len(args) % 2 else (*args, 0, 0)[:2])
    given = _delimiter(function, delimiter)
    mark = given if given and any(given in line for line in lines[rows]) else delimiter_of(lines[rows])
    grid = split_lines(function, path, lines, mark).part(slice(rows.start, None)).without_blank_rows()
    grid = grid.part(slice(rows.stop and rows.stop - rows.start), columns)
    grid.refuse_text("Skip title rows and columns with the offsets, or use readmatrix.")
    return normalized(grid.matrix(0.0))


@base_function("y", REALS)
def dlmread(name: Any, delimiter: Any = "", *place: Any) -> Any:
    """The numbers of a text file, from offsets ``row, column`` that count from 0, or in a range. Empty cells are 0."""
    return _read_numbers("dlmread", name, delimiter, place)


@base_function("y", REALS)
def csvread(name: Any, *place: Any) -> Any:
    """As `dlmread` without the delimiter, which is found in the file."""
    return _read_numbers("csvread", name, "", (*place, 0) if len(place) == 1 else place)


def _kinds(row: Row) -> list[bool]:
    return [isinstance(cell, float) for cell in row]


def _title_rows(grid: Grid) -> int:
    """How many rows stand above the data: those without numbers, or with text where the data has numbers."""
    last = _kinds(next((row for row in reversed(grid.rows) if any(_kinds(row))), []))

    def is_title(row: Row) -> bool:
        misfits = sum(number and isinstance(x, str) and x != "" for number, x in zip(last, row, strict=False))
        return not any(_kinds(row)) or (misfits > 0 and (misfits >= sum(_kinds(row)) or len(row) != len(last)))

    return len(list(itertools.takewhile(is_title, grid.rows)))


@base_function(any_text=True)
def readmatrix(name: Any, *pairs: Any) -> Any:
    """The numbers of a text file or a sheet, without its title rows. Text and empty cells are NaN.

    The options are ``Delimiter``, ``NumHeaderLines``, ``DecimalSeparator``, ``Range`` and ``Sheet``.
    """
    options = named_options(
        "readmatrix", pairs, Delimiter="", NumHeaderLines=None, DecimalSeparator=".", Range="", Sheet=1
    )
    path = paths.to_read(name, "readmatrix", ("", ".txt", ".csv", ".dat", *spreadsheets.SUFFIXES))
    if path.suffix.lower() in spreadsheets.SUFFIXES:
        grid = spreadsheets.sheet_of("readmatrix", path, options["Sheet"])
    else:
        lines, decimal = lines_of(path, "readmatrix"), choice("readmatrix", options["DecimalSeparator"], ".,")
        mark = _delimiter("readmatrix", options["Delimiter"]) or delimiter_of([x.replace(decimal, ".") for x in lines])
        grid = split_lines("readmatrix", path, lines, mark, decimal)
    rows, columns = range_slices("readmatrix", options["Range"], first=1)
    grid = grid.part(rows, columns)
    if options["NumHeaderLines"] is not None:
        grid = grid.part(slice(as_count(options["NumHeaderLines"], "readmatrix: NumHeaderLines"), None))
    grid.refuse_misspelt_numbers()
    if options["NumHeaderLines"] is None and not (rows.start or rows.stop):
        grid = grid.part(slice(_title_rows(grid), None))
    return normalized((grid if rows.stop else grid.without_blank_rows()).matrix())


def _without_closing_text(grid: Grid) -> Grid:
    end = next((k for k in range(len(grid.rows), 0, -1) if any(_kinds(grid.rows[k - 1]))), len(grid.rows))
    if end < len(grid.rows):
        warn(str(grid.fault(end, "has no numbers, so the data end there.")))
    return grid.part(slice(end))


def _imported_text(path: Path, delimiter: str, title_count: Any) -> tuple[Any, str, float]:
    lines = lines_of(path, "importdata")
    mark = delimiter or delimiter_of(lines)
    grid = split_lines("importdata", path, lines, mark)
    count = _title_rows(grid) if title_count is None else as_count(title_count, "importdata: the header lines")
    titles, body = grid.part(slice(count)).without_blank_rows(), grid.part(slice(count, None)).without_blank_rows()
    (grid if title_count is None else body).refuse_misspelt_numbers()
    body = _without_closing_text(body)
    columns = [column for _, column, _ in body.texts()]
    labels = max((k + 1 for k in set(columns) if 2 * columns.count(k) > len(body.rows)), default=0)
    if not body.rows or labels >= len(body.rows[0]):
        return cell_of(filter(str.strip, lines), (-1, 1)), mark, 0.0
    numbers = body.part(slice(None), slice(labels, None))
    numbers.refuse_text("importdata takes text only above and left of the numbers. readmatrix makes it NaN.")
    if not titles.rows and not labels:
        return normalized(numbers.matrix()), mark, float(count)
    return _with_headers(normalized(numbers.matrix()), titles, body, labels, lines), mark, float(count)


def _with_headers(data: Any, titles: Grid, body: Grid, labels: int, lines: list[str]) -> Struct:
    named = bool(titles.rows) and len(titles.rows[-1]) == max(map(len, body.rows))
    rows: list[Row] = [[lines[number - 1]] for number in titles.numbers[: len(titles.rows) - named]]
    rows += titles.rows[-1:] * named + [row[:labels] for row in body.rows if labels]
    cells = Grid(
        body.function, body.path, [[x if isinstance(x, str) else f"{x:.15g}" for x in row] for row in rows], []
    ).objects()
    found = Struct(data=data, textdata=cell_of(cells.ravel(order="F"), cells.shape))
    if named and not labels:
        found.colheaders = cell_of(cells[-1])
    if labels == 1 and not titles.rows:
        found.rowheaders = cell_of(cells[:, 0], (-1, 1))
    return found


def _imported_workbook(path: Path) -> Any:
    sheets = {name: grid for name, grid in spreadsheets.sheets_of("importdata", path).items() if grid.rows}
    parts = {re.sub(r"\W", "", name): spreadsheets.numbers_and_text(grid) for name, grid in sheets.items()}
    data = {name: normalized(part[0]) for name, part in parts.items() if part[0].size}
    text = {name: part[1] for name, part in parts.items() if part[1].size}
    numbers, words = (Struct(x) if len(parts) > 1 else next(iter(x.values()), empty()) for x in (data, text))
    return Struct(data=numbers, textdata=words) if data and text else words if text else numbers


@base_function("A delimiter headerlines")
def importdata(name: Any, delimiter: Any = "", header_lines: Any = None, *, nargout: int = 1) -> Any:
    """The contents of a text file, workbook, MAT-file or image.

    Numbers alone give a matrix, and numbers with titles a struct of ``data``, ``textdata`` and ``colheaders``.
    """
    path = paths.to_read(name, "importdata")
    if path.suffix.lower() == ".mat":
        variables = storage.load_variables(str(path))
        found = next(iter(variables.values())) if len(variables) == 1 else Struct(variables)
    elif path.suffix.lower() in spreadsheets.SUFFIXES:
        found = _imported_workbook(path)
    elif path.suffix.lower() in images.SUFFIXES:
        found = images.imread(str(path))
    else:
        return first_outputs(
            "importdata", nargout, *_imported_text(path, _delimiter("importdata", delimiter), header_lines)
        )
    return first_outputs("importdata", nargout, found, math.nan, 0.0)


def _write(function: str, path: Path, M: Any, settings: dict[str, Any], appending: bool) -> None:
    mark, precision = _delimiter(function, settings["delimiter"]), settings["precision"]
    template = precision if isinstance(precision, str) else f"%.{as_count(precision, f'{function}: the precision')}g"
    matrix = to_plane(M, f"{function}: the matrix")
    if np.iscomplexobj(matrix):
        raise ArgumentError(f"{function}: complex numbers are not supported. Write real(M) and imag(M).")
    indent = [""] * as_count(settings["coffset"], f"{function}: the column offset")
    rows = [indent + [""] * matrix.shape[1]] * as_count(settings["roffset"], f"{function}: the row offset")
    rows += [indent + [sprintf(template, x) for x in row] for row in matrix.tolist()]
    end = "\r\n" if choice(function, settings["newline"], ("pc", "unix")) == "pc" else "\n"
    paths.write(path, "".join(mark.join(row) + end for row in rows).encode(), appending)


_WRITING = {"delimiter": ",", "roffset": 0, "coffset": 0, "precision": 5, "newline": "unix"}


@base_function("")
def dlmwrite(name: Any, M: Any, *args: Any) -> None:
    """Write a matrix as text: ``(name, M, delimiter, row, column)``, or ``"-append"`` and named options.

    The options are ``delimiter``, ``precision`` (5 digits, or a format), ``roffset``, ``coffset`` and ``newline``.
    """
    rest = [arg for arg in args if not (isinstance(arg, str) and arg == "-append")]
    plain = list(itertools.takewhile(lambda x: not (isinstance(x, str) and x.lower() in _WRITING), rest))
    settings = named_options("dlmwrite", rest[len(plain) :], **_WRITING | dict(zip(_WRITING, plain, strict=False)))
    _write("dlmwrite", paths.to_write(name, "dlmwrite"), M, settings, len(rest) < len(args))


@base_function("")
def csvwrite(name: Any, M: Any, *offsets: Any) -> None:
    """As `dlmwrite`, with commas."""
    dlmwrite(name, M, ",", *offsets)


@base_function("")
def writematrix(M: Any, name: Any, *pairs: Any) -> None:
    """Write a matrix to 15 digits, as text (``Delimiter``, ``WriteMode``) or a workbook (``Sheet``, ``Range``)."""
    path = paths.to_write(name, "writematrix", ".txt")
    if path.suffix.lower() in spreadsheets.SUFFIXES:
        spreadsheets.xlswrite(name, M, *named_options("writematrix", pairs, Sheet=1, Range="").values())
        return
    mark, mode = named_options("writematrix", pairs, Delimiter=",", WriteMode="overwrite").values()
    appending = choice("writematrix", mode, ("overwrite", "append")) == "append"
    _write("writematrix", path, M, _WRITING | {"delimiter": mark, "precision": 15}, appending)
