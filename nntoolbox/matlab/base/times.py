"""Stopwatches, and dates as MATLAB's serial days."""

import re
import time
from datetime import datetime, timedelta
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import to_plane
from nntoolbox.matlab.values import char_matrix, first_outputs, normalized

_DAY = timedelta(days=1)
# MATLAB counts days from the year 0, which Python's dates cannot hold.
_FIRST_OF_YEAR_ONE = 367
_LAYOUTS = {0: "dd-mmm-yyyy HH:MM:SS", 1: "dd-mmm-yyyy", 2: "mm/dd/yy", 10: "yyyy", 13: "HH:MM:SS", 15: "HH:MM"}
_LAYOUTS |= {23: "mm/dd/yyyy", 24: "dd/mm/yyyy", 26: "yyyy/mm/dd", 29: "yyyy-mm-dd", 30: "yyyymmddTHHMMSS"}
_LAYOUTS |= {31: "yyyy-mm-dd HH:MM:SS"}
_FIELDS = {"yyyy": "%Y", "yy": "%y", "mmmm": "%B", "mmm": "%b", "mm": "%m", "dddd": "%A", "ddd": "%a", "dd": "%d"}
_FIELDS |= {"HH": "%H", "MM": "%M", "SS": "%S", "FFF": "%f", "%": "%%"}
_FIELDS |= {name.upper(): _FIELDS[name] for name in ("yyyy", "yy", "dd")} | {"hh": "%H", "ss": "%S"}

_started: list[float] = []


@base_function("start", returns=0)
def tic(*, nargout: int = 0) -> float | None:
    """Start the stopwatch, or with an output a separate one for ``toc(start)``."""
    if nargout:
        return time.perf_counter()
    _started[:] = [time.perf_counter()]
    return None


@base_function("seconds", returns=0)
def toc(start: Any = None, *, nargout: int = 0) -> float | None:
    """Print the seconds since `tic`, or with ``nargout=1`` return them."""
    if start is None and not _started:
        raise ArgumentError("toc: the stopwatch is not running. Call tic first.")
    seconds = time.perf_counter() - (_started[0] if start is None else as_number(start, "toc: the start"))
    if nargout:
        return seconds
    print(f"Elapsed time is {seconds:.6f} seconds.")
    return None


@base_function()
def cputime() -> float:
    """The processor time used so far, in seconds."""
    return time.process_time()


def serial_day(moment: datetime) -> float:
    return (moment - datetime.min) / _DAY + _FIRST_OF_YEAR_ONE


def _moment(day: float) -> datetime:
    whole, part = divmod(float(day), 1)
    return datetime.min + timedelta(whole - _FIRST_OF_YEAR_ONE, milliseconds=round(part * 86_400_000))


def _parts(moment: datetime) -> list[float]:
    return [*moment.timetuple()[:5], moment.second + moment.microsecond / 1e6]


def _from_parts(year: float, month: float, day: float, hour: float = 0, minute: float = 0, second: float = 0) -> Any:
    years, months = divmod(int(month) - 1, 12)
    return datetime(int(year) + years, months + 1, 1) + timedelta(day - 1, second, minutes=minute, hours=hour)


@base_function()
def now() -> float:
    """The present as a serial day."""
    return serial_day(datetime.now())


@base_function()
def clock() -> Any:
    """The present as ``[year month day hour minute seconds]``."""
    return np.array([_parts(datetime.now())])


@base_function()
def date() -> Any:
    """Today, as in ``"04-Jan-2027"``."""
    return datestr(now(), 1)


@base_function()
def etime(later: Any, earlier: Any) -> float:
    """The seconds between two results of `clock`."""
    end, start = (_from_parts(*to_plane(x, "etime: a time").ravel()) for x in (later, earlier))
    return float((end - start).total_seconds())


def _pattern(layout: str) -> str:
    return re.sub("|".join(_FIELDS), lambda field: _FIELDS[field[0]], layout)


@base_function()
def datenum(*args: Any) -> Any:
    """Serial days from ``(year, month, day, ...)``, from rows of those, or from ``(text, layout)``."""
    if isinstance(args[0], str):
        layout = (
            args[1] if args[1:] else _LAYOUTS[(29 if args[0][:4].isdigit() else 1)] + " HH:MM:SS" * (":" in args[0])
        )
        return serial_day(datetime.strptime(args[0], _pattern(layout)))
    parts = np.broadcast_arrays(*(to_plane(arg, "datenum: an argument") for arg in args))
    if len(parts) == 1 and parts[0].shape[1] not in (3, 6):
        return normalized(parts[0].copy())
    rows = parts[0] if len(parts) == 1 else np.column_stack([part.ravel() for part in parts])
    days = np.array([serial_day(_from_parts(*row)) for row in rows.tolist()])
    return normalized(days.reshape((-1, 1) if len(parts) == 1 else parts[0].shape))


@base_function("year month day hour minute second")
def datevec(*args: Any, nargout: int = 1) -> Any:
    """Dates as rows of ``[year month day hour minute seconds]``, or as one output per column."""
    rows = np.array([_parts(_moment(day)) for day in np.ravel(datenum(*args), order="F")])
    return rows if nargout <= 1 else first_outputs("datevec", nargout, *np.hsplit(rows, 6))


@base_function()
def datestr(when: Any, layout: Any = None) -> Any:
    """Dates as text, in a layout such as ``"yyyy-mm-dd HH:MM"`` or one of MATLAB's numbered ones."""
    is_parts = isinstance(when, str) or to_plane(when, "datestr: the date").shape[1] == 6
    days = np.ravel(datenum(when) if is_parts else when, order="F")
    if not isinstance(layout, str):
        number = float((days % 1 == 0).all()) if layout is None else as_number(layout, "datestr: the layout")
        if number not in _LAYOUTS:
            raise ArgumentError(f"datestr: layout {number:g} is not supported. Spell it out, as in 'yyyy-mm-dd'.")
        layout = _LAYOUTS[int(number)]
    pattern = _pattern(layout)
    return char_matrix([x.strftime(pattern.replace("%f", f"{x.microsecond // 1000:03}")) for x in map(_moment, days)])
