"""Plots of weights, boundaries, error surfaces and maps."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from nntoolbox import *
from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.plots import vectors
from nntoolbox.plots.vectors import _boundary

AND = [[0, 0, 1, 1], [0, 1, 0, 1]], [0, 0, 0, 1]


def area(path):
    x, y = path.vertices.T
    return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2


@given(st.lists(st.integers(-5, 5), min_size=2, max_size=3), st.integers(-8, 8))
def test_a_boundary_lies_where_the_net_input_is_zero(weights, bias):
    w = np.array(weights, float)
    corners = _boundary(w, bias, np.tile([-1.0, 1], (len(w), 1)))
    assert_allclose(w @ corners + bias, 0, atol=1e-12)
    assert (abs(corners) <= 1).all()
    if abs(bias) < abs(w).sum():
        assert corners.shape[1] >= len(w)


@pytest.mark.parametrize("module", [matlab, vectors])
def test_plotpc_replaces_its_line_from_empty_and_zero_weights_on(module):
    ax = plotpv(*AND)[0].axes
    limits, line = ax.axis(), None
    for W, b in (([], []), ([0, 0], 0), ([0, 1], -5), ([1, 0], -0.5)):
        line = module.plotpc(W, b, line)
    assert len(ax.lines) == 3
    assert ax.lines[-1].get_xydata().tolist() == [[0.5, limits[2]], [0.5, limits[3]]]
    assert ax.axis() == limits


def test_plotpc_takes_a_line_that_a_later_plot_has_erased():
    line = matlab.plotpc([1, 1], -1)
    plotpv(*AND)
    assert matlab.plotpc([1, 1], -1, line).Type == "line"


def test_a_class_keeps_its_marker_and_held_samples_stay_in_view():
    plotpv([[9], [9]], 1)
    matlab.hold("on")
    ax = plotpv(*AND)[0].axes
    assert [line.get_marker() for line in ax.lines] == ["+", "o", "+"]
    assert ax.get_xlim()[0] < 0 < 9 < ax.get_xlim()[1]


def test_three_inputs_give_a_plane():
    plotpv(np.eye(3), [0, 1, 1])
    (plane,) = plotpc([1, 0, 0], -0.5)
    plane.figure.draw_without_rendering()
    assert len(np.unique(plane.get_paths()[0].vertices, axis=0)) == 4


def test_a_path_goes_on_from_a_scripts_handles_and_survives_subplot():
    plotes([-1, 1], [-1, 1], np.eye(2))
    path = matlab.plotep(0, 0, 1)
    contours = matlab.subplot(1, 2, 2).artist
    matlab.plotep(1e300, 5, np.inf, matlab.plotep(0.5, 1, 0, path))
    contours.figure.draw_without_rendering()
    assert contours.lines[0].get_xydata()[:2].tolist() == [[0, 0], [0.5, 1]]
    assert contours.axis() == (-1, 1, -1, 1)


@pytest.mark.evidence("method", "hintonwb")
def test_a_hinton_squares_area_is_its_weights_size():
    (squares,) = hintonwb([[-4, 1]], 2)
    areas = np.array([area(path) for path in squares.get_paths()])
    assert_allclose(areas / areas.max(), [0.5, 1, 0.25])
    assert [red > green for red, green, *_ in squares.get_facecolor()] == [False, True, False]


def test_plotwb_has_a_panel_for_each_weight_matrix():
    net = configure(cascadeforwardnet(3), rand(2, 9), rand(1, 9))
    assert [ax.get_xlabel() for ax in plotwb(net).axes] == ["From input 1", "From input 1", "From layer 1"]


def test_plotchar_reads_row_by_row():
    (square,) = plotchar(np.eye(35)[:, [8]])[0].get_paths()
    assert_allclose(square.vertices[:4].mean(axis=0), [4, 2])


def test_plotvec_colours_a_class_alike_in_every_call():
    samples = plotvec(np.eye(3), [1, 2, 3])
    assert plotvec([[0], [0]], 3, "o")[0].get_color() == samples[2].get_color()


def test_plotsom_joins_neighbours_only():
    links, _ = plotsom(gridtop(3, 2))
    assert np.isnan(links.get_xdata()).sum() == 7
    with pytest.warns(ToolboxWarning, match="first three of 4"):
        assert plotsom(rand(6, 4), linkdist(gridtop(3, 2)))[0].axes.name == "3d"


@pytest.fixture
def chain():
    net = configure(selforgmap([3, 1]), rand(2, 9))
    net.IW[0, 0] = [[0, 0], [3, 4], [3, 5]]
    return net


@pytest.mark.evidence("method", "plotsomnd")
def test_neighbour_distances(chain):
    assert plotsomnd(chain, rand(2, 5)).axes[0].collections[0].get_array().tolist() == [5, 1]


@pytest.mark.evidence("method", "plotsomhits")
def test_hits(chain):
    assert [text.get_text() for text in plotsomhits(chain, [[0, 1, 3], [0, 1, 9]]).axes[0].texts] == ["2", "0", "1"]


@pytest.mark.evidence("method", "plotsomplanes", "plotsompos")
def test_planes_and_positions(chain):
    assert [ax.collections[0].get_array().tolist() for ax in plotsomplanes(chain).axes] == [[0, 3, 3], [0, 4, 5]]
    assert plotsompos(chain).axes[0].lines[-1].get_xydata().tolist() == [[0, 0], [3, 4], [3, 5]]


@pytest.mark.evidence("method", "plotsomtop")
@pytest.mark.parametrize(("topology", "size"), [("hextop", 0.75**0.5), ("gridtop", 1)])
def test_cells_tile_the_plane(topology, size):
    cells = plotsomtop(selforgmap([2, 2], 100, 3, topology)).axes[0].collections[0]
    assert_allclose([area(path) for path in cells.get_paths()], size)


def test_a_solid_map_explains_itself():
    assert "one or two dimensions" in plotsomtop(selforgmap([2, 2, 2])).axes[0].texts[0].get_text()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plotpv(np.ones((4, 2)), [0, 1]), "1, 2 or 3 rows"),
        (lambda: plotpv(np.ones((4, 2)), np.ones((4, 1))), "samples in rows"),
        (lambda: plotpc(np.ones((2, 2)), [1, 2, 3]), "3 biases"),
        (lambda: plotep(0, 0, 0), "Call plotes first"),
        (lambda: plotes([1, 2, 3], [1, 2], np.ones((3, 2))), "2 biases"),
        (lambda: plotes([1, 1], [1, 2], np.eye(2)), "different values"),
        (lambda: plotchar(np.ones(34)), "35 values"),
        (lambda: hintonw([]), "empty"),
        (lambda: plotsomnd(selforgmap([2, 2])), "no weights yet"),
    ],
)
def test_bad_input_names_its_cause_and_leaves_no_figure(call, message):
    with pytest.raises(ToolboxError, match=message):
        call()
    assert not plt.get_fignums()


def test_a_boundary_reaches_the_edges_after_more_samples_widen_the_plot():
    plotpv([[0, 1], [0, 1]], [0, 1])
    (line,), (flat,) = plotpc([1, -1], 0), plotpc([0, 0], 0)
    matlab.hold("on")
    plotpv([[-4, 4], [-4, 4]], [0, 1])
    assert line.get_xydata().tolist() == [[-7.2, -7.2], [7.2, 7.2]]
    assert not flat.get_xydata().size


def test_the_greatest_weight_of_a_plane_is_yellow_and_the_least_black(chain):
    """As MATLAB's reference page for plotsomplanes says."""
    cells = plotsomplanes(chain).axes[1].collections[0]
    assert_allclose(cells.to_rgba(cells.get_array())[[0, 2], :3], [[0, 0, 0], [1, 1, 0]])


def test_plotwb_takes_cells_and_draws_the_chosen_weights():
    net = configure(cascadeforwardnet(3), rand(2, 9), rand(1, 9))
    panels = plotwb(net.IW, net.LW, net.b, "toLayers", 2, "fromInputs", []).axes
    assert [(ax.get_title(), ax.get_xlabel()) for ax in panels] == [("Layer 2", "From layer 1")]


def test_plotwbs_root_sets_the_sides():
    squares = plotwb(Cell([[[1, 16]]]), Cell([[]]), Cell([[]]), root=4).axes[0].collections[0]
    small, large = (area(path) for path in squares.get_paths())
    assert_allclose(large / small, 4)


def test_many_classes_all_get_colours_of_their_own():
    assert len({line.get_color() for line in plotvec(rand(2, 20), np.arange(1, 21))}) == 20
