"""Radial basis networks: demorb1 and then demorb3."""

from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import demorb1, demorb3

with demo(__doc__):
    demorb1()
    demorb3()
