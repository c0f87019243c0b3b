"""Surfaces and contours of heights on a grid."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.drawing.canvas import color_map
from nntoolbox.drawing.state import Axes, state_of

# A finer grid looks no different, and each facet is sorted by depth whenever it is drawn.
_MAX_GRID_LINES = 160
# matplotlib cannot hide a line only where a surface is in front of it, and the data matters more.
_Z_ORDER = 1.5


def facets(values: Array) -> Array:
    """The values at the four corners of each cell of a grid."""
    corners = values[:-1, :-1], values[:-1, 1:], values[1:, 1:], values[1:, :-1]
    return np.stack(corners, axis=2).reshape(-1, 4)


def _grid_lines(z: Array) -> Any:
    """The rows and columns to draw: evenly spread ones, and those through the highest and the lowest point."""
    known = np.where(np.isfinite(z), z, np.nan) if np.isfinite(z).any() else np.zeros(z.shape)
    extremes = np.unravel_index([np.nanargmin(known), np.nanargmax(known)], z.shape)
    spread = (np.linspace(0, n - 1, min(n, _MAX_GRID_LINES)).round().astype(int) for n in z.shape)
    return np.ix_(*map(np.union1d, spread, extremes))


def add_surface(ax: Axes, x: Array, y: Array, z: Array, shades: Array) -> tuple[Any, Array]:
    """An uncoloured surface, and the mean shade of each of its facets."""
    from mpl_toolkits.mplot3d.art3d import Poly3DCollection

    had_data, lines = ax.has_data(), min(max(z.shape), _MAX_GRID_LINES)
    surface = Poly3DCollection(np.empty((0, 4, 3)), linewidths=min(0.4, 10 / lines), zorder=_Z_ORDER)
    ax.add_collection(surface, autolim=False)
    return surface, shape_surface(surface, x, y, z, shades, had_data)


def shape_surface(surface: Any, x: Array, y: Array, z: Array, shades: Array, has_company: bool) -> Array:
    """Give a surface its facets, less those with an unknown corner, and return the mean shade of each."""
    kept = _grid_lines(z)
    corners = np.stack([facets(values[kept]) for values in (x, y, z)], axis=2)
    known = np.isfinite(corners).all(axis=(1, 2))
    state_of(surface).properties["corners"] = corners[known]
    surface.set_verts(corners[known])
    if known.any():
        surface.axes.auto_scale_xyz(*corners[known].T, has_company)
    return np.asarray(facets(shades[kept])[known].mean(axis=1))


def value_range(values: Array) -> tuple[float, float]:
    """The least and the greatest finite value, or zeros."""
    known = values[np.isfinite(values)]
    return (float(known.min()), float(known.max())) if known.size else (0.0, 0.0)


def round_levels(z: Array) -> Array:
    from matplotlib.ticker import MaxNLocator

    low, high = value_range(z)
    ticks = np.asarray(MaxNLocator(12, steps=[1, 2, 5, 10]).tick_values(low, high))
    return np.asarray(ticks[(ticks > low) & (ticks < high)])


def contour_lines(x: Array, y: Array, z: Array, level: float) -> list[Array]:
    """The points, n x 2, of each line along which z has this level."""
    from contourpy import contour_generator

    lines: Any = contour_generator(x, y, np.ma.masked_invalid(z), line_type="Separate").lines(level)
    return list(lines)


def add_contours(ax: Axes, x: Array, y: Array, z: Array, levels: Array, filled: bool = False, **style: Any) -> Any:
    """Contour lines, or filled bands from each level up to the next. What lies below the first is left blank."""
    low, high = value_range(z)
    levels = levels[np.isfinite(levels)] if np.isfinite(levels).any() else np.array([low])
    heights = np.ma.masked_invalid(z) if np.isfinite(z).any() else np.zeros(z.shape)
    if not filled:
        return ax.contour(x, y, heights, levels, cmap=color_map(ax), linewidths=0.8, **style)
    top = high if high > levels[0] else levels[0] + 1
    return ax.contourf(x, y, heights, np.union1d(levels, top), cmap=color_map(ax), **style)
