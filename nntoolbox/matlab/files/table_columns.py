"""A column of a file's cells as a variable of a table: telling its class, and converting it."""

import contextlib
import datetime
import math
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import dtype_named
from nntoolbox.matlab.files.grids import Grid
from nntoolbox.matlab.files.import_options import VARIABLE_SETTINGS
from nntoolbox.matlab.files.splitting import number_in
from nntoolbox.matlab.tables.categories import categorical
from nntoolbox.matlab.tables.date_reading import CLOCK_TIME, WITH_UNIT, milliseconds_in, usual_dates, with_other_times
from nntoolbox.matlab.tables.dates import datetime as dates_of
from nntoolbox.matlab.tables.dates import from_count, with_format
from nntoolbox.matlab.tables.missing import replaced
from nntoolbox.matlab.tables.parts import column_cells, names_in
from nntoolbox.matlab.values import MISSING, Datetime, Duration, Matrix, cast_to, strings_of
from nntoolbox.matlab.values.coded import numbers_of
from nntoolbox.matlab.values.time_formats import DAY, read_dates

_WITH_COMMA = re.compile(r"[-+]?[\d.]*\d,[\d,.]+(?:[eE][-+]?\d+)?")
_NUMBER_INSIDE = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_STARTS_AS_TIME = re.compile(r"\d+[-/:]\w+|\d+\.\d+\.\d|[A-Za-z]{3,9} \d\d?,? \d|\d\d? [A-Za-z]{3,9} \d")
_TRUTHS = {"true": 1.0, "t": 1.0, "false": 0.0, "f": 0.0}


class Column(NamedTuple):
    """The cells of one column of a `Grid`."""

    words: Matrix
    numbers: Matrix
    is_number: Matrix
    is_label: Matrix

    def texts(self) -> list[str]:
        return [word if type(word) is str else cell_text(word) for word in self.words.tolist()]


def column_of(grid: Grid, place: int) -> Column:
    if place < grid.words.shape[1]:
        return Column(*(matrix[:, place] for matrix in (grid.words, grid.numbers, grid.is_number, grid.is_label)))
    return Column(np.full(len(grid), "", object), np.full(len(grid), np.nan), *np.zeros((2, len(grid)), bool))


def cell_date(word: datetime.date) -> Datetime:
    return dates_of(*word.timetuple()[:6], getattr(word, "microsecond", 0) / 1000)


def cell_text(word: Any) -> str:
    if isinstance(word, datetime.date):
        return cell_date(word).texts()[0]
    return f"{word:.15g}" if isinstance(word, float | int) else str(word)


def looks_like_data(grid: Grid) -> Matrix:
    """The cells that hold a number in any spelling, a date or a time."""
    found, labels = grid.is_number.copy(), grid.words[grid.is_label].tolist()
    found[grid.is_label] = [bool(_STARTS_AS_TIME.match(text) or _WITH_COMMA.fullmatch(text)) for text in labels]
    return found


def _of_sheet(cells: Matrix) -> str:
    kinds = [type(cell) for cell in cells.tolist()]
    dates = kinds.count(datetime.date) + kinds.count(datetime.datetime)
    return "datetime" if 2 * dates > len(kinds) else "logical" if set(kinds) == {bool} else "double"


def detected(column: Column, name: str, decimal: str) -> dict[str, Any]:
    """The settings under which a column is read: as what most of its cells are."""
    labels = column.words[column.is_label].tolist()
    commas = [text for text in labels if _WITH_COMMA.fullmatch(text)]
    if commas and len(commas) == len(labels) and decimal == ".":
        advice = "Give 'DecimalSeparator', ',' or 'ThousandsSeparator', ',' to read numbers."
        warn(f"The variable {name!r} holds {commas[0]!r}, and so is read as text. {advice}")
        return {}
    if not column.is_number.any() and not labels and any(word.isalpha() for word in column.words):
        return {}  # With no number beside it, None is as likely to be a category.
    if column.is_number.sum() >= len(labels):
        kind = _of_sheet(column.words[column.is_number])
        return {"Type": "double" if kind == "logical" and not column.is_number.all() else kind}
    if all(CLOCK_TIME.fullmatch(text) for text in labels):
        return {"Type": "duration"}
    if all(map(WITH_UNIT.fullmatch, labels)):
        return {"Type": "duration", "DurationFormat": labels[0].split()[1][0]}
    if all(re.fullmatch(r"\d\d?:[0-5]\d", text) for text in labels):
        return {"Type": "duration", "InputFormat": "hh:mm"}
    if _STARTS_AS_TIME.match(labels[0]) and (found := usual_dates(labels)) and np.isnan(found[0]).mean() < 0.5:
        return {"Type": "datetime", "InputFormat": found[1], "DatetimeFormat": found[1]}
    return {}


def times_in(column: Column) -> dict[int, Any]:
    """By their rows, the texts of a column that are dates or durations."""
    is_time = column.is_label.copy()
    is_time[is_time] = [bool(_STARTS_AS_TIME.match(text)) for text in column.words[is_time]]
    part = Column(*(matrix[is_time] for matrix in column))
    if not is_time.any() or "Type" not in (found := detected(part, "", ",")):
        return {}
    times = _times(part, VARIABLE_SETTINGS | found)
    pairs = zip(np.flatnonzero(is_time).tolist(), times.numbers.ravel().tolist(), strict=True)
    return {row: times.with_numbers(number) for row, number in pairs if not math.isnan(number)}


def _bare(text: str, settings: Mapping[str, Any]) -> str:
    if settings["WhitespaceRule"] in ("trim", "trimleading"):
        text = text.lstrip()
    if settings["WhitespaceRule"] in ("trim", "trimtrailing"):
        text = text.rstrip()
    return text


def _texts(column: Column, settings: Mapping[str, Any], wanted: Matrix | slice = slice(None)) -> list[str]:
    texts = [_bare(text, settings) for text in column._replace(words=column.words[wanted]).texts()]
    for prefix in names_in(settings["Prefixes"], "Prefixes"):
        texts = [text.removeprefix(prefix) for text in texts]
    for suffix in names_in(settings["Suffixes"], "Suffixes"):
        texts = [text.removesuffix(suffix) for text in texts]
    return texts


def _number(text: str, settings: Mapping[str, Any]) -> complex:
    # Beside decimal commas, a point is no decimal mark.
    marks = str.maketrans({".": settings["DecimalSeparator"], settings["DecimalSeparator"]: ".", "−": "-"})
    text = text.replace(settings["ThousandsSeparator"], "").translate(marks)
    if settings["TrimNonNumeric"] and (inside := _NUMBER_INSIDE.search(text)):
        text = inside[0]
    if settings["Type"] == "logical" and text.lower() in _TRUTHS:
        return _TRUTHS[text.lower()]
    number = number_in(text.strip())
    return np.nan if number is None else number


def _numbers(column: Column, settings: Mapping[str, Any]) -> Matrix:
    numbers, again = np.where(column.is_number, column.numbers, np.nan), column.is_label
    if settings["ThousandsSeparator"] == "." or settings["DecimalSeparator"] != ".":
        again = again | (column.is_number & np.array([type(word) is str for word in column.words], bool))
    numbers[again] = np.real([_number(text, settings) for text in _texts(column, settings, again)])
    return numbers


def _in_class(kind: str, numbers: Matrix, column: Column) -> Matrix:
    if kind == "logical":
        return np.asarray(np.nan_to_num(numbers) != 0)
    made = cast_to(numbers, dtype_named("readtable", kind))
    for row in np.flatnonzero(abs(numbers) >= 2**53) if kind.endswith("int64") else ():  # A double drops digits.
        with contextlib.suppress(ValueError, OverflowError):
            made[row] = int(column.words[row])
    return made


def _times(column: Column, settings: Mapping[str, Any]) -> Any:
    """A sheet has its dates and times as numbers of days, and any file may have them as text."""
    is_days, layout = np.array([type(word) is not str for word in column.words], bool), str(settings["InputFormat"])
    texts, days = _texts(column, settings, ~is_days), np.where(is_days, column.numbers.real, np.nan).reshape(-1, 1)
    if settings["Type"] == "duration":
        numbers = np.round(days * DAY)
        numbers[~is_days, 0] = [milliseconds_in(text, layout) for text in texts]
        return with_format(Duration(numbers), settings["DurationFormat"] or layout or "hh:mm:ss")
    model = dates_of(np.empty((0, 0)), "Format", settings["DatetimeFormat"] or layout, "TimeZone", settings["TimeZone"])
    numbers = from_count(Datetime(days), days, "excel").numbers
    if layout:
        numbers[~is_days, 0] = with_other_times(read_dates(layout, texts), layout, texts)
    elif found := usual_dates(texts):
        numbers[~is_days, 0] = found[0]
    return model.with_clock(numbers)


def converted(column: Column, settings: Mapping[str, Any]) -> tuple[Any, Matrix, Matrix]:
    """The variable, the rows in which it is missing, and those that could not be converted."""
    kind, marks = settings["Type"], names_in(settings["TreatAsMissing"], "TreatAsMissing")
    is_missing = np.asarray(column.words == "") | (np.isin(_texts(column, settings), marks) if marks else False)
    is_wrong = np.zeros(len(is_missing), bool)
    if kind in ("char", "string", "categorical"):
        is_kept = is_missing & (column.words == "") & (settings["EmptyFieldRule"] == "auto")
        texts = [
            text if not gap else MISSING if kind == "string" else ""
            for text, gap in zip(_texts(column, settings), is_missing & ~is_kept, strict=True)
        ]
        variable = strings_of(texts, (-1, 1)) if kind == "string" else column_cells(texts)
        if kind == "categorical":
            listed = [] if settings["Categories"] is None else [settings["Categories"]]
            variable = categorical(
                variable, *listed, "Ordinal", settings["Ordinal"], "Protected", settings["Protected"]
            )
    else:
        column = column._replace(
            words=np.where(is_missing, "", column.words),
            is_number=column.is_number & ~is_missing,
            is_label=column.is_label & ~is_missing,
        )
        variable = (
            _times(column, settings) if kind in ("datetime", "duration") else _numbers(column, settings).reshape(-1, 1)
        )
        is_unknown = np.isnan(numbers_of(variable)).ravel()
        is_wrong = is_unknown & (column.is_label | (column.is_number & ~np.isnan(column.numbers)))
        is_wrong[is_wrong] = [not str(word).startswith(("NaT", "NaN")) for word in column.words[is_wrong]]
        is_missing = is_unknown & ~is_wrong
        if isinstance(variable, np.ndarray):
            variable = _in_class(kind, variable, column)
    if settings["FillValue"] is not None:
        variable = replaced(variable, (is_missing | is_wrong).reshape(-1, 1), settings["FillValue"])
    return variable, is_missing, is_wrong
