"""Particle swarms."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, Indices, as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.random import rng
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import quiet
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.monitor import STOPPED, Ending, Monitor, exceeded, first_ending, polished, record
from nntoolbox.matlab.optimization.options import setting, settings_for
from nntoolbox.matlab.optimization.problems import (
    Region,
    UserFunction,
    arguments_of,
    field,
    flat,
    generator,
    hook,
    per_variable,
    rows_of,
    variable_count,
)
from nntoolbox.matlab.values import normalized
from nntoolbox.plain.searches import solver_form

_STALLED = Ending(
    1, "relative change in the objective value over options.MaxStallIterations less than options.FunctionTolerance"
)


def _bounded(size: int, lb: Any, ub: Any) -> Region:
    return Region("particleswarm", (1, size), [None] * 4 + [lb, ub, None])


@base_function("swarm", is_random=True)
def pswcreationuniform(problem: Any) -> Any:
    """Particles drawn uniformly between the bounds, or over ``InitialSwarmSpan`` where there are none."""
    size = variable_count("particleswarm", field(problem, "nvars", "pswcreationuniform"))
    span = per_variable(problem.options.InitialSwarmSpan, size, "particleswarm: InitialSwarmSpan")
    low, high = _bounded(size, problem.lb, problem.ub).start_box(span)
    return normalized(low + (high - low) * generator().random((int(problem.options.SwarmSize), size)))


class _Swarm:
    """A particle is drawn to its own best point and to its random neighbours'. Their number and the inertia adapt."""

    def __init__(self, objective: UserFunction, region: Region, options: Struct, monitor: Monitor) -> None:
        self.objective, self.region, self.options, self.monitor = objective, region, options, monitor
        self.count = as_count(options.SwarmSize, "particleswarm: SwarmSize", 2)
        self.inertias = np.sort(flat(setting(options, "InertiaRange", [0.1, 1.1]), "particleswarm: InertiaRange"))
        if self.inertias.size != 2 or self.inertias.prod() < 0:
            raise ArgumentError("particleswarm: InertiaRange must be two numbers of the same sign.")
        self.points, self.random = self._first_points(), generator()
        reach = np.minimum(
            region.ub - region.lb, per_variable(options.InitialSwarmSpan, region.size, "InitialSwarmSpan")
        )
        self.velocities = reach * self.random.uniform(-1, 1, self.points.shape)
        self.values = objective.values(self.points)
        self.best_points, self.best_values = self.points.copy(), self.values.copy()
        self.history = [float(self.values.min())]
        self.fewest = self.neighbours = max(2, math.floor(self.count * options.MinNeighborsFraction))
        self.inertia, self.improved_at = max(self.inertias, key=abs), monitor.seconds
        self.iteration = self.stalls = self.failures = 0

    def _first_points(self) -> Array:
        region, options = self.region, self.options
        given = rows_of(options.InitialSwarmMatrix, region.size, "particleswarm: InitialSwarmMatrix")
        problem = record(
            objective=self.objective.outputs, nvars=region.size, lb=region.lb, ub=region.ub, options=options
        )
        made = hook("particleswarm: CreationFcn", setting(options, "CreationFcn", pswcreationuniform))(problem)
        points = np.vstack([given, rows_of(made, region.size, "particleswarm: the result of CreationFcn")])
        if len(points) < self.count:
            raise SizeError(f"particleswarm: CreationFcn must give {self.count} particles.")
        return region.nearest(points[: self.count])

    def _leaders(self) -> Indices:
        """For each particle the best of a random set of others.

        Its place among the others is drawn directly, since the sets themselves would take the swarm's size squared.
        """
        others, order = self.count - 1, np.argsort(self.best_values)
        missed = np.cumprod(np.maximum(1 - min(self.neighbours, others) / np.arange(others, 0, -1), 0))
        places = np.searchsorted(1 - missed, self.random.random(self.count), "right")
        return order[places + (places >= np.argsort(order))]

    def move(self) -> None:
        own, social = self.random.random((2, *self.points.shape))
        self.velocities *= self.inertia
        self.velocities += self.options.SelfAdjustmentWeight * own * (self.best_points - self.points)
        self.velocities += (
            self.options.SocialAdjustmentWeight * social * (self.best_points[self._leaders()] - self.points)
        )
        free = self.points + self.velocities
        self.points = self.region.nearest(free)
        self.velocities[self.points != free] = 0
        self.values = self.objective.values(self.points)
        better = self.values < self.best_values
        self.best_points[better], self.best_values[better] = self.points[better], self.values[better]
        self.iteration += 1
        self.history.append(float(self.best_values.min()))
        self._adapt(self.history[-1] < self.history[-2])

    def _adapt(self, has_improved: bool) -> None:
        if has_improved:
            self.failures, self.neighbours = max(0, self.failures - 1), self.fewest
            self.stalls, self.improved_at = 0, self.monitor.seconds
        else:
            self.failures, self.stalls = self.failures + 1, self.stalls + 1
            self.neighbours = min(self.neighbours + self.fewest, self.count)
        factor = 2 if self.failures < 2 else 0.5 if self.failures > 5 else 1
        self.inertia = min(max(self.inertia * factor, self.inertias[0]), self.inertias[1])

    def best(self) -> Array:
        return np.array(self.best_points[self.best_values.argmin()])

    def ending(self, flag: str) -> Ending | None:
        options, monitor, best, mean = self.options, self.monitor, self.history[-1], float(self.values.mean())
        if flag != "done":
            monitor.show(
                self.iteration,
                "Iteration,f-count,Best f(x),Mean f(x),Stall",
                self.objective.count,
                best,
                mean,
                self.stalls,
            )
        if monitor.is_watched:
            state = record(
                funccount=self.objective.count,
                bestx=self.best(),
                bestfval=best,
                iteration=self.iteration,
                meanfval=mean,
                stalliterations=self.stalls,
                swarm=self.points,
                swarmfvals=self.values[:, np.newaxis],
            )
            if monitor.stops(flag, self.iteration, state):
                return STOPPED
        window = max(options.MaxStallIterations, 1)
        gain = self.history[-int(window) - 1] - best if self.iteration >= window else math.inf
        return first_ending(
            (best <= options.ObjectiveLimit, exceeded("ObjectiveLimit", -3)),
            (not gain / max(1, abs(best)) >= options.FunctionTolerance and self.iteration >= window, _STALLED),
            (self.iteration >= setting(options, "MaxIterations", 200 * self.region.size), exceeded("MaxIterations")),
            (monitor.seconds > options.MaxTime, exceeded("MaxTime", -5)),
            (monitor.seconds - self.improved_at > options.MaxStallTime, exceeded("MaxStallTime", -4)),
        )


@base_function("x fval exitflag output points", roles=SOLVES, is_random=True, plain=solver_form("particleswarm", 5))
@quiet
def particleswarm(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A minimum by a particle swarm: ``particleswarm(fun, nvars, lb, ub, options)``, or a problem struct."""
    function, nvars, lb, ub, given = arguments_of("particleswarm", "objective nvars lb ub options", args)
    size, options, stream = variable_count("particleswarm", nvars), settings_for("particleswarm", given, named), rng()
    options.SwarmSize = setting(options, "SwarmSize", min(100, 10 * size))
    objective, region = UserFunction("particleswarm", function, (1, size)), _bounded(size, lb, ub)
    objective.is_vectorized, objective.refuses_nan = options.UseVectorized, options.FunValCheck
    monitor = Monitor("particleswarm", options)
    polished("particleswarm", options.HybridFcn, objective, region, np.empty(0), math.inf)
    if region.is_void():
        return monitor.no_point(nargout)
    swarm = _Swarm(objective, region, options, monitor)
    ending = swarm.ending("init")
    while not ending:
        swarm.move()
        ending = swarm.ending("iter")
    swarm.ending("done")
    x, value = swarm.best(), swarm.history[-1]
    if ending is not STOPPED:
        x, value = polished("particleswarm", options.HybridFcn, objective, region, x, value)
    output = record(rngstate=stream, iterations=swarm.iteration, funccount=objective.count)
    return monitor.results(nargout, ending, x, value, output, record(X=swarm.points, Fval=swarm.values[:, np.newaxis]))
