"""Resizing images."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import (
    choice,
    named_options,
    quiet,
    to_real,
    to_switch,
)
from nntoolbox.matlab.base.interpolation import cubic
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    class_of,
    is_scalar,
    normalized,
    to_numeric,
)


class _Kernel(NamedTuple):
    weight: Callable[[Matrix], Any]
    reach: float  # beyond this distance the weight is 0


def _lanczos(lobes: int) -> _Kernel:
    return _Kernel(lambda x: np.sinc(x) * np.sinc(x / lobes) * (np.abs(x) < lobes), lobes)


_BOX = _Kernel(lambda x: 1.0 * ((x >= -0.5) & (x < 0.5)), 0.5)
_TRIANGLE = _Kernel(lambda x: np.maximum(1 - np.abs(x), 0), 1)
_KERNELS = {
    "nearest": _BOX,
    "box": _BOX,
    "bilinear": _TRIANGLE,
    "triangle": _TRIANGLE,
    "bicubic": _Kernel(cubic, 2),
    "cubic": _Kernel(cubic, 2),
    "lanczos2": _lanczos(2),
    "lanczos3": _lanczos(3),
}


def _resampled(image: Matrix, axis: int, count: int, scale: float, kernel: _Kernel, antialiasing: bool) -> Matrix:
    """One dimension at another length. Against aliasing, shrinking widens the kernel. Edges are mirrored."""
    squeeze, length = min(scale, 1.0) if antialiasing else 1.0, image.shape[axis]
    check_size([count, taps := math.ceil(2 * kernel.reach / squeeze) + 2], "imresize: the table of weights")
    centres = np.arange(1, count + 1)[:, np.newaxis] / scale + (1 - 1 / scale) / 2 - 1
    places = np.floor(centres - kernel.reach / squeeze).astype(int) + np.arange(taps)
    weights = kernel.weight(squeeze * (centres - places))
    weights /= weights.sum(axis=1, keepdims=True)
    mirrored = np.minimum(places % (2 * length), -(places + 1) % (2 * length))
    lines = np.moveaxis(image, axis, -1)
    total = np.zeros((*lines.shape[:-1], count), np.result_type(lines, weights))
    for place, weight in zip(mirrored.T, weights.T, strict=True):
        # A pixel of no weight must not spread its NaN.
        np.add(total, lines[..., place] * weight, out=total, where=weight != 0)
    return np.moveaxis(cast_to(total, image.dtype), -1, axis)


def _scales_and_lengths(source: Matrix, factors: Any, size: Any) -> tuple[Matrix, Matrix]:
    """For the rows and for the columns; the lengths are not yet rounded up. A size of NaN keeps the proportions."""
    if (factors is None) == (size is None):
        raise ArgumentError("imresize: give either a factor or [rows columns].")
    wanted = to_real(size if factors is None else factors, "imresize: the size").ravel().astype(float)
    known = wanted[~np.isnan(wanted)]
    is_positive = len(known) and ((known > 0) & (known < np.inf)).all()
    if len(wanted) not in ((2,) if factors is None else (1, 2)) or not (is_positive and source.size):
        raise ArgumentError(
            "imresize: expected an image, and a positive factor or [rows columns]. Maps are not supported."
        )
    old = np.array(source.shape[:2])
    if factors is not None:
        scales = np.resize(known, 2)
        return scales, scales * old
    lengths = np.ceil(wanted)
    if len(known) == 2:
        return lengths / old, lengths
    given = np.nanargmax(lengths)
    return np.full(2, lengths[given] / old[given]), lengths[given] * old / old[given]


def _options(args: Sequence[Any]) -> dict[str, Any]:
    size: Sequence[Any] = ()
    if args and not isinstance(args[0], str):
        size, args = ("Scale" if is_scalar(args[0]) else "OutputSize", args[0]), args[1:]
    pairs = (*size, "Method", *args) if len(args) % 2 else (*size, *args)
    return named_options("imresize", pairs, Scale=None, OutputSize=None, Method="bicubic", Antialiasing=None)


@base_function("J")
@quiet
def imresize(image: Any, *args: Any) -> Any:
    """``imresize(I, size, method)``: an image scaled by a factor or to ``[rows, columns]``.

    The methods are ``"bicubic"``, ``"bilinear"``, ``"nearest"``, ``"box"``, ``"lanczos2"`` and ``"lanczos3"``. The
    named options are ``"Antialiasing"``, ``"Method"``, ``"OutputSize"`` and ``"Scale"``.
    """
    source, options = to_numeric(image, "imresize: the image"), _options(args)
    method = choice("imresize", options["Method"], _KERNELS)
    scales, lengths = _scales_and_lengths(source, options["Scale"], options["OutputSize"])
    given = options["Antialiasing"]
    antialiasing = method != "nearest" if given is None else to_switch(given, "imresize: Antialiasing")
    counts = [math.ceil(length) for length in lengths.tolist()]
    check_size([*counts, *source.shape[2:]], "imresize: the result")
    is_binary = class_of(image) == "logical"
    result = cast_to(255 * source, np.uint8) if is_binary else source
    for axis in np.argsort(scales, kind="stable").tolist():
        result = _resampled(result, axis, counts[axis], scales[axis], _KERNELS[method], antialiasing)
    return normalized(result > 128 if is_binary else np.ascontiguousarray(result))
