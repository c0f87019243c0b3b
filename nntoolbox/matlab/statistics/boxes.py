"""Box plots."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number, is_skipped
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import next_axes
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes
from nntoolbox.matlab.base.arguments import choice, named_options, quiet, to_switch
from nntoolbox.matlab.base.statistics import quantile
from nntoolbox.matlab.graphics.arguments import as_color, as_color_table, parse_spec, texts, vector, warn_skipped
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import handles_of, named_axes, set_properties
from nntoolbox.matlab.statistics.groups import Groups, combined, variables_in
from nntoolbox.matlab.statistics.inputs import real_matrix
from nntoolbox.matlab.statistics.sketches import draw_line
from nntoolbox.matlab.values import Matrix, cell_of, describe, to_text

_LOOKS = (
    "BoxStyle",
    "ColorGroup",
    "FactorGap",
    "Jitter",
    "LabelOrientation",
    "LabelVerbosity",
    "MedianStyle",
    "PlotStyle",
)


def grouped_values(function: str, x: Any, group: Any, keep_empty: bool = True) -> tuple[Matrix, Groups]:
    """The values that are not missing, and their groups: one for each column, unless `group` says otherwise."""
    data = real_matrix(x, f"{function}: the data")
    data = data.T if len(data) == 1 else data
    groups = combined(function, variables_in(np.arange(data.shape[1]) + 1 if is_skipped(group) else group, function))
    if len(groups.codes) not in (data.size, data.shape[1]):
        raise SizeError(
            f"{function}: expected a group for each value or column of {describe(x)}, got {describe(group)}."
        )
    values, codes = data.ravel("F"), groups.codes.repeat(1 if len(groups.codes) == data.size else len(data))
    if not (is_known := ~np.isnan(values) & (codes >= 0)).any():
        raise ArgumentError(f"{function}: there is no value that has a group and is not NaN.")
    if keep_empty:
        return values[is_known], groups._replace(codes=codes[is_known])
    used, codes = np.unique(codes[is_known], return_inverse=True)
    return values[is_known], Groups(codes, [groups.names[k] for k in used], None)


def _outlines(values: Matrix, reach: float, is_notched: bool) -> dict[str, tuple[Any, Any]]:
    """Each line of a box under its tag: across, in half widths from the middle, and along."""
    low, middle, high = quantile(values, [0.25, 0.5, 0.75]).ravel() if len(values) else [np.nan] * 3
    is_inside = (values >= low - reach * (high - low)) & (values <= high + reach * (high - low))
    bottom, top = values[is_inside].min(initial=low), values[is_inside].max(initial=high)
    box: Any = [-1, -1, 1, 1, -1], [low, high, high, low, low]
    if is_notched:
        notch = 1.57 * (high - low) / np.sqrt(len(values))
        side = [low, middle - notch, middle, middle + notch, high]
        box = [-1, -1, -0.5, -1, -1, 1, 1, 0.5, 1, 1, -1], [*side, *side[::-1], low]
    return {
        "Upper Whisker": ([0, 0], [high, top]),
        "Lower Whisker": ([0, 0], [bottom, low]),
        "Upper Adjacent Value": ([-0.5, 0.5], [top, top]),
        "Lower Adjacent Value": ([-0.5, 0.5], [bottom, bottom]),
        "Box": box,
        "Median": ([-0.5, 0.5] if is_notched else [-1, 1], [middle, middle]),
        "Outliers": (np.zeros((~is_inside).sum()), np.sort(values[~is_inside])),
    }


def _draw_box(ax: Axes, values: Matrix, place: float, width: float, color: Any, options: dict[str, Any]) -> list[Any]:
    symbol, lines = to_text(options["Symbol"], "boxplot: Symbol"), []
    if (marks := parse_spec(symbol) if symbol else {"marker": "none"}) is None:
        raise ArgumentError(f"boxplot: Symbol must be a marker and a colour, such as 'r+', got {symbol!r}.")
    reach, is_notched = as_number(options["Whisker"], "boxplot: Whisker"), to_switch(options["Notch"], "boxplot: Notch")
    for tag, (across, along) in _outlines(values, reach, is_notched).items():
        x, y = [place + np.multiply(across, width / 2), along][:: 1 if options["Orientation"] == "vertical" else -1]
        spec = {"marker": "+", "markersize": options["OutlierSize"]} | marks if tag == "Outliers" else {}
        usual = {"Box": "b", "Median": "r", "Outliers": "r"}.get(tag, "k")
        lines.append(draw_line(ax, x, y, color or usual, tag, **({"linestyle": "--"} if "Whisker" in tag else spec)))
    return lines


def _in_order(boxes: dict[str, Matrix], order: Any) -> dict[str, Matrix]:
    if sorted(names := list(boxes) if order is None else texts(order, "boxplot: GroupOrder")) != sorted(boxes):
        raise ArgumentError("boxplot: GroupOrder must name each group once.")
    return {name: boxes[name] for name in names}


@graphics_function(plain=exact_chart, watch=scene)
@quiet
def boxplot(*arguments: Any) -> Any:
    """A box of the quartiles for each column, or with ``boxplot(x, g)`` each group, with whiskers and outliers.

    The options are ``"Labels"``, ``"Notch"``, ``"Whisker"``, ``"Symbol"``, ``"OutlierSize"``, ``"Orientation"``,
    ``"Colors"``, ``"Widths"``, ``"Positions"`` and ``"GroupOrder"``. The handles have a column for each box.
    """
    ax, rest = named_axes("boxplot", arguments)
    if not rest:
        raise ArgumentError("boxplot: expected data to draw.")
    has_group = len(rest) > 1 and not isinstance(rest[1], str)
    unset = dict.fromkeys(("Labels", "Colors", "Widths", "Positions", "GroupOrder", *_LOOKS))
    pairs = [("Labels" if isinstance(x, str) and x.lower() == "label" else x) for x in rest[1 + has_group :]]
    options = named_options(
        "boxplot", pairs, **unset, Notch="off", Whisker=1.5, Symbol="+", OutlierSize=6, Orientation="vertical"
    )
    options["Orientation"] = choice("boxplot", options["Orientation"], ("vertical", "horizontal"))
    values, groups = grouped_values("boxplot", rest[0], rest[1] if has_group else None)
    boxes = _in_order(dict(zip(groups.names, groups.split(values), strict=True)), options["GroupOrder"])
    count, places = len(boxes), options["Positions"]
    places = np.arange(1.0, count + 1) if places is None else vector(places, "boxplot: Positions", count)
    labels = list(boxes) if options["Labels"] is None else texts(options["Labels"], "boxplot: Labels")
    if len(labels) != count:
        raise SizeError(f"boxplot: there are {len(labels)} labels for {count} boxes.")
    gap = np.diff(np.unique(places)).min() if np.ptp(places) else 1
    widths = vector(gap * min(0.15 * count, 0.5) if options["Widths"] is None else options["Widths"], "boxplot: Widths")
    shades = (
        options["Colors"] if isinstance(options["Colors"], str | None) else as_color_table(options["Colors"], "boxplot")
    )
    colors = [None] if shades is None else [as_color(shade, "boxplot: Colors") for shade in shades]
    for name in (name for name in _LOOKS if options[name] is not None):
        warn_skipped(name)
    ax, lines = next_axes(ax=ax), []
    for k, own in enumerate(boxes.values()):
        lines += _draw_box(ax, own, places[k], widths[k % len(widths)], colors[k % len(colors)], options)
    name, order = "X" if options["Orientation"] == "vertical" else "Y", np.argsort(places)
    ticks = {"Lim": [places.min() - gap / 2, places.max() + gap / 2], "Tick": places[order]}
    ticks["TickLabel"] = cell_of(labels[k].replace("_", r"\_") for k in order)
    set_properties("boxplot", [ax], [(name + key, value) for key, value in ticks.items()])
    return handles_of(lines).reshape(-1, count, order="F")
