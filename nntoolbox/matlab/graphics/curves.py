"""Lines."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import (
    Z_ORDER,
    add_depth,
    current_axes,
    next_axes,
    next_color,
    refit,
    require_2d,
    set_scale,
    show_grid,
)
from nntoolbox.drawing.colors import BLUE
from nntoolbox.drawing.scenes import scene, solid_scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_pairs,
    check_count,
    series,
    split_data,
    take_options,
    take_spec,
    vector,
)
from nntoolbox.matlab.graphics.forms import curves as forms
from nntoolbox.matlab.graphics.handles import named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import stored
from nntoolbox.matlab.graphics.tree import one_object
from nntoolbox.matlab.values import to_numeric

LINE_WIDTH = 0.9


def _groups(function: str, arguments: Arguments, width: int) -> tuple[list[tuple[Arguments, Any]], Arguments]:
    """Each set of coordinates with its line spec, and the arguments after the last."""
    groups = []
    while arguments and not isinstance(arguments[0], str):
        data = split_data(arguments)[0][:width]
        check_count(function, data, (1, 2) if width == 2 else (3,), "X, Y and Z for each line")
        spec, arguments = take_spec(arguments[len(data) :])
        if len(data) == 1 and np.iscomplexobj(values := to_numeric(data[0], f"{function}: Y")):
            data = values.real, values.imag
        groups.append((data, spec))
    if not groups:
        raise ArgumentError(f"{function}: expected data to draw, as in {function}({', '.join('xyz'[:width])}).")
    return groups, arguments


def add_line(function: str, ax: Axes, coordinates: tuple[Any, ...], spec: dict[str, str], color: Any = None) -> Any:
    color = color or ("k" if "color" in spec else next_color(ax))
    (drawn,) = ax.plot(*coordinates, color=color, linewidth=LINE_WIDTH, markeredgewidth=0.7, zorder=Z_ORDER)
    # MATLAB draws its half a point as a whole pixel.
    state_of(drawn).properties["linewidth"] = 0.5
    set_properties(function, [drawn], ({"linestyle": "none"} | spec if "marker" in spec else spec).items())
    return drawn


def _draw(function: str, arguments: Arguments, named: dict[str, Any], logarithmic: str = "", width: int = 2) -> Any:
    ax, rest = named_axes(function, arguments, named)
    groups, rest = _groups(function, rest, width)
    pairs = as_pairs(function, rest, named)
    wanted = [(points, spec, len(data) == 1) for data, spec in groups for points in series(function, data)]
    ax = next_axes(width == 3, ax)
    if not state_of(ax).is_held:
        for name in logarithmic:
            set_scale(ax, name, "log")
        if width == 3:
            show_grid(ax)
    lines = []
    for points, spec, counted in wanted:
        lines.append(add_line(function, ax, points, spec))
        state_of(lines[-1]).properties["counted"] = counted
    return set_properties(function, lines, pairs)


@graphics_function(plain=forms.curve("plot"), watch=scene)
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


@graphics_function(plain=forms.plot3, watch=solid_scene)
def plot3(*arguments: Any, **named: Any) -> Any:
    """As `plot`, in three dimensions: ``plot3(X, Y, Z, spec)``."""
    return _draw("plot3", arguments, named, width=3)


@graphics_function(plain=forms.curve("semilogx"), watch=scene)
def semilogx(*arguments: Any, **named: Any) -> Any:
    """As `plot`, with a logarithmic x axis."""
    return _draw("semilogx", arguments, named, "x")


@graphics_function(plain=forms.curve("semilogy"), watch=scene)
def semilogy(*arguments: Any, **named: Any) -> Any:
    """As `plot`, with a logarithmic y axis."""
    return _draw("semilogy", arguments, named, "y")


@graphics_function(plain=forms.curve("loglog"), watch=scene)
def loglog(*arguments: Any, **named: Any) -> Any:
    """As `plot`, with both axes logarithmic."""
    return _draw("loglog", arguments, named, "xy")


@graphics_function(plain=forms.line, watch=scene)
def line(*arguments: Any, **named: Any) -> Any:
    """Add lines without clearing the axes: ``line(X, Y)``, ``line(X, Y, Z)`` or ``line("XData", x, "YData", y)``."""
    ax, rest = named_axes("line", arguments, named)
    data, rest = split_data(rest)
    check_count("line", data, (0, 2, 3), "X and Y, and perhaps Z")
    given, pairs = take_options(as_pairs("line", rest, named), () if data else ("xdata", "ydata", "zdata"))
    data = data or (
        given.get("xdata", [0, 1]),
        given.get("ydata", [0, 1]),
        *([given["zdata"]] if "zdata" in given else []),
    )
    wanted, ax = series("line", data) or [tuple(np.empty((len(data), 0)))], ax or current_axes()
    if len(data) == 3:
        ax = add_depth(ax)
    color = BLUE if len(wanted) == 1 else None
    return set_properties("line", [add_line("line", ax, points, {}, color) for points in wanted], pairs)


@graphics_function()
def animatedline(*arguments: Any, **named: Any) -> Any:
    """Add a line for `addpoints` to lengthen. With "MaximumNumPoints", it keeps only so many of the latest."""
    ax, rest = target_axes("animatedline", arguments, named)
    data, rest = split_data(rest)
    check_count("animatedline", data, (0, 2), "X and Y, or nothing")
    x = vector(data[0] if data else [], "animatedline: X")
    points = x, vector(data[1] if data else [], "animatedline: Y", len(x))
    drawn = add_line("animatedline", require_2d("animatedline", ax), points, {}, "k")
    state_of(drawn).properties["type"] = "animatedline"
    state_of(drawn).chart_properties = {"maximumnumpoints": stored(1e6)}
    return set_properties("animatedline", [drawn], as_pairs("animatedline", rest, named))


@graphics_function("")
def addpoints(h: Any, x: Any, y: Any) -> None:
    """Lengthen a line."""
    drawn, across = one_object(h, "addpoints: h", "line"), vector(x, "addpoints: x")
    new = np.column_stack([across, vector(y, "addpoints: y", len(across))])
    points = np.vstack([drawn.get_xydata(), new])
    most = as_number(state_of(drawn).properties.get("maximumnumpoints", np.inf), "addpoints: MaximumNumPoints")
    drawn.set_data(*points[int(max(len(points) - most, 0)) :].T)
    drawn.axes.update_datalim(new)
    if len(points) > most:
        refit(drawn.axes)
    drawn.axes.autoscale(None)
