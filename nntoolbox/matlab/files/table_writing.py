"""Writing tables and cell arrays to text files and workbooks."""

import datetime
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import Literals, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.matlab.base.arguments import choice, named_options, to_switch
from nntoolbox.matlab.base.text_arrays import blank_if_missing
from nntoolbox.matlab.files import paths, spreadsheets
from nntoolbox.matlab.files.delimited import delimiters_in, names_workbook, refuse_options
from nntoolbox.matlab.files.delimited_writing import in_quotes, quoting_rule, write_rows
from nntoolbox.matlab.files.workbooks import Workbook
from nntoolbox.matlab.tables.building import NAMED
from nntoolbox.matlab.tables.parts import as_table
from nntoolbox.matlab.values import (
    Categorical,
    Coded,
    Datetime,
    Duration,
    about,
    class_of,
    describe,
    elements_of,
    is_array,
    is_cell,
    is_char,
    is_string,
    method,
    normalized,
    object_array,
    shape_of,
    short_number,
    to_array,
    to_text,
    type_of,
)
from nntoolbox.matlab.values.coded import Missing
from nntoolbox.matlab.values.tables import single_columns
from nntoolbox.matlab.values.time_formats import duration_text
from nntoolbox.plain.frames import writetable_form

_FOR_TEXT = {"Delimiter": ",", "QuoteStrings": "minimal", "Encoding": "UTF-8"}
_FOR_SHEET = {"Sheet": 1, "Range": "", "UseExcel": False, "AutoFitWidth": True, "PreserveFormat": True}
_EPOCH, _FIRST_IN_EXCEL = datetime.datetime(1970, 1, 1), -2_208_988_800_000


class _Spelt(str):
    """A number or a date as text, which takes no quotes unless it needs them."""

    __slots__ = ()


def _entries(function: str, value: Any, is_sheet: bool) -> list[Any]:
    """What stands in the file for each element of a value: numbers and dates as they are in a sheet, or else texts."""
    if is_string(value):
        return list(map(blank_if_missing, elements_of(value).T.flat))
    if is_char(value):
        return type_of(value).lines(value)
    if isinstance(value, Coded):
        numbers = (value.on_clock() if isinstance(value, Datetime) else value.numbers).ravel(order="F").tolist()
        return [_coded_entry(value, *pair, is_sheet) for pair in zip(numbers, value.texts(), strict=True)]
    if is_cell(value):
        return [entry for item in elements_of(value).T.flat for entry in _entries(function, normalized(item), is_sheet)]
    if not is_array(value):
        raise ArgumentTypeError(f"{function}: a file's cell cannot hold {describe(value)}.")
    array = to_array(value).ravel(order="F")
    digits = 7 if array.dtype.char in "fF" else 15
    return array.tolist() if is_sheet else [_Spelt(_number_text(number, digits)) for number in array.tolist()]


def _coded_entry(value: Coded, number: float, text: str, is_sheet: bool) -> Any:
    if number != number and (is_sheet or isinstance(value, Missing)):
        return ""
    if is_sheet and isinstance(value, Datetime) and _FIRST_IN_EXCEL <= number < 2.5e14:
        moment = _EPOCH + datetime.timedelta(milliseconds=number)
        return moment if moment.time() != datetime.time() or "H" in value.Format else moment.date()
    if isinstance(value, Duration):
        return _Spelt(duration_text(value.Format, number, digits=15))
    return text if isinstance(value, Categorical) else _Spelt(text)


def _number_text(number: complex, digits: int) -> str:
    if isinstance(number, complex):
        real, imaginary = (_number_text(part, digits) for part in (number.real, abs(number.imag)))
        return f"{real}{'-' if number.imag < 0 else '+'}{imaginary}i"
    return f"{number:.{digits}g}" if isinstance(number, float) and math.isfinite(number) else short_number(number + 0)


def _columns(function: str, name: str, column: Any, is_sheet: bool) -> list[tuple[str, Sequence[Any]]]:
    """A column's entries under its name. Cells that hold several take several columns."""
    if not is_cell(column):
        return [(name, _entries(function, column, is_sheet))]
    rows = [_entries(function, normalized(item), is_sheet) for item in elements_of(column).flat]
    count = max([1, *map(len, rows)])
    return [
        (name if count == 1 else f"{name}_{k + 1}", [row[k] if k < len(row) else "" for row in rows])
        for k in range(count)
    ]


class _Target:
    """A file to write, and how."""

    def __init__(self, function: str, stem: str, args: Sequence[Any], **others: Any) -> None:
        name, pairs = (args[0], args[1:]) if len(args) % 2 else (stem, args)
        self.function = function
        self.options = options = named_options(
            function, pairs, WriteMode="", FileType="", **_FOR_TEXT, **_FOR_SHEET, **others
        )
        self.is_adding = to_text(options["WriteMode"], f"{function}: WriteMode").lower() == "append"
        suffix = ".xlsx" if names_workbook(function, Path(), options) else ".txt"
        self.path = paths.to_write(name, function, suffix, adding=self.is_adding)
        self.is_sheet = names_workbook(function, self.path, options)
        refuse_options(
            function, pairs, options, *((_FOR_TEXT, "a workbook") if self.is_sheet else (_FOR_SHEET, "a text file"))
        )

    def write(self, rows: list[Sequence[Any]]) -> None:
        function, options = self.function, self.options
        if self.is_sheet:
            if not to_switch(options["PreserveFormat"], f"{function}: PreserveFormat"):
                raise ArgumentError(f"{function}: a sheet always keeps its styles, so PreserveFormat cannot be false.")
            mode = choice(function, options["WriteMode"] or "inplace", spreadsheets.WRITE_MODES)
            cells = object_array((x for row in rows for x in row), (len(rows[0]) if rows else 0, len(rows))).T
            spreadsheets.write_matrix(self.path, cells, options["Sheet"], options["Range"], mode, function)
            return
        choice(function, options["WriteMode"] or "overwrite", ("overwrite", "append"))
        mark, rule = (
            "".join(delimiters_in(function, options["Delimiter"])),
            quoting_rule(function, options["QuoteStrings"]),
        )
        plain = "minimal" if rule == "all" else rule
        texts = ([in_quotes(x, mark, plain if type(x) is _Spelt else rule) for x in row] for row in rows if row)
        if function == "writetable" and rule != "none":  # Readers would skip the row as a blank line.
            texts = (['""'] if row == [""] else row for row in texts)
        write_rows(self.path, texts, mark, paths.named_encoding(function, options["Encoding"]), self.is_adding)

    def is_continued(self) -> bool:
        """Whether the rows will go under others."""
        if not (self.is_adding and paths.is_file(self.path) and paths.read_bytes(self.path, 1)):
            return False
        if not self.is_sheet:
            return True
        book = Workbook(self.function, self.path)
        sheet = book.sheet_name(self.options["Sheet"])
        return sheet is not None and bool(book.values(sheet))


def _suits_pandas(T: Any, name: Any, *options: Any) -> bool:
    """pandas spells logicals and dates otherwise, adds no ending to a name, and drops a workbook's other sheets."""
    is_alike = all(class_of(variable) in ("double", "cell") for variable in vars(T).values())
    is_named = bool(Path(name).suffix) and not paths.is_foreign(name)
    return is_alike and is_named and not _Target("writetable", "", [name, *options]).is_sheet


@base_function("", roles=NAMED, any_text=True, plain=writetable_form, study=_suits_pandas, writes=True)
def writetable(T: Any, *args: Any, names: Sequence[str] = ()) -> None:
    """Write a table as text, to 15 digits, or into a workbook: ``writetable(T, name)``.

    It takes ``WriteVariableNames``, ``WriteRowNames`` and the options of `writematrix`.
    """
    table = as_table("writetable", T)
    target = _Target("writetable", next(iter(names), "") or "table", args, WriteVariableNames=None, WriteRowNames=False)
    columns = [
        x for name, column in single_columns(table) for x in _columns("writetable", name, column, target.is_sheet)
    ]
    if to_switch(target.options["WriteRowNames"], "writetable: WriteRowNames") and about(table).row_names:
        columns.insert(0, (about(table).dimension_names[0], about(table).row_names))
    has_names = target.options["WriteVariableNames"]
    if has_names is None:
        has_names = not target.is_continued()
    heading = [[_Spelt(name) for name, _ in columns]] * to_switch(has_names, "writetable: WriteVariableNames")
    target.write([*heading, *zip(*(entries for _, entries in columns), strict=True)])


@base_function("", roles=NAMED, literals=Literals.ARRAYS, writes=True)
def writecell(C: Any, *args: Any, names: Sequence[str] = ()) -> None:
    """Write a cell array as text or into a workbook, with the options of `writematrix`."""
    if not is_cell(C):
        raise ArgumentTypeError(f"writecell: expected a cell array, got {describe(C)}.")
    target = _Target("writecell", next(iter(names), "") or "cell", args)
    parts = (_columns("writecell", "", cells.reshape(-1, 1), target.is_sheet) for cells in elements_of(C).T)
    target.write(list(zip(*(entries for columns in parts for _, entries in columns), strict=True)))


@method("writematrix", Categorical, Datetime, Duration)
def _coded_matrix(function: str, A: Any, *args: Any) -> None:
    target = _Target(function, "matrix", args)
    target.write(object_array(_entries(function, A, target.is_sheet), shape_of(A)).tolist())
