"""Lines, line specs, holding and limits. Expected values follow MATLAB's documented rules."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import matlab as g
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab.graphics.arguments import parse_spec


def drawn(name):
    return [g.get(h, name).ravel().tolist() for h in np.ravel(g.findobj(g.gca(), "Type", "line"))[::-1]]


@pytest.mark.parametrize(
    ("arguments", "xs", "ys"),
    [
        (([[4, 5, 6]],), [[1, 2, 3]], [[4, 5, 6]]),
        (([[4], [5]],), [[1, 2]], [[4, 5]]),
        (([[1, 2], [3, 4]],), [[1, 2], [1, 2]], [[1, 3], [2, 4]]),
        (([[7, 8, 9]], [[1], [2], [3]]), [[7, 8, 9]], [[1, 2, 3]]),
        (([7, 8, 9], [[1, 2, 3], [4, 5, 6]]), [[7, 8, 9]] * 2, [[1, 2, 3], [4, 5, 6]]),
        (([1, 2], [3, 4], "r", [5, 6], [7, 8]), [[1, 2], [5, 6]], [[3, 4], [7, 8]]),
        (([1 + 2j, 3 + 4j],), [[1, 3]], [[2, 4]]),
        (([True, False],), [[1, 2]], [[1, 0]]),
        (([], []), [], []),
    ],
)
def test_plot_makes_lines_from_rows_and_columns(arguments, xs, ys):
    g.plot(*arguments)
    assert (drawn("XData"), drawn("YData")) == (xs, ys)


@given(
    st.tuples(st.sampled_from(["-", "--", ":", "-."]), st.sampled_from("rgbcmykw"), st.sampled_from("o+*xsv^")),
    st.permutations(range(3)),
)
def test_the_parts_of_a_line_spec_come_in_any_order(parts, order):
    assert parse_spec("".join(parts[k] for k in order)) == dict(
        zip(("linestyle", "color", "marker"), parts, strict=True)
    )


def test_an_en_dash_is_a_solid_line():
    h = g.plot([1, 2], [3, 4], "–*")
    assert (h.LineStyle, h.Marker) == ("-", "*")


def test_a_marker_alone_draws_no_line():
    assert g.plot([1, 2], "go").artist.get_linestyle() == "None"


def test_hold_keeps_lines_and_goes_on_through_the_colours():
    g.plot([1, 2])
    g.title("gone")
    first = g.plot([3, 4])
    g.hold("on")
    second = g.plot([5, 6])
    assert drawn("YData") == [[3, 4], [5, 6]]
    assert g.get(g.get(g.gca(), "Title"), "String") == ""
    assert_allclose(np.vstack([first.Color, second.Color]), [[0, 0.447, 0.741], [0.85, 0.325, 0.098]])
    g.hold()
    assert not g.ishold()


def test_automatic_limits_end_on_round_numbers_and_follow_a_new_plot():
    g.plot([0.3, 9.2], [-0.97, 0.93])
    assert_allclose(g.axis(), [[0, 10, -1, 1]])
    g.axis("tight")
    assert_allclose(g.axis(), [[0.3, 9.2, -0.97, 0.93]])
    g.axis([0, 1, -np.inf, 5])
    assert_allclose(g.axis(), [[0, 1, -0.97, 5]])
    g.plot([100, 200], [1, 2])
    assert_allclose(g.axis(), [[100, 200, 1, 2]])


def test_a_new_solid_plot_forgets_the_limits_of_the_last():
    g.plot3([0, 100], [0, 100], [0, 100])
    g.plot3([0, 1], [0, 1], [0, 1])
    assert_allclose(g.axis(), [[0, 1] * 3])


def test_held_flat_lines_survive_a_solid_plot():
    ax = g.gca()
    h = g.plot([1, 2], [3, 4])
    g.hold("on")
    g.plot3([1, 2], [3, 4], [5, 6])
    assert g.gca() == ax
    assert_array_equal(h.ZData, [[0, 0]])


def test_a_logarithmic_axis_ends_on_decades_and_is_undone_by_plot():
    g.semilogy([0.002, 30])
    assert_allclose(g.ylim(), [[1e-3, 100]])
    g.plot([1, 2])
    assert g.gca().YScale == "linear"


def test_a_line_moves_one_coordinate_at_a_time():
    h = g.plot([1, 2], [3, 4])
    g.set(h, "XData", [1, 2, 3], "YData", [10, 20, 30])
    assert_array_equal(h.artist.get_xydata(), [[1, 10], [2, 20], [3, 30]])
    assert_allclose(g.ylim(), [[10, 30]])


def test_a_line_keeps_its_data_when_the_variable_changes():
    y = np.array([[1.0, 2.0]])
    h = g.plot(y)
    y[0, 0] = 9
    assert_array_equal(h.YData, [[1, 2]])


@pytest.mark.parametrize(("limits", "shows"), [([0, 1, 0, 1], True), ([0, 0.99, 0, 1], False)])
def test_a_marker_on_the_edge_is_whole_and_one_outside_is_cut(limits, shows):
    g.axes("Position", [0.2, 0.2, 0.6, 0.6])
    g.plot(1, 0.5, "rs", "MarkerSize", 30, "MarkerFaceColor", "r")
    g.axis(limits)
    canvas = g.gcf().artist.canvas
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())
    assert (pixels[len(pixels) // 2, int(pixels.shape[1] * 0.82), :3].tolist() == [255, 0, 0]) == shows


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: g.plot([1, 2, 3], [1, 2]), "1 x 3 and 1 x 2"),
        (lambda: g.plot([1, 2], "q"), "'q' is neither a line spec"),
        (lambda: g.plot([1, 2], "LineWdith", 2), "Did you mean 'linewidth'"),
        (lambda: g.plot([1, 2], "Color", [2, 0, 0]), "from 0 to 1"),
        (lambda: g.axis([1, 0, 0, 1]), "increasing"),
        (lambda: g.subplot(2, 2, 5), "from 1 to m"),
        (lambda: g.surf([1, 2, 3]), "at least 2 x 2"),
        (lambda: g.mesh([1, 2], [1, 2, 3], np.ones((2, 3))), "X needs 3 values"),
        (lambda: g.hold("maybe"), "'on', 'off'"),
        (lambda: g.print("hello"), "use disp"),
        (lambda: g.ginput(1), "no screen"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ToolboxError, match=message):
        call()
