"""The data that a trial run plots, in a form that is the same whichever calls drew it."""

import sys

import numpy as np


class Drawings:
    def finished(self) -> list[object]:
        """The points of the lines in each axes that is open."""
        if "matplotlib.pyplot" not in sys.modules:
            return []
        plt = sys.modules["matplotlib.pyplot"]
        every_axes = [ax for number in plt.get_fignums() for ax in plt.figure(number).axes if ax.lines]
        return [np.concatenate([line.get_xydata() for line in ax.lines]) for ax in every_axes]


def same_drawings(script: list[object], port: list[object]) -> bool:
    pairs = [(np.asarray(a), np.asarray(b)) for a, b in zip(script, port, strict=False)]
    return len(script) == len(port) and all(a.shape == b.shape and np.allclose(a, b, equal_nan=True) for a, b in pairs)
