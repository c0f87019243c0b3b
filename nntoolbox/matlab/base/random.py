"""Random numbers of other kinds, on the stream of `rand` and `randn`."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import as_array, as_count, as_shape, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import ANY, REALS, Kind
from nntoolbox.core.random import permutation, rand, randn, uniform
from nntoolbox.matlab.base.algebra import chol
from nntoolbox.matlab.base.arguments import oriented, to_floating, to_plane
from nntoolbox.matlab.base.classes import trailing_class
from nntoolbox.matlab.values import cast_to, expanded, normalized, to_array


@base_function("y", lambda given: infer.filled(REALS)(given[1:]))
def randi(limits: Any, *args: Any) -> Any:
    """Random whole numbers from 1 to `limits`, or within ``[low, high]``, with the sizes of `rand`."""
    bounds = as_array(limits, "randi: the range").ravel().tolist()
    low, high = [1.0, *bounds][-2:] if 1 <= len(bounds) <= 2 else (1.0, 0.0)
    if not (low <= high and low.is_integer() and high.is_integer()):
        raise ArgumentError(f"randi: expected a positive whole number or a range [low high] of them, got {bounds}.")
    sizes, dtype = trailing_class("randi", args)
    drawn = low + np.floor((high - low + 1) * uniform(*as_shape(sizes or [1], "randi: the size")))
    return normalized(cast_to(np.ascontiguousarray(drawn), dtype))


@base_function()
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Any:
    """The old form of `randi`: whole numbers within ``[low, high]``, or from 0 to one below a single limit."""
    bounds = as_array(limits, "randint: the range").ravel()
    ends = bounds if len(bounds) > 1 else [0, bounds[0] - np.sign(bounds[0])]
    return randi(np.sort(ends), rows, rows if columns is None else columns)


def _permutation_kind(given: list[Kind]) -> Kind:
    return REALS.sized(1, given[-1].length).within(1, given[0].high) if given else ANY


@base_function("y", _permutation_kind)
def randperm(n: Any, k: Any = None) -> Any:
    """The numbers 1 to `n` in random order, or `k` different ones of them."""
    count = as_count(n, "randperm: n")
    kept = count if k is None else as_count(k, "randperm: k")
    check_size([1, kept], "randperm: the result")
    if kept > count:
        raise ArgumentError(f"randperm: cannot pick {kept} different numbers out of {count}.")
    drawn = np.array([permutation(count) if k is None else _selection(count, kept)], dtype=float) + 1
    return drawn.item() if kept == 1 else drawn


def _selection(count: int, kept: int) -> list[int]:
    """`kept` different numbers below `count`. They are found in rising order, and each is shuffled in as it comes."""
    chosen: list[int] = []
    start = 0
    for found, (for_gap, for_place) in enumerate(uniform(2, kept).T.tolist()):
        start += _gap(count - start, kept - found, for_gap) + 1
        place = int(for_place * (found + 1))
        chosen.append(start - 1)
        chosen[found], chosen[place] = chosen[place], chosen[found]
    return chosen


def _gap(left: int, wanted: int, u: float) -> int:
    """How many of `left` items come before the first of `wanted` random ones: the quantile `u` of that number."""
    if left > 100 * wanted * wanted:
        # The gap is long, so bisection is quicker than stepping.
        return bisect_left(
            range(left - wanted), u, key=lambda gap: 1 - math.prod(1 - (gap + 1) / (left - i) for i in range(wanted))
        )
    gap, probability = 0, wanted / left
    while u > probability:
        gap += 1
        probability += (1 - probability) * wanted / (left - gap)
    return gap


def _drawn(function: str, draw: Callable[..., Any], parameters: Sequence[Any], sizes: Sequence[Any]) -> list[Any]:
    """The parameters of a distribution, and then standard draws in the given size or in theirs."""
    arrays = expanded(function, *(to_floating(x, f"{function}: a parameter") for x in parameters))
    return expanded(function, *arrays, draw(*(sizes or np.broadcast(*arrays).shape)))


@base_function()
def normrnd(mean: Any, deviation: Any, *sizes: Any) -> Any:
    """Normal random numbers with a mean and a standard deviation."""
    centre, spread, z = _drawn("normrnd", randn, (mean, deviation), sizes)
    return normalized(z * np.where(spread < 0, np.nan, spread) + centre)


@base_function()
def unifrnd(low: Any, high: Any, *sizes: Any) -> Any:
    """Uniform random numbers between two limits."""
    a, b, u = _drawn("unifrnd", rand, (low, high), sizes)
    return normalized(np.where(a > b, np.nan, a + (b - a) * u))


@base_function()
def unidrnd(most: Any, *sizes: Any) -> Any:
    """Random whole numbers from 1 to `most`."""
    n, u = _drawn("unidrnd", rand, (most,), sizes)
    return normalized(np.ceil(n * u))


@base_function()
def exprnd(mean: Any, *sizes: Any) -> Any:
    """Exponential random numbers."""
    scale, u = _drawn("exprnd", rand, (mean,), sizes)
    return normalized(-scale * np.log(u))


@base_function()
def mvnrnd(mean: Any, covariance: Any, count: Any = None) -> Any:
    """Rows of normal random numbers with a mean and a covariance matrix, or a row of variances."""
    centre, matrix = to_plane(mean, "mvnrnd: the mean"), to_plane(covariance, "mvnrnd: the covariance")
    factor = to_plane(chol(np.diag(matrix[0]) if len(matrix) == 1 else matrix), "mvnrnd")
    centre = centre.T if centre.shape == (len(factor), 1) else centre
    return normalized(randn(len(centre) if count is None else count, len(factor)) @ factor + centre)


@base_function()
def randsample(population: Any, k: Any, replace: Any = False) -> Any:
    """`k` of the numbers 1 to n, or of a vector's elements, with or without replacement."""
    items = to_array(population, "randsample: the population")
    items = np.arange(1.0, as_count(items, "randsample: n") + 1)[:, np.newaxis] if items.size == 1 else items
    places = (
        np.ravel(
            randi(items.size, k, 1) if replace else np.ravel(randperm(items.size))[: as_count(k, "randsample: k")]
        ).astype(int)
        - 1
    )
    return normalized(oriented(items.ravel()[places], len(items) == 1))
