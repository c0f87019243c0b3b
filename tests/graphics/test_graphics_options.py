"""Each documented form is done or refused. Expected values follow MATLAB's reference pages, or else say so."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from nntoolbox import Cell
from nntoolbox import matlab as g
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

X, Y = np.meshgrid(np.linspace(-2, 2, 21), np.linspace(-2, 2, 21))
BOWL = X**2 + Y**2
PRIMES = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29]


def each(handles):
    return [g.Handle(h) for h in np.ravel(handles)]


def extents(h):
    """The left, bottom, right and top of each shape."""
    return [path.get_extents().extents.tolist() for path in h.artist.get_paths()]


def picture():
    canvas = g.gcf().artist.canvas
    canvas.draw()
    return np.asarray(canvas.buffer_rgba())[..., :3]


def is_shown(color):
    return bool((picture() == color).all(axis=2).sum() > 100)


def test_histogram_has_the_bins_of_histcounts():
    h = g.histogram(PRIMES, 6)
    assert_allclose(h.BinEdges, [np.arange(7) * 4.9])
    assert h.Values.tolist() == [[2, 2, 2, 2, 1, 1]] == [[box[3] for box in extents(h)]]


@pytest.mark.parametrize(
    ("normalization", "values"),
    [("probability", [0.4, 0.6]), ("pdf", [0.04, 0.03]), ("countdensity", [0.4, 0.3]), ("cdf", [0.4, 1])],
)
def test_histogram_normalisations(normalization, values):
    assert_allclose(g.histogram(PRIMES, [0, 10, 30], "Normalization", normalization).Values, [values])


def test_setting_a_histograms_bins_counts_again():
    h = g.histogram(np.uint8(PRIMES), "Normalization", "cumcount")
    h.BinWidth = 10
    assert (h.NumBins, h.BinCounts.tolist(), extents(h)[-1]) == (3, [[4, 4, 2]], [20, 0, 30, 10])


def test_a_histogram_of_given_counts_may_lie_on_its_side():
    h = g.histogram("BinEdges", [0, 1, 3], "BinCounts", [5, 7], "Orientation", "horizontal")
    assert extents(h) == [[0, 0, 5, 1], [0, 1, 7, 3]]


def test_hist_counts_infinities_in_its_outer_bins():
    """As Octave 7.3 does."""
    assert g.hist([1, 2, np.inf, -np.inf, np.nan, 3], [1, 2, 3], nargout=1).tolist() == [[2, 1, 2]]


def test_hists_bars_reach_halfway_to_the_next_centre():
    g.hist([0, 1, 5], [0, 1, 5])
    assert [box[::2] for box in extents(g.gca().Children)] == [[-0.5, 0.5], [0.5, 3], [3, 7]]


def test_negative_bars_stack_downwards():
    bars = each(g.bar([[1, -2, 3], [1, 1, 1]], "stacked"))
    assert [extents(h)[0][1::2] for h in bars] == [[0, 1], [-2, 0], [1, 4]]


def test_bar_width_and_base_value():
    assert extents(g.bar([3, 7], "BaseValue", 5, "BarWidth", 0.5)) == [[0.75, 3, 1.25, 5], [1.75, 5, 2.25, 7]]


@pytest.mark.parametrize("scale_first", [False, True])
def test_bars_show_on_a_logarithmic_axis(scale_first):
    if scale_first:
        g.set(g.gca(), "YScale", "log", "NextPlot", "add")
    g.bar([2, 50], "r")
    g.gca().YScale = "log"
    assert is_shown([255, 0, 0])


def test_a_scalar_after_an_area_is_its_base():
    assert extents(g.area([1, 2, 1], -2)) == [[1, -2, 3, 2]]


def test_stems_start_at_their_base_value():
    assert g.stem([3], "BaseValue", 1).artist.get_ydata()[:2].tolist() == [1, 3]


def test_stairs_gives_its_corners_without_drawing():
    """As Octave 7.3 does."""
    x, y = g.stairs([1, 2, 4], [3, 5, 6], nargout=2)
    assert (x.T.tolist(), y.T.tolist()) == ([[1, 2, 2, 4, 4]], [[3, 3, 5, 5, 6]])
    assert g.get(0, "Children").size == 0


def test_errorbar_draws_a_line_for_each_column():
    _, second = each(g.errorbar([5, 6, 7], [[1, 2], [3, 4], [5, 6]], [[0, 1], [0, 2], [0, 3]]))
    assert (second.XData.tolist(), second.YData.tolist()) == ([[5, 6, 7]], [[2, 4, 6]])
    assert second.YPositiveDelta.tolist() == [[1, 2, 3]]


def test_error_bars_in_both_directions_take_the_lines_colour():
    h = g.errorbar(10, 20, 1, 2, 3, [])
    h.Color = "r"
    _, upright, across = h.artist.axes.lines
    assert (upright.get_ydata()[:2].tolist(), across.get_xdata()[:2].tolist()) == ([19, 22], [7, 10])
    assert upright.get_color() == (1, 0, 0)


@pytest.mark.parametrize("unscaled", [(0,), ("off",), ("AutoScale", "off")])
def test_arrows_can_keep_their_length(unscaled):
    h = g.quiver([0, 1], [0, 0], [3, 0], [4, 1], *unscaled)
    assert h.artist.get_xydata()[1].tolist() == [3, 4]
    assert h.UData.tolist() == [[3, 0]]


def test_each_constant_line_has_its_own_label():
    assert [h.Label for h in each(g.xline([1, 2], "--", Cell(["a", "b"])))] == ["a", "b"]


def test_an_unknown_point_does_not_shift_the_colours_of_the_others():
    h = g.scatter3([np.nan, 1], [0, 1], [0, 1], 900, [[1, 0, 0], [0, 0, 1]], "filled")
    assert (is_shown([0, 0, 255]), is_shown([255, 0, 0])) == (True, False)
    assert_array_equal(h.XData, [[np.nan, 1]])


def test_scatter_takes_integer_colours_and_three_values():
    colors = np.uint8([[255, 0, 51], [0, 0, 0]])
    assert_allclose(g.scatter([1, 2], [1, 2], 9, colors).artist.get_edgecolor()[0, :3], [1, 0, 0.2])
    g.scatter([1, 2, 3], [1, 2, 3], 9, [1, 2, 3])
    assert g.caxis().tolist() == [[1, 3]]


def test_everything_in_the_axes_shares_one_colour_scale():
    g.colormap([[1, 0, 0], [0, 0, 1]])
    first = g.patch([0, 1, 1], [0, 0, 1], 1)
    second = g.patch([0, 0, 1], [0, 1, 1], 2)
    assert [h.artist.get_facecolor()[0, :3].tolist() for h in (first, second)] == [[1, 0, 0], [0, 0, 1]]
    g.caxis([5, 6])
    assert g.patch([0, 0, 1], [0, 1, 1], 5.2).artist.get_facecolor()[0, :3].tolist() == [1, 0, 0]
    g.caxis("auto")
    assert g.caxis().tolist() == [[1, 5.2]]


def test_many_patches_are_on_one_scale_when_they_are_drawn():
    g.colormap([[1, 0, 0], [0, 0, 1]])
    patches = [g.patch([0, 1, 1], [0, 0, 1], value) for value in range(60)]
    picture()
    assert [h.artist.get_facecolor()[0, 2] for h in patches] == [0] * 30 + [1] * 30


def test_a_column_of_values_colours_each_polygon():
    g.colormap([[1, 0, 0], [0, 0, 1]])
    h = g.fill([[0, 1], [1, 2], [1, 2]], [[0, 0], [0, 0], [1, 1]], [[1], [2]])
    assert h.artist.get_facecolor()[:, :3].tolist() == [[1, 0, 0], [0, 0, 1]]


def test_a_patch_from_faces_and_vertices():
    h = g.patch("Faces", [[1, 2, 3], [2, 3, 4]], "Vertices", [[0, 0], [1, 0], [1, 1], [5, 5]])
    assert extents(h) == [[0, 0, 1, 1], [1, 0, 5, 5]]


@pytest.mark.parametrize("chart", [g.surf, g.mesh, g.pcolor, g.imagesc])
def test_the_colour_limits_are_the_datas(chart):
    chart([[1, 2], [3, 10]])
    assert g.caxis().tolist() == [[1, 10]]


def test_a_thinned_surface_keeps_its_peak():
    z = np.zeros((400, 400))
    z[201, 204] = 7
    g.mesh(z)
    assert g.zlim()[0, 1] >= 7


def test_new_image_data_gets_new_limits():
    h = g.imagesc([[0, 1]])
    h.CData = [[0, 50, 100], [0, 0, 0]]
    assert (g.caxis().tolist(), g.axis().tolist()) == ([[0, 100]], [[0.5, 3.5, 0.5, 2.5]])
    assert g.gca().YDir == "reverse"


def test_imshow_uses_a_files_palette(tmp_path):
    indexed = Image.new("P", (4, 4), 1)
    indexed.putpalette([0, 0, 0, 255, 0, 0])
    indexed.save(tmp_path / "a.png")
    g.imshow(str(tmp_path / "a.png"))
    assert is_shown([255, 0, 0])


def test_imshow_spreads_a_signed_class_over_its_whole_range():
    g.imshow(np.int16([[0]]))
    assert g.caxis().tolist() == [[-32768, 32767]]


def test_small_colour_maps():
    """From Octave 7.3."""
    assert g.jet(3).tolist() == [[0, 0, 1], [0, 1, 1], [1, 1, 0]]
    assert g.jet(5).tolist() == [[0, 0.5, 1], [0, 1, 1], [0.5, 1, 0.5], [1, 1, 0], [1, 0.5, 0]]
    assert g.hot(2).tolist() == [[1, 1, 0.5], [1, 1, 1]]


def test_filled_contours_start_at_their_lowest_level():
    C = g.contourf(X, Y, BOWL, [1, 1])
    assert_allclose(np.hypot(*C[:, 1:]), 1, atol=0.01)
    assert picture()[240, 330].tolist() == [255, 255, 255]


@pytest.mark.parametrize("chart", [g.contour, g.contourf])
def test_contours_are_labelled_with_their_levels(chart):
    C, h = chart(X, Y, BOWL, [1, 3], nargout=2)
    assert {label.String for label in each(g.clabel(C, h))} == {"1", "3"}
    chart(X, Y, BOWL, [1, 3], "ShowText", "on")
    g.set(g.findobj("Type", "contour"), "LevelList", [2, 2])
    assert {text.get_text() for text in g.gca().artist.texts if text.get_visible()} == {"2"}


def test_automatic_limits_are_round_again_after_tight_ones():
    g.semilogy([2, 300])
    g.axis("tight")
    assert_allclose(g.ylim(), [[2, 300]])
    g.ylim("auto")
    assert_allclose(g.ylim(), [[1, 1000]])


def test_every_property_of_the_screen_can_be_read():
    assert g.get(0).type == "root"


def test_contours_by_step_keep_their_colour():
    h = g.contour(X, Y, X, "r", "LevelStep", 1.5, nargout=2)[1]
    assert h.LevelList.tolist() == [[-1.5, 0, 1.5]]
    assert h.artist.get_edgecolor().tolist() == [[1, 0, 0, 1]]


def test_all_that_is_held_survives_a_plot_in_three_dimensions():
    g.hold("on")
    held = [g.contour(BOWL, nargout=2)[1], g.bar([5, 9], "r"), g.scatter(3, 4), g.text(1, 1, "a")]
    g.plot3([0, 1], [0, 1], [0, 1])
    assert all(map(g.ishandle, held))
    assert is_shown([255, 0, 0])


def test_pie_gives_each_slice_and_its_label():
    assert [h.String for h in each(g.pie([1, 7]))[1::2]] == ["13%", "88%"]


def test_ezplot_of_two_variables_draws_where_the_function_is_zero():
    h = g.ezplot(lambda x, y: x**2 + y**2 - 4, [-3, 3, -5, 5])
    assert_allclose(np.hypot(h.XData, h.YData), 2, atol=1e-3)
    assert g.axis().tolist() == [[-3, 3, -5, 5]]


@pytest.mark.parametrize(("chart", "start"), [(g.ezplot, 0), (g.fplot, -5)])
def test_a_parametric_curve(chart, start):
    h = chart(lambda t: t, lambda t: t**2)
    assert h.XData[0, 0] == start
    assert_allclose(h.YData, h.XData**2)


def test_a_function_is_not_drawn_where_it_is_complex_or_across_a_pole():
    h = g.fplot(lambda x: complex(x) ** 0.5, [-1, 1])
    assert_array_equal(np.isnan(h.YData), h.XData < 0)
    assert np.nanmax(-np.diff(g.ezplot(np.tan).YData)) < 0


def test_four_limits_fix_the_heights_too():
    g.ezplot(np.sin, [0, 1, -7, 7])
    assert g.axis().tolist() == [[0, 1, -7, 7]]


def test_modes_tell_what_was_set():
    g.plot([1, 2])
    assert (g.xlim("mode"), g.xticks("mode")) == ("auto", "auto")
    g.xlim([0, 9])
    g.xticks([2, 4])
    g.xticklabels(["a", "b"])
    g.axis("tight")
    assert list(g.gca().XTickLabel) == ["a", "b"]  # as in Octave, also for a tick beyond the limits
    g.xticklabels("auto")
    assert (g.xticks("mode"), list(g.xticklabels())) == ("manual", ["2", "4"])


def test_linked_axes_follow_later_limits():
    panels = [g.subplot(1, 2, 1), g.subplot(1, 2, 2)]
    g.linkaxes(panels, "x")
    g.xlim([3, 4])
    assert (panels[0].XLim.tolist(), panels[0].YLim.tolist()) == ([[3, 4]], [[0, 1]])


def test_a_layouts_handle_is_not_taken_for_a_tile_or_a_text():
    layout = g.tiledlayout(2, 2)
    tiles = [g.nexttile(layout, [2, 1]), g.nexttile(layout), g.nexttile(layout)]
    assert tiles == [g.subplot(2, 2, [1, 3]), g.subplot(2, 2, 2), g.subplot(2, 2, 4)]
    assert g.title(layout, "All").artist is layout.artist.texts[0]


def test_a_position_is_in_its_units():
    g.figure("Position", [0, 0, 400, 200])
    ax = g.axes("Units", "pixels", "Position", [100, 50, 200, 100])
    ax.Units = "normalized"
    assert_allclose(ax.Position, [[0.25, 0.25, 0.5, 0.5]])


@pytest.mark.parametrize("chart", [g.bar, g.stem, g.histogram, g.imagesc, g.surf, g.contourf, g.area])
def test_a_parent_is_drawn_in(chart):
    first, second = g.subplot(1, 2, 1), g.subplot(1, 2, 2)
    chart(BOWL[:2, :2], "Parent", first)
    assert (np.size(first.Children) > 0, np.size(second.Children)) == (True, 0)


def test_findall_reaches_labels_and_hidden_lines():
    hidden, label = g.plot([1, 2], "HandleVisibility", "off"), g.xlabel("x")
    assert g.findobj("Type", "line").size == 0
    assert g.findall(0, "Type", "line") == hidden
    assert label in g.findall(g.gca(), "-property", "FontSize")


def test_exportgraphics_of_axes_leaves_the_others_out(tmp_path):
    left = g.subplot(1, 2, 1)
    g.bar([1], "r")
    g.subplot(1, 2, 2)
    g.bar([1], "b")
    g.exportgraphics(left, str(tmp_path / "a.png"), "Resolution", 40)
    with Image.open(tmp_path / "a.png") as saved:
        colors = {color for _, color in saved.convert("RGB").getcolors(10**6)}
    assert ((255, 0, 0) in colors, (0, 0, 255) in colors) == (True, False)


@given(st.sampled_from([np.uint8, np.int16, np.float32, bool]), st.sampled_from([g.plot, g.bar, g.stem, g.area]))
def test_any_class_of_data_is_drawn_as_its_numbers(kind, chart):
    values = np.array([[200, 0, 100]]).astype(kind)
    h = chart(values)
    assert (h.XData.tolist(), h.YData.tolist()) == ([[1, 2, 3]], values.astype(float).tolist())


@pytest.mark.parametrize(
    "call",
    [
        lambda: g.movegui("center"),
        lambda: g.waitbar(0, "Training", "Name", "Lab"),
        lambda: g.imshow([[0.5]], "InitialMagnification", 300),
        lambda: g.set(0, "DefaultAxesFontSize", 12),
    ],
)
def test_what_is_only_for_the_look_is_skipped_with_a_warning(call):
    with pytest.warns(ToolboxWarning, match="only the look"):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: g.set(0, "DefaultAxesYScale", "log"), "DefaultAxesYScale"),
        (lambda: g.get(g.gca(), "CameraPosition"), "no value to get"),
        (lambda: g.waitbar(0, "Training", "CreateCancelBtn", "stop"), "createcancelbtn"),
        (lambda: g.fill([0, 1, 1], [0, 0, 1], [0, 0, 1], "r"), "X, Y and a colour"),
        (lambda: g.errorbar([1, 2, 3], [1, 2, 3], [1, 2]), "as Y is"),
        (lambda: g.quiver([1, 2], [1, 2, 3], np.ones((2, 3)), np.ones((2, 3))), "such a grid"),
        (lambda: g.fplot(np.sin, [0, 1], 1e-3), "tolerance"),
        (lambda: g.findobj("-not", "Type"), "a value after"),
        (lambda: g.axis("equal tight"), "of its own"),
        (lambda: (g.imagesc(BOWL), g.view(3)), "An image cannot"),
    ],
)
def test_what_is_not_done_is_refused_by_name(call, message):
    with pytest.raises(ToolboxError, match=message):
        call()
