"""Surfaces and contours."""

from functools import partial
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, outputs, shape_text
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import add_2d_shapes, contents, current_axes, fit_tightly, is_3d, next_axes, show_grid
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.surfaces import add_contours, add_surface, facets
from nntoolbox.matlab.graphics.access import write_property
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_pairs,
    check_count,
    numbers,
    split_data,
    take_spec,
    vector,
    word,
)
from nntoolbox.matlab.graphics.curves import Z_ORDER
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import color_by_value, repaint
from nntoolbox.matlab.graphics.tree import are_handles, children_of, kind_of, resolve


def _grid(function: str, data: Arguments) -> tuple[Array, Array, Array]:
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


def _surface(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = named_axes(function, arguments)
    data, rest = split_data(rest)
    check_count(function, data, (1, 2, 3, 4), "Z, or X, Y and Z, and perhaps the colours")
    x, y, z = _grid(function, data[: 1 if len(data) < 3 else 3])
    shades = z if len(data) % 2 else numbers(data[-1], f"{function}: C")
    # Early releases took a viewpoint in the place of C.
    viewpoint, shades = (shades, z) if shades.size == 2 else (None, shades)
    if shades.shape != z.shape:
        raise SizeError(f"{function}: C must have Z's size, {shape_text(z.shape)}; got {shape_text(shades.shape)}.")
    pairs, ax = as_pairs(function, rest, named), next_axes(True, ax)
    surface, values = add_surface(ax, x, y, z, shades)
    wire = function.startswith("mesh")
    look = {"facecolor": "w" if wire else "flat", "edgecolor": "flat" if wire else "k"}
    state_of(surface).properties.update(look, type="surface", xdata=x.copy(), ydata=y.copy(), zdata=z)
    if wire:
        surface.set_linewidth(0.6)
    color_by_value(surface, values, repaint)
    show_grid(ax)
    if viewpoint is not None:
        write_property(ax, "view", viewpoint, function)
    set_properties(function, [surface], pairs)
    if not function.endswith("c"):
        return handles_of([surface])
    floor = ax.get_zlim()[0]
    contours = add_contours(ax, x, y, z, offset=floor, zorder=Z_ORDER - 1)
    ax.set_zlim(floor, None, auto=None)
    return handles_of([surface, contours])


@graphics_function()
def surf(*arguments: Any, **named: Any) -> Any:
    """Draw a surface, coloured by height or by C: ``surf(Z)`` or ``surf(X, Y, Z, C)``."""
    return _surface("surf", arguments, named)


@graphics_function()
def surfc(*arguments: Any, **named: Any) -> Any:
    """As `surf`, with contours beneath."""
    return _surface("surfc", arguments, named)


@graphics_function()
def mesh(*arguments: Any, **named: Any) -> Any:
    """As `surf`, drawn as a coloured net."""
    return _surface("mesh", arguments, named)


@graphics_function()
def meshc(*arguments: Any, **named: Any) -> Any:
    """As `mesh`, with contours beneath."""
    return _surface("meshc", arguments, named)


@graphics_function()
def pcolor(*arguments: Any) -> Any:
    """Draw a matrix as a grid of coloured cells, less its last row and column: ``pcolor(C)`` or ``pcolor(X, Y, C)``."""
    from matplotlib.collections import PolyCollection

    ax, data = named_axes("pcolor", arguments)
    check_count("pcolor", data, (1, 3), "C, or X, Y and C")
    x, y, z = _grid("pcolor", data)
    ax = next_axes(ax=ax)
    corners: Any = np.stack([facets(x), facets(y)], axis=2)
    cells = add_2d_shapes(ax, PolyCollection(corners, linewidths=0.4, zorder=Z_ORDER))
    state_of(cells).properties.update(type="surface", facecolor="flat", edgecolor="k")
    color_by_value(cells, facets(z)[:, 0], repaint)
    fit_tightly(ax)
    return handles_of([cells])


@graphics_function()
def shading(*arguments: Any) -> None:
    """Draw surfaces with their edges ("faceted") or without ("flat", "interp")."""
    ax, rest = target_axes("shading", arguments)
    check_count("shading", rest, (1,), "'flat', 'interp' or 'faceted'")
    edges = "k" if word(rest[0], "shading: the style", ("flat", "interp", "faceted")) == "faceted" else "flat"
    for artist in contents(ax):
        properties = state_of(artist).properties
        if "values" in properties and str(properties.get("facecolor")) == "flat":
            write_property(artist, "edgecolor", edges)


@graphics_function()
def alpha(*arguments: Any) -> None:
    """Set the opacity, from 0 to 1, of the given objects or of all surfaces and patches in the axes."""
    check_count("alpha", arguments, (1, 2), "the opacity, perhaps after a handle")
    targets = resolve(arguments[0], "alpha: h") if len(arguments) == 2 else [current_axes()]
    drawn = [artist for target in targets for artist in children_of(target) or [target]]
    set_properties("alpha", [artist for artist in drawn if kind_of(artist) == "patch"], [("facealpha", arguments[-1])])


def _levels(function: str, wanted: Any, z: Array) -> Array:
    """One whole number is how many levels there are, and anything else is the levels themselves."""
    levels = vector(wanted, f"{function}: the levels")
    if len(levels) != 1 or levels[0] < 1 or levels[0] % 1 != 0:
        return np.unique(levels[np.isfinite(levels)])
    count = int(levels[0])
    if count > 10_000:
        raise ArgumentError(f"{function}: at most 10,000 levels can be drawn, got {count}.")
    return np.unique(np.linspace(np.fmin.reduce(z, axis=None), np.fmax.reduce(z, axis=None), count + 2)[1:-1])


def _contour_matrix(contours: Any) -> Array:
    """MATLAB's description: each line is a column of its level and length, then its points."""
    pieces = [np.empty((2, 0))]
    for level, lines in zip(contours.levels, contours.allsegs, strict=False):
        pieces += [np.c_[[level, len(points)], points.T] for points in lines if len(points)]
    return np.hstack(pieces)


def _contour(function: str, arguments: Arguments, named: dict[str, Any], nargout: int) -> Any:
    ax, rest = named_axes(function, arguments)
    data, rest = split_data(rest)
    check_count(function, data, (1, 2, 3, 4), "Z, or X, Y and Z, and perhaps the levels")
    x, y, z = _grid(function, data[: 1 if len(data) < 3 else 3])
    levels = None if len(data) % 2 else _levels(function, data[-1], z)
    spec, rest = take_spec(rest)
    pairs, ax = as_pairs(function, rest, named), next_axes(function == "contour3", ax)
    height = {"offset": 0} if is_3d(ax) and function != "contour3" else {}
    trace = partial(add_contours, ax, x, y, z, filled=function == "contourf", zorder=Z_ORDER, **height)
    contours = trace(levels=levels)
    state_of(contours).properties["trace"] = trace
    fit_tightly(ax)
    handle = set_properties(function, [contours], [*spec.items(), *pairs])
    return outputs(function, max(nargout, 1), _contour_matrix(handle.artist), handle)


@graphics_function("C h")
def contour(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """Draw contour lines: ``contour(X, Y, Z, levels, spec)``, with a number of levels or their values."""
    return _contour("contour", arguments, named, nargout)


@graphics_function("C h")
def contourf(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """As `contour`, with the bands between the lines filled."""
    return _contour("contourf", arguments, named, nargout)


@graphics_function("C h")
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
    chosen = vector(data[-1], "clabel: the levels") if len(data) > has_handle else contours.levels
    levels = [level for level in contours.levels if np.isclose(level, chosen).any()]
    labels = contours.clabel(levels, fontsize=8, colors="k", fmt="%.4g") if levels else []
    return set_properties("clabel", labels or [], as_pairs("clabel", rest, named))
