"""A formula as a tree that belongs to no language, found by running its NumPy code on symbols.

>>> logistic = traced(lambda n: 1 / (1 + np.exp(-n)), variable("n"))
>>> logistic.operation, [operand.operation for operand in logistic.operands]
('divide', ['number', 'add'])
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Flag, auto
from functools import reduce
from operator import or_
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

# The operations have NumPy's names and meanings. A language has a spelling for each.
_COMPARISONS = {"equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "isnan"}
_LOGIC = {"bitwise_and", "bitwise_or", "invert"}
_ARITHMETIC = {"add", "subtract", "multiply", "divide", "power", "negative", "square", "maximum", "minimum"}
FUNCTIONS = {"exp", "expm1", "log", "log1p", "sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh", "sign"}
_UFUNCS = _COMPARISONS | _LOGIC | _ARITHMETIC | FUNCTIONS | {"absolute", "arctan", "arcsinh", "heaviside", "matmul"}
OPERATIONS = _UFUNCS - {"square"} | {"where", "column_sum", "column_max", "column_min", "column_cumsum"}


class Extent(Flag):
    """The directions in which a value has more than one element."""

    SCALAR = 0
    COLUMN = auto()
    ROW = auto()
    MATRIX = COLUMN | ROW


class Expression(NDArrayOperatorsMixin):
    """One of `OPERATIONS` on its operands, or a leaf: a "variable" or a "number", which has a `value`."""

    def __init__(self, operation: str, operands: tuple[Expression, ...], extent: Extent, value: Any = None) -> None:
        self.operation, self.operands, self.extent, self.value = operation, operands, extent, value

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *operands: Any, **options: Any) -> Expression:
        if options:
            raise TypeError(f"it gives np.{ufunc.__name__} options, or changes an array in place")
        if ufunc.__name__ not in _UFUNCS or method != "__call__":
            raise TypeError(f"np.{ufunc.__name__} has no exported form")
        return applied(ufunc.__name__, *operands)

    def __array_function__(self, function: Any, types: Any, operands: Any, options: Any) -> Expression:
        if function is np.where and len(operands) == 3:
            return applied("where", *operands)
        if function is np.clip and len(operands) == 3:
            return applied("minimum", applied("maximum", *operands[:2]), operands[2])
        raise TypeError(f"np.{function.__name__} has no exported form")

    # ``y *= gain`` makes a new expression, and rebinds the name.
    __iadd__, __isub__ = NDArrayOperatorsMixin.__add__, NDArrayOperatorsMixin.__sub__
    __imul__, __itruediv__ = NDArrayOperatorsMixin.__mul__, NDArrayOperatorsMixin.__truediv__

    def __bool__(self) -> NoReturn:
        raise TypeError("it branches on its input, where np.where is needed")

    def __array__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise TypeError("it converts its input to an array")

    def _down_columns(self, operation: str, axis: int | None, extent: Extent) -> Expression:
        if axis != 0:
            raise TypeError("only axis=0 keeps the samples apart")
        return Expression(operation, (self,), self.extent & extent)

    def sum(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_sum", axis, Extent.ROW)

    def max(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_max", axis, Extent.ROW)

    def min(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_min", axis, Extent.ROW)

    def cumsum(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_cumsum", axis, Extent.MATRIX)

    @property
    def is_logical(self) -> bool:
        return self.operation in _COMPARISONS | _LOGIC

    def walk(self, seen: set[int]) -> Iterator[Expression]:
        """Each distinct part, after its operands."""
        if id(self) not in seen:
            seen.add(id(self))
            for operand in self.operands:
                yield from operand.walk(seen)
            yield self


def variable(name: str, extent: Extent = Extent.MATRIX) -> Expression:
    return Expression("variable", (), extent, name)


def _as_expression(value: Any) -> Expression:
    if isinstance(value, Expression):
        return value
    if np.ndim(value):
        raise TypeError("it uses an array of constants")
    return Expression("number", (), Extent.SCALAR, float(value))


def applied(operation: str, *values: Any) -> Expression:
    operands = tuple(map(_as_expression, values))
    if operation == "square":
        operation, operands = "power", (*operands, _as_expression(2))
    if operation == "add" and all(operand.is_logical for operand in operands):
        operation = "bitwise_or"  # as in NumPy
    return Expression(operation, operands, reduce(or_, (operand.extent for operand in operands)))


def traced(formula: Callable[..., Any], *variables: Any) -> Expression:
    """What a formula computes. It raises an error if the formula does anything that is not among `OPERATIONS`."""
    result = _as_expression(formula(*variables))
    if result.extent is Extent.SCALAR:
        raise TypeError("it does not depend on its input")
    return applied("multiply", 1, result) if result.is_logical else result


def repeated_parts(whole: Expression) -> list[Expression]:
    """The parts that deserve a name because they are used twice, in an order in which they can be computed."""
    parts = list(whole.walk(set()))
    uses = Counter(id(operand) for part in parts for operand in part.operands)
    return [part for part in parts if part.operands and uses[id(part)] > 1]
