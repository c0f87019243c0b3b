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
from nntoolbox.drawing.text import add_legend, set_labels
from nntoolbox.plots import placement
from nntoolbox.plots.comparison import add_comparison, comparison_panels, finish_comparison
from nntoolbox.plots.groups import as_data, as_numbers_from_1, chosen_row, only_options, read_groups, take_options

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_LAG = 20


def _as_series(data: Any, what: str) -> Array:
    """Elements x steps x concurrent series. A matrix is one series, with a column per step."""
    signals = data.to_signals(what) if isinstance(data, Cell) else [as_data(data, what)[:, :, None]]
    if not signals or not signals[0].size:
        raise SizeError(f"{what} is empty; it needs at least one step.")
    return drawable(np.concatenate(signals))


def _one_series(data: Any, sample: int, what: str) -> Array:
    series = _as_series(data, what)
    if sample > series.shape[2]:
        raise ArgumentError(f"{what} holds {series.shape[2]} series, so sampleIndex cannot be {sample}.")
    return series[:, :, sample - 1]


def _check_steps(function: str, first: Array, second: Array) -> None:
    if len(first) != len(second):
        raise SizeError(
            f"{function}: the series have {len(first)} and {len(second)} steps, but need equally many. "
            "preparets gives inputs and targets that match the outputs."
        )
    if first.shape != second.shape:
        raise SizeError(f"{function}: there are {first.shape[1]} series of inputs, but {second.shape[1]} of errors.")


@toolbox_plot()
def plotresponse(*data: Any, outputIndex: Any = 1, sampleIndex: Any = 1, ax: Any = None) -> Figure:
    """Draw a network's outputs and targets against time and, below, the errors.

    Call it as ``plotresponse(targets, outputs)``, or for a colour each as
    ``plotresponse(targets1, name1, targets2, name2, ..., outputs)``.

    Parameters
    ----------
    targets : 1 x TS Cell of S x Q matrices, or S x TS matrix
        The wanted series. A group has NaN at the steps that are not its own.
    name : str, optional
        What to call the group, such as ``"Training"``.
    outputs : like the targets
        The network's response.
    outputIndex : int, default 1
        Which output element to draw, counting from 1. It may also come last as MATLAB's name and value.
    sampleIndex : int, default 1
        Which of the Q concurrent series to draw, counting from 1. It may come as a name and value too.
    ax : two matplotlib axes, optional
        The upper and the lower panel, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotresponse(Cell([1, 2, 3]), Cell([1.1, 1.9, 3.2])).gca().get_title()
    'Response of Output Element 1 for Time-Series 1'
    """
    data, options = take_options(data, {"outputIndex": outputIndex, "sampleIndex": sampleIndex})
    element, sample = as_numbers_from_1("plotresponse", options)
    if len(data) < 2 or isinstance(data[-1], str):
        raise ArgumentTypeError("plotresponse: expected the targets and then the outputs.")
    series: tuple[Any, ...] = tuple(
        item if isinstance(item, str) else _one_series(item, sample, "plotresponse: the data") for item in data
    )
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
    """The mean of first(t) second(t + lag) over every series and step at which both are known."""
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
    set_labels(ax, title, "Lag", "Correlation")
    add_legend(ax)
    return canvas.figure_of(ax)


def _element(function: str, data: Any, name: str, number: int) -> Array:
    """Steps x concurrent series."""
    return chosen_row(_as_series(data, f"{function}: the data"), number, f"{function}: {name}")


def _indices(function: str, pairs: tuple[Any, ...], options: dict[str, Any]) -> list[int]:
    return as_numbers_from_1(function, only_options(function, pairs, options))


@toolbox_plot()
def plotinerrcorr(
    inputs: Any, errors: Any, *pairs: Any, inputIndex: Any = 1, outputIndex: Any = 1, ax: Any = None
) -> Figure:
    """Draw how the errors of a time series are correlated with its inputs.

    The bar at each lag from -20 to 20 is the mean of input(t) error(t + lag). A bar beyond the dashed 95% limit shows
    input that the network fails to use.

    Parameters
    ----------
    inputs : 1 x TS Cell of R x Q matrices, or R x TS matrix
        The inputs at the same steps as the errors, as `preparets` gives them.
    errors : 1 x TS Cell of S x Q matrices, or S x TS matrix
        Targets less outputs. All Q concurrent series count.
    *pairs
        The next two options as MATLAB's names and values, such as ``"inputIndex", 2``.
    inputIndex, outputIndex : int, default 1
        Which input and error elements to take, counting from 1.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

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
    """Draw the autocorrelation of a time series' errors.

    The bar at each lag from -20 to 20 is the mean of error(t) error(t + lag), so that at 0 is the mean squared error.
    For a good model no other bar passes the dashed 95% limit.

    Parameters
    ----------
    errors : 1 x TS Cell of S x Q matrices, or S x TS matrix
        Targets less outputs. All Q concurrent series count.
    *pairs
        The next option as MATLAB's name and value: ``"outputIndex", 2``.
    outputIndex : int, default 1
        Which output element to draw, counting from 1.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in ploterrcorr(Cell([1, -1, 1])).axes[0].patches]
    [1.0, -1.0, 1.0, -1.0, 1.0]
    """
    (element,) = _indices("ploterrcorr", pairs, {"outputIndex": outputIndex})
    e = _element("ploterrcorr", errors, "outputIndex", element)
    return _draw_correlations("ploterrcorr", e, e, f"Autocorrelation of Error {element}", ax)
