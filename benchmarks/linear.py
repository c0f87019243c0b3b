"""Linear networks."""

from functools import partial

import numpy as np
from harness import Result, race, row
from problems import near

from nntoolbox import adapt, cell2mat, con2seq, maxlinlr, newlin, train
from nntoolbox.core.arrays import Array


def _lms(taps: int, scale: float) -> Result:
    import padasip

    random = np.random.default_rng(1)
    signal = random.normal(size=round(100_000 * scale))
    wanted = np.convolve(signal, random.normal(size=taps))[: len(signal)] + 0.1 * random.normal(size=len(signal))
    windows = np.lib.stride_tricks.sliding_window_view(np.r_[np.zeros(taps - 1), signal], taps)[:, ::-1].copy()
    net = newlin([-4, 4], 1, range(taps), 0.005)
    net.biasConnect = 0
    return race(
        lambda: cell2mat(adapt(net, con2seq(signal), con2seq(wanted), nargout=2)[1]),
        lambda: padasip.filters.FilterLMS(taps, mu=0.005, w="zeros").run(wanted, windows)[0],
        near(1e-8),
    )


row("`adapt`, LMS, 8 taps, 100,000 steps", "padasip", 30)(partial(_lms, 8))
row("`adapt`, LMS, 64 taps, 100,000 steps", "padasip", 15)(partial(_lms, 64))


def _direct_epochs(W: Array, b: Array, P: Array, T: Array, lr: float, epochs: int) -> Array:
    for _ in range(epochs):
        E = T - (W @ P + b)
        if np.mean(E * E) <= 0:
            break
        W, b = W + lr * E @ P.T, b + lr * E.sum(axis=1, keepdims=True)
    return W


@row("`train`, linear, 50 x 100,000, 1,000 epochs", "a direct NumPy loop", 50)
def _batch(scale: float) -> Result:
    random = np.random.default_rng(1)
    P = random.normal(size=(50, round(100_000 * scale)))
    T = random.normal(size=(1, 50)) @ P + random.normal(size=P.shape[1])
    net = newlin(P, 1, 0, lr := 0.01 * maxlinlr(P, "bias"))
    return race(
        lambda: train(net, P, T).IW[0, 0], lambda: _direct_epochs(net.IW[0, 0], net.b[0], P, T, lr, 1000), near(1e-9)
    )


@row("`train`, one epoch of the textbook's network, 1,000 calls", "bare NumPy epochs", 1 / 30)
def _one_epoch(scale: float) -> Result:
    P, T = np.array([[1, -1.2]]), np.array([[0.5, 1]])
    start = newlin([-2, 2], 1, [0], 1e-4)
    start.trainParam.epochs, count = 1, round(1000 * scale)

    def calls() -> Array:
        net = start
        for _ in range(count):
            net, _ = train(net, P, T)
        weights: Array = net.IW[0, 0]
        return weights

    return race(calls, lambda: _direct_epochs(start.IW[0, 0], start.b[0], P, T, 1e-4, count), near(1e-10))
