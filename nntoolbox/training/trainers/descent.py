"""Training along the gradient, with a fixed or adaptive step. g is the gradient of the performance."""

import math
from itertools import count
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.optimizers.hyperparameters import NOT_NEGATIVE, POSITIVE, SHRINKING, ZERO_TO_ONE, Hyperparameter
from nntoolbox.optimizers.objective import STEP_TOO_SMALL, Epoch, Epochs, Objective, length
from nntoolbox.training.algorithm import STOPPING
from nntoolbox.training.trainers.trainer import trainer, training_function

_RATE = Hyperparameter(0.01, "The learning rate.", NOT_NEGATIVE)
_MOMENTUM = Hyperparameter(0.9, "The momentum: the share of the last step that is kept.", ZERO_TO_ONE)
_ADAPTIVE_RATE: dict[str, Any] = {
    "lr": _RATE._replace(meaning="The learning rate at the start; ``tr.lr`` follows it."),
    "lr_inc": Hyperparameter(1.05, "What the rate is multiplied by after a step that lowers the error.", POSITIVE),
    "lr_dec": Hyperparameter(0.7, "What the rate is multiplied by after a step that is undone.", SHRINKING),
    "max_perf_inc": Hyperparameter(1.04, "A step that multiplies the error by more than this is undone.", POSITIVE),
}


@training_function()
@trainer(lr=_RATE)
def traingd(objective: Objective, w: Array, lr: float) -> Epochs:
    """Gradient descent: the textbooks' batch backpropagation.

    Each epoch the weights change by dw = -lr g, where g is the gradient of the performance. With `mse` that is a
    mean, so a textbook's rate of 0.2 on half the squared error of one sample is lr = 0.1 here.

    Examples
    --------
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


@training_function()
@trainer(lr=_RATE, mc=_MOMENTUM)
def traingdm(objective: Objective, w: Array, lr: float, mc: float) -> Epochs:
    """Gradient descent with momentum.

    Each epoch dw <- mc dw - (1 - mc) lr g, where g is the gradient of the performance and dw starts as -lr g.

    Examples
    --------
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


@training_function()
@trainer("gradient lr", **_ADAPTIVE_RATE, mc=_MOMENTUM)
def traingdx(
    objective: Objective, w: Array, lr: float, lr_inc: float, lr_dec: float, max_perf_inc: float, mc: float
) -> Epochs:
    """Gradient descent with momentum and an adaptive learning rate.

    Each epoch dw <- mc dw - (1 - mc) lr g, where g is the gradient of the performance. A step that multiplies the
    performance by more than `max_perf_inc` is undone, the momentum is dropped and the rate shrinks by `lr_dec`. After
    a step that lowers it, the rate grows by `lr_inc`.

    Examples
    --------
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


@training_function()
@trainer("gradient lr", **_ADAPTIVE_RATE)
def traingda(objective: Objective, w: Array, lr: float, lr_inc: float, lr_dec: float, max_perf_inc: float) -> Epochs:
    """Gradient descent with an adaptive learning rate.

    Each epoch dw = -lr g, where g is the gradient of the performance. The rate changes as in `traingdx`, which adds
    momentum.

    Examples
    --------
    >>> traingda(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    return traingdx.epochs(objective, w, lr, lr_inc, lr_dec, max_perf_inc, 0.0)


@training_function()
@trainer(
    delta0=Hyperparameter(0.07, "Each weight's step at the start.", POSITIVE),
    delt_inc=Hyperparameter(1.2, "What a step is multiplied by while its gradient keeps its sign.", POSITIVE),
    delt_dec=Hyperparameter(0.5, "What a step is multiplied by when its gradient changes sign.", SHRINKING),
    deltamax=Hyperparameter(50, "The largest step.", POSITIVE),
)
def trainrp(objective: Objective, w: Array, delta0: float, delt_inc: float, delt_dec: float, deltamax: float) -> Epochs:
    """Resilient backpropagation (Riedmiller and Braun), which uses only the gradient's signs.

    Each weight has its own step, delta, and changes by -delta sign(g), where g is the gradient of the performance.
    The step grows by `delt_inc` while that sign stays, and shrinks by `delt_dec` when it turns.

    Examples
    --------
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


@training_function()
@trainer(
    min_grad=STOPPING["min_grad"].with_default(1e-6),
    sigma=Hyperparameter(5e-5, "The length of the small step with which the curvature is estimated.", POSITIVE),
    lambda_=Hyperparameter(5e-7, "The damping at the start; in Python, write it ``lambda_``.", NOT_NEGATIVE),
)
def trainscg(objective: Objective, w: Array, sigma: float, lambda_: float) -> Epochs:
    """Scaled conjugate gradient (Møller, 1993): quick, light on memory, and with no line search.

    Along each conjugate direction p, the step is -p'g / (p'Hp + lambda p'p), where g is the gradient of the
    performance and Hp is estimated from a second gradient. lambda shrinks while that quadratic model predicts well,
    and otherwise grows.

    Examples
    --------
    >>> trainscg(newlin([[0, 1]], 1), [0, 1], [1, 3])([2]).round(2)
    array([[5.]])
    """
    perf, gradient = objective.value_and_gradient(w)
    direction, accepted, added, curvature = -gradient, True, 0.0, 0.0
    for epoch in count():
        squared = direction.dot(direction)
        yield Epoch(w, perf, (length(gradient),), "" if squared > 0 else STEP_TOO_SMALL)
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
            change = new_gradient.dot(new_gradient) - new_gradient.dot(gradient)
            kept = change / decrease if epoch % len(w) else 0
            w, perf, gradient, direction = trial, new_perf, new_gradient, kept * direction - new_gradient
        added = 0 if accepted else lambda_
        if agreement >= 0.75:
            lambda_ /= 4
        elif agreement < 0.25:
            lambda_ += curvature * (1 - agreement) / squared
