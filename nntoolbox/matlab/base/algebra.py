"""Norms, inverses and other functions of matrices."""

import math
import operator
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import REAL, REALS
from nntoolbox.core.messages import warn
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.matlab.base import reductions
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    floating,
    quiet,
    split_flags,
    to_finite,
    to_floating,
    to_plane,
    to_square,
)
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    class_of,
    first_outputs,
    in_common_class,
    is_empty,
    normalized,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.algebra import inv_form, kron_form, norm_form
from nntoolbox.plain.arrays.arguments import calling, plane, plane_of_floats
from nntoolbox.plain.expressions import Numbers
from nntoolbox.plain.seen import Held


def _order(function: str, p: Any) -> float | None:
    """Which norm is meant, None for Frobenius's."""
    if isinstance(p, str):
        named = {"fro": None, "inf": math.inf, "-inf": -math.inf}
        return named[choice(function, p, named)]
    return as_number(p, f"{function}: p")


def _norm(array: Matrix, order: float | None) -> float:
    if not array.size:
        return 0.0
    if order is None or 1 in array.shape:
        if order == 0:
            raise ArgumentError("norm: p must not be 0. Count the elements that are not zero with nnz.")
        length = float(np.linalg.norm(array.ravel(), order))
        # Powers overflow and underflow long before the length does.
        if length in (0, math.inf) and 0 < (largest := float(np.abs(array).max())) < math.inf:
            return largest * float(np.linalg.norm(array.ravel() / largest, order))
        return length
    if order not in (1, 2, math.inf):
        raise ArgumentError(f"norm: a matrix has the norms 1, 2, Inf and 'fro', got {order:g}.")
    return float(np.linalg.norm(array, order if np.isfinite(array).all() else 1))


@base_function("n", infer.if_numbers(REAL.within(0)), plain=norm_form)
@quiet
def norm(A: Any, p: Any = 2) -> Any:
    """The p-norm of a vector, or the 1-, 2-, Inf- or ``"fro"`` norm of a matrix.

    >>> norm([3, 4]), norm([[1, 2], [3, 4]], 1)
    (5.0, 6.0)
    """
    order = _order("norm", p)
    array = (to_floating if order is None else to_plane)(A, "norm: A")
    length = _norm(array, order)
    return cast_to(to_array(length), np.float32) if array.dtype.char in "fF" else length


@base_function("N")
@quiet
def vecnorm(A: Any, p: Any = 2, dim: Any = None) -> Any:
    """The p-norm of each column, or along another dimension."""
    array, order = to_floating(A, "vecnorm: A"), as_number(p, "vecnorm: p")
    if not order > 0:
        raise ArgumentError(f"vecnorm: p must be positive, got {order:g}.")
    array, axis = along("vecnorm", array.reshape(0, 1) if array.shape == (0, 0) and dim is None else array, dim)
    if not array.size:
        return normalized(np.abs(array).sum(axis, keepdims=True))
    return normalized(np.linalg.norm(array, order, axis, keepdims=True))


@base_function("Y", infer.if_real(REALS), plain=inv_form)
@quiet
@one_blas_thread
def inv(A: Any) -> Any:
    """The inverse. A singular matrix gives Inf, and a nearly singular one a warning."""
    matrix = to_square(A, "inv: the matrix")
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        warn("Matrix is singular to working precision.", "MATLAB:singularMatrix")
        return normalized(np.full(matrix.shape, np.inf, matrix.dtype))
    reciprocal = 1 / (_norm(matrix, 1) * _norm(inverse, 1) or math.nan)
    if reciprocal < np.finfo(matrix.dtype).eps:
        message = f"Matrix is close to singular or badly scaled. Results may be inaccurate. RCOND = {reciprocal:e}."
        warn(message, "MATLAB:nearlySingularMatrix")
    return normalized(inverse)


def _tolerance(function: str, matrix: Matrix, singular_values: Matrix, given: Any) -> float:
    """Singular values up to this count as zero."""
    if isinstance(given, str):
        choice(function, given, ())
    if is_empty(given):
        return float(max(matrix.shape) * np.spacing(singular_values.max(initial=0)))
    return as_number(given, f"{function}: the tolerance")


@base_function("B", infer.if_real(REALS), plain=calling("np.linalg.pinv", plane_of_floats, options="rtol=None"))
@quiet
@one_blas_thread
def pinv(A: Any, tolerance: Any = None) -> Any:
    """The pseudoinverse."""
    matrix = to_finite(A, "pinv: the matrix")
    U, values, Vh = np.linalg.svd(matrix, full_matrices=False)
    kept = values > _tolerance("pinv", matrix, values, tolerance)
    return normalized(Vh[kept].conj().T / values[kept] @ U[:, kept].conj().T)


@base_function("k", plain=calling("np.linalg.matrix_rank", plane, gives=Held.NUMBER, numbers=Numbers.INT))
@one_blas_thread
def rank(A: Any, tolerance: Any = None) -> float:
    """The number of independent rows or columns."""
    matrix = to_finite(A, "rank: the matrix")
    values = np.linalg.svdvals(matrix)
    return float((values > _tolerance("rank", matrix, values, tolerance)).sum())


def _basis(function: str, find: Callable[[Matrix, float], Any], A: Any, tolerance: Any) -> Any:
    matrix = to_finite(A, f"{function}: the matrix")
    values = np.linalg.svdvals(matrix)
    relative = _tolerance(function, matrix, values, tolerance) / (float(values.max(initial=0)) or 1)
    return normalized(find(matrix, relative).copy())


@base_function("Z")
@quiet
@one_blas_thread
def null(A: Any, tolerance: Any = None) -> Any:
    """An orthonormal basis of the vectors that `A` maps to zero."""
    import scipy.linalg

    return _basis("null", scipy.linalg.null_space, A, tolerance)


@base_function("Q")
@quiet
@one_blas_thread
def orth(A: Any, tolerance: Any = None) -> Any:
    """An orthonormal basis of the columns."""
    import scipy.linalg

    return _basis("orth", scipy.linalg.orth, A, tolerance)


@base_function("C", plain=calling("np.linalg.cond", plane, gives=Held.NUMBER))
@floating
@one_blas_thread
def cond(A: Any, p: Any = 2) -> Any:
    """The condition number in the 1-, 2-, Inf- or ``"fro"`` norm."""
    matrix, order = to_finite(A, "cond: the matrix"), _order("cond", p)
    if order not in (None, 1, 2, math.inf):
        raise ArgumentError(f"cond: a matrix has the norms 1, 2, Inf and 'fro', got {order:g}.")
    if order != 2:
        to_square(matrix, "cond: for any norm but 2 the matrix")
    return float(np.linalg.cond(matrix, order or "fro").real) if matrix.size else 0.0


@base_function("d", plain=calling("np.linalg.det", plane, gives=Held.NUMBER))
@floating
@one_blas_thread
def det(A: Any) -> Any:
    """The determinant."""
    from scipy.linalg import det

    return normalized(np.asarray(det(to_square(A, "det: the matrix"), check_finite=False)))


@base_function("b", plain=calling("np.trace", plane, gives=Held.NUMBER, numbers=None))
def trace(A: Any) -> Any:
    """The sum of the diagonal."""
    to_square(A, "trace: the matrix")
    return reductions.sum(to_numeric(A).diagonal()[np.newaxis])


@base_function("K", plain=kron_form)
def kron(A: Any, B: Any) -> Any:
    """The Kronecker product."""
    (m, n), (p, q) = to_plane(A, "kron: A").shape, to_plane(B, "kron: B").shape
    check_size([m * p, n * q], "kron: the result")
    left, right = to_numeric(A).repeat(p, 0).repeat(q, 1), np.tile(to_numeric(B), (m, n))
    product = in_common_class(np.multiply, left, right, exact=operator.mul)
    return product != 0 if class_of(A) == class_of(B) == "logical" else product


@floating
@one_blas_thread
def _of_matrix(function: str, A: Any) -> Any:
    import scipy.linalg

    matrix = to_square(to_finite(A, f"{function}: the matrix"), f"{function}: the matrix")
    with warnings.catch_warnings(record=True, action="always") as doubts:
        result = getattr(scipy.linalg, function)(matrix) if matrix.size else matrix.copy()
    for doubt in doubts or ():
        warn(f"{function}: {doubt.message}")
    return normalized(result)


@base_function("Y", plain=calling("scipy.linalg.expm", plane))
def expm(A: Any) -> Any:
    """The matrix exponential."""
    return _of_matrix("expm", A)


@base_function("L")
def logm(A: Any) -> Any:
    """The matrix logarithm."""
    return _of_matrix("logm", A)


@base_function("X")
def sqrtm(A: Any) -> Any:
    """The matrix square root."""
    return _of_matrix("sqrtm", A)


@base_function("R flag", plain=calling("np.linalg.cholesky", plane, options="upper=True"))
def chol(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The ``"upper"`` or ``"lower"`` Cholesky factor. A second output is 0, or the order at which it fails."""
    from scipy.linalg import get_lapack_funcs

    matrix, lower = to_square(A, "chol: the matrix"), "lower" in split_flags("chol", options, ("upper", "lower"), 0)[1]
    factorise: Any = get_lapack_funcs("potrf", (matrix,))
    factor, failed = factorise(matrix, lower=lower)
    if len(unknown := np.flatnonzero(np.isnan(factor.diagonal()[: failed or None]))):  # not every LAPACK stops at NaN
        failed = unknown[0] + 1
    if failed and nargout <= 1:
        raise ArgumentError("chol: the matrix must be positive definite.")
    return first_outputs("chol", nargout, factor[: failed - 1, : failed - 1] if failed else factor, float(failed))
