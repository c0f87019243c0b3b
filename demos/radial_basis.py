"""A radial basis network builds a curve from bumps.

Each hidden neuron answers only to inputs near its centre, and the output layer
adds up these bumps. newrb adds one neuron at a time until the error meets the
goal. The spread sets the bumps' width. If they are too narrow, nearly every
sample needs its own, and the curve sags between the samples.
"""

import numpy as np

from nntoolbox import mse, newrb, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import legend, plot, subplot, title, xlabel, ylabel


def wave(x: np.ndarray) -> np.ndarray:
    return np.asarray(np.sin(5 * x) * np.exp(-x))


with demo(__doc__):
    P, fine = np.linspace(-1, 1, 21)[None], np.linspace(-1, 1, 401)[None]

    for panel, spread in enumerate([0.4, 0.02], 1):
        net = newrb(P, wave(P), 1e-3, spread)
        neurons = net.layers[0].size
        on_samples, between = (mse(wave(x) - sim(net, x)) for x in (P, fine))
        print(f"Spread {spread}: {neurons} neurons, error {on_samples:.4f} on the samples and {between:.4f} between\n")

        subplot(2, 1, panel)
        plot(P, wave(P), "ko", fine, sim(net, fine), "b-")
        title(f"Spread {spread}: {neurons} neurons")
        legend("Samples", "Network")
        ylabel("Output")
    xlabel("Input")
