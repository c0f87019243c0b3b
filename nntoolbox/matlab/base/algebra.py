"""Norms, inverses and factorisations of matrices."""

import math
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import REAL, REALS
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import along, choice, quiet, split_flags, to_floating, to_plane
from nntoolbox.matlab.values import Matrix, describe, first_outputs, is_empty, normalized


def _square(function: str, A: Any) -> Matrix:
    matrix = to_plane(A, f"{function}: A")
    if matrix.shape[0] != matrix.shape[1]:
        raise SizeError(f"{function}: the matrix must be square, got {describe(A)}.")
    return matrix


def _finite(function: str, A: Any) -> Matrix:
    matrix = to_plane(A, f"{function}: A")
    if not np.isfinite(matrix).all():
        raise ArgumentError(f"{function}: the matrix must not hold NaN or Inf.")
    return matrix


@base_function("y", REAL.within(0))
@quiet
def norm(A: Any, p: Any = 2) -> float:
    """The p-norm of a vector, or the 1-, 2-, Inf- or ``"fro"`` norm of a matrix.

    >>> norm([3, 4]), norm([[1, 2], [3, 4]], 1)
    (5.0, 6.0)
    """
    array = to_plane(A, "norm: A")
    order = (
        {"fro": None, "inf": math.inf}[choice("norm", p, ("fro", "inf"))]
        if isinstance(p, str)
        else as_number(p, "norm: p")
    )
    if not array.size:
        return 0.0
    if order is None or 1 in array.shape:
        length = float(np.linalg.norm(array.ravel(), order))
        # Squares overflow and underflow long before the length does.
        return math.hypot(*np.abs(array).flat) if order in (None, 2) and length in (0, math.inf) else length
    if order not in (1, 2, math.inf):
        raise ArgumentError(f"norm: a matrix has the norms 1, 2, Inf and 'fro', got {order:g}.")
    return float(np.linalg.norm(array, order if np.isfinite(array).all() else 1))


@base_function()
def vecnorm(A: Any, p: Any = 2, dim: Any = None) -> Any:
    """The p-norm of each column, or along another dimension."""
    array, axis = along("vecnorm", to_floating(A, "vecnorm: A"), dim)
    return normalized(np.linalg.norm(array, as_number(p, "vecnorm: p"), axis, keepdims=True))


@base_function("y", infer.if_real(REALS))
@quiet
def inv(A: Any) -> Any:
    """The inverse. A singular matrix gives Inf, and a nearly singular one a warning."""
    matrix = _square("inv", A)
    try:
        inverse = np.linalg.inv(matrix)
    except np.linalg.LinAlgError:
        warn("Matrix is singular to working precision.")
        return normalized(np.full(matrix.shape, np.inf))
    if (
        matrix.size
        and (reciprocal := 1 / (norm(matrix, 1) * norm(inverse, 1) or math.nan)) < np.finfo(matrix.dtype).eps
    ):
        warn(f"Matrix is close to singular or badly scaled. Results may be inaccurate. RCOND = {reciprocal:e}.")
    return normalized(inverse)


def _decomposed(function: str, A: Any, tolerance: Any, full: bool = False) -> tuple[Matrix, Matrix, Matrix, int]:
    """U, the singular values, V, and how many of the values are above the tolerance."""
    matrix = _finite(function, A)
    left, values, right = np.linalg.svd(matrix, full_matrices=full)
    default = max(matrix.shape) * np.spacing(values.max(initial=0))
    least = default if is_empty(tolerance) else as_number(tolerance, f"{function}: the tolerance")
    return left, values, right.conj().T, int((values > least).sum())


@base_function("y", infer.if_real(REALS))
def pinv(A: Any, tolerance: Any = None) -> Any:
    """The pseudoinverse."""
    U, values, V, count = _decomposed("pinv", A, tolerance)
    return normalized(V[:, :count] / values[:count] @ U[:, :count].conj().T)


@base_function()
def rank(A: Any, tolerance: Any = None) -> float:
    """The number of independent rows or columns."""
    return float(_decomposed("rank", A, tolerance)[3])


@base_function()
def null(A: Any) -> Any:
    """An orthonormal basis of the vectors that `A` maps to zero."""
    _, _, V, count = _decomposed("null", A, None, full=True)
    return normalized(V[:, count:].copy())


@base_function()
def orth(A: Any) -> Any:
    """An orthonormal basis of the columns."""
    U, _, _, count = _decomposed("orth", A, None)
    return normalized(U[:, :count].copy())


def _is_economical(function: str, option: Any) -> bool:
    return option is not None and (not isinstance(option, str) or bool(choice(function, option, ["econ"])))


@base_function("U S V")
def svd(A: Any, economy: Any = None, *, nargout: int = 1) -> Any:
    """The singular values as a column, or ``U, S, V`` with A = U S V'."""
    matrix = _finite("svd", A)
    if nargout <= 1:
        return normalized(np.linalg.svd(matrix, compute_uv=False).reshape(-1, 1))
    small = _is_economical("svd", economy) and (isinstance(economy, str) or len(matrix) > matrix.shape[1])
    U, values, V, _ = _decomposed("svd", matrix, None, full=not small)
    S = np.zeros((U.shape[1], V.shape[1]))
    np.fill_diagonal(S, values)
    return first_outputs("svd", nargout, U, S, V)


@base_function()
@quiet
def cond(A: Any, p: Any = 2) -> float:
    """The condition number."""
    return float(np.linalg.cond(_finite("cond", A), p))


@base_function()
@quiet
def det(A: Any) -> Any:
    """The determinant."""
    from scipy.linalg import det

    return normalized(np.asarray(det(_square("det", A), check_finite=False)))


@base_function()
def trace(A: Any) -> Any:
    """The sum of the diagonal."""
    return normalized(_square("trace", A).trace())


@base_function()
def kron(A: Any, B: Any) -> Any:
    """The Kronecker product."""
    a, b = to_plane(A, "kron: A"), to_plane(B, "kron: B")
    check_size([a.size, b.size], "kron: the result")
    return normalized(np.kron(a, b))


@base_function("V D")
def eig(A: Any, B: Any = None, *, nargout: int = 1) -> Any:
    """The eigenvalues as a column, rising for a symmetric matrix, or ``V, D`` with A V = B V D."""
    import scipy.linalg

    matrices: Any = [_square("eig", _finite("eig", x)) for x in ([A] if B is None else [A, B])]
    symmetric = all(np.array_equal(x, x.conj().T) for x in matrices)
    if symmetric and (B is None or (np.linalg.eigvalsh(matrices[1]) > 0).all()):
        # MATLAB's driver and triangle, which settle the signs of the vectors.
        solve: Any = scipy.linalg.eigh
        values, vectors = solve(*matrices, lower=False, driver="ev" if B is None else "gv")
    else:
        values, vectors = scipy.linalg.eig(*matrices)
    return (
        normalized(values.reshape(-1, 1)) if nargout <= 1 else first_outputs("eig", nargout, vectors, np.diag(values))
    )


@base_function("V D")
def eigs(A: Any, k: Any = 6, *, nargout: int = 1) -> Any:
    """As `eig`, for the `k` eigenvalues of largest magnitude."""
    vectors, values = (np.atleast_2d(x) for x in eig(A, nargout=2))
    order = np.argsort(-np.abs(values.diagonal()), kind="stable")[: int(as_number(k, "eigs: k"))]
    chosen = values.diagonal()[order]
    return (
        normalized(chosen.reshape(-1, 1))
        if nargout <= 1
        else first_outputs("eigs", nargout, vectors[:, order], np.diag(chosen))
    )


@base_function("R flag")
def chol(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The ``"upper"`` or ``"lower"`` Cholesky factor. A second output is 0, or the order at which it fails."""
    from scipy.linalg import get_lapack_funcs

    matrix, lower = _square("chol", A), "lower" in split_flags("chol", options, ("upper", "lower"), most=0)[1]
    factorise: Any = get_lapack_funcs("potrf", (matrix,))
    factor, failed = factorise(matrix, lower=lower)
    if failed and nargout <= 1:
        raise ArgumentError("chol: the matrix must be positive definite.")
    return first_outputs("chol", nargout, factor[: failed - 1, : failed - 1] if failed else factor, float(failed))


@base_function("Q R")
def qr(A: Any, economy: Any = None, *, nargout: int = 1) -> Any:
    """The triangular factor R, or ``Q, R`` with A = Q R."""
    Q, R = np.linalg.qr(_finite("qr", A), "reduced" if _is_economical("qr", economy) else "complete")
    return normalized(R) if nargout <= 1 else first_outputs("qr", nargout, Q, R)


@base_function("L U P")
def lu(A: Any, *, nargout: int = 1) -> Any:
    """``L, U, P`` with P A = L U; of two outputs, L has the permutation in it."""
    import scipy.linalg

    matrix = _finite("lu", A)
    if nargout <= 1:
        return normalized(scipy.linalg.lu_factor(matrix)[0])
    P, L, U = scipy.linalg.lu(matrix)
    return first_outputs("lu", nargout, P @ L if nargout == 2 else L, U, P.T)


def _of_matrix(function: str, A: Any) -> Any:
    import scipy.linalg

    return normalized(getattr(scipy.linalg, function)(_square(function, _finite(function, A))))


@base_function()
def expm(A: Any) -> Any:
    """The matrix exponential."""
    return _of_matrix("expm", A)


@base_function()
def logm(A: Any) -> Any:
    """The matrix logarithm."""
    return _of_matrix("logm", A)


@base_function()
def sqrtm(A: Any) -> Any:
    """The matrix square root."""
    return _of_matrix("sqrtm", A)
