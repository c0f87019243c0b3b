"""Limits, ticks, grid and viewpoint."""

from typing import Any, NamedTuple

from nntoolbox.core.source import SUM, quoted
from nntoolbox.drawing.canvas import current_axes
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import state_of
from nntoolbox.matlab.graphics.forms.looks import caption, numbers
from nntoolbox.matlab.graphics.forms.sketch import Sketch, constant_of, drawn, flat, length_of, word_of
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, listed, number
from nntoolbox.plain.scenes import toolbox_call
from nntoolbox.plain.seen import Held


def ends(value: Expr, count: int = 2) -> list[str]:
    """Limits one by one, or else unpacked. An infinite one follows the data."""
    if length_of(value) not in (count, None):
        raise NotPlain
    if value.items:
        return ["None" if item.text.lstrip("-") == "np.inf" else item.text for item in value.items]
    return [flat(value).text]


def _limits(sketch: Sketch, value: Expr) -> str:
    count = length_of(value) or 4
    if count not in (4, 6):
        raise NotPlain
    names, given = "xyz"[: min(count // 2, 3 if sketch.is_3d else 2)], ends(value, count)
    if any(scene.is_inverted for scene in sketch.scenes):
        if not value.items:
            raise NotPlain
        given[2:4] = given[3], given[2]
    if count == 4 and not sketch.is_3d:
        return sketch.pyplot("axis", f"[{listed(given)}]" if value.items else given[0]).text
    if value.items:
        pairs = [f"({given[k]}, {given[k + 1]})" for k in range(0, count, 2)]
    else:
        whole = sketch.given.named(flat(value), "limits").text
        pairs = [f"{whole}[{k or ''}:{k + 2}]" for k in range(0, count, 2)]
    return sketch.method("set", *(f"{name}lim={pair}" for name, pair in zip(names, pairs, strict=False))).text


def _mode(sketch: Sketch, mode: str) -> str:
    if mode == "equal":
        return sketch.method("set_aspect", '"equal"').text
    if mode == "square":
        return sketch.method("set_box_aspect", "(1, 1, 1)" if sketch.is_3d else "1").text
    if mode == "normal":
        return sketch.method("set_aspect", '"auto"').text
    if mode == "manual":
        return sketch.pyplot("autoscale", "False").text
    if mode in ("ij", "xy"):
        return sketch.method("yaxis.set_inverted", str(mode == "ij")).text
    if mode not in ("tight", "image", "off", "on", "auto"):
        raise NotPlain
    return sketch.pyplot("axis", quoted(mode)).text


@drawn
def axis(sketch: Sketch) -> list[str]:
    if not sketch.arguments:
        raise NotPlain
    sketch.enter_axes()
    return [
        _mode(sketch, word_of(value)) if value.held is Held.TEXT else _limits(sketch, value)
        for value in sketch.arguments
    ]


def tick_labels(value: Expr) -> str:
    if value.items and value.held in (Held.LIST, Held.OBJECT):
        return f"[{listed(map(caption, value.items))}]"
    if value.seen and value.seen.contents and value.seen.contents.held is Held.TEXT:
        return value.text if value.held is Held.LIST else f"list({value.text})"
    return "[]" if value.literal == "" else numbers(value)


class OwnTicks(NamedTuple):
    """Where the current axes have ticks that the script did not choose. matplotlib would put its own elsewhere."""

    x: tuple[float, ...]
    y: tuple[float, ...]


def own_ticks(*arguments: Any) -> OwnTicks | None:
    """Before a call that may label them."""
    from matplotlib.ticker import FixedLocator

    is_set = len(arguments) > 2
    if not scene().panels or (is_set and not any("ticklabel" in str(name).lower() for name in arguments[1::2])):
        return None

    def places(axis: Any) -> tuple[float, ...]:
        ticks, (low, high) = axis.get_majorticklocs().round(12).tolist(), sorted(axis.get_view_interval())
        is_by_bars = ticks == list(state_of(axis.axes).properties.get("bar places", ()))
        is_chosen = isinstance(axis.get_major_locator(), FixedLocator) and not is_by_bars
        return () if is_chosen else tuple(tick for tick in ticks if low <= tick <= high)

    return OwnTicks(places(current_axes().xaxis), places(current_axes().yaxis))


def _ticks_for(sketch: Sketch, letter: str, labels: Expr) -> list[str]:
    """The statement that puts a tick under each label, unless the script does that."""
    found = {getattr(ticks, letter, ()) for ticks in sketch.given.watched if isinstance(ticks, OwnTicks)}
    is_chosen = f"{letter}tick" in map(word_of, sketch.given.arguments)
    if is_chosen or not sketch.scenes or len(found) != 1 or len(ticks := found.pop()) != length_of(labels):
        return []
    count = f"len({labels.text}) + 1" if labels.is_name and labels.held is not Held.MATRIX else len(ticks) + 1
    places = f"range(1, {count})" if ticks == (*range(1, len(ticks) + 1),) else f"[{listed(map(number, ticks))}]"
    return [sketch.pyplot(f"{letter}ticks", places, method=f"set_{letter}ticks").text]


def axis_setting(sketch: Sketch, name: str, value: Expr) -> list[str]:
    """The statement that sets a property of one axis, such as "xlim" or "ytick"."""
    letter, setting = name[0], name[1:]
    if letter == "z" and sketch.scenes and not sketch.is_3d:
        return []
    if setting in ("lim", "tick") and value.held is not Held.TEXT:
        function = f"{letter}lim" if setting == "lim" else f"{letter}ticks"
        given = (
            ends(value) if setting == "lim" else [f"[{value.text}]" if value.held is Held.NUMBER else numbers(value)]
        )
        if name == "ylim" and any(scene.is_inverted for scene in sketch.scenes):
            given = given[::-1] if value.items else [f"{flat(value).at()}[::-1]"]
        if letter == "z":
            return [sketch.method(f"set_{function}", *given).text]
        return [sketch.pyplot(function, *given, method=f"set_{function}").text]
    if setting == "ticklabel":
        return [*_ticks_for(sketch, letter, value), sketch.method(f"set_{letter}ticklabels", tick_labels(value)).text]
    if setting == "ticklabelrotation" and value.held is Held.NUMBER:
        return [sketch.pyplot("tick_params", quoted(letter), f"labelrotation={value.text}").text]
    if setting == "scale" and word_of(value) in ("log", "linear") and letter != "z":
        return [sketch.pyplot(name, quoted(word_of(value)), method=f"set_{name}").text]
    if setting == "dir" and word_of(value):
        return [sketch.method(f"{letter}axis.set_inverted", str(word_of(value).startswith("r"))).text]
    if setting == "grid" and word_of(value) and letter != "z":
        return [sketch.pyplot("grid", str(word_of(value) == "on"), f"axis={quoted(letter)}").text]
    if setting == "lim" and word_of(value) in ("auto", "tight"):
        tight = ["tight=True"] if word_of(value) == "tight" else []
        return [sketch.pyplot("autoscale", f"axis={quoted(letter)}", *tight).text]
    raise NotPlain


def setter(name: str) -> PlainForm:
    """A function that sets the property `name` of the axes."""

    @drawn
    def form(sketch: Sketch) -> list[str]:
        if len(sketch.arguments) != 1:
            raise NotPlain
        sketch.enter_axes()
        return axis_setting(sketch, name, sketch.arguments[0])

    return form


@drawn
def grid(sketch: Sketch) -> list[str]:
    sketch.enter_axes()
    states = [word_of(value) for value in sketch.arguments]
    if not states:
        was_on = {scene.has_grid for scene in sketch.scenes}
        return [sketch.pyplot("grid", *([str(not was_on.pop())] if len(was_on) == 1 else [])).text]
    if states == ["minor"] and not sketch.is_3d:
        return [sketch.pyplot("minorticks_on").text, sketch.pyplot("grid", "True", 'which="minor"', "alpha=0.3").text]
    if states not in (["on"], ["off"]):
        raise NotPlain
    return [sketch.pyplot("grid", str(states == ["on"])).text]


def boxed(sketch: Sketch, state: str) -> list[str]:
    """matplotlib's axes have their box from the start."""
    if state not in ("on", "off"):
        raise NotPlain
    return [] if state == "on" or sketch.is_3d else [f'{sketch.axes}.spines[["top", "right"]].set_visible(False)']


@drawn
def box(sketch: Sketch) -> list[str]:
    sketch.enter_axes()
    return boxed(sketch, word_of(sketch.arguments[0]) if sketch.arguments else "")


@drawn
def _viewpoint(sketch: Sketch) -> list[str]:
    angles = [item for value in sketch.arguments for item in value.items or [value]]
    if len(angles) == 1 and constant_of(angles[0]) in (2, 3):
        angles = [number(angle) for angle in ((0, 90) if angles[0].literal == 2 else (-37.5, 30))]
    if [angle.held for angle in angles] != [Held.NUMBER] * 2:
        raise NotPlain
    azimuth, elevation = angles
    if sketch.scenes and not sketch.is_3d:
        if (azimuth.literal, elevation.literal) != (0, 90):
            raise NotPlain
        return []
    sketch.enter_axes()
    known = constant_of(azimuth)
    turned = f"{azimuth.at(SUM)} - 90" if known is None else number(known - 90).text
    return [sketch.method("view_init", f"elev={elevation.text}", f"azim={turned}").text]


def view(given: Call) -> Written:
    seen = given.arguments[0].seen if given.arguments else None
    is_network = len(given.arguments) == 1 and given.arguments[0].held is Held.OBJECT and not (seen and seen.is_numeric)
    return toolbox_call("view", given) if is_network else _viewpoint(given)
