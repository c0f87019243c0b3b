"""Charts made of short strokes: stems, stairs, error bars and arrows."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_number, shape_text
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import SizeError
from nntoolbox.drawing.canvas import next_axes, refit, require_2d
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.surfaces import value_range
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    Pairs,
    as_pairs,
    check_count,
    is_on,
    numbers,
    row,
    series,
    split_data,
    take_options,
    take_spec,
    take_words,
    vector,
)
from nntoolbox.matlab.graphics.curves import add_line
from nntoolbox.matlab.graphics.forms import curves as forms
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import named_axes, set_properties
from nntoolbox.matlab.graphics.properties import Property, data_properties
from nntoolbox.matlab.values import count_of, first_outputs, is_vector, shape_of, size_text

_SIDES = ("negative", "positive")


def _one_group(
    function: str, arguments: Arguments, named: dict[str, Any]
) -> tuple[Axes, Any, bool, dict[str, str], Pairs]:
    """The axes, each line's points, whether X only counts them, the line spec and the properties."""
    ax, rest = named_axes(function, arguments, named)
    data, rest = split_data(rest)
    check_count(function, data, (1, 2), "Y, or X and Y")
    spec, rest = take_spec(rest)
    return ax, series(function, data), len(data) == 1, spec, as_pairs(function, rest, named)


def _strokes(start: Any, end: Any) -> Array:
    """One coordinate of separate strokes, as that of a single line with gaps."""
    return np.column_stack(np.broadcast_arrays(start, end, np.nan)).ravel()


def _stem_outline(line: Any, x: Array, y: Array) -> tuple[Array, Array]:
    return _strokes(x, x), _strokes(as_number(state_of(line).properties.get("basevalue", 0), "stem: BaseValue"), y)


def _move_base(line: Any, value: Any, what: str) -> None:
    properties = state_of(line).properties
    line.set_data(*_stem_outline(line, *properties["data"]))
    properties["parts"][0].set_ydata([as_number(value, what)] * 2)
    refit(line.axes)


@graphics_function(plain=forms.stem, watch=scene)
def stem(*arguments: Any, **named: Any) -> Any:
    """Draw each value as a marker on a stem: ``stem(Y)`` or ``stem(X, Y)``, perhaps "filled", and a line spec."""
    filled, rest = take_words(arguments, ("filled", "fill"))
    ax, wanted, counted, spec, pairs = _one_group("stem", rest, named)
    ax, stems = next_axes(ax=ax), []
    look = {"linestyle": "-", "marker": "o"} | spec | ({"markerfacecolor": "auto"} if filled else {})
    for x, y in wanted:
        stems.append(drawn := add_line("stem", ax, (_strokes(x, x), _strokes(0, y)), look))
        drawn.set_markevery(slice(1, None, 3))
        base = ax.axhline(0, color="k", linewidth=0.6, zorder=1)
        state_of(drawn).properties.update(
            type="stem", data=[x, y], counted=counted, outline=_stem_outline, parts=[base]
        )
        state_of(drawn).chart_properties = {"basevalue": Property(_move_base, default=0.0)}
    return set_properties("stem", stems, pairs)


@graphics_function("h yb", plain=forms.stairs, watch=scene)
def stairs(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """Draw values as steps: ``stairs(Y)`` or ``stairs(X, Y)``, and a line spec. Two outputs are the corners instead."""
    ax, wanted, counted, spec, pairs = _one_group("stairs", arguments, named)
    if nargout > 1:
        x, y = (np.repeat(np.column_stack(values), 2, axis=0) for values in zip(*wanted or [([], [])], strict=True))
        return first_outputs("stairs", nargout, x[1:], y[:-1])
    ax = next_axes(ax=ax)
    steps = [add_line("stairs", ax, points, {"linestyle": "-"} | spec) for points in wanted]
    for drawn in steps:
        drawn.set_drawstyle("steps-post")
        state_of(drawn).properties.update(type="stair", counted=counted)
    return set_properties("stairs", steps, pairs)


def _error_lengths(x: Any, y: Any, errors: Any) -> list[Array]:
    """One side of the bars, split into lines as Y is. An empty matrix leaves that side out."""
    lengths = abs(numbers(errors, "errorbar: the errors"))
    if not lengths.size:
        lengths = np.zeros(shape_of(y))
    if lengths.shape != shape_of(y) and not (is_vector(y) and is_vector(lengths) and lengths.size == count_of(y)):
        raise SizeError(f"errorbar: the errors must be {size_text(y)}, as Y is; got {size_text(lengths)}.")
    return [points[1] for points in series("errorbar", (*x, lengths))]


def _error_bar(name: str, x: Array, y: Array, below: Array, above: Array) -> tuple[Array, Array]:
    if name == "y":
        return _strokes(x, x), _strokes(y - below, y + above)
    return _strokes(x - below, x + above), _strokes(y, y)


def _redraw_error_bars(line: Any, what: str) -> None:
    x, properties = vector(read_property(line, "xdata"), what), state_of(line).properties
    y = vector(read_property(line, "ydata"), what, len(x))
    bars = []
    for name in properties["directions"]:
        lengths = (abs(vector(read_property(line, f"{name}{side}delta"), what, len(x))) for side in _SIDES)
        bars.append(_error_bar(name, x, y, *lengths))
    for drawn, points in zip([line, *properties["parts"]], [(x, y), *bars], strict=True):
        drawn.set_data(*points)
    refit(require_2d(what, line.axes))


def _other_name(name: str) -> Property:
    return Property(lambda line, value, what: write_property(line, name, value), lambda line: read_property(line, name))


def _add_error_bars(line: Any, sides: dict[str, list[Array]]) -> None:
    (x, y), caps = line.get_data(), {"y": "_", "x": "|"}
    bars = [(_error_bar(name, x, y, *pair), {"marker": caps[name], "linestyle": "-"}) for name, pair in sides.items()]
    parts = [add_line("errorbar", line.axes, points, look, line.get_color()) for points, look in bars]
    state_of(line).properties.update({"type": "errorbar", "parts": parts, "same look": parts, "directions": [*sides]})
    deltas = {
        f"{name}{side}delta": row(lengths)
        for name, pair in sides.items()
        for side, lengths in zip(_SIDES, pair, strict=True)
    }
    older = {"ldata": _other_name("ynegativedelta"), "udata": _other_name("ypositivedelta")} if "y" in sides else {}
    state_of(line).chart_properties = data_properties(_redraw_error_bars, xdata=row(x), ydata=row(y), **deltas) | older


@graphics_function(plain=forms.errorbar, watch=scene)
def errorbar(*arguments: Any, **named: Any) -> Any:
    """Draw lines with error bars: ``errorbar(Y, E)``, ``errorbar(X, Y, E)`` or ``errorbar(X, Y, below, above)``.

    The bars may be "vertical", "horizontal" or "both"; ``errorbar(X, Y, below, above, left, right)`` gives all four.
    """
    ax, rest = named_axes("errorbar", arguments, named)
    directions = {"vertical": "y", "horizontal": "x", "both": "yx"}
    chosen, rest = take_words(rest, directions)
    data, rest = split_data(rest)
    check_count("errorbar", data, (2, 3, 4, 6), "Y and E, or X, Y and 1, 2 or 4 arrays of errors")
    x, (y, *errors) = ((), data) if len(data) == 2 else (data[:1], data[1:])
    lengths = [_error_lengths(x, y, side) for side in errors]
    if len(lengths) == 4:
        sides = {"y": lengths[:2], "x": lengths[2:]}
    else:
        sides = {name: [lengths[0], lengths[-1]] for name in (directions[chosen[-1]] if chosen else "y")}
    spec, rest = take_spec(rest)
    wanted, pairs, ax = series("errorbar", (*x, y)), as_pairs("errorbar", rest, named), next_axes(ax=ax)
    lines = [add_line("errorbar", ax, points, spec) for points in wanted]
    for index, line in enumerate(lines):
        _add_error_bars(line, {name: [side[index] for side in pair] for name, pair in sides.items()})
    return set_properties("errorbar", lines, pairs)


def _arrow_paths(x: Array, y: Array, u: Array, v: Array, scale: float) -> tuple[Array, Array]:
    """The longest arrow is `scale` times the room between them. With 0, they keep their own lengths."""
    longest = np.fmax.reduce(np.hypot(u, v), initial=0)
    if scale and longest:
        scale *= (np.hypot(*(np.diff(value_range(values))[0] for values in (x, y))) / np.sqrt(len(x)) or 1) / longest
    tail, step = x + 1j * y, (u + 1j * v) * (scale or 1)
    tip, barb = tail + step, 0.28 * np.exp(0.35j)
    path = np.column_stack([tail, tip, tip - step * barb, tip, tip - step * barb.conjugate(), tip * np.nan]).ravel()
    return path.real, path.imag


@graphics_function(plain=exact_chart, watch=scene)
def quiver(*arguments: Any, **named: Any) -> Any:
    """Draw arrows: ``quiver(X, Y, U, V, scale, spec)``. They are scaled to fit the grid unless `scale` is 0."""
    ax, rest = named_axes("quiver", arguments, named)
    data, rest = split_data(rest)
    if rest[:1] == ("off",):
        data, rest = (*data, 0), rest[1:]
    spec, rest = take_spec(rest)
    options, pairs = take_options(as_pairs("quiver", rest, named), ("autoscale", "autoscalefactor"))
    check_count("quiver", data, (2, 3, 4, 5), "U and V, perhaps after X and Y and before a scale")
    scale = vector(data[-1], "quiver: the scale", 1)[0] if len(data) % 2 else 1
    *place, u, v = (numbers(value, "quiver: the data") for value in data[: len(data) // 2 * 2])
    shape = u.shape
    x, y = place or (np.arange(1.0, u.shape[1] + 1), np.arange(1.0, len(u) + 1))
    x, y = (x, y) if x.size == y.size == u.size else np.meshgrid(x, y)
    if 1 not in shape and any(values.shape != shape for values in (x, y, v)):
        raise SizeError(f"quiver: U is {shape_text(shape)}, so V must be too, and X and Y must span such a grid.")
    x, y, u, v = (vector(value, "quiver: each of X, Y, U and V", u.size) for value in (x, y, u, v))
    if not is_on(options.get("autoscale", "on"), "quiver: AutoScale"):
        scale = 0
    scale *= as_number(options.get("autoscalefactor", 0.9), "quiver: AutoScaleFactor")

    def redraw(line: Any, what: str) -> None:
        count = np.size(read_property(line, "udata"))
        x, y, u, v = (vector(read_property(line, f"{name}data"), what, count) for name in "xyuv")
        line.set_data(*_arrow_paths(x, y, u, v, scale))
        refit(require_2d(what, line.axes))

    paths = _arrow_paths(x, y, u, v, scale)
    drawn = add_line("quiver", next_axes(ax=ax), paths, {"linestyle": "-"} | spec)
    drawn.set_markevery(slice(0, None, 6))
    state_of(drawn).properties["type"] = "quiver"
    given = {f"{name}data": values.reshape(shape, order="F") for name, values in zip("xyuv", (x, y, u, v), strict=True)}
    state_of(drawn).chart_properties = data_properties(redraw, **given)
    return set_properties("quiver", [drawn], pairs)
