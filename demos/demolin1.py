"""A linear neuron designed in one step.

A linear neuron computes a = w p + b. Its sum of squared errors is a bowl over
the plane of w and b, so it has one lowest point. newlind finds that point by
least squares, with no training. Two samples fix a line, so here the error
there is zero.
"""

import numpy as np

from nntoolbox import errsurf, newlind, plotep, plotes, sim, sumsqr
from nntoolbox.cli.demo_options import demo

with demo(__doc__):
    P, T = np.array([[1, -1.2]]), np.array([[0.5, 1]])
    values = np.linspace(-1, 1, 21)
    plotes(values, values, errsurf(P, T, values, values, "purelin"))

    net = newlind(P, T)
    w, b, error = net.IW[0, 0].item(), net.b[0].item(), sumsqr(T - sim(net, P))
    plotep(w, b, error)

    print(f"w = {w:.5f}, b = {b:.5f}")
    print(f"Sum of squared errors: {error:.5f}")
    print(f"The input -1.2 gives {sim(net, -1.2).item():.4f}; its target is 1.")
