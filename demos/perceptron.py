"""Perceptrons: demop1 and then demop6."""

from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import demop1, demop6

with demo(__doc__):
    demop1()
    demop6()
