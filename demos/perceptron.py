"""A perceptron learns a boundary, if a straight one exists.

A perceptron answers 1 on one side of a line and 0 on the other. Its rule adds
each wrongly answered input to the weights, or subtracts it, which turns the
line towards that sample. For AND this ends after a few epochs. For XOR no line
parts the classes, so it never ends: that takes a hidden layer.
"""

from nntoolbox import newp, plotpc, plotpv, sim, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import figure, subplot, title

P = [[0, 0, 1, 1], [0, 1, 0, 1]]
PROBLEMS = {"AND": [0, 0, 0, 1], "XOR": [0, 1, 1, 0]}

with demo(__doc__):
    figure("Position", [0, 0, 760, 400])
    for panel, (name, T) in enumerate(PROBLEMS.items(), 1):
        net = newp([[0, 1], [0, 1]], 1)
        net.IW[0, 0], net.b[0] = [0.3, -0.4], 0.25
        net.trainParam.epochs = 25
        net, tr = train(net, P, T)

        subplot(1, 2, panel)
        plotpv(P, T, [-0.6, 1.6, -0.6, 1.9])
        plotpc(net.IW[0, 0], net.b[0])
        title(f"{name} after {tr.num_epochs} epochs")

        print(f"{name}: {tr.stop}")
        print(f"  targets {T}, outputs {sim(net, P)[0].astype(int).tolist()}")
