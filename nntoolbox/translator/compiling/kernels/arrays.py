"""Making, joining and rearranging matrices."""

import math
from typing import Any

from numba.extending import register_jitable

from nntoolbox.matlab.language.control import MAX_LISTED, RANGE_SLACK, range_count
from nntoolbox.translator.compiling.kernels.memory import Slot, copied, data, kernel, numel, require, resized

register_jitable(range_count)


@kernel
def length_from(x: float) -> int:
    require(0 <= x < 2**31 and x == math.floor(x))
    return int(x)


@kernel
def one_or_more(x: float) -> float:
    require(length_from(x) > 0)
    return x


@kernel
def alike(a: Slot, b: Slot) -> Slot:
    """The second, which must have the size of the first."""
    require(a.rows == b.rows and a.columns == b.columns and numel(a) > 0)
    return b


@kernel
def length_in(shape: Slot, axis: int) -> int:
    """Of a size that is given as one number or as a row of two."""
    require(shape.rows == 1 and 1 <= shape.columns <= 2)
    return length_from(data(shape)[axis * (shape.columns - 1)])


@kernel
def filled(out: Slot, rows: int, columns: int, x: float) -> Slot:
    y = resized(out, rows, columns)
    for k in range(rows * columns):
        y[k] = x
    return out


@kernel
def identity(out: Slot, rows: int, columns: int) -> Slot:
    y = data(filled(out, rows, columns, 0.0))
    for k in range(min(rows, columns)):
        y[k + k * rows] = 1.0
    return out


@kernel
def listed(out: Slot, rows: int, numbers: tuple[float, ...]) -> Slot:
    """The numbers come row by row."""
    columns = len(numbers) // rows
    y = resized(out, rows, columns)
    for k in range(len(numbers)):
        y[k // columns + k % columns * rows] = numbers[k]
    return out


@kernel
def progression(start: float, step: float, stop: float) -> tuple[int, float, float, float]:
    """A range's count, start, step and last element."""
    count = range_count(start, step, stop)
    is_whole = start == math.floor(start) and step == math.floor(step)
    require(math.isfinite(start + step) and not math.isnan(stop) and (is_whole or count <= MAX_LISTED))
    count = min(count, 2**53)
    last = start + (count - 1) * step
    is_near = not is_whole and count > 1 and abs(last - stop) <= RANGE_SLACK * max(abs(start), abs(stop))
    return int(count), start, step, stop if is_near else last


@kernel
def term(numbers: tuple[int, float, float, float], k: int) -> float:
    """The second half of a range counts back from the end."""
    count, start, step, last = numbers
    if 2 * k + 1 < count or count > MAX_LISTED:
        return start + k * step
    return last - (count - 1 - k) * step if 2 * k + 1 > count else (start + last) / 2


@kernel
def colon(out: Slot, start: float, step: float, stop: float) -> Slot:
    numbers = progression(start, step, stop)
    y = resized(out, 1, numbers[0])
    for k in range(numbers[0]):
        y[k] = term(numbers, k)
    return out


@kernel
def transposed(out: Slot, a: Slot) -> Slot:
    rows, columns = a.rows, a.columns
    y, x = resized(out, columns, rows), data(a)
    if rows == 1 or columns == 1:
        for k in range(rows * columns):
            y[k] = x[k]
        return out
    for i in range(rows):
        for j in range(columns):
            y[j + i * columns] = x[i + j * rows]
    return out


@kernel
def reshaped(out: Slot, a: Slot, rows: int, columns: int) -> Slot:
    """A length of -1 is what the other leaves."""
    require(max(rows, columns) > 0)
    rows, columns = numel(a) // columns if rows < 0 else rows, numel(a) // rows if columns < 0 else columns
    require(rows * columns == numel(a) > 0)
    copied(out, a)
    out.rows, out.columns = rows, columns
    return out


@kernel
def tiled(out: Slot, a: Slot, down: int, across: int) -> Slot:
    rows, columns = a.rows * down, a.columns * across
    y, x = resized(out, rows, columns), data(a)
    for j in range(columns):
        start = j % a.columns * a.rows
        for tile in range(down):
            for i in range(a.rows):
                y[i + tile * a.rows + j * rows] = x[start + i]
    return out


@kernel
def joined(out: Slot, a: Slot, b: Slot, is_across: bool) -> Slot:
    if a.rows == 0 == a.columns or b.rows == 0 == b.columns:
        return copied(out, b if a.rows == 0 == a.columns else a)
    require(a.rows == b.rows if is_across else a.columns == b.columns)
    z = resized(out, a.rows, a.columns + b.columns) if is_across else resized(out, a.rows + b.rows, a.columns)
    x, y = data(a), data(b)
    runs, m, n = (1, numel(a), numel(b)) if is_across else (a.columns, a.rows, b.rows)
    for j in range(runs):
        for i in range(m):
            z[i + j * (m + n)] = x[i + j * m]
        for i in range(n):
            z[m + i + j * (m + n)] = y[i + j * n]
    return out


@kernel
def found(out: Slot, a: Slot, most: int) -> Slot:
    """``find(a, most)``. With no such limit, `most` is -1."""
    require(most != 0)
    y, x, count = resized(out, numel(a), 1), data(a), 0
    for k in range(numel(a)):
        if x[k] != 0 and count != most:
            y[count] = k + 1
            count += 1
    if numel(a) <= 1 and a.rows == a.columns:
        out.rows = out.columns = count
    else:
        out.rows, out.columns = (1, count) if a.rows == 1 else (count, 1)
    return out


@kernel
def length(a: Slot) -> Any:
    return max(a.rows, a.columns) if numel(a) else 0


@kernel
def size(a: Slot, dimension: float) -> Any:
    require(length_from(dimension) > 0)
    return a.rows if dimension == 1 else a.columns if dimension == 2 else 1


@kernel
def diagonal(out: Slot, a: Slot) -> Slot:
    require(numel(a) > 0)
    x, is_vector = data(a), a.rows == 1 or a.columns == 1
    count = numel(a) if is_vector else min(a.rows, a.columns)
    y = data(filled(out, count, count if is_vector else 1, 0.0))
    for k in range(count):
        y[k + k * count * is_vector] = x[k] if is_vector else x[k + k * a.rows]
    return out


@kernel
def are_equal(a: Slot, b: Slot) -> bool:
    if a.rows != b.rows or a.columns != b.columns:
        return False
    differences = 0
    for k in range(numel(a)):
        differences += data(a)[k] != data(b)[k]
    return differences == 0
