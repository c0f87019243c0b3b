"""Figures and axes: opening, choosing, holding, clearing and saving them."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.drawing import canvas
from nntoolbox.drawing.canvas import add_axes, clear_figure, select_axes
from nntoolbox.drawing.figures import DOTS_PER_INCH, refresh, save_figure
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import (
    FIGURE_INCHES,
    current_figure,
    latest_figure,
    number_of,
    open_figures,
    select_figure,
)
from nntoolbox.matlab.graphics.access import warn_skipped
from nntoolbox.matlab.graphics.arguments import Arguments, as_pairs, check_count, split_data, take_words, vector, word
from nntoolbox.matlab.graphics.handles import Handle, handle_of, set_properties, target_axes
from nntoolbox.matlab.graphics.objects import destroy
from nntoolbox.matlab.graphics.tree import are_handles, kind_of, resolve
from nntoolbox.matlab.values import to_text

_FORMATS = {kind: kind for kind in ("png", "jpg", "jpeg", "tif", "tiff", "bmp", "pdf", "svg", "eps", "ps")}
_FORMATS |= {"epsc": "eps", "eps2": "eps", "epsc2": "eps", "psc": "ps", "psc2": "ps", "tiffn": "tiff"}
# Fitting more panels than this around their labels takes long and leaves no room for the plots.
_MAX_FITTED_PANELS = 30


def _one(value: Any, what: str, kind: str) -> Any:
    found = resolve(value, what)
    if len(found) != 1 or kind_of(found[0]) != kind:
        raise ArgumentError(f"{what} must be the handle of one {kind} object.")
    return found[0]


def _target_figure(function: str, arguments: Arguments) -> tuple[Any, Arguments]:
    """The figure of the object that the first argument names, or the current one, and the other arguments."""
    if not arguments or isinstance(arguments[0], str):
        return current_figure(), arguments
    found = resolve(arguments[0], f"{function}: the handle")
    if len(found) != 1 or not hasattr(found[0], "figure"):
        raise ArgumentError(f"{function}: expected the handle of one figure.")
    return found[0].figure, arguments[1:]


@graphics_function()
def figure(*arguments: Any, **named: Any) -> Any:
    """Open a new figure, or make figure `n` current: ``figure()``, ``figure(n)``, ``figure("Name", text)``."""
    number = None
    if len(arguments) % 2:
        first, arguments = arguments[0], arguments[1:]
        if isinstance(first, str) and first.isdigit():
            first = int(first)
        is_object = are_handles(first) and not isinstance(first, Handle)
        number = (
            number_of(_one(first, "figure: h", "figure")) if is_object else as_count(first, "figure: the number", 1)
        )
    pairs = as_pairs("figure", arguments, named)
    return set_properties("figure", [select_figure(number)], sorted(pairs, key=lambda pair: pair[0].lower() != "units"))


@graphics_function(shows=True)
def gcf() -> Handle:
    """The current figure, which is opened if there is none."""
    return handle_of(current_figure())


@graphics_function()
def groot() -> Handle:
    """The screen, which is the parent of every figure."""
    return Handle(0)


@graphics_function(shows=True)
def gca() -> Handle:
    """The current axes, which are made if there are none."""
    return handle_of(canvas.current_axes())


@graphics_function()
def axes(*arguments: Any, **named: Any) -> Any:
    """Make the axes `h` current, or add new ones: ``axes("Position", [left, bottom, width, height])``."""
    window = current_figure() if len(arguments) % 2 == 0 else None
    if window is None:
        first = resolve(arguments[0], "axes: h")[0]
        if kind_of(first) == "axes" and len(arguments) == 1:
            select_axes(first)
            return handle_of(first)
        window, arguments = _one(arguments[0], "axes: h", "figure"), arguments[1:]
    pairs = as_pairs("axes", arguments, named)
    for name, value in pairs:
        if name.lower() == "parent":
            window = _one(value, "axes: Parent", "figure")
    return set_properties("axes", [add_axes(window)], [pair for pair in pairs if pair[0].lower() != "parent"])


def _extent(place: Any) -> tuple[float, ...]:
    """The left, top, right and bottom of a place in a grid, as fractions of the figure."""
    rows, columns = place.get_geometry()[:2]
    across, down = place.colspan, place.rowspan
    return across.start / columns, down.start / rows, across.stop / columns, down.stop / rows


def _overlap(a: tuple[float, ...], b: tuple[float, ...]) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _grid(window: Any, rows: int, columns: int) -> Any:
    grids = {ax.get_gridspec().get_geometry(): ax.get_gridspec() for ax in window.axes if ax.get_gridspec()}
    if (rows, columns) in grids:
        return grids[rows, columns]
    # matplotlib fits each grid as if it were alone, so the panels of two would collide.
    if rows * columns > _MAX_FITTED_PANELS or grids.keys() - {(1, 1)}:
        window.set_layout_engine(None)
        window.subplots_adjust(0.09, 0.09, 0.97, 0.92, wspace=0.35, hspace=0.55)
    if "position" not in state_of(window).properties:
        window.set_size_inches(np.clip((3.2 * columns, 2.2 * rows), FIGURE_INCHES, (12.8, 9.6)))
    return window.add_gridspec(rows, columns)


def _panel(window: Any, rows: int, columns: int, cells: Any) -> Axes:
    """The axes that cover these cells of a grid. New ones replace any that they overlap."""
    place = _grid(window, rows, columns)[int(cells.min()) - 1 : int(cells.max())]
    wanted = _extent(place)
    taken = {ax: _extent(ax.get_subplotspec()) for ax in window.axes if ax.get_subplotspec() is not None}
    for ax, extent in taken.items():
        if extent == wanted:
            return ax
        if _overlap(extent, wanted):
            window.delaxes(ax)
    return add_axes(window, place)


@graphics_function()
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


@graphics_function()
def hold(*arguments: Any) -> None:
    """Keep ("on", "all") or replace ("off") what is drawn when the next plot comes; with no argument, switch."""
    ax, rest = target_axes("hold", arguments)
    check_count("hold", rest, (0, 1), "'on', 'off' or nothing")
    state_of(ax).is_held = (
        word(rest[0], "hold: the state", ("on", "off", "all")) != "off" if rest else not state_of(ax).is_held
    )


@graphics_function(shows=True)
def ishold(*arguments: Any) -> bool:
    """Whether the axes are held."""
    return state_of(target_axes("ishold", arguments)[0]).is_held


@graphics_function()
def newplot() -> Handle:
    """The current axes, cleared unless they are held."""
    return handle_of(canvas.next_axes())


def _wants_reset(function: str, rest: Arguments) -> bool:
    return bool([word(option, f"{function}: the option", ("reset",)) for option in rest])


@graphics_function()
def clf(*arguments: Any) -> Handle:
    """Clear a figure; ``clf("reset")`` also forgets its colour map and other properties."""
    window, rest = _target_figure("clf", arguments)
    reset = _wants_reset("clf", rest)
    clear_figure(window)
    if reset:
        state_of(window).properties.clear()
        window.set_facecolor("white")
    return handle_of(window)


@graphics_function()
def cla(*arguments: Any) -> None:
    """Clear axes; ``cla("reset")`` also resets their labels, limits and hold."""
    ax, rest = target_axes("cla", arguments)
    if _wants_reset("cla", rest):
        canvas.reset_axes(ax)
        state_of(ax).is_held = False
    else:
        canvas.empty_axes(ax)


@graphics_function(draws=False)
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


@graphics_function()
def drawnow(*options: Any) -> None:
    """Bring the windows up to date, if there is a screen."""
    for option in options:
        word(option, "drawnow: the option", ("limitrate", "nocallbacks", "update", "expose"))
    refresh()


@graphics_function()
def shg() -> None:
    """Show the figures, if there is a screen."""
    refresh()


@graphics_function()
def snapnow() -> None:
    """Mark the figures as worth keeping, so that ``--figures`` saves them before the next plot replaces them."""
    refresh(seen=True)


@graphics_function()
def movegui(*arguments: Any) -> None:
    """Accepted for old scripts: where a window appears is left to the window system."""
    for place in _target_figure("movegui", arguments)[1]:
        if not isinstance(place, str):
            vector(place, "movegui: the position", 2)


def _save(function: str, window: Any, name: str, kind: str | None, dpi: float = DOTS_PER_INCH) -> None:
    path = Path(name)
    wanted = (kind or path.suffix[1:]).lower()
    if wanted not in _FORMATS:
        raise FileFormatError(
            f"{function}: cannot write the format {wanted or 'fig'!r}. Use png, jpg, tif, bmp, pdf, svg or eps."
        )
    if not path.suffix:
        path = path.with_name(f"{path.name}.{_FORMATS[wanted].replace('jpeg', 'jpg').replace('tiff', 'tif')}")
    if not path.parent.is_dir():
        raise FileFormatError(f"{function}: the folder {str(path.parent)!r} does not exist. Make it with mkdir.")
    save_figure(window, path, _FORMATS[wanted], dpi)


@graphics_function()
def saveas(h: Any, filename: Any, format: Any = None) -> None:
    """Save a figure as PNG, JPEG, TIFF, BMP, PDF, SVG or EPS."""
    kind = None if format is None else to_text(format, "saveas: the format")
    _save("saveas", _target_figure("saveas", (h,))[0], to_text(filename, "saveas: the file name"), kind)


@graphics_function()
def exportgraphics(h: Any, filename: Any, *pairs: Any) -> None:
    """Save a figure, or that of some axes, in the format of the name's ending; "Resolution" is in dots per inch."""
    options = {name.lower(): value for name, value in as_pairs("exportgraphics", pairs, {})}
    dpi = min(as_count(options.pop("resolution", DOTS_PER_INCH), "exportgraphics: Resolution", 1), 1299)
    for name in options:
        warn_skipped(word(name, "exportgraphics: the option", ("contenttype", "backgroundcolor")))
    window = _target_figure("exportgraphics", (h,))[0]
    _save("exportgraphics", window, to_text(filename, "exportgraphics: the file name"), None, dpi)


@graphics_function()
def print(*arguments: Any) -> None:
    """Save a figure, as in ``print("-dpng", "-r300", "name")``. This is MATLAB's print, not Python's."""
    window, rest = _target_figure("print", arguments)
    names, kind, dpi = [], None, DOTS_PER_INCH
    for text in (to_text(item, "print: an argument") for item in rest):
        if not text.startswith("-"):
            names.append(text)
        elif text.startswith("-d"):
            kind = text[2:]
        elif re.fullmatch(r"-r\d{1,3}|-r1[0-2]\d\d", text):
            dpi = int(text[2:]) or DOTS_PER_INCH
        elif re.fullmatch(r"-f\d+", text):
            window = _one(int(text[2:]), f"print: {text}", "figure")
        elif text not in ("-f", "-painters", "-opengl", "-zbuffer", "-vector", "-image", "-bestfit", "-noui", "-loose"):
            raise ArgumentError(f"print: the option {text!r} is not supported. Use -dFORMAT, -rDPI (to 1299) or -fN.")
    if len(names) != 1 or not (kind or Path(names[0]).suffix):
        raise ArgumentError(
            "print: saves a figure, so it needs a file name and a format, as in print('-dpng', 'name'). "
            "To show text, use disp or fprintf."
        )
    _save("print", window, names[0], kind, dpi)
