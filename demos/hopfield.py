"""A Hopfield network recalls whole patterns from damaged ones.

The network feeds its outputs back to its inputs. newhop designs the weights so
that each stored pattern is a stable state: started nearby, the outputs slide
into it. Here three letters are stored, a fifth of the pixels of each are
flipped, and the network runs until it settles.
"""

import numpy as np

from nntoolbox import Cell, newhop, plotchar, prprob, randperm, rng, sim
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import figure, subplot, title

LETTERS = "TOX"
FLIPPED, STEPS = 7, 30

with demo(__doc__):
    rng(0)
    T = 2 * prprob()[:, [ord(letter) - ord("A") for letter in LETTERS]] - 1
    net = newhop(T)

    figure("Position", [0, 0, 480, 500])
    for row, name in enumerate(LETTERS):
        stored = T[:, [row]]
        damaged = stored.copy()
        damaged[randperm(35)[:FLIPPED] - 1] *= -1
        Y = sim(net, Cell([1, STEPS]), [], Cell([damaged]))

        states = {"Damaged": damaged, "Step 1": Y[0], "Step 3": Y[2], f"Step {STEPS}": Y[STEPS - 1]}
        for column, (stage, state) in enumerate(states.items()):
            subplot(3, 4, 4 * row + column + 1)
            plotchar((state + 1) / 2)
            title(stage)
        print(f"{name}: {FLIPPED} wrong pixels at the start, {np.sum(np.sign(Y[STEPS - 1]) != stored)} at the end")
