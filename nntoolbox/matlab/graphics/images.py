"""Images."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, given, shape_text
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.canvas import (
    Z_ORDER,
    current_axes,
    fit_tightly,
    next_axes,
    refit,
    require_2d,
)
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.files.images import imread
from nntoolbox.matlab.graphics.access import write_property
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_pairs,
    check_count,
    numbers,
    row,
    split_data,
    take_options,
    vector,
    warn_skipped,
    word,
)
from nntoolbox.matlab.graphics.color_maps import gray
from nntoolbox.matlab.graphics.color_scale import apply_color_map, join_color_scale
from nntoolbox.matlab.graphics.forms import fields as forms
from nntoolbox.matlab.graphics.handles import named_axes, set_properties
from nntoolbox.matlab.graphics.properties import Property, restyling
from nntoolbox.matlab.values import count_of, is_empty, to_array, to_numeric


def _black_and_white(image: Any) -> tuple[float, float]:
    """The range of an integer class, and otherwise 0 to 1."""
    kind = to_numeric(image).dtype
    return (float(np.iinfo(kind).min), float(np.iinfo(kind).max)) if kind.kind in "iu" else (0.0, 1.0)


def _pixels(image: Any, what: str) -> Array:
    """A matrix of values, or m x n x 3 colours from 0 to 1."""
    array = to_numeric(image, what)
    if array.ndim == 2:
        return numbers(array, what)
    if array.shape[2:] != (3,):
        raise SizeError(f"{what} must be m x n, or m x n x 3 for colour; got {shape_text(array.shape)}.")
    black, white = _black_and_white(array)
    return np.asarray(np.nan_to_num((array - black) / (white - black)).clip(0, 1), float)


def _edges(ends: Any, count: int, what: str) -> tuple[float, float]:
    """Where an image begins and ends, given the centres of its first and last pixels."""
    centres = np.array([1.0]) if is_empty(ends) else vector(ends, what)
    first, last = centres[0], centres[-1] if centres[-1] != centres[0] else centres[0] + count - 1
    half = (last - first) / (count - 1) / 2 if count > 1 else 0.5
    return first - half, last + half


def _redraw(picture: Any, what: str) -> None:
    """Show the image as its CData, CDataMapping, XData and YData say."""
    properties, ax = state_of(picture).properties, picture.axes
    data = _pixels(properties["cdata"], what)
    data = data if data.size else np.full((1, 1), np.nan)
    picture.set_data(data)
    extent = *_edges(properties.get("xdata"), data.shape[1], what), *_edges(properties.get("ydata"), len(data), what)
    # Setting an extent would also set the limits, and undo the direction of y.
    automatic = ax.get_autoscalex_on(), ax.get_autoscaley_on()
    ax.set_autoscale_on(False)
    picture.set_extent(extent)
    ax.set(autoscalex_on=automatic[0], autoscaley_on=automatic[1])
    # Values that are rows of the colour map count from 1 in doubles, and from 0 in integers and logicals.
    is_direct = word(properties["cdatamapping"], what, ("direct", "scaled")) == "direct"
    properties["first index"] = int(to_array(properties["cdata"]).dtype.kind == "f") if is_direct else None
    apply_color_map(ax)
    join_color_scale(picture, data)
    refit(ax)


def _centres_property(name: str, dimension: int) -> Property:
    def read(picture: Any) -> Any:
        given = state_of(picture).properties.get(name)
        return row([1, picture.get_array().shape[dimension]] if is_empty(given) else vector(given, name))

    return restyling(_redraw, "")._replace(read=read)


_IMAGE_PROPERTIES = {
    "cdata": restyling(_redraw, ""),
    "cdatamapping": restyling(_redraw, ""),
    "xdata": _centres_property("xdata", 1),
    "ydata": _centres_property("ydata", 0),
}


def _add_image(function: str, ax: Axes, **properties: Any) -> Any:
    from matplotlib.image import AxesImage

    _pixels(properties["cdata"], f"{function}: the image")
    picture = AxesImage(require_2d(function, ax), origin="lower", zorder=Z_ORDER)
    state_of(picture).properties.update({name: duplicate(value) for name, value in properties.items()})
    state_of(picture).chart_properties = _IMAGE_PROPERTIES
    ax.add_image(picture).set_clip_path(ax.patch)
    _redraw(picture, function)
    fit_tightly(ax)
    return picture


def _image(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = named_axes(function, arguments, named)
    data, rest = split_data(rest)
    options, pairs = take_options(as_pairs(function, rest, named), _IMAGE_PROPERTIES)
    chosen = {"cdatamapping": "direct" if function == "image" else "scaled"} | options
    # With named data only, it adds to the axes as they are.
    if not data and "cdata" in options:
        return set_properties(function, [_add_image(function, ax or current_axes(), **chosen)], pairs)
    check_count(function, data, (1, 3) if function == "image" else (1, 2, 3, 4), "C, or x, y and C")
    chosen |= {"cdata": data[0]} if len(data) < 3 else {"xdata": data[0], "ydata": data[1], "cdata": data[2]}
    ax = next_axes(ax=ax)
    picture = _add_image(function, ax, **chosen)
    if not state_of(ax).is_held:
        ax.yaxis.set_inverted(True)
    if len(data) % 2 == 0:
        write_property(ax, "CLim", data[-1], function)
    return set_properties(function, [picture], pairs)


@graphics_function(plain=forms.image(is_scaled=False), watch=scene)
def image(*arguments: Any, **named: Any) -> Any:
    """Show colours (m x n x 3) or rows of the colour map (m x n): ``image(C)`` or ``image(x, y, C)``."""
    return _image("image", arguments, named)


@graphics_function(plain=forms.image(is_scaled=True), watch=scene)
def imagesc(*arguments: Any, **named: Any) -> Any:
    """As `image`, with the values, or the range given last, spread over the whole colour map."""
    return _image("imagesc", arguments, named)


@graphics_function(plain=forms.imshow, watch=scene)
def imshow(*arguments: Any, **named: Any) -> Any:
    """Show a picture or a file with square pixels: ``imshow(I)``, ``imshow(I, [low, high])``, ``imshow(X, map)``."""
    ax, rest = named_axes("imshow", arguments, named)
    check_count("imshow", rest[:1], (1,), "an image")
    values, (data, rest) = rest[0], split_data(rest[1:])
    check_count("imshow", data, (0, 1), "a range or a colour map after the image")
    if isinstance(values, str):
        values, palette = imread(values, nargout=2)
        data = data if is_empty(palette) else (palette,)
    options, pairs = take_options(
        as_pairs("imshow", rest, named), ("displayrange", "colormap", "initialmagnification", "border")
    )
    if str(options.get("initialmagnification", "fit")) != "fit":
        warn_skipped("initialmagnification")
    if "border" in options:
        warn_skipped("border")
    scale = options.get("displayrange", data[0] if data else _black_and_white(values))
    # Only a map in second place makes the values indices. A named one shows shades of grey in false colour.
    is_map, ax = count_of(scale) > 2, next_axes(ax=ax)
    picture = _add_image("imshow", ax, cdata=values, cdatamapping="direct" if is_map else "scaled")
    shades = scale if is_map else given(options.get("colormap"), gray(256))
    look = {"colormap": shades, "visible": "off", "ydir": "reverse", "dataaspectratio": [1, 1, 1]}
    set_properties("imshow", [ax], look.items())
    if not (is_map or is_empty(scale)):
        write_property(ax, "CLim", scale, "imshow")
    return set_properties("imshow", [picture], pairs)
