"""Matrices in delimited text, and the readers and writers that tell a file's kind by its name."""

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
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows, to_plane
from nntoolbox.matlab.base.formatting import sprintf, unescaped
from nntoolbox.matlab.files import images, paths, spreadsheets, storage, workbooks
from nntoolbox.matlab.files.grids import Grid, grid_of, range_slices
from nntoolbox.matlab.files.splitting import Dialect, dialect_of, lines_of, read_table
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    cell_of,
    class_of,
    elements_of,
    empty,
    first_outputs,
    is_char,
    is_empty,
    is_string,
    normalized,
    to_array,
    to_text,
)

_DELIMITER_NAMES = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "semicolon": ";", "bar": "|"}
_INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
_TEXT_OPTIONS = {"Delimiter": "", "DecimalSeparator": ".", "ThousandsSeparator": "", "CommentStyle": ""}
_TEXT_OPTIONS |= {"ConsecutiveDelimitersRule": "", "Encoding": ""}


def _delimiters(function: str, given: Any) -> tuple[str, ...]:
    texts = map(unescaped, text_rows(given, f"{function}: the delimiter"))
    return tuple(_DELIMITER_NAMES.get(text, text) for text in texts if text)


def _dialect(function: str, given: Any, lines: Sequence[str]) -> Dialect:
    marks = _delimiters(function, given)
    return Dialect(() if marks == (" ",) else marks) if marks else dialect_of(lines)


def _read_numbers(function: str, name: Any, delimiter: Any, place: Sequence[Any]) -> Any:
    if len(place) > 3:
        raise ArgumentError(f"{function}: expected offsets of a row and a column, or a range.")
    path = paths.to_read(name, function)
    rows, columns = range_slices(function, place[-1] if len(place) % 2 else (*place, 0, 0)[:2])
    lines, marks = lines_of(path, function), _delimiters(function, delimiter)
    lines[: rows.start] = [""] * len(lines[: rows.start])
    is_given = any(mark in line for mark in marks for line in lines)
    dialect = Dialect(marks) if is_given else dialect_of(lines, expected="," if function == "csvread" else "")
    grid = read_table(function, path, lines, dialect).without_blank_lines()
    if not is_given and dialect.delimiters == ("\t",):
        grid = grid.without_empty_columns()
    grid = grid.part(slice(rows.stop and rows.stop - rows.start), columns)
    grid.refuse_text("Skip title rows and columns with the offsets, or use readmatrix.")
    return normalized(grid.real_matrix(0.0))


@base_function("M", REALS)
def dlmread(name: Any, delimiter: Any = "", *place: Any) -> Any:
    """The numbers of a text file, from offsets ``row, column`` that count from 0, or in a range. Empty cells are 0."""
    return _read_numbers("dlmread", name, delimiter, place)


@base_function("M", REALS)
def csvread(name: Any, *place: Any) -> Any:
    """As `dlmread` without the delimiter, which is found in the file."""
    return _read_numbers("csvread", name, "", (*place, 0) if len(place) == 1 else place)


def _is_workbook(function: str, path: Path, options: dict[str, Any]) -> bool:
    """By the option ``FileType``, or else by the name."""
    if not options["FileType"]:
        return path.suffix.lower() in workbooks.SUFFIXES
    return choice(function, options["FileType"], ("text", "delimitedtext", "spreadsheet")) == "spreadsheet"


def _refuse_options(function: str, pairs: Sequence[Any], options: dict[str, Any], names: Any, kind: str) -> None:
    for name in (choice(function, given, options) for given in pairs[::2]):
        if name in names:
            raise ArgumentError(f"{function}: the option {name} is not for {kind}.")


def _text_table(path: Path, options: dict[str, Any], skipped: int) -> Grid:
    lines = lines_of(path, "readmatrix", paths.named_encoding("readmatrix", options["Encoding"]))
    lines[:skipped] = [""] * len(lines[:skipped])
    if comment := to_text(options["CommentStyle"], "readmatrix: CommentStyle"):
        lines = [line.partition(comment)[0] for line in lines]
    decimal, thousands = choice("readmatrix", options["DecimalSeparator"], ".,"), to_text(options["ThousandsSeparator"])
    plain = [line.replace(",", ".") for line in lines] if decimal == "," else lines
    dialect = _dialect("readmatrix", options["Delimiter"], plain)._replace(decimal=decimal, thousands=thousands)
    if rule := options["ConsecutiveDelimitersRule"]:
        merges = choice("readmatrix", rule, ("split", "join")) == "join"
        dialect = dialect._replace(delimiters=dialect.delimiters or (" ",), merges=merges)
    return read_table("readmatrix", path, lines, dialect)


def _as_type(grid: Grid, name: Any) -> Any:
    kind = choice("readmatrix", name, ("double", "single", *_INTEGERS))
    return normalized(cast_to(grid.matrix(), np.dtype(kind)))


@base_function("A", any_text=True)
def readmatrix(name: Any, *pairs: Any) -> Any:
    """The numbers of a text file or a sheet, without its title rows. Text and empty cells are NaN.

    The options are ``Range``, ``NumHeaderLines``, ``FileType``, ``OutputType`` and ``TreatAsMissing``; ``Sheet`` for a
    workbook; and for text ``Delimiter``, ``DecimalSeparator``, ``ThousandsSeparator``, ``CommentStyle``,
    ``ConsecutiveDelimitersRule`` and ``Encoding``.
    """
    known = {"NumHeaderLines": None, "Range": "", "Sheet": None, "FileType": "", "OutputType": "double"}
    options = named_options("readmatrix", pairs, **known, TreatAsMissing="", **_TEXT_OPTIONS)
    path = paths.to_read(name, "readmatrix", ("", ".txt", ".csv", ".dat", *workbooks.SUFFIXES))
    header_lines, cells = options["NumHeaderLines"], options["Range"]
    skipped = 0 if header_lines is None else as_count(header_lines, "readmatrix: NumHeaderLines")
    if is_workbook := _is_workbook("readmatrix", path, options):
        _refuse_options("readmatrix", pairs, options, _TEXT_OPTIONS, "a workbook")
        book = workbooks.Workbook("readmatrix", path)
        sheet, rows, columns = book.located(options["Sheet"], cells, first=1)
        grid = book.cells(sheet, slice(max(rows.start, skipped), rows.stop), columns)
    else:
        _refuse_options("readmatrix", pairs, options, ["Sheet"], "a text file")
        rows, columns = range_slices("readmatrix", cells, first=1)
        grid = _text_table(path, options, max(rows.start, skipped))
        grid = grid.part(slice(max(rows.start, skipped), rows.stop), columns)
    if is_workbook and is_empty(cells):
        grid = spreadsheets.used_part(grid)
    if marks := [mark for mark in text_rows(options["TreatAsMissing"], "readmatrix: TreatAsMissing") if mark]:
        grid = grid.with_missing(marks)
    grid.refuse_misspelt_numbers()
    if header_lines is None and not (rows.start or rows.stop):
        grid = grid.part(slice(grid.title_count(), None))
    return _as_type(grid.without_blank_lines(), options["OutputType"])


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
    dialect = _dialect("importdata", delimiter, lines[count:])
    grid, mark = read_table("importdata", path, lines, dialect), next(iter(dialect.delimiters), " ")
    if count is None:
        grid.refuse_misspelt_numbers()
        count = grid.title_count()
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


@base_function("A delimiter headerlines")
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


def _number_texts(matrix: Matrix, template: str) -> list[list[str]]:
    if not np.iscomplexobj(matrix):
        return [[sprintf(template, x) for x in row] for row in matrix.tolist()]
    both = f"{template}{template.replace('%', '%+', 1)}i"
    return [[sprintf(both, x.real, x.imag) for x in row] for row in matrix.tolist()]


_WRITING = {"delimiter": ",", "roffset": 0, "coffset": 0, "precision": 5, "newline": "unix"}


@base_function("")
def dlmwrite(name: Any, M: Any, *args: Any) -> None:
    """Write a matrix as text: ``(name, M, delimiter, row, column)``, or ``"-append"`` and named options.

    The options are ``delimiter``, ``precision`` (5 digits, or a format), ``roffset``, ``coffset`` and ``newline``.
    """
    rest = [arg for arg in args if not (isinstance(arg, str) and arg.lower() == "-append")]
    plain = list(itertools.takewhile(lambda x: not (isinstance(x, str) and x.lower() in _WRITING), rest))
    if len(plain) > 3:
        raise ArgumentError(f"dlmwrite: expected a delimiter and two offsets, or the options {', '.join(_WRITING)}.")
    options = named_options("dlmwrite", rest[len(plain) :], **_WRITING | dict(zip(_WRITING, plain, strict=False)))
    mark, precision = unescaped(to_text(options["delimiter"], "dlmwrite: the delimiter")), options["precision"]
    if len(mark) > 1 and mark.isalpha() and mark not in _DELIMITER_NAMES:
        raise ArgumentError(f"dlmwrite: {mark!r} is neither a delimiter nor one of {', '.join(_WRITING)}.")
    template = precision if isinstance(precision, str) else f"%.{as_count(precision, 'dlmwrite: the precision')}g"
    matrix = to_plane(M, "dlmwrite: the matrix")
    indent = [""] * as_count(options["coffset"], "dlmwrite: the column offset")
    rows = [indent + [""] * matrix.shape[1]] * as_count(options["roffset"], "dlmwrite: the row offset")
    rows += [indent + row for row in _number_texts(matrix, "%c" if is_char(M) else template)]
    end = "\r\n" if choice("dlmwrite", options["newline"], ("pc", "unix")) == "pc" else "\n"
    text = "".join(_DELIMITER_NAMES.get(mark, mark).join(row) + end for row in rows)
    paths.write(paths.to_write(name, "dlmwrite"), text.encode(), appending=len(rest) < len(args))


@base_function("")
def csvwrite(name: Any, M: Any, row: Any = 0, column: Any = 0) -> None:
    """As `dlmwrite`, with commas."""
    dlmwrite(name, M, ",", row, column)


def _quoted(text: str, mark: str, rule: str) -> str:
    is_needed = rule == "all" or (rule == "minimal" and any(sign in text for sign in (mark, '"', "\n")))
    return '"' + text.replace('"', '""') + '"' if is_needed else text


def _matrix_texts(M: Any, mark: str, quoting: Any) -> list[list[str]]:
    if is_string(M) or is_char(M):
        is_named = isinstance(quoting, str)
        rule = choice("writematrix", quoting, ("minimal", "all", "none")) if is_named else "all" if quoting else "none"
        rows = elements_of(M).tolist() if is_string(M) else [[row] for row in text_rows(M, "writematrix: the text")]
        return [[_quoted(text, mark, rule) for text in row] for row in rows]
    matrix = to_array(M, "writematrix: the matrix")
    matrix = matrix.reshape(len(matrix), math.prod(matrix.shape[1:]), order="F")
    if matrix.dtype.kind in "iub":
        return [[str(int(x)) for x in row] for row in matrix.tolist()]
    return _number_texts(matrix, "%.7g" if class_of(matrix) == "single" else "%.15g")


@base_function("")
def writematrix(M: Any, name: Any, *pairs: Any) -> None:
    """Write a matrix as text, to 15 digits, or into a workbook. Both take ``WriteMode`` and ``FileType``.

    Text takes ``Delimiter``, ``QuoteStrings`` and ``Encoding``, and a workbook ``Sheet`` and ``Range``.
    """
    for_text, for_sheet = {"Delimiter": ",", "QuoteStrings": "minimal", "Encoding": "UTF-8"}, {"Sheet": 1, "Range": ""}
    options = named_options("writematrix", pairs, WriteMode="", FileType="", **for_text, **for_sheet)
    path = paths.to_write(name, "writematrix", ".xlsx" if _is_workbook("writematrix", Path(), options) else ".txt")
    if _is_workbook("writematrix", path, options):
        _refuse_options("writematrix", pairs, options, for_text, "a workbook")
        mode = choice("writematrix", options["WriteMode"] or "inplace", spreadsheets.WRITE_MODES)
        spreadsheets.write_matrix(path, M, options["Sheet"], options["Range"], mode)
        return
    _refuse_options("writematrix", pairs, options, for_sheet, "a text file")
    appending = choice("writematrix", options["WriteMode"] or "overwrite", ("overwrite", "append")) == "append"
    mark = "".join(_delimiters("writematrix", options["Delimiter"]))
    text = "".join(mark.join(row) + "\n" for row in _matrix_texts(M, mark, options["QuoteStrings"]))
    paths.write(path, text.encode(paths.named_encoding("writematrix", options["Encoding"])), appending)
