"""A formula as a tree that belongs to no language, found by running its NumPy code on symbols.

>>> logistic = traced(lambda n: 1 / (1 + np.exp(-n)), variable("n", 3))
>>> logistic.operation, [operand.operation for operand in logistic.operands]
('divide', ['number', 'add'])
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from nntoolbox.core.arrays import Array, Indices

# The operations have NumPy's names and meanings. A language has a spelling for each.
_COMPARISONS = {"equal", "not_equal", "less", "less_equal", "greater", "greater_equal", "isnan"}
_LOGIC = {"bitwise_and", "bitwise_or", "invert"}
_ARITHMETIC = {"add", "subtract", "multiply", "divide", "power", "negative", "square", "maximum", "minimum"}
FUNCTIONS = {"exp", "expm1", "log", "log1p", "sqrt", "sin", "cos", "tan", "sinh", "cosh", "tanh", "sign"}
_UFUNCS = _COMPARISONS | _LOGIC | _ARITHMETIC | FUNCTIONS | {"absolute", "arctan", "arcsinh", "heaviside", "matmul"}
REDUCTIONS = {"column_sum": "add", "column_max": "maximum", "column_min": "minimum"}
OPERATIONS = _UFUNCS - {"square"} | {"where", "column_cumsum", *REDUCTIONS}


class Constant(NamedTuple):
    name: str
    array: Array


class Signal(NamedTuple):
    """The values that an input or a stage had so many steps ago, stacked."""

    name: str
    delays: tuple[int, ...] = (0,)


class Neuron(NamedTuple):
    """What each neuron computes: `body`, of its weights as the column `w` and of the input `p`."""

    name: str
    w: Expression
    p: Expression
    body: Expression


class Expression(NDArrayOperatorsMixin):
    """One of `OPERATIONS` on its operands, or one of these, with a `value`.

    ======================  =========  ===================================================
    "number", "variable"               a float; the name of a formula's argument
    "constant", "signal"               a `Constant`; a `Signal`
    "take"                  x          a list of the rows to take
    "per_neuron"            W, p       a `Neuron`
    "spread"                a column   nothing. It repeats the column for each sample.
    ======================  =========  ===================================================

    It has `rows` rows, and a column per sample if it `varies`. A single row or column is repeated to fit.
    """

    def __init__(
        self, operation: str, operands: Sequence[Expression] = (), value: Any = None, rows: int = 1, varies: bool = True
    ) -> None:
        self.operation, self.operands, self.value = operation, tuple(operands), value
        self.rows, self.varies = rows, varies

    def __len__(self) -> int:
        return self.rows

    def __getitem__(self, rows: slice | Indices | list[int]) -> Expression:
        if not isinstance(rows, slice | np.ndarray | list):
            raise TypeError("it takes a subscript other than a slice or a list of rows")
        taken = np.arange(self.rows)[rows].tolist()
        return Expression("take", (_as_operand(self),), taken, len(taken), self.varies)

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

    def _down_columns(self, operation: str, axis: int | None, rows: int = 1) -> Expression:
        if axis != 0:
            raise TypeError("only axis=0 keeps the samples apart")
        return Expression(operation, (_as_operand(self),), None, rows, self.varies)

    def sum(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_sum", axis)

    def max(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_max", axis)

    def min(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_min", axis)

    def cumsum(self, axis: int | None = None) -> Expression:
        return self._down_columns("column_cumsum", axis, self.rows)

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


def variable(name: str, rows: int = 1, varies: bool = True) -> Expression:
    return Expression("variable", (), name, rows, varies)


def number(value: float) -> Expression:
    return Expression("number", (), float(value), 1, False)


def constant(name: str, array: Array) -> Expression:
    return Expression("constant", (), Constant(name, np.asarray(array, float)), len(array), False)


def signal(name: str, rows: int, delays: tuple[int, ...] = (0,)) -> Expression:
    return Expression("signal", (), Signal(name, delays), rows * len(delays))


def _as_operand(value: Any) -> Expression:
    if not isinstance(value, Expression):
        if np.ndim(value):
            raise TypeError("it uses an array of constants")
        return number(value)
    if value.operation == "constant" and value.value.array.shape[1] != 1:
        raise TypeError("it uses a matrix other than on the left of @")
    return value


def applied(operation: str, *values: Any) -> Expression:
    if operation == "matmul":
        return _product(*values)
    operands = tuple(map(_as_operand, values))
    if operation == "square":
        operation, operands = "power", (*operands, number(2))
    if operation == "add" and all(operand.is_logical for operand in operands):
        operation = "bitwise_or"  # as in NumPy
    (rows,) = np.broadcast_shapes(*(operand.rows for operand in operands))
    return Expression(operation, operands, None, rows, any(operand.varies for operand in operands))


def _product(matrix: Any, x: Any) -> Expression:
    if not isinstance(matrix, Expression) or matrix.operation != "constant":
        raise TypeError("only weights can stand on the left of @")
    return Expression("matmul", (matrix, _as_operand(x)), None, matrix.rows)


def per_neuron(name: str, formula: Callable[..., Any], W: Expression, x: Expression) -> Expression:
    w, p = variable("w", x.rows, varies=False), variable("p", x.rows)
    return Expression("per_neuron", (W, x), Neuron(name, w, p, traced(formula, w, p)), W.rows)


def neuron_of(part: Expression) -> Neuron:
    """What each row of a "per_neuron" or a "matmul" is, for languages that have no matrices."""
    if part.operation == "matmul":
        part = per_neuron("dotprod", lambda w, p: (w * p).sum(axis=0), *part.operands)
    neuron: Neuron = part.value
    return neuron


def traced(formula: Callable[..., Any], *variables: Any) -> Expression:
    """What a formula computes. It raises an error if the formula does anything that is not among `OPERATIONS`."""
    result = _as_operand(formula(*variables))
    if result.operation == "number":
        raise TypeError("it does not depend on its input")
    return _as_number(result)


def typed_operands(part: Expression) -> list[Expression]:
    """Its operands, each converted to the number or the truth value that belongs there, for languages that care."""
    truths = len(part.operands) if part.operation in _LOGIC else int(part.operation == "where")
    return [_as_truth(each) if k < truths else _as_number(each) for k, each in enumerate(part.operands)]


def _as_truth(part: Expression) -> Expression:
    return part if part.is_logical else applied("not_equal", part, 0)


def _as_number(part: Expression) -> Expression:
    return applied("where", part, 1, 0) if part.is_logical else part


def repeated_parts(whole: Expression, known: Collection[int] = ()) -> list[Expression]:
    """The parts that deserve a name because they are used twice, in an order in which they can be computed."""
    parts = list(whole.walk(set(known)))
    uses = Counter(id(operand) for part in parts for operand in part.operands)
    return [part for part in parts if part.operands and uses[id(part)] > 1]
