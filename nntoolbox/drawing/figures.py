"""What becomes of a script's figures: they are saved, shown, or at least mentioned."""

from __future__ import annotations

import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from io import BytesIO
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from nntoolbox.core.replacing import replace_file
from nntoolbox.core.workspace import current
from nntoolbox.drawing.screen import Screen, has_screen, has_windows, keep_alive
from nntoolbox.drawing.windows import number_of, open_figures

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DOTS_PER_INCH = 130
# A window that is erased more often than this is an animation, and its further frames are left out.
MAX_FRAMES = 20


@dataclass
class _FigureSaver:
    """Saves or counts the figures of one run."""

    directory: Path | None
    name: str
    receive: Callable[[Figure], None] | None = None  # takes them in the place of a directory
    count: int = 0
    left_out: int = 0
    erasures: Counter[int] = field(default_factory=Counter)  # by figure number
    paused_at: set[Figure] = field(default_factory=set)

    def add(self, figure: Figure) -> None:
        self.count += 1
        if self.receive:
            self.receive(figure)
        elif self.directory is not None:
            save_figure(figure, self.directory / f"{self.name}-{self.count}.png", "png")

    def summary(self) -> str:
        figures = "1 figure" if self.count == 1 else f"{self.count} figures"
        if self.directory is None:
            return f"Drew {figures}, but there is no screen. Add --figures DIR to save them as PNG files."
        rest = f" Left out {self.left_out} more frames of windows that were erased over {MAX_FRAMES} times."
        return f"Saved {figures} in {self.directory}.{rest if self.left_out else ''}"


class _Saving:
    """The workspace's saver, while `collected` is in force."""

    saver: _FigureSaver | None = None


def is_blank(figure: Figure) -> bool:
    return not (figure.texts or figure.artists or any(ax.has_data() or ax.texts for ax in figure.axes))


def _is_saving() -> bool:
    saver = current()[_Saving].saver
    return saver is not None and bool(saver.directory or saver.receive)


def shows_windows() -> bool:
    """Whether there is a screen, and figures are not being saved instead."""
    return not _is_saving() and has_screen() and has_windows()


def save_figure(figure: Figure, path: Path, kind: str, dpi: float = DOTS_PER_INCH, **options: Any) -> None:
    """The picture is made in memory first, so a failure leaves any old file as it was."""
    replace_file(path, [rendered(figure, kind, dpi, **options)])


def rendered(figure: Figure, kind: str, dpi: float, **options: Any) -> bytes:
    picture = BytesIO()
    if kind == "bmp":
        from PIL import Image

        Image.open(BytesIO(rendered(figure, "png", dpi, **options))).convert("RGB").save(picture, kind)
        return picture.getvalue()
    with warnings.catch_warnings():
        # A crowded figure is still worth having, and so is a logarithmic axis with nothing to show.
        warnings.filterwarnings("ignore", "constrained_layout not applied|There are no gridspecs|Data has no positive")
        figure.savefig(picture, dpi=dpi, format=kind, **options)
    return picture.getvalue()


def save_before_erasing(figure: Figure, only_if_seen: bool = False) -> None:
    """Collect a figure that is about to be erased, or only one at which the script has paused."""
    saver = current()[_Saving].saver
    if saver is None or (only_if_seen and figure not in saver.paused_at) or is_blank(figure):
        return
    if figure in current()[Screen].asides:
        return
    saver.paused_at.discard(figure)
    saver.erasures[number_of(figure)] += 1
    if saver.erasures[number_of(figure)] <= MAX_FRAMES:
        saver.add(figure)
    else:
        saver.left_out += 1


def keep_snapshots() -> None:
    """Collect the figures as they look now, for a report or a notebook. Otherwise, it is as if the script paused."""
    refresh(seen=True)
    if (saver := current()[_Saving].saver) and saver.receive:
        for figure in sorted(open_figures(), key=number_of):
            saver.add(figure)


def end_animations() -> None:
    """What is drawn next is no further frame, however often its window has been erased."""
    if saver := current()[_Saving].saver:
        saver.erasures.clear()


def refresh(seen: bool = False, surely: bool = False) -> bool:
    """Bring the windows up to date without blocking, and tell whether there are any.

    `seen` says that the script stops for the user to look. Without it or `surely`, the frame may be skipped.
    """
    saver, screen = current()[_Saving].saver, current()[Screen]
    if saver is not None and seen:
        saver.paused_at.update(open_figures())
    if _is_saving():
        return False
    if seen and screen.catch_up:
        screen.catch_up()
    if seen or surely or monotonic() >= screen.next_frame:
        screen.update()
    return bool(screen.windows())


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
    saver = _FigureSaver(None if directory is None else Path(directory), name)
    if saver.directory is not None:
        saver.directory.mkdir(parents=True, exist_ok=True)
    saving, earlier, finished = current()[_Saving], open_figures(), False
    outer, saving.saver = saving.saver, saver
    try:
        yield
        finished = True
    finally:
        saving.saver = outer
        _finish(saver, earlier, finished)
    keep_alive(inf, lambda: current()[Screen].asides)


@contextmanager
def handed_to(receive: Callable[[Figure], None]) -> Iterator[None]:
    """Open no window in the block, and hand over each figure that `collected` would save before it is erased."""
    saving = current()[_Saving]
    outer, saving.saver = saving.saver, _FigureSaver(None, "", receive)
    try:
        yield
    finally:
        saving.saver = outer


def _show_until_closed() -> None:
    import matplotlib.pyplot as plt

    if not has_windows():
        return plt.show()
    # pyplot would show the hidden figures too, and hold back Ctrl-C while it waits.
    screen = current()[Screen]
    for figure in screen.windows():
        screen.show(figure)
    return keep_alive(0 if plt.isinteractive() else inf, screen.windows)


def _finish(saver: _FigureSaver, earlier: list[Figure], finished: bool) -> None:
    remaining = [figure for figure in sorted(open_figures(), key=number_of) if not is_blank(figure)]
    if not remaining and not saver.count:
        return
    import matplotlib.pyplot as plt

    if saver.directory is None and has_screen():
        # Windows that wait to be closed would hold back the error message.
        if finished:
            _show_until_closed()
        return
    for figure in remaining:
        saver.add(figure)
        if saver.directory is not None and figure not in earlier:
            plt.close(figure)
    sys.stdout.flush()
    print(saver.summary(), file=sys.stderr)
