"""A generalised regression network averages the nearby targets.

newgrnn puts a neuron on every sample, and needs no training. Its answer is the
mean of the targets, weighted by how near their inputs are. A small spread
copies the nearest sample, noise and all. A large one flattens the curve
towards the mean of all. One that spans a few samples smooths the noise away.
"""

import numpy as np

from nntoolbox import mse, newgrnn, randn, rng, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import hold, legend, plot, xlabel, ylabel

with demo(__doc__):
    rng(0)
    P, fine = np.linspace(0, 6, 41)[None], np.linspace(0, 6, 301)[None]
    T = np.sin(P) + 0.25 * randn(1, 41)
    plot(P, T, "ko", fine, np.sin(fine), "k:")
    hold("on")

    spreads = 0.03, 0.4, 3
    for spread in spreads:
        net = newgrnn(P, T, spread)
        plot(fine, sim(net, fine), "LineWidth", 1.5)
        on_samples, from_truth = mse(T - sim(net, P)), mse(np.sin(fine) - sim(net, fine))
        print(f"Spread {spread}: error {on_samples:.4f} on the samples, {from_truth:.4f} from the true function")
    legend(["Samples", "True function", *(f"Spread {spread}" for spread in spreads)])
    xlabel("Input")
    ylabel("Output")
