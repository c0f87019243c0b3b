"""The picture in the training window: the performance curve, a bar for each stopping rule, and the buttons."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from nntoolbox.drawing import canvas
from nntoolbox.drawing.colors import BLUE, GREEN
from nntoolbox.drawing.text import choose_font, literal
from nntoolbox.plots.progress import CURVES, measure_name
from nntoolbox.plots.training_plots import PLOTS, plot_names
from nntoolbox.training.watching import Training

if TYPE_CHECKING:
    from matplotlib.figure import Figure

INCHES = (6.4, 6.6)
STOP = "stop"
# A state, its caption, the parameter that limits it, and how the reason to stop begins when that is reached.
_RULES = (
    ("epoch", "Epoch", "epochs", "Maximum epoch"),
    ("time", "Time (s)", "time", "Maximum time"),
    ("perf", "Performance", "goal", "Performance goal"),
    ("gradient", "Gradient", "min_grad", "Minimum gradient"),
    ("mu", "Mu", "mu_max", "Maximum MU"),
    ("val_fail", "Validation checks", "max_fail", "Validation"),
)
_BY_DECADES = ("perf", "gradient", "mu")
# A goal of 0 is infinitely many powers of ten away, so its bar spans this many.
_DECADES_TO_ZERO = 10
_MAX_POINTS, _MAX_DOTS = 2000, 30
_BAR_LEFT, _BAR_WIDTH, _BUTTONS_ACROSS = 0.36, 0.48, 3


class Rule(NamedTuple):
    """How far training has come toward one reason to stop."""

    caption: str
    start: float
    now: float
    limit: float
    share: float
    is_met: bool


def _share(start: float, now: float, limit: float, by_decades: bool) -> float:
    with np.errstate(all="ignore"):
        ends = np.log10([start, now, limit or start / 10**_DECADES_TO_ZERO]) if by_decades else np.r_[start, now, limit]
        return float(np.nan_to_num((ends[1] - ends[0]) / (ends[2] - ends[0])).clip(0, 1))


def stopping_rules(fields: dict[str, Any]) -> list[Rule]:
    """Those that apply to a training, given its record's fields."""
    limits, rules = vars(fields["trainParam"]), []
    for state, caption, parameter, reason in _RULES:
        values = fields.get("vperf" if state == "val_fail" else state, ())
        if parameter in limits and np.isfinite(values).any():
            start = float(fields[state][0]) if state in _BY_DECADES else 0.0
            now, limit = float(fields[state][-1]), np.asarray(limits[parameter], float).item()
            is_met = fields["stop"].lower().startswith(reason.lower())
            share = 1.0 if is_met else _share(start, now, limit, state in _BY_DECADES)
            rules.append(Rule(caption, start, now, limit, share, is_met))
    return rules


def _number(value: float) -> str:
    return "Inf" if value == math.inf else f"{value:.0f}" if value.is_integer() and value < 1e9 else f"{value:.3g}"


class Dashboard:
    """It fills a figure. `press` is given the name of a button's plot, or `STOP`; without it there are no buttons."""

    def __init__(self, figure: Figure, press: Callable[[str], None] | None = None) -> None:
        self.figure, self._press = figure, press
        self.buttons: dict[str, Any] = {}
        floor = 0.2 if press else 0.0

        def box(left: float, bottom: float, width: float, height: float) -> tuple[float, float, float, float]:
            return left, floor + bottom * (1 - floor), width, height * (1 - floor)

        figure.set_layout_engine(None)
        self._heading = figure.text(0.5, 0.985, "", ha="center", va="top", fontsize=11, fontweight="bold")
        self._methods = figure.text(0.5, 1 - 0.06 * (1 - floor), "", ha="center", va="top", fontsize=9)
        self._status = figure.text(0.5, floor + 0.025, "No network has been trained yet.", ha="center", fontsize=10)
        self._curve = canvas.add_axes(figure, box(0.13, 0.49, 0.83, 0.405))
        self._rules = figure.add_axes(box(0, 0.08, 1, 0.31), xlim=(0, 1), ylim=(len(_RULES) - 0.5, -0.5))
        self._rules.set_axis_off()
        self._lines = {state: self._curve.plot([], [], color=c, label=name)[0] for state, (name, c) in CURVES.items()}
        self._curve.set_xlabel("Epoch")
        canvas.fit_tightly(self._curve, "x", integer=True)

    def show(self, training: Training) -> None:
        fields = training.fields
        methods = (fields[name] for name in ("trainFcn", "performFcn", "divideFcn"))
        self._heading.set_text(literal(training.returned.name or "Network"))
        self._methods.set_text(", ".join(filter(None, methods)))
        choose_font(self._heading)
        self._status.set_text(fields["stop"] or "Training...")
        self._draw_curves(fields)
        self._draw_rules(stopping_rules(fields))
        if self._press:
            self._place_buttons(plot_names(training), self._press)
            self.buttons[STOP].label.set_color("0.6" if fields["stop"] else "k")

    def _draw_curves(self, fields: dict[str, Any]) -> None:
        ax, count = self._curve, len(fields["epoch"])
        kept = np.linspace(0, count - 1, min(count, _MAX_POINTS)).round().astype(int)
        for state, line in self._lines.items():
            line.set_data(fields["epoch"][kept], canvas.drawable(fields[state][kept]))
            line.set_marker("." if count <= _MAX_DOTS else "")
        drawn = [line for line in self._lines.values() if np.isfinite(line.get_ydata()).any()]
        is_positive = any((np.asarray(line.get_ydata()) > 0).any() for line in drawn)
        ax.relim()
        canvas.set_scale(ax, "y", "log" if is_positive else "linear")
        ax.yaxis.minorticks_off()  # They would take half of a frame's time.
        ax.autoscale()
        ax.set_xlim(0, max(1, fields["epoch"][-1]))
        ax.set_ylabel(measure_name(fields) if drawn else "No targets, so no performance")
        ax.legend(handles=drawn, loc="upper right", fontsize=8, fancybox=False).set_visible(bool(drawn))

    def _draw_rules(self, rules: list[Rule]) -> None:
        from matplotlib.patches import Rectangle

        ax = self._rules
        for artist in canvas.contents(ax):
            artist.remove()
        for row, rule in enumerate(rules):
            corner, color = (_BAR_LEFT, row - 0.38), GREEN if rule.is_met else BLUE
            ax.add_artist(Rectangle(corner, _BAR_WIDTH * rule.share, 0.76, color=color, alpha=0.45, linewidth=0))
            ax.add_artist(Rectangle(corner, _BAR_WIDTH, 0.76, fill=False, edgecolor="0.5", linewidth=0.6))
            write = partial(ax.text, y=row, va="center", fontsize=9)
            write(0.04, s=rule.caption)
            write(_BAR_LEFT - 0.01, s=_number(rule.start), ha="right")
            write(_BAR_LEFT + _BAR_WIDTH / 2, s=_number(rule.now), ha="center")
            write(_BAR_LEFT + _BAR_WIDTH + 0.01, s=_number(rule.limit))

    def _place_buttons(self, plots: list[str], press: Callable[[str], None]) -> None:
        from matplotlib.widgets import Button

        names = [*plots, STOP]
        if names == list(self.buttons):
            return
        for button in self.buttons.values():
            button.disconnect_events()
            self.figure.delaxes(button.ax)
        self.buttons, width = {}, 0.94 / _BUTTONS_ACROSS
        height = 0.18 / max(2, math.ceil(len(names) / _BUTTONS_ACROSS))
        for index, name in enumerate(names):
            row, column = divmod(index, _BUTTONS_ACROSS)
            place = 0.035 + column * width, 0.2 - (row + 1) * height, width - 0.01, height - 0.01
            caption = "Stop Training" if name == STOP else PLOTS[name][0] if name in PLOTS else literal(name)
            color = "#f6d5d2" if name == STOP else "0.92"
            button = self.buttons[name] = Button(
                self.figure.add_axes(place), caption, None, color, color, useblit=False
            )
            button.label.set_fontsize(9)
            button.on_clicked(lambda _, name=name: press(name))  # type: ignore[misc]
