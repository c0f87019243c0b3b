"""What becomes of a script's figures."""

import pytest

from nntoolbox import matlab as g
from nntoolbox.drawing import figures
from nntoolbox.drawing.figures import collected


def saved(folder):
    return sorted(path.name for path in folder.iterdir())


def test_what_clf_and_close_erase_is_saved(tmp_path):
    with collected(tmp_path, "lab"):
        g.plot([1, 2])
        g.clf()
        g.plot([2, 1])
        g.close("all")
        g.figure()
    assert saved(tmp_path) == ["lab-1.png", "lab-2.png"]


def test_a_replaced_plot_is_saved_only_if_the_script_paused_at_it(tmp_path):
    with collected(tmp_path):
        g.plot([1, 2])
        g.drawnow()
        g.plot([2, 1])
        g.snapnow()
        g.plot([1, 1])
    assert len(saved(tmp_path)) == 2


def test_an_animation_is_cut_short_but_keeps_its_last_frame(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(figures, "MAX_FRAMES", 1)
    with collected(tmp_path):
        for _ in range(5):
            g.clf()
            g.plot([1, 2])
    assert len(saved(tmp_path)) == 2
    assert "Left out 3 more frames" in capsys.readouterr().err


def test_figures_are_saved_after_an_error(tmp_path):
    with pytest.raises(ZeroDivisionError), collected(tmp_path):
        g.plot([1, 2])
        g.plot([1 / 0])
    assert saved(tmp_path) == ["figure-1.png"]


def test_with_no_screen_the_figures_are_mentioned(capsys):
    with collected(None):
        g.plot([1, 2])
    assert "Drew 1 figure, but there is no screen. Add --figures DIR" in capsys.readouterr().err
