"""An Elman network tells the amplitude of a wave.

One value of a wave does not give its amplitude: a small wave's crest is a large
wave's flank. It takes memory. An Elman network's hidden layer sees its own last
output, and learns to hold what matters. The same network without that loop
cannot. Both are then tried on amplitudes that they have not met.
"""

import numpy as np

from nntoolbox import newelm, newff, rng, sim, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_signals, rms, sequences

with demo(__doc__):
    rng(0)
    time, T = np.arange(240.0), np.repeat([1, 2, 1.5, 1, 1.75, 1.25, 2, 1], 30)
    new = np.repeat([1.2, 1.8, 1.4, 1.9, 1.1, 1.7], 40)
    P, targets, new_wave = sequences(T * np.sin(time), T, new * np.sin(time))

    outputs = {}
    for name, build in (("No memory", newff), ("Elman", newelm)):
        net = build([[-2, 2]], [6, 1], ["tansig", "purelin"], "trainlm")
        net.trainParam.epochs = 60
        outputs[name] = sim(train(net, P, targets), new_wave)

    for name, errors in zip(outputs, plot_signals("New amplitudes", time, new, outputs), strict=True):
        print(f"{name}: rms error {rms(errors):.3f}")
