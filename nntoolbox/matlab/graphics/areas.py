"""Filled shapes: areas, patches and pies."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_number
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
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
    Arguments,
    as_color,
    as_pairs,
    check_count,
    is_color,
    listed,
    numbers,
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
from nntoolbox.matlab.graphics.properties import color_by_value, fixed, repaint, restyling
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
    ax, base = next_axes(ax=ax), np.zeros(1)
    areas: list[Any] = []
    for x, y in columns:
        top = base + np.nan_to_num(y)
        bottom = np.broadcast_to(base if areas else level, top.shape)
        outline = np.column_stack([np.r_[x, x[::-1]], np.r_[top, bottom[::-1]]])
        areas.append(add_shapes(ax, [outline], "area", xdata=row(x), ydata=row(y)))
        state_of(areas[-1]).chart_properties = fixed(basevalue=level)
        base = top
    fit_tightly(ax, "x")
    return set_properties("area", areas, pairs)


def _add_polygons(function: str, ax: Axes, x: Any, y: Any, color: Any) -> Any:
    outlines, what = [np.column_stack(points) for points in series(function, (x, y))], f"{function}: the colour"
    given = {"xdata": duplicate(x), "ydata": duplicate(y)}
    if is_color(color, what):
        return add_shapes(ax, outlines, "patch", as_color(color, what), **given)
    values, count = numbers(color, what), len(outlines)
    if 1 in values.shape and values.size in (1, count):
        of_faces = np.resize(values, count)
    elif values.shape == (len(outlines[0]), count) or (count == 1 and values.size == len(outlines[0])):
        of_faces = values.reshape(-1, count).mean(axis=0)
    else:
        raise SizeError(f"{what} must be a name, an RGB row, or a value for each polygon or for each corner.")
    shapes = add_shapes(ax, outlines, "patch", "k", cdata=values, **given)
    color_by_value(shapes, of_faces, repaint, values)
    return shapes


def _polygon_groups(function: str, arguments: Arguments) -> tuple[list[Arguments], Arguments]:
    """Each X, Y and colour, and the arguments after the last."""
    groups = []
    while len(arguments) >= 3 and not isinstance(arguments[0], str):
        groups.append(arguments[:3])
        arguments = arguments[3:]
    if not groups or len(arguments) % 2:
        raise ArgumentError(f"{function}: expected X, Y and a colour. Polygons with a Z coordinate are not supported.")
    return groups, arguments


def _named_polygons(options: dict[str, Any]) -> tuple[Any, Any]:
    """X and Y, with a column for each polygon, from XData and YData or from Faces and Vertices."""
    if options.keys() == {"xdata", "ydata"}:
        return options["xdata"], options["ydata"]
    if options.keys() != {"faces", "vertices"}:
        raise ArgumentError("patch: expected X, Y and a colour, or XData and YData, or Faces and Vertices.")
    faces, vertices = numbers(options["faces"], "patch: Faces"), numbers(options["vertices"], "patch: Vertices")
    # A face with fewer corners than the others ends in NaN.
    faces = np.where(np.isnan(faces), faces[:, :1], faces)
    if vertices.shape[1] != 2 or not np.isin(faces, np.arange(1, len(vertices) + 1)).all():
        raise ArgumentError("patch: Vertices must have two columns, and Faces must hold the numbers of its rows.")
    x, y = vertices[faces.astype(int) - 1].T
    return x, y


@graphics_function(plain=forms.fill, watch=scene)
def fill(*arguments: Any, **named: Any) -> Any:
    """Draw filled polygons, one per column: ``fill(X, Y, colour)``."""
    ax, rest = named_axes("fill", arguments, named)
    groups, rest = _polygon_groups("fill", rest)
    pairs, ax = as_pairs("fill", rest, named), next_axes(ax=ax)
    return set_properties("fill", [_add_polygons("fill", ax, *group) for group in groups], pairs)


@graphics_function(plain=forms.patch, watch=scene)
def patch(*arguments: Any, **named: Any) -> Any:
    """As `fill`, without clearing the axes. It also takes "XData" and "YData", or "Faces" and "Vertices"."""
    ax, rest = target_axes("patch", arguments, named)
    if rest and not isinstance(rest[0], str):
        groups, rest = _polygon_groups("patch", rest)
        pairs = as_pairs("patch", rest, named)
    else:
        options, pairs = take_options(as_pairs("patch", rest, named), ("xdata", "ydata", "faces", "vertices"))
        groups = [(*_named_polygons(options), "k")]
    return set_properties("patch", [_add_polygons("patch", ax, *group) for group in groups], pairs)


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
