"""Charts of a matrix, cell by cell: heat maps and confusion charts."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.drawing.canvas import Z_ORDER, color_table, next_axes, remove
from nntoolbox.drawing.colors import BLUE, gradient
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.text import literal, name_ticks
from nntoolbox.matlab.base.arguments import choice, quiet, take_option
from nntoolbox.matlab.base.formatting import sprintf
from nntoolbox.matlab.graphics.arguments import as_color, as_pairs, is_on, split_data, texts
from nntoolbox.matlab.graphics.axes_properties import AXES
from nntoolbox.matlab.graphics.color_maps import colorbar, colormap
from nntoolbox.matlab.graphics.forms.sketch import exact_chart
from nntoolbox.matlab.graphics.handles import Handle, handle_of, set_properties
from nntoolbox.matlab.graphics.images import imagesc
from nntoolbox.matlab.graphics.labels import title, xlabel, ylabel
from nntoolbox.matlab.graphics.limits import caxis
from nntoolbox.matlab.graphics.properties import Property
from nntoolbox.matlab.graphics.windows import figure
from nntoolbox.matlab.statistics.confusion import confusionmat
from nntoolbox.matlab.statistics.groups import groups_of
from nntoolbox.matlab.statistics.inputs import observations, real_matrix, real_vector, rows_of
from nntoolbox.matlab.tables.parts import chosen_names
from nntoolbox.matlab.values import Matrix, Table, cell_of, is_cell_or_strings, is_vector, normalized

_MOST_LABELLED = 900
_ORANGE = (0.85, 0.325, 0.098)
_NORMALIZATIONS = {"absolute": None, "row-normalized": 1, "column-normalized": 0, "total-normalized": (0, 1)}


def _labelling(label: Callable[..., Any]) -> Property:
    return Property(lambda ax, value, what: label(handle_of(ax), value))


_LABELS = {"title": _labelling(title), "xlabel": _labelling(xlabel), "ylabel": _labelling(ylabel)}


def _chart(function: str, ax: Axes, draw: Callable[[Axes], list[Any]], fixed: dict[str, Property], **own: Any) -> None:
    """Make the axes a chart that is drawn again whenever one of its `own` properties is set."""

    def redraw(ax: Axes, value: Any = None, what: str = function) -> None:
        old, state_of(ax).properties["drawn"] = state_of(ax).properties.get("drawn", ()), draw(ax)
        for artist in old:
            remove(artist)

    state_of(ax).properties.update(own)
    state_of(ax).chart_properties = _LABELS | fixed | dict.fromkeys(own, Property(redraw))
    redraw(ax)


def _after_figure(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The figure to draw in may stand first."""
    if not (arguments and isinstance(arguments[0], Handle)):
        return arguments
    figure(arguments[0])
    return arguments[1:]


def _name_ticks(axis: Any, names: Sequence[str], count: int, what: str) -> None:
    if len(names) != count:
        raise SizeError(f"{what}: there are {len(names)} labels for {count} rows or columns.")
    name_ticks(axis, names)
    is_crowded = axis.axis_name == "x" and count * max(map(len, names)) > 50
    axis.set_tick_params(length=0, labelrotation=45 * is_crowded)


def _write_cells(ax: Axes, labels: Matrix, colors: Matrix, left: float = 1, top: float = 1) -> list[Any]:
    """In black or white, whichever shows on each cell's colour."""
    is_dark = colors[..., :3] @ [0.3, 0.59, 0.11] < 0.5
    style = {"ha": "center", "va": "center", "fontsize": 9 if max(labels.shape) < 11 else 6, "zorder": Z_ORDER + 1}
    cells = [(i, j, label) for (i, j), label in np.ndenumerate(labels) if label and labels.size <= _MOST_LABELLED]
    return [
        ax.text(left + j, top + i, literal(label), color="w" if is_dark[i, j] else "k", **style)
        for i, j, label in cells
    ]


def _draw_heatmap(ax: Axes) -> list[Any]:
    own = state_of(ax).properties
    data, table = real_matrix(own["colordata"], "heatmap: the data"), color_table(ax)
    for axis, name, count in zip((ax.yaxis, ax.xaxis), "yx", data.shape, strict=True):
        _name_ticks(axis, texts(own.get(f"{name}displaylabels") or own[f"{name}data"], "heatmap"), count, "heatmap")
    if isinstance(color := own["celllabelcolor"], str) and color == "none":
        return []
    low, high = np.ravel(caxis(handle_of(ax)))
    rows = np.nan_to_num(np.clip((data - low) / (high - low), 0, 1) * (len(table) - 1)).astype(int)
    labels = np.array([[sprintf(own["celllabelformat"], value) for value in row] for row in data.tolist()], object)
    written = _write_cells(ax, labels, table[rows])
    for text in written if not isinstance(color, str) or color != "auto" else ():
        text.set_color(as_color(color, "heatmap: CellLabelColor"))
    return written


def _recoloring(name: str) -> Property:
    """A property of all axes, which here changes the colours of the numbers too."""
    usual: Any = AXES[name]

    def write(ax: Axes, value: Any, what: str) -> None:
        usual.write(ax, value, what)
        set_properties("heatmap", [ax], [("CellLabelFormat", state_of(ax).properties["celllabelformat"])])

    return Property(write, usual.read)


def _show_colorbar(ax: Axes, value: Any, what: str) -> None:
    colorbar(handle_of(ax), *([] if is_on(value, what) else ["off"]))


def _cross_table(table: Table, xvar: Any, yvar: Any, *pairs: Any) -> tuple[Any, ...]:
    """The arguments of `heatmap` that show a table by two of its variables."""
    pairs, shown = take_option(pairs, "ColorVariable")
    pairs, method = take_option(pairs, "ColorMethod", "count" if shown is None else "mean")
    methods: dict[str, Any] = {"count": len, "mean": np.mean, "median": np.median, "sum": np.sum}
    method = choice("heatmap", method, ["count"] if shown is None else methods)
    names = [chosen_names(table, which)[0] for which in (xvar, yvar, xvar if shown is None else shown)]
    x, y = (groups_of(vars(table)[name], f"heatmap: {name}") for name in names[:2])
    values = np.ones(len(x.codes)) if shown is None else real_vector(vars(table)[names[2]], "heatmap: ColorVariable")
    known = values == values
    cells = [
        [values[known & (y.codes == i) & (x.codes == j)] for j in range(len(x.names))] for i in range(len(y.names))
    ]
    data = [
        [methods[method](own) if len(own) or method in ("count", "sum") else np.nan for own in row] for row in cells
    ]
    heading = f"Count of {names[1]} vs. {names[0]}" if method == "count" else f"{method.title()} of {names[2]}"
    return cell_of(x.names), cell_of(y.names), data, "Title", heading, "XLabel", names[0], "YLabel", names[1], *pairs


@graphics_function(plain=exact_chart, watch=scene)
@quiet
def heatmap(*arguments: Any, **named: Any) -> Any:
    """``heatmap(C)`` or ``heatmap(xvalues, yvalues, C)``: a matrix in colours, with its numbers.

    ``heatmap(T, xvar, yvar)`` counts a table's rows, or gives a ``"ColorVariable"`` by its ``"ColorMethod"``.
    Its properties include ``Title``, ``XLabel``, ``XDisplayLabels``, ``Colormap``, ``ColorLimits``,
    ``ColorbarVisible``, ``CellLabelFormat`` and ``CellLabelColor``.
    """
    arguments = _after_figure(arguments)
    is_table = len(arguments) > 2 and isinstance(arguments[0], Table)
    given, rest = split_data(_cross_table(*arguments) if is_table else arguments)
    if len(given) not in (1, 3):
        raise ArgumentError("heatmap: expected a matrix, perhaps after the names of its columns and of its rows.")
    data, pairs = observations(given[-1], "heatmap: the matrix"), as_pairs("heatmap", rest, named)
    x, y = (_names(names) for names in given[:2]) if given[1:] else (_names(np.arange(n) + 1) for n in data.shape[::-1])
    ax = imagesc(data).artist.axes
    colormap(handle_of(ax), gradient((0.9, 0.945, 0.974), BLUE))
    _show_colorbar(ax, "on", "heatmap")
    fixed = {
        "colormap": _recoloring("colormap"),
        "colorlimits": _recoloring("clim"),
        "colorbarvisible": Property(_show_colorbar),
    }
    _chart(
        "heatmap", ax, _draw_heatmap, fixed, colordata=data, xdata=x, ydata=y, xdisplaylabels="", ydisplaylabels="",
        celllabelformat="%0.4g", celllabelcolor="auto",
    )  # fmt: skip
    state_of(ax).chart_properties = {
        **state_of(ax).chart_properties,
        "colordata": Property(None, lambda ax: data.copy()),
    }
    return set_properties("heatmap", [ax], pairs)


def _names(labels: Any) -> Any:
    groups = groups_of(labels, "The labels of a chart")
    return cell_of((groups.names[code] if code >= 0 else "" for code in groups.codes), (-1, 1))


def _normalized(counts: Matrix, how: str) -> Matrix:
    return counts if how == "absolute" else counts / counts.sum(axis=_NORMALIZATIONS[how], keepdims=True)


def _draw_block(
    ax: Axes, values: Matrix, is_right: Matrix, is_share: bool, left: float = 1, top: float = 1
) -> list[Any]:
    own, values = state_of(ax).properties, np.nan_to_num(values)
    right, wrong = (as_color(own[name], f"confusionchart: {name}") for name in ("diagonalcolor", "offdiagonalcolor"))
    strength = np.where(values > 0, 0.1 + 0.9 * values / values.max(), 0)[..., np.newaxis]
    colors = 1 - strength * (1 - np.where(is_right[..., np.newaxis], right, wrong))
    x, y = (start - 0.5 + np.arange(count + 1) for start, count in zip((left, top), values.shape[::-1], strict=True))
    mesh = ax.pcolormesh(x, y, colors.clip(0, 1), edgecolors="0.6", linewidth=0.4, zorder=Z_ORDER)
    labels = [["" if not n else f"{n:.1%}" if is_share else f"{n:.10g}" for n in row] for row in values]
    return [mesh, *_write_cells(ax, np.array(labels, object), colors, left, top)]


@quiet
def _draw_confusion(ax: Axes) -> list[Any]:
    own = state_of(ax).properties
    counts, size = own["counts"], len(own["counts"])
    how = choice("confusionchart", own["normalization"], _NORMALIZATIONS)
    ways = [choice("confusionchart", own[name], ["off", *_NORMALIZATIONS]) for name in ("columnsummary", "rowsummary")]
    drawn, ends = _draw_block(ax, _normalized(counts, how), np.eye(size, dtype=bool), how != "absolute"), [0.0, 0.0]
    for axis, way in enumerate(ways):
        if way != "off":
            parts = np.stack([counts.diagonal(), counts.sum(axis) - counts.diagonal()], axis)
            is_right, corner = np.indices(parts.shape)[axis] == 0, (size + 1.3, 1) if axis else (1, size + 1.3)
            drawn += _draw_block(ax, _normalized(parts, way), is_right, way != "absolute", *corner)
            ends[axis] = 2.3
    for axis in (ax.xaxis, ax.yaxis):
        _name_ticks(axis, texts(_names(own["classes"]), "confusionchart"), size, "confusionchart")
    ax.set(xlim=(0.5, size + 0.5 + ends[1]), ylim=(size + 0.5 + ends[0], 0.5))
    return drawn


@quiet
def _shown_values(ax: Axes) -> Any:
    own = state_of(ax).properties
    return normalized(
        _normalized(own["counts"].copy(), choice("confusionchart", own["normalization"], _NORMALIZATIONS))
    )


def _sorted_counts(known: Any, predicted: Any) -> Any:
    """A chart has names in alphabetical order, where `confusionmat` has them as they appear."""
    counts, classes = confusionmat(known, predicted, nargout=2)
    if not is_cell_or_strings(classes):
        return counts, classes
    order = np.argsort(texts(classes, "confusionchart: the classes"))
    return np.atleast_2d(counts)[np.ix_(order, order)], rows_of(classes, order)


@graphics_function(plain=exact_chart, watch=scene)
def confusionchart(*arguments: Any, **named: Any) -> Any:
    """Draw the counts of true against predicted classes, from two vectors, or from a matrix and perhaps its classes.

    Its properties include ``Title``, ``Normalization``, ``RowSummary``, ``ColumnSummary`` and ``NormalizedValues``.
    """
    given, rest = split_data(_after_figure(arguments))
    if len(given) not in (1, 2):
        raise ArgumentError("confusionchart: expected the true and the predicted classes, or a confusion matrix.")
    if len(given) == 2 and is_vector(given[0]):
        given = _sorted_counts(*given)
    counts, pairs = observations(given[0], "confusionchart: the matrix"), as_pairs("confusionchart", rest, named)
    if len(counts) != counts.shape[1] or not (counts >= 0).all():
        raise ArgumentError("confusionchart: a confusion matrix is square, with no NaN and nothing negative.")
    classes, ax = given[1] if given[1:] else normalized(np.arange(1.0, len(counts) + 1)[:, np.newaxis]), next_axes()
    state_of(ax).properties.update(counts=counts, classes=classes)
    fixed = {"normalizedvalues": Property(None, _shown_values), "classlabels": Property(None, lambda ax: classes)}
    _chart(
        "confusionchart", ax, _draw_confusion, fixed, normalization="absolute", rowsummary="off", columnsummary="off",
        diagonalcolor=BLUE, offdiagonalcolor=_ORANGE,
    )  # fmt: skip
    return set_properties("confusionchart", [ax], [("XLabel", "Predicted Class"), ("YLabel", "True Class"), *pairs])
