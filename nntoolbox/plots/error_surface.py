"""The error surface of a single neuron, and a path across it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array, as_array, as_finite, as_matrix, given, is_skipped, shape_text
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.figures import refresh
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.surfaces import add_contours, add_surface
from nntoolbox.drawing.text import set_labels
from nntoolbox.drawing.windows import open_figures
from nntoolbox.plots import placement

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PATH_COLOR = (0.85, 0.0, 0.1)
_PALE = 0.55


@toolbox_plot()
def plotes(WV: Any, BV: Any, ES: Any, V: Any = None, *, ax: Any = None) -> Figure:
    """Draw a single neuron's error surface beside its contours.

    `plotep` then marks weights and biases on both.

    Parameters
    ----------
    WV : 1 x N row
        The weights.
    BV : 1 x M row
        The biases.
    ES : M x N matrix
        The error at each bias and weight, as `errsurf` gives it.
    V : 1 x 2 row, default [-37.5, 30]
        The azimuth and elevation of the viewpoint, in degrees.
    ax : two matplotlib axes, optional
        Where to draw, in place of a figure of its own. The first needs ``projection="3d"``.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> values = np.linspace(-1, 1, 11)
    >>> figure = plotes(values, values, errsurf([1, -1.2], [0.5, 1], values, values, "purelin"))
    >>> [ax.get_title() for ax in figure.axes]
    ['Error Surface', 'Error Contour']
    """
    w, b = np.meshgrid(as_finite(WV, "plotes: WV"), as_finite(BV, "plotes: BV"))
    errors, viewpoint = drawable(as_matrix(ES, "plotes: ES")), as_finite(given(V, [-37.5, 30]), "plotes: V").ravel()
    if errors.shape != w.shape or not (np.ptp(w) and np.ptp(b)):
        raise SizeError(
            f"plotes: ES needs a row for each of {len(w)} biases and a column for each of {w.shape[1]} weights, "
            f"and at least 2 different values of each; got {shape_text(errors.shape)}."
        )
    if len(viewpoint) != 2:
        raise SizeError(f"plotes: V must be [azimuth, elevation], got {len(viewpoint)} numbers.")
    three_d, flat = _new_panels() if ax is None else placement.given_axes("plotes", ax, 2, three_d=True)
    surface, heights = add_surface(three_d, w, b, errors, errors)
    surface.set(array=heights, cmap=canvas.color_map(three_d), edgecolor=(0, 0, 0, 0.35))
    canvas.set_view(three_d, *viewpoint)
    three_d.set_zlabel("Sum squared error")
    _draw_contours(flat, w, b, errors)
    for panel, title in ((three_d, "Error Surface"), (flat, "Error Contour")):
        set_labels(panel, title, "Weight W", "Bias B")
        panel.set(xlim=(w.min(), w.max()), ylim=(b.min(), b.max()))
    three_d.locator_params(nbins=5)
    three_d.set_zlim(0, np.fmax.reduce(errors, axis=None, initial=0) or 1)
    state_of(three_d).properties["contour panel"] = flat
    return canvas.figure_of(three_d)


def _new_panels() -> list[Axes]:
    figure = placement.own_figure("plotes", (10.4, 4.6))
    grid = figure.add_gridspec(1, 2)
    return [canvas.add_axes(figure, grid[0], three_d=True), canvas.add_axes(figure, grid[1])]


def _draw_contours(ax: Axes, w: Array, b: Array, errors: Array) -> None:
    from matplotlib.cm import ScalarMappable

    # Levels that are even in the root of the error draw evenly spaced rings round a quadratic minimum.
    low, high = np.fmin.reduce(errors, axis=None), np.fmax.reduce(errors, axis=None)
    levels = np.unique(low + (high - low) * np.linspace(0, 1, 14)[1:-1] ** 2)
    bands = add_contours(ax, w, b, errors, np.r_[low, levels], filled=True, alpha=_PALE)
    add_contours(ax, w, b, errors, levels).set_norm(bands.norm)
    canvas.add_colorbar(ax, ScalarMappable(bands.norm, bands.cmap), alpha=_PALE, label="Sum squared error")


def _latest_panels() -> list[Axes]:
    for figure in reversed(open_figures()):
        for ax in reversed(figure.axes):
            if "contour panel" in state_of(ax).properties:
                return [ax, state_of(ax).properties["contour panel"]]
    raise ArgumentError("plotep: there is no error surface to draw on. Call plotes first.")


@toolbox_plot()
def plotep(W: Any, B: Any, E: Any, H: Any = None, *, ax: Any = None) -> Artists:
    """Mark a weight, a bias and their error on both panels of `plotes`.

    Parameters
    ----------
    W, B, E : number, or 1 x N row
        The weight, the bias and the sum of squared errors. Rows draw a whole path.
    H : list, optional
        What an earlier call returned. The path goes on from there.
    ax : two matplotlib axes, optional
        The panels of `plotes`, by default the latest.

    Returns
    -------
    h : list of matplotlib artists
        The path and its end in each panel, to pass as `H`.

    Examples
    --------
    >>> figure = plotes([-1, 1], [-1, 1], [[4, 2], [2, 4]])
    >>> path = plotep(1, -1, 2)
    >>> path = plotep(0, 0, 1, path)
    >>> path[1].get_xydata().tolist()
    [[1.0, -1.0], [0.0, 0.0]]
    """
    steps = [as_array(value, f"plotep: {name}").ravel() for name, value in zip("WBE", (W, B, E), strict=True)]
    if len({len(values) for values in steps}) > 1 or not len(steps[0]):
        raise SizeError(
            f"plotep: W, B and E need one value each, or equally many; got {', '.join(str(len(v)) for v in steps)}."
        )
    if is_skipped(H):
        H = _new_path(*(_latest_panels() if ax is None else placement.given_axes("plotep", ax, 2, three_d=True)))
    elif not (isinstance(H, Artists) and "path" in state_of(H[0]).properties and H[0].axes):
        raise ArgumentTypeError("plotep: H must be what plotep returned for a surface that is still shown.")
    path = state_of(H[0]).properties["path"] = np.hstack([state_of(H[0]).properties["path"], drawable(steps)])
    surface_trail, contour_trail, surface_end, contour_end = H
    surface_trail.set_data_3d(*_within_box(surface_trail.axes, _subdivided(path)))
    surface_end.set_data_3d(*_within_box(surface_end.axes, path[:, -1:]))
    contour_trail.set_data(*path[:2])
    contour_end.set_data(*path[:2, -1:])
    refresh()
    return Artists(H)


def _new_path(three_d: Axes, flat: Axes) -> Artists:
    trail = {"color": _PATH_COLOR, "linewidth": 1.2, "zorder": 5}
    end = {"marker": "o", "markersize": 8, "markerfacecolor": "w", "markeredgecolor": "k", "zorder": 6}
    lines = three_d.plot([], [], [], **trail) + flat.plot([], [], marker=".", **trail)
    lines += three_d.plot([], [], [], **end) + flat.plot([], [], **end)
    state_of(lines[0]).properties["path"] = np.empty((3, 0))
    return Artists(lines)


def _subdivided(path: Array) -> Array:
    """More points along the same path, so that a step out of the box is drawn as far as its wall."""
    count = path.shape[1]
    places = np.linspace(0, count - 1, (count - 1) * max(1, min(40, 2000 // count)) + 1)
    return np.array([np.interp(places, np.arange(count), values) for values in path])


def _within_box(ax: Axes, points: Array) -> Array:
    low, high = np.transpose([ax.get_xbound(), ax.get_ybound(), (-np.inf, ax.get_zbound()[1])])[:, :, None]
    return np.where(((points >= low) & (points <= high)).all(axis=0), points, np.nan)
