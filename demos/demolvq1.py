"""Learning vector quantisation: competition with a teacher.

Each competing neuron belongs to a class. A winner of the right class moves
towards the input, and one of the wrong class is pushed away. A class may have
several neurons, and so several clusters: no line parts the two classes here.
"""

import numpy as np

from nntoolbox import ind2vec, minmax, newlvq, plotvec, randn, rng, sim, train, vec2ind
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import figure, hold, subplot, title

with demo(__doc__):
    rng(0)
    P = np.repeat([[0.0, 0, 1, 1], [0, 1, 0, 1]], 15, axis=1) + 0.1 * randn(2, 60)
    classes = np.repeat([[1, 2, 2, 1]], 15, axis=1)
    start = newlvq(minmax(P), 4, [0.5, 0.5], 0.05)
    start.trainParam.epochs = 30
    trained = train(start, P, ind2vec(classes))

    figure("Position", [0, 0, 760, 400])
    for panel, (name, net) in enumerate([("Before training", start), ("After training", trained)], 1):
        subplot(1, 2, panel)
        plotvec(P, classes)
        hold("on")
        for neurons in plotvec(net.IW[0, 0].T, vec2ind(net.LW[1, 0]), "o"):
            neurons.set(markersize=12, markerfacecolor=neurons.get_color(), markeredgecolor="k")
        title(f"{name} (o: neurons)")
        print(f"{name}: {np.mean(vec2ind(sim(net, P)) == classes):.0%} of the samples get the right class")
