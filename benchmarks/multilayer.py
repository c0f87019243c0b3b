"""Static multilayer networks. Both sides start from the same weights."""

import warnings
from typing import Any

import numpy as np
from harness import Result, race, row
from problems import in_neurolab, in_sklearn, in_torch, near, regression

from nntoolbox import adapt, con2seq, getwb, mse, sim, train
from nntoolbox.core.arrays import Array


@row("`trainlm`, 1-10-1, 100 samples", "`scipy.optimize.least_squares`", 2)
def _small_lm() -> Result:
    """The two damp differently, so each evaluates as many Jacobians, and the final errors must be within 10%."""
    from scipy.optimize import least_squares

    net, P, T = regression([1, 10, 1], 100)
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
        return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], lambda: solve().cost / 50, near(0.1))

    return min(against("lm"), against("trf"), key=lambda result: result.theirs / result.ours)


def _torch_lm(sizes: list[int], samples: int, epochs: int) -> Result:
    import torch
    import torch_levenberg_marquardt as lm

    net, P, T = regression(sizes, samples, "trainlm", epochs)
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


row("`trainlm`, 13-20-1, 500", "torch-levenberg-marquardt", 2.5)(lambda: _torch_lm([13, 20, 1], 500, 20))
row("`trainlm`, 20-30-30-3, 5,000", "torch-levenberg-marquardt", 3)(lambda: _torch_lm([20, 30, 30, 3], 5000, 2))


@row("`traingdm`, 1-10-1, 100", "scikit-learn", 3)
def _small_gdm() -> Result:
    """Its momentum starts from rest, so the final errors agree to 2% and no closer."""
    net, P, T = regression([1, 10, 1], 100, "traingdm", 1000)
    options = {"solver": "sgd", "batch_size": 100, "shuffle": False, "nesterovs_momentum": False, "max_iter": 1000}

    def theirs() -> float:
        model = in_sklearn(net, P, T, **options, learning_rate_init=0.002, n_iter_no_change=1000)
        with warnings.catch_warnings(action="ignore"):
            return mse(T - model.fit(P.T, T[0]).predict(P.T))

    return race(lambda: train(net, P, T, nargout=2)[1].perf[-1], theirs, near(0.02))


@row("`traingdm`, 64-100-10, 10,000", "PyTorch", 2)
def _large_gdm() -> Result:
    import torch

    net, P, T = regression([64, 100, 10], 10_000, "traingdm", 30)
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


@row("`adapt`, backpropagation, 8-16-1, 10,000 steps", "neurolab", 10)
def _online() -> Result:
    net, P, T = regression([8, 16, 1], 10_000)
    for link in (net.inputWeights[0, 0], net.layerWeights[1, 0], *net.biases):
        link.learnFcn = "learngd"

    def theirs() -> Any:
        model = in_neurolab(net)
        from neurolab.train import train_gd

        # It descends half the square, so its rate is twice ours.
        train_gd(model, P.T, T.T, epochs=1, lr=0.02, adapt=True, goal=0, show=None)
        return model.layers[0].np["w"]

    return race(lambda: adapt(net, con2seq(P), con2seq(T)).IW[0, 0], theirs, near(1e-6))


@row("`sim`, 13-20-1, one sample, 1,000 calls", "neurolab", 2)
def _one_sample() -> Result:
    net, P, _ = regression([13, 20, 1], 1000)
    model, columns = in_neurolab(net), P.T[:, :, None].copy()
    rows = columns.swapaxes(1, 2)
    return race(lambda: [sim(net, p) for p in columns], lambda: [model.sim(p) for p in rows], near(1e-10))


@row("`sim`, 13-20-1, 1,000,000 samples", "scikit-learn", 2)
def _many_samples() -> Result:
    net, P, T = regression([13, 20, 1], 1_000_000)
    model, rows = in_sklearn(net, P, T), P.T.copy()
    return race(lambda: sim(net, P), lambda: model.predict(rows), near(1e-10))
