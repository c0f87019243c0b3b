"""Line searches: how far to go along a direction that leads downhill."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.registry import Record
from nntoolbox.optimizers.hyperparameters import POSITIVE, PROPER_FRACTION, Hyperparameter, described

_GOLDEN = (3 - math.sqrt(5)) / 2
_MOST_TRIALS = 60


class Point(NamedTuple):
    step: float
    value: float
    slope: float = math.nan


class Settings(NamedTuple):
    """The line search's fields of ``net.trainParam``."""

    scale_tol: float = 20
    alpha: float = 0.001
    beta: float = 0.1
    delta: float = 0.01
    gama: float = 0.1
    low_lim: float = 0.1
    up_lim: float = 0.5
    max_step: float = 100
    min_step: float = 1e-6
    bmax: float = 26


_MEANINGS = {
    "scale_tol": ("The larger this is, the more closely the search locates the minimum.", POSITIVE),
    "alpha": ("A step must lower the performance by this share of what the slope promises.", PROPER_FRACTION),
    "beta": ("A step is long enough once at most this share of the slope is left.", PROPER_FRACTION),
    "delta": ("The length of the first trial, when there is no earlier step to go by.", POSITIVE),
    "gama": ("The share of its interval by which srchcha keeps a trial from either end.", PROPER_FRACTION),
    "low_lim": ("The least share of a failed trial that srchbac tries next.", PROPER_FRACTION),
    "up_lim": ("The largest share of a failed trial that srchbac tries next.", PROPER_FRACTION),
    "max_step": ("The search goes no further once a step is this long.", POSITIVE),
    "min_step": ("srchbac tells no steps apart whose lengths are closer than this.", POSITIVE),
    "bmax": ("The most by which a step is multiplied while the minimum is being enclosed.", POSITIVE),
}
SETTINGS = {name: Hyperparameter(default, *_MEANINGS[name]) for name, default in Settings()._asdict().items()}


class SearchLine(NamedTuple):
    """The performance along a direction, as a function of the step."""

    start: Point
    value: Callable[[float], float]
    probe: Callable[[float], Point]  # with the slope
    length: float = 1  # of the direction
    guess: float = 0  # the step that would repeat the last epoch's decrease, if there was one

    def enough(self, point: Point, alpha: float) -> bool:
        return point.value <= self.start.value + alpha * point.step * self.start.slope

    def suits(self, point: Point, settings: Settings) -> bool:
        """The strong Wolfe conditions."""
        return self.enough(point, settings.alpha) and abs(point.slope) <= -settings.beta * self.start.slope

    def first_step(self, settings: Settings) -> float:
        return min(self.guess or settings.delta / self.length, settings.max_step / self.length)

    def aiming_at_zero(self) -> SearchLine:
        """With no last decrease to go by, MATLAB's srchbac and srchcha take the whole value for it."""
        return self if self.guess else self._replace(guess=max(-2 * self.start.value / self.start.slope, 0))


class Search(Record):
    """A line search, such as `srchbac`."""

    kind = "line search"
    parameters_home = "net.trainParam"
    usage = """``net.trainParam.searchFcn = "{name}"`` selects it for `trainbfg`, `trainoss` and the conjugate gradient
    trainers. ``{name}(f)`` tries it on a function of one number.

    Parameters
    ----------
    f : function
        ``f(a)`` gives the value and the slope at the step a. The slope at 0 must be negative.
    **settings
        Any of the parameters below, by name.

    Returns
    -------
    a : float
        The step that it chooses, or 0 if none lowers the value.
    """

    def __init__(self, find_step: Callable[[SearchLine, Settings], float], uses: str) -> None:
        self.find_step, self.settings = find_step, {name: SETTINGS[name] for name in uses.split()}
        super().__init__(find_step, described(self.settings))

    def __call__(self, f: Callable[[float], tuple[float, float]], **settings: float) -> float:
        if not callable(f):
            raise ArgumentTypeError(f"{self.name} takes a function. To train with it, set net.trainParam.searchFcn.")
        line = SearchLine(Point(0, *f(0.0)), lambda step: f(step)[0], lambda step: Point(step, *f(step)))
        if not line.start.slope < 0:
            raise ArgumentError(f"{self.name}: the slope at 0 must be negative, got {line.start.slope:g}.")
        given = self.changes((), settings)
        checked = {name: self.settings[name].checked(value, f"{self.name}: {name}") for name, value in given.items()}
        return self.find_step(line, Settings(**checked))


def _search(uses: str) -> Callable[[Callable[[SearchLine, Settings], float]], Search]:
    return lambda find_step: Search(find_step, uses)


def _backtracked(start: Point, trial: Point, before: Point | None) -> float:
    """The minimum of a quadratic through the first trial, taken as a step of 1, or of a cubic through the last two."""
    if before is None:
        return -start.slope / (2 * (trial.value - start.value - start.slope))
    new, old = ((p.value - start.value - p.step * start.slope) / p.step**2 for p in (trial, before))
    cubic = (new - old) / (trial.step - before.step)
    square = (old * trial.step - new * before.step) / (trial.step - before.step)
    if cubic == 0:
        return -start.slope / (2 * square)
    return (math.sqrt(max(square**2 - 3 * cubic * start.slope, 0)) - square) / (3 * cubic)


def _lengthened(line: SearchLine, settings: Settings, low: Point, high: Point | None) -> float:
    """From a step that falls enough, go on until the slope has flattened. `high`, if known, went too far."""
    flat, longest = settings.beta * line.start.slope, settings.max_step / line.length
    for _ in range(_MOST_TRIALS):
        if low.slope >= flat or low.step >= longest:
            break
        if high is None:
            step = min(2 * low.step, longest)
        elif (gap := high.step - low.step) * line.length < settings.min_step:
            break
        else:
            rise = high.value - low.value - low.slope * gap
            step = low.step + max(0.2 * gap, -low.slope * gap**2 / (2 * rise) if rise > 0 else 0)
        trial = line.probe(step)
        low, high = (trial, high) if line.enough(trial, settings.alpha) else (low, trial)
    return low.step


@toolbox_function("a")
@_search("alpha beta low_lim up_lim max_step min_step")
def srchbac(line: SearchLine, settings: Settings) -> float:
    """Backtracking line search (Dennis and Schnabel).

    It tries the whole step, and shortens it by interpolation until f(a) <= f(0) + alpha a f'(0). If the slope is then
    still below beta f'(0), it lengthens the step again.

    Examples
    --------
    >>> srchbac(lambda a: ((a - 0.25) ** 2, 2 * (a - 0.25)))
    0.25
    """
    step, before = min(max(1, line.aiming_at_zero().guess), settings.max_step / line.length), None
    while not line.enough(trial := line.probe(step), settings.alpha):
        if not step * line.length >= settings.min_step * 1e-6:
            return 0.0
        try:
            shorter = _backtracked(line.start, trial, before)
        except ArithmeticError:
            shorter = 0.0
        step, before = max(settings.low_lim * step, min(shorter, settings.up_lim * step)), trial
    return _lengthened(line, settings, trial, before)


def _cubic_minimum(one: Point, other: Point) -> float:
    """Of the cubic through two values and slopes; NaN if it has none."""
    try:
        curvature = one.slope + other.slope - 3 * (one.value - other.value) / (one.step - other.step)
        root = math.copysign(math.sqrt(curvature * curvature - one.slope * other.slope), other.step - one.step)
        return other.step - (other.step - one.step) * (other.slope + root - curvature) / (
            other.slope - one.slope + 2 * root
        )
    except (ArithmeticError, ValueError):
        return math.nan


def _is_narrow(best: Point, far: Point, settings: Settings) -> bool:
    return abs(far.step - best.step) * settings.scale_tol * settings.scale_tol < best.step or far.step == best.step


def _guarded_cubic(best: Point, far: Point, settings: Settings) -> float:
    share = (_cubic_minimum(best, far) - best.step) / (far.step - best.step)
    share = 0.5 if math.isnan(share) else min(max(share, settings.gama), 1 - settings.gama)
    return best.step + share * (far.step - best.step)


@toolbox_function("a")
@_search("scale_tol alpha beta delta gama max_step")
def srchcha(line: SearchLine, settings: Settings) -> float:
    """Charalambous's line search, by cubic interpolation.

    It encloses a minimum, and closes in on it with the cubic through the values and slopes at the two ends, until
    f(a) <= f(0) + alpha a f'(0) and |f'(a)| <= beta |f'(0)|.

    Examples
    --------
    >>> round(srchcha(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 6)
    2.0
    """
    low, high = line.start, line.probe(line.aiming_at_zero().first_step(settings))
    if line.suits(high, settings):
        return high.step
    longest = settings.max_step / line.length
    while high.slope < 0 and high.value < low.value:
        if high.step >= longest:
            return high.step
        high = line.probe(min(2 * high.step, longest))
    for _ in range(_MOST_TRIALS):
        if line.suits(trial := line.probe(_guarded_cubic(low, high, settings)), settings):
            return trial.step
        low, high = (trial, high) if trial.slope <= 0 and trial.value < low.value else (low, trial)
        if _is_narrow(low, high, settings):
            break
    return low.step


def _cubic_or_middle(best: Point, far: Point) -> float:
    step, middle = _cubic_minimum(best, far), (best.step + far.step) / 2
    return step if abs(step - middle) < 0.49 * abs(far.step - best.step) else middle


@toolbox_function("a")
@_search("scale_tol alpha beta delta max_step bmax")
def srchhyb(line: SearchLine, settings: Settings) -> float:
    """Hybrid line search (Scales), by cubic interpolation and bisection.

    It encloses a minimum, and takes the cubic's minimum where that lies well inside the interval and otherwise the
    middle, until f(a) <= f(0) + alpha a f'(0) and |f'(a)| <= beta |f'(0)|.

    Examples
    --------
    >>> round(srchhyb(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 6)
    2.0
    """
    best, far, step = line.start, None, line.first_step(settings)
    for _ in range(_MOST_TRIALS):
        trial, before = line.probe(step), best
        if not (line.enough(trial, settings.alpha) and trial.value < best.value):
            far = trial
        elif abs(trial.slope) <= -settings.beta * line.start.slope:
            return step
        else:
            far, best = best if trial.slope * (step - best.step) > 0 else far, trial
        if far is None:
            reach = _cubic_minimum(before, best)
            step = max(2 * step, min(reach, settings.bmax * step)) if reach > step else 4 * step
            if best.step * line.length >= settings.max_step:
                break
        elif _is_narrow(best, far, settings):
            break
        else:
            step = _cubic_or_middle(best, far)
    return best.step


def _enclosed(line: SearchLine, settings: Settings) -> tuple[Point, Point, Point]:
    """Three rising steps, of which the middle one is the lowest. The last two are one if no such steps were found."""
    low, middle = line.start, Point(step := line.first_step(settings), line.value(step))
    high = middle
    for _ in range(_MOST_TRIALS):
        if middle.value < low.value:
            break
        high, middle = middle, Point(step := middle.step * _GOLDEN, line.value(step))
    else:
        return low, low, low
    while high is middle and middle.step * line.length < settings.max_step:
        high = Point(step := middle.step + min(2, settings.bmax) * (middle.step - low.step), line.value(step))
        if high.value < middle.value:
            low, middle = middle, high
    return low, middle, high


def _vertex(low: Point, middle: Point, high: Point) -> float:
    left, right = middle.step - low.step, middle.step - high.step
    near, far = left * (middle.value - high.value), right * (middle.value - low.value)
    return middle.step - (left * near - right * far) / (2 * (near - far)) if near != far else math.nan


def _by_values(line: SearchLine, settings: Settings, parabolic: bool) -> float:
    low, middle, high = _enclosed(line, settings)
    tolerance, widths = middle.step / settings.scale_tol, [math.inf, math.inf]
    while high is not middle and (width := high.step - low.step) > tolerance and len(widths) < _MOST_TRIALS:
        wider = max(low, high, key=partial(_apart, middle))
        step = middle.step + _GOLDEN * (wider.step - middle.step)
        # A parabola is trusted only while the interval keeps shrinking as fast as golden sections would shrink it.
        if parabolic and width < widths[-2] / 2 and low.step < (vertex := _vertex(low, middle, high)) < high.step:
            close = abs(vertex - middle.step) < tolerance / 3
            step = middle.step + math.copysign(tolerance / 3, wider.step - middle.step) if close else vertex
        widths.append(width)
        trial = Point(step, line.value(step))
        if trial.value < middle.value:
            middle, trial = trial, middle
        low, high = (trial, high) if trial.step < middle.step else (low, trial)
    return middle.step


def _apart(one: Point, other: Point) -> float:
    return abs(one.step - other.step)


@toolbox_function("a")
@_search("scale_tol delta max_step bmax")
def srchgol(line: SearchLine, settings: Settings) -> float:
    """Golden section line search, which needs no slopes.

    It encloses a minimum, and shrinks the interval by the golden ratio until it is the step over `scale_tol` wide.

    Examples
    --------
    >>> round(srchgol(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 1)
    2.0
    """
    return _by_values(line, settings, parabolic=False)


@toolbox_function("a")
@_search("scale_tol delta max_step bmax")
def srchbre(line: SearchLine, settings: Settings) -> float:
    """Brent's line search: golden sections, sped up by parabolas.

    It works as `srchgol` does, but jumps to the vertex of the parabola through its three points while that shrinks
    the interval quickly.

    Examples
    --------
    >>> round(srchbre(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 6)
    2.0
    """
    return _by_values(line, settings, parabolic=True)
