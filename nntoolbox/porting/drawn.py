"""The data that a trial run plots, in a form that is the same whichever calls drew it.

A picture is what one axes showed between two erasures. Nothing is rendered: the artists are kept as they are added,
and read when the run is over.
"""

import re
import sys
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from importlib.abc import MetaPathFinder
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.drawing.scenes import extent_of
from nntoolbox.drawing.state import ArtistState, Axes, state_of
from nntoolbox.drawing.windows import open_figures
from nntoolbox.porting.marks import CHARTS, Mark, mark_of, same_marks

_WORD = re.compile(r"\d+\.?\d*(?:e[-+]?\d+)?|[a-z]+")


class Picture(NamedTuple):
    figure: int  # in the order in which figures were first drawn in
    place: tuple[float, ...]
    marks: list[Mark]
    shown: list[bool]  # whether each mark was still there at the end of the run
    labels: list[str]  # with the scales and named ticks of x and y


@dataclass
class _Canvas:
    """A picture while it is being drawn. Each artist has its mark, if a chart's arguments gave one."""

    axes: ArtistState
    figure: Any
    place: tuple[float, ...]
    artists: dict[Any, Mark | None] = field(default_factory=dict)
    labels: list[str] | None = None  # as they were when it was erased

    def is_erased(self) -> bool:
        return all(artist.axes is None for artist in reversed(self.artists))


def _named_ticks(axis: Any) -> list[str]:
    """Each label that a script put under a tick, with its place."""
    from matplotlib.ticker import FixedFormatter, FixedLocator, FuncFormatter

    locator, formatter = axis.get_major_locator(), axis.get_major_formatter()
    if not (isinstance(locator, FixedLocator) and isinstance(formatter, FixedFormatter | FuncFormatter)):
        return []
    places = list(locator())
    return [f"{place:g}: {label}" for place, label in zip(places, formatter.format_ticks(places), strict=True) if label]


def _labels_of(ax: Axes) -> list[str]:
    legend = ax.get_legend()
    entries = [text.get_text() for text in legend.get_texts()] if legend else []
    labels = ax.get_title(), ax.get_xlabel(), ax.get_ylabel(), ax.get_zlabel() if ax.name == "3d" else ""
    return [ax.get_xscale(), ax.get_yscale(), *labels, *entries, *_named_ticks(ax.xaxis), *_named_ticks(ax.yaxis)]


class Drawings(MetaPathFinder):
    """Listens to matplotlib from when pyplot is imported, which a run that draws nothing is spared."""

    def __init__(self) -> None:
        self._canvases: list[_Canvas] = []
        self._latest: dict[ArtistState, _Canvas] = {}
        self._known: set[Any] = set()
        self._parts: list[Any] | None = None  # of the chart that is being drawn
        if "matplotlib.pyplot" in sys.modules:
            self._listen()
        else:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: Any, **__: Any) -> None:
        if name == "matplotlib.pyplot":
            sys.meta_path = [finder for finder in sys.meta_path if finder is not self]
            self._listen()

    def _listen(self) -> None:
        from matplotlib.artist import Artist
        from matplotlib.axes import Axes
        from matplotlib.backend_bases import FigureCanvasBase
        from mpl_toolkits.mplot3d import Axes3D

        for name in ("add_line", "add_collection", "add_patch", "add_image", "_add_text"):
            _intercept(Axes, name, self._add)
        _intercept(Axes, "clear", self._erase)
        _intercept(Artist, "remove", self._erase)
        for name in ("draw_idle", "start_event_loop"):  # plt.pause would render each frame of an animation.
            _intercept(FigureCanvasBase, name, lambda *_, **__: None)
        for name, read in CHARTS.items():
            _intercept(Axes if hasattr(Axes, name) else Axes3D, name, self._chart(read))

    def _add(self, add: Callable[..., Any], ax: Axes, artist: Any, *arguments: Any, **options: Any) -> Any:
        if self._parts is not None:
            self._parts.append(artist)
        elif artist not in self._known:
            self._record(ax, artist, None)
        return add(ax, artist, *arguments, **options)

    def _record(self, ax: Axes, artist: Any, mark: Mark | None) -> None:
        canvas = self._latest.get(state_of(ax))
        if canvas is None or canvas.is_erased():
            place = ax.get_subplotspec()
            extent = extent_of(place.get_topmost_subplotspec()) if place else ()
            canvas = self._latest[state_of(ax)] = _Canvas(state_of(ax), ax.figure, extent)
            self._canvases.append(canvas)
        canvas.artists[artist], canvas.labels = mark, None
        self._known.add(artist)

    def _chart(self, read: Callable[..., Mark]) -> Callable[..., Any]:
        """A chart of many artists counts as one mark, which lasts as long as the first of them."""

        def draw(method: Callable[..., Any], ax: Axes, *arguments: Any, **options: Any) -> Any:
            outer, self._parts = self._parts, []
            try:
                made = method(ax, *arguments, **options)
            finally:
                parts, self._parts = self._parts, outer
            if parts:
                self._record(ax, parts[0], read(made, *arguments))
            return made

        return draw

    def _erase(self, erase: Callable[[Any], Any], artist: Any) -> Any:
        ax = artist.axes
        canvas = self._latest.get(state_of(ax)) if ax is not None else None
        if canvas and not canvas.is_erased():
            canvas.labels = _labels_of(ax)
        return erase(artist)

    def finished(self) -> list[Any]:
        """The pictures, by figure and place, and in each place in their order."""
        figures: dict[Any, int] = {}
        pictures = []
        for canvas in self._canvases:
            ax = canvas.axes.artist
            parts = {part for artist in canvas.artists for part in state_of(artist).properties.get("parts", ())}
            marks = {artist: mark or mark_of(artist) for artist, mark in canvas.artists.items() if artist not in parts}
            marks = {artist: mark for artist, mark in marks.items() if mark}
            if not marks or hasattr(ax, "_colorbar"):
                continue
            is_open = canvas.figure in open_figures() and ax in canvas.figure.axes
            shown = [is_open and artist.axes is not None for artist in marks]
            labels = canvas.labels or [] if canvas.is_erased() else _labels_of(ax)
            figure = figures.setdefault(canvas.figure, len(figures))
            pictures.append(Picture(figure, canvas.place, list(filter(None, marks.values())), shown, labels))
        return sorted(pictures, key=lambda picture: picture[:2])


def _intercept(owner: type, name: str, handler: Callable[..., Any]) -> None:
    method = getattr(owner, name)
    setattr(owner, name, wraps(method)(lambda *arguments, **options: handler(method, *arguments, **options)))


def _words(text: str) -> tuple[str, Array]:
    """A text's Latin letters and its numbers, whatever its markup and whichever fonts are installed."""
    words = _WORD.findall(unicodedata.normalize("NFKC", re.sub(r"\\mathregular|[${}_^]", "", text)).lower())
    return "".join(filter(str.isalpha, words)), np.array([float(word) for word in words if word[0].isdigit()])


def _same_text(script: str, port: str) -> bool:
    (letters, numbers), (our_letters, ours) = _words(script), _words(port)
    return letters == our_letters and numbers.shape == ours.shape and np.allclose(numbers, ours, 1e-4, 0)


def _same_picture(script: Picture, port: Picture) -> bool:
    texts = [[*picture.labels, *(mark.text for mark in picture.marks)] for picture in (script, port)]
    return (
        (script.figure, script.place, script.shown, len(texts[0]))
        == (port.figure, port.place, port.shown, len(texts[1]))
        and all(map(same_marks, script.marks, port.marks))
        and all(theirs == ours or _same_text(theirs, ours) for theirs, ours in zip(*texts, strict=True))
    )


def same_drawings(script: list[Any], port: list[Any]) -> bool:
    return len(script) == len(port) and all(map(_same_picture, script, port))
