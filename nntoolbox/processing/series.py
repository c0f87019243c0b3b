"""Arithmetic on matrices and sequences alike, and turning data into sequences."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import Array, outputs, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.sequences import signals_of


@np.errstate(all="ignore")
def _general(function: str, operation: np.ufunc, *operands: Any) -> Array | Cell:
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


@toolbox_function("c")
def gadd(a: ArrayLike | Cell, b: ArrayLike | Cell) -> Array | Cell:
    """Add matrices or sequences, element by element: c = a + b.

    Parameters
    ----------
    a, b : matrix or Cell of matrices
        Any dimension of 1, of a cell array or of its matrices, is repeated to fit the other argument.

    Returns
    -------
    c : matrix, or Cell if either argument is one
        The result.

    Examples
    --------
    >>> gadd(Cell([1, 2]), 10)
    {[11]  [12]}
    """
    return _general("gadd", np.add, a, b)


@toolbox_function("c")
def gsubtract(a: ArrayLike | Cell, b: ArrayLike | Cell) -> Array | Cell:
    """Subtract matrices or sequences, element by element: c = a - b.

    Parameters
    ----------
    a, b : matrix or Cell of matrices
        Any dimension of 1, of a cell array or of its matrices, is repeated to fit the other argument.

    Returns
    -------
    c : matrix, or Cell if either argument is one
        The result.

    Examples
    --------
    >>> gsubtract(Cell([5, 7]), Cell([1, 2]))
    {[4]  [5]}
    """
    return _general("gsubtract", np.subtract, a, b)


@toolbox_function("c")
def gmultiply(a: ArrayLike | Cell, b: ArrayLike | Cell) -> Array | Cell:
    """Multiply matrices or sequences, element by element: c = a * b.

    Parameters
    ----------
    a, b : matrix or Cell of matrices
        Any dimension of 1, of a cell array or of its matrices, is repeated to fit the other argument.

    Returns
    -------
    c : matrix, or Cell if either argument is one
        The result.

    Examples
    --------
    >>> gmultiply([1, 2], [3, 4])
    array([[3., 8.]])
    """
    return _general("gmultiply", np.multiply, a, b)


@toolbox_function("c")
def gdivide(a: ArrayLike | Cell, b: ArrayLike | Cell) -> Array | Cell:
    """Divide matrices or sequences, element by element: c = a / b.

    Parameters
    ----------
    a, b : matrix or Cell of matrices
        Any dimension of 1, of a cell array or of its matrices, is repeated to fit the other argument.

    Returns
    -------
    c : matrix, or Cell if either argument is one
        The result.

    Examples
    --------
    >>> gdivide([1, 2], 4)
    array([[0.25, 0.5 ]])
    """
    return _general("gdivide", np.divide, a, b)


@toolbox_function()
def gnegate(x: ArrayLike | Cell) -> Array | Cell:
    """Negate a matrix or a sequence: y = -x.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data.

    Returns
    -------
    y : matrix or Cell, as x is
        The result.

    Examples
    --------
    >>> gnegate(Cell([1, -2]))
    {[-1]  [2]}
    """
    return _general("gnegate", np.negative, x)


@toolbox_function()
def gsqrt(x: ArrayLike | Cell) -> Array | Cell:
    """The square root of each element of a matrix or a sequence.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data, none of them negative.

    Returns
    -------
    y : matrix or Cell, as x is
        The result.

    Examples
    --------
    >>> gsqrt(Cell([4, 9]))
    {[2]  [3]}
    """
    if any((signal < 0).any() for signal in signals_of(x, "gsqrt: x")):
        raise ArgumentError("gsqrt: x has a negative element, and the toolbox's data cannot be complex.")
    return _general("gsqrt", np.sqrt, x)


@overload
def tonndata(
    x: ArrayLike | Cell, columnSamples: bool = True, cellTime: bool = False, *, nargout: Literal[1] = 1
) -> Cell: ...
@overload
def tonndata(
    x: ArrayLike | Cell, columnSamples: bool = True, cellTime: bool = False, *, nargout: Literal[2]
) -> tuple[Cell, bool]: ...
@toolbox_function("y wasMatrix")
def tonndata(x: ArrayLike | Cell, columnSamples: bool = True, cellTime: bool = False, *, nargout: int = 1) -> Any:
    """Turn data into the toolbox's form of a time series: a cell per step, and in it a column per series.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data.
    columnSamples : bool, default True
        Whether the samples or steps of a matrix are its columns. Otherwise they are its rows.
    cellTime : bool, default False
        Whether the cells of x are the time steps, so that a matrix is one step. Otherwise time runs within
        each matrix, and the cells are separate series.

    Returns
    -------
    y : Cell
        The sequence.
    wasMatrix : bool
        With ``nargout=2``: whether x was a matrix, for `fromnndata`.

    Examples
    --------
    >>> tonndata([[1], [2], [3]], False, False)
    {[1]  [2]  [3]}
    """
    was_matrix = not isinstance(x, Cell)
    if not columnSamples and hasattr(type(x), "columns"):
        x = np.asarray(x)  # A data frame has its samples in rows, as the caller says.
    signals = signals_of(x, "tonndata: x")
    if not columnSamples:
        signals = [signal.transpose(2, 1, 0) for signal in signals]
    if not cellTime:
        signals = [signal.transpose(0, 2, 1) for signal in signals]
    return outputs("tonndata", nargout, Cell.from_signals([signal.copy() for signal in signals]), was_matrix)


@toolbox_function()
def fromnndata(
    x: ArrayLike | Cell, toMatrix: bool = True, columnSample: bool = True, cellTime: bool = False
) -> Array | Cell:
    """Turn a sequence back into the form that `tonndata` was given.

    Parameters
    ----------
    x : Cell
        A sequence, with a cell per time step.
    toMatrix : bool, default True
        Whether to join the result's cells into one matrix.
    columnSample : bool, default True
        Whether the samples or steps of a matrix become its columns. Otherwise they become its rows.
    cellTime : bool, default False
        Whether the result's cells stay time steps. Otherwise time runs within each matrix.

    Returns
    -------
    y : matrix or Cell
        The data.

    Examples
    --------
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
