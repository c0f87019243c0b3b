"""Static multilayer networks. Both sides start from the same weights."""

import warnings
from functools import partial
from typing import Any

import numpy as np
from harness import Result, race, row
from problems import in_neurolab, in_sklearn, in_torch, near, regression

from nntoolbox import adapt, con2seq, getwb, mse, sim, train
from nntoolbox.core.arrays import Array


@row("`trainlm`, 1-10-1, 100 samples", "`scipy.optimize.least_squares`", 4)
def _small_lm(scale: float) -> Result:
    """The two damp differently, so each evaluates as many Jacobians, and the final errors must be within 10%."""
    from scipy.optimize import least_squares

    net, P, T = regression([1, 10, 1], round(100 * scale))
    x, t = P.T, T[0]

    def errors(w: Array) -> Any:
        return np.tanh(x * w[10:20] + w[:10]) @ w[21:] + w[20] - t

    def jacobian(w: Array) -> Array:
        a = np.tanh(x * w[10:20] + w[:10])
        delta = (1 - a * a) * w[21:]
        return np.hstack([delta, delta * x, np.ones_like(x), a])

    def against(method: Any) -> Result:
        def solve() -> Any:
            return least_squares(errors, getwb(net)[:, 0], jacobian, method=method, max_nfev=200)

        net.trainParam.epochs = solve().njev
        return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], lambda: 2 * solve().cost / len(t), near(0.1))

    return min(against("lm"), against("trf"), key=lambda result: result.theirs / result.ours)


def _torch_lm(sizes: list[int], samples: int, epochs: int, scale: float) -> Result:
    import torch
    import torch_levenberg_marquardt as lm

    net, P, T = regression(sizes, round(samples * scale), "trainlm", epochs)
    x, t = torch.tensor(P.T.copy()), torch.tensor(T.T.copy())

    def theirs() -> float:
        # It divides J'J by the samples, and not by the targets.
        damping = lm.damping.StandardDampingStrategy(0.001 * sizes[-1])
        model = in_torch(net)
        module = lm.training.LevenbergMarquardtModule(model, lm.loss.MSELoss(), damping, solve_method="cholesky")
        for _ in range(epochs):
            module.training_step(x, t)
        return float(((model(x) - t) ** 2).mean().detach())

    return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], theirs, near(1e-3))


row("`trainlm`, 13-20-1, 500", "torch-levenberg-marquardt", 4)(partial(_torch_lm, [13, 20, 1], 500, 20))
row("`trainlm`, 20-30-30-3, 5,000", "torch-levenberg-marquardt", 10)(partial(_torch_lm, [20, 30, 30, 3], 5000, 2))


@row("`traingdm`, 1-10-1, 100", "scikit-learn", 5)
def _small_gdm(scale: float) -> Result:
    """Its momentum starts from rest, so the final errors agree to 2% and no closer."""
    net, P, T = regression([1, 10, 1], round(100 * scale), "traingdm", 1000)
    options = {"solver": "sgd", "batch_size": T.size, "shuffle": False, "nesterovs_momentum": False, "max_iter": 1000}

    def theirs() -> float:
        model = in_sklearn(net, P, T, **options, learning_rate_init=0.002, n_iter_no_change=1000)
        with warnings.catch_warnings(action="ignore"):
            return mse(T - model.fit(P.T, T[0]).predict(P.T))

    return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], theirs, near(0.02))


@row("`traingdm`, 64-100-10, 10,000", "PyTorch", 3)
def _large_gdm(scale: float) -> Result:
    import torch

    net, P, T = regression([64, 100, 10], round(10_000 * scale), "traingdm", 30)
    x, t = torch.tensor(P.T.copy()), torch.tensor(T.T.copy())

    def theirs() -> float:
        model = in_torch(net)
        optimizer = torch.optim.SGD(model.parameters(), lr=0.01, momentum=0.9, dampening=0.9)
        for _ in range(30):
            optimizer.zero_grad()
            torch.nn.functional.mse_loss(model(x), t).backward()
            optimizer.step()
        with torch.no_grad():
            return float(torch.nn.functional.mse_loss(model(x), t))

    return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], theirs, near(1e-9))


@row("`adapt`, backpropagation, 8-16-1, 10,000 steps", "neurolab", 12)
def _online(scale: float) -> Result:
    net, P, T = regression([8, 16, 1], round(10_000 * scale))
    for link in (net.inputWeights[0, 0], net.layerWeights[1, 0], *net.biases):
        link.learnFcn = "learngd"

    def theirs() -> Any:
        model = in_neurolab(net)
        from neurolab.train import train_gd

        # It descends half the square, so its rate is twice ours.
        train_gd(model, P.T, T.T, epochs=1, lr=0.02, adapt=True, goal=0, show=None)
        return model.layers[0].np["w"]

    return race(lambda: adapt(net, con2seq(P), con2seq(T)).IW[0, 0], theirs, near(1e-6))


@row("`sim`, 13-20-1, one sample, 1,000 calls", "neurolab", 3)
def _one_sample(scale: float) -> Result:
    net, P, _ = regression([13, 20, 1], round(1000 * scale))
    model, columns = in_neurolab(net), P.T[:, :, None].copy()
    rows = columns.swapaxes(1, 2)
    return race(lambda: [sim(net, p) for p in columns], lambda: [model.sim(p) for p in rows], near(1e-10))


@row("`sim`, 13-20-1, 1,000,000 samples", "scikit-learn", 2)
def _many_samples(scale: float) -> Result:
    net, P, T = regression([13, 20, 1], round(1_000_000 * scale))
    model, rows = in_sklearn(net, P, T), P.T.copy()
    return race(lambda: sim(net, P), lambda: model.predict(rows), near(1e-10))
