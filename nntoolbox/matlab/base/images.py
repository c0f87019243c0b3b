"""Reading, writing, converting and resizing images."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.random import rand, randn
from nntoolbox.matlab.base.arguments import choice, quiet, to_floating, to_plane, to_vector
from nntoolbox.matlab.values import Matrix, cast_to, describe, normalized, to_array, to_numeric

# The first row of the inverse of NTSC's matrix from YIQ to RGB.
_LUMINANCE = np.linalg.inv([[1, 0.956, 0.621], [1, -0.272, -0.647], [1, -1.106, 1.703]])[0]


def _white(image: Matrix) -> float:
    return float(np.iinfo(image.dtype).max) if image.dtype.kind in "iu" else 1.0


def _intensities(function: str, image: Any) -> Matrix:
    array = to_numeric(image, f"{function}: the image")
    return np.asarray(array / _white(array), float)


@base_function()
def im2double(image: Any) -> Any:
    """An image as doubles, with 1 for white."""
    return normalized(_intensities("im2double", image))


@base_function()
def im2uint8(image: Any) -> Any:
    """An image as bytes, with 255 for white."""
    return cast_to(_intensities("im2uint8", image) * 255, np.uint8)


@base_function()
def rgb2gray(image: Any) -> Any:
    """The brightness of a colour image, or a colour map in grey."""
    array = to_numeric(image, "rgb2gray: the image")
    if array.shape[-1] != 3 or array.ndim > 3:
        raise SizeError(f"rgb2gray: expected an m x n x 3 image, got {describe(image)}. Is it grey already?")
    grey = cast_to((array @ _LUMINANCE).clip(0, _white(array)), array.dtype)
    return normalized(grey if array.ndim == 3 else np.tile(grey[:, np.newaxis], 3))


@base_function()
def im2gray(image: Any) -> Any:
    """As `rgb2gray`, but a grey image stays as it is."""
    return rgb2gray(image) if to_array(image).ndim == 3 else normalized(to_array(image).copy())


@base_function()
def ind2rgb(X: Any, colours: Any) -> Any:
    """The colours of an indexed image."""
    indices, table = to_numeric(X, "ind2rgb: the image"), to_plane(colours, "ind2rgb: the map")
    return table[(indices.astype(int) - (indices.dtype.kind == "f")).clip(0, len(table) - 1)]


@base_function()
@quiet
def mat2gray(A: Any, limits: Any = None) -> Any:
    """A matrix scaled to run from 0 to 1."""
    array = to_floating(A, "mat2gray: A")
    ends = [pick.reduce(array, None, initial=np.nan) for pick in (np.fmin, np.fmax)]
    low, high = ends if limits is None else to_vector(limits, "mat2gray: the limits")
    return normalized((array if low == high else (array - low) / (high - low)).clip(0, 1))


@base_function()
def imcomplement(image: Any) -> Any:
    """The negative of an image."""
    array = to_array(image, "imcomplement: the image")
    return normalized(1 - array if array.dtype.kind == "f" else ~array)


@base_function()
@quiet
def graythresh(image: Any) -> float:
    """Otsu's threshold, from 0 to 1, which best separates the dark pixels from the light."""
    shares = np.bincount(im2uint8(image).ravel(), minlength=256) / to_array(image).size
    below, moment = shares.cumsum(), (shares * np.arange(256)).cumsum()
    between = np.nan_to_num((moment[-1] * below - moment) ** 2 / (below * (1 - below)), posinf=0, neginf=0)
    return float(np.flatnonzero(np.isclose(between, between.max(), 1e-12, 0)).mean() / 255) if between.any() else 0.0


@base_function()
def im2bw(image: Any, level: Any = 0.5) -> Any:
    """True where an image is brighter than a level from 0 to 1."""
    return normalized(_intensities("im2bw", im2gray(image)) > as_number(level, "im2bw: the level"))


@base_function()
def imbinarize(image: Any, level: Any = None) -> Any:
    """True where a grey image is brighter than a level, by default Otsu's."""
    threshold = graythresh(image) if level is None else as_number(level, "imbinarize: the level")
    return normalized(_intensities("imbinarize", image) > threshold)


@base_function()
def imnoise(image: Any, kind: Any = "gaussian", *settings: Any) -> Any:
    """Add ``"gaussian"`` (mean, variance), ``"salt & pepper"`` (density) or ``"speckle"`` (variance) noise."""
    defaults = {"gaussian": [0.0, 0.01], "salt & pepper": [0.05], "speckle": [0.05]}
    clean, kind = _intensities("imnoise", image), choice("imnoise", kind, defaults)
    *mean, level = [as_number(x, "imnoise: a setting") for x in settings] + defaults[kind][len(settings) :]
    if kind == "gaussian":
        noisy = clean + math.sqrt(level) * randn(*clean.shape) + mean[0]
    elif kind == "speckle":
        noisy = clean + math.sqrt(12 * level) * clean * (rand(*clean.shape) - 0.5)
    else:
        draws = rand(*clean.shape)
        noisy = np.where(draws < level, draws >= level / 2, clean)
    source = to_numeric(image)
    return normalized(cast_to(noisy.clip(0, 1) * _white(source), source.dtype))


def cubic(x: Matrix) -> Any:
    """Keys's kernel with a = -1/2."""
    d = np.abs(x)
    return np.where(d <= 1, (1.5 * d - 2.5) * d**2 + 1, np.where(d <= 2, ((2.5 - 0.5 * d) * d - 4) * d + 2, 0))


_KERNELS: dict[str, Callable[[Matrix], Any]] = {
    "nearest": lambda x: 1.0 * ((x >= -0.5) & (x < 0.5)),
    "bilinear": lambda x: np.maximum(1 - np.abs(x), 0),
    "bicubic": cubic,
}


def _resampled(image: Matrix, axis: int, count: int, scale: float, method: str) -> Matrix:
    """One dimension at another length. Shrinking widens the kernel against aliasing, and edges are mirrored."""
    squeeze, length = 1.0 if method == "nearest" else min(scale, 1.0), image.shape[axis]
    centres = (np.arange(count)[:, np.newaxis] + 0.5) / scale - 0.5
    places = np.floor(centres - 2 / squeeze).astype(int) + np.arange(math.ceil(4 / squeeze) + 2)
    weights = _KERNELS[method](squeeze * (centres - places))
    weights /= weights.sum(axis=1, keepdims=True)
    mirrored = np.minimum(places % (2 * length), -(places + 1) % (2 * length))
    lines = np.moveaxis(image, axis, -1)
    total = sum(lines[..., place] * weight for place, weight in zip(mirrored.T, weights.T, strict=True))
    return np.moveaxis(cast_to(np.asarray(total), image.dtype), -1, axis)


@base_function()
def imresize(image: Any, size: Any, method: Any = "bicubic") -> Any:
    """An image scaled by a factor or to ``[rows, columns]``, by ``"bicubic"``, ``"bilinear"`` or ``"nearest"``."""
    source, wanted = to_array(image, "imresize: the image"), to_vector(size, "imresize: the size")
    if len(wanted) > 2 or not np.nanmin(wanted, initial=np.inf) > 0 or not source.size or np.isnan(wanted).all():
        raise ArgumentError("imresize: expected an image, and a positive factor or [rows columns].")
    scales = wanted / source.shape[:2] if len(wanted) == 2 else np.tile(wanted, 2)
    scales[np.isnan(scales)] = np.nanmax(scales)
    counts = np.ceil(np.round(scales * source.shape[:2], 9)).astype(int)
    check_size([*counts, *source.shape[2:]], "imresize: the result")
    result = im2uint8(source) if source.dtype == bool else source
    for axis in np.argsort(scales, kind="stable"):
        result = _resampled(result, int(axis), counts[axis], scales[axis], choice("imresize", method, _KERNELS))
    return normalized(result > 128 if source.dtype == bool else np.ascontiguousarray(result))
