"""Text in any alphabet, and the labels of a toolbox plot."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from nntoolbox.core.messages import warn
from nntoolbox.core.workspace import current
from nntoolbox.drawing.state import Axes

if TYPE_CHECKING:
    from matplotlib.text import Text

# matplotlib's own font has Latin, Greek and Cyrillic; for other text these are tried first, and then any other.
_WIDER_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "SimHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Zen Hei",
    "WenQuanYi Micro Hei",
    "Malgun Gothic",
    "Arial Unicode MS",
)
OWN_FONT = "DejaVu Sans"
_DASHES = str.maketrans({"–": "-", "−": "-", "‐": "-", "‑": "-", "—": "--", " ": None})


@cache
def _font_files() -> list[str]:
    """The best first. The system is asked too, because matplotlib's list lacks what was installed after it."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    listed = {font.fname: font.name for font in fontManager.ttflist}
    ranks = {name: rank for rank, name in enumerate(_WIDER_FONTS)}
    files = {*findSystemFonts(), *(file for file, name in listed.items() if name in ranks)}
    return sorted(files, key=lambda file: (ranks.get(listed.get(file, ""), len(ranks)), file))


@cache
def _alphabet(file: str) -> Any:
    """The code points that a font can draw."""
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(file)
    except (OSError, RuntimeError):
        return np.empty(0)
    # Fonts of last resort draw a box for everything.
    is_usable = font.scalable and "lastresort" not in font.family_name.lower().replace(" ", "")
    return np.fromiter(font.get_charmap() if is_usable else (), np.int32)


@cache
def _family_in(file: str) -> str:
    from matplotlib.font_manager import fontManager, get_font, ttfFontProperty

    if all(font.fname != file for font in fontManager.ttflist):
        fontManager.addfont(file)
    return ttfFontProperty(get_font(file)).name


@cache
def font_with(character: str) -> str:
    """The name of a font that has the character, or ""."""
    from matplotlib.font_manager import findfont

    if character.isascii() or ord(character) in _alphabet(findfont(OWN_FONT)):
        return OWN_FONT
    return next((_family_in(file) for file in _font_files() if ord(character) in _alphabet(file)), "")


def font_families(text: str) -> list[str]:
    """The fonts that between them have this text's characters."""
    return list(dict.fromkeys(filter(None, [OWN_FONT, *map(font_with, text)])))


class _WarningsGiven(set[str]):
    """Those that a workspace gets only once."""


def warn_once(message: str) -> None:
    already = current()[_WarningsGiven]
    if message not in already:
        already.add(message)
        warn(message)


def printable(text: str) -> str:
    """The text with a box for each character that no font has: one warning, where matplotlib gives one for each."""
    if text.isascii() and text.isprintable():
        return text
    text = "".join(c if c == "\n" or c.isprintable() else " " for c in text)
    shown = "".join(c if font_with(c) else "□" for c in text)
    if shown != text:
        warn_once("No installed font has all of this text's characters, so some are boxes. Noto Sans CJK has most.")
    return shown


def literal(text: Any) -> str:
    """A user's text, made safe from being read as a formula."""
    return printable(str(text)).replace("$", r"\$")


def plain_dashes(text: str) -> str:
    """A line spec as it was meant, before a textbook's typesetting."""
    return text.translate(_DASHES)


def choose_font(artist: Text) -> None:
    """Many of the wider fonts have no bold, of which matplotlib would complain."""
    if len(families := font_families(artist.get_text())) > 1:
        artist.set(fontfamily=families, fontweight="normal")


def set_labels(ax: Axes, title: str = "", x: str = "", y: str = "") -> None:
    if title:
        choose_font(ax.set_title(title, fontsize=11, fontweight="bold", wrap=True))
    if x:
        ax.set_xlabel(x)
    if y:
        ax.set_ylabel(y)


def name_ticks(axis: Any, names: Sequence[str]) -> None:
    """A tick for each name, at 1, 2 and so on."""
    axis.set_ticks(range(1, len(names) + 1), [literal(name) for name in names])
    axis.set_tick_params(labelfontfamily=font_families("".join(names)))


def add_legend(ax: Axes, place: str = "best", **options: Any) -> None:
    for text in ax.legend(loc=place, fontsize=9, fancybox=False, edgecolor="0.5", **options).get_texts():
        choose_font(text)


def show_message(ax: Axes, message: str) -> None:
    """Say in the place of a plot why there is none. As in MATLAB, the script goes on."""
    ax.text(0.5, 0.5, message, ha="center", va="center", transform=ax.transAxes, color="0.3")
    ax.set(xticks=[], yticks=[])
