"""What the axes show: limits, ticks, grid, box and viewpoint."""

from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import outputs
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import axis_names, fit_tightly, is_3d, set_scale, show_grid
from nntoolbox.drawing.state import Axes
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import Arguments, check_count, is_on, row, vector, word
from nntoolbox.matlab.graphics.handles import set_properties, target_axes
from nntoolbox.matlab.graphics.properties import on_off
from nntoolbox.matlab.values import is_network, to_numeric
from nntoolbox.plots import diagram

_AXIS_SETTINGS = {
    "on": [("visible", "on")],
    "off": [("visible", "off")],
    "ij": [("ydir", "reverse")],
    "xy": [("ydir", "normal")],
    "manual": [(f"{name}limmode", "manual") for name in "xyz"],
    "vis3d": [],
}
_AXIS_MODES = (*_AXIS_SETTINGS, "auto", "tight", "fill", "padded", "equal", "image", "square", "normal")


def _set_axis_mode(ax: Axes, text: str) -> None:
    start, _, only = text.strip().lower().partition(" ")
    mode = word(start, "axis: the mode", _AXIS_MODES)
    set_properties("axis", [ax], _AXIS_SETTINGS.get(mode, []))
    if mode in ("auto", "tight", "fill", "padded", "image"):
        for name in axis_names(ax):
            if name in (only or "xyz"):
                set_scale(ax, name, getattr(ax, f"get_{name}scale")())
                getattr(ax, f"set_{name}margin")(0.07 if mode == "padded" else 0)
                ax.autoscale(True, name)
    if mode in ("tight", "fill", "padded", "image"):
        fit_tightly(ax, axis_names(ax))
    if mode in ("equal", "image"):
        ax.set_aspect("equal")
    if mode in ("square", "normal"):
        ax.set_aspect("auto")
        ax.set_box_aspect(None if mode == "normal" else (1, 1, 1) if is_3d(ax) else 1)


@graphics_function(shows=infer.without_arguments)
def axis(*arguments: Any) -> Any:
    """Set the limits ``[xmin, xmax, ymin, ymax]`` or modes such as "equal", "tight" and "off"; or give the limits."""
    ax, rest = target_axes("axis", arguments)
    if not rest:
        return np.hstack([read_property(ax, f"{name}lim") for name in axis_names(ax)])
    if len(rest) == 2 and isinstance(rest[1], str) and not rest[1].strip("xyz") and str(rest[0]) == "auto":
        rest = (" ".join(rest),)
    for item in rest:
        if isinstance(item, str):
            _set_axis_mode(ax, item)
            continue
        limits = to_numeric(item, "axis: the limits").ravel(order="F")
        if len(limits) not in (4, 6, 8):
            raise ArgumentError(f"axis: expected 4, 6 or 8 limits, as in [xmin xmax ymin ymax]; got {len(limits)}.")
        set_properties("axis", [ax], zip(("XLim", "YLim", "ZLim", "CLim"), limits.reshape(-1, 2), strict=False))
    return None


def _read_or_write(function: str, name: str, arguments: Arguments) -> Any:
    ax, rest = target_axes(function, arguments)
    check_count(function, rest, (0, 1), "one value, such as [0 1], or none")
    if not rest:
        return read_property(ax, name)
    is_mode = isinstance(rest[0], str) and (rest[0] in ("auto", "manual") or name.endswith("lim"))
    write_property(ax, f"{name.removesuffix('label')}mode" if is_mode else name, rest[0], function)
    return None


@graphics_function(shows=infer.without_arguments)
def xlim(*arguments: Any) -> Any:
    """Set or give the limits of the x axis."""
    return _read_or_write("xlim", "xlim", arguments)


@graphics_function(shows=infer.without_arguments)
def ylim(*arguments: Any) -> Any:
    """Set or give the limits of the y axis."""
    return _read_or_write("ylim", "ylim", arguments)


@graphics_function(shows=infer.without_arguments)
def zlim(*arguments: Any) -> Any:
    """Set or give the limits of the z axis."""
    return _read_or_write("zlim", "zlim", arguments)


@graphics_function(shows=True)
def xticks(*arguments: Any) -> Any:
    """Set or give where the x axis has ticks."""
    return _read_or_write("xticks", "xtick", arguments)


@graphics_function(shows=True)
def yticks(*arguments: Any) -> Any:
    """Set or give where the y axis has ticks."""
    return _read_or_write("yticks", "ytick", arguments)


@graphics_function(shows=True)
def zticks(*arguments: Any) -> Any:
    """Set or give where the z axis has ticks."""
    return _read_or_write("zticks", "ztick", arguments)


@graphics_function(shows=True)
def xticklabels(*arguments: Any) -> Any:
    """Set or give the labels of the x axis's ticks."""
    return _read_or_write("xticklabels", "xticklabel", arguments)


@graphics_function(shows=True)
def yticklabels(*arguments: Any) -> Any:
    """Set or give the labels of the y axis's ticks."""
    return _read_or_write("yticklabels", "yticklabel", arguments)


@graphics_function()
def xtickangle(*arguments: Any) -> Any:
    """Set or give the angle of the x axis's tick labels."""
    return _read_or_write("xtickangle", "xticklabelrotation", arguments)


@graphics_function()
def ytickangle(*arguments: Any) -> Any:
    """Set or give the angle of the y axis's tick labels."""
    return _read_or_write("ytickangle", "yticklabelrotation", arguments)


@graphics_function(shows=infer.without_arguments)
def caxis(*arguments: Any) -> Any:
    """Set or give the values that take the first and last colours of the colour map."""
    return _read_or_write("caxis", "clim", arguments)


@graphics_function(shows=True)
def clim(*arguments: Any) -> Any:
    """The newer name of `caxis`."""
    return _read_or_write("clim", "clim", arguments)


@graphics_function(shows=True)
def daspect(*arguments: Any) -> Any:
    """Set or give the data's aspect ratio."""
    return _read_or_write("daspect", "dataaspectratio", arguments)


@graphics_function()
def grid(*arguments: Any) -> None:
    """Turn the grid "on" or "off", or switch the "minor" grid; with no argument, switch the grid."""
    ax, rest = target_axes("grid", arguments)
    for item in rest or (on_off(read_property(ax, "xgrid") == "off"),):
        state = word(item, "grid: the state", ("on", "off", "minor")) if isinstance(item, str) else item
        if state != "minor":
            show_grid(ax, is_on(state, "grid: the state"))
        if state != "on" and not is_3d(ax):
            minor = on_off(state == "minor" and read_property(ax, "xminorgrid") == "off")
            set_properties("grid", [ax], [("xminorgrid", minor), ("yminorgrid", minor)])


@graphics_function()
def box(*arguments: Any) -> None:
    """Turn the top and right edges of the axes "on" or "off"; with no argument, switch them."""
    ax, rest = target_axes("box", arguments)
    check_count("box", rest, (0, 1), "'on', 'off' or nothing")
    write_property(ax, "box", rest[0] if rest else on_off(read_property(ax, "box") == "off"), "box")


@graphics_function("azimuth elevation", is_method=True)
def view(*arguments: Any, nargout: int = 1) -> Any:
    """Draw a network's diagram, or set the viewpoint: ``view(azimuth, elevation)``, ``view(2)`` or ``view(3)``."""
    if len(arguments) == 1 and is_network(arguments[0]):
        return set_properties("view", [diagram.view(arguments[0])], [])
    ax, rest = target_axes("view", arguments)
    if not rest:
        angles = read_property(ax, "view")
        return angles if nargout <= 1 else outputs("view", nargout, *angles[0].tolist())
    values = np.concatenate([vector(item, "view: the viewpoint") for item in rest])
    if len(values) == 3:
        x, y, z = values
        values = np.degrees([np.arctan2(x, -y + 0.0), np.arctan2(z, np.hypot(x, y))])
    elif values.tolist() in ([2], [3]):
        values = np.array([0, 90] if values[0] == 2 else [-37.5, 30])
    write_property(ax, "view", row(values), "view")
    return None
