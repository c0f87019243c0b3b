"""Self-organising maps.

As in MATLAB, every one of these plots may be given the inputs. Those that show only the map just check their size.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array, is_skipped, shape_text
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.colors import GREEN, RED, gradient, marker_style
from nntoolbox.drawing.state import Axes
from nntoolbox.drawing.text import add_legend, set_labels, show_message
from nntoolbox.functions.topology import gridtop
from nntoolbox.model.network import Network, as_network
from nntoolbox.plots import placement
from nntoolbox.plots.groups import as_data
from nntoolbox.plots.vectors import add_net, are_neighbours, in_plane

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NEURON = (0.45, 0.5, 0.75)
_LIGHT_TO_DARK = (1, 0.97, 0.55), (1, 0.6, 0.1), (0.8, 0.1, 0.05), (0.1, 0, 0)
_BLACK_TO_YELLOW = (0, 0, 0), (1, 0, 0), (1, 1, 0)
# Corners, the angle of the first, and the radius at which neighbouring cells touch.
_CELLS = {"hextop": (6, 30, 3**-0.5), "gridtop": (4, 45, 2**-0.5), "randtop": (24, 0, 0.25)}
_MAX_PLANES = 36
_MAX_NUMBERED_ACROSS = 30


class _MapLayout(NamedTuple):
    """A network's first layer, laid out in the plane."""

    layer: Any
    positions: Array
    weights: Array

    @property
    def linked(self) -> Any:
        distances = self.layer.distances
        return are_neighbours(distances) if distances.size else np.zeros((self.layer.size,) * 2, bool)

    def cells(self, scale: Any = 1.0) -> Array:
        """The outline of each neuron's cell."""
        corners, turn, radius = _CELLS.get(self.layer.topologyFcn or "gridtop", (24, 0, 0.5))
        angles = np.radians(turn + np.arange(corners) * 360 / corners)
        outline = radius * np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(self.positions.T[:, None, :2] + np.reshape(scale, (-1, 1, 1)) * outline)


def _as_map(function: str, net: Any, inputs: Any = None, needs_weights: bool = True) -> _MapLayout:
    net = as_network(net, function)
    if not (net.numLayers and net.numInputs and net.layers[0].size):
        raise ArgumentError(f"{function}: the network has no neurons. Make a map with selforgmap or newsom.")
    layer, weights = net.layers[0], drawable(net.IW[0, 0])
    if needs_weights and not weights.size:
        raise ArgumentError(f"{function}: the map has no weights yet. Configure or train it first.")
    if weights.size and not is_skipped(inputs):
        _samples(function, net, inputs)
    positions = layer.positions if layer.positions.shape[1] == layer.size else gridtop(layer.size)
    return _MapLayout(layer, in_plane(np.asarray(positions)), weights)


def _samples(function: str, net: Any, inputs: Any) -> Array:
    samples, rows = as_data(inputs, f"{function}: the inputs"), net.inputs[0].size
    if samples.shape == (1, rows) and np.ndim(inputs) == 1:
        return samples.T
    if len(samples) != rows:
        raise SizeError(
            f"{function}: the inputs need {rows} rows and a column per sample, got {shape_text(samples.shape)}."
        )
    return samples


def _add_cells(ax: Axes, outlines: Any, **style: Any) -> Any:
    from matplotlib.collections import PolyCollection

    return ax.add_collection(PolyCollection(outlines, linewidths=0.6 if len(outlines) <= 1000 else 0.1, **style))


def _add_shaded_cells(ax: Axes, outlines: Array, values: Array, colors: Any, caption: str = "") -> None:
    from matplotlib.colors import ListedColormap

    cells = _add_cells(ax, outlines, array=values, cmap=ListedColormap(gradient(*colors)), edgecolors="face")
    canvas.add_colorbar(ax, cells, label=caption)


def _prepare_axes(ax: Axes, grid: _MapLayout, title: str) -> bool:
    """Prepare the axes, and tell whether the map can be drawn in them."""
    set_labels(ax, title)
    if np.ptp(grid.positions[2:], axis=1).any():
        show_message(ax, "Only maps of one or two dimensions can be drawn so.\nUse plotsom or plotsompos for this one.")
        return False
    canvas.fit_tightly(ax, integer=True)
    x, y = grid.positions[:2]
    ax.set(xlim=(x.min() - 0.8, x.max() + 0.8), ylim=(y.min() - 0.8, y.max() + 0.8), aspect="equal")
    return True


@toolbox_plot()
def plotsomtop(net: Network, inputs: Any = None, *, ax: Any = None) -> Figure:
    """Draw a map's topology: a cell for each neuron, with the first at the bottom left.

    Parameters
    ----------
    net : Network
        A self-organising map of one or two dimensions, as from `selforgmap` or `newsom`.
    inputs : R x Q matrix, optional
        MATLAB's scripts pass the samples to every plot of a map. This one only checks their size.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> len(plotsomtop(selforgmap([3, 2])).axes[0].collections[0].get_paths())
    6
    """
    grid, ax = _as_map("plotsomtop", net, inputs, needs_weights=False), placement.own_axes("plotsomtop", ax)
    if _prepare_axes(ax, grid, "SOM Topology"):
        _add_cells(ax, grid.cells(), facecolors=_NEURON, edgecolors="w")
    return canvas.figure_of(ax)


@toolbox_plot()
def plotsomnc(net: Network, inputs: Any = None, *, ax: Any = None) -> Figure:
    """Draw which of a map's neurons are neighbours: a line joins those at a distance of 1.

    Parameters
    ----------
    net : Network
        A self-organising map of one or two dimensions, as from `selforgmap` or `newsom`.
    inputs : R x Q matrix, optional
        MATLAB's scripts pass the samples to every plot of a map. This one only checks their size.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotsomnc(selforgmap([3, 2])).axes[0].get_title()
    'SOM Neighbor Connections'
    """
    grid, ax = _as_map("plotsomnc", net, inputs, needs_weights=False), placement.own_axes("plotsomnc", ax)
    if _prepare_axes(ax, grid, "SOM Neighbor Connections"):
        add_net(ax, grid.positions[:2], grid.linked, RED)[1].remove()
        _add_cells(ax, grid.cells(0.45), facecolors=_NEURON, edgecolors="w", zorder=4)
    return canvas.figure_of(ax)


@toolbox_plot()
def plotsomnd(net: Network, inputs: Any = None, *, ax: Any = None) -> Figure:
    """Colour the space between neighbouring neurons by the distance between their weights.

    The distance is Euclidean, and darker is further, so dark bands part the clusters.

    Parameters
    ----------
    net : Network
        A self-organising map of one or two dimensions, as from `selforgmap` or `newsom`.
    inputs : R x Q matrix, optional
        MATLAB's scripts pass the samples to every plot of a map. This one only checks their size.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> net = configure(selforgmap([3, 2]), rand(2, 20))
    >>> len(plotsomnd(net).axes[0].collections[0].get_array())
    9
    """
    grid, ax = _as_map("plotsomnd", net, inputs), placement.own_axes("plotsomnd", ax)
    if _prepare_axes(ax, grid, "SOM Neighbor Weight Distances"):
        first, second = np.nonzero(np.triu(grid.linked, 1))
        start, end = grid.positions[:2, first].T, grid.positions[:2, second].T
        width = 0.5 if grid.layer.topologyFcn == "gridtop" else 12**-0.5
        middle, aside = (start + end) / 2, (end - start)[:, ::-1] * [width, -width]
        distances = np.hypot.reduce(grid.weights[first] - grid.weights[second], axis=1, initial=0)
        diamonds = np.stack([start, middle + aside, end, middle - aside], axis=1)
        _add_shaded_cells(ax, diamonds, distances, _LIGHT_TO_DARK, "Distance between weights")
        _add_cells(ax, grid.cells(0.35), facecolors=_NEURON, edgecolors="w")
    return canvas.figure_of(ax)


@toolbox_plot()
def plotsomhits(net: Network, inputs: Any, *, ax: Any = None) -> Figure:
    """Draw how many samples each neuron of a map wins.

    The filled area of a neuron's cell is in proportion to its count.

    Parameters
    ----------
    net : Network
        A self-organising map of one or two dimensions, as from `selforgmap` or `newsom`.
    inputs : R x Q matrix
        The samples.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> x = rand(2, 20)
    >>> figure = plotsomhits(configure(selforgmap([3, 2]), x), x)
    >>> sum(int(text.get_text()) for text in figure.axes[0].texts)
    20
    """
    grid = _as_map("plotsomhits", net)
    samples = _samples("plotsomhits", net, inputs)
    # The outputs of a large map for all the samples at once would fill the memory.
    batches = np.array_split(samples, 1 + samples.shape[1] * grid.layer.size // 1_000_000, axis=1)
    hits = np.sum([np.nansum(net(batch), axis=1) for batch in batches], axis=0)
    if len(hits) != grid.layer.size:
        raise ArgumentError("plotsomhits: the network's output must be its map, as for selforgmap or competlayer.")
    ax = placement.own_axes("plotsomhits", ax)
    if _prepare_axes(ax, grid, "Hits"):
        shares = hits.clip(0) / (hits.max() or 1)
        _add_cells(ax, grid.cells(), facecolors="w", edgecolors="0.6")
        _add_cells(ax, grid.cells(np.sqrt(shares)), facecolors=(0.6, 0.7, 0.95), edgecolors="none")
        across = np.ptp(grid.positions[:2], axis=1).max() + 1
        if across <= _MAX_NUMBERED_ACROSS:
            for x, y, count in zip(*grid.positions[:2], hits, strict=False):
                size = min(11, 130 / across)
                ax.text(x, y, f"{count:.0f}", ha="center", va="center", fontsize=size, in_layout=False)
    return canvas.figure_of(ax)


@toolbox_plot()
def plotsompos(net: Network, inputs: Any = None, *, ax: Any = None) -> Figure:
    """Draw the first two weights of each neuron among the samples, and join the neighbours.

    Parameters
    ----------
    net : Network
        A self-organising map or a competitive layer.
    inputs : R x Q matrix, optional
        The samples, of which the first two rows are drawn.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> x = rand(2, 20)
    >>> plotsompos(configure(selforgmap([3, 2]), x), x).axes[0].get_title()
    'SOM Weight Positions'
    """
    grid = _as_map("plotsompos", net)
    samples = None if is_skipped(inputs) else _samples("plotsompos", net, inputs)
    ax = placement.own_axes("plotsompos", ax)
    if samples is not None:
        for mapping in net.inputs[0].mappings():
            samples = mapping.apply(samples)
        ax.plot(*in_plane(samples[:2]), color=GREEN, label="Inputs", **marker_style(samples.shape[1]))
    add_net(ax, in_plane(grid.weights.T[:2]), grid.linked, RED, (0.25, 0.3, 0.6))[1].set_label("Neurons")
    set_labels(ax, "SOM Weight Positions", "Weight 1", "Weight 2" if grid.weights.shape[1] > 1 else "")
    add_legend(ax, "upper right")
    return canvas.figure_of(ax)


@toolbox_plot()
def plotsomplanes(net: Network, inputs: Any = None, *, ax: Any = None) -> Figure:
    """Colour a map by the weights from each input element, in a panel each.

    The least weight of a panel is black, the middle red and the greatest yellow. Panels that look alike mean
    inputs that are related. At most the first 36 are drawn.

    Parameters
    ----------
    net : Network
        A self-organising map of one or two dimensions, as from `selforgmap` or `newsom`.
    inputs : R x Q matrix, optional
        MATLAB's scripts pass the samples to every plot of a map. This one only checks their size.
    ax : list of matplotlib axes, optional
        Where to draw, with axes for each input element, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> [ax.get_title() for ax in plotsomplanes(configure(selforgmap([3, 2]), rand(2, 20))).axes]
    ['Weights from Input 1', 'Weights from Input 2']
    """
    grid = _as_map("plotsomplanes", net, inputs)
    planes = grid.weights.T[:_MAX_PLANES]
    if len(planes) < grid.weights.shape[1]:
        warn(f"plotsomplanes: only the first {_MAX_PLANES} of {grid.weights.shape[1]} inputs are drawn.")
    of_all = f" of {grid.weights.shape[1]}" if grid.weights.shape[1] > _MAX_PLANES else ""
    panels = placement.own_panels("plotsomplanes", ax, len(planes), (3.6, 2.9) if len(planes) <= 9 else (3, 2.3))
    for number, (panel, weights) in enumerate(zip(panels, planes, strict=True), 1):
        if _prepare_axes(panel, grid, f"Input {number}{of_all}" if of_all else f"Weights from Input {number}"):
            _add_shaded_cells(panel, grid.cells(), weights, _BLACK_TO_YELLOW)
            panel.set_axis_off()
    return canvas.figure_of(panels[0])
