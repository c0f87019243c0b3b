"""Writing with MATLAB's subscripts, which grows what is too small and creates what is missing.

Each function returns the variable's new value, and may have changed the old one in place to make it. Two cells or
structs can share their contents, so those are changed in place only where nothing else refers to them.
"""

import functools
import itertools
import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, check_size, shape_text
from nntoolbox.core.cell import Cell, duplicate, owns_memory
from nntoolbox.core.declarations import port_helper
from nntoolbox.core.errors import ArgumentTypeError, SizeError, SubscriptError
from nntoolbox.core.pages import of_any_size
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.language.operators import as_logical
from nntoolbox.matlab.language.subscripts import (
    content,
    contents,
    field,
    folded,
    index,
    is_colon,
    is_mask_of,
    place_of,
    positions,
    quick_block,
    quick_cell,
    quick_element,
    valid_field,
    with_properties,
    within,
)
from nntoolbox.matlab.values import (
    UNDEFINED,
    Matrix,
    String,
    applied,
    boxed,
    cast_to,
    cell_of,
    class_of,
    describe,
    elements_of,
    empty,
    field_names,
    in_field_order,
    is_array,
    is_cell,
    is_empty,
    is_network,
    is_string,
    is_struct,
    like,
    method_for,
    retyped,
    set_field,
    shape_of,
    to_chars,
    to_numeric,
    to_text,
    type_of,
    with_fields,
    with_same_fields,
)
from nntoolbox.processing.division import DivideParam
from nntoolbox.processing.processes import ProcessSettings

# A network's properties whose structs may hold indices.
INDEX_PROPERTIES: dict[str, type[Struct]] = {
    "divideparam": DivideParam,
    "processparams": ProcessSettings,
    "processsettings": ProcessSettings,
}


@port_helper()
class parens(tuple[Any, ...]):
    """A step ``(i, j)`` on the way to the part that `update` replaces."""

    def __new__(cls, *subscripts: Any) -> Any:
        return tuple.__new__(cls, subscripts)


@port_helper()
class braces(parens):
    """A step ``{i, j}`` on the way to the part that `update` replaces."""


def _is_blank(target: Any) -> bool:
    """Whether an assignment may make anything of this: it is undefined, or ``[]``."""
    return target is UNDEFINED or (is_array(target) and is_empty(target))


@port_helper()
def assign(target: Any, *subscripts: Any, value: Any) -> Any:
    """``target(subscripts) = value``.

    >>> assign([1, 2], 4, value=9)
    array([[1., 2., 0., 9.]])
    """
    if type(target) is np.ndarray and target.dtype is FLOAT and target.ndim == 2 and target.flags.writeable:
        if type(value) is np.ndarray and value.size == 1 and value.dtype is FLOAT:
            value = value.item()
        is_number = isinstance(value, float) or type(value) is int or type(value) is bool
        if is_number and (element := quick_element(target.shape, subscripts)):
            target[element] = value
            return target
        block = quick_block(target.shape, subscripts) if target.size else None
        if block and (is_number or _fits(value, target[block])):
            target[block] = value
            return target
        if is_number and len(subscripts) == len(target) == 1 and place_of(subscripts[0], 2**53) == target.size:
            return _appended(target, value)
        if len(subscripts) == 1 and is_mask_of(target, mask := subscripts[0]) and (is_number or _fills(value, mask)):
            target.T[mask.T] = value if is_number else value.ravel(order="F")
            return target
    if not subscripts:
        raise SubscriptError("An indexed assignment needs at least one subscript.")
    if own := method_for("assign", target, value):
        return own(target, subscripts, value)
    new = elements_of(value)
    if new.dtype.kind == "O" or type(target) is String or not (target is UNDEFINED or is_array(target)):
        return _assign_objects(target, subscripts, value)
    old = np.empty((0, 0), new.dtype) if target is UNDEFINED else elements_of(target)
    if type(target) is not np.ndarray or not old.flags.writeable:
        old = old.copy()
    old, new = _in_one_class(old, new)
    result = _placed(old, subscripts, new)
    return result if result.dtype is FLOAT and result.ndim == 2 else like(result, result)


class _Room(np.ndarray[Any, np.dtype[Any]]):
    """Memory for a row that grows, so that ``x(end+1) = ...`` need not copy it each time."""

    used: int


def _appended(row: Matrix, value: float) -> Matrix:
    room, length = row.base, row.size
    if not (type(room) is _Room and room.used == length < room.size):
        check_size((1, length + 1), "The array")
        room = _Room(2 * length + 8)
        room[:length] = row[0]
    room[length], room.used = value, length + 1
    return np.ndarray((1, length + 1), FLOAT, room)


def _fits(value: Any, part: Any) -> bool:
    return type(value) is np.ndarray and value.dtype is FLOAT and value.shape == part.shape


def _fills(value: Any, mask: Matrix) -> bool:
    return type(value) is np.ndarray and value.dtype is FLOAT and value.size == np.count_nonzero(mask)


def _in_one_class(old: Matrix, new: Matrix) -> tuple[Matrix, Matrix]:
    """The array keeps its class, and the new elements take it."""
    if old.dtype == new.dtype:
        return old, new
    if old.dtype.kind in "Ub":
        return old, to_chars(new) if old.dtype.kind == "U" else as_logical(new, "The value for a logical array")
    new = to_numeric(new)
    dtype = np.result_type(old, np.complex64) if new.dtype.kind == "c" and old.dtype.kind == "f" else old.dtype
    return cast_to(old, dtype), cast_to(new, dtype)


def _assign_objects(target: Any, subscripts: tuple[Any, ...], value: Any) -> Any:
    if is_cell(target) and is_string(value):
        value = applied("cellstr", value)
    if is_cell(target) and not is_cell(value):
        raise ArgumentTypeError(
            f"Cannot put {describe(value)} into a cell array with (). Use braces, as in c{{1}} = x."
        )
    value = type_of(target).converted(value)
    if not _is_blank(target) and class_of(target) != class_of(value):
        raise ArgumentTypeError(f"Cannot put {describe(value)} into {describe(target)} with ().")
    model = value if _is_blank(target) else target
    old = np.empty((0, 0), object) if _is_blank(target) else elements_of(target)
    new = elements_of(duplicate(value))
    if is_struct(model) and old.size and new.size and set(old.flat[0]) != set(new.flat[0]):
        raise ArgumentTypeError(f"The structs have different fields: {list(old.flat[0])} and {list(new.flat[0])}.")
    if is_struct(model) and old.size:
        new = in_field_order(new, field_names(target))
    return like(model, _placed(old, subscripts, new, type_of(model).filler(new) if new.size else None))


def _placed(old: Matrix, subscripts: tuple[Any, ...], new: Matrix, filler: Any = None) -> Matrix:
    if len(subscripts) == 1:
        return _placed_linearly(old, subscripts[0], new, filler)
    shape = folded(old.shape, len(subscripts))
    lengths = _colon_lengths(subscripts, new.shape) if not any(old.shape) else shape
    places = [positions(*pair).ravel(order="F") for pair in zip(subscripts, lengths, strict=True)]
    counts = [place.size for place in places]
    if new.size != 1 and [n for n in counts if n != 1] != [n for n in new.shape if n != 1]:
        if new.size or math.prod(counts):
            raise _count_mismatch(shape_text(counts), new)
        return old
    needed = tuple(max(length, int(place.max(initial=-1)) + 1) for length, place in zip(shape, places, strict=True))
    if not any(old.shape):
        needed = tuple(int(place.max(initial=-1)) + 1 for place in places)
    if needed != shape and len(shape) < old.ndim:
        raise SubscriptError(f"A {shape_text(old.shape)} array cannot grow through {len(shape)} subscripts.")
    result = _grown(old.reshape(shape, order="F"), needed, filler)
    result[np.ix_(*places)] = new.reshape(counts if new.size != 1 else [1], order="F")
    return result.reshape(old.shape, order="F") if needed == shape else result


def _count_mismatch(left: str, new: Matrix) -> SizeError:
    return SizeError(
        f"Assignment dimension mismatch: the left side is {left} and the right is {shape_text(new.shape)}."
    )


def _colon_lengths(subscripts: tuple[Any, ...], shape: tuple[int, ...]) -> tuple[int, ...]:
    """What each ``:`` stands for in an empty array, where it takes its length from the value."""
    spread = [k for k, item in enumerate(subscripts) if is_colon(item) or positions(item, 0).size != 1]
    sizes = shape if len(spread) >= len(shape) else [n for n in shape if n != 1]
    found = dict(zip(spread, sizes, strict=False))
    return tuple(found.get(k, 1) for k in range(len(subscripts)))


def _placed_linearly(old: Matrix, subscript: Any, new: Matrix, filler: Any) -> Matrix:
    places = positions(subscript, old.size).ravel(order="F")
    if new.size not in (1, places.size):
        raise _count_mismatch("1 element" if places.size == 1 else f"{places.size} elements", new)
    if not places.size:
        return old
    needed = int(places.max()) + 1
    if needed > old.size:
        if old.ndim > 2 or (old.shape[0] > 1 and old.shape[1] != 1):
            raise SubscriptError(f"A {shape_text(old.shape)} matrix cannot grow through one subscript ({needed}).")
        old = _grown(old, (needed, 1) if old.shape[0] > 1 else (1, needed), filler)
    old[np.unravel_index(places, old.shape, order="F")] = new.ravel(order="F")
    return old


def _grown(old: Matrix, shape: tuple[int, ...], filler: Any) -> Matrix:
    if shape == old.shape:
        return old
    check_size(shape, "The array")
    result = np.zeros(shape, old.dtype)
    if old.dtype.kind == "O":
        result.fill(filler)
    if old.size:
        result[tuple(map(slice, old.shape))] = old
    return result


@port_helper()
def assign_content(cells: Any, *subscripts: Any, value: Any) -> Any:
    """``cells{subscripts} = value``."""
    if method_for("contents", cells):
        return update(cells, braces(*subscripts), value=value)
    if type(cells) is not Cell and is_string(cells):
        return assign(cells, *subscripts, value=to_text(value, "What braces put into a string"))
    if _is_blank(cells):
        cells = Cell()
    if not isinstance(cells, Cell) or isinstance(cells, StructArray):
        raise ArgumentTypeError(f"Braces need a cell array, got {describe(cells)}. Use parentheses.")
    lengths = folded(shape_of(cells), max(len(subscripts), 1))
    counts = (positions(item, length or 1).size for item, length in zip(subscripts, lengths, strict=False))
    if key := quick_cell(cells, subscripts):
        objects = cells.to_objects()
        objects[key] = duplicate(value)
        return of_any_size(Cell, objects)
    if not subscripts or math.prod(counts) != 1:
        raise SubscriptError("Braces on the left of = must select one cell. Use parentheses for several.")
    grown: Cell = like(cells, _placed(cells.to_objects(), subscripts, boxed(duplicate(value)), empty()))
    return grown


@port_helper()
def without(target: Any, *subscripts: Any) -> Any:
    """``target(subscripts) = []``: the value with those elements, rows or columns deleted.

    >>> without([5, 6, 7], 2)
    array([[5., 7.]])
    """
    if own := method_for("without", target):
        return own(target, *subscripts)
    old, count = elements_of(target), len(subscripts)
    shape = folded(old.shape, max(count, 1))
    places = [np.unique(within(item, old.shape, axis, count)) for axis, item in enumerate(subscripts)]
    if count == 1:
        if not places[0].size:
            return like(target, old.copy())
        kept = np.delete(old.ravel(order="F"), places[0])
        layout = (0, 0) if is_colon(subscripts[0]) else (-1, 1) if old.shape[1:] == (1,) != old.shape[:1] else (1, -1)
        return like(target, kept.reshape(layout))
    named = [axis for axis, item in enumerate(subscripts) if not is_colon(item)]
    partial = [axis for axis in named if places[axis].size != shape[axis]] or named[:1] or [0]
    if len(partial) > 1 or not count:
        if any(not place.size for place in places):
            return like(target, old.copy())
        raise SubscriptError("A deletion can have only one subscript that is not a colon.")
    return like(target, np.delete(old.reshape(shape, order="F"), places[partial[0]], partial[0]))


@port_helper()
def update(target: Any, *path: Any, value: Any) -> Any:
    """Assignment to a part at any depth; a step of the path is a field's name, `parens` or `braces`.

    >>> update(UNDEFINED, "a", parens(3), value=7)  # s.a(3) = 7
    Struct(a=[0 0 7])
    """
    holder: Any = None  # the dict, or array of objects, that has `part` at `key`
    key: Any = None
    part, left = target, len(path)
    for step in path:  # A part that exists, and that nothing else refers to, is changed in place.
        kind, left = type(step), left - 1
        if kind is str and type(part) is Struct and step in part.__dict__:
            holder, key = part.__dict__, step
        elif (kind is braces and type(part) is Cell) or (kind is parens and type(part) is StructArray and left):
            holder = part.own_objects(part is target)
            if holder is None or not (key := quick_element(holder.shape, step)):
                break
        elif type(part) is np.ndarray and kind is parens and holder is not None and not left:
            if (new := assign(part, *step, value=value)) is not part:
                holder[key] = new
            return target
        else:
            break
        if not left:
            holder[key] = duplicate(value)
            return target
        if sys.getrefcount(holder[key]) != 2:  # the holder's reference, and the one that is being counted
            break
        if type(part := holder[key]) is np.ndarray and part.base is not None and not owns_memory(part):
            break
    return _updated(target, path, value, live=False)


def _updated(target: Any, path: tuple[Any, ...], value: Any, live: bool) -> Any:
    """With `live`, the target belongs to a network, whose parts are changed where they are."""
    if own := method_for("update", target):
        return own(target, path, value)
    step, rest = path[0], path[1:]
    live = live or is_network(target)
    if live and rest and isinstance(step, braces):
        # net.layers{:}.transferFcn = ... sets each part that exists.
        parts = [part for part in contents(target, *step) if not is_array(part) and not isinstance(part, str | Cell)]
        for part in parts:
            _updated(part, rest, value, live)
        if parts:
            return target
    if rest:
        old = _part(target, step)
        in_place = live and old is not UNDEFINED and not is_array(old)
        value = _updated(old if in_place else _shallow_copy(old), rest, value, live)
        if in_place and value is old:
            return target
    if isinstance(step, braces):
        if live and type(target) is not Cell and isinstance(target, Cell):
            if _part(target, step) is UNDEFINED:
                return assign_content(duplicate(target), *step, value=value)
            key = tuple(within(item, target.shape, axis, len(step)).item() for axis, item in enumerate(step))
            place = key if len(key) > 1 else key[0]
            target[place] = (
                retyped(value, type(with_same_fields(target[place]))) if isinstance(target[place], Struct) else value
            )
            return target
        return assign_content(target, *step, value=value)
    if isinstance(step, parens):
        if rest and isinstance(value, Struct) and is_struct(target):
            value = with_fields(value, field_names(target))
            if list(value) != field_names(target) and not is_empty(target):
                target = like(target, in_field_order(elements_of(target), list(value)))
        return assign(duplicate(target) if live else target, *step, value=value)
    return _with_field(target, valid_field(to_text(step, "A field's name")), value if rest else duplicate(value))


@port_helper()
def count_targets(target: Any, *path: Any) -> int:
    """How many values ``[s.a] = ...`` or ``[c{1:n}] = ...`` takes; the path is as for `update`."""
    return len(_single_paths(target, path))


@port_helper()
def deal_into(target: Any, *path: Any, values: Any) -> Any:
    """``[s.a] = values`` or ``[c{1:n}] = values``: an output for each struct or cell."""
    paths = _single_paths(target, path)
    outputs = values if isinstance(values, tuple) else [values]
    if len(outputs) < len(paths):
        raise SizeError(f"Too many output arguments: the left side takes {len(paths)} values.")
    for single, output in zip(paths, outputs, strict=False):
        target = update(target, *single, value=output)
    return target


def _single_paths(target: Any, path: tuple[Any, ...]) -> list[Sequence[Any]]:
    """A path to each of the cells or fields that `path` stands for."""
    *before, last = path
    if isinstance(last, parens):
        return _each_element(target, before, last)
    owners = _each_element(target, before[:-1], before[-1]) if before and isinstance(before[-1], parens) else [before]
    paths: list[Sequence[Any]] = []
    for owner in owners:
        is_many = isinstance(functools.reduce(_part, owner, target), StructArray)
        paths += [(*struct, last) for struct in (_each_element(target, owner, parens(":")) if is_many else [owner])]
    return paths


def _each_element(target: Any, path: Sequence[Any], step: parens) -> list[Sequence[Any]]:
    """The path followed by each single element that the step selects, down the columns."""
    owner = functools.reduce(_part, path, target)
    lengths = folded((0, 0) if owner is UNDEFINED else shape_of(owner), len(step))
    chosen = [(positions(*pair).ravel(order="F") + 1).tolist() for pair in zip(step, lengths, strict=True)]
    return [(*path, type(step)(*place[::-1])) for place in itertools.product(*chosen[::-1])]


def _shallow_copy(value: Any) -> Any:
    if isinstance(value, Struct):
        return with_same_fields(value)
    return like(value, value.to_objects().copy()) if isinstance(value, Cell) else duplicate(value)


def _part(target: Any, step: Any) -> Any:
    """What a step leads to, or UNDEFINED where the assignment is about to create it."""
    if _is_blank(target):
        return UNDEFINED
    if not isinstance(step, parens):
        return UNDEFINED if isinstance(target, Struct) and to_text(step) not in target else field(target, step)
    lengths = folded(shape_of(target), len(step))
    if any(positions(item, length).max(initial=0) >= length for item, length in zip(step, lengths, strict=True)):
        return UNDEFINED
    return content(target, *step) if isinstance(step, braces) else index(target, *step)


def _with_field(target: Any, name: str, value: Any) -> Any:
    if _is_blank(target):
        target = Struct()
    if isinstance(target, Struct):
        set_field(target, name, value)
    else:
        setattr(with_properties(target, name), name, _as_property(name, value))
    return target


def _as_property(name: str, value: Any) -> Any:
    """A script's own struct holds indices from 1, which a network takes in its own type of struct, from 0."""
    kind = INDEX_PROPERTIES.get(name.lower())
    if kind and is_cell(value):
        return cell_of((retyped(item, kind) for item in elements_of(value).T.flat), shape_of(value))
    return retyped(value, kind) if kind else value
