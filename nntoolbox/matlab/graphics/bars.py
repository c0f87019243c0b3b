"""Bar charts."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array, as_number
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import graphics_function
from nntoolbox.drawing.canvas import fit_tightly, next_axes, refit, require_2d
from nntoolbox.drawing.scenes import scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.matlab.graphics.access import read_property, write_property
from nntoolbox.matlab.graphics.areas import add_shapes, form_group, group_data
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_color_table,
    as_pairs,
    check_count,
    is_on,
    row,
    series,
    split_data,
    take_spec,
    take_words,
    texts,
    vector,
    word,
)
from nntoolbox.matlab.graphics.forms import charts as forms
from nntoolbox.matlab.graphics.handles import named_axes, set_properties
from nntoolbox.matlab.graphics.properties import Property, data_properties, fixed, on_off, repaint, restyling
from nntoolbox.matlab.values import is_scalar, is_text_list

_STYLES = ("grouped", "group", "stacked", "stack", "hist", "histc")
_MAX_TICKED_BARS = 15


def bar_outlines(left: Any, right: Any, bottom: Any, top: Any, horizontal: bool = False) -> Array:
    left, right, bottom, top = np.broadcast_arrays(left, right, bottom, top)
    corners = [np.column_stack([left, left, right, right]), np.column_stack([bottom, top, top, bottom])]
    return np.stack(corners[::-1] if horizontal else corners, axis=2)


def reshape_bars(shapes: Any, outlines: Any, **options: Any) -> None:
    ax = require_2d("Changing bars", shapes.axes)
    shapes.set_verts(outlines, **options)
    refit(ax)


class _Bars(NamedTuple):
    """One series of bars, before their width and base are chosen."""

    middles: Array
    room: float  # the width at which neighbours touch
    bottoms: Array  # NaN for a bar that stands on the base line
    tops: Array
    horizontal: bool

    def outlines(self, width: float, base: float) -> Array:
        bottoms, reach = np.nan_to_num(self.bottoms, nan=base), self.room * width / 2
        tops = np.where(np.isnan(self.tops), bottoms, self.tops)
        return bar_outlines(self.middles - reach, self.middles + reach, bottoms, tops, self.horizontal)


def _spacing(x: Array) -> float:
    places = np.unique(x[np.isfinite(x)])
    return float(np.diff(places).min()) if len(places) > 1 else 1.0


def side_by_side(columns: list[tuple[Array, ...]], horizontal: bool) -> Iterator[_Bars]:
    count = len(columns)
    for index, (x, y) in enumerate(columns):
        room = _spacing(x) * (1 if count == 1 else min(0.8, count / (count + 1.5)) / count)
        yield _Bars(x + (index - (count - 1) / 2) * room, room, np.full(len(x), np.nan), y, horizontal)


def _stacked(columns: list[tuple[Array, ...]], horizontal: bool) -> Iterator[_Bars]:
    """Positive values pile up from the base, and negative ones down."""
    above = below = np.zeros(1)
    for x, y in columns:
        bottoms = np.where(y < 0, below, above)
        yield _Bars(x, _spacing(x), np.where(bottoms == 0, np.nan, bottoms), bottoms + y, horizontal)
        above, below = above + np.fmax(y, 0), below + np.fmin(y, 0)


def _write_bar_colors(shapes: Any, value: Any, what: str) -> None:
    state_of(shapes).properties["colors"] = as_color_table(value, what)
    repaint(shapes)


def _arranged(columns: list[tuple[Array, ...]], style: str, horizontal: bool) -> list[_Bars]:
    arranged = (_stacked if style.startswith("stack") else side_by_side)(columns, horizontal)
    shift = _spacing(columns[0][0]) / 2 if columns and style == "histc" else 0
    return [bars._replace(middles=bars.middles + shift) for bars in arranged]


def _redraw(changed: Any, what: str) -> None:
    """The series of one chart make room for each other, so all are drawn again."""
    group, columns = group_data(changed, what)
    style = word(read_property(changed, "barlayout"), what, _STYLES)
    horizontal = is_on(read_property(changed, "horizontal"), what)
    for shapes, bars in zip(group, _arranged(columns, style, horizontal), strict=True):
        chosen = (as_number(read_property(shapes, name), what) for name in ("barwidth", "basevalue"))
        state_of(shapes).properties.update(xendpoints=row(bars.middles), yendpoints=row(bars.tops))
        reshape_bars(shapes, bars.outlines(*chosen))
    remembered, places = state_of(changed.axes).properties, columns[0][0]
    if "bar places" in remembered and not np.isin(places, remembered["bar places"]).all():
        remembered["bar places"] = places[:1]
        _tick_bars(changed.axes, "y" if horizontal else "x", places, None)


def _add_bars(ax: Axes, bars: _Bars, width: float, style: str, x: Array, y: Array) -> Any:
    shapes = add_shapes(ax, bars.outlines(width, 0), "bar")
    state_of(shapes).chart_properties = {
        **data_properties(_redraw, xdata=row(x), ydata=row(y)),
        "barwidth": restyling(_redraw, width),
        "basevalue": restyling(_redraw, 0.0),
        "barlayout": restyling(_redraw, {"group": "grouped", "stack": "stacked"}.get(style, style)),
        "horizontal": restyling(_redraw, on_off(bars.horizontal)),
        "cdata": Property(_write_bar_colors, default=np.resize(state_of(shapes).properties["colors"], (len(x), 3))),
        **fixed(xendpoints=row(bars.middles), yendpoints=row(bars.tops)),
    }
    return shapes


def _tick_bars(ax: Axes, along: str, places: Array, names: Any) -> None:
    getattr(ax, f"set_{along}margin")(0.04)
    fit_tightly(ax, along)
    # Bars that are added to held ones keep the ticks of those.
    earlier = state_of(ax).properties.get("bar places", ())
    places = state_of(ax).properties["bar places"] = np.union1d(earlier, places)
    if names is not None:
        set_properties("bar", [ax], [(f"{along}tick", places), (f"{along}ticklabel", names)])
    elif len(places) <= _MAX_TICKED_BARS and (places % 1 == 0).all():
        write_property(ax, f"{along}tick", places)
    elif len(earlier):
        write_property(ax, f"{along}tickmode", "auto")


def _bar(function: str, arguments: Arguments, named: dict[str, Any]) -> Any:
    ax, rest = named_axes(function, arguments, named)
    styles, rest = take_words(rest, _STYLES)
    style, (data, rest) = styles[-1] if styles else "grouped", split_data(rest)
    check_count(function, data, (1, 2, 3), "Y, or X and Y, and perhaps a width")
    width, names = 1.0 if style.startswith("hist") else 0.8, None
    if len(data) == 3 or (len(data) == 2 and is_scalar(data[1]) and not is_scalar(data[0])):
        data, width = data[:-1], vector(data[-1], f"{function}: the width", 1)[0]
    if len(data) == 2 and (isinstance(data[0], Cell) or is_text_list(data[0])):
        names = texts(data[0], f"{function}: the names")
        data = np.arange(1.0, len(names) + 1), data[1]
    spec, rest = take_spec(rest)
    columns, pairs = series(function, data), as_pairs(function, rest, named)
    ax, horizontal = next_axes(ax=ax), function == "barh"
    arranged = _arranged(columns, style, horizontal)
    drawn = [_add_bars(ax, bars, width, style, *points) for bars, points in zip(arranged, columns, strict=True)]
    form_group(drawn, is_counted=len(data) == 1)
    if columns:
        _tick_bars(ax, "y" if horizontal else "x", np.concatenate([x for x, _ in columns]), names)
    if "color" in spec:
        pairs.insert(0, ("facecolor", spec["color"]))
    return set_properties(function, drawn, pairs)


@graphics_function(plain=forms.bars("bar"), watch=scene)
def bar(*arguments: Any, **named: Any) -> Any:
    """Draw bars: ``bar(Y)`` or ``bar(X, Y, width, colour)``; a matrix gives a group per row, or "stacked" bars."""
    return _bar("bar", arguments, named)


@graphics_function(plain=forms.bars("barh"), watch=scene)
def barh(*arguments: Any, **named: Any) -> Any:
    """As `bar`, with horizontal bars."""
    return _bar("barh", arguments, named)
