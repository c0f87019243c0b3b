"""Waiting for clicks, keys and lines while windows are open."""

import os
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.backend_bases import KeyEvent, MouseEvent

from nntoolbox import matlab as m
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.workspace import current
from nntoolbox.drawing.screen import Screen
from nntoolbox.drawing.waiting import read_line
from nntoolbox.translator import evaluation


@pytest.fixture
def user(monkeypatch):
    """What the user does, one thing each time that a window is asked for its events."""
    actions = []
    m.axis([0, 10, 0, 100])
    monkeypatch.setattr(plt.gcf().canvas, "required_interactive_framework", "some")
    monkeypatch.setattr(Screen, "show", lambda self, figure: None)
    monkeypatch.setattr(Screen, "answer_events", lambda self: actions.pop(0)())
    yield actions
    plt.close("all")


@pytest.fixture
def keyboard(monkeypatch):
    reading, writing = os.pipe()
    with open(reading) as stdin, open(writing, "w", buffering=1) as keys:
        monkeypatch.setattr(sys, "stdin", stdin)
        monkeypatch.setattr(stdin, "isatty", lambda: True)
        yield keys.write


def press(what, x=0, y=0, ax=None):
    def act():
        canvas, place = plt.gcf().canvas, (ax or plt.gca()).transData.transform((x, y))
        if isinstance(what, str):
            event = KeyEvent("key_press_event", canvas, what, *place)
        else:
            event = MouseEvent("button_press_event", canvas, *place, what)
        canvas.callbacks.process(event.name, event)

    return act


def test_ginput_tells_each_button_and_key(user):
    user += [press(1, 2, 30), press(3, 4, 50), press("shift"), press("q", 6, 70), press(2, 10.5, 5), press("enter")]
    rows = np.hstack(m.ginput(nargout=3))
    np.testing.assert_allclose(rows, [[2, 30, 1], [4, 50, 3], [6, 70, ord("q")], [10.5, 5, 2]], atol=0.3)
    assert plt.get_fignums()
    press("q")()
    assert not plt.get_fignums()


def test_ginput_reads_the_axes_that_are_clicked(user):
    left = m.Handle(m.subplot(1, 2, 1))
    m.axis([0, 50, 0, 20])
    m.subplot(1, 2, 2)
    user += [press(1, 25, 5, left.artist), press("enter")]
    np.testing.assert_allclose(m.ginput(1), [[25, 5]], atol=0.3)
    assert m.gca() == left
    assert m.ginput(2).shape == (0, 0)


def test_waitforbuttonpress_tells_keys_from_clicks_and_ends_with_its_figure(user):
    user += [press(3), press("a"), plt.close]
    assert [m.waitforbuttonpress(), m.waitforbuttonpress()] == [0, 1]
    with pytest.raises(ToolboxError, match="figure was closed"):
        m.waitforbuttonpress()


@pytest.mark.skipif(sys.platform == "win32", reason="a pipe stands in for the terminal")
def test_a_key_in_a_window_ends_a_pause_but_answers_no_question(user, keyboard, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    user += [press(1), press(" "), press("x"), lambda: keyboard("yes\n")]
    m.pause()
    assert len(user) == 2
    assert read_line("Sure? ") == "yes"


def test_a_mistyped_answer_is_asked_for_again_at_a_terminal(keyboard, monkeypatch, capsys):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    keyboard("1+\nnosuch\nx+1\n")
    assert evaluation.input("n? ", workspace={"x": 2.0}) == 3
    printed, errors = capsys.readouterr()
    assert (printed, errors.count("Error: "), "evaluated" in errors) == ("n? " * 3, 2, False)


def test_a_hidden_figure_has_no_window(user):
    m.set(m.gcf(), "Visible", "off")
    assert (current()[Screen].windows(), m.get(m.gcf(), "Visible")) == ([], "off")
    m.set(m.gcf(), "Visible", "on")
    assert current()[Screen].windows() == [plt.gcf()]


def test_a_typed_answer_is_repeated_in_output_that_goes_elsewhere(keyboard, capsys):
    keyboard("7\n")
    evaluation.input("n? ", workspace={})
    assert capsys.readouterr().out == "n? 7\n"
