"""Dates: `datetime`, its parts and its conversions."""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError
from nntoolbox.core.kinds import LOGICAL
from nntoolbox.core.messages import warn
from nntoolbox.core.sizes import size_from
from nntoolbox.matlab.base.arguments import choice, named_options, quiet, to_integer, to_real
from nntoolbox.matlab.base.dates import datenum
from nntoolbox.matlab.language.assignment import assign, parens, update
from nntoolbox.matlab.language.subscripts import field, index
from nntoolbox.matlab.tables.date_reading import dates_in
from nntoolbox.matlab.tables.parts import is_text
from nntoolbox.matlab.values import (
    CalendarDuration,
    Datetime,
    Duration,
    Matrix,
    applied,
    cell_of,
    describe,
    expanded,
    first_outputs,
    method,
    normalized,
    to_numeric,
    to_text,
)
from nntoolbox.matlab.values.coded import known
from nntoolbox.matlab.values.model import two_dimensional
from nntoolbox.matlab.values.time_formats import (
    DAY,
    HOUR,
    MINUTE,
    MONTHS,
    SECOND,
    UNITS,
    WEEKDAYS,
    calendar_parts,
    clock_units,
    days_of_year,
    fields_in,
    moments,
    weekdays,
)
from nntoolbox.matlab.values.times import PARTS

# The number that each count gives to 1 January 1970, and its unit.
_COUNTS = {
    "datenum": (719529, DAY),
    "excel": (25569, DAY),
    "excel1904": (24107, DAY),
    "posixtime": (0, SECOND),
    "juliandate": (2440587.5, DAY),
    "modifiedjuliandate": (40587, DAY),
}
_RELATIVE_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_OPTIONS = {"InputFormat": "", "Format": "", "TimeZone": "", "ConvertFrom": "", "PivotYear": None, "Locale": "en_US"}
_DEFAULT_FORMATS = {"default": "", "defaultdate": "dd-MMM-uuuu"}


def _checked_zone(zone: str) -> str:
    try:
        Datetime(np.zeros((1, 1)), TimeZone=zone).on_clock()
    except (KeyError, ValueError, OSError):
        raise ArgumentError(
            f"datetime: {zone!r} is not a time zone. Use one such as 'UTC' or 'Europe/Paris'."
        ) from None
    return zone


def _report_likely_slip(layout: str) -> None:
    """`datestr` has mm for months and MM for minutes, the other way round."""
    letters = "".join(field[:1] for field, _ in fields_in(layout))
    if re.search("[yud]m|^m[yud]|[Hh]M", letters):
        warn(f"In the format {layout!r}, mm means minutes and MM months. Check that this is meant.")
    elif "D" in letters and "M" in letters and "d" not in letters:
        warn(f"In the format {layout!r}, D means the day of the year. The day of the month is d.")


def with_format(value: Any, given: Any) -> Any:
    layout = str(to_text(given, "Format"))
    if isinstance(value, Datetime):
        layout = _DEFAULT_FORMATS.get(layout, layout)
        _report_likely_slip(layout)
        return replace(value, layout=layout)
    if isinstance(value, Duration) and layout not in UNITS:
        clock_units(layout)
    if isinstance(value, CalendarDuration) and not set("mdt") <= set(layout) <= set("yqmwdt"):
        raise ArgumentError(f"The format of a calendarDuration has m, d and t, and perhaps y, q and w, got {layout!r}.")
    return replace(value, Format=layout)


def _with_zone(dates: Datetime, given: Any) -> Datetime:
    """Dates that had a zone keep their moments, and the others their times on the clock."""
    made = replace(dates, TimeZone=_checked_zone(str(to_text(given, "TimeZone"))))
    return made if made.TimeZone and dates.TimeZone else made.with_clock(dates.on_clock())


@method("update", Datetime, Duration, CalendarDuration)
def _updated(_: str, target: Any, path: tuple[Any, ...], value: Any) -> Any:
    step, rest = path[0], path[1:]
    if isinstance(step, parens):
        return assign(target, *step, value=update(index(target, *step), *rest, value=value) if rest else value)
    value = update(field(target, step), *rest, value=value) if rest else value
    if step == "Format":
        return with_format(target, value)
    if not isinstance(target, Datetime) or step not in (*PARTS, "TimeZone"):
        raise PropertyError(f"A {target.class_name} has no property {step!r} that can be set.")
    if step == "TimeZone":
        return _with_zone(target, value)
    parts = dict(zip(PARTS, calendar_parts(target.on_clock()), strict=True)) | {step: to_real(value, step)}
    return target.with_clock(moments(*expanded(step, *parts.values())))


def _from_parts(values: Sequence[Any]) -> Matrix:
    parts = [to_real(value, "datetime: a part of a date").astype(float) for value in values]
    if len(parts) == 1 and parts[0].shape == (0, 0):
        return parts[0]
    if len(parts) == 1 and parts[0].shape[1:] in ((3,), (6,)):
        parts = [column.reshape(-1, 1) for column in parts[0].T]
    if len(parts) not in (3, 6, 7):
        forms = "(Y,M,D), (Y,M,D,H,MI,S), rows of those, text, or numbers with 'ConvertFrom', such as 'datenum'"
        raise ArgumentError(f"datetime: expected {forms}.")
    parts = expanded("datetime", *parts)
    if any((part != np.floor(part))[np.isfinite(part)].any() for part in parts[:5]):
        raise ArgumentError("datetime: the year, month, day, hour and minute must be whole numbers.")
    with np.errstate(invalid="ignore"):
        return np.asarray(moments(*parts[:6]) + sum(parts[6:]))


def from_count(model: Datetime, values: Any, kind: Any) -> Datetime:
    name = choice("datetime", kind, (*_COUNTS, "yyyymmdd"))
    numbers = to_real(values, "datetime: the numbers").astype(float)
    if name == "yyyymmdd":
        return model.with_clock(_from_parts([numbers // 10_000, numbers // 100 % 100, numbers % 100]))
    # Excel counts a 29 February 1900. A count of days holds little more than milliseconds.
    start, unit = _COUNTS[name]
    elapsed = np.round((numbers + (name == "excel") * (numbers < 60) - start) * unit, 0 if unit == DAY else 3)
    return model.with_clock(elapsed) if name.startswith(("excel", "datenum")) else model.with_numbers(elapsed)


def _present(model: Datetime, word: str) -> Datetime:
    instant = Datetime(np.full((1, 1), time.time() * SECOND), TimeZone=model.TimeZone)
    clock = instant.on_clock() + (0 if model.TimeZone else time.localtime().tm_gmtoff * SECOND)
    return model.with_clock(clock if word == "now" else (clock // DAY + _RELATIVE_DAYS[word]) * DAY)


@base_function("t", any_text=True)
def datetime(*args: Any) -> Datetime:
    """Dates from ``(Y, M, D, H, MI, S)``, rows of those, texts, ``"now"`` or ``"today"``, or counts such as datenums.

    The options are ``Format``, ``InputFormat``, ``ConvertFrom``, ``TimeZone`` and ``PivotYear``.

    >>> datetime("15/01/1997", "InputFormat", "dd/MM/yyyy")
      datetime
    <BLANKLINE>
       15-Jan-1997
    """
    count = next((k for k, x in enumerate(args) if isinstance(x, str) and (k or x in _OPTIONS)), len(args))
    values, options = args[:count] or ("now",), named_options("datetime", args[count:], **_OPTIONS)
    first, layout = values[0], to_text(options["InputFormat"], "datetime: InputFormat")
    if not to_text(options["Locale"], "datetime: Locale").startswith(("en", "system")):
        raise ArgumentError("datetime: the names of months and days are English here, so Locale must be too.")
    shown = layout if to_text(options["Format"], "datetime: Format") == "preserveinput" else options["Format"]
    model = _with_zone(with_format(Datetime(np.empty((0, 0))), shown), options["TimeZone"])
    if len(values) > 1 or not (is_text(first) or isinstance(first, Datetime) or options["ConvertFrom"]):
        return model.with_clock(_from_parts(values))
    if isinstance(first, Datetime):
        return _with_zone(replace(first, layout=model.layout or first.layout), model.TimeZone or first.TimeZone)
    if not is_text(first):
        return from_count(model, first, options["ConvertFrom"])
    if isinstance(first, str) and first.lower() in ("now", *_RELATIVE_DAYS):
        return _present(model, first.lower())
    _report_likely_slip(layout)
    pivot = None if options["PivotYear"] is None else to_integer(options["PivotYear"], "datetime: PivotYear")
    return dates_in(first, model, layout, pivot)


@base_function("t")
def NaT(*args: Any) -> Datetime:
    """Dates that are missing, in an array of some size. ``Format`` and ``TimeZone`` may follow."""
    count = next((k for k, x in enumerate(args) if isinstance(x, str)), len(args))
    named_options("NaT", args[count:], Format="", TimeZone="")
    return datetime(Datetime(two_dimensional(np.full(size_from("NaT", args[:count]), np.nan))), *args[count:])


@base_function("tf", LOGICAL)
def isdatetime(t: Any) -> bool:
    """Whether a value is an array of dates."""
    return isinstance(t, Datetime)


def as_dates(function: str, t: Any) -> Datetime:
    if not isinstance(t, Datetime):
        raise ArgumentTypeError(f"{function}: expected a datetime array, got {describe(t)}.")
    return t


def _clock(function: str, t: Any) -> Matrix:
    """The times on the clock of dates, or of serial days or texts."""
    if isinstance(t, Datetime):
        return t.on_clock()
    return from_count(Datetime(np.empty((0, 0))), datenum(t) if is_text(t) else to_real(t, function), "datenum").numbers


@base_function("tf")
def isnat(t: Any) -> Any:
    """Which dates are missing."""
    return normalized(np.isnan(as_dates("isnat", t).numbers))


def _part(place: int) -> Callable[[Matrix], Matrix]:
    return lambda clock: calendar_parts(clock)[place]


def _spelt(names: Sequence[str], number: Callable[[Matrix], Matrix], length: int | None) -> Callable[[Matrix], Any]:
    return lambda clock: cell_of((("", *names)[k][:length] for k in known(number(clock)).T.flat), clock.shape)


def _week(clock: Matrix, days: Matrix) -> Matrix:
    """Weeks start on Sundays, and the first is that of the first day."""
    return np.asarray(np.floor((days - weekdays(clock) + 6) / 7) + 1)


def _part_function(name: str, /, **kinds: Callable[[Matrix], Any]) -> Any:
    usual = next(iter(kinds))

    def part(t: Any, kind: Any = usual) -> Any:
        with np.errstate(invalid="ignore"):
            return normalized(kinds[choice(name, kind, kinds)](_clock(name, t)))

    part.__name__ = part.__qualname__ = name
    part.__doc__ = f"The {name} of each date" + (f", as one of {', '.join(kinds)}." if len(kinds) > 1 else ".")
    return base_function("y")(part)


year = _part_function("year", iso=_part(0))
quarter = _part_function("quarter", number=lambda clock: (_part(1)(clock) + 2) // 3)
month = _part_function(
    "month", monthofyear=_part(1), name=_spelt(MONTHS, _part(1), None), shortname=_spelt(MONTHS, _part(1), 3)
)
week = _part_function(
    "week", weekofyear=lambda clock: _week(clock, days_of_year(clock)), weekofmonth=lambda x: _week(x, _part(2)(x))
)
day = _part_function(
    "day",
    dayofmonth=_part(2),
    dayofweek=weekdays,
    dayofyear=days_of_year,
    name=_spelt(WEEKDAYS, weekdays, None),
    shortname=_spelt(WEEKDAYS, weekdays, 3),
)
hour = _part_function("hour", hourofday=_part(3))
minute = _part_function("minute", minuteofhour=_part(4))
second = _part_function("second", secondofminute=_part(5), secondofday=lambda clock: clock % DAY / SECOND)


@base_function("number name")
def weekday(t: Any, form: Any = "short", *, nargout: int = 1) -> Any:
    """The day of the week, of which Sunday is the first, and its ``"short"`` or ``"long"`` name."""
    length, clock = 3 if choice("weekday", form, ("short", "long")) == "short" else None, _clock("weekday", t)
    names = applied("char", _spelt(WEEKDAYS, weekdays, length)(clock)) if nargout > 1 else None
    return first_outputs("weekday", nargout, weekdays(clock), names)


@base_function("tf")
def isweekend(t: Any) -> Any:
    """Which dates are Saturdays or Sundays."""
    return normalized(np.isin(weekdays(as_dates("isweekend", t).on_clock()), (1, 7)))


@base_function("E")
@quiet
def eomday(Y: Any, M: Any) -> Any:
    """The last day of a month."""
    return normalized((_from_parts([Y, to_numeric(M, "eomday: the month") + 1, 1]) - _from_parts([Y, M, 1])) / DAY)


@base_function("y m d")
def ymd(t: Any, *, nargout: int = 1) -> Any:
    """The year, month and day of each date."""
    return first_outputs("ymd", nargout, *calendar_parts(as_dates("ymd", t).on_clock())[:3])


@base_function("h m s")
def hms(t: Any, *, nargout: int = 1) -> Any:
    """The hours, minutes and seconds of dates or durations."""
    if isinstance(t, Duration):
        parts = (
            np.trunc(t.numbers / HOUR),
            np.trunc(np.fmod(t.numbers, HOUR) / MINUTE),
            np.fmod(t.numbers, MINUTE) / SECOND,
        )
        return first_outputs("hms", nargout, *parts)
    return first_outputs("hms", nargout, *calendar_parts(as_dates("hms", t).on_clock())[3:])


@base_function("T")
def timeofday(t: Any) -> Duration:
    """The time since midnight."""
    dates = as_dates("timeofday", t)
    return Duration(dates.numbers - dates.with_clock(dates.on_clock() // DAY * DAY).numbers)


def to_count(function: str, t: Any, kind: str) -> Any:
    dates, (start, unit) = as_dates(function, t), _COUNTS[kind]
    numbers = (dates.on_clock() if kind.startswith(("excel", "datenum")) else dates.numbers) / unit + start
    return normalized(numbers - (kind == "excel") * (numbers < 61))


@base_function("p")
def posixtime(t: Any) -> Any:
    """The seconds since 1970."""
    return to_count("posixtime", t, "posixtime")


@base_function("e")
def exceltime(t: Any) -> Any:
    """Excel's serial days."""
    return to_count("exceltime", t, "excel")


@base_function("X")
def convertTo(t: Any, kind: Any) -> Any:
    """Dates as a count that `datetime` can convert from, such as ``"datenum"`` or ``"posixtime"``."""
    name = choice("convertTo", kind, (*_COUNTS, "yyyymmdd"))
    return yyyymmdd(t) if name == "yyyymmdd" else to_count("convertTo", t, name)


@base_function("d")
def juliandate(t: Any) -> Any:
    """Julian dates."""
    return to_count("juliandate", t, "juliandate")


@base_function("d")
def yyyymmdd(t: Any) -> Any:
    """Each date as a number such as 19970115."""
    years, months, days = calendar_parts(as_dates("yyyymmdd", t).on_clock())[:3]
    return normalized(years * 10_000 + months * 100 + days)


@method("datenum datestr datevec", Datetime, Duration)
def _as_serial_days(function: str, t: Any, *options: Any, **named: Any) -> Any:
    days = normalized(t.numbers / DAY) if isinstance(t, Duration) else to_count(function, t, "datenum")
    if function == "datenum" and not options:
        return days
    return applied(
        function, to_numeric(days).reshape(-1, 1, order="F") if function == "datestr" else days, *options, **named
    )
