"""A linear neuron whose inputs depend on each other.

Three samples and three unknowns (two weights and a bias) would usually give an
exact fit. But the middle sample here is the mean of the other two, so a linear
neuron must answer it with the mean of their outputs, and the targets do not
follow that rule. Training levels out at the least error that is possible.

newlind finds that error in one step, and warns that the inputs are dependent.
"""

import numpy as np

from nntoolbox import maxlinlr, minmax, mse, newlin, newlind, plotperform, sim, train
from nntoolbox.cli.demo_options import demo

with demo(__doc__):
    P, T = np.array([[1.0, 2, 3], [4, 5, 6]]), np.array([[0.5, 1, -1]])

    net = newlin(minmax(P), 1, [0], maxlinlr(P, "bias"))
    net.trainParam.epochs, net.trainParam.goal = 500, 0.001
    net, tr = train(net, P, T)
    plotperform(tr)

    print(f"{tr.stop} Mean squared error: {tr.perf[-1]:.4f}")
    print(f"The least possible, by newlind: {mse(T - sim(newlind(P, T), P)):.4f}")
    print("Targets:", *(f"{value:7.4f}" for value in T[0]))
    print("Outputs:", *(f"{value:7.4f}" for value in sim(net, P)[0]))
