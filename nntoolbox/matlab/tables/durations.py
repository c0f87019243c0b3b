"""Durations, and the arithmetic and ranges of dates."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.kinds import LOGICAL
from nntoolbox.matlab.base.arguments import along, before_text, choice, named_options, quiet, to_integer, to_plane
from nntoolbox.matlab.language.control import colon
from nntoolbox.matlab.tables.coded import CODED, compared, in_one_class
from nntoolbox.matlab.tables.date_reading import durations_in
from nntoolbox.matlab.tables.dates import as_dates, from_count, with_format
from nntoolbox.matlab.tables.parts import is_text, names_in
from nntoolbox.matlab.values import (
    CalendarDuration,
    Coded,
    Datetime,
    Duration,
    Matrix,
    applied,
    class_of,
    expanded,
    is_array,
    is_scalar,
    is_string,
    method,
    normalized,
    to_numeric,
    to_strings,
    to_text,
)
from nntoolbox.matlab.values.coded import numbers_of
from nntoolbox.matlab.values.time_formats import (
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    UNITS,
    WEEKDAYS,
    calendar_parts,
    moments,
    weekdays,
)

_COMPARISONS = {"==": "eq", "~=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
_MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}
_LENGTHS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": SECOND}


def _unit_function(name: str, unit: float, layout: str) -> Any:
    def convert(X: Any) -> Any:
        if isinstance(X, Duration):
            return normalized(X.numbers / unit)
        return Duration(to_plane(X, f"{name}: the argument").real.astype(float) * unit, layout)

    convert.__name__ = convert.__qualname__ = name
    convert.__doc__ = f"Numbers as durations of that many {name}, or durations as numbers of {name}."
    return base_function("D")(convert)


years = _unit_function("years", UNITS["y"], "y")
days = _unit_function("days", DAY, "d")
hours = _unit_function("hours", HOUR, "h")
minutes = _unit_function("minutes", MINUTE, "m")
seconds = _unit_function("seconds", SECOND, "s")
milliseconds = _unit_function("milliseconds", 1, "s")


def _whole(function: str, X: Any) -> Matrix:
    numbers = to_plane(X, f"{function}: the argument").astype(complex)
    if numbers.imag.any() or not np.array_equal(numbers.real, np.floor(numbers.real), equal_nan=True):
        raise ArgumentError(f"{function}: the calendar counts in whole numbers. For fractions, use days or hours.")
    return np.where(np.isfinite(numbers), numbers.real, np.nan)


def _calendar_function(name: str, unit: complex, layout: str) -> Any:
    def convert(X: Any) -> Any:
        if not isinstance(X, CalendarDuration):
            return CalendarDuration(_whole(name, X) * unit, layout)
        if unit.imag and X.numbers.real.any():
            raise ArgumentError(f"{name}: months have no fixed number of days.")
        return normalized(np.trunc((X.numbers / unit).real))

    convert.__name__ = convert.__qualname__ = name
    convert.__doc__ = f"Whole numbers as that many {name[3:]} of the calendar, or the reverse."
    return base_function("L")(convert)


calyears = _calendar_function("calyears", 12, "ymdt")
calquarters = _calendar_function("calquarters", 3, "qmdt")
calmonths = _calendar_function("calmonths", 1, "ymdt")
calweeks = _calendar_function("calweeks", 7j, "ymwdt")
caldays = _calendar_function("caldays", 1j, "ymdt")


@base_function("D", any_text=True)
@quiet
def duration(first: Any, *args: Any) -> Any:
    """Durations from ``(H, MI, S, MS)``, rows of three, or texts. ``Format`` and ``InputFormat`` may follow."""
    rest, pairs = before_text(args)
    options = named_options("duration", pairs, Format="", InputFormat="")
    if is_text(first) and not rest:
        made = durations_in(first, to_text(options["InputFormat"], "duration: InputFormat"))
    elif isinstance(first, Duration) and not rest:
        made = first
    else:
        parts = [to_plane(part, "duration: a part").real.astype(float) for part in (first, *rest)]
        parts = parts if rest else [column.reshape(-1, 1) for column in parts[0].T]
        if len(parts) not in (3, 4):
            raise ArgumentError("duration: expected hours, minutes and seconds, or text.")
        made = Duration(np.asarray(sum(map(np.multiply, expanded("duration", *parts), (HOUR, MINUTE, SECOND, 1)))))
    return with_format(made, options["Format"] or made.Format)


@base_function("L")
def calendarDuration(Y: Any, M: Any, D: Any, *time: Any) -> Any:
    """Lengths in years, months and days, which hours, minutes and seconds may follow."""
    whole = _arithmetic("+", _arithmetic("+", calyears(Y), calmonths(M)), caldays(D))
    return _arithmetic("+", whole, duration(*time)) if time else whole


@base_function("tf", LOGICAL)
def isduration(D: Any) -> bool:
    """Whether a value is an array of durations."""
    return isinstance(D, Duration)


@base_function("tf", LOGICAL)
def iscalendarduration(L: Any) -> bool:
    """Whether a value is an array of lengths in the calendar."""
    return isinstance(L, CalendarDuration)


def _later_in_calendar(clock: Matrix, lengths: Matrix) -> Matrix:
    """A month after 31 January is the last day of February."""
    clock, lengths = expanded("+", clock, lengths)
    year, month, day = calendar_parts(clock)[:3]
    month = month + lengths.real
    first = np.minimum(moments(year, month, day), moments(year, month + 1, 0))
    return np.asarray(first + clock % DAY + np.round(lengths.imag * DAY, 3))


def _later(dates: Datetime, length: Any, sign: int) -> Datetime:
    if isinstance(length, CalendarDuration):
        return dates.with_clock(_later_in_calendar(dates.on_clock(), sign * length.numbers))
    elapsed = in_one_class([Duration(np.empty((0, 0))), length])[1].numbers
    return dates.with_numbers(applied("plus", dates.numbers, sign * elapsed))


def _is_number(value: Any) -> bool:
    return is_array(value) and not is_text(value)


@quiet
def _arithmetic(symbol: str, a: Any, b: Any) -> Any:
    lengths = Duration | CalendarDuration
    if symbol == "-" and isinstance(b, Datetime) and (isinstance(a, Datetime) or is_text(a)):
        return Duration(to_numeric(applied("minus", *(x.numbers for x in in_one_class([a, b])))))
    if symbol in "+-" and isinstance(a, Datetime) and (isinstance(b, lengths) or _is_number(b)):
        return _later(a, b, 1 if symbol == "+" else -1)
    if symbol == "+" and isinstance(b, Datetime) and (isinstance(a, lengths) or _is_number(a)):
        return _later(b, a, 1)
    if all(isinstance(x, lengths) or _is_number(x) for x in (a, b)):
        if symbol in "+-":
            left, right = in_one_class([a, b])
            return left.with_numbers(applied("plus" if symbol == "+" else "minus", left.numbers, right.numbers))
        if symbol in ("*", ".*") and (_is_number(a) or _is_number(b)):
            length, factor = (b, a) if _is_number(a) else (a, b)
            factor = factor if isinstance(length, Duration) else _whole("*", factor)
            return length.with_numbers(applied("times", length.numbers, to_numeric(factor).astype(float)))
        if symbol == "./" and isinstance(a, Duration) and not isinstance(b, CalendarDuration):
            quotient = applied("rdivide", a.numbers, numbers_of(b).astype(float))
            return quotient if isinstance(b, Duration) else a.with_numbers(quotient)
    coded = a if isinstance(a, Coded) else b
    raise ArgumentTypeError(
        f"{symbol} is not defined for {class_of(a)} and {class_of(b)}. For numbers, use {coded.to_numbers}."
    )


@method("operator", *CODED)
def _operated(_: str, symbol: str, a: Any, b: Any) -> Any:
    if symbol in _COMPARISONS:
        return compared(_COMPARISONS[symbol], a, b)
    if symbol == "+" and (is_string(a) or is_string(b)):
        return applied("plus", to_strings(a), to_strings(b))
    return _arithmetic(symbol, a, b)


@method("colon", Datetime, Duration)
def _range(_: str, start: Any, step: Any, stop: Any = None) -> Any:
    if stop is None:
        step, stop = caldays(1) if Datetime in (type(start), type(step)) else days(1), step
    if not (isinstance(start, Coded) or isinstance(stop, Coded)):
        start = step.with_numbers(to_numeric(start) * DAY)
    first, last = in_one_class([start, stop])
    if not (is_scalar(first) and is_scalar(last) and is_scalar(step)):
        raise ArgumentError("The limits and the step of a range of dates or durations must be scalars.")
    if not isinstance(step, CalendarDuration):
        length = in_one_class([Duration(np.empty((0, 0))), step])[1].numbers
        return first.with_numbers(first.numbers + to_numeric(colon(0, length, last.numbers - first.numbers)))
    shortest = (step.numbers.real * 28 + step.numbers.imag).item() * DAY
    counts = to_numeric(colon(0, ((last.numbers - first.numbers).item() / shortest + 1) if shortest else -1))
    found = _later(as_dates("A range in the calendar", first), step.with_numbers(step.numbers * counts), 1).numbers
    return first.with_numbers(found[:, (np.sign(shortest) * (last.numbers - found) >= 0)[0]])


@method("diff std range", Datetime)
@method("diff range", Duration)
def _spread(function: str, t: Any, *options: Any) -> Any:
    numbers = to_numeric(applied(function, numbers_of(t), *options))
    return t.with_numbers(numbers) if isinstance(t, Duration) else Duration(numbers)


@method("round floor ceil", Duration)
def _rounded(function: str, D: Any, unit: Any = "seconds") -> Any:
    size = {"years": UNITS["y"], "days": DAY, "hours": HOUR, "minutes": MINUTE, "seconds": SECOND}
    length = size[choice(function, unit, size)]
    return D.with_numbers(to_numeric(applied(function, numbers_of(D) / length)) * length)


@method("mod rem", Duration)
def _remainder(function: str, a: Any, b: Any) -> Any:
    left, right = in_one_class([a, b])
    return left.with_numbers(applied(function, left.numbers, right.numbers))


@method("linspace", Datetime, Duration)
def _evenly_spaced(function: str, a: Any, b: Any, *count: Any) -> Any:
    first, last = in_one_class([a, b])
    return first.with_numbers(applied(function, first.numbers, last.numbers, *count))


@method("interp1", Datetime, Duration)
def _interpolated(function: str, *args: Any) -> Any:
    values = args[1] if len(args) > 2 and not isinstance(args[2], str) else args[0]
    result = applied(function, *(x.numbers if isinstance(x, Coded) else x for x in args))
    return values.with_numbers(result) if isinstance(values, Coded) else result


@base_function("tf")
def isbetween(t: Any, lower: Any, upper: Any, kind: Any = "closed") -> Any:
    """Which lie between two limits: ``"closed"``, ``"open"``, ``"openleft"`` or ``"openright"``."""
    ends = choice("isbetween", kind, ("closed", "open", "openleft", "openright", "closedleft", "closedright"))
    above = applied("ge" if ends in ("closed", "openright", "closedleft") else "gt", t, lower)
    return applied("and", above, applied("le" if ends in ("closed", "openleft", "closedright") else "lt", t, upper))


def period_start(clock: Matrix, unit: str, later: Any = 0) -> Matrix:
    """The start of the year, month, week or the like of each time on the clock, or of a later one."""
    if unit in _MONTHS_IN:
        (year, month), size = calendar_parts(clock)[:2], _MONTHS_IN[unit]
        return moments(year, ((month - 1) // size + later) * size + 1, 1)
    if unit == "week":
        return np.asarray((clock // DAY - weekdays(clock) + 1 + 7 * later) * DAY)
    return np.asarray((clock // _LENGTHS[unit] + later) * _LENGTHS[unit])


@base_function("t2", any_text=True)
@quiet
def dateshift(t: Any, edge: Any, unit: Any, rule: Any = None) -> Datetime:
    """Dates moved to the ``"start"`` or ``"end"`` of a unit such as ``"month"``, or on to a ``"dayofweek"``.

    The rule is ``"current"``, ``"next"``, ``"previous"``, ``"nearest"`` or a number of units.
    """
    dates, where = as_dates("dateshift", t), choice("dateshift", edge, ("start", "end", "dayofweek"))
    if is_text(rule) and to_text(rule).lower() == "nearest":
        rules = ("previous", "next") if where == "dayofweek" else ("previous", "current", "next")
        near = np.stack([dateshift(t, edge, unit, x).numbers for x in rules[::-1]])
        return dates.with_numbers(np.take_along_axis(near, abs(near - dates.numbers).argmin(0)[np.newaxis], 0)[0])
    clock, steps = dates.on_clock(), {"current": 0, "next": 1, "previous": -1}
    later = (
        steps[choice("dateshift", rule, steps)]
        if is_text(rule)
        else None
        if rule is None
        else _whole("dateshift", rule)
    )
    if where == "dayofweek":
        number = (
            WEEKDAYS.index(choice("dateshift", unit, WEEKDAYS)) + 1
            if is_text(unit)
            else to_integer(unit, "dateshift: the day")
        )
        ahead, count = number - weekdays(clock), np.asarray(1 if later is None else later)
        moves = np.where(
            count > 0, ahead % 7 + 7 * (count - 1), np.where(count < 0, -(-ahead % 7) + 7 * (count + 1), ahead)
        )
        return dates.with_clock(clock + moves * DAY)
    name = choice("dateshift", unit, (*_MONTHS_IN, *_LENGTHS))
    moved = period_start(clock, name, (0 if later is None else later) + (where == "end"))
    return dates.with_clock(moved - DAY * (where == "end" and name in (*_MONTHS_IN, "week")))


@base_function("R")
def addtodate(days: Any, count: Any, unit: Any) -> Any:
    """A serial day some years, months, days, hours, minutes, seconds or milliseconds later."""
    lengths = {name: size for name, size in _LENGTHS.items() if name != "week"} | {"millisecond": 1}
    name, start = choice("addtodate", unit, ("year", "month", *lengths)), to_plane(days, "addtodate: the date")
    if name in lengths:
        return applied("plus", start, _whole("addtodate", count) * lengths[name] / DAY)
    whole = from_count(Datetime(start), np.floor(start), "datenum")
    later = _later_in_calendar(whole.numbers, _whole("addtodate", count) * _MONTHS_IN[name])
    return normalized(start + (later - whole.numbers) / DAY)


@base_function("L", any_text=True)
@quiet
def between(first: Any, last: Any, units: Any = None) -> CalendarDuration:
    """The calendar's lengths between dates: in years, months, days and time, or only in some of those or weeks."""
    start, end = np.broadcast_arrays(*expanded("between", *(as_dates("between", x).on_clock() for x in (first, last))))
    sizes = {"years": 12, "quarters": 3, "months": 1, "weeks": 7j, "days": 1j, "time": 0}
    given = ["years", "months", "days", "time"] if units is None else names_in(units, "between: the units")
    wanted, total, sign = (
        {choice("between", name, sizes) for name in given},
        np.zeros(start.shape, complex),
        np.sign(end - start),
    )
    if months := min((sizes[name].real for name in wanted if sizes[name].real), default=0):
        (y0, m0), (y1, m1) = calendar_parts(start)[:2], calendar_parts(end)[:2]
        count = (y1 - y0) * 12 + m1 - m0
        count -= sign * (sign * (_later_in_calendar(start, count) - end) > 0)
        total += np.trunc(count / months) * months
    rest = (end - _later_in_calendar(start, total)) / DAY
    if "time" not in wanted:
        size = 1 if "days" in wanted else 7
        rest = np.trunc(rest / size) * size if wanted & {"days", "weeks"} else 0 * rest
    return CalendarDuration(total + 1j * rest, "".join(x[0] for x in sizes if x in wanted or x[0] in "mdt"))


@base_function("L", any_text=True)
def caldiff(t: Any, units: Any = None) -> CalendarDuration:
    """The calendar's lengths between successive dates, as `between` gives them."""
    dates = as_dates("caldiff", t)
    numbers, axis = along("caldiff", dates.numbers)
    earlier, later = (dates.with_numbers(np.delete(numbers, np.s_[k : k + 1 or None], axis)) for k in (-1, 0))
    return between(earlier, later, units)
