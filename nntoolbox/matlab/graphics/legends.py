"""Legends."""

from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.drawing.canvas import remove
from nntoolbox.drawing.state import Axes, pass_state, state_of
from nntoolbox.drawing.text import choose_font
from nntoolbox.matlab.graphics.arguments import as_color, is_on, texts, vector, word
from nntoolbox.matlab.graphics.properties import PropertyTable, interpreted_lines, restyling, size, stored
from nntoolbox.matlab.graphics.tree import children_of, is_listed, kind_of

INSIDE = {
    "northeast": "upper right",
    "northwest": "upper left",
    "southwest": "lower left",
    "southeast": "lower right",
    "north": "upper center",
    "south": "lower center",
    "east": "center right",
    "west": "center left",
    "best": "best",
    "none": "best",
}
# The legend's own corner, and where it sits in fractions of the axes.
OUTSIDE = {
    "northeastoutside": ("upper left", (1.01, 1)),
    "bestoutside": ("upper left", (1.01, 1)),
    "eastoutside": ("center left", (1.01, 0.5)),
    "southeastoutside": ("lower left", (1.01, 0)),
    "northwestoutside": ("upper right", (-0.12, 1)),
    "westoutside": ("center right", (-0.12, 0.5)),
    "southwestoutside": ("lower right", (-0.12, 0)),
    "northoutside": ("lower center", (0.5, 1.07)),
    "southoutside": ("upper center", (0.5, -0.12)),
}
SHORT = {"ne": "northeast", "nw": "northwest", "se": "southeast", "sw": "southwest"}
SHORT |= {"n": "north", "s": "south", "e": "east", "w": "west"}
SHORT |= {f"{short}o": f"{name}outside" for short, name in SHORT.items()}
# Until R2014a a number could follow the labels.
NUMBERED = {-1: "northeastoutside", 0: "best", 1: "northeast", 2: "northwest", 3: "southwest", 4: "southeast"}
# MATLAB's legends stop here too.
_MAX_ENTRIES = 50
_MARKER_LOOK = ("marker", "markersize", "markerfacecolor", "markeredgecolor")
SHOWN_IN_LEGEND = frozenset({"displayname", "color", "facecolor", "linestyle", "linewidth", *_MARKER_LOOK})


def default_entries(ax: Axes) -> list[Any]:
    """What a legend describes unless it is told otherwise, oldest first."""
    children = [artist for side in state_of(ax).sides or [ax] for artist in children_of(side)[::-1]]
    drawn = (artist for artist in children if kind_of(artist) not in ("text", "image"))
    return list(filter(is_listed, drawn))


def own_name(artist: Any, number: int) -> str:
    name = state_of(artist).properties.get("displayname") or artist.get_label()
    return f"data{number}" if not name or name.startswith("_") else str(name)


def _sample(artist: Any) -> Any:
    from matplotlib.lines import Line2D
    from matplotlib.patches import Patch

    if kind_of(artist) in ("line", "scatter"):
        return artist
    properties = state_of(artist).properties
    if kind_of(artist) == "contour":
        return Line2D([], [], color=[artist.cmap(0.5), *artist.get_edgecolor()][-1])
    if "values" in properties:
        return Patch(facecolor=artist.cmap(0.5), edgecolor="k")
    return Patch(facecolor=[*np.atleast_2d(artist.get_facecolor()), "none"][0], edgecolor="k", linewidth=0.6)


def _placement(ax: Axes, properties: dict[str, Any], what: str) -> dict[str, Any]:
    if "position" in properties:
        box = tuple(vector(properties["position"], what, 4))
        return {"loc": "center", "bbox_to_anchor": box, "bbox_transform": ax.figure.transFigure}
    location = word(properties.get("location", "northeast"), what, INSIDE | OUTSIDE | SHORT)
    location = SHORT.get(location, location)
    if location in OUTSIDE:
        return dict(zip(("loc", "bbox_to_anchor"), OUTSIDE[location], strict=True))
    return {"loc": INSIDE[location]}


def build_legend(ax: Axes, properties: dict[str, Any], what: str) -> Any:
    """Draw the legend that the properties describe, in place of any other."""
    labels = interpreted_lines(properties["string"], properties.get("interpreter", "tex"), what)
    entries = list(zip(properties["entries"], labels, strict=False))[:_MAX_ENTRIES]
    across = word(properties.get("orientation", "vertical"), what, ("vertical", "horizontal")) == "horizontal"
    if ax.get_legend() is not None:
        remove(ax.get_legend())
    legend = ax.legend(
        [_sample(artist) for artist, _ in entries],
        # A leading space keeps matplotlib from hiding a label that starts with an underscore.
        [f" {label}" for _, label in entries],
        ncols=max(1, int(size(properties.get("numcolumns", len(entries) if across else 1), what))),
        fontsize=size(properties.get("fontsize", 9), what),
        frameon=is_on(properties.get("box", "on"), what),
        facecolor=as_color(properties.get("color", "w"), what),
        edgecolor=as_color(properties.get("edgecolor", (0.15, 0.15, 0.15)), what),
        labelcolor=[as_color(properties.get("textcolor", "k"), what)],
        fancybox=False,
        framealpha=None if isinstance(properties.get("color"), str) else 0.9,
        handletextpad=0.3,
        **_placement(ax, properties, what),
    )
    legend.get_frame().set_linewidth(0.6)
    for text in legend.get_texts():
        choose_font(text)
    return legend


def name_entries(entries: list[Any], labels: list[str]) -> dict[str, Any]:
    """The first properties of a legend. Each label also becomes its object's DisplayName."""
    if len(labels) > len(entries):
        warn(f"legend: ignoring {len(labels) - len(entries)} extra labels; only {len(entries)} objects are drawn.")
    for artist, label in zip(entries, labels, strict=False):
        state_of(artist).properties["displayname"] = label
    return {"entries": entries, "string": Cell(labels[: len(entries)])}


def _rebuild(legend: Any, what: str) -> None:
    """matplotlib lays a legend out once, so a change makes a new one under the same handle."""
    state = state_of(legend)
    if "entries" not in state.properties:
        labels = [text.get_text() for text in legend.get_texts()]
        state.properties = {"entries": legend.legend_handles, "string": Cell(labels)} | state.properties
    if not texts(state.properties["string"], what):
        raise ArgumentError(f"{what} needs at least one label.")
    title, new = legend.get_title(), build_legend(legend.axes, state.properties, what)
    new.set_title(title.get_text(), title.get_fontproperties())
    new.set_visible(legend.get_visible())
    pass_state(title, new.get_title())
    pass_state(legend, new)


def _legends_of(ax: Axes) -> list[Any]:
    """Those that `legend` has made for these axes."""
    found = (side.get_legend() for side in state_of(ax).sides or [ax])
    return [legend for legend in found if legend is not None and "entries" in state_of(legend).properties]


def _labels_by_entry(legend: Any) -> dict[Any, str]:
    properties = state_of(legend).properties
    return dict(zip(properties["entries"], texts(properties["string"], "legend: a label"), strict=False))


def _show_entries(legend: Any, labels: dict[Any, str]) -> None:
    if labels:
        state_of(legend).properties.update(entries=list(labels), string=Cell(list(labels.values())))
        _rebuild(legend, "legend")
    else:
        remove(legend)


def follow(artist: Any) -> None:
    """Let the legend show an object's new look or name. One that has a DisplayName joins it."""
    if kind_of(artist) not in ("line", "scatter", "patch", "contour") or artist.axes is None:
        return
    name = state_of(artist).properties.get("displayname")
    for legend in _legends_of(artist.axes):
        labels, is_updated = _labels_by_entry(legend), state_of(legend).properties.get("autoupdate", "on")
        joins = name and is_listed(artist) and is_on(is_updated, "AutoUpdate") and len(labels) < _MAX_ENTRIES
        if artist in labels or joins:
            _show_entries(legend, labels | {artist: " ".join(texts(name or labels[artist], "DisplayName"))})


def forget(ax: Axes, artist: Any) -> None:
    """Take a deleted object out of the legend."""
    for legend in _legends_of(ax):
        labels = _labels_by_entry(legend)
        if labels.pop(artist, None) is not None:
            _show_entries(legend, labels)


def _relabel(legend: Any, what: str) -> None:
    _rebuild(legend, what)
    for artist, label in _labels_by_entry(legend).items():
        state_of(artist).properties["displayname"] = label


LEGEND: PropertyTable = {
    name: restyling(_rebuild, default)
    for name, default in {
        "location": "northeast",
        "position": np.zeros((1, 4)),
        "orientation": "vertical",
        "numcolumns": 1.0,
        "interpreter": "tex",
        "fontsize": 9.0,
        "box": "on",
        "color": np.ones((1, 3)),
        "edgecolor": np.full((1, 3), 0.15),
        "textcolor": np.zeros((1, 3)),
    }.items()
} | {"string": restyling(_relabel, ""), "autoupdate": stored("on")}
