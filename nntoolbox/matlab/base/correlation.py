"""Covariances and correlations."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import (
    before_text,
    choice,
    floating,
    named_options,
    quiet,
    split_flags,
    to_plane,
    to_real,
    to_switch,
)
from nntoolbox.matlab.base.distributions import norminv
from nntoolbox.matlab.base.ranks import rank_p_value
from nntoolbox.matlab.base.reductions import in_double
from nntoolbox.matlab.values import (
    Matrix,
    count_of,
    describe,
    first_outputs,
    is_empty,
    is_scalar,
    is_vector,
    normalized,
    shape_of,
    to_numeric,
    to_scalar,
)
from nntoolbox.plain.arrays.algebra import between_variables, corr_form, corrcoef_form


def _as_variables(function: str, X: Any, Y: Any) -> Matrix:
    """A column per variable: those of one matrix, or two arrays as one column each."""
    x = to_plane(X, f"{function}: the data")
    if Y is None:
        return x.reshape(-1, 1) if is_vector(x) or x.shape == (0, 0) else x
    y = to_plane(Y, f"{function}: the data")
    if x.size != y.size:
        raise SizeError(f"{function}: X and Y need as many elements, got {describe(X)} and {describe(Y)}.")
    return np.column_stack([x.ravel(order="F"), y.ravel(order="F")])


def _complete(data: Matrix) -> Matrix:
    return data[~np.isnan(data).any(axis=1)]


def _over_rows(statistic: Callable[[Matrix], Matrix], data: Matrix, rows: str) -> tuple[Matrix, Matrix]:
    """A statistic of each pair of columns, over ``"all"``, ``"complete"`` or ``"pairwise"`` rows, and their number."""
    data, size = _complete(data) if rows == "complete" else data, data.shape[1]
    check_size([size, size], "The matrix of all pairs of columns")
    found, counts = statistic(data), np.full((size, size), float(len(data)))
    if rows == "pairwise":
        for i, j in np.ndindex(size, size):
            pair = _complete(data[:, [i, j]])
            found[i, j], counts[i, j] = statistic(pair)[0, int(i != j)], len(pair)
    return found, counts


def _covariance(data: Matrix, biased: bool = False) -> Matrix:
    centred = data - data.sum(axis=0) / len(data)
    found: Matrix = centred.conj().T @ centred / (len(data) - (len(data) > 1 and not biased))
    return found


@base_function("C", plain=between_variables("np.cov"))
@floating
def cov(X: Any, *args: Any) -> Any:
    """The covariance of columns, or of two arrays; a further 1 divides by N in place of N - 1.

    ``"omitrows"`` leaves out the rows that hold NaN, and ``"partialrows"`` does so for each pair of columns.
    """
    rows = {"includenan": "all", "omitrows": "complete", "partialrows": "pairwise"}
    (Y, weight), flags = split_flags("cov", args, rows, most=2)
    if weight is None and Y is not None and is_scalar(Y) and (count_of(X) != 1 or to_scalar(Y) in (0, 1)):
        Y, weight = None, Y
    is_biased = not is_empty(weight) and to_switch(weight, "cov: the weight")
    statistic = functools.partial(_covariance, biased=is_biased)
    return normalized(_over_rows(statistic, _as_variables("cov", X, Y), rows[max(flags, default="includenan")])[0])


def _pearson(data: Matrix) -> Matrix:
    covariance = _covariance(data)
    spread = np.sqrt(covariance.diagonal().real)
    r: Matrix = covariance / spread / spread[:, np.newaxis]
    r /= np.maximum(np.abs(r), 1)
    np.fill_diagonal(r, np.sign(r.diagonal()))
    return r


def _spearman(data: Matrix) -> Matrix:
    from scipy.stats import rankdata

    return _pearson(rankdata(data, axis=0))


def _kendall(data: Matrix) -> Matrix:
    """Tau-b, which is the cosine between the signs of all differences."""
    agreement = np.zeros((data.shape[1],) * 2)
    for k, row in enumerate(data):
        signs = np.sign(data[:k] - row)
        agreement += signs.T @ signs
    found: Matrix = agreement / np.sqrt(np.outer(agreement.diagonal(), agreement.diagonal()))
    return found


def _p_values(r: Matrix, counts: Matrix, tail: str = "both") -> Any:
    from scipy.special import stdtr

    t = r * np.sqrt((counts - 2) / (1 - r**2))
    return 2 * stdtr(counts - 2, -np.abs(t)) if tail == "both" else stdtr(counts - 2, t if tail == "left" else -t)


def _second_and_options(function: str, args: Sequence[Any], **defaults: Any) -> tuple[Any, str, dict[str, Any]]:
    """The second data, if any, the choice of rows, and the other named options."""
    data, pairs = before_text(args)
    if len(data) > 1:
        raise ArgumentError(f"{function}: expected one or two arrays, and then named options.")
    options = named_options(function, pairs, Rows="all", **defaults)
    return data[0] if data else None, choice(function, options["Rows"], ("all", "complete", "pairwise")), options


@base_function("R P RL RU", plain=corrcoef_form)
@floating
def corrcoef(X: Any, *args: Any, nargout: int = 1) -> Any:
    """The correlations between columns, or between two arrays; their p-values; and their confidence limits.

    The named options are ``"Rows"`` (``"all"``, ``"complete"`` or ``"pairwise"``) and ``"Alpha"``.
    """
    Y, rows, options = _second_and_options("corrcoef", args, Alpha=0.05)
    if not 0 < (alpha := as_number(options["Alpha"], "corrcoef: Alpha")) < 1:
        raise ArgumentError(f"corrcoef: Alpha must lie between 0 and 1, got {alpha:g}.")
    r, counts = _over_rows(_pearson, _as_variables("corrcoef", X, Y), rows)
    if nargout <= 1:
        return normalized(r)
    r = to_real(r, "corrcoef: data for p-values")
    p = _p_values(r, counts)
    reach = norminv(1 - alpha / 2) / np.sqrt(np.where(counts > 3, counts - 3, np.nan))
    lower, upper = np.tanh(np.arctanh(r) - reach), np.tanh(np.arctanh(r) + reach)
    for matrix in (p, lower, upper):
        np.fill_diagonal(matrix, r.diagonal())
    return first_outputs("corrcoef", nargout, r, p, lower, upper)


@base_function("rho pval", plain=corr_form)
@floating
def corr(X: Any, *args: Any, nargout: int = 1) -> Any:
    """The correlation of each column of `X` with each of `X` or of a second matrix, and the p-values.

    The named options are ``"Type"`` (``"Pearson"``, ``"Spearman"`` or ``"Kendall"``), ``"Rows"`` and ``"Tail"``.
    """
    Y, rows, options = _second_and_options("corr", args, Type="Pearson", Tail="both")
    types = {"Pearson": _pearson, "Spearman": _spearman, "Kendall": _kendall}
    kind, tail = choice("corr", options["Type"], types), choice("corr", options["Tail"], ("both", "right", "left"))
    x, y = (to_plane(to_real(data, "corr: the data"), "corr: the data") for data in (X, X if Y is None else Y))
    if len(x) != len(y):
        raise SizeError(f"corr: X and Y need as many rows, got {describe(X)} and {describe(Y)}.")
    both = x if Y is None else np.hstack([x, y])
    r, counts = _over_rows(types[kind], both, rows)
    wanted = np.s_[: x.shape[1], 0 if Y is None else x.shape[1] :]
    if nargout <= 1:
        return normalized(r[wanted].copy())
    p = _p_values(r, counts, tail)
    if kind != "Pearson":
        data = _complete(both) if rows == "complete" else both
        for i, j in itertools.product(*(range(len(r))[part] for part in wanted)):
            if i != j and np.isfinite(r[i, j]):
                first, second = _complete(data[:, [i, j]]).T
                p[i, j] = rank_p_value(kind, first, second, tail)
    np.fill_diagonal(p, r.diagonal())
    return first_outputs("corr", nargout, r[wanted].copy(), p[wanted].copy())


@base_function("R")
@quiet
def corr2(A: Any, B: Any) -> Any:
    """The correlation between the elements of two matrices of one size."""
    if shape_of(A) != shape_of(B):
        raise SizeError(f"corr2: A and B must have the same size, got {describe(A)} and {describe(B)}.")
    return normalized(_pearson(in_double(_as_variables("corr2", A, to_numeric(B))))[0, 1])
