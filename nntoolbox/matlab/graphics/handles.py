"""Graphics handles: numbers that stand for matplotlib's objects, as in classic MATLAB."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from itertools import count
from typing import Any, Self
from weakref import WeakValueDictionary

import numpy as np

from nntoolbox.core.declarations import port_helper
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError
from nntoolbox.drawing.canvas import Axes, Drawn, Notes, contents, current_axes, notes
from nntoolbox.drawing.figures import number_of, open_figures
from nntoolbox.matlab.values import describe, is_array, is_char, object_finders, to_numeric

# A figure's handle is its number. The others end in this fraction, which data is most unlikely to have.
_FRACTION = 1 / 8192
_serial_numbers = count(1)
_known: WeakValueDictionary[float, Notes] = WeakValueDictionary()
_KINDS = {
    "Figure": "figure",
    "_AxesBase": "axes",
    "Line2D": "line",
    "Text": "text",
    "Legend": "legend",
    "AxesImage": "image",
    "ContourSet": "contour",
    "PathCollection": "scatter",
    "Collection": "patch",
    "Patch": "patch",
    "Root": "root",
    "Waitbar": "waitbar",
}


class Root:
    """The screen, whose handle is 0."""


ROOT = Root()


@port_helper()
class Handle(float):
    """A figure, axes or drawn object. Its properties are attributes, in any letter case.

    Being a number, it can be stored in a matrix; ``Handle(number)`` gives the attributes back.
    ``artist`` is the matplotlib object behind it.

    Examples
    --------
    >>> from nntoolbox.matlab import plot
    >>> h = plot([1, 4, 9])
    >>> h.LineWidth = 2
    >>> h.linewidth, h.YData
    (2.0, array([[1., 4., 9.]]))
    """

    __slots__ = ()

    @property
    def artist(self) -> Any:
        return resolve(self, "A handle")[0]

    def __getattr__(self, name: str) -> Any:
        from nntoolbox.matlab.graphics.objects import read_property

        # An AttributeError, because NumPy and others probe numbers with hasattr.
        if name.startswith("_") or find(self) is None:
            raise PropertyError(f"{self!r} has no property {name!r}.")
        return read_property(self.artist, name)

    def __setattr__(self, name: str, value: Any) -> None:
        from nntoolbox.matlab.graphics.objects import write_property

        write_property(self.artist, name, value)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __repr__(self) -> str:
        artist = find(self)
        return "<deleted graphics object>" if artist is None else f"<{kind_of(artist)} {float(self):g}>"


def kind_of(artist: Any) -> str:
    """MATLAB's type of an object, or "" for what is not a graphics object."""
    return next((_KINDS[base.__name__] for base in type(artist).__mro__ if base.__name__ in _KINDS), "")


def handle_of(artist: Any) -> Handle:
    if artist is ROOT:
        return Handle(0)
    if kind_of(artist) == "figure":
        return Handle(number_of(artist))
    state = notes(artist)
    if not state.handle:
        state.handle = next(_serial_numbers) + _FRACTION
        _known[state.handle] = state
    return Handle(state.handle)


def handles_of(artists: Iterable[Any]) -> Any:
    """One handle, or a column of them."""
    handles = [handle_of(artist) for artist in artists]
    return handles[0] if len(handles) == 1 else np.array(handles, float).reshape(len(handles), min(len(handles), 1))


def is_alive(artist: Any) -> bool:
    kind = kind_of(artist)
    if kind in ("root", "waitbar"):
        return not notes(artist).properties.get("closed")
    if artist.figure not in open_figures():
        return False
    ax = artist.axes if kind != "figure" else None
    return ax is None or ax in artist.figure.axes or any(ax in parent.child_axes for parent in artist.figure.axes)


def find(number: float) -> Any:
    """The object that has this handle, or None."""
    if number == 0:
        return ROOT
    state = _known.get(number)
    if state is None:
        return next((figure for figure in open_figures() if number_of(figure) == number), None)
    return state.owner if is_alive(state.owner) else None


def _is_artist(value: Any) -> bool:
    module = sys.modules.get("matplotlib.artist")
    return module is not None and isinstance(value, module.Artist)


def are_handles(value: Any) -> bool:
    """Whether an argument holds handles rather than data. A figure's plain number counts as data."""
    if isinstance(value, Handle | Drawn) or _is_artist(value):
        return True
    if isinstance(value, list | tuple):
        return bool(value) and all(are_handles(item) for item in value)
    if isinstance(value, np.ndarray):
        return value.dtype == float and value.size > 0 and all(number in _known for number in value.flat)
    return isinstance(value, float) and value in _known


def look_up(value: Any, what: str) -> list[Any]:
    """The objects that an argument names, with None for each that does not exist."""
    if isinstance(value, float):
        return [find(value)]
    if _is_artist(value):
        return [value if is_alive(value) else None]
    if isinstance(value, list | tuple):
        return [artist for item in value for artist in look_up(item, what)]
    if is_char(value) or not is_array(value):
        raise ArgumentTypeError(f"{what} must be a graphics handle, got {describe(value)}.")
    return [find(number) for number in to_numeric(value, what).ravel(order="F").tolist()]


def resolve(value: Any, what: str) -> list[Any]:
    artists = look_up(value, what)
    if any(artist is None for artist in artists):
        raise ArgumentError(f"{what} is not that of a graphics object, or the object has been deleted or replaced.")
    return artists


def named_axes(function: str, arguments: tuple[Any, ...]) -> tuple[Axes, tuple[Any, ...]]:
    """The axes that the first argument names, or None, and the other arguments."""
    if arguments and are_handles(arguments[0]):
        first = resolve(arguments[0], f"{function}: the handle")
        if len(first) == 1 and kind_of(first[0]) == "axes":
            return first[0], arguments[1:]
    return None, arguments


def target_axes(function: str, arguments: tuple[Any, ...]) -> tuple[Axes, tuple[Any, ...]]:
    """As `named_axes`, but the current axes by default."""
    ax, rest = named_axes(function, arguments)
    return current_axes() if ax is None else ax, rest


def children_of(artist: Any) -> list[Any]:
    """Newest first, as MATLAB lists them."""
    match kind_of(artist):
        case "root":
            return open_figures()[::-1]
        case "figure":
            return [child for ax in artist.axes[::-1] for child in (ax.get_legend(), ax) if child is not None]
        case "axes":
            drawn = contents(artist)
            parts = {part for child in drawn for part in notes(child).properties.get("parts", ())}
            return [child for child in drawn[::-1] if child not in parts]
    return []


object_finders.append(lambda number: Handle(number) if isinstance(number, Handle) or find(number) is not None else None)
