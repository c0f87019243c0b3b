"""Surfaces."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, shape_text
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.canvas import (
    Z_ORDER,
    add_2d_shapes,
    contents,
    current_axes,
    fit_tightly,
    next_axes,
    refit,
    require_2d,
    show_grid,
)
from nntoolbox.drawing.scenes import scene, solid_scene
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.surfaces import add_contours, add_surface, facets, round_levels, shape_surface
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_pairs,
    check_count,
    numbers,
    split_data,
    word,
)
from nntoolbox.matlab.graphics.color_scale import join_color_scale
from nntoolbox.matlab.graphics.forms import fields as forms
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import color_by_value, data_properties, fixed, repaint
from nntoolbox.matlab.graphics.tree import children_of, kind_of, resolve
from nntoolbox.plain.forms import nothing


def as_grid(function: str, data: Arguments) -> tuple[Array, Array, Array]:
    """X, Y and Z as matrices of one size, from Z alone or from vectors or matrices of coordinates."""
    z = numbers(data[-1], f"{function}: Z")
    if min(z.shape) < 2:
        raise SizeError(f"{function}: Z must be a matrix of at least 2 x 2, got {shape_text(z.shape)}. Use reshape.")
    if len(data) == 1:
        data = np.arange(1.0, z.shape[1] + 1), np.arange(1.0, len(z) + 1)
    x, y = numbers(data[0], f"{function}: X"), numbers(data[1], f"{function}: Y")
    across, down = x.reshape(1, -1) if 1 in x.shape else x, y.reshape(-1, 1) if 1 in y.shape else y
    if across.shape not in (z.shape, (1, z.shape[1])) or down.shape not in (z.shape, (len(z), 1)):
        raise SizeError(
            f"{function}: Z is {shape_text(z.shape)}, so X needs {z.shape[1]} values and Y {len(z)}, or both Z's size; "
            f"they are {shape_text(x.shape)} and {shape_text(y.shape)}."
        )
    return np.broadcast_to(across, z.shape), np.broadcast_to(down, z.shape), z


def _redraw_surface(surface: Any, what: str) -> None:
    """X and Y follow Z's size, and the colours follow Z, unless they were given."""
    own, ax = state_of(surface).properties, surface.axes
    data = own["xdata"], own["ydata"], own["zdata"]
    counts = own["counted"] and all(np.array_equal(np.ravel(each), np.arange(np.size(each)) + 1) for each in data[:2])
    x, y, z = as_grid(what, data[2:] if counts else data)
    if counts:
        own.update(xdata=x[:1], ydata=y[:, :1])
    shades = numbers(own.get("cdata", z), what)
    if shades.shape != z.shape:
        raise SizeError(f"{what}: the colours must have Z's size.")
    _give_data(surface, z)
    color_by_value(surface, shape_surface(surface, x, y, z, shades, len(contents(ax)) > 1), repaint, shades)
    ax.autoscale(None)


def _give_data(surface: Any, z: Array) -> None:
    state_of(surface).chart_properties = data_properties(_redraw_surface, xdata=z, ydata=z, zdata=z, cdata=z)


def _redraw_cells(cells: Any, what: str) -> None:
    x, y, z = as_grid(what, tuple(read_property(cells, name) for name in ("xdata", "ydata", "cdata")))
    cells.set_verts(np.stack([facets(x), facets(y)], axis=2))
    color_by_value(cells, facets(z)[:, 0], repaint, z)
    refit(require_2d(what, cells.axes))


def _surface(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = named_axes(function, arguments, named)
    data, rest = split_data(rest)
    check_count(function, data, (1, 2, 3, 4), "Z, or X, Y and Z, and perhaps the colours")
    x, y, z = as_grid(function, data[: 1 if len(data) < 3 else 3])
    shades = z if len(data) % 2 else numbers(data[-1], f"{function}: C")
    # Early releases took a viewpoint in the place of C.
    viewpoint, shades = (shades, z) if shades.size == 2 else (None, shades)
    if shades.shape != z.shape:
        raise SizeError(f"{function}: C must have Z's size, {shape_text(z.shape)}; got {shape_text(shades.shape)}.")
    pairs, ax = as_pairs(function, rest, named), next_axes(True, ax)
    surface, values = add_surface(ax, x, y, z, shades)
    wire = function.startswith("mesh")
    look = {"facecolor": "w" if wire else "flat", "edgecolor": "flat" if wire else "k"}
    across, down = map(duplicate, data[:2]) if len(data) > 2 else (x[:1], y[:, :1])
    own = state_of(surface).properties
    own.update(look, type="surface", xdata=across, ydata=down, zdata=z, counted=len(data) < 3)
    if shades is not z:
        own["cdata"] = shades
    _give_data(surface, z)
    if wire:
        surface.set_linewidth(0.6)
    color_by_value(surface, values, repaint, shades)
    if not state_of(ax).is_held:
        show_grid(ax)
    if viewpoint is not None:
        write_property(ax, "view", viewpoint, function)
    set_properties(function, [surface], pairs)
    if not function.endswith("c"):
        return handles_of([surface])
    floor = ax.get_zlim()[0]
    contours = add_contours(ax, x, y, z, round_levels(z), offset=floor, zorder=Z_ORDER - 1)
    join_color_scale(contours, contours.levels)
    ax.set_zlim(floor, None, auto=None)
    return handles_of([surface, contours])


@graphics_function(plain=forms.surf, watch=solid_scene)
def surf(*arguments: Any, **named: Any) -> Any:
    """Draw a surface, coloured by height or by C: ``surf(Z)`` or ``surf(X, Y, Z, C)``."""
    return _surface("surf", arguments, named)


@graphics_function(plain=exact_chart, watch=scene)
def surfc(*arguments: Any, **named: Any) -> Any:
    """As `surf`, with contours beneath."""
    return _surface("surfc", arguments, named)


@graphics_function(plain=forms.mesh, watch=solid_scene)
def mesh(*arguments: Any, **named: Any) -> Any:
    """As `surf`, drawn as a coloured net."""
    return _surface("mesh", arguments, named)


@graphics_function(plain=exact_chart, watch=scene)
def meshc(*arguments: Any, **named: Any) -> Any:
    """As `mesh`, with contours beneath."""
    return _surface("meshc", arguments, named)


@graphics_function(plain=exact_chart, watch=scene)
def pcolor(*arguments: Any, **named: Any) -> Any:
    """Draw a matrix as a grid of coloured cells, less its last row and column: ``pcolor(C)`` or ``pcolor(X, Y, C)``."""
    from matplotlib.collections import PolyCollection

    ax, rest = named_axes("pcolor", arguments, named)
    data, rest = split_data(rest)
    check_count("pcolor", data, (1, 3), "C, or X, Y and C")
    x, y, z = as_grid("pcolor", data)
    pairs, ax = as_pairs("pcolor", rest, named), next_axes(ax=ax)
    corners: Any = np.stack([facets(x), facets(y)], axis=2)
    cells = add_2d_shapes(ax, PolyCollection(corners, linewidths=0.4, zorder=Z_ORDER))
    state_of(cells).properties.update(type="surface", facecolor="flat", edgecolor="k")
    state_of(cells).chart_properties = data_properties(_redraw_cells, xdata=x, ydata=y, cdata=z) | fixed(
        zdata=np.zeros(z.shape)
    )
    color_by_value(cells, facets(z)[:, 0], repaint, z)
    fit_tightly(ax)
    return set_properties("pcolor", [cells], pairs)


@graphics_function("", plain=nothing)
def shading(*arguments: Any) -> None:
    """Draw surfaces with their edges ("faceted") or without ("flat", "interp")."""
    ax, rest = target_axes("shading", arguments)
    check_count("shading", rest, (1,), "'flat', 'interp' or 'faceted'")
    style = word(rest[0], "shading: the style", ("flat", "interp", "faceted"))
    for artist in contents(ax):
        properties = state_of(artist).properties
        if "values" in properties and str(properties.get("facecolor")) in ("flat", "interp"):
            properties.update(shaded=True, facecolor="interp" if style == "interp" else "flat")
            write_property(artist, "edgecolor", "k" if style == "faceted" else "none")


@graphics_function("")
def alpha(*arguments: Any) -> None:
    """Set the opacity, from 0 to 1, of the given objects or of all surfaces, patches, points and images in the axes."""
    check_count("alpha", arguments, (1, 2), "the opacity, perhaps after a handle")
    targets = resolve(arguments[0], "alpha: h") if len(arguments) == 2 else [current_axes()]
    drawn = [artist for target in targets for artist in children_of(target) or [target]]
    opacity = {"patch": "facealpha", "scatter": "markerfacealpha", "image": "alphadata"}
    for artist in drawn:
        if kind_of(artist) in opacity:
            write_property(artist, opacity[kind_of(artist)], arguments[-1], "alpha")
