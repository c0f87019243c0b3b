"""Matrices as grids of squares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array, as_column, as_matrix, as_number, given, shape_text
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.colors import BLUE, gradient
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.text import label, show_message
from nntoolbox.model.network import Network, as_network
from nntoolbox.plots import placement

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_POSITIVE, _NEGATIVE = (0.15, 0.62, 0.3), (0.82, 0.18, 0.18)
_KEY = "green positive, red negative"
# Beyond this the squares are too small to compare, so the strength of a colour shows the size.
_MAX_SQUARES_ACROSS = 120


def _add_squares(ax: Axes, shares: Array, first: int = 1, positive: Any = _POSITIVE) -> Any:
    """A square for each element, whose area is its share, from -1 to 1, of a cell."""
    from matplotlib.collections import PolyCollection
    from matplotlib.colors import ListedColormap

    if max(shares.shape) > _MAX_SQUARES_ACROSS:
        colors = ListedColormap(gradient(_NEGATIVE, (1, 1, 1), positive))
        extent = first - 0.5, first + shares.shape[1] - 0.5, len(shares) + 0.5, 0.5
        return ax.imshow(shares, cmap=colors, vmin=-1, vmax=1, extent=extent, aspect="auto")
    rows, columns = np.nonzero(shares)
    values = shares[rows, columns]
    corners = 0.46 * np.sqrt(np.abs(values))[:, None, None] * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    outlines = np.column_stack([columns + first, rows + 1])[:, None] + corners
    squares = PolyCollection(outlines, facecolors=np.where(values[:, None] > 0, positive, _NEGATIVE), linewidths=0)
    return ax.add_collection(squares)


def _limit_to_cells(ax: Axes, rows: int, columns: int, first: int = 1) -> None:
    canvas.fit_tightly(ax, integer=True)
    ax.set(xlim=(first - 0.5, columns + 0.5), ylim=(rows + 0.5, 0.5))
    ax.set_aspect("equal" if max(rows, columns) <= _MAX_SQUARES_ACROSS else "auto")
    ax.tick_params(length=0)


def _draw_hinton(ax: Axes, weights: Array, biases: Array | None, largest: float, least: float, across: str) -> Artists:
    values = np.nan_to_num(weights if biases is None else np.hstack([biases, weights]))
    first = int(biases is None)
    squares = _add_squares(ax, np.where(abs(values) < least, 0, values / largest).clip(-1, 1), first)
    _limit_to_cells(ax, len(weights), weights.shape[1], first)
    if biases is not None:
        ax.axvline(0.5, color="0.3", linewidth=0.8)
        ax.xaxis.set_major_formatter(lambda place, _: f"{place:g}" if place else "b")
    label(ax, x=across, y="Neuron")
    return Artists([squares])


def _largest(*matrices: Array | None) -> float:
    return max([np.fmax.reduce(abs(m), axis=None, initial=0) for m in matrices if m is not None], default=0) or 1.0


def _hinton(function: str, W: Any, biases: Array | None, maxw: Any, minw: Any, ax: Any) -> Artists:
    weights = drawable(as_matrix(W, f"{function}: W"))
    if not weights.size:
        raise SizeError(f"{function}: W is empty. Configure or train the network first.")
    if biases is not None and biases.shape != (len(weights), 1):
        raise SizeError(f"{function}: b must be {len(weights)} x 1, one per row of W; got {shape_text(biases.shape)}.")
    largest = as_number(given(maxw, _largest(weights, biases)), f"{function}: maxw")
    if not 0 < largest < np.inf:
        raise ArgumentError(f"{function}: maxw must be a positive number, got {largest:g}.")
    least = as_number(given(minw, largest / 100), f"{function}: minw")
    ax = canvas.require_2d(function, placement.plot_axes(function, ax))
    ax.set_title(f"A full square is {largest:.3g}; {_KEY}", fontsize=10)
    return _draw_hinton(ax, weights, biases, largest, least, "Input")


@toolbox_plot()
def hintonw(W: Any, maxw: Any = None, minw: Any = None, *, ax: Any = None) -> Artists:
    """Draw a weight matrix as squares whose areas show size: green if positive, red if negative.

    Parameters
    ----------
    W : S x R weights
    maxw : the size that fills a cell, by default the largest
    minw : smaller weights are left out; by default ``maxw / 100``

    Examples
    --------
    >>> len(hintonw([[1, -0.5], [0, 2]])[0].get_paths())
    3
    """
    return _hinton("hintonw", W, None, maxw, minw, ax)


@toolbox_plot()
def hintonwb(W: Any, b: Any, maxw: Any = None, minw: Any = None, *, ax: Any = None) -> Artists:
    """As `hintonw`, with the S x 1 biases as a first column.

    Examples
    --------
    >>> len(hintonwb([[1, -0.5], [0, 2]], [1, -1])[0].get_paths())
    5
    """
    return _hinton("hintonwb", W, drawable(as_column(b, "hintonwb: b")), maxw, minw, ax)


def _blocks(net: Network) -> list[tuple[str, str, Array, Array | None]]:
    """Each weight matrix with its title and source. A layer's biases go with its first."""
    blocks = []
    for layer in range(net.numLayers):
        biases = drawable(net.b[layer]) if net.b[layer].size else None
        for kind, matrices in (("input", net.IW), ("layer", net.LW)):
            for source in range(matrices.shape[1]):
                if matrices[layer, source].size:
                    names = f"Layer {layer + 1}", f"From {kind} {source + 1}"
                    blocks.append((*names, drawable(matrices[layer, source]), biases))
                    biases = None
    return blocks


@toolbox_plot()
def plotwb(net: Any, *, ax: Any = None) -> Figure:
    """Draw every weight matrix of a network as `hintonwb` does, in a panel each and to one scale.

    Examples
    --------
    >>> plotwb(newlind([1, 2, 3], [3, 5, 7])).axes[0].get_title()
    'Layer 1'
    """
    blocks = _blocks(as_network(net, "plotwb"))
    panels = placement.own_panels("plotwb", ax, max(len(blocks), 1), (4.2, 4.2))
    figure, largest = canvas.figure_of(panels[0]), _largest(*(m for block in blocks for m in block[2:]))
    if not blocks:
        show_message(panels[0], "The network has no weights yet.\nConfigure or train it first.")
        return figure
    for panel, (title, source, weights, biases) in zip(panels, blocks, strict=True):
        _draw_hinton(panel, weights, biases, largest, 0, source)
        label(panel, title)
    if state_of(figure).toolbox_plot == "plotwb":
        figure.suptitle(f"A full square is {largest:.3g}; {_KEY}", fontsize=10)
    return figure


@toolbox_plot()
def plotchar(c: Any, *, ax: Any = None) -> Artists:
    """Draw 35 values as a letter 5 wide and 7 high, row by row from the top, as `prprob` gives them.

    Examples
    --------
    >>> len(plotchar([1, 0, 0, 0, 0] * 6 + [1] * 5)[0].get_paths())
    11
    """
    values = as_matrix(c, "plotchar: c")
    if values.size != 35:
        raise SizeError(f"plotchar: c must be the 35 values of one letter, got {shape_text(values.shape)}.")
    ax = canvas.require_2d("plotchar", placement.plot_axes("plotchar", ax))
    letter = values if values.shape == (7, 5) else values.reshape(5, 7, order="F").T
    sides = np.nan_to_num(letter).clip(-1, 1)
    squares = _add_squares(ax, sides * abs(sides), positive=BLUE)
    _limit_to_cells(ax, 7, 5)
    ax.set(xticks=[], yticks=[])
    return Artists([squares])
