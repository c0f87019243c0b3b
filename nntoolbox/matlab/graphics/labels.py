"""Titles, labels, legends and other text."""

from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import alias, graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import current_axes, is_3d, remove
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import current_figure
from nntoolbox.matlab.graphics import legends
from nntoolbox.matlab.graphics.arguments import Arguments, Pairs, as_pairs, check_count, texts, vector, word
from nntoolbox.matlab.graphics.axes_properties import axis_label
from nntoolbox.matlab.graphics.forms import labels as forms
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties, target_axes, target_figure
from nntoolbox.matlab.graphics.tree import are_handles, kind_of, resolve
from nntoolbox.matlab.values import is_array, is_char

_LEGEND_COMMANDS = {
    "show": ("visible", "on"),
    "hide": ("visible", "off"),
    "boxon": ("box", "on"),
    "boxoff": ("box", "off"),
}
_LEGEND_OPTIONS = {*legends.LEGEND, "fontname", "fontweight", "fontangle", "linewidth"} - {"string"}


def _first_object(arguments: Arguments, kind: str) -> Any:
    """The object that the first argument names, if it is one of this kind. A tiled layout is its figure."""
    found = resolve(arguments[0], "The handle") if arguments and are_handles(arguments[0]) else []
    return found[0] if len(found) == 1 and kind_of(found[0]) == kind else None


def _write(function: str, label: Any, arguments: Arguments, named: dict[str, Any]) -> Any:
    if not arguments:
        raise ArgumentError(f"{function}: expected the text.")
    string, rest = arguments[0], arguments[1:]
    if are_handles(string):
        raise ArgumentError(f"{function}: expected the text, perhaps after the handle of one axes.")
    if function == "title" and len(rest) % 2:
        string, rest = Cell(texts(string, "title: the text") + texts(rest[0], "title: the subtitle")), rest[1:]
    return set_properties(function, [label], [*as_pairs(function, rest, named), ("string", string)])


@graphics_function(plain=forms.label("title"), watch=scene)
def title(*arguments: Any, **named: Any) -> Any:
    """Put a title over the axes. A cell array gives several lines, and TeX such as ``\\alpha_1`` works."""
    if _first_object(arguments, "figure"):
        return sgtitle(*arguments, **named)
    if box := _first_object(arguments, "legend"):
        box.set_title(" ")
        return _write("title", box.get_title(), arguments[1:], named)
    ax, rest = target_axes("title", arguments)
    state_of(ax.title).properties.pop("heading", None)
    ax.title.set_fontweight("bold")
    ax.title.set_fontsize(state_of(ax).properties.get("fontsize", 10.5))
    handle = _write("title", ax.title, rest, named)
    # A long title goes on in a second line. matplotlib would break a formula too.
    ax.title.set_wrap("$" not in ax.title.get_text())
    return handle


@graphics_function()
def subtitle(*arguments: Any, **named: Any) -> Any:
    """Add a line under the title."""
    ax, rest = target_axes("subtitle", arguments)
    properties = state_of(ax.title).properties
    heading = properties.get("heading", properties.get("string", ax.title.get_text()))
    handle = title(ax, heading, *rest, **named)
    properties["heading"] = heading
    return handle


@graphics_function(plain=forms.figure_title, watch=scene)
def sgtitle(*arguments: Any, **named: Any) -> Any:
    """Put a title over all the subplots."""
    window = _first_object(arguments, "figure")
    label = (window or current_figure()).suptitle(" ", fontsize=13)
    return _write("sgtitle", label, arguments[1:] if window else arguments, named)


suptitle = alias("suptitle", sgtitle)


def _label_axis(name: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    if name != "z" and (window := _first_object(arguments, "figure")):
        return _write(f"{name}label", getattr(window, f"sup{name}label")(" ", fontsize=10), arguments[1:], named)
    ax, rest = target_axes(f"{name}label", arguments)
    return _write(f"{name}label", axis_label(ax, name), rest, named)


@graphics_function(plain=forms.label("xlabel"), watch=scene)
def xlabel(*arguments: Any, **named: Any) -> Any:
    """Label the x axis."""
    return _label_axis("x", arguments, named)


@graphics_function(plain=forms.label("ylabel"), watch=scene)
def ylabel(*arguments: Any, **named: Any) -> Any:
    """Label the y axis."""
    return _label_axis("y", arguments, named)


@graphics_function(plain=forms.zlabel, watch=scene)
def zlabel(*arguments: Any, **named: Any) -> Any:
    """Label the z axis."""
    return _label_axis("z", arguments, named)


def _add_text(ax: Axes, place: tuple[float, ...], string: Any, pairs: Pairs) -> Any:
    where = (*place, 0)[:3] if is_3d(ax) else place[:2]
    label = ax.text(*np.nan_to_num(where), "", va="center", visible=bool(np.isfinite(where).all()), in_layout=False)
    set_properties("text", [label], [*pairs, ("string", string)] if string is not None else pairs)
    return label


@graphics_function(plain=forms.text_at, watch=scene)
def text(*arguments: Any, **named: Any) -> Any:
    """Write at points: ``text(x, y, string)`` or ``text(x, y, z, string)``, with one string for all or one each."""
    ax, rest = target_axes("text", arguments, named)
    if rest and isinstance(rest[0], str):
        return handles_of([_add_text(ax, (0, 0), None, as_pairs("text", rest, named))])
    count = 3 if len(rest) % 2 == 0 else 2
    check_count("text", rest[: count + 1], (count + 1,), "x, y and the text")
    coordinates = [vector(value, "text: a coordinate") for value in rest[:count]]
    points = max(map(len, coordinates))
    strings = texts(rest[count], "text: the text")
    if any(len(values) not in (1, points) for values in coordinates) or (
        points > 1 and len(strings) not in (1, points)
    ):
        raise SizeError("text: the coordinates and the texts must be equally many, or single.")
    each = [rest[count]] * points if points == 1 or len(strings) == 1 else strings
    places, pairs = zip(*np.broadcast_arrays(*coordinates), strict=True), as_pairs("text", rest[count + 1 :], named)
    return handles_of([_add_text(ax, place, string, pairs) for place, string in zip(places, each, strict=True)])


@graphics_function()
def annotation(*arguments: Any, **named: Any) -> Any:
    """Add a "textbox", "line", "arrow", "doublearrow" or "textarrow", placed in fractions of the figure."""
    from matplotlib.patches import FancyArrowPatch

    window, arguments = target_figure("annotation", arguments)
    kind, *rest = arguments or ("",)
    heads = {"line": "-", "arrow": "-|>", "doublearrow": "<|-|>", "textarrow": "-|>"}
    kind = word(kind, "annotation: the type", ("textbox", *heads))
    check_count("annotation", tuple(rest[:2]), (1, 2) if kind == "textbox" else (2,), "the position")
    if kind == "textbox":
        left, bottom, _, height = vector(rest[0], "annotation: the position", 4)
        label = window.text(left, bottom + height, "", va="top", bbox={"facecolor": "none"}, in_layout=False)
        return set_properties("annotation", [label], as_pairs("annotation", tuple(rest[1:]), named))
    start, end = zip(vector(rest[0], "annotation: x", 2), vector(rest[1], "annotation: y", 2), strict=True)
    arrow = FancyArrowPatch(start, end, arrowstyle=heads[kind], mutation_scale=14, color="k", in_layout=False)
    label = window.text(*start, "", ha="right" if start[0] < end[0] else "left", va="center", in_layout=False)
    state_of(label).properties["parts"] = [window.add_artist(arrow)]
    handle = set_properties("annotation", [label], as_pairs("annotation", tuple(rest[2:]), named))
    arrow.set_color(label.get_color())
    return handle


def _split_legend(arguments: Arguments) -> tuple[list[str], Arguments]:
    """The labels and the name-value pairs. After labels in a cell, or from "Location" on, come the pairs."""
    last = arguments[-1] if arguments else ""
    if len(arguments) > 1 and is_array(last) and not is_char(last) and np.size(last) == 1:
        before = arguments[-2]
        if not (isinstance(before, str) and before.lower() in _LEGEND_OPTIONS):
            place = legends.NUMBERED.get(int(vector(last, "legend: the position")[0]), "a number from -1 to 4")
            arguments = (*arguments[:-1], "location", place)
    for index, item in enumerate(arguments):
        # Labels such as "Position" and "Color" are likelier than those options, unless a number follows.
        if isinstance(item, str) and item.lower() in _LEGEND_OPTIONS and (len(arguments) - index) % 2 == 0:
            is_plain_word = item.lower() in ("position", "color", "box") and isinstance(arguments[index - 1], str)
            if not (
                is_plain_word and isinstance(arguments[index + 1], str) and arguments[index + 1] not in ("on", "off")
            ):
                return texts(Cell(arguments[:index]), "legend: a label"), arguments[index:]
    return texts(Cell(arguments), "legend: a label"), ()


@graphics_function(plain=forms.legend, watch=forms.legend_scene)
def legend(*arguments: Any, **named: Any) -> Any:
    """Describe what is drawn: ``legend(labels...)`` or ``legend(handles, labels...)``; also "show", "off", "boxoff"."""
    ax, rest = named_axes("legend", arguments)
    entries = None
    if rest and are_handles(rest[0]):
        entries, rest = resolve(rest[0], "legend: a handle"), rest[1:]
    ax = ax or (entries[0].axes if entries else current_axes())
    command = rest[0].lower() if len(rest) == 1 and isinstance(rest[0], str) else ""
    box = ax.get_legend()
    if command == "off":
        if box is not None:
            remove(box)
        return handles_of([])
    if command == "toggle":
        command = "hide" if box is not None and box.get_visible() else "show"
    labels, options = ([], _LEGEND_COMMANDS[command]) if command in _LEGEND_COMMANDS else _split_legend(rest)
    pairs = as_pairs("legend", options, named)
    if labels or entries or box is None:
        entries = entries or legends.default_entries(ax)
        properties = legends.name_entries(entries, labels or [legends.own_name(a, n) for n, a in enumerate(entries, 1)])
        if not entries:
            return handles_of([])
        box = legends.build_legend(ax, properties, "legend: a label")
        state_of(box).properties = properties
    return set_properties("legend", [box], pairs)
