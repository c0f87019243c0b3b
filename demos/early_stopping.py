"""Function approximation, and stopping before the noise is learnt.

Twenty neurons are far more than a sine wave needs. Trained for long enough,
they bend the curve through the noisy samples. So some samples are held back
for validation: when their error has risen for six epochs, training stops and
the best weights come back. That curve lies much nearer the true function.
"""

import numpy as np

from nntoolbox import configure, fitnet, mse, plotperform, randn, rng, sim, train
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import axis, figure, legend, plot, title, xlabel, ylabel

with demo(__doc__):
    rng(1)
    x, fine = np.linspace(-1, 1, 61)[None], np.linspace(-1, 1, 401)[None]
    t, truth = np.sin(2 * np.pi * x) + 0.2 * randn(1, 61), np.sin(2 * np.pi * fine)

    net = configure(fitnet(20), x, t)
    net.divideFcn = "divideint"
    stopped, tr = train(net, x, t)
    plotperform(tr)

    net.divideFcn, net.trainParam.epochs = "dividetrain", 300
    overfitted = train(net, x[:, tr.trainInd], t[:, tr.trainInd])

    figure()
    plot(x, t, "ko", fine, truth, "k:", fine, sim(overfitted, fine), "r-", fine, sim(stopped, fine), "b-")
    axis([-1, 1, -2, 2.5])
    legend("Samples", "True function", "Trained for 300 epochs", "Stopped early")
    title("Early stopping")
    xlabel("Input")
    ylabel("Output")

    print(f"{tr.stop} The best of {tr.num_epochs} epochs was epoch {tr.best_epoch}.")
    print("Mean squared error   on training samples   from the true function")
    for name, fitted in (("Stopped early", stopped), ("Trained on", overfitted)):
        seen = mse((t - sim(fitted, x))[:, tr.trainInd])
        print(f"{name:18} {seen:21.4f} {mse(truth - sim(fitted, fine)):24.4f}")
