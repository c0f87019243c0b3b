"""Linear prediction: the next value of a signal from its last four.

A tapped delay line turns the past into inputs, and newlind designs the weights
in one step. Each sine wave takes two taps, so four predict this pair of waves
exactly, as soon as the line has filled. Two taps are too few.
"""

import numpy as np

from nntoolbox import con2seq, newlind, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_signals, rms

with demo(__doc__):
    time = np.arange(200) / 40
    signal = np.sin(2 * np.pi * time) + 0.5 * np.sin(14 * np.pi * time)

    predictions = {}
    for taps in (2, 4):
        past = np.array([np.r_[np.zeros(delay), signal[:-delay]] for delay in range(1, taps + 1)])
        net = newlind(past[:, taps:], signal[taps:])
        predictions[f"{taps} taps"] = con2seq(sim(net, past))
        print(f"Weights of {taps} taps:", *(f"{weight:.3f}" for weight in net.IW[0, 0].flat))

    for name, errors in zip(predictions, plot_signals("Prediction", time, signal, predictions), strict=True):
        print(f"{name}: rms error {rms(errors[4:]):.4f} once the line has filled")
