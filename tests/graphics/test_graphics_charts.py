"""Bars, histograms, surfaces, contours and images."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import matlab as g

X, Y = np.meshgrid(np.linspace(-2, 2, 21), np.linspace(-2, 2, 21))
BOWL = X**2 + Y**2


def test_hist_counts_without_drawing():
    counts, centres = g.hist([0, 1, 1, 2, 4], 2, nargout=2)
    assert (counts.tolist(), centres.tolist()) == ([[4, 1]], [[1, 3]])
    assert g.get(0, "Children").size == 0


def test_stacked_bars_start_where_the_last_ended():
    _, upper = g.bar([[1, 2], [3, 4]], "stacked").ravel()
    assert [sorted(set(path.vertices[:, 1])) for path in g.Handle(upper).artist.get_paths()] == [[1, 3], [3, 7]]


def test_a_contour_of_a_bowl_is_a_circle():
    C = g.contour(X, Y, BOWL, [1, 1])
    assert C[:, 0].tolist() == [1, C.shape[1] - 1]
    assert_allclose(np.hypot(*C[:, 1:]), 1, atol=0.01)


def test_a_number_of_levels_divides_the_range_evenly():
    assert_allclose(g.contour(BOWL, 3, nargout=2)[1].LevelList, [[2, 4, 6]])


def test_a_surface_has_a_row_per_y():
    h = g.surf([1, 2, 3], [10, 20], [[1, 2, 3], [4, 5, 6]])
    assert_array_equal(h.YData, [[10, 20]])


def test_image_indexes_the_map_and_imagesc_scales():
    g.colormap([[1, 0, 0], [0, 1, 0], [0, 0, 1]])
    direct = g.image([[1, 2]]).artist
    assert_array_equal(direct.to_rgba(direct.get_array())[0, :, :3], [[1, 0, 0], [0, 1, 0]])
    scaled = g.imagesc([[1, 2]]).artist
    assert_array_equal(scaled.to_rgba(scaled.get_array())[0, :, :3], [[1, 0, 0], [0, 0, 1]])
    assert g.gca().YDir == "reverse"


def test_colour_maps():
    assert_allclose(g.gray(3), [[0] * 3, [0.5] * 3, [1] * 3])
    assert_allclose(g.hsv(3), np.eye(3))
    assert_allclose(g.jet(64)[[0, -1]], [[0, 0, 0.5625], [0.5, 0, 0]])


CHARTS = {
    **dict.fromkeys(["surf", "surfc", "mesh", "meshc", "pcolor", "contour", "contourf", "contour3"], 1),
    **dict.fromkeys(["image", "imagesc", "imshow", "bar", "barh", "area", "stem", "stairs", "hist", "histogram"], 1),
    **dict.fromkeys(["plot", "loglog", "scatter", "quiver", "errorbar"], 2),
    **dict.fromkeys(["plot3", "scatter3"], 3),
}


@pytest.mark.parametrize("name", CHARTS)
def test_every_chart_copes_with_a_diverged_run(name):
    values = np.array([[1, 2, np.nan], [3, np.inf, 1e308], [2, 4, 5]])
    getattr(g, name)(*[values] * CHARTS[name])
    figure = g.gcf().artist
    figure.set_layout_engine(None)
    figure.draw_without_rendering()
    assert np.size(g.gca().Children) > 0
    assert np.isfinite(g.axis()).all()


def test_contours_take_new_levels_under_the_same_handle():
    _, h = g.contour(X, Y, BOWL, nargout=2)
    h.LevelList = [1, 2]
    assert h.artist.levels.tolist() == [1, 2]
    assert g.gca().Children == h


def test_functions_are_sampled_point_by_point():
    line = g.fplot(lambda x: max(x, 0), [-1, 2])
    assert_allclose(line.YData, line.XData.clip(0))
    surface = g.ezsurf(lambda x, y: x - 2 * y, [0, 1, 2, 3], 5)
    assert_allclose(surface.ZData, surface.XData - 2 * surface.YData)
    assert surface.YData[[0, -1], 0].tolist() == [2, 3]


def test_two_y_axes_have_their_own_limits_and_one_legend():
    g.yyaxis("left")
    g.plot([0, 1])
    g.ylabel("small")
    g.yyaxis("right")
    g.plot([0, 500])
    assert list(g.legend("a", "b").String) == ["a", "b"]
    assert_allclose(g.ylim(), [[0, 500]])
    g.yyaxis("left")
    assert_allclose(g.ylim(), [[0, 1]])
    assert g.gca().YLabel.String == "small"


def test_plotyy():
    axes, left, right = g.plotyy([1, 2], [3, 4], [1, 2], [1, 1000], "plot", "semilogy", nargout=3)
    assert [left.Parent, right.Parent] == axes[0].tolist()
    assert list(g.get(axes, "YScale")) == ["linear", "log"]


def test_tiles_fill_row_by_row_and_can_share_limits():
    g.tiledlayout(2, 2)
    tiles = [g.nexttile(), g.nexttile()]
    g.plot([0, 10], [0, 1])
    g.linkaxes(tiles, "x")
    assert tiles[1] == g.subplot(2, 2, 2)
    assert_allclose(tiles[0].XLim, [[0, 10]])


def test_gscatter_has_a_line_for_each_group():
    lines = g.gscatter([1, 2, 3], [4, 5, 6], [10, 2, 10], "rb", "ox")
    assert list(g.get(lines, "DisplayName")) == ["2", "10"]
    assert g.Handle(lines[1, 0]).XData.tolist() == [[1, 3]]


def test_an_animated_line_grows():
    h = g.animatedline()
    for x in range(3):
        g.addpoints(h, x, 10 * x)
    assert h.YData.tolist() == [[0, 10, 20]]
    assert_allclose(g.ylim(), [[0, 20]])


@pytest.mark.parametrize("level", [0.5, 0, -1])
def test_a_scalar_that_is_no_count_is_a_level(level):
    assert g.contour(X, Y, X, level, nargout=2)[1].LevelList == level


def test_held_surfaces_each_show_where_they_are_on_top():
    g.mesh(X, Y, X, FaceColor="r", LineStyle="none")
    g.hold("on")
    g.mesh(X, Y, -X, FaceColor="b", LineStyle="none")
    g.view(2)
    canvas = g.gcf().artist.canvas
    canvas.draw()
    pixels = np.asarray(canvas.buffer_rgba())[200:260, :, :3]
    middle = pixels.shape[1] // 2
    assert (pixels[:, middle - 90 : middle - 60].argmax(axis=2) == 2).all()
    assert (pixels[:, middle + 60 : middle + 90].argmax(axis=2) == 0).all()


def test_a_mesh_has_white_faces_and_coloured_edges():
    surface = g.mesh(BOWL).artist
    assert (surface.get_facecolor() == 1).all()
    assert len(np.unique(surface.get_edgecolor(), axis=0)) > 10


def test_limits_chosen_beforehand_hold_for_a_solid_plot_and_go_with_the_next():
    g.axis([-1, 1, -2, 2, -3, 3])
    g.hold("on")
    g.plot3(0, 0, 0, "r*")
    g.view(3)
    assert_allclose(g.axis(), [[-1, 1, -2, 2, -3, 3]])
    label = g.zlabel("height")
    g.hold("off")
    g.surf(BOWL)
    assert label.String == ""
    assert g.zlim()[0, 1] >= 8


def test_flat_shapes_lie_on_the_floor_of_solid_axes():
    g.plot3([0, 1], [0, 1], [0, 1])
    shape = g.patch([0, 1, 1], [0, 0, 1], "r")
    g.gcf().artist.draw_without_rendering()
    assert shape.artist.get_facecolor().tolist() == [[1, 0, 0, 1]]
    with pytest.raises(ValueError, match="three-dimensional"):
        g.xline(1)


def test_a_logarithmic_axis_drops_a_limit_that_is_not_positive():
    g.plot([0.02, 3])
    g.ylim([0, 5])
    g.gca().YScale = "log"
    assert_allclose(g.ylim(), [[0.01, 10]])


def test_area_fills_down_to_its_level():
    g.area([1, 2, 3], [1, 2, 1], -2, "FaceColor", "b")
    assert np.ravel(g.ylim()).tolist() == [-2, 2]


@pytest.mark.parametrize(
    ("arguments", "colors"),
    [
        (([[0.0, 1.0]], "Colormap", np.eye(3)), [0, 2]),
        (([[10.0, 20.0]], [], "Colormap", np.eye(3)), [0, 2]),
        (([[10.0, 20.0]], "DisplayRange", [0, 20], "Colormap", np.eye(3)), [1, 2]),
        (([[1.0, 2.0]], np.eye(3)), [0, 1]),
    ],
)
def test_imshow_spreads_a_named_map_over_the_range_and_indexes_a_plain_one(arguments, colors):
    picture = g.Handle(g.imshow(*arguments)).artist
    assert_array_equal(picture.to_rgba(picture.get_array())[0, :, :3], np.eye(3)[colors])


@pytest.mark.parametrize(
    ("ticks", "labels"), [([0, 0.25, 0.5, 1], ["0", "0.25", "0.5", "1"]), ([0, 10, 100.5], ["0", "10", "100.5"])]
)
def test_tick_labels_have_no_padding_zeros(ticks, labels):
    ax = g.Handle(g.plot(ticks, ticks)).artist.axes
    assert ax.xaxis.get_major_formatter().format_ticks(ticks) == labels


def test_held_histograms_share_their_categories():
    g.histogram(g.categorical(["b", "b", "c"]))
    g.hold("on")
    second = g.histogram(g.categorical(["a", "c", "c", "c"]))
    assert list(g.xticklabels()) == ["b", "c", "a"]
    assert g.get(second, "Values").tolist() == [[0, 3, 1]]


def test_the_names_of_categories_get_a_font_that_has_them(monkeypatch):
    monkeypatch.setattr("nntoolbox.drawing.text.font_with", lambda character: "DejaVu Serif")
    for chart in (lambda: g.bar(g.categorical(["猫"]), 1), lambda: g.confusionchart(["猫", "狗"], ["猫", "猫"])):
        chart()
        assert "DejaVu Serif" in g.gca().artist.get_xticklabels()[0].get_fontfamily()
