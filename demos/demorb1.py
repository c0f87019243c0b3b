"""A radial basis network builds a curve from bumps.

Each hidden neuron answers only to inputs near its centre, and the output layer
adds up these bumps. newrb adds one neuron at a time until the error meets the
goal. The spread sets the bumps' width: they should overlap, but not all cover
everything. On a screen, slide it to both ends (demorb3 and demorb4).
"""

from nntoolbox import newrb
from nntoolbox.cli.demo_controls import Slider, live
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import SAMPLED, plot_bumps, two_panels, wave

with demo(__doc__):
    panels = two_panels()

    def show(spread: float, goal: float) -> str:
        return plot_bumps(newrb(SAMPLED, wave(SAMPLED), goal, spread), *panels)

    live(
        show,
        goal=Slider("Error goal", 0.001, 1e-5, 0.1, is_logarithmic=True),
        spread=Slider("Spread", 0.3, 0.01, 100, is_logarithmic=True),
    )
