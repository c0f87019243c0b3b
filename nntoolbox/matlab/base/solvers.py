"""Integrals, zeros, minima and differential equations of a user's function."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.matlab.base.arguments import named_options, to_floating, to_vector
from nntoolbox.matlab.values import first_outputs, is_empty, normalized, to_scalar

_ODE = {"RelTol": 1e-3, "AbsTol": 1e-6, "MaxStep": None, "InitialStep": None, "Refine": None}
_SEARCH = {"TolX": 1e-4, "TolFun": 1e-4, "MaxIter": None, "MaxFunEvals": None, "Display": "notify"}


def _bound(function: str, given: Any, extras: Sequence[Any] = ()) -> Callable[..., Any]:
    from nntoolbox.matlab.language.calls import as_function

    found = as_function(given, function)
    return lambda *args: found(*map(normalized, args), *extras)


def _settings(function: str, options: Any, defaults: dict[str, Any]) -> dict[str, Any]:
    given = {} if is_empty(options) else fields_of(options, f"{function}: the options")
    return named_options(function, [x for pair in given.items() if not is_empty(pair[1]) for x in pair], **defaults)


@base_function()
def odeset(*pairs: Any) -> Struct:
    """Options for `ode45`: ``RelTol``, ``AbsTol``, ``MaxStep``, ``InitialStep`` and ``Refine``."""
    return Struct(named_options("odeset", pairs, **_ODE))


@base_function()
def optimset(*pairs: Any) -> Struct:
    """Options for the searches: ``TolX``, ``TolFun``, ``MaxIter`` and ``MaxFunEvals``."""
    return Struct(named_options("optimset", pairs, **_SEARCH))


def _integrated(function: str, method: Any, points: int, args: Sequence[Any], nargout: int) -> Any:
    from scipy.integrate import solve_ivp

    slope, times = _bound(function, args[0], args[4:]), to_vector(args[1], f"{function}: the times")
    settings = _settings(function, args[3] if args[3:] else None, _ODE)
    solution = solve_ivp(
        lambda t, y: to_floating(slope(float(t), y.reshape(-1, 1)), f"{function}: the derivative").ravel(),
        (times[0], times[-1]),
        to_floating(args[2], f"{function}: the initial state").ravel(order="F"),
        method,
        dense_output=True,
        rtol=settings["RelTol"],
        atol=np.squeeze(settings["AbsTol"]),
        max_step=settings["MaxStep"] or abs(times[-1] - times[0]) / 10,
        first_step=settings["InitialStep"],
    )
    if not solution.success or solution.sol is None:
        raise ArgumentError(f"{function}: failed at t = {solution.t[-1]:g}. {solution.message}")
    if len(times) == 2:
        steps = len(solution.t) - 1
        times = np.interp(
            np.linspace(0, steps, steps * int(settings["Refine"] or points) + 1), range(steps + 1), solution.t
        )
    if nargout <= 1:
        return Struct(x=solution.t[np.newaxis], y=solution.y)
    return first_outputs(function, nargout, times.reshape(-1, 1).copy(), solution.sol(times).T.copy())


@base_function("t y")
def ode45(slope: Any, times: Any, start: Any, *options: Any, nargout: int = 1) -> Any:
    """``t, y`` that solve y' = slope(t, y), by Dormand and Prince's method. The steps are SciPy's, not MATLAB's."""
    return _integrated("ode45", "RK45", 4, (slope, times, start, *options), nargout)


@base_function("t y")
def ode23(slope: Any, times: Any, start: Any, *options: Any, nargout: int = 1) -> Any:
    """As `ode45`, by Bogacki and Shampine's method."""
    return _integrated("ode23", "RK23", 1, (slope, times, start, *options), nargout)


@base_function("t y")
def ode15s(slope: Any, times: Any, start: Any, *options: Any, nargout: int = 1) -> Any:
    """As `ode45`, for stiff equations."""
    return _integrated("ode15s", "BDF", 1, (slope, times, start, *options), nargout)


@base_function()
def integral(integrand: Any, low: Any, high: Any) -> float:
    """The integral of a function between two limits."""
    import scipy.integrate

    value, limits = (
        _bound("integral", integrand),
        (as_number(low, "integral: a limit"), as_number(high, "integral: a limit")),
    )
    return float(scipy.integrate.quad(lambda x: to_scalar(value(x)), *limits, limit=200)[0])


quad, quadl = alias("quad", integral), alias("quadl", integral)


@base_function("x fval")
def fzero(function: Any, start: Any, *, nargout: int = 1) -> Any:
    """A zero of a function, near a point or within ``[low, high]``, and the value there."""
    from scipy.optimize import brentq

    bound, ends = _bound("fzero", function), to_vector(start, "fzero: the start").tolist()

    def value(x: float) -> float:
        return float(to_scalar(bound(x), "fzero: the function's value"))

    widths = (abs(ends[0]) or 1) / 50 * np.sqrt(2) ** np.arange(200)
    brackets = [ends] if ends[1:] else [[ends[0], ends[0] + side * x] for x in widths.tolist() for side in (-1, 1)]
    for low, high in brackets:
        if value(low) * value(high) <= 0:
            zero = brentq(value, low, high, xtol=1e-300, maxiter=2000)
            return first_outputs("fzero", nargout, zero, value(zero))
    raise ArgumentError("fzero: found no interval over which the function changes its sign.")


@base_function("x fval")
def fminbnd(function: Any, low: Any, high: Any, options: Any = None, *, nargout: int = 1) -> Any:
    """A minimum of a function of one number between two limits, and the value there."""
    from scipy.optimize import fminbound

    value, settings = _bound("fminbnd", function), _settings("fminbnd", options, _SEARCH)
    limits = as_number(low, "fminbnd: a limit"), as_number(high, "fminbnd: a limit")
    most = int(settings["MaxFunEvals"] or settings["MaxIter"] or 500)
    x = float(fminbound(lambda x: to_scalar(value(x)), *limits, xtol=settings["TolX"], maxfun=most))
    return first_outputs("fminbnd", nargout, x, value(x))


@base_function("x fval exitflag")
def fminsearch(function: Any, start: Any, options: Any = None, *extras: Any, nargout: int = 1) -> Any:
    """A minimum by Nelder and Mead's simplex, the value there, and 1 if the search converged."""
    import scipy.optimize

    minimize: Any = scipy.optimize.minimize
    value, settings = _bound("fminsearch", function, extras), _settings("fminsearch", options, _SEARCH)
    first = to_floating(start, "fminsearch: the start")
    limits: Any = {"xatol": settings["TolX"], "fatol": settings["TolFun"]}
    limits |= {
        "maxiter": settings["MaxIter"] or 200 * first.size,
        "maxfev": settings["MaxFunEvals"] or 200 * first.size,
    }
    found = minimize(
        lambda x: to_scalar(value(x.reshape(first.shape))),
        first.ravel(),
        method="Nelder-Mead",
        options=limits,
    )
    if not found.success and settings["Display"] not in ("off", "none"):
        warn(f"fminsearch: {found.message}")
    return first_outputs("fminsearch", nargout, found.x.reshape(first.shape), float(found.fun), float(found.success))
