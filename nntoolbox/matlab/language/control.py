"""Ranges, and what ``if``, ``for`` and ``switch`` make of a value."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, check_size
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import language_function, port_helper
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.matlab.language.operators import as_logical, eq, or_
from nntoolbox.matlab.language.subscripts import Fractions, index
from nntoolbox.matlab.values import (
    SCALARS,
    Matrix,
    cast_to,
    common_class,
    describe,
    is_char,
    is_empty,
    is_scalar,
    method_for,
    normalized,
    shape_of,
    to_chars,
    to_numeric,
    to_text,
)

MAX_LISTED = 1_000_000  # A longer loop gets its numbers one by one.
RANGE_SLACK = 2 * sys.float_info.epsilon


@port_helper()
class EndOfScript(BaseException):
    """``return`` in a script that another one called."""


def _limit(value: Any) -> float | None:
    """The number that a range takes from an operand: its first element, if it has one."""
    if type(value) is int or type(value) is float:
        return float(value)
    array = to_numeric(value, "A limit of a range")
    return float(array.flat[0].real) if array.size else None


def range_count(start: float, step: float, stop: float) -> float:
    """How many elements a range has, forgiving the rounding that would drop the last one of ``0:0.1:0.3``."""
    if step == 0 or (stop < start if step > 0 else stop > start):
        return 0
    steps = (stop - start) / step
    if not math.isfinite(steps):
        return math.inf
    slack = RANGE_SLACK * max(abs(start), abs(stop))
    nearest = round(steps)
    return 1 + (nearest if abs(start + nearest * step - stop) <= slack else math.floor(steps))


def _limits(start: Any, step: Any, stop: Any) -> tuple[float, float, float] | None:
    """The three numbers of a range, unless one of its operands is empty."""
    first, stride, last = (_limit(start), 1.0, _limit(step)) if stop is None else map(_limit, (start, step, stop))
    return None if first is None or stride is None or last is None else (first, stride, last)


def _class_of_range(*operands: Any) -> np.dtype[Any]:
    """That of its integer or single operands, within which the others must then lie."""
    arrays = [
        to_numeric(item, "A limit of a range") for item in operands if type(item) not in SCALARS and item is not None
    ]
    dtype = common_class(*(array.real for array in arrays))
    if dtype.kind in "iu":
        if any(array.dtype.kind in "iu" and array.dtype != dtype for array in arrays):
            raise ArgumentTypeError("The limits of a range must be of one integer class, or doubles.")
        first, stride, last = _limits(*operands) or (0.0, 1.0, 0.0)
        if stride % 1 or any(
            limit % 1 or not np.iinfo(dtype).min <= limit <= np.iinfo(dtype).max for limit in (first, last)
        ):
            raise ArgumentError(f"A range of {dtype.name} needs whole numbers that this class can hold.")
    return dtype


@language_function("row")
def colon(start: Any, step: Any, stop: Any = None) -> Any:
    """The row ``start:stop`` or ``start:step:stop``, which includes `stop`.

    >>> colon(1, 3), colon(0, 0.5, 1)
    (array([[1., 2., 3.]]), array([[0. , 0.5, 1. ]]))
    """
    if own := method_for("colon", start, step, stop):
        return own(start, step, stop)
    row = _doubles(start, step, stop)
    if is_char(start) and is_char(step if stop is None else stop):
        return normalized(to_chars(row))
    return cast_to(row, _class_of_range(start, step, stop))


def _doubles(start: Any, step: Any, stop: Any) -> Matrix:
    limits = _limits(start, step, stop)
    return _row(*limits) if limits else np.empty((1, 0))


@port_helper()
def span(start: Any, step: Any, stop: Any = None) -> Any:
    """A range written as a subscript. Unlike other subscripts, it may hold fractions, which are rounded."""
    if stop is None:
        step, stop = 1, step
    if _is_whole(start) and _is_whole(stop) and type(step) is int and step > 0 and 0 < start <= stop < 2**27:
        return range(int(start), int(stop) + 1, step)
    row = colon(start, step, stop)
    return row if isinstance(row, str) or not np.count_nonzero(row % 1) else row.view(Fractions)


def _is_whole(value: Any) -> bool:
    return type(value) is int or (isinstance(value, float) and value.is_integer())


def _row(start: float, step: float, stop: float) -> Matrix:
    if math.isnan(start) or math.isnan(step) or math.isnan(stop):
        return np.full((1, 1), np.nan)
    count = range_count(start, step, stop)
    if count == math.inf:
        raise SizeError("A range has no end, so it cannot be stored.")
    check_size((1, int(count)), "A range")
    if count == 1:
        return np.full((1, 1), start)
    offsets = np.arange(count, dtype=float) * step
    row = start + offsets
    if count and not (start.is_integer() and step.is_integer()):
        # The second half counts back from the end, so that a range symmetric about zero is exactly so.
        last = stop if abs(row[-1] - stop) <= RANGE_SLACK * max(abs(start), abs(stop)) else row[-1]
        half = int(count) // 2
        row[-half:] = last - offsets[half - 1 :: -1]
        if count % 2:
            row[half] = (start + last) / 2
    return row.reshape(1, -1)


@port_helper()
def counting(start: int, step: Any, stop: Any = None) -> range:
    """The whole numbers of ``for k = start:stop`` or ``start:step:stop``, whatever number `stop` is.

    >>> list(counting(1, 3.5))
    [1, 2, 3]
    """
    if stop is None:
        step, stop = 1, step
    last = _limit(stop)
    count = 0 if last is None or math.isnan(last) else range_count(start, step, last)
    return range(start, start + step * int(min(count, 2**53)), step or 1)


@dataclass
class _LongRange:
    start: float
    step: float
    count: int

    def __iter__(self) -> Iterator[float]:
        start, step = self.start, self.step
        return (start + k * step for k in range(self.count))

    def __len__(self) -> int:
        return self.count


@port_helper()
def steps(start: Any, step: Any, stop: Any = None) -> Iterable[float]:
    """The doubles of ``for x = start:step:stop``, which may have no end."""
    limits = _limits(start, step, stop)
    if limits and not any(map(math.isnan, limits)) and (count := range_count(*limits)) > MAX_LISTED:
        return _LongRange(limits[0], limits[1], int(min(count, 2**53)))
    numbers: list[float] = _doubles(start, step, stop).ravel().tolist()
    return numbers


@port_helper()
def turns(start: Any, step: Any, stop: Any = None) -> Iterable[Any]:
    """The values of ``for x = start:step:stop``, whatever the class of its limits."""
    if (is_char(start) and is_char(step if stop is None else stop)) or method_for("colon", start, step, stop):
        return columns(colon(start, step, stop))
    numbers, dtype = steps(start, step, stop), _class_of_range(start, step, stop)
    return numbers if dtype == FLOAT else (cast_to(np.full((1, 1), number), dtype) for number in numbers)


@port_helper()
def columns(value: Any) -> Iterator[Any]:
    """What ``for x = value`` runs over: the columns, as they are when the loop starts."""
    value = duplicate(value)
    return (index(value, ":", k + 1) for k in range(math.prod(shape_of(value)[1:])))


@port_helper()
def is_true(value: Any) -> bool:
    """The test of ``if`` and ``while``: there are elements, and none is zero."""
    if type(value) is bool:
        return value
    flags = as_logical(value, "A condition")
    return bool(flags.size and flags.all())


@port_helper()
def either(left: Any, right: Callable[[], Any]) -> Any:
    """``left | right`` in the test of ``if`` or ``while``, which skips the right if the left is a true scalar."""
    return (is_scalar(left) and is_true(left)) or or_(left, right())


@port_helper()
def scalar_is_true(value: Any) -> bool:
    """The test of ``&&`` and ``||``, which take only scalars."""
    if type(value) is not bool and not is_scalar(value):
        raise SizeError(f"Operands of && and || must be scalars, got {describe(value)}. Use any, all, & or |.")
    return is_true(value)


@port_helper()
def is_case(value: Any, case: Any) -> bool:
    """Whether ``switch value`` takes the branch ``case case``."""
    if isinstance(case, Cell):
        return any(is_case(value, choice) for choice in case)
    if not (is_char(value) or is_scalar(value)):
        raise ArgumentError(f"switch needs a scalar or text, got {describe(value)}.")
    if (is_char(value) or is_char(case)) and not method_for("operator", value):
        return is_char(value) and is_char(case) and to_text(value) == to_text(case)
    if not (is_empty(case) or is_scalar(case) or is_char(case)):
        raise SizeError(f"A case must be a scalar, text or a cell array of them, got {describe(case)}.")
    return is_true(eq(value, case))
