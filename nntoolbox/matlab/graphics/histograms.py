"""Histograms."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, as_count, check_size
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import drawable, next_axes
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.surfaces import value_range
from nntoolbox.matlab.base.histograms import BIN_OPTIONS, binned
from nntoolbox.matlab.graphics.areas import add_shapes
from nntoolbox.matlab.graphics.arguments import (
    as_pairs,
    check_count,
    numbers,
    row,
    split_data,
    take_options,
    vector,
    word,
)
from nntoolbox.matlab.graphics.bars import bar_outlines, reshape_bars, side_by_side
from nntoolbox.matlab.graphics.forms import charts as forms
from nntoolbox.matlab.graphics.handles import named_axes, set_properties
from nntoolbox.matlab.graphics.properties import Property, PropertyTable, fixed
from nntoolbox.matlab.values import first_outputs, is_empty, is_scalar, to_array, to_numeric

_BIN_NAMES = [name.lower() for name in BIN_OPTIONS]


def _bins_by_centre(values: Array, bins: Any) -> tuple[Array, Array]:
    """The centres of `hist`'s bins, and their edges."""
    if not is_scalar(bins):
        centres = np.sort(vector(bins, "hist: the centres"))
        if not len(centres) or np.isnan(centres).any():
            raise ArgumentError("hist: the centres must be finite numbers.")
        gaps = np.diff(centres)
        return centres, np.r_[centres[0] - gaps[0] / 2, centres[:-1] + gaps / 2, centres[-1] + gaps[-1] / 2]
    count = as_count(bins, "hist: the number of bins", 1)
    check_size([count, 100], "hist: the bins")
    low, high = value_range(values) if np.isfinite(values).any() else (0.5, count + 0.5)
    if low == high:
        low, high = low - count // 2 - 0.5, high + (count + 1) // 2 - 0.5
    edges = low + (high - low) / count * np.arange(count + 1)
    return edges[:-1] + (high - low) / count / 2, edges


@graphics_function("counts centers", returns=0, plain=forms.hist, watch=scene)
def hist(*arguments: Any, nargout: int = 0) -> Any:
    """Count each column's values in bins, given by number (10) or by centres; with no output, draw the counts."""
    ax, data = named_axes("hist", arguments)
    check_count("hist", data, (1, 2), "the values, and perhaps the bins")
    centres, edges = _bins_by_centre(numbers(data[0], "hist: the values"), data[1] if len(data) == 2 else 10)
    # Infinite values count in the outer bins, and a value on an edge in the bin below it.
    values = to_numeric(data[0]).real.astype(float)
    columns = values.reshape(1, -1) if 1 in values.shape or not values.size else values.T
    bins = (np.searchsorted(edges[1:-1], column[~np.isnan(column)]) for column in columns)
    counts = np.array([np.bincount(found, minlength=len(centres)) for found in bins], float)
    if nargout:
        return first_outputs(
            "hist", nargout, *((counts, centres[None]) if len(counts) == 1 else (counts.T, centres[:, None]))
        )
    outlines = [bar_outlines(edges[:-1], edges[1:], 0, counts[0])]
    if len(counts) > 1:
        outlines = [bars.outlines(1, 0) for bars in side_by_side([(centres, tops) for tops in counts], False)]
    ax = next_axes(ax=ax)
    for boxes in outlines:
        add_shapes(ax, boxes, "patch", xdata=boxes[..., 0].T, ydata=boxes[..., 1].T)
    return None


class _HistogramChart:
    """The data and the options of a drawn histogram. Setting an option counts the data again."""

    def __init__(self, data: Any, options: dict[str, Any]) -> None:
        self.data, self.look = data, {"orientation": "vertical", "displaystyle": "bar"}
        self.given_counts = options.pop("bincounts", None)
        self.count(options)

    def count(self, options: dict[str, Any]) -> None:
        if self.given_counts is None:
            values = to_numeric(self.data)
            values = np.where(np.isinf(values), values, drawable(values))
            counted = binned("histogram", values, [item for pair in options.items() for item in pair])
            self.counts, self.heights, self.edges = counted.counts, counted.heights, counted.edges
        elif options.keys() == {"binedges"} and is_empty(self.data):
            self.edges = vector(options["binedges"], "histogram: BinEdges")
            self.counts = self.heights = vector(self.given_counts, "histogram: BinCounts", len(self.edges) - 1)
        else:
            raise ArgumentError("histogram: BinCounts takes the place of the data, and goes only with BinEdges.")
        self.options = options

    def outlines(self) -> Any:
        # A bin without an end is drawn as wide as the others are on average.
        low, high = value_range(self.edges)
        reach = (high - low) / max(np.isfinite(self.edges).sum() - 1, 1) or 1
        edges, horizontal = self.edges.clip(low - reach, high + reach), self.look["orientation"] == "horizontal"
        if self.look["displaystyle"] == "bar":
            return bar_outlines(edges[:-1], edges[1:], 0, np.nan_to_num(self.heights), horizontal)
        steps = np.column_stack([np.repeat(edges, 2), np.r_[0, np.repeat(np.nan_to_num(self.heights), 2), 0]])
        return [steps[:, ::-1] if horizontal else steps]

    def _write_option(self, name: str, shapes: Any, value: Any, what: str) -> None:
        # A way of choosing the bins replaces the last one, but the limits stay unless edges are given.
        kept = {"normalization": _BIN_NAMES, "binedges": ["normalization"]}.get(name, ["normalization", "binlimits"])
        if name == "binlimits":
            kept = [other for other in _BIN_NAMES if other != "binedges"]
        self.count({key: old for key, old in self.options.items() if key in kept} | {name: value})
        reshape_bars(shapes, self.outlines())

    def _write_look(self, name: str, choices: tuple[str, ...], shapes: Any, value: Any, what: str) -> None:
        self.look[name] = word(value, what, choices)
        reshape_bars(shapes, self.outlines())
        if name == "displaystyle":
            face, edge = ("flat", "k") if self.look[name] == "bar" else ("none", "flat")
            set_properties("histogram", [shapes], [("facecolor", face), ("edgecolor", edge)])

    def _width(self) -> Any:
        widths = np.diff(self.edges)
        return float(widths[0]) if np.allclose(widths, widths[0], atol=0) else "nonuniform"

    def properties(self) -> PropertyTable:
        readers: dict[str, Callable[[Any], Any]] = {
            "numbins": lambda _: float(len(self.counts)),
            "binedges": lambda _: row(self.edges),
            "binwidth": lambda _: self._width(),
            "binlimits": lambda _: row(self.edges[[0, -1]]),
            "binmethod": lambda _: self.options.get("binmethod", "auto"),
            "normalization": lambda _: self.options.get("normalization", "count"),
        }
        looks = {"orientation": ("vertical", "horizontal"), "displaystyle": ("bar", "stairs")}
        return {
            **{name: Property(partial(self._write_option, name), read) for name, read in readers.items()},
            **{name: Property(partial(self._write_look, name, ways), default=ways[0]) for name, ways in looks.items()},
            "values": Property(None, lambda _: row(self.heights)),
            "bincounts": Property(None, lambda _: row(self.counts)),
            **fixed(data=self.data),
        }


@graphics_function(plain=forms.histogram, watch=scene)
def histogram(*arguments: Any, **named: Any) -> Any:
    """Draw a histogram: ``histogram(X)``, then perhaps a number of bins or their edges, and `histcounts`'s options."""
    ax, rest = named_axes("histogram", arguments, named)
    data, rest = split_data(rest)
    options, pairs = take_options(as_pairs("histogram", rest, named), (*_BIN_NAMES, "bincounts"))
    check_count("histogram", data, (0,) if "bincounts" in options else (1, 2), "the values, and perhaps the bins")
    if len(data) == 2:
        options = {"numbins" if is_scalar(data[1]) else "binedges": data[1]} | options
    chart = _HistogramChart(to_array(data[0] if data else [], "histogram: the values").copy(), options)
    shapes = add_shapes(next_axes(ax=ax), drawable(chart.outlines()), "histogram")
    state_of(shapes).chart_properties = chart.properties()
    return set_properties("histogram", [shapes], [("facealpha", 0.6), *pairs])
