"""What every MATLAB value has: a class, a size, elements, a way to be rebuilt from them, and a display.

Each type says these in one subclass of `ValueType`, in a module of its own. A new one needs no other change.
"""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.cell import duplicate
from nntoolbox.core.errors import ArgumentTypeError, SizeError

Matrix: TypeAlias = NDArray[Any]
Type = TypeVar("Type", bound="type[ValueType]")


class ValueType:
    """How one type behaves. The defaults are those of an object that is always 1 x 1, such as a network."""

    def of(self, value: Any) -> ValueType:
        """The type itself, unless its Python class can stand for several."""
        return self

    def class_name(self, value: Any) -> str:
        return type(value).__name__

    def shape(self, value: Any) -> tuple[int, ...]:
        return 1, 1

    def elements(self, value: Any) -> Matrix:
        """An array of the value's size, which subscripts, brackets and `reshape` work on. Treat it as read-only."""
        return boxed(value)

    def rebuilt(self, value: Any, elements: Matrix) -> Any:
        """The inverse of `elements`: a value of the same class with these elements."""
        if elements.size != 1:
            name = self.class_name(value)
            raise ArgumentTypeError(f"There are no arrays of class {name}. Use a cell array, as in c{{k}} = x.")
        return elements.item()

    def converted(self, other: Any) -> Any:
        """A value of another class as this one takes it, in brackets or by assignment; as it is if it takes none."""
        return other

    def filler(self, elements: Matrix) -> Any:
        """What an array of such elements is padded with when it grows."""
        return None

    def parts(self, value: Any) -> list[Any] | None:
        """Plainer values that are all equal exactly if two values of this class are, where its elements don't tell."""
        return None

    def in_python(self, value: Any) -> Any:
        """What Python code is given for a script's variable."""
        return value

    def lines(self, value: Any) -> list[str]:
        """What ``disp`` prints."""
        return str(value).splitlines() or [""]

    def labelled_lines(self, value: Any) -> list[str]:
        """What stands under the variable's name when a semicolon is left off."""
        return self.lines(value)

    def as_field(self, value: Any) -> str:
        """The value on one line, as a struct shows it."""
        return f"[{size_text(value)} {self.class_name(value)}]"

    def as_cell(self, value: Any) -> str:
        """The value as a cell array shows it between braces."""
        return f"{size_text(value)} {self.class_name(value)}"


_OBJECTS = ValueType()
_types: dict[type, ValueType] = {}


def value_type(*classes: type) -> Callable[[Type], Type]:
    """Register a `ValueType` for the Python classes that hold its values, and their subclasses."""

    def register(made: Type) -> Type:
        _types.update(dict.fromkeys(classes, made()))
        _registered_for.cache_clear()
        return made

    return register


@functools.cache
def _registered_for(python_class: type) -> ValueType:
    return next((_types[base] for base in python_class.__mro__ if base in _types), _OBJECTS)


def type_of(value: Any) -> ValueType:
    return _registered_for(value.__class__).of(value)


def class_of(value: Any) -> str:
    """MATLAB's name for the class of any value, such as ``"double"``, ``"cell"`` or ``"network"``."""
    return type_of(value).class_name(value)


def shape_of(value: Any) -> tuple[int, ...]:
    """MATLAB's size of any value, with at least two dimensions."""
    if type(value) is np.ndarray and value.ndim >= 2:
        return tuple(value.shape)
    return (1, 1) if type(value) is float else type_of(value).shape(value)


def elements_of(value: Any) -> Matrix:
    """Any value as an array of its elements, which are objects for cells, structs and strings. Do not change it."""
    return type_of(value).elements(value)


def like(value: Any, elements: Matrix) -> Any:
    """The inverse of `elements_of`: a value of the same class as `value`, which may share memory with `elements`."""
    return type_of(elements if elements.dtype.kind != "O" else value).rebuilt(value, elements)


def new_like(value: Any, elements: Matrix) -> Any:
    """As `like`, for a function's result, which shares nothing with its arguments."""
    return duplicate(like(value, elements))


def count_of(value: Any) -> int:
    return math.prod(shape_of(value))


def is_empty(value: Any) -> bool:
    return 0 in shape_of(value)


def is_scalar(value: Any) -> bool:
    return count_of(value) == 1


def is_vector(value: Any) -> bool:
    shape = shape_of(value)
    return len(shape) == 2 and 1 in shape


def describe(value: Any) -> str:
    """A value's size and class for a message, such as ``"a 2 x 3 double"``."""
    return f"a {shape_text(shape_of(value))} {class_of(value)}"


def size_text(value: Any) -> str:
    return "×".join(map(str, shape_of(value)))


def object_array(items: Iterable[Any], shape: Sequence[int] = (1, -1)) -> Matrix:
    """Items in an object array, which they fill by columns."""
    return np.fromiter(items, dtype=object).reshape(shape, order="F")


def boxed(item: Any) -> Matrix:
    return object_array([item])


def two_dimensional(elements: Matrix) -> Matrix:
    """The elements of a cell, struct or string array, which have no further dimensions here."""
    if math.prod(elements.shape[2:]) != 1:
        raise SizeError(f"Cell, struct and string arrays have two dimensions here, not {shape_text(elements.shape)}.")
    return elements.reshape(elements.shape[:2])
