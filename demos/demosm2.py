"""A sheet of neurons spreads itself over a square.

Each neuron of a two-dimensional map comes to stand for a patch of the inputs,
and neighbours in the map stand for neighbouring patches. So the map keeps the
inputs' layout: an input's nearest two neurons are nearly always neighbours.
"""

import numpy as np

from nntoolbox import dist, plotsomhits, plotsompos, rand, rng, selforgmap, train
from nntoolbox.cli.demo_options import demo

with demo(__doc__):
    rng(0)
    P = rand(2, 600)
    net = train(selforgmap([5, 6]), P)
    plotsompos(net, P)
    plotsomhits(net, P)

    distances = dist(net.IW[0, 0], P)
    nearest, second = np.argsort(distances, axis=0)[:2]
    print(f"Neurons that win some input: {len(set(nearest))} of 30")
    print(f"Mean distance from an input to its neuron: {distances.min(axis=0).mean():.3f}")
    print(f"Inputs whose nearest two are neighbours: {np.mean(net.layers[0].distances[nearest, second] == 1):.0%}")
