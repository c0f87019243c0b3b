"""Training along the gradient, with a fixed or adaptive step. g is the gradient of the performance."""

import math
from itertools import count
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.optimizers.trainer import Epoch, Epochs, Objective, length, trainer


@toolbox_function()
@trainer(lr=0.01)
def traingd(objective: Objective, w: Array, lr: float) -> Epochs:
    """Gradient descent: dw = -lr g.

    >>> net = newlin([[0, 1]], 1)
    >>> net.trainFcn = "traingd"
    >>> net.trainParam.epochs = 1
    >>> train(net, [1], [5]).b[0]
    array([[0.1]])
    """
    while True:
        perf, gradient = objective.value_and_gradient(w)
        yield Epoch(w, perf, (length(gradient),))
        w = w - lr * gradient


@toolbox_function()
@trainer(lr=0.01, mc=0.9)
def traingdm(objective: Objective, w: Array, lr: float, mc: float) -> Epochs:
    """Gradient descent with momentum: dw <- mc dw - (1 - mc) lr g, where dw starts as -lr g.

    >>> net, tr = traingdm(newlin([[0, 1]], 1), [0, 1], [1, 3])
    >>> net([2]).round()
    array([[5.]])
    """
    perf, gradient = objective.value_and_gradient(w)
    # NumPy takes 0-d arrays faster than Python numbers.
    step, kept, pushed = -lr * gradient, np.array(mc), np.array((1 - mc) * lr)
    while True:
        yield Epoch(w, perf, (length(gradient),))
        step = kept * step - pushed * gradient
        perf, gradient = objective.value_and_gradient(w := w + step)


_ADAPTIVE: dict[str, Any] = {"lr": 0.01, "lr_inc": 1.05, "lr_dec": 0.7, "max_perf_inc": 1.04}


@toolbox_function()
@trainer("gradient lr", **_ADAPTIVE, mc=0.9)
def traingdx(
    objective: Objective, w: Array, lr: float, lr_inc: float, lr_dec: float, max_perf_inc: float, mc: float
) -> Epochs:
    """Gradient descent with momentum and an adaptive rate.

    A step that multiplies the performance by more than `max_perf_inc` is undone, the momentum is dropped and
    the rate shrinks by `lr_dec`. After a step that lowers it, the rate grows by `lr_inc`.

    >>> traingdx(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    perf, gradient = objective.value_and_gradient(w)
    step = -lr * gradient
    while True:
        yield Epoch(w, perf, (length(gradient), lr))
        step = mc * step - (1 - mc) * lr * gradient
        new_perf, new_gradient = objective.value_and_gradient(trial := w + step)
        if new_perf <= perf * max_perf_inc:
            lr *= lr_inc if new_perf < perf else 1
            w, perf, gradient = trial, new_perf, new_gradient
        else:
            lr *= lr_dec
            step = -lr * gradient


@toolbox_function()
@trainer("gradient lr", **_ADAPTIVE)
def traingda(objective: Objective, w: Array, lr: float, lr_inc: float, lr_dec: float, max_perf_inc: float) -> Epochs:
    """Gradient descent with an adaptive rate: `traingdx` without momentum.

    >>> traingda(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    return traingdx.epochs(objective, w, lr, lr_inc, lr_dec, max_perf_inc, 0.0)


@toolbox_function()
@trainer(delta0=0.07, delt_inc=1.2, delt_dec=0.5, deltamax=50)
def trainrp(objective: Objective, w: Array, delta0: float, delt_inc: float, delt_dec: float, deltamax: float) -> Epochs:
    """Resilient backpropagation (Riedmiller and Braun): each weight steps against the sign of its gradient.

    Its step grows by `delt_inc` while that sign stays, and shrinks by `delt_dec` when it turns.

    >>> trainrp(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    perf, gradient = objective.value_and_gradient(w)
    steps, before = np.full(len(w), delta0), np.sign(gradient)
    factors = np.array([1, delt_inc, delt_dec])  # for an agreement of 0, 1 and -1
    while True:
        yield Epoch(w, perf, (length(gradient),))
        signs = np.sign(gradient)
        steps = np.minimum(steps * factors[(signs * before).astype(int)], deltamax)
        w, before = w - signs * steps, signs
        perf, gradient = objective.value_and_gradient(w)


@toolbox_function()
@trainer(min_grad=1e-6, sigma=5e-5, lambda_=5e-7)
def trainscg(objective: Objective, w: Array, sigma: float, lambda_: float) -> Epochs:
    """Scaled conjugate gradient (Møller, 1993): quick, light on memory, and with no line search.

    `sigma` is the step with which the curvature is probed, and `lambda` the starting damping.

    >>> trainscg(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    perf, gradient = objective.value_and_gradient(w)
    direction, accepted, added, curvature = -gradient, True, 0.0, 0.0
    for epoch in count():
        squared = direction.dot(direction)
        yield Epoch(w, perf, (length(gradient),), "" if squared > 0 else "Minimum step size reached.")
        if accepted:
            probe = sigma / math.sqrt(squared)
            curvature = direction.dot(objective.value_and_gradient(w + probe * direction)[1] - gradient) / probe
        curvature += (lambda_ - added) * squared
        if curvature <= 0:
            curvature, lambda_ = lambda_ * squared - curvature, 2 * (lambda_ - curvature / squared)
        decrease = -direction.dot(gradient)
        new_perf, new_gradient = objective.value_and_gradient(trial := w + decrease / curvature * direction)
        agreement = np.nan_to_num(2 * curvature * (perf - new_perf) / decrease**2, nan=-1.0, neginf=-1.0)
        if accepted := bool(agreement >= 0):
            kept = (
                0 if epoch % len(w) == 0 else (new_gradient.dot(new_gradient) - new_gradient.dot(gradient)) / decrease
            )
            w, perf, gradient, direction = trial, new_perf, new_gradient, kept * direction - new_gradient
        added = 0 if accepted else lambda_
        if agreement >= 0.75:
            lambda_ /= 4
        elif agreement < 0.25:
            lambda_ += curvature * (1 - agreement) / squared
