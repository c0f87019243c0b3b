"""System identification: a linear neuron copies an unknown filter.

Record what goes into a system and what comes out, and let newlind fit the
output from the present and past inputs. Its weights are then the system's own
coefficients, though the record is noisy, so it also answers a new signal right.
"""

import numpy as np

from nntoolbox import con2seq, newlind, randn, rng, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_signals, rms, sequences

with demo(__doc__):
    rng(0)
    system, time = [0.8, -0.5, 0.3], np.arange(200.0)
    signal = randn(1, 200)[0]
    measured = np.convolve(signal, system)[:200] + 0.05 * randn(1, 200)[0]

    # The first two inputs fill the delay line.
    net = newlind(*sequences(signal[2:], measured[2:], signal[:2]))
    print("System: ", *(f"{weight:6.3f}" for weight in system))
    print("Weights:", *(f"{weight:6.3f}" for weight in net.IW[0, 0].flat))

    new = np.sin(time**2 / 400)
    outputs = {"Network": sim(net, con2seq(new))}
    (errors,) = plot_signals("A new signal", time, np.convolve(new, system)[:200], outputs)
    print(f"On a new signal: rms error {rms(errors):.4f}")
