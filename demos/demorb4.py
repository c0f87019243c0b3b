"""A spread that is too large: the neurons overlap too much.

With a spread of 100, every neuron answers almost 1 to every input. They differ
only in their last digits, so even huge weights cannot bend their sum into the
wave. newrb uses up all the samples and still misses the goal.
"""

import numpy as np

from nntoolbox import newrb
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import SAMPLED, plot_bumps, two_panels, wave

with demo(__doc__):
    net = newrb(SAMPLED, wave(SAMPLED), 0.001, 100)
    print(plot_bumps(net, *two_panels()))
    print(f"Largest output weight: {np.abs(net.LW[1, 0]).max():.1e}")
