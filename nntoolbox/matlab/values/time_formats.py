"""The calendar, and the formats of `datetime` and `duration`. Time is counted in milliseconds, and dates from 1970."""

import functools
import math
import re
from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

import numpy as np

from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.values.coded import known
from nntoolbox.matlab.values.model import Matrix

SECOND, MINUTE, HOUR, DAY = 1000, 60_000, 3_600_000, 86_400_000
UNITS = {"y": 365.2425 * DAY, "d": DAY, "h": HOUR, "m": MINUTE, "s": SECOND}
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")

_FIELD = re.compile(r"'([^']*)'|(([a-zA-Z])\3*)|([^'a-zA-Z]+)")
_CLOCK = re.compile(r"(dd:hh:mm:ss|hh:mm:ss|mm:ss|hh:mm)(?:\.(S{1,9}))?")
_UNIT_NAMES = {"y": ("yr", "yrs"), "d": ("day", "days"), "h": ("hr", "hr"), "m": ("min", "min"), "s": ("sec", "sec")}
_NUMBERED = {"y": "year", "u": "year", "M": "month", "d": "day", "H": "hour", "h": "hour", "m": "minute", "s": "second"}


def moments(year: Any, month: Any, day: Any, hour: Any = 0, minute: Any = 0, second: Any = 0) -> Matrix:
    """The milliseconds of dates. A part that is out of its range carries over."""
    months = np.asarray((year - 1970) * 12 + month - 1, float)
    firsts = known(months).astype("M8[M]").astype("M8[D]").astype(np.int64)
    days = np.where(np.isfinite(months), firsts, months) + day - 1
    return np.asarray(days * DAY + hour * HOUR + minute * MINUTE + second * SECOND)


@np.errstate(invalid="ignore")
def calendar_parts(numbers: Matrix) -> list[Matrix]:
    """The year, month, day, hour, minute and second of each moment."""
    days, time = np.divmod(numbers, DAY)
    dates, gaps = known(days).astype("M8[D]"), time * 0
    months = dates.astype("M8[M]")
    year, month = np.divmod(months.astype(np.int64), 12)
    day = (dates - months).astype(np.int64) + 1
    return [year + 1970 + gaps, month + 1 + gaps, day + gaps, time // HOUR, time // MINUTE % 60, time % MINUTE / SECOND]


@np.errstate(invalid="ignore")
def weekdays(numbers: Matrix) -> Matrix:
    """Sunday is 1."""
    return np.asarray((numbers // DAY + 4) % 7 + 1)


@np.errstate(invalid="ignore")
def days_of_year(numbers: Matrix) -> Matrix:
    return np.asarray((numbers - moments(calendar_parts(numbers)[0], 1, 1)) // DAY + 1)


def fields_in(layout: str) -> Iterator[tuple[str, str]]:
    """Each field of a format and no text, or no field and a literal text."""
    for quoted, field, letter, literal in _FIELD.findall(layout):
        if letter and letter not in "yuMdDeHhmsSaQzZxX":
            raise ArgumentError(f"The format {layout!r} has the symbol {letter!r}. Put literal letters in quotes.")
        yield field, "" if field else quoted or literal or "'"


def _names(names: Sequence[str], numbers: Matrix, width: int) -> list[str]:
    return [names[number - 1][: {3: 3, 4: None}.get(width, 1)] for number in known(numbers).tolist()]


def _zone_texts(field: str, offsets: Matrix | None, count: int) -> list[str]:
    if offsets is None:
        return ["*" * len(field)] * count
    mark = ":" if (len(field) in (3, 5) and field[0] in "xX") or len(field) == 5 else ""
    texts = [
        f"{'-' if m < 0 else '+'}{abs(m) // 60:02}{mark}{abs(m) % 60:02}" for m in known(offsets / MINUTE).tolist()
    ]
    if field[0] == "z":
        return [f"UTC{text}" if offset else "UTC" for text, offset in zip(texts, offsets, strict=True)]
    return [text if offset or field[0] != "X" else "Z" for text, offset in zip(texts, offsets, strict=True)]


def _field_texts(field: str, numbers: Matrix, parts: list[Matrix]) -> list[str]:
    (year, month, day, hour, minute, second), letter, width = parts, field[0], len(field)
    if letter in "Me" and width > 2:
        return _names(MONTHS, month, width) if letter == "M" else _names(WEEKDAYS, weekdays(numbers), width)
    if letter == "a":
        return ["AM" if number < 12 else "PM" for number in hour.tolist()]
    if letter == "Q" and width > 2:
        return [f"Q{number}" for number in known((month + 2) // 3).tolist()]
    if letter == "S":
        return [f"{number:06}000"[:width] for number in known(np.rint(second % 1 * 1e6).clip(max=999_999)).tolist()]
    values = {"M": month, "d": day, "H": hour, "h": (hour - 1) % 12 + 1, "m": minute, "s": second}
    values |= {"Q": (month + 2) // 3, "e": weekdays(numbers)} | dict.fromkeys("yu", year % 100 if width == 2 else year)
    return [
        f"{number:0{width}}" for number in known(values[letter] if letter != "D" else days_of_year(numbers)).tolist()
    ]


def date_texts(layout: str, numbers: Matrix, offsets: Matrix | None = None) -> list[str]:
    """Times on the clock in a format such as ``yyyy-MM-dd HH:mm``. `offsets` are from UTC, if they have a zone."""
    parts, columns = calendar_parts(numbers), [[""] * len(numbers)]
    for field, literal in fields_in(layout):
        if field and field[0] in "zZxX":
            columns.append(_zone_texts(field, offsets, len(numbers)))
        else:
            columns.append(_field_texts(field, numbers, parts) if field else [literal] * len(numbers))
    rows = zip(numbers.tolist(), map("".join, zip(*columns, strict=True)), strict=True)
    return [text if math.isfinite(number) else _not_finite(number, "NaT") for number, text in rows]


def _not_finite(number: float, missing: str) -> str:
    return missing if math.isnan(number) else "Inf" if number > 0 else "-Inf"


def _field_pattern(field: str) -> str:
    letter, width = field[0], len(field)
    if letter == "M" and width > 2:
        return f"(?P<name>{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)})"
    if letter in "yu":
        return r"(?P<year>\d{4})" if width == 4 else r"(?P<year>\d{4}(?!\d)|\d\d)"
    if letter in _NUMBERED:
        return rf"(?P<{_NUMBERED[letter]}>\d\d?)"
    if letter in "zZxX":
        return r"(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)"
    others = {"S": r"(?P<fraction>\d+)", "a": "(?P<half>[AP]M)", "D": r"(?P<day_of_year>\d{1,3})", "e": r"\w+"}
    return others.get(letter, r"Q?(?P<quarter>[1-4])")


@functools.lru_cache(maxsize=256)
def date_pattern(layout: str) -> re.Pattern[str]:
    parts = (
        _field_pattern(field) if field else re.escape(text).replace("\\ ", " +") for field, text in fields_in(layout)
    )
    try:
        return re.compile("".join(parts), re.IGNORECASE)
    except re.error:
        raise ArgumentError(f"The format {layout!r} has a field twice. Months are MM, and minutes mm.") from None


def _vector(found: dict[str, str], today: date, pivot_year: int) -> list[float]:
    """The six parts of a date, and the minutes to add: for a day of the year, and to reach UTC."""
    if not found.keys() & {"year", "month", "name", "day"}:
        found |= {"month": str(today.month), "day": str(today.day)}
    year, hour = int(found.get("year", today.year)), int(found.get("hour", 0))
    if len(found.get("year", "")) == 2:
        year = pivot_year + (year - pivot_year) % 100
    month = int(found.get("month", 3 * int(found.get("quarter", 1)) - 2))
    if "name" in found:
        month = [name[:3] for name in MONTHS].index(found["name"][:3].title()) + 1
    if "half" in found and hour <= 12:
        hour = hour % 12 + 12 * (found["half"].upper() == "PM")
    second = float(f"{found.get('second', 0)}.{found.get('fraction', 0)}")
    later = (int(found.get("day_of_year", 1)) - 1) * 1440
    if (zone := found.get("zone", "Z"))[0] in "+-":
        later -= int(zone[:3]) * 60 + int(zone[0] + (zone[3:].lstrip(":") or "0"))
    return [year, month, int(found.get("day", 1)), hour, int(found.get("minute", 0)), second, later]


def read_dates(layout: str, texts: Sequence[str], pivot_year: int | None = None) -> Matrix:
    """The moments of texts, and NaN for each that does not fit the format or is not in the calendar."""
    pattern, today = date_pattern(layout), date.today()
    pivot = today.year - 50 if pivot_year is None else pivot_year
    matches = (pattern.fullmatch(text.strip()) for text in texts)
    vectors = [_vector(match.groupdict(), today, pivot) if match else [math.nan] * 7 for match in matches]
    *parts, later = np.array(vectors, float).reshape(-1, 7).T
    numbers = moments(*parts)
    is_real = (np.array(calendar_parts(numbers)[:5]) == parts[:5]).all(axis=0)
    return np.where(is_real, numbers + later * MINUTE, np.nan)


def clock_units(layout: str) -> tuple[list[float], int]:
    """The units of a duration's format such as ``hh:mm:ss.SS``, and its decimals."""
    if not (found := _CLOCK.fullmatch(layout)):
        known_ones = "y, d, h, m, s, dd:hh:mm:ss, hh:mm:ss, hh:mm or mm:ss"
        raise ArgumentError(f"{layout!r} is not a format of durations. Use {known_ones}.")
    return [UNITS[field[0]] for field in found[1].split(":")], len(found[2] or "")


def duration_text(layout: str, number: float, digits: int) -> str:
    if layout in UNITS:
        count = number / UNITS[layout]
        shown = f"{count:.{digits}g}" if math.isfinite(count) else _not_finite(count, "NaN")
        return f"{shown} {_UNIT_NAMES[layout][abs(count) != 1]}"
    (units, decimals), fields = clock_units(layout), []
    if not math.isfinite(number):
        return _not_finite(number, "NaN")
    rest = round(abs(number) * 1e6)  # nanoseconds
    for unit in units:
        count, rest = divmod(rest, round(unit * 1e6))
        fields += [f"{count:02}"] if count or unit != DAY else []
    return "-" * (number < 0) + ":".join(fields) + f".{rest:09}"[: decimals and decimals + 1]
