"""Titles, labels, legends and other text."""

from nntoolbox.core.source import quoted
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
from nntoolbox.matlab.graphics.forms.sketch import Sketch, constant_of, drawn, kind_of_handle, word_of
from nntoolbox.matlab.graphics.legends import INSIDE, NUMBERED, OUTSIDE, SHORT
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, call, listed, text
from nntoolbox.plain.seen import Held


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
def text_at(sketch: Sketch) -> Expr:
    count = 3 if len(sketch.arguments) % 2 == 0 else 2
    place = [number(value) for value in sketch.take_data(count)]
    written = _take_text(sketch)
    if len(place) != count:
        raise NotPlain
    sketch.enter_axes()
    if sketch.is_3d:
        return sketch.method("text", *[*place, "0"][:3], *written)
    return sketch.pyplot("text", *place[:2], *written)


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


@drawn
def legend(sketch: Sketch) -> Expr | list[str]:
    command = word_of(sketch.arguments[0]) if len(sketch.arguments) == 1 else ""
    has_legend = {scene.has_legend for scene in sketch.scenes}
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
    written = [*written, _as_list(labels, is_tex)] if labels else [f"handles={handles}" for handles in written]
    if any(name == "orientation" and word_of(value).startswith("h") for name, value in pairs):
        written.append(f"ncols={sum(len(value.items) or 1 for value in labels) or 1}")
    sketch.enter_axes()
    return sketch.pyplot("legend", *written, *keywords([pair for pair in pairs if pair[0] != "orientation"], _LEGEND))
