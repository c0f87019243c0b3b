"""The training functions, side by side on one problem.

All start from the same weights and use the same gradient; they differ in the
step that they take. Plain descent (traingd) crawls. Momentum and an adaptive
rate (traingdx), or a step size per weight (trainrp), help. Conjugate gradients
(trainscg) and quasi-Newton steps (trainbfg) use the curvature, and
Levenberg-Marquardt (trainlm) is usually far ahead on a small network.
"""

import numpy as np

from nntoolbox import newff, rng, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import grid, hold, legend, semilogy, title, xlabel, ylabel

TRAINERS = ["traingd", "traingdx", "trainrp", "trainscg", "trainbfg", "trainlm"]

with demo(__doc__):
    rng(0)
    P = np.linspace(-1, 1, 41)[None]
    T = np.sin(np.pi * P) + 0.5 * np.sin(3 * np.pi * P)
    net = newff([-1, 1], [10, 1], ["tansig", "purelin"])

    print("trainer   epochs   mean squared error   why it stopped")
    for name in TRAINERS:
        net.trainFcn = name
        net.trainParam.epochs, net.trainParam.goal = 300, 1e-5
        _, tr = train(net, P, T)
        print(f"{name:9} {tr.num_epochs:6} {tr.perf[-1]:20.2e}   {tr.stop}")
        semilogy(tr.epoch, tr.perf, "LineWidth", 1.5)
        hold("on")

    legend(TRAINERS, "Location", "EastOutside")
    title("One network, six trainers")
    xlabel("Epoch")
    ylabel("Mean squared error")
    grid("on")
