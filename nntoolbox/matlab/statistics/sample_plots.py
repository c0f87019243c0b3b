"""Plots that set a sample against a distribution, or show how well it clusters."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size, given, is_skipped
from nntoolbox.core.declarations import base_function, graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import next_axes, show_grid
from nntoolbox.drawing.colors import BLUE, class_color
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.text import set_labels
from nntoolbox.matlab.base.arguments import choice, quiet
from nntoolbox.matlab.base.distances import distance_blocks
from nntoolbox.matlab.base.distributions import norminv
from nntoolbox.matlab.base.statistics import quantile
from nntoolbox.matlab.graphics.areas import add_shapes
from nntoolbox.matlab.graphics.bars import bar_outlines
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import handle_of, handles_of, named_axes, set_properties
from nntoolbox.matlab.statistics import forms
from nntoolbox.matlab.statistics.groups import Groups, groups_of
from nntoolbox.matlab.statistics.inputs import among_missing, check_rows, complete_rows, observations, sample
from nntoolbox.matlab.statistics.sketches import draw_line
from nntoolbox.matlab.values import Matrix, cell_of, first_outputs

# SciPy's name for each distribution that starts at 0.
_FITTED = {
    "exponential": "expon",
    "gamma": "gamma",
    "lognormal": "lognorm",
    "weibull": "weibull_min",
    "rayleigh": "rayleigh",
}
_MARKED_SHARES = (0.001, 0.003, 0.01, 0.02, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.98, 0.99, 0.997, 0.999)


def _data(function: str, arguments: tuple[Any, ...], most: int) -> tuple[Any, list[Any]]:
    ax, rest = named_axes(function, arguments)
    if not 1 <= len(rest) <= most:
        raise ArgumentError(f"{function}: expected data to draw, in at most {most} arguments.")
    return ax, [*rest, *[None] * (most - len(rest))]


@graphics_function(plain=exact_chart, watch=scene)
@quiet
def histfit(*arguments: Any) -> Any:
    """``histfit(x, bins, distribution)``: a histogram under the fitted density, which by default is normal."""
    import scipy.stats

    ax, (x, bins, name) = _data("histfit", arguments, 3)
    values = sample(observations(x, "histfit: x"), "histfit: x", 2)
    check_size([count := as_count(given(bins, np.ceil(np.sqrt(len(values)))), "histfit: the bins", 1)], "histfit")
    law: Any = scipy.stats.norm(values.mean(), values.std(ddof=1))
    if (name := choice("histfit", given(name, "normal"), ["normal", *_FITTED])) != "normal":
        if values.min() <= 0:
            raise ArgumentError(f"histfit: the {name} distribution needs values above 0.")
        family = getattr(scipy.stats, _FITTED[name])
        law = family(*family.fit(values, floc=0))
    (counts, edges), ax = np.histogram(values, count), next_axes(ax=ax)
    bars = add_shapes(ax, bar_outlines(edges[:-1], edges[1:], 0, counts), "bar", BLUE)
    places = np.linspace(law.ppf(0.0013499), law.ppf(0.99865), 100)
    curve = draw_line(ax, places, len(values) * (edges[1] - edges[0]) * law.pdf(places), "r")
    curve.set_linewidth(2)
    return handles_of([bars, curve])


def _sorted_columns(x: Any, what: str) -> list[Matrix]:
    data = observations(x, what)
    return [np.sort(sample(column, what)) for column in (data if len(data) == 1 else data.T)]


def _shares(count: int) -> Matrix:
    return (np.arange(count) + 0.5) / count


def _against(ax: Any, pairs: list[tuple[Any, Any]]) -> Any:
    """Quantiles against each other, with the line through their quartiles."""
    lines = []
    for k, (x, y) in enumerate((np.ravel(x), np.ravel(y)) for x, y in pairs):
        across, up = (quantile(values, [0.25, 0.75]).ravel() for values in (x, y))
        ends = up[0] + (x[[0, -1]] - across[0]) * np.ptp(up) / np.ptp(across)
        points = draw_line(ax, x, y, class_color(k), marker="+")
        lines.append([points, draw_line(ax, across, up, "r"), draw_line(ax, x[[0, -1]], ends, "r", linestyle="-.")])
    return handles_of(line for kind in zip(*lines, strict=True) for line in kind)


@graphics_function(plain=exact_chart, watch=scene)
@quiet
def qqplot(*arguments: Any) -> Any:
    """The quantiles of each column against the standard normal's, or with ``qqplot(x, y)`` those of two samples."""
    ax, (x, y) = _data("qqplot", arguments, 2)
    columns = _sorted_columns(x, "qqplot: x")
    if is_skipped(y):
        pairs = [(norminv(_shares(len(column))), column) for column in columns]
        labels = (
            "QQ Plot of Sample Data versus Standard Normal",
            "Standard Normal Quantiles",
            "Quantiles of Input Sample",
        )
    else:
        both = [(first, second) for first in columns for second in _sorted_columns(y, "qqplot: y")]
        if len(both) > 1:
            raise ArgumentError("qqplot: two samples must be vectors.")
        shares = _shares(min(map(len, both[0])))
        pairs, labels = (
            [(quantile(both[0][0], shares), quantile(both[0][1], shares))],
            ("", "X Quantiles", "Y Quantiles"),
        )
    lines = _against(ax := next_axes(ax=ax), pairs)
    set_labels(ax, *labels)
    return lines


@graphics_function(plain=exact_chart, watch=scene)
@quiet
def normplot(*arguments: Any) -> Any:
    """Each column on a scale of probability on which normal data lie on a line."""
    ax, (x,) = _data("normplot", arguments, 1)
    columns = _sorted_columns(x, "normplot: x")
    lines = _against(ax := next_axes(ax=ax), [(column, norminv(_shares(len(column)))) for column in columns])
    reach = -norminv(0.25 / max(map(len, columns)))
    ticks = {"YTick": norminv(_MARKED_SHARES), "YTickLabel": cell_of(f"{share:g}" for share in _MARKED_SHARES)}
    set_properties("normplot", [ax], (ticks | {"YLim": [-reach, reach]}).items())
    show_grid(ax)
    set_labels(ax, "Normal Probability Plot", "Data", "Probability")
    return lines


def _silhouettes(points: Matrix, groups: Groups, metric: Any) -> Matrix:
    members, rows = groups.codes[:, np.newaxis] == np.arange(len(groups.names)), np.arange(len(points))
    totals = np.vstack([block.T @ members for block in distance_blocks("silhouette", points, points, [metric])])
    own, means = totals[rows, groups.codes] / np.maximum(groups.sizes - 1, 1)[groups.codes], totals / groups.sizes
    other = np.where(members | (groups.sizes == 0), np.nan, means)
    nearest = np.fmin.reduce(other, axis=1)
    values: Matrix = (nearest - own) / np.maximum(nearest, own)
    return values


def _draw_silhouettes(values: Matrix, groups: Groups) -> Any:
    ax, gap = next_axes(), max(len(values) // 50, 2)
    order = np.lexsort((-values, groups.codes))
    places = np.arange(len(values)) + gap * (groups.codes[order] + 1)
    bars = add_shapes(ax, bar_outlines(places - 0.5, places + 0.5, 0, np.nan_to_num(values[order]), True), "bar", BLUE)
    set_properties("silhouette", [bars], [("EdgeColor", "none")])
    middles = groups.sizes.cumsum() - (groups.sizes + 1) / 2 + gap * np.arange(1, len(groups.names) + 1)
    set_properties("silhouette", [ax], [("YDir", "reverse"), ("YTick", middles), ("YTickLabel", cell_of(groups.names))])
    set_labels(ax, "", "Silhouette Value", "Cluster")
    return handle_of(ax.figure)


@base_function("s h", returns=0, draws=True, plain=forms.silhouette)
@quiet
def silhouette(X: Any, clust: Any, distance: Any = "sqEuclidean", *, nargout: int = 0) -> Any:
    """How much nearer each row is to its own cluster than to the next, from -1 to 1. One output draws nothing."""
    points, groups = observations(X, "silhouette: X"), groups_of(clust, "silhouette: the clusters")
    check_rows("silhouette", X=len(points), clust=len(groups.codes))
    if not (is_used := complete_rows(points) & (groups.codes >= 0)).any() or not isinstance(distance, str):
        raise ArgumentError("silhouette: expected rows without NaN, and the name of a distance.")
    groups = groups._replace(codes=groups.codes[is_used])
    values = _silhouettes(
        points[is_used], groups, "squaredeuclidean" if distance.lower() == "sqeuclidean" else distance
    )
    figure = None if nargout == 1 else _draw_silhouettes(values, groups)
    return first_outputs("silhouette", nargout, among_missing(values, is_used), figure) if nargout else None
