"""Conversions between matrices and cell arrays."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.arrays import (
    MAX_ELEMENTS,
    Array,
    as_count,
    as_counts,
    as_matrix,
    is_skipped,
    refuse_set,
    type_text,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REALS, SEQUENCE
from nntoolbox.core.messages import worded
from nntoolbox.core.pages import of_any_size
from nntoolbox.core.sizes import size_from

# An empty matrix takes as much memory as this many numbers.
_EMPTY_MATRIX = 16


def as_cell(value: Any, what: str) -> Cell:
    if isinstance(value, Cell):
        return value
    refuse_set(value, what)
    if is_skipped(value):
        return Cell()
    kind, fix = worded("a Cell", "a cell array"), worded("Cell([...])", "braces")
    raise ArgumentTypeError(f"{what} must be {kind}, got {type_text(value)}. Use {fix} or con2seq.")


def joined(data: Any, what: str) -> Array:
    """A matrix as it is, or a sequence with its steps side by side."""
    return data.to_matrix() if isinstance(data, Cell) else as_matrix(data, what)


def signals_of(data: Any, what: str) -> list[Array]:
    """Data as arrays indexed (element, step, sample): one per row of a `Cell`, or one step of a matrix."""
    return data.to_signals(what) if isinstance(data, Cell) else [as_matrix(data, what)[:, None, :]]


def map_matrices(function: Callable[[Array], Array], data: Any, what: str) -> Any:
    """Apply a function that works column by column to a matrix, or to every step of a sequence."""
    if not isinstance(data, Cell):
        return function(as_matrix(data, what))
    return Cell.from_signals([map_signal(function, signal) for signal in data.to_signals(what)])


def map_stacked(function: Callable[[Array], Array], data: Any, what: str) -> Any:
    """As `map_matrices`, for a function of all the rows of `joined` at once."""
    if not isinstance(data, Cell) or data.shape[0] < 2:
        return map_matrices(function, data, what)
    signals = data.to_signals(what)
    if len({signal.shape[2] for signal in signals}) > 1:
        raise SizeError(f"{what} must have the same number of samples in every cell.")
    ends = np.cumsum([len(signal) for signal in signals])
    result = map_signal(function, np.concatenate(signals))
    if len(result) != ends[-1]:
        raise SizeError(f"{what} would change its number of rows. Process each row of the cell array by itself.")
    return Cell.from_signals(np.split(result, ends[:-1]))


def map_signal(function: Callable[[Array], Array], signal: Array) -> Array:
    """Apply a function that works column by column to a signal indexed (element, step, sample)."""
    result = function(side_by_side(signal))
    return result.reshape(len(result), *signal.shape[1:])


def side_by_side(signal: Array) -> Array:
    """A signal indexed (element, step, sample) as a matrix, step after step."""
    rows, steps, samples = signal.shape
    return signal.reshape(rows, steps * samples)


@toolbox_function("C", SEQUENCE)
def cell(*sizes: ArrayLike) -> Cell:
    """A cell array of empty matrices.

    Call it as ``cell(m, n)``, ``cell([m, n])``, or ``cell(n)`` for a square one.

    Parameters
    ----------
    *sizes : int
        The numbers of rows and of columns. Scripts may add further dimensions, which no network takes.

    Returns
    -------
    C : m x n Cell
        An empty matrix in each cell.

    Examples
    --------
    >>> cell(1, 3)
    {[]  []  []}
    """
    shape = size_from("cell", sizes or (0,))
    count = math.prod(shape)
    if count * _EMPTY_MATRIX > MAX_ELEMENTS:
        raise SizeError(f"cell: {count:,} cells are above the limit of {MAX_ELEMENTS // _EMPTY_MATRIX:,}.")
    return of_any_size(Cell, np.fromiter(np.empty((count, 0, 0)), object, count).reshape(shape))


@toolbox_function("A", REALS)
def cell2mat(C: Cell) -> Array:
    """Join the contents of a cell array into one matrix.

    Parameters
    ----------
    C : Cell of matrices
        Those in a row of cells need equal heights, and the rows equal widths in all.

    Returns
    -------
    A : matrix
        The matrices side by side and one above the other, as their cells lie.

    Examples
    --------
    >>> cell2mat(Cell([[1, 2], [3, 4]]))
    array([[1., 3.],
           [2., 4.]])
    """
    return as_cell(C, "cell2mat: C").to_matrix()


@toolbox_function("C")
def num2cell(A: ArrayLike, dim: ArrayLike | None = None) -> Cell:
    """Put each element, column or row of a matrix into a cell of its own.

    Parameters
    ----------
    A : m x n matrix
        The numbers to split.
    dim : int or list of int, optional
        The dimensions that stay whole, counted from 1 as in MATLAB: 1 keeps columns, 2 rows, ``[1, 2]`` everything.

    Returns
    -------
    C : Cell
        m x n, but of length 1 along each of `dim`.

    Examples
    --------
    >>> num2cell([1, 2, 3])
    {[1]  [2]  [3]}
    >>> num2cell([[1, 2], [3, 4]], 1)
    {[1; 3]  [2; 4]}
    """
    matrix = as_matrix(A, "num2cell: A").copy()
    whole = [] if is_skipped(dim) else as_counts(dim, "num2cell: dim", 1).tolist()
    blocks = [matrix] if 1 in whole else [row[None] for row in matrix]
    if not blocks:
        return cell(0, 1 if 2 in whole else matrix.shape[1])
    return Cell.from_signals([block[:, None, :] if 2 in whole else block[:, :, None] for block in blocks])


@toolbox_function("s", SEQUENCE)
def con2seq(b: ArrayLike | Cell, TS: ArrayLike | None = None) -> Cell:
    """Turn concurrent columns into a time sequence.

    A network takes the columns of a matrix as separate samples, and the cells of a sequence one after the other.

    Parameters
    ----------
    b : R x TS matrix, or N x 1 Cell of them
        A column for each time step.
    TS : int, optional
        The number of steps, if each is to hold several samples: then `b` is R x (Q * TS), step after step.

    Returns
    -------
    s : 1 x TS or N x TS Cell
        An R x 1 column, or R x Q matrix, for each step.

    Examples
    --------
    >>> con2seq([1, 4, 2])
    {[1]  [4]  [2]}
    """
    if isinstance(b, Cell) and b.shape[1] > 1:
        raise SizeError(f"con2seq: b is already a sequence of {b.shape[1]} steps; expected a matrix.")
    signals: list[Array] = []
    for item in b if isinstance(b, Cell) else [b]:
        matrix = as_matrix(item, "con2seq: b")
        steps = matrix.shape[1] if is_skipped(TS) else as_count(TS, "con2seq: TS", 1)
        samples, left_over = divmod(matrix.shape[1], steps) if steps else (1, 0)
        if left_over or (signals and steps != signals[0].shape[1]):
            raise SizeError(f"con2seq: {matrix.shape[1]} columns do not make the same number of steps in each row.")
        signals.append(matrix.copy().reshape(len(matrix), steps, samples))
    return Cell.from_signals(signals)


@toolbox_function("b", SEQUENCE)
def seq2con(s: Cell) -> Cell:
    """Turn a time sequence into concurrent columns.

    Parameters
    ----------
    s : N x TS Cell of R x Q matrices
        A row for each signal, and a column for each time step.

    Returns
    -------
    b : N x 1 Cell of R x (Q * TS) matrices
        Each signal's steps side by side.

    Examples
    --------
    >>> seq2con(Cell([1, 4, 2]))
    {[1 4 2]}
    """
    signals = as_cell(s, "seq2con: s").to_signals("seq2con: s")
    return Cell.from_signals([side_by_side(x.copy())[:, None] for x in signals])
