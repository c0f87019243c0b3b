"""Levenberg-Marquardt training, plain and with Bayesian regularisation."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import toolbox_function
from nntoolbox.optimizers.trainer import Epoch, Epochs, Objective, length, trainer

_MU_REACHED = "Maximum MU reached."
# Keeps mu from sinking to zero, from where no factor could raise it again.
_LEAST_MU = 1e-20
_MINUS_HALF = np.array(-0.5)  # NumPy takes 0-d arrays faster than Python numbers.
_DAMPING: dict[str, Any] = {"mu_dec": 0.1, "mu_inc": 10, "mu_max": 1e10}


def _unit(objective: Objective) -> float:
    """The factor by which the release's own J'J and J'e exceed the objective's."""
    return 1.0 if objective.release.damps_mean_curvature else 1 / objective.share


def _reported(objective: Objective, gradient: Array) -> float:
    return length(gradient) / (2 * objective.share if objective.release.reports_error_projection else 1)


@toolbox_function()
@trainer("mu gradient", needs_squares=True, keeps_matrix=True, min_grad=1e-7, mu=0.001, **_DAMPING)
def trainlm(objective: Objective, w: Array, mu: float, mu_dec: float, mu_inc: float, mu_max: float) -> Epochs:
    """Levenberg-Marquardt: solve (J'J/N + mu I) dw = J'e/N. The fastest for up to a few hundred weights.

    `mu` grows by `mu_inc` until the step lowers the performance, and then shrinks by `mu_dec`.

    >>> net, tr = trainlm(newlin([[0, 1]], 1), [0, 1], [1, 3])
    >>> net([2]).round(4)
    array([[5.]])
    """
    unit = _unit(objective)
    while True:
        perf, gradient = objective.value_and_gradient(w)
        yield Epoch(w, perf, (mu, _reported(objective, gradient)), _MU_REACHED * (mu > mu_max))
        curvature, downhill = objective.curvature(w), _MINUS_HALF * gradient
        while mu <= mu_max:
            if objective.value(trial := w + curvature.step(w, downhill, mu / unit)) < perf:
                w, mu = trial, max(mu * mu_dec, _LEAST_MU)
                break
            mu *= mu_inc


@toolbox_function()
@trainer("mu gradient gamk ssX", needs_squares=True, keeps_matrix=True, min_grad=1e-7, max_fail=0, mu=0.005, **_DAMPING)
def trainbr(objective: Objective, w: Array, mu: float, mu_dec: float, mu_inc: float, mu_max: float) -> Epochs:
    """Bayesian regularisation (MacKay; Foresee and Hagan): Levenberg-Marquardt on beta E + alpha w'w.

    alpha and beta are estimated at each epoch from ``tr.gamk``, the effective number of weights. While `max_fail`
    is 0, the validation samples are trained on too.

    >>> x = np.linspace(0, 1, 20)
    >>> trainbr(newff([[0, 1]], [3, 1], ["tansig", "purelin"]), x, x**2)([0.5]).round(2)
    array([[0.25]])
    """
    unit, gamma = _unit(objective), float(len(w))
    perf, gradient = objective.value_and_gradient(w)
    curvature = objective.curvature(w)
    while True:
        error, size = unit * perf, float(w.dot(w))
        alpha = gamma / (2 * size) if size else 1.0
        beta = (objective.count - gamma) / (2 * error) if error and objective.count > gamma else 1.0
        yield Epoch(w, perf, (mu, _reported(objective, gradient), gamma, size), _MU_REACHED * (mu > mu_max))
        scale = beta * unit
        while mu <= mu_max:
            trial = w + curvature.step(w, _MINUS_HALF * gradient, mu / scale, alpha / scale)
            if scale * objective.value(trial) + alpha * trial.dot(trial) < beta * error + alpha * size:
                w, mu = trial, max(mu * mu_dec, _LEAST_MU)
                perf, gradient = objective.value_and_gradient(w)
                curvature = objective.curvature(w)
                estimate = curvature.effective_parameters(alpha / scale)
                gamma = estimate if 0 < estimate <= len(w) else gamma
                break
            mu *= mu_inc
