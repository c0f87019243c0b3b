"""Pareto fronts."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import quiet
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization import operators
from nntoolbox.matlab.optimization.evolution import Evolution, Problem
from nntoolbox.matlab.optimization.monitor import (
    NO_POINT,
    STOPPED,
    Ending,
    Monitor,
)
from nntoolbox.matlab.optimization.problems import (
    is_given,
)
from nntoolbox.matlab.values import normalized
from nntoolbox.plain.searches import solver_form


class _Fronts(Evolution):
    """Controlled elitist NSGA-II (Deb and Goel, 2001), with pymoo's sorting and crowding distance."""

    def rank(self) -> None:
        sorting = library("gamultiobj", "pymoo.util.nds.non_dominated_sorting").NonDominatedSorting()
        scores, feasible = np.clip(self.scores, -1e150, 1e150), np.flatnonzero(self.excess == 0)
        self.ranks, self.distances = np.zeros(len(scores)), np.zeros(len(scores))
        for rank, front in enumerate(sorting.do(scores[feasible]) if feasible.size else [], 1):
            distinct = feasible[front][np.unique(scores[feasible[front]], axis=0, return_index=True)[1]]
            self.ranks[feasible[front]] = rank
            members = self.population[distinct], scores[distinct], self.options
            self.distances[distinct] = np.ravel(self.problem.operate("DistanceMeasureFcn", *members))
        broken = self.excess > 0
        self.ranks[broken] = self.ranks.max() + 1 + np.unique(self.excess[broken], return_inverse=True)[1]

    def order(self) -> Indices:
        return np.lexsort((-self.distances, self.ranks))

    def keep(self, chosen: Indices) -> None:
        self.population, self.scores, self.excess = self.population[chosen], self.scores[chosen], self.excess[chosen]
        self.rank()

    def breed(self) -> None:
        count, merit = self.problem.count, np.argsort(self.order()) + 1.0
        kids = self.children(np.arange(count), count, lambda _, needed: operators.fitscalingrank(merit, needed))
        self.population = np.vstack([self.population, kids])
        self.scores = np.vstack([self.scores, self.problem.objective.table(kids)])
        self.excess = np.append(self.excess, self.problem.excesses(kids))
        self.rank()
        order = self.order()
        # The first front keeps only its share while other feasible individuals can fill the population.
        surplus = (self.ranks[order] == 1) & (
            np.arange(len(order)) >= max(math.ceil(self.options.ParetoFraction * count), 1)
        )
        self.keep(order[np.lexsort((surplus, self.excess[order] > 0))][:count])

    def front(self) -> Indices:
        order = self.order()
        first = order[(self.ranks[order] == 1) & (self.distances[order] > 0)]
        return first[: max(math.ceil(self.options.ParetoFraction * self.problem.count), 1)] if first.size else order[:1]

    def measure(self, ends: Array) -> tuple[Array, float]:
        """Note the spread: how uneven the front is, and how far its ends moved. Give those and the mean distance."""
        scores, distances = self.scores[self.front()], self.distances[self.front()]
        inner, now = distances[np.isfinite(distances)], scores[scores.argmin(axis=0)]
        mean, deviation = (float(inner.mean()), float(inner.std())) if inner.size else (0.0, 0.0)
        moved = float(np.nan_to_num(np.linalg.norm(now - ends, axis=1)).sum()) if ends.size else 0.0
        self.history.append((moved + deviation) / ((moved + len(now) * mean) or 1))
        self.note(moved > 0)
        return now, mean

    def ending(self, flag: str) -> Ending | None:
        fields = {"Rank": self.ranks[:, np.newaxis], "Distance": self.distances[:, np.newaxis]}
        if self.is_stopped(flag, Spread=np.array(self.history), **fields):
            return STOPPED
        if self.generation > (window := max(self.options.MaxStallGenerations, 1)):
            spreads = self.history[-int(window) - 1 :]
            if (
                abs(spreads[-1] - spreads[0]) / window <= self.options.FunctionTolerance
                and spreads[-1] <= np.mean(spreads) + 1e-12
            ):
                return Ending(1, "average change in the spread of Pareto solutions less than options.FunctionTolerance")
        return self.limit_reached()

    def run(self) -> tuple[Ending, float]:
        self.scores, self.excess = (
            self.first_scores(self.problem.objective.table),
            self.problem.excesses(self.population),
        )
        self.rank()
        (ends, distance), ending = self.measure(np.empty(0)), self.ending("init")
        while not ending:
            self.generation += 1
            self.breed()
            ends, distance = self.measure(ends)
            counts = self.problem.objective.count, distance, self.history[-1]
            self.monitor.show(self.generation, "Generation,Func-count,Pareto distance,Pareto spread", *counts)
            ending = self.ending("iter")
        self.ending("done")
        return ending, distance


@base_function(
    "x fval exitflag output population scores", roles=SOLVES, is_random=True, plain=solver_form("gamultiobj", 11)
)
@quiet
def gamultiobj(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """Points of the Pareto front of several objectives, one in each row. The arguments are those of `ga`."""
    problem = Problem("gamultiobj", args, named)
    if is_given(problem.options.HybridFcn) or len(problem.islands) > 1:
        raise ArgumentError("gamultiobj: HybridFcn and subpopulations are not supported.")
    monitor = Monitor("gamultiobj", problem.options)
    if problem.region.is_void():
        return monitor.no_point(nargout)
    search = _Fronts(problem, monitor, problem.first_population())
    ending, distance = search.run()
    front = search.front()
    output = problem.output(search.generation, max(problem.region.excess(x) for x in search.population[front]))
    output.averagedistance, output.spread = distance, normalized(search.history[-1])
    ending = NO_POINT if search.excess.all() else ending
    return monitor.results(
        nargout, ending, search.population[front], search.scores[front], output, search.population, search.scores
    )
