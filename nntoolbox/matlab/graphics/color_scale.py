"""How values become colours. Everything in one axes shares a colour map and a pair of limits."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.drawing.canvas import color_map, color_table, contents, is_crowded
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.surfaces import value_range


def color_scaled(ax: Axes) -> list[Any]:
    """What takes its colours from the colour map."""
    candidates = (artist for artist in contents(ax) if hasattr(artist, "set_cmap"))
    return [
        artist for artist in candidates if artist.get_array() is not None or "values" in state_of(artist).properties
    ]


def apply_color_map(ax: Axes) -> None:
    for artist in color_scaled(ax):
        artist.set_cmap(color_map(ax))
        first = state_of(artist).properties.get("first index")
        if first is not None:
            artist.set_clim(first, first + len(color_table(ax)))
    update_bar(ax)


def update_bar(ax: Axes) -> None:
    """Let the colour bar, if there is one, show the scale of the newest coloured object, or else that of the axes."""
    scale = state_of(ax).properties.get("bar scale")
    if scale is not None:
        shown = color_scaled(ax)
        scale.set_cmap(shown[-1].get_cmap() if shown else color_map(ax))
        scale.set_clim(shown[-1].get_clim() if shown else color_limits(ax))


def color_limits(ax: Axes) -> tuple[float, float]:
    """The limits that were set, or else those of all the values that are shown as colours."""
    if chosen := state_of(ax).properties.get("color limits"):
        return chosen[0], chosen[1]
    ranges = [state_of(artist).properties.get("color range", artist.get_clim()) for artist in _spread_over_map(ax)]
    ends = [end for pair in ranges if pair for end in pair]
    low, high = (min(ends), max(ends)) if ends else (0.0, 1.0)
    return (low, high) if low < high else (low - 1, high + 1)


def _spread_over_map(ax: Axes) -> list[Any]:
    """Those whose values are neither rows of the map nor colours themselves."""
    scaled = (artist for artist in color_scaled(ax) if state_of(artist).properties.get("first index") is None)
    return [artist for artist in scaled if np.ndim(artist.get_array()) < 3]


def apply_color_limits(ax: Axes) -> None:
    limits = color_limits(ax)
    for artist in _spread_over_map(ax):
        if artist.get_clim() != limits:
            artist.set_clim(*limits)
    update_bar(ax)


def join_color_scale(artist: Any, values: Array) -> None:
    """Let the automatic limits cover these values of an object's."""
    state_of(artist).properties["color range"] = value_range(values) if np.isfinite(values).any() else ()
    ax = artist.axes
    if is_crowded(ax) and hasattr(ax, "pending"):
        ax.pending = apply_color_limits
    else:
        apply_color_limits(ax)
