"""Small helpers for arranging data."""

from typing import Any

import numpy as np

from nntoolbox.core import infer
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
    unit_length,
)
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import REALS
from nntoolbox.core.sequences import map_matrices, side_by_side, signals_of


@toolbox_function("y", infer.if_numbers(REALS))
def minmax(P: Any) -> Any:
    """The least and greatest value of each row, as an R x 2 matrix; for a sequence, a `Cell` of one per signal.

    >>> minmax([[0, 1, 2], [-1, -2, -0.5]])
    array([[ 0. ,  2. ],
           [-2. , -0.5]])
    """
    ranges = [row_ranges(side_by_side(signal)) for signal in signals_of(P, "minmax: P")]
    return Cell.from_rows([r] for r in ranges) if isinstance(P, Cell) else ranges[0]


@toolbox_function()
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


@toolbox_function("y", REALS)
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


@toolbox_function()
def normc(M: Any) -> Any:
    """Scale each column to length 1.

    >>> normc([[3], [4]]).T
    array([[0.6, 0.8]])
    """
    return map_matrices(lambda matrix: unit_length(matrix, axis=0), M, "normc: M")


@toolbox_function()
def normr(M: Any) -> Any:
    """Scale each row to length 1.

    >>> normr([3, 4])
    array([[0.6, 0.8]])
    """
    return map_matrices(lambda matrix: unit_length(matrix, axis=1), M, "normr: M")


@toolbox_function("y", infer.if_numbers(REALS))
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


@toolbox_function("ind n", infer.if_numbers(REALS))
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
