"""Linear and quadratic programming."""

from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import quiet, to_finite, to_real, to_square
from nntoolbox.matlab.optimization.descent import linear_constraints, multipliers
from nntoolbox.matlab.optimization.monitor import NO_POINT, Ending, Monitor, exceeded, record
from nntoolbox.matlab.optimization.options import setting, settings_for
from nntoolbox.matlab.optimization.problems import Region, arguments_of, flat, is_given, per_variable
from nntoolbox.matlab.values import describe, empty
from nntoolbox.plain.searches import solver_form

_SOLVED, _UNBOUNDED = Ending(1, "optimal solution found"), Ending(-3, "the problem is unbounded")
_LINEAR = "Aineq bineq Aeq beq lb ub x0 options"


@base_function("x fval exitflag output lambda", plain=solver_form("linprog", 9, takes_function=False))
@quiet
def linprog(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """The least f' x, by HiGHS: ``linprog(f, A, b, Aeq, beq, lb, ub, options)``, or a problem struct."""
    import scipy.optimize

    solve: Any = scipy.optimize.linprog
    f, *constraints, x0, given = arguments_of("linprog", f"f {_LINEAR}", args)
    if flat(x0, "linprog: x0").size:
        warn("linprog does not use a starting point.")
    costs, options = flat(to_finite(f, "linprog: f"), "linprog: f"), settings_for("linprog", given, named)
    if not costs.size:
        raise SizeError("linprog: f must not be empty.")
    region, monitor = Region("linprog", costs.shape, [*constraints, None]), Monitor("linprog", options)
    limits = {
        "maxiter": int(min(setting(options, "MaxIterations", np.inf), 2**31 - 1)),
        "time_limit": options.MaxTime,
        "primal_feasibility_tolerance": max(options.ConstraintTolerance, 1e-10),
        "dual_feasibility_tolerance": max(options.OptimalityTolerance, 1e-10),
    }
    method = "highs-ipm" if options.Algorithm.startswith("interior") else "highs-ds"
    found = solve(
        costs, region.A, region.b, region.Aeq, region.beq, np.c_[region.lb, region.ub], method, options=limits
    )
    ending = (_SOLVED, exceeded("MaxIterations"), NO_POINT, _UNBOUNDED, Ending(-4, "numerical difficulties"))[
        found.status
    ]
    output = record(iterations=int(found.nit), algorithm=options.Algorithm)
    if found.status:
        return monitor.results(nargout, ending, empty(), empty(), output, empty())
    output.constrviolation = region.excess(found.x)
    signs = {"lower": 1, "upper": -1, "eqlin": -1, "ineqlin": -1}
    prices = record(**{name: sign * found[name].marginals[:, np.newaxis] + 0.0 for name, sign in signs.items()})
    return monitor.results(nargout, ending, found.x[:, np.newaxis] + 0.0, float(found.fun), output, prices)


@base_function("x fval exitflag output lambda", plain=solver_form("quadprog", 10, takes_function=False))
@quiet
def quadprog(*args: Any, nargout: int = 1, **named: Any) -> Any:
    """The least x' H x / 2 + f' x: ``quadprog(H, f, A, b, Aeq, beq, lb, ub, x0, options)``, or a problem struct."""
    import scipy.optimize

    minimize: Any = scipy.optimize.minimize
    given_H, f, *constraints, x0, given = arguments_of("quadprog", f"H f {_LINEAR}", args)
    H = to_real(to_square(to_finite(given_H, "quadprog: H"), "quadprog: H"), "quadprog: H").astype(float)
    H, costs = (H + H.T) / 2, flat(to_finite(f, "quadprog: f"), "quadprog: f") if is_given(f) else np.zeros(len(H))
    if costs.size != len(H) or not H.size:
        raise SizeError(f"quadprog: f must have an element for each row of H, got {describe(f)} and {describe(H)}.")
    options, region = settings_for("quadprog", given, named), Region("quadprog", costs.shape, [*constraints, None])
    monitor, scale = Monitor("quadprog", options), abs(H).max() or 1.0
    if region.is_void():
        return monitor.no_point(nargout)
    if (
        options.Algorithm == "interior-point-convex"
        and not region.beq.size
        and np.linalg.eigvalsh(H)[0] < -1e-8 * scale
    ):
        return monitor.results(nargout, Ending(-6, "the problem is not convex"), empty(), empty(), record(), empty())
    start = per_variable(x0 if is_given(x0) else 0.0, costs.size, "quadprog: x0")
    if not np.isfinite(start).all():
        raise ArgumentError("quadprog: x0 must not hold NaN or Inf.")
    found = minimize(
        lambda x: (x @ (H @ x / 2 + costs) / scale, (H @ x + costs) / scale),
        region.nearest(start[np.newaxis])[0],
        method="SLSQP",
        jac=True,
        bounds=np.c_[region.lb, region.ub],
        constraints=linear_constraints(region),
        options={"ftol": options.OptimalityTolerance**2, "maxiter": int(min(options.MaxIterations * len(H), 10**6))},
    )
    x, gradient = found.x, H @ found.x + costs
    if not abs(x).max() < 1e15:
        return monitor.results(nargout, _UNBOUNDED, empty(), empty(), record(), empty())
    prices, optimality = multipliers(region, x, gradient, np.empty(0), [np.empty((0, x.size))] * 2)
    del prices["eqnonlin"], prices["ineqnonlin"]
    output = record(
        iterations=int(found.nit),
        algorithm=options.Algorithm,
        firstorderopt=optimality,
        constrviolation=region.excess(x),
    )
    is_feasible = output.constrviolation <= max(options.ConstraintTolerance, 1e-8) * (1 + abs(x).max())
    is_solved = is_feasible and optimality <= 1e-5 * max(scale, abs(costs).max())
    ending = _SOLVED if is_solved else Ending(0, "the search stopped short of the tolerances")
    return monitor.results(nargout, ending, x[:, np.newaxis], float(x @ (gradient + costs) / 2), output, prices)
