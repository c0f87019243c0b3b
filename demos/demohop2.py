"""A Hopfield network can balance between its patterns.

A start that is exactly as far from one pattern as from the other is drawn to
neither, and ends in the middle, which was never stored. That equilibrium is
unstable: the least nudge tips the network into a pattern.
"""

import numpy as np

from nntoolbox import newhop
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_states, print_ends, settle

with demo(__doc__):
    T = np.array([[1.0, -1], [-1, 1]])
    net = newhop(T)

    starts = np.tile([-0.9, -0.5, 0.5, 0.9], (2, 1))
    balanced, nudged = settle(net, starts), settle(net, starts + 0.02 * np.array([[-1, -1, 1, 1], [0, 0, 0, 0]]))
    print_ends("Started on the diagonal (black)", balanced, T)
    print_ends("Nudged by 0.02 (blue)", nudged, T)
    plot_states("An unstable equilibrium", T, (nudged, "b"), (balanced, "k"))
