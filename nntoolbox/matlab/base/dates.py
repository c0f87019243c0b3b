"""Dates as serial days, which count from the year 0, as date vectors and as text."""

import time
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import text_rows, to_integer, to_real
from nntoolbox.matlab.base.date_layouts import NUMBERED_LAYOUTS, read_date, written_date
from nntoolbox.matlab.values import (
    Matrix,
    char_matrix,
    describe,
    expanded,
    first_outputs,
    is_cell_or_strings,
    is_char,
    is_empty,
    normalized,
)
from nntoolbox.plain.console import clock_form, etime_form

_NUMPY_EPOCH = 719529  # 1 January 1970
_SECONDS_PER_DAY = 86400


def _days(year: Any, month: Any, day: Any, hour: Any = 0, minute: Any = 0, second: Any = 0) -> Any:
    """A part that is too large carries over, and a month below 1 is January."""
    months = (np.trunc(year) - 1970) * 12 + np.maximum(np.trunc(month), 1) - 1
    is_known = np.isfinite(months)
    firsts = np.where(is_known, months, 0).astype(np.int64).astype("M8[M]").astype("M8[D]").astype(np.int64)
    whole = np.where(is_known, firsts, months) + (_NUMPY_EPOCH - 1) + day
    return whole + (hour * 3600 + minute * 60 + second) / _SECONDS_PER_DAY


def _to_milliseconds(days: Matrix) -> tuple[Matrix, Matrix]:
    """Whole days, and the milliseconds since midnight: a serial day holds little more."""
    return np.divmod(np.rint(days * (_SECONDS_PER_DAY * 1000)).astype(np.int64), _SECONDS_PER_DAY * 1000)


def _vectors(days: Matrix) -> Matrix:
    is_known = np.isfinite(days)
    whole, milliseconds = _to_milliseconds(np.where(is_known, days, 0))
    dates = (whole - _NUMPY_EPOCH).astype("M8[D]")
    months = dates.astype("M8[M]")
    years, month = np.divmod(months.astype(np.int64), 12)
    day = (dates - months).astype(np.int64) + 1
    time = milliseconds // 3_600_000, milliseconds // 60_000 % 60, milliseconds % 60_000 / 1000
    vectors = np.column_stack([years + 1970, month + 1, day, *time])
    vectors[whole == 0, :3] = 0
    vectors[~is_known] = np.nan
    return vectors


def _vector_of(moment: datetime) -> list[float]:
    return [*moment.timetuple()[:5], moment.second + moment.microsecond / 1e6]


def serial_day(moment: datetime) -> float:
    return float(_days(*_vector_of(moment)))


def _is_text(value: Any) -> bool:
    return is_char(value) or is_cell_or_strings(value)


def _doubles(function: str, value: Any) -> Matrix:
    return to_real(value, f"{function}: a date").astype(float)


def _read(function: str, texts: Any, options: Sequence[Any]) -> Matrix:
    """The serial days of texts, which a layout and a pivot year may follow in either order."""
    layouts = [x for x in options if isinstance(x, str)]
    pivots = [to_integer(x, f"{function}: the pivot year") for x in options if not (isinstance(x, str) or is_empty(x))]
    if len(layouts) > 1 or len(pivots) > 1:
        raise ArgumentError(f"{function}: text may be followed by one layout and one pivot year.")
    rows = [] if is_empty(texts) else text_rows(texts, f"{function}: the dates")
    vectors = [read_date(function, row, "".join(layouts), next(iter(pivots), None)) for row in rows]
    return np.asarray(_days(*np.array(vectors, float).reshape(-1, 6).T))


@base_function("t")
def now() -> float:
    """The present as a serial day."""
    return serial_day(datetime.fromtimestamp(time.time()))


@base_function("c", plain=clock_form)
def clock() -> Any:
    """The present as ``[year month day hour minute seconds]``."""
    return np.array([_vector_of(datetime.fromtimestamp(time.time()))])


@base_function("text")
def date() -> Any:
    """Today, as in ``"04-Jan-2027"``."""
    return datestr(now(), 1)


@base_function("seconds", plain=etime_form)
def etime(later: Any, earlier: Any) -> Any:
    """The seconds between two results of `clock`, or between rows of them."""
    end, start = expanded("etime", _doubles("etime", later), _doubles("etime", earlier))
    if end.shape[1:] != (6,) or start.shape[1:] != (6,):
        raise SizeError(f"etime: expected rows of 6 numbers, got {describe(later)} and {describe(earlier)}.")
    days = _days(*end.T[:3]) - _days(*start.T[:3])
    return normalized((days * _SECONDS_PER_DAY + (end - start)[:, 3:] @ [3600, 60, 1]).reshape(-1, 1))


@base_function("days")
def datenum(first: Any, *rest: Any) -> Any:
    """Serial days from ``(year, month, day, ...)``, from rows of those, or from ``(text, layout, pivot_year)``.

    >>> datenum(1997, 1, 15), datenum("1/15/1997"), datenum("15.01.97", "dd.mm.yy", 1900)
    (729405.0, 729405.0, 729405.0)
    """
    if _is_text(first):
        return normalized(_read("datenum", first, rest).reshape(-1, 1))
    if len(rest) not in (0, 2, 5):
        raise ArgumentError("datenum: expected a year, a month and a day, and perhaps an hour, a minute and a second.")
    parts = expanded("datenum", *(_doubles("datenum", part) for part in (first, *rest)))
    if rest:
        return normalized(_days(*parts))
    return normalized(_days(*parts[0].T).reshape(-1, 1) if parts[0].shape[1:] in ((3,), (6,)) else parts[0])


@base_function("year month day hour minute second")
def datevec(when: Any, *options: Any, nargout: int = 1) -> Any:
    """Serial days or texts as rows of ``[year month day hour minute seconds]``, or as one output per column."""
    if options and not _is_text(when):
        raise ArgumentError("datevec: a layout or a pivot year can only follow text.")
    days = _read("datevec", when, options).reshape(-1, 1) if _is_text(when) else _doubles("datevec", when)
    vectors = _vectors(days.ravel(order="F"))
    if nargout <= 1:
        return vectors
    return first_outputs("datevec", nargout, *(part.reshape(days.shape, order="F") for part in vectors.T))


def _layout(given: Any, days: Matrix) -> str:
    if isinstance(given, str) and given:
        return given
    number = -1 if is_empty(given) else to_integer(given, "datestr: the layout")
    if number == -1:
        whole, milliseconds = _to_milliseconds(days)
        number = 1 if not milliseconds.any() else 16 if not whole.any() else 0
    if not 0 <= number < len(NUMBERED_LAYOUTS):
        raise ArgumentError(f"datestr: layouts are numbered from 0 to {len(NUMBERED_LAYOUTS) - 1}, got {number}.")
    return NUMBERED_LAYOUTS[number]


def _are_date_vectors(numbers: Matrix) -> bool:
    """Six numbers in a row may as well be six serial days. MATLAB goes by whether the first could be a year."""
    return numbers.shape[1:] == (6,) and bool((numbers[:, :5] % 1 == 0).all() and (numbers[:, 0] < 10_000).all())


@base_function("text")
def datestr(when: Any, layout: Any = None, *options: Any) -> Any:
    """Dates as text, in a layout such as ``"yyyy-mm-dd HH:MM"`` or one of MATLAB's numbered ones.

    >>> datestr(729405.625), datestr("1/15/1997", "dddd, mmmm dd")
    ('15-Jan-1997 15:00:00', 'Wednesday, January 15')
    """
    if str(layout) == "local" or any(isinstance(option, str) for option in options):
        raise ArgumentError("datestr: the option 'local' is not supported, and only a pivot year may follow a layout.")
    if _is_text(when):
        days = _read("datestr", when, options)
    else:
        numbers = _doubles("datestr", when)
        if not np.isfinite(numbers).all():
            raise ArgumentError("datestr: NaN and Inf are not dates.")
        days = _days(*numbers.T) if _are_date_vectors(numbers) else numbers.ravel(order="F")
    chosen, whole = _layout(layout, days), _to_milliseconds(days)[0]
    return char_matrix([written_date(chosen, *pair) for pair in zip(_vectors(days), whole.tolist(), strict=True)])
