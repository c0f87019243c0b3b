"""A perceptron learns to part two classes with a line.

It answers 1 on one side of the line and 0 on the other. Its rule adds each
wrongly answered input to the weights, or subtracts it, which turns the line
towards that sample. It stops at the first line that makes no mistake, so
another start gives another line. On a screen, turn the starting weights with
the slider, and drag the samples until no line can part them.
"""

import numpy as np

from nntoolbox import newp, plotpc, plotpv, sim, train
from nntoolbox.cli.demo_controls import Points, Slider, live
from nntoolbox.cli.demo_options import demo
from nntoolbox.core.arrays import Array
from nntoolbox.drawing.canvas import current_axes

with demo(__doc__):
    T = np.array([[0, 0, 0, 1]])  # AND
    ax = current_axes()

    def show(P: Array, angle: float) -> str:
        net = newp([[0, 1], [0, 1]], 1)
        net.IW[0, 0], net.b[0] = [np.cos(np.radians(angle)), np.sin(np.radians(angle))], 0.25
        net.trainParam.epochs = 50
        points = plotpv(P, T, [-1, 2, -1, 2], ax=ax)
        (first,) = plotpc(net.IW[0, 0], net.b[0], ax=ax)
        first.set(color="gray", linestyle="--", label="At the start")

        net, tr = train(net, P, T)
        (last,) = plotpc(net.IW[0, 0], net.b[0], ax=ax)
        last.set(label="Trained")
        ax.legend(handles=[*points, first, last], loc="upper right")
        return f"After {tr.num_epochs} epochs, {np.sum(sim(net, P) != T)} of the 4 samples are on the wrong side."

    live(show, P=Points(ax, [[0, 0, 1, 1], [0, 1, 0, 1]]), angle=Slider("Start (degrees)", -50, -180, 180))
