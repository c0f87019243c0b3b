"""Small helpers for arranging data."""

from __future__ import annotations

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core import infer
from nntoolbox.core.arrays import (
    Array,
    as_column,
    as_count,
    as_counts,
    as_matrix,
    as_number,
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


@overload
def minmax(P: Cell) -> Cell: ...
@overload
def minmax(P: ArrayLike) -> Array: ...
@toolbox_function("PR", infer.if_numbers(REALS))
def minmax(P: Any) -> Any:
    """The least and greatest value of each row, as `newff` and its kin take them.

    Parameters
    ----------
    P : R x Q matrix or Cell of them
        The data. NaN is left out.

    Returns
    -------
    PR : R x 2 matrix
        The ranges. For a sequence, a Cell with one such matrix per row of cells.

    Examples
    --------
    >>> minmax([[0, 1, 2], [-1, -2, -0.5]])
    array([[ 0. ,  2. ],
           [-2. , -0.5]])
    """
    ranges = [row_ranges(side_by_side(signal)) for signal in signals_of(P, "minmax: P")]
    return Cell.from_rows([r] for r in ranges) if isinstance(P, Cell) else ranges[0]


@overload
def concur(B: Cell, Q: int) -> Cell: ...
@overload
def concur(B: ArrayLike, Q: int) -> Array: ...
@toolbox_function("BQ")
def concur(B: Any, Q: Any) -> Any:
    """Repeat a bias column for each of several samples.

    Parameters
    ----------
    B : S x 1 matrix or Cell of them
        The biases. A flat list is a column.
    Q : int
        The number of samples.

    Returns
    -------
    BQ : S x Q matrix or Cell of them
        The copies, side by side.

    Examples
    --------
    >>> concur([1, 2], 3)
    array([[1., 1., 1.],
           [2., 2., 2.]])
    """
    if isinstance(B, Cell):
        return Cell.from_rows([concur(b, Q)] for b in B)
    column, copies = as_column(B, "concur: B"), as_count(Q, "concur: Q")
    check_size((column.size, copies), "concur: the result")
    return np.tile(column, (1, copies))


@toolbox_function("C", REALS)
def combvec(*matrices: ArrayLike) -> Array:
    """Every combination of one column from each matrix.

    Parameters
    ----------
    *matrices : R1 x Q1, R2 x Q2, ... matrices
        The columns to combine.

    Returns
    -------
    C : (R1 + R2 + ...) x (Q1 Q2 ...) matrix
        A column per combination. The first matrix's columns vary fastest.

    Examples
    --------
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


@overload
def normc(M: Cell) -> Cell: ...
@overload
def normc(M: ArrayLike) -> Array: ...
@toolbox_function("N")
def normc(M: Any) -> Any:
    """Scale each column to length 1, by dividing it by the root of its sum of squares.

    Parameters
    ----------
    M : matrix or Cell of matrices
        A column of zeros gets equal elements.

    Returns
    -------
    N : matrix or Cell, as M is
        The scaled columns.

    Examples
    --------
    >>> normc([[3], [4]]).T
    array([[0.6, 0.8]])
    """
    return map_matrices(lambda matrix: unit_length(matrix, axis=0), M, "normc: M")


@overload
def normr(M: Cell) -> Cell: ...
@overload
def normr(M: ArrayLike) -> Array: ...
@toolbox_function("N")
def normr(M: Any) -> Any:
    """Scale each row to length 1, by dividing it by the root of its sum of squares.

    Parameters
    ----------
    M : matrix or Cell of matrices
        A row of zeros gets equal elements.

    Returns
    -------
    N : matrix or Cell, as M is
        The scaled rows.

    Examples
    --------
    >>> normr([3, 4])
    array([[0.6, 0.8]])
    """
    if isinstance(M, Cell):
        return Cell.from_signals([unit_length(signal, axis=2) for signal in M.to_signals("normr: M")])
    return unit_length(as_matrix(M, "normr: M"), axis=1)


@overload
def ind2vec(ind: Cell, N: int | None = None) -> Cell: ...
@overload
def ind2vec(ind: ArrayLike, N: int | None = None) -> Array: ...
@toolbox_function("vec", infer.if_numbers(REALS))
def ind2vec(ind: Any, N: Any = None) -> Any:
    """Turn class numbers into targets: a column per sample, with a 1 in its class's row.

    Parameters
    ----------
    ind : 1 x Q matrix or Cell of them
        The class numbers, counting from 1.
    N : int, optional
        The number of rows, if it is more than the largest class number.

    Returns
    -------
    vec : N x Q matrix or Cell of them
        Zeros, with a single 1 in each column.

    Examples
    --------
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


@overload
def vec2ind(vec: Cell, *, nargout: Literal[1] = 1) -> Cell: ...
@overload
def vec2ind(vec: Cell, *, nargout: Literal[2]) -> tuple[Cell, int]: ...
@overload
def vec2ind(vec: ArrayLike, *, nargout: Literal[1] = 1) -> Array: ...
@overload
def vec2ind(vec: ArrayLike, *, nargout: Literal[2]) -> tuple[Array, int]: ...
@toolbox_function("ind n", infer.if_numbers(REALS))
def vec2ind(vec: Any, *, nargout: int = 1) -> Any:
    """Turn outputs into class numbers: the row, counting from 1, of each column's largest element.

    Parameters
    ----------
    vec : N x Q matrix or Cell of them
        Targets or outputs, a column per sample.

    Returns
    -------
    ind : 1 x Q matrix or Cell of them
        The class numbers; NaN for a column of NaN.
    n : int
        With ``nargout=2``: the number of rows N.

    Examples
    --------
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


@toolbox_function()
@np.errstate(all="ignore")
def quant(x: ArrayLike | Cell, q: float) -> Array | Cell:
    """Round to the nearest multiple of a step. Halves go away from zero.

    Parameters
    ----------
    x : matrix or Cell of matrices
        The data.
    q : float
        The step.

    Returns
    -------
    y : matrix or Cell, as x is
        The rounded data.

    Examples
    --------
    >>> quant([1.333, 4.756, -3.897], 0.1)
    array([[ 1.3,  4.8, -3.9]])
    """
    if not 0 < (step := abs(as_number(q, "quant: q"))) < np.inf:
        raise ArgumentError(f"quant: q must be a finite number other than 0, got {step:g}.")

    def rounded(matrix: Array) -> Array:
        fraction, whole = np.modf(matrix / step)
        result: Array = (whole + np.trunc(2 * fraction)) * step
        return result

    data: Array | Cell = map_matrices(rounded, x, "quant: x")
    return data


@toolbox_function()
@np.errstate(all="ignore")
def pnormc(X: ArrayLike, R: float) -> Array:
    """Add a row that brings every column to one length, and so keeps what scaling them would lose.

    Parameters
    ----------
    X : M x Q matrix
        The columns.
    R : float
        The length, which no column may exceed.

    Returns
    -------
    y : (M + 1) x Q array
        X, and below it sqrt(R^2 - sum(X^2)).

    Examples
    --------
    >>> pnormc([[3, 0]], 5)
    array([[3., 0.],
           [4., 5.]])
    """
    matrix, length = as_matrix(X, "pnormc: X"), np.float64(as_number(R, "pnormc: R"))
    squares = np.square(matrix).sum(axis=0)
    if (squares > length**2 * (1 + 1e-12)).any():
        raise ArgumentError(f"pnormc: R must be at least the longest column's length, {np.nanmax(squares) ** 0.5:g}.")
    return np.vstack([matrix, np.sqrt(np.maximum(length**2 - squares, 0))])
