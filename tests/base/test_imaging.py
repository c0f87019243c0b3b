"""Image functions against MATLAB's documented results, formulas and scikit-image, where Octave is no guide."""

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from hypothesis import given, settings
from hypothesis.extra.numpy import arrays
from scipy import ndimage, signal
from skimage import feature, measure

from nntoolbox import matlab as m
from nntoolbox.core.errors import ToolboxError

masks = arrays(bool, (7, 8))
quick = settings(max_examples=25, derandomize=True, deadline=None)
LEVELS = np.random.default_rng(0).integers(0, 256, (12, 15)).astype(np.uint8)


def test_a_disk_is_matlabs_octagon():
    assert m.strel("disk", 5).Neighborhood.sum(axis=1).tolist() == [5, 7, 9, 9, 9, 9, 9, 7, 5]
    assert m.strel("disk", 3).Neighborhood.tolist() == np.ones((5, 5)).tolist()
    assert m.strel("disk", 15).Neighborhood.shape == (29, 29)
    assert m.class_(m.strel("square", 2)) == "strel"


@quick
@given(masks)
def test_shapes_are_measured_as_scikit_image_does(image):
    labels = m.bwlabel(image).astype(int)
    for theirs in measure.regionprops(labels):
        ours = m.regionprops(labels == theirs.label, "all")
        assert (ours.ConvexArea, ours.EulerNumber) == (theirs.area_convex, theirs.euler_number)
        assert ours.MajorAxisLength**2 == pytest.approx(theirs.axis_major_length**2 + 16 / 12)


@quick
@given(masks)
def test_outlines_are_closed_and_cover_the_outside_of_each_object(image):
    outlines, labels, count = m.bwboundaries(image, nargout=3)
    assert count - (len(outlines) - count) == m.bweuler(image)
    for label, points in zip(range(1, int(count) + 1), outlines, strict=False):
        solid = ndimage.binary_fill_holes(labels == label)
        assert {*map(tuple, points - 1)} == {*map(tuple, np.argwhere(solid & ~ndimage.binary_erosion(solid)))}
        assert (points[0] == points[-1]).all()
        assert np.abs(np.diff(points, axis=0)).max() <= 1


def test_a_hole_lies_in_its_object():
    ring = np.pad([[False]], 1, constant_values=True)
    assert m.bwboundaries(ring, nargout=4)[3].tolist() == [[False, False], [True, False]]


def test_no_objects_give_no_structs():
    assert m.size(m.regionprops(np.zeros((3, 3), bool))).tolist() == [[0, 1]]
    assert [region.Area for region in m.regionprops([[0, 2, 2]], "all")] == [0, 2]


def test_cooccurrence_is_the_documented_one():
    image = [[1, 1, 5, 6, 8], [2, 3, 5, 7, 1], [4, 5, 7, 1, 2], [8, 5, 1, 2, 5]]
    assert m.graycomatrix(image, "GrayLimits", [])[0].tolist() == [1, 2, 0, 0, 1, 0, 0, 0]
    stats = m.graycoprops([[0, 1, 2, 3], [1, 1, 2, 3], [1, 0, 2, 0], [0, 0, 0, 3]])
    assert [stats[name] for name in stats] == pytest.approx([2.8947, 0.0783, 0.1191, 0.5658], abs=5e-5)


def test_cooccurrence_in_other_directions():
    theirs = feature.graycomatrix(LEVELS // 32, [1], [np.pi / 4, np.pi / 2], 8, symmetric=True)[:, :, 0]
    assert np.array_equal(m.graycomatrix(LEVELS, "Offset", [[1, 1], [-1, 0]], "Symmetric", True), theirs)


def test_documented_kernels():
    assert m.fspecial("log")[2] == pytest.approx([0.0564, 0.7146, -4.9048, 0.7146, 0.0564], abs=5e-5)
    assert m.fspecial("motion") == pytest.approx(np.full((1, 9), 1 / 9))


@pytest.mark.parametrize(("border", "theirs"), [("circular", {"boundary": "wrap"}), (7, {"fillvalue": 7})])
def test_full_filtering_is_convolution(border, theirs):
    image, kernel = LEVELS.astype(float), np.arange(6.0).reshape(2, 3)
    assert m.imfilter(image, kernel, border, "full", "conv") == pytest.approx(
        signal.convolve2d(image, kernel, **theirs)
    )


@pytest.mark.parametrize("method", ["sobel", "prewitt", "roberts", "canny", "log"])
def test_the_edge_of_a_disk_is_a_thin_ring(method):
    radii = np.hypot(*np.ogrid[-30:31, -30:31])
    found = m.edge(1 / (1 + np.exp(radii - 18.3)), method, *([1e-4] if method == "log" else []))
    assert np.abs(radii[found] - 18.3).max() < 1.5
    assert 90 < found.sum() < 160


def test_rotation_is_anticlockwise_about_the_middle():
    assert m.imrotate(np.ones((256, 256)), 45).shape == (363, 363)
    for method in ("nearest", "bilinear", "bicubic"):
        assert np.array_equal(m.imrotate(LEVELS[:, :12], 90 + 1e-9, method, "crop"), np.rot90(LEVELS[:, :12]))


def test_equalising_flattens_the_histogram_and_keeps_the_order():
    dark = (np.linspace(0, 1, 4096).reshape(64, 64) ** 1.5 * 200).astype(np.uint8)
    flat = m.histeq(dark, 4)
    assert np.unique(flat).tolist() == [0, 85, 170, 255]
    assert np.unique(flat, return_counts=True)[1] == pytest.approx([1024] * 4, rel=0.03)
    assert (np.diff(flat.ravel().astype(int)) >= 0).all()


def test_an_adaptive_threshold_finds_spots_in_uneven_light():
    spots = np.zeros((64, 64), bool)
    spots[4::8, 4::8] = True
    assert np.array_equal(m.imbinarize(np.linspace(0.2, 0.7, 64) + 0.25 * spots, "adaptive"), spots)


def test_blocks_are_joined():
    means = m.blockproc(LEVELS, [4, 5], lambda block: m.mean2(block.data))
    assert means == pytest.approx(LEVELS.reshape(3, 4, 3, 5).mean(axis=(1, 3)))
    assert np.array_equal(m.blockproc(LEVELS, [5, 4], lambda block: block.data, "BorderSize", [1, 2]), LEVELS)


def test_a_colour_image_is_refused_with_the_remedy():
    with pytest.raises(ToolboxError, match="rgb2gray"):
        m.edge(np.ones((4, 4, 3)))


def test_regions_as_a_table():
    assert m.regionprops("table", np.array([[1, 0, 1, 1]], bool), "Area").to_pandas()["Area"].tolist() == [1, 2]


def test_hulls():
    dots = np.array([[1, 0, 0, 1, 0]], bool)
    assert m.bwconvhull(dots).tolist() == [[1, 1, 1, 1, 0]]
    assert np.array_equal(m.bwconvhull(dots, "objects"), dots)


def test_two_images_as_one():
    assert m.imfuse([[0, 2]], [[5, 1]]).tolist() == [[[255, 0, 255], [0, 255, 0]]]
    assert m.imfuse([[0, 2]], [[5], [1]], "montage").tolist() == [[0, 255, 255, 0], [0, 0, 0, 0]]


@pytest.mark.parametrize(
    ("size", "rows", "thresholds"),
    [
        (8, [0, 124, 68, 68, 68, 124, 0, 0], [0.34375, 0.859375]),
        (9, [0, 120, 204, 132, 132, 204, 120, 0, 0], [0.35, 0.875]),
    ],
)
def test_cannys_edges_are_those_recorded_from_matlab(size, rows, thresholds):
    """Each row is a binary number. The results are among those that Octave's image package notes that it misses."""
    bell = m.fspecial("gaussian", size, 2)
    found, used = m.edge(bell / bell.max(), "canny", nargout=2)
    assert (found @ 2 ** np.arange(size)[::-1]).tolist() == rows
    assert used[0] == pytest.approx(thresholds)


def test_equalised_levels_are_those_recorded_from_matlab():
    assert m.histeq(np.arange(0, 101, 10, np.uint8))[0].tolist() == [20, 32, 57, 81, 105, 125, 150, 174, 198, 223, 247]


def test_the_median_of_an_even_count_of_integers_drops_its_fraction():
    assert m.medfilt2(np.array([[1, 5], [4, 8]], np.uint8), [2, 2])[0, 0] == 4


def test_elements_in_an_array_act_in_turn():
    lines = m.horzcat(m.strel("line", 3, 90), m.strel("rectangle", [1, 2]))
    in_turn = m.imdilate(m.imdilate(LEVELS, np.ones((3, 1))), [[1, 1]])
    assert np.array_equal(m.imdilate(LEVELS, lines), in_turn)


def test_full_dilation_and_erosion_count_as_convolution_does():
    image, element = LEVELS > 128, np.array([[1, 1, 0, 1], [0, 1, 0, 0]])
    assert np.array_equal(m.imdilate(image, element, "full"), signal.convolve2d(image, element) > 0)
    assert np.array_equal(m.imerode(image, element, "full"), signal.correlate2d(~image, element) == 0)


def test_a_cropped_quarter_turn_moves_whole_pixels():
    for method in ("nearest", "bilinear"):
        assert np.array_equal(m.imrotate(LEVELS, 90, method, "crop")[:, 1:13], np.rot90(LEVELS)[1:13])


def test_the_older_names_of_differences():
    assert m.imgradientxy([[1, 4, 9]], "CentralDifference").tolist() == [[3, 4, 5]]
    assert m.imgradientxy([[1, 4, 9]], "IntermediateDifference").tolist() == [[3, 5, 0]]


def test_the_older_blocks_are_padded_and_keep_their_borders():
    assert m.blkproc([[1, 2, 3]], [1, 2], lambda block, k: k * block, 2.0).tolist() == [[2, 4, 6, 0]]
    assert m.blkproc([[1, 2]], [1, 1], [0, 1], lambda block: block).tolist() == [[0, 1, 2, 1, 2, 0]]


def test_a_formula_for_blocks_takes_x_first():
    assert script("B = blkproc([1 2 3 4], [1 2], 'P1 * x - P2', 10, [1 2]);")["B"].tolist() == [[9, 18, 29, 38]]


def test_objects_are_selected_by_column_and_row():
    image = np.array([[1, 0, 0, 1], [0, 1, 0, 1]], bool)
    assert m.bwselect(image, 2, 2, nargout=2)[1].ravel().tolist() == [1, 4]
    assert m.bwselect(image, [2, 4], [2, 1], 4).tolist() == [[0, 0, 0, 1], [0, 1, 0, 1]]


def test_poisson_noise_has_the_variance_of_its_mean():
    noisy = m.imnoise(np.full((100, 100), 40, np.uint8), "poisson")
    assert (noisy.mean(), noisy.var()) == pytest.approx((40, 40), rel=0.1)


def test_a_montage_runs_along_its_rows():
    stack = np.arange(1, 4).reshape(1, 1, 1, 3) / 4
    assert m.get(m.montage(stack), "CData").tolist() == [[0.25, 0.5], [0.75, 0]]
    assert m.get(m.montage(stack, "Size", [1, np.nan], "DisplayRange", []), "CData").tolist() == [[0, 0.5, 1]]
    m.close("all")


def test_resizing_rounds_its_ties_as_recorded_from_matlab():
    row = np.array([[116, 227, 153, 69, 146, 194, 59, 130, 139, 106]], np.uint8)
    recorded = [116, 172, 215, 165, 111, 82, 133, 170, 171, 81, 95, 132, 138, 123, 106]
    assert m.imresize(row, 1.5, "bilinear")[0].tolist() == recorded


def test_nan_ranks_last_among_its_neighbours():
    image = np.where(LEVELS > 200, np.nan, LEVELS)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 1), (3, 3)).reshape(*image.shape, 9)
    np.testing.assert_array_equal(m.medfilt2(image), np.sort(windows)[..., 4])
    np.testing.assert_array_equal(m.ordfilt2(image, 8, np.ones((3, 3))), np.sort(windows)[..., 7])


def test_a_count_of_steps_may_be_the_word_inf():
    assert m.bwmorph(np.eye(5), "dilate", "inf").all()


def test_a_spur_goes_with_its_root():
    """As in the result from MATLAB that Octave's image package notes that it misses."""
    line = np.zeros((6, 7), bool)
    line[4] = True
    spurred = line.copy()
    spurred[2, 4] = spurred[3, 3] = True
    assert np.argwhere(m.bwmorph(spurred, "spur") & ~line).tolist() == [[3, 3]]
    assert np.array_equal(m.bwmorph(spurred, "spur", np.inf), line)


@quick
@given(masks)
def test_pruning_keeps_every_object_and_hole(image):
    image = np.pad(image, 1)
    pruned = m.bwmorph(image, "spur", np.inf)
    assert measure.label(pruned).max() == measure.label(image).max()
    assert measure.euler_number(pruned, 2) == measure.euler_number(image, 2)


def test_a_difference_of_images_is_rounded_once():
    assert m.imfuse([[0, 5, 2]], [[0, 10, 20]], "diff").tolist() == [[0, 213, 255]]
