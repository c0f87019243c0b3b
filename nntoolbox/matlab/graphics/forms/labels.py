"""Titles, labels, legends and other text."""

from collections import Counter
from typing import Any

from nntoolbox.core.source import quoted
from nntoolbox.drawing.canvas import current_axes
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import state_of
from nntoolbox.matlab.graphics.forms.looks import (
    TEXT,
    Keywords,
    Pairs,
    caption,
    color,
    keywords,
    number,
    on_or_off,
    one_of,
    take_pairs,
)
from nntoolbox.matlab.graphics.forms.sketch import Sketch, constant_of, drawn, flat, kind_of_handle, word_of
from nntoolbox.matlab.graphics.legends import INSIDE, NUMBERED, OUTSIDE, SHORT, default_entries
from nntoolbox.matlab.graphics.tree import kind_of
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, call, listed, text
from nntoolbox.plain.scenes import Scene
from nntoolbox.plain.seen import VECTORS, Held


def _without_interpreter(pairs: Pairs) -> tuple[bool, Pairs]:
    """Whether the text is TeX, and the other properties. matplotlib reads LaTeX's formulas as they are."""
    is_tex = all(word_of(value) == "tex" for name, value in pairs if name == "interpreter")
    return is_tex, [pair for pair in pairs if pair[0] != "interpreter"]


def _take_text(sketch: Sketch) -> list[str]:
    """A text and its properties."""
    if not sketch.arguments:
        raise NotPlain
    string = sketch.arguments.pop(0)
    is_tex, pairs = _without_interpreter(take_pairs(sketch))
    return [caption(string, is_tex), *keywords(pairs, TEXT)]


def label(function: str) -> PlainForm:
    @drawn
    def form(sketch: Sketch) -> Expr:
        written = _take_text(sketch)
        sketch.enter_axes()
        return sketch.pyplot(function, *written, method=f"set_{function}")

    return form


@drawn
def zlabel(sketch: Sketch) -> Expr | list[str]:
    written = _take_text(sketch)
    if sketch.scenes and not sketch.is_3d:
        return []  # Flat axes do not show it.
    sketch.enter_axes()
    return sketch.method("set_zlabel", *written)


@drawn
def figure_title(sketch: Sketch) -> Expr:
    sketch.enter_figure()
    return call("plt.suptitle", *_take_text(sketch))


@drawn
def text_at(sketch: Sketch) -> Expr | list[str]:
    count = 3 if len(sketch.arguments) % 2 == 0 else 2
    place = [flat(value) for value in sketch.take_data(count)]
    if len(place) != count:
        raise NotPlain
    written, several = _take_text(sketch), {k: value for k, value in enumerate(place) if value.held in VECTORS}
    sketch.enter_axes()
    if several and sketch.given.arguments[count].held is not Held.TEXT:
        raise NotPlain
    at = [sketch.given.fresh(f"at_{'xyz'[k]}") if k in several else value.text for k, value in enumerate(place)]
    made = (
        sketch.method("text", *[*at, "0"][:3], *written) if sketch.is_3d else sketch.pyplot("text", *at[:2], *written)
    )
    if not several:
        return made
    over = listed(value.simplest for value in several.values())
    return [
        f"for {listed(at[k] for k in several)} in {f'zip({over})' if len(several) > 1 else over}:",
        f"    {made.text}",
    ]


_PLACES = {name: quoted(place) for name, place in INSIDE.items()}
_PLACES |= {name: f"{quoted(corner)}, bbox_to_anchor={anchor}" for name, (corner, anchor) in OUTSIDE.items()}
_PLACES |= {short: _PLACES[name] for short, name in SHORT.items()}
LEGEND_PLACES = one_of(_PLACES)
_LEGEND: Keywords = {
    "location": ("loc", LEGEND_PLACES),
    "fontsize": ("fontsize", number),
    "numcolumns": ("ncols", number),
    "box": ("frameon", on_or_off),
    "color": ("facecolor", color),
    "edgecolor": ("edgecolor", color),
    "textcolor": ("labelcolor", color),
}


# The lists of matplotlib's axes to which a chart adds. The first has what a legend shows for it.
_PARTS = {
    "stem": ["containers", "collections", "lines", "lines"],
    "errorbar": ["containers", "collections", "lines", "lines", "lines"],
    "bar": ["containers"],
    "contour": ["collections"],
}
_LISTED_IN = {"scatter": "collections", "area": "collections", "surface": "collections", "patch": "patches"}
_MOST_ENTRIES = 50


def _take_labels(sketch: Sketch) -> list[Expr]:
    """The arguments before the first option. Until R2014a a number for the place could end them."""
    arguments = sketch.arguments
    if len(arguments) > 1 and word_of(arguments[-2]) not in _LEGEND and constant_of(arguments[-1]) in NUMBERED:
        arguments[-1:] = text("location"), text(NUMBERED[int(arguments[-1].text)])
    options = (k for k in range(len(arguments) % 2, len(arguments), 2) if _is_option(*arguments[k : k + 2]))
    count = next(options, len(arguments))
    labels, sketch.arguments = arguments[:count], arguments[count:]
    return labels


def _is_option(name: Expr, value: Expr) -> bool:
    if word_of(name) in ("position", "color", "box"):
        return value.held is not Held.TEXT or word_of(value) in ("on", "off")
    return word_of(name) in (*_LEGEND, "orientation", "interpreter", "fontname", "fontweight", "autoupdate")


def _as_list(labels: list[Expr], is_tex: bool) -> str:
    if len(labels) == 1 and not labels[0].items and labels[0].held is not Held.TEXT:
        seen = labels[0].seen
        if not (seen and seen.contents and seen.contents.held is Held.TEXT):
            raise NotPlain
        return labels[0].text if labels[0].held is Held.LIST else f"list({labels[0].text})"
    each = (item for value in labels for item in (value.items if value.held is not Held.TEXT else ()) or [value])
    return f"[{listed(caption(item, is_tex) for item in each)}]"


def legend_scene() -> Scene:
    found = scene()
    if not found.panels:
        return found
    entries = default_entries(current_axes())[:_MOST_ENTRIES]
    return found._replace(charts=tuple(map(_chart_of, entries)))


def _chart_of(artist: Any) -> str:
    chart = state_of(artist).properties.get("type", kind_of(artist))
    return "bar" if chart in ("patch", "histogram") and len(artist.get_paths()) > 1 else str(chart)


def _entries(sketch: Sketch, count: int) -> list[str]:
    """matplotlib would give a label to each part of a chart, and none to contours. Then the handles must be named."""
    answers = {found.charts[:count] for found in sketch.scenes}
    if not any({*charts} & {*_PARTS} for charts in answers):
        return []
    if all({*charts} <= {"stem", "bar", "errorbar"} for charts in answers):
        return [f"{sketch.axes}.containers"]
    ax, counts, handles = sketch.given.named(Expr(sketch.axes), "ax").text, Counter[str](), []
    for chart in max(answers, key=len):
        parts = _PARTS.get(chart) or [_LISTED_IN.get(chart, "lines")]
        handles.append(
            f"{ax}.{parts[0]}[{counts[parts[0]]}]" + (".legend_elements()[0][0]" if chart == "contour" else "")
        )
        counts.update(parts)
    return [f"[{listed(handles)}]"]


@drawn
def legend(sketch: Sketch) -> Expr | list[str]:
    command = word_of(sketch.arguments[0]) if len(sketch.arguments) == 1 else ""
    has_legend = {found.has_legend for found in sketch.scenes}
    if command in ("off", "hide") and has_legend != {True, False}:
        return [] if has_legend == {False} else [f"{sketch.axes}.get_legend().remove()"]
    if command in ("boxon", "boxoff") and False not in has_legend:
        return [f"{sketch.axes}.get_legend().set_frame_on({command == 'boxon'})"]
    if command in ("off", "hide", "boxon", "boxoff", "toggle"):
        raise NotPlain
    sketch.take_words(("show",) if command else ())
    written = []
    if sketch.arguments and kind_of_handle(sketch.arguments[0]):
        handles = sketch.arguments.pop(0)
        written.append(handles.text if handles.held is Held.LIST else f"[{handles.text}]")
    labels = _take_labels(sketch)
    is_tex, pairs = _without_interpreter(take_pairs(sketch))
    if not labels and True in has_legend:
        raise NotPlain
    count = sum(len(value.items) or (1 if value.held is Held.TEXT else _MOST_ENTRIES) for value in labels)
    written = written or _entries(sketch, count)
    written = [*written, _as_list(labels, is_tex)] if labels else [f"handles={handles}" for handles in written]
    if any(name == "orientation" and word_of(value).startswith("h") for name, value in pairs):
        written.append(f"ncols={count or _MOST_ENTRIES}")
    sketch.enter_axes()
    return sketch.pyplot("legend", *written, *keywords([pair for pair in pairs if pair[0] != "orientation"], _LEGEND))
