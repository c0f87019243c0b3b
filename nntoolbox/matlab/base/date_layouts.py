"""Dates as text, in layouts such as ``yyyy-mm-dd HH:MM``. The names of months and days are English everywhere."""

import functools
import re
from collections.abc import Sequence
from datetime import date

from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.values.time_formats import MONTHS

NUMBERED_LAYOUTS = (
    *("dd-mmm-yyyy HH:MM:SS", "dd-mmm-yyyy", "mm/dd/yy", "mmm", "m", "mm", "mm/dd", "dd", "ddd", "d"),
    *("yyyy", "yy", "mmmyy", "HH:MM:SS", "HH:MM:SS PM", "HH:MM", "HH:MM PM", "QQ-yy", "QQ", "dd/mm"),
    *("dd/mm/yy", "mmm.dd,yyyy HH:MM:SS", "mmm.dd,yyyy", "mm/dd/yyyy", "dd/mm/yyyy", "yy/mm/dd", "yyyy/mm/dd"),
    *("QQ-yyyy", "mmmyyyy", "yyyy-mm-dd", "yyyymmddTHHMMSS", "yyyy-mm-dd HH:MM:SS"),
)
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_WEEKDAYS = ("Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday")  # from serial day 0

# Letter case tells only months from minutes.
_FIELD = re.compile(r"((?i:[AP]M|yyyy|yy|QQ|d{1,4}|HH|SS|FFF)|MM|m{1,4})")
_MONTH_NAME = f"(?P<name>{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)})"
_WEEKDAY_NAME = f"(?:{'|'.join(f'{name}|{name[:3]}' for name in _WEEKDAYS)})"
_PATTERNS = {
    "yyyy": r"(?P<year>\d{1,4})",
    "yy": r"(?P<year>\d{4}(?!\d)|\d\d?)",
    "mmmm": _MONTH_NAME,
    "mmm": _MONTH_NAME,
    "mm": r"(?P<month>\d\d?)",
    "dddd": _WEEKDAY_NAME,
    "ddd": _WEEKDAY_NAME,
    "dd": r"(?P<day>\d\d?)",
    "hh": r"(?P<hour>\d\d?)",
    "MM": r"(?P<minute>\d\d?)",
    "ss": r"(?P<second>\d\d?)",
    "fff": r"(?P<fraction>\d{1,3})",
    "am": "(?P<half>[AP]M)",
    "pm": "(?P<half>[AP]M)",
}

_YEAR, _FULL_YEAR, _MONTH, _DAY = r"(?P<year>\d{4}|\d\d)", r"(?P<year>\d{4})", _PATTERNS["mm"], _PATTERNS["dd"]
_TIME = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?(?:\.\d+)?))? *(?P<half>[AP]M)?"
# What is read without a layout. Of two numbers before a year, the first is the month.
_USUAL_DATES = (
    f"{_DAY}[- ]{_MONTH_NAME}[-, ]+{_YEAR}",
    f"{_MONTH_NAME}[-. ]+{_DAY}[-, ]+{_YEAR}",
    f"{_FULL_YEAR}[-/]{_MONTH}[-/]{_DAY}",
    f"{_MONTH}[-/]{_DAY}[-/]{_YEAR}",
    f"{_MONTH}/{_DAY}",
)
_USUAL = (*(f"{pattern}(?:[ ,T]+{_TIME})?" for pattern in _USUAL_DATES), _TIME)


def _split(layout: str) -> list[str]:
    """Literal texts at the even places, and fields in their standard letter case between them."""
    return [x.lower() if k % 2 and x != "MM" else x for k, x in enumerate(_FIELD.split(layout))]


def written_date(layout: str, vector: Sequence[float], serial_day: int) -> str:
    year, month, day, hour, minute = map(int, vector[:5])
    second, millisecond = divmod(round(vector[5] * 1000), 1000)
    parts, name, weekday = _split(layout), MONTHS[month - 1], _WEEKDAYS[serial_day % 7]
    half = "AM" if hour < 12 else "PM"
    fields = {"yyyy": f"{year:04}", "yy": f"{year % 100:02}", "qq": f"Q{(month + 2) // 3}"}
    fields |= {"mmmm": name, "mmm": name[:3], "mm": f"{month:02}", "m": name[0]}
    fields |= {"dddd": weekday, "ddd": weekday[:3], "dd": f"{day:02}", "d": weekday[0]}
    fields |= {"MM": f"{minute:02}", "ss": f"{second:02}", "fff": f"{millisecond:03}", "am": half, "pm": half}
    fields["hh"] = f"{(hour - 1) % 12 + 1:2}" if {"am", "pm"} & set(parts[1::2]) else f"{hour:02}"
    return "".join(fields[part] if k % 2 else part for k, part in enumerate(parts))


@functools.lru_cache(maxsize=32)
def _pattern_for(function: str, layout: str) -> str:
    parts = _split(layout.strip())
    if unreadable := [field for field in parts[1::2] if field not in _PATTERNS]:
        raise ArgumentError(f"{function}: the field {unreadable[0]!r} of {layout!r} can be written, but not read.")
    pattern = "".join(" *" + _PATTERNS[part] if k % 2 else re.escape(part) for k, part in enumerate(parts))
    names = re.findall(r"\?P<(\w+)>", pattern)
    if len(set(names)) < len(names):
        raise ArgumentError(f"{function}: the layout {layout!r} has a field twice. Months are mm, and minutes MM.")
    return pattern


def read_date(function: str, text: str, layout: str, pivot_year: int | None) -> list[float]:
    """``[year month day hour minute second]``. A year of two digits lies in the century from `pivot_year` on."""
    patterns = [_pattern_for(function, layout)] if layout else _USUAL
    match = next(filter(None, (re.fullmatch(pattern, text.strip(), re.IGNORECASE) for pattern in patterns)), None)
    found = {name: value for name, value in match.groupdict().items() if value} if match else {}
    month = _MONTH_NUMBERS[found["name"][:3].lower()] if "name" in found else int(found.get("month", 1))
    if not match or not 1 <= month <= 12:
        advice = f" in the layout {layout!r}." if layout else ". Give its layout, as in 'dd/mm/yyyy'."
        raise ArgumentError(f"{function}: cannot read {text!r} as a date{advice}")
    this_year = date.today().year
    year, hour = int(found.get("year", this_year)), int(found.get("hour", 0))
    if 0 < len(found.get("year", "")) <= 2:
        first = this_year - 50 if pivot_year is None else pivot_year
        year = first + (year - first) % 100
    if "half" in found:
        hour = hour % 12 + (12 if found["half"].upper() == "PM" else 0)
    second = float(found.get("second", 0)) + float("0." + found.get("fraction", "0"))
    return [year, month, int(found.get("day", 1)), hour, int(found.get("minute", 0)), second]
