"""Ranks, and the p-values of rank correlations."""

import functools
import itertools
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.matlab.base.arguments import along, to_real
from nntoolbox.matlab.values import Matrix, first_outputs
from nntoolbox.plain.arrays.arguments import calling, one_dimensional

_MOST_PERMUTED = 9
_MOST_COUNTED = 49


def midranks(values: Matrix, axis: int = 0) -> Matrix:
    """Ranks from 1. Equal values share the mean of theirs, and NaN has none."""
    from scipy.stats import rankdata

    return rankdata(values, axis=axis, nan_policy="omit") if values.size else values.copy()


def tie_sum(values: Matrix) -> float:
    """The sum of t³ - t over each set of t equal values."""
    counts = np.unique(values[values == values], return_counts=True)[1].astype(float)
    return float((counts**3 - counts).sum())


def tail_share(tail: str, below: Any, above: Any) -> Any:
    """The p-value, from the chances of a statistic that is at most and at least the one found."""
    return below if tail == "left" else above if tail == "right" else np.minimum(2 * np.minimum(below, above), 1)


@base_function("R tieadj", plain=calling("scipy.stats.rankdata", one_dimensional))
def tiedrank(X: Any, *, nargout: int = 1) -> Any:
    """The ranks within a vector or each column, equal values sharing their mean rank, and the adjustment for ties."""
    array, axis = along("tiedrank", to_real(X, "tiedrank: X"))
    ties = np.apply_along_axis(lambda line: [tie_sum(line) / 2], axis, array) if array.size else 0.0
    return first_outputs("tiedrank", nargout, midranks(array, axis), ties)


@functools.cache
def _permutations(count: int) -> Matrix:
    return np.array(list(itertools.permutations(range(count))), np.int8)


def _permuted(kind: str, x: Matrix, y: Matrix) -> tuple[Any, Any]:
    """The exact tails, from every order of y. The first order is the one that was found."""
    orders = y[_permutations(len(y))].T
    if kind == "Spearman":
        scores = x @ orders
    else:
        pairs = itertools.combinations(range(len(x)), 2)
        scores = np.asarray(sum(np.sign((x[i] - x[j]) * (orders[i] - orders[j])) for i, j in pairs))
    return (scores <= scores[0]).mean(), (scores >= scores[0]).mean()


def _edgeworth(squares: float, n: int) -> Any:
    """The chance of so great a sum of squared differences of ranks: Best and Roberts (1975), algorithm AS 89."""
    from scipy.special import ndtr

    b = 1 / n
    x = (6 * (squares - 1) * b / (n * n - 1) - 1) * np.sqrt(n - 1)
    y = x * x
    inner = 0.0879 + 0.0151 * b - y * (0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y))
    series = 0.2274 + b * (0.2531 + 0.1745 * b) + y * (-0.0758 + b * (0.1033 + 0.3932 * b) - y * b * inner)
    return np.clip(x * b * series * np.exp(-y / 2) + ndtr(-x), 0, 1)


def _spearman_tails(x: Matrix, y: Matrix) -> tuple[Any, Any]:
    from scipy.stats import spearmanr

    if tie_sum(x) or tie_sum(y):
        return spearmanr(x, y, alternative="less").pvalue, spearmanr(x, y, alternative="greater").pvalue
    n, squares = len(x), ((x - y) ** 2).sum()
    return _edgeworth(squares, n), _edgeworth((n**3 - n) / 3 - squares, n)


def _kendall_tails(x: Matrix, y: Matrix) -> tuple[Any, Any]:
    from scipy.special import ndtr
    from scipy.stats import kendalltau

    if len(x) <= _MOST_COUNTED and not (tie_sum(x) or tie_sum(y)):
        less, greater = (kendalltau(x, y, method="exact", alternative=side) for side in ("less", "greater"))
        return less.pvalue, greater.pvalue
    n, (t, u) = len(x), (np.unique(ranks, return_counts=True)[1].astype(float) for ranks in (x, y))
    pairs = [float(n * (n - 1)), (t * (t - 1)).sum(), (u * (u - 1)).sum()]
    score = kendalltau(x, y).statistic * np.sqrt((pairs[0] - pairs[1]) * (pairs[0] - pairs[2])) / 2
    variance = (pairs[0] * (2 * n + 5) - (t * (t - 1)) @ (2 * t + 5) - (u * (u - 1)) @ (2 * u + 5)) / 18
    variance += pairs[1] * pairs[2] / (2 * pairs[0])
    variance += ((t * (t - 1)) @ (t - 2)) * ((u * (u - 1)) @ (u - 2)) / (9 * pairs[0] * (n - 2))
    return ndtr((score + 1) / np.sqrt(variance)), ndtr((1 - score) / np.sqrt(variance))


def rank_p_value(kind: str, x: Matrix, y: Matrix, tail: str) -> float:
    """Of Spearman's or Kendall's correlation: exact for a small sample, and otherwise approximate."""
    ranks = midranks(x), midranks(y)
    if len(x) <= _MOST_PERMUTED:
        return float(tail_share(tail, *_permuted(kind, *ranks)))
    return float(tail_share(tail, *(_spearman_tails if kind == "Spearman" else _kendall_tails)(*ranks)))
