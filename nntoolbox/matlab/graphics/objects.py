"""`get`, `set`, `findobj` and `delete`: any graphics object, by its handle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell, same_value
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, PropertyError
from nntoolbox.core.struct import Struct
from nntoolbox.drawing.canvas import remove
from nntoolbox.drawing.figures import save_before_erasing
from nntoolbox.matlab.graphics.access import properties_of
from nntoolbox.matlab.graphics.arguments import Pairs, as_color, as_pairs, take_words
from nntoolbox.matlab.graphics.handles import get_property, handles_of, set_properties
from nntoolbox.matlab.graphics.tree import are_handles, children_of, kind_of, look_up, resolve, root
from nntoolbox.matlab.values import is_array, is_char, normalized, shape_of, to_array, to_text


@graphics_function()
def set(h: Any, *pairs: Any, **named: Any) -> None:
    """Set properties: ``set(h, "Color", "r")``, ``set(h, struct)`` or ``set(h, {names}, {values})``."""
    artists = resolve(h, "set: the handle")
    if pairs and isinstance(pairs[0], Struct):
        named, pairs = vars(pairs[0]) | named, pairs[1:]
    if len(pairs) == 2 and isinstance(pairs[0], Cell) and isinstance(pairs[1], Cell):
        _set_each(artists, [to_text(name, "set: a name") for name in pairs[0]], pairs[1])
        pairs = ()
    set_properties("set", artists, as_pairs("set", pairs, named))


def _set_each(artists: list[Any], names: list[str], values: Cell) -> None:
    if values.shape not in ((1, len(names)), (len(artists), len(names))):
        raise ArgumentError("set: the cell of values needs a column per name, and one row or a row per handle.")
    for index, artist in enumerate(artists):
        set_properties("set", [artist], zip(names, values.to_objects()[index % values.shape[0]], strict=True))


@graphics_function(shows=True)
def get(h: Any, name: Any = None) -> Any:
    """A property's value; a column cell of them for several handles; or, with no name, a struct of all."""
    values = [
        Struct({key: get_property(artist, key) for key in properties_of(kind_of(artist))})
        if name is None
        else get_property(artist, to_text(name, "get: the name"))
        for artist in resolve(h, "get: the handle")
    ]
    return values[0] if len(values) == 1 else Cell(values).T if values else np.empty((0, 0))


def _descendants(artist: Any) -> Iterator[Any]:
    yield artist
    for child in children_of(artist):
        yield from _descendants(child)


def _matches(artist: Any, pairs: Pairs) -> bool:
    for name, wanted in pairs:
        try:
            value = get_property(artist, name)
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
    starts = resolve(arguments[0], "findobj: the handle") if has_start else [root()]
    words, rest = take_words(arguments[has_start:], ("flat", "-and"))
    pairs = as_pairs("findobj", rest, {})
    if any(name.startswith("-") for name, _ in pairs):
        raise ArgumentError("findobj: only names with values are supported, not -or, -not, -regexp or -depth.")
    candidates = starts if "flat" in words else [artist for start in starts for artist in _descendants(start)]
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

            save_before_erasing(artist)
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
