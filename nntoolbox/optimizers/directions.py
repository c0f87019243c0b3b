"""Conjugate gradient and quasi-Newton training: a rule for the next direction, and a line search along it.

A rule is a generator. It is sent each finished `Move` and answers with a direction, or ends to start afresh downhill.
"""

import math
from collections.abc import Callable, Generator
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.optimizers.searches import Point, Search, SearchLine, Settings
from nntoolbox.optimizers.trainer import Epoch, Epochs, Objective, Trainer, length, trainer


class Move(NamedTuple):
    direction: Array
    step: Array
    before: Array  # the gradients at its two ends
    after: Array


DirectionRule: TypeAlias = Callable[[Move], Generator[Array, Move, None]]


class _AlongDirection:
    """The objective along one direction. It remembers the gradients that the search has paid for."""

    def __init__(self, objective: Objective, origin: Array, direction: Array) -> None:
        self._objective, self._origin, self._direction = objective, origin, direction
        self._visited: dict[float, tuple[Array, float, Array]] = {}

    def at(self, step: float) -> tuple[Array, float, Array]:
        if step not in self._visited:
            w = self._origin + step * self._direction
            self._visited[step] = w, *self._objective.value_and_gradient(w)
        return self._visited[step]

    def value(self, step: float) -> float:
        value = self._objective.value(self._origin + step * self._direction)
        return math.inf if math.isnan(value) else value

    def probe(self, step: float) -> Point:
        _, value, gradient = self.at(step)
        return Point(step, math.inf if math.isnan(value) else value, float(gradient.dot(self._direction)))


def _descend(rule: DirectionRule, objective: Objective, w: Array, search: Search, settings: Settings) -> Epochs:
    perf, gradient = objective.value_and_gradient(w)
    direction, directions, step, decrease, stuck = None, None, 0.0, perf, False
    while True:
        yield Epoch(w, perf, (length(gradient), step), "Minimum step size reached." * (stuck or not gradient.any()))
        if direction is None or not direction.dot(gradient) < 0:
            direction, directions = -gradient, None
        along, slope = _AlongDirection(objective, w, direction), float(direction.dot(gradient))
        line = SearchLine(Point(0, perf, slope), along.value, along.probe, length(direction), -2 * decrease / slope)
        if not (step := search.find_step(line, settings)):
            stuck, direction, decrease = directions is None, None, 0.0
            continue
        w, new_perf, new_gradient = along.at(step)
        move = Move(direction, step * direction, gradient, new_gradient)
        decrease, perf, gradient = perf - new_perf, new_perf, new_gradient
        try:
            direction = directions.send(move) if directions else next(directions := rule(move))
        except StopIteration:
            direction = None


def _line_trainer(
    search: str, keeps_matrix: bool = False, min_grad: float = 1e-10
) -> Callable[[DirectionRule], Trainer]:
    def register(rule: DirectionRule) -> Trainer:
        @wraps(rule)
        def epochs(objective: Objective, w: Array, searchFcn: Any, **settings: float) -> Epochs:
            found = Search.find(searchFcn, "net.trainParam.searchFcn")
            return _descend(rule, objective, w, found, Settings(**settings))

        defaults = Settings()._asdict()
        made = trainer("gradient a", False, keeps_matrix, min_grad=min_grad, searchFcn=search, **defaults)(epochs)
        made.own_parameters += tuple(defaults)
        return made

    return register


@toolbox_function()
@_line_trainer("srchcha")
def traincgf(move: Move) -> Generator[Array, Move, None]:
    """Fletcher-Reeves conjugate gradient: p <- -g + (g'g / previous g'g) p, restarted after one step per weight.

    >>> traincgf(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    for _ in range(len(move.step) - 1):
        move = yield move.after.dot(move.after) / move.before.dot(move.before) * move.direction - move.after


@toolbox_function()
@_line_trainer("srchcha")
def traincgp(move: Move) -> Generator[Array, Move, None]:
    """Polak-Ribière conjugate gradient: as `traincgf`, with the change in g times g in the numerator.

    >>> traincgp(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    for _ in range(len(move.step) - 1):
        change = move.after - move.before
        move = yield change.dot(move.after) / move.before.dot(move.before) * move.direction - move.after


def _conjugate_part(move: Move, gradient: Array) -> Array:
    change = move.after - move.before
    part: Array = gradient.dot(change) / move.direction.dot(change) * move.direction
    return part


@toolbox_function()
@_line_trainer("srchcha")
def traincgb(move: Move) -> Generator[Array, Move, None]:
    """Conjugate gradient with Beale's three terms and Powell's restarts, when successive gradients lose orthogonality.

    >>> traincgb(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    anchor, age = move, 0
    while True:
        gradient, squared = move.after, move.after.dot(move.after)
        two_terms = _conjugate_part(move, gradient) - gradient
        direction = two_terms + _conjugate_part(anchor, gradient)
        orthogonal = abs(gradient.dot(move.before)) < 0.2 * squared
        if not (0 < age < len(gradient) and orthogonal and 0.8 <= -direction.dot(gradient) / squared <= 1.2):
            anchor, age, direction = move, 0, two_terms
        age += 1
        move = yield direction


@toolbox_function()
@_line_trainer("srchbac")
def trainoss(move: Move) -> Generator[Array, Move, None]:
    """One-step secant (Battiti): the BFGS direction when only the last step is remembered.

    >>> trainoss(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    while (curvature := (s := move.step).dot(y := move.after - move.before)) != 0:
        along = s.dot(move.after) / curvature
        move = yield (y.dot(move.after) / curvature - (1 + y.dot(y) / curvature) * along) * s + along * y - move.after


@toolbox_function()
@_line_trainer("srchbac", keeps_matrix=True, min_grad=1e-6)
def trainbfg(move: Move) -> Generator[Array, Move, None]:
    """BFGS quasi-Newton, which builds up the inverse Hessian from the changes in the gradient.

    >>> trainbfg(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    size, kept, folded = len(move.step), 0, None
    # The inverse is I + folded + the sum of s c' + c s'. Those terms stay apart for as long as that is cheaper.
    steps, corrections = np.empty((2, size // 8 + 1, size))
    while (curvature := (s := move.step).dot(y := move.after - move.before)) > 0:
        gradient = move.after
        scaled = gradient + corrections[:kept] @ gradient @ steps[:kept] + steps[:kept] @ gradient @ corrections[:kept]
        if folded is not None:
            scaled += folded @ gradient
        mapped = (scaled + move.direction) / curvature
        steps[kept] = s
        corrections[kept] = correction = (1 + y.dot(mapped)) / (2 * curvature) * s - mapped
        if not (kept := (kept + 1) % len(steps)):
            half = steps.T @ corrections
            folded = half + half.T if folded is None else folded + half + half.T
        move = yield -(scaled + correction.dot(gradient) * s + s.dot(gradient) * correction)
