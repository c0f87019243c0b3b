"""A linear neuron with too few samples.

One sample cannot fix two unknowns: every w and b with w + b = 0.5 fits it, so
the error surface is a valley with a level floor. Training goes straight down
to the nearest point of the floor, and so depends on where it starts. newlind
picks yet another point. All are right at the sample and disagree elsewhere.
"""

import numpy as np

from nntoolbox import errsurf, maxlinlr, newlin, newlind, plotep, plotes, sim, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import descent

with demo(__doc__):
    P, T = np.array([[1.0]]), np.array([[0.5]])
    values = np.linspace(-1, 1, 21)
    plotes(values, values, errsurf(P, T, values, values, "purelin"), [55, 35])

    solutions = {"newlind": newlind(P, T)}
    plotep(solutions["newlind"].IW[0, 0], solutions["newlind"].b[0], 0)
    for w, b in ((0, 0), (-0.9, 0.3), (0.3, -0.9)):
        net = newlin([-2, 2], 1, [0], 0.5 * maxlinlr(P, "bias"))
        net.IW[0, 0], net.b[0] = w, b
        net.trainParam.epochs = 20
        plotep(*descent(net, P, T, 20))
        solutions[f"from ({w}, {b})"] = train(net, P, T)

    print("solution                w       b   at p = 1  at p = -1")
    for name, net in solutions.items():
        seen, unseen = sim(net, [1, -1]).ravel()
        print(f"{name:17} {net.IW[0, 0].item():7.3f} {net.b[0].item():7.3f} {seen:10.3f} {unseen:10.3f}")
