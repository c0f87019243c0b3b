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
    choice,
    quiet,
    to_real,
)
from nntoolbox.matlab.base.solving import SOLVES, bound, options_struct, positive, settings
from nntoolbox.matlab.values import (
    first_outputs,
    short_number,
    to_scalar,
)

_SEARCH: dict[str, Any] = {"Display": "notify", "MaxFunEvals": 500, "MaxIter": 500, "TolFun": 1e-4, "TolX": 1e-4}
_DEFAULTS = {
    "fminbnd": _SEARCH,
    "fminsearch": _SEARCH | {"MaxFunEvals": None, "MaxIter": None},  # 200 for each variable
    "fzero": _SEARCH | {"MaxFunEvals": None, "MaxIter": None, "TolX": sys.float_info.epsilon},
}
_DISPLAYS = ("off", "none", "notify", "final", "iter")


@base_function("options")
def optimset(*args: Any) -> Struct:
    """Options for the searches: ``TolX``, ``TolFun``, ``MaxIter``, ``MaxFunEvals`` and ``Display``.

    Earlier options may stand first. A search's name alone gives its defaults.
    """
    if len(args) == 1 and isinstance(args[0], str) and args[0] in _DEFAULTS:
        args = (Struct(_DEFAULTS[args[0]]),)
    return options_struct("optimset", args, _SEARCH)


class _Search:
    """One run of a solver: its options, its count of evaluations, and what it displays."""

    def __init__(self, name: str, function: Any, options: Any, extras: Sequence[Any]) -> None:
        self.name, self.function = name, bound(name, function, extras)
        self.options = settings(name, options, _DEFAULTS[name])
        self.display = choice(name, self.options["Display"], _DISPLAYS)
        self.evaluations = 0

    def value(self, x: Any) -> float:
        what = f"{self.name}: the function's value"
        self.evaluations += 1
        return float(to_scalar(to_real(self.function(x), what), what))

    def traced_value(self, x: Any) -> float:
        """As `value`, for a search in one variable, each of whose evaluations is a step."""
        self.show(float(x), found := self.value(x))
        return found

    def show(self, *numbers: float) -> None:
        if self.display == "iter":
            say(f"{self.evaluations:6d}" + "".join(f"{number:17.6g}" for number in numbers))

    def show_headings(self, *headings: str) -> None:
        if self.display == "iter":
            say("\n Func-count" + "".join(f"{heading:>17}" for heading in headings)[5:])

    def tolerance(self, name: str) -> float:
        if not (number := as_number(self.options[name], f"{self.name}: {name}")) >= 0:
            raise ArgumentError(f"{self.name}: {name} must not be negative, got {short_number(number)}.")
        return number

    def limit(self, name: str, default: int) -> int:
        given = default if self.options[name] is None else positive(self.name, self.options, name)
        return math.ceil(min(given, 2**31 - 2))

    def outputs(self, nargout: int, x: Any, value: float, flag: int, iterations: int) -> Any:
        message = f"{self.name}: {_ENDINGS[flag]}"
        if flag != 1 and self.display not in ("off", "none"):
            warn(message)
        elif self.display in ("final", "iter"):
            say(message)
        record = Struct(iterations=float(iterations), funcCount=float(self.evaluations), message=message)
        return first_outputs(self.name, nargout, x, float(value), float(flag), record)


# By MATLAB's exit flags.
_ENDINGS = {
    1: "the search met its tolerances.",
    0: "the search stopped at MaxFunEvals or MaxIter, before it met its tolerances.",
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
    low, high, size = _bracket(search, start)

    def value(x: float) -> float:
        if math.isnan(found := search.traced_value(x)):
            raise ArgumentError(f"fzero: the function is NaN at {x:g}.")
        return found

    tolerance = search.tolerance("TolX")
    tolerance = tolerance if tolerance > sys.float_info.epsilon else 1e-300
    most = min(search.limit(name, 2000) for name in ("MaxIter", "MaxFunEvals"))
    zero, run = brentq(value, low, high, xtol=tolerance, maxiter=most, full_output=True, disp=False)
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
    found = minimize_scalar(search.traced_value, bounds=(a, b), method="bounded", options=limits)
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
    found = minimize(
        lambda x: search.value(x.reshape(first.shape, order="F")),
        first.ravel(order="F").astype(float),
        method="Nelder-Mead",
        callback=lambda intermediate_result: search.show(intermediate_result.fun),
        options={
            "xatol": search.tolerance("TolX"),
            "fatol": search.tolerance("TolFun"),
            "maxiter": search.limit("MaxIter", 200 * first.size),
            "maxfev": search.limit("MaxFunEvals", 200 * first.size),
        },
    )
    return search.outputs(nargout, found.x.reshape(first.shape, order="F"), found.fun, int(found.success), found.nit)
