"""Handles that a script keeps, which in a port are matplotlib's own objects."""

from nntoolbox.matlab.graphics.forms.labels import LEGEND_PLACES
from nntoolbox.matlab.graphics.forms.limits import axis_setting, boxed
from nntoolbox.matlab.graphics.forms.looks import LINE, POINTS, SHAPE, TEXT, color, keywords, number, take_pairs
from nntoolbox.matlab.graphics.forms.sketch import Sketch, drawn, kind_of_handle, word_of
from nntoolbox.matlab.graphics.forms.windows import figure_looks
from nntoolbox.plain.calls import Call, Statements
from nntoolbox.plain.expressions import Expr, NotPlain, call
from nntoolbox.plain.seen import Held

_PROPERTIES = {"line": LINE, "text": TEXT, "scatter": POINTS, "patch": SHAPE}


def _of_axes(sketch: Sketch, name: str, value: Expr) -> list[str]:
    if name == "fontsize":
        return [sketch.pyplot("tick_params", f"labelsize={number(value)}").text]
    if name == "color":
        return [sketch.method("set_facecolor", color(value)).text]
    if name == "linewidth":
        return [f"{sketch.axes}.spines[:].set_linewidth({number(value)})"]
    if name == "box":
        return boxed(sketch, word_of(value))
    if name == "visible" and word_of(value) in ("on", "off"):
        return [sketch.pyplot("axis", f'"{word_of(value)}"').text]
    if name in ("fontweight", "fontangle"):
        labels = f"{sketch.axes}.get_xticklabels() + {sketch.axes}.get_yticklabels()"
        return [call("plt.setp", labels, *keywords([(name, value)], TEXT)).text]
    if name == "tickdir" and word_of(value) in ("in", "out"):
        return [sketch.pyplot("tick_params", f'direction="{word_of(value)}"').text]
    if name in ("nextplot", "fontname", "ticklength"):  # The first is hold, and the script's run skips the others too.
        return []
    if name[0] not in "xyz":
        raise NotPlain
    return axis_setting(sketch, name, value)


def _of_figure(window: Expr, looks: dict[str, str]) -> list[str]:
    methods = {"figsize": "set_size_inches", "facecolor": "set_facecolor", "title": "canvas.manager.set_window_title"}
    return [f"{window.at()}.{methods[name]}({value})" for name, value in looks.items()]


@drawn
def set_properties(sketch: Sketch) -> list[str]:
    target = sketch.given.arguments[0]
    kind = kind_of_handle(target)
    if kind == "axes":
        return [line for name, value in take_pairs(sketch) for line in _of_axes(sketch, name, value)]
    del sketch.arguments[0]
    pairs = take_pairs(sketch)
    if kind == "figure":
        return _of_figure(target, figure_looks(pairs))
    if kind == "legend":
        known = {"location": ("loc", LEGEND_PLACES), "box": ("frame_on", TEXT["visible"][1])}
        sizes = [
            f"plt.setp({target.at()}.texts, fontsize={number(size)})" for name, size in pairs if name == "fontsize"
        ]
        looks = keywords([pair for pair in pairs if pair[0] != "fontsize"], known)
        return [*sizes, *([call(f"{target.at()}.set", *looks).text] if looks else [])]
    if kind not in _PROPERTIES:
        raise NotPlain
    looks = keywords(pairs, _PROPERTIES[kind])
    if not looks:
        return []
    is_several = target.held is Held.LIST or kind == "patch"
    lines = [(call("plt.setp", target, *looks) if is_several else call(f"{target.at()}.set", *looks)).text]
    if any(name in ("xdata", "ydata") for name, _ in pairs) and not is_several:
        lines += [f"{target.at()}.axes.relim()", f"{target.at()}.axes.autoscale_view()"]
    return lines


def get_property(given: Call) -> Expr:
    target, name = given.given(Held.OBJECT, Held.TEXT)
    if kind_of_handle(target) == "line" and word_of(name) in ("xdata", "ydata"):
        return target.then(f".get_{word_of(name)}(orig=False).copy()", Held.ROW)
    if kind_of_handle(target) == "axes" and word_of(name) in ("xlabel", "ylabel", "title"):
        return target.then(".title" if word_of(name) == "title" else f".{word_of(name)[0]}axis.label")
    raise NotPlain


def findobj(given: Call) -> Expr:
    """Only for the one line of some axes. Several handles are a column of numbers, which only MATLAB can give."""
    seen, words = given.results[0], [word_of(value) for value in given.arguments[1:]]
    if not (given.wanted and seen and seen.holders == {"line"} and words == ["type", "line"]):
        raise NotPlain
    if kind_of_handle(given.arguments[0]) != "axes":
        raise NotPlain
    return given.arguments[0].then(".lines[0]")


def delete(given: Call) -> Statements:
    (target,) = given.given(Held.OBJECT)
    if kind_of_handle(target) == "figure":
        return Statements([f"plt.close({target.text})"])
    if kind_of_handle(target) not in ("line", "text", "patch", "scatter", "image", "legend", "axes"):
        raise NotPlain
    return Statements([f"{target.at()}.remove()"])
