"""Plots of functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import Role, graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.graphics.arguments import Arguments, check_count, split_data, vector
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.surfaces import contour, mesh, surf


def _sampled(name: str, function: Any, *coordinates: Array) -> Array:
    """The function's values, point by point: it need not be written for arrays."""
    if not callable(function):
        raise ArgumentError(f"{name}: expected a function handle, as in {name}(@(x) sin(x)), or inline('sin(x)').")
    points = zip(*(values.ravel().tolist() for values in coordinates), strict=True)
    values = [vector(function(*point), f"{name}: the function's value") for point in points]
    return np.reshape(values, (*coordinates[0].shape, -1))


def _domain(name: str, data: Arguments, reach: float) -> Array:
    """The limits of x, and then those of y."""
    limits = vector(data[0] if data else [-reach, reach], f"{name}: the interval")
    if len(limits) not in (2, 4) or not np.isfinite(limits).all():
        raise ArgumentError(f"{name}: the interval must be [min max] or [xmin xmax ymin ymax].")
    return np.resize(limits, 4)


def _curve_plot(name: str, reach: float) -> Callable[..., Any]:
    def draw(function: Any, *arguments: Any, **named: Any) -> Any:
        data, rest = split_data(arguments)
        check_count(name, data, (0, 1), "the interval")
        low, high = _domain(name, data, reach)[:2]
        x = np.linspace(low, high, 401)
        return plot(x, _sampled(name, function, x), *rest, **named)

    draw.__name__ = draw.__qualname__ = name
    draw.__doc__ = f"Draw a function of one number over an interval, by default from {-reach:.3g} to {reach:.3g}."
    return graphics_function(roles={0: Role.FORMULA})(draw)


def _surface_plot(name: str, chart: Callable[..., Any], reach: float) -> Callable[..., Any]:
    def draw(function: Any, *arguments: Any, **named: Any) -> Any:
        data, rest = split_data(arguments)
        count = data[-1] if data and np.size(data[-1]) == 1 else None
        check_count(name, data[: len(data) - (count is not None)], (0, 1), "the domain")
        limits = _domain(name, data[: len(data) - (count is not None)], reach)
        points = int(np.clip(vector(41 if count is None else count, f"{name}: the number of points")[0], 2, 300))
        x, y = np.meshgrid(np.linspace(limits[0], limits[1], points), np.linspace(limits[2], limits[3], points))
        return chart(x, y, _sampled(name, function, x, y)[..., 0], *rest, **named)

    draw.__name__ = draw.__qualname__ = name
    draw.__doc__ = f"As `{chart.__name__}`, for a function of x and y over ``[xmin, xmax, ymin, ymax]``."
    return graphics_function(roles={0: Role.FORMULA})(draw)


fplot, ezplot = _curve_plot("fplot", 5), _curve_plot("ezplot", 2 * np.pi)
fsurf, ezsurf = _surface_plot("fsurf", surf, 5), _surface_plot("ezsurf", surf, 2 * np.pi)
fmesh, ezmesh = _surface_plot("fmesh", mesh, 5), _surface_plot("ezmesh", mesh, 2 * np.pi)
fcontour, ezcontour = _surface_plot("fcontour", contour, 5), _surface_plot("ezcontour", contour, 2 * np.pi)
