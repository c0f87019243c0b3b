"""Line searches: how far to go along a direction that leads downhill."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.registry import Record

_GOLDEN = (3 - math.sqrt(5)) / 2
_MOST_TRIALS = 60


class Point(NamedTuple):
    step: float
    value: float
    slope: float = math.nan


class Settings(NamedTuple):
    """The line search's fields of ``net.trainParam``."""

    scale_tol: float = 20  # the first step, divided by this, is how closely the minimum is located
    alpha: float = 0.001  # the share of the promised fall that is enough
    beta: float = 0.1  # the share of the slope that may be left
    delta: float = 0.01  # the first step
    gama: float = 0.1  # keeps srchcha's trials off the ends of its interval
    low_lim: float = 0.1  # the least and the most by which srchbac shortens a step
    up_lim: float = 0.5
    max_step: float = 100
    min_step: float = 1e-6
    bmax: float = 26  # the most by which a step grows while the minimum is being enclosed


class SearchLine(NamedTuple):
    """The performance along a direction, as a function of the step."""

    start: Point
    value: Callable[[float], float]
    probe: Callable[[float], Point]  # with the slope
    length: float = 1  # of the direction
    guess: float = 0  # the step that would repeat the last epoch's fall

    def enough(self, point: Point, alpha: float) -> bool:
        return point.value <= self.start.value + alpha * point.step * self.start.slope

    def first_step(self, settings: Settings) -> float:
        return min(self.guess or settings.delta / self.length, settings.max_step / self.length)


class Search(Record):
    """Name it in ``net.trainParam.searchFcn``. Called with ``f(a) -> (value, slope)``, it gives its step from 0."""

    kind = "line search"

    def __init__(self, find_step: Callable[[SearchLine, Settings], float]) -> None:
        super().__init__(find_step, Settings()._asdict())
        self.find_step = find_step

    def __call__(self, f: Callable[[float], tuple[float, float]], **settings: Any) -> float:
        if not callable(f):
            raise ArgumentTypeError(f"{self.name} takes a function. To train with it, set net.trainParam.searchFcn.")
        line = SearchLine(Point(0, *f(0.0)), lambda step: f(step)[0], lambda step: Point(step, *f(step)))
        if not line.start.slope < 0:
            raise ArgumentError(f"{self.name}: the slope at 0 must be negative, got {line.start.slope:g}.")
        return self.find_step(line, Settings(**vars(self.merged((), settings))))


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


@toolbox_function()
@Search
def srchbac(line: SearchLine, settings: Settings) -> float:
    """Backtracking (Dennis and Schnabel): try the whole step, and shorten it by interpolation until it falls enough.

    >>> srchbac(lambda a: ((a - 0.25) ** 2, 2 * (a - 0.25)))
    0.25
    """
    step, before = min(max(1, line.guess), settings.max_step / line.length), None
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


def _by_slopes(line: SearchLine, settings: Settings, inside: Callable[[Point, Point, Settings], float]) -> float:
    """Enclose a step that falls enough and has a nearly level slope, and close in on it with trials from `inside`."""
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
        elif abs(far.step - best.step) * settings.scale_tol * settings.scale_tol < best.step or far.step == best.step:
            break
        else:
            step = inside(best, far, settings)
    return best.step


def _guarded_cubic(best: Point, far: Point, settings: Settings) -> float:
    share = (_cubic_minimum(best, far) - best.step) / (far.step - best.step)
    share = 0.5 if math.isnan(share) else min(max(share, settings.gama), 1 - settings.gama)
    return best.step + share * (far.step - best.step)


@toolbox_function()
@Search
def srchcha(line: SearchLine, settings: Settings) -> float:
    """Charalambous's search: cubic interpolation, kept a share `gama` away from the ends of its interval.

    >>> round(srchcha(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 6)
    2.0
    """
    return _by_slopes(line, settings, _guarded_cubic)


def _cubic_or_middle(best: Point, far: Point, settings: Settings) -> float:
    step, middle = _cubic_minimum(best, far), (best.step + far.step) / 2
    return step if abs(step - middle) < 0.49 * abs(far.step - best.step) else middle


@toolbox_function()
@Search
def srchhyb(line: SearchLine, settings: Settings) -> float:
    """Hybrid search (Scales): cubic interpolation where that lands inside the interval, and bisection otherwise.

    >>> round(srchhyb(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 6)
    2.0
    """
    return _by_slopes(line, settings, _cubic_or_middle)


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


@toolbox_function()
@Search
def srchgol(line: SearchLine, settings: Settings) -> float:
    """Golden section search, which needs no slopes.

    >>> round(srchgol(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 1)
    2.0
    """
    return _by_values(line, settings, parabolic=False)


@toolbox_function()
@Search
def srchbre(line: SearchLine, settings: Settings) -> float:
    """Brent's search: golden sections, sped up by parabolas.

    >>> round(srchbre(lambda a: ((a - 2) ** 2, 2 * (a - 2))), 6)
    2.0
    """
    return _by_values(line, settings, parabolic=True)
