"""The training window."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, suggestion
from nntoolbox.core.workspace import current, entered
from nntoolbox.drawing.figures import rendered, save_figure, shows_windows
from nntoolbox.drawing.screen import Screen, keep_alive
from nntoolbox.drawing.text import warn_once
from nntoolbox.drawing.windows import FIGURE_INCHES, loose_figure
from nntoolbox.plain.calls import Call
from nntoolbox.plain.expressions import NotPlain
from nntoolbox.plain.forms import nothing
from nntoolbox.plots.dashboard import INCHES, STOP, Dashboard
from nntoolbox.plots.training_plots import PLOTS, draw_plot, fill_window, training_plots
from nntoolbox.training.interrupts import notebook_shell
from nntoolbox.training.watching import Training, Trainings

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# After a frame, so many times its cost passes before the next: during a long training, and between short ones.
_LIVE_REST, _SERIES_REST = 10, 100
_FIRST_COST = 0.3  # seconds, as a guess at what opening the window takes
_SECONDS_BETWEEN_EVENTS = 0.2


class _Display:
    """Follows a workspace's trainings. Short ones are drawn only now and then, and when there is time to spare."""

    def __init__(self) -> None:
        self._trainings, self._thread = current()[Trainings], threading.current_thread()
        self._drawn_at, self._cost = monotonic(), _FIRST_COST
        self._so_far: Callable[[], Training] | None = None  # while a long training goes on
        self._is_behind, self._next_events = False, 0.0

    def draw(self, training: Training | None) -> Figure | None:
        raise NotImplementedError

    def poll(self) -> bool:
        """Answer the mouse, and tell whether the stop button was pressed."""
        return False

    def frame(self, training: Training | None) -> Figure | None:
        start, self._is_behind = monotonic(), False
        figure = self.draw(training)
        self._drawn_at = monotonic()
        self._cost = self._drawn_at - start
        return figure

    def look(self, so_far: Callable[[], Training]) -> bool:
        # A window may be touched only by the thread that made it.
        if threading.current_thread() is not self._thread:
            return False
        is_first, self._so_far = self._so_far is None, so_far
        if is_first or monotonic() > self._drawn_at + _LIVE_REST * self._cost:
            self.frame(so_far())
            self._cost = min(self._cost, 0.05) if is_first else self._cost  # The first may have opened the window.
        return self.poll()

    def note_end(self) -> None:
        self._is_behind, now = True, monotonic()
        if (self._so_far or now > self._next_events) and threading.current_thread() is self._thread:
            was_live, self._so_far, self._next_events = self._so_far, None, now + _SECONDS_BETWEEN_EVENTS
            if was_live or now > self._drawn_at + _SERIES_REST * self._cost:
                self.catch_up()
            self.poll()

    def catch_up(self) -> None:
        if self._is_behind:
            self.frame(self._trainings.last)

    def dismiss(self) -> None:
        """Show nothing until the next training."""
        self._is_behind = False

    def close(self) -> None:
        self.dismiss()


class _Window(_Display):
    """On a screen. Each plot's button has a window of its own, which follows the later trainings too."""

    def __init__(self) -> None:
        super().__init__()
        self._workspace, self._screen = current(), current()[Screen]
        self._screen.catch_up = self.catch_up
        self._dashboard: Dashboard | None = None
        self._plots: dict[str, Figure] = {}
        self._stop = self._is_live = False
        self._seen_at_last_tick = self._trainings.last

    def _is_open(self) -> bool:
        return self._dashboard is not None and self._dashboard.figure in self._screen.asides

    def _open(self) -> Dashboard:
        figure = self._screen.open_aside("Neural Network Training (nntraintool)", INCHES, toolbar=False)
        self._timer = timer = figure.canvas.new_timer(int(1000 * _SECONDS_BETWEEN_EVENTS))
        timer.add_callback(self._tick)
        timer.start()
        figure.canvas.mpl_connect("close_event", lambda _: timer.stop())
        return Dashboard(figure, self._press)

    def _tick(self) -> None:
        """At a prompt, nothing else would draw the last of some short trainings."""
        is_quiet, self._seen_at_last_tick = self._trainings.last is self._seen_at_last_tick, self._trainings.last
        if is_quiet and not self._so_far:
            with entered(self._workspace):
                self.catch_up()

    def draw(self, training: Training | None) -> Figure | None:
        was_live, self._is_live = self._is_live, self._so_far is not None
        # Whoever closes the window during a training wants it closed until the next.
        if not shows_windows() or (was_live and not self._is_open()):
            return None
        if self._dashboard is None or not self._is_open():
            self._dashboard = self._open()
        if training is not None:
            self._dashboard.show(training)
            for name, plot in list(self._plots.items()):
                if plot in self._screen.asides and not self._is_live:
                    self._show_plot(name, training)
        self._screen.show(self._dashboard.figure)
        return self._dashboard.figure

    def poll(self) -> bool:
        if self._is_open():
            self._screen.answer_events()
        stop, self._stop = self._stop, False
        return stop

    def _press(self, name: str) -> None:
        with entered(self._workspace):
            training = self._so_far() if self._so_far else self._trainings.last
            if name == STOP:
                self._stop = self._so_far is not None
            elif training is not None:
                self._show_plot(name, training)

    def _show_plot(self, name: str, training: Training) -> None:
        if self._plots.get(name) not in self._screen.asides:
            self._plots[name] = self._screen.open_aside(f"Neural Network Training ({name})", FIGURE_INCHES)
        fill_window(self._plots[name], name, training)
        self._screen.show(self._plots[name])

    def dismiss(self) -> None:
        super().dismiss()
        self._screen.close()


class _CellOutput(_Display):
    """In a notebook: one picture under each cell that trains, which is replaced as training goes on."""

    def __init__(self, shell: Any) -> None:
        super().__init__()
        self._shell, self._workspace = shell, current()
        self._dashboard: Dashboard | None = None
        self._output: Any = None
        shell.events.register("post_execute", self._end_cell)

    def draw(self, training: Training | None) -> None:
        if training is None:
            return
        display: Any = sys.modules["IPython.display"]
        self._dashboard = self._dashboard or Dashboard(loose_figure((INCHES[0], 0.8 * INCHES[1])))
        self._dashboard.show(training)
        picture = display.Image(rendered(self._dashboard.figure, "png", 96))
        if self._output is None:
            self._output = display.display(picture, display_id=True)
        else:
            self._output.update(picture)

    def _end_cell(self) -> None:
        with entered(self._workspace):
            self.catch_up()
        self._output = None

    def close(self) -> None:
        self._shell.events.unregister("post_execute", self._end_cell)


def _display() -> _Display:
    """What follows this workspace's trainings, from now on if nothing did."""
    trainings = current()[Trainings]
    if not isinstance(trainings.watcher, _Display):
        trainings.watcher = _CellOutput(shell) if (shell := notebook_shell()) else _Window()
    return trainings.watcher


@contextmanager
def training_window(directory: Path | None = None, name: str = "figure") -> Iterator[None]:
    """Show the block's trainings or, given a directory, save the last one's plots there as ``name-plotperform.png``."""
    if directory is None:
        display = _display()
        yield
        display.catch_up()
        return
    try:
        yield
    finally:
        _save_plots(directory, name)


def _save_plots(directory: Path, name: str) -> None:
    saved = []
    for plot, figure in training_plots():
        save_figure(figure, directory / f"{name}-{plot}.png", "png")
        saved.append(plot)
    if saved:
        sys.stdout.flush()
        print(f"Saved the last training's {', '.join(saved)} in {directory}.", file=sys.stderr)


def _plain_form(given: Call) -> Any:
    """The window is only a view, which a port does without."""
    if given.arguments and given.arguments[0].literal != "close":
        raise NotPlain
    return nothing(given)


@toolbox_function("h", shows=False, in_base=True, plain=_plain_form)
def nntraintool(command: str | None = None) -> Figure | None:
    """Show the training window, for the last training and for those to come.

    It has the performance curve, a bar for each stopping rule, a stop button, and a button for each of
    ``net.plotFcns``. It is never the current figure. In a notebook it is a live picture under each cell that trains,
    and interrupting the kernel stops the training. Trainings with ``net.trainParam.showWindow`` off are passed over.

    Parameters
    ----------
    command : str, optional
        ``"close"`` closes the window, and in Python later trainings no longer open it. ``"wait"`` keeps it open until
        the user closes it, for the end of a program. A plot's name, such as ``"plotregression"``, draws what its button
        does, with the training, validation and test samples apart, in an ordinary figure.

    Returns
    -------
    h : matplotlib Figure or None
        The plot, or else the window, which can be saved even with no screen. In a notebook the window gives None.

    Examples
    --------
    >>> x = rand(1, 20)
    >>> net = train(fitnet(2), x, 2 * x)
    >>> [ax.get_title().split(":")[0] for ax in nntraintool("plotregression").axes]
    ['Training', 'Validation', 'Test', 'All']
    """
    last, known = current()[Trainings].last, ("close", "wait", *PLOTS)
    word = command.lower() if isinstance(command, str) else command
    if word is None:
        return _display().frame(last) or _without_a_screen(last)
    if not isinstance(word, str) or word not in known:
        hint = suggestion(str(word), known)
        raise ArgumentError(f"nntraintool: expected 'close', 'wait' or the name of a plot, got {command!r}.{hint}")
    if word == "close":
        _display().dismiss()
        if not current().is_script:
            current()[Trainings].close()
    elif word == "wait":
        _display().frame(last)
        keep_alive(inf, lambda: current()[Screen].asides)
    elif last is None:
        raise ArgumentError(f"nntraintool: there is no training to draw {word} of. Call train, with showWindow on.")
    else:
        return draw_plot(word, last)
    return None


def _without_a_screen(training: Training | None) -> Figure | None:
    if isinstance(_display(), _CellOutput):
        return None
    if current().is_script:
        warn_once("nntraintool: no window can be shown here. --figures DIR saves the plots of the last training.")
        return None
    dashboard = Dashboard(loose_figure((INCHES[0], 0.8 * INCHES[1])))
    if training is not None:
        dashboard.show(training)
    return dashboard.figure
