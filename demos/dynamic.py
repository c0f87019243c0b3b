"""A NARX network models a system that has memory.

The system's output depends on its last two inputs and outputs. The network
learns with its loop open: it is given the true past outputs, and predicts one
step ahead. Then the loop is closed, so that it feeds on its own predictions,
and it must follow a new input signal from start to end with no help.
"""

import numpy as np

from nntoolbox import Cell, closeloop, con2seq, mse, narxnet, plotresponse, preparets, rand, rng, sim, train, view
from nntoolbox.cli.demo_options import demo


def experiment(steps: int) -> tuple[Cell, Cell]:
    """A random input that changes every ten steps, and the system's answer."""
    u, y = np.repeat(2 * rand(1, steps // 10)[0] - 1, 10), np.zeros(steps)
    for t in range(2, steps):
        y[t] = 1.2 * y[t - 1] - 0.6 * y[t - 2] + 0.4 * np.tanh(2 * u[t - 1]) + 0.1 * u[t - 2]
    return con2seq(u), con2seq(y)


with demo(__doc__):
    rng(0)
    U, Y = experiment(600)
    net = narxnet([1, 2], [1, 2], 6)
    net.trainParam.epochs = 100
    Xs, Xi, Ai, Ts = preparets(net, U, [], Y)
    net = train(net, Xs, Ts, Xi, Ai)

    U, Y = experiment(150)
    for name, model in (("One step ahead", net), ("Closed loop", closeloop(net))):
        Xs, Xi, Ai, Ts = preparets(model, U, [], Y)
        outputs = sim(model, Xs, Xi, Ai)
        print(f"{name:14}  mean squared error on a new signal: {mse(Ts, outputs):.1e}")
    plotresponse(Ts, outputs)
    view(model)
