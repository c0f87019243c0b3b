"""Targets and outputs in one panel, over their differences in another."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.drawing import canvas
from nntoolbox.drawing.colors import ORANGE, YELLOW, group_color, marker_style
from nntoolbox.drawing.state import Axes
from nntoolbox.drawing.text import add_legend, set_labels
from nntoolbox.plots import placement

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# More stems than this merge into a band.
_MAX_STEMS = 2000


def _add_stems(ax: Axes, x: Array, start: Any, end: Array, **style: Any) -> None:
    """Upright lines, which show errors."""
    if len(x) > _MAX_STEMS:
        return
    heights = np.column_stack(np.broadcast_arrays(start, end, np.nan))
    ax.plot(np.repeat(x, 3), heights.ravel(), color=YELLOW, linewidth=1, zorder=1.5, **style)


def add_comparison(panels: list[Axes], x: Array, targets: Array, outputs: Array, name: str, index: int) -> None:
    """One group's targets and outputs in the upper panel, and their differences in the lower."""
    upper, lower = panels
    color, prefix = group_color(index, name), f"{name} " if name else ""
    _add_stems(upper, x, targets, outputs, label="" if index else "Errors")
    upper.plot(x, targets, color=color, label=f"{prefix}Targets", **marker_style(len(x)))
    upper.plot(x, outputs, color=color if name else ORANGE, label=f"{prefix}Outputs", **marker_style(len(x), "+"))
    _add_stems(lower, x, 0, targets - outputs)
    lower.plot(x, targets - outputs, color=color, **marker_style(len(x), "."))


def finish_comparison(panels: list[Axes], title: str, across: str) -> Figure:
    upper, lower = panels
    lower.axhline(0, color="k", linewidth=0.7)
    upper.set_xmargin(0.02)
    canvas.fit_tightly(upper, "x")
    lower.set_xlim(upper.get_xlim())
    set_labels(upper, title, y="Output and target")
    set_labels(lower, x=across, y="Target − output")
    add_legend(upper, "upper left", bbox_to_anchor=(1.01, 1), borderaxespad=0)
    return canvas.figure_of(upper)


def comparison_panels(function: str, ax: Any) -> list[Axes]:
    if ax is not None:
        return placement.given_axes(function, ax, 2)
    figure = placement.own_figure(function, (8, 5.4))
    grid = figure.add_gridspec(2, 1, height_ratios=(3, 1))
    lower, upper = canvas.add_axes(figure, grid[1]), canvas.add_axes(figure, grid[0])
    return [upper, lower]
