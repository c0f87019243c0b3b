"""Random numbers of other kinds, on the stream of `rand` and `randn`."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import (
    Indices,
    as_array,
    as_count,
    check_size,
    given,
    is_skipped,
    shape_text,
)
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, REALS, Kind
from nntoolbox.core.random import RandomSource, permutation, uniform
from nntoolbox.core.workspace import Workspace
from nntoolbox.functions import sampling
from nntoolbox.functions.sampling import after_stream, integer_range, rand, randn, whole_numbers
from nntoolbox.matlab.base.algebra import chol
from nntoolbox.matlab.base.arguments import (
    oriented,
    quiet,
    to_finite,
    to_plane,
    to_real,
    to_square,
    to_switch,
    trailing_class,
)
from nntoolbox.matlab.values import Matrix, cast_to, elements_of, expanded, is_cell, like, normalized
from nntoolbox.plain.arrays.creation import (
    mvnrnd_form,
    normrnd_form,
    randi_form,
    randint_form,
    randperm_form,
    randsample_form,
    unidrnd_form,
    unifrnd_form,
)


def _integers_kind(given: list[Kind]) -> Kind:
    made = infer.filled(REALS)(given[1:])
    # A first argument of unknown kind may be a stream, after which the sizes come one place later.
    return REALS if len(given) > 1 and made.is_numeric and not given[0].is_numeric else made


@base_function("X", _integers_kind, is_random=True, plain=randi_form)
def randi(*args: Any) -> Any:
    """``randi(most, ...)`` or ``randi([low, high], ...)``: random whole numbers, with the other arguments of `rand`."""
    source, (limits, *rest) = after_stream("randi", args, 1, math.inf)
    low, high = integer_range(limits)
    sizes, dtype = trailing_class("randi", rest)
    if dtype.kind in "iu" and not np.iinfo(dtype).min <= low <= high <= np.iinfo(dtype).max:
        raise ArgumentError(f"randi: the class {dtype.name} cannot hold the range from {low:g} to {high:g}.")
    return normalized(cast_to(whole_numbers(low, high, sizes, source), dtype))


@base_function("R", is_random=True, plain=randint_form)
def randint(rows: Any = 1, columns: Any = None, limits: Any = 2) -> Any:
    """The old form of `randi`: whole numbers within ``[low, high]``, or from 0 to one below a single limit."""
    bounds = as_array(limits, "randint: the range").ravel()
    if not 1 <= len(bounds) <= 2:
        raise ArgumentError(f"randint: the range must be one limit or two, got {len(bounds)} numbers.")
    ends = bounds if len(bounds) > 1 else [0, bounds[0] - np.sign(bounds[0])]
    return randi(np.sort(ends), rows, rows if columns is None else columns)


def _permutation_kind(given: list[Kind]) -> Kind:
    return REALS.sized(1, given[-1].length).within(1, given[0].high) if given else ANY


@base_function("p", _permutation_kind, is_random=True, plain=randperm_form)
def randperm(*args: Any) -> Any:
    """``randperm(n)`` is 1 to n in random order, and ``randperm(n, k)`` k of them. A stream may come first."""
    return normalized(sampling.randperm(*args)[np.newaxis].astype(float))


def _drawn(function: str, draw: Callable[..., Any], parameters: Sequence[Any], sizes: Sequence[Any]) -> list[Any]:
    """The parameters of a distribution, and then standard draws in the given size or in theirs."""
    arrays = expanded(function, *(to_real(x, f"{function}: a parameter") for x in parameters))
    return expanded(function, *arrays, draw(*(sizes or np.broadcast(*arrays).shape)))


@base_function("R", is_random=True, plain=normrnd_form)
@quiet
def normrnd(mean: Any, deviation: Any, *sizes: Any) -> Any:
    """Normal random numbers with a mean and a standard deviation."""
    centre, spread, z = _drawn("normrnd", randn, (mean, deviation), sizes)
    return normalized(z * np.where(spread < 0, np.nan, spread) + centre)


@base_function("R", is_random=True, plain=unifrnd_form)
@quiet
def unifrnd(low: Any, high: Any, *sizes: Any) -> Any:
    """Uniform random numbers between two limits."""
    a, b, u = _drawn("unifrnd", rand, (low, high), sizes)
    return normalized(np.where(a > b, np.nan, a + (b - a) * u))


@base_function("R", is_random=True, plain=unidrnd_form)
@quiet
def unidrnd(most: Any, *sizes: Any) -> Any:
    """Random whole numbers from 1 to `most`."""
    n, u = _drawn("unidrnd", rand, (most,), sizes)
    return normalized(np.where((n >= 1) & (n == np.floor(n)), np.ceil(n * u), np.nan))


@base_function("R", is_random=True)
@quiet
def exprnd(mean: Any, *sizes: Any) -> Any:
    """Exponential random numbers."""
    scale, u = _drawn("exprnd", rand, (mean,), sizes)
    return normalized(np.where(scale < 0, np.nan, -scale * np.log(u)))


def _covariance_factor(covariance: Matrix) -> Matrix:
    """T with T' T = covariance: Cholesky's factor, or for a singular matrix a row per direction that varies."""
    matrix = to_square(to_finite(covariance, "mvnrnd: the covariance"), "mvnrnd: the covariance")
    noise = 10 * len(matrix) * np.spacing(np.abs(matrix).max(initial=0))
    variances, directions = np.linalg.eigh(matrix)
    if (np.abs(matrix - matrix.T) > noise).any() or (variances < -noise).any():
        raise ArgumentError("mvnrnd: the covariance must be symmetric and positive semidefinite.")
    factor, failed = chol(matrix, nargout=2)
    varies = variances > noise
    return to_plane((directions[:, varies] * np.sqrt(variances[varies])).T if failed else factor, "mvnrnd")


@base_function("R", is_random=True, plain=mvnrnd_form)
@quiet
def mvnrnd(mean: Any, covariance: Any, count: Any = None) -> Any:
    """Rows of normal random numbers with a mean and a covariance matrix, or a row of variances."""
    centre, matrix = to_plane(mean, "mvnrnd: the mean"), to_plane(covariance, "mvnrnd: the covariance")
    factor = _covariance_factor(np.diag(matrix[0]) if len(matrix) == 1 else matrix)
    width = factor.shape[1]
    centre = centre.T if centre.shape == (width, 1) else centre
    rows = len(centre) if is_skipped(count) else as_count(count, "mvnrnd: the count")
    if centre.shape[1] != width or len(centre) not in (1, rows):
        raise SizeError(f"mvnrnd: the mean must be 1 or {rows} rows of {width}, got {shape_text(centre.shape)}.")
    return normalized(randn(rows, len(factor)) @ factor + centre)


@base_function("y", is_random=True, plain=randsample_form)
def randsample(*args: Any) -> Any:
    """``randsample(population, k, replace, weights)``: k of a vector's elements, or of the numbers 1 to n."""
    source, (population, k, *options) = after_stream("randsample", args, 2, 4)
    items = elements_of(population)
    if items.size == 1 and not is_cell(population):
        population = items = np.arange(1.0, as_count(items, "randsample: n") + 1)[:, np.newaxis]
    places = sample_places("randsample", items.size, as_count(k, "randsample: k"), source, *options)
    return duplicate(like(population, oriented(items.ravel(order="F")[places], len(items) == 1)))


def sample_places(
    function: str, count: int, k: int, source: RandomSource | Workspace, replace: Any = False, weights: Any = None
) -> Indices:
    """k of the indices below `count`."""
    check_size([k], f"{function}: the result")
    if k and not count:
        raise ArgumentError(f"{function}: the population is empty.")
    shares = np.ones(count) if is_skipped(weights) else as_array(weights, f"{function}: the weights").ravel()
    if not is_skipped(weights) and (len(shares) != count or not (shares >= 0).all() or not 0 < shares.sum() < np.inf):
        raise ArgumentError(f"{function}: expected {count} weights, none negative and not all 0.")
    if to_switch(given(replace, False), f"{function}: replace"):
        if is_skipped(weights):
            return (count * uniform(k, source=source)).astype(np.intp)
        edges = shares.cumsum()
        return np.searchsorted(edges / edges[-1], uniform(k, source=source), side="right")
    if k > np.count_nonzero(shares):
        raise ArgumentError(f"{function}: cannot pick {k} different elements out of {np.count_nonzero(shares)}.")
    if is_skipped(weights):
        return permutation(count, source)[:k]
    if function == "randsample":
        raise ArgumentError("randsample: weights need sampling with replacement. Use datasample.")
    # Efraimidis and Spirakis: the order of these keys is that of drawing one after the other.
    return np.argsort(shares / np.log(uniform(count, source=source)), kind="stable")[:k]
