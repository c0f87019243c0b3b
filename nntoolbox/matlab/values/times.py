"""Points in time, lengths of time, and lengths in the calendar."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from nntoolbox.core.errors import PropertyError, suggestion
from nntoolbox.core.extras import library
from nntoolbox.core.workspace import current
from nntoolbox.matlab.values.arrays import normalized
from nntoolbox.matlab.values.coded import Coded, known
from nntoolbox.matlab.values.layout import Format
from nntoolbox.matlab.values.model import Matrix
from nntoolbox.matlab.values.time_formats import DAY, HOUR, MINUTE, SECOND, calendar_parts, date_texts, duration_text

PARTS = ("Year", "Month", "Day", "Hour", "Minute", "Second")


def pandas_zone(zone: str) -> str:
    return "tzlocal()" if zone == "local" else zone


def _rezoned(numbers: Matrix, source: str, target: str) -> Matrix:
    """What the clocks of one zone show when those of another show these times."""
    if source == target or not (source and target):
        return numbers
    pandas = library("datetime", "pandas")
    times = pandas.DatetimeIndex(known(numbers.ravel()).astype("M8[ms]"))
    zones = pandas_zone(source), pandas_zone(target)
    placed = times.tz_localize(zones[0], ambiguous=np.zeros(len(times), bool), nonexistent=pandas.Timedelta(hours=1))
    shifts = (placed.tz_convert(zones[1]).tz_localize(None) - times) / pandas.Timedelta(milliseconds=1)
    return np.asarray(numbers + shifts.to_numpy().reshape(numbers.shape))


@dataclass(frozen=True, eq=False, repr=False)
class Datetime(Coded):
    """Milliseconds since 1970: in UTC if there is a time zone, and else on the clock."""

    layout: str = ""  # by default, the time is shown if there is any
    TimeZone: str = ""

    class_name, to_numbers = "datetime", "datenum, or its parts such as year and month"

    def on_clock(self) -> Matrix:
        return _rezoned(self.numbers, "UTC", self.TimeZone)

    def with_clock(self, numbers: Any) -> Self:
        return self.with_numbers(_rezoned(np.asarray(numbers, float), self.TimeZone, "UTC"))

    @property
    def Format(self) -> str:
        if self.layout:
            return self.layout
        clock = self.on_clock()
        return "dd-MMM-uuuu HH:mm:ss" if (clock[np.isfinite(clock)] % DAY).any() else "dd-MMM-uuuu"

    def __getattr__(self, name: str) -> Any:
        if name not in PARTS:
            raise PropertyError(f"A datetime has no property {name!r}.{suggestion(name, (*PARTS, 'Format'))}")
        return normalized(calendar_parts(self.on_clock())[PARTS.index(name)])

    def texts(self) -> list[str]:
        clock = self.on_clock().ravel(order="F")
        return date_texts(self.Format, clock, clock - self.numbers.ravel(order="F") if self.TimeZone else None)


@dataclass(frozen=True, eq=False, repr=False)
class Duration(Coded):
    """Milliseconds."""

    Format: str = "hh:mm:ss"

    class_name, to_numbers, filler = "duration", "seconds, minutes, hours or days", 0.0

    def texts(self) -> list[str]:
        digits = 15 if current()[Format].digits == "long" else 5
        return [duration_text(self.Format, number, digits) for number in self.numbers.ravel(order="F").tolist()]


@dataclass(frozen=True, eq=False, repr=False)
class CalendarDuration(Coded):
    """Months as real parts and days as imaginary ones, since the two add and scale separately."""

    Format: str = "ymdt"

    class_name, to_numbers, filler = "calendarDuration", "caldays, calmonths or calyears", 0.0

    def texts(self) -> list[str]:
        return [self._text(complex(number)) for number in self.numbers.ravel(order="F").tolist()]

    def _text(self, number: complex) -> str:
        if not math.isfinite(abs(number)):
            return "NaN"
        words: list[str] = []
        time = round(math.fmod(number.imag, 1) * DAY, 3)
        for rest, units in ((number.real, {"y": 12, "q": 3, "mo": 1}), (number.imag, {"w": 7, "d": 1})):
            for unit, size in units.items():
                count = int(rest / size) if unit[0] in self.Format else 0
                words, rest = words + [f"{count}{unit}"] * bool(count), rest - count * size
        if time:
            hours, minutes = int(time / HOUR), int(math.fmod(time, HOUR) / MINUTE)
            words.append(f"{hours}h {minutes}m {math.fmod(time, MINUTE) / SECOND:g}s")
        return " ".join(words) or "0d"
