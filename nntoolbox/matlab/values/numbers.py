"""Doubles, singles, integers and logicals. A 1 x 1 double or logical is a Python number or bool."""

from typing import Any

import numpy as np

from nntoolbox.core.workspace import current
from nntoolbox.matlab.values.arrays import SCALARS, UNDEFINED, normalized, to_array
from nntoolbox.matlab.values.layout import Format, matrix_lines, number_text
from nntoolbox.matlab.values.model import Matrix, ValueType, shape_of, size_text, value_type

_CLASS_NAMES = {
    "float64": "double",
    "complex128": "double",
    "float32": "single",
    "complex64": "single",
    "bool": "logical",
}


@value_type(float, int, complex, range, type(None), type(UNDEFINED))
class NumericType(ValueType):
    def class_name(self, value: Any) -> str:
        if not isinstance(value, np.ndarray | np.generic):
            return "logical" if isinstance(value, bool) else "double"
        if value.dtype == np.int64 and not value.dtype.metadata:
            return "double"
        return _CLASS_NAMES.get(value.dtype.name, value.dtype.name)

    def shape(self, value: Any) -> tuple[int, ...]:
        return (1, 1) if type(value) in SCALARS else to_array(value).shape

    def elements(self, value: Any) -> Matrix:
        return to_array(value)

    def rebuilt(self, value: Any, elements: Matrix) -> Any:
        return normalized(elements)

    def lines(self, value: Any) -> list[str]:
        return matrix_lines(to_array(value), current()[Format])

    def labelled_lines(self, value: Any) -> list[str]:
        name, shape = self.class_name(value), shape_of(value)
        if name == "logical" or len(shape) > 2:
            noun = "array"
        else:
            noun = "row vector" if shape[0] == 1 else "column vector" if shape[1] == 1 else "matrix"
        if 0 in shape:
            return ["     []" if (name, shape) == ("double", (0, 0)) else f"  {size_text(value)} empty {name} {noun}"]
        if name == "double":
            return self.lines(value)
        return [f"  {name}" if shape == (1, 1) else f"  {size_text(value)} {name} {noun}", "", *self.lines(value)]

    def as_field(self, value: Any) -> str:
        if shape_of(value) == (1, 1):
            return _in_a_row(value)
        if (self.class_name(value), shape_of(value)) == ("double", (0, 0)):
            return "[]"
        return f"[{_in_a_row(value)}]" if is_short_row(value, 10) else super().as_field(value)

    def as_cell(self, value: Any) -> str:
        return f"[{_in_a_row(value)}]" if is_short_row(value, 4) else super().as_cell(value)


def is_short_row(value: Any, most: int) -> bool:
    rows, *others = shape_of(value)
    return rows == len(others) == 1 and 0 < others[0] <= most


def _in_a_row(row: Any) -> str:
    return " ".join(number_text(number + 0.0, current()[Format]) for number in to_array(row).ravel().tolist())
