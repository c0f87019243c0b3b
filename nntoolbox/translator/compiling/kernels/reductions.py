"""Functions that work along a dimension. That is 1 or 2, or -1 for the first that is not of length 1."""

import math
from typing import Any

from nntoolbox.translator.compiling.kernels.arithmetic import dotted
from nntoolbox.translator.compiling.kernels.memory import (
    Slot,
    copied,
    data,
    kernel,
    numel,
    require,
    resized,
    spend,
    summing_kernel,
    table_of,
)

_SUM, _MEAN, _PROD, _ANY, _ALL = range(5)


@kernel
def _lanes(a: Slot, dimension: int) -> tuple[bool, int, int, int, int]:
    """Whether they are columns, how many there are and how far apart, and their length and step."""
    require(dimension != 0 and dimension <= 2)
    spend(table_of(a), numel(a))
    if dimension == 1 or (dimension < 0 and a.rows != 1):
        return True, a.columns, a.rows, a.rows, 1
    return False, a.rows, 1, a.columns, a.rows


@kernel
def _one_each(out: Slot, is_down: bool, count: int) -> Any:
    return resized(out, 1 if is_down else count, count if is_down else 1)


@summing_kernel
def _sum(x: Any, start: int, step: int, count: int) -> float:
    total = 0.0
    for k in range(count):
        total += x[start + k * step]
    return total


@kernel
def reduced(out: Slot, a: Slot, dimension: int, how: int) -> Slot:
    """`how` is a position in ``sum mean prod any all``."""
    is_down, count, apart, length, step = _lanes(a, dimension)
    count = 1 if dimension < 0 and a.rows == 0 == a.columns else count
    y, x = _one_each(out, is_down, count), data(a)
    for lane in range(count):
        if how <= _MEAN:
            y[lane] = _sum(x, lane * apart, step, length) / (length if how == _MEAN else 1)
            continue
        product, nonzero = 1.0, 0
        for k in range(length):
            term = x[lane * apart + k * step]
            require(how == _PROD or not math.isnan(term))
            product, nonzero = product * term, nonzero + (term != 0)
        y[lane] = product if how == _PROD else 1.0 * (nonzero > 0 if how == _ANY else nonzero == length)
    return out


@kernel
def variance(out: Slot, a: Slot) -> Slot:
    require(numel(a) > 0)
    _, count, apart, length, step = _lanes(a, -1)
    y, x = data(reduced(out, a, -1, _MEAN)), data(a)
    for lane in range(count):
        squares = 0.0
        for k in range(length):
            squares += (x[lane * apart + k * step] - y[lane]) ** 2
        y[lane] = squares / max(length - 1, 1)
    return out


@kernel
def extreme(out: Slot, places: Slot, a: Slot, dimension: int, sign: float) -> Slot:
    """The greatest elements times `sign`, and their places. NaN is passed over."""
    require(numel(a) > 0)
    is_down, count, apart, length, step = _lanes(a, dimension)
    y, where, x = _one_each(out, is_down, count), _one_each(places, is_down, count), data(a)
    for lane in range(count):
        y[lane], where[lane] = x[lane * apart], 1
        for k in range(1, length):
            term = x[lane * apart + k * step]
            if sign * term > sign * y[lane] or (math.isnan(y[lane]) and not math.isnan(term)):
                y[lane], where[lane] = term, k + 1
    return out


@kernel
def cumulative(out: Slot, a: Slot, dimension: int) -> Slot:
    _, count, apart, length, step = _lanes(a, dimension)
    y = data(copied(out, a))
    for lane in range(count):
        for k in range(1, length):
            y[lane * apart + k * step] += y[lane * apart + (k - 1) * step]
    return out


@kernel
def in_order(out: Slot, places: Slot, a: Slot, dimension: int, sign: float) -> Slot:
    """Shell's sort of the elements times `sign`. Equal ones keep their order."""
    _, count, apart, length, step = _lanes(a, dimension)
    y, where = data(copied(out, a)), resized(places, a.rows, a.columns)
    for lane in range(count):
        first, gap = lane * apart, length
        for k in range(length):
            require(not math.isnan(y[first + k * step]))
            where[first + k * step] = k + 1
        while gap > 1:
            gap = max(gap * 5 // 11, 1)
            spend(table_of(a), 10 * length)
            for k in range(gap, length):
                here, back = first + k * step, gap * step
                while here - back >= first and (sign * y[here], where[here]) < (
                    sign * y[here - back],
                    where[here - back],
                ):
                    y[here], y[here - back] = y[here - back], y[here]
                    where[here], where[here - back] = where[here - back], where[here]
                    here -= back
    return out


@kernel
def sum_of_squares(a: Slot) -> float:
    total = inner_product(a, a)
    require(numel(a) > 0 and total < math.inf)
    return total


@kernel
def euclidean(a: Slot) -> float:
    """Squares that are too small to hold need the run-time's scaling."""
    total = sum_of_squares(a)
    if total < 1e-280:
        for k in range(numel(a)):
            require(data(a)[k] == 0)
    return math.sqrt(total)


@kernel
def inner_product(a: Slot, b: Slot) -> float:
    require(numel(a) == numel(b))
    spend(table_of(a), numel(a))
    return dotted(data(a), 0, 1, data(b), 0, numel(a))
