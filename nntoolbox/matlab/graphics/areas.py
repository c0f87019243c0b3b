"""Filled shapes: areas, rectangles and pies."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_number
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.drawing.canvas import (
    Z_ORDER,
    add_2d_shapes,
    color_map,
    fit_tightly,
    next_axes,
    next_color,
    refit,
    require_2d,
)
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import (
    as_pairs,
    check_count,
    listed,
    row,
    series,
    split_data,
    take_options,
    texts,
    vector,
)
from nntoolbox.matlab.graphics.forms import charts as forms
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import data_properties, repaint, restyling
from nntoolbox.matlab.values import is_scalar, is_text_list


def add_shapes(ax: Axes, outlines: Any, kind: str, color: Any = None, **remembered: Any) -> Any:
    from matplotlib.collections import PolyCollection

    shapes = PolyCollection(outlines, linewidths=0.6 if len(outlines) < 150 else 0, zorder=Z_ORDER)
    add_2d_shapes(ax, shapes)
    ax.autoscale(None)
    look = {"colors": [color or next_color(ax)], "facecolor": "flat", "edgecolor": "k"}
    state_of(shapes).properties.update(look, type=kind, **remembered)
    repaint(shapes)
    return shapes


def form_group(group: list[Any], is_counted: bool) -> None:
    """Mark the series of one chart. `is_counted` says that their X only counts their values."""
    for shapes in group:
        state_of(shapes).properties.update(group=group, counted=is_counted)


def group_data(changed: Any, what: str) -> tuple[list[Any], list[tuple[Array, ...]]]:
    """What is left of a series' group, and the X and Y of each. They all take the X of the one that was changed."""
    own = state_of(changed).properties
    group = [shapes for shapes in own["group"] if shapes.axes is not None]
    x, y = (vector(read_property(changed, name), what) for name in ("xdata", "ydata"))
    if own["counted"] and np.array_equal(x, np.arange(len(x)) + 1):
        x = np.arange(1.0, len(y) + 1)
    columns: list[tuple[Array, ...]] = [(x, vector(read_property(shapes, "ydata"), what, len(x))) for shapes in group]
    for shapes in group:
        state_of(shapes).properties["xdata"] = row(x)
    return group, columns


def _stacked_outlines(columns: list[tuple[Array, ...]], level: float) -> Iterator[Array]:
    base = np.zeros(1)
    for index, (x, y) in enumerate(columns):
        top = base + np.nan_to_num(y)
        bottom = np.broadcast_to(base if index else level, top.shape)
        yield np.column_stack([np.r_[x, x[::-1]], np.r_[top, bottom[::-1]]])
        base = top


def _redraw_areas(changed: Any, what: str) -> None:
    (group, columns), level = group_data(changed, what), as_number(read_property(changed, "basevalue"), what)
    for shape, outline in zip(group, _stacked_outlines(columns, level), strict=True):
        shape.set_verts([outline])
    refit(require_2d(what, changed.axes))


@graphics_function(plain=forms.area, watch=scene)
def area(*arguments: Any, **named: Any) -> Any:
    """Fill the area under a line: ``area(Y)`` or ``area(X, Y)``, then perhaps a base value; columns are stacked."""
    ax, rest = named_axes("area", arguments, named)
    data, rest = split_data(rest)
    check_count("area", data, (1, 2, 3), "Y, or X and Y, and perhaps a base value")
    options, pairs = take_options(as_pairs("area", rest, named), ("basevalue",))
    if len(data) == 3 or (len(data) == 2 and is_scalar(data[1]) and not is_scalar(data[0])):
        data, options["basevalue"] = data[:-1], data[-1]
    columns, level = series("area", data), as_number(options.get("basevalue", 0), "area: the base value")
    ax = next_axes(ax=ax)
    areas = [add_shapes(ax, [outline], "area") for outline in _stacked_outlines(columns, level)]
    for shape, (x, y) in zip(areas, columns, strict=True):
        state_of(shape).chart_properties = data_properties(_redraw_areas, xdata=row(x), ydata=row(y), basevalue=level)
    form_group(areas, is_counted=len(data) == 1)
    fit_tightly(ax, "x")
    return set_properties("area", areas, pairs)


def _rounded_outline(position: Any, curvature: Any) -> Array:
    box, shares = vector(position, "rectangle: Position", 4), vector(curvature, "rectangle: Curvature")
    if len(shares) not in (1, 2) or not ((shares >= 0) & (shares <= 1)).all():
        raise ArgumentError(f"rectangle: Curvature must be one or two numbers from 0 to 1, got {listed(shares)}.")
    radii = shares * (box[2:] if len(shares) == 2 else box[2:].min()) / 2
    angles = np.add.outer(np.arange(4), np.linspace(0, 1, 24)).ravel() * np.pi / 2
    corners = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], 24, axis=0)
    centres = box[:2] + box[2:] / 2 + corners * (box[2:] / 2 - radii)
    return np.asarray(centres + radii * np.c_[np.cos(angles), np.sin(angles)])


def _redraw_rectangle(shape: Any, what: str) -> None:
    ax = require_2d(what, shape.axes)
    shape.set_verts([_rounded_outline(read_property(shape, "position"), read_property(shape, "curvature"))])
    refit(ax)


@graphics_function()
def rectangle(*arguments: Any, **named: Any) -> Any:
    """Add a rectangle at "Position" ``[x, y, width, height]``; a "Curvature" of ``[1, 1]`` makes it an ellipse."""
    ax, rest = target_axes("rectangle", arguments, named)
    defaults = {"position": row([0, 0, 1, 1]), "curvature": row([0, 0])}
    options, pairs = take_options(as_pairs("rectangle", rest, named), defaults)
    chosen = defaults | {name: duplicate(value) for name, value in options.items()}
    shape = add_shapes(ax, [_rounded_outline(**chosen)], "rectangle", "none")
    state_of(shape).chart_properties = {name: restyling(_redraw_rectangle, value) for name, value in chosen.items()}
    return set_properties("rectangle", [shape], pairs)


@graphics_function(plain=exact_chart, watch=scene)
def pie(*arguments: Any) -> Any:
    """Draw a pie chart: ``pie(X, explode, labels)``. Gives each slice, followed by its label."""
    ax, data = named_axes("pie", arguments)
    check_count("pie", data, (1, 2, 3), "the values, and perhaps which to pull out and the labels")
    values = np.nan_to_num(vector(data[0], "pie: X"))
    if (values < 0).any():
        warn("pie: negative values are left out.", "MATLAB:pie:NonPositiveData")
        values = values.clip(0)
    if not values.any():
        raise ArgumentError("pie: X must hold a positive value.")
    shares = values / max(values.sum(), 1)
    labels, explode = (
        ["< 1%" if share < 0.01 else f"{int(100 * share + 0.5)}%" for share in shares],
        np.zeros(len(shares)),
    )
    for extra in data[1:]:
        if isinstance(extra, Cell) or is_text_list(extra):
            labels = texts(extra, "pie: the labels")
        else:
            explode = 0.1 * (vector(extra, "pie: explode", len(shares)) != 0)
    if len(labels) != len(shares):
        raise ArgumentError(f"pie: expected {len(shares)} labels, got {len(labels)}.")
    ax, ends, slices = require_2d("pie", next_axes(ax=ax)), np.pi / 2 + 2 * np.pi * np.r_[0, shares.cumsum()], []
    for index, label in enumerate(labels):
        arc = np.exp(1j * np.linspace(ends[index], ends[index + 1], 101))
        outline = np.r_[0, arc] + explode[index] * arc[50]
        color = color_map(ax)(index / max(len(shares) - 1, 1))
        slices.append(add_shapes(ax, [np.c_[outline.real, outline.imag]], "patch", color))
        place = (1.2 + explode[index]) * arc[50]
        slices.append(ax.text(place.real, place.imag, "", ha="center", va="center"))
        write_property(slices[-1], "string", label)
    set_properties(
        "pie", [ax], [("xlim", [-1.4, 1.4]), ("ylim", [-1.4, 1.4]), ("dataaspectratio", [1, 1, 1]), ("visible", 0)]
    )
    return handles_of(slices).T
