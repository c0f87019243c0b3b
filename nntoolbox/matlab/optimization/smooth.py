"""Local minima of smooth functions."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import base_function
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import quiet
from nntoolbox.matlab.base.solving import SOLVES
from nntoolbox.matlab.optimization.descent import Descent, linear_constraints, multipliers, remembering
from nntoolbox.matlab.optimization.monitor import NO_POINT, Ending
from nntoolbox.matlab.optimization.options import settings_for
from nntoolbox.matlab.optimization.problems import (
    CONSTRAINTS,
    arguments_of,
    flat,
)
from nntoolbox.matlab.values import empty
from nntoolbox.plain.searches import solver_form


@base_function("x fval exitflag output grad hessian", roles=SOLVES, plain=solver_form("fminunc", 3))
@quiet
def fminunc(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """A local minimum by BFGS or in a trust region: ``fminunc(fun, x0, options)``, or a problem struct."""
    function, x0, given, *extras = arguments_of("fminunc", "objective x0 options", args, True)
    run = Descent("fminunc", function, x0, (), settings_for("fminunc", given, named), extras)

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


class _Constrained(Descent):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.limits, self.normals = remembering(self._limits), remembering(self._normals)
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
        return self._estimated_normals(x)

    def _estimated_normals(self, x: Array) -> list[Array]:
        both = self.differences(lambda near: np.concatenate(self._limits(near)), x, np.concatenate(self.limits(x)))
        return np.split(both, [self.limits(x)[0].size])

    def measure(self) -> None:
        x, (c, ceq) = self.x, self.limits(self.x)
        self.excess = float(np.concatenate([self.region.linear_excess(x[np.newaxis]), c, abs(ceq)]).max())
        self.multipliers, self.optimality = multipliers(self.region, x, self.gradient(x), c, self.normals(x))

    def lagrangian_gradient(self, x: Array) -> Array:
        weights = np.append(self.multipliers.ineqnonlin, self.multipliers.eqnonlin)
        return np.asarray(self.gradient(x) + weights @ np.vstack(self.normals(x)))

    def _constraint(self, k: int) -> Any:
        """The inequalities for 0, and the equalities for 1."""
        from scipy.optimize import NonlinearConstraint

        return NonlinearConstraint(lambda x: self.limits(x)[k], 0 if k else -np.inf, 0, lambda x: self.normals(x)[k])

    def solve(self) -> Ending:
        from scipy.optimize import Bounds

        region = self.region
        if self.options.CheckGradients:
            self.check(np.vstack(self.normals(self.x)), np.vstack(self._estimated_normals(self.x)))
        constraints: list[Any] = linear_constraints(region)
        constraints += [self._constraint(k) for k, part in enumerate(self.limits(self.x)) if part.size]
        given: dict[str, Any] = {
            "constraints": constraints,
            "bounds": Bounds(region.lb, region.ub) if region.has_bounds else None,
        }
        if self.options.Algorithm == "interior-point":
            # The barrier leads to the basin. Its last digits come slowly, and SQP finds them in a few steps.
            self.minimize("trust-constr", options={"gtol": 1e-3, "xtol": 1e-6, "maxiter": 30}, **given)
        # SLSQP gives up where slopes are steep, so they are scaled, and anew from where it got to.
        while True:
            before, steepness = self.iteration, float(abs(self.gradient(self.x)).max())
            ending = self.minimize("SLSQP", max(steepness, 1), options={"ftol": 1e-14}, **given)
            if self.iteration == before or abs(self.gradient(self.x)).max() >= steepness / 10:
                return ending


@base_function("x fval exitflag output lambda grad hessian", roles=SOLVES, plain=solver_form("fmincon", 10))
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
