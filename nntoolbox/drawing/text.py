"""Text in any alphabet, and the labels of a toolbox plot."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from nntoolbox.core.messages import warn
from nntoolbox.core.workspace import current
from nntoolbox.drawing.state import Axes

if TYPE_CHECKING:
    from matplotlib.text import Text

# matplotlib's own font has Latin, Greek and Cyrillic; these add Chinese, Japanese and Korean where installed.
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
_DASHES = str.maketrans({"–": "-", "−": "-", "‐": "-", "‑": "-", "—": "--", " ": None})


@cache
def font_families() -> list[str]:
    from matplotlib.font_manager import get_font_names

    installed = set(get_font_names())
    return ["DejaVu Sans", *(name for name in _WIDER_FONTS if name in installed)]


@cache
def has_glyph(character: str, families: tuple[str, ...]) -> bool:
    from matplotlib.font_manager import FontProperties, findfont, get_font

    fonts = (get_font(findfont(FontProperties(family=[name]))) for name in families)
    return any(font.get_char_index(ord(character)) for font in fonts)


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
    families = tuple(font_families())
    text = "".join(c if c == "\n" or c.isprintable() else " " for c in text)
    shown = "".join(c if c == "\n" or has_glyph(c, families) else "□" for c in text)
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
    if not all(c.isascii() or has_glyph(c, ("DejaVu Sans",)) for c in artist.get_text()):
        artist.set(fontfamily=font_families(), fontweight="normal")


def set_labels(ax: Axes, title: str = "", x: str = "", y: str = "") -> None:
    if title:
        choose_font(ax.set_title(title, fontsize=11, fontweight="bold", wrap=True))
    if x:
        ax.set_xlabel(x)
    if y:
        ax.set_ylabel(y)


def add_legend(ax: Axes, place: str = "best", **options: Any) -> None:
    for text in ax.legend(loc=place, fontsize=9, fancybox=False, edgecolor="0.5", **options).get_texts():
        choose_font(text)


def show_message(ax: Axes, message: str) -> None:
    """Say in the place of a plot why there is none. As in MATLAB, the script goes on."""
    ax.text(0.5, 0.5, message, ha="center", va="center", transform=ax.transAxes, color="0.3")
    ax.set(xticks=[], yticks=[])
