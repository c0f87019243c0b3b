"""Gradients and edges of images."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import choice, floating, quiet, split_flags
from nntoolbox.matlab.base.optional import finite_reals, positive, with_defaults
from nntoolbox.matlab.imaging.filters import PREWITT, SOBEL, correlated, laplacian_of_gaussian
from nntoolbox.matlab.imaging.pixels import SQUARE, intensities, numbers, same_size, to_grey
from nntoolbox.matlab.values import Matrix, first_outputs
from nntoolbox.plain.templates import doubles, writes

_ROBERTS = np.array([[1.0, 0], [0, -1]])
_DIFFERENCES = {
    "sobel": (SOBEL.T, SOBEL, 8),
    "prewitt": (PREWITT.T, PREWITT, 6),
    "roberts": (_ROBERTS, -_ROBERTS[::-1], 2),
}
_DIRECTIONS = {"both": (1, 1), "horizontal": (0, 1), "vertical": (1, 0)}
_GRADIENTS = ("sobel", "prewitt", "centraldifference", "intermediatedifference")


def _slopes(image: Matrix, method: str) -> tuple[Matrix, Matrix]:
    """To the right, and downward."""
    if method in _DIFFERENCES:
        across, down, _ = _DIFFERENCES[method]
        sign = 1 if method == "roberts" else -1
        return correlated(image, sign * across), correlated(image, sign * down)
    levels = image.astype(float)
    if method == "intermediatedifference":
        return np.diff(levels, axis=1, append=levels[:, -1:]), np.diff(levels, axis=0, append=levels[-1:])
    x, y = (np.gradient(levels, axis=k) if levels.shape[k] > 1 else np.zeros_like(levels) for k in (1, 0))
    return x, y


@base_function("Gx Gy", plain=writes("{ndimage}.sobel({0}, 1), {ndimage}.sobel({0}, 0)", doubles, outputs=2))
@floating
def imgradientxy(image: Any, method: Any = "sobel", *, nargout: int = 1) -> Any:
    """The slopes to the right and downward: ``"sobel"``, ``"prewitt"``, ``"central"`` or ``"intermediate"``."""
    slopes = _slopes(to_grey("imgradientxy", image), choice("imgradientxy", method, _GRADIENTS))
    return first_outputs("imgradientxy", nargout, *slopes)


@base_function("Gmag Gdir", plain=writes("np.hypot({ndimage}.sobel({0}, 1), {ndimage}.sobel({0}, 0))", doubles))
@floating
def imgradient(image: Any, method: Any = "sobel", *, nargout: int = 1) -> Any:
    """The gradient's length and degrees, by a method of `imgradientxy` or ``"roberts"``, or from Gx and Gy."""
    source = to_grey("imgradient", image)
    if isinstance(method, str):
        x, y = _slopes(source, method := choice("imgradient", method, (*_GRADIENTS, "roberts")))
    else:
        same_size("imgradient", x := source.astype(float), y := to_grey("imgradient", method).astype(float))
    angle = np.degrees(np.arctan2(-y, x)) + 0
    if isinstance(method, str) and method == "roberts":
        angle = np.where((x == 0) & (y == 0), 0, 180 - (45 - angle) % 360)
    return first_outputs("imgradient", nargout, np.hypot(x, y), angle)


def _beside(values: Matrix, down: int, across: int, outside: float = -np.inf) -> Matrix:
    """Each pixel's neighbour."""
    return np.pad(values, 1, constant_values=outside)[1 + down :, 1 + across :][: len(values), : values.shape[1]]


def _by_gradient(image: Matrix, method: str, threshold: Any, flags: set[str]) -> tuple[Any, ...]:
    across, down, scale = _DIFFERENCES[method]
    x, y = correlated(image, across / scale), correlated(image, down / scale)
    kx, ky = _DIRECTIONS[max(flags & set(_DIRECTIONS), default="both")]
    power = kx * x * x + ky * y * y
    usual = (6 if method == "roberts" else 4) * power.mean()
    cutoff = usual if threshold is None else numbers(threshold, "edge: the threshold", 1)[0] ** 2
    found = power > cutoff
    if "nothinning" not in flags:
        crest = np.zeros_like(found)
        steps = ((1, 1), (1, -1)) if method == "roberts" else ((0, 1), (1, 0))
        for (i, j), lead in zip(steps, (kx * abs(x) - ky * abs(y), ky * abs(y) - kx * abs(x)), strict=True):
            crest |= (
                (lead >= -100 * np.finfo(float).eps)
                & (power >= _beside(power, -i, -j))
                & (power > _beside(power, i, j))
            )
        found &= crest
    return found, math.sqrt(cutoff), x, y


def _without_border(found: Matrix) -> Matrix:
    found[[0, -1]] = found[:, [0, -1]] = False
    return found


def _zero_crossings(image: Matrix, kernel: Matrix, threshold: Any) -> tuple[Any, ...]:
    """The edge is the negative pixel of a pair, or a zero between the two."""
    curve = correlated(image, kernel - kernel.mean())
    least = 0.75 * np.abs(curve).mean() if threshold is None else numbers(threshold, "edge: the threshold", 1)[0]
    found = np.zeros(image.shape, bool)
    for i, j in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        ahead, behind = _beside(curve, i, j, 0), _beside(curve, -i, -j, 0)
        found |= (curve < 0) & (ahead > 0) & (ahead - curve > least)
        found |= (curve == 0) & (behind < 0) & (ahead > 0) & (ahead - behind > 2 * least)
    return _without_border(found), least


def _smooth_slopes(image: Matrix, sigma: float) -> tuple[Matrix, Matrix]:
    """The filters have an even length, so that a step between two pixels peaks on one of them."""
    check_size([taps := 8 * math.ceil(sigma), 1], "edge: the filter")
    squares = (np.arange(taps) - (taps - 1) / 2) ** 2
    bell = np.exp((squares.min() - squares) / (2 * sigma**2))
    slope = -np.gradient(bell)
    bell, slope = bell[np.newaxis] / bell.sum(), slope[np.newaxis] / slope[slope > 0].sum()
    return correlated(correlated(image, bell.T), slope), correlated(correlated(image, bell), slope.T)


def _canny_thresholds(strength: Matrix, given: Any) -> tuple[float, float]:
    """By default, 70% of the pixels are below the higher one."""
    if given is None:
        counts = np.bincount((strength.ravel() * 63 + 0.5).astype(int))
        high = (int(np.argmax(counts.cumsum() > 0.7 * strength.size)) + 1) / 64
        return 0.4 * high, high
    *lower, high = numbers(given, "edge: the threshold", 1, 2)
    if not 0 <= (low := lower[0] if lower else 0.4 * high) <= high < 1:
        raise ArgumentError("edge: Canny's thresholds must be [low high], with 0 <= low <= high < 1.")
    return low, high


def _canny(image: Matrix, threshold: Any, sigma: float) -> tuple[Any, ...]:
    from scipy import ndimage

    x, y = _smooth_slopes(image, sigma)
    strength = np.hypot(x, y)
    strength /= strength.max() or 1
    low, high = _canny_thresholds(strength, threshold)
    weak = strength > low
    places, step = np.array(weak.nonzero()), np.array([y[weak], x[weak]]) / np.maximum(abs(x), abs(y))[weak]
    ahead, behind = (ndimage.map_coordinates(strength, places + k * step, order=1) for k in (1, -1))
    weak[tuple(places)] = strength[weak] >= np.maximum(ahead, behind)
    weak = _without_border(weak)
    return ndimage.binary_propagation(weak & (strength > high), SQUARE, weak), np.array([low, high])


@base_function("BW threshold Gv Gh")
@quiet
def edge(image: Any, *args: Any, nargout: int = 1) -> Any:
    """``edge(I, method, threshold, ...)``: the edges of a grey image, and the threshold that was used.

    ``"sobel"``, ``"prewitt"`` and ``"roberts"`` take a direction and ``"nothinning"``; ``"canny"`` and ``"log"`` take
    sigma; ``"zerocross"`` takes a kernel.
    """
    levels = finite_reals(intensities("edge", to_grey("edge", image)), "edge: the image")
    methods = (*_DIFFERENCES, "canny", "log", "zerocross")
    method, args = (
        (choice("edge", args[0], methods), args[1:]) if args and isinstance(args[0], str) else ("sobel", args)
    )
    if method in _DIFFERENCES:
        given, flags = split_flags("edge", args, (*_DIRECTIONS, "thinning", "nothinning"))
        return first_outputs(
            "edge", nargout, *_by_gradient(levels, method, with_defaults("edge", given, None)[0], flags)
        )
    threshold, setting = with_defaults("edge", split_flags("edge", args, (), most=2)[0], None, None)
    if method == "zerocross" and setting is not None:
        return first_outputs(
            "edge", nargout, *_zero_crossings(levels, finite_reals(setting, "edge: the kernel"), threshold)
        )
    sigma = positive((math.sqrt(2) if method == "canny" else 2) if setting is None else setting, "edge: sigma")
    if method == "canny":
        return first_outputs("edge", nargout, *_canny(levels, threshold, sigma))
    kernel = laplacian_of_gaussian(2 * math.ceil(3 * sigma) + 1, sigma)
    return first_outputs("edge", nargout, *_zero_crossings(levels, kernel, threshold))
