"""A diagram of any network's wiring."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.core.messages import say
from nntoolbox.core.registry import registered
from nntoolbox.drawing import canvas
from nntoolbox.drawing.colors import BLUE
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.text import choose_font, literal
from nntoolbox.drawing.windows import open_diagram, open_figures
from nntoolbox.functions.transfer import Transfer
from nntoolbox.model.network import Network, as_network
from nntoolbox.plots import placement
from nntoolbox.plots.diagram_layout import CAPTION, DELAY_WIDTH, DiagramBlock, Point, blocks_of, wires_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_INCHES = 24
_INK = "0.2"
_FILLS = {"input": "#d6ecd2", "layer": "#dfeaf7", "output": "#fbe6c8"}


@dataclass
class _Pen:
    """Draws in the diagram's inches, on axes that may show them smaller."""

    ax: Axes
    scale: float

    def write(self, x: float, y: float, text: str, size: float = 9, **style: Any) -> None:
        style = {"ha": "center", "va": "center", "fontsize": max(size * self.scale, 1), "zorder": 5} | style
        choose_font(self.ax.text(x, y, literal(text), **style))

    def box(self, x: float, y: float, width: float, height: float, fill: str = "w", rounding: float = 0.03) -> None:
        from matplotlib.patches import FancyBboxPatch

        corner, shape = (x - width / 2, y - height / 2), f"round,pad=0,rounding_size={rounding}"
        depth = 3 if fill == "w" else 1
        self.ax.add_patch(
            FancyBboxPatch(corner, width, height, shape, fc=fill, ec=_INK, lw=0.8 * self.scale, zorder=depth)
        )

    def line(self, points: Any, color: Any = _INK, width: float = 1, **style: Any) -> None:
        self.ax.plot(*np.transpose(points), color=color, linewidth=width * self.scale, **style)

    def wire(self, corners: list[Point]) -> None:
        x, y = corners[-1]
        self.line(corners)
        self.ax.fill([x, x - 0.09, x - 0.09], [y, y + 0.035, y - 0.035], color=_INK, linewidth=0, zorder=3)


def _draw_transfer(pen: _Pen, name: str, x: float, y: float) -> None:
    pen.box(x, y, 0.56, 0.56)
    pen.line([(x - 0.23, y), (x + 0.23, y)], "0.75", 0.6, zorder=4)
    if name in ("compet", "softmax", "radbasn"):
        # These weigh a layer's neurons against each other, so their sign is one bar that stands out.
        for offset, height in zip(
            (-0.13, 0, 0.13), (0.01, 0.2, 0.01) if name == "compet" else (0.06, 0.2, 0.1), strict=True
        ):
            pen.line([(x + offset, y), (x + offset, y + height)], BLUE, 4, zorder=4, solid_capstyle="butt")
        return
    if name.lower() not in registered(Transfer.kind):
        return  # A loaded network is drawn as soon as it is shown, which must run none of the user's files.
    net_inputs = np.linspace(-3, 3, 120)
    with np.errstate(all="ignore"):
        outputs = np.nan_to_num(Transfer.find(name, "view")(net_inputs[None])[0]).clip(-3, 3)
    heights = 0.2 * outputs / max(np.abs(outputs).max(), 1)
    pen.line(np.column_stack([x + net_inputs * 0.075, y + heights]), BLUE, 1.6, zorder=4)


def _draw_layer(pen: _Pen, block: DiagramBlock) -> None:
    transfer, total, weight = block.right - 0.38, block.right - 0.92, block.right - 1.42
    for index, term in enumerate(block.terms):
        y = block.level(index)
        start = block.left if term.source else weight
        pen.line([(start, y), (weight + 0.27, y), (total, block.middle)])
        pen.box(weight, y, 0.48, 0.34)
        pen.write(weight, y, term.symbol, 10 if len(term.symbol) == 1 else 6.5)
        if term.delays:
            pen.box(weight - DELAY_WIDTH + 0.03, y, 0.54, 0.3, rounding=0.15)
            pen.write(weight - DELAY_WIDTH + 0.03, y, term.delays, 8 if len(term.delays) <= 5 else 6)
    pen.line([(total, block.middle), (block.right, block.middle)])
    pen.box(total, block.middle, 0.26, 0.26, rounding=0.13)
    pen.write(total, block.middle, block.combination, 11)
    _draw_transfer(pen, block.transfer, transfer, block.middle)


def _draw_block(pen: _Pen, block: DiagramBlock) -> None:
    x, y, reach = block.left + block.width / 2, block.middle, block.height / 2 + 0.13
    pen.box(x, y, block.width, block.height, _FILLS[block.kind], 0.07)
    pen.write(x, y + reach, block.name, fontweight="bold")
    if block.kind == "layer":
        pen.write(x, y - reach, block.caption)
        _draw_layer(pen, block)
    else:
        pen.write(x, y, block.caption, 10)


def _diagram_axes(inches: Any, contents: Any) -> Axes:
    """A figure aside from the script's own, so that the next plot does not draw over the diagram."""
    figure = open_diagram()
    figure.set(size_inches=inches, layout_engine="none")
    state_of(figure).toolbox_plot, state_of(figure).properties["diagram"] = "view", contents
    return figure.add_axes((0, 0, 1, 1))


@toolbox_plot(is_method=True)
def view(net: Network, *, ax: Any = None) -> Figure:
    """Draw a network's diagram: its sizes, weights, delays, functions and feedback.

    The figure is numbered from 1001, and later plots do not draw over it. MATLAB's other ``view``, which turns
    three-dimensional axes, is `nntoolbox.matlab.view`. That one does both.

    Parameters
    ----------
    net : Network
        Any network, configured or not.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> "10 tansig" in [text.get_text() for text in view(feedforwardnet(10)).axes[0].texts]
    True
    """
    if isinstance(net, int | float | list | np.ndarray):
        raise ArgumentTypeError("view: expected a Network. To set a plot's viewpoint, use nntoolbox.matlab.view.")
    net = as_network(net, "view")
    blocks = blocks_of(net)
    # A loop that views the same wiring each time round gets one figure.
    for figure in open_figures() if ax is None else ():
        if state_of(figure).toolbox_plot == "view" and state_of(figure).properties["diagram"] == (net.name, blocks):
            return figure
    wires = wires_of(blocks)
    points = [(0.0, 0.0), *(corner for wire in wires for corner in wire)]
    points += [(b.right, b.middle + side * (b.height / 2 + CAPTION / 2)) for b in blocks.values() for side in (-1, 1)]
    low, high = np.min(points, axis=0) - (0.35, 0.2), np.max(points, axis=0) + np.array([0.35, 0.55])
    if ax is None:
        ax = _diagram_axes((high - low) * min(1, _MAX_INCHES / max(high - low)), (net.name, blocks))
    ax = placement.given_axes("view", ax)[0]
    pen = _Pen(ax, min(ax.get_position().size * ax.figure.get_size_inches() / (high - low)))
    for block in blocks.values():
        _draw_block(pen, block)
    for wire in wires:
        pen.wire(wire)
    pen.write((low[0] + high[0]) / 2, high[1] - 0.22, net.name, 11)
    ax.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect="equal")
    ax.set_axis_off()
    return canvas.figure_of(ax)


@toolbox_plot(is_method=True)
def gensim(net: Network, *options: Any, ax: Any = None) -> Figure:
    """Draw a network's diagram, as `view` does, and say that there is no Simulink to build a model in.

    Parameters
    ----------
    net : Network
        Any network, configured or not.
    *options
        MATLAB's sample time and other settings of the model. A message says that they have no effect.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> figure = gensim(feedforwardnet(10))
    gensim: there is no Simulink here, so this draws the network's diagram. Simulate it with sim.
    """
    figure = view(as_network(net, "gensim"), ax=ax)
    unused = " The sample time and other options have no effect." if options else ""
    say(f"gensim: there is no Simulink here, so this draws the network's diagram. Simulate it with sim.{unused}")
    return figure
