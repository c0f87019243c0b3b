"""`importdata`, which tells a file's kind by its name, and its titles from its data."""

import math
import re
from pathlib import Path
from typing import Any

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.files import images, paths, spreadsheets, storage, workbooks
from nntoolbox.matlab.files.delimited import dialect_for
from nntoolbox.matlab.files.grids import Grid, grid_of
from nntoolbox.matlab.files.sources import source_of, text_source
from nntoolbox.matlab.files.splitting import lines_of, read_table
from nntoolbox.matlab.values import (
    cell_of,
    empty,
    first_outputs,
    is_empty,
    normalized,
)
from nntoolbox.plain.files import Source, reader_form


def _without_closing_text(grid: Grid) -> Grid:
    is_text = (grid.is_label & grid.numeric_columns()).any(axis=1) | (grid.widths < grid.widths.max(initial=0))
    is_closing = is_text & grid.is_label.any(axis=1) & ~grid.is_number.any(axis=1)
    end = len(grid) if is_closing.all() else len(grid) - int(is_closing[::-1].argmin())
    if end < len(grid):
        warn(str(grid.fault(end, "has no numbers, so the data end there.")))
    return grid.part(slice(end))


def _imported_text(path: Path, delimiter: Any, title_count: Any) -> tuple[Any, str, float]:
    lines = lines_of(path, "importdata")
    count = None if title_count is None else as_count(title_count, "importdata: the header lines")
    dialect = dialect_for("importdata", delimiter, lines[count:])
    grid, mark = read_table("importdata", path, lines, dialect), next(iter(dialect.delimiters), " ")
    if count is None:
        grid.refuse_misspelt_numbers()
        count = grid.data_start(
            not dialect.delimiters, "Give the number of header lines, as in importdata(name, '', 1)."
        )
    titles = grid.part(slice(count)).without_blank_lines()
    body = _without_closing_text(grid.part(slice(count, None)).without_blank_lines())
    body.refuse_misspelt_numbers()
    labels = int((2 * body.is_label.sum(axis=0) > len(body)).nonzero()[0].max(initial=-1)) + 1
    if not len(body) or labels >= body.words.shape[1]:
        texts = [line for line in lines if line.strip()]
        return cell_of(texts, (-1, 1)) if texts else empty(), mark, 0.0
    numbers = body.part(slice(None), slice(labels, None))
    advice = "importdata takes text only above and left of the numbers. readmatrix makes it NaN."
    numbers.refuse_text(advice, numbers.is_label)
    data = normalized(numbers.matrix())
    return _with_headers(data, titles, body, labels, lines) if len(titles) or labels else data, mark, float(count)


def _with_headers(data: Any, titles: Grid, body: Grid, labels: int, lines: list[str]) -> Struct:
    has_names = len(titles) > 0 and titles.widths[-1] == body.words.shape[1]
    rows = [[lines[number - 1]] for number in titles.lines]
    if has_names:
        rows[-1] = titles.words[-1, : titles.widths[-1]].tolist()
    if labels:
        rows += body.words[:, :labels].tolist()
    cells = grid_of(body.function, body.source, [[word.strip() for word in row] for row in rows]).words
    found = Struct(data=data, textdata=cell_of(cells.ravel(order="F"), cells.shape))
    if has_names and not labels:
        found.colheaders = cell_of(cells[-1])
    if labels == 1 and not len(titles):
        found.rowheaders = cell_of(cells[:, 0], (-1, 1))
    return found


def _imported_workbook(path: Path) -> Any:
    book = workbooks.Workbook("importdata", path)
    sheets = {name: grid for name in book.sheet_names if len(grid := spreadsheets.used_part(book.cells(name)))}
    parts = {}
    for number, (name, grid) in enumerate(sheets.items(), 1):
        field = re.sub(r"^(?![A-Za-z])", "x", re.sub(r"\W", "", name, flags=re.ASCII))
        parts[f"{field}_{number}" if field in parts else field] = spreadsheets.numbers_and_text(grid)
    data = {name: normalized(part[0]) for name, part in parts.items() if part[0].size}
    text = {name: part[1] for name, part in parts.items() if part[1].size}
    numbers, words = (Struct(x) if len(parts) > 1 else next(iter(x.values()), empty()) for x in (data, text))
    return Struct(data=numbers, textdata=words) if data and text else words if text else numbers


def _imported_source(name: Any, *args: Any) -> Source:
    path, result = paths.to_read(name, "importdata"), importdata(name, *args)
    if path.suffix.lower() == ".mat":
        names = list(storage.load_variables(str(path)))
        return source_of(path, name, args, "load", (("variable", names[0]),) if len(names) == 1 else ())
    if path.suffix.lower() in workbooks.SUFFIXES:
        return spreadsheets.sheet_source(path, name, args, 1, "", result)
    if path.suffix.lower() in images.SUFFIXES:
        return source_of(path, name, args)
    if isinstance(result, Struct) and "colheaders" in vars(result) and result.textdata.shape[0] == 1:
        return text_source(path, name, args, result.data)._replace(has_titles=True)
    return text_source(path, name, args, result)


@base_function("A delimiter headerlines", plain=reader_form, study=_imported_source)
def importdata(name: Any, delimiter: Any = "", header_lines: Any = None, *, nargout: int = 1) -> Any:
    """The contents of a text file, workbook, MAT-file or image.

    Numbers alone give a matrix, and numbers with titles a struct of ``data``, ``textdata`` and ``colheaders``.
    """
    path = paths.to_read(name, "importdata")
    suffix = path.suffix.lower()
    if suffix == ".mat":
        variables = storage.load_variables(str(path))
        found = next(iter(variables.values())) if len(variables) == 1 else Struct(variables)
    elif suffix in workbooks.SUFFIXES:
        found = _imported_workbook(path)
    elif suffix in images.SUFFIXES:
        pixels, colours = images.imread(str(path), nargout=2)
        found = pixels if is_empty(colours) else Struct(cdata=pixels, colormap=colours)
    else:
        return first_outputs("importdata", nargout, *_imported_text(path, delimiter, header_lines))
    if not is_empty(delimiter) or header_lines is not None:
        raise ArgumentError(f"importdata: a delimiter and header lines are only for text, and {path} is not.")
    return first_outputs("importdata", nargout, found, math.nan, 0.0)
