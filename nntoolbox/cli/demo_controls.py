"""Sliders and draggable points for a demo's figure."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import redirect_stdout
from io import StringIO
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.drawing.canvas import contents, remove
from nntoolbox.drawing.figures import shows_windows
from nntoolbox.drawing.screen import Screen
from nntoolbox.drawing.state import Axes, state_of
from nntoolbox.drawing.windows import current_figure

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_ROW = 0.06  # the share of the figure's height for the caption, and for each slider
_REACH = 15  # pixels from a point within which a press takes hold of it


class Slider(NamedTuple):
    label: str
    value: float
    low: float
    high: float
    is_logarithmic: bool = False


class Points(NamedTuple):
    """Points that can be dragged within their axes."""

    ax: Axes
    value: ArrayLike  # 2 x Q


def live(show: Callable[..., str], **controls: Slider | Points) -> None:
    """Call `show` with the controls' values now and, on a screen, again whenever one of them is moved.

    It draws in axes of the current figure, which it must name, and returns what to notice. That is printed the first
    time, and stands under the plot. What it drew before is removed.
    """
    figure = current_figure()
    # matplotlib refers only weakly to what answers the mouse.
    panel = state_of(figure).properties["controls"] = _Panel(figure, show, controls)
    print(panel.caption.get_text())
    if shows_windows():
        panel.add_controls(controls)


class _Panel:
    def __init__(self, figure: Figure, show: Callable[..., str], controls: dict[str, Slider | Points]) -> None:
        self.figure, self.show, self.plots = figure, show, list(figure.axes)
        self.values: dict[str, Any] = {
            name: np.array(each.value, float) if isinstance(each, Points) else each.value
            for name, each in controls.items()
        }
        self.drawn: list[Any] = []
        self.sliders: list[Any] = []
        self.rings: dict[str, Any] = {}
        self.held: tuple[str, int] | None = None
        self.caption = figure.text(0.5, 0, "", ha="center", va="center")
        self._make_room(0)
        self.redraw()

    def _make_room(self, sliders: int) -> None:
        layout: Any = self.figure.get_layout_engine()
        layout.set(rect=(0, (sliders + 1) * _ROW, 1, 1 - (sliders + 1) * _ROW))
        self.caption.set_y((sliders + 0.6) * _ROW)

    def redraw(self) -> None:
        for artist in self.drawn:
            remove(artist)
        kept = {artist for ax in self.plots for artist in contents(ax)}
        # A workspace of its own has no training window, and must not answer the mouse in the middle of a move.
        with entered(Workspace()) as workspace, redirect_stdout(StringIO()):
            workspace[Screen].next_frame, workspace.warnings["all"] = inf, "off"
            self.caption.set_text(self.show(**self.values))
        self.drawn = [artist for ax in self.plots for artist in contents(ax) if artist not in kept]

    def _change(self, name: str, value: Any) -> None:
        self.values[name] = value
        self.redraw()
        self.figure.canvas.draw_idle()

    def add_controls(self, controls: dict[str, Slider | Points]) -> None:
        connect = self.figure.canvas.mpl_connect
        connect("button_press_event", self._press)
        connect("motion_notify_event", self._drag)
        connect("button_release_event", self._release)
        for name, control in controls.items():
            if isinstance(control, Slider):
                self._add_slider(name, control)
            else:
                look = {"markersize": 17, "markerfacecolor": (1, 0.8, 0, 0.35), "markeredgecolor": "k", "zorder": 4}
                (self.rings[name],) = control.ax.plot(*self.values[name], "o", **look)
        self._make_room(len(self.sliders))

    def _add_slider(self, name: str, control: Slider) -> None:
        from matplotlib import widgets

        to_place, to_value = (np.log, np.exp) if control.is_logarithmic else (float, float)
        low, high = min(control.low, control.value), max(control.high, control.value)
        plot = self.figure.gca()
        strip = self.figure.add_axes((0.25, (len(self.sliders) + 0.2) * _ROW, 0.6, 0.7 * _ROW))
        self.figure.sca(plot)
        slider = widgets.Slider(strip, control.label, to_place(low), to_place(high), valinit=to_place(control.value))

        def slide(place: float) -> None:
            value = float(f"{to_value(place):.3g}")  # What is shown is what is used.
            slider.valtext.set_text(f"{value:g}")
            self._change(name, value)

        slider.drawon = False
        slider.valtext.set_text(f"{control.value:g}")
        slider.on_changed(slide)
        self.sliders.append(slider)

    def _press(self, event: Any) -> None:
        for slider in self.sliders:
            slider.active = slider.ax in self.figure.axes  # A later plot may have cleared the figure.
        if self.figure.canvas.widgetlock.locked():  # by the toolbar, to zoom or pan
            return
        for name, ring in self.rings.items():
            if event.inaxes is ring.axes and event.inaxes is not None:
                distances = np.hypot(*(ring.axes.transData.transform(ring.get_xydata()) - (event.x, event.y)).T)
                if distances.min() <= _REACH:
                    self.held = name, int(distances.argmin())

    def _drag(self, event: Any) -> None:
        if self.held is None:
            return
        name, column = self.held
        ring, points = self.rings[name], self.values[name].copy()
        place = ring.axes.transData.inverted().transform((event.x, event.y))
        points[:, column] = np.clip(place, *np.transpose([ring.axes.get_xbound(), ring.axes.get_ybound()]))
        ring.set_data(*points)
        self._change(name, points)

    def _release(self, event: Any) -> None:
        self.held = None
