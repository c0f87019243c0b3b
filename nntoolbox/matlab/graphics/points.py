"""Scatter plots."""

from itertools import cycle
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, given
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.canvas import Z_ORDER, is_3d, next_axes, next_color, refit, require_2d, show_grid
from nntoolbox.drawing.colors import class_color
from nntoolbox.drawing.scenes import scene, solid_scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_color,
    as_color_table,
    as_pairs,
    check_count,
    is_color,
    is_on,
    row,
    series,
    split_data,
    take_spec,
    take_words,
    texts,
    vector,
)
from nntoolbox.matlab.graphics.curves import add_line
from nntoolbox.matlab.graphics.forms import charts as forms
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties
from nntoolbox.matlab.graphics.labels import legend, xlabel, ylabel
from nntoolbox.matlab.graphics.properties import Property, color_by_value, fixed, restyle_points, restyling, rgb
from nntoolbox.matlab.values import (
    Categorical,
    describe,
    is_array,
    is_char,
    is_empty,
    is_vector,
    shape_of,
    to_array,
    to_text,
)


def _per_point(values: Array, shown: Any, what: str) -> Array:
    """One value or row for all the points, or those of the points that can be drawn."""
    if len(values) not in (1, len(shown)):
        raise SizeError(f"{what} must be one, or one for each of the {len(shown)} points; got {len(values)}.")
    return values if len(values) == 1 else np.asarray(values[shown])


def _shown(points: Any) -> Any:
    return state_of(points).properties["shown"]


def _write_sizes(points: Any, value: Any, what: str) -> None:
    points.set_sizes(np.nan_to_num(_per_point(vector(value, what), _shown(points), what)).clip(0))


def _write_colors(points: Any, value: Any, what: str) -> None:
    properties, shown = state_of(points).properties, _shown(points)
    if is_color(value, what):
        colors: Any = [as_color(value, what)]
        properties["cdata"] = rgb(colors)
    elif shape_of(value) == (len(shown), 3) and len(shown) > 1:
        colors = _per_point(as_color_table(value, what), shown, what)
    else:
        color_by_value(points, _per_point(vector(value, what), shown, what), restyle_points)
        return
    properties.pop("values", None)
    properties["colors"] = colors
    restyle_points(points, what)


def _move_points(points: Any, what: str) -> None:
    x, y = (vector(read_property(points, f"{name}data"), what) for name in "xy")
    # A script changes one coordinate at a time, so their lengths may differ for a while.
    if len(x) == len(y):
        shown = state_of(points).properties["shown"] = np.isfinite(x + y)
        ax = require_2d(what, points.axes)
        points.set_offsets(np.column_stack([x, y])[shown])
        refit(ax)


def _add_points(ax: Axes, places: tuple[Array, ...]) -> Any:
    shown = np.isfinite(places).all(axis=0)
    options = {"depthshade": False} if is_3d(ax) else {}
    points = ax.scatter(*(values[shown] for values in places), linewidths=0.7, zorder=Z_ORDER, **options)
    state_of(points).properties["shown"] = shown
    state_of(points).chart_properties = {
        "sizedata": Property(_write_sizes),
        "cdata": Property(_write_colors),
        **{f"{name}data": restyling(_move_points, row(values)) for name, values in zip("xy", places, strict=False)},
        **fixed(zdata=row(places[2]) if places[2:] else np.empty((1, 0))),
    }
    return points


def _of_each(value: Any, data: Arguments, function: str, count: int) -> list[Any]:
    """Sizes or colours for each of `count` sets of points: a matrix of the data's size is split as the data is."""
    if count > 1 and not is_char(value) and any(shape_of(value) == shape_of(d) and not is_vector(d) for d in data):
        return [points[-1][:, None] for points in series(function, (data[0], value))]
    if count > 1 and not is_char(value) and shape_of(value) == (count, 3):
        return list(to_array(value)[:, None])
    return [value] * count


def _scatter(function: str, arguments: Arguments, named: dict[str, Any], width: int) -> Any:
    ax, rest = named_axes(function, arguments, named)
    filled, rest = take_words(rest, ("filled", "fill"))
    data, rest = split_data(rest)
    check_count(function, data, range(width, width + 3), "the coordinates, and perhaps sizes and colours")
    first, rest = take_spec(rest)
    second, rest = take_spec(rest)
    spec, pairs, (sizes, colors) = first | second, as_pairs(function, rest, named), (*data[width:], None, None)[:2]
    sets = series(function, data[:width]) or [tuple(np.empty((width, 0)))]
    each = (_of_each(value, data[:width], function, len(sets)) for value in (sizes, spec.get("color", colors)))
    ax, drawn = next_axes(width == 3, ax), []
    for places, size, color in zip(sets, *each, strict=True):
        drawn.append(_add_points(ax, places))
        write_property(drawn[-1], "SizeData", 36.0 if is_empty(size) else size, function)
        write_property(drawn[-1], "CData", row(next_color(ax)) if is_empty(color) else color, function)
    if width == 3:
        ax.set_zmargin(0)
        show_grid(ax)
    look = [("markerfacecolor", "flat"), ("markeredgecolor", "none")] if filled else []
    return set_properties(function, drawn, [("marker", spec.get("marker", "o")), *look, *pairs])


@graphics_function(plain=forms.scatter(2), watch=scene)
def scatter(*arguments: Any, **named: Any) -> Any:
    """Draw points: ``scatter(X, Y, sizes, colours, "filled", marker)``; colours may be values for the colour map."""
    return _scatter("scatter", arguments, named, 2)


def _members(group: Any) -> dict[str, Any]:
    """Which points each group has: texts in their order of appearance, and numbers in increasing order."""
    if isinstance(group, Categorical):
        codes = group.numbers.ravel(order="F")
        return {name: codes == code for code, name in enumerate(group.categories, 1) if code in codes}
    if is_char(group) or not is_array(group):
        names = np.array(texts(group, "gscatter: the groups"))
        return {name: names == name for name in dict.fromkeys(names.tolist()) if name}
    values = vector(group, "gscatter: the groups")
    return {f"{value:.15g}": values == value for value in np.unique(values[~np.isnan(values)])}


@graphics_function(plain=exact_chart, watch=scene)
def gscatter(
    x: Any, y: Any, group: Any, clr: Any = None, sym: Any = None, siz: Any = None, doleg: Any = "on", *names: Any
) -> Any:
    """Draw points with a colour, marker and size for each group, and a legend; the two axes' labels may follow."""
    across, members = vector(x, "gscatter: x"), _members(group)
    down = vector(y, "gscatter: y", len(across))
    check_count("gscatter", names, (0, 1, 2), "at most the labels of x and y after doleg")
    if any(len(chosen) != len(across) for chosen in members.values()):
        raise SizeError(f"gscatter: expected a group for each of the {len(across)} points, got {describe(group)}.")
    shades = [None] if is_empty(clr) else clr if isinstance(clr, str) else as_color_table(clr, "gscatter: the colours")
    looks = zip(cycle(shades), cycle(to_text(sym) or "."), cycle(vector(given(siz, np.nan), "gscatter: the sizes")))
    ax, lines = next_axes(), []
    for index, ((name, chosen), (shade, marker, size)) in enumerate(zip(members.items(), looks, strict=False)):
        shade = class_color(index) if shade is None else as_color(shade, "gscatter: a colour")
        lines.append(add_line("gscatter", ax, (across[chosen], down[chosen]), {"marker": marker}, shade))
        size = size if size > 0 else 15 if marker == "." else 6
        set_properties("gscatter", lines[-1:], [("markersize", size), ("displayname", name)])
    for label, name in zip((xlabel, ylabel), names, strict=False):
        label(name)
    if lines and is_on(given(doleg, "on"), "gscatter: doleg"):
        legend(lines)
    return handles_of(lines)


@graphics_function(plain=forms.scatter(3), watch=solid_scene)
def scatter3(*arguments: Any, **named: Any) -> Any:
    """As `scatter`, in three dimensions."""
    return _scatter("scatter3", arguments, named, 3)
