"""The properties of what holds a drawing: the screen, figures and axes."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import (
    axis_names,
    color_table,
    is_3d,
    make_3d,
    select_axes,
    set_scale,
    set_view,
)
from nntoolbox.drawing.colors import COLORS, default_colors
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.text import font_families, plain_dashes
from nntoolbox.drawing.windows import latest_figure, number_of
from nntoolbox.matlab.graphics.arguments import (
    as_color,
    as_color_table,
    is_on,
    listed,
    row,
    texts,
    vector,
    warn_skipped,
    word,
)
from nntoolbox.matlab.graphics.color_scale import apply_color_limits, apply_color_map, color_limits
from nntoolbox.matlab.graphics.properties import (
    Property,
    PropertyTable,
    colored,
    fixed,
    interpreted_lines,
    on_off,
    size,
    stored,
)
from nntoolbox.matlab.graphics.tree import resolve
from nntoolbox.matlab.values import to_numeric

_SCREEN = (1920, 1080)
# Pixels per inch, such that MATLAB's usual 560 x 420 window is the usual figure.
PIXELS_PER_INCH = 87.5
_PER_INCH: dict[str, Any] = {
    "pixels": PIXELS_PER_INCH,
    "inches": 1,
    "centimeters": 2.54,
    "points": 72,
    "characters": (16, 6.5),
}
_UNITS = ("normalized", *_PER_INCH)


def _is_automatic(value: Any, what: str) -> bool:
    return word(value, what, ("auto", "manual")) == "auto"


def _mode(is_automatic: bool) -> str:
    return "auto" if is_automatic else "manual"


def _increasing_pair(value: Any, what: str) -> Array:
    given = to_numeric(value, what).ravel()
    pair = given.real.astype(float)
    if len(pair) != 2 or np.iscomplex(given).any() or not pair[0] < pair[1]:
        raise ArgumentError(f"{what} must be two increasing numbers, got {listed(pair)}.")
    return pair


def _write_limits(name: str, ax: Axes, value: Any, what: str) -> None:
    from nntoolbox.drawing.axes_classes import HalfAutomatic

    wanted = _increasing_pair(value, what)
    automatic = np.isinf(wanted) | ((wanted <= 0) & (getattr(ax, f"get_{name}scale")() == "log"))
    state_of(ax).properties[f"{name} ends"] = np.where(automatic, np.nan, wanted) if automatic.any() else None
    if automatic.any():
        ax.autoscale(True, name)
        wanted = np.where(automatic, getattr(ax, f"get_{name}bound")(), wanted)
    for linked in state_of(ax).properties.get(f"linked {name}", [ax]) if wanted[0] < wanted[1] else ():
        getattr(linked, f"set_{name}lim")(wanted[::-1] if getattr(linked, f"{name}axis").get_inverted() else wanted)
    # Other axes, such as a second y axis, cannot keep one end while the other follows the data.
    if automatic.any() and isinstance(ax, HalfAutomatic):
        getattr(ax, f"set_autoscale{name}_on")(True)


def _write_ticks(axis: Any, value: Any, what: str) -> None:
    from matplotlib.ticker import FixedLocator

    axis.set_major_locator(FixedLocator(vector(value, what).tolist()))


def _ticks(axis: Any) -> Array:
    """All the ticks that were chosen, or the automatic ones within the limits; matplotlib has more beyond them."""
    ticks, (low, high) = np.asarray(axis.get_majorticklocs(), float), sorted(axis.get_view_interval())
    if _read_tick_mode(axis) == "manual":
        return ticks
    start, end, *places = axis.get_transform().transform(np.r_[low, high, ticks])
    return np.asarray(ticks[abs(np.array(places) - (start + end) / 2) <= (end - start) * (0.5 + 1e-9)])


def _read_ticks(axis: Any) -> Any:
    return row(_ticks(axis))


def _write_tick_labels(axis: Any, value: Any, what: str) -> None:
    from matplotlib.ticker import FuncFormatter

    given = texts(value.split("|") if isinstance(value, str) else value, what)
    labels = interpreted_lines(given, "tex", what) or [""]
    # Labels are written for the ticks of this moment, but automatic ticks would change with the layout.
    if any(labels) and len(labels) == len(_ticks(axis)):
        _write_ticks(axis, _ticks(axis), what)

    def label(tick: float, _: int | None) -> str:
        ticks = _ticks(axis)
        return labels[int(np.argmin(abs(ticks - tick))) % len(labels)] if len(ticks) else ""

    axis.set_major_formatter(FuncFormatter(label))
    state_of(axis.get_major_formatter()).properties["labels"] = given
    axis.set_tick_params(labelfontfamily=font_families("".join(labels)))


def _write_tick_mode(axis: Any, value: Any, what: str) -> None:
    from nntoolbox.drawing.ticks import automatic_places

    if _is_automatic(value, what):
        automatic_places(axis)
    else:
        _write_ticks(axis, _read_ticks(axis), what)


def _read_tick_mode(axis: Any) -> str:
    from matplotlib.ticker import FixedLocator

    return _mode(not isinstance(axis.get_major_locator(), FixedLocator))


def _write_label_mode(axis: Any, value: Any, what: str) -> None:
    from nntoolbox.drawing.ticks import automatic_labels

    if _is_automatic(value, what):
        automatic_labels(axis)
    else:
        _write_tick_labels(axis, _read_tick_labels(axis), what)


def _read_label_mode(axis: Any) -> str:
    from matplotlib.ticker import FuncFormatter

    return _mode(not isinstance(axis.get_major_formatter(), FuncFormatter))


def _read_tick_labels(axis: Any) -> Any:
    formatter = axis.get_major_formatter()
    labels = state_of(formatter).properties.get("labels") or formatter.format_ticks(_ticks(axis))
    if not any(labels):
        return np.empty((0, 0))
    return Cell([plain_dashes(label) if label.startswith("−") else label for label in labels]).T


def _write_grid(axis: Any, value: Any, what: str, which: str) -> None:
    if which == "minor" and is_on(value, what):
        axis.minorticks_on()
        axis.grid(True, which=which, linestyle=":")
    else:
        axis.grid(is_on(value, what), which=which)


def _write_axis_color(axis: Any, value: Any, what: str) -> None:
    axis.set_tick_params(colors=as_color(value, what))
    axis.label.set_color(as_color(value, what))


def _axis_properties(name: str) -> PropertyTable:
    def on_axis(write: Any, read: Any = None, default: Any = "") -> Property:
        """A property of one axis. 2-D axes have no z axis, so they only remember what is set for it."""
        return Property(
            lambda ax, value, what: name in axis_names(ax) and write(getattr(ax, f"{name}axis"), value, what),
            read and (lambda ax: read(getattr(ax, f"{name}axis")) if name in axis_names(ax) else default),
            default,
        )

    def write_mode(axis: Any, value: Any, what: str) -> None:
        axis.axes.autoscale_view()
        state_of(axis.axes).properties.pop(f"{name} ends", None)
        axis.axes.autoscale(_is_automatic(value, what), name)

    def write_direction(axis: Any, value: Any, what: str) -> None:
        axis.set_inverted(word(value, what, ("normal", "reverse")) == "reverse")

    table = {
        "lim": on_axis(
            lambda axis, value, what: _write_limits(name, axis.axes, value, what),
            lambda axis: row(getattr(axis.axes, f"get_{name}bound")()),
            row([0, 1]),
        ),
        "limmode": on_axis(write_mode, lambda axis: _mode(getattr(axis.axes, f"get_autoscale{name}_on")()), "auto"),
        "scale": on_axis(
            lambda axis, value, what: set_scale(axis.axes, name, word(value, what, ("linear", "log"))),
            lambda axis: axis.get_scale(),
            "linear",
        ),
        "dir": on_axis(write_direction, lambda axis: "reverse" if axis.get_inverted() else "normal", "normal"),
        "tick": on_axis(_write_ticks, _read_ticks),
        "tickmode": on_axis(_write_tick_mode, _read_tick_mode, "auto"),
        "ticklabel": on_axis(_write_tick_labels, _read_tick_labels),
        "ticklabelmode": on_axis(_write_label_mode, _read_label_mode, "auto"),
        "ticklabelrotation": on_axis(
            lambda axis, value, what: axis.set_tick_params(labelrotation=vector(value, what, 1)[0]), default=0.0
        ),
        "grid": on_axis(lambda axis, value, what: _write_grid(axis, value, what, "major"), default="off"),
        "minorgrid": on_axis(lambda axis, value, what: _write_grid(axis, value, what, "minor"), default="off"),
        "color": on_axis(_write_axis_color, default=np.zeros((1, 3))),
        "label": Property(None, lambda ax: Artists([axis_label(ax, name)])),
    }
    return {name + key: entry for key, entry in table.items()}


def axis_label(ax: Axes, name: str) -> Any:
    if name == "x" and state_of(ax).sides:
        return state_of(ax).sides[0].xaxis.label
    if name in axis_names(ax):
        return getattr(ax, f"{name}axis").label
    from matplotlib.text import Text

    # Seen from above, as 2-D axes are, the z label exists but does not show.
    hidden = state_of(ax).properties.setdefault("hidden label", Text())
    hidden.set_figure(ax.figure)
    return hidden


def _write_color_map(owner: Any, value: Any, what: str) -> None:
    everywhere = owner.axes if owner is owner.figure else [owner]
    for ax in everywhere:
        state_of(ax).properties.pop("colormap", None)
    state_of(owner).properties["colormap"] = as_color_table(value, what)
    for ax in everywhere:
        apply_color_map(ax)


def _write_color_limits(ax: Axes, value: Any, what: str) -> None:
    low, high = _limits_or_automatic(value, what, color_limits(ax))
    state_of(ax).properties["color limits"] = low, high
    apply_color_limits(ax)


def _limits_or_automatic(value: Any, what: str, automatic: Any) -> Array:
    wanted = _increasing_pair(value, what)
    return _increasing_pair(np.where(np.isinf(wanted), automatic, wanted), what)


def _write_color_mode(ax: Axes, value: Any, what: str) -> None:
    state_of(ax).properties["color limits"] = None if _is_automatic(value, what) else color_limits(ax)
    apply_color_limits(ax)


def _write_color_order(ax: Axes, value: Any, what: str) -> None:
    state_of(ax).properties["colororder"] = as_color_table(value, what)


def _write_box(ax: Axes, value: Any, what: str) -> None:
    on = is_on(value, what)
    if is_3d(ax):
        warn_skipped("box")
    else:
        ax.spines[["top", "right"]].set_visible(on)
        ax.tick_params(which="both", top=on, right=on)


def _write_font_size(ax: Axes, value: Any, what: str) -> None:
    ax.tick_params(labelsize=0.9 * size(value, what))
    for text in (ax.title, *(axis_label(ax, name) for name in "xyz")):
        text.set_fontsize(size(value, what))


def _write_view(ax: Axes, value: Any, what: str) -> None:
    azimuth, elevation = vector(value, what, 2)
    if is_3d(ax) or (azimuth, elevation) != (0, 90):
        set_view(make_3d(ax), azimuth, elevation)


def _write_next_plot(ax: Axes, value: Any, what: str) -> None:
    chosen = word(value, what, ("add", "replace", "replacechildren", "replaceall"))
    state_of(ax).is_held, state_of(ax).properties["keeps settings"] = chosen == "add", chosen == "replacechildren"


def _read_next_plot(ax: Axes) -> str:
    state = state_of(ax)
    return "add" if state.is_held else "replacechildren" if state.properties.get("keeps settings") else "replace"


def _side(name: str, sides: tuple[str, str]) -> Property:
    """Which side of the axes has the labels of one axis."""

    def write(ax: Axes, value: Any, what: str) -> None:
        side, axis = word(value, what, (*sides, "origin")), getattr(ax, f"{name}axis")
        if side == "origin" or is_3d(ax):
            warn_skipped(f"{name}axislocation")
        else:
            axis.set_label_position(side)
            axis.set_tick_params(**{f"label{each}": each == side for each in sides})

    return Property(write, lambda ax: sides[0] if is_3d(ax) else getattr(ax, f"{name}axis").get_label_position())


def _write_box_shape(ax: Axes, value: Any, what: str) -> None:
    x, y, z = vector(value, what, 3)
    if not min(x, y, z) > 0:
        raise ArgumentError(f"{what} must be three positive numbers.")
    ax.set_box_aspect((x, y, z) if is_3d(ax) else y / x)


def _read_box_shape(ax: Axes) -> Any:
    width, height = ax.get_position().size * ax.figure.get_size_inches()
    sides = np.array(ax.get_box_aspect() if is_3d(ax) else [width, height, min(width, height)])
    return row((sides / sides.max()).round(4))


def _write_aspect(ax: Axes, value: Any, what: str) -> None:
    x, y, z = vector(value, what, 3)
    if not min(x, y, z) > 0:
        raise ArgumentError(f"{what} must be three positive numbers.")
    ax.set_aspect("equal" if is_3d(ax) else x / y)


def _write_aspect_mode(ax: Axes, value: Any, what: str) -> None:
    if _is_automatic(value, what):
        ax.set_aspect("auto")
    elif ax.get_aspect() == "auto":
        warn_skipped("dataaspectratiomode")


def _per_inch(artist: Any, default: str, parent_inches: Any) -> Array:
    """How many of an object's Units make an inch, for each of left, bottom, width and height."""
    units = word(state_of(artist).properties.get("units", default), "Units", _UNITS)
    return np.resize(1 / np.asarray(parent_inches) if units == "normalized" else _PER_INCH[units], 4)


def _figure_size(ax: Axes) -> Array:
    """In the Units of the axes."""
    inches = ax.figure.get_size_inches()
    return np.asarray(np.resize(inches, 4) * _per_inch(ax, "normalized", inches))


def _per_screen_inch(artist: Any) -> Array:
    return _per_inch(artist, "pixels", np.divide(_SCREEN, PIXELS_PER_INCH))


def _read_screen(screen: Any) -> Any:
    box = np.array([0, 0, *_SCREEN]) / PIXELS_PER_INCH * _per_screen_inch(screen)
    return row([1, 1, *_SCREEN] if np.allclose(box[2:], _SCREEN) else box)


def _write_window(figure: Any, value: Any, what: str) -> None:
    inches = state_of(figure).properties["window"] = vector(value, what, 4) / _per_screen_inch(figure)
    figure.set_size_inches(np.nan_to_num(inches[2:]).clip(2, 20))


def _write_hidden(figure: Any, value: Any, what: str) -> None:
    state_of(figure).is_hidden, figure.stale = not is_on(value, what), True


def _write_name(figure: Any, value: Any, what: str) -> None:
    figure.canvas.manager.set_window_title(" ".join(texts(value, what)))


def _read_window(figure: Any) -> Any:
    inches = state_of(figure).properties.get(
        "window", [680 / PIXELS_PER_INCH, 558 / PIXELS_PER_INCH, *figure.get_size_inches()]
    )
    return row((inches * _per_screen_inch(figure)).round(9))


AXES: PropertyTable = {
    **{key: entry for name in "xyz" for key, entry in _axis_properties(name).items()},
    "title": Property(None, lambda ax: Artists([ax.title])),
    # That of a colour bar.
    "label": Property(None, lambda ax: Artists([ax.yaxis.label])),
    "color": colored("facecolor"),
    "box": Property(_write_box, default="on"),
    "visible": Property(lambda ax, value, what: ax.axis(on_off(is_on(value, what))), default="on"),
    "fontsize": Property(_write_font_size, default=10.0),
    "linewidth": Property(lambda ax, value, what: ax.spines[:].set_linewidth(size(value, what)), default=0.5),
    "tickdir": Property(
        lambda ax, value, what: ax.tick_params(direction=word(value, what, ("in", "out"))), default="in"
    ),
    "position": Property(
        lambda ax, value, what: ax.set_position(vector(value, what, 4) / _figure_size(ax)),
        lambda ax: row(ax.get_position().bounds * _figure_size(ax)),
    ),
    "units": Property(lambda ax, value, what: word(value, what, _UNITS), default="normalized"),
    "nextplot": Property(_write_next_plot, _read_next_plot),
    "xaxislocation": _side("x", ("bottom", "top")),
    "yaxislocation": _side("y", ("left", "right")),
    "plotboxaspectratio": Property(_write_box_shape, _read_box_shape),
    "colororder": Property(_write_color_order, default=np.array(COLORS)),
    "colororderindex": Property(
        lambda ax, value, what: setattr(state_of(ax), "colors_used", int(size(value, what)) - 1),
        lambda ax: state_of(ax).colors_used + 1.0,
    ),
    "colormap": Property(_write_color_map, lambda ax: color_table(ax).copy()),
    "clim": Property(_write_color_limits, lambda ax: row(color_limits(ax))),
    "climmode": Property(_write_color_mode, lambda ax: _mode(not state_of(ax).properties.get("color limits"))),
    "view": Property(_write_view, lambda ax: row([ax.azim + 90, ax.elev] if is_3d(ax) else [0, 90])),
    "dataaspectratio": Property(_write_aspect, default=np.ones((1, 3))),
    "dataaspectratiomode": Property(_write_aspect_mode, lambda ax: _mode(ax.get_aspect() == "auto")),
}
FIGURE: PropertyTable = {
    "name": Property(_write_name),
    "number": Property(None, lambda figure: float(number_of(figure))),
    "color": colored("facecolor"),
    "position": Property(_write_window, _read_window),
    "outerposition": Property(_write_window, _read_window),
    "units": Property(lambda figure, value, what: word(value, what, _UNITS), default="pixels"),
    "nextplot": Property(lambda figure, value, what: word(value, what, ("add", "replacechildren")), default="add"),
    "colormap": Property(_write_color_map, default=default_colors()),
    "currentaxes": Property(
        lambda figure, value, what: select_axes(resolve(value, what)[0]),
        lambda figure: Artists([figure.gca()] if figure.axes else []),
    ),
    "visible": Property(_write_hidden, lambda figure: on_off(not state_of(figure).is_hidden)),
    # These describe the window, and make no difference to the picture.
    **dict.fromkeys(("numbertitle", "resize", "doublebuffer"), stored("on")),
    **dict.fromkeys(("menubar", "toolbar", "windowstyle", "windowstate", "renderer"), stored()),
}
SCREEN: PropertyTable = {
    **fixed(visible="on"),
    "screensize": Property(None, _read_screen),
    "currentfigure": Property(None, lambda root: Artists(filter(None, [latest_figure()]))),
    "units": Property(lambda screen, value, what: word(value, what, _UNITS), default="pixels"),
}
