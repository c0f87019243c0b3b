"""Which figures are open, and which of them is current.

A script sees only the figures that it opened, numbered from 1. Python code sees all of pyplot's other figures.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any

from nntoolbox.core.workspace import current
from nntoolbox.drawing.state import state_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FIGURE_INCHES = (6.4, 4.8)
# Diagrams are numbered from here, out of the way of a script's figure(1), figure(2) and so on.
FIRST_DIAGRAM = 1001


def _pyplot_figures() -> list[Figure]:
    """The current one is last. Asking neither loads pyplot nor changes which is current."""
    if "matplotlib.pyplot" not in sys.modules:
        return []
    from matplotlib._pylab_helpers import Gcf

    return [manager.canvas.figure for manager in Gcf.get_all_fig_managers()]


class _ScriptFigures:
    """Marks a script's figures. Those that it leaves open pass to the Python code that ran it."""

    def __init__(self) -> None:
        self.current_before = _pyplot_figures()[-1:]

    def close(self) -> None:
        for figure in _pyplot_figures():
            if state_of(figure).script is self:
                state_of(figure).script, state_of(figure).number = None, 0
        for figure in self.current_before:
            if figure in _pyplot_figures():
                make_current(figure)


def _running_script() -> _ScriptFigures | None:
    return current()[_ScriptFigures] if current().is_script else None


class _Destination:
    figure: Figure | None = None


@contextmanager
def drawing_in(figure: Figure) -> Iterator[None]:
    """Inside the block this figure is the only one, so that a plot goes there and leaves the user's alone."""
    destination = current()[_Destination]
    outer, destination.figure = destination.figure, figure
    try:
        yield
    finally:
        destination.figure = outer


def loose_figure(inches: tuple[float, float] = FIGURE_INCHES) -> Figure:
    """A figure that has no window, and of which pyplot knows nothing."""
    from matplotlib.figure import Figure

    return Figure(inches)


def open_figures() -> list[Figure]:
    """The figures that this workspace sees, the current one last."""
    if only := current()[_Destination].figure:
        return [only]
    script = _running_script()
    return [figure for figure in _pyplot_figures() if state_of(figure).script is script]


def number_of(figure: Figure) -> int:
    return state_of(figure).number or int(getattr(figure.canvas.manager, "num", 0))


def make_current(figure: Figure) -> Figure:
    import matplotlib.pyplot as plt

    return plt.figure(figure)


def select_figure(number: int | None = None) -> Figure:
    """Make the figure of this number current, opening it if need be; by default, the lowest number that is free."""
    taken = {number_of(figure): figure for figure in open_figures()}
    if number in taken:
        return make_current(taken[number])
    number = number or free_number()
    return _new_figure(number, number)


def free_number(first: int = 1) -> int:
    taken = set(map(number_of, open_figures()))
    return next(number for number in count(first) if number not in taken)


def open_diagram() -> Figure:
    """A figure aside. To pyplot it is neither the current one nor the one from which new figures are numbered."""
    import matplotlib.pyplot as plt

    if only := current()[_Destination].figure:
        return only
    before = _pyplot_figures()
    figure = _new_figure(free_number(FIRST_DIAGRAM), min([1, *plt.get_fignums()]) - 1)
    if figure.canvas.manager:
        figure.canvas.manager.set_window_title(f"Figure {number_of(figure)}")
    for other in before:
        make_current(other)
    return figure


def _new_figure(number: int, in_pyplot: int) -> Figure:
    import matplotlib.pyplot as plt

    # Not rc_context: leaving that would also forget that the first figure has set up the screen.
    limit, plt.rcParams["figure.max_open_warning"] = plt.rcParams["figure.max_open_warning"], 0
    try:
        figure = plt.figure(None if plt.fignum_exists(in_pyplot) else in_pyplot, FIGURE_INCHES)
    finally:
        plt.rcParams["figure.max_open_warning"] = limit
    state_of(figure).script, state_of(figure).number = _running_script(), number
    fit_labels(figure)
    return figure


def fit_labels(figure: Figure) -> None:
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.06)


def latest_figure() -> Figure | None:
    """The figure that the next plot goes to, if there is one. A network's diagram never is."""
    return next((figure for figure in reversed(open_figures()) if state_of(figure).toolbox_plot != "view"), None)


def current_figure() -> Figure:
    figure = latest_figure()
    return select_figure() if figure is None else figure


def put_away() -> list[Figure]:
    """Take this workspace's figures from pyplot without closing them. `take_out` gives them back."""
    figures = open_figures()
    for figure in figures:
        from matplotlib._pylab_helpers import Gcf

        manager: Any = figure.canvas.manager
        del Gcf.figs[manager.num]
    return figures


def take_out(figures: list[Figure]) -> None:
    for figure in figures:
        from matplotlib._pylab_helpers import Gcf

        manager: Any = figure.canvas.manager
        if manager.num in Gcf.figs:
            manager.num = max(Gcf.figs) + 1
        Gcf.set_active(manager)
