"""What the training window adds to a thousand short trainings: ``python benchmarks/training_window.py``.

Run it on a screen. The window is open throughout, and each figure is the mean of interleaved rounds.
"""

from time import process_time

import numpy as np

from nntoolbox import feedforwardnet, newp, nntraintool, train

ROUNDS, TRAININGS = 100, 100
x = np.linspace(0, 1, 20)[None]
fit = feedforwardnet(3)
fit.trainParam.epochs = 5
CASES = {"5 epochs of trainlm": (fit, x, np.sin(x)), "a perceptron, 2 samples": (newp([[0, 1]], 1), [0, 1], [0, 1])}

nntraintool()
for name, (net, *data) in CASES.items():
    seconds = {False: [], True: []}
    for _ in range(ROUNDS):
        for is_shown, rounds in seconds.items():
            net.trainParam.showWindow, start = is_shown, process_time()
            for _ in range(TRAININGS):
                train(net, *data)
            rounds.append(process_time() - start)
    off, on = (1000 * np.mean(rounds) / TRAININGS for rounds in seconds.values())
    print(f"{name}: {off:.3f} s off, {on:.3f} s on, {on / off - 1:+.1%}")
