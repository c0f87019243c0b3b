"""Lines."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, shape_text
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import current_axes, make_3d, next_axes, next_color, require_2d, set_scale, show_grid
from nntoolbox.drawing.colors import BLUE
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    Pairs,
    as_pairs,
    check_count,
    numbers,
    split_data,
    take_spec,
    take_words,
    vector,
)
from nntoolbox.matlab.graphics.handles import named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import interpreted_lines
from nntoolbox.matlab.graphics.tree import resolve
from nntoolbox.matlab.values import to_numeric

# Everything lies at one depth, so that what is drawn later covers what was drawn before.
Z_ORDER = 2
_LINE_WIDTH = 0.9


def series(function: str, data: Arguments) -> list[tuple[Array, ...]]:
    """The coordinates of each line. A matrix gives a line per column, or per row if only its rows fit the vectors."""
    if len(data) == 1:
        values = to_numeric(data[0], f"{function}: Y")
        if values.dtype.kind == "c":
            return series(function, (values.real, values.imag))
        count = values.size if 1 in values.shape else len(values)
        return series(function, (np.arange(1.0, count + 1), values)) if values.size else []
    arrays = [numbers(value, f"{function}: {name}") for name, value in zip("XYZ", data, strict=False)]
    if all(array.size == 0 for array in arrays):
        return []
    matrices = [array for array in arrays if 1 not in array.shape]
    lengths = {array.size for array in arrays if 1 in array.shape}
    if not matrices and len(lengths) == 1:
        return [tuple(array.ravel() for array in arrays)]
    if not matrices and len(lengths - {1}) == 1:
        return [tuple(point) for point in np.stack(np.broadcast_arrays(*(a.reshape(-1, 1) for a in arrays)), axis=1)]
    if len({matrix.shape for matrix in matrices}) != 1 or len(lengths) > 1 or lengths - set(matrices[0].shape):
        shapes = " and ".join(shape_text(array.shape) for array in arrays)
        raise SizeError(f"{function}: the coordinates must have the same length, but they are {shapes}.")
    by_rows = lengths not in (set(), {len(matrices[0])})
    columns = [array.reshape(-1, 1) if 1 in array.shape else array.T if by_rows else array for array in arrays]
    return list(zip(*(array.T for array in np.broadcast_arrays(*columns)), strict=True))


def _groups(function: str, arguments: Arguments, width: int) -> tuple[list[tuple[Arguments, Any]], Arguments]:
    """Each set of coordinates with its line spec, and the arguments after the last."""
    groups = []
    while arguments and not isinstance(arguments[0], str):
        data = split_data(arguments)[0][:width]
        check_count(function, data, (1, 2) if width == 2 else (3,), "X, Y and Z for each line")
        spec, arguments = take_spec(arguments[len(data) :])
        groups.append((data, spec))
    if not groups:
        raise ArgumentError(f"{function}: expected data to draw, as in {function}({', '.join('xyz'[:width])}).")
    return groups, arguments


def take_parent(function: str, ax: Axes, pairs: Pairs) -> tuple[Axes, Pairs]:
    """The axes that a "Parent" pair names, if one does, and the other pairs."""
    parents = [resolve(value, f"{function}: Parent")[0] for name, value in pairs if name.lower() == "parent"]
    return parents[-1] if parents else ax, [pair for pair in pairs if pair[0].lower() != "parent"]


def add_line(function: str, ax: Axes, coordinates: tuple[Any, ...], spec: dict[str, str], color: Any = None) -> Any:
    color = color or ("k" if "color" in spec else next_color(ax))
    (drawn,) = ax.plot(*coordinates, color=color, linewidth=_LINE_WIDTH, markeredgewidth=0.7, zorder=Z_ORDER)
    set_properties(function, [drawn], ({"linestyle": "none"} | spec if "marker" in spec else spec).items())
    return drawn


def _draw(function: str, arguments: Arguments, named: dict[str, Any], logarithmic: str = "", width: int = 2) -> Any:
    ax, rest = named_axes(function, arguments)
    groups, rest = _groups(function, rest, width)
    ax, pairs = take_parent(function, ax, as_pairs(function, rest, named))
    wanted = [(points, spec, len(data) == 1) for data, spec in groups for points in series(function, data)]
    ax = next_axes(width == 3, ax)
    if not (state_of(ax).is_held and ax.has_data()):
        for name in logarithmic:
            set_scale(ax, name, "log")
        if width == 3:
            show_grid(ax)
    lines = []
    for points, spec, counted in wanted:
        lines.append(add_line(function, ax, points, spec))
        state_of(lines[-1]).properties["counted"] = counted
    return set_properties(function, lines, pairs)


@graphics_function()
def plot(*arguments: Any, **named: Any) -> Any:
    """Draw lines as MATLAB does: a row or a column is one line, and a matrix is a line per column.

    Parameters
    ----------
    *arguments
        ``Y`` or ``X, Y``, then perhaps a line spec such as ``"r--o"``; several such groups; then name-value pairs.
    **named
        More properties, such as ``LineWidth=2``.

    Returns
    -------
    Handle, or a column of handles

    Examples
    --------
    >>> plot([[1, 2, 3]], [[1, 4, 9]], "r-o", "LineWidth", 2).Color
    array([[1., 0., 0.]])
    """
    return _draw("plot", arguments, named)


@graphics_function()
def plot3(*arguments: Any, **named: Any) -> Any:
    """As `plot`, in three dimensions: ``plot3(X, Y, Z, spec)``."""
    return _draw("plot3", arguments, named, width=3)


@graphics_function()
def semilogx(*arguments: Any, **named: Any) -> Any:
    """As `plot`, with a logarithmic x axis."""
    return _draw("semilogx", arguments, named, "x")


@graphics_function()
def semilogy(*arguments: Any, **named: Any) -> Any:
    """As `plot`, with a logarithmic y axis."""
    return _draw("semilogy", arguments, named, "y")


@graphics_function()
def loglog(*arguments: Any, **named: Any) -> Any:
    """As `plot`, with both axes logarithmic."""
    return _draw("loglog", arguments, named, "xy")


@graphics_function()
def line(*arguments: Any, **named: Any) -> Any:
    """Add lines without clearing the axes: ``line(X, Y)``, ``line(X, Y, Z)`` or ``line("XData", x, "YData", y)``."""
    ax, rest = named_axes("line", arguments)
    data, rest = split_data(rest)
    check_count("line", data, (0, 2, 3), "X and Y, and perhaps Z")
    ax, pairs = take_parent("line", ax, as_pairs("line", rest, named))
    wanted, ax = series("line", data or ([0, 1], [0, 1])), ax or current_axes()
    if len(data) == 3:
        ax = make_3d(ax)
    color = BLUE if len(wanted) == 1 else None
    return set_properties("line", [add_line("line", ax, points, {}, color) for points in wanted], pairs)


def _one_group(function: str, arguments: Arguments, named: dict[str, Any]) -> tuple[Axes, Any, dict[str, str], Pairs]:
    ax, rest = named_axes(function, arguments)
    data, rest = split_data(rest)
    check_count(function, data, (1, 2), "Y, or X and Y")
    spec, rest = take_spec(rest)
    wanted, pairs = series(function, data), as_pairs(function, rest, named)
    return next_axes(ax=ax), wanted, spec, pairs


def _stems(x: Array, y: Array) -> tuple[Array, Array]:
    return np.repeat(x, 3), np.column_stack([np.zeros_like(y), y, np.full_like(y, np.nan)]).ravel()


@graphics_function()
def stem(*arguments: Any, **named: Any) -> Any:
    """Draw each value as a marker on a stem: ``stem(Y)`` or ``stem(X, Y)``, perhaps "filled", and a line spec."""
    filled, rest = take_words(arguments, ("filled", "fill"))
    ax, wanted, spec, pairs = _one_group("stem", rest, named)
    look = {"linestyle": "-", "marker": "o"} | spec | ({"markerfacecolor": "auto"} if filled else {})
    stems = [add_line("stem", ax, _stems(*points), look) for points in wanted]
    for drawn, points in zip(stems, wanted, strict=True):
        drawn.set_markevery(slice(1, None, 3))
        base = ax.axhline(0, color="k", linewidth=0.6, zorder=1)
        state_of(drawn).properties.update(type="stem", data=list(points), outline=_stems, parts=[base])
    return set_properties("stem", stems, pairs)


@graphics_function()
def stairs(*arguments: Any, **named: Any) -> Any:
    """Draw values as steps: ``stairs(Y)`` or ``stairs(X, Y)``, and a line spec."""
    ax, wanted, spec, pairs = _one_group("stairs", arguments, named)
    steps = [add_line("stairs", ax, points, spec) for points in wanted]
    for drawn in steps:
        drawn.set_drawstyle("steps-post")
    return set_properties("stairs", steps, pairs)


@graphics_function()
def errorbar(*arguments: Any, **named: Any) -> Any:
    """Draw a line with error bars: ``errorbar(Y, E)``, ``errorbar(X, Y, E)`` or ``errorbar(X, Y, below, above)``."""
    ax, rest = named_axes("errorbar", arguments)
    data, rest = split_data(rest)
    check_count("errorbar", data, (2, 3, 4), "Y and E, perhaps after X")
    count = len(vector(data[0], "errorbar: the data"))
    values = [vector(value, "errorbar: each argument", count) for value in data]
    x, y, *errors = [np.arange(1.0, count + 1), *values] if len(data) == 2 else values
    spec, rest = take_spec(rest)
    drawn = add_line("errorbar", next_axes(ax=ax), (x, y), spec)
    handle = set_properties("errorbar", [drawn], as_pairs("errorbar", rest, named))
    ends = np.column_stack([y - abs(errors[0]), y + abs(errors[-1]), np.full(count, np.nan)]).ravel()
    bars = add_line(
        "errorbar", drawn.axes, (np.repeat(x, 3), ends), {"marker": "_", "linestyle": "-"}, drawn.get_color()
    )
    state_of(drawn).properties.update(type="errorbar", parts=[bars])
    return handle


@graphics_function()
def animatedline(*arguments: Any, **named: Any) -> Any:
    """Add a line for `addpoints` to lengthen."""
    data, rest = split_data(arguments)
    check_count("animatedline", data, (0, 2), "X and Y, or nothing")
    points = tuple(vector(values, "animatedline: the points") for values in data or ([], []))
    drawn = add_line("animatedline", current_axes(), points, {}, "k")
    return set_properties("animatedline", [drawn], as_pairs("animatedline", rest, named))


@graphics_function()
def addpoints(h: Any, x: Any, y: Any) -> None:
    """Lengthen a line."""
    (drawn,) = resolve(h, "addpoints: h")
    across = vector(x, "addpoints: x")
    down = vector(y, "addpoints: y", len(across))
    drawn.set_data(np.append(drawn.get_xdata(), across), np.append(drawn.get_ydata(), down))
    drawn.axes.update_datalim(np.column_stack([across, down]))
    drawn.axes.autoscale(None)


def _rule(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = target_axes(function, arguments)
    require_2d(function, ax)
    check_count(function, rest[:1], (1,), "the line's position")
    spec, options = take_spec(rest[1:])
    caption = "\n".join(interpreted_lines(options[0], "tex", f"{function}: the label")) if len(options) % 2 else ""
    rules, upright = [], function == "xline"
    for place in vector(rest[0], f"{function}: the position"):
        rule = (ax.axvline if upright else ax.axhline)(place, color="0.15", linewidth=_LINE_WIDTH, zorder=Z_ORDER)
        corner, turn = ((place, 0.98), 90) if upright else ((0.98, place), 0)
        where = {
            "transform": rule.get_transform(),
            "rotation": turn,
            "ha": "right",
            "va": "top" if upright else "bottom",
        }
        state_of(rule).properties.update(type="constantline", parts=[ax.text(*corner, caption, **where)])
        rules.append(rule)
    return set_properties(function, rules, [*spec.items(), *as_pairs(function, options[len(options) % 2 :], named)])


@graphics_function()
def xline(*arguments: Any, **named: Any) -> Any:
    """Add a vertical line: ``xline(x, spec, label)``."""
    return _rule("xline", arguments, named)


@graphics_function()
def yline(*arguments: Any, **named: Any) -> Any:
    """Add a horizontal line: ``yline(y, spec, label)``."""
    return _rule("yline", arguments, named)


def _arrow_paths(x: Array, y: Array, u: Array, v: Array) -> tuple[Array, Array]:
    tail, step = x + 1j * y, u + 1j * v
    tip, barb = tail + step, 0.28 * np.exp(0.35j)
    path = np.column_stack([tail, tip, tip - step * barb, tip, tip - step * barb.conjugate(), tip * np.nan]).ravel()
    return path.real, path.imag


@graphics_function()
def quiver(*arguments: Any, **named: Any) -> Any:
    """Draw arrows: ``quiver(X, Y, U, V, scale, spec)``. They are scaled to fit the grid unless `scale` is 0."""
    ax, rest = named_axes("quiver", arguments)
    data, rest = split_data(rest)
    check_count("quiver", data, (2, 3, 4, 5), "U and V, perhaps after X and Y and before a scale")
    scale = vector(data[-1], "quiver: the scale", 1)[0] if len(data) % 2 else 1
    *place, u, v = (numbers(value, "quiver: the data") for value in data[: len(data) // 2 * 2])
    x, y = place or (np.arange(1.0, u.shape[1] + 1), np.arange(1.0, len(u) + 1))
    x, y = (x, y) if x.size == y.size == u.size else np.meshgrid(x, y)
    x, y, u, v = (vector(value, "quiver: each of X, Y, U and V", u.size) for value in (x, y, u, v))
    longest = np.fmax.reduce(np.hypot(u, v), initial=0)
    if scale and longest:
        scale *= 0.9 * (np.hypot(np.ptp(x), np.ptp(y)) / np.sqrt(len(x)) or 1) / longest
    spec, rest = take_spec(rest)
    drawn = add_line("quiver", next_axes(ax=ax), _arrow_paths(x, y, u * (scale or 1), v * (scale or 1)), spec)
    return set_properties("quiver", [drawn], as_pairs("quiver", rest, named))
