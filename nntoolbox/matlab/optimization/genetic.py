"""The genetic algorithm."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, Indices
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import quiet
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.evolution import Evolution, Problem
from nntoolbox.matlab.optimization.lagrangian import Lagrangian
from nntoolbox.matlab.optimization.monitor import (
    NO_POINT,
    STOPPED,
    Ending,
    Monitor,
    exceeded,
    first_ending,
    polished,
)
from nntoolbox.matlab.optimization.problems import (
    is_given,
)
from nntoolbox.plain.searches import solver_form

_STALLED = Ending(1, "average change in the fitness value less than options.FunctionTolerance")


class _Minimising(Evolution):
    """Deb's penalty ranks individuals that break constraints behind all that keep them."""

    def penalised(self) -> Array:
        worst = self.scores[(self.excess == 0) & np.isfinite(self.scores)].max(initial=-np.inf)
        return np.where(self.excess > 0, (worst if worst > -np.inf else 0) + self.excess, self.scores)

    def run(self, evaluate: Callable[[Array], Array], is_penalised: bool, scores: Array) -> Ending:
        self.scores = scores
        if is_penalised:
            self.excess = self.problem.excesses(self.population)
        self.history.append(float(self.penalised().min()))
        ending = self.ending("init")
        while not ending:
            self.generation += 1
            self.breed(evaluate, is_penalised)
            scores = self.penalised()
            self.migrate(scores)
            self.history.append(float(scores.min()))
            self.note(self.history[-1] < self.history[-2])
            counts = (
                self.problem.objective.count,
                self.history[-1],
                float(scores.mean()),
                self.generation - self.improved,
            )
            self.monitor.show(self.generation, "Generation,Func-count,Best f(x),Mean f(x),Stall", *counts)
            ending = self.ending("iter")
        self.is_stopped("done", Best=np.array(self.history[1:]))
        return ending

    def breed(self, evaluate: Callable[[Array], Array], is_penalised: bool) -> None:
        merit, elite = self.penalised(), int(self.options.EliteCount)

        def expect(members: Indices, needed: float) -> Any:
            return self.problem.operate("FitnessScalingFcn", merit[members, np.newaxis], needed)

        for members in self.problem.islands:
            kids = self.children(members, len(members) - elite, expect)
            kept = members[np.argsort(merit[members], kind="stable")[:elite]]
            self.population[members] = np.vstack([self.population[kept], kids])
            self.scores[members] = np.append(self.scores[kept], evaluate(kids))
            if is_penalised:
                self.excess[members] = np.append(self.excess[kept], self.problem.excesses(kids))

    def ending(self, flag: str) -> Ending | None:
        if self.monitor.is_watched and self.is_stopped(flag, Best=np.array(self.history[1:])):
            return STOPPED
        is_fit = self.history[-1] <= self.options.FitnessLimit and not self.excess.all()
        return (
            first_ending((is_fit, exceeded("FitnessLimit", 5)), (self.has_stalled(), _STALLED)) or self.limit_reached()
        )

    def has_stalled(self) -> bool:
        if self.generation <= (window := max(self.options.MaxStallGenerations, 1)):
            return False
        gains = np.nan_to_num(abs(np.diff(self.history[-int(window) - 1 :])))
        weights = 0.5 ** np.arange(window)[::-1] if self.options.StallTest == "geometricWeighted" else None
        return bool(
            np.average(gains, weights=weights)
            <= self.options.FunctionTolerance * max(1, abs(np.nan_to_num(self.history[-1])))
        )

    def run_subproblems(self) -> Ending:
        """With nonlinear constraints, a generation is a whole search for the minimum of the Lagrangian."""
        problem = self.problem
        lagrangian = Lagrangian(problem.objective, problem.region, self.options, self.population[0])
        self.scores, self.excess = self.first_scores(problem.objective.values), problem.excesses(self.population)
        ending = STOPPED if self.is_stopped("init", Best=np.empty(0)) else self.limit_reached()
        while not ending:
            self.generation += 1
            silent = Monitor("ga")
            silent.started = self.monitor.started
            inner = _Minimising(problem, silent, self.population)
            inner.improved_at = silent.seconds
            inner.run(lagrangian.values, False, lagrangian.values(self.population))
            ending = lagrangian.advance(inner.population[inner.best()])
            self.population = inner.population
            self.scores, self.excess = problem.objective.values(self.population), problem.excesses(self.population)
            self.history.append(lagrangian.value)
            self.note(not lagrangian.stalls)
            counts = problem.objective.count, lagrangian.value, lagrangian.excess, lagrangian.stalls
            self.monitor.show(self.generation, "Generation,Func-count,Best f(x),Max constraint,Stall", *counts)
            is_fit = lagrangian.value <= self.options.FitnessLimit and not self.excess.all()
            stops = self.is_stopped("iter", Best=np.array(self.history))
            ending = (
                first_ending((stops, STOPPED), (is_fit, exceeded("FitnessLimit", 5))) or ending or self.limit_reached()
            )
        self.is_stopped("done", Best=np.array(self.history))
        return ending


@base_function("x fval exitflag output population scores", roles=SOLVES, is_random=True, plain=solver_form("ga", 11))
@quiet
def ga(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A minimum by a genetic algorithm: ``ga(fun, nvars, A, b, Aeq, beq, lb, ub, nonlcon, intcon, options)``.

    All after `nvars` may be left off, and a problem struct may stand for all. Options may be keywords too.
    """
    problem = Problem("ga", args, named)
    options, objective, region = problem.options, problem.objective, problem.region
    monitor = Monitor("ga", options)
    polished("ga", options.HybridFcn, objective, region, np.empty(0), math.inf)
    if problem.integers.size and is_given(options.HybridFcn):
        raise ArgumentError("ga: HybridFcn cannot keep to integer constraints.")
    if region.is_void():
        return monitor.no_point(nargout)
    search = _Minimising(problem, monitor, problem.first_population())
    if region.nonlcon and not problem.integers.size and options.NonlinearConstraintAlgorithm == "auglag":
        ending = search.run_subproblems()
    else:
        is_penalised = bool(region.nonlcon or (problem.integers.size and region.has_linear))
        ending = search.run(objective.values, is_penalised, search.first_scores(objective.values))
    x, value = search.population[search.best()], float(search.scores[search.best()])
    if ending is not STOPPED:
        x, value = polished("ga", options.HybridFcn, objective, region, x, value)
    if (excess := region.excess(x)) > options.ConstraintTolerance and search.excess.all() and ending is not STOPPED:
        ending = NO_POINT
    output = problem.output(search.generation, excess)
    return monitor.results(nargout, ending, x.copy(), value, output, search.population, search.scores[:, np.newaxis])
