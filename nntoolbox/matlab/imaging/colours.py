"""Colour spaces."""

import warnings
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.extras import library
from nntoolbox.matlab.base.arguments import choice, floating, quiet
from nntoolbox.matlab.base.optional import with_defaults
from nntoolbox.matlab.graphics import color_maps
from nntoolbox.matlab.graphics.arguments import as_color, as_color_table
from nntoolbox.matlab.imaging.labels import to_labels
from nntoolbox.matlab.imaging.pixels import from_intensities, intensities, to_image
from nntoolbox.matlab.values import Matrix, cast_to, describe, first_outputs, normalized
from nntoolbox.plain.templates import colour_bytes, picture, writes

# ITU-R BT.601, for intensities from 0 to 1.
_LUMA = np.array([0.299, 0.587, 0.114])
_TO_YCBCR = np.array([219 * _LUMA, 112 * ([0, 0, 1] - _LUMA) / 0.886, 112 * ([1, 0, 0] - _LUMA) / 0.701]).T / 255
_YCBCR_OF_BLACK = np.array([16, 128, 128]) / 255
_MAPS = (
    "jet",
    "parula",
    "hsv",
    "hot",
    "cool",
    "spring",
    "summer",
    "autumn",
    "winter",
    "gray",
    "bone",
    "copper",
    "lines",
)


def _colours(function: str, image: Any) -> Matrix:
    source = to_image(function, image)
    if source.shape[-1] != 3 or source.ndim > 3 or not source.size:
        raise SizeError(f"{function}: expected an m x n x 3 image or an m x 3 map, got {describe(image)}.")
    return source


def _converted(function: str, image: Any) -> Any:
    convert = getattr(library(function, "skimage.color", "scikit-image"), function)
    return normalized(convert(intensities(function, _colours(function, image))))


@base_function("HSV S V", plain=writes("{color}.rgb2hsv({0:bare})", picture))
@floating
def rgb2hsv(RGB: Any, *, nargout: int = 1) -> Any:
    """Hue, saturation and value, each from 0 to 1: together, or as three outputs."""
    together = _converted("rgb2hsv", RGB)
    return together if nargout < 2 else first_outputs("rgb2hsv", nargout, *np.moveaxis(np.atleast_3d(together), 2, 0))


@base_function("RGB", plain=writes("{color}.hsv2rgb({0:bare})", picture))
@floating
def hsv2rgb(HSV: Any) -> Any:
    """The inverse of `rgb2hsv`."""
    return _converted("hsv2rgb", HSV)


@base_function("lab", plain=writes("{color}.rgb2lab({0:bare})", picture))
@floating
def rgb2lab(RGB: Any) -> Any:
    """CIE L*a*b* of sRGB colours, under the white point D65."""
    return _converted("rgb2lab", RGB)


@base_function("RGB")
@floating
def lab2rgb(lab: Any) -> Any:
    """The inverse of `rgb2lab`. Colours that sRGB lacks are clipped."""
    with warnings.catch_warnings(action="ignore"):
        return _converted("lab2rgb", lab)


@base_function("YCbCr", plain=writes("({color}.rgb2ycbcr({0:bare}) + 0.5).astype(np.uint8)", colour_bytes))
@quiet
def rgb2ycbcr(RGB: Any) -> Any:
    """Luma and chroma by BT.601, in the image's class."""
    source = _colours("rgb2ycbcr", RGB)
    return normalized(from_intensities(intensities("rgb2ycbcr", source) @ _TO_YCBCR + _YCBCR_OF_BLACK, source))


@base_function("RGB")
@quiet
def ycbcr2rgb(YCbCr: Any) -> Any:
    """The inverse of `rgb2ycbcr`."""
    source = _colours("ycbcr2rgb", YCbCr)
    levels = (intensities("ycbcr2rgb", source) - _YCBCR_OF_BLACK) @ np.linalg.inv(_TO_YCBCR)
    return normalized(from_intensities(levels.clip(0, 1), source))


@base_function("RGB")
def label2rgb(L: Any, *args: Any) -> Any:
    """``label2rgb(L, map, background, "shuffle")``: a colour of a map (``"jet"``) for each label, on white."""
    from matplotlib.colors import to_rgb

    labels = to_labels("label2rgb", L)
    table, background, order = with_defaults("label2rgb", args, "jet", "w", "noshuffle")
    count = int(labels.max(initial=0))
    make = getattr(color_maps, choice("label2rgb", table, _MAPS)) if isinstance(table, str) else table
    colours = as_color_table(make(float(max(count, 1))) if callable(make) else make, "label2rgb: the map")
    if len(colours) < count:
        raise ArgumentError(f"label2rgb: there are {count} labels, and the map has only {len(colours)} colours.")
    if choice("label2rgb", order, ("noshuffle", "shuffle")) == "shuffle":
        colours = np.random.default_rng(0).permutation(colours)  # The same each time, and rng's stream stays as it is.
    palette = np.vstack([to_rgb(as_color(background, "label2rgb: the background")), colours])
    return normalized(cast_to(255 * palette, np.uint8)[labels])
