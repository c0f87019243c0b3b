"""Converting images, and adding noise to them."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.functions.sampling import rand, randn
from nntoolbox.matlab.base.arguments import (
    FLOATS,
    choice,
    quiet,
    split_flags,
    to_plane,
    to_real,
)
from nntoolbox.matlab.imaging.pixels import black_and_white, intensities
from nntoolbox.matlab.values import (
    cast_to,
    class_of,
    count_of,
    describe,
    first_outputs,
    is_scalar,
    normalized,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.images import im2double_form, rgb2gray_form, thresholding
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import colour_bytes, doubles, either, grey_bytes, mask, without_nan, writes

# The first row of the inverse of NTSC's matrix from YIQ to RGB.
_LUMINANCE = np.linalg.inv([[1, 0.956, 0.621], [1, -0.272, -0.647], [1, -1.106, 1.703]])[0]


def _indices(function: str, image: Any) -> Any:
    """The rows of a colour map, from 0, that an indexed image names. Only doubles and singles count from 1."""
    return to_real(image, f"{function}: the image").astype(float) - (class_of(image) in FLOATS)


@base_function("I", plain=im2double_form)
def im2double(image: Any, kind: Any = None) -> Any:
    """An image as doubles, with 1 for white; an ``"indexed"`` one counts from 1."""
    if kind is not None and choice("im2double", kind, ["indexed"]):
        return normalized(_indices("im2double", image) + 1)
    return normalized(intensities("im2double", image))


@base_function("I", plain=writes("({0}.clip(0, 1) * 255 + 0.5).astype(np.uint8)", doubles))
def im2uint8(image: Any, kind: Any = None) -> Any:
    """An image as bytes, with 255 for white; an ``"indexed"`` one counts from 0."""
    if kind is None or not choice("im2uint8", kind, ["indexed"]):
        return normalized(cast_to(intensities("im2uint8", image) * 255, np.uint8))
    indices = _indices("im2uint8", image)
    if ((indices < 0) | (indices > 255)).any():
        raise ArgumentError("im2uint8: bytes can index no more than 256 colours.")
    return normalized(cast_to(indices, np.uint8))


@base_function("I")
def im2uint16(image: Any) -> Any:
    """An image with 65535 for white."""
    return normalized(cast_to(intensities("im2uint16", image) * 65535, np.uint16))


@base_function("I")
def im2single(image: Any) -> Any:
    """An image as singles, with 1 for white."""
    return normalized(cast_to(intensities("im2single", image), np.float32))


@base_function("I", plain=rgb2gray_form)
@quiet
def rgb2gray(image: Any) -> Any:
    """The brightness of a colour image, or a colour map in grey."""
    array = to_numeric(image, "rgb2gray: the image")
    if array.shape[-1] != 3 or array.ndim > 3 or (array.ndim == 2 and class_of(image) != "double"):
        raise SizeError(f"rgb2gray: expected an m x n x 3 image, got {describe(image)}. Is it grey already?")
    grey = cast_to((to_real(array, "rgb2gray: the image") @ _LUMINANCE).clip(*black_and_white(array)), array.dtype)
    return normalized(grey if array.ndim == 3 else np.tile(grey[:, np.newaxis], 3))


@base_function("I")
def im2gray(image: Any) -> Any:
    """As `rgb2gray`, but a grey image stays as it is."""
    array = to_array(image, "im2gray: the image")
    return rgb2gray(array) if array.ndim > 2 else normalized(array.copy())


@base_function("X map")
def gray2ind(image: Any, n: Any = None, *, nargout: int = 1) -> Any:
    """An image as indices from 0 into `n` greys (64, or 2 for logicals), and their map."""
    usual = 2 if class_of(image) == "logical" else 64
    if (count := as_count(usual if n is None else n, "gray2ind: n", 1)) > 65536:
        raise ArgumentError(f"gray2ind: a map has at most 65536 colours, got {count}.")
    indices = cast_to(intensities("gray2ind", image).clip(0, 1) * (count - 1), np.uint8 if count <= 256 else np.uint16)
    return first_outputs("gray2ind", nargout, indices, np.tile(np.linspace(0, 1, count)[:, np.newaxis], 3))


@base_function("RGB")
def ind2rgb(X: Any, colours: Any) -> Any:
    """The colours of an indexed image."""
    indices, table = _indices("ind2rgb", X), to_plane(colours, "ind2rgb: the map")
    if table.shape[1] != 3 or not len(table):
        raise SizeError(f"ind2rgb: the map needs a row of 3 numbers for each colour, got {describe(colours)}.")
    if (indices != np.floor(indices)).any():
        raise ArgumentError("ind2rgb: the image must hold whole numbers.")
    return normalized(table[indices.clip(0, len(table) - 1).astype(int)])


@base_function("I", plain=writes("{exposure}.rescale_intensity({0:bare}, out_range=(0, 1))", without_nan))
@quiet
def mat2gray(A: Any, limits: Any = None) -> Any:
    """A matrix as doubles that run from 0 to 1, between its extremes or between ``[black, white]``."""
    array = to_real(A, "mat2gray: A").astype(float)
    if limits is not None and count_of(limits) != 2:
        raise SizeError(f"mat2gray: the limits must be two numbers, got {describe(limits)}.")
    ends = [pick.reduce(array, None, initial=np.nan) for pick in (np.fmin, np.fmax)]
    low, high = ends if limits is None else to_real(limits, "mat2gray: the limits").ravel()
    return normalized((array if low == high else (array - low) / (high - low)).clip(0, 1))


@base_function("J", plain=either(writes("~{0}", mask), writes("255 - {0}", colour_bytes), writes("1 - {0}", doubles)))
def imcomplement(image: Any) -> Any:
    """The negative of an image."""
    array = to_array(image, "imcomplement: the image")
    return normalized(
        cast_to(~array, array.dtype) if array.dtype.kind in "biu" else 1 - to_real(array, "imcomplement: the image")
    )


@base_function("T EM", plain=writes("{filters}.threshold_otsu({0:bare}) / 255", grey_bytes, gives=Held.NUMBER))
@quiet
def graythresh(image: Any, *, nargout: int = 1) -> Any:
    """Otsu's threshold, from 0 to 1, between dark pixels and light, and the share of variance that it explains."""
    pixels, levels = cast_to(intensities("graythresh", image) * 255, np.uint8), np.arange(256)
    shares = np.bincount(pixels.ravel(), minlength=256) / pixels.size
    below, moment = shares.cumsum(), (shares * levels).cumsum()
    between = np.nan_to_num((moment[-1] * below - moment) ** 2 / (below * (1 - below)), posinf=0, neginf=0)
    if not between.any():
        return first_outputs("graythresh", nargout, 0.0, 0.0)
    threshold = levels[np.isclose(between, between.max(), 1e-12, 0)].mean() / 255
    return first_outputs("graythresh", nargout, threshold, between.max() / (shares @ (levels - moment[-1]) ** 2))


@base_function("BW", plain=thresholding(0.5))
def im2bw(image: Any, *args: Any) -> Any:
    """True where an image, or an indexed one with its map, is brighter than a level from 0 to 1 (0.5)."""
    if args and not is_scalar(args[0]):
        image, args = ind2rgb(image, args[0]), args[1:]
    (given,), _ = split_flags("im2bw", args, ())
    if not 0 <= (level := 0.5 if given is None else as_number(given, "im2bw: the level")) <= 1:
        raise ArgumentError(f"im2bw: the level must lie from 0 to 1, got {level:g}.")
    return normalized(intensities("im2bw", im2gray(image)) > level)


_NOISE_DEFAULTS: dict[str, list[float]] = {
    "gaussian": [0.0, 0.01],
    "salt & pepper": [0.05],
    "speckle": [0.05],
    "poisson": [],
}


@base_function("J", is_random=True)
@quiet
def imnoise(image: Any, kind: Any = "gaussian", *settings: Any) -> Any:
    """Add ``"gaussian"`` (mean, variance), ``"salt & pepper"`` (density) or ``"speckle"`` (variance) noise.

    For ``"poisson"`` an integer is a count of photons, and a double counts 1e12 of them (a single 1e6).
    """
    clean, kind = intensities("imnoise", image).clip(0, 1), choice("imnoise", kind, _NOISE_DEFAULTS)
    black, white = black_and_white(source := to_numeric(image))
    defaults = _NOISE_DEFAULTS[kind]
    *mean, level = [as_number(x, "imnoise: a setting") for x in settings] + defaults[len(settings) :] or [0.0]
    if len(settings) > len(defaults) or not level >= 0:
        raise ArgumentError(f"imnoise: {kind!r} takes up to {len(defaults)} settings, and the last is not negative.")
    if kind == "poisson":
        photons = {"double": 1e12, "single": 1e6}.get(class_of(source), white - black)
        draws = np.random.default_rng(int(rand() * 2**53)).poisson(np.nan_to_num(clean) * photons)
        noisy = np.where(np.isnan(clean), np.nan, draws / photons)
    elif kind == "gaussian":
        noisy = clean + math.sqrt(level) * randn(*clean.shape) + mean[0]
    elif kind == "speckle":
        noisy = clean + math.sqrt(12 * level) * clean * (rand(*clean.shape) - 0.5)
    else:
        draws = rand(*clean.shape)
        noisy = np.where(draws < level, draws >= level / 2, clean)
    return normalized(cast_to(black + noisy.clip(0, 1) * (white - black), source.dtype))
