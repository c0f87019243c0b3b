"""A competitive layer finds clusters without a teacher.

The neuron whose weights are nearest to an input wins, and moves towards it.
All start in the middle. A bias that favours those that seldom win gives each
its turn, so each ends at the centre of a cluster, and answers for it.
"""

import numpy as np

from nntoolbox import dist, minmax, newc, plotvec, randn, rng, sim, train, vec2ind
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import hold, plot, title, xlabel, ylabel

with demo(__doc__):
    rng(0)
    centres = np.array([[0.0, 0.1, 1, 0.9, 0.5], [0.1, 1, 0, 0.9, 1.6]])
    P = np.repeat(centres, 20, axis=1) + 0.07 * randn(2, 100)
    start = newc(minmax(P), 5, 0.05)
    start.trainParam.epochs = 20
    net = train(start, P)

    winners = vec2ind(sim(net, P))
    plotvec(P, winners)
    hold("on")
    plot(*start.IW[0, 0].T, "ko")
    plot(*net.IW[0, 0].T, "ko", "MarkerFaceColor", "k")
    title("Weights before (hollow) and after (filled)")
    xlabel("P(1)")
    ylabel("P(2)")

    print("Samples won by each neuron:", *np.bincount(winners[0].astype(int))[1:])
    print(f"Farthest that a cluster's centre is from a neuron: {dist(net.IW[0, 0], centres).min(axis=0).max():.3f}")
