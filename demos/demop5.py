"""The normalised perceptron rule is not slowed by an outlier.

learnpn divides each correction by the length of its input, so every sample
turns the line equally hard, however far out it lies. The problem is demop4's.
"""

import numpy as np

from nntoolbox import sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import learn_with_outlier, plot_outlier

with demo(__doc__):
    for rule in ("learnp", "learnpn"):
        net, P, T, epochs = learn_with_outlier(rule, 500)
        print(f"{rule + ':':8} solved at epoch {epochs:3}, with {np.sum(sim(net, P) != T)} mistakes")
    plot_outlier(net, P, T)
