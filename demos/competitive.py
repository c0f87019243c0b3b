"""Competitive learning: democ1, demolvq1 and then demosm2."""

from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import democ1, demolvq1, demosm2

with demo(__doc__):
    democ1()
    demolvq1()
    demosm2()
