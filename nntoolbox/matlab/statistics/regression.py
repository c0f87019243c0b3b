"""Least squares, with its intervals and tests."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import quiet
from nntoolbox.matlab.base.distributions import fcdf, tinv
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import (
    among_missing,
    as_column,
    check_rows,
    complete_rows,
    observations,
    real_vector,
    significance,
)
from nntoolbox.matlab.values import Matrix, first_outputs


class Fit(NamedTuple):
    coefficients: Matrix
    inverse: Matrix  # of X'X, over the columns that were used
    leverage: Matrix
    rank: int


def least_squares(function: str, design: Matrix, y: Matrix) -> Fit:
    """By QR with pivoting. A column that depends on the others gets the coefficient 0."""
    from scipy.linalg import qr, solve_triangular

    if not design.size or not np.isfinite(design).all() or not np.isfinite(y).all():
        raise ArgumentError(f"{function}: expected a term to fit and a row without NaN, and no Inf.")
    (q, r, order), width = qr(design, mode="economic", pivoting=True), design.shape[1]
    rank = int((np.abs(r.diagonal()) > max(design.shape) * np.spacing(abs(r[0, 0]))).sum())
    if rank < width:
        warn(f"{function}: X is rank deficient to within machine precision.", f"stats:{function}:RankDefDesignMat")
    coefficients, root = np.zeros(width), np.zeros((width, rank))
    coefficients[order[:rank]] = solve_triangular(r[:rank, :rank], q[:, :rank].T @ y)
    root[order[:rank]] = solve_triangular(r[:rank, :rank], np.eye(rank))
    return Fit(coefficients, root @ root.T, (q[:, :rank] ** 2).sum(axis=1), rank)


def intervals(centres: Matrix, errors: Matrix, df: float, alpha: float) -> Matrix:
    reach = tinv(1 - alpha / 2, df) * errors
    return np.column_stack([centres - reach, centres + reach])


@base_function("b bint r rint stats", plain=forms.regress)
@quiet
def regress(y: Any, X: Any, alpha: Any = 0.05, *, nargout: int = 1) -> Any:
    """The coefficients of `y` on the columns of `X`, the residuals, the intervals of both, and [R², F, p, variance].

    A constant needs its column of ones. Rows with NaN are left out.
    """
    response, design, level = (
        real_vector(y, "regress: y"),
        observations(X, "regress: X"),
        significance("regress", alpha),
    )
    check_rows("regress", y=len(response), X=len(design))
    is_used = complete_rows(design, response)
    response, design = response[is_used], design[is_used]
    fit = least_squares("regress", design, response)
    fitted, df = design @ fit.coefficients, len(response) - fit.rank
    residuals = response - fitted
    variance = residuals @ residuals / df if df else np.nan
    # Each residual is measured against the variance of the fit without its own row.
    without = np.maximum(df * variance - np.where(fit.leverage < 1 - 1e-8, residuals**2 / (1 - fit.leverage), 0), 0)
    spread = np.sqrt(np.maximum(1 - fit.leverage, 0) * (without / (df - 1) if df > 1 else variance))
    ratio = ((fitted - response.mean()) ** 2).sum() / (fit.rank - 1) / variance if fit.rank > 1 else np.nan
    explained = 1 - residuals @ residuals / ((response - response.mean()) ** 2).sum()
    if nargout > 4 and (np.ptp(design, axis=0) > 0).all():
        warn("regress: R² and F are not well defined unless X has a column of ones.", "stats:regress:NoConst")
    return first_outputs(
        "regress",
        nargout,
        as_column(fit.coefficients),
        intervals(fit.coefficients, np.sqrt(variance * fit.inverse.diagonal()), df, level),
        among_missing(residuals, is_used),
        among_missing(intervals(residuals, spread, df, level), is_used),
        np.array([explained, ratio, fcdf(ratio, fit.rank - 1, df, "upper"), variance]),
    )
