"""An adaptive filter that learns while it runs.

The neuron sees the present input and the one before it, and must imitate an
unknown system. adapt corrects the weights after every step, so the error dies
away as the signal goes by. Halfway through, the system changes: the error
jumps, and the filter learns the new system as it did the first.
"""

import numpy as np

from nntoolbox import adapt, cell2mat, con2seq, newlin, plotresponse
from nntoolbox.cli.demo_options import demo

STEPS = 300

with demo(__doc__):
    time = np.arange(STEPS)
    signal = np.sin(0.25 * time) + 0.4 * np.sin(1.3 * time)
    previous = np.r_[0, signal[:-1]]
    first_half = time < STEPS // 2
    target = np.where(first_half, 2 * signal - previous + 1, -signal + 0.5 * previous)

    net = newlin([-2, 2], 1, [0, 1], 0.35)
    net, Y, E = adapt(net, con2seq(signal), con2seq(target))
    plotresponse(con2seq(target), Y)

    errors = np.abs(cell2mat(E)).reshape(-1, 50)
    for block, worst in enumerate(errors.max(axis=1)):
        print(f"Steps {50 * block + 1:3} to {50 * block + 50:3}: largest error {worst:.4f}")
    now, before = net.IW[0, 0].ravel()
    print(f"\nLearnt:  a(t) = {now:.3f} p(t) + {before:.3f} p(t-1), with a bias of {net.b[0].item():z.3f}")
    print("System:  a(t) = -1 p(t) + 0.5 p(t-1)")
