"""Scatter plots."""

from itertools import cycle
from typing import Any

import numpy as np

from nntoolbox.core.arrays import given
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.canvas import is_3d, next_axes, next_color, show_grid
from nntoolbox.drawing.state import state_of
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_color,
    as_pairs,
    check_count,
    numbers,
    split_data,
    take_spec,
    take_words,
    texts,
    vector,
)
from nntoolbox.matlab.graphics.curves import Z_ORDER, add_line
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties
from nntoolbox.matlab.graphics.labels import legend
from nntoolbox.matlab.graphics.properties import color_by_value, restyle_points
from nntoolbox.matlab.values import is_array, is_char, is_empty, to_text


def _point_colors(function: str, color: Any, count: int) -> dict[str, Any]:
    what = f"{function}: the colour"
    if isinstance(color, str) or numbers(color, what).shape == (1, 3):
        return {"colors": [as_color(color, what)]}
    table = numbers(color, what)
    if table.shape == (count, 3):
        return {"colors": np.nan_to_num(table).clip(0, 1)}
    return {"values": vector(table, what, count)}


def _scatter(function: str, arguments: Arguments, named: dict[str, Any], width: int) -> Any:
    ax, rest = named_axes(function, arguments)
    filled, rest = take_words(rest, ("filled", "fill"))
    data, rest = split_data(rest)
    check_count(function, data, range(width, width + 3), "the coordinates, and perhaps sizes and colours")
    count = len(vector(data[0], f"{function}: X"))
    places = [vector(value, f"{function}: {name}", count) for name, value in zip("XYZ", data[:width], strict=False)]
    sizes, color = (*data[width:], None, None)[:2]
    sizes = vector(36 if is_empty(sizes) else sizes, f"{function}: the sizes")
    sizes = sizes if len(sizes) == 1 else vector(sizes, f"{function}: the sizes", count)
    first, rest = take_spec(rest)
    second, rest = take_spec(rest)
    spec, pairs = first | second, as_pairs(function, rest, named)
    color = spec.get("color", color)
    colors = None if is_empty(color) else _point_colors(function, color, count)
    ax = next_axes(width == 3, ax)
    three_d = {"depthshade": False} if is_3d(ax) else {}
    points = ax.scatter(*places, linewidths=0.7, zorder=Z_ORDER, **three_d)
    points.set_sizes(np.nan_to_num(sizes).clip(0))
    state_of(points).properties.update(colors or {"colors": [next_color(ax)]})
    if "values" in state_of(points).properties:
        color_by_value(points, state_of(points).properties["values"], restyle_points)
    if width == 3:
        ax.set_zmargin(0)
        show_grid(ax)
    look = [("markerfacecolor", "flat"), ("markeredgecolor", "none")] if filled else []
    return set_properties(function, [points], [("marker", spec.get("marker", "o")), *look, *pairs])


@graphics_function()
def scatter(*arguments: Any, **named: Any) -> Any:
    """Draw points: ``scatter(X, Y, sizes, colours, "filled", marker)``; colours may be values for the colour map."""
    return _scatter("scatter", arguments, named, 2)


@graphics_function()
def gscatter(x: Any, y: Any, group: Any, colors: Any = None, markers: Any = None, sizes: Any = None) -> Any:
    """Draw points with a colour for each group, and a legend. Groups are numbers or texts."""
    across, names = vector(x, "gscatter: x"), np.array(texts(group, "gscatter: the groups"))
    down = vector(y, "gscatter: y", len(across))
    if len(names) != len(across):
        raise SizeError(f"gscatter: expected a group for each of the {len(across)} points, got {len(names)}.")
    in_order = names if is_char(group) or not is_array(group) else names[np.argsort(vector(group, "gscatter: groups"))]
    shades = [None] if is_empty(colors) else colors if isinstance(colors, str) else numbers(colors, "gscatter: colours")
    looks = zip(cycle(shades), cycle(to_text(markers) or "."), cycle(vector(given(sizes, np.nan), "gscatter: sizes")))
    ax, lines = next_axes(), []
    for name, (shade, marker, size) in zip(dict.fromkeys(in_order.tolist()), looks, strict=False):
        shade = None if shade is None else as_color(shade, "gscatter: a colour")
        lines.append(add_line("gscatter", ax, (across[names == name], down[names == name]), {"marker": marker}, shade))
        set_properties("gscatter", lines[-1:], [("markersize", size if size > 0 else 15 if marker == "." else 6)])
        state_of(lines[-1]).properties["displayname"] = name
    legend(lines)
    return handles_of(lines)


@graphics_function()
def scatter3(*arguments: Any, **named: Any) -> Any:
    """As `scatter`, in three dimensions."""
    return _scatter("scatter3", arguments, named, 3)
