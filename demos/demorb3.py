"""A spread that is too small: the neurons do not overlap.

The samples are 0.1 apart, and a bump with a spread of 0.02 reaches none but
its own. So nearly every sample needs a neuron. The goal is met, yet between
the samples the curve falls back to the bias: it has learnt nothing of them.
"""

from nntoolbox import newrb
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import SAMPLED, plot_bumps, two_panels, wave

with demo(__doc__):
    net = newrb(SAMPLED, wave(SAMPLED), 0.001, 0.02)
    print(plot_bumps(net, *two_panels()))
