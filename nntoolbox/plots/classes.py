"""How well a network tells classes apart."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.arrays import Array, shape_text
from nntoolbox.core.declarations import toolbox_plot
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.colors import class_color
from nntoolbox.drawing.state import Axes
from nntoolbox.drawing.text import add_legend, set_labels, show_message
from nntoolbox.plots import placement
from nntoolbox.plots.groups import DataGroup, read_results
from nntoolbox.processing.analysis import are_class_numbers, confusion, roc

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MAX_CLASSES = 1000
# Up to so many classes, a cell has room for its share as well as its count; then for its count; then only a colour.
_WITH_SHARES, _WITH_COUNTS = 10, 40
_RIGHT_TEXT, _WRONG_TEXT = (0, 0.5, 0.1), (0.8, 0.1, 0.1)
_RIGHT, _WRONG = np.array([0.45, 0.78, 0.5]), np.array([0.93, 0.45, 0.42])


def _read_classes(function: str, data: tuple[Any, ...]) -> list[DataGroup]:
    groups = read_results(function, data)
    for targets in (group.data[0] for group in groups):
        if len(targets) > _MAX_CLASSES or len(targets) > max(_WITH_COUNTS, 10 * targets.shape[1]):
            raise SizeError(
                f"{function}: the targets are {shape_text(targets.shape)}, but need a row per class (at most "
                f"{_MAX_CLASSES}) and a column per sample. If the samples are in rows, transpose them and the outputs."
            )
        numbered = function == "plotconfusion" and are_class_numbers(targets)
        if numbered and np.nanmax(targets) > _MAX_CLASSES:
            raise SizeError(
                f"{function}: the class numbers go up to {np.nanmax(targets):g}; {_MAX_CLASSES} is the most."
            )
        if len(targets) == 1 and (targets >= 1.5).any() and not numbered:
            raise ArgumentError(f"{function}: one row of targets is two classes. For class numbers, use ind2vec first.")
    return groups


def _draw_groups(groups: list[DataGroup], panels: list[Axes], draw: Any, title: str) -> Figure:
    for panel, group in zip(panels, groups, strict=True):
        if np.isfinite(group.data[0] + group.data[1]).all(axis=0).any():
            draw(panel, *group.data)
        else:
            show_message(panel, "No samples")
        set_labels(panel, group.titled(title, " "))
    return canvas.figure_of(panels[0])


def _cell_colors(counts: Array) -> Array:
    """Green for right and red for wrong, stronger for more samples, with a grey last row and column."""
    strength = np.where(counts > 0, 0.5 + 0.5 * counts / counts.max(), 0.25)[..., None]
    full = np.where(np.eye(len(counts), dtype=bool)[..., None], _RIGHT, _WRONG)
    colors = np.pad(1 - strength * (1 - full), ((0, 1), (0, 1), (0, 0)), constant_values=0.93)
    colors[-1, -1] = 0.78, 0.84, 0.95
    return colors


def _write_cells(ax: Axes, counts: Array) -> None:
    size, roomy = len(counts), len(counts) <= _WITH_SHARES
    style = {"ha": "center", "va": "center", "fontsize": 10 if size <= 5 else 8 if roomy else 6.5, "in_layout": False}
    for (row, column), count in np.ndenumerate(counts):
        if roomy or count:
            ax.text(column, row, f"{count:.0f}\n{count / counts.sum():.1%}" if roomy else f"{count:.0f}", **style)
    right = np.diag(counts)
    margins = [(size, k, right[k], counts[k].sum()) for k in range(size)]
    margins += [(k, size, right[k], counts[:, k].sum()) for k in range(size)]
    for column, row, hits, total in [*margins, (size, size, right.sum(), counts.sum())]:
        for part, color, side in ((total - hits, _WRONG_TEXT, "top"), (hits, _RIGHT_TEXT, "bottom")):
            share = "–" if not total else f"{part / total:.1%}" if roomy else f"{100 * part / total:.0f}"
            look = style | {"va": side, "color": color, "fontweight": "bold" if row == column else "normal"}
            ax.text(column, row, share, **look)


def _draw_confusion(ax: Axes, targets: Array, outputs: Array) -> None:
    counts = confusion(targets, outputs, nargout=2)[1].T
    size, first = len(counts), int(len(targets) > 1 or are_class_numbers(targets))
    ax.imshow(_cell_colors(counts), interpolation="nearest")
    if size <= _WITH_COUNTS:
        _write_cells(ax, counts)
        borders = np.arange(size) + 0.5
        ax.hlines(borders, -0.5, size + 0.5, color="0.6", linewidth=0.5)
        ax.vlines(borders, -0.5, size + 0.5, color="0.6", linewidth=0.5)
    places = range(size) if size <= _WITH_COUNTS else range(0, size - size // 20, size // 10)
    names = [str(place + first) for place in places]
    ax.set_xticks([*places, size], [*names, "%"])
    ax.set_yticks([*places, size], [*names, "%"])
    ax.set(xlim=(-0.5, size + 0.5), ylim=(size + 0.5, -0.5))
    ax.tick_params(length=0, labelsize=9 if size <= 20 else 7)
    set_labels(ax, x="Target class", y="Output class")


@toolbox_plot()
def plotconfusion(*data: Any, ax: Any = None) -> Figure:
    """Draw a confusion matrix: a column per target class and a row per output class.

    Call it as ``plotconfusion(targets, outputs)``, or for a panel each as
    ``plotconfusion(targets1, outputs1, name1, targets2, outputs2, name2, ...)``.
    The diagonal counts the samples that are classified rightly. The last row gives the share of each class that was
    found (recall), the last column the share of each answer that was right (precision), and their corner the accuracy.
    Under each of these, in red, is the share that is wrong.

    Parameters
    ----------
    targets : S x Q matrix
        A 1 in each column marks the sample's class. One row is two classes, 0 and 1, or else class numbers from 1.
    outputs : S x Q matrix
        The largest element of each column is the answer. One row for two classes is cut at 0.5.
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
    >>> plotconfusion([1, 1, 0, 0], [0.9, 0.2, 0.1, 0.3]).axes[0].texts[-1].get_text()
    '75.0%'
    """
    groups = _read_classes("plotconfusion", data)
    size = max(len(group.data[0]) for group in groups)
    side = float(np.clip(1.4 + size * (0.58 if size <= _WITH_SHARES else 0.25), 4.2 if size <= 10 else 6.5, 11))
    panels = placement.own_panels("plotconfusion", ax, len(groups), (side, side))
    return _draw_groups(groups, panels, _draw_confusion, "Confusion Matrix")


def _draw_roc(ax: Axes, targets: Array, outputs: Array) -> None:
    ax.plot([0, 1], [0, 1], color="0.7", linewidth=1)
    for index, pair in enumerate(zip(targets, outputs, strict=True)):
        true, false = (np.ravel(np.asarray(rates)) for rates in roc(*pair, nargout=2))
        area = f"AUC {np.trapezoid(true, false):.3f}" if true[-1] and false[-1] else "one-sided"
        ax.plot(false, true, color=class_color(index), linewidth=1.8, label=f"Class {index + 1} ({area})")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02), aspect="equal")
    set_labels(ax, x="False positive rate", y="True positive rate")
    if len(targets) <= _WITH_SHARES:
        add_legend(ax, "lower right")


@toolbox_plot()
def plotroc(*data: Any, ax: Any = None) -> Figure:
    """Draw each class's receiver operating characteristic, with the area under it in the legend.

    Call it as ``plotroc(targets, outputs)``, or for a panel each as
    ``plotroc(targets1, outputs1, name1, targets2, outputs2, name2, ...)``.
    A curve shows the true against the false positive rate as the threshold on a class's output falls. The nearer it
    comes to the top left corner the better: an area of 1 is perfect, and 0.5 is guessing.

    Parameters
    ----------
    targets : S x Q matrix
        A row per class, with 1 for the samples of that class and 0 for the others.
    outputs : S x Q matrix
        The network's score for each class and sample.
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
    >>> plotroc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]).axes[0].lines[1].get_label()
    'Class 1 (AUC 0.750)'
    """
    groups = _read_classes("plotroc", data)
    return _draw_groups(groups, placement.own_panels("plotroc", ax, len(groups), (4, 4)), _draw_roc, "ROC")
