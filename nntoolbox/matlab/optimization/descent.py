"""SciPy's solvers for smooth functions, run under MATLAB's options and rules for stopping."""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.optimization.monitor import STOPPED, Ending, Monitor, exceeded, record
from nntoolbox.matlab.optimization.options import setting
from nntoolbox.matlab.optimization.problems import (
    Region,
    UserFunction,
    flat,
    per_variable,
    start_of,
)
from nntoolbox.matlab.values import describe

OPTIMAL = Ending(1, "first-order optimality is less than options.OptimalityTolerance")
SMALL_STEP = Ending(2, "the step is less than options.StepTolerance")


class _Over(Exception):
    """Leaves SciPy's loop, so that MATLAB's rules say when a search ends."""


def remembering(function: Callable[[Array], Any]) -> Callable[[Array], Any]:
    """SciPy asks for the value, the slope and each constraint at one point apart."""
    last: dict[bytes, Any] = {}

    def remembered(x: Array) -> Any:
        if (key := x.tobytes()) not in last:
            if len(last) > 3:
                del last[next(iter(last))]
            last[key] = function(x)
        return last[key]

    return remembered


def multipliers(region: Region, x: Array, gradient: Array, c: Array, normals: Sequence[Array]) -> tuple[Struct, float]:
    """The Lagrange multipliers that balance the gradient best, and what is left of it: the first-order optimality."""
    from scipy.optimize import lsq_linear

    slacks = {"ineqlin": region.b - region.A @ x, "ineqnonlin": -c, "lower": x - region.lb, "upper": region.ub - x}
    rows = {"eqlin": region.Aeq, "eqnonlin": normals[1], "ineqlin": region.A, "ineqnonlin": normals[0]}
    rows |= {"lower": -np.eye(x.size), "upper": np.eye(x.size)}
    slack = np.concatenate([slacks.get(name, np.zeros(len(part))) for name, part in rows.items()])
    floors = np.concatenate([np.full(len(part), 0 if name in slacks else -np.inf) for name, part in rows.items()])
    active, found = slack <= 1e-4 * (1 + abs(x).max()), np.zeros(slack.size)
    columns = np.vstack(list(rows.values()))[active].T
    if active.any() and np.isfinite(columns).all() and np.isfinite(gradient).all():
        found[active] = lsq_linear(columns, -gradient, (floors[active], np.inf), "bvls").x
    left = np.append(gradient + columns @ found[active], found[active] * slack[active])
    parts = np.split(found[:, np.newaxis], np.cumsum([len(part) for part in rows.values()])[:-1])
    return record(**dict(zip(rows, parts, strict=True))), float(abs(left).max())


class Descent:
    """One run of a SciPy solver under MATLAB's options. `x` is the last point that was accepted."""

    def __init__(
        self, solver: str, function: Any, x0: Any, constraints: Sequence[Any], options: Struct, extras: Sequence[Any]
    ) -> None:
        start = start_of(solver, x0)
        self.solver, self.options, self.monitor = solver, options, Monitor(solver, options)
        self.objective, self.region = (
            UserFunction(solver, function, start.shape, extras),
            Region(solver, start.shape, constraints, extras),
        )
        self.objective.refuses_nan = options.FunValCheck
        self.x = np.clip(start.ravel(order="F"), self.region.lb, self.region.ub)
        self.at, self.slopes = remembering(self._evaluate), remembering(self._differentiate)
        self.iteration, self.step, self.optimality, self.excess = 0, 0.0, math.inf, 0.0
        self.ending: Ending | None = None
        self.typical = abs(per_variable(setting(options, "TypicalX", 1.0), start.size, f"{solver}: TypicalX"))
        self.usual_evaluations = 3000 if options.Algorithm == "interior-point" else 100 * start.size

    def _evaluate(self, x: Array) -> tuple[Array, Any]:
        """The function's values, and its derivatives if it gives them."""
        x = np.clip(x, self.region.lb, self.region.ub)
        value, slopes = self.objective(x, 2) if self.options.SpecifyObjectiveGradient else (self.objective(x), None)
        return self.numbers(value), slopes

    def numbers(self, result: Any) -> Array:
        return np.array([self.objective.number(result)])

    def differences(self, function: Callable[[Array], Array], x: Array, here: Array, size: float = 0) -> Array:
        """A Jacobian by finite differences, which stay within the bounds."""
        options, lb, ub = self.options, self.region.lb, self.region.ub
        is_central, x = options.FiniteDifferenceType == "central", np.clip(x, lb, ub)
        relative = size or setting(options, "FiniteDifferenceStepSize", math.ulp(1.0) ** (1 / (2 + is_central)))
        steps = np.clip(
            np.ravel(relative) * np.maximum(abs(x), self.typical), options.DiffMinChange, options.DiffMaxChange
        )
        steps = np.where((x + steps > ub) | ((x < 0) & (x - steps >= lb)), -steps, steps)
        columns = np.zeros((here.size, x.size))
        for k, (ahead, behind) in enumerate(
            zip(np.clip(x + steps, lb, ub), np.clip(x - steps * is_central, lb, ub), strict=True)
        ):
            if ahead != behind:
                first, second = x.copy(), x.copy()
                first[k], second[k] = ahead, behind
                columns[:, k] = (function(first) - (function(second) if is_central else here)) / (ahead - behind)
        return np.nan_to_num(columns, posinf=1e100, neginf=-1e100)

    def _differentiate(self, x: Array) -> Array:
        values, given = self.at(x)
        if given is None:
            return self.differences(lambda near: self._evaluate(near)[0], x, values)
        if (slopes := flat(given, f"{self.solver}: the gradient")).size != values.size * x.size:
            raise SizeError(f"{self.solver}: the derivatives must be {values.size} x {x.size}, got {describe(given)}.")
        return slopes.reshape((values.size, x.size), order="F")

    def value(self, x: Array) -> float:
        return float(self.at(x)[0][0])

    def gradient(self, x: Array) -> Array:
        return np.array(self.slopes(x)[0])

    def measure(self) -> None:
        self.optimality = float(abs(self.gradient(self.x)).max())

    def state(self) -> dict[str, Any]:
        return {"fval": self.value(self.x), "gradient": self.gradient(self.x)[:, np.newaxis]}

    def is_stopped(self, flag: str) -> bool:
        count = self.objective.count
        if flag == "iter":
            self.monitor.show(
                self.iteration,
                "Iteration,Func-count,f(x),Step size,Optimality",
                count,
                self.value(self.x),
                self.step,
                self.optimality,
            )
        if not self.monitor.is_watched:
            return False
        state = record(
            iteration=self.iteration,
            funccount=count,
            stepsize=self.step,
            firstorderopt=self.optimality,
            constrviolation=self.excess,
            **self.state(),
        )
        return self.monitor.stops(flag, self.iteration, state, x=self.objective.shaped(self.x))

    def accept(self, x: Array, *_: Any) -> None:
        """SciPy has finished an iteration at `x`."""
        x = np.clip(x, self.region.lb, self.region.ub)
        if (x != self.x).any():
            self.iteration, self.step, self.x = self.iteration + 1, float(np.linalg.norm(x - self.x)), x
            self.measure()
            self.ending = STOPPED if self.is_stopped("iter") else self.verdict()
        if self.ending:
            raise _Over

    def verdict(self) -> Ending | None:
        options = self.options
        if self.excess <= vars(options).get("ConstraintTolerance", 0):
            if self.value(self.x) < vars(options).get("ObjectiveLimit", -math.inf):
                return exceeded("ObjectiveLimit", -3)
            if self.optimality <= options.OptimalityTolerance:
                return OPTIMAL
            if self.iteration and self.step < options.StepTolerance * 1e-3 * (1 + abs(self.x).max()):
                return SMALL_STEP
        if self.iteration >= options.MaxIterations:
            return exceeded("MaxIterations")
        is_spent = self.objective.count >= setting(options, "MaxFunctionEvaluations", self.usual_evaluations)
        return exceeded("MaxFunctionEvaluations") if is_spent else None

    def check(self, given: Array, estimated: Array) -> None:
        if (error := (abs(given - estimated) / np.maximum(abs(given), 1)).max(initial=0)) > 1e-4:
            raise ArgumentError(f"{self.solver}: the derivatives differ from finite differences by {error:.3g}.")

    def run(self, solve: Callable[[], Ending]) -> Ending:
        if not np.isfinite(self.at(self.x)[0]).all():
            raise ArgumentError(f"{self.solver}: the objective is NaN, Inf or complex at the start.")
        if self.options.CheckGradients:
            self.check(
                self.slopes(self.x), self.differences(lambda x: self._evaluate(x)[0], self.x, self.at(self.x)[0])
            )
        self.measure()
        self.ending = STOPPED if self.is_stopped("init") or self.is_stopped("iter") else self.verdict()
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", module="scipy")  # its advice is about its own arguments
                self.ending = self.ending or solve()
        except _Over:
            assert self.ending
        self.is_stopped("done")
        return self.ending

    def minimize(self, method: str, scale: float = 1, **given: Any) -> Ending:
        import scipy.optimize

        minimize: Any = scipy.optimize.minimize
        options = {"maxiter": 10**5, **given.pop("options")}
        accept = (lambda x, state: self.accept(x)) if method == "trust-constr" else (lambda x: self.accept(x))
        given |= {"jac": lambda x: self.gradient(x) / scale, "callback": accept, "options": options}
        self.accept(minimize(lambda x: self.value(x) / scale, self.x, method=method, **given).x)
        return SMALL_STEP

    def output(self) -> Struct:
        return record(
            iterations=self.iteration,
            funcCount=self.objective.count,
            stepsize=self.step,
            firstorderopt=self.optimality,
            algorithm=self.options.Algorithm,
        )

    def hessian(self, gradient: Callable[[Array], Array]) -> Array:
        columns = self.differences(gradient, self.x, gradient(self.x), 1e-4)
        return (columns + columns.T) / 2


def linear_constraints(region: Region) -> list[Any]:
    from scipy.optimize import LinearConstraint

    parts = (region.A, np.full_like(region.b, -np.inf), region.b), (region.Aeq, region.beq, region.beq)
    return [LinearConstraint(*part) for part in parts if part[2].size]
