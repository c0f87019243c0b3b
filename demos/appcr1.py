"""Character recognition: training on noise helps against noise.

A network learns the 26 letters of prprob, each 5 x 7 pixels. Trained on clean
letters alone, it knows those, but is soon misled by noise. From the same start,
one that is trained on noisy copies too makes fewer mistakes.
"""

import numpy as np

from nntoolbox import configure, patternnet, plotchar, prprob, randn, rng, sim, train, vec2ind
from nntoolbox.cli.demo_options import demo
from nntoolbox.matlab import figure, hold, legend, plot, subplot, title, xlabel, ylabel

with demo(__doc__):
    rng(0)
    letters, targets = prprob(nargout=2)
    start = configure(patternnet(25), letters, targets)
    start.divideFcn, start.trainParam.epochs = "dividetrain", 60

    P, T = np.tile(letters, 60), np.tile(targets, 60)
    noisy = np.hstack([letters, P + 0.4 * randn(*P.shape)])
    nets = {"Clean": train(start, letters, targets), "Noisy": train(start, noisy, np.hstack([targets, T]))}

    levels = np.linspace(0, 0.5, 6)
    tests = [P + level * randn(*P.shape) for level in levels]
    print("Per cent misread, by the letters trained on and the noise in the test")
    print("      ", *(f"{level:5.1f}" for level in levels))
    for name, net in nets.items():
        misread = [100 * np.mean(vec2ind(sim(net, test)) != vec2ind(T)) for test in tests]
        print(f"{name}:", *(f"{share:5.1f}" for share in misread))
        plot(levels, misread, "o-")
        hold("on")
    legend("Trained on clean letters", "Trained on noisy ones too", "Location", "NorthWest")
    xlabel("Standard deviation of the noise")
    ylabel("Letters misread (%)")

    figure("Position", [0, 0, 640, 360])
    for column, letter in enumerate("NEURO"):
        seen = tests[3][:, [ord(letter) - ord("A")]]
        answer = int(sim(nets["Noisy"], seen).argmax())
        subplot(2, 5, column + 1)
        plotchar(seen)
        title(f"Noisy {letter}")
        subplot(2, 5, column + 6)
        plotchar(letters[:, [answer]])
        title(f"Read as {chr(ord('A') + answer)}")
