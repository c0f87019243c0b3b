"""Contour lines."""

from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array, as_number
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import Z_ORDER, contents, current_axes, fit_tightly, is_3d, next_axes
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, pass_state, state_of
from nntoolbox.drawing.surfaces import add_contours, contour_lines, round_levels, value_range
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_pairs,
    check_count,
    is_on,
    numbers,
    row,
    split_data,
    take_spec,
    vector,
)
from nntoolbox.matlab.graphics.color_scale import join_color_scale
from nntoolbox.matlab.graphics.forms import fields as forms
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import named_axes, set_properties
from nntoolbox.matlab.graphics.properties import CONTOUR, Property, PropertyTable, fixed
from nntoolbox.matlab.graphics.surfaces import as_grid
from nntoolbox.matlab.graphics.tree import are_handles, kind_of, resolve
from nntoolbox.matlab.values import first_outputs

_MAX_LEVELS = 10_000


def _levels(function: str, wanted: Any, z: Array) -> Array:
    """One whole number is how many levels there are, and anything else is the levels themselves."""
    levels = np.empty(0) if wanted is None else vector(wanted, f"{function}: the levels")
    low, high = value_range(z)
    if not len(levels):
        levels = round_levels(z)
    elif len(levels) != 1 or levels[0] < 1 or levels[0] % 1 != 0:
        return np.unique(levels[np.isfinite(levels)])
    elif levels[0] > _MAX_LEVELS:
        raise ArgumentError(f"{function}: at most {_MAX_LEVELS:,} levels can be drawn, got {levels[0]:g}.")
    else:
        levels = np.linspace(low, high, int(levels[0]) + 2)[1:-1]
    # Automatic bands cover everything.
    return np.union1d(levels, [low] if function == "contourf" else [])


def _levels_by_step(value: Any, z: Array, what: str) -> Array:
    step, (low, high) = as_number(value, what), value_range(z)
    if not step > (high - low) / _MAX_LEVELS:
        raise ArgumentError(f"{what} must be positive and give at most {_MAX_LEVELS:,} levels, got {step:g}.")
    return np.asarray(step * np.arange(np.ceil(low / step), np.floor(high / step) + 1))


def _contour_matrix(x: Array, y: Array, z: Array, levels: Array) -> Array:
    """MATLAB's description: each line is a column of its level and length, then its points."""
    lines = [np.c_[[level, len(points)], points.T] for level in levels for points in contour_lines(x, y, z, level)]
    return np.hstack([np.empty((2, 0)), *lines])


def _add_labels(contours: Any, chosen: Array | None = None) -> list[Any]:
    """Write the levels, or those of them that are chosen, on the lines."""
    lines = contours
    if contours.filled:
        # matplotlib labels only lines, so those between the bands are traced for the purpose.
        x, y, z, levels = (read_property(contours, name) for name in ("xdata", "ydata", "zdata", "levellist"))
        lines = add_contours(contours.axes, x, y, z, np.ravel(levels))
    wanted = [level for level in lines.levels if chosen is None or np.isclose(level, chosen).any()]
    labels = list(lines.clabel(wanted, fontsize=8, colors="k", fmt="%.4g")) if wanted else []
    if lines is not contours:
        lines.labelTexts = []
        lines.remove()
    return labels


def _show_labels(contours: Any, value: Any, what: str) -> None:
    properties, is_shown = state_of(contours).properties, is_on(value, what)
    for label in properties.pop("labels", ()):
        label.set_visible(False)
    properties["labels"] = _add_labels(contours) if is_shown else []


class _ContourChart(NamedTuple):
    function: str
    ax: Axes
    grid: tuple[Array, Array, Array]

    def trace(self, levels: Array) -> Any:
        x, y, z = self.grid
        height = {"offset": 0} if is_3d(self.ax) and self.function != "contour3" else {}
        contours = add_contours(self.ax, x, y, z, levels, self.function == "contourf", zorder=Z_ORDER, **height)
        if contours.filled:
            contours.set(edgecolor="k", linewidth=0.5, antialiased=True)
        return contours

    def retrace(self, old: Any, levels: Array) -> None:
        """matplotlib traces contours once, so other levels make new ones under the same handle."""
        new, properties = self._replace(ax=old.axes).trace(levels), state_of(old).properties
        pass_state(old, new)
        old.remove()
        properties["levellist"] = row(levels)
        join_color_scale(new, new.levels)
        for name in [name for name in properties if name in (*CONTOUR, "showtext")]:
            write_property(new, name, properties[name])

    def properties(self) -> PropertyTable:
        def write_step(old: Any, value: Any, what: str) -> None:
            lowest = [value_range(self.grid[2])[0]] if old.filled else []
            self.retrace(old, np.union1d(_levels_by_step(value, self.grid[2], what), lowest))

        def read_step(contours: Any) -> float:
            return float(np.diff(np.ravel(read_property(contours, "levellist"))).max(initial=0))

        def read_matrix(contours: Any) -> Array:
            return _contour_matrix(*self.grid, np.ravel(read_property(contours, "levellist")))

        return {
            "levellist": Property(lambda old, value, what: self.retrace(old, np.unique(vector(value, what)))),
            "levelstep": Property(write_step, read_step),
            "showtext": Property(_show_labels, default="off"),
            "contourmatrix": Property(None, read_matrix),
            **fixed(xdata=self.grid[0], ydata=self.grid[1], zdata=self.grid[2]),
        }


def _contour(function: str, arguments: Arguments, named: dict[str, Any], nargout: int) -> Any:
    ax, rest = named_axes(function, arguments, named)
    data, rest = split_data(rest)
    check_count(function, data, (1, 2, 3, 4), "Z, or X, Y and Z, and perhaps the levels")
    grid = as_grid(function, data[: 1 if len(data) < 3 else 3])
    levels = _levels(function, None if len(data) % 2 else data[-1], grid[2])
    spec, rest = take_spec(rest)
    pairs = as_pairs(function, rest, named)
    chart = _ContourChart(function, next_axes(function == "contour3", ax), grid)
    contours = chart.trace(levels)
    state_of(contours).properties["levellist"] = row(levels)
    state_of(contours).chart_properties = chart.properties()
    join_color_scale(contours, contours.levels)
    fit_tightly(chart.ax)
    handle = set_properties(function, [contours], [*spec.items(), *pairs])
    return first_outputs(function, nargout, handle.ContourMatrix, handle)


@graphics_function("C h", plain=forms.contour("contour"), watch=scene)
def contour(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """Draw contour lines: ``contour(X, Y, Z, levels, spec)``, with a number of levels or their values."""
    return _contour("contour", arguments, named, nargout)


@graphics_function("C h", plain=forms.contour("contourf"), watch=scene)
def contourf(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """As `contour`, with the bands between the lines filled."""
    return _contour("contourf", arguments, named, nargout)


@graphics_function("C h", plain=exact_chart, watch=scene)
def contour3(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """As `contour`, with each line at its height."""
    return _contour("contour3", arguments, named, nargout)


def _last_contours(ax: Axes) -> Any:
    found = [artist for artist in contents(ax) if kind_of(artist) == "contour"]
    if not found:
        raise ArgumentError("clabel: the axes hold no contours. Call contour first.")
    return found[-1]


@graphics_function()
def clabel(C: Any, *arguments: Any, **named: Any) -> Any:
    """Write their levels on contour lines: ``clabel(C, h, levels)``."""
    data, rest = split_data(arguments)
    has_handle = bool(data) and are_handles(data[0])
    contours = resolve(data[0], "clabel: h")[0] if has_handle else _last_contours(current_axes())
    if kind_of(contours) != "contour" or len(numbers(C, "clabel: C")) not in (0, 2):
        raise ArgumentError("clabel: expected the two outputs of contour, as in [C, h] = contour(Z); clabel(C, h).")
    chosen = vector(data[-1], "clabel: the levels") if len(data) > (1 if has_handle else 0) else None
    pairs = as_pairs("clabel", rest, named)
    return set_properties("clabel", _add_labels(contours, chosen), pairs)
