"""Images keep their depth, palette, transparency and orientation."""

from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from PIL import Image

from nntoolbox import Cell
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab import imread, imwrite

COLOURS = np.array([[1, 0, 0], [0, 0.2, 1], [0, 1, 0], [1, 1, 1]])
INDICES = np.uint8([[3, 0, 1], [1, 1, 3]])


def noise(dtype, *shape):
    return np.random.default_rng(0).integers(2 if dtype is bool else np.iinfo(dtype).max, size=shape).astype(dtype)


def assert_same(found, expected):
    np.testing.assert_array_equal(found, expected, strict=True)


@pytest.mark.parametrize(
    ("suffix", "dtype", "planes"),
    [(suffix, dtype, planes) for suffix in ("png", "tif") for dtype in (np.uint8, np.uint16) for planes in ((), (3,))]
    + [(suffix, bool, ()) for suffix in ("png", "tif", "bmp", "pbm")]
    + [("pgm", np.uint16, ()), ("ppm", np.uint8, (3,)), ("bmp", np.uint8, ()), ("tif", np.uint8, (4,))],
)
def test_depth(suffix, dtype, planes):
    imwrite(pixels := noise(dtype, 3, 5, *planes), f"a.{suffix}")
    assert_same(imread(f"a.{suffix}"), pixels)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
@pytest.mark.parametrize("planes", [(), (3,)])
def test_alpha(dtype, planes):
    pixels, alpha = noise(dtype, 2, 4, *planes), noise(dtype, 2, 4)[::-1]
    imwrite(pixels, "a.png", "Alpha", alpha)
    found = imread("a.png", nargout=3)
    assert_same(found[0], pixels)
    assert_same(found[2], alpha)


@pytest.mark.parametrize("suffix", ["png", "bmp", "gif", "tif"])
@pytest.mark.parametrize("indices", [INDICES, INDICES + 1.0])
def test_palette(suffix, indices):
    imwrite(indices, COLOURS, f"a.{suffix}")
    pixels, colours = imread(f"a.{suffix}", nargout=2)
    assert_same(pixels, INDICES)
    np.testing.assert_allclose(colours[:4], COLOURS, atol=0.004)


@pytest.mark.parametrize("suffix", ["bmp", "gif"])
def test_a_grey_palette_is_a_palette_too(suffix):
    imwrite(INDICES, f"a.{suffix}")
    pixels, colours = imread("A", suffix, nargout=2)
    np.testing.assert_allclose(colours[pixels, 0], INDICES / 255)


def test_transparency_in_a_palette_and_on_a_background():
    imwrite(INDICES, COLOURS, "a.png", "Transparency", [0, 0.2])
    assert imread("a.png", nargout=3)[2].tolist() == [[1, 0, 0.2], [0.2, 0.2, 1]]
    Image.new("RGBA", (2, 1), (100, 0, 0, 51)).save("b.png")
    assert imread("b.png", "BackgroundColor", [0, 0, 1])[0, 0].tolist() == [20, 0, 204]


@pytest.mark.parametrize("suffix", ["tif", "png"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_pixels_stay_as_they_are_stored(suffix, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    Image.fromarray(pixels := noise(np.uint8, 2, 3)).save(f"a.{suffix}", exif=exif)
    assert_same(imread(f"a.{suffix}"), pixels)


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.int16, np.uint32])
def test_measurements_in_a_tiff(dtype):
    pytest.importorskip("tifffile").imwrite("a.tif", pixels := (noise(np.uint16, 2, 3) * 0.3).astype(dtype))
    assert_same(imread("a.tif"), pixels)


@pytest.mark.parametrize("suffix", ["gif", "tif"])
def test_frames(suffix):
    frames = [INDICES, INDICES, INDICES[::-1]]
    for frame in frames:
        imwrite(frame, COLOURS, f"a.{suffix}", "WriteMode", "append")
    assert_same(imread(f"a.{suffix}", 3), frames[2])
    assert_same(imread(f"a.{suffix}", "Frames", "all")[:, :, 0], np.dstack(frames))
    with pytest.raises(ToolboxError, match="that many frames"):
        imread(f"a.{suffix}", 4)


def test_doubles_are_scaled_and_a_region_is_cut_out():
    imwrite([[0, 0.5, 2], [1, 0.2, -1]], "a.png", "BitDepth", 16)
    assert_same(imread("a.png", "PixelRegion", Cell([[1, 2], [2, 3]])), np.uint16([[32768, 65535], [13107, 0]]))


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ((np.uint16([[1, 2]]), "a.jpg"), "16 bits"),
        ((np.int16([[1, 2]]), "a.png"), "uint8 or uint16"),
        ((INDICES, "a.png", "Quality", 9), "'Quality' is not supported"),
        ((INDICES, "a.png", "Alpha", 1), "rows and columns"),
        ((INDICES, "a.txt"), "a name such as"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(arguments, complaint):
    with pytest.raises(ToolboxError, match=complaint):
        imwrite(*arguments)
    assert not list(Path().iterdir())


def test_what_is_no_image_is_refused():
    Path("not.png").write_text("text")
    with pytest.raises(ToolboxError, match="as an image"):
        imread("not.png")
