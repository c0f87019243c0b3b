"""Local minima, least squares and equations, for smooth functions."""

import math
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import quiet, to_real
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.monitor import NO_POINT, STOPPED, Ending, Monitor, exceeded, record
from nntoolbox.matlab.optimization.options import setting, settings_for
from nntoolbox.matlab.optimization.problems import (
    CONSTRAINTS,
    Region,
    UserFunction,
    arguments_of,
    flat,
    per_variable,
    start_of,
)
from nntoolbox.matlab.values import describe, empty, first_outputs, shape_of

OPTIMAL = Ending(1, "first-order optimality is less than options.OptimalityTolerance")
_SMALL_STEP = Ending(2, "the step is less than options.StepTolerance")
_SMALL_GAIN = Ending(3, "the change in the sum of squares is less than options.FunctionTolerance")


class _Over(Exception):
    """Leaves SciPy's loop, so that MATLAB's rules say when a search ends."""


def _remembering(function: Callable[[Array], Any]) -> Callable[[Array], Any]:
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


class _Descent:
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
        self.at, self.slopes = _remembering(self._evaluate), _remembering(self._differentiate)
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
                return _SMALL_STEP
        if self.iteration >= options.MaxIterations:
            return exceeded("MaxIterations")
        is_spent = self.objective.count >= setting(options, "MaxFunctionEvaluations", self.usual_evaluations)
        return exceeded("MaxFunctionEvaluations") if is_spent else None

    def run(self, solve: Callable[[], Ending]) -> Ending:
        if not np.isfinite(self.at(self.x)[0]).all():
            raise ArgumentError(f"{self.solver}: the objective is NaN, Inf or complex at the start.")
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

    def minimize(self, method: str, **given: Any) -> Ending:
        import scipy.optimize

        minimize: Any = scipy.optimize.minimize
        options = {"maxiter": 10**5, **given.pop("options")}
        accept = (lambda x, state: self.accept(x)) if method == "trust-constr" else (lambda x: self.accept(x))
        self.accept(
            minimize(self.value, self.x, method=method, jac=self.gradient, callback=accept, options=options, **given).x
        )
        return _SMALL_STEP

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


@base_function("x fval exitflag output grad hessian", roles=SOLVES)
@quiet
def fminunc(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A local minimum by BFGS or in a trust region: ``fminunc(fun, x0, options)``, or a problem struct."""
    function, x0, given, *extras = arguments_of("fminunc", "objective x0 options", args, True)
    run = _Descent("fminunc", function, x0, (), settings_for("fminunc", given, named), extras)

    def curvature(x: Array, direction: Array) -> Array:
        step = 1e-6 * (1 + abs(x).max()) / (np.linalg.norm(direction) or 1)
        return (run.slopes(x + step * direction)[0] - run.gradient(x)) / step  # type: ignore[no-any-return]

    def solve() -> Ending:
        if run.options.Algorithm == "trust-region":
            return run.minimize("trust-ncg", hessp=curvature, options={"gtol": 0})
        return run.minimize("BFGS", options={"gtol": 0})

    ending, output = run.run(solve), run.output()
    rest = run.gradient(run.x)[:, np.newaxis], run.hessian(run.gradient) if nargout > 5 else empty()
    return run.monitor.results(nargout, ending, run.objective.shaped(run.x), run.value(run.x), output, *rest)


class _Constrained(_Descent):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.limits, self.normals = _remembering(self._limits), _remembering(self._normals)
        self.multipliers = Struct()

    def _limits(self, x: Array) -> tuple[Array, Array]:
        return self.region.nonlinear(np.clip(x, self.region.lb, self.region.ub))

    def _normals(self, x: Array) -> list[Array]:
        if not self.region.nonlcon:
            return [np.empty((0, x.size))] * 2
        if self.options.SpecifyConstraintGradient:
            return [
                flat(part, "fmincon: a constraint's gradient").reshape(-1, x.size)
                for part in self.region.nonlcon(x, 4)[2:]
            ]
        both = self.differences(lambda near: np.concatenate(self._limits(near)), x, np.concatenate(self.limits(x)))
        return np.split(both, [self.limits(x)[0].size])

    def measure(self) -> None:
        x, (c, ceq) = self.x, self.limits(self.x)
        self.excess = float(np.concatenate([self.region.linear_excess(x[np.newaxis]), c, abs(ceq)]).max())
        self.multipliers, self.optimality = multipliers(self.region, x, self.gradient(x), c, self.normals(x))

    def lagrangian_gradient(self, x: Array) -> Array:
        weights = np.append(self.multipliers.ineqnonlin, self.multipliers.eqnonlin)
        return np.asarray(self.gradient(x) + weights @ np.vstack(self.normals(x)))

    def solve(self) -> Ending:
        from scipy.optimize import Bounds, NonlinearConstraint

        region = self.region
        constraints: list[Any] = linear_constraints(region)
        for k, part in enumerate(self.limits(self.x)):
            if part.size:
                constraints.append(
                    NonlinearConstraint(
                        lambda x, k=k: self.limits(x)[k], 0 if k else -np.inf, 0, lambda x, k=k: self.normals(x)[k]
                    )
                )  # type: ignore[misc]
        given = {"constraints": constraints, "bounds": Bounds(region.lb, region.ub) if region.has_bounds else None}
        if self.options.Algorithm == "interior-point":
            # The barrier leads to the basin. Its last digits come slowly, and SQP finds them in a few steps.
            self.minimize("trust-constr", options={"gtol": 1e-3, "xtol": 1e-6, "maxiter": 30}, **given)
        return self.minimize("SLSQP", options={"ftol": 1e-14}, **given)


def linear_constraints(region: Region) -> list[Any]:
    from scipy.optimize import LinearConstraint

    parts = (region.A, np.full_like(region.b, -np.inf), region.b), (region.Aeq, region.beq, region.beq)
    return [LinearConstraint(*part) for part in parts if part[2].size]


@base_function("x fval exitflag output lambda grad hessian", roles=SOLVES)
@quiet
def fmincon(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A local minimum: ``fmincon(fun, x0, A, b, Aeq, beq, lb, ub, nonlcon, options)``, or a problem struct."""
    function, x0, *rest = arguments_of("fmincon", f"objective x0 {CONSTRAINTS} options", args, True)
    run = _Constrained("fmincon", function, x0, rest[:7], settings_for("fmincon", rest[7], named), rest[8:])
    if (run.region.lb > run.region.ub).any():
        return run.monitor.no_point(nargout)
    ending, output = run.run(run.solve), run.output()
    if run.excess > run.options.ConstraintTolerance and ending.flag > 0:
        ending = NO_POINT
    output.constrviolation = run.excess
    more = (
        run.multipliers,
        run.gradient(run.x)[:, np.newaxis],
        run.hessian(run.lagrangian_gradient) if nargout > 6 else empty(),
    )
    return run.monitor.results(nargout, ending, run.objective.shaped(run.x), run.value(run.x), output, *more)


class _Fit(_Descent):
    """The function gives residuals, less `targets` if there are any."""

    targets: Array | None = None
    shape: tuple[int, ...] = ()

    def numbers(self, result: Any) -> Array:
        values = self.objective.numbers(result)
        if self.targets is not None and values.shape != self.targets.shape:
            raise SizeError(
                f"lsqcurvefit: the function gave {describe(result)}, and ydata is {describe(self.targets)}."
            )
        if not values.size or values.shape != (self.shape or values.shape):
            raise SizeError(f"{self.solver}: the function must give as many numbers at every point, and at least one.")
        self.shape = shape_of(values)
        return (values if self.targets is None else values - self.targets).ravel(order="F")

    def residual(self) -> Array:
        return np.reshape(self.at(self.x)[0], self.shape, order="F")

    def value(self, x: Array) -> float:
        return float(self.at(x)[0] @ self.at(x)[0])

    def gradient(self, x: Array) -> Array:
        return np.asarray(2 * self.at(x)[0] @ self.slopes(x))

    def measure(self) -> None:
        slope = self.gradient(self.x) / 2
        room = np.where(slope > 0, self.x - self.region.lb, self.region.ub - self.x)
        self.optimality = float(abs(slope * np.minimum(room, 1)).max())

    def state(self) -> dict[str, Any]:
        return {"fval": self.residual(), "residual": self.residual(), "resnorm": self.value(self.x)}

    def solve(self) -> Ending:
        import scipy.optimize

        least_squares: Any = scipy.optimize.least_squares
        options, lb, ub = self.options, self.region.lb, self.region.ub
        method = {"levenberg-marquardt": "lm", "trust-region-dogleg": "dogbox"}.get(options.Algorithm, "trf")
        if self.region.has_bounds or self.at(self.x)[0].size < self.x.size:
            method = "trf"  # the only one of SciPy's for these

        def jacobian(x: Array) -> Array:
            self.accept(x)
            return np.array(self.slopes(x))

        ftol, xtol = (max(tolerance, 1e-15) for tolerance in (options.FunctionTolerance, options.StepTolerance))
        bounds = lb, np.where(lb == ub, ub + 1e-12 * (1 + abs(ub)), ub)
        found = least_squares(
            lambda x: self.at(x)[0].copy(), self.x, jacobian, bounds, method, ftol, xtol, 1e-15, max_nfev=10**5
        )
        self.accept(found.x)
        return {1: OPTIMAL, 2: _SMALL_GAIN}.get(found.status, _SMALL_STEP)

    def results(self, nargout: int) -> Any:
        if (self.region.lb > self.region.ub).any():
            ending, output = NO_POINT, Struct()
            self.monitor.close(ending, output)
            return first_outputs(
                self.solver, nargout, self.objective.shaped(self.x), empty(), empty(), -2.0, output, empty(), empty()
            )
        ending, output = self.run(self.solve), self.output()
        self.monitor.close(ending, output)
        found, _ = multipliers(
            self.region, self.x, self.gradient(self.x), np.empty(0), [np.empty((0, self.x.size))] * 2
        )
        first = self.objective.shaped(self.x), self.value(self.x), self.residual(), float(ending.flag), output
        return first_outputs(
            self.solver, nargout, *first, Struct(lower=found.lower, upper=found.upper), self.slopes(self.x)
        )


@base_function("x resnorm residual exitflag output lambda jacobian", roles=SOLVES)
@quiet
def lsqnonlin(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """The least sum of squares of a function's values: ``lsqnonlin(fun, x0, lb, ub, options)``, or a problem struct."""
    function, x0, lb, ub, given, *extras = arguments_of("lsqnonlin", "objective x0 lb ub options", args, True)
    return _Fit(
        "lsqnonlin", function, x0, [None] * 4 + [lb, ub, None], settings_for("lsqnonlin", given, named), extras
    ).results(nargout)


@base_function("x resnorm residual exitflag output lambda jacobian", roles=SOLVES)
@quiet
def lsqcurvefit(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """Fit ``fun(x, xdata)``: ``lsqcurvefit(fun, x0, xdata, ydata, lb, ub, options)``, or a problem struct."""
    function, x0, xdata, ydata, lb, ub, given, *extras = arguments_of(
        "lsqcurvefit", "objective x0 xdata ydata lb ub options", args, True
    )
    if ydata is None:
        raise ArgumentError("lsqcurvefit needs a function, a start, xdata and ydata.")
    run = _Fit(
        "lsqcurvefit",
        function,
        x0,
        [None] * 4 + [lb, ub, None],
        settings_for("lsqcurvefit", given, named),
        [xdata, *extras],
    )
    run.targets = to_real(ydata, "lsqcurvefit: ydata")
    return run.results(nargout)


@base_function("x fval exitflag output jacobian", roles=SOLVES)
@quiet
def fsolve(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A solution of fun(x) = 0: ``fsolve(fun, x0, options)``, or a problem struct."""
    function, x0, given, *extras = arguments_of("fsolve", "objective x0 options", args, True)
    run = _Fit("fsolve", function, x0, (), settings_for("fsolve", given, named), extras)
    if (ending := run.run(run.solve)).flag > 0:
        is_solved = run.value(run.x) <= max(run.options.FunctionTolerance, 1e-16) ** 0.5
        ending = Ending(1, "equation solved") if is_solved else Ending(-2, "no solution found near the start")
    return run.monitor.results(
        nargout, ending, run.objective.shaped(run.x), run.residual(), run.output(), run.slopes(run.x)
    )
