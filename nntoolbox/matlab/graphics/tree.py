"""The tree of graphics objects, from the screen down, and the numbers that stand for them."""

from __future__ import annotations

import sys
from itertools import count
from typing import Any, Self
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np

from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.workspace import current
from nntoolbox.drawing.canvas import contents
from nntoolbox.drawing.state import Artists, ArtistState, state_of
from nntoolbox.drawing.windows import number_of, open_figures
from nntoolbox.matlab.values import describe, is_array, is_char, to_numeric

# A figure's handle is its number. The others end in this fraction, which data is most unlikely to have.
_FRACTION = 1 / 8192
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
_CHART_TYPES = "animatedline area bar colorbar constantline errorbar histogram quiver rectangle stair stem surface"
TYPES = sorted({*_KINDS.values(), *_CHART_TYPES.split()})


class Root:
    """The screen, whose handle is 0."""


def root() -> Root:
    return current()[Root]


class HandleTable:
    """The numbers that a workspace has given to graphics objects other than figures."""

    def __init__(self) -> None:
        self.serial_numbers = count(1)
        self.states: WeakValueDictionary[float, ArtistState] = WeakValueDictionary()
        self.numbers: WeakKeyDictionary[ArtistState, float] = WeakKeyDictionary()


class HandleNumber(float):
    """A number that is known to be a handle. It keeps its meaning outside the workspace that gave it."""

    __slots__ = ("handle_table",)
    handle_table: HandleTable

    def __new__(cls, number: float) -> Self:
        made = super().__new__(cls, number)
        object.__setattr__(made, "handle_table", _table_of(number))
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (float(self),)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def _table_of(number: float) -> HandleTable:
    return number.handle_table if isinstance(number, HandleNumber) else current()[HandleTable]


def kind_of(artist: Any) -> str:
    """MATLAB's type of an object, or "" for what is not a graphics object."""
    return next((_KINDS[base.__name__] for base in type(artist).__mro__ if base.__name__ in _KINDS), "")


def handle_number(artist: Any) -> float:
    match kind_of(artist):
        case "root":
            return 0
        case "figure":
            return number_of(artist)
    table, state = current()[HandleTable], state_of(artist)
    if state not in table.numbers:
        table.numbers[state] = next(table.serial_numbers) + _FRACTION
        table.states[table.numbers[state]] = state
    return table.numbers[state]


def is_alive(artist: Any) -> bool:
    kind = kind_of(artist)
    if kind in ("root", "waitbar"):
        return not state_of(artist).properties.get("closed")
    if artist.figure not in open_figures():
        return False
    ax = artist.axes if kind != "figure" else None
    return ax is None or ax in artist.figure.axes or any(ax in parent.child_axes for parent in artist.figure.axes)


def find(number: float) -> Any:
    """The object that has this handle, or None."""
    if number == 0:
        return root()
    state = _table_of(number).states.get(number)
    if state is None:
        return next((figure for figure in open_figures() if number_of(figure) == number), None)
    return state.artist if is_alive(state.artist) else None


def _is_artist(value: Any) -> bool:
    module = sys.modules.get("matplotlib.artist")
    return module is not None and isinstance(value, module.Artist)


def are_handles(value: Any) -> bool:
    """Whether an argument holds handles rather than data. A figure's plain number counts as data."""
    if isinstance(value, HandleNumber | Artists) or _is_artist(value):
        return True
    if isinstance(value, list | tuple):
        return bool(value) and all(are_handles(item) for item in value)
    if isinstance(value, np.ndarray):
        return (
            value.dtype == float
            and value.size > 0
            and all(number in current()[HandleTable].states for number in value.flat)
        )
    return isinstance(value, float) and value in current()[HandleTable].states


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


def children_of(artist: Any) -> list[Any]:
    """Newest first, as MATLAB lists them."""
    match kind_of(artist):
        case "root":
            return open_figures()[::-1]
        case "figure":
            ordered = sorted(artist.axes, key=lambda ax: ax is artist.gca())[::-1]
            return [child for ax in ordered for child in (ax.get_legend(), ax) if child is not None]
        case "axes":
            drawn = contents(artist)
            parts = {part for child in drawn for part in state_of(child).properties.get("parts", ())}
            return [child for child in drawn[::-1] if child not in parts]
    return []


def one_object(value: Any, what: str, kind: str) -> Any:
    found = resolve(value, what)
    if len(found) != 1 or kind_of(found[0]) != kind:
        raise ArgumentError(f"{what} must be the handle of one {kind} object.")
    return found[0]


def is_listed(artist: Any) -> bool:
    """Whether an object counts among its parent's Children, and in a legend."""
    return str(state_of(artist).properties.get("handlevisibility")).lower() != "off"
