"""The histogram of an image, its contrast, and thresholds."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function, graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import before_text, choice, named_options, quiet, to_real, to_vector
from nntoolbox.matlab.base.optional import finite_reals, with_defaults
from nntoolbox.matlab.graphics.limits import xlim
from nntoolbox.matlab.graphics.stems import stem
from nntoolbox.matlab.imaging.conversions import graythresh
from nntoolbox.matlab.imaging.filters import imgaussfilt, medfilt2
from nntoolbox.matlab.imaging.pixels import (
    black_and_white,
    from_intensities,
    intensities,
    to_grey,
    to_image,
    window_size,
)
from nntoolbox.matlab.values import Matrix, expanded, first_outputs, normalized, to_array
from nntoolbox.plain.arrays.images import thresholding
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import either, grey_bytes, valued, writes


def _bins(image: Matrix, count: int) -> Any:
    """The nearest of so many levels from black to white."""
    return (np.nan_to_num(intensities("imhist", image)).clip(0, 1) * (count - 1) + 0.5).astype(int)


def level_counts(image: Matrix, count: int = 256) -> Matrix:
    return np.bincount(_bins(image, count).ravel(), minlength=count)


@graphics_function(
    "counts levels",
    returns=0,
    plain=valued(writes("np.bincount({0}.ravel(), minlength=256)", grey_bytes, gives=Held.COLUMN)),
)
def imhist(image: Any, n: Any = None, *, nargout: int = 0) -> Any:
    """How many pixels are nearest to each of `n` levels (256, or 2 for logicals); with no output, draw that."""
    source = to_image("imhist", image)
    count = (2 if source.dtype == bool else 256) if n is None else as_count(n, "imhist: the number of bins", 1)
    check_size([count, 1], "imhist: the result")
    counts, levels = level_counts(source, count), np.linspace(*black_and_white(source), count)
    if not nargout:
        stem(levels, counts, "Marker", "none")
        xlim(np.add(black_and_white(source), np.ptp(black_and_white(source)) / count / 2 * np.array([-1, 1])))
        return None
    return first_outputs("imhist", nargout, counts[:, np.newaxis], levels[:, np.newaxis])


@base_function("J T")
@quiet
def histeq(image: Any, target: Any = 64, *, nargout: int = 1) -> Any:
    """An image whose histogram is flat over so many levels, or is like a given one; and the map of its levels."""
    source, wanted = (
        to_image("histeq", image),
        to_vector(finite_reals(target, "histeq: the target"), "histeq: the target"),
    )
    if len(wanted) == 1:
        check_size([count := as_count(target, "histeq: the number of levels", 2), 256], "histeq: the table")
        wanted = np.ones(count)
    if not wanted.sum() > 0 or (wanted < 0).any():
        raise ArgumentError("histeq: the target must be a number of levels, or counts that are not negative.")
    counts = level_counts(source)
    # The target may fall short of the image's running total by half of the pixels at that level.
    slack = np.pad(counts[1:-1], 1) / 2
    errors = (wanted * source.size / wanted.sum()).cumsum()[:, np.newaxis] - counts.cumsum() + slack
    levels = np.where(errors < -1.5e-8 * source.size, np.inf, errors).argmin(axis=0) / (len(wanted) - 1)
    return first_outputs("histeq", nargout, from_intensities(levels, source)[_bins(source, 256)], levels)


@base_function("limits")
@quiet
def stretchlim(image: Any, tolerance: Any = 0.01) -> Any:
    """For each colour, the intensities below and above which lies a share of the pixels, or ``[low high]`` shares."""
    source, shares = to_image("stretchlim", image), finite_reals(tolerance, "stretchlim: the tolerance").ravel()
    shares = np.append(shares, 1 - shares) if len(shares) == 1 else shares
    if len(shares) != 2 or not 0 <= shares[0] <= shares[1] <= 1 or source.ndim > 3:
        raise ArgumentError("stretchlim: expected an image, and a share up to 0.5 or [low high] from 0 to 1.")
    count, limits = 256 if source.dtype == np.uint8 else 65536, []
    for plane in np.moveaxis(np.atleast_3d(source), 2, 0):
        below = level_counts(plane, count).cumsum() / plane.size
        low, high = int(np.argmax(below > shares[0])), int(np.argmax(below >= shares[1]))
        limits.append((low, high) if low < high else (0, count - 1))
    return normalized(np.transpose(limits) / (count - 1))


def _range(value: Any, planes: int) -> Matrix:
    limits = finite_reals(value, "imadjust: a range")
    if (limits.size != 2 and limits.shape != (2, planes)) or ((limits < 0) | (limits > 1)).any():
        raise ArgumentError("imadjust: a range must be [low; high] from 0 to 1, or such a column for each colour.")
    return limits.reshape(2, -1)


@base_function("J")
@quiet
def imadjust(image: Any, *args: Any) -> Any:
    """``imadjust(I, [low high], [bottom top], gamma)``: stretch intensities; alone, saturate 1% at each end."""
    source = to_image("imadjust", image) if args else to_grey("imadjust", image)
    planes = source.shape[-1] if source.ndim > 2 else 1
    old, new, gamma = with_defaults("imadjust", args or [stretchlim(source)], [0, 1], [0, 1], 1)
    (low, high), (bottom, top) = _range(old, planes), _range(new, planes)
    power = finite_reals(gamma, "imadjust: gamma").ravel()
    if (low >= high).any() or (power < 0).any() or len(power) not in (1, planes):
        raise ArgumentError("imadjust: low must be below high, and gamma one number, or one per colour, from 0 up.")
    shares = (intensities("imadjust", source).clip(low, high) - low) / (high - low)
    return normalized(from_intensities(shares**power * (top - bottom) + bottom, source))


@base_function("T")
@quiet
def adaptthresh(image: Any, *args: Any) -> Any:
    """``adaptthresh(I, sensitivity)``: a threshold for each pixel, from the brightness around it (Bradley's method).

    The options are ``"NeighborhoodSize"``, ``"ForegroundPolarity"`` and ``"Statistic"``.
    """
    from scipy import ndimage

    levels, (given, pairs) = intensities("adaptthresh", to_grey("adaptthresh", image)), before_text(args)
    if not 0 <= (sensitivity := as_number(with_defaults("adaptthresh", given, 0.5)[0], "The sensitivity")) <= 1:
        raise ArgumentError(f"The sensitivity must lie from 0 to 1, got {sensitivity:g}.")
    usual = [n // 16 * 2 + 1 for n in levels.shape]
    options = named_options("adaptthresh", pairs, NeighborhoodSize=usual, ForegroundPolarity="bright", Statistic="mean")
    size = window_size(options["NeighborhoodSize"], "adaptthresh: NeighborhoodSize")
    around: dict[str, Callable[[], Any]] = {
        "mean": lambda: ndimage.uniform_filter(levels, size, mode="nearest"),
        "median": lambda: medfilt2(levels, size, "symmetric"),
        "gaussian": lambda: imgaussfilt(levels, size),
    }
    is_bright = choice("adaptthresh", options["ForegroundPolarity"], ("bright", "dark")) == "bright"
    local = to_array(around[choice("adaptthresh", options["Statistic"], around)]())
    return normalized((local * (1.6 - sensitivity if is_bright else 0.4 + sensitivity)).clip(0, 1))


@base_function("BW", plain=either(thresholding(None), writes("{0} > {filters}.threshold_otsu({0})", grey_bytes)))
def imbinarize(image: Any, level: Any = "global", *pairs: Any) -> Any:
    """True where a grey image is brighter than one level, or one per pixel; by default Otsu's (``"global"``).

    ``"adaptive"`` takes the options ``"Sensitivity"`` and ``"ForegroundPolarity"``.
    """
    if isinstance(level, str) and choice("imbinarize", level, ("global", "adaptive")) == "adaptive":
        options = named_options("imbinarize", pairs, Sensitivity=0.5, ForegroundPolarity="bright")
        level = adaptthresh(image, options["Sensitivity"], "ForegroundPolarity", options["ForegroundPolarity"])
    elif pairs:
        raise ArgumentError("imbinarize: only 'adaptive' takes options.")
    threshold = to_real(graythresh(image) if isinstance(level, str) else level, "imbinarize: the level")
    return normalized(np.greater(*expanded("imbinarize", intensities("imbinarize", image), threshold)))
