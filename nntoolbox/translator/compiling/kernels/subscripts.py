"""Reading and writing with subscripts, which count from 1 and are all checked."""

from typing import Any

from nntoolbox.translator.compiling.kernels.memory import (
    Slot,
    data,
    kernel,
    numel,
    require,
    reserved,
    resized,
    slot,
    spend,
    table_of,
)

_MAX_GROWN = 2**25


@kernel
def _place(subscript: float, length: int) -> int:
    """Counted from 0."""
    require((subscript >= 1) & (subscript <= length))
    place = int(subscript)
    require(place == subscript)
    return place - 1


@kernel
def element(a: Slot, k: float) -> Any:
    return data(a)[_place(k, numel(a))]


@kernel
def element2(a: Slot, i: float, j: float) -> Any:
    return data(a)[_place(i, a.rows) + _place(j, a.columns) * a.rows]


@kernel
def position(items: Slot, k: float) -> int:
    """Of one cell or struct of an array."""
    return _place(k, numel(items))


@kernel
def position2(items: Slot, i: float, j: float) -> Any:
    return _place(i, items.rows) + _place(j, items.columns) * items.rows


@kernel
def item(run: Slot, place: int) -> Slot:
    return slot(table_of(run), run.first + place)


@kernel
def _grow(a: Slot, rows: int, columns: int) -> None:
    """To at least this size, with zeros."""
    rows, columns = max(rows, a.rows), max(columns, a.columns)
    require(rows * columns <= _MAX_GROWN)
    x = reserved(a, rows * columns)
    kept = numel(a) if rows == a.rows or columns == 1 else 0  # These stay where they are.
    spend(table_of(a), rows * columns - kept)
    for j in range(columns - 1, (kept // rows if rows else 0) - 1, -1):
        for i in range(rows - 1, max(kept - j * rows, 0) - 1, -1):
            x[i + j * rows] = x[i + j * a.rows] if i < a.rows and j < a.columns else 0.0
    a.rows, a.columns = rows, columns


@kernel
def _lengthen(a: Slot, count: int) -> None:
    require(a.rows == 1 or (a.rows == 0 and a.columns <= count) or (a.rows > 1 and a.columns == 1))
    _grow(a, count if a.rows > 1 else 1, 1 if a.rows > 1 else count)


@kernel
def put(a: Slot, k: float, x: float) -> None:
    place = _place(k, _MAX_GROWN)
    if place >= numel(a):
        _lengthen(a, place + 1)
    data(a)[place] = x


@kernel
def put2(a: Slot, i: float, j: float, x: float) -> None:
    row, column = _place(i, _MAX_GROWN), _place(j, _MAX_GROWN)
    if row >= a.rows or column >= a.columns:
        _grow(a, row + 1, column + 1)
    data(a)[row + column * a.rows] = x


@kernel
def _is_colon(subscript: Slot) -> Any:
    return subscript.rows < 0


@kernel
def _count(subscript: Slot, length: int) -> Any:
    return length if _is_colon(subscript) else numel(subscript)


@kernel
def _reach(subscript: Slot, length: int) -> int:
    """Check a subscript's numbers, and give the length that they need."""
    if _is_colon(subscript):
        return length
    most = 0
    for k in range(numel(subscript)):
        most = max(most, _place(data(subscript)[k], _MAX_GROWN) + 1)
    return most


@kernel
def _nth(subscript: Slot, k: int) -> int:
    """A place of a subscript that `_reach` has checked."""
    return k if _is_colon(subscript) else int(data(subscript)[k]) - 1


@kernel
def selection(out: Slot, a: Slot, places: Slot) -> Slot:
    count = _count(places, numel(a))
    require(_reach(places, numel(a)) <= numel(a))
    rows, columns = (count, 1) if _is_colon(places) else (places.rows, places.columns)
    if not _is_colon(places) and (a.rows == 1) != (a.columns == 1) and (rows == 1 or columns == 1):
        rows, columns = (1, count) if a.rows == 1 else (count, 1)  # A vector from a vector lies as its source does.
    y, x = resized(out, rows, columns), data(a)
    for k in range(count):
        y[k] = x[_nth(places, k)]
    return out


@kernel
def selection2(out: Slot, a: Slot, down: Slot, across: Slot) -> Slot:
    require(_reach(down, a.rows) <= a.rows and _reach(across, a.columns) <= a.columns)
    rows, columns = _count(down, a.rows), _count(across, a.columns)
    y, x = resized(out, rows, columns), data(a)
    if rows == 1 and _is_colon(across):
        row, height = _nth(down, 0), a.rows
        for j in range(columns):
            y[j] = x[row + j * height]
        return out
    for j in range(columns):
        start = _nth(across, j) * a.rows
        for i in range(rows):
            y[i + j * rows] = x[start + _nth(down, i)]
    return out


@kernel
def _are_apart(a: Slot, b: Slot) -> Any:
    return a.address != b.address or not numel(a) * numel(b)


@kernel
def place(a: Slot, places: Slot, new: Slot) -> None:
    count, reach = _count(places, numel(a)), _reach(places, numel(a))
    require((numel(new) == count or numel(new) == 1) and _are_apart(a, new) and _are_apart(a, places))
    if reach > numel(a):
        _lengthen(a, reach)
    spend(table_of(a), count)
    y, x, is_many = data(a), data(new), numel(new) != 1
    for k in range(count):
        y[_nth(places, k)] = x[k * is_many]


@kernel
def place2(a: Slot, down: Slot, across: Slot, new: Slot) -> None:
    height, width = a.rows, a.columns
    if height == 0 and width == 0:  # A colon takes its length from the value.
        both = _count(down, 0) != 1 and _count(across, 0) != 1
        height, width = (new.rows, new.columns) if both else (numel(new), numel(new))
    rows, columns, is_many = _count(down, height), _count(across, width), numel(new) != 1
    are_vectors = min(rows, columns) == 1 == min(new.rows, new.columns) and rows * columns == numel(new)
    require(not is_many or are_vectors or (rows == new.rows and columns == new.columns))
    require(rows * columns > 0 or numel(a) > 0)
    require(_are_apart(a, new) and _are_apart(a, down) and _are_apart(a, across))
    height, width = _reach(down, height), _reach(across, width)
    if height > a.rows or width > a.columns:
        _grow(a, height, width)
    spend(table_of(a), rows * columns)
    y, x = data(a), data(new)
    for j in range(columns):
        start = _nth(across, j) * a.rows
        for i in range(rows):
            y[start + _nth(down, i)] = x[(i + j * rows) * is_many]


@kernel
def others(out: Slot, places: Slot, length: int) -> Slot:
    """The row of the places that a deletion leaves."""
    require(not _is_colon(places) and _reach(places, length) <= length)
    y, kept = resized(out, 1, length), 0
    for k in range(length):
        y[k] = k + 1
    for k in range(numel(places)):
        y[_nth(places, k)] = 0
    for k in range(length):
        y[kept] = y[k]
        kept += y[k] != 0
    out.columns = kept
    return out


@kernel
def without_element(out: Slot, a: Slot, k: float) -> Slot:
    """Of a vector. Two plain copies are far quicker than `others` and `selection`."""
    gone, count = _place(k, numel(a)), numel(a) - 1
    y, x = resized(out, 1 if a.rows == 1 else count, count if a.rows == 1 else 1), data(a)
    for place in range(gone):
        y[place] = x[place]
    for place in range(gone, count):
        y[place] = x[place + 1]
    return out


@kernel
def vector(a: Slot) -> Slot:
    require((a.rows == 1 or a.columns == 1) and numel(a) > 0)
    return a
