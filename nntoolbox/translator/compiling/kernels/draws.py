"""Random numbers. Python has drawn them beforehand, and afterwards moves its streams on by as many as were used."""

import math
from typing import Any

from nntoolbox.translator.compiling.kernels.memory import Slot, data, kernel, require, resized, slot, spend, table_of
from nntoolbox.translator.compiling.layout import NORMAL, SPANS, UNIFORM, OutOfNumbers

_UNIFORM_FUEL, _NORMAL_FUEL = 20, 300  # for each number of a matrix, since Python draws it some three times


@kernel
def _taken(stream: Slot, count: int) -> Any:
    """The place of the next number. It and those after it, `count` in all, are used up."""
    if stream.rows + count > stream.room:
        raise OutOfNumbers
    stream.rows += count
    return stream.rows - count


@kernel
def uniform(table: Slot) -> Any:
    return data(slot(table, UNIFORM))[_taken(slot(table, UNIFORM), 1)]


@kernel
def normal(table: Slot) -> Any:
    normals, spans, stream = slot(table, NORMAL), slot(table, SPANS), slot(table, UNIFORM)
    if not spans.room:
        return data(normals)[_taken(normals, 1)]
    while True:  # It shares the uniform stream, in which each try uses up some places, and may give nothing.
        place = _taken(stream, 1)
        _taken(stream, int(data(spans)[place]) - 1)
        if not math.isnan(data(normals)[place]):
            return data(normals)[place]


@kernel
def uniforms(out: Slot, rows: int, columns: int) -> Slot:
    y = resized(out, rows, columns)
    spend(table_of(out), _UNIFORM_FUEL * rows * columns)
    for k in range(rows * columns):
        y[k] = uniform(table_of(out))
    return out


@kernel
def normals(out: Slot, rows: int, columns: int) -> Slot:
    y = resized(out, rows, columns)
    spend(table_of(out), _NORMAL_FUEL * rows * columns)
    for k in range(rows * columns):
        y[k] = normal(table_of(out))
    return out


@kernel
def whole_number(low: float, high: float, u: float) -> float:
    require(-(2**53) <= low <= high <= 2**53 and low == math.floor(low) and high == math.floor(high))
    return low + math.floor((high - low + 1) * u)


@kernel
def whole_numbers(limits: Slot, u: Slot) -> Slot:
    """In place of the uniform numbers."""
    count, y = limits.rows * limits.columns, data(u)
    require(1 <= count <= 2 and u.rows * u.columns > 0)
    for k in range(u.rows * u.columns):
        y[k] = whole_number(data(limits)[0] if count == 2 else 1.0, data(limits)[count - 1], y[k])
    return u


@kernel
def spread(a: float, b: float, drawn: Slot, is_uniform: bool) -> Slot:
    """In place: from `a` to `b`, or with the mean `a` and the deviation `b`."""
    require(a <= b if is_uniform else b >= 0)
    y = data(drawn)
    for k in range(drawn.rows * drawn.columns):
        y[k] = a + (b - a if is_uniform else b) * y[k]
    return drawn


@kernel
def picked(out: Slot, count: int, kept: int) -> Slot:
    """``randperm(count, kept)``. They come in rising order, and are shuffled in."""
    require(kept <= count)
    y, last = resized(out, 1, kept), 0
    for found in range(kept):
        u, left, wanted = uniform(table_of(out)), count - last, kept - found
        probability = wanted / left
        while u > probability and left > wanted:
            left -= 1
            probability += (1 - probability) * wanted / left
        last = count - left + 1
        place = int(uniform(table_of(out)) * (found + 1))
        y[found] = last
        y[found], y[place] = y[place], y[found]
    spend(table_of(out), count)
    return out


@kernel
def is_half_drawn(table: Slot) -> Any:
    uniforms, normals = slot(table, UNIFORM), slot(table, NORMAL)
    return 2 * uniforms.rows > uniforms.room or 2 * normals.rows > normals.room
