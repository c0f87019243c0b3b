"""Square brackets and braces: joining values into arrays and cell arrays."""

import base64
import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, INT64, as_count, check_size, shape_text
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import language_function, port_helper
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.matlab.values import (
    UNDEFINED,
    Matrix,
    String,
    boxed,
    cast_to,
    class_of,
    common_class,
    elements_of,
    empty,
    field_names,
    in_field_order,
    is_array,
    is_cell,
    is_empty,
    is_string,
    is_struct,
    like,
    method_for,
    normalized,
    to_array,
    to_chars,
    to_numeric,
    to_strings,
)
from nntoolbox.plain.arrays.images import also_of_bytes
from nntoolbox.plain.arrays.shapes import cat_form, joining


@language_function(joins=True, plain=also_of_bytes(joining(1), slice(None)))
def horzcat(*parts: Any) -> Any:
    """``[a, b, ...]``.

    >>> horzcat([1, 2], 3), horzcat("n = ", "4")
    (array([[1., 2., 3.]]), 'n = 4')
    """
    if parts and all(type(part) is str for part in parts):
        return "".join(parts)
    return _concatenated(parts, 1)


@language_function(joins=True, plain=also_of_bytes(joining(0), slice(None)))
def vertcat(*parts: Any) -> Any:
    """``[a; b; ...]``."""
    return _concatenated(parts, 0)


@language_function(joins=True, plain=also_of_bytes(cat_form, slice(1, None)))
def cat(dim: Any, *parts: Any) -> Any:
    """The values joined along a dimension, counted from 1."""
    axis = as_count(dim, "cat: dim", 1) - 1
    if axis >= 32:
        raise SizeError(f"cat: arrays have at most 32 dimensions, got {axis + 1}.")
    return _concatenated(parts, axis)


@port_helper()
def cell_array(*rows: Sequence[Any]) -> Cell:
    """``cell_array([a, b], [c, d])`` is ``{a, b; c, d}``. Unlike `Cell`, it keeps the class of every item."""
    grids = [np.fromiter(map(duplicate, row), object, len(row)).reshape(1, -1) for row in rows if row]
    return Cell.from_objects(_joined(grids, 0)) if grids else Cell()


@port_helper()
def unpacked(packed: str, rows: int) -> Matrix:
    """A long table of a script's numbers, from their bytes in base 64."""
    return np.frombuffer(base64.b64decode(packed)).reshape(rows, -1).copy()


def _concatenated(parts: tuple[Any, ...], axis: int) -> Any:
    if parts and all(isinstance(part, float) or type(part) is int or _is_doubles(part) for part in parts):
        with contextlib.suppress(ValueError):  # the general way knows of empty parts, and words the error
            return normalized(np.concatenate([to_array(part) for part in parts], axis))
    objects = [part for part in parts if type(part) is String or not (is_array(part) or part is UNDEFINED)]
    if own := method_for("cat", *objects):
        return own(axis, *parts)
    if objects:
        return _concatenated_objects(parts, objects, axis)
    arrays = [to_array(part) for part in parts]
    if any(array.dtype is not FLOAT for array in arrays):
        arrays = _in_one_class(arrays)
    return normalized(_joined(arrays, axis)) if arrays else empty()


def _is_doubles(part: Any) -> bool:
    return type(part) is np.ndarray and part.dtype is FLOAT and 0 < part.size < 100_000


def _in_one_class(arrays: list[Matrix]) -> list[Matrix]:
    kinds = {array.dtype.kind for array in arrays}
    if "U" in kinds:
        return [to_chars(array) for array in arrays]
    if kinds == {"b"}:
        return arrays
    dtype = common_class(*arrays)
    return [cast_to(to_numeric(array), dtype) for array in arrays]


def _can_be_strings(cells: Any) -> bool:
    items = map(normalized, elements_of(cells).flat)
    return all(isinstance(item, str | float | bool) or (is_array(item) and is_empty(item)) for item in items)


def _concatenated_objects(parts: tuple[Any, ...], objects: list[Any], axis: int) -> Any:
    strings, cells = (next(filter(test, objects), None) for test in (is_string, is_cell))
    if strings is not None and all(map(_can_be_strings, filter(is_cell, objects))):
        cells = None
    model = next(x for x in (cells, strings, objects[0]) if x is not None)
    present = [part for part in parts if type(part) is String or not (is_array(part) and is_empty(part))]
    if is_cell(model):
        grids = [elements_of(part) if is_cell(part) else boxed(duplicate(part)) for part in present]
    elif is_string(model):
        grids = [elements_of(to_strings(part)) for part in present]
    else:
        grids = [elements_of(part if isinstance(part, Cell) else duplicate(part)).astype(object) for part in present]
        _check_same_kind(present, grids)
        if is_struct(model):
            names = next((field_names(part) for part in present if not is_empty(part)), [])
            grids = [in_field_order(grid, names) for grid in grids]
    return like(model, _joined(grids, axis))


def _check_same_kind(parts: list[Any], grids: list[Matrix]) -> None:
    classes = sorted({class_of(part) for part in parts})
    if len(classes) > 1:
        raise ArgumentTypeError(f"Cannot join values of class {' and '.join(classes)} with []. Use braces.")
    if classes == ["struct"] and len({frozenset(grid.flat[0]) for grid in grids if grid.size}) > 1:
        raise ArgumentTypeError("Structs can be joined only if they have the same fields.")


def _joined(arrays: list[Matrix], axis: int) -> Matrix:
    rank = max(axis + 1, *(array.ndim for array in arrays))
    parts = [array for array in arrays if array.shape != (0, 0)] or arrays[:1]
    parts = [part if part.ndim == rank else part.reshape(part.shape + (1,) * (rank - part.ndim)) for part in parts]
    if not _agree(parts, axis):
        parts = [part for part in parts if part.size] or [np.empty((0,) * rank, parts[0].dtype)]
    if not _agree(parts, axis):
        sizes = " and ".join(map(shape_text, list(dict.fromkeys(part.shape for part in parts))[:3]))
        raise SizeError(f"Dimensions of the arrays being concatenated are not consistent: {sizes}.")
    check_size([sum(part.size for part in parts)], "The joined array")
    joined: Matrix = np.concatenate(parts, axis)
    return joined.view(INT64) if joined.dtype == INT64 else joined  # NumPy drops the mark.


def _agree(parts: list[Matrix], axis: int) -> bool:
    return len({part.shape[:axis] + part.shape[axis + 1 :] for part in parts}) == 1
