"""How training went, epoch by epoch."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array, as_array, as_count, as_number, given, is_skipped
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import worded
from nntoolbox.core.struct import Struct
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.colors import BLUE, GREEN, RED
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Artists, Axes
from nntoolbox.drawing.text import add_legend, literal, set_labels
from nntoolbox.plain.scenes import follows_hold
from nntoolbox.plots import placement
from nntoolbox.plots.groups import as_data

if TYPE_CHECKING:
    from matplotlib.figure import Figure

CURVES = {"perf": ("Train", BLUE), "vperf": ("Validation", GREEN), "tperf": ("Test", RED)}
_BEST_VALIDATION = (0, 0.48, 0)
_MAX_DIAMONDS = 200
_MEASURES = {
    "mse": "Mean squared error",
    "sse": "Sum squared error",
    "mae": "Mean absolute error",
    "sae": "Sum absolute error",
    "msereg": "Regularised mean squared error",
    "crossentropy": "Cross-entropy",
}
# Each state's label, and whether it ranges over powers of ten.
_STATES = {
    "gradient": ("Gradient", True),
    "mu": ("Mu", True),
    "val_fail": ("Validation checks", False),
    "lr": ("Learning rate", False),
    "gamk": ("Effective parameters", False),
    "ssX": ("Sum squared weights", True),
    "a": ("Step size", True),
}


def _fields(function: str, tr: Any) -> dict[str, Any]:
    if not (isinstance(tr, Struct) and "perf" in tr):
        usage = worded("net, tr = train(...)", "[net, tr] = train(...)")
        raise ArgumentTypeError(f"{function}: expected a training record, which is the tr of {usage}.")
    return vars(tr)


def _series(record: dict[str, Any], name: str) -> Array:
    return drawable(as_array(given(record.get(name), []), f"tr.{name}").ravel())


def _value_text(record: dict[str, Any], name: str, index: int, digits: int) -> str:
    """For a title, which can tell a value that is too large to draw."""
    return f"{np.ravel(record[name])[index]:.{digits}g}".replace("inf", "Inf").replace("nan", "NaN")


def _against_epochs(record: dict[str, Any], name: str) -> tuple[Array, Array]:
    epochs, values = _series(record, "epoch"), _series(record, name)
    return epochs[: len(values)] if len(epochs) >= len(values) else np.arange(len(values), dtype=float), values


def _scale_by_decades(ax: Axes, values: Array) -> None:
    """Values that span a power of ten or more get a logarithmic axis."""
    positive = values[values > 0]
    if positive.size and positive.max() >= 10 * positive.min():
        canvas.set_scale(ax, "y", "log")
    canvas.fit_tightly(ax, "x", integer=True)


def _epochs_label(epochs: Array) -> str:
    last = epochs[-1] if len(epochs) else 0
    return "1 Epoch" if last == 1 else f"{last:.0f} Epochs"


def measure_name(record: dict[str, Any]) -> str:
    function = str(given(record.get("performFcn"), ""))
    return f"{_MEASURES[function]} ({function})" if function in _MEASURES else "Performance"


def _draw_performance(ax: Axes, record: dict[str, Any], goal: float, count: int | None = None) -> None:
    for field, (name, color) in CURVES.items():
        epochs, values = (series[:count] for series in _against_epochs(record, field))
        if field == "perf" or np.isfinite(values).any():
            ax.plot(epochs, values, color=color, linewidth=1.6, marker="." if len(values) <= 30 else "", label=name)
    if 0 < goal < np.inf:
        ax.axhline(goal, color="k", linestyle="--", linewidth=1, label="Goal")
        # A goal is mostly a round number, which would lie hidden on the edge.
        ax.update_datalim([(0, 0.9 * goal), (0, 1.1 * goal)], updatex=False)
    _scale_by_decades(ax, np.concatenate([line.get_ydata() for line in ax.lines]))
    canvas.show_grid(ax)
    set_labels(ax, x=_epochs_label(_against_epochs(record, "perf")[0][:count]), y=measure_name(record))


@toolbox_plot()
def plotperform(tr: Struct, *, ax: Any = None) -> Figure:
    """Draw the training, validation and test performance against epochs, and mark the best epoch.

    The best epoch is that of the least validation error, or of the least training error if there was no validation.
    The scale is logarithmic if the values span a power of ten.

    Parameters
    ----------
    tr : Struct
        The training record, which is the second output of `train`.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotperform(Struct(epoch=[0, 1, 2], perf=[1, 0.1, 0.2], best_epoch=1)).axes[0].get_title()
    'Best Training Performance is 0.1 at epoch 1'
    """
    record = _fields("plotperform", tr)
    validated = np.isfinite(_series(record, "vperf")).any()
    field = "vperf" if validated else "perf"
    epochs, values = _against_epochs(record, field)
    ax = placement.own_axes("plotperform", ax)
    _draw_performance(ax, record, as_number(given(record.get("goal"), 0), "tr.goal"))
    if np.isfinite(values).any():
        named = np.flatnonzero(epochs == as_number(given(record.get("best_epoch"), np.nan), "tr.best_epoch"))
        best = named[0] if len(named) else np.nanargmin(values)
        color = _BEST_VALIDATION if validated else BLUE
        ax.axvline(epochs[best], color=color, linestyle=":", linewidth=1.2)
        ax.axhline(values[best], color=color, linestyle=":", linewidth=1.2)
        ax.plot(epochs[best], values[best], ":o", markersize=12, markerfacecolor="none", color=color, label="Best")
        kind, value = "Validation" if validated else "Training", _value_text(record, field, int(best), 5)
        set_labels(ax, f"Best {kind} Performance is {value} at epoch {epochs[best]:.0f}")
    else:
        set_labels(ax, "No performance was recorded")
    add_legend(ax)
    return canvas.figure_of(ax)


@toolbox_plot()
def plotperf(tr: Struct, goal: Any = None, name: Any = None, epoch: Any = None, *, ax: Any = None) -> Figure:
    """Draw the performance against epochs, with the last value and the goal in the title.

    It is the older form of `plotperform`.

    Parameters
    ----------
    tr : Struct
        The training record, which is the second output of `train`.
    goal : float, optional
        Where to draw the goal's line. By default it is the record's.
    name : str, optional
        The training function's name, for the title.
    epoch : int, optional
        The last epoch to draw. By default all are drawn.
    ax : matplotlib axes, optional
        Where to draw, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> plotperf(Struct(epoch=[0, 1], perf=[1, 0.25]), 0.01).axes[0].get_title()
    'Performance is 0.25, Goal is 0.01'
    """
    record = _fields("plotperf", tr)
    wanted = as_number(given(goal, given(record.get("goal"), np.nan)), "plotperf: goal")
    count = None if is_skipped(epoch) else as_count(epoch, "plotperf: epoch") + 1
    ax = placement.own_axes("plotperf", ax)
    _draw_performance(ax, record, wanted, count)
    shown = len(_series(record, "perf")[:count])
    last = _value_text(record, "perf", shown - 1, 6) if shown else "NaN"
    title = f"Performance is {last}" + ("" if np.isnan(wanted) else f", Goal is {wanted:g}")
    set_labels(ax, title if is_skipped(name) else f"{literal(name)}: {title}")
    add_legend(ax)
    return canvas.figure_of(ax)


@toolbox_plot()
def plottrainstate(tr: Struct, *, ax: Any = None) -> Figure:
    """Draw the trainer's own states against epochs, in a panel each.

    They are those in ``tr.states``: for `trainlm` the gradient, mu and the count of failed validation checks.

    Parameters
    ----------
    tr : Struct
        The training record, which is the second output of `train`.
    ax : list of matplotlib axes, optional
        Where to draw, with axes for each state, in place of a figure of its own.

    Returns
    -------
    h : matplotlib Figure
        The figure that was drawn in.

    Examples
    --------
    >>> tr = Struct(epoch=[0, 1], perf=[1, 0.1], mu=[0.001, 0.0001], states=["epoch", "perf", "mu"])
    >>> plottrainstate(tr).axes[0].get_title()
    'Mu = 0.0001, at epoch 1'
    """
    record = _fields("plottrainstate", tr)
    names = [name for name in record.get("states", _STATES) if name not in ("epoch", "time", *CURVES)]
    names = [name for name in names if np.isfinite(_series(record, name)).any()] or ["perf"]
    names.sort(key=lambda name: name != "gradient")
    panels = placement.own_panels("plottrainstate", ax, len(names), (6.4, 1.9), columns=1)
    for panel, name in zip(panels, names, strict=True):
        caption, by_decades = _STATES.get(name, (name, name == "perf"))
        epochs, values = _against_epochs(record, name)
        panel.plot(epochs, values, color=BLUE, linewidth=1.4, marker="." if len(values) <= 50 else "")
        _scale_by_decades(panel, values if by_decades else np.empty(0))
        if name == "val_fail":
            if len(values) <= _MAX_DIAMONDS:
                panel.lines[-1].set(linestyle="none", marker="D", markersize=4, markerfacecolor="r")
            panel.set_ylim(0, max(1, np.nanmax(values)))
            panel.locator_params("y", integer=True)
        canvas.show_grid(panel)
        last = f" = {_value_text(record, name, -1, 5)}, at epoch {epochs[-1]:.0f}" if len(values) else ""
        set_labels(panel, caption + last, y=name)
    set_labels(panels[-1], x=_epochs_label(epochs))
    return canvas.figure_of(panels[0])


@toolbox_plot(plain=follows_hold("ploterr"), watch=scene)
def ploterr(E: Any, G: Any = None, *, ax: Any = None) -> Artists:
    """Draw the sum of squared errors against epochs, as version 2 of the toolbox did.

    Parameters
    ----------
    E : 1 x N row
        The error at each epoch from 0. Further rows, such as the learning rate that `trainbpx` gives, are not drawn.
    G : float, optional
        The goal, which is drawn as a dashed line.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        The lines.

    Examples
    --------
    >>> ploterr([1, 0.1, 0.01], 0.02)[0].axes.get_title()
    'Sum-Squared Network Error for 2 Epochs'
    """
    errors = as_data(E, "ploterr: E")
    if not errors.size:
        raise ArgumentError("ploterr: E is empty; it needs an error for each epoch.")
    # Version 2's adaptive trainers return the learning rate as a second row.
    errors = errors.ravel() if 1 in errors.shape else errors[0]
    goal, ax = as_number(given(G, 0), "ploterr: G"), canvas.require_2d("ploterr", placement.plot_axes("ploterr", ax))
    before = len(ax.lines)
    _draw_performance(ax, {"perf": errors, "performFcn": "sse"}, goal)
    set_labels(ax, f"Sum-Squared Network Error for {len(errors) - 1} Epochs")
    return Artists(ax.lines[before:])


@toolbox_plot(plain=follows_hold("barerr"), watch=scene)
def barerr(E: Any, *, ax: Any = None) -> Artists:
    """Draw a bar for each sample, whose height is the sum of its squared errors.

    Parameters
    ----------
    E : S x Q matrix
        Targets less outputs.
    ax : matplotlib axes, optional
        Where to draw. By default the current axes are used, and cleared unless `hold` is on.

    Returns
    -------
    h : list of matplotlib artists
        The bars.

    Examples
    --------
    >>> [float(bar.get_height()) for bar in barerr([[1, 2], [1, 0]])]
    [2.0, 4.0]
    """
    with np.errstate(over="ignore"):
        sums = drawable(np.square(as_data(E, "barerr: E")).sum(axis=0))
    ax = canvas.require_2d("barerr", placement.plot_axes("barerr", ax))
    if len(sums) <= 200:
        bars = list(ax.bar(np.arange(1, len(sums) + 1), sums, color=BLUE))
    else:
        bars = [ax.fill_between(np.arange(1, len(sums) + 1), sums, step="mid", color=BLUE, linewidth=0.5)]
    canvas.fit_tightly(ax, "x", integer=True)
    set_labels(ax, "Network Errors", "Sample", "Sum squared error")
    return Artists(bars)
