"""What the axes show: limits, ticks, grid, box and viewpoint."""

from typing import Any

import numpy as np

from nntoolbox.core import infer
from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import Kind
from nntoolbox.drawing.canvas import axis_names, fit_tightly, is_3d, show_grid
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import Arguments, check_count, is_on, vector, warn_skipped, word
from nntoolbox.matlab.graphics.forms import limits as forms
from nntoolbox.matlab.graphics.handles import set_properties, target_axes
from nntoolbox.matlab.graphics.properties import on_off
from nntoolbox.matlab.values import first_outputs, is_char, is_network, to_numeric
from nntoolbox.plots import diagram

_AXIS_SETTINGS = {
    "on": [("visible", "on")],
    "off": [("visible", "off")],
    "ij": [("ydir", "reverse")],
    "xy": [("ydir", "normal")],
    "manual": [(f"{name}limmode", "manual") for name in "xyz"],
    "vis3d": [],
}
_AXIS_MODES = (*_AXIS_SETTINGS, "auto", "tickaligned", "tight", "fill", "padded", "equal", "image", "square", "normal")


def _is_query(given: list[Kind]) -> bool:
    return not given or given[-1].text == "mode"


def _fit_limits(ax: Axes, names: str, method: str) -> None:
    """Make limits automatic: to the next tick ("auto"), to the data ("tight") or a little beyond it ("padded")."""
    for name in names:
        state_of(ax).properties.pop(f"{name} ends", None)
        getattr(ax, f"set_{name}margin")(0.07 if method == "padded" else 0)
        ax.autoscale(True, name)
    fit_tightly(ax, names, tight=method in ("tight", "padded"))


def _set_axis_mode(ax: Axes, text: str) -> None:
    start, _, only = text.strip().lower().partition(" ")
    mode = word(start, "axis: the mode", _AXIS_MODES)
    if only and (mode != "auto" or only.strip("xyz ")):
        raise ArgumentError(f"axis: {text!r} is not a mode. Give each mode as an argument of its own.")
    set_properties("axis", [ax], _AXIS_SETTINGS.get(mode, []))
    if mode in ("auto", "tickaligned", "tight", "fill", "padded", "image"):
        names = "".join(name for name in axis_names(ax) if name in (only or "xyz"))
        _fit_limits(ax, names, "tight" if mode in ("fill", "image") else mode)
    if mode in ("equal", "image"):
        ax.set_aspect("equal")
    if mode in ("square", "normal"):
        ax.set_aspect("auto")
        ax.set_box_aspect(None if mode == "normal" else (1, 1, 1) if is_3d(ax) else 1)


@graphics_function("limits", shows=_is_query, plain=forms.axis, watch=scene)
def axis(*arguments: Any) -> Any:
    """Set the limits ``[xmin, xmax, ymin, ymax]`` or modes such as "equal", "tight" and "off"; or give the limits."""
    ax, rest = target_axes("axis", arguments)
    if not rest:
        names = "xyz" if is_3d(ax) and ax.elev != 90 else "xy"
        return np.hstack([read_property(ax, f"{name}lim") for name in names])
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
    mode = rest[0].lower() if isinstance(rest[0], str) else ""
    if mode == "mode":
        return read_property(ax, f"{name}mode")
    if mode in ("auto", "tight", "padded", "tickaligned") and name in ("xlim", "ylim", "zlim"):
        _fit_limits(ax, name[0] if name[0] in axis_names(ax) else "", mode)
    else:
        is_mode = mode in ("auto", "manual") or (mode and name.endswith("lim"))
        write_property(ax, f"{name}mode" if is_mode else name, rest[0], function)
    return None


@graphics_function("limits", shows=_is_query, plain=forms.setter("xlim"), watch=scene)
def xlim(*arguments: Any) -> Any:
    """Set or give the limits of the x axis."""
    return _read_or_write("xlim", "xlim", arguments)


@graphics_function("limits", shows=_is_query, plain=forms.setter("ylim"), watch=scene)
def ylim(*arguments: Any) -> Any:
    """Set or give the limits of the y axis."""
    return _read_or_write("ylim", "ylim", arguments)


@graphics_function("limits", shows=_is_query, plain=forms.setter("zlim"), watch=scene)
def zlim(*arguments: Any) -> Any:
    """Set or give the limits of the z axis."""
    return _read_or_write("zlim", "zlim", arguments)


@graphics_function("value", shows=_is_query, plain=forms.setter("xtick"), watch=scene)
def xticks(*arguments: Any) -> Any:
    """Set or give where the x axis has ticks."""
    return _read_or_write("xticks", "xtick", arguments)


@graphics_function("value", shows=_is_query, plain=forms.setter("ytick"), watch=scene)
def yticks(*arguments: Any) -> Any:
    """Set or give where the y axis has ticks."""
    return _read_or_write("yticks", "ytick", arguments)


@graphics_function("value", shows=_is_query, plain=forms.setter("ztick"), watch=scene)
def zticks(*arguments: Any) -> Any:
    """Set or give where the z axis has ticks."""
    return _read_or_write("zticks", "ztick", arguments)


@graphics_function("value", shows=_is_query, plain=forms.setter("xticklabel"), watch=scene, study=forms.own_ticks)
def xticklabels(*arguments: Any) -> Any:
    """Set or give the labels of the x axis's ticks."""
    return _read_or_write("xticklabels", "xticklabel", arguments)


@graphics_function("value", shows=_is_query, plain=forms.setter("yticklabel"), watch=scene, study=forms.own_ticks)
def yticklabels(*arguments: Any) -> Any:
    """Set or give the labels of the y axis's ticks."""
    return _read_or_write("yticklabels", "yticklabel", arguments)


@graphics_function("angle", shows=_is_query, plain=forms.setter("xticklabelrotation"), watch=scene)
def xtickangle(*arguments: Any) -> Any:
    """Set or give the angle of the x axis's tick labels."""
    return _read_or_write("xtickangle", "xticklabelrotation", arguments)


@graphics_function("angle", shows=_is_query, plain=forms.setter("yticklabelrotation"), watch=scene)
def ytickangle(*arguments: Any) -> Any:
    """Set or give the angle of the y axis's tick labels."""
    return _read_or_write("ytickangle", "yticklabelrotation", arguments)


@graphics_function("limits", shows=_is_query)
def caxis(*arguments: Any) -> Any:
    """Set or give the values that take the first and last colours of the colour map."""
    return _read_or_write("caxis", "clim", arguments)


@graphics_function("value", shows=_is_query)
def clim(*arguments: Any) -> Any:
    """The newer name of `caxis`."""
    return _read_or_write("clim", "clim", arguments)


@graphics_function("value", shows=_is_query)
def daspect(*arguments: Any) -> Any:
    """Set or give the data's aspect ratio."""
    return _read_or_write("daspect", "dataaspectratio", arguments)


@graphics_function("", plain=forms.grid, watch=scene)
def grid(*arguments: Any) -> None:
    """Turn the grid "on" or "off", or switch the "minor" grid; with no argument, switch the grid."""
    ax, rest = target_axes("grid", arguments)
    check_count("grid", rest, (0, 1, 2), "'on', 'off', 'minor' or nothing")
    for item in rest or (on_off(read_property(ax, "xgrid") == "off"),):
        state = (
            word(item, "grid: the state", ("on", "off", "minor"))
            if is_char(item)
            else on_off(is_on(item, "grid: the state"))
        )
        if state != "minor":
            show_grid(ax, state == "on")
        if state == "minor" and is_3d(ax):
            warn_skipped("grid minor")
        elif state != "on" and not is_3d(ax):
            minor = on_off(state == "minor" and read_property(ax, "xminorgrid") == "off")
            set_properties("grid", [ax], [("xminorgrid", minor), ("yminorgrid", minor)])


@graphics_function("", plain=forms.box, watch=scene)
def box(*arguments: Any) -> None:
    """Turn the top and right edges of the axes "on" or "off"; with no argument, switch them."""
    ax, rest = target_axes("box", arguments)
    check_count("box", rest, (0, 1), "'on', 'off' or nothing")
    write_property(ax, "box", rest[0] if rest else on_off(read_property(ax, "box") == "off"), "box")


@graphics_function("azimuth elevation", is_method=True, shows=infer.without_arguments, plain=forms.view, watch=scene)
def view(*arguments: Any, nargout: int = 1) -> Any:
    """Draw a network's diagram, or set the viewpoint: ``view(azimuth, elevation)``, ``view(2)`` or ``view(3)``."""
    if len(arguments) == 1 and is_network(arguments[0]):
        return set_properties("view", [diagram.view(arguments[0])], [])
    ax, rest = target_axes("view", arguments)
    if rest:
        write_property(
            ax, "view", _viewpoint(np.concatenate([vector(item, "view: the viewpoint") for item in rest])), "view"
        )
    angles = read_property(state_of(ax).artist, "view")
    return angles if nargout <= 1 else first_outputs("view", nargout, *angles[0].tolist())


def _viewpoint(values: Array) -> Any:
    """The azimuth and elevation, from themselves, a direction, or the 2 or 3 of a standard view."""
    if len(values) == 3:
        x, y, z = values
        return np.degrees([np.arctan2(x, -y + 0.0), np.arctan2(z, np.hypot(x, y))])
    if values.tolist() in ([2], [3]):
        return [0, 90] if values[0] == 2 else [-37.5, 30]
    return values
