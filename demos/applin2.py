"""Adaptive prediction follows a signal that changes.

The neuron predicts each value from the last five, and adapt corrects it after
every step. When the frequency doubles, the error jumps and dies away again.
A copy that stops learning at that moment stays wrong.
"""

import numpy as np

from nntoolbox import adapt, cell2mat, con2seq, newlin, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.cli.demo_parts import plot_signals, rms, sequences

with demo(__doc__):
    time = np.arange(240) / 20
    signal = np.sin(2 * np.pi * np.where(time < 6, time, 2 * time))
    whole, first_half = sequences(signal, signal[:120])

    net = newlin([-1, 1], 1, [1, 2, 3, 4, 5], 0.1)
    frozen = adapt(net, first_half, first_half)
    net, Y, E = adapt(net, whole, whole)

    stopped = np.r_[cell2mat(Y)[0, :120], cell2mat(sim(frozen, whole))[0, 120:]]
    outputs = {"Stops at 6": con2seq(stopped), "Adapts": Y}
    print("rms error    before the change   just after   at the end")
    for name, errors in zip(outputs, plot_signals("Adaptive prediction", time, signal, outputs), strict=True):
        print(f"{name + ':':12} {rms(errors[100:120]):17.4f} {rms(errors[120:140]):12.4f} {rms(errors[-20:]):12.4f}")
