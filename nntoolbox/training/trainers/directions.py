"""Conjugate gradient and quasi-Newton training. Each is a rule for the direction that a line search then follows."""

from collections.abc import Callable, Generator
from functools import wraps
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.optimizers.hyperparameters import Hyperparameter
from nntoolbox.optimizers.line_descent import DirectionRule, Move, descend
from nntoolbox.optimizers.objective import Epochs, Objective
from nntoolbox.optimizers.searches import SETTINGS, Search, Settings
from nntoolbox.training.algorithm import STOPPING
from nntoolbox.training.trainers.trainer import Trainer, trainer, training_function

_SEARCH = (
    "The line search: srchbac, srchcha, srchhyb, srchgol or srchbre. Its help says which of the fields below it "
    "uses. ``tr.a`` records its steps."
)


def _line_trainer(
    search: str, keeps_matrix: bool = False, min_grad: float = 1e-10
) -> Callable[[DirectionRule], Trainer]:
    own = {"min_grad": STOPPING["min_grad"].with_default(min_grad), "searchFcn": Hyperparameter(search, _SEARCH)}

    def register(rule: DirectionRule) -> Trainer:
        @wraps(rule)
        def epochs(objective: Objective, w: Array, searchFcn: Any, **settings: float) -> Epochs:
            found = Search.find(searchFcn, "net.trainParam.searchFcn")
            return descend(rule, objective, w, found, Settings(**settings))

        return trainer("gradient a", False, keeps_matrix, **own, **SETTINGS)(epochs)

    return register


@training_function()
@_line_trainer("srchcha")
def traincgf(move: Move) -> Generator[Array, Move, None]:
    """Fletcher-Reeves conjugate gradient.

    Each epoch searches along p <- -g + (g'g / h'h) p, where g is the gradient and h the one before. It starts afresh
    from -g after one step for each weight.

    Examples
    --------
    >>> traincgf(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    for _ in range(len(move.step) - 1):
        move = yield move.after.dot(move.after) / move.before.dot(move.before) * move.direction - move.after


@training_function()
@_line_trainer("srchcha")
def traincgp(move: Move) -> Generator[Array, Move, None]:
    """Polak-Ribière conjugate gradient.

    Each epoch searches along p <- -g + ((g - h)'g / h'h) p, where g is the gradient and h the one before. It starts
    afresh from -g after one step for each weight.

    Examples
    --------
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


@training_function()
@_line_trainer("srchcha")
def traincgb(move: Move) -> Generator[Array, Move, None]:
    """Conjugate gradient with Beale's three terms and Powell's restarts.

    Each epoch searches along a direction that is conjugate to the last one and to that of the last restart. It
    restarts when the gradient g and the one before, h, are no longer nearly orthogonal: |h'g| >= 0.2 g'g.

    Examples
    --------
    >>> traincgb(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    anchor, age = None, 1  # there is no third term before the first restart
    while True:
        gradient, squared = move.after, move.after.dot(move.after)
        two_terms = _conjugate_part(move, gradient) - gradient
        direction = two_terms if anchor is None else two_terms + _conjugate_part(anchor, gradient)
        orthogonal = abs(gradient.dot(move.before)) < 0.2 * squared
        if not (age < len(gradient) and orthogonal and 0.8 <= -direction.dot(gradient) / squared <= 1.2):
            anchor, age, direction = move, 0, two_terms
        age += 1
        move = yield direction


@training_function()
@_line_trainer("srchbac")
def trainoss(move: Move) -> Generator[Array, Move, None]:
    """One-step secant (Battiti): the BFGS direction when only the last step is remembered.

    Each epoch searches along -g + A s + B y, where g is the gradient, s the last step and y the change in g over it,
    with B = s'g / s'y and A = y'g / s'y - (1 + y'y / s'y) B. Unlike `trainbfg`, it keeps no matrix.

    Examples
    --------
    >>> trainoss(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    while (curvature := (s := move.step).dot(y := move.after - move.before)) != 0:
        along = s.dot(move.after) / curvature
        move = yield (y.dot(move.after) / curvature - (1 + y.dot(y) / curvature) * along) * s + along * y - move.after


@training_function()
@_line_trainer("srchbac", keeps_matrix=True, min_grad=1e-6)
def trainbfg(move: Move) -> Generator[Array, Move, None]:
    """BFGS quasi-Newton, which builds up the inverse Hessian from the changes in the gradient.

    Each epoch searches along -H g, where g is the gradient. H starts as I. After a step s that changes g by y, H <-
    (I - s y' / s'y) H (I - y s' / s'y) + s s' / s'y.

    Examples
    --------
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
