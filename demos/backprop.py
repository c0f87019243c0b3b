"""Backpropagation, step by step, in the textbook's 2-2-1 network.

Every neuron is a logistic sigmoid and every weight starts at 0.5. Unlike the
toolbox's usual networks, this one has no biases and does no scaling: the
samples were divided by their largest values beforehand.

The error flows backwards. The output neuron's local gradient is
(y - t) y (1 - y); a hidden neuron's is h (1 - h) times its outgoing weight
times that. Each weight then falls by 0.2 x its input x its neuron's gradient.

The textbook descends E = e^2 / 2, whose slope is e. The toolbox descends the
mean square e^2, whose slope is 2e. So the textbook's rate of 0.2 is lr = 0.1.
"""

import numpy as np

from nntoolbox import logsig, newff, plotperform, sim, train, view
from nntoolbox.cli.demo_options import demo


def show(name: str, values: np.ndarray, digits: int = 4) -> None:
    print(f"  {name:22}", *(f"{value:.{digits}f}" for value in values.flat))


with demo(__doc__):
    P = np.array([[1, 2, 4], [0, 1, 2]]) / np.array([[4], [2]])
    T = np.array([[2, 6, 16]]) / 16

    net = newff([[0, 1], [0, 1]], [2, 1], ["logsig", "logsig"], "traingd")
    net.biasConnect = [0, 0]
    net.IW[0, 0], net.LW[1, 0] = np.full((2, 2), 0.5), np.full((1, 2), 0.5)
    net.trainParam.lr, net.trainParam.epochs = 0.1, 1
    view(net)

    for sample in range(3):
        p, t = P[:, [sample]], T[:, [sample]]
        hidden, y = logsig(net.IW[0, 0] @ p), sim(net, p)
        gradient = (y - t) * y * (1 - y)
        print(f"Sample {sample + 1}: inputs {p[0, 0]:g} and {p[1, 0]:g}, target {t.item():g}")
        show("hidden outputs", hidden)
        show("output", y)
        show("output gradient", gradient)
        show("hidden gradients", hidden * (1 - hidden) * net.LW[1, 0].T * gradient, 5)
        net = train(net, p, t)
        show("new hidden weights", net.IW[0, 0])
        show("new output weights", net.LW[1, 0])
        show("output with those", sim(net, p))

    # trainc goes on in the same way: one correction for each sample, in turn.
    net.trainFcn = "trainc"
    for weight in (net.inputWeights[0, 0], net.layerWeights[1, 0]):
        weight.learnFcn = "learngd"
        weight.learnParam.lr = 0.1
    net.trainParam.epochs = 500
    net, tr = train(net, P, T)
    plotperform(tr)
    print(f"\n{tr.num_epochs} more cycles take the mean squared error from {tr.perf[0]:.4f} to {tr.perf[-1]:.4f}.")
    show("targets", T)
    show("outputs", sim(net, P))
    print("The error levels out: the hidden neurons start alike and so stay alike, and there is no bias to help.")
    print("That is why real networks start from random weights.")
