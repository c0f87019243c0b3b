"""Axes that belong together: tiles, a second y axis, and shared limits."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts, check_size, shape_text
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.colors import BLUE, ORANGE
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import current_figure
from nntoolbox.matlab.graphics.access import write_property
from nntoolbox.matlab.graphics.areas import area
from nntoolbox.matlab.graphics.arguments import as_pairs, check_count, split_data, word
from nntoolbox.matlab.graphics.bars import bar
from nntoolbox.matlab.graphics.curves import loglog, plot, semilogx, semilogy
from nntoolbox.matlab.graphics.handles import handle_of, handles_of, set_properties, target_axes
from nntoolbox.matlab.graphics.points import scatter
from nntoolbox.matlab.graphics.stems import stairs, stem
from nntoolbox.matlab.graphics.tree import are_handles, one_object, resolve
from nntoolbox.matlab.graphics.windows import figure, subplot
from nntoolbox.matlab.values import count_of, first_outputs

_CHARTS = {chart.__name__: chart for chart in (plot, semilogx, semilogy, loglog, stem, stairs, bar, area, scatter)}


@graphics_function()
def tiledlayout(*arguments: Any, **named: Any) -> Any:
    """Clear the figure for an ``m`` x ``n`` grid of panels, which `nexttile` goes through."""
    has_figure = bool(arguments) and are_handles(arguments[0])
    if has_figure:
        figure(arguments[0])
    data, rest = split_data(arguments[1:] if has_figure else arguments)
    check_count("tiledlayout", data, (2,), "the numbers of rows and columns")
    shape = [as_count(count, "tiledlayout: the size", 1) for count in data]
    check_size([*shape, 100], "tiledlayout: the grid")
    window = current_figure()
    canvas.clear_figure(window)
    state_of(window).properties.update({"tiles used": np.zeros(shape, bool)})
    return set_properties("tiledlayout", [window], as_pairs("tiledlayout", rest, named))


@graphics_function()
def nexttile(*arguments: Any) -> Any:
    """Make the next empty panel of `tiledlayout`'s grid current, or a numbered one; ``[m, n]`` spans several."""
    if arguments and are_handles(arguments[0]):
        figure(arguments[0])
        arguments = arguments[1:]
    used = state_of(current_figure()).properties.get("tiles used")
    if used is None:
        raise ArgumentError("nexttile: call tiledlayout(m, n) first.")
    height, width = 1, 1
    if arguments and count_of(arguments[-1]) == 2:
        (height, width), arguments = as_counts(arguments[-1], "nexttile: the span", 1), arguments[:-1]
    check_count("nexttile", arguments, (0, 1), "a tile's number, a span, or both")
    tiles = np.arange(1, used.size + 1).reshape(used.shape)
    spans = [tiles[top : top + height, left : left + width].ravel() for top, left in np.ndindex(used.shape)]
    if arguments:
        spans = spans[as_count(arguments[0], "nexttile: the tile", 1) - 1 :][:1]
    for span in spans:
        if len(span) == height * width and (arguments or not used.flat[span - 1].any()):
            used.flat[span - 1] = True
            return subplot(*used.shape, span)
    raise ArgumentError(f"nexttile: the {shape_text(used.shape)} layout has no room for this tile.")


def _sides(ax: Axes) -> tuple[Axes, Axes]:
    """The left and right halves of axes with two y axes."""
    if canvas.is_3d(ax):
        raise ArgumentError("Three-dimensional axes cannot have a second y axis.")
    if state_of(ax).sides is None:
        right = ax.twinx()
        state_of(right).is_held = state_of(ax).is_held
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


@graphics_function("")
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
    return first_outputs("plotyy", nargout, handles_of([left, right]).T, *lines)


@graphics_function("")
def linkaxes(axes: Any, which: Any = "xy") -> None:
    """Give axes the same limits, now and whenever those of one are set: "x", "y", "xy" or "off"."""
    panels = [one_object(ax, "linkaxes: each handle", "axes") for ax in resolve(axes, "linkaxes: the axes")]
    chosen = word(which, "linkaxes: the option", ("x", "y", "xy", "off"))
    for name in "xy":
        for ax in panels:
            state_of(ax).properties[f"linked {name}"] = panels if name in chosen else [ax]
        if name in chosen and panels:
            bounds = [getattr(ax, f"get_{name}bound")() for ax in panels]
            write_property(panels[0], f"{name}lim", [np.min(bounds), np.max(bounds)], "linkaxes")
