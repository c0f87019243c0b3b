"""Saving a figure as a picture."""

import re
from pathlib import Path
from typing import Any

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.messages import warn
from nntoolbox.drawing.figures import DOTS_PER_INCH, save_figure
from nntoolbox.drawing.state import Axes
from nntoolbox.matlab.files.paths import to_write
from nntoolbox.matlab.graphics.arguments import as_color, as_pairs, warn_skipped, word
from nntoolbox.matlab.graphics.forms import windows as forms
from nntoolbox.matlab.graphics.handles import target_figure
from nntoolbox.matlab.graphics.tree import kind_of, one_object, resolve
from nntoolbox.matlab.values import to_text

_FORMATS = {kind: kind for kind in ("png", "jpg", "tif", "bmp", "pdf", "svg", "eps", "ps")}
_FORMATS |= {"jpeg": "jpg", "tiff": "tif", "tiffn": "tif", "psc": "ps", "psc2": "ps"}
_FORMATS |= dict.fromkeys(("epsc", "eps2", "epsc2"), "eps")
_MAX_DOTS_PER_INCH = 1299
# These ask for what is done anyway.
_PRINT_DEFAULTS = ("-f", "-painters", "-vector", "-noui")
_PRINT_LOOKS = ("-opengl", "-zbuffer", "-image", "-bestfit", "-fillpage", "-loose")


def _save_for_fig(function: str, window: Any, name: str) -> None:
    """The picture is named ``NAME.fig.png``, since ``NAME.png`` may be another that the script needs."""
    path = to_write(name.removesuffix(".fig") + ".fig.png", function)
    save_figure(window, path, "png")
    warn(f"{function}: MATLAB's figure files cannot be written, so the picture '{path}' is saved.", "nntoolbox:figFile")


def _save(function: str, window: Any, name: str, kind: str | None, dpi: float = DOTS_PER_INCH, **options: Any) -> None:
    wanted = (kind or Path(name).suffix[1:]).lower()
    if wanted in ("fig", "m", "mfig", "") and function != "exportgraphics":
        _save_for_fig(function, window, name)
        return
    if wanted not in _FORMATS:
        raise FileFormatError(
            f"{function}: cannot write the format {wanted!r}. Use png, jpg, tif, bmp, pdf, svg or eps."
        )
    if dpi > _MAX_DOTS_PER_INCH:
        raise ArgumentError(f"{function}: the resolution can be at most {_MAX_DOTS_PER_INCH} dots per inch, got {dpi}.")
    save_figure(window, to_write(name, function, f".{_FORMATS[wanted]}"), _FORMATS[wanted], dpi, **options)


@graphics_function("", plain=forms.saveas, writes=True)
def saveas(h: Any, filename: Any, format: Any = None) -> None:
    """Save a figure as PNG, JPEG, TIFF, BMP, PDF, SVG or EPS."""
    kind = None if format is None else to_text(format, "saveas: the format")
    _save("saveas", target_figure("saveas", (h,))[0], to_text(filename, "saveas: the file name"), kind)


def _save_figure_file(function: str, arguments: tuple[Any, ...], options: tuple[str, ...]) -> None:
    has_handle = bool(arguments) and not isinstance(arguments[0], str)
    window = target_figure(function, arguments[:has_handle])[0]
    name, *rest = arguments[has_handle:] or ("Untitled",)
    for option in rest:
        word(option, f"{function}: the option", options)
    _save_for_fig(function, window, to_text(name, f"{function}: the file name"))


@graphics_function("", writes=True)
def savefig(*arguments: Any) -> None:
    """``savefig(h, name)`` warns, and saves the figure as the picture ``name.fig.png``."""
    _save_figure_file("savefig", arguments, ("compact",))


@graphics_function("", writes=True)
def hgsave(*arguments: Any) -> None:
    """As `savefig`."""
    _save_figure_file("hgsave", arguments, ("all", "-v6", "-v7", "-v7.3"))


def _bounds(ax: Axes) -> Any:
    """The part of the figure, in inches, that axes and their labels take up."""
    ax.figure.draw_without_rendering()
    return ax.get_tightbbox().transformed(ax.figure.dpi_scale_trans.inverted()).padded(0.03)


@graphics_function("", writes=True)
def exportgraphics(h: Any, filename: Any, *pairs: Any, **named: Any) -> None:
    """Save a figure, or only some axes, in the format of the name's ending; takes Resolution and BackgroundColor."""
    options = {
        word(name, "exportgraphics: the option", ("resolution", "backgroundcolor", "contenttype")): value
        for name, value in as_pairs("exportgraphics", pairs, named)
    }
    dpi = as_count(options.get("resolution", DOTS_PER_INCH), "exportgraphics: Resolution", 1)
    if word(options.get("contenttype", "auto"), "exportgraphics: ContentType", ("auto", "vector", "image")) == "image":
        warn_skipped("contenttype")
    background = options.get("backgroundcolor", "white")
    color = "auto" if str(background) == "current" else as_color(background, "exportgraphics: BackgroundColor")
    window, (target,) = target_figure("exportgraphics", (h,))[0], resolve(h, "exportgraphics: the handle")
    part = _bounds(target) if kind_of(target) == "axes" else None
    name = to_text(filename, "exportgraphics: the file name")
    _save("exportgraphics", window, name, None, dpi, facecolor=color, bbox_inches=part)


@graphics_function("", plain=forms.print_figure, writes=True)
def print(*arguments: Any) -> None:
    """Save a figure, as in ``print("-dpng", "-r300", "name")``. This is MATLAB's print, not Python's."""
    window, rest = target_figure("print", arguments)
    names, kind, dpi = [], None, DOTS_PER_INCH
    for text in (to_text(item, "print: an argument") for item in rest):
        if not text.startswith("-"):
            names.append(text)
        elif text.startswith("-d"):
            kind = text[2:]
        elif re.fullmatch(r"-r\d+", text):
            dpi = int(text[2:]) or DOTS_PER_INCH
        elif re.fullmatch(r"-f\d+", text):
            window = one_object(int(text[2:]), f"print: {text}", "figure")
        elif text in _PRINT_LOOKS:
            warn_skipped(text)
        elif text not in _PRINT_DEFAULTS:
            raise ArgumentError(f"print: the option {text!r} is not supported. Use -dFORMAT, -rDPI or -fN.")
    if len(names) != 1 or not (kind or Path(names[0]).suffix):
        raise ArgumentError(
            "print: saves a figure, so it needs a file name and a format, as in print('-dpng', 'name'). "
            "To show text, use disp or fprintf."
        )
    _save("print", window, names[0], kind, dpi)
