"""Text in double quotes, and arrays of it."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import port_helper
from nntoolbox.matlab.values.arrays import is_char, normalized, to_array, to_scalar, to_text
from nntoolbox.matlab.values.cells import Cells, grid_lines, is_cell
from nntoolbox.matlab.values.coded import Coded
from nntoolbox.matlab.values.layout import short_number
from nntoolbox.matlab.values.model import (
    Matrix,
    boxed,
    elements_of,
    is_empty,
    object_array,
    size_text,
    two_dimensional,
    type_of,
    value_type,
)


@port_helper()
class String(str):
    """Text in double quotes. It differs from a row of characters in ``+``, ``==``, brackets and display."""

    __slots__ = ()


# The missing string is this very object, so that the text "<missing>" stays a text.
MISSING = String("<missing>")


class StringArray(Cell):
    """An array of texts in double quotes. Unlike a cell's, its parentheses give the element itself."""

    __slots__ = ()

    def _like(self, objects: Matrix) -> Cell:
        return StringArray.from_objects(objects)


@value_type(String, StringArray)
class Strings(Cells):
    def class_name(self, value: Any) -> str:
        return "string"

    def elements(self, value: Any) -> Matrix:
        return boxed(value) if isinstance(value, String) else super().elements(value)

    def rebuilt(self, value: Any, elements: Matrix) -> Any:
        return elements.item() if elements.size == 1 else StringArray.from_objects(two_dimensional(elements))

    def converted(self, other: Any) -> Any:
        return to_strings(other)

    def filler(self, elements: Matrix) -> Any:
        return MISSING

    def lines(self, value: Any) -> list[str]:
        return [value] if isinstance(value, String) else grid_lines(self.elements(value))

    def labelled_lines(self, value: Any) -> list[str]:
        return [f"    {_in_quotes(value)}"] if isinstance(value, String) else super().labelled_lines(value)

    def as_field(self, value: Any) -> str:
        return _in_quotes(value) if isinstance(value, String) else f"[{size_text(value)} string]"

    def as_cell(self, value: Any) -> str:
        return _in_quotes(value) if isinstance(value, String) else super().as_cell(value)


def _in_quotes(text: String) -> str:
    return text if text is MISSING else f'"{text}"'


def is_string(value: Any) -> bool:
    return isinstance(value, String | StringArray)


def missing_strings(elements: Matrix) -> Matrix:
    return np.fromiter((item is MISSING for item in elements.flat), bool, elements.size).reshape(elements.shape)


def is_cell_or_strings(value: Any) -> bool:
    """Whether a value may hold several texts: a cell array, or an array of strings that is not 1 x 1."""
    return isinstance(value, StringArray) or is_cell(value)


def strings_of(texts: Iterable[str], shape: Sequence[int] = (1, -1)) -> Any:
    """A string array that the texts fill by columns, or one string."""
    strings = two_dimensional(object_array((text if text is MISSING else String(text) for text in texts), shape))
    return strings.item() if strings.size == 1 else StringArray.from_objects(strings)


def to_strings(value: Any) -> Any:
    """A string for each number, each row of characters or each cell."""
    if is_string(value):
        return value
    if isinstance(value, Coded):
        texts = zip(value.texts(), np.isnan(value.numbers).ravel(order="F"), strict=True)
        return strings_of((MISSING if is_missing else text for text, is_missing in texts), value.numbers.shape)
    if is_char(value):
        return strings_of(type_of(value).lines(value) or [""], (-1, 1))
    elements = elements_of(value) if is_cell(value) else to_array(value, "A value that is made a string")
    return strings_of(map(_one_text, elements.ravel(order="F").tolist()), elements.shape)


def _one_text(item: Any) -> str:
    item = normalized(item)
    if isinstance(item, Coded):
        item = to_strings(item)
    if item is MISSING or (isinstance(item, float) and math.isnan(item)):
        return MISSING
    if isinstance(item, bool):
        return "true" if item else "false"
    return to_text(item) if is_char(item) or is_empty(item) else short_number(to_scalar(item, "A cell made a string"))
