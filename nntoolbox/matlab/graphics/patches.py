"""Polygons, flat or in three dimensions."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import add_depth, is_3d, next_axes, refit
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.access import read_property
from nntoolbox.matlab.graphics.areas import add_shapes
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_color,
    as_color_table,
    as_pairs,
    is_color,
    numbers,
    series,
    take_options,
)
from nntoolbox.matlab.graphics.forms import charts as forms
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import color_by_value, data_properties, repaint
from nntoolbox.matlab.values import is_empty

_COORDINATES = ("xdata", "ydata", "zdata")
_NONE = np.empty((0, 0))


def _outlines(function: str, coordinates: Arguments) -> Array:
    """Polygons x corners x dimensions."""
    given = coordinates[:2] if len(coordinates) > 2 and is_empty(coordinates[2]) else coordinates
    polygons = [np.column_stack(points) for points in series(function, given)]
    return np.array(polygons) if polygons else np.empty((0, 0, 2))


def _from_faces(faces: Any, vertices: Any) -> tuple[Array, Any]:
    """The outlines, and the row of `vertices` of each corner."""
    faces, vertices = numbers(faces, "patch: Faces"), numbers(vertices, "patch: Vertices")
    # A face with fewer corners than the others ends in NaN.
    faces = np.where(np.isnan(faces), faces[:, :1], faces)
    if vertices.shape[1] not in (2, 3) or not np.isin(faces, np.arange(1, len(vertices) + 1)).all():
        raise SizeError("patch: Vertices must have two or three columns, and Faces must hold the numbers of its rows.")
    return vertices[faces.astype(int) - 1], faces.astype(int) - 1


def _as_coordinates(outlines: Array) -> dict[str, Array]:
    return {"zdata": _NONE} | dict(zip(_COORDINATES, outlines.T, strict=False))


def _as_faces(outlines: Array) -> dict[str, Array]:
    count, corners, dimensions = outlines.shape
    faces = np.arange(1.0, count * corners + 1).reshape(count, corners)
    return {"faces": faces, "vertices": outlines.reshape(-1, dimensions)}


def _reshape(shapes: Any, outlines: Array) -> None:
    ax = add_depth(shapes.axes) if outlines.shape[2] == 3 else shapes.axes
    if is_3d(ax):
        outlines = np.pad(outlines, ((0, 0), (0, 0), (0, 3 - outlines.shape[2])))
        ax.auto_scale_xyz(*outlines.T, had_data=len(ax.collections) + len(ax.lines) > 1)
        shapes.set_verts_and_codes(outlines, None)  # The flat outlines' codes would not fit.
    shapes.set_verts(outlines)
    refit(ax)


def _move_corners(shapes: Any, what: str) -> None:
    outlines = _outlines(what, tuple(read_property(shapes, name) for name in _COORDINATES))
    state_of(shapes).properties.update(_as_faces(outlines))
    _reshape(shapes, outlines)


def _move_vertices(shapes: Any, what: str) -> None:
    outlines = _from_faces(read_property(shapes, "faces"), read_property(shapes, "vertices"))[0]
    state_of(shapes).properties.update(_as_coordinates(outlines))
    _reshape(shapes, outlines)


def _color_by_data(shapes: Any, what: str) -> None:
    values = numbers(read_property(shapes, "cdata"), what)
    count, corners = np.atleast_2d(read_property(shapes, "faces")).shape
    if 1 in values.shape and values.size in (1, count):
        of_faces = np.resize(values, count)
    elif values.shape == (corners, count) or (count == 1 and values.size == corners):
        of_faces = values.reshape(-1, count).mean(axis=0)
    else:
        raise SizeError(f"{what} must be a name, an RGB row, or a value for each polygon or for each corner.")
    color_by_value(shapes, of_faces, repaint, values)


def _color_by_rows(shapes: Any, what: str) -> None:
    """A value or a colour for all, for each face or for each vertex."""
    table = numbers(read_property(shapes, "facevertexcdata"), what)
    vertices = read_property(shapes, "vertices")
    rows = _from_faces(read_property(shapes, "faces"), vertices)[1]
    if table.shape[1] not in (1, 3) or len(table) not in (1, len(rows), len(vertices)):
        raise SizeError(f"{what} must have one or three columns, and a row for each face or for each vertex.")
    of_faces = table if len(table) in (1, len(rows)) else table[rows].mean(axis=1)
    if table.shape[1] == 1:
        color_by_value(shapes, np.resize(of_faces, len(rows)), repaint, table)
    else:
        state_of(shapes).properties.pop("values", None)
        state_of(shapes).properties["colors"] = as_color_table(of_faces, what)
        repaint(shapes)


def _add_polygons(function: str, ax: Axes, outlines: Array, color: Any) -> Any:
    what = f"{function}: the colour"
    is_plain = is_color(color, what)
    shapes = add_shapes(ax, outlines[:, :, :2], "patch", as_color(color, what) if is_plain else "k")
    state_of(shapes).chart_properties = (
        data_properties(_move_corners, **_as_coordinates(outlines))
        | data_properties(_move_vertices, **_as_faces(outlines))
        | data_properties(_color_by_data, cdata=_NONE if is_plain else numbers(color, what))
        | data_properties(_color_by_rows, facevertexcdata=_NONE)
    )
    if outlines.shape[2] == 3:
        _reshape(shapes, outlines)
    if not is_plain:
        _color_by_data(shapes, what)
    return shapes


def _polygon_groups(function: str, arguments: Arguments, dimensions: int) -> tuple[list[tuple[Array, Any]], Arguments]:
    """The outlines and the colour of each group, and the arguments after the last."""
    groups = []
    while len(arguments) > dimensions and not isinstance(arguments[0], str):
        groups.append((_outlines(function, arguments[:dimensions]), arguments[dimensions]))
        arguments = arguments[dimensions + 1 :]
    if not groups or len(arguments) % 2:
        raise ArgumentError(f"{function}: expected {', '.join('XYZ'[:dimensions])} and a colour.")
    return groups, arguments


def _fill(function: str, arguments: Arguments, named: dict[str, Any], dimensions: int) -> Any:
    ax, rest = named_axes(function, arguments, named)
    groups, rest = _polygon_groups(function, rest, dimensions)
    pairs, ax = as_pairs(function, rest, named), next_axes(dimensions == 3, ax)
    return set_properties(function, [_add_polygons(function, ax, *group) for group in groups], pairs)


@graphics_function(plain=forms.fill, watch=scene)
def fill(*arguments: Any, **named: Any) -> Any:
    """Draw filled polygons, one per column: ``fill(X, Y, colour)``."""
    return _fill("fill", arguments, named, 2)


@graphics_function(plain=exact_chart, watch=scene)
def fill3(*arguments: Any, **named: Any) -> Any:
    """As `fill`, in three dimensions: ``fill3(X, Y, Z, colour)``."""
    return _fill("fill3", arguments, named, 3)


def _add_named_polygons(ax: Axes, options: dict[str, Any]) -> Any:
    if {"xdata", "ydata"} <= options.keys() <= set(_COORDINATES):
        outlines = _outlines("patch", tuple(options[name] for name in _COORDINATES if name in options))
        return _add_polygons("patch", ax, outlines, "k")
    if options.keys() != {"faces", "vertices"}:
        raise ArgumentError("patch: expected X, Y and a colour, or XData and YData, or Faces and Vertices.")
    shapes = _add_polygons("patch", ax, _from_faces(**options)[0], "k")
    state_of(shapes).properties.update({name: numbers(value, "patch") for name, value in options.items()})
    return shapes


@graphics_function(plain=forms.patch, watch=scene)
def patch(*arguments: Any, **named: Any) -> Any:
    """As `fill` or `fill3`, without clearing the axes. It also takes "XData" and "YData", or "Faces" and "Vertices"."""
    ax, rest = target_axes("patch", arguments, named)
    if rest and not isinstance(rest[0], str):
        groups, rest = _polygon_groups("patch", rest, 2 if len(rest) % 2 else 3)
        pairs = as_pairs("patch", rest, named)
        return set_properties("patch", [_add_polygons("patch", state_of(ax).artist, *each) for each in groups], pairs)
    options, pairs = take_options(as_pairs("patch", rest, named), (*_COORDINATES, "faces", "vertices"))
    shapes = _add_named_polygons(ax, options)
    colors, pairs = take_options(pairs, ("facevertexcdata",))
    if colors:
        state_of(shapes).properties["facevertexcdata"] = numbers(colors["facevertexcdata"], "patch: FaceVertexCData")
        _color_by_rows(shapes, "patch: FaceVertexCData")
    return set_properties("patch", [shapes], pairs)
