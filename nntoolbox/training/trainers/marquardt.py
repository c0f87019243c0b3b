"""Levenberg-Marquardt training, plain and with Bayesian regularisation."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.optimizers.hyperparameters import FINITE_POSITIVE, GROWING, POSITIVE, SHRINKING, Hyperparameter
from nntoolbox.optimizers.objective import Epoch, Epochs, Objective, length
from nntoolbox.training.algorithm import STOPPING
from nntoolbox.training.trainers.trainer import trainer, training_function

_MU_REACHED = "Maximum MU reached."
# Keeps mu from sinking to zero, from where no factor could raise it again.
_LEAST_MU = 1e-20
_MINUS_HALF = np.array(-0.5)  # NumPy takes 0-d arrays faster than Python numbers.
_MU = Hyperparameter(
    0.001,
    "The damping at the start; ``tr.mu`` follows it. A small mu gives Gauss-Newton's step, and a large one a short "
    "step down the gradient.",
    POSITIVE,
)
_SHARED: dict[str, Any] = {
    "min_grad": STOPPING["min_grad"].with_default(1e-7),
    "mu_dec": Hyperparameter(0.1, "What mu is multiplied by after a step that succeeds.", SHRINKING),
    "mu_inc": Hyperparameter(10, "What mu is multiplied by after a step that fails, before trying again.", GROWING),
    "mu_max": Hyperparameter(1e10, "Stop once mu exceeds this: no step lowers the error any more.", FINITE_POSITIVE),
}


def _unit(objective: Objective) -> float:
    """The factor by which the release's own J'J and J'e exceed the objective's."""
    return 1.0 if objective.release.damps_mean_curvature else 1 / objective.share


def _reported(objective: Objective, gradient: Array) -> float:
    return length(gradient) / (2 * objective.share if objective.release.reports_error_projection else 1)


@training_function("net tr Y E Pf Af ...")
@trainer("mu gradient", needs_squares=True, keeps_matrix=True, mu=_MU, **_SHARED)
def trainlm(objective: Objective, w: Array, mu: float, mu_dec: float, mu_inc: float, mu_max: float) -> Epochs:
    """Levenberg-Marquardt: the fastest way to fit a network of up to a few hundred weights.

    Each epoch solves (J'J/N + mu I) dw = J'e/N, where e holds the N errors and J the derivatives of the outputs by
    the weights. If the step would not lower the performance, mu is multiplied by `mu_inc` and it is solved again.
    Once it does, mu is multiplied by `mu_dec`. The performance must be `mse` or `sse`; any other is changed to `mse`,
    with a warning. Before R2012b the two sums are not divided by N, so the same mu damps N times less.

    Examples
    --------
    >>> net, tr = trainlm(newlin([[0, 1]], 1), [0, 1], [1, 3])
    >>> net([2]).round(4)
    array([[5.]])
    """
    unit = _unit(objective)
    while True:
        perf, gradient = objective.value_and_gradient(w)
        yield Epoch(w, perf, (mu, _reported(objective, gradient)), _MU_REACHED if mu > mu_max else "")
        curvature, downhill = objective.curvature(w), _MINUS_HALF * gradient
        while mu <= mu_max:
            if objective.value(trial := w + curvature.step(w, downhill, mu / unit)) < perf:
                w, mu = trial, max(mu * mu_dec, _LEAST_MU)
                break
            mu *= mu_inc
        del curvature  # before the next is made, as each may take a gigabyte


@training_function()
@trainer(
    "mu gradient gamk ssX",
    needs_squares=True,
    keeps_matrix=True,
    max_fail=STOPPING["max_fail"].with_default(0),
    mu=_MU.with_default(0.005),
    **_SHARED,
)
def trainbr(objective: Objective, w: Array, mu: float, mu_dec: float, mu_inc: float, mu_max: float) -> Epochs:
    """Bayesian regularisation (MacKay; Foresee and Hagan), for few or noisy samples.

    It is `trainlm` on beta E + alpha w'w, where E is the performance. After each epoch, alpha = gamma / (2 w'w) and
    beta = (N - gamma) / (2 E), for N targets. gamma, the effective number of weights, is ``tr.gamk``, and w'w is
    ``tr.ssX``. It needs no validation set: while `max_fail` is 0, those samples are trained on too.

    Examples
    --------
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
        yield Epoch(w, perf, (mu, _reported(objective, gradient), gamma, size), _MU_REACHED if mu > mu_max else "")
        scale = beta * unit
        while mu <= mu_max:
            trial = w + curvature.step(w, _MINUS_HALF * gradient, mu / scale, alpha / scale)
            if scale * objective.value(trial) + alpha * trial.dot(trial) < beta * error + alpha * size:
                w, mu = trial, max(mu * mu_dec, _LEAST_MU)
                perf, gradient = objective.value_and_gradient(w)
                del curvature
                curvature = objective.curvature(w)
                estimate = curvature.effective_parameters(alpha / scale)
                gamma = estimate if 0 < estimate <= len(w) else gamma
                break
            mu *= mu_inc
