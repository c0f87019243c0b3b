"""The small drawings that statistical functions share."""

from typing import Any

import numpy as np

from nntoolbox.drawing.canvas import next_axes, show_grid
from nntoolbox.drawing.state import Axes
from nntoolbox.drawing.text import literal, set_labels
from nntoolbox.matlab.graphics.curves import add_line
from nntoolbox.matlab.graphics.handles import set_properties
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.values import Matrix, elements_of, is_empty, to_scalar


def draw_line(ax: Axes, x: Any, y: Any, color: Any, tag: str = "", **spec: str) -> Any:
    line = add_line("plot", ax, (np.asarray(x, float), np.asarray(y, float)), spec, color)
    set_properties("plot", [line], [("tag", tag)])
    return line


def correlogram(name: str, lags: Matrix, values: Matrix, bound: float) -> None:
    ax = next_axes()
    draw_line(ax, lags.repeat(3), np.outer(values, [0, 1, np.nan]).ravel(), "r")
    draw_line(ax, lags, values, "r", marker="o", markerfacecolor="r")
    for height, color in ((bound, "b"), (-bound, "b"), (0, "k")):
        draw_line(ax, lags[[0, -1]], [height, height], color)
    show_grid(ax)
    set_labels(ax, f"{name} Function", "Lag", name)


def table_figure(title: str, cells: Any) -> None:
    """A cell array of texts and numbers, in a figure of its own."""
    rows = [
        [literal(item) if isinstance(item, str) else "" if is_empty(item) else f"{to_scalar(item):.5g}" for item in row]
        for row in elements_of(cells)
    ]
    figure()
    ax = next_axes()
    ax.set_axis_off()
    for (i, j), text in np.ndenumerate(np.array(rows, object)):
        ax.text((j + 0.8) / len(rows[0]), 0.92 - 0.08 * i, text, ha="right", weight="normal" if i else "bold")
    set_labels(ax, title)
