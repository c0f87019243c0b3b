"""Time series: a network's response, and what its errors are correlated with."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.colors import BLUE, RED
from nntoolbox.drawing.text import add_legend, label
from nntoolbox.plots import placement
from nntoolbox.plots.comparison import add_comparison, comparison_panels, finish_comparison
from nntoolbox.plots.groups import as_data, chosen_row, read_groups, take_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_LAG = 20


def _one_series(data: Any, sample: int, what: str) -> Any:
    """One of a sequence's concurrent series, with a column per step. A matrix is such a series already."""
    if isinstance(data, str):
        return data
    signals = data.to_signals(what) if isinstance(data, Cell) else [as_data(data, what)[:, :, None]]
    if not signals or not signals[0].size:
        raise SizeError(f"{what} is empty; it needs at least one step.")
    if sample > signals[0].shape[2]:
        raise ArgumentError(f"{what} holds {signals[0].shape[2]} series, so sampleIndex cannot be {sample}.")
    return drawable(np.vstack([signal[:, :, sample - 1] for signal in signals]))


def _check_steps(function: str, first: Array, second: Array) -> None:
    if len(first) != len(second):
        raise SizeError(
            f"{function}: the series have {len(first)} and {len(second)} steps, but need equally many. "
            "preparets gives inputs and targets that match the outputs."
        )


@toolbox_plot()
def plotresponse(*data: Any, outputIndex: Any = 1, sampleIndex: Any = 1, ax: Any = None) -> Figure:
    """Draw a network's outputs and targets against time and, below, the errors.

    Parameters
    ----------
    *data : ``targets, outputs``, or ``targets, name, targets, name, ..., outputs`` with NaN outside each group
    outputIndex, sampleIndex : which element of which concurrent series to draw, from 1
    ax : two matplotlib axes

    Examples
    --------
    >>> plotresponse(Cell([1, 2, 3]), Cell([1.1, 1.9, 3.2])).gca().get_title()
    'Response of Output Element 1 for Time-Series 1'
    """
    options = {"outputIndex": outputIndex, "sampleIndex": sampleIndex}
    data, (element, sample) = take_options("plotresponse", data, options)
    if len(data) < 2 or isinstance(data[-1], str):
        raise ArgumentTypeError("plotresponse: expected the targets and then the outputs.")
    series = tuple(_one_series(item, sample, "plotresponse: the data") for item in data)
    groups = read_groups("plotresponse", series[:-1], ("targets",))
    matrices = series[-1], *(group.data[0] for group in groups)
    outputs, *targets = (chosen_row(matrix, element, "plotresponse: outputIndex") for matrix in matrices)
    for wanted in targets:
        _check_steps("plotresponse", wanted, outputs)
    panels, time = comparison_panels("plotresponse", ax), np.arange(1.0, len(outputs) + 1)
    for index, (group, wanted) in enumerate(zip(groups, targets, strict=True)):
        known = ~np.isnan(wanted)
        add_comparison(panels, time[known], wanted[known], outputs[known], group.name, index)
    panels[0].plot(time, outputs, color="k", linewidth=0.8, label="Response", zorder=1.8)
    return finish_comparison(panels, f"Response of Output Element {element} for Time-Series {sample}", "Time")


@np.errstate(all="ignore")
def _correlations(first: Array, second: Array, lags: range) -> Array:
    """The mean of first(t) second(t + lag) over the steps at which both are known."""
    count = len(first)
    products = (first[max(-lag, 0) : count - max(lag, 0)] * second[max(lag, 0) : count + min(lag, 0)] for lag in lags)
    return drawable([np.nansum(values) / np.count_nonzero(~np.isnan(values)) for values in products])


def _draw_correlations(function: str, first: Array, second: Array, title: str, ax: Any) -> Figure:
    reach = min(_MAX_LAG, len(first) - 1)
    lags, ax = range(-reach, reach + 1), placement.own_axes(function, ax)
    ax.bar(lags, _correlations(first, second, lags), color=BLUE, label="Correlations")
    ax.axhline(0, color="k", linewidth=0.8)
    # Two standard errors of the mean product of unrelated white series.
    sizes = [np.sqrt(_correlations(series, series, range(1))[0]) for series in (first, second)]
    steps = max(int(np.isfinite(first + second).sum()), 1)
    limit = 2 * sizes[0] * sizes[1] / np.sqrt(steps)
    edges = [-reach - 1, reach + 1]
    ax.plot([*edges, np.nan, *edges], [limit, limit, np.nan, -limit, -limit], "--", color=RED, label="95% limit")
    canvas.fit_tightly(ax, "x", integer=True)
    label(ax, title, "Lag", "Correlation")
    add_legend(ax)
    return canvas.figure_of(ax)


def _element(function: str, data: Any, name: str, number: int) -> Array:
    series = _one_series(data, 1, f"{function}: the data")
    return chosen_row(as_data(series, f"{function}: the data"), number, f"{function}: {name}")


def _indices(function: str, pairs: tuple[Any, ...], options: dict[str, Any]) -> list[int]:
    rest, numbers = take_options(function, (None, *pairs), options)
    if len(rest) > 1:
        raise ArgumentError(
            f"{function}: after the data, expected only {' or '.join(map(repr, options))} and a number."
        )
    return numbers


@toolbox_plot()
def plotinerrcorr(
    inputs: Any, errors: Any, *pairs: Any, inputIndex: Any = 1, outputIndex: Any = 1, ax: Any = None
) -> Figure:
    """Draw the mean of input(t) error(t + lag). Bars beyond the limit show input that the network fails to use.

    `inputIndex` and `outputIndex` choose the elements, from 1, and may also come as MATLAB's name-value pairs.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in plotinerrcorr(Cell([1, 2]), Cell([3, 5])).axes[0].patches]
    [6.0, 6.5, 5.0]
    """
    source, element = _indices("plotinerrcorr", pairs, {"inputIndex": inputIndex, "outputIndex": outputIndex})
    x, e = (
        _element("plotinerrcorr", inputs, "inputIndex", source),
        _element("plotinerrcorr", errors, "outputIndex", element),
    )
    _check_steps("plotinerrcorr", x, e)
    return _draw_correlations("plotinerrcorr", x, e, f"Correlation between Input {source} and Error {element}", ax)


@toolbox_plot()
def ploterrcorr(errors: Any, *pairs: Any, outputIndex: Any = 1, ax: Any = None) -> Figure:
    """Draw the mean of error(t) error(t + lag). For a good model, only the bar at lag 0 passes the limit.

    `outputIndex` chooses the element, from 1, and may also come as MATLAB's name-value pair.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in ploterrcorr(Cell([1, -1, 1])).axes[0].patches]
    [1.0, -1.0, 1.0, -1.0, 1.0]
    """
    (element,) = _indices("ploterrcorr", pairs, {"outputIndex": outputIndex})
    e = _element("ploterrcorr", errors, "outputIndex", element)
    return _draw_correlations("ploterrcorr", e, e, f"Autocorrelation of Error {element}", ax)
