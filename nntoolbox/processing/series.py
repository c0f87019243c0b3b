"""Arithmetic on matrices and sequences alike, and turning data into sequences."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import (
    outputs,
    shape_text,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.sequences import signals_of


@np.errstate(all="ignore")
def _general(function: str, operation: np.ufunc, *operands: Any) -> Any:
    """An elementwise operation on matrices or sequences, in which any dimension of 1 is repeated."""
    signals = [signals_of(operand, f"{function}: an argument") for operand in operands]
    count = max(map(len, signals))
    try:
        rows = zip(*(row * count if len(row) == 1 else row for row in signals), strict=True)
        results = [operation(*row) for row in rows]
    except ValueError:
        sizes = " and ".join(shape_text(getattr(operand, "shape", None) or np.shape(operand)) for operand in operands)
        raise SizeError(f"{function}: the sizes {sizes}, or those of their contents, do not fit together.") from None
    return Cell.from_signals(results) if any(isinstance(x, Cell) for x in operands) else results[0][:, 0]


@toolbox_function()
def gadd(a: Any, b: Any) -> Any:
    """a + b, for matrices or sequences.

    >>> gadd(Cell([1, 2]), 10)
    {[11]  [12]}
    """
    return _general("gadd", np.add, a, b)


@toolbox_function()
def gsubtract(a: Any, b: Any) -> Any:
    """a - b, for matrices or sequences.

    >>> gsubtract(Cell([5, 7]), Cell([1, 2]))
    {[4]  [5]}
    """
    return _general("gsubtract", np.subtract, a, b)


@toolbox_function()
def gmultiply(a: Any, b: Any) -> Any:
    """a * b elementwise, for matrices or sequences.

    >>> gmultiply([1, 2], [3, 4])
    array([[3., 8.]])
    """
    return _general("gmultiply", np.multiply, a, b)


@toolbox_function()
def gdivide(a: Any, b: Any) -> Any:
    """a / b elementwise, for matrices or sequences.

    >>> gdivide([1, 2], 4)
    array([[0.25, 0.5 ]])
    """
    return _general("gdivide", np.divide, a, b)


@toolbox_function()
def gnegate(x: Any) -> Any:
    """-x, for a matrix or a sequence.

    >>> gnegate(Cell([1, -2]))
    {[-1]  [2]}
    """
    return _general("gnegate", np.negative, x)


@toolbox_function()
def gsqrt(x: Any) -> Any:
    """The square root, for a matrix or a sequence.

    >>> gsqrt(Cell([4, 9]))
    {[2]  [3]}
    """
    return _general("gsqrt", np.sqrt, x)


@toolbox_function("y wasMatrix")
def tonndata(x: Any, columnSamples: Any = True, cellTime: Any = False, *, nargout: int = 1) -> Any:
    """Data as the toolbox's sequence. The second output tells whether `x` was a matrix.

    With `cellTime`, the cells of `x` are steps and a matrix is one step. Without it, time runs along the
    columns (the rows, if not `columnSamples`) and the cells of `x` are separate series.

    >>> tonndata([[1], [2], [3]], False, False)
    {[1]  [2]  [3]}
    """
    was_matrix = not isinstance(x, Cell)
    signals = signals_of(x, "tonndata: x")
    if not columnSamples:
        signals = [signal.transpose(2, 1, 0) for signal in signals]
    if not cellTime:
        signals = [signal.transpose(0, 2, 1) for signal in signals]
    return outputs("tonndata", nargout, Cell.from_signals([signal.copy() for signal in signals]), was_matrix)


@toolbox_function()
def fromnndata(x: Any, toMatrix: Any = True, columnSample: Any = True, cellTime: Any = False) -> Any:
    """Undo `tonndata`.

    >>> fromnndata(Cell([1, 2, 3]), True, False, False).shape
    (3, 1)
    """
    signals = signals_of(x, "fromnndata: x")
    if not cellTime:
        signals = [signal.transpose(0, 2, 1) for signal in signals]
    if not columnSample:
        signals = [signal.transpose(2, 1, 0) for signal in signals]
    result = Cell.from_signals([signal.copy() for signal in signals])
    return result.to_matrix() if toMatrix else result
