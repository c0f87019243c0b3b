"""Figures, handles, text and legends."""

import subprocess
import sys
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

from nntoolbox import Cell
from nntoolbox import matlab as g
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.matlab.graphics.tex import from_latex, from_tex


def test_importing_and_drawnow_load_no_matplotlib():
    code = "import sys, nntoolbox.plots, nntoolbox.matlab as g; g.drawnow(); g.close('all'); print(*sys.modules)"
    assert "matplotlib" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_figures_take_the_lowest_free_number():
    assert [g.figure(2), g.figure(), g.figure()] == [2, 1, 3]
    g.figure(2)
    assert g.gcf() == 2
    g.close()
    assert not g.ishandle(2)
    g.close("all")
    assert g.get(0, "Children").size == 0


def test_subplot_returns_to_a_panel_and_replaces_those_it_overlaps():
    first, second = g.subplot(2, 2, 1), g.subplot(222)
    assert g.subplot(2, 2, 1) == first
    g.subplot(2, 2, [2, 4])
    assert g.ishandle(first)
    assert not g.ishandle(second)


def test_panels_of_different_grids_do_not_collide():
    panels = [g.subplot(2, 1, 1), g.subplot(2, 2, 3)]
    g.gcf().artist.canvas.draw()
    top, bottom = (panel.artist.get_tightbbox() for panel in panels)
    assert not top.overlaps(bottom)


def test_handles_survive_in_a_matrix():
    handles = np.array([[g.line([0, 1], [0, 1]), g.line([0, 1], [1, 0])]])
    g.set(handles, "linew", 3)
    assert list(g.get(handles, "LineWidth")) == [3, 3]
    g.delete(handles[0, 0])
    assert g.ishandle(handles).tolist() == [[False, True]]
    with pytest.raises(ToolboxError, match="deleted"):
        g.set(handles[0, 0], "Color", "r")


def test_findobj_matches_colours_by_name():
    red, _ = g.plot([1, 2], [1, 2], "r", [1, 2], [2, 1], "b").ravel()
    assert g.findobj("Type", "line", "Color", "r") == red


def test_a_cosmetic_property_is_skipped_with_one_warning():
    with pytest.warns(ToolboxWarning, match="fontname") as caught:
        for _ in range(3):
            g.xlabel("x", "FontName", "Times")
    assert len(caught) == 1


def shown_labels():
    return [text.get_text().strip() for text in g.gca().artist.get_legend().get_texts()]


@pytest.mark.parametrize(
    ("arguments", "location"),
    [
        (("a", "b"), "northeast"),
        ((Cell(["a", "b"]), "Location", "NorthWest"), "NorthWest"),
        (("a", "b", 4), "southeast"),
        ((np.array([["a"], ["b"]]),), "northeast"),
    ],
)
def test_legend_takes_each_eras_form(arguments, location):
    g.plot(np.eye(2))
    assert g.legend(*arguments).Location == location
    assert shown_labels() == ["a", "b"]


def test_legend_of_chosen_lines_and_of_display_names():
    first = g.line([0, 1], [0, 1], DisplayName="up")
    second = g.line([0, 1], [1, 0])
    g.legend("show")
    assert shown_labels() == ["up", "data2"]
    g.legend([second, first], "Position", "Speed")
    assert shown_labels() == ["Position", "Speed"]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [(r"\alpha_1^2", "α₁²"), (r"a\_b", "a_b"), ("$5", r"\$5"), (r"C:\data", r"C:\data"), (r"\bfОшибка", "Ошибка")],
)
def test_tex(typed, shown):
    assert from_tex(typed) == shown


@given(st.text(alphabet=r"\{}_^$ a1я%#&~α", max_size=12), st.sampled_from([from_tex, from_latex]))
def test_any_text_can_be_drawn(typed, interpreter):
    figure = Figure(figsize=(1, 1))
    assert figure.text(0, 0, interpreter(typed)).get_window_extent().width >= 0


def test_labels_in_any_alphabet_give_at_most_one_warning(tmp_path):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        g.plot([1, 2])
        g.title("网络预测误差")
        g.legend("期望输出")
        assert g.xlabel("Эпоха").artist.get_text() == "Эпоха"
        g.xticklabels(["一", "二"])
        g.saveas(g.gcf(), str(tmp_path / "a.png"))
    assert len(caught) <= 1


def test_print_and_saveas_write_the_format_asked_for(tmp_path):
    g.plot([1, 2])
    g.print("-dpng", "-r30", str(tmp_path / "a"))
    g.saveas(1, str(tmp_path / "b"), "svg")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    g.saveas(1, str(tmp_path / "c.bmp"))
    assert (tmp_path / "c.bmp").read_bytes().startswith(b"BM")
    assert "<svg" in (tmp_path / "b.svg").read_text()


def test_view_sets_and_gives_the_viewpoint():
    g.surf(np.eye(3))
    assert_allclose(g.view(), [[-37.5, 30]])
    g.view(2)
    assert g.view(nargout=2) == (0, 90)


def test_waitbar_opens_no_figure():
    h = g.waitbar(0, "Training")
    assert g.waitbar(0.5, h) == h
    g.close(h)
    assert not g.ishandle(h)
    assert g.get(0, "Children").size == 0
