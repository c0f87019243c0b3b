"""The genetic algorithm's creation, scaling, selection, crossover and mutation."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, Indices, as_count, as_counts, as_number
from nntoolbox.core.declarations import MATLAB, Declarer, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, quiet, to_real
from nntoolbox.matlab.optimization.problems import field, flat, generator, is_given, variable_count
from nntoolbox.matlab.values import normalized

_operator = Declarer(MATLAB, is_random=True)


def _range(options: Any, function: str) -> Array:
    return to_real(field(options, "InitialPopulationRange", function), function)


def _bounds(options: Struct, size: int) -> tuple[Array, Array]:
    if "LinearConstr" not in options:
        return np.full(size, -np.inf), np.full(size, np.inf)
    return flat(options.LinearConstr.lb, "lb"), flat(options.LinearConstr.ub, "ub")


@_operator("Population")
def gacreationuniform(GenomeLength: Any, FitnessFcn: Any, options: Any) -> Any:
    """A population drawn uniformly from the initial range, or random bits."""
    low, high = _range(options, "gacreationuniform")
    draws = generator().random((int(np.sum(options.PopulationSize)), variable_count("ga", GenomeLength)))
    return normalized(np.round(draws) if options.PopulationType == "bitString" else low + (high - low) * draws)


@_operator("Population")
def gacreationlinearfeasible(GenomeLength: Any, FitnessFcn: Any, options: Any) -> Any:
    """As `gacreationuniform`. `ga` then moves each individual to the nearest point within the linear constraints."""
    return gacreationuniform(GenomeLength, FitnessFcn, options)


def _numbers(value: Any, function: str) -> Array:
    if not (numbers := flat(value, f"{function}: the first argument")).size or np.isnan(numbers).any():
        raise ArgumentError(f"{function} needs a number for each individual.")
    return numbers


def _shares(weights: Array, total: Any) -> Array:
    """Weights scaled to a sum, and equal if they cannot be."""
    weights = weights if 0 < weights.sum() < np.inf and weights.min() >= 0 else np.ones_like(weights)
    return np.asarray(weights * (as_count(total, "The number of parents") / weights.sum()))


def _lifted(scores: Array, weigh: Callable[[Array], Array], total: Any) -> Any:
    """Expectations by weights that are raised until none is negative. An undefined score gets none."""
    weights, is_defined = np.zeros(scores.size), np.isfinite(scores)
    if is_defined.any():
        found = weigh(scores[is_defined])
        weights[is_defined] = found - min(found.min(), 0)
    return normalized(_shares(weights, total)[:, np.newaxis])


def _ranks(scores: Array) -> Array:
    return np.asarray(np.argsort(np.argsort(scores, kind="stable")) + 1, float)


@base_function("expectation")
def fitscalingrank(scores: Any, nParents: Any) -> Any:
    """Expected numbers of children, in proportion to 1 / sqrt(rank)."""
    return normalized(_shares(_ranks(_numbers(scores, "fitscalingrank")) ** -0.5, nParents)[:, np.newaxis])


@base_function("expectation")
@quiet
def fitscalingprop(scores: Any, nParents: Any) -> Any:
    """Expected numbers of children, in proportion to the scores mirrored at their mean."""
    numbers = _numbers(scores, "fitscalingprop")
    return _lifted(numbers, lambda scores: 2 * scores.mean() - scores, nParents)


@base_function("expectation")
def fitscalingtop(scores: Any, nParents: Any, quantity: Any = 0.4) -> Any:
    """Equal expectations for the best individuals: a number of them, or a fraction."""
    ranks, kept = _ranks(_numbers(scores, "fitscalingtop")), as_number(quantity, "fitscalingtop: the quantity")
    return normalized(
        _shares(1.0 * (ranks <= np.round(kept * ranks.size if kept < 1 else kept)), nParents)[:, np.newaxis]
    )


@base_function("expectation")
@quiet
def fitscalingshiftlinear(scores: Any, nParents: Any, rate: Any = 2.0) -> Any:
    """Expectations linear in the scores, the best being `rate` times the mean."""
    numbers, slope = _numbers(scores, "fitscalingshiftlinear"), as_number(rate, "fitscalingshiftlinear: the rate") - 1
    return _lifted(numbers, lambda x: 1 + slope * (x.mean() - x) / (x.mean() - x.min()), nParents)


def _wheel(expectation: Array, places: Array) -> Any:
    """The individuals, from 1, at some places on a line of length 1 on which each has its share."""
    return normalized(
        np.minimum(np.searchsorted(np.cumsum(_shares(expectation, 1)), places, "right") + 1.0, expectation.size)
    )


def _selecting(function: str, expectation: Any, count: Any, options: Any) -> tuple[Array, int]:
    if is_given(options):
        field(options, "PopulationSize", function)
    return _numbers(expectation, function), as_count(count, f"{function}: the number of parents")


@_operator("parents")
def selectionstochunif(expectation: Any, nParents: Any, options: Any) -> Any:
    """Stochastic universal sampling: equal steps along the line of expectations."""
    shares, count = _selecting("selectionstochunif", expectation, nParents, options)
    return _wheel(shares, (generator().random() + np.arange(count)) / max(count, 1))


@_operator("parents")
def selectionroulette(expectation: Any, nParents: Any, options: Any) -> Any:
    """Each parent by a spin of the wheel of expectations."""
    shares, count = _selecting("selectionroulette", expectation, nParents, options)
    return _wheel(shares, generator().random(count))


@_operator("parents")
def selectionuniform(expectation: Any, nParents: Any, options: Any) -> Any:
    """Parents at random, whatever their expectations."""
    shares, count = _selecting("selectionuniform", expectation, nParents, options)
    return _wheel(np.ones_like(shares), generator().random(count))


@_operator("parents")
def selectionremainder(expectation: Any, nParents: Any, options: Any) -> Any:
    """Each individual as often as the whole part of its expectation says, and the rest by roulette on the fractions."""
    shares, count = _selecting("selectionremainder", expectation, nParents, options)
    fractions, wholes = np.modf(_shares(shares, count) + 1e-12)
    sure = np.repeat(np.arange(1.0, shares.size + 1), wholes.astype(int))
    return normalized(np.append(sure, _wheel(fractions, generator().random(count - sure.size))))


@_operator("parents")
def selectiontournament(expectation: Any, nParents: Any, options: Any, size: Any = 4.0) -> Any:
    """Each parent is the best of `size` individuals drawn at random."""
    shares, count = _selecting("selectiontournament", expectation, nParents, options)
    players = generator().integers(shares.size, size=(count, as_count(size, "selectiontournament: the size", 1)))
    return normalized(players[np.arange(count), shares[players].argmax(axis=1)] + 1.0)


@base_function("distance")
@quiet
def distancecrowding(population: Any, scores: Any, options: Any, space: Any = "phenotype") -> Any:
    """How far each individual of a front is from its neighbours: by scores, or with ``'genotype'`` by genes."""
    field(options, "PopulationSize", "distancecrowding")
    by_genes = choice("distancecrowding", space, ("phenotype", "genotype")) == "genotype"
    points = to_real(population if by_genes else scores, "distancecrowding: the front")
    metrics = library("gamultiobj", "pymoo.operators.survival.rank_and_crowding.metrics")
    distances = metrics.calc_crowding_distance(points) if len(points) > 2 else np.full(len(points), np.inf)
    return normalized(distances[:, np.newaxis])


@base_function("scores")
@quiet
def rastriginsfcn(population: Any) -> Any:
    """Rastrigin's test function of each row: 10 n + sum(x^2 - 10 cos(2 pi x))."""
    x = to_real(population, "rastriginsfcn: the population")
    return normalized(np.sum(10 + x**2 - 10 * np.cos(2 * np.pi * x), axis=1, keepdims=True))


def _indices(parents: Any) -> Indices:
    return as_counts(parents, "The parents", 1).ravel() - 1


def _chosen(parents: Any, population: Any) -> Array:
    return to_real(population, "The population")[_indices(parents)]


def _couples(parents: Any, population: Any) -> tuple[Array, Array]:
    chosen = _chosen(parents, population)
    return chosen[:-1:2], chosen[1::2]


@_operator("kids")
def crossoverscattered(parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any) -> Any:
    """Each gene from either parent."""
    first, second = _couples(parents, population)
    return normalized(np.where(generator().random(first.shape) < 0.5, first, second))


def _cut(parents: Any, population: Any, cuts: int) -> Any:
    first, second = _couples(parents, population)
    count, size = first.shape
    places = generator().integers(1, max(size, 2), (cuts, count, 1))
    return normalized(np.where((np.arange(size) >= places).sum(axis=0) % 2, second, first))


@_operator("kids")
def crossoversinglepoint(parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any) -> Any:
    """The first parent's genes up to a random place, and then the second's."""
    return _cut(parents, population, 1)


@_operator("kids")
def crossovertwopoint(parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any) -> Any:
    """The second parent's genes between two random places, and the first's elsewhere."""
    return _cut(parents, population, 2)


@_operator("kids")
def crossoverintermediate(
    parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any, ratio: Any = 1.0
) -> Any:
    """first + rand * ratio * (second - first), for each gene."""
    first, second = _couples(parents, population)
    return normalized(first + generator().random(first.shape) * flat(ratio, "The ratio") * (second - first))


@_operator("kids")
def crossoverarithmetic(parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any) -> Any:
    """A random weighted mean of the parents."""
    first, second = _couples(parents, population)
    return normalized(first + generator().random((len(first), 1)) * (second - first))


@_operator("kids")
def crossoverheuristic(
    parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any, ratio: Any = 1.2
) -> Any:
    """worse + ratio * (better - worse)."""
    (first, second), (own, other) = _couples(parents, population), _couples(parents, scores)
    better, worse = np.where(own[:, :1] < other[:, :1], [first, second], [second, first])
    return normalized(worse + as_number(ratio, "crossoverheuristic: the ratio") * (better - worse))


@_operator("kids")
def crossoverlaplace(parents: Any, options: Any, nvars: Any, fitness: Any, scores: Any, population: Any) -> Any:
    """The first parent, moved by a Laplace-distributed multiple of its distance from the second (Deep et al., 2009)."""
    first, second = _couples(parents, population)
    return normalized(first + generator().laplace(0, 0.35, first.shape) * abs(first - second))


@_operator("kids")
def mutationgaussian(
    parents: Any,
    options: Any,
    nvars: Any,
    fitness: Any,
    state: Any,
    scores: Any,
    population: Any,
    scale: Any = 1.0,
    shrink: Any = 1.0,
) -> Any:
    """Normal noise of `scale` times the initial range, which falls by the fraction `shrink` over the run."""
    chosen, (low, high) = _chosen(parents, population), _range(options, "mutationgaussian")
    left = 1 - as_number(shrink, "mutationgaussian: shrink") * state.Generation / options.MaxGenerations
    deviation = as_number(scale, "mutationgaussian: the scale") * left * (high - low)
    return normalized(chosen + deviation * generator().standard_normal(chosen.shape))


@_operator("kids")
def mutationuniform(
    parents: Any, options: Any, nvars: Any, fitness: Any, state: Any, scores: Any, population: Any, rate: Any = 0.01
) -> Any:
    """With probability `rate` a gene is drawn anew from the initial range, or a bit is flipped."""
    chosen, (low, high), random = _chosen(parents, population), _range(options, "mutationuniform"), generator()
    fresh = 1 - chosen if options.PopulationType == "bitString" else low + (high - low) * random.random(chosen.shape)
    return normalized(
        np.where(random.random(chosen.shape) < as_number(rate, "mutationuniform: the rate"), fresh, chosen)
    )


@_operator("kids")
def mutationadaptfeasible(
    parents: Any, options: Any, nvars: Any, fitness: Any, state: Any, scores: Any, population: Any
) -> Any:
    """A step in a random direction, within the bounds. It grows after a generation that improved, and else shrinks."""
    chosen, (low, high), random = _chosen(parents, population), _range(options, "mutationadaptfeasible"), generator()
    directions = random.standard_normal(chosen.shape)
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    # Steps of many lengths, so that a search whose step has shrunk can still leave a local minimum.
    lengths = vars(state).get("StepSize", 1.0) ** random.uniform(0, 1.5, (len(chosen), 1))
    return normalized(np.clip(chosen + lengths * directions * (high - low) / 2, *_bounds(options, chosen.shape[1])))


@_operator("kids")
def mutationpower(
    parents: Any, options: Any, nvars: Any, fitness: Any, state: Any, scores: Any, population: Any
) -> Any:
    """Each gene moves towards an end of its range by a power-distributed share of the way (Deep et al., 2009)."""
    chosen, (low, high), random = _chosen(parents, population), _range(options, "mutationpower"), generator()
    lb, ub = _bounds(options, chosen.shape[1])
    low, high = np.where(np.isfinite(lb), lb, low), np.where(np.isfinite(ub), ub, high)
    ends = np.where(chosen - low < random.random(chosen.shape) * (high - low), high, low)
    return normalized(chosen + random.random(chosen.shape) ** 4 * (ends - chosen))
