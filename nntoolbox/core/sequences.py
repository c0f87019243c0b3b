"""Conversions between matrices and cell arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, as_matrix, as_shape, is_skipped, refuse_set
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.core.kinds import REALS, SEQUENCE


def as_cell(value: Any, what: str) -> Cell:
    if isinstance(value, Cell):
        return value
    refuse_set(value, what)
    if is_skipped(value):
        return Cell()
    raise ArgumentTypeError(f"{what} must be a Cell, got {type(value).__name__}. Use Cell([...]) or con2seq.")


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


def map_signal(function: Callable[[Array], Array], signal: Array) -> Array:
    """Apply a function that works column by column to a signal indexed (element, step, sample)."""
    result = function(side_by_side(signal))
    return result.reshape(len(result), *signal.shape[1:])


def side_by_side(signal: Array) -> Array:
    """A signal indexed (element, step, sample) as a matrix, step after step."""
    rows, steps, samples = signal.shape
    return signal.reshape(rows, steps * samples)


@toolbox_function("y", SEQUENCE)
def cell(*sizes: Any) -> Cell:
    """A cell array of empty matrices: ``cell(m, n)``, ``cell([m, n])`` or the square ``cell(n)``.

    Examples
    --------
    >>> cell(1, 3)
    {[]  []  []}
    """
    shape = as_shape(sizes or (0,), "cell: the size")
    if any(length != 1 for length in shape[2:]):
        raise SizeError(f"cell: a Cell has two dimensions, got {len(shape)} sizes.")
    objects = np.empty(shape[:2], dtype=object)
    objects.fill(np.empty((0, 0)))
    return Cell.from_objects(objects)


@toolbox_function("y", REALS)
def cell2mat(C: Cell) -> Array:
    """Join the contents of a cell array into one matrix.

    Examples
    --------
    >>> cell2mat(Cell([[1, 2], [3, 4]]))
    array([[1., 3.],
           [2., 4.]])
    """
    return as_cell(C, "cell2mat: C").to_matrix()


@toolbox_function()
def num2cell(A: Any, dim: Any = None) -> Cell:
    """A cell per element of a matrix or, with MATLAB's `dim` of 1 or 2, per column or per row.

    Examples
    --------
    >>> num2cell([1, 2, 3])
    {[1]  [2]  [3]}
    >>> num2cell([[1, 2], [3, 4]], 1)
    {[1; 3]  [2; 4]}
    """
    matrix = as_matrix(A, "num2cell: A").copy()
    if is_skipped(dim):
        return Cell.from_signals([row[None, :, None] for row in matrix])
    if as_count(dim, "num2cell: dim", 1) == 1:
        return con2seq(matrix)
    return Cell.from_signals([row[None, None, :] for row in matrix])


@toolbox_function("y", SEQUENCE)
def con2seq(b: Any, TS: Any = None) -> Cell:
    """Turn concurrent columns into a time sequence.

    Parameters
    ----------
    b : R x TS matrix, or N x 1 Cell of them
    TS : int, optional
        The number of steps, where each step holds several samples.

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


@toolbox_function("y", SEQUENCE)
def seq2con(s: Cell) -> Cell:
    """Turn an N x TS sequence into an N x 1 cell of matrices, with the steps side by side.

    Examples
    --------
    >>> seq2con(Cell([1, 4, 2]))
    {[1 4 2]}
    """
    signals = as_cell(s, "seq2con: s").to_signals("seq2con: s")
    return Cell.from_signals([side_by_side(x.copy())[:, None] for x in signals])
