"""A linear neuron trained by the Widrow-Hoff rule.

Each epoch moves w and b a little way down the error surface. The steps are
long where the slope is steep and shrink near the bottom, so training stops at
a goal, just short of the exact solution. The start, w = 1 and b = -1, is the
textbook's.
"""

import numpy as np

from nntoolbox import errsurf, maxlinlr, newlin, newlind, plotep, plotes, plotperform, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import descent

with demo(__doc__):
    P, T = np.array([[1, -1.2]]), np.array([[0.5, 1]])
    values = np.linspace(-1, 1, 21)
    plotes(values, values, errsurf(P, T, values, values, "purelin"))

    start = newlin([-2, 2], 1, [0], 0.4 * maxlinlr(P, "bias"))
    start.IW[0, 0], start.b[0] = 1, -1
    start.trainParam.goal = 0.001
    trained, tr = train(start, P, T)

    # The same training, an epoch at a time, to see each step.
    path = descent(start, P, T, tr.num_epochs)
    plotep(*path)
    print("epoch         w         b   sum squared error")
    for epoch, (w, b, error) in enumerate(path.T):
        print(f"{epoch:5} {w:9.5f} {b:9.5f} {error:19.5f}")
    plotperform(tr)

    exact = newlind(P, T)
    print(f"\n{tr.stop} After {tr.num_epochs} epochs, w = {trained.IW[0, 0].item():.5f}, b = {trained.b[0].item():.5f}")
    print(f"The exact solution is w = {exact.IW[0, 0].item():.5f}, b = {exact.b[0].item():.5f}")
