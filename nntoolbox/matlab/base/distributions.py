"""How data are spread: counts, distances and the normal distribution."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import SizeError
from nntoolbox.matlab.base.arguments import choice, quiet, to_floating, to_plane
from nntoolbox.matlab.base.statistics import as_variables
from nntoolbox.matlab.values import Matrix, describe, expanded, first_outputs, is_vector, normalized


@base_function("C order")
def confusionmat(known: Any, predicted: Any, *, nargout: int = 1) -> Any:
    """Counts with a row per known class and a column per predicted class, and the classes in their order."""
    pairs = as_variables("confusionmat", known, predicted)
    classes, numbers = np.unique(pairs[~np.isnan(pairs).any(axis=1)].ravel(), return_inverse=True)
    check_size([len(classes)] * 2, "confusionmat: the result")
    counts = np.zeros((len(classes), len(classes)))
    np.add.at(counts, (numbers[::2], numbers[1::2]), 1)
    return first_outputs("confusionmat", nargout, counts, classes.reshape(-1, 1))


@base_function()
def pdist2(X: Any, Y: Any, metric: str = "euclidean") -> Any:
    """The distance from each row of `X` to each row of `Y`."""
    from scipy.spatial.distance import cdist

    x, y = to_plane(X, "pdist2: X"), to_plane(Y, "pdist2: Y")
    if x.shape[1] != y.shape[1]:
        raise SizeError(f"pdist2: X and Y need as many columns, got {describe(X)} and {describe(Y)}.")
    names: dict[str, Any] = {name: name for name in ("euclidean", "cityblock", "cosine", "correlation", "hamming")}
    names |= {"squaredeuclidean": "sqeuclidean", "chebychev": "chebyshev"}
    return normalized(cdist(x, y, names[choice("pdist2", metric, names)]))


@base_function()
def pdist(X: Any, metric: str = "euclidean") -> Any:
    """The distances between all pairs of rows, as one row."""
    return squareform(np.triu(pdist2(X, X, metric)))


@base_function()
def squareform(D: Any) -> Any:
    """The row of `pdist` as a symmetric matrix, or the reverse."""
    given = to_plane(D, "squareform: the distances")
    if not is_vector(given):
        return normalized(given[np.triu_indices(len(given), 1)])
    from scipy.spatial import distance

    return distance.squareform(given.ravel())


def _with_normal(function: str, *values: Any) -> list[Matrix]:
    x, centre, spread = expanded(function, *(to_floating(value, f"{function}: an argument") for value in values))
    return [x, centre, np.where(spread > 0, spread, np.nan)]


@base_function()
@quiet
def normpdf(x: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    """The density of a normal distribution."""
    at, centre, spread = _with_normal("normpdf", x, mean, deviation)
    return normalized(np.exp(-0.5 * ((at - centre) / spread) ** 2) / (math.sqrt(2 * math.pi) * spread))


@base_function()
def normcdf(x: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    """The share of a normal distribution that lies below `x`."""
    from scipy.special import ndtr

    at, centre, spread = _with_normal("normcdf", x, mean, deviation)
    return normalized(ndtr((at - centre) / spread))


@base_function()
def norminv(share: Any, mean: Any = 0, deviation: Any = 1) -> Any:
    """The inverse of `normcdf`."""
    from scipy.special import ndtri

    p, centre, spread = _with_normal("norminv", share, mean, deviation)
    return normalized(centre + spread * ndtri(p))
