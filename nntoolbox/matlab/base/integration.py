"""Integrals and differential equations of a user's function."""

import functools
import itertools
import math
import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import (
    named_options,
    quiet,
    to_finite,
    to_floating,
    to_real,
    to_switch,
)
from nntoolbox.matlab.base.reductions import in_double
from nntoolbox.matlab.base.solving import SOLVES, bound, options_struct, positive, settings
from nntoolbox.matlab.values import (
    Matrix,
    first_outputs,
    is_empty,
    normalized,
    to_scalar,
)

_ODE = {"RelTol": 1e-3, "AbsTol": 1e-6, "MaxStep": None, "InitialStep": None, "Refine": None, "Events": None}


@base_function("options")
def odeset(*args: Any) -> Struct:
    """Options for `ode45`: ``RelTol``, ``AbsTol``, ``MaxStep``, ``InitialStep``, ``Refine`` and ``Events``.

    Earlier options may stand first.
    """
    return options_struct("odeset", args, _ODE)


def _events(function: str, watched: Callable[..., Any], t: float, y: Matrix) -> list[Any]:
    """SciPy's function for each value of an event function, with whether it ends the run, and its direction."""

    def outputs(t: float, y: Matrix) -> list[Matrix]:
        return [to_real(x, f"{function}: an event").ravel() for x in watched(float(t), y.reshape(-1, 1), nargout=3)]

    values, terminal, directions = outputs(t, y)
    if len(terminal) != len(values) or len(directions) not in (0, len(values)):
        raise SizeError(f"{function}: the event function must give three vectors of one length.")

    def event(k: int) -> Any:
        def crossing(time: float, state: Matrix) -> Any:
            # A value that starts at zero, as after a bounce, has not crossed it.
            return math.nan if time == t and not values[k] else outputs(time, state)[0][k]

        vars(crossing).update(terminal=bool(terminal[k]), direction=directions[k] if len(directions) else 0)
        return crossing

    return [event(k) for k in range(len(values))]


def _occurred(solution: Any) -> tuple[Matrix, Matrix, Matrix]:
    """The times, states and numbers of the events, in order of time."""
    found = [
        (t, y, k)
        for k, (times, states) in enumerate(zip(solution.t_events or (), solution.y_events or (), strict=True), 1)
        for t, y in zip(times, states, strict=True)
    ]
    found.sort(key=lambda event: abs(event[0] - solution.t[0]))
    times, states, numbers = (np.vstack([event[k] for event in found]) if found else np.empty((0, 0)) for k in range(3))
    return times, states, numbers


def _step_options(function: str, options: dict[str, Any], span: float, count: int) -> dict[str, Any]:
    absolute = to_real(options["AbsTol"], f"{function}: AbsTol").ravel()
    if len(absolute) not in (1, count) or not (absolute > 0).all():
        raise ArgumentError(f"{function}: AbsTol must be one positive number, or one for each of {count} states.")
    longest = span / 10 if options["MaxStep"] is None else positive(function, options, "MaxStep")
    first = None if options["InitialStep"] is None else min(positive(function, options, "InitialStep"), longest, span)
    relative = max(positive(function, options, "RelTol"), 100 * sys.float_info.epsilon)
    return {"rtol": relative, "atol": np.resize(absolute, count), "max_step": longest, "first_step": first}


def _output_times(asked: Matrix, steps: Matrix, points: int) -> Matrix:
    """The times that were asked for and reached, or for a mere interval so many `points` in each step."""
    if len(asked) > 2:
        return np.append(asked[np.abs(asked - asked[0]) < abs(steps[-1] - asked[0])], steps[-1])
    return np.interp(np.arange((len(steps) - 1) * points + 1) / points, np.arange(len(steps)), steps)


@quiet
def _solved(function: str, method: Any, points: int, args: Sequence[Any], nargout: int) -> Any:
    from scipy.integrate import solve_ivp

    given, times = bound(function, args[0], args[4:]), to_real(args[1], f"{function}: the times").ravel().astype(float)
    start = in_double(to_finite(args[2], f"{function}: the initial state")).ravel(order="F")
    options = settings(function, args[3] if args[3:] else None, _ODE)
    if len(times) < 2 or not np.isfinite(times).all() or not (np.diff(times) * (times[-1] - times[0]) > 0).all():
        raise ArgumentError(f"{function}: the times must be two or more finite numbers that rise or fall.")

    def derivative(t: float, y: Matrix) -> Matrix:
        found = to_floating(given(float(t), y.reshape(-1, 1)), f"{function}: the derivative").ravel()
        if len(found) != len(y) or not len(y):
            raise SizeError(f"{function}: the function gives {len(found)} values for a state of {len(y)}.")
        if found.dtype.kind == "c" != y.dtype.kind and t != times[0]:
            raise ArgumentError(f"{function}: the derivative turned complex at t = {t:g}.")
        return found

    if not np.isfinite(first := derivative(times[0], start)).all():
        raise ArgumentError(f"{function}: the derivative is not finite at the start.")
    start, watched = start.astype(np.result_type(start, first)), options["Events"]
    events = None if watched is None else _events(function, bound(function, watched, args[4:]), times[0], start)
    steps = _step_options(function, options, abs(times[-1] - times[0]), len(start))
    solution: Any = solve_ivp(
        derivative, (times[0], times[-1]), start, method, dense_output=True, events=events, **steps
    )
    if not solution.success:
        raise ArgumentError(f"{function}: failed at t = {solution.t[-1]:g}. {solution.message}")
    if nargout <= 1:
        occurred = dict(zip(("xe", "ye", "ie"), (normalized(x.T) for x in _occurred(solution)), strict=True))
        return Struct(solver=function, x=solution.t[np.newaxis], y=solution.y, **(occurred if events else {}))
    refine = points if options["Refine"] is None else as_count(options["Refine"], f"{function}: Refine", 1)
    times = _output_times(times, solution.t, refine)
    return first_outputs(function, nargout, times.reshape(-1, 1), solution.sol(times).T.copy(), *_occurred(solution))


@base_function("t y te ye ie", roles=SOLVES)
def ode45(derivative: Any, times: Any, start: Any, *options: Any, nargout: int = 1) -> Any:
    """``t, y`` that solve y' = derivative(t, y), by Dormand and Prince's method, and then the events.

    The steps are SciPy's, not MATLAB's. One output is a struct with the steps in ``x`` and ``y``.
    """
    return _solved("ode45", "RK45", 4, (derivative, times, start, *options), nargout)


@base_function("t y te ye ie", roles=SOLVES)
def ode23(derivative: Any, times: Any, start: Any, *options: Any, nargout: int = 1) -> Any:
    """As `ode45`, by Bogacki and Shampine's method."""
    return _solved("ode23", "RK23", 1, (derivative, times, start, *options), nargout)


@base_function("t y te ye ie", roles=SOLVES)
def ode15s(derivative: Any, times: Any, start: Any, *options: Any, nargout: int = 1) -> Any:
    """As `ode45`, for stiff equations."""
    return _solved("ode15s", "BDF", 1, (derivative, times, start, *options), nargout)


@quiet
def _integrated(
    function: str, integrand: Callable[[float], Any], ends: list[float], absolute: float, relative: float
) -> Any:
    """The sum of the integrals between neighbouring `ends`, for each element of the integrand."""
    import scipy.integrate

    values = functools.cache(lambda x: to_floating(integrand(x), f"{function}: the function's value"))
    if any(map(math.isnan, ends)):
        return math.nan
    shape = values(float(np.clip(ends, -1e3, 1e3).mean())).shape
    totals, errors = np.zeros(shape, complex), np.zeros(shape)
    # Tighter than is asked for, as MATLAB's results are in practice.
    accuracy: Any = {"epsabs": min(absolute, 1e-10), "epsrel": min(max(relative, 1e-13), 1e-10), "limit": 200}
    for place, part, (a, b) in itertools.product(np.ndindex(shape), (np.real, np.imag), itertools.pairwise(ends)):
        total, error, *_ = scipy.integrate.quad(
            lambda x, at, of: of(values(x)[at]), a, b, (place, part), True, **accuracy
        )
        part(totals)[place] += total
        errors[place] += error
    if not (errors <= np.maximum(absolute, relative * np.abs(totals))).all():
        message = f"the error may be {errors.max():.2g}, above the tolerance. The integral may not exist."
        warn(f"{function}: {message}", "MATLAB:integral:MaxIntervalCountReached")
    return normalized(totals)


@base_function("q", roles=SOLVES)
def integral(integrand: Any, low: Any, high: Any, *pairs: Any) -> Any:
    """The integral between two limits; takes ``"AbsTol"``, ``"RelTol"``, ``"ArrayValued"`` and ``"Waypoints"``."""
    options = named_options("integral", pairs, AbsTol=1e-10, RelTol=1e-6, ArrayValued=False, Waypoints=[])
    a, b = as_number(low, "integral: a limit"), as_number(high, "integral: a limit")
    waypoints = to_real(options["Waypoints"], "integral: Waypoints").ravel().tolist()
    ends = [a, *sorted((x for x in waypoints if min(a, b) < x < max(a, b)), reverse=a > b), b]
    given = bound("integral", integrand)
    is_array = to_switch(options["ArrayValued"], "integral: ArrayValued")
    value = given if is_array else lambda x: to_scalar(given(x), "integral: without ArrayValued, the function's value")
    return _integrated(
        "integral", value, ends, *(as_number(options[name], f"integral: {name}") for name in ("AbsTol", "RelTol"))
    )


@base_function("q", roles=SOLVES)
def quad(integrand: Any, low: Any, high: Any, tolerance: Any = None, trace: Any = None, *extras: Any) -> Any:
    """The integral between two limits, to an absolute tolerance. Further arguments go to the function."""
    if not is_empty(trace) and to_switch(trace, "quad: trace"):
        raise ArgumentError("quad: a trace of the steps is not supported.")
    given, ends = bound("quad", integrand, extras), [as_number(x, "quad: a limit") for x in (low, high)]
    absolute = 1e-6 if is_empty(tolerance) else as_number(tolerance, "quad: the tolerance")
    return _integrated("quad", lambda x: to_scalar(given(x), "quad: the function's value"), ends, absolute, 1e-12)


quadl = alias("quadl", quad)
