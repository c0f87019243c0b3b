"""Adaptive identification keeps up with a system that drifts.

After step 150, the system's first coefficient sinks from 0.8 to -0.4. A model
designed from the early record, as in applin3, gets worse and worse. One that
adapts at every step lags only a little, and its weights tell the system's.
"""

import numpy as np

from nntoolbox import adapt, newlin, newlind, rands, rng, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_signals, rms, sequences

with demo(__doc__):
    rng(0)
    time, signal = np.arange(400.0), rands(1, 400)[0]
    target = np.interp(time, [150, 350], [0.8, -0.4]) * signal - 0.5 * np.r_[0, signal[:-1]]
    P, T = sequences(signal, target)

    designed = newlind(*sequences(signal[1:150], target[1:150], signal[:1]))
    net, Y, E = adapt(newlin([-1, 1], 1, [0, 1], 0.3), P, T)

    outputs = {"Designed": sim(designed, P), "Adaptive": Y}
    print("rms error   before the drift   during it   after it")
    for name, errors in zip(outputs, plot_signals("A system that drifts", time, target, outputs), strict=True):
        print(f"{name + ':':11} {rms(errors[100:150]):16.4f} {rms(errors[150:350]):11.4f} {rms(errors[-25:]):10.4f}")
    print("Final weights:", *(f"{weight:.3f}" for weight in net.IW[0, 0].flat), "(the system's are -0.4 and -0.5)")
