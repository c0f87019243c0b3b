"""Line specs, colours, text and name-value pairs, as matplotlib takes them."""

import re
from collections.abc import Callable, Mapping
from typing import TypeAlias

from nntoolbox.core.source import quoted
from nntoolbox.matlab.graphics.arguments import parse_spec
from nntoolbox.matlab.graphics.forms.sketch import Sketch, constant_of, flat, word_of
from nntoolbox.matlab.graphics.tex import as_mathtext, from_latex
from nntoolbox.plain.expressions import Expr, NotPlain, Slot, listed
from nntoolbox.plain.seen import VECTORS, Held
from nntoolbox.plain.text import joined, pieces_of

# By MATLAB's name of a property: matplotlib's keyword, and how the value is written.
Keywords: TypeAlias = Mapping[str, tuple[str, Callable[[Expr], str]]]
Pairs: TypeAlias = list[tuple[str, Expr]]

_COLOR_NAMES = ("red", "green", "blue", "cyan", "magenta", "yellow", "white", "black", "none")
_MARKERS = {"square": "s", "diamond": "D", "d": "D", "pentagram": "p", "hexagram": "h"}


def color(value: Expr) -> str:
    if isinstance(value.literal, str):
        name = value.literal.strip().lower()
        if name in (*_COLOR_NAMES, *"rgbcmywk") or re.fullmatch(r"#[0-9a-f]{6}", name):
            return quoted(name)
        if full := next((full for full in _COLOR_NAMES if name and full.startswith(name)), ""):
            return quoted(full)
        raise NotPlain
    if value.held is Held.TEXT:
        return value.text
    if value.held not in VECTORS or (value.seen and value.seen.high > 1):
        raise NotPlain
    return f"({listed(value.items)})" if value.items else value.text


def number(value: Expr) -> str:
    if value.held is not Held.NUMBER:
        raise NotPlain
    return value.text


def numbers(value: Expr) -> str:
    return "[]" if value.as_list == "[]" else flat(value).simplest


def one_of(choices: Mapping[str, str]) -> Callable[[Expr], str]:
    """For a word, which MATLAB lets one cut short. The choices give Python's code for each."""

    def written(value: Expr) -> str:
        word = word_of(value)
        matches = [word] if word in choices else [choice for choice in choices if word and choice.startswith(word)]
        if len(matches) != 1:
            raise NotPlain
        return choices[matches[0]]

    return written


def words(*same: str, **other: str) -> Callable[[Expr], str]:
    return one_of({name: quoted(written) for name, written in ({name: name for name in same} | other).items()})


on_or_off = one_of({"on": "True", "off": "False"})
line_style = words("-", "--", ":", "-.", "none")


def marker(value: Expr) -> str:
    if value.held is not Held.TEXT:
        raise NotPlain
    return quoted(_MARKERS.get(word_of(value), word_of(value))) if value.literal else value.text


def caption(value: Expr, is_tex: bool = True) -> str:
    """A text to show. A cell array has a line in each cell."""
    if value.held is Held.NUMBER:
        return quoted(f"{value.literal:g}") if constant_of(value) is not None else joined([Slot(value.text, "g")]).text
    if not value.items and value.seen and value.seen.contents and value.seen.contents.held is Held.TEXT:
        return f'"\\n".join({value.text})'
    lines = value.items if value.items and value.held in (Held.LIST, Held.OBJECT) else (value,)
    pieces = [piece for line in lines for piece in ("\n", *pieces_of(line))][1:]
    made = joined(_from_tex(pieces) if is_tex else pieces)
    # A formula that matplotlib cannot set would fail only when the figure is shown.
    if not is_tex and isinstance(made.literal, str) and "$" in made.literal:
        return quoted(from_latex(made.literal))
    return made.text


def _from_tex(pieces: list[str | Slot]) -> list[str | Slot]:
    """Markup may reach round what is put in, so each of those is read as one private character."""
    slots = {chr(0xF0000 + k): piece for k, piece in enumerate(pieces) if isinstance(piece, Slot)}
    whole = "".join(piece if isinstance(piece, str) else chr(0xF0000 + k) for k, piece in enumerate(pieces))
    return [slots.get(character, character) for character in as_mathtext(whole)]


def take_spec(sketch: Sketch) -> dict[str, str]:
    """The parts of a line spec that is written out, in matplotlib's letters."""
    first = sketch.arguments[0].literal if sketch.arguments else None
    parts = parse_spec(first) if isinstance(first, str) else None
    if parts is None:
        return {}
    del sketch.arguments[0]
    letters = {"color": lambda name: "k" if name.startswith("bla") else name[0]}
    return {kind: letters[kind](part) if kind in letters else _MARKERS.get(part, part) for kind, part in parts.items()}


def take_format(sketch: Sketch) -> list[str]:
    """A line spec as matplotlib's format, if one comes next."""
    if sketch.arguments and sketch.arguments[0].held is Held.TEXT and sketch.arguments[0].literal is None:
        return [sketch.arguments.pop(0).text]
    spec = take_spec(sketch)
    return [quoted("".join(spec.values()))] if spec else []


def take_pairs(sketch: Sketch) -> Pairs:
    rest, sketch.arguments = sketch.arguments, []
    if len(rest) % 2 or not all(map(word_of, rest[::2])):
        raise NotPlain
    return list(zip(map(word_of, rest[::2]), rest[1::2], strict=True))


def keywords(pairs: Pairs, known: Keywords) -> list[str]:
    """MATLAB lets a property's name be cut short, and the last of two values count."""
    written = {}
    for name, value in pairs:
        matches = [name] if name in known else [full for full in known if full.startswith(name)]
        if len(matches) != 1:
            raise NotPlain
        keyword, write = known[matches[0]]
        written[keyword] = write(value)
    return [f"{keyword}={value}" for keyword, value in written.items() if keyword]


_ANY: Keywords = {"visible": ("visible", on_or_off), "tag": ("gid", lambda value: caption(value, is_tex=False))}
_DRAWN: Keywords = {
    **_ANY,
    "linewidth": ("linewidth", number),
    "linestyle": ("linestyle", line_style),
    "displayname": ("label", caption),
}
LINE: Keywords = {
    **_DRAWN,
    "color": ("color", color),
    "marker": ("marker", marker),
    "markersize": ("markersize", number),
    "markerfacecolor": ("markerfacecolor", color),
    "markeredgecolor": ("markeredgecolor", color),
    "xdata": ("xdata", lambda value: f"[{value.text}]" if value.held is Held.NUMBER else numbers(value)),
    "ydata": ("ydata", lambda value: f"[{value.text}]" if value.held is Held.NUMBER else numbers(value)),
    "erasemode": ("", caption),  # It chose how old screens were redrawn.
}
SHAPE: Keywords = {
    **_DRAWN,
    "facecolor": ("facecolor", color),
    "edgecolor": ("edgecolor", color),
    "facealpha": ("alpha", number),
}
POINTS: Keywords = {
    **_DRAWN,
    "marker": ("marker", marker),
    "markerfacecolor": ("facecolor", color),
    "markeredgecolor": ("edgecolor", color),
    "markerfacealpha": ("alpha", number),
}
FONT: Keywords = {
    "fontsize": ("fontsize", number),
    "fontweight": ("fontweight", words("normal", "bold", "light", demi="semibold")),
    "fontangle": ("fontstyle", words("normal", "italic", "oblique")),
    "fontname": ("fontname", lambda value: caption(value, is_tex=False)),
}
TEXT: Keywords = {
    **_ANY,
    **FONT,
    "string": ("text", caption),
    "color": ("color", color),
    "backgroundcolor": ("backgroundcolor", color),
    "rotation": ("rotation", number),
    "horizontalalignment": ("ha", words("left", "center", "right")),
    "verticalalignment": ("va", words("top", "bottom", "baseline", middle="center", cap="top")),
}
