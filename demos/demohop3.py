"""A Hopfield network of three neurons: the states fill a cube.

The stored patterns are two of its corners, and each draws in the half of the
cube that is nearer to it. Starts on the plane between the halves end at an
unstable equilibrium, midway between the patterns.
"""

import numpy as np

from nntoolbox import newhop, rands, rng
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_states, print_ends, settle
from nntoolbox.matlab import zlabel

with demo(__doc__):
    rng(0)
    T = np.array([[1.0, -1], [1, 1], [-1, 1]])
    net = newhop(T)

    paths, balanced = settle(net, rands(3, 16)), settle(net, [[-0.8, 0.8, 0.4], [-0.8, -0.5, -1], [-0.8, 0.8, 0.4]])
    print_ends("Started at random (blue)", paths, T)
    print_ends("Started on the plane between (black)", balanced, T)
    plot_states("Three neurons", T, (paths, "b"), (balanced, "k"))
    zlabel("a(3)")
