"""Images and colour maps."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, check_size
from nntoolbox.core.declarations import graphics_function
from nntoolbox.drawing.canvas import add_colorbar, color_map, fit_tightly, next_axes, remove_colorbar, require_2d
from nntoolbox.drawing.colors import COLORS, default_colors, gradient
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import current_figure, latest_figure
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import Arguments, as_pairs, check_count, split_data, take_words, vector, word
from nntoolbox.matlab.graphics.axes_properties import apply_color_map, color_scaled
from nntoolbox.matlab.graphics.curves import Z_ORDER, take_parent
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.pixels import full_scale, pixels
from nntoolbox.matlab.graphics.tree import are_handles, resolve
from nntoolbox.matlab.values import count_of, is_empty, to_array


def _edges(ends: Any, count: int, what: str) -> tuple[float, float]:
    """Where an image begins and ends, given the centres of its first and last pixels."""
    centres = np.array([1.0]) if is_empty(ends) else vector(ends, what)
    first, last = centres[0], centres[-1] if centres[-1] != centres[0] else centres[0] + count - 1
    half = (last - first) / (count - 1) / 2 if count > 1 else 0.5
    return first - half, last + half


def _add_image(function: str, ax: Axes, values: Any, x: Any = None, y: Any = None) -> Any:
    from matplotlib.image import AxesImage

    data = pixels(values, f"{function}: the image")
    data = data if data.size else np.full((1, 1), np.nan)
    extent = (*_edges(x, data.shape[1], f"{function}: x"), *_edges(y, len(data), f"{function}: y"))
    ax = require_2d(function, next_axes(ax=ax))
    picture = AxesImage(ax, cmap=color_map(ax), origin="lower", extent=extent, zorder=Z_ORDER)
    picture.set_data(data)
    ax.add_image(picture).set_clip_path(ax.patch)
    state_of(picture).properties["cdata"] = to_array(values).copy()
    ax.update_datalim([extent[::2], extent[1::2]])
    if not state_of(ax).is_held or function == "imshow":
        ax.yaxis.set_inverted(True)
    fit_tightly(ax)
    return picture


def _index_directly(picture: Any) -> None:
    """Take the values as rows of the colour map: from 1 for doubles, and from 0 for integers and logicals."""
    properties = state_of(picture).properties
    properties.update({"cdatamapping": "direct", "first index": int(properties["cdata"].dtype.kind == "f")})
    apply_color_map(picture.axes)


def _image(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = named_axes(function, arguments)
    data, rest = split_data(rest)
    check_count(function, data, (1, 3) if function == "image" else (1, 2, 3, 4), "C, or x, y and C")
    ax, pairs = take_parent(function, ax, as_pairs(function, rest, named))
    picture = _add_image(function, ax, *((data[0],) if len(data) < 3 else (data[2], data[0], data[1])))
    picture.autoscale()
    if len(data) % 2 == 0:
        write_property(picture.axes, "clim", data[-1], function)
    if function == "image" and not any(str(value).lower() == "scaled" for _, value in pairs):
        _index_directly(picture)
    return set_properties(function, [picture], pairs)


@graphics_function()
def image(*arguments: Any, **named: Any) -> Any:
    """Show colours (m x n x 3) or rows of the colour map (m x n): ``image(C)`` or ``image(x, y, C)``."""
    return _image("image", arguments, named)


@graphics_function()
def imagesc(*arguments: Any, **named: Any) -> Any:
    """As `image`, with the values, or the range given last, spread over the whole colour map."""
    return _image("imagesc", arguments, named)


@graphics_function()
def imshow(*arguments: Any, **named: Any) -> Any:
    """Show a picture or a file with square pixels: ``imshow(I)``, ``imshow(I, [low, high])``, ``imshow(X, map)``."""
    check_count("imshow", arguments[:1], (1,), "an image")
    values, (data, rest) = arguments[0], split_data(arguments[1:])
    check_count("imshow", data, (0, 1), "a range or a colour map after the image")
    if isinstance(values, str):
        from nntoolbox.matlab.files.images import imread

        values = imread(values)
    ax, pairs = take_parent("imshow", None, as_pairs("imshow", rest, named))
    options = {name.lower(): value for name, value in pairs}
    scale = options.pop("displayrange", data[0] if data else [0, full_scale(values)])
    # Only a map in second place makes the values indices. A named one shows shades of grey in false colour.
    shades = options.pop("colormap", [])
    shades = gray(256) if is_empty(shades) else shades
    # The picture always fills its axes.
    options = {name: value for name, value in options.items() if name not in ("initialmagnification", "border")}
    picture = _add_image("imshow", ax, values)
    is_map = count_of(scale) > 2
    set_properties("imshow", [picture.axes], [("colormap", scale if is_map else shades), ("visible", "off")])
    picture.axes.set_aspect("equal")
    if is_map:
        _index_directly(picture)
    elif is_empty(scale):
        picture.autoscale()
    else:
        write_property(picture.axes, "clim", scale, "imshow")
    return set_properties("imshow", [picture], options.items())


@graphics_function()
def colormap(*arguments: Any) -> Any:
    """Set the colour map of the figure, or of given axes, by name or as an m x 3 matrix; and give it."""
    has_owner = bool(arguments) and are_handles(arguments[0])
    owner = resolve(arguments[0], "colormap: the handle")[0] if has_owner else current_figure()
    check_count("colormap", arguments[has_owner:], (0, 1), "a name or an m x 3 matrix")
    for table in arguments[has_owner:]:
        if isinstance(table, str):
            name, _, length = table.rstrip(")").partition("(")
            table = _MAPS[word(name, "colormap: the name", _MAPS)](int(length) if length.isdigit() else 256)
        write_property(owner, "colormap", table, "colormap")
    return read_property(owner, "colormap")


@graphics_function()
def colorbar(*arguments: Any, **named: Any) -> Any:
    """Show the colour scale to the right of the axes, or take it "off"."""
    from matplotlib.cm import ScalarMappable

    ax, rest = target_axes("colorbar", arguments)
    words, rest = take_words(rest, ("off", "vert", "vertical", "eastoutside"))
    if "off" in words:
        remove_colorbar(ax)
        return handles_of([])
    if len(rest) == 1:
        rest = ("location", *rest)
    pairs = [
        ({"ticks": "ytick", "ticklabels": "yticklabel"}.get(n.lower(), n), v)
        for n, v in as_pairs("colorbar", rest, named)
    ]
    source = [ScalarMappable(cmap=color_map(ax)), *color_scaled(ax)][-1]
    # A scale made from contours would show only their lines.
    scale = source if not hasattr(source, "levels") else ScalarMappable(source.norm, source.cmap)
    return set_properties("colorbar", [add_colorbar(ax, scale).ax], pairs)


def _length(function: str, m: Any) -> int:
    if m is not None:
        count = as_count(m, f"{function}: the number of colours")
        check_size([count, 3], f"{function}: the map")
        return count
    window = latest_figure()
    return 256 if window is None else len(read_property(window, "colormap"))


@graphics_function(shows=True)
def parula(m: Any = None) -> Array:
    """The default colour map, from indigo through green to yellow. It resembles MATLAB's but is not the same."""
    return default_colors(_length("parula", m))


@graphics_function(shows=True)
def gray(m: Any = None) -> Array:
    """A colour map from black to white."""
    return gradient((0, 0, 0), (1, 1, 1), count=_length("gray", m))


@graphics_function(shows=True)
def jet(m: Any = None) -> Array:
    """A colour map from dark blue through cyan and yellow to dark red."""
    count = _length("jet", m)
    steps = np.arange(1, count + 1)[:, None] * 4 / max(count, 1)
    return np.clip(1.5 - abs(steps - [3, 2, 1]), 0, 1)


@graphics_function(shows=True)
def hsv(m: Any = None) -> Array:
    """A colour map once round the hues, from red."""
    count = _length("hsv", m)
    hues = np.arange(count)[:, None] * 6 / max(count, 1)
    return np.asarray(np.clip(abs((hues + np.array([0, 4, 2])) % 6 - 3) - 1, 0, 1))


@graphics_function(shows=True)
def hot(m: Any = None) -> Array:
    """A colour map from black through red and yellow to white."""
    count = _length("hot", m)
    part = max(3 * count // 8, 1)
    return np.clip(
        (np.arange(1, count + 1)[:, None] - [0, part, 2 * part]) / [part, part, max(count - 2 * part, 1)], 0, 1
    )


@graphics_function(shows=True)
def cool(m: Any = None) -> Array:
    """A colour map from cyan to magenta."""
    return gradient((0, 1, 1), (1, 0, 1), count=_length("cool", m))


@graphics_function(shows=True)
def spring(m: Any = None) -> Array:
    """A colour map from magenta to yellow."""
    return gradient((1, 0, 1), (1, 1, 0), count=_length("spring", m))


@graphics_function(shows=True)
def summer(m: Any = None) -> Array:
    """A colour map from green to yellow."""
    return gradient((0, 0.5, 0.4), (1, 1, 0.4), count=_length("summer", m))


@graphics_function(shows=True)
def autumn(m: Any = None) -> Array:
    """A colour map from red to yellow."""
    return gradient((1, 0, 0), (1, 1, 0), count=_length("autumn", m))


@graphics_function(shows=True)
def winter(m: Any = None) -> Array:
    """A colour map from blue to green."""
    return gradient((0, 0, 1), (0, 1, 0.5), count=_length("winter", m))


@graphics_function(shows=True)
def bone(m: Any = None) -> Array:
    """A grey colour map with a tinge of blue."""
    return (7 * gray(m) + hot(m)[:, ::-1]) / 8


@graphics_function(shows=True)
def copper(m: Any = None) -> Array:
    """A colour map from black to copper."""
    return np.asarray(np.minimum(gray(m) * [1.25, 0.7812, 0.4975], 1))


@graphics_function(shows=True)
def pink(m: Any = None) -> Array:
    """A sepia colour map."""
    return np.sqrt((2 * gray(m) + hot(m)) / 3)


@graphics_function(shows=True)
def lines(m: Any = None) -> Array:
    """The colours that successive lines take."""
    return np.resize(COLORS, (_length("lines", m), 3))


_MAPS = {
    function.__name__: function
    for function in (parula, gray, jet, hsv, hot, cool, spring, summer, autumn, winter, bone, copper, pink, lines)
} | {"default": parula}
