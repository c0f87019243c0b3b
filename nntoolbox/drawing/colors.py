"""The colours of lines and surfaces, and the look of points."""

from colorsys import hsv_to_rgb
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array

BLUE, ORANGE, YELLOW, PURPLE, GREEN, CYAN, RED = COLORS = (
    (0.0, 0.447, 0.741),
    (0.85, 0.325, 0.098),
    (0.929, 0.694, 0.125),
    (0.494, 0.184, 0.556),
    (0.466, 0.674, 0.188),
    (0.301, 0.745, 0.933),
    (0.635, 0.078, 0.184),
)
_GOLDEN_RATIO = (1 + 5**0.5) / 2


def class_color(index: int) -> tuple[float, float, float]:
    """A colour of its own for each class, from 0: those of lines, and then hues that never repeat."""
    if 0 <= index < len(COLORS):
        return COLORS[index]
    return hsv_to_rgb(index * _GOLDEN_RATIO % 1, 0.8, 0.55 + 0.15 * (index % 3))


def group_color(index: int, name: str) -> tuple[float, float, float]:
    """Groups mostly come as training, validation and test samples, which keep their colours in every plot."""
    order = BLUE, GREEN, RED, (0.35, 0.35, 0.35), PURPLE, CYAN, ORANGE
    usual = {"training": 0, "train": 0, "validation": 1, "test": 2, "all": 3}
    return order[usual.get(name.lower(), index) % len(order)]


def gradient(*anchors: tuple[float, float, float], count: int = 256) -> Array:
    """A colour map that runs evenly through the given colours."""
    places = np.linspace(0, len(anchors) - 1, count)
    return np.column_stack([np.interp(places, range(len(anchors)), channel) for channel in zip(*anchors, strict=True)])


def default_colors(count: int = 256) -> Array:
    """Indigo through blue and green to yellow, in the manner of MATLAB's default map."""
    cold = (0.24, 0.15, 0.66), (0.27, 0.35, 0.97), (0.16, 0.57, 0.93), (0.07, 0.74, 0.73)
    return gradient(*cold, (0.45, 0.8, 0.38), (0.96, 0.74, 0.22), (0.97, 0.98, 0.08), count=count)


def marker_style(count: int, marker: str = "o") -> dict[str, Any]:
    """How to draw this many samples as points: the more there are, the smaller."""
    if count > 2000:
        return {"linestyle": "none", "marker": ".", "markersize": 2, "markeredgewidth": 0, "rasterized": True}
    return {"linestyle": "none", "marker": marker, "markersize": 5 if count <= 200 else 3, "markerfacecolor": "none"}
