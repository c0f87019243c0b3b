"""Reading tables from text files and workbooks: `readtable`, `readcell` and `detectImportOptions`."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import choice, named_options, to_switch
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.delimited import SUFFIXES, delimiters_in, names_workbook, refuse_options
from nntoolbox.matlab.files.grids import Grid, range_slices
from nntoolbox.matlab.files.import_options import (
    SHEET_SETTINGS,
    TEXT_SETTINGS,
    VARIABLE_SETTINGS,
    ImportOptions,
    as_options,
    setvartype,
    with_setting,
)
from nntoolbox.matlab.files.splitting import Dialect, dialect_of, lines_of, number_in, read_table
from nntoolbox.matlab.files.spreadsheets import column_letters
from nntoolbox.matlab.files.table_columns import (
    cell_date,
    cell_text,
    column_of,
    converted,
    detected,
    looks_like_data,
    times_in,
)
from nntoolbox.matlab.files.table_sources import frame_source
from nntoolbox.matlab.files.workbooks import Workbook
from nntoolbox.matlab.tables.building import joined_variables, table2cell
from nntoolbox.matlab.tables.missing import missing
from nntoolbox.matlab.tables.parts import (
    LONGEST_NAME,
    default_names,
    names_in,
    table_of,
    taken_rows,
    unique_names,
    valid_name,
    with_row_names,
)
from nntoolbox.matlab.values import (
    About,
    Matrix,
    String,
    Table,
    about,
    cell_of,
    first_outputs,
    is_empty,
    method,
    shape_of,
    strings_of,
    to_numeric,
    to_text,
)
from nntoolbox.plain.files import Source
from nntoolbox.plain.frames import readtable_form

_FOR_TEXT = ("Delimiter", "DecimalSeparator", "ThousandsSeparator", "Format", "MultipleDelimsAsOne")
_FOR_BOTH = (
    *(
        "FileType",
        "Range",
        "NumHeaderLines",
        "HeaderLines",
        "ReadVariableNames",
        "ReadRowNames",
        "PreserveVariableNames",
    ),
    *("TextType", "DatetimeType", "DurationType", "TreatAsMissing", "TreatAsEmpty", "TrimNonNumeric", "EmptyValue"),
    *("UseExcel", "Basic"),  # Excel is never needed, so these change nothing.
)
_KNOWN = dict.fromkeys((*_FOR_BOTH, *_FOR_TEXT, *TEXT_SETTINGS, *SHEET_SETTINGS))
_FOR_CELLS = {
    *("FileType", "Range", "NumHeaderLines", "HeaderLines", "Sheet", "TextType", "UseExcel", "Encoding"),
    *("Delimiter", "DecimalSeparator", "ThousandsSeparator", "CommentStyle"),
    *("ConsecutiveDelimitersRule", "LeadingDelimitersRule"),
}
_FORMAT_TYPES = {
    "f": "double",
    "n": "double",
    "d": "int32",
    "u": "uint32",
    "s": "char",
    "q": "char",
    "C": "categorical",
}
_FORMAT_TYPES |= {"D": "datetime", "T": "duration"}
_BLANKS = (" ", "\t")


class TableFile:
    """A file, and the options that were given for reading it."""

    def __init__(self, function: str, name: Any, pairs: Sequence[Any], opts: ImportOptions | None = None) -> None:
        given = named_options(function, pairs, **_KNOWN)
        self.function, self.path = function, paths.to_read(name, function, SUFFIXES)
        self.is_sheet = opts.is_for_sheet if opts else names_workbook(function, self.path, given)
        own, others = (
            (SHEET_SETTINGS, (*TEXT_SETTINGS, *_FOR_TEXT)) if self.is_sheet else (TEXT_SETTINGS, SHEET_SETTINGS)
        )
        refuse_options(function, pairs, given, set(others) - set(own), "a workbook" if self.is_sheet else "a text file")
        self.given = {name: value for name, value in given.items() if value is not None}
        self.opts = opts or ImportOptions(own)
        for name in self.given.keys() & {*own, "PreserveVariableNames"}:
            self.opts = with_setting(self.opts, name, self.given[name])
        if self.is_on("MultipleDelimsAsOne"):
            self.opts = with_setting(self.opts, "ConsecutiveDelimitersRule", "join")
        self.grid = (
            self._sheet() if self.is_sheet else self._text(is_guessed=not opts and "Delimiter" not in self.given)
        )

    def is_on(self, name: str) -> bool:
        return to_switch(self.given.get(name, False), f"{self.function}: {name}")

    def _sheet(self) -> Grid:
        self.book = Workbook(self.function, self.path)
        self.sheet, *self.window = self.book.located(self.opts.Sheet, self.given.get("Range", ""), first=1)
        return self.book.cells(self.sheet, *(slice(0, part.stop) for part in self.window))

    def _text(self, is_guessed: bool) -> Grid:
        self.window = list(range_slices(self.function, self.given.get("Range", ""), first=1))
        lines = lines_of(self.path, self.function, paths.named_encoding(self.function, self.opts.Encoding))
        for comment in names_in(self.opts.CommentStyle, f"{self.function}: CommentStyle"):
            lines = [line.partition(comment)[0] for line in lines]
        decimal = choice(self.function, self.given.get("DecimalSeparator", "."), ".,")
        if is_guessed:
            self._guess_delimiter([line.replace(decimal, ".") for line in lines[self.first_row :]])
        marks, merges = delimiters_in(self.function, self.opts.Delimiter), self.opts.ConsecutiveDelimitersRule == "join"
        if self.opts.LeadingDelimitersRule == "ignore":
            lines = [line.lstrip("".join(marks)) for line in lines] if marks != _BLANKS else lines
        elif merges:
            lines = ['""' * line.startswith(marks) + line for line in lines]
        thousands = to_text(self.given.get("ThousandsSeparator", ""), f"{self.function}: ThousandsSeparator")
        dialect = Dialect(() if merges and marks == _BLANKS else marks, merges, True, decimal, thousands)
        return read_table(self.function, self.path, lines, dialect)

    def _guess_delimiter(self, lines: list[str]) -> None:
        heading = next(filter(str.strip, lines), "")
        marks = dialect_of(lines, "," if re.search(r"[^\W\d].*,|,.*[^\W\d]", heading) else "").delimiters
        if (
            not marks
            and self.path.suffix.lower() == ".csv"
            and len({len(line.split()) for line in lines if line.strip()}) > 1
        ):
            marks = (";",) if "," in "".join(lines) else (",",)  # one column of words
        self.opts = with_setting(self.opts, "Delimiter", cell_of(marks or _BLANKS))
        if not marks:
            self.opts = with_setting(self.opts, "ConsecutiveDelimitersRule", "join")
            self.opts = with_setting(self.opts, "LeadingDelimitersRule", "ignore")

    @property
    def header_lines(self) -> Any:
        return self.given.get("NumHeaderLines", self.given.get("HeaderLines"))

    @property
    def first_row(self) -> int:
        return int(max(self.window[0].start, as_count(self.header_lines or 0, f"{self.function}: NumHeaderLines")))

    def used(self) -> tuple[Grid, int]:
        """The cells that the options leave, without the empty ones around them, and their first column."""
        rows, columns = self.window
        grid = self.grid.part((self.grid.lines > self.first_row) & (self.grid.lines <= (rows.stop or np.inf)), columns)
        down, across = grid.is_filled.nonzero()
        if not self.is_sheet:
            return grid.without_blank_lines(), columns.start
        if not down.size:
            return grid.part(slice(0)), columns.start
        left, top = 0 if columns.start or columns.stop else int(across.min()), 0 if rows.start else int(down.min())
        return grid.part(
            slice(top, down.max() + 1), slice(left, None if columns.stop else across.max() + 1)
        ), columns.start + left


def _is_entry(grid: Grid, row: int, place: int) -> bool:
    """Whether a word under the heading stands for a number, as ``<0.1`` or one that recurs does, and is no unit."""
    word = grid.words[row, place]
    return bool(_is_spelt_number(word) or re.match(r"[<>≤≥~]=? ?[-.\d]", word)) or word in grid.words[row + 1 :, place]


def _is_spelt_number(word: str) -> bool:
    """A sheet may hold numbers as text."""
    return number_in(word.strip()) is not None


def _after_units(grid: Grid, rows: range, is_word: Matrix, is_typed: Matrix) -> int:
    """The first of some rows under a heading that is data. Where that is in doubt, what is skipped is reported."""
    is_full, skipped = grid.widths >= np.bincount(grid.widths).argmax(), []
    for row in rows:
        units = sum(not _is_entry(grid, row, place) for place in np.flatnonzero(is_word[row] & is_typed).tolist())
        has_name = bool((is_word[row] & ~is_typed).any())  # One word for a number, beside a name, is no unit.
        if units <= has_name and is_full[row] and (grid.is_number[row] | grid.is_text[row]).any():
            rows = range(row)
            break
        skipped += [(row, has_name)] * bool(is_word[row].any())
    for row in [row for k, (row, has_name) in enumerate(skipped) if k or has_name][:1]:
        problem = grid.fault(row, f"holds {grid.words[row][is_word[row]][-1]!r}, and is skipped as a row of units.")
        warn(f"{problem} If it is data, set DataLines or DataRange in what detectImportOptions gives.")
    return rows.stop


def _layout(grid: Grid, has_titles: bool) -> tuple[int | None, int]:
    """The row that names the variables, if any does, and the first row of data."""
    if not len(grid):
        return None, 0
    is_data = looks_like_data(grid)
    is_word, rows = grid.is_label & ~is_data, is_data.any(axis=1)
    is_typed = is_data.any(axis=0) & (is_data[rows].sum(axis=0) >= is_word[rows].sum(axis=0))
    misfits, fits = (is_word & is_typed).sum(axis=1), (is_data & is_typed).sum(axis=1)
    names: int | None
    if not is_typed.any():
        names = int((grid.is_filled.sum(axis=1) >= np.median(grid.is_filled.sum(axis=1))).argmax()) if has_titles else 0
        return names, names + 1
    if not has_titles:
        return (0, 1) if misfits[0] else (None, 0)
    is_clean = (fits > 0) & (misfits == 0)
    first = int((is_clean if is_clean.any() else fits > 0).argmax())
    words = {row: grid.words[row][is_word[row]] for row in np.flatnonzero(misfits[:first]).tolist()}
    names = max(words, key=lambda row: sum(not _is_spelt_number(word) for word in words[row]), default=None)
    top = 0 if names is None else names + 1
    start = _after_units(grid, range(top, top + int((fits[top:] > 0).argmax())), is_word, is_typed)
    is_title = names is not None and grid.is_filled[names].sum() == 1 and len(is_typed) > 2
    return None if is_title else names, start


def _row_texts(grid: Grid, line: int, columns: slice) -> list[str]:
    return [cell_text(word).strip() for row in grid.words[grid.lines == line] for word in row[columns]]


def _format_settings(function: str, given: Any) -> list[dict[str, Any]]:
    fields = re.findall(r"%(\*?)(?:\{([^}]*)\})?[\d.]*(.)\d*", to_text(given, f"{function}: Format"))
    if any(skipped or letter not in _FORMAT_TYPES for skipped, _, letter in fields):
        raise ArgumentError(f"{function}: Format takes only %f, %d, %u, %s, %q, %C, %D and %T. For more, use textscan.")
    return [{"Type": _FORMAT_TYPES[letter], "InputFormat": layout} for _, layout, letter in fields]


def _variable_settings(file: TableFile, data: Grid, names: list[str]) -> list[dict[str, Any]]:
    given, function = file.given, file.function
    marks = given.get("TreatAsMissing", given.get("TreatAsEmpty", ""))
    data = data.with_missing(names_in(marks, f"{function}: TreatAsMissing"))
    text = choice(function, given.get("TextType", "char"), ("char", "string"))
    instead = {"char": text}
    for kind, option in (("datetime", "DatetimeType"), ("duration", "DurationType")):
        wanted = choice(function, given.get(option, kind), (kind, "text", *["exceldatenum"] * (kind == "datetime")))
        instead[kind] = {"text": text, "exceldatenum": "double"}.get(wanted, kind)
    found = _format_settings(function, given.get("Format", ""))
    found += [detected(column_of(data, k), name, given.get("DecimalSeparator", ".")) for k, name in enumerate(names)][
        len(found) :
    ]
    made = []
    for k, (name, own) in enumerate(zip(names, found, strict=False)):
        settings = VARIABLE_SETTINGS | {"Name": name, "TreatAsMissing": marks} | own
        if file.is_on("TrimNonNumeric") and not own and any(re.search(r"\d", x) for x in column_of(data, k).texts()):
            settings["Type"] = "double"
        if settings["Type"] == "double":
            settings |= {"TrimNonNumeric": file.is_on("TrimNonNumeric"), "FillValue": given.get("EmptyValue")}
        made.append(settings | {"Type": instead.get(settings["Type"], settings["Type"])})
        made[-1] |= {key: given[key] for key in ("DecimalSeparator", "ThousandsSeparator") if key in given}
    return made


def _variable_names(texts: list[str], count: int, rule: str) -> list[str]:
    mended = [text[:LONGEST_NAME] if rule == "preserve" or not text else valid_name(text) for text in texts]
    return default_names(mended, count, taken=["Properties"])


def _span(opts: ImportOptions, name: str, function: str) -> tuple[slice, slice]:
    """The rows and columns of a setting such as ``VariableNamesRange``."""
    return range_slices(function, opts.settings[name], first=1)


def _detected(file: TableFile) -> ImportOptions:
    (grid, left), opts, given = file.used(), file.opts, file.given
    own_data, own_names = ("DataRange", "VariableNamesRange") if file.is_sheet else ("DataLines", "VariableNamesLine")
    heading, start = _layout(grid, file.header_lines is None and not file.window[0].start)
    if "ReadVariableNames" in given:
        is_forced = file.is_on("ReadVariableNames") and heading is None
        heading, start = (
            (0, 1)
            if is_forced
            else (heading, start)
            if file.is_on("ReadVariableNames")
            else (None, start if looks_like_data(grid).any() else 0)
        )
    lines = np.append(grid.lines, grid.lines.max(initial=file.first_row) + 1)
    line, top, bottom = (
        0 if heading is None else int(lines[heading]),
        int(lines[min(start, len(grid))]),
        file.window[0].stop,
    )
    width = max(grid.part(slice(start if heading is None else heading, None)).words.shape[1], 0)
    has_row_names = file.is_on("ReadRowNames") and width > 0
    left, width = left + has_row_names, width - has_row_names
    found: dict[str, Any]
    if file.is_sheet:
        corner = f":{column_letters(left + max(width, 1) - 1)}{bottom}" if bottom else ""
        found = {
            own_data: f"{column_letters(left)}{top}{corner}",
            own_names: f"{column_letters(left)}{line}" if line else "",
            "Sheet": file.sheet,
        }
        found["RowNamesRange"] = f"{column_letters(left - 1)}{top}" if has_row_names else ""
    else:
        found = {
            own_data: np.array([[top, bottom or np.inf]], float),
            own_names: float(line),
            "RowNamesColumn": float(left * has_row_names),
        }
    opts = replace(opts, settings={**opts.settings, **{key: x for key, x in found.items() if key not in given}})
    data, columns = _data(file, opts)
    count = (
        (columns.stop - columns.start if columns.stop else left + width - columns.start)
        if file.is_sheet
        else left + width
    )
    # A text file's variables start at its first column, so those before the range are there, but not selected.
    unread, texts = 0 if file.is_sheet else left, _heading(file, opts, "VariableNames")
    names = _variable_names(texts[unread:], max(count - unread, 0), opts.VariableNamingRule)
    names = [*unique_names([f"Unread{k + 1}" for k in range(unread)], names), *names]
    selected = tuple(range(unread, count)) if unread else None
    if file.window[1].stop and not file.is_sheet:
        opts = with_setting(opts, "ExtraColumnsRule", "ignore")
    return replace(opts, variables=tuple(_variable_settings(file, data, names)), selected=selected)


def _heading(file: TableFile, opts: ImportOptions, what: str) -> list[str]:
    """The texts of the row of ``VariableNames``, ``VariableUnits`` or ``VariableDescriptions``."""
    if not file.is_sheet:
        return _row_texts(file.grid, as_count(opts.settings[f"{what}Line"], f"{what}Line"), slice(None))
    if is_empty(place := opts.settings[f"{what}Range"]) or (not isinstance(place, str) and not np.any(place)):
        return []
    rows, columns = range_slices(file.function, place, first=1)
    return _row_texts(file.grid, rows.start + 1, columns)


def _in_intervals(lines: Matrix, given: Any) -> Matrix:
    limits = to_numeric(given, "The lines of data")
    if limits.shape[1] != 2 and limits.size != 1:
        raise ArgumentError("The lines of data are a first line, or rows of [first last].")
    pairs = limits if limits.size > 1 else [(limits.item(), np.inf)]
    return np.concatenate([np.flatnonzero((first <= lines) & (lines <= last)) for first, last in pairs])


def _data(file: TableFile, opts: ImportOptions) -> tuple[Grid, slice]:
    """The rows of data from the first variable's column on, and the columns of the file that they have."""
    grid = file.grid
    if not file.is_sheet:
        grid = grid.part(_in_intervals(grid.lines, opts.DataLines))
        return grid if opts.EmptyLineRule == "read" else grid.without_blank_lines(), slice(0, None)
    last = int(grid.is_filled.nonzero()[0].max(initial=-1)) + 1
    if not isinstance(opts.DataRange, str):
        return grid.part(_in_intervals(grid.lines[:last], opts.DataRange)), slice(0, None)
    _, rows, columns = file.book.located(file.sheet, opts.DataRange, first=1)
    return grid.part(slice(rows.start, rows.stop or last), columns), columns


def _with_extra_columns(file: TableFile, opts: ImportOptions, data: Grid) -> tuple[ImportOptions, list[int]]:
    """The options, and the places of the variables to read."""
    count = len(opts.variables)
    places, rows = list(range(count) if opts.selected is None else opts.selected), data.is_filled[:, count:].nonzero()
    if file.is_sheet or opts.ExtraColumnsRule == "ignore" or not rows[0].size:
        return opts, places
    if opts.ExtraColumnsRule == "error":
        raise data.fault(rows[0][0], f"has more than {count} columns.")
    extras = [VARIABLE_SETTINGS | {"Name": f"ExtraVar{k + 1}"} for k in range(rows[1].max() + 1)]
    return replace(opts, variables=(*opts.variables, *extras)), [*places, *range(count, count + len(extras))]


def _variables(data: Grid, opts: ImportOptions, places: list[int]) -> tuple[dict[int, Any], Matrix]:
    """The variables by their places, and the rows that the rules for missing and wrong cells leave."""
    variables, is_kept = {}, np.ones(len(data), bool)
    for place in places:
        settings, column = opts.variables[place], column_of(data, place)
        variables[place], is_missing, is_wrong = converted(column, settings)
        which = f"the {settings['Type']} variable {settings['Name']!r}"
        empties = "error" if settings["EmptyFieldRule"] == "error" else opts.MissingRule
        for rule, marked, fault in ((empties, is_missing, "nothing"), (opts.ImportErrorRule, is_wrong, "")):
            if not marked.any():
                continue
            problem = data.fault(
                row := int(marked.argmax()),
                f"holds {fault or repr(column.words[row][:40])} for {which}.",
            )
            if rule == "error":
                raise problem
            if rule == "fill" and not fault:
                others = f", like {marked.sum() - 1} more in its column" if marked.sum() > 1 else ""
                warn(f"{problem} It is read as missing{others}.")
            is_kept &= ~marked | (rule != "omitrow")
            if rule == "omitvar":
                variables.pop(place, None)
    return variables, is_kept


def _with_row_names(table: Table, file: TableFile, opts: ImportOptions, data: Grid) -> Table:
    """Their heading names the table's first dimension."""
    if not file.is_sheet:
        place, line = as_count(opts.RowNamesColumn, "RowNamesColumn") - 1, opts.VariableNamesLine
    else:
        place = -1 if is_empty(opts.RowNamesRange) else _span(opts, "RowNamesRange", file.function)[1].start
        line = 0 if is_empty(opts.VariableNamesRange) else _span(opts, "VariableNamesRange", file.function)[0].start + 1
    if place < 0:
        return table
    if any(heading := _row_texts(file.grid, line, slice(place, place + 1))):
        name = unique_names(_variable_names(heading, 1, opts.VariableNamingRule), [*vars(table), "Variables"])
        table = Table(vars(table), about(table)._replace(dimension_names=(*name, "Variables")))
    texts = column_of(file.grid.part(np.searchsorted(file.grid.lines, data.lines)), place).texts()
    return with_row_names(table, cell_of(unique_names([x.strip() or f"Row{k}" for k, x in enumerate(texts, 1)])))


def _table(file: TableFile, opts: ImportOptions) -> Table:
    data = _data(file, opts)[0]
    opts, places = _with_extra_columns(file, opts, data)
    variables, is_kept = _variables(data, opts, places)
    names, written = [opts.names[place] for place in variables], _heading(file, opts, "VariableNames")
    units, notes = (
        dict(zip(opts.names, _heading(file, opts, what), strict=False))
        for what in ("VariableUnits", "VariableDescriptions")
    )
    mended = {
        name: text
        for name, text in zip(opts.names, written, strict=False)
        if text not in ("", name) and valid_name(text) in name
    }
    if mended.keys() & set(names) and opts.VariableNamingRule == "modify":
        message = (
            "Column headers from the file were modified to make them valid MATLAB identifiers. The originals are in"
        )
        warn(
            f"{message} VariableDescriptions. Set 'VariableNamingRule' to 'preserve' to keep them.",
            "MATLAB:table:ModifiedAndSavedVarnames",
        )
        notes = notes or dict(zip(opts.names, written, strict=False))
    made = table_of(names, list(variables.values()), About(len(data), units=units, descriptions=notes))
    made = _with_row_names(made, file, opts, data)
    return made if is_kept.all() else taken_rows(made, np.flatnonzero(is_kept))


def _file_and_options(function: str, name: Any, args: Sequence[Any]) -> tuple[TableFile, ImportOptions]:
    if not (args and isinstance(args[0], ImportOptions)):
        return (file := TableFile(function, name, args)), _detected(file)
    file = TableFile(function, name, args[1:], args[0])
    opts, settled = (
        file.opts,
        {*file.opts.settings, "PreserveVariableNames", "UseExcel", "Basic", "ReadVariableNames"},
    )
    if unsettled := sorted(file.given.keys() - settled):
        raise ArgumentError(f"{function}: {unsettled[0]} cannot follow import options. Set it in them instead.")
    texts, count = _heading(file, opts, "VariableNames"), len(opts.variables)
    names = _variable_names(texts, count, opts.VariableNamingRule)
    if not file.is_on("ReadVariableNames"):  # The rule may have changed since the names were detected.
        detected_names = _variable_names(texts, count, "modify")
        names = [new if own == old else own for own, old, new in zip(opts.names, detected_names, names, strict=True)]
    if texts:
        opts = with_setting(opts, "VariableNames", cell_of(names))
    return file, opts


@base_function("opts", any_text=True)
def detectImportOptions(name: Any, *pairs: Any) -> ImportOptions:
    """The options under which `readtable` would read a file, which may be changed and given to it."""
    return _detected(TableFile("detectImportOptions", name, pairs))


def _readtable_source(name: Any, *args: Any) -> Source:
    file, opts = _file_and_options("readtable", name, args)
    return frame_source(file.path, name, opts, file.given, _table(file, opts))


@base_function("T", any_text=True, plain=readtable_form, study=_readtable_source)
def readtable(name: Any, *args: Any) -> Table:
    """The table in a text file or a sheet. Its heading, its titles and the class of each column are detected.

    Import options may follow, or pairs such as ``Sheet``, ``Range``, ``Delimiter``, ``NumHeaderLines``,
    ``ReadVariableNames``, ``ReadRowNames``, ``VariableNamingRule``, ``TextType`` and ``TreatAsMissing``.
    """
    return _table(*_file_and_options("readtable", name, args))


@base_function("T")
def preview(name: Any, opts: Any) -> Table:
    """The first eight rows of a file's table, under some import options."""
    whole = _table(*_file_and_options("preview", name, [as_options("preview", opts)]))
    return taken_rows(whole, np.arange(min(shape_of(whole)[0], 8)))


@method("readmatrix", ImportOptions)
def _matrix(function: str, name: Any, *args: Any) -> Any:
    file, opts = _file_and_options(function, name, args)
    kinds = {variable["Type"] for variable in opts.variables}
    return joined_variables(_table(file, opts if len(kinds) == 1 else setvartype(opts, "double")))


def _cell(as_text: type[str], word: Any, number: complex, is_number: bool) -> Any:
    if isinstance(word, datetime.date):
        return cell_date(word)
    return word if isinstance(word, bool) else number if is_number else as_text(word) if word else missing()


@base_function("C", any_text=True)
def readcell(name: Any, *args: Any) -> Any:
    """Every cell of a text file or a sheet: a number, a text, a date, or missing. It takes `readtable`'s options."""
    if args and isinstance(args[0], ImportOptions):
        return table2cell(_table(*_file_and_options("readcell", name, args)))
    file = TableFile("readcell", name, args)
    if unused := file.given.keys() - _FOR_CELLS:
        raise ArgumentError(f"readcell: the option {min(unused)} is not supported.")
    grid, kind = file.used()[0], choice("readcell", file.given.get("TextType", "char"), ("char", "string"))
    items = []
    for column in (column_of(grid, place) for place in range(grid.words.shape[1])):
        times = {} if file.is_sheet else times_in(column)
        cells = enumerate(zip(*(matrix.tolist() for matrix in column[:3]), strict=True))
        items += [times.get(row) or _cell(String if kind == "string" else str, *cell) for row, cell in cells]
    return cell_of(items, grid.words.shape)


@base_function("Var ...", any_text=True)
def readvars(name: Any, *args: Any, nargout: int = 1) -> Any:
    """The variables of the table that `readtable` gives, one to an output."""
    return first_outputs("readvars", nargout, *vars(_table(*_file_and_options("readvars", name, args))).values())


@base_function("S", any_text=True)
def readlines(name: Any, *pairs: Any) -> Any:
    """The lines of a text file, as a column of strings. It takes ``EmptyLineRule`` and ``Encoding``."""
    options = named_options("readlines", pairs, EmptyLineRule="read", Encoding="")
    text = paths.read_text(paths.to_read(name, "readlines"), paths.named_encoding("readlines", options["Encoding"]))
    keeps_empty = choice("readlines", options["EmptyLineRule"], ("read", "skip")) == "read"
    return strings_of((line for line in re.split(r"\r\n?|\n", text) if keeps_empty or line.strip()), (-1, 1))


@base_function("sheets")
def sheetnames(name: Any) -> Any:
    """The names of a workbook's sheets, as a column of strings."""
    book = Workbook("sheetnames", paths.to_read(name, "sheetnames", SUFFIXES))
    if book.is_text:
        raise FileFormatError(f"sheetnames: {book.path} is not a workbook.")
    return strings_of(book.sheet_names, (-1, 1))
