"""Distances between rows."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.algebra import chol
from nntoolbox.matlab.base.arguments import (
    choice,
    floating,
    split_flags,
    take_option,
    to_plane,
    to_real,
    to_vector,
)
from nntoolbox.matlab.base.correlation import cov
from nntoolbox.matlab.base.statistics import std
from nntoolbox.matlab.values import (
    Matrix,
    describe,
    first_outputs,
    is_vector,
    normalized,
)
from nntoolbox.plain.arrays.arguments import calling, plane
from nntoolbox.plain.seen import Held

# SciPy's names, by MATLAB's.
_METRICS: dict[str, Any] = {
    name: name
    for name in ("euclidean", "cityblock", "cosine", "correlation", "hamming", "minkowski", "seuclidean", "mahalanobis")
} | {"jaccard": "jaccard", "squaredeuclidean": "sqeuclidean", "chebychev": "chebyshev"}


def _metric_settings(function: str, metric: str, x: Matrix, setting: Any) -> dict[str, Any]:
    """SciPy's keywords for an exponent, for scales or for a covariance, which by default are those of `x`."""
    if metric == "minkowski":
        if not (exponent := as_number(2 if setting is None else setting, f"{function}: the exponent")) > 0:
            raise ArgumentError(f"{function}: the exponent must be positive, got {exponent:g}.")
        return {"p": exponent}
    if metric == "seuclidean":
        scales = to_vector(std(x, 0, 1, "omitnan") if setting is None else setting, f"{function}: the scales")
        if len(scales) != x.shape[1]:
            raise SizeError(f"{function}: expected {x.shape[1]} scales, one per column, got {len(scales)}.")
        return {"V": scales.astype(float) ** 2}
    if metric == "mahalanobis":
        covariance = to_plane(cov(x, "omitrows") if setting is None else setting, f"{function}: the covariance")
        if covariance.shape != (x.shape[1],) * 2 or chol(covariance, nargout=2)[1]:
            raise ArgumentError(f"{function}: the covariance must be positive definite, with a row per column of X.")
        return {"VI": np.linalg.inv(covariance)}
    if setting is not None:
        raise ArgumentError(f"{function}: the distance {metric!r} takes no setting.")
    return {}


def distance_blocks(function: str, X: Any, Y: Any, args: Sequence[Any], most: float = 2**21) -> Iterator[Matrix]:
    """The distances from all rows of `X` to some rows of `Y` at a time, about `most` numbers in each block."""
    from scipy.spatial.distance import cdist

    x, y = (to_plane(to_real(data, f"{function}: the data"), f"{function}: the data") for data in (X, Y))
    if x.shape[1] != y.shape[1]:
        raise SizeError(f"{function}: X and Y need as many columns, got {describe(X)} and {describe(Y)}.")
    (setting,), names = split_flags(function, args, _METRICS)
    if len(names) > 1:
        raise ArgumentError(f"{function}: expected one distance, got {' and '.join(sorted(names))}.")
    metric = min(names, default="euclidean")
    step = max(int(min(len(y), most / max(len(x), 1))), 1)
    check_size([len(x), step], f"{function}: the result")
    settings = _metric_settings(function, metric, x, setting)
    for part in np.split(y, range(step, len(y), step)):
        found = cdist(x, part, _METRICS[metric], **settings) if x.size and y.size else np.zeros((len(x), len(part)))
        yield np.where(np.isnan(x).any(axis=1, keepdims=True) | np.isnan(part).any(axis=1), np.nan, found)


def _distances(function: str, X: Any, Y: Any, args: Sequence[Any]) -> Matrix:
    return next(distance_blocks(function, X, Y, args, np.inf))


@base_function("D I", plain=calling("scipy.spatial.distance.cdist", plane, plane))
@floating
def pdist2(X: Any, Y: Any, *options: Any, nargout: int = 1) -> Any:
    """The distance from each row of `X` to each row of `Y`, by a named metric and its setting.

    ``"Smallest", k`` or ``"Largest", k`` keeps so many for each row of `Y`, and gives their rows of `X` too.
    """
    options, smallest = take_option(options, "Smallest")
    options, largest = take_option(options, "Largest")
    found = _distances("pdist2", X, Y, options)
    if smallest is None and largest is None:
        return first_outputs("pdist2", nargout, found)
    if smallest is not None and largest is not None:
        raise ArgumentError("pdist2: Smallest and Largest cannot be given together.")
    count = as_count(smallest if largest is None else largest, "pdist2: the number of distances", 1)
    order = np.argsort(found if largest is None else -found, axis=0, kind="stable")[:count]
    return first_outputs("pdist2", nargout, np.take_along_axis(found, order, 0), order + 1.0)


@base_function("D", plain=calling("scipy.spatial.distance.pdist", plane, gives=Held.ROW))
@floating
def pdist(X: Any, *options: Any) -> Any:
    """The distances between all pairs of rows, as one row, with the metrics of `pdist2`."""
    found = _distances("pdist", X, X, options)
    return normalized(found[np.triu_indices(len(found), 1)][np.newaxis])


@base_function("Z")
def squareform(D: Any, direction: Any = None) -> Any:
    """The row of `pdist` as a symmetric matrix, or the reverse; ``"tomatrix"`` or ``"tovector"`` says which."""
    given = to_plane(D, "squareform: the distances")
    wanted = ("tomatrix" if is_vector(given) else "tovector") if direction is None else direction
    if choice("squareform", wanted, ("tomatrix", "tovector")) == "tovector":
        if len(given) != given.shape[1] or given.diagonal().any():
            raise ArgumentError("squareform: the matrix must be square, with zeros on its diagonal.")
        return normalized(given.T[np.triu_indices(len(given), 1)][np.newaxis])
    from scipy.spatial import distance

    row = to_vector(given, "squareform: the distances")
    if not distance.is_valid_y(row):
        raise SizeError(f"squareform: {len(row)} is not the number of pairs of any number of points.")
    return normalized(distance.squareform(row))
