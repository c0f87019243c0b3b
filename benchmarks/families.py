"""Maps, radial basis networks and dynamic networks."""

import warnings
from functools import partial
from typing import Any

import numpy as np
from harness import Result, race, row
from problems import near

from nntoolbox import (
    Network,
    cell2mat,
    con2seq,
    dist,
    minmax,
    newelm,
    newnarx,
    newrb,
    newsom,
    rng,
    selforgmap,
    setwb,
    sim,
    train,
)  # fmt: skip
from nntoolbox.core.arrays import Array


def _map(batch: bool, scale: float) -> Result:
    """The schedules differ, so the mean distances to the nearest neuron must be within 25%."""
    from minisom import MiniSom

    P = np.random.default_rng(1).random((4, round(2000 * scale)))
    net = (
        selforgmap([10, 10], 15) if batch else newsom(minmax(P), [10, 10], "gridtop", "dist", 0.5, round(9000 * scale))
    )
    net.trainParam.epochs = epochs = 20 if batch else 5
    rows = P.T.copy()

    def theirs() -> Any:
        som = MiniSom(10, 10, 4, sigma=1.5, random_seed=1)
        som.random_weights_init(rows)
        if batch:
            som.train_batch_offline(rows, epochs)
        else:
            som.train(rows, epochs * len(rows), random_order=True)
        return som.get_weights().reshape(100, 4)

    return race(lambda: train(net, P).IW[0, 0], theirs, lambda *W: near(0.25)(*(dist(w, P).min(0).mean() for w in W)))


row("self-organising map, 10 x 10, online", "MiniSom", 4)(partial(_map, False))
row("self-organising map, 10 x 10, batch", "MiniSom", 50)(partial(_map, True))


def _direct_newrb(P: Array, T: Array, spread: float, neurons: int) -> Any:
    responses = 0.5 ** (((P[:, :, None] - P[:, None]) ** 2).sum(axis=0) / spread**2)
    left, chosen = responses, []
    for _ in range(neurons):
        with np.errstate(all="ignore"):
            merits = (T[0] @ left) ** 2 / (left * left).sum(axis=0)
        merits[chosen] = -1
        chosen.append(best := int(np.nanargmax(merits)))
        column = left[:, best]
        left = left - np.outer(column, column @ left / (column @ column))
        design = np.c_[responses[:, chosen], np.ones(P.shape[1])]
        fitted = design @ np.linalg.lstsq(design, T[0])[0]
    return fitted


@row("`newrb`, 1,000 samples to 200 neurons", "a direct NumPy loop", 10)
def _radial(scale: float) -> Result:
    P = np.random.default_rng(1).uniform(-1, 1, (3, round(1000 * scale)))
    T = np.sin(4 * P).prod(axis=0, keepdims=True)
    return race(lambda: newrb(P, T, 0, 0.4, 200)(P), lambda: _direct_newrb(P, T, 0.4, 200), near(1e-6))


def _narx(steps: int) -> tuple[Network, Any, Array, Array]:
    """The same closed loop in both libraries, with data that already have pyrenn's scale."""
    import pyrenn

    random = np.random.default_rng(1)
    u, y = np.sin(np.arange(steps) / 5) * random.uniform(0.5, 1, steps), np.zeros(steps)
    for k in range(2, steps):
        y[k] = 0.5 * y[k - 1] - 0.2 * y[k - 2] + np.tanh(2 * u[k - 1]) + 0.01 * random.normal()
    net = newnarx([[-1, 1]], [1, 2], [1, 2], [10, 1], ["tansig", "purelin"])
    net = setwb(net, random.uniform(-0.3, 0.3, net.numWeightElements))
    theirs = pyrenn.CreateNN([1, 10, 1], dIn=[1, 2], dOut=[1, 2])
    parts = net.IW[0, 0], net.LW[0, 1], net.b[0], net.LW[1, 0], net.b[1]
    theirs.update(w=np.concatenate([part.ravel("F") for part in parts]), normP=np.ones(1), normY=np.ones(1))
    return net, theirs, u[None] / np.abs(u).max(), y[None] / np.abs(y).max()


@row("`sim`, closed-loop NARX, 10,000 steps", "pyrenn", 10)
def _narx_sim(scale: float) -> Result:
    import pyrenn

    net, theirs, u, _ = _narx(round(10_000 * scale))
    return race(lambda: cell2mat(sim(net, con2seq(u))), lambda: pyrenn.NNOut(u, theirs), near(1e-9))


@row("`sim`, Elman, 10,000 steps", "PyTorch", 4.5)
def _elman(scale: float) -> Result:
    import torch

    rng(1)
    net, u = newelm([[-1, 1]], [10, 1], ["tansig", "purelin"]), np.sin(np.arange(round(10_000 * scale)) / 5)
    net.LW[0, 0] *= 0.5
    rnn, head = torch.nn.RNN(1, 10, dtype=torch.float64), torch.nn.Linear(10, 1, dtype=torch.float64)
    values = net.IW[0, 0], net.LW[0, 0], net.b[0][:, 0], np.zeros(10), net.LW[1, 0], net.b[1][:, 0]
    for parameter, value in zip([*rnn.parameters(), *head.parameters()], values, strict=True):
        parameter.data = torch.tensor(value)

    def theirs() -> Any:
        with torch.inference_mode():
            return head(rnn(torch.tensor(u[:, None]))[0]).numpy()

    return race(lambda: cell2mat(sim(net, con2seq(u))), theirs, near(1e-8))


@row("`trainlm`, closed-loop NARX, 500 steps", "pyrenn", 35)
def _narx_lm(scale: float) -> Result:
    import pyrenn

    net, theirs, u, y = _narx(steps := round(500 * scale))
    net.trainParam.epochs, net.trainParam.mu = 10, 3 / steps

    def their_outputs() -> Any:
        with warnings.catch_warnings(action="ignore"):
            return pyrenn.NNOut(u, pyrenn.train_LM(u, y, dict(theirs), k_max=10))

    return race(lambda: cell2mat(train(net, con2seq(u), con2seq(y))(con2seq(u))), their_outputs, near(1e-3))
