"""What a script changes after drawing shows in the picture, and reads back as in Octave 7.3 and MATLAB's reference."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import Cell
from nntoolbox import matlab as g

RED = [[1, 0, 0]]


def drawn_labels(axis):
    """The label of each tick that the picture shows."""
    axis.figure.canvas.draw()
    low, high = sorted(axis.get_view_interval())
    ticks = zip(axis.get_majorticklocs(), axis.get_majorticklabels(), strict=True)
    return {float(place): label.get_text() for place, label in ticks if low <= place <= high}


def keys():
    box = g.gca().artist.get_legend()
    return {text.get_text().strip(): key for text, key in zip(box.get_texts(), box.legend_handles, strict=True)}


@pytest.mark.parametrize(
    "draw",
    [lambda: g.imagesc(np.eye(9)), lambda: g.semilogy([1, 10, 1000]), lambda: (g.plot(range(3, 48)), g.axis("tight"))],
)
def test_labels_made_from_the_ticks_stand_at_those_ticks(draw):
    draw()
    g.gca().YTickLabel = 10 * g.gca().YTick
    g.gcf().Position = [0, 0, 300, 900]
    shown = drawn_labels(g.gca().artist.yaxis)
    assert len(shown) > 2
    assert_allclose([float(label) for label in shown.values()], 10 * np.array(list(shown)))


def test_the_first_label_goes_to_the_first_tick_that_shows():
    g.plot([1, 2, 3, 4, 5])
    g.xlim([0.7, 5.2])
    g.gca().XTickLabel = Cell(["a", "b"])
    assert list(drawn_labels(g.gca().artist.xaxis).values())[:3] == ["a", "b", "a"]


def test_chosen_ticks_keep_their_labels_beyond_the_limits():
    g.plot([1, 2, 3, 4])
    g.set(g.gca(), "XTick", [1, 2, 3, 4], "XTickLabel", Cell(list("abcd")), "XLim", [2.5, 4])
    assert drawn_labels(g.gca().artist.xaxis) == {3: "c", 4: "d"}
    assert_array_equal(g.xticks(), [[1, 2, 3, 4]])
    assert list(g.xticklabels()) == list("abcd")
    g.xticklabels([])
    assert g.isempty(g.xticklabels())


def test_a_colour_bar_keeps_its_ticks_when_the_map_changes():
    g.imagesc([[1, 2], [3, 4]])
    bar = g.colorbar()
    bar.Ticks, bar.TickLabels = [1, 4], Cell(["low", "high"])
    g.colormap("gray")
    assert drawn_labels(bar.artist.yaxis) == {1: "low", 4: "high"}


def test_an_infinite_limit_goes_on_following_the_data():
    g.plot([2, 3])
    g.ylim([1, np.inf])
    g.hold("on")
    g.plot([-5, 30])
    assert_array_equal(g.ylim(), [[1, 30]])
    g.ylim("auto")
    assert_array_equal(g.ylim(), [[-5, 30]])


def test_a_legend_follows_its_objects():
    first, second = (g.Handle(h) for h in g.plot([[1, 2], [3, 4]]).ravel())
    box = g.legend("up", "down")
    g.title(box, "Runs")
    first.Color, second.DisplayName = "r", "flat"
    assert list(keys()) == ["up", "flat"]
    assert keys()["up"].get_color() == (1, 0, 0)
    g.hold("on")
    g.plot([1, 2], "DisplayName", "new")
    g.delete(first)
    assert list(keys()) == list(box.String) == ["flat", "new"]
    assert box.artist.get_title().get_text() == "Runs"
    box.String, box.AutoUpdate = Cell(["a", "b"]), "off"
    second.LineWidth = 3
    g.plot([1, 2], "DisplayName", "late")
    assert list(keys()) == ["a", "b"]


def test_hold_covers_both_y_axes():
    g.hold("on")
    g.yyaxis("right")
    lines = [g.plot([1, 2]), g.plot([2, 1])]
    g.yyaxis("left")
    assert np.all(g.ishandle(np.array(lines)))
    g.hold("off")
    g.yyaxis("right")
    assert not g.ishold()


@pytest.mark.parametrize("chart", [g.stem, g.stairs])
def test_new_heights_bring_their_own_x(chart):
    h = chart([1, 2, 3])
    h.YData = [1, 2, 3, 4, 5]
    assert_array_equal(g.xlim(), [[1, 5]])


def test_a_line_with_unequal_coordinates_does_not_show_its_old_ones():
    h = g.plot([1, 2], [3, 4])
    h.YData = [5, 6, 7]
    assert not len(h.artist.get_xydata())
    h.XData = [1, 2, 3]
    assert h.artist.get_xydata().tolist() == [[1, 5], [2, 6], [3, 7]]


def test_colours_read_back_as_numbers():
    h = g.plot([1, 2], "s", "MarkerFaceColor", "r")
    assert (h.Marker, h.MarkerEdgeColor) == ("square", "auto")
    assert_array_equal(h.MarkerFaceColor, RED)
    assert g.findobj("MarkerFaceColor", [1, 0, 0], "Marker", "s") == h
    assert_array_equal(g.fill([0, 1, 1], [0, 0, 1], "r").FaceColor, RED)
    assert_allclose(g.bar([1, 2]).FaceColor, [[0, 0.447, 0.741]])
    assert g.surf(np.eye(2)).FaceColor == "flat"


def test_text_reads_back_as_text():
    assert g.xlabel(3.5).String == "3.5"
    assert g.title(Cell(["a", "b"])).String.shape == (2, 1)


def test_error_bars_have_their_classic_names():
    h = g.errorbar([1, 2], [3, 4], [0.1, 0.2], [0.3, 0.4])
    assert_array_equal(np.vstack([h.LData, h.UData]), [[0.1, 0.2], [0.3, 0.4]])


@pytest.mark.parametrize("chart", [g.plot, g.scatter])
def test_a_boundary_crosses_samples_that_another_chart_drew(chart):
    chart([2, 8], [3, 9])
    h = g.plotpc([1, 1], -10)
    assert_array_equal(g.axis(), [[2, 8, 3, 9]])
    assert_array_equal(np.vstack([h.XData, h.YData]), [[2, 7], [8, 3]])


def test_a_colour_bar_follows_what_is_drawn_after_it():
    g.hold("on")
    bar = g.colorbar()
    g.scatter([1, 2], [1, 2], 20, [10, 30])
    assert_array_equal(bar.Limits, [[10, 30]])
    g.caxis([-5, 5])
    assert_array_equal(bar.Limits, [[-5, 5]])
    assert bar.Type == "colorbar"


def test_an_infinite_limit_in_three_dimensions_and_in_linked_axes():
    g.plot3([1, 2], [1, 2], [2, 3])
    g.zlim([0, np.inf])
    assert_array_equal(g.zlim(), [[0, 3]])
    g.clf()
    panels = [g.subplot(2, 1, 1), g.subplot(2, 1, 2)]
    g.plot([1, 2, 3, 4])
    g.linkaxes(panels, "x")
    g.xlim([2, np.inf])
    assert [ax.XLim.tolist() for ax in panels] == [[[2, 4]]] * 2


def test_a_logarithmic_axis_ends_at_a_power_of_ten_that_the_data_reaches():
    g.semilogy([1, 10, 1000])
    assert_allclose(g.ylim(), [[1, 1000]])


def test_an_infinite_limit_on_the_second_y_axis():
    g.yyaxis("right")
    g.plot([10, 12])
    g.ylim([0, np.inf])
    g.gcf().artist.canvas.draw()
    assert_array_equal(g.ylim(), [[0, 12]])
