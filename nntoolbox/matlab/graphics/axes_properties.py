"""The properties of what holds a drawing: the screen, figures and axes."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing.canvas import (
    axis_names,
    color_map,
    color_table,
    contents,
    is_3d,
    make_3d,
    select_axes,
    set_scale,
    set_view,
)
from nntoolbox.drawing.colors import COLORS, default_colors
from nntoolbox.drawing.state import Artists, Axes, state_of
from nntoolbox.drawing.text import font_families
from nntoolbox.drawing.windows import latest_figure, number_of
from nntoolbox.matlab.graphics.arguments import as_color, is_on, numbers, row, texts, vector, word
from nntoolbox.matlab.graphics.properties import (
    Property,
    PropertyTable,
    colored,
    interpreted_lines,
    on_off,
    size,
    stored,
)
from nntoolbox.matlab.graphics.tree import resolve
from nntoolbox.matlab.values import to_numeric, to_text

_SCREEN = (1920, 1080)
# Pixels per inch, such that MATLAB's usual 560 x 420 window is the usual figure.
_PIXELS = 87.5


def _write_limits(name: str, ax: Axes, value: Any, what: str) -> None:
    wanted = to_numeric(value, what).astype(float).ravel()
    if len(wanted) != 2 or not wanted[0] < wanted[1]:
        raise ArgumentError(f"{what} must be two increasing numbers, got {wanted[:6]}.")
    automatic = np.isinf(wanted) | ((wanted <= 0) & (getattr(ax, f"get_{name}scale")() == "log"))
    if automatic.any():
        ax.autoscale(True, name)
        wanted = np.where(automatic, getattr(ax, f"get_{name}bound")(), wanted)
    if wanted[0] < wanted[1]:
        getattr(ax, f"set_{name}lim")(wanted[::-1] if getattr(ax, f"{name}axis").get_inverted() else wanted)


def _write_ticks(axis: Any, value: Any, what: str) -> None:
    from matplotlib.ticker import FixedLocator

    axis.set_major_locator(FixedLocator(vector(value, what).tolist()))


def _read_ticks(axis: Any) -> Any:
    low, high = sorted(axis.get_view_interval())
    slack = (high - low) * 1e-9
    return row([tick for tick in axis.get_majorticklocs() if low - slack <= tick <= high + slack])


def _write_tick_labels(axis: Any, value: Any, what: str) -> None:
    from matplotlib.ticker import FuncFormatter

    labels = interpreted_lines(value.split("|") if isinstance(value, str) else value, "tex", what) or [""]
    axis.set_major_formatter(FuncFormatter(lambda tick, index: labels[(index or 0) % len(labels)]))
    axis.set_tick_params(labelfontfamily=font_families())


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
        axis.axes.autoscale(word(value, what, ("auto", "manual")) == "auto", name)

    def write_tick_mode(axis: Any, value: Any, what: str) -> None:
        if word(value, what, ("auto", "manual")) == "auto":
            set_scale(axis.axes, name, axis.get_scale())

    def write_direction(axis: Any, value: Any, what: str) -> None:
        axis.set_inverted(word(value, what, ("normal", "reverse")) == "reverse")

    table = {
        "lim": on_axis(
            lambda axis, value, what: _write_limits(name, axis.axes, value, what),
            lambda axis: row(getattr(axis.axes, f"get_{name}bound")()),
            row([0, 1]),
        ),
        "limmode": on_axis(write_mode, default="auto"),
        "scale": on_axis(
            lambda axis, value, what: set_scale(axis.axes, name, word(value, what, ("linear", "log"))),
            lambda axis: axis.get_scale(),
        ),
        "dir": on_axis(write_direction, lambda axis: "reverse" if axis.get_inverted() else "normal"),
        "tick": on_axis(_write_ticks, _read_ticks),
        "tickmode": on_axis(write_tick_mode, default="auto"),
        "ticklabel": on_axis(
            _write_tick_labels, lambda axis: Cell(axis.major.formatter.format_ticks(np.ravel(_read_ticks(axis)))).T
        ),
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


def color_scaled(ax: Axes) -> list[Any]:
    """What takes its colours from the colour map."""
    candidates = (artist for artist in contents(ax) if hasattr(artist, "set_cmap"))
    return [
        artist for artist in candidates if artist.get_array() is not None or "values" in state_of(artist).properties
    ]


def apply_color_map(ax: Axes) -> None:
    for artist in color_scaled(ax):
        artist.set_cmap(color_map(ax))
        first = state_of(artist).properties.get("first index")
        if first is not None:
            artist.set_clim(first, first + len(color_table(ax)))


def as_color_table(value: Any, what: str) -> Array:
    table = numbers(value, what)
    if table.shape[1] != 3 or not len(table) or not ((table >= 0) & (table <= 1)).all():
        raise ArgumentError(f"{what} must have three columns of numbers from 0 to 1.")
    return table


def _write_color_map(owner: Any, value: Any, what: str) -> None:
    everywhere = owner.axes if owner is owner.figure else [owner]
    for ax in everywhere:
        state_of(ax).properties.pop("colormap", None)
    state_of(owner).properties["colormap"] = as_color_table(value, what)
    for ax in everywhere:
        apply_color_map(ax)


def _write_color_limits(ax: Axes, value: Any, what: str) -> None:
    low, high = vector(value, what, 2)
    if not low < high:
        raise ArgumentError(f"{what} must be two increasing numbers, got {low:g} and {high:g}.")
    for artist in color_scaled(ax):
        artist.set_clim(low, high)


def _write_color_order(ax: Axes, value: Any, what: str) -> None:
    state_of(ax).properties["colororder"] = as_color_table(value, what)


def _write_box(ax: Axes, value: Any, what: str) -> None:
    on = is_on(value, what)
    if not is_3d(ax):
        ax.spines[["top", "right"]].set_visible(on)
        ax.tick_params(which="both", top=on, right=on)


def _write_font_size(ax: Axes, value: Any, what: str) -> None:
    ax.tick_params(labelsize=0.9 * size(value, what))
    for text in (ax.title, *(axis_label(ax, name) for name in "xyz")):
        text.set_fontsize(size(value, what))


def _write_view(ax: Axes, value: Any, what: str) -> None:
    azimuth, elevation = vector(value, what, 2)
    if is_3d(ax) or (azimuth, elevation) != (0, 90):
        ax = make_3d(ax)
        set_view(ax, azimuth, elevation)
        if abs(elevation) == 90:
            ax.set_zticks([])
        else:
            set_scale(ax, "z", ax.get_zscale())


def _write_next_plot(ax: Axes, value: Any, what: str) -> None:
    state_of(ax).is_held = word(value, what, ("add", "replace", "replacechildren", "replaceall")) == "add"


def _write_aspect(ax: Axes, value: Any, what: str) -> None:
    x, y, z = vector(value, what, 3)
    if not min(x, y, z) > 0:
        raise ArgumentError(f"{what} must be three positive numbers.")
    ax.set_aspect("equal" if is_3d(ax) else x / y)


def _write_window(figure: Any, value: Any, what: str) -> None:
    extent = vector(value, what, 4)[2:]
    units = to_text(state_of(figure).properties.get("units", "pixels")).lower()
    per_inch = {"no": _PIXELS / np.array(_SCREEN), "in": 1, "ce": 2.54, "po": 72, "ch": np.array([16, 6.5])}
    figure.set_size_inches(np.nan_to_num(extent / per_inch.get(units[:2], _PIXELS)).clip(2, 20))


def _write_name(figure: Any, value: Any, what: str) -> None:
    figure.canvas.manager.set_window_title(" ".join(texts(value, what)))


def _read_window(figure: Any) -> Any:
    return state_of(figure).properties.get("position", row([680, 558, *(figure.get_size_inches() * _PIXELS).round()]))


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
        lambda ax, value, what: ax.set_position(vector(value, what, 4)), lambda ax: row(ax.get_position().bounds)
    ),
    "nextplot": Property(_write_next_plot, lambda ax: "add" if state_of(ax).is_held else "replace"),
    "colororder": Property(_write_color_order, default=np.array(COLORS)),
    "colororderindex": Property(
        lambda ax, value, what: setattr(state_of(ax), "colors_used", int(size(value, what)) - 1),
        lambda ax: state_of(ax).colors_used + 1.0,
    ),
    "colormap": Property(_write_color_map, lambda ax: color_table(ax).copy()),
    "clim": Property(_write_color_limits, lambda ax: row([(0, 1), *(a.get_clim() for a in color_scaled(ax))][-1])),
    "view": Property(_write_view, lambda ax: row([ax.azim + 90, ax.elev] if is_3d(ax) else [0, 90])),
    "dataaspectratio": Property(_write_aspect, default=np.ones((1, 3))),
}
FIGURE: PropertyTable = {
    "name": Property(_write_name),
    "number": Property(None, lambda figure: float(number_of(figure))),
    "color": colored("facecolor"),
    "position": Property(_write_window, _read_window),
    "outerposition": Property(_write_window, _read_window),
    "units": stored("pixels"),
    "colormap": Property(_write_color_map, default=default_colors()),
    "currentaxes": Property(
        lambda figure, value, what: select_axes(resolve(value, what)[0]),
        lambda figure: Artists([figure.gca()] if figure.axes else []),
    ),
    # These describe the window, and make no difference to the picture.
    **dict.fromkeys(("visible", "numbertitle", "resize", "doublebuffer"), stored("on")),
    **dict.fromkeys(("menubar", "toolbar", "windowstyle", "windowstate", "renderer"), stored()),
}
SCREEN: PropertyTable = {
    "screensize": Property(None, default=row([1, 1, *_SCREEN])),
    "currentfigure": Property(None, lambda root: Artists(filter(None, [latest_figure()]))),
    "units": stored("pixels"),
}
