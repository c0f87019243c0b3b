"""Pattern search."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.random import rng
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, quiet
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.defaults import WORDS
from nntoolbox.matlab.optimization.lagrangian import Lagrangian
from nntoolbox.matlab.optimization.monitor import NO_POINT, STOPPED, Ending, Monitor, exceeded, first_ending, record
from nntoolbox.matlab.optimization.options import setting, settings_for
from nntoolbox.matlab.optimization.problems import (
    CONSTRAINTS,
    Region,
    UserFunction,
    arguments_of,
    generator,
    is_given,
    start_of,
)
from nntoolbox.plain.searches import solver_form

_FINE = Ending(1, "mesh size less than options.MeshTolerance")
_STILL = Ending(2, "change in X less than options.StepTolerance")
_FLAT = Ending(3, "change in the function value less than options.FunctionTolerance")


class _Pattern:
    """Poll the points of a mesh around the best one. The mesh grows after a success and shrinks after a failure."""

    def __init__(self, objective: UserFunction, region: Region, monitor: Monitor, options: Struct, x: Array) -> None:
        self.objective, self.region, self.monitor, self.options, self.x = objective, region, monitor, options, x
        self.evaluate: Callable[[Array], Array] = objective.values
        self.mesh, self.iteration, self.method, self.lucky = options.InitialMeshSize, 0, "", 0
        self.value = self.moved = self.gain = math.inf
        self.excess = 0.0
        self.known: dict[bytes, float] = {}
        self.most_evaluations = setting(options, "MaxFunctionEvaluations", 2000 * x.size)
        # Bounds show how far apart in size the variables are.
        widths, self.scale = region.ub - region.lb, np.ones(x.size)
        if options.ScaleMesh and not region.has_linear and np.isfinite(widths).all() and widths.min() > 0:
            self.scale = 2 ** np.round(np.log2(widths / widths.min()))

    def directions(self, method: str) -> Array:
        basis = np.eye(self.x.size)
        if method.startswith("MADS"):
            basis = np.linalg.qr(generator().standard_normal(basis.shape))[0]
        directions = np.vstack([basis, -basis if method.endswith("2N") else -basis.sum(axis=0)]) * self.scale
        return np.vstack([directions, self._along_edges()]) if self.region.has_linear else directions

    def _along_edges(self) -> Array:
        """Directions that span the cone of the constraints nearby (Lewis and Torczon, 2000)."""
        from scipy.linalg import null_space

        G, h = self.region.half_spaces
        near = G[h - G @ self.x <= min(self.mesh, 1e-3)]
        free = null_space(self.region.Aeq) if self.region.beq.size else np.eye(self.x.size)
        near = near @ free
        near = near[np.linalg.norm(near, axis=1) > 1e-9]
        edges = np.hstack([np.linalg.pinv(near), null_space(near)]) if near.size else np.eye(free.shape[1])
        edges = (free @ edges / np.linalg.norm(edges, axis=0)).T
        return np.vstack([edges, -edges]) if near.size or self.region.beq.size else edges[:0]

    def values(self, points: Array) -> Array:
        if not self.options.Cache:
            return self.evaluate(points)
        if fresh := [x for x in points if x.tobytes() not in self.known]:
            self.known.update(zip((x.tobytes() for x in fresh), self.evaluate(np.array(fresh)), strict=True))
        return np.array([self.known[x.tobytes()] for x in points])

    def poll(self, method: str, is_complete: bool) -> bool:
        points = self.x + self.mesh * self.directions(method)
        order = np.arange(len(points))
        if self.options.PollOrderAlgorithm != "consecutive":
            is_random = self.options.PollOrderAlgorithm == "random"
            order = generator().permutation(order) if is_random else np.roll(order, -self.lucky)
        if self.region.has_bounds or self.region.has_linear:
            order = order[self.region.linear_excess(points[order]) <= 1e-9 * self.region.has_linear]
        for batch in [order] if is_complete and order.size else order[:, np.newaxis]:
            if self.objective.count >= self.most_evaluations:
                break
            values = self.values(points[batch])
            if (best := float(values.min())) < self.value:
                self.lucky = int(batch[values.argmin()])
                self.moved, self.gain = float(np.linalg.norm(points[self.lucky] - self.x)), self.value - best
                self.x, self.value = points[self.lucky], best
                return True
        return False

    def step(self) -> None:
        options, self.moved, self.gain = self.options, math.inf, math.inf
        is_mads = options.PollMethod.startswith("MADS")
        self.iteration += 1
        if is_given(options.SearchFcn) and self.poll(options.SearchFcn, options.UseCompleteSearch):
            self.method = "Successful Search"
        else:
            self.method = "Successful Poll" if self.poll(options.PollMethod, options.UseCompletePoll) else "Refine Mesh"
        if self.method == "Refine Mesh":
            self.mesh *= options.MeshContractionFactor * (0.5 if options.AccelerateMesh and self.mesh < 1e-3 else 1)
        else:
            self.mesh = min(self.mesh * options.MeshExpansionFactor, options.MaxMeshSize, 1 if is_mads else math.inf)

    def is_stopped(self, flag: str) -> bool:
        monitor, count = self.monitor, self.objective.count
        if flag != "done":
            monitor.show(
                self.iteration, "Iter,Func-count,f(x),MeshSize,Method", count, self.value, self.mesh, self.method
            )
        if not monitor.is_watched:
            return False
        state = record(
            x=self.objective.shaped(self.x),
            fval=self.value,
            iteration=self.iteration,
            funccount=count,
            meshsize=self.mesh,
            method=self.method,
            TolFun=self.gain,
            TolX=self.moved,
        )
        return monitor.stops(flag, self.iteration, state, constrviolation=self.excess)

    def limit_reached(self) -> Ending | None:
        return first_ending(
            (self.iteration >= setting(self.options, "MaxIterations", 100 * self.x.size), exceeded("MaxIterations")),
            (self.objective.count >= self.most_evaluations, exceeded("MaxFunctionEvaluations")),
            (self.monitor.seconds > self.options.MaxTime, exceeded("MaxTime")),
        )

    def run(self) -> Ending:
        options, self.value = self.options, float(self.values(self.x[np.newaxis])[0])
        ending = STOPPED if self.is_stopped("init") else self.limit_reached()
        while not ending:
            self.step()
            is_fine = self.mesh < options.StepTolerance
            ending = (
                first_ending(
                    (self.is_stopped("iter"), STOPPED),
                    (self.mesh < options.MeshTolerance, _FINE),
                    (is_fine and self.moved < options.StepTolerance, _STILL),
                    (is_fine and self.gain < options.FunctionTolerance, _FLAT),
                )
                or self.limit_reached()
            )
        return ending

    def run_subproblems(self) -> Ending:
        """With nonlinear constraints, an iteration is a whole search for the minimum of the Lagrangian."""
        lagrangian = Lagrangian(self.objective, self.region, self.options, self.x)
        self.value, self.excess = self.objective.value(self.x), self.region.excess(self.x)
        ending = STOPPED if self.is_stopped("init") else self.limit_reached()
        while not ending:
            inner = _Pattern(self.objective, self.region, Monitor("patternsearch"), self.options, self.x)
            inner.evaluate, inner.monitor.started = lagrangian.values, self.monitor.started
            inner.options = Struct(
                self.options,
                MaxIterations=100.0 * self.x.size,
                MeshTolerance=self.options.MeshTolerance / 100,
                StepTolerance=0.0,
            )
            inner.run()
            ending, self.iteration, self.method = lagrangian.advance(inner.x), self.iteration + 1, "Update multipliers"
            self.x, self.mesh, self.value, self.excess = inner.x, inner.mesh, lagrangian.value, lagrangian.excess
            ending = STOPPED if self.is_stopped("iter") else ending or self.limit_reached()
        return NO_POINT if self.excess > self.options.ConstraintTolerance and ending.flag > 0 else ending


@base_function("x fval exitflag output", roles=SOLVES, is_random=True, plain=solver_form("patternsearch", 10))
@quiet
def patternsearch(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A minimum by pattern search. The arguments are those of `fmincon`."""
    solver = "patternsearch"
    function, x0, *constraints, given = arguments_of(solver, f"objective x0 {CONSTRAINTS} options", args)
    options, start, stream = settings_for(solver, given, named), start_of(solver, x0), rng()
    objective, region = UserFunction(solver, function, start.shape), Region(solver, start.shape, constraints)
    objective.is_vectorized, monitor = options.UseVectorized, Monitor(solver, options)
    if is_given(options.SearchFcn):
        options.SearchFcn = choice(f"{solver}: SearchFcn", options.SearchFcn, WORDS["PollMethod"].split())
    if region.is_void():
        return monitor.no_point(nargout)
    search = _Pattern(objective, region, monitor, options, region.nearest(start.reshape((1, -1), order="F"))[0])
    ending = search.run_subproblems() if region.nonlcon else search.run()
    search.is_stopped("done")
    if search.value == math.inf:
        raise ArgumentError("patternsearch: the objective is NaN, Inf or complex at the start and all around it.")
    output = record(
        problemtype=region.kind(),
        pollmethod=options.PollMethod.lower(),
        maxconstraint=region.excess(search.x),
        searchmethod=options.SearchFcn,
        iterations=search.iteration,
        funccount=objective.count,
        meshsize=search.mesh,
        rngstate=stream,
    )
    return monitor.results(nargout, ending, objective.shaped(search.x), search.value, output)
