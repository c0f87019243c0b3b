"""A Hopfield network has stable states that nobody stored.

newhop makes every pattern stable, but cannot keep all other states from being
so. With four patterns in five neurons, some starts end in such a spurious
state. Unlike demohop2's equilibrium, it survives a nudge: it is a false memory.
"""

import numpy as np

from nntoolbox import dist, hintonw, newhop, rands, rng
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import print_ends, settle
from nntoolbox.matlab import figure, subplot, title, xlabel

with demo(__doc__):
    rng(0)
    T = np.array([[1.0, 1, 1, -1, -1], [1, -1, -1, 1, -1], [-1, 1, -1, 1, 1], [-1, -1, 1, 1, 1]]).T
    net = newhop(T)

    paths = settle(net, rands(5, 200), 200)
    print_ends("Started at random", paths, T)
    ends = paths[:, :, -1]
    spurious = ends[:, dist(T.T, ends).min(axis=0) > 0.1]
    again = settle(net, spurious + 0.1 * rands(*spurious.shape))[:, :, -1]
    returned = np.sum(np.abs(again - spurious).max(axis=0) < 0.01)
    print(f"Nudged out of a spurious state, {returned} of {spurious.shape[1]} fall back into it.")

    figure("Position", [0, 0, 760, 400])
    for panel, (name, states) in enumerate([("Stored", T), ("Spurious", np.unique(spurious.round(2), axis=1))], 1):
        subplot(1, 2, panel)
        hintonw(states)
        title(f"{name} (green: 1, red: -1)")
        xlabel("State")
