"""Finding out, while a script is watched for its port, how pandas would read a file as `readtable` does."""

import contextlib
import itertools
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.extras import library
from nntoolbox.core.source import quoted
from nntoolbox.matlab.base.sizes import isequaln
from nntoolbox.matlab.files.delimited import delimiters_in
from nntoolbox.matlab.files.grids import range_slices
from nntoolbox.matlab.files.import_options import ImportOptions
from nntoolbox.matlab.files.sources import encoding_option, source_of
from nntoolbox.matlab.files.spreadsheets import column_letters
from nntoolbox.matlab.tables.frames import from_pandas
from nntoolbox.matlab.values import Datetime, Table, class_of, is_cell, to_numeric
from nntoolbox.plain.files import Source


def _place(path: Path, opts: ImportOptions, given: dict[str, Any]) -> tuple[dict[str, Any], int, int, int | None]:
    """The options for where the table lies; the line of its names, or 0; and its first and last lines of data."""
    options: dict[str, Any]
    if not opts.is_for_sheet:
        marks, (first, last) = delimiters_in("readtable", opts.Delimiter), to_numeric(opts.DataLines).ravel()[:2]
        decimal = {"decimal": ","} if given.get("DecimalSeparator") == "," else {}
        options = {"sep": r"\s+" if " " in marks else marks[0]} if marks != (",",) else {}
        options |= decimal | dict(encoding_option(path))
        return options, int(opts.VariableNamesLine), int(first), int(last) if np.isfinite(last) else None
    rows, columns = range_slices("readtable", opts.DataRange, first=1)
    sheet = given.get("Sheet", 1)
    options = {} if sheet == 1 else {"sheet_name": str(sheet) if isinstance(sheet, str) else int(sheet) - 1}
    if columns.start or "Range" in given:
        options["usecols"] = (
            f"{column_letters(columns.start)}:{column_letters(columns.start + len(opts.variables) - 1)}"
        )
    line = range_slices("readtable", opts.VariableNamesRange)[0].start + 1 if opts.VariableNamesRange else 0
    return options | {"engine": "calamine"}, line, rows.start + 1, rows.stop


def _ways(path: Path, opts: ImportOptions, given: dict[str, Any], table: Table) -> Iterator[dict[str, Any]]:
    """The options that may give the table, the simplest first."""
    place, line, first, last = _place(path, opts, given)
    dates = [name for name, variable in vars(table).items() if isinstance(variable, Datetime)]
    place |= {"nrows": last - first + 1} if last else {}
    place |= {"parse_dates": dates} if dates and not opts.is_for_sheet else {}
    headings: list[dict[str, Any]] = [{"skiprows": line - 1} if line > 1 else {}] if line == first - 1 > 0 else []
    headings.append({"header": None, "names": list(vars(table))} | ({"skiprows": first - 1} if first > 1 else {}))
    # pandas would take texts such as None and NA for gaps.
    gaps: list[dict[str, Any]] = [{}]
    if any(map(is_cell, vars(table).values())):
        gaps.insert(0, {"keep_default_na": False, "na_values": ["", "NaN"]})
    # The usual parser of older pandas may miss a number's last bit.
    parsers: list[dict[str, Any]] = [{}] if opts.is_for_sheet else [{}, {"float_precision": "round_trip"}]
    for heading, marks, parser in itertools.product(headings, gaps, parsers):
        yield heading | place | marks | parser


def _spelt(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelt, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_spelt(key)}: {_spelt(item)}' for key, item in value.items())}}}"
    return quoted(value) if isinstance(value, str) else str(value)


def frame_source(path: Path, name: Any, opts: ImportOptions, given: dict[str, Any], table: Table) -> Source:
    """A file, with the first way of pandas's that gives the same table."""
    reader: Any = "read_excel" if opts.is_for_sheet else "read_csv"
    for options in _ways(path, opts, given, table):
        with contextlib.suppress(ValueError), warnings.catch_warnings(action="ignore"):
            frame = getattr(library("port", "pandas"), reader)(path, **options)
            changes = {old: new for old, new in zip(frame.columns, vars(table), strict=True) if old != new}
            found, options = (
                from_pandas(frame.rename(columns=changes)),
                options | ({"rename": changes} if changes else {}),
            )
            classes = ([class_of(variable) for variable in vars(x).values()] for x in (found, table))
            if isequaln(found, table) and next(classes) == next(classes):
                return source_of(path, name, (), reader, tuple((key, _spelt(x)) for key, x in options.items()))
    return source_of(path, name, ())
