"""The sliders and draggable points, moved by the mouse events that a window would send."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backend_bases import MouseEvent
from pytest import approx

from nntoolbox import matlab
from nntoolbox.cli import demo_controls
from nntoolbox.drawing.canvas import contents
from nntoolbox.drawing.state import state_of


class Window:
    def __init__(self, name):
        matlab.demo(name)
        self.figure = plt.figure(1)
        self.panel = state_of(self.figure).properties["controls"]
        self.figure.canvas.draw()
        self.figure.canvas.draw_idle = lambda: None

    def send(self, kind, place):
        self.figure.canvas.callbacks.process(kind, MouseEvent(kind, self.figure.canvas, *place, button=1))

    def drag(self, ax, start, end):
        self.send("button_press_event", ax.transData.transform(start))
        self.send("motion_notify_event", ax.transData.transform(end))
        self.send("button_release_event", ax.transData.transform(end))

    def slide(self, label, place):
        (slider,) = (each for each in self.panel.sliders if each.label.get_text().startswith(label))
        self.drag(slider.ax, (slider.val, 0.5), (place, 0.5))

    @property
    def caption(self):
        return self.panel.caption.get_text()

    @property
    def numbers(self):
        return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", self.caption)]


@pytest.fixture(autouse=True)
def as_on_a_screen(monkeypatch):
    monkeypatch.setattr(demo_controls, "shows_windows", lambda: True)


def test_demolin1_follows_the_start_and_the_rate():
    window = Window("demolin1")
    window.drag(window.figure.axes[1], (0.7, -0.7), (-0.8, -0.5))
    window.slide("Rate", 0.1)
    inputs, w = np.array([[1, -1.2], [1, 1]]), np.array([-0.8, -0.5])
    for _ in range(10):
        w += 0.1 / np.linalg.eigvalsh(inputs @ inputs.T)[-1] * inputs @ ([0.5, 1] - w @ inputs)
    assert window.numbers[:2] == approx(w, abs=0.02)


def test_demolin7_turns_unstable_at_twice_maxlinlr_from_any_start():
    window = Window("demolin7")
    for start, end in (((0, 0), (1.5, -1)), ((1.5, -1), (-1, -1.5))):
        window.drag(window.figure.axes[1], start, end)
        for rate, is_unstable in ((1.95, False), (2.05, True)):
            window.slide("Rate", rate)
            assert ("unstable" in window.caption) == is_unstable
        assert window.numbers[0] == approx(np.sum((end @ np.array([[1, -1.2], [1, 1]]) - [0.5, 1]) ** 2), rel=0.05)


def test_demop1_finds_another_line_and_then_none():
    window = Window("demop1")
    ax = window.figure.axes[0]
    drawn, line = len(contents(ax)), ax.lines[-2].get_xydata()
    window.slide("Start", 140)
    assert window.numbers[1] == 0
    assert not np.allclose(ax.lines[-1].get_xydata(), line)
    window.drag(ax, (1, 1), (0.3, 0.3))  # into the other class's triangle
    assert window.numbers[0] == 50
    assert window.numbers[1] > 0
    assert len(contents(ax)) == drawn


def test_demorb1_fails_at_both_ends_of_the_spread(capsys):
    window = Window("demorb1")
    capsys.readouterr()
    window.slide("Spread", np.log(0.02))
    assert window.numbers[1] < 1e-3 < 0.05 < window.numbers[2]
    window.slide("Spread", np.log(90))
    assert window.numbers[1] > 0.05
    window.slide("Spread", np.log(0.3))
    neurons = window.numbers[0]
    window.slide("Error goal", np.log(0.09))
    assert window.numbers[0] < neurons
    assert capsys.readouterr() == ("", "")


def test_a_point_moves_only_when_held_and_stays_in_its_axes():
    window = Window("demop1")
    ax, before = window.figure.axes[0], window.panel.values["P"].tolist()
    window.drag(ax, (0.5, 0.5), (1.5, 1.5))
    window.send("motion_notify_event", ax.transData.transform((1, 1)))
    assert window.panel.values["P"].tolist() == before
    window.drag(ax, (1, 1), (9, 9))
    assert window.panel.values["P"][:, 3].tolist() == [2, 2]


def test_the_next_plot_replaces_the_figure_and_its_controls():
    window = Window("demop1")
    strip, before = window.panel.sliders[0].ax.bbox.get_points().mean(axis=0), window.caption
    matlab.plot([1, 2, 3])
    window.send("button_press_event", strip)
    assert [len(ax.lines) for ax in window.figure.axes] == [1]
    assert window.caption == before
