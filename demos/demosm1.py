"""A chain of neurons lays itself along a curve.

In a self-organising map, the winner drags its neighbours along. So the neurons
not only spread over the inputs, but do so in order: walk along the curve, and
the winners follow one another along the chain.
"""

import numpy as np

from nntoolbox import minmax, newsom, plotsom, rng, sim, train, vec2ind
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import axis, hold, plot

with demo(__doc__):
    rng(0)
    angles = np.linspace(0, np.pi, 100)
    P = np.array([np.cos(angles), np.sin(angles)])
    net = newsom(minmax(P), [10])
    net.trainParam.epochs = 25
    net = train(net, P)

    plot(*P, "g.")
    hold("on")
    plotsom(net.IW[0, 0], net.layers[0].distances)
    axis("equal")

    winners = vec2ind(sim(net, P))[0].astype(int)
    print("Winners along the curve:", *winners[np.diff(winners, prepend=0) != 0])
