"""Singular values, eigenvalues and triangular factors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.matlab.base.arguments import (
    choice,
    floating,
    split_flags,
    to_finite,
    to_square,
)
from nntoolbox.matlab.values import (
    Matrix,
    describe,
    first_outputs,
    is_empty,
    is_scalar,
    normalized,
    to_scalar,
)
from nntoolbox.plain.arrays.algebra import eig_form, is_symmetric, svd_form


def _layout(function: str, args: Sequence[Any], known: Sequence[str]) -> tuple[bool, set[str]]:
    """Whether the old flag 0 is among the options, and the words."""
    (number,), flags = split_flags(function, args, (*known, "vector", "matrix"))
    if number is not None and not (is_scalar(number) and to_scalar(number) == 0):
        raise ArgumentError(f"{function}: a second matrix or number is not supported, but for the flag 0.")
    return number is not None, flags


def _diagonal(values: Matrix, shape: tuple[int, int], flags: set[str], nargout: int) -> Matrix:
    """The values in a column when they are the one output, and on a diagonal otherwise, unless a flag says which."""
    if "vector" in flags or (nargout <= 1 and "matrix" not in flags):
        return values.reshape(-1, 1)
    matrix = np.zeros(shape, values.dtype)
    np.fill_diagonal(matrix, values)
    return matrix


@base_function("U S V", plain=svd_form)
@one_blas_thread
def svd(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The singular values as a column, or ``U, S, V`` with A = U S V'; ``"econ"`` or 0 leaves out idle vectors."""
    matrix, (has_zero, flags) = to_finite(A, "svd: the matrix"), _layout("svd", options, ["econ"])
    is_thin = "econ" in flags or (has_zero and len(matrix) > matrix.shape[1])
    shape = (min(matrix.shape),) * 2 if is_thin else matrix.shape
    if nargout <= 1:
        return normalized(_diagonal(np.linalg.svdvals(matrix), shape, flags, nargout))
    U, values, Vh = np.linalg.svd(matrix, full_matrices=not is_thin)
    return first_outputs("svd", nargout, U, _diagonal(values, shape, flags, nargout), Vh.conj().T)


def _eigen(function: str, given: Sequence[Any], flags: set[str]) -> tuple[Matrix, Matrix, Matrix]:
    """The eigenvalues, and the right and left eigenvectors, of one matrix or of a pair."""
    import scipy.linalg

    what = f"{function}: the matrix"
    matrices: Any = [to_square(to_finite(x, what), what) for x in given]
    if matrices[0].shape != matrices[-1].shape:
        raise SizeError(f"{function}: A and B must have one size, got {' and '.join(map(describe, given))}.")
    is_pair, is_hermitian = len(matrices) == 2, all(np.array_equal(x, x.conj().T) for x in matrices)
    if is_hermitian and (not is_pair or ("qz" not in flags and (np.linalg.eigvalsh(matrices[1]) > 0).all())):
        # MATLAB's driver and triangle, which settle the signs of the vectors.
        solve: Any = scipy.linalg.eigh
        values, vectors = solve(*matrices, lower=False, driver="gv" if is_pair else "ev")
        return values, vectors, vectors.copy()
    values, left, right = scipy.linalg.eig(*matrices, left=True)
    if is_pair:  # MATLAB keeps LAPACK's scale, which SciPy changes to length 1
        left, right = (x / (np.abs(x.real) + np.abs(x.imag)).max(axis=0, initial=0) for x in (left, right))
    return values, right, left


@base_function("V D W", plain=eig_form, study=is_symmetric)
@floating
@one_blas_thread
def eig(A: Any, *args: Any, nargout: int = 1) -> Any:
    """The eigenvalues as a column, rising for a symmetric matrix, or ``V, D, W`` with A V = V D and W' A = D W'.

    ``eig(A, B)`` solves A V = B V D. ``"vector"`` or ``"matrix"`` chooses the form of the eigenvalues.
    """
    (B,), flags = split_flags("eig", args, ("vector", "matrix", "balance", "chol", "qz"))
    values, right, left = _eigen("eig", [A] if B is None else [A, B], flags)
    found = _diagonal(values, right.shape, flags, nargout)
    return normalized(found) if nargout <= 1 else first_outputs("eig", nargout, right, found, left)


_PRIORITIES: dict[str, Callable[[Matrix], Any]] = {
    "largestabs": lambda values: -np.abs(values),
    "smallestabs": np.abs,
    "largestreal": lambda values: -values.real,
    "smallestreal": np.real,
}
_OLD_NAMES = {
    "lm": "largestabs",
    "sm": "smallestabs",
    "la": "largestreal",
    "lr": "largestreal",
    "sa": "smallestreal",
    "sr": "smallestreal",
}


@base_function("V D flag")
@floating
@one_blas_thread
def eigs(A: Any, *args: Any, nargout: int = 1) -> Any:
    """``eigs(A, B, k, which)``: as `eig`, for the `k` (6) eigenvalues that are of largest magnitude.

    `which` may also be ``"smallestabs"``, ``"largestreal"``, ``"smallestreal"``, or a number to be nearest to.
    """
    has_pair = bool(args) and not isinstance(args[0], str) and not is_scalar(args[0])
    matrices, rest = [A, args[0]] if has_pair and not is_empty(args[0]) else [A], args[has_pair:]
    if len(rest) > 2:
        raise ArgumentError("eigs: options for the iteration are not supported; all eigenvalues are found directly.")
    count, which = as_count(rest[0], "eigs: k") if rest else 6, rest[1] if rest[1:] else "largestabs"
    values, vectors, _ = _eigen("eigs", matrices, set())
    if isinstance(which, str):
        priority = _PRIORITIES[choice("eigs", _OLD_NAMES.get(which.lower(), which), _PRIORITIES)](values)
    else:
        priority = np.abs(values - to_scalar(which, "eigs: sigma"))
    order = np.argsort(priority, kind="stable")[:count]
    if nargout <= 1:
        return normalized(values[order].reshape(-1, 1))
    return first_outputs("eigs", nargout, vectors[:, order], np.diag(values[order]), 0.0)


@base_function("Q R P")
@floating
@one_blas_thread
def qr(A: Any, *options: Any, nargout: int = 1) -> Any:
    """The triangular factor R, ``Q, R`` with A = Q R, or ``Q, R, P`` with A P = Q R.

    ``"econ"`` leaves out idle columns, ``"vector"`` gives P as indices, and 0 does both.
    """
    import scipy.linalg

    matrix, (has_zero, flags) = to_finite(A, "qr: the matrix"), _layout("qr", options, ["econ"])
    mode: Any = "economic" if has_zero or "econ" in flags else "full"
    if nargout <= 2:
        Q, R = scipy.linalg.qr(matrix, mode=mode)
        return normalized(R) if nargout <= 1 else first_outputs("qr", nargout, Q, R)
    Q, R, order = scipy.linalg.qr(matrix, mode=mode, pivoting=True)
    P = order[np.newaxis] + 1.0 if has_zero or "vector" in flags else np.eye(len(order))[:, order]
    return first_outputs("qr", nargout, Q, R, P)


@base_function("L U P")
@floating
@one_blas_thread
def lu(A: Any, form: Any = "matrix", *, nargout: int = 1) -> Any:
    """``L, U, P`` with P A = L U, and P as indices for ``"vector"``; of two outputs, L has the permutation in it."""
    import scipy.linalg

    as_vector = choice("lu", form, ("matrix", "vector")) == "vector"
    matrix = to_finite(A, "lu: the matrix")
    P, L, U = scipy.linalg.lu(matrix)
    P = P if matrix.size else np.eye(len(matrix))
    if nargout <= 1:
        packed = np.zeros(matrix.shape, U.dtype)
        packed[: len(U)] = U
        packed[:, : len(U)] += np.tril(L, -1)
        return normalized(packed)
    rows = np.nonzero(P.T)[1][np.newaxis] + 1.0 if as_vector else P.T
    return first_outputs("lu", nargout, P @ L if nargout == 2 else L, U, rows)
