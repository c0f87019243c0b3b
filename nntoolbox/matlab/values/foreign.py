"""Python's and NumPy's containers, whose MATLAB type depends on what they hold."""

from typing import Any

import numpy as np

from nntoolbox.matlab.values.arrays import is_text_list
from nntoolbox.matlab.values.cells import Cells
from nntoolbox.matlab.values.model import ValueType, type_of, value_type
from nntoolbox.matlab.values.numbers import NumericType
from nntoolbox.matlab.values.texts import Characters

_CHARACTERS, _CELLS = Characters(), Cells()


@value_type(np.ndarray, np.generic)
class Arrays(NumericType):
    def of(self, value: Any) -> ValueType:
        return _CHARACTERS if value.dtype.kind == "U" else _CELLS if value.dtype.kind == "O" else self


@value_type(list, tuple)
class Lists(NumericType):
    def of(self, value: Any) -> ValueType:
        return _CELLS if is_text_list(value) else self


@value_type(object)
class Others(ValueType):
    """A sparse matrix, or anything else that NumPy can read, is numbers."""

    def of(self, value: Any) -> ValueType:
        return type_of(0.0) if hasattr(type(value), "toarray") or hasattr(type(value), "__array__") else self

    def class_name(self, value: Any) -> str:
        return "function_handle" if callable(value) else super().class_name(value)
