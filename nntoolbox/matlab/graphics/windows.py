"""Figures and axes: opening, choosing, holding and clearing them."""

from __future__ import annotations

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import add_axes, clear_figure, select_axes
from nntoolbox.drawing.figures import keep_snapshots, refresh
from nntoolbox.drawing.scenes import clearing_scene, extent_of, opening_scene, scene
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import (
    FIGURE_INCHES,
    current_figure,
    latest_figure,
    number_of,
    open_figures,
    select_figure,
)
from nntoolbox.matlab.graphics.arguments import (
    Arguments,
    as_pairs,
    check_count,
    split_data,
    take_words,
    word,
)
from nntoolbox.matlab.graphics.forms import windows as forms
from nntoolbox.matlab.graphics.handles import Handle, handle_of, set_properties, target_axes, target_figure
from nntoolbox.matlab.graphics.objects import destroy
from nntoolbox.matlab.graphics.tree import are_handles, kind_of, one_object, resolve
from nntoolbox.matlab.values import is_empty
from nntoolbox.plain.scenes import overlap

# Fitting more panels than this around their labels takes long and leaves no room for the plots.
_MAX_FITTED_PANELS = 30


@graphics_function(plain=forms.figure, watch=scene)
def figure(*arguments: Any, **named: Any) -> Any:
    """Open a new figure, or make figure `n` current: ``figure()``, ``figure(n)``, ``figure("Name", text)``."""
    number = None
    if len(arguments) % 2:
        first, arguments = arguments[0], arguments[1:]
        if isinstance(first, str) and first.isdigit():
            first = int(first)
        is_object = are_handles(first) and not isinstance(first, Handle)
        number = (
            number_of(one_object(first, "figure: h", "figure"))
            if is_object
            else as_count(first, "figure: the number", 1)
        )
    pairs = as_pairs("figure", arguments, named)
    return set_properties("figure", [select_figure(number)], sorted(pairs, key=lambda pair: pair[0].lower() != "units"))


@graphics_function(shows=True, plain=forms.gcf, watch=scene)
def gcf() -> Handle:
    """The current figure, which is opened if there is none."""
    return handle_of(current_figure())


@graphics_function()
def groot() -> Handle:
    """The screen, which is the parent of every figure."""
    return Handle(0)


@graphics_function(shows=True, plain=forms.gca, watch=scene)
def gca() -> Handle:
    """The current axes, which are made if there are none."""
    return handle_of(canvas.current_axes())


@graphics_function(plain=forms.axes, watch=opening_scene)
def axes(*arguments: Any, **named: Any) -> Any:
    """Make the axes `h` current, or add new ones: ``axes("Position", [left, bottom, width, height])``."""
    window = current_figure() if len(arguments) % 2 == 0 else None
    if window is None:
        found = resolve(arguments[0], "axes: h")
        if len(arguments) == 1 and [kind_of(artist) for artist in found] == ["axes"]:
            select_axes(found[0])
            return handle_of(found[0])
        window, arguments = one_object(arguments[0], "axes: h", "figure"), arguments[1:]
    pairs = as_pairs("axes", arguments, named)
    for name, value in pairs:
        if name.lower() == "parent":
            window = one_object(value, "axes: Parent", "figure")
    return set_properties("axes", [add_axes(window)], [pair for pair in pairs if pair[0].lower() != "parent"])


def _grid(window: Any, rows: int, columns: int) -> Any:
    grids = {ax.get_gridspec().get_geometry(): ax.get_gridspec() for ax in window.axes if ax.get_gridspec()}
    if (rows, columns) in grids:
        return grids[rows, columns]
    # matplotlib fits each grid as if it were alone, so the panels of two would collide.
    if rows * columns > _MAX_FITTED_PANELS or grids.keys() - {(1, 1)}:
        window.set_layout_engine(None)
        window.subplots_adjust(0.09, 0.09, 0.97, 0.92, wspace=0.35, hspace=0.55)
    if "window" not in state_of(window).properties:
        window.set_size_inches(np.clip((3.2 * columns, 2.2 * rows), FIGURE_INCHES, (12.8, 9.6)))
    return window.add_gridspec(rows, columns)


def _panel(window: Any, rows: int, columns: int, cells: Any) -> Axes:
    """The axes that cover these cells of a grid. New ones replace any that they overlap."""
    place = _grid(window, rows, columns)[int(cells.min()) - 1 : int(cells.max())]
    wanted = extent_of(place)
    taken = {ax: extent_of(ax.get_subplotspec()) for ax in window.axes if ax.get_subplotspec() is not None}
    for ax, extent in taken.items():
        if extent == wanted:
            return ax
        if overlap(extent, wanted):
            window.delaxes(ax)
    return add_axes(window, place)


@graphics_function(plain=forms.subplot, watch=opening_scene)
def subplot(*arguments: Any, **named: Any) -> Any:
    """Make panel `p` of an `m` x `n` grid current: ``subplot(m, n, p)`` or ``subplot(mnp)``; `p` may span several."""
    if len(arguments) == 1 and are_handles(arguments[0]):
        return axes(arguments[0])
    if arguments and all(isinstance(item, str) and item.isdigit() for item in arguments):
        arguments = tuple(map(int, arguments))
    words, arguments = take_words(arguments, ("replace", "align"))
    data, rest = split_data(arguments)
    if not data and rest:
        return axes(*rest, **named)
    if len(data) == 1:
        data = tuple(map(int, str(as_count(data[0], "subplot: the argument"))))
    check_count("subplot", data, (3,), "m, n and p, or one number of three digits")
    rows, columns = as_count(data[0], "subplot: m", 1), as_count(data[1], "subplot: n", 1)
    cells = as_counts(data[2], "subplot: p", 1)
    if not len(cells) or cells.max() > rows * columns or max(rows, columns) > 1000:
        raise ArgumentError(f"subplot: p must be from 1 to m * n = {rows * columns}, with m and n up to 1000.")
    window = current_figure()
    # Scripts go back into the two panels of plotes, which MATLAB makes with subplot.
    if state_of(window).toolbox_plot not in ("", "plotes"):
        clear_figure(window)
    state_of(window).toolbox_plot = ""
    ax = _panel(window, rows, columns, cells)
    if "replace" in words:
        canvas.reset_axes(ax)
    select_axes(ax)
    return set_properties("subplot", [ax], as_pairs("subplot", rest, named))


@graphics_function("", plain=forms.hold, watch=scene)
def hold(*arguments: Any) -> None:
    """Keep ("on", "all") or replace ("off") what is drawn when the next plot comes; with no argument, switch."""
    ax, rest = target_axes("hold", arguments)
    check_count("hold", rest, (0, 1), "'on', 'off' or nothing")
    is_held = word(rest[0], "hold: the state", ("on", "off", "all")) != "off" if rest else not state_of(ax).is_held
    for side in state_of(ax).sides or [ax]:
        state_of(side).is_held = is_held
        state_of(side).properties.pop("keeps settings", None)


@graphics_function("tf", shows=True)
def ishold(*arguments: Any) -> bool:
    """Whether the axes are held."""
    ax, rest = target_axes("ishold", arguments)
    check_count("ishold", rest, (0,), "at most the handle of one axes")
    return state_of(ax).is_held


@graphics_function()
def newplot(ax: Any = None) -> Handle:
    """The current axes, or those given, cleared unless they are held."""
    return handle_of(canvas.next_axes(ax=None if is_empty(ax) else one_object(ax, "newplot: the argument", "axes")))


def _wants_reset(function: str, rest: Arguments) -> bool:
    return bool([word(option, f"{function}: the option", ("reset",)) for option in rest])


@graphics_function(plain=forms.clf, watch=scene)
def clf(*arguments: Any) -> Handle:
    """Clear a figure; ``clf("reset")`` also forgets its colour map and other properties."""
    window, rest = target_figure("clf", arguments)
    reset = _wants_reset("clf", rest)
    clear_figure(window)
    if reset:
        state_of(window).properties.clear()
        window.set_facecolor("white")
    return handle_of(window)


@graphics_function("", plain=forms.cla, watch=clearing_scene)
def cla(*arguments: Any) -> None:
    """Clear axes; ``cla("reset")`` also resets their labels, limits and hold."""
    ax, rest = target_axes("cla", arguments)
    if _wants_reset("cla", rest):
        canvas.reset_axes(ax)
        state_of(ax).is_held = False
    else:
        canvas.empty_axes(ax)


@graphics_function("", draws=False, plain=forms.close, watch=scene, takes_handles=True)
def close(*arguments: Any) -> None:
    """Close the current figure, those given by handle or name, or ``"all"``."""
    words, rest = take_words(arguments, ("all", "hidden", "force"))
    if "all" in words:
        windows = sorted(open_figures(), key=number_of)
    elif rest:
        windows = [window for target in rest for window in _windows(target)]
    else:
        windows = list(filter(None, [latest_figure()]))
    for window in windows:
        destroy(window)


def _windows(target: Any) -> list[Any]:
    if isinstance(target, str) and not target.isdigit() and target != "gcf":
        named = [window for window in open_figures() if state_of(window).properties.get("name") == target]
        if not named:
            raise ArgumentError(f"close: no figure is named {target!r}. To close every figure, write close all.")
        return named
    if isinstance(target, str):
        target = gcf() if target == "gcf" else int(target)
    found = resolve(target, "close: the handle")
    if any(kind_of(window) not in ("figure", "waitbar") for window in found):
        raise ArgumentError("close: expected the handles of figures. Other objects are removed with delete.")
    return found


@graphics_function("", plain=forms.drawnow, watch=scene)
def drawnow(*options: Any) -> None:
    """Bring the windows up to date, if there is a screen."""
    for option in options:
        word(option, "drawnow: the option", ("limitrate", "nocallbacks", "update", "expose"))
    refresh()


@graphics_function("", plain=forms.drawnow, watch=scene)
def shg() -> None:
    """Show the figures, if there is a screen."""
    refresh()


@graphics_function("", plain=forms.drawnow, watch=scene)
def snapnow() -> None:
    """Put the figures into the report as they look now. ``--figures`` saves them before a plot replaces them."""
    keep_snapshots()
