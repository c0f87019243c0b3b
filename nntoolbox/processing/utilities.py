"""Small helpers for arranging data."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import (
    Array,
    as_column,
    as_count,
    as_counts,
    as_matrix,
    check_size,
    is_skipped,
    outputs,
    row_ranges,
    shape_text,
    unit_length,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.sequences import map_matrices, side_by_side, signals_of


def minmax(P: Any) -> Any:
    """The least and greatest value of each row, as an R x 2 matrix; for a sequence, a `Cell` of one per signal.

    >>> minmax([[0, 1, 2], [-1, -2, -0.5]])
    array([[ 0. ,  2. ],
           [-2. , -0.5]])
    """
    ranges = [row_ranges(side_by_side(signal)) for signal in signals_of(P, "minmax: P")]
    return Cell.from_rows([r] for r in ranges) if isinstance(P, Cell) else ranges[0]


def concur(B: Any, Q: Any) -> Any:
    """Q copies of a bias column, side by side.

    >>> concur([1, 2], 3)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    if isinstance(B, Cell):
        return Cell.from_rows([concur(b, Q)] for b in B)
    column, copies = as_column(B, "concur: B"), as_count(Q, "concur: Q")
    check_size((column.size, copies), "concur: the result")
    return np.tile(column, (1, copies))


def combvec(*matrices: Any) -> Array:
    """Every combination of one column from each matrix; the first varies fastest.

    >>> combvec([1, 2], [8, 9])
    array([[1., 2., 1., 2.],
           [8., 8., 9., 9.]])
    """
    parts = [as_matrix(matrix, "combvec: an argument") for matrix in matrices]
    check_size([sum(map(len, parts)), *(part.shape[1] for part in parts)], "combvec: the result")
    result = np.empty((0, 1 if parts else 0))
    for part in parts:
        result = np.vstack([np.tile(result, (1, part.shape[1])), np.repeat(part, result.shape[1], axis=1)])
    return result


def normc(M: Any) -> Any:
    """Scale each column to length 1.

    >>> normc([[3], [4]]).T
    array([[0.6, 0.8]])
    """
    return map_matrices(lambda matrix: unit_length(matrix, axis=0), M, "normc: M")


def normr(M: Any) -> Any:
    """Scale each row to length 1.

    >>> normr([3, 4])
    array([[0.6, 0.8]])
    """
    return map_matrices(lambda matrix: unit_length(matrix, axis=1), M, "normr: M")


def ind2vec(ind: Any, N: Any = None) -> Any:
    """Class numbers, counting from 1, as columns with a single 1. `N` is the number of rows.

    >>> ind2vec([1, 3, 2])
    array([[1., 0., 0.],
           [0., 0., 1.],
           [0., 1., 0.]])
    """

    def coded(matrix: Array) -> Array:
        if (matrix == 0).any():
            raise ArgumentError("ind2vec: class numbers count from 1, as in MATLAB, but there is a 0. Add 1.")
        classes = as_counts(matrix, "ind2vec: the class numbers", 1)
        largest = int(classes.max(initial=0))
        rows = largest if is_skipped(N) else as_count(N, "ind2vec: N", largest)
        check_size((rows, len(classes)), "ind2vec: the result")
        vectors = np.zeros((rows, len(classes)))
        vectors[classes - 1, np.arange(len(classes))] = 1
        return vectors

    return map_matrices(coded, ind, "ind2vec: ind")


def vec2ind(vec: Any, *, nargout: int = 1) -> Any:
    """The row, counting from 1, of each column's largest element. The second output is the number of rows.

    >>> vec2ind([[0.1, 0.8], [0.9, 0.2]])
    array([[2., 1.]])
    """

    def classes(matrix: Array) -> Array:
        if not matrix.size:
            return np.empty((1, 0))
        unknown = np.isnan(matrix)
        winners = np.where(unknown, -np.inf, matrix).argmax(axis=0) + 1.0
        return np.where(unknown.all(axis=0), np.nan, winners)[None]

    rows = sum(map(len, signals_of(vec, "vec2ind: vec")[:1]))
    return outputs("vec2ind", nargout, map_matrices(classes, vec, "vec2ind: vec"), rows)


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


def gadd(a: Any, b: Any) -> Any:
    """a + b, for matrices or sequences.

    >>> gadd(Cell([1, 2]), 10)
    {[11]  [12]}
    """
    return _general("gadd", np.add, a, b)


def gsubtract(a: Any, b: Any) -> Any:
    """a - b, for matrices or sequences.

    >>> gsubtract(Cell([5, 7]), Cell([1, 2]))
    {[4]  [5]}
    """
    return _general("gsubtract", np.subtract, a, b)


def gmultiply(a: Any, b: Any) -> Any:
    """a * b elementwise, for matrices or sequences.

    >>> gmultiply([1, 2], [3, 4])
    array([[3., 8.]])
    """
    return _general("gmultiply", np.multiply, a, b)


def gdivide(a: Any, b: Any) -> Any:
    """a / b elementwise, for matrices or sequences.

    >>> gdivide([1, 2], 4)
    array([[0.25, 0.5 ]])
    """
    return _general("gdivide", np.divide, a, b)


def gnegate(x: Any) -> Any:
    """-x, for a matrix or a sequence.

    >>> gnegate(Cell([1, -2]))
    {[-1]  [2]}
    """
    return _general("gnegate", np.negative, x)


def gsqrt(x: Any) -> Any:
    """The square root, for a matrix or a sequence.

    >>> gsqrt(Cell([4, 9]))
    {[2]  [3]}
    """
    return _general("gsqrt", np.sqrt, x)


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
