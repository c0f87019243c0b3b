"""Principal components."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import choice, floating, named_options, to_finite, to_square, to_switch
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.inputs import (
    among_missing,
    as_column,
    complete_rows,
    observations,
    real_vector,
)
from nntoolbox.matlab.values import Matrix, first_outputs


def _signs(coefficients: Matrix) -> Any:
    """MATLAB makes the largest element of each component positive."""
    return np.sign(coefficients[np.abs(coefficients).argmax(axis=0), np.arange(coefficients.shape[1])])


def _weights(given: Any, count: int, what: str) -> Matrix:
    weights = np.ones(count) if given is None else real_vector(given, what)
    if len(weights) != count or not ((weights > 0) & (weights < np.inf)).all():
        raise ArgumentError(f"{what} must be {count} positive numbers.")
    return weights


@base_function("coeff score latent tsquared explained mu", plain=forms.pca)
@floating
def pca(X: Any, *options: Any, nargout: int = 1) -> Any:
    """The principal components of rows, as columns; the rows' scores; the variances; Hotelling's T²; percents; means.

    The options are ``"NumComponents"``, ``"Centered"``, ``"Economy"``, ``"Weights"``, ``"VariableWeights"``,
    ``"Algorithm"`` (``"svd"`` or ``"eig"``) and ``"Rows"`` (``"complete"`` or ``"all"``).
    """
    chosen = named_options(
        "pca", options, NumComponents=None, Centered=True, Economy=True, Weights=None, VariableWeights=None,
        Algorithm="svd", Rows="complete",
    )  # fmt: skip
    choice("pca", chosen["Algorithm"], ("svd", "eig"))  # They are two ways to the same result.
    whole = observations(X, "pca: X")
    is_used, width = complete_rows(whole), whole.shape[1]
    if not (is_used.all() if choice("pca", chosen["Rows"], ("complete", "all")) == "all" else is_used.any()):
        raise ArgumentError("pca: X has NaN in every row, or in some row while Rows is 'all'.")
    is_centred, is_economic = (to_switch(chosen[name], f"pca: {name}") for name in ("Centered", "Economy"))
    data, weights = whole[is_used], _weights(chosen["Weights"], len(whole), "pca: Weights")[is_used]
    centre, freedom = np.average(data, 0, weights) * is_centred, len(data) - is_centred
    scales = chosen["VariableWeights"]
    if isinstance(scales, str) and choice("pca", scales, ["variance"]):
        scales = freedom / (weights @ (data - np.average(data, 0, weights)) ** 2)
    scales = np.sqrt(_weights(scales, width, "pca: VariableWeights"))
    scaled, rank = (data - centre) * scales, min(freedom, width)
    check_size([width, count := rank if is_economic else width], "pca: the result")
    _, singular, rows = np.linalg.svd(scaled * as_column(np.sqrt(weights)), full_matrices=count > len(data))
    coefficients, latent = rows[:count].T / as_column(scales), np.pad(singular[:rank] ** 2 / freedom, (0, count - rank))
    signs = _signs(coefficients)
    scores = scaled @ rows[:count].T * signs * (np.arange(count) < rank)
    varies = np.flatnonzero(singular[:rank] > max(data.shape) * np.spacing(singular[0]))
    tsquared = (scores[:, varies] ** 2 / latent[varies]).sum(axis=1)
    kept = width if chosen["NumComponents"] is None else as_count(chosen["NumComponents"], "pca: NumComponents", 1)
    if kept > width:
        raise ArgumentError(f"pca: NumComponents is {kept}, but X has {width} columns. Each observation is a row.")
    return first_outputs(
        "pca", nargout, (coefficients * signs)[:, :kept], among_missing(scores[:, :kept], is_used), as_column(latent),
        among_missing(tsquared, is_used), as_column(100 * latent / latent.sum()), centre,
    )  # fmt: skip


@base_function("coeff score latent tsquare", plain=forms.pca)
def princomp(X: Any, econ: Any = None, *, nargout: int = 1) -> Any:
    """The old form of `pca`, which gives a component for every column unless ``"econ"`` follows."""
    is_economic = econ is not None and bool(choice("princomp", econ, ["econ"]))
    return first_outputs("princomp", nargout, *pca(X, "Economy", is_economic, nargout=4))


@base_function("coeff latent explained")
@floating
def pcacov(V: Any, *, nargout: int = 1) -> Any:
    """The principal components of a covariance matrix, their variances, and those in percent."""
    what = "pcacov: the covariance"
    _, latent, rows = np.linalg.svd(to_square(to_finite(observations(V, what), what), what))
    explained = as_column(100 * latent / latent.sum())
    return first_outputs("pcacov", nargout, rows.T * _signs(rows.T), as_column(latent), explained)
