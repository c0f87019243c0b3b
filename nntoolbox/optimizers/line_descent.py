"""Descent by a rule for the next direction, and a line search along it.

A rule is a generator. It is sent each finished `Move` and answers with a direction, or ends to start afresh downhill.
"""

import math
from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias

from nntoolbox.core.arrays import Array
from nntoolbox.optimizers.objective import STEP_TOO_SMALL, Epoch, Epochs, Objective, length
from nntoolbox.optimizers.searches import Point, Search, SearchLine, Settings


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


def descend(rule: DirectionRule, objective: Objective, w: Array, search: Search, settings: Settings) -> Epochs:
    perf, gradient = objective.value_and_gradient(w)
    direction, directions, step, decrease, stuck = None, None, 0.0, 0.0, False
    while True:
        yield Epoch(w, perf, (length(gradient), step), STEP_TOO_SMALL if stuck or not gradient.any() else "")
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
