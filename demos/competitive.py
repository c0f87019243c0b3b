"""Competitive learning: clusters, a self-organising map and LVQ.

In all three, the neuron whose weights are nearest to an input wins and moves
towards it. A competitive layer does only that, and its neurons settle in the
clusters. In a map the winner drags its neighbours along, so nearby neurons
come to stand for similar inputs. LVQ has a teacher: a winner of the wrong
class is pushed away instead.
"""

import numpy as np

from nntoolbox import (
    competlayer,
    ind2vec,
    lvqnet,
    plotsomhits,
    plotsomnd,
    plotsompos,
    plotvec,
    randn,
    rng,
    selforgmap,
    sim,
    train,
    vec2ind,
)
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import figure, hold, plot, subplot, title

with demo(__doc__):
    rng(0)
    centres = np.array([[0.0, 0, 1, 1], [0, 1, 0, 1]])
    X = np.repeat(centres, 30, axis=1) + 0.1 * randn(2, 120)
    classes = np.repeat([[1, 2, 2, 1]], 30, axis=1)

    layer = competlayer(4)
    layer.trainParam.epochs = 30
    layer = train(layer, X)
    clusters = vec2ind(sim(layer, X))
    print("Samples won by each competitive neuron:", *np.bincount(clusters[0].astype(int))[1:])

    lvq = lvqnet(4, 0.05)
    lvq.trainParam.epochs = 30
    lvq = train(lvq, X, ind2vec(classes))
    answers = vec2ind(sim(lvq, X))
    print(f"LVQ puts {np.mean(answers == classes):.0%} of the samples in the right class, though no line parts them.")

    figure("Position", [0, 0, 800, 400])
    for panel, (name, net, groups) in enumerate([("Competitive layer", layer, clusters), ("LVQ", lvq, answers)], 1):
        subplot(1, 2, panel)
        plotvec(X, groups)
        hold("on")
        plot(net.IW[0, 0][:, 0], net.IW[0, 0][:, 1], "ko", "MarkerFaceColor", "k")
        title(f"{name}: weights and answers")

    som = train(selforgmap([6, 6]), X)
    winners = vec2ind(sim(som, X))[0].astype(int) - 1
    distance = np.hypot(*(X - som.IW[0, 0][winners].T)).mean()
    print(f"On the 6 x 6 map, a sample lies {distance:.3f} from its neuron on average.")
    plotsompos(som, X)
    plotsomnd(som)
    plotsomhits(som, X)
