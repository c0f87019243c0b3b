"""Texts as dates and durations, in a given format or in the usual one that fits them."""

import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.text_arrays import text_array
from nntoolbox.matlab.values import MISSING, Datetime, Duration, Matrix
from nntoolbox.matlab.values.time_formats import UNITS, clock_units, date_pattern, read_dates

_DAYS = (
    *("dd-MMM-uuuu", "uuuu-MM-dd", "MM/dd/uuuu", "dd/MM/uuuu", "uuuu/MM/dd", "dd.MM.uuuu", "MMMM d, uuuu"),
    *("MMM d uuuu", "d MMMM uuuu", "dd-MMM-uu", "MM/dd/uu", "dd/MM/uu", "dd-MM-uuuu", "MM-dd-uuuu", "uuuu-MMM-dd"),
)
_TIMES = ("HH:mm:ss", "HH:mm", "HH:mm:ss.SSS", "hh:mm:ss a", "hh:mm a")
_USUAL = (
    *_DAYS,
    *map(" ".join, itertools.product(_DAYS, _TIMES)),
    *(f"uuuu-MM-dd'T'{time}" for time in _TIMES[:3]),
    *_TIMES,
)
CLOCK_TIME = re.compile(r"-?(?:\d+:)?\d+:[0-5]\d:[0-5]\d(?:\.\d+)?")
WITH_UNIT = re.compile(r"(NaN|-?\d+\.?\d*(?:e[-+]\d+)?) (yr|day|hr|min|sec)s?")


def is_no_date(text: str) -> bool:
    return text is MISSING or text.strip() in ("", "NaT")


def usual_dates(texts: Sequence[str], pivot_year: int | None = None) -> tuple[Matrix, str] | None:
    """The moments of texts, in the usual format that fits the first and most of the others, and that format."""
    first = next((text.strip() for text in texts if not is_no_date(text)), "")
    if not (re.search(r"\d", first) and re.search("[-/.: ]", first)):
        return None
    tries = [(read_dates(x, texts, pivot_year), x) for x in _USUAL if date_pattern(x).fullmatch(first)]
    if not (tries := sorted(tries, key=lambda found: np.isnan(found[0]).sum())) or np.isnan(tries[0][0]).all():
        return None
    (numbers, layout), rivals = tries[0], tries[1:2]
    if any(np.isnan(x).sum() == np.isnan(numbers).sum() and not np.array_equal(x, numbers, True) for x, _ in rivals):
        message = f"The dates fit both {layout!r} and {rivals[0][1]!r}, and were read as the first."
        warn(f"{message} Give their InputFormat.", "MATLAB:datetime:AmbiguousDateString")
    return with_other_times(numbers, layout, texts, pivot_year), layout


def with_other_times(numbers: Matrix, layout: str, texts: Sequence[str], pivot_year: int | None = None) -> Matrix:
    """Moments with their gaps read again with any usual time of day, as spreadsheets leave that out at midnight."""
    gaps = [k for k in np.flatnonzero(np.isnan(numbers)).tolist() if not is_no_date(texts[k])]
    day = next((x for x in _DAYS if layout.split(" H")[0].split(" h")[0] == x), None)
    for other in [day, *(f"{day} {time}" for time in _TIMES)] if gaps and day else []:
        numbers[gaps] = np.fmin(numbers[gaps], read_dates(other, [texts[k] for k in gaps], pivot_year))
    return numbers


def dates_in(value: Any, model: Datetime, layout: str = "", pivot_year: int | None = None) -> Datetime:
    """Texts as dates with the model's format and zone. Without a `layout`, they may be in that format too."""
    grid = text_array(value, "datetime: the dates")
    texts = grid.ravel().tolist()
    used = layout or model.layout
    numbers = read_dates(used, texts, pivot_year) if used else np.full(len(texts), np.nan)
    if np.isnan(numbers).all() and not layout and (found := usual_dates(texts, pivot_year)):
        numbers, used = found
    if np.isnan(numbers).all() and (unread := [text for text in texts if not is_no_date(text)]):
        advice = f" in the format {layout!r}." if layout else ". Give its 'InputFormat', as in 'dd/MM/yyyy HH:mm'."
        raise ArgumentError(f"datetime: cannot read {unread[0]!r} as a date{advice}")
    if "zone" not in date_pattern(used).groupindex:
        return model.with_clock(numbers.reshape(grid.shape))
    if not model.TimeZone:
        raise ArgumentError("datetime: dates that are written with a time zone need the option TimeZone.")
    return model.with_numbers(numbers.reshape(grid.shape))


def milliseconds_in(text: str, layout: str) -> float:
    if count := WITH_UNIT.fullmatch(text.strip()):
        return float(count[1]) * UNITS[count[2][0]]
    fields = text.strip().lstrip("-").split(":")
    units = clock_units(layout or ("dd:hh:mm:ss" if len(fields) == 4 else "hh:mm:ss"))[0]
    if len(fields) != len(units) or not re.fullmatch(r"-?\d+(?::\d+)+(?:\.\d+)?", text.strip()):
        return np.nan
    return sum(float(field) * unit for field, unit in zip(fields, units, strict=True)) * (-1 if "-" in text else 1)


def durations_in(value: Any, layout: str = "") -> Duration:
    grid = text_array(value, "duration: the texts")
    numbers = np.array([milliseconds_in(text, layout) for text in grid.flat]).reshape(grid.shape)
    if np.isnan(numbers).all() and (unread := [text for text in grid.flat if not is_no_date(text)]):
        raise ArgumentError(f"duration: cannot read {unread[0]!r} as {layout or 'hh:mm:ss'}. Give its 'InputFormat'.")
    return Duration(numbers, layout or "hh:mm:ss")
