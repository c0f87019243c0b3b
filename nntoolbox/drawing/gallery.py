"""Figures as pictures among a text, for a report or a notebook."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary, WeakSet

from nntoolbox.drawing.figures import is_blank, rendered
from nntoolbox.drawing.windows import number_of, open_figures

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DOTS_PER_INCH = 100


def picture_of(figure: Figure) -> bytes:
    return rendered(figure, "png", _DOTS_PER_INCH)


def image_element(picture: bytes, description: str, kind: str = "png") -> str:
    """HTML that holds the picture itself."""
    return f'<img alt="{escape(description)}" src="data:image/{kind};base64,{b64encode(picture).decode()}">'


class Gallery:
    """Passes on a figure's picture and number, unless it looks as it did the last time."""

    def __init__(self, receive: Callable[[bytes, int], object]) -> None:
        self._receive = receive
        self._last: WeakKeyDictionary[Figure, bytes] = WeakKeyDictionary()
        self._untouched: WeakSet[Figure] = WeakSet()

    def add(self, figure: Figure) -> None:
        if figure in self._untouched or is_blank(figure):
            return
        if (picture := picture_of(figure)) != self._last.get(figure):
            self._last[figure] = picture
            self._receive(picture, number_of(figure))
        # Its own flag `stale` would not do, since saving the figure clears that.
        self._untouched.add(figure)
        figure.stale_callback = lambda *_: self._untouched.discard(figure)

    def add_open_figures(self) -> None:
        for figure in sorted(open_figures(), key=number_of):
            self.add(figure)

    def start_again(self) -> None:
        """From now on, a figure that is drawn anew is passed on even if it looks the same."""
        self._last.clear()
