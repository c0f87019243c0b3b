"""Reading and writing any property of a graphics object, by its name."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from nntoolbox.core.cell import duplicate
from nntoolbox.core.errors import ArgumentError, PropertyError, suggestion
from nntoolbox.drawing.state import Artists, state_of
from nntoolbox.matlab.graphics import axes_properties, legends, properties
from nntoolbox.matlab.graphics.arguments import warn_skipped
from nntoolbox.matlab.graphics.properties import Property, PropertyTable
from nntoolbox.matlab.graphics.tree import are_handles, children_of, is_listed, kind_of, look_up, resolve, root
from nntoolbox.matlab.values import is_array, normalized, to_array

_TABLES: dict[str, PropertyTable] = {
    "root": axes_properties.SCREEN,
    "figure": axes_properties.FIGURE,
    "axes": axes_properties.AXES,
    "legend": legends.LEGEND,
    "line": properties.LINE,
    "scatter": properties.SCATTER,
    "patch": properties.PATCH,
    "contour": properties.CONTOUR,
    "image": properties.IMAGE,
    "text": properties.TEXT,
}
# These change only the look, so one that an object lacks here is skipped with a warning.
_COSMETIC_NAMES = """
    alignvertexcenters ambientstrength backingstore box boxstyle cameraposition cameratarget cameraupvector
    cameraviewangle capsize clipping color colormode diffusestrength dockcontrols drawmode edgealpha edgecolor
    edgelighting facealpha facecolor facelighting fitboxtotext fontangle fontname fontsize fontsmoothing fontunits
    fontweight graphicssmoothing gridalpha gridcolor gridlinestyle headlength headstyle headwidth hittest integerhandle
    interpreter interruptible inverthardcopy itemtokensize labelfontsizemultiplier labelhorizontalalignment
    labelorientation labelspacing labelverticalalignment layer linejoin linesmoothing linestyle linestyleorder linewidth
    location looseinset margin marker markeredgealpha markeredgecolor markerfacealpha markerfacecolor markersize
    maxheadsize meshstyle minorgridalpha minorgridcolor minorgridlinestyle outerposition padding paperorientation
    paperposition paperpositionmode papersize papertype paperunits pickableparts plotboxaspectratio pointer projection
    selected showbaseline specularstrength textcolor textlist textstep ticklabelinterpreter ticklength tilespacing
    titlefontsizemultiplier titlefontweight units xaxislocation xminortick yaxislocation yminortick zminortick
"""
_COSMETIC = frozenset(_COSMETIC_NAMES.split())
# What scripts read in order to set it again. Reading any other that was never set is refused.
_COSMETIC_DEFAULTS = {
    "fontname": "Helvetica",
    "fontweight": "normal",
    "fontangle": "normal",
    "fontunits": "points",
    "paperunits": "inches",
    "ticklength": np.array([[0.01, 0.025]]),
}
# A default such as DefaultAxesFontSize is skipped too, if it is for the look.
_COSMETIC_ENDINGS = (*_COSMETIC, "colororder", "colormap", "position", "visible", "grid", "windowstyle", "renderer")


def _parent(artist: Any) -> Any:
    match kind_of(artist):
        case "root":
            return Artists([])
        case "figure":
            return Artists([root()])
        case "axes" | "legend":
            return Artists([artist.figure])
    return Artists([artist.axes or artist.figure])


def _restack(ax: Any, value: Any, what: str) -> None:
    """Put the objects in a new order, the topmost first."""
    wanted, listed = resolve(value, what), list(filter(is_listed, children_of(ax)))
    if len(wanted) != len(listed) or set(wanted) != set(listed):
        raise ArgumentError(f"{what} can only be put in another order, with each of them once.")
    # matplotlib draws what has one depth in the order of this list, and has no call that changes it.
    drawn = vars(ax)["_children"]
    on_top = [part for child in wanted[::-1] for part in (child, *state_of(child).properties.get("parts", ()))]
    moved = set(on_top)
    drawn[:] = [artist for artist in drawn if artist not in moved] + on_top
    ax.stale = True


@cache
def _properties_of_kind(kind: str) -> PropertyTable:
    family = {
        "type": Property(None, lambda artist: state_of(artist).properties.get("type", kind)),
        "parent": Property(None, _parent),
        "children": Property(
            _restack if kind == "axes" else None, lambda artist: Artists(filter(is_listed, children_of(artist)))
        ),
    }
    return properties.COMMON | family | _TABLES.get(kind, {})


def properties_of(artist: Any) -> Mapping[str, Property]:
    shared, own = _properties_of_kind(kind_of(artist)), state_of(artist).chart_properties
    return {**shared, **own} if own else shared


def full_name(artist: Any, name: str) -> str:
    """A property's name in lower case; as in MATLAB, any unambiguous beginning of it will do."""
    key, table = name.strip().lower(), properties_of(artist)
    if key in table or key in _COSMETIC or (key.startswith("default") and key.endswith(_COSMETIC_ENDINGS)):
        return key
    for known in (table, _COSMETIC):
        matches = sorted(full for full in known if key and full.startswith(key))
        if matches and all(full.startswith(matches[0]) for full in matches):
            return matches[0]
    kind = read_property(artist, "type")
    raise PropertyError(f"{name!r} is not a supported property of {kind} objects.{suggestion(name, table)}")


def write_property(artist: Any, name: str, value: Any, function: str = "set") -> None:
    remembered = state_of(artist).properties
    key = full_name(artist, name)
    entry = properties_of(artist).get(key)
    if entry is not None and entry.write is None:
        # A port's ax.Title.String = ... ends by putting the title back.
        if (
            isinstance(own := read_property(artist, key), Artists)
            and are_handles(value)
            and own == look_up(value, name)
        ):
            return
        kind = read_property(artist, "type")
        raise PropertyError(f"{function}: the {name} of {kind} objects cannot be changed here. Draw it again.")
    before = remembered.copy()
    remembered[key] = value if are_handles(value) else duplicate(value)
    if entry is None or entry.write is None:
        warn_skipped(key)
        return
    try:
        entry.write(state_of(artist).artist, value, f"{function}: {name}")
    except Exception:
        state_of(artist).properties = before
        raise
    if key in legends.SHOWN_IN_LEGEND:
        legends.follow(state_of(artist).artist)


def read_property(artist: Any, name: str) -> Any:
    key = full_name(artist, name)
    entry = properties_of(artist).get(key, Property(None, default=_COSMETIC_DEFAULTS.get(key)))
    if entry.default is None and key not in state_of(artist).properties:
        raise PropertyError(f"{name!r} changes only the look and is not supported here, so it has no value to get.")
    if entry.read is not None:
        return entry.read(artist)
    value = duplicate(state_of(artist).properties.get(key, entry.default))
    if isinstance(value, str) and key.endswith("color") and entry.write is not None:
        return properties.rgb_or_word(value)
    return normalized(to_array(value)) if is_array(value) and not are_handles(value) else value
