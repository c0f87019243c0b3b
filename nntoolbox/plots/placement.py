"""Where a toolbox plot goes: in the caller's axes, in the current ones, or in a figure of its own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.drawing.canvas import add_axes, clear_figure, current_axes, is_3d, make_3d, next_axes, toolbox_plot_in
from nntoolbox.drawing.figures import is_blank
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import FIGURE_INCHES, current_figure, select_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def given_axes(function: str, ax: Any, wanted: int = 1, three_d: bool = False) -> list[Axes]:
    """The caller's own `ax=`, checked."""
    axes = list(np.ravel(np.asarray(ax, dtype=object)))
    if not all(hasattr(each, "xaxis") for each in axes):
        raise ArgumentTypeError(f"{function}: ax must be matplotlib axes, got {type(ax).__name__}.")
    if len(axes) != wanted:
        raise ArgumentError(f"{function}: this plot has {wanted} panels, so ax needs {wanted} axes; got {len(axes)}.")
    if three_d and not is_3d(axes[0]):
        raise ArgumentError(f"{function}: this plot has three dimensions, so ax needs projection='3d'.")
    return axes


def plot_axes(function: str, ax: Any, three_d: bool = False) -> Axes:
    """Where a plot goes that follows `hold` and `subplot`, as `plot` does."""
    if ax is not None:
        return given_axes(function, ax, three_d=three_d)[0]
    if three_d and state_of(current_axes()).is_held:
        return make_3d(current_axes())
    return next_axes(three_d)


def own_figure(function: str, inches: tuple[float, float] = FIGURE_INCHES) -> Figure:
    """A whole figure: the current one if it is blank or shows the same kind of plot, and otherwise a new one."""
    figure = current_figure()
    if not is_blank(figure) and toolbox_plot_in(figure) != function:
        figure = select_figure()
    clear_figure(figure)
    figure.set_size_inches(inches)
    state_of(figure).toolbox_plot = function
    return figure


def _is_waiting(ax: Axes) -> bool:
    if is_3d(ax) or toolbox_plot_in(ax.figure):
        return False
    place = ax.get_subplotspec()
    return not ax.has_data() and (state_of(ax).is_held or place is None or place.get_geometry()[:2] != (1, 1))


def own_axes(function: str, ax: Any, inches: tuple[float, float] = FIGURE_INCHES) -> Axes:
    """Where a plot goes that has a figure to itself, unless an empty subplot or empty held axes await it."""
    if ax is not None:
        return given_axes(function, ax)[0]
    figure = current_figure()
    if figure.axes and _is_waiting(figure.gca()):
        return figure.gca()
    return add_axes(own_figure(function, inches))


def own_panels(
    function: str, ax: Any, panels: int, inches: tuple[float, float], columns: int | None = None
) -> list[Axes]:
    """Axes of about `inches` each for a plot of several panels, in a square grid unless `columns` is given."""
    if ax is not None:
        return given_axes(function, ax, panels)
    if panels == 1:
        return [own_axes(function, None, (max(inches[0], 5.6), max(inches[1], 4.8)))]
    columns = columns or int(np.ceil(np.sqrt(panels)))
    rows = -(-panels // columns)
    figure = own_figure(function, (inches[0] * columns, inches[1] * rows))
    grid = figure.add_gridspec(rows, columns)
    return [add_axes(figure, grid[index]) for index in range(panels)]
