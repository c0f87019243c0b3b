"""`get`, `set`, `findobj` and `delete`: any graphics object, by its handle."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.cell import Cell, same_value
from nntoolbox.core.declarations import alias, graphics_function
from nntoolbox.core.errors import ArgumentError, PropertyError
from nntoolbox.core.struct import Struct
from nntoolbox.drawing.canvas import axis_names, is_crowded, refit, remove
from nntoolbox.drawing.figures import save_before_erasing
from nntoolbox.drawing.scenes import scene
from nntoolbox.matlab.base.patterns import regexp
from nntoolbox.matlab.files.paths import delete_file
from nntoolbox.matlab.graphics import legends
from nntoolbox.matlab.graphics.access import properties_of, read_property, write_property
from nntoolbox.matlab.graphics.arguments import Pairs, as_color, as_pairs, texts, word
from nntoolbox.matlab.graphics.axes_properties import axis_label
from nntoolbox.matlab.graphics.forms import objects as forms
from nntoolbox.matlab.graphics.forms.limits import own_ticks
from nntoolbox.matlab.graphics.handles import get_property, handles_of, set_properties
from nntoolbox.matlab.graphics.properties import MARKERS
from nntoolbox.matlab.graphics.tree import TYPES, are_handles, children_of, is_listed, kind_of, look_up, resolve, root
from nntoolbox.matlab.values import cell_of, is_array, is_char, is_text_list, normalized, shape_of, to_array, to_text


@graphics_function("", plain=forms.set_properties, watch=scene, study=own_ticks)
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


def _condition(rest: list[Any], function: str) -> Callable[[Any], bool]:
    """Take one condition off the arguments: a name and a value, perhaps after -not or -regexp, or a cell of more."""
    first = rest.pop(0)
    if isinstance(first, Cell):
        return _conditions(list(first), function)
    name = to_text(first, f"{function}: a property's name")
    if len(rest) < (2 if name.lower() == "-regexp" else 1):
        raise ArgumentError(f"{function}: expected a value after {name!r}.")
    if name.lower() == "-not":
        negated = _condition(rest, function)
        return lambda artist: not negated(artist)
    if name.lower() == "-regexp":
        name, pattern = (to_text(rest.pop(0), f"{function}: what follows -regexp") for _ in range(2))
        return lambda artist: _has_pattern(artist, name, pattern)
    pairs = [(name, rest.pop(0))]
    return lambda artist: _matches(artist, pairs)


def _has_pattern(artist: Any, name: str, pattern: str) -> bool:
    text = get_property(artist, name) if name.lower() in properties_of(artist) else None
    return isinstance(text, str) and bool(np.size(regexp(text, pattern)))


def _conditions(rest: list[Any], function: str) -> Callable[[Any], bool]:
    """-and, which may be left out, binds most tightly, then -xor, and then -or."""
    either: list[list[list[Callable[[Any], bool]]]] = [[[]]]
    while rest:
        joiner = rest.pop(0).lower() if str(rest[0]).lower() in ("-and", "-xor", "-or") and len(rest) > 1 else ""
        if joiner == "-or":
            either.append([[]])
        elif joiner == "-xor":
            either[-1].append([])
        either[-1][-1].append(_condition(rest, function))
    return lambda artist: any(sum(all(test(artist) for test in both) for both in one) % 2 for one in either)


def _find(function: str, arguments: tuple[Any, ...]) -> Any:
    has_start = bool(arguments) and not isinstance(arguments[0], str | Cell)
    starts = resolve(arguments[0], f"{function}: the handle") if has_start else [root()]
    rest, depth = list(arguments[has_start:]), np.inf
    words = [item.lower() if isinstance(item, str) else "" for item in rest]
    if words[:1] == ["flat"]:
        rest, depth = rest[1:], 0
    elif "-depth" in words[:-1]:
        place = words.index("-depth")
        rest, depth = rest[:place] + rest[place + 2 :], as_number(rest[place + 1], f"{function}: the depth")
    candidates = (artist for start in starts for artist in _descendants(start, depth, function == "findall"))
    return handles_of(filter(_conditions(rest, function), candidates))


@graphics_function(shows=True, plain=forms.findobj)
def findobj(*arguments: Any) -> Any:
    """The objects, at or below the given handles, whose properties have the given values; newest first."""
    return _find("findobj", arguments)


@graphics_function(shows=True)
def findall(*arguments: Any) -> Any:
    """As `findobj`, with titles, labels and objects whose HandleVisibility is off."""
    return _find("findall", arguments)


@graphics_function(shows=True)
def allchild(h: Any) -> Any:
    """An object's children, with those whose HandleVisibility is off."""
    found = [handles_of(children_of(artist)) for artist in resolve(h, "allchild: h")]
    return found[0] if len(found) == 1 else Cell(found).T


@graphics_function(shows=True)
def ancestor(h: Any, type: Any) -> Any:
    """The object itself if it has this type, such as "axes" or "figure", or else the nearest above it that has."""
    types = [word(name, "ancestor: the type", TYPES) for name in texts(type, "ancestor: the type")]
    found = resolve(h, "ancestor: h")
    if len(found) > 1:
        return Cell([ancestor(artist, type) for artist in found]).T
    while found and read_property(found[0], "type") not in types:
        found = read_property(found[0], "parent")
    return handles_of(found)


@graphics_function("")
def uistack(h: Any, where: Any = "up", steps: Any = 1) -> None:
    """Move drawn objects "up" or "down" by some steps among those of their axes, or to the "top" or "bottom"."""
    step = as_count(steps, "uistack: the steps") + 0.5
    shifts = {"up": -step, "down": step, "top": -np.inf, "bottom": np.inf}
    shift, moved = shifts[word(where, "uistack: the direction", shifts)], resolve(h, "uistack: h")
    if any(kind_of(read_property(artist, "parent")[0]) != "axes" for artist in moved if artist is not root()):
        raise ArgumentError("uistack: h must be objects that are drawn in axes.")
    for ax in {artist.axes for artist in moved if artist is not root()}:
        places = {child: k + (shift if child in moved else 0) for k, child in enumerate(read_property(ax, "children"))}
        write_property(ax, "children", handles_of(sorted(places, key=places.__getitem__)), "uistack")


@graphics_function("tf", shows=True, draws=False, takes_handles=True)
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


@graphics_function("", draws=False, plain=forms.delete, writes=True, takes_handles=True)
def delete(*targets: Any) -> None:
    """Delete graphics objects by their handles, or files by their names."""
    for target in targets:
        if is_char(target):
            delete_file(to_text(target))
        else:
            for artist in filter(None, look_up(target, "delete: the argument")):
                destroy(artist)
