"""Writing matrices as delimited text."""

import itertools
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.formats import unescaped
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows, to_plane
from nntoolbox.matlab.base.formatting import sprintf
from nntoolbox.matlab.files import paths, spreadsheets
from nntoolbox.matlab.files.delimited import delimiters_in, names_workbook, refuse_options
from nntoolbox.matlab.values import (
    Matrix,
    class_of,
    elements_of,
    is_char,
    is_string,
    to_array,
    to_text,
)
from nntoolbox.plain.writers import DELIMITER_NAMES, csvwrite_form, dlmwrite_form, writematrix_form


def _number_texts(matrix: Matrix, template: str) -> list[list[str]]:
    if not np.iscomplexobj(matrix):
        return [[sprintf(template, x) for x in row] for row in matrix.tolist()]
    both = f"{template}{template.replace('%', '%+', 1)}i"
    return [[sprintf(both, x.real, x.imag) for x in row] for row in matrix.tolist()]


_WRITING = {"delimiter": ",", "roffset": 0, "coffset": 0, "precision": 5, "newline": "unix"}


@base_function("", plain=dlmwrite_form, writes=True)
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
    if len(mark) > 1 and mark.isalpha() and mark not in DELIMITER_NAMES:
        raise ArgumentError(f"dlmwrite: {mark!r} is neither a delimiter nor one of {', '.join(_WRITING)}.")
    template = precision if isinstance(precision, str) else f"%.{as_count(precision, 'dlmwrite: the precision')}g"
    matrix = to_plane(M, "dlmwrite: the matrix")
    indent = [""] * as_count(options["coffset"], "dlmwrite: the column offset")
    rows = [indent + [""] * matrix.shape[1]] * as_count(options["roffset"], "dlmwrite: the row offset")
    rows += [indent + row for row in _number_texts(matrix, "%c" if is_char(M) else template)]
    end = "\r\n" if choice("dlmwrite", options["newline"], ("pc", "unix")) == "pc" else "\n"
    text = "".join(DELIMITER_NAMES.get(mark, mark).join(row) + end for row in rows)
    appending = len(rest) < len(args)
    paths.write(paths.to_write(name, "dlmwrite", adding=appending), text.encode(), appending)


@base_function("", plain=csvwrite_form, writes=True)
def csvwrite(name: Any, M: Any, row: Any = 0, column: Any = 0) -> None:
    """As `dlmwrite`, with commas."""
    dlmwrite(name, M, ",", row, column)


def in_quotes(text: str, mark: str, rule: str) -> str:
    is_needed = rule == "all" or (rule == "minimal" and any(sign in text for sign in (mark, '"', "\n")))
    return '"' + text.replace('"', '""') + '"' if is_needed else text


def write_rows(path: Path, rows: Iterable[Iterable[str]], mark: str, encoding: str, is_adding: bool) -> None:
    """Rows that are added start on a line of their own."""
    text = "".join(mark.join(row) + "\n" for row in rows)
    if is_adding and paths.is_file(path) and paths.last_bytes(path, 2).rstrip(b"\0")[-1:] not in b"\r\n":
        text = f"\n{text}"
    paths.write(path, text.encode(encoding), is_adding)


def quoting_rule(function: str, given: Any) -> str:
    return choice(function, given, ("minimal", "all", "none")) if isinstance(given, str) else "all" if given else "none"


def _matrix_texts(M: Any, mark: str, quoting: Any) -> list[list[str]]:
    if is_string(M) or is_char(M):
        rule = quoting_rule("writematrix", quoting)
        rows = elements_of(M).tolist() if is_string(M) else [[row] for row in text_rows(M, "writematrix: the text")]
        return [[in_quotes(text, mark, rule) for text in row] for row in rows]
    matrix = to_array(M, "writematrix: the matrix")
    matrix = matrix.reshape(len(matrix), math.prod(matrix.shape[1:]), order="F")
    if matrix.dtype.kind in "iub":
        return [[str(int(x)) for x in row] for row in matrix.tolist()]
    return _number_texts(matrix, "%.7g" if class_of(matrix) == "single" else "%.15g")


@base_function("", plain=writematrix_form, writes=True)
def writematrix(M: Any, name: Any, *pairs: Any) -> None:
    """Write a matrix as text, to 15 digits, or into a workbook. Both take ``WriteMode`` and ``FileType``.

    Text takes ``Delimiter``, ``QuoteStrings`` and ``Encoding``, and a workbook ``Sheet`` and ``Range``.
    """
    for_text, for_sheet = {"Delimiter": ",", "QuoteStrings": "minimal", "Encoding": "UTF-8"}, {"Sheet": 1, "Range": ""}
    options = named_options("writematrix", pairs, WriteMode="", FileType="", **for_text, **for_sheet)
    suffix = ".xlsx" if names_workbook("writematrix", Path(), options) else ".txt"
    path = paths.to_write(name, "writematrix", suffix, adding=to_text(options["WriteMode"]).lower() == "append")
    if names_workbook("writematrix", path, options):
        refuse_options("writematrix", pairs, options, for_text, "a workbook")
        mode = choice("writematrix", options["WriteMode"] or "inplace", spreadsheets.WRITE_MODES)
        spreadsheets.write_matrix(path, M, options["Sheet"], options["Range"], mode)
        return
    refuse_options("writematrix", pairs, options, for_sheet, "a text file")
    appending = choice("writematrix", options["WriteMode"] or "overwrite", ("overwrite", "append")) == "append"
    mark = "".join(delimiters_in("writematrix", options["Delimiter"]))
    rows = _matrix_texts(M, mark, options["QuoteStrings"])
    write_rows(path, rows, mark, paths.named_encoding("writematrix", options["Encoding"]), appending)
