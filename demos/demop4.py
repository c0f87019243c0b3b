"""An outlier slows the perceptron down.

The rule adds a wrongly answered input to the weights. One very long input
makes the weights very long, and the short inputs then need many corrections to
turn them. A line is still found, but the farther the outlier, the later.
demop5 has the cure.
"""

import numpy as np

from nntoolbox import sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import learn_with_outlier, plot_outlier

with demo(__doc__):
    for distance in (1, 100, 500):
        net, P, T, epochs = learn_with_outlier("learnp", distance)
        print(f"Fifth sample at {distance:3}: solved at epoch {epochs:3}, with {np.sum(sim(net, P) != T)} mistakes")
    plot_outlier(net, P, T)
