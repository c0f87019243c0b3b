"""A probabilistic network gives an input the class that is densest there.

newpnn puts a bump on every sample, adds up the bumps of each class, and picks
the largest sum. It needs no training, and its boundaries may curve. The shaded
regions show its answer for every point of the plane.
"""

import numpy as np

from nntoolbox import ind2vec, newpnn, plotvec, sim, vec2ind
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import axis, colormap, hold, imagesc, plot, title, xlabel, ylabel

with demo(__doc__):
    P = np.array([[1, 1.5, 0.6, 3, 3.4, 2.4, 1.2, 2.2, 2.8], [2.6, 3.3, 3.4, 3, 2.2, 2.1, 1, 0.6, 1.1]])
    classes = np.repeat([[1, 2, 3]], 3, axis=1)
    net = newpnn(P, ind2vec(classes), 0.6)

    values = np.linspace(0, 4, 161)
    x, y = np.meshgrid(values, values)
    imagesc(values, values, vec2ind(sim(net, np.array([x.ravel(), y.ravel()]))).reshape(x.shape))
    colormap(np.array([[0.8, 0.88, 1], [1, 0.86, 0.8], [1, 0.97, 0.78]]))
    axis("xy")
    hold("on")
    plotvec(P, classes, "o")
    title("Samples and answers of three classes")
    xlabel("P(1)")
    ylabel("P(2)")

    print(f"Samples in their own class: {np.sum(vec2ind(sim(net, P)) == classes)} of 9")
    for new in ([0.5, 2.5], [3.5, 3.5], [2, 0.2]):
        plot(*new, "kp", "MarkerSize", 11, "MarkerFaceColor", "k")
        print(f"The new input {new} (a star) is given class {vec2ind(sim(net, new)).item():g}")
