"""Matrices as grids of squares."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array, as_column, as_counts, as_matrix, as_number, given, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.colors import BLUE, gradient
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.text import set_labels, show_message
from nntoolbox.model.network import Network, as_network
from nntoolbox.plain.scenes import follows_hold
from nntoolbox.plots import placement
from nntoolbox.plots.groups import only_options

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


def _draw_hinton(
    ax: Axes, weights: Array, biases: Array | None, largest: float, least: float, across: str, root: float = 2
) -> Artists:
    values = np.nan_to_num(weights if biases is None else np.hstack([biases, weights]))
    first = int(biases is None)
    shares = np.where(abs(values) < least, 0, values / largest).clip(-1, 1)
    squares = _add_squares(ax, np.sign(shares) * abs(shares) ** (2 / root), first)
    _limit_to_cells(ax, len(weights), weights.shape[1], first)
    if biases is not None:
        ax.axvline(0.5, color="0.3", linewidth=0.8)
        ax.xaxis.set_major_formatter(lambda place, _: f"{place:g}" if place else "b")
    set_labels(ax, x=across, y="Neuron")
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


@toolbox_plot(plain=follows_hold("hintonw"), watch=scene)
def hintonw(W: Any, maxw: Any = None, minw: Any = None, *, ax: Any = None) -> Artists:
    """Draw a weight matrix as squares whose areas show size: green if positive, red if negative.

    Parameters
    ----------
    W : S x R matrix
        The weights, with a row per neuron.
    maxw : float, optional
        The size that fills a cell, by default the largest.
    minw : float, default maxw / 100
        Smaller sizes are left out.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        One collection of all the squares.

    Examples
    --------
    >>> len(hintonw([[1, -0.5], [0, 2]])[0].get_paths())
    3
    """
    return _hinton("hintonw", W, None, maxw, minw, ax)


@toolbox_plot(plain=follows_hold("hintonwb"), watch=scene)
def hintonwb(W: Any, b: Any, maxw: Any = None, minw: Any = None, *, ax: Any = None) -> Artists:
    """Draw weights as `hintonw` does, with the biases as a first column.

    Parameters
    ----------
    W : S x R matrix
        The weights, with a row per neuron.
    b : S x 1 column
        The biases.
    maxw : float, optional
        The size that fills a cell, by default the largest.
    minw : float, default maxw / 100
        Smaller sizes are left out.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        One collection of all the squares.

    Examples
    --------
    >>> len(hintonwb([[1, -0.5], [0, 2]], [1, -1])[0].get_paths())
    5
    """
    return _hinton("hintonwb", W, drawable(as_column(b, "hintonwb: b")), maxw, minw, ax)


class _WeightMatrix(NamedTuple):
    title: str
    source: str
    weights: Array
    biases: Array | None


def _weight_cells(arguments: tuple[Any, ...]) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """IW, LW and b, from a network or as they were given, and the other arguments."""
    if len(arguments) >= 3 and all(isinstance(item, Cell) for item in arguments[:3]):
        IW, LW, b = arguments[:3]
        if LW.shape != (IW.shape[0],) * 2 or b.shape != (IW.shape[0], 1):
            raise SizeError("plotwb: IW, LW and B need a row for each layer, as a network's have.")
        return arguments[:3], arguments[3:]
    net = as_network(arguments[0], "plotwb")
    return (net.IW, net.LW, net.b), arguments[1:]


def _chosen(numbers: Any, count: int, name: str) -> list[int]:
    """Indices from 0, for an option that counts from 1."""
    chosen = as_counts(range(1, count + 1) if numbers is None else numbers, f"plotwb: {name}", 1)
    if (chosen > count).any():
        raise ArgumentError(f"plotwb: {name} counts from 1 to {count}, got {chosen.max()}.")
    return [number - 1 for number in chosen.tolist()]


def _weight_matrices(IW: Cell, LW: Cell, b: Cell, options: dict[str, Any]) -> Iterator[_WeightMatrix]:
    """A layer's biases go with its first matrix."""
    for layer in _chosen(options["toLayers"], IW.shape[0], "toLayers"):
        biases = drawable(as_column(b[layer], "plotwb: B")) if np.size(b[layer]) else None
        for kind, matrices, option in (("input", IW, "fromInputs"), ("layer", LW, "fromLayers")):
            for source in _chosen(options[option], matrices.shape[1], option):
                if (weights := drawable(as_matrix(matrices[layer, source], "plotwb: a weight"))).size:
                    yield _WeightMatrix(f"Layer {layer + 1}", f"From {kind} {source + 1}", weights, biases)
                    biases = None


@toolbox_plot()
def plotwb(
    net: Network | Cell,
    *more: Any,
    toLayers: Any = None,
    fromInputs: Any = None,
    fromLayers: Any = None,
    root: Any = 2,
    ax: Any = None,
) -> Figure:
    """Draw every weight matrix of a network as `hintonwb` does, in a panel each and to one scale.

    Call it as ``plotwb(net)`` or ``plotwb(IW, LW, B)``. The options may also follow as MATLAB's names and values.

    Parameters
    ----------
    net : Network, or Cell
        A configured network, or its input weights ``IW``.
    LW, B : Cell
        After ``IW``, the layer weights and the biases.
    toLayers, fromInputs, fromLayers : row, default all
        Which weights to draw, counting from 1.
    root : float, default 2
        A square's side is this root of its weight's size. A greater one brings out small weights.
    ax : list of matplotlib axes, optional
        Where to draw, with axes for each weight matrix, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotwb(newlind([1, 2, 3], [3, 5, 7])).axes[0].get_title()
    'Layer 1'
    """
    cells, pairs = _weight_cells((net, *more))
    defaults = {"toLayers": toLayers, "fromInputs": fromInputs, "fromLayers": fromLayers, "root": root}
    options = only_options("plotwb", pairs, defaults)
    if not (power := as_number(options["root"], "plotwb: root")) > 0:
        raise ArgumentError(f"plotwb: root must be positive, got {power:g}.")
    matrices = list(_weight_matrices(cells[0], cells[1], cells[2], options))
    panels = placement.own_panels("plotwb", ax, max(len(matrices), 1), (4.2, 4.2))
    figure, largest = canvas.figure_of(panels[0]), _largest(*(m for matrix in matrices for m in matrix[2:]))
    if not matrices:
        show_message(panels[0], "There are no weights to draw.\nConfigure or train the network first.")
        return figure
    for panel, (title, source, weights, biases) in zip(panels, matrices, strict=True):
        _draw_hinton(panel, weights, biases, largest, 0, source, power)
        set_labels(panel, title)
    if state_of(figure).toolbox_plot == "plotwb":
        figure.suptitle(f"A full square is {largest:.3g}; {_KEY}", fontsize=10)
    return figure


@toolbox_plot(plain=follows_hold("plotchar"), watch=scene)
def plotchar(c: Any, *, ax: Any = None) -> Artists:
    """Draw 35 values as a letter 5 wide and 7 high.

    Parameters
    ----------
    c : 35 x 1 column
        The pixels from 0 to 1, row by row from the top, as in a column of `prprob`'s alphabet.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        One collection of all the squares.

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
