"""A learning rate that is too large.

A step overshoots the bottom of the error surface once the rate passes
maxlinlr. Up to twice that, it still lands lower than it started, and the path
zigzags in. Beyond, each step lands higher than the last, and the path climbs
out of the valley. Use --rate to find the limit yourself.
"""

import numpy as np

from nntoolbox import errsurf, maxlinlr, newlin, newlind, plotep, plotes, plotperf, sim, sumsqr, train
from nntoolbox.cli.demo_options import demo

EPOCHS = 20

with demo(__doc__, rate=(2.25, "the learning rate, as a multiple of maxlinlr")) as options:
    P, T = np.array([[1, -1.2]]), np.array([[0.5, 1]])
    values = np.linspace(-2, 2, 11)
    surface = plotes(values, values, errsurf(P, T, values, values, "purelin"))

    start = newlin([-2, 2], 1, [0], options.rate * maxlinlr(P, "bias"))
    net, path = start.copy(), plotep(0, 0, sumsqr(T))
    net.trainParam.epochs = 1
    for _ in range(EPOCHS):
        net = train(net, P, T)
        path = plotep(net.IW[0, 0], net.b[0], sumsqr(T - sim(net, P)), path)

    exact = newlind(P, T)
    solution = plotep(exact.IW[0, 0], exact.b[0], 0)
    for dot in solution[2:]:
        dot.set(marker="*", markersize=14, markerfacecolor="gold")
    surface.axes[1].legend([path[1], solution[3]], ["Training, from (0, 0)", "Solution by newlind"])

    start.trainParam.epochs = EPOCHS
    net, tr = train(start, P, T)
    plotperf(tr)

    verdict = "grew: this rate is unstable" if tr.perf[-1] > tr.perf[0] else "fell"
    print(f"Learning rate: {options.rate:g} x maxlinlr = {options.rate * maxlinlr(P, 'bias'):.4f}")
    print(f"Mean squared error: {tr.perf[0]:.4g} at first, {tr.perf[-1]:.4g} at epoch {tr.num_epochs}. It {verdict}.")
    print(f"The input -1.2 gives {sim(net, -1.2).item():.4f}; its target is 1.")
    print(f"The solution by newlind gives {sim(exact, -1.2).item():.4f}.")
