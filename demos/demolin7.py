"""A learning rate that is too large.

A step overshoots the bottom of the error surface once the rate passes
maxlinlr. Up to twice that, it still lands lower than it started, and the path
zigzags in. Beyond, each step lands higher than the last, and the path climbs
out of the valley. Find the limit yourself, with the slider or --rate, and drag
the start to see that the limit does not depend on it.
"""

import numpy as np

from nntoolbox import Network, errsurf, maxlinlr, newlin, newlind, plotep, plotes, plotperf, sim, train
from nntoolbox.cli.demo_controls import Points, Slider, live
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import descent, mark_solution
from nntoolbox.core.arrays import Array

EPOCHS = 20

with demo(__doc__, rate=(2.25, "the learning rate, as a multiple of maxlinlr")) as options:
    P, T = np.array([[1, -1.2]]), np.array([[0.5, 1]])
    values = np.linspace(-2, 2, 11)
    panels = plotes(values, values, errsurf(P, T, values, values, "purelin")).axes
    exact = newlind(P, T)
    mark_solution(plotep(exact.IW[0, 0], exact.b[0], 0))

    def neuron(rate: float) -> Network:
        net = newlin([-2, 2], 1, [0], rate * maxlinlr(P, "bias"))
        net.trainParam.epochs = EPOCHS
        return net

    def show(start: Array, rate: float) -> str:
        net = neuron(rate)
        net.IW[0, 0], net.b[0] = start
        path = descent(net, P, T, EPOCHS)
        plotep(*path, ax=panels)
        errors = path[2]
        verdict = "fell" if errors[-1] <= errors.min() + 1e-12 else "grows: this rate is unstable"
        return f"Sum squared error: {errors[0]:.4g} at first, {errors[-1]:.4g} at epoch {EPOCHS}. It {verdict}."

    print(f"Learning rate: {options.rate:g} x maxlinlr = {options.rate * maxlinlr(P, 'bias'):.4f}")
    live(show, start=Points(panels[1], [[0], [0]]), rate=Slider("Rate / maxlinlr", options.rate, 0.05, 2.5))

    net, tr = train(neuron(options.rate), P, T)
    plotperf(tr, [], f"{options.rate:g} x maxlinlr")
    print(f"The input -1.2 gives {sim(net, -1.2).item():.6g}; its target is 1.")
    print(f"The solution by newlind gives {sim(exact, -1.2).item():.4f}.")
