"""How close a network's outputs are to its targets."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

import numpy as np

from nntoolbox.core.arrays import Array, check_samples, row_ranges, shape_text
from nntoolbox.core.arrays import outputs as first_outputs
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import transposed
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.colors import YELLOW, group_color, marker_style
from nntoolbox.drawing.state import Axes
from nntoolbox.drawing.text import add_legend, set_labels, show_message
from nntoolbox.model.network import Network, as_network
from nntoolbox.plots import placement
from nntoolbox.plots.comparison import add_comparison, comparison_panels, finish_comparison
from nntoolbox.plots.groups import (
    DataGroup,
    as_data,
    as_numbers_from_1,
    check_alike,
    chosen_row,
    read_groups,
    read_results,
    take_options,
)
from nntoolbox.processing.analysis import regression

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_PANELS = 36
_MAX_BINS, _MAX_LABELLED_BINS = 10_000, 30


def _draw_regression(ax: Axes, group: DataGroup, color: Any) -> None:
    targets, outputs = (values.ravel() for values in group.data)
    if not np.isfinite(targets + outputs).any():
        set_labels(ax, group.name)
        return show_message(ax, "No samples")
    r, slope, offset = regression(targets, outputs, nargout=3)
    ends = row_ranges(np.concatenate([targets, outputs])[None])[0]
    ax.plot(targets, outputs, color="0.15", label="Data", **marker_style(len(targets)))
    ax.plot(ends, slope * ends + offset, color=color, linewidth=2, label="Fit")
    ax.plot(ends, ends, ":", color="0.3", linewidth=1, label="Y = T")
    room = 0.03 * np.ptp(ends) or max(1, abs(ends[0]))
    limits = ends[0] - room, ends[1] + room
    ax.set(xlim=limits, ylim=limits, box_aspect=1)
    line = f"Output ≈ {slope:.2g} × Target {'−' if offset < 0 else '+'} {abs(offset):.2g}"
    set_labels(ax, group.titled(f"R = {r:.5g}"), "Target", line if np.isfinite(slope) else "Output")
    return add_legend(ax, "upper left")


def _draw_regressions(function: str, groups: list[DataGroup], ax: Any) -> Figure:
    panels = placement.own_panels(function, ax, len(groups), (4, 3.9))
    for index, (panel, group) in enumerate(zip(panels, groups, strict=True)):
        _draw_regression(panel, group, group_color(index, group.name))
    return canvas.figure_of(panels[0])


@toolbox_plot()
def plotregression(*data: Any, ax: Any = None) -> Figure:
    """Draw outputs against targets, with the best straight line and the correlation R.

    Call it as ``plotregression(targets, outputs)``, or for a panel each as
    ``plotregression(targets1, outputs1, name1, targets2, outputs2, name2, ...)``.
    The line is output = m target + b, fitted by least squares. A perfect network has m = 1, b = 0 and R = 1.

    Parameters
    ----------
    targets, outputs : S x Q matrix, or Cell of them
        All their elements are taken together. A pair with a NaN is left out.
    name : str, optional
        What to call the group, such as ``"Training"``.
    ax : list of matplotlib axes, optional
        Where to draw, with axes for each group, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotregression([1, 2, 3], [2, 4, 6], "Test").axes[0].get_title()
    'Test: R = 1'
    """
    return _draw_regressions("plotregression", read_results("plotregression", data), ax)


PerRow: TypeAlias = float | Array  # a number for one row, and a column for several


@overload
def postreg(
    A: Any, T: Any, hide: Any = ..., *, ax: Any = ..., nargout: Literal[3] = ...
) -> tuple[PerRow, PerRow, PerRow]: ...
@overload
def postreg(A: Any, T: Any, hide: Any = ..., *, ax: Any = ..., nargout: Literal[2]) -> tuple[PerRow, PerRow]: ...
@overload
def postreg(A: Any, T: Any, hide: Any = ..., *, ax: Any = ..., nargout: Literal[1]) -> PerRow: ...
@toolbox_plot("m b r", returns=3)
def postreg(A: Any, T: Any, hide: Any = None, *, ax: Any = None, nargout: int = 3) -> Any:
    """Fit A = m T + b to each row of outputs and targets by least squares, and draw the fits.

    Parameters
    ----------
    A, T : S x Q matrix
        The outputs and the targets, in that order.
    hide : any value, optional
        If it is given, as in ``postreg(A, T, "hide")``, nothing is drawn.
    ax : list of matplotlib axes, optional
        Where to draw, with axes for each row, in place of a figure of its own.

    Returns
    -------
    m, b, r : float, or S x 1 column for several rows
        The slope, the offset and the correlation. All three come back unless ``nargout`` asks for fewer.

    Examples
    --------
    >>> postreg([3, 5, 7], [1, 2, 3])
    (2.0, 1.0, 1.0)
    """
    outputs, targets = as_data(A, "postreg: A"), as_data(T, "postreg: T")
    check_alike("postreg", targets, outputs)
    if targets.shape[1] < 2 or (hide is None and len(targets) > _MAX_PANELS):
        raise SizeError(
            f"postreg: A and T are {shape_text(targets.shape)}, but need a column for each of two or more samples, "
            f"and at most {_MAX_PANELS} rows to draw. "
            f"If the samples are in rows, pass {transposed('A')} and {transposed('T')}."
        )
    r, slope, offset = regression(targets, outputs, nargout=3)
    if hide is None:
        names = [f"Output {k + 1}" if len(targets) > 1 else "" for k in range(len(targets))]
        _draw_regressions("postreg", [DataGroup(name, (targets[k], outputs[k])) for k, name in enumerate(names)], ax)
    return first_outputs("postreg", nargout, slope, offset, r)


@toolbox_plot()
def plotfit(net: Network, *data: Any, outputIndex: Any = 1, ax: Any = None) -> Figure:
    """Draw the function that a one-input network computes, with the targets and, below, the errors.

    Call it as ``plotfit(net, inputs, targets)``, or for a colour each as
    ``plotfit(net, inputs1, targets1, name1, inputs2, targets2, name2, ...)``.

    Parameters
    ----------
    net : Network
        A network with a single input element.
    inputs : 1 x Q row
        The samples. The function is drawn from the least to the greatest.
    targets : S x Q matrix
        What the network should give for them.
    name : str, optional
        What to call the group, such as ``"Training"``.
    outputIndex : int, default 1
        Which output element to draw, counting from 1. It may also come last as MATLAB's name and value.
    ax : two matplotlib axes, optional
        The upper and the lower panel, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotfit(newlind([1, 2, 3], [2, 4, 7]), [1, 2, 3], [2, 4, 7]).gca().get_title()
    'Function Fit for Output Element 1'
    """
    net = as_network(net, "plotfit")
    data, options = take_options(data, {"outputIndex": outputIndex})
    (number,) = as_numbers_from_1("plotfit", options)
    groups = [group for group in read_groups("plotfit", data, ("inputs", "targets")) if group.data[0].size]
    for _, (inputs, targets) in groups:
        check_samples("plotfit", inputs, targets, ("inputs", "targets"))
    if not groups or any(len(group.data[0]) != 1 for group in groups):
        panel = placement.own_axes("plotfit", None) if ax is None else placement.given_axes("plotfit", ax, 2)[0]
        show_message(panel, "plotfit needs samples with a single input element.\nFor more, use plotregression.")
        return canvas.figure_of(panel)

    def element(values: Array) -> Array:
        return chosen_row(drawable(values), number, "plotfit: outputIndex")

    low, high = row_ranges(np.hstack([group.data[0] for group in groups]))[0]
    grid = np.linspace(low, high, 500)
    curve, panels = element(net(grid[None])), comparison_panels("plotfit", ax)
    for index, (name, (inputs, targets)) in enumerate(groups):
        add_comparison(panels, inputs[0], element(targets), element(net(inputs)), name, index)
    panels[0].plot(grid, curve, color="k", linewidth=1.2, label="Fit")
    return finish_comparison(panels, f"Function Fit for Output Element {number}", "Input")


@toolbox_plot()
def ploterrhist(*data: Any, bins: Any = 20, ax: Any = None) -> Figure:
    """Draw a histogram of errors.

    Call it as ``ploterrhist(errors)``, or to stack several groups as
    ``ploterrhist(errors1, name1, errors2, name2, ...)``.

    Parameters
    ----------
    errors : S x Q matrix, or Cell of them
        Targets less outputs. All the elements are counted together, except NaN.
    name : str, optional
        What to call the group, such as ``"Training"``.
    bins : int, default 20
        How many equal bins divide the errors' range. It may also come last as MATLAB's name and value.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> ploterrhist([-1, 0, 0.1, 1], "bins", 3).axes[0].get_title()
    'Error Histogram with 3 Bins'
    """
    groups, edges = _binned_groups(data, bins)
    ax = placement.own_axes("ploterrhist", ax)
    _draw_errors(ax, dict(enumerate(groups)), edges, f"Error Histogram with {len(edges) - 1} Bins")
    return canvas.figure_of(ax)


def error_panels(*data: Any, bins: Any = 20) -> Figure:
    """As `ploterrhist`, with a panel for each of several groups before the one that stacks them all."""
    groups, edges = _binned_groups(data, bins)
    if len(groups) == 1:
        return ploterrhist(*data, bins=bins)
    *panels, whole = placement.own_panels("ploterrhist", None, len(groups) + 1, (4.8, 3.9))
    for index, (panel, group) in enumerate(zip(panels, groups, strict=True)):
        _draw_errors(panel, {index: group}, edges, group.titled("Error Histogram"))
    _draw_errors(whole, dict(enumerate(groups)), edges, f"All: Error Histogram with {len(edges) - 1} Bins")
    return canvas.figure_of(whole)


def _binned_groups(data: tuple[Any, ...], bins: Any) -> tuple[list[DataGroup], Array]:
    """The groups of errors, and the edges of the bins that they share."""
    data, options = take_options(data, {"bins": bins})
    (count,) = as_numbers_from_1("ploterrhist", options)
    if count > _MAX_BINS:
        raise ArgumentError(f"ploterrhist: at most {_MAX_BINS:,} bins can be drawn, got {count}.")
    groups = [DataGroup(name, (e[np.isfinite(e)],)) for name, (e,) in read_groups("ploterrhist", data, ("errors",))]
    low, high = np.nan_to_num(row_ranges(np.concatenate([group.data[0] for group in groups])[None])[0])
    room = 0 if high - low > 1e-9 * abs(high) else max(abs(high), 1) / 2
    return groups, np.linspace(low - room, high + room, count + 1)


def _draw_errors(ax: Axes, groups: dict[int, DataGroup], edges: Array, title: str) -> None:
    base = np.zeros(len(edges) - 1)
    for index, group in groups.items():
        top = base + np.histogram(group.data[0], edges)[0]
        ax.stairs(top, edges, baseline=base, fill=True, color=group_color(index, group.name), label=group.name)
        base = top
    if len(base) <= 100:
        ax.vlines(edges[1:-1], 0, np.minimum(base[1:], base[:-1]), color="w", linewidth=0.8)
    ax.axvline(0, color=YELLOW, linewidth=2, label="Zero error")
    if len(base) <= _MAX_LABELLED_BINS:
        middles = (edges[1:] + edges[:-1]) / 2
        canvas.fit_tightly(ax, "x")
        ax.set_xticks(middles, [f"{middle:.4g}" for middle in middles], rotation=90, fontsize=8)
    ax.locator_params("y", integer=True)
    set_labels(ax, title, "Error = target − output", "Instances")
    add_legend(ax)
