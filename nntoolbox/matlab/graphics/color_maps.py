"""Colour maps, and the bar that shows one."""

import re
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, check_size
from nntoolbox.core.declarations import graphics_function
from nntoolbox.drawing.canvas import add_colorbar, remove_colorbar
from nntoolbox.drawing.colors import COLORS, default_colors, gradient
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.windows import current_figure, latest_figure
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import as_pairs, check_count, take_words, word
from nntoolbox.matlab.graphics.axes_properties import AXES
from nntoolbox.matlab.graphics.color_scale import update_bar
from nntoolbox.matlab.graphics.forms import fields as forms
from nntoolbox.matlab.graphics.handles import handles_of, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import Property, PropertyTable
from nntoolbox.matlab.graphics.tree import are_handles, resolve


@graphics_function("map", plain=forms.colormap, watch=scene)
def colormap(*arguments: Any) -> Any:
    """Set the colour map of the figure, or of given axes, by name or as an m x 3 matrix; and give it."""
    has_owner = bool(arguments) and are_handles(arguments[0])
    owner = resolve(arguments[0], "colormap: the handle")[0] if has_owner else current_figure()
    rest = arguments[1:] if has_owner else arguments
    check_count("colormap", rest, (0, 1), "a name or an m x 3 matrix")
    for table in rest:
        if isinstance(table, str):
            name, length = re.split(r"\(\s*(\d+)\s*\)$|$", table)[:2]
            table = _MAPS[word(name, "colormap: the name", _MAPS)](int(length) if length else 256)
        write_property(owner, "colormap", table, "colormap")
    return read_property(owner, "colormap")


def _colorbar_properties(bar: Any) -> PropertyTable:
    def kept(entry: Any) -> Property:
        """matplotlib sets a bar's ticks afresh whenever its colours change, from those that the bar itself holds."""

        def write(strip: Any, value: Any, what: str) -> None:
            entry.write(strip, value, what)
            bar.locator, bar.formatter = strip.yaxis.get_major_locator(), strip.yaxis.get_major_formatter()

        return Property(write, entry.read)

    ticks, labels = kept(AXES["ytick"]), kept(AXES["yticklabel"])
    of_axis = {"ytick": ticks, "yticklabel": labels}
    return of_axis | {"ticks": ticks, "ticklabels": labels, "limits": AXES["ylim"], "direction": AXES["ydir"]}


@graphics_function(plain=forms.colorbar, watch=scene)
def colorbar(*arguments: Any, **named: Any) -> Any:
    """Show the colour scale to the right of the axes, or take it "off"."""
    from matplotlib.cm import ScalarMappable

    ax, rest = target_axes("colorbar", take_words(arguments, ("peer",))[1], named)
    words, rest = take_words(rest, ("off", "hide", "delete", "vert", "vertical", "eastoutside"))
    if {"off", "hide", "delete"} & set(words):
        remove_colorbar(next((parent for parent in ax.figure.axes if ax in parent.child_axes), ax))
        return handles_of([])
    pairs = as_pairs("colorbar", ("location", *rest) if len(rest) % 2 else rest, named)
    pairs = [(name, value) for name, value in pairs if str(value).lower() != "eastoutside"]
    bar = add_colorbar(ax, ScalarMappable())
    state_of(ax).properties["bar scale"] = bar.mappable
    update_bar(ax)
    state_of(bar.ax).properties["type"] = "colorbar"
    state_of(bar.ax).chart_properties = _colorbar_properties(bar)
    return set_properties("colorbar", [bar.ax], pairs)


def _length(function: str, m: Any) -> int:
    if m is not None:
        count = as_count(m, f"{function}: the number of colours")
        check_size([count, 3], f"{function}: the map")
        return count
    window = latest_figure()
    return 256 if window is None else len(read_property(window, "colormap"))


@graphics_function("map", shows=True, draws=False)
def parula(m: Any = None) -> Array:
    """The default colour map, from indigo through green to yellow. It resembles MATLAB's but is not the same."""
    return default_colors(_length("parula", m))


@graphics_function("map", shows=True, draws=False)
def gray(m: Any = None) -> Array:
    """A colour map from black to white."""
    return gradient((0, 0, 0), (1, 1, 1), count=_length("gray", m))


@graphics_function("map", shows=True, draws=False)
def jet(m: Any = None) -> Array:
    """A colour map from dark blue through cyan and yellow to dark red."""
    count = _length("jet", m)
    # Each channel rises for a quarter of the map, stays for another and falls for a third; they are a quarter apart.
    quarter = max(-(-count // 4), 1)
    green_start = (quarter + 1) // 2 - (1 if count % 4 == 1 else 0)
    steps = np.arange(1, count + 1)[:, None] - green_start - quarter * np.array([1, 0, -1])
    return np.asarray(np.clip(np.minimum(steps, 3 * quarter - steps) / quarter, 0, 1))


@graphics_function("map", shows=True, draws=False)
def hsv(m: Any = None) -> Array:
    """A colour map once round the hues, from red."""
    count = _length("hsv", m)
    hues = np.arange(count)[:, None] * 6 / max(count, 1)
    return np.asarray(np.clip(abs((hues + np.array([0, 4, 2])) % 6 - 3) - 1, 0, 1))


@graphics_function("map", shows=True, draws=False)
def hot(m: Any = None) -> Array:
    """A colour map from black through red and yellow to white."""
    count = _length("hot", m)
    part = 3 * count // 8
    steps = np.arange(1, count + 1)[:, None] - np.array([0, part, 2 * part])
    return np.asarray(np.clip(steps / np.maximum([part, part, count - 2 * part], 1), 0, 1))


@graphics_function("map", shows=True, draws=False)
def cool(m: Any = None) -> Array:
    """A colour map from cyan to magenta."""
    return gradient((0, 1, 1), (1, 0, 1), count=_length("cool", m))


@graphics_function("map", shows=True, draws=False)
def spring(m: Any = None) -> Array:
    """A colour map from magenta to yellow."""
    return gradient((1, 0, 1), (1, 1, 0), count=_length("spring", m))


@graphics_function("map", shows=True, draws=False)
def summer(m: Any = None) -> Array:
    """A colour map from green to yellow."""
    return gradient((0, 0.5, 0.4), (1, 1, 0.4), count=_length("summer", m))


@graphics_function("map", shows=True, draws=False)
def autumn(m: Any = None) -> Array:
    """A colour map from red to yellow."""
    return gradient((1, 0, 0), (1, 1, 0), count=_length("autumn", m))


@graphics_function("map", shows=True, draws=False)
def winter(m: Any = None) -> Array:
    """A colour map from blue to green."""
    return gradient((0, 0, 1), (0, 1, 0.5), count=_length("winter", m))


@graphics_function("map", shows=True, draws=False)
def bone(m: Any = None) -> Array:
    """A grey colour map with a tinge of blue."""
    return (7 * gray(m) + hot(m)[:, ::-1]) / 8


@graphics_function("map", shows=True, draws=False)
def copper(m: Any = None) -> Array:
    """A colour map from black to copper."""
    return np.asarray(np.minimum(gray(m) * [1.25, 0.7812, 0.4975], 1))


@graphics_function("map", shows=True, draws=False)
def pink(m: Any = None) -> Array:
    """A sepia colour map."""
    return np.sqrt((2 * gray(m) + hot(m)) / 3)


@graphics_function("map", shows=True, draws=False)
def lines(m: Any = None) -> Array:
    """The colours that successive lines take."""
    return np.resize(COLORS, (_length("lines", m), 3))


_MAPS = {
    function.__name__: function
    for function in (parula, gray, jet, hsv, hot, cool, spring, summer, autumn, winter, bone, copper, pink, lines)
} | {"default": parula}
