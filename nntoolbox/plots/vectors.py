"""Vectors in their own space: samples, decision boundaries and the weights of a map. These follow `hold`."""

from itertools import product
from typing import Any

import numpy as np

from nntoolbox.core.arrays import (
    Array,
    Indices,
    as_column,
    as_finite,
    as_matrix,
    as_number,
    check_samples,
    given,
    is_skipped,
    row_ranges,
    shape_text,
)
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable, is_3d
from nntoolbox.drawing.colors import BLUE, CYAN, GREEN, ORANGE, PURPLE, RED, YELLOW, class_color, default_colors
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.text import add_legend, plain_dashes, set_labels
from nntoolbox.functions.weighting import dist
from nntoolbox.plain.scenes import follows_hold
from nntoolbox.plots import placement
from nntoolbox.plots.groups import as_data

# No red: scripts pick out a new sample in that colour.
_CLASS_COLORS = BLUE, (0.1, 0.5, 0.15), PURPLE, (0.2, 0.2, 0.2), YELLOW, CYAN, GREEN
_CLASS_MARKERS = "o", "+", (8, 2, 0), "x", "s", "d", "^", "v"
_BOUNDARY_COLORS = ORANGE, PURPLE, GREEN, CYAN, RED
_MAX_LISTED_CLASSES = 8
_SHADES = 64
# Distances between neighbours on a grid are 1 only to rounding.
_SLACK = 1.001


def in_plane(points: Array) -> Array:
    """Points with at least two coordinates: those with one lie on the x axis."""
    return np.vstack([points, np.zeros_like(points)]) if len(points) == 1 else points


def _label_coordinates(ax: Axes, title: str, pattern: str, count: int) -> None:
    set_labels(ax, title)
    for index, name in enumerate(canvas.axis_names(ax)[:count]):
        getattr(ax, f"set_{name}label")(pattern.format(index + 1))


def _class_numbers(targets: Array) -> Indices:
    """Binary targets read as a number, so that a class has the same marker in every call."""
    if len(targets) <= 3 and ((targets <= 1) | (targets % 1 != 0)).all():
        return np.asarray(2 ** np.arange(len(targets))[::-1] @ (targets >= 0.5))
    if len(targets) == 1:
        return np.asarray(np.nan_to_num(targets[0]).clip(-1e9, 1e9), np.intp)
    return np.unique(targets.round(), axis=1, return_inverse=True)[1].ravel()


def _limits_around(points: Array) -> Array:
    ranges = np.nan_to_num(row_ranges(points))
    room = 0.4 * np.diff(ranges) + np.where(np.diff(ranges) > 0, 0, np.maximum(0.5, 0.1 * abs(ranges[:, :1])))
    return np.asarray(ranges + room * [-1, 1])


@toolbox_plot(plain=follows_hold("plotpv"), watch=scene)
def plotpv(P: Any, T: Any, V: Any = None, *, ax: Any = None) -> Artists:
    """Draw a perceptron's input vectors, with a marker for each class: o for 0 and + for 1.

    `plotpc` then adds the decision boundaries.

    Parameters
    ----------
    P : R x Q matrix
        The inputs, with R from 1 to 3.
    T : S x Q matrix
        The targets. Each different column is a class.
    V : row, optional
        The limits ``[x_min, x_max, y_min, y_max]``. By default they leave room round the samples.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        The points of each class.

    Examples
    --------
    >>> [line.get_marker() for line in plotpv([[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1])]
    ['o', '+']
    """
    inputs, targets = as_data(P, "plotpv: P"), as_data(T, "plotpv: T")
    if inputs.shape[0] == 1 and inputs.shape[1] in (2, 3) and targets.shape[1] == 1 and np.ndim(P) == 1:
        inputs = inputs.T
    check_samples("plotpv", inputs, targets)
    if not 1 <= len(inputs) <= 3:
        raise SizeError(f"plotpv: P must have 1, 2 or 3 rows and a column per sample, got {shape_text(inputs.shape)}.")
    points, classes = in_plane(inputs), _class_numbers(targets)
    limits = _limits_around(points) if is_skipped(V) else _given_limits(V, len(points))
    ax, lines = placement.plot_axes("plotpv", ax, three_d=len(points) == 3), Artists()
    if is_skipped(V) and ax.has_data():
        limits = row_ranges(np.hstack([limits, _shown_limits(ax)[: len(points)]]))
    for number in np.unique(classes).tolist():
        members = classes == number
        name = " ".join(f"{value:g}" for value in targets[:, members.argmax()].round() + 0)
        marker, shade = _CLASS_MARKERS[number % len(_CLASS_MARKERS)], _CLASS_COLORS[number % len(_CLASS_COLORS)]
        look = {"marker": marker, "color": shade, "markerfacecolor": "none"}
        size = 8 if len(classes) <= 200 else 4
        lines += ax.plot(*points[:, members], linestyle="none", markersize=size, label=f"T = {name}", **look)
    ax.set(**{f"{name}lim": pair for name, pair in zip(canvas.axis_names(ax), limits, strict=False)})
    _extend_boundaries(ax)
    _label_coordinates(ax, "Vectors to be Classified", "P({})", len(inputs))
    if 1 < len(lines) <= _MAX_LISTED_CLASSES:
        add_legend(ax, "upper right" if is_3d(ax) else "best", handles=lines)
    return lines


def _given_limits(V: Any, dimensions: int) -> Array:
    limits = as_finite(V, "plotpv: V").ravel()
    if len(limits) not in range(2, 2 * dimensions + 1, 2) or (limits[::2] >= limits[1::2]).any():
        raise ArgumentError(f"plotpv: V must hold a least and a greatest value for each of up to {dimensions} axes.")
    return limits.reshape(-1, 2)


@np.errstate(all="ignore")
def _boundary(weights: Array, bias: float, limits: Array) -> Array:
    """The corners, in order, of the part of w.x + b = 0 that lies within the limits: where it cuts the box's edges."""
    found = []
    for axis, weight in enumerate(weights):
        corners = np.array(list(product(*([0.0] if k == axis else pair for k, pair in enumerate(limits))))).T
        corners[axis] = -(bias + weights @ corners) / weight
        found.append(corners[:, (corners[axis] >= limits[axis, 0]) & (corners[axis] <= limits[axis, 1])])
    points = np.unique(np.hstack(found), axis=1)
    if len(points) == 2 or points.shape[1] < 3:
        return points
    across = np.delete(points - points.mean(axis=1, keepdims=True), np.abs(weights).argmax(), axis=0)
    return points[:, np.argsort(np.arctan2(across[0], across[1]))]


@toolbox_plot()
def plotpc(W: Any, B: Any = None, H: Any = None, *, ax: Any = None) -> Artists:
    """Add each neuron's decision boundary, W p + b = 0, to the current plot.

    It is a line for one or two inputs, and a plane for three. A neuron whose weights are all zero has none.

    Parameters
    ----------
    W : S x R matrix
        The weights, with R from 1 to 3.
    B : S x 1 column, default zeros
        The biases.
    H : list, optional
        What an earlier call returned. Those boundaries are removed first.
    ax : matplotlib axes, optional
        Where to draw, by default the current axes.

    Returns
    -------
    h : list of matplotlib artists
        A boundary for each neuron, to pass as `H`.

    Examples
    --------
    >>> samples = plotpv([[0, 1], [0, 1]], [0, 1], [-1, 2, -1, 2])
    >>> plotpc([1, 1], -1)[0].get_xydata().tolist()
    [[-1.0, 2.0], [2.0, -1.0]]
    """
    weights = drawable(as_matrix(W, "plotpc: W"))
    biases = np.zeros(len(weights)) if is_skipped(B) else drawable(as_column(B, "plotpc: B")).ravel()
    if weights.size and (weights.shape[1] > 3 or len(biases) != len(weights)):
        raise SizeError(
            f"plotpc: W needs 1, 2 or 3 columns and a row for each of the {len(biases)} biases, "
            f"got {shape_text(weights.shape)}."
        )
    if not (is_skipped(H) or isinstance(H, Artists)):
        raise ArgumentTypeError("plotpc: H must be what plotpc returned.")
    for old in given(H, ()):
        canvas.remove(old)
    if not weights.size:
        return Artists()
    three_d = weights.shape[1] == 3
    ax = canvas.current_axes() if ax is None else placement.given_axes("plotpc", ax, three_d=three_d)[0]
    ax = canvas.make_3d(ax) if three_d else ax
    # matplotlib puts off fitting the limits to the data, and would now never do it.
    ax.autoscale_view()
    ax.set(**{f"autoscale{name}_on": False for name in ("xyz" if three_d else "xy")})
    padded = np.pad(weights, ((0, 0), (0, len(canvas.axis_names(ax)) - weights.shape[1])))
    return Artists(_add_boundary(ax, padded[k], bias, k) for k, bias in enumerate(biases))


def _shown_limits(ax: Axes) -> Array:
    return np.array([getattr(ax, f"get_{name}bound")() for name in canvas.axis_names(ax)])


def _extend_boundaries(ax: Axes) -> None:
    """Let the boundaries in 2-D axes reach the edges again, once more samples have moved those."""
    for line in () if is_3d(ax) else ax.lines:
        if neuron := state_of(line).properties.get("boundary of"):
            line.set_data(_boundary(neuron[0], neuron[1], _shown_limits(ax)))


def _add_boundary(ax: Axes, weights: Array, bias: float, neuron: int) -> Any:
    corners, shade = _boundary(weights, bias, _shown_limits(ax)), _BOUNDARY_COLORS[neuron % len(_BOUNDARY_COLORS)]
    if not is_3d(ax) or corners.shape[1] < 3:
        (line,) = ax.plot(*corners, color=shade, linewidth=1.6)
        state_of(line).properties["boundary of"] = weights, bias
        return line
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    plane = Poly3DCollection([corners.T], facecolor=(*shade, 0.3), edgecolor=shade)
    state_of(plane).properties["boundary of"] = weights, bias
    return ax.add_collection(plane, autolim=False)


def _plot_with_spec(function: str, ax: Axes, points: Array, spec: Any, shade: Any) -> Any:
    """A line in the given colour, unless the line spec names one."""
    from matplotlib.colors import BASE_COLORS

    text = plain_dashes(str(spec))
    try:
        (line,) = ax.plot(*points, text, **({} if set(text) & set(BASE_COLORS) else {"color": shade}))
    except ValueError:
        raise ArgumentError(f"{function}: {spec!r} is not a line spec such as '-', '+' or 'ro'.") from None
    if line.get_marker() != ".":
        line.set_markerfacecolor("none")
    return line


@toolbox_plot(plain=follows_hold("plotv"), watch=scene)
def plotv(M: Any, T: Any = "-", *, ax: Any = None) -> Artists:
    """Draw vectors as lines from the origin.

    Parameters
    ----------
    M : R x Q matrix
        A vector in each column. R is at least 2, and the first two rows are drawn.
    T : str, default "-"
        A line spec, such as ``"r:"``.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        A line for each vector.

    Examples
    --------
    >>> plotv([[3, 1], [4, 0]])[0].get_xydata().tolist()
    [[0.0, 0.0], [3.0, 4.0]]
    """
    vectors = as_data(M, "plotv: M")
    if len(vectors) < 2:
        raise SizeError(f"plotv: M needs at least two rows, with a vector in each column; got {len(vectors)}.")
    ax, ends = placement.plot_axes("plotv", ax), (np.column_stack([[0, 0], tip]) for tip in vectors[:2].T)
    return Artists(_plot_with_spec("plotv", ax, points, given(T, "-"), canvas.next_color(ax)) for points in ends)


@toolbox_plot(plain=follows_hold("plotvec"), watch=scene)
def plotvec(X: Any, C: Any = None, M: Any = "+", *, ax: Any = None) -> Artists:
    """Draw vectors as points, coloured by class.

    Parameters
    ----------
    X : R x Q matrix
        A vector in each column, of which the first two rows are drawn.
    C : 1 x Q row, default ones
        Class numbers, which get a colour each, or other values, which are spread over a colour map.
    M : str, default "+"
        The marker, such as ``"o"``.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        The points of each colour.

    Examples
    --------
    >>> len(plotvec([[0, 1, 2], [0, 1, 0]], [1, 2, 1], "o"))
    2
    """
    points = in_plane(as_data(X, "plotvec: X"))[:2]
    classes = np.ones((1, points.shape[1])) if is_skipped(C) else as_finite(C, "plotvec: C").reshape(1, -1)
    check_samples("plotvec", points, classes, ("X", "C"))
    values = classes[0]
    if (values % 1 == 0).all() and len(np.unique(values)) <= _SHADES:
        shades = {value: class_color(int(value) - 1) for value in np.unique(values)}
    else:
        values = ((values - values.min()) / (np.ptp(values) or 1) * (_SHADES - 1)).round()
        shades = {value: tuple(default_colors(_SHADES)[int(value)]) for value in np.unique(values)}
    ax, marker = placement.plot_axes("plotvec", ax), given(M, "+")
    return Artists(_plot_with_spec("plotvec", ax, points[:, values == v], marker, shade) for v, shade in shades.items())


def add_net(ax: Axes, points: Array, linked: Any, link_color: Any = BLUE, node_color: Any = RED) -> Artists:
    """Neurons as dots, with one line that joins those that are linked."""
    first, second = np.nonzero(np.triu(linked, 1))
    path = np.stack([points[:, first], points[:, second], np.full((len(points), len(first)), np.nan)], axis=2)
    size = float(np.clip(60 / np.sqrt(max(points.shape[1], 1)), 2, 7))
    links = ax.plot(*path.reshape(len(points), -1), color=link_color, linewidth=min(1, size / 5), zorder=3)
    return Artists(links + ax.plot(*points, linestyle="none", marker="o", markersize=size, color=node_color, zorder=3))


def are_neighbours(distances: Array, reach: float = 1) -> Any:
    return distances <= reach * _SLACK


@toolbox_plot(plain=follows_hold("plotsom"), watch=scene)
def plotsom(W: Any, D: Any = None, ND: Any = 1, *, ax: Any = None) -> Artists:
    """Draw a map's neurons and join the neighbours.

    ``plotsom(positions)`` shows the grid, and ``plotsom(W, D, ND)`` shows where the weights lie among the inputs.

    Parameters
    ----------
    W : N x S or S x R matrix
        Alone, the positions of S neurons, as from `hextop`. With `D`, their weights.
        The first three dimensions are drawn.
    D : S x S matrix, optional
        The distances between the neurons in the grid: the layer's ``distances``.
    ND : float, default 1
        Neurons up to this far apart are neighbours.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        The links, and the neurons.

    Examples
    --------
    >>> links, neurons = plotsom(gridtop(3, 2))
    >>> len(neurons.get_xdata())
    6
    """
    matrix, is_grid = drawable(as_matrix(W, "plotsom: W")), D is None
    points = matrix if is_grid else matrix.T
    if not points.size:
        raise SizeError("plotsom: there are no neurons to draw. Configure or train the network first.")
    count = points.shape[1]
    distances = dist(points) if is_grid else given(as_matrix(D, "plotsom: D"), np.full((count, count), np.inf))
    if distances.shape != (count, count):
        raise SizeError(
            f"plotsom: W has {count} rows, so D must be {count} x {count}; got {shape_text(distances.shape)}."
        )
    if len(points) > 3:
        warn(f"plotsom: only the first three of {len(points)} dimensions are drawn.")
    linked = are_neighbours(distances, as_number(given(ND, 1), "plotsom: ND"))
    ax = placement.plot_axes("plotsom", ax, three_d=len(points) > 2)
    drawn = add_net(ax, in_plane(points[:3]), linked)
    names = ("Neuron Positions", "position({},i)") if is_grid else ("Weight Vectors", "W(i,{})")
    _label_coordinates(ax, *names, len(points))
    if is_grid and not is_3d(ax):
        ax.margins(0.05)
        canvas.fit_tightly(ax)
        ax.set_aspect("equal")
    return drawn
