"""`get`, `set`, `findobj` and `delete`: any graphics object, by its handle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell, duplicate, same_value
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, PropertyError, suggestion
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.drawing.canvas import notes, remove
from nntoolbox.drawing.figures import keep
from nntoolbox.matlab.graphics import frames, legends, properties
from nntoolbox.matlab.graphics.arguments import Pairs, as_color, as_pairs, take_words
from nntoolbox.matlab.graphics.handles import (
    ROOT,
    Handle,
    are_handles,
    children_of,
    handles_of,
    kind_of,
    look_up,
    resolve,
)
from nntoolbox.matlab.graphics.properties import Property, Table
from nntoolbox.matlab.values import is_array, is_char, normalized, shape_of, to_array, to_text

_TABLES: dict[str, Table] = {
    "root": frames.SCREEN,
    "figure": frames.FIGURE,
    "axes": frames.AXES,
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
    alignvertexcenters ambientstrength autoupdate backingstore barwidth basevalue box boxstyle cameraposition
    cameratarget cameraupvector cameraviewangle capsize clipping color createfcn curvature diffusestrength
    dockcontrols drawmode edgealpha edgecolor edgelighting facealpha facecolor facelighting fitboxtotext fontangle
    fontname fontsize fontsmoothing fontunits fontweight gridalpha gridcolor gridlinestyle headlength headstyle
    headwidth hittest integerhandle interpreter interruptible inverthardcopy itemtokensize labelspacing layer linejoin
    linesmoothing linestyle linestyleorder linewidth location looseinset margin marker markeredgealpha markeredgecolor
    markerfacealpha markerfacecolor markersize meshstyle minorgridalpha minorgridcolor minorgridlinestyle nextplot
    outerposition paperorientation paperposition paperpositionmode papersize papertype paperunits pickableparts
    plotboxaspectratio pointer projection specularstrength textcolor ticklabelinterpreter ticklength units
    xaxislocation xminortick xticklabelmode yaxislocation yminortick yticklabelmode zminortick
    colormode graphicssmoothing labelfontsizemultiplier padding selected textlist textstep tilespacing
    titlefontsizemultiplier titlefontweight
"""
_COSMETIC = frozenset(_COSMETIC_NAMES.split())


def _parent(artist: Any) -> Any:
    match kind_of(artist):
        case "root":
            return handles_of([])
        case "figure":
            return handles_of([ROOT])
        case "axes" | "legend":
            return handles_of([artist.figure])
    return handles_of([artist.axes or artist.figure])


@cache
def _table(kind: str) -> Table:
    family = {
        "type": Property(None, lambda artist: notes(artist).properties.get("type", kind)),
        "parent": Property(None, _parent),
        "children": Property(None, lambda artist: handles_of(children_of(artist))),
    }
    return properties.COMMON | family | _TABLES.get(kind, {})


def _full_name(kind: str, name: str) -> str:
    """A property's name in lower case; as in MATLAB, any unambiguous beginning of it will do."""
    key, table = name.strip().lower(), _table(kind)
    if key in table or key in _COSMETIC or key.startswith("default"):
        return key
    for known in (table, _COSMETIC):
        matches = sorted(full for full in known if key and full.startswith(key))
        if matches and all(full.startswith(matches[0]) for full in matches):
            return matches[0]
    raise PropertyError(f"{name!r} is not a supported property of {kind} objects.{suggestion(name, table)}")


@cache
def warn_skipped(name: str) -> None:
    warn(f"{name!r} changes only the look and is not supported here, so it is skipped.")


def write_property(artist: Any, name: str, value: Any, function: str = "set") -> None:
    kind, remembered = kind_of(artist), notes(artist).properties
    key = _full_name(kind, name)
    entry = _table(kind).get(key)
    if entry is not None and entry.write is None:
        # A port's ax.Title.String = ... ends by putting the title back.
        if isinstance(value, Handle) and same_value(value, read_property(artist, key)):
            return
        raise PropertyError(f"{function}: the {name} of {kind} objects cannot be changed here. Draw it again.")
    before = remembered.copy()
    remembered[key] = value if are_handles(value) else duplicate(value)
    if entry is None or entry.write is None:
        warn_skipped(key)
        return
    try:
        entry.write(notes(artist).owner, value, f"{function}: {name}")
    except Exception:
        notes(artist).properties = before
        raise


def read_property(artist: Any, name: str) -> Any:
    kind = kind_of(artist)
    key = _full_name(kind, name)
    entry = _table(kind).get(key, Property(None))
    if entry.read is not None:
        return entry.read(artist)
    value = duplicate(notes(artist).properties.get(key, entry.default))
    return normalized(to_array(value)) if is_array(value) and not are_handles(value) else value


def styled(function: str, artists: Iterable[Any], pairs: Iterable[tuple[str, Any]]) -> Any:
    """Set the properties of what a function has drawn, and give its handles."""
    artists, pairs = list(artists), list(pairs)
    for artist in artists:
        for name, value in pairs:
            write_property(artist, name, value, function)
    return handles_of(notes(artist).owner for artist in artists)


@graphics_function()
def set(h: Any, *pairs: Any, **named: Any) -> None:
    """Set properties: ``set(h, "Color", "r")``, ``set(h, struct)`` or ``set(h, {names}, {values})``."""
    artists = resolve(h, "set: the handle")
    if pairs and isinstance(pairs[0], Struct):
        named, pairs = vars(pairs[0]) | named, pairs[1:]
    if len(pairs) == 2 and isinstance(pairs[0], Cell) and isinstance(pairs[1], Cell):
        _set_each(artists, [to_text(name, "set: a name") for name in pairs[0]], pairs[1])
        pairs = ()
    styled("set", artists, as_pairs("set", pairs, named))


def _set_each(artists: list[Any], names: list[str], values: Cell) -> None:
    if values.shape not in ((1, len(names)), (len(artists), len(names))):
        raise ArgumentError("set: the cell of values needs a column per name, and one row or a row per handle.")
    for index, artist in enumerate(artists):
        styled("set", [artist], zip(names, values.to_objects()[index % values.shape[0]], strict=True))


@graphics_function(shows=True)
def get(h: Any, name: Any = None) -> Any:
    """A property's value; a column cell of them for several handles; or, with no name, a struct of all."""
    values = [
        Struct({key: read_property(artist, key) for key in _table(kind_of(artist))})
        if name is None
        else read_property(artist, to_text(name, "get: the name"))
        for artist in resolve(h, "get: the handle")
    ]
    return values[0] if len(values) == 1 else Cell(values).T if values else np.empty((0, 0))


def _family(artist: Any) -> Iterator[Any]:
    yield artist
    for child in children_of(artist):
        yield from _family(child)


def _matches(artist: Any, pairs: Pairs) -> bool:
    for name, wanted in pairs:
        try:
            value = read_property(artist, name)
        except PropertyError:
            return False
        if name.lower().endswith("color") and not is_char(value):
            wanted = as_color(wanted, f"findobj: {name}")
        if name.lower() == "type":
            wanted = to_text(wanted, "findobj: the type").lower()
        if not same_value(value, wanted if isinstance(wanted, str) or not is_array(wanted) else to_array(wanted)):
            return False
    return True


@graphics_function(shows=True)
def findobj(*arguments: Any) -> Any:
    """The objects, at or below the given handles, whose properties have the given values; newest first."""
    has_start = bool(arguments) and not isinstance(arguments[0], str)
    starts = resolve(arguments[0], "findobj: the handle") if has_start else [ROOT]
    words, rest = take_words(arguments[has_start:], ("flat", "-and"))
    pairs = as_pairs("findobj", rest, {})
    if any(name.startswith("-") for name, _ in pairs):
        raise ArgumentError("findobj: only names with values are supported, not -or, -not, -regexp or -depth.")
    candidates = starts if "flat" in words else [artist for start in starts for artist in _family(start)]
    return handles_of(artist for artist in candidates if _matches(artist, pairs))


@graphics_function(shows=True)
def findall(*arguments: Any) -> Any:
    """The same as `findobj`."""
    return findobj(*arguments)


@graphics_function(shows=True)
def ishandle(h: Any) -> Any:
    """Whether each element is the handle of an object that still exists."""
    if not are_handles(h) and (is_char(h) or not is_array(h)):
        return False
    alive = np.array([artist is not None for artist in look_up(h, "ishandle: h")])
    return normalized(alive.reshape(shape_of(h), order="F")) if isinstance(h, np.ndarray) else bool(alive.all())


@graphics_function(shows=True)
def ishghandle(h: Any) -> Any:
    """The same as `ishandle`."""
    return ishandle(h)


@graphics_function(shows=True)
def isgraphics(h: Any) -> Any:
    """The same as `ishandle`."""
    return ishandle(h)


def destroy(artist: Any) -> None:
    match kind_of(artist):
        case "root":
            raise ArgumentError("The screen, whose handle is 0, cannot be deleted or closed.")
        case "figure":
            import matplotlib.pyplot as plt

            keep(artist)
            plt.close(artist)
        case "waitbar":
            artist.close()
        case "text" if artist.axes is None and artist not in artist.figure.texts:
            artist.set_text("")
        case _:
            remove(artist)


@graphics_function()
def delete(*targets: Any) -> None:
    """Delete graphics objects by their handles, or files by their names."""
    for target in targets:
        if is_char(target):
            from nntoolbox.matlab.files.paths import delete_file

            delete_file(to_text(target))
        else:
            for artist in filter(None, look_up(target, "delete: the argument")):
                destroy(artist)
