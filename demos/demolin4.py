"""A linear neuron on a problem that is not linear.

No straight line passes through these four samples, so the bottom of the error
surface lies above zero. Training still finds the bottom: the best line in the
least-squares sense, which is the one that newlind designs.
"""

import numpy as np

from nntoolbox import errsurf, maxlinlr, newlin, newlind, plotep, plotes, plotfit, sim, sumsqr, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import descent

with demo(__doc__):
    P, T = np.array([[1, 1.5, 3, -1.2]]), np.array([[0.5, 1.1, 3, -1]])
    values = np.linspace(-2, 2, 21)
    plotes(values, values, errsurf(P, T, values, values, "purelin"), [20, 35])

    net = newlin([-2, 3], 1, [0], maxlinlr(P, "bias"))
    net.IW[0, 0], net.b[0] = -1.5, 1.5
    net.trainParam.epochs = 50
    plotep(*descent(net, P, T, 50))
    net = train(net, P, T)
    plotfit(net, P, T)

    for name, found in (("Trained", net), ("Designed", newlind(P, T))):
        w, b, error = found.IW[0, 0].item(), found.b[0].item(), sumsqr(T - sim(found, P))
        print(f"{name:8}  w = {w:.4f}, b = {b:.4f}, sum squared error = {error:.4f}")
    print(f"The input -1.2 gives {sim(net, -1.2).item():.4f}; its target is -1.")
