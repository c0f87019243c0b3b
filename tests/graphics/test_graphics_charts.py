"""Bars, histograms, surfaces, contours and images."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox.matlab import graphics as g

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
    assert_array_equal(h.YData, [[10] * 3, [20] * 3])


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
