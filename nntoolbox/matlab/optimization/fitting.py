"""Nonlinear least squares and equations."""

import itertools
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import quiet, to_real
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.descent import (
    OPTIMAL,
    SMALL_STEP,
    Descent,
    multipliers,
)
from nntoolbox.matlab.optimization.monitor import NO_POINT, Ending
from nntoolbox.matlab.optimization.options import settings_for
from nntoolbox.matlab.optimization.problems import (
    arguments_of,
)
from nntoolbox.matlab.values import describe, empty, first_outputs, shape_of
from nntoolbox.plain.searches import solver_form

_SMALL_GAIN = Ending(3, "the change in the sum of squares is less than options.FunctionTolerance")


class _Fit(Descent):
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

        calls = itertools.count()

        def jacobian(x: Array) -> Array:
            if next(calls):  # the first is at the start, which SciPy moves a hair off a bound
                self.accept(x)
            return np.array(self.slopes(x))

        ftol, xtol = (max(tolerance, 1e-15) for tolerance in (options.FunctionTolerance, options.StepTolerance))
        bounds = lb, np.where(lb == ub, ub + 1e-12 * (1 + abs(ub)), ub)
        found = least_squares(
            lambda x: self.at(x)[0].copy(), self.x, jacobian, bounds, method, ftol, xtol, 1e-15, max_nfev=10**5
        )
        self.accept(found.x)
        return {1: OPTIMAL, 2: _SMALL_GAIN}.get(found.status, SMALL_STEP)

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


@base_function("x resnorm residual exitflag output lambda jacobian", roles=SOLVES, plain=solver_form("lsqnonlin", 5))
@quiet
def lsqnonlin(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """The least sum of squares of a function's values: ``lsqnonlin(fun, x0, lb, ub, options)``, or a problem struct."""
    function, x0, lb, ub, given, *extras = arguments_of("lsqnonlin", "objective x0 lb ub options", args, True)
    return _Fit(
        "lsqnonlin", function, x0, [None] * 4 + [lb, ub, None], settings_for("lsqnonlin", given, named), extras
    ).results(nargout)


@base_function("x resnorm residual exitflag output lambda jacobian", roles=SOLVES, plain=solver_form("lsqcurvefit", 2))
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


@base_function("x fval exitflag output jacobian", roles=SOLVES, plain=solver_form("fsolve", 3))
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
