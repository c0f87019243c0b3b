"""Filled shapes: bars, histograms, areas, patches and pies."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, as_number, check_size, outputs
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import add_2d_shapes, color_map, fit_tightly, next_axes, next_color, require_2d
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.text import choose_font
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_color,
    as_pairs,
    check_count,
    numbers,
    row,
    split_data,
    take_spec,
    take_words,
    texts,
    vector,
    word,
)
from nntoolbox.matlab.graphics.curves import Z_ORDER, series
from nntoolbox.matlab.graphics.handles import named_axes, set_properties, target_axes
from nntoolbox.matlab.graphics.properties import color_by_value, interpreted_lines, repaint
from nntoolbox.matlab.values import is_scalar, is_text_list, normalized


def _add_shapes(ax: Axes, outlines: Any, kind: str, color: Any = None, **remembered: Any) -> Any:
    from matplotlib.collections import PolyCollection

    shapes = PolyCollection(outlines, linewidths=0.6 if len(outlines) < 150 else 0, zorder=Z_ORDER)
    add_2d_shapes(ax, shapes)
    ax.autoscale(None)
    look = {"colors": [color or next_color(ax)], "facecolor": "flat", "edgecolor": "k"}
    state_of(shapes).properties.update(look, type=kind, **remembered)
    repaint(shapes)
    return shapes


def _boxes(left: Any, right: Any, bottom: Any, top: Any) -> Array:
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, np.nan_to_num(top))
    return np.stack([np.column_stack([left, left, right, right]), np.column_stack([bottom, top, top, bottom])], axis=2)


def _draw_bars(ax: Axes, columns: list[tuple[Array, ...]], width: float, stacked: bool, flat: bool) -> list[Any]:
    bars, base = [], np.zeros(1)
    for index, (x, y) in enumerate(columns):
        room = np.diff(np.unique(x)).min() if len(np.unique(x)) > 1 else 1.0
        share = (
            room
            if stacked or len(columns) == 1
            else room * min(0.8, len(columns) / (len(columns) + 1.5)) / len(columns)
        )
        middle = x if stacked else x + (index - (len(columns) - 1) / 2) * share
        boxes = _boxes(middle - share * width / 2, middle + share * width / 2, base, base + np.nan_to_num(y))
        bars.append(_add_shapes(ax, boxes[..., ::-1] if flat else boxes, "bar", xdata=row(x), ydata=row(y)))
        base = base + np.nan_to_num(y) * stacked
    return bars


def _bar(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = named_axes(function, arguments)
    styles, rest = take_words(rest, ("grouped", "group", "stacked", "stack", "hist"))
    data, rest = split_data(rest)
    check_count(function, data, (1, 2, 3), "Y, or X and Y, and perhaps a width")
    width = 1.0 if "hist" in styles else 0.8
    if len(data) == 3 or (len(data) == 2 and is_scalar(data[1]) and not is_scalar(data[0])):
        data, width = data[:-1], vector(data[-1], f"{function}: the width", 1)[0]
    names = None
    if len(data) == 2 and (isinstance(data[0], Cell) or is_text_list(data[0])):
        names, data = data[0], data[1:]
    spec, rest = take_spec(rest)
    columns, pairs = series(function, data), as_pairs(function, rest, named)
    ax, along = next_axes(ax=ax), "y" if function == "barh" else "x"
    bars = _draw_bars(ax, columns, width, any(style.startswith("stack") for style in styles), along == "y")
    getattr(ax, f"set_{along}margin")(0.04)
    fit_tightly(ax, along)
    if columns and (names is not None or (len(columns[0][0]) <= 15 and (columns[0][0] % 1 == 0).all())):
        set_properties(
            function, [ax], [(f"{along}tick", columns[0][0]), *[(f"{along}ticklabel", names)] * (names is not None)]
        )
    return set_properties(function, bars, [*([("facecolor", spec["color"])] if "color" in spec else []), *pairs])


@graphics_function()
def bar(*arguments: Any, **named: Any) -> Any:
    """Draw bars: ``bar(Y)`` or ``bar(X, Y, width, colour)``; a matrix gives a group per row, or "stacked" bars."""
    return _bar("bar", arguments, named)


@graphics_function()
def barh(*arguments: Any, **named: Any) -> Any:
    """As `bar`, with horizontal bars."""
    return _bar("barh", arguments, named)


def _centres(values: Array, bins: Any) -> Array:
    if not is_scalar(bins):
        return np.sort(vector(bins, "hist: the centres"))
    count = as_count(bins, "hist: the number of bins", 1)
    check_size([count, 100], "hist: the bins")
    known = values[np.isfinite(values)]
    low, high = (known.min(), known.max()) if known.size else (0.5, count + 0.5)
    if low == high:
        low, high = low - count // 2 - 0.5, high + (count + 1) // 2 - 0.5
    return np.asarray(low + (high - low) / count * (np.arange(count) + 0.5))


@graphics_function("counts centers", returns=0)
def hist(*arguments: Any, nargout: int = 0) -> Any:
    """Count each column's values in bins, given by number (10) or by centres; with no output, draw the counts."""
    ax, data = named_axes("hist", arguments)
    check_count("hist", data, (1, 2), "the values, and perhaps the bins")
    values = numbers(data[0], "hist: the values")
    values = values.reshape(-1, 1) if 1 in values.shape or not values.size else values
    centres = _centres(values, data[1] if len(data) == 2 else 10)
    borders = (centres[1:] + centres[:-1]) / 2
    counts = np.column_stack(
        [
            np.bincount(np.searchsorted(borders, column[~np.isnan(column)]), minlength=len(centres))
            for column in values.T
        ]
    ).astype(float)
    if nargout:
        results = (counts.T, centres[None]) if counts.shape[1] == 1 else (counts, centres[:, None])
        return outputs("hist", nargout, *map(normalized, results))
    for bars in _draw_bars(next_axes(ax=ax), [(centres, column) for column in counts.T], 1.0, False, False):
        state_of(bars).properties["type"] = "patch"
    return None


@graphics_function()
def histogram(*arguments: Any, **named: Any) -> Any:
    """Draw a histogram, with a number of bins or their edges; takes NumBins, BinEdges, BinWidth and Normalization."""
    ax, rest = named_axes("histogram", arguments)
    data, rest = split_data(rest)
    check_count("histogram", data, (1, 2), "the values, and perhaps the bins")
    options = {name.lower(): value for name, value in as_pairs("histogram", rest, named)}
    values = vector(data[0], "histogram: the values")
    values = values[~np.isnan(values)]
    bins = options.pop("binedges", options.pop("numbins", data[1] if len(data) == 2 else None))
    counts, edges = np.histogram(values, _bins(values, bins, options.pop("binwidth", None)))
    total, widths = max(len(values), 1), np.diff(edges)
    heights = {
        "count": counts,
        "probability": counts / total,
        "countdensity": counts / widths,
        "pdf": counts / total / widths,
        "cumcount": counts.cumsum(),
        "cdf": counts.cumsum() / total,
    }
    shown = heights[word(options.pop("normalization", "count"), "histogram: Normalization", heights)]
    boxes = _boxes(edges[:-1], edges[1:], 0, shown)
    bars = _add_shapes(next_axes(ax=ax), boxes, "histogram", binedges=row(edges), bincounts=row(counts))
    return set_properties("histogram", [bars], ({"facealpha": 0.6} | options).items())


def _bins(values: Array, bins: Any, width: Any) -> Any:
    if width is not None and len(values):
        step = vector(width, "histogram: BinWidth", 1)[0]
        if not step > np.ptp(values) / 65536:
            raise ArgumentError(f"histogram: BinWidth must be positive and give at most 65536 bins, got {step:g}.")
        return step * np.arange(np.floor(values.min() / step), np.floor(values.max() / step) + 2)
    if bins is None:
        is_whole = len(values) > 0 and (values % 1 == 0).all() and np.ptp(values) <= 50
        return np.arange(values.min() - 0.5, values.max() + 1) if is_whole else "scott"
    if is_scalar(bins):
        return min(as_count(bins, "histogram: the number of bins", 1), 65536)
    edges = vector(bins, "histogram: the edges")
    if not (np.diff(edges) > 0).all():
        raise ArgumentError("histogram: the edges must be finite and increasing.")
    return edges


@graphics_function()
def area(*arguments: Any, **named: Any) -> Any:
    """Fill the area under a line: ``area(Y)``, ``area(X, Y)`` or ``area(X, Y, level)``; columns are stacked."""
    ax, rest = named_axes("area", arguments)
    data, rest = split_data(rest)
    check_count("area", data, (1, 2, 3), "Y, or X and Y and a level")
    columns, pairs = series("area", data[:2]), as_pairs("area", rest, named)
    level = as_number(data[2], "area: the level") if data[2:] else 0.0
    ax, base = next_axes(ax=ax), np.zeros(1)
    areas: list[Any] = []
    for x, y in columns:
        top = base + np.nan_to_num(y)
        outline = np.column_stack(
            [np.r_[x, x[::-1]], np.r_[top, np.broadcast_to(base if areas else level, top.shape)[::-1]]]
        )
        areas.append(_add_shapes(ax, [outline], "area", xdata=row(x), ydata=row(y)))
        base = top
    fit_tightly(ax, "x")
    return set_properties("area", areas, pairs)


def _polygons(function: str, ax: Axes, arguments: Arguments, named: dict[str, Any]) -> Any:
    check_count(function, arguments[:3], (3,), "X, Y and a colour")
    shapes = []
    while len(arguments) >= 3 and not isinstance(arguments[0], str):
        (x, y, color), arguments = arguments[:3], arguments[3:]
        outlines, what = [np.column_stack(points) for points in series(function, (x, y))], f"{function}: the colour"
        if isinstance(color, str) or numbers(color, what).shape == (1, 3):
            shapes.append(_add_shapes(ax, outlines, "patch", as_color(color, what), xdata=x, ydata=y))
            continue
        values = numbers(color, what)
        values = values.mean(axis=0) if values.shape[1] == len(outlines) else np.full(len(outlines), values.mean())
        shapes.append(_add_shapes(ax, outlines, "patch", "k", xdata=x, ydata=y))
        color_by_value(shapes[-1], values, repaint)
    return set_properties(function, shapes, as_pairs(function, arguments, named))


@graphics_function()
def fill(*arguments: Any, **named: Any) -> Any:
    """Draw filled polygons, one per column: ``fill(X, Y, colour)``."""
    ax, rest = named_axes("fill", arguments)
    return _polygons("fill", next_axes(ax=ax), rest, named)


@graphics_function()
def patch(*arguments: Any, **named: Any) -> Any:
    """As `fill`, without clearing the axes."""
    return _polygons("patch", *target_axes("patch", arguments), named)


@graphics_function()
def rectangle(*arguments: Any, **named: Any) -> Any:
    """Add a rectangle at "Position" ``[x, y, width, height]``; a "Curvature" of ``[1, 1]`` makes it an ellipse."""
    ax, rest = target_axes("rectangle", arguments)
    options = {name.lower(): value for name, value in as_pairs("rectangle", rest, named)}
    box = vector(options.pop("position", [0, 0, 1, 1]), "rectangle: Position", 4)
    curvature = vector(options.pop("curvature", 0), "rectangle: Curvature")[:2].clip(0, 1)
    radii = curvature * (box[2:] if len(curvature) == 2 else box[2:].min()) / 2
    angles = np.add.outer(np.arange(4), np.linspace(0, 1, 24)).ravel() * np.pi / 2
    corners = np.repeat([[1, 1], [-1, 1], [-1, -1], [1, -1]], 24, axis=0)
    outline = box[:2] + box[2:] / 2 + corners * (box[2:] / 2 - radii) + radii * np.c_[np.cos(angles), np.sin(angles)]
    return set_properties("rectangle", [_add_shapes(ax, [outline], "rectangle", "none")], options.items())


@graphics_function()
def pie(*arguments: Any) -> Any:
    """Draw a pie chart: ``pie(X, explode, labels)``."""
    ax, data = named_axes("pie", arguments)
    check_count("pie", data, (1, 2, 3), "the values, and perhaps which to pull out and the labels")
    values = np.nan_to_num(vector(data[0], "pie: X")).clip(0)
    if not values.any():
        raise ArgumentError("pie: X must hold a positive value.")
    shares = values / max(values.sum(), 1)
    labels, explode = [f"{share:.0%}" for share in shares], np.zeros(len(shares))
    for extra in data[1:]:
        if isinstance(extra, Cell) or is_text_list(extra):
            labels = interpreted_lines(texts(extra, "pie: the labels"), "tex", "pie: the labels")
        else:
            explode = 0.1 * (vector(extra, "pie: explode", len(shares)) != 0)
    if len(labels) != len(shares):
        raise ArgumentError(f"pie: expected {len(shares)} labels, got {len(labels)}.")
    ax, ends, slices = require_2d("pie", next_axes(ax=ax)), np.pi / 2 + 2 * np.pi * np.r_[0, shares.cumsum()], []
    for index, label in enumerate(labels):
        arc = np.exp(1j * np.linspace(ends[index], ends[index + 1], 101))
        outline = np.r_[0, arc] + explode[index] * arc[50]
        color = color_map(ax)(index / max(len(shares) - 1, 1))
        slices.append(_add_shapes(ax, [np.c_[outline.real, outline.imag]], "patch", color))
        place = (1.2 + explode[index]) * arc[50]
        choose_font(ax.text(place.real, place.imag, label, ha="center", va="center"))
    set_properties(
        "pie", [ax], [("xlim", [-1.4, 1.4]), ("ylim", [-1.4, 1.4]), ("dataaspectratio", [1, 1, 1]), ("visible", 0)]
    )
    return set_properties("pie", slices, [])
