"""Graphics handles: numbers that stand for matplotlib's objects, as in classic MATLAB."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

import numpy as np

from nntoolbox.core.declarations import port_helper
from nntoolbox.core.errors import ArgumentError, PropertyError
from nntoolbox.drawing.canvas import current_axes
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.windows import current_figure
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import Arguments
from nntoolbox.matlab.graphics.tree import HandleNumber, are_handles, find, handle_number, kind_of, one_object, resolve
from nntoolbox.matlab.values import object_finders


@port_helper()
class Handle(HandleNumber):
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
        # An AttributeError, because NumPy and others probe numbers with hasattr.
        if name.startswith("_") or find(self) is None:
            raise PropertyError(f"{self!r} has no property {name!r}.")
        return get_property(self.artist, name)

    def __setattr__(self, name: str, value: Any) -> None:
        write_property(self.artist, name, value)

    def __repr__(self) -> str:
        artist = find(self)
        return "<deleted graphics object>" if artist is None else f"<{kind_of(artist)} {float(self):g}>"


def handle_of(artist: Any) -> Handle:
    return Handle(handle_number(artist))


def handles_of(artists: Iterable[Any]) -> Any:
    """One handle, or a column of them."""
    handles = [handle_of(artist) for artist in artists]
    return handles[0] if len(handles) == 1 else np.array(handles, float).reshape(len(handles), min(len(handles), 1))


def get_property(artist: Any, name: str) -> Any:
    """A property's value, with handles for the objects that it names."""
    value = read_property(artist, name)
    return handles_of(value) if isinstance(value, Artists) else value


def set_properties(function: str, artists: Iterable[Any], pairs: Iterable[tuple[str, Any]]) -> Any:
    """Set the properties of what a function has drawn, and give its handles."""
    artists, pairs = list(artists), list(pairs)
    for artist in artists:
        for name, value in pairs:
            write_property(artist, name, value, function)
    return handles_of(state_of(artist).artist for artist in artists)


def named_axes(
    function: str, arguments: tuple[Any, ...], named: dict[str, Any] | None = None
) -> tuple[Axes, tuple[Any, ...]]:
    """The axes that the first argument or a Parent pair names, or None, and the other arguments.

    A Parent keyword is taken out of `named`.
    """
    if arguments and are_handles(arguments[0]):
        first = resolve(arguments[0], f"{function}: the handle")
        if len(first) == 1 and kind_of(first[0]) == "axes":
            return first[0], arguments[1:]
    for place, (name, value) in enumerate(pairwise(arguments)):
        if isinstance(name, str) and name.lower() == "parent" and are_handles(value):
            return one_object(value, f"{function}: Parent", "axes"), arguments[:place] + arguments[place + 2 :]
    for name in list(named or ()):
        if named and name.lower() == "parent":
            return one_object(named.pop(name), f"{function}: Parent", "axes"), arguments
    return None, arguments


def target_axes(
    function: str, arguments: tuple[Any, ...], named: dict[str, Any] | None = None
) -> tuple[Axes, tuple[Any, ...]]:
    """As `named_axes`, but the current axes by default."""
    ax, rest = named_axes(function, arguments, named)
    return current_axes() if ax is None else ax, rest


object_finders.append(lambda number: Handle(number) if isinstance(number, Handle) or find(number) is not None else None)


def target_figure(function: str, arguments: Arguments) -> tuple[Any, Arguments]:
    """The figure of the object that the first argument names, or the current one, and the other arguments."""
    if not arguments or isinstance(arguments[0], str):
        return current_figure(), arguments
    found = resolve(arguments[0], f"{function}: the handle")
    if len(found) != 1 or not hasattr(found[0], "figure"):
        raise ArgumentError(f"{function}: expected the handle of one figure.")
    return found[0].figure, arguments[1:]
