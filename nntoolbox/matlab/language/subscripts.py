"""Reading with MATLAB's subscripts: they count from 1, run down the columns, and ``":"`` takes everything."""

import inspect
import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, Indices, check_size, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import port_helper
from nntoolbox.core.errors import ArgumentTypeError, PropertyError, SubscriptError
from nntoolbox.core.messages import warn
from nntoolbox.core.pages import Pages
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.language.calls import call
from nntoolbox.matlab.language.members import method_of
from nntoolbox.matlab.values import (
    UNDEFINED,
    Matrix,
    class_of,
    describe,
    elements_of,
    field_of,
    is_array,
    is_string,
    is_text_list,
    like,
    method_for,
    normalized,
    object_finders,
    shape_of,
    to_array,
    to_numeric,
    to_text,
    with_same_fields,
)
from nntoolbox.model.layers import Bias, Layer, Weight
from nntoolbox.model.network import Network
from nntoolbox.model.ports import Input, Output

_ALL = slice(None)


class Fractions(np.ndarray[Any, np.dtype[Any]]):
    """A range among subscripts that holds numbers which are not whole."""


def is_colon(subscript: Any) -> bool:
    return type(subscript) is str and subscript == ":"


def positions(subscript: Any, length: int) -> Indices:
    """The places, counted from 0, that a subscript selects, in the shape that it gives the result."""
    if is_colon(subscript):
        return np.arange(length).reshape(-1, 1)
    if (place := place_of(subscript, 2**53)) >= 0:
        return np.array([[place]])
    array = to_array(subscript, "A subscript")
    if type(subscript) is Fractions:
        warn("Integer operands are required for the colon operator when it is used as an index. They were rounded.")
        array = np.floor(array + 0.5)
    if array.dtype.kind == "b":
        found = np.flatnonzero(array.ravel(order="F"))
        if array.size <= 1 and array.shape[0] == array.shape[1]:
            return found.reshape(found.size, found.size)
        return found.reshape((1, -1) if array.shape == (1, array.size) else (-1, 1))
    numbers = to_numeric(array)
    places: Indices = np.fmin(np.fmax(numbers.real, 1), 2.0**53).astype(np.intp)
    if np.count_nonzero(wrong := places != numbers):
        raise SubscriptError(f"Subscripts must be positive whole numbers or logicals, got {numbers[wrong][0]:g}.")
    return places - 1


def folded(shape: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The size as `count` subscripts see it: the last one runs over all the remaining dimensions."""
    padded = shape + (1,) * (count - len(shape))
    return (*padded[: count - 1], math.prod(padded[count - 1 :]))


def within(subscript: Any, shape: tuple[int, ...], axis: int, count: int) -> Indices:
    """As `positions`, for a subscript that must not pass the end."""
    length = folded(shape, count)[axis]
    places = positions(subscript, length)
    if places.size and places.max() >= length:
        which = f"Subscript {axis + 1}" if count > 1 else "The subscript"
        raise SubscriptError(
            f"Index exceeds matrix dimensions. {which} is {places.max() + 1}, but the size is {shape_text(shape)}."
        )
    return places


def selected(array: Matrix, subscripts: tuple[Any, ...]) -> Matrix:
    """A new array of the elements that the subscripts select."""
    count = len(subscripts)
    if count == 0:
        return array.copy()
    if count == 1:
        return _selected_linearly(array, subscripts[0])
    shape = array.shape
    result = whole = array.reshape(folded(shape, count), order="F")
    for axis, subscript in enumerate(subscripts):
        if not is_colon(subscript):
            places = within(subscript, shape, axis, count).ravel(order="F")
            check_size((*result.shape[:axis], places.size, *result.shape[axis + 1 :]), "The selection")
            result = result.take(places, axis)
    return result.copy() if result is whole else result


def _selected_linearly(array: Matrix, subscript: Any) -> Matrix:
    if is_colon(subscript):
        return array.flatten(order="F").reshape(-1, 1)
    places = within(subscript, array.shape, 0, 1)
    result: Matrix = array.ravel(order="F")[places]
    long_axes = [axis for axis, length in enumerate(array.shape) if length != 1]
    if len(long_axes) == 1 and places.ndim == 2 and 1 in places.shape:
        # A vector taken from a vector lies as its source does.
        return result.reshape([places.size if axis in long_axes else 1 for axis in range(array.ndim)])
    return result


def place_of(subscript: Any, length: int) -> int:
    """The place, counted from 0, of a subscript that is one plain number in range; otherwise -1."""
    if type(subscript) is int:
        return subscript - 1 if 0 < subscript <= length else -1
    if isinstance(subscript, float) and 0 < subscript <= length and subscript.is_integer():
        return int(subscript) - 1
    return -1


def _quick_part(subscript: Any, length: int) -> slice | None:
    if type(subscript) is range:
        is_inside = subscript.step > 0 and len(subscript) and subscript.start > 0 and subscript[-1] <= length
        return slice(subscript.start - 1, subscript[-1], subscript.step) if is_inside else None
    if type(subscript) is str:
        return _ALL if subscript == ":" else None
    place = place_of(subscript, length)
    return slice(place, place + 1) if place >= 0 else None


def quick_element(shape: tuple[int, ...], subscripts: tuple[Any, ...]) -> tuple[int, int] | None:
    """NumPy's key for one element of a matrix, which is what loops mostly ask for; otherwise None."""
    rows, columns = shape
    if len(subscripts) == 1:
        k = subscripts[0]
        place = k - 1 if type(k) is int and k <= rows * columns else place_of(k, rows * columns)
        return (place % rows, place // rows) if place >= 0 else None
    if len(subscripts) != 2:
        return None
    i, j = subscripts
    if type(j) is str or type(j) is range:
        return None
    row = i - 1 if type(i) is int and i <= rows else place_of(i, rows)
    column = j - 1 if type(j) is int and j <= columns else place_of(j, columns)
    return (row, column) if row >= 0 and column >= 0 else None


def quick_cell(cells: Cell, subscripts: tuple[Any, ...]) -> tuple[int, ...] | None:
    """As `quick_element`, for the objects of a cell array of any number of dimensions."""
    if not isinstance(cells, Pages):
        return quick_element(cells.shape, subscripts)
    key = tuple(map(place_of, subscripts, cells.pages.shape))
    return key if len(subscripts) == cells.pages.ndim and min(key) >= 0 else None


def quick_block(shape: tuple[int, ...], subscripts: tuple[Any, ...]) -> tuple[slice, slice] | None:
    """NumPy's key for rows, columns or ranges that lie inside a matrix; otherwise None."""
    if len(subscripts) == 2:
        rows, columns = _quick_part(subscripts[0], shape[0]), _quick_part(subscripts[1], shape[1])
    elif len(subscripts) == 1 and type(subscripts[0]) is range and 1 in shape:
        part = _quick_part(subscripts[0], shape[0] * shape[1])
        rows, columns = (_ALL, part) if shape[0] == 1 else (part, _ALL)
    else:
        return None
    return (rows, columns) if rows and columns else None


def is_mask_of(array: Matrix, subscript: Any) -> bool:
    """Whether the subscript is a logical array of this one's size, as in ``x(x < 0)``."""
    return type(subscript) is np.ndarray and subscript.dtype == bool and subscript.shape == array.shape != (1, 1)


@port_helper()
def index(value: Any, *subscripts: Any) -> Any:
    """``value(subscripts)``: the selected elements or, of a function or network, its result.

    >>> A = np.array([[1.0, 2, 3], [4, 5, 6]])
    >>> index(A, 2), index(A, 1, ":"), index(A, A > 4).T
    (4.0, array([[1., 2., 3.]]), array([[5., 6.]]))
    """
    if type(value) is np.ndarray and value.dtype is FLOAT and value.ndim == 2:
        shape = value.shape
        if element := quick_element(shape, subscripts):
            return value.item(element)
        if block := quick_block(shape, subscripts):
            return normalized(value[block].copy())
        if len(subscripts) == 1 and is_mask_of(value, mask := subscripts[0]) and value.size:
            return normalized(value[mask][None] if len(value) == 1 else value.T[mask.T][:, None])
    elif type(value) is StructArray and (element := quick_element(value.shape, subscripts)):
        return with_same_fields(value.to_objects()[element])
    elif callable(value) and not isinstance(value, Cell):
        return call(value, *_as_arguments(subscripts))
    elif isinstance(value, float) and quick_element((1, 1), subscripts):
        return value
    elif own := method_for("index", value):
        return own(value, *subscripts)
    return like(value, selected(elements_of(value), subscripts))


@port_helper()
def index_alone(value: Any, *subscripts: Any) -> Any:
    """As `index`, for a statement, which asks a function for no output."""
    if callable(value) and not isinstance(value, Cell):
        return call(value, *_as_arguments(subscripts), nargout=0)
    return index(value, *subscripts)


def _as_arguments(subscripts: tuple[Any, ...]) -> list[Any]:
    return [to_array(item) if type(item) in (Fractions, range) else item for item in subscripts]


@port_helper()
def end(value: Any, position: int = 1, count: int = 0) -> int:
    """``end`` in the subscript at `position`, which is the last unless there are `count` of them."""
    return 0 if value is UNDEFINED else folded(shape_of(value), count or position)[position - 1]


@port_helper()
def contents(cells: Any, *subscripts: Any) -> list[Any]:
    """``cells{subscripts}``: the contents of the selected cells."""
    if is_text_list(cells):
        cells = Cell(cells)
    if type(cells) is not Cell and is_string(cells):
        return [str(text) for text in selected(elements_of(cells), subscripts).ravel(order="F")]
    if not isinstance(cells, Cell) or isinstance(cells, StructArray):
        if own := method_for("contents", cells):
            return list(own(cells, *subscripts))
        raise ArgumentTypeError(f"Braces need a cell array, got {describe(cells)}. Use parentheses.")
    if key := quick_cell(cells, subscripts):
        return [normalized(cells[key])]
    return [normalized(item) for item in selected(cells.to_objects(), subscripts).ravel(order="F")]


@port_helper()
def content(cells: Any, *subscripts: Any) -> Any:
    """``cells{subscripts}`` where one value is needed."""
    return only(contents(cells, *subscripts))


@port_helper()
def first_content(cells: Any, *subscripts: Any) -> Any:
    """``x = cells{subscripts}``, which takes the first of several values."""
    return only(contents(cells, *subscripts)[:1])


def only(values: list[Any]) -> Any:
    if len(values) != 1:
        raise SubscriptError(f"One value is needed here, but the braces or the field gave {len(values)}.")
    return values[0]


@port_helper()
def field(owner: Any, name: Any) -> Any:
    """``owner.(name)``. The toolbox's sample and row indices, such as ``tr.testInd``, come counted from 1."""
    if type(owner) is Struct and type(name) is str and name in owner.__dict__:
        return normalized(owner.__dict__[name])
    if own := method_for("field", owner):
        return own(owner, name)
    name = to_text(name, "A field's name")
    if method := method_of(owner, name):
        return method()
    if isinstance(owner, StructArray):
        return only(fields(owner, name))
    if isinstance(owner, Struct):
        return field_of(owner, name if name in owner else valid_field(name))
    value = getattr(with_properties(owner, name), valid_field(name))
    if "_" in name or inspect.ismethod(value):  # Those are Python's.
        raise PropertyError(f"A {class_of(owner)} has no property {name!r}.")
    return normalized(value)


@port_helper()
def member(owner: Any, name: Any) -> Any:
    """``owner.name`` before subscripts: a field, a method that is yet to be called, or what takes a row's name."""
    if type(owner) is Struct:
        return field(owner, name)
    if own := method_for("member", owner):
        return own(owner, name)
    return (isinstance(name, str) and method_of(owner, name)) or field(owner, name)


def is_python_attribute(name: str) -> bool:
    """Whether Python's own dot would find `name` on some value that has no such field, as it finds an array's size."""
    if any(hasattr(holder, name) for holder in (np.ndarray, float, int, str, Cell)):
        return True
    found = [getattr(holder, name) for holder in (Network, Input, Output, Layer, Weight, Bias) if hasattr(holder, name)]
    return bool(found) and ("_" in name or any(map(inspect.isfunction, found)))


def with_properties(owner: Any, name: str) -> Any:
    """The object that has the property `name`: a network, one of its parts, or the graphics that a number names."""
    if isinstance(owner, float):
        for found in (finder(owner) for finder in object_finders):
            if found is not None:
                return found
    if is_array(owner) or isinstance(owner, Cell) or owner is UNDEFINED or inspect.isfunction(owner):
        raise ArgumentTypeError(f"The field {name!r} needs a single struct, got {describe(owner)}.")
    return owner


def valid_field(name: str) -> str:
    if not name[:1].isalpha():
        raise SubscriptError(f"{name!r} is not a valid name for a field.")
    return name


@port_helper()
def fields(owner: Any, name: Any) -> list[Any]:
    """``owner.name`` as a list, with a value for each element of a struct array."""
    return [field(item, name) for item in owner] if isinstance(owner, StructArray) else [field(owner, name)]
