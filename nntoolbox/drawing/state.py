"""What MATLAB knows about a figure, axes or drawn object and matplotlib does not."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias

from nntoolbox.plain.scenes import Fate

# 2-D or 3-D axes; matplotlib publishes no types for the second kind.
Axes: TypeAlias = Any


@dataclass(eq=False)
class ArtistState:
    """The state of one object. It moves to a new `artist` where matplotlib cannot change the old one."""

    artist: Any
    properties: dict[str, Any] = field(default_factory=dict)
    # The properties that only this type of chart has, such as a histogram's NumBins, and how each is written and read.
    chart_properties: Mapping[str, Any] = field(default_factory=dict)

    # Of axes:
    is_held: bool = False
    colors_used: int = 0
    sides: Any = None  # the left and right halves of axes with two y axes
    color: Any = None  # of this half
    fate: Fate | None = None  # while a run is watched

    # Of a figure:
    is_hidden: bool = False  # so that no window opens for it
    toolbox_plot: str = ""  # the name of the plot that fills it, if one does
    script: object = None  # stands for the running script that opened it, if one did
    number: int = 0  # as it was asked for, which pyplot may have given to someone else's figure


class Artists(list[Any]):
    """The matplotlib artists that a plot added. As with MATLAB's handles, a copy refers to the same ones."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self


def state_of(artist: Any) -> ArtistState:
    found: ArtistState | None = vars(artist).get("nntoolbox_state")
    if found is None:
        found = artist.nntoolbox_state = ArtistState(artist)
    return found


def pass_state(old: Any, new: Any) -> None:
    """Let a new artist take the place of an old one, under the same handle."""
    state = new.nntoolbox_state = state_of(old)
    state.artist = new
