"""The screen: keeping windows up to date, and the windows that are not among the user's figures."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from nntoolbox.core.interrupts import interrupts_held
from nntoolbox.core.workspace import current
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.windows import open_figures

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FILE_BACKENDS = ("agg", "cairo", "pdf", "pgf", "ps", "svg", "template")
_SECONDS_BETWEEN_EVENTS = 0.01


def has_screen() -> bool:
    # Asking matplotlib takes half a second, which a script that draws nothing is spared where the answer is plain.
    if "matplotlib" not in sys.modules:
        has_display = sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if not has_display or os.environ.get("MPLBACKEND", "").lower() in _FILE_BACKENDS:
            return False
    import matplotlib

    return matplotlib.get_backend().lower() not in _FILE_BACKENDS


def has_windows() -> bool:
    """Whether figures open in windows that answer the mouse, and not as pictures in an editor's pane."""
    from matplotlib import get_backend
    from matplotlib.backends.registry import backend_registry

    module: Any = backend_registry.load_backend_module(get_backend())  # type: ignore[no-untyped-call]
    return bool(module.FigureCanvas.required_interactive_framework)


def _answer(figure: Figure) -> None:
    """Handle a window's events. Ctrl-C waits until that is done, since Tk would print it as a fault and go on."""
    with interrupts_held():
        figure.canvas.flush_events()


@dataclass
class Screen:
    """The windows. A loop that asks for thousands of frames gets as many as fit in a third of its time."""

    next_frame: float = 0.0
    shown: WeakSet[Figure] = field(default_factory=WeakSet)
    # Windows such as the training window. pyplot does not know of them, so they are never current and have no number.
    asides: list[Figure] = field(default_factory=list)
    catch_up: Callable[[], None] | None = None  # draws what was put off in them, now that there is time

    def windows(self) -> list[Figure]:
        figures = (figure for figure in open_figures() if figure in self.shown or not state_of(figure).is_hidden)
        return [figure for figure in (*figures, *self.asides) if figure.canvas.required_interactive_framework]

    def show(self, figure: Figure) -> None:
        if figure not in self.shown:
            self.shown.add(figure)
            figure.show()
        figure.canvas.draw_idle()
        _answer(figure)

    def update(self) -> None:
        start = monotonic()
        for figure in self.windows():
            if figure.stale:
                self.show(figure)
        self.next_frame = start + 3 * (monotonic() - start)

    def answer_events(self) -> None:
        for figure in self.windows():
            # An event may have closed it meanwhile.
            if figure in self.windows():
                _answer(figure)

    def open_aside(self, title: str, inches: tuple[float, float], toolbar: bool = True) -> Figure:
        import matplotlib.pyplot as plt

        plt.get_backend()  # Leaving rc_context would otherwise forget which one was found.
        with plt.rc_context({} if toolbar else {"toolbar": "None"}):
            manager: Any = plt.new_figure_manager(0, figsize=inches)  # type: ignore[no-untyped-call]
        figure: Figure = manager.canvas.figure
        manager.set_window_title(title)
        manager.canvas.mpl_connect("close_event", lambda _: self._forget(figure))
        self.asides.append(figure)
        return figure

    def _forget(self, figure: Figure) -> None:
        self.asides = [other for other in self.asides if other is not figure]

    def close(self) -> None:
        """Close the windows that are aside."""
        for figure in self.asides:
            self._forget(figure)
            if figure.canvas.manager:
                figure.canvas.manager.destroy()


def keep_alive(seconds: float, windows: Callable[[], Any] | None = None) -> None:
    """Let the windows answer the mouse for some seconds, or until there are none of `windows` left."""
    screen, end = current()[Screen], monotonic() + seconds
    while monotonic() < end and (windows is None or windows()):
        screen.answer_events()
        sleep(max(min(_SECONDS_BETWEEN_EVENTS, end - monotonic()), 0))
