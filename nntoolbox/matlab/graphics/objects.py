"""`get`, `set`, `findobj` and `delete`: any graphics object, by its handle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.cell import Cell, same_value
from nntoolbox.core.declarations import alias, graphics_function
from nntoolbox.core.errors import ArgumentError, PropertyError
from nntoolbox.core.struct import Struct
from nntoolbox.drawing.canvas import axis_names, is_crowded, refit, remove
from nntoolbox.drawing.figures import save_before_erasing
from nntoolbox.drawing.scenes import scene
from nntoolbox.matlab.files.paths import delete_file
from nntoolbox.matlab.graphics import legends
from nntoolbox.matlab.graphics.access import properties_of
from nntoolbox.matlab.graphics.arguments import Pairs, as_color, as_pairs, take_options, take_words, word
from nntoolbox.matlab.graphics.axes_properties import axis_label
from nntoolbox.matlab.graphics.forms import objects as forms
from nntoolbox.matlab.graphics.handles import get_property, handles_of, set_properties
from nntoolbox.matlab.graphics.properties import MARKERS
from nntoolbox.matlab.graphics.tree import TYPES, are_handles, children_of, is_listed, kind_of, look_up, resolve, root
from nntoolbox.matlab.values import cell_of, is_array, is_char, is_text_list, normalized, shape_of, to_array, to_text


@graphics_function("", plain=forms.set_properties, watch=scene)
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


def _values(artist: Any, name: Any) -> Any:
    if name is None:
        return Struct({key: get_property(artist, key) for key in properties_of(artist)})
    return get_property(artist, to_text(name, "get: the name"))


@graphics_function("value", shows=True, plain=forms.get_property)
def get(h: Any, name: Any = None) -> Any:
    """A property's value, or with no name a struct of all; a cell has a row per handle and a column per name."""
    artists = resolve(h, "get: the handle")
    if isinstance(name, Cell) or is_text_list(name):
        return cell_of([_values(artist, each) for each in name for artist in artists], (len(artists), len(name)))
    values = [_values(artist, name) for artist in artists]
    return values[0] if len(values) == 1 else Cell(values).T if values else np.empty((0, 0))


def _descendants(artist: Any, depth: float, hidden_too: bool) -> Iterator[Any]:
    yield artist
    children = children_of(artist) if depth > 0 else []
    if hidden_too and depth > 0 and kind_of(artist) == "axes":
        children += [artist.title, *(axis_label(artist, name) for name in axis_names(artist))]
    for child in children if hidden_too else filter(is_listed, children):
        yield from _descendants(child, depth - 1, hidden_too)


def _matches(artist: Any, pairs: Pairs) -> bool:
    for name, wanted in pairs:
        if name == "-property":
            if to_text(wanted, "findobj: the property").lower() not in properties_of(artist):
                return False
            continue
        try:
            value = get_property(artist, name)
        except PropertyError:
            return False
        if name.lower().endswith("color") and not is_char(value):
            wanted = as_color(wanted, f"findobj: {name}")
        if name.lower() == "marker":
            wanted = word(wanted, "findobj: the marker", MARKERS)
        if name.lower() == "type":
            wanted = to_text(wanted, "findobj: the type").lower()
        if not same_value(value, wanted if isinstance(wanted, str) or not is_array(wanted) else to_array(wanted)):
            return False
    return True


def _find(function: str, arguments: tuple[Any, ...]) -> Any:
    has_start = bool(arguments) and not isinstance(arguments[0], str)
    starts = resolve(arguments[0], f"{function}: the handle") if has_start else [root()]
    words, rest = take_words(
        arguments[1:] if has_start else arguments, ("flat", "-and", "-or", "-xor", "-not", "-regexp")
    )
    if refused := [text for text in words if text not in ("flat", "-and")]:
        raise ArgumentError(f"{function}: {refused[0]} is not supported. Give names with values, -property or -depth.")
    options, pairs = take_options(as_pairs(function, rest, {}), ("-depth",))
    depth = 0 if "flat" in words else as_number(options.get("-depth", np.inf), f"{function}: the depth")
    candidates = (artist for start in starts for artist in _descendants(start, depth, function == "findall"))
    return handles_of(artist for artist in candidates if _matches(artist, pairs))


@graphics_function(shows=True, plain=forms.findobj)
def findobj(*arguments: Any) -> Any:
    """The objects, at or below the given handles, whose properties have the given values; newest first."""
    return _find("findobj", arguments)


@graphics_function(shows=True)
def findall(*arguments: Any) -> Any:
    """As `findobj`, with titles, labels and objects whose HandleVisibility is off."""
    return _find("findall", arguments)


@graphics_function("tf", shows=True, draws=False)
def isgraphics(h: Any, type: Any = None) -> Any:
    """Whether each element is the handle of an object that still exists, and is of the given type if there is one."""
    pairs = [] if type is None else [("type", word(type, "isgraphics: the type", TYPES))]
    if not are_handles(h) and (is_char(h) or not is_array(h)):
        return False
    found = np.array([artist is not None and _matches(artist, pairs) for artist in look_up(h, "isgraphics: h")], bool)
    return normalized(found.reshape(shape_of(h), order="F")) if isinstance(h, np.ndarray) else bool(found.all())


ishandle, ishghandle = alias("ishandle", isgraphics), alias("ishghandle", isgraphics)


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
        case kind:
            ax = artist.axes
            remove(artist)
            if kind != "axes" and ax is not None:
                legends.forget(ax, artist)
            if kind != "axes" and ax is not None and ax.get_autoscale_on() and not is_crowded(ax):
                refit(ax)


@graphics_function("", draws=False, plain=forms.delete)
def delete(*targets: Any) -> None:
    """Delete graphics objects by their handles, or files by their names."""
    for target in targets:
        if is_char(target):
            delete_file(to_text(target))
        else:
            for artist in filter(None, look_up(target, "delete: the argument")):
                destroy(artist)
