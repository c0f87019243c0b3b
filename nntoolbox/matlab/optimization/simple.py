"""Zeros and minima of a user's function."""

import math
import sys
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import say, warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import (
    quiet,
    to_real,
)
from nntoolbox.matlab.base.solving import SOLVES, bound, positive
from nntoolbox.matlab.optimization.monitor import Monitor, record
from nntoolbox.matlab.optimization.options import settings_for
from nntoolbox.matlab.values import (
    first_outputs,
    is_empty,
    normalized,
    to_scalar,
)


class _Stop(Exception):
    """An output function ends a search in one variable, at this point and value."""


class _Search:
    """One run of a solver: its options, its count of evaluations, and what it displays."""

    def __init__(self, name: str, function: Any, options: Any, extras: Sequence[Any]) -> None:
        self.name, self.function = name, bound(name, function, extras)
        self.options = settings_for(name, options)
        self.monitor = Monitor(name, self.options)
        self.display = self.monitor.display
        self.evaluations = self.steps = 0
        self.is_stopped = False

    def watch(self, x: Any, value: float, flag: str = "iter") -> None:
        """Call the output and plot functions."""
        if self.monitor.is_watched:
            state = record(funccount=self.evaluations, fval=float(value), iteration=self.steps, procedure="")
            for each in [flag] if self.steps else ["init", flag]:
                self.is_stopped |= self.monitor.stops(each, self.steps, state, x=normalized(x))
            self.steps += 1

    def value(self, x: Any) -> float:
        what = f"{self.name}: the function's value"
        self.evaluations += 1
        return float(to_scalar(to_real(self.function(x), what), what))

    def traced_value(self, x: Any) -> float:
        """As `value`, for a search in one variable, each of whose evaluations is a step."""
        self.show(float(x), found := self.value(x))
        self.watch(float(x), found)
        if self.is_stopped:
            raise _Stop(float(x), found)
        return found

    def show(self, *numbers: float) -> None:
        if self.display == "iter":
            say(f"{self.evaluations:6d}" + "".join(f"{number:17.6g}" for number in numbers))

    def show_headings(self, *headings: str) -> None:
        if self.display == "iter":
            say("\n Func-count" + "".join(f"{heading:>17}" for heading in headings)[5:])

    def tolerance(self, name: str) -> float:
        return float(self.options[name])

    def limit(self, name: str, default: int) -> int:
        given = default if is_empty(self.options[name]) else positive(self.name, {name: self.options[name]}, name)
        return math.ceil(min(given, 2**31 - 2))

    def outputs(self, nargout: int, x: Any, value: float, flag: int, iterations: int) -> Any:
        flag = -1 if self.is_stopped else flag
        self.watch(x, value, "done")
        message = f"{self.name}: {_ENDINGS[flag]}"
        if flag not in (1, -1) and self.display not in ("off", "none"):
            warn(message)
        elif self.display in ("final", "iter"):
            say(message)
        output = Struct(iterations=float(iterations), funcCount=float(self.evaluations), message=message)
        return first_outputs(self.name, nargout, x, float(value), float(flag), output)


# By MATLAB's exit flags.
_ENDINGS = {
    1: "the search met its tolerances.",
    0: "the search stopped at MaxFunEvals or MaxIter, before it met its tolerances.",
    -1: "an output or plot function stopped the search.",
    -5: "the function changes its sign here, but at what may be a singular point.",
}


def _bracket(search: _Search, start: Any) -> tuple[float, float, float]:
    """The ends of an interval over which the function changes its sign, and its greatest magnitude at them."""
    ends = to_real(start, "fzero: the start").ravel().tolist()
    if len(ends) not in (1, 2) or not all(map(math.isfinite, ends)):
        raise ArgumentError("fzero: the start must be one finite number or an interval of two.")
    centre, at_centre = ends[0], search.traced_value(ends[0])
    widths = (abs(centre) or 1) / 50 * np.sqrt(2) ** np.arange(1, 200)
    for end in ends[1:] or [centre + side * width for width in widths.tolist() for side in (-1, 1)]:
        at_end = search.traced_value(end)
        if np.sign(at_centre) * np.sign(at_end) <= 0:
            return centre, end, max(abs(at_centre), abs(at_end))
    raise ArgumentError("fzero: found no interval over which the function changes its sign.")


@base_function("x fval exitflag output", roles=SOLVES)
def fzero(function: Any, start: Any, options: Any = None, *extras: Any, nargout: int = 1) -> Any:
    """A zero of a function, near a point or within ``[low, high]``; the value there; 1 if it was found; and counts."""
    from scipy.optimize import brentq

    search = _Search("fzero", function, options, extras)
    search.show_headings("x", "f(x)")

    def value(x: float) -> float:
        if math.isnan(found := search.traced_value(x)):
            raise ArgumentError(f"fzero: the function is NaN at {x:g}.")
        return found

    tolerance = search.tolerance("TolX")
    tolerance = tolerance if tolerance > sys.float_info.epsilon else 1e-300
    most = min(search.limit(name, 2000) for name in ("MaxIter", "MaxFunEvals"))
    try:
        low, high, size = _bracket(search, start)
        zero, run = brentq(value, low, high, xtol=tolerance, maxiter=most, full_output=True, disp=False)
    except _Stop as stop:
        return search.outputs(nargout, stop.args[0], stop.args[1], -1, search.steps)
    found = search.value(zero)
    return search.outputs(nargout, zero, found, -5 if abs(found) > size else int(run.converged), run.function_calls - 2)


@base_function("x fval exitflag output", roles=SOLVES)
@quiet
def fminbnd(function: Any, low: Any, high: Any, options: Any = None, *extras: Any, nargout: int = 1) -> Any:
    """A minimum of a function of one number between two limits, with the other outputs of `fzero`."""
    from scipy.optimize import minimize_scalar

    search = _Search("fminbnd", function, options, extras)
    a, b = as_number(low, "fminbnd: a limit"), as_number(high, "fminbnd: a limit")
    if not -math.inf < a <= b < math.inf:
        raise ArgumentError("fminbnd: the limits must be finite, the lower one first.")
    search.show_headings("x", "f(x)")
    most = min(search.limit("MaxFunEvals", 500), search.limit("MaxIter", 500) + 1)
    limits: Any = {"xatol": search.tolerance("TolX"), "maxiter": most}
    try:
        found = minimize_scalar(search.traced_value, bounds=(a, b), method="bounded", options=limits)
    except _Stop as stop:
        return search.outputs(nargout, stop.args[0], stop.args[1], -1, search.steps)
    return search.outputs(nargout, float(found.x), found.fun, int(found.success), search.evaluations - 1)


@base_function("x fval exitflag output", roles=SOLVES)
@quiet
def fminsearch(function: Any, start: Any, options: Any = None, *extras: Any, nargout: int = 1) -> Any:
    """A minimum by Nelder and Mead's simplex, with the other outputs of `fzero`."""
    import scipy.optimize

    minimize: Any = scipy.optimize.minimize
    search, first = _Search("fminsearch", function, options, extras), to_real(start, "fminsearch: the start")
    if not first.size:
        raise SizeError("fminsearch: the start must not be empty.")
    search.show_headings("min f(x)")

    def report(intermediate_result: Any) -> None:
        search.show(intermediate_result.fun)
        search.watch(intermediate_result.x.reshape(first.shape, order="F"), intermediate_result.fun)
        if search.is_stopped:
            raise StopIteration

    found = minimize(
        lambda x: search.value(x.reshape(first.shape, order="F")),
        first.ravel(order="F").astype(float),
        method="Nelder-Mead",
        callback=report,
        options={
            "xatol": search.tolerance("TolX"),
            "fatol": search.tolerance("TolFun"),
            "maxiter": search.limit("MaxIter", 200 * first.size),
            "maxfev": search.limit("MaxFunEvals", 200 * first.size),
        },
    )
    return search.outputs(nargout, found.x.reshape(first.shape, order="F"), found.fun, int(found.success), found.nit)
