"""A perceptron fails where no line parts the classes.

In XOR, each class has two opposite corners of a square. Whatever the line, one
sample at least is on its wrong side, so the corrections go round in a circle
and more epochs do not help. It takes a hidden layer.
"""

from nntoolbox import newp, plotpc, plotpv, sim, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import axis, figure, plot, subplot, title, xlabel, ylabel

with demo(__doc__):
    P, T = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 1, 1, 0]
    net = newp([[0, 1], [0, 1]], 1)
    net.IW[0, 0], net.b[0] = [0.3, -0.4], 0.25
    net.trainParam.epochs = 25
    net, tr = train(net, P, T)

    figure("Position", [0, 0, 760, 400])
    subplot(1, 2, 1)
    plotpv(P, T, [-0.6, 1.6, -0.6, 1.9])
    plotpc(net.IW[0, 0], net.b[0])
    title(f"XOR after {tr.num_epochs} epochs")
    subplot(1, 2, 2)
    plot(tr.epoch, 4 * tr.perf, ".-")
    axis([0, 25, 0, 4])
    xlabel("Epoch")
    ylabel("Samples on the wrong side")

    print(f"XOR: {tr.stop} Targets {T}, outputs {sim(net, P)[0].astype(int).tolist()}")
    print(f"Fewest mistakes in any epoch: {4 * tr.perf.min():g}")
