"""The statistics and texture of an image."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import choice, floating, named_options, quiet, text_rows, to_switch
from nntoolbox.matlab.base.optional import finite_reals
from nntoolbox.matlab.imaging.contrast import level_counts
from nntoolbox.matlab.imaging.pixels import black_and_white, numbers, to_grey, to_image, window_size
from nntoolbox.matlab.values import Matrix, first_outputs, is_empty, normalized
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import colour_bytes, doubles, picture, writes


@base_function("m", plain=writes("np.mean({0:bare})", picture, gives=Held.NUMBER))
@floating
def mean2(A: Any) -> Any:
    """The mean of all elements."""
    image = to_image("mean2", A)
    return float(image.sum(dtype=float) / image.size)


@base_function("s", plain=writes("np.std({0:bare}, ddof=1)", picture, gives=Held.NUMBER))
@floating
def std2(A: Any) -> Any:
    """The standard deviation of all elements."""
    image = to_image("std2", A).astype(float)
    return float(image.std(ddof=int(image.size > 1))) if image.size else np.nan


@base_function("e", plain=writes("{measure}.shannon_entropy({0:bare})", colour_bytes, gives=Held.NUMBER))
def entropy(image: Any) -> float:
    """The entropy, in bits, of an image's histogram of 256 levels."""
    counts = level_counts(to_image("entropy", image))
    shares = counts[counts > 0] / counts.sum()
    return float(0 - shares @ np.log2(shares))


def _pair_counts(levels: Matrix, count: int, down: int, across: int) -> Matrix:
    """Level 0 stands for NaN, and is not counted."""
    first, second = (
        levels[max(-i, 0) : max(len(levels) - i, 0), max(-j, 0) : max(levels.shape[1] - j, 0)]
        for i, j in ((down, across), (-down, -across))
    )
    pairs = np.bincount((first * (count + 1) + second).ravel(), minlength=(count + 1) ** 2)
    return pairs.reshape(count + 1, -1)[1:, 1:]


@base_function("glcms SI")
@quiet
def graycomatrix(image: Any, *pairs: Any, nargout: int = 1) -> Any:
    """How often each grey level has each other beside it, and the image in those levels.

    The options are ``"Offset"`` (rows of [down across]), ``"NumLevels"``, ``"GrayLimits"`` and ``"Symmetric"``.
    """
    source = to_grey("graycomatrix", image)
    usual = {"NumLevels": 2 if source.dtype == bool else 8, "GrayLimits": black_and_white(source)}
    options = named_options("graycomatrix", pairs, Offset=[0, 1], Symmetric=False, **usual)
    count, limits = as_count(options["NumLevels"], "graycomatrix: NumLevels", 1), options["GrayLimits"]
    extremes = [np.fmin.reduce(source, None), np.fmax.reduce(source, None)]
    low, high = numbers(extremes if is_empty(limits) else limits, "graycomatrix: GrayLimits", 2)
    offsets = finite_reals(options["Offset"], "graycomatrix: Offset")
    if offsets.shape[1] != 2 or not offsets.size or (offsets % 1).any():
        raise ArgumentError("graycomatrix: Offset must have a row of two whole numbers for each direction.")
    check_size([count, count, len(offsets)], "graycomatrix: the result")
    slope = count / (high - low) if high != low else 0
    scaled = np.floor(slope * source.astype(float) + (1 - slope * low)).clip(1, count)
    levels = np.nan_to_num(scaled).astype(int)
    counts = np.dstack([_pair_counts(levels, count, *offset) for offset in offsets.astype(int)])
    if to_switch(options["Symmetric"], "graycomatrix: Symmetric"):
        counts = counts + counts.swapaxes(0, 1)
    return first_outputs("graycomatrix", nargout, counts, scaled)


def _correlation(p: Matrix, i: Matrix, j: Matrix) -> Any:
    down, across = i - (p * i).sum(), j - (p * j).sum()
    return (p * down * across).sum() / np.sqrt((p * down**2).sum() * (p * across**2).sum())


_PROPERTIES: dict[str, Callable[[Matrix, Any, Any], Any]] = {
    "Contrast": lambda p, i, j: (p * (i - j) ** 2).sum(),
    "Correlation": _correlation,
    "Energy": lambda p, i, j: (p * p).sum(),
    "Homogeneity": lambda p, i, j: (p / (1 + abs(i - j))).sum(),
}


@base_function("stats")
@quiet
def graycoprops(glcm: Any, *names: Any) -> Struct:
    """The ``Contrast``, ``Correlation``, ``Energy`` and ``Homogeneity`` of each matrix of counts, or those named."""
    counts = np.atleast_3d(to_image("graycoprops", glcm)).astype(float)
    if counts.ndim > 3 or not ((counts >= 0) & (counts % 1 == 0)).all():
        raise ArgumentError("graycoprops: expected the counts that graycomatrix gives.")
    texts = " ".join(text for name in names for text in text_rows(name, "graycoprops: a property"))
    wanted = {choice("graycoprops", word, [*_PROPERTIES, "all"]) for word in texts.replace(",", " ").split() or ["all"]}
    shares, (i, j) = [page / (page.sum() or 1) for page in np.moveaxis(counts, 2, 0)], np.indices(counts.shape[:2])
    measures = {name: measure for name, measure in _PROPERTIES.items() if wanted & {name, "all"}}
    return Struct(
        {name: normalized(np.array([measure(p, i, j) for p in shares])) for name, measure in measures.items()}
    )


def _cosine_transform(function: str, A: Any, size: tuple[Any, ...]) -> Any:
    import scipy.fft

    image = to_grey(function, A).astype(float)
    sides = [side for given in size for side in numbers(given, f"{function}: the size", 1, 2)]
    transform = scipy.fft.dctn if function == "dct2" else scipy.fft.idctn
    return normalized(transform(image, s=window_size(sides, f"{function}: the size") if size else None, norm="ortho"))


@base_function("B", plain=writes('{fft}.dctn({0:bare}, norm="ortho")', picture))
def dct2(A: Any, *size: Any) -> Any:
    """The discrete cosine transform of a matrix, cut or padded to so many rows and columns."""
    return _cosine_transform("dct2", A, size)


@base_function("A", plain=writes('{fft}.idctn({0:bare}, norm="ortho")', doubles))
def idct2(B: Any, *size: Any) -> Any:
    """The inverse of `dct2`."""
    return _cosine_transform("idct2", B, size)
