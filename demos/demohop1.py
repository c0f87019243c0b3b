"""A Hopfield network of two neurons stores two patterns.

The outputs are fed back as the next inputs. newhop designs the weights so that
each pattern is a stable state: started there, the network stays, and started
elsewhere, it slides to the nearer one. That is recall from a rough cue.
"""

import numpy as np

from nntoolbox import newhop, rands, rng
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_states, print_ends, settle

with demo(__doc__):
    rng(0)
    T = np.array([[1.0, -1], [-1, 1]])
    net = newhop(T)

    paths = settle(net, rands(2, 20))
    print_ends("Started at the patterns", settle(net, T), T)
    print_ends("Started at random", paths, T)
    plot_states("Two stable states", T, (paths, "b"))
