"""Axes that belong together: tiles, a second y axis, and shared limits."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, outputs
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.colors import BLUE, ORANGE
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import current_figure
from nntoolbox.matlab.graphics.arguments import as_pairs, check_count, split_data, word
from nntoolbox.matlab.graphics.curves import loglog, plot, semilogx, semilogy, stem
from nntoolbox.matlab.graphics.handles import handle_of, handles_of, set_properties, target_axes
from nntoolbox.matlab.graphics.tree import resolve
from nntoolbox.matlab.graphics.windows import subplot

_CHARTS = {chart.__name__: chart for chart in (plot, semilogx, semilogy, loglog, stem)}


@graphics_function()
def tiledlayout(*arguments: Any, **named: Any) -> Any:
    """Clear the figure for an ``m`` x ``n`` grid of panels, which `nexttile` goes through."""
    data, rest = split_data(arguments)
    check_count("tiledlayout", data, (2,), "the numbers of rows and columns")
    shape = [as_count(count, "tiledlayout: the size", 1) for count in data]
    window = current_figure()
    canvas.clear_figure(window)
    state_of(window).properties.update({"tiles": shape, "tiles used": 0})
    return set_properties("tiledlayout", [window], as_pairs("tiledlayout", rest, named))


@graphics_function()
def nexttile(tile: Any = None) -> Any:
    """Make the next panel of `tiledlayout`'s grid current, or the one of the given number."""
    properties = state_of(current_figure()).properties
    if "tiles" not in properties:
        raise ArgumentError("nexttile: call tiledlayout(m, n) first.")
    number = properties["tiles used"] + 1 if tile is None else as_count(tile, "nexttile: the tile", 1)
    properties["tiles used"] = max(number, properties["tiles used"])
    return subplot(*properties["tiles"], number)


def _sides(ax: Axes) -> tuple[Axes, Axes]:
    """The left and right halves of axes with two y axes."""
    if canvas.is_3d(ax):
        raise ArgumentError("Three-dimensional axes cannot have a second y axis.")
    if state_of(ax).sides is None:
        right = ax.twinx()
        state_of(ax).sides = state_of(right).sides = ax, right
        ax.tick_params(axis="y", which="both", right=False, colors=BLUE)
        right.tick_params(axis="y", direction="in", labelsize=9, colors=ORANGE)
        right.margins(0)
        canvas.set_scale(right, "y", "linear")
        for side, color in ((ax, BLUE), (right, ORANGE)):
            state_of(side).color = color
            side.yaxis.label.set_color(color)
    sides: tuple[Axes, Axes] = state_of(ax).sides
    return sides


@graphics_function()
def yyaxis(*arguments: Any) -> None:
    """Send the next plots and labels to the "left" or the "right" y axis."""
    ax, rest = target_axes("yyaxis", arguments)
    check_count("yyaxis", rest, (1,), "'left' or 'right'")
    is_right = word(rest[0], "yyaxis: the side", ("left", "right")) == "right"
    canvas.select_axes(_sides(ax)[is_right])


@graphics_function("ax h1 h2")
def plotyy(x1: Any, y1: Any, x2: Any, y2: Any, first: Any = "plot", second: Any = None, *, nargout: int = 1) -> Any:
    """Draw `y1` against the left y axis and `y2` against the right. Gives both axes, then the lines of each."""
    names = [getattr(chart, "__name__", chart) for chart in (first, second or first)]
    charts = [_CHARTS[word(name, "plotyy: the function", _CHARTS)] for name in names]
    left, right = _sides(canvas.next_axes())
    lines = charts[0](handle_of(left), x1, y1), charts[1](handle_of(right), x2, y2)
    canvas.select_axes(left)
    return outputs("plotyy", max(nargout, 1), handles_of([left, right]).T, *lines)


@graphics_function()
def linkaxes(axes: Any, which: Any = "xy") -> None:
    """Give axes the same limits, "x", "y" or "xy": the least that cover them all as they are now."""
    panels = resolve(axes, "linkaxes: the axes")
    for name in word(which, "linkaxes: the option", ("x", "y", "xy")):
        bounds = [getattr(ax, f"get_{name}bound")() for ax in panels]
        set_properties("linkaxes", panels, [(f"{name}lim", [np.min(bounds), np.max(bounds)])])
