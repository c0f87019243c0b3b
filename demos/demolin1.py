"""A linear neuron designed in one step.

A linear neuron computes a = w p + b. Its sum of squared errors is a bowl over
the plane of w and b, so it has one lowest point. newlind finds that point by
least squares, with no training. Two samples fix a line, so here the error
there is zero.

Training only creeps towards the same point. On a screen, drag its start and
slide its rate: the path changes, and the point that it heads for does not.
"""

import numpy as np

from nntoolbox import errsurf, maxlinlr, newlin, newlind, plotep, plotes, sim, sumsqr
from nntoolbox.cli.demo_controls import Points, Slider, live
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import descent, mark_solution
from nntoolbox.core.arrays import Array

with demo(__doc__):
    P, T = np.array([[1, -1.2]]), np.array([[0.5, 1]])
    values = np.linspace(-1, 1, 21)
    panels = plotes(values, values, errsurf(P, T, values, values, "purelin")).axes

    net = newlind(P, T)
    w, b, error = net.IW[0, 0].item(), net.b[0].item(), sumsqr(T - sim(net, P))
    mark_solution(plotep(w, b, error))

    print(f"w = {w:.5f}, b = {b:.5f}")
    print(f"Sum of squared errors: {error:.5f}")
    print(f"The input -1.2 gives {sim(net, -1.2).item():.4f}; its target is 1.")

    def show(start: Array, rate: float) -> str:
        learner = newlin([-2, 2], 1, [0], rate * maxlinlr(P, "bias"))
        learner.IW[0, 0], learner.b[0] = start
        path = descent(learner, P, T, 10)
        plotep(*path, ax=panels)
        return "Ten epochs of training get to w = {:.3f}, b = {:.3f}, with an error of {:.2g}.".format(*path[:, -1])

    live(show, start=Points(panels[1], [[0.7], [-0.7]]), rate=Slider("Rate / maxlinlr", 0.2, 0.01, 1))
