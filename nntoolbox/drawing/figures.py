"""What becomes of a script's figures: they are saved, shown, or at least mentioned."""

from __future__ import annotations

import sys
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, BinaryIO
from weakref import WeakSet

from nntoolbox.core.errors import ToolboxError

if TYPE_CHECKING:
    from argparse import Namespace

    from matplotlib.figure import Figure

DOTS_PER_INCH = 130
# A window that is erased more often than this is an animation, and its further frames are left out.
MAX_FRAMES = 20


@dataclass
class _Album:
    """The figures of one run."""

    directory: Path | None
    name: str
    count: int = 0
    erasures: Counter[Any] = field(default_factory=Counter)
    seen: set[Figure] = field(default_factory=set)

    def add(self, figure: Figure) -> None:
        self.count += 1
        if self.directory is not None:
            save_figure(figure, self.directory / f"{self.name}-{self.count}.png")

    def summary(self) -> str:
        figures = f"{self.count} figure{'s' * (self.count != 1)}"
        if self.directory is None:
            return f"Drew {figures}, but there is no screen. Add --figures DIR to save them as PNG files."
        left_out = sum(max(0, frames - MAX_FRAMES) for frames in self.erasures.values())
        rest = f" Left out {left_out} more frames of windows that were erased over {MAX_FRAMES} times."
        return f"Saved {figures} in {self.directory}.{rest if left_out else ''}"


@dataclass
class _Screen:
    """The windows. A loop that asks for thousands of frames gets as many as fit in a third of its time."""

    next_frame: float = 0.0
    shown: WeakSet[Figure] = field(default_factory=WeakSet)

    def update(self, figures: list[Figure]) -> None:
        start = monotonic()
        for figure in figures:
            if figure.canvas.required_interactive_framework and figure.stale:
                if figure not in self.shown:
                    self.shown.add(figure)
                    figure.show()
                figure.canvas.draw_idle()
                figure.canvas.flush_events()
        self.next_frame = start + 3 * (monotonic() - start)


_screen = _Screen()
_album: ContextVar[_Album | None] = ContextVar("nntoolbox_album", default=None)


def open_figures() -> list[Figure]:
    """pyplot's figures, the current one last. Asking neither loads pyplot nor changes which is current."""
    if "matplotlib.pyplot" not in sys.modules:
        return []
    from matplotlib._pylab_helpers import Gcf

    return [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]


def number_of(figure: Figure) -> int:
    return int(getattr(figure.canvas.manager, "num", 0))


def is_blank(figure: Figure) -> bool:
    return not (figure.texts or figure.artists or any(ax.has_data() or ax.texts for ax in figure.axes))


def has_screen() -> bool:
    import matplotlib

    return matplotlib.get_backend().lower() not in {"agg", "cairo", "pdf", "pgf", "ps", "svg", "template"}


def save_figure(figure: Figure, path: Path | BinaryIO, dpi: float = DOTS_PER_INCH, kind: str | None = None) -> None:
    with warnings.catch_warnings():
        # A crowded figure is still worth having, and so is a logarithmic axis with nothing to show.
        warnings.filterwarnings("ignore", "constrained_layout not applied|There are no gridspecs|Data has no positive")
        figure.savefig(path, dpi=dpi, format=kind)


def keep(figure: Figure, only_if_seen: bool = False) -> None:
    """Collect a figure that is about to be erased, or only one at which the script has paused."""
    album = _album.get()
    if album is None or (only_if_seen and figure not in album.seen) or is_blank(figure):
        return
    album.seen.discard(figure)
    album.erasures[number_of(figure)] += 1
    if album.erasures[number_of(figure)] <= MAX_FRAMES:
        album.add(figure)


def refresh(seen: bool = False) -> None:
    """Bring the windows up to date without blocking. `seen` says that the script stops for the user to look."""
    album, figures = _album.get(), open_figures()
    if album is not None and seen:
        album.seen.update(figures)
    if album is not None and album.directory is not None:
        return
    if seen or monotonic() >= _screen.next_frame:
        _screen.update(figures)


@contextmanager
def collected(directory: Path | None, name: str = "figure") -> Iterator[None]:
    """Save or show the figures that the block draws, even if it ends in an error.

    Parameters
    ----------
    directory : Path or None
        Where to save ``name-1.png``, ``name-2.png`` and so on, including what `clf` or `close` erases.
        With None the figures are shown at the end or, if there is no screen, counted in a message.
    name : str
        The start of the files' names.
    """
    album = _Album(None if directory is None else Path(directory), name)
    if album.directory is not None:
        album.directory.mkdir(parents=True, exist_ok=True)
    earlier, token, finished = open_figures(), _album.set(album), False
    try:
        yield
        finished = True
    finally:
        _album.reset(token)
        _finish(album, earlier, finished)


def _finish(album: _Album, earlier: list[Figure], finished: bool) -> None:
    remaining = [figure for figure in sorted(open_figures(), key=number_of) if not is_blank(figure)]
    if not remaining and not album.count:
        return
    import matplotlib.pyplot as plt

    if album.directory is None and has_screen():
        # Windows that wait to be closed would hold back the error message.
        if finished:
            plt.show()
        return
    for figure in remaining:
        album.add(figure)
        if album.directory is not None and figure not in earlier:
            plt.close(figure)
    sys.stdout.flush()
    print(album.summary(), file=sys.stderr)


@contextmanager
def demo(doc: str | None, **options: tuple[Any, str]) -> Iterator[Namespace]:
    """Read a demo's command line, print its explanation, and collect its figures.

    Parameters
    ----------
    doc : str
        The demo's docstring.
    **options : (default, help)
        Options beside ``--figures DIR``; each has the type of its default.
    """
    import argparse

    name = Path(sys.argv[0]).stem
    parser = argparse.ArgumentParser(name, description=doc, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--figures", type=Path, metavar="DIR", help="save the figures in DIR as PNG files")
    for option, (default, text) in options.items():
        parser.add_argument(f"--{option}", type=type(default), default=default, help=f"{text} (default: {default})")
    chosen = parser.parse_args()
    try:
        with collected(chosen.figures, name):
            print(doc)
            yield chosen
    except (ToolboxError, OSError) as error:
        parser.exit(1, f"{name}: {error}\n")
