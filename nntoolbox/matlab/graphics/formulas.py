"""Plots of functions."""

import inspect
import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, as_count
from nntoolbox.core.declarations import Role, graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import worded
from nntoolbox.drawing.canvas import axis_names, drawable, fit_tightly, next_axes
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes
from nntoolbox.drawing.surfaces import contour_lines
from nntoolbox.matlab.graphics.access import write_property
from nntoolbox.matlab.graphics.arguments import Arguments, Pairs, as_pairs, split_data, take_options, take_spec, vector
from nntoolbox.matlab.graphics.axes_properties import axis_label
from nntoolbox.matlab.graphics.contours import contour, contourf
from nntoolbox.matlab.graphics.curves import add_line
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import handle_of, named_axes, set_properties
from nntoolbox.matlab.graphics.labels import title
from nntoolbox.matlab.graphics.surfaces import mesh, surf
from nntoolbox.matlab.values import UNDEFINED, first_outputs, function_text, is_scalar, to_numeric

Function: TypeAlias = Callable[..., Any]

_CURVE_POINTS, _IMPLICIT_POINTS, _SURFACE_POINTS, _MAX_POINTS = 401, 151, 41, 1000


def _variables(function: Function) -> list[str]:
    """The names of the arguments that a function needs."""
    if isinstance(function, np.ufunc):
        return list("xy"[: function.nin])
    parameters = inspect.signature(function).parameters.values()
    positional = (each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD))
    return [each.name for each in positional if each.default is each.empty or each.default is UNDEFINED]


def _sampled(name: str, function: Function, *coordinates: Array) -> Array:
    """The function's values, point by point, since it need not be written for arrays. A complex one leaves a gap."""
    points = zip(*(values.ravel().tolist() for values in coordinates), strict=True)
    with np.errstate(all="ignore"):
        results = [to_numeric(function(*point), f"{name}: the function's value").ravel() for point in points]
    if len({len(result) for result in results}) > 1 or not len(results[0]):
        raise SizeError(f"{name}: the function must give as many values at each point, and at least one.")
    values = np.reshape(results, (*coordinates[0].shape, -1))
    return drawable(np.where(np.isreal(values), values.real, np.nan))


def _on_grid(name: str, function: Function, x: Array, y: Array) -> Array:
    """A formula may mention only one of the two variables."""
    variables = _variables(function)
    values = _sampled(
        name, function, *((x, y) if len(variables) != 1 else (y,) if variables[0] in ("y", "v") else (x,))
    )
    if values.shape[-1] != 1:
        raise SizeError(f"{name}: the function must give one value at each point, got {values.shape[-1]}.")
    return values[..., 0]


class _FormulaPlot(NamedTuple):
    """The arguments of a plot of functions."""

    name: str
    ax: Axes
    functions: Arguments
    data: Arguments  # the numbers after the functions
    spec: dict[str, str]
    pairs: Pairs
    density: Any

    def domain(self, low: float | None = None) -> Array:
        """The limits of x, and then those of y."""
        reach = 2 * np.pi if self.name.startswith("ez") else 5.0
        default = [-reach if low is None else low, reach]
        limits = np.concatenate([vector(item, f"{self.name}: the interval") for item in self.data or [default]])
        if len(limits) not in (2, 4) or not (limits[::2] < limits[1::2]).all():
            raise ArgumentError(f"{self.name}: the interval must be [min max] or [xmin xmax ymin ymax].")
        return limits

    def grid(self, default: int) -> tuple[Array, Array]:
        limits, count = np.resize(self.domain(), 4), self.points(default)
        x, y = np.meshgrid(np.linspace(limits[0], limits[1], count), np.linspace(limits[2], limits[3], count))
        return x, y

    def points(self, default: int) -> int:
        count = default if self.density is None else as_count(self.density, f"{self.name}: the number of points", 2)
        if count > _MAX_POINTS:
            raise ArgumentError(f"{self.name}: the number of points can be at most {_MAX_POINTS}, got {count}.")
        return count


def _read_call(name: str, arguments: Arguments, named: dict[str, Any], counts: tuple[int, ...]) -> _FormulaPlot:
    ax, rest = named_axes(name, arguments, named)
    functions = tuple(takewhile(callable, rest))
    if len(functions) not in counts:
        wanted = " or ".join(map(str, counts))
        raise ArgumentError(f"{name}: expected {wanted} functions first, such as {worded('np.sin', '@(x) sin(x)')}.")
    data, rest = split_data(rest[len(functions) :])
    spec, rest = take_spec(rest)
    options, pairs = take_options(as_pairs(name, rest, named), ("meshdensity",))
    return _FormulaPlot(name, ax, functions, data, spec, pairs, options.get("meshdensity"))


def _caption(call: _FormulaPlot, ax: Axes, ending: str = "") -> None:
    """The ez plots name their axes, and show the formula where it is known."""
    formulas = [re.sub(r"^@\(.*?\)\s*", "", function_text(function)) for function in call.functions]
    if call.name.startswith("ez"):
        names = _variables(call.functions[0]) if len(formulas) == 1 else list("xyz"[: len(formulas)])
        for axis, text in zip(axis_names(ax), names, strict=False):
            write_property(axis_label(ax, axis), "string", text)
        if len(formulas) > 1 and all(formulas):
            formulas = [f"{axis} = {formula}" for axis, formula in zip("xyz", formulas, strict=False)]
        if all(formulas):
            title(handle_of(ax), ", ".join(formulas) + ending, "Interpreter", "none")


def _draw_lines(call: _FormulaPlot, x: Array, columns: Array, ending: str = "") -> tuple[Axes, Any]:
    ax = next_axes(ax=call.ax)
    lines = [add_line(call.name, ax, (x, y), call.spec) for y in columns.T]
    _caption(call, ax, ending)
    return ax, set_properties(call.name, lines, call.pairs)


def _without_poles(y: Array) -> tuple[Array, tuple[float, float] | None]:
    """The values with a gap at each pole, and limits that show the rest if there is one."""
    known = y[np.isfinite(y)]
    if len(known) < 10:
        return y, None
    low, high = np.quantile(known, [0.05, 0.95])
    low, high = 1.5 * low - 0.5 * high, 1.5 * high - 0.5 * low
    leaps = ((y[:-1] > high) & (y[1:] < low)) | ((y[:-1] < low) & (y[1:] > high))
    if not (low < high and leaps.any()):
        return y, None
    return np.where(np.vstack([leaps, np.zeros_like(leaps[:1])]), np.nan, y), (low, high)


def _explicit_curve(call: _FormulaPlot) -> Any:
    limits = call.domain()
    x = np.linspace(limits[0], limits[1], max(call.points(2), _CURVE_POINTS))
    y, heights = _without_poles(_sampled(call.name, call.functions[0], x))
    ax, handles = _draw_lines(call, x, y)
    ax.update_datalim([(x[0], 1), (x[-1], 1)], updatey=False)
    fit_tightly(ax, "x")
    if len(limits) == 4 or heights:
        write_property(ax, "YLim", limits[2:] if len(limits) == 4 else heights, call.name)
    return handles


def _parametric_curve(call: _FormulaPlot) -> Any:
    limits = call.domain(0 if call.name == "ezplot" else None)
    if len(limits) != 2:
        raise ArgumentError(f"{call.name}: the interval of a parametric curve must be [tmin tmax].")
    t = np.linspace(limits[0], limits[1], max(call.points(2), _CURVE_POINTS))
    x, y = (_on_grid(call.name, lambda at, f=function: f(at), t, t) for function in call.functions)
    ax, handles = _draw_lines(call, x, y[:, None])
    if call.name == "ezplot":
        ax.set_aspect("equal", "datalim")
    return handles


def _implicit_curve(call: _FormulaPlot) -> Any:
    x, y = call.grid(_IMPLICIT_POINTS)
    pieces = contour_lines(x, y, _on_grid(call.name, call.functions[0], x, y), 0)
    points = np.vstack([np.empty((0, 2)), *(np.vstack([piece, [np.nan, np.nan]]) for piece in pieces)])[:-1]
    ax, handles = _draw_lines(call, points[:, 0], points[:, 1:], " = 0")
    if call.name == "ezplot" or call.data:
        ax.update_datalim([(x.min(), y.min()), (x.max(), y.max())])
        fit_tightly(ax)
    return handles


@graphics_function("h y", roles={0: Role.FORMULA}, plain=exact_chart, watch=scene)
def fplot(*arguments: Any, nargout: int = 1, **named: Any) -> Any:
    """Draw ``fplot(f)`` or the curve ``fplot(x, y)`` from -5 to 5, or over an interval that follows; then a line spec.

    With two outputs it draws nothing, and gives the points as columns.
    """
    call = _read_call("fplot", arguments, named, (1, 2))
    if len(call.data) > 1:
        raise ArgumentError("fplot: a tolerance or a number of points after the interval is not supported.")
    if nargout <= 1:
        return _explicit_curve(call) if len(call.functions) == 1 else _parametric_curve(call)
    low, high = call.domain()[:2]
    t = np.linspace(low, high, _CURVE_POINTS)
    columns = [t[:, None], *(_sampled("fplot", function, t) for function in call.functions)]
    return first_outputs("fplot", nargout, *columns[-2:])


@graphics_function(roles={0: Role.FORMULA, 1: Role.FORMULA}, plain=exact_chart, watch=scene)
def ezplot(*arguments: Any, **named: Any) -> Any:
    """Draw y = f(x) or f(x, y) = 0 from -2 pi to 2 pi, or the curve x(t), y(t) from 0 to 2 pi; limits may follow."""
    call = _read_call("ezplot", arguments, named, (1, 2))
    if len(call.functions) == 2:
        return _parametric_curve(call)
    return _implicit_curve(call) if len(_variables(call.functions[0])) == 2 else _explicit_curve(call)


@graphics_function(plain=exact_chart, watch=scene)
def fimplicit(*arguments: Any, **named: Any) -> Any:
    """Draw where f(x, y) is 0, from -5 to 5 or over ``[xmin, xmax, ymin, ymax]``."""
    return _implicit_curve(_read_call("fimplicit", arguments, named, (1,)))


def _surface_plot(name: str, chart: Function) -> Function:
    is_contour = chart in (contour, contourf)

    def draw(*arguments: Any, **named: Any) -> Any:
        call = _read_call(name, arguments, named, (1,) if is_contour else (1, 3))
        if call.data and is_scalar(call.data[-1]):
            call = call._replace(data=call.data[:-1], density=call.data[-1])
        x, y = call.grid(_SURFACE_POINTS)
        values = [x, y, *(_on_grid(name, function, x, y) for function in call.functions)][-3:]
        where = [] if call.ax is None else [call.ax]
        handle = chart(*where, *values, nargout=2)[1] if is_contour else chart(*where, *values)
        look = {"edgecolor" if key == "color" else key: value for key, value in call.spec.items()}
        _caption(call, handle.artist.axes)
        return set_properties(name, [handle.artist], [*look.items(), *call.pairs])

    draw.__name__ = draw.__qualname__ = name
    draw.__doc__ = f"As `{chart.__name__}`, for a function of x and y over ``[xmin, xmax, ymin, ymax]``."
    return graphics_function(roles={0: Role.FORMULA})(draw)


fsurf, ezsurf = _surface_plot("fsurf", surf), _surface_plot("ezsurf", surf)
fmesh, ezmesh = _surface_plot("fmesh", mesh), _surface_plot("ezmesh", mesh)
fcontour, ezcontour = _surface_plot("fcontour", contour), _surface_plot("ezcontour", contour)
ezcontourf = _surface_plot("ezcontourf", contourf)
