"""Filtering images."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.matlab.base.arguments import before_text, choice, named_options, quiet, split_flags, to_finite, to_vector
from nntoolbox.matlab.base.optional import positive, with_defaults
from nntoolbox.matlab.imaging.pixels import (
    centred,
    from_intensities,
    in_class,
    intensities,
    numbers,
    to_grey,
    to_image,
    window_size,
)
from nntoolbox.matlab.values import Matrix, cast_to, first_outputs, normalized, padded, to_array
from nntoolbox.plain.arrays.arguments import integer, scalar
from nntoolbox.plain.imaging import gaussian_kernel_form
from nntoolbox.plain.templates import (
    doubles,
    either,
    grey,
    grey_bytes,
    lengths,
    odd_kernel,
    odd_lengths,
    said,
    without_nan,
    writes,
)

# MATLAB's ways to go on beyond the border, as numpy.pad and scipy.ndimage call them.
_BORDERS: dict[str, tuple[Any, Any]] = {
    "replicate": ("edge", "nearest"),
    "symmetric": ("symmetric", "reflect"),
    "circular": ("wrap", "wrap"),
}
SOBEL, PREWITT = np.outer([1.0, 0, -1], [1, 2, 1]), np.outer([1.0, 0, -1], [1, 1, 1])


def _squared_radii(size: Any) -> Matrix:
    y, x = (np.arange(n) - (n - 1) / 2 for n in window_size(size, "fspecial: the size"))
    return np.add.outer(y**2, x**2)


def _gaussian(size: Any, sigma: Any) -> Any:
    bell = np.exp(-_squared_radii(size) / (2 * positive(sigma, "fspecial: sigma") ** 2))
    bell[bell < np.finfo(float).eps * bell.max()] = 0
    return bell / (bell.sum() or 1)


def laplacian_of_gaussian(size: Any, sigma: Any) -> Any:
    variance = positive(sigma, "fspecial: sigma") ** 2
    kernel = _gaussian(size, sigma) * (_squared_radii(size) - 2 * variance) / variance**2
    return kernel - kernel.mean()


def _laplacian(alpha: Any) -> Any:
    if not 0 <= (a := as_number(alpha, "fspecial: alpha")) <= 1:
        raise ArgumentError(f"fspecial: alpha must lie from 0 to 1, got {a:g}.")
    return np.array([[a, 1 - a, a], [1 - a, -4, 1 - a], [a, 1 - a, a]]) / (a + 1)


def _disk(radius: Any) -> Any:
    """Each pixel weighs as much as the circle covers of it."""
    r = positive(radius, "fspecial: the radius")
    check_size([side := 2 * math.ceil(r - 0.5) + 1] * 2, "fspecial: the kernel")
    edges = np.arange(side + 1) - side / 2
    x, y = np.meshgrid(*[np.minimum(np.abs(edges), r)] * 2)
    bend = np.minimum(x, np.sqrt(r * r - y * y))  # where the arc comes down to height y
    start, end = ((t * np.sqrt(r * r - t * t) + r * r * np.arcsin(t / r)) / 2 for t in (bend, x))
    covered = np.outer(np.sign(edges), np.sign(edges)) * (bend * y + end - start)
    areas = np.diff(np.diff(covered, axis=0), axis=1)
    return np.where(areas > 1e-13 * r * r, areas, 0) / (np.pi * r * r)


def _motion(length: Any, degrees: Any) -> Any:
    """Each pixel weighs 1 less its distance from the line."""
    half = max(positive(length, "fspecial: the length") - 1, 0) / 2
    angle = math.radians(numbers(degrees, "fspecial: the angle", 1)[0])
    cos, sin = math.cos(angle), math.sin(angle)
    rows, columns = (int(half * abs(part) + 1 - 1e-12) for part in (sin, cos))
    check_size([2 * rows + 1, 2 * columns + 1], "fspecial: the kernel")
    y, x = np.ogrid[-rows : rows + 1, -columns : columns + 1]
    weights = np.maximum(1 - np.hypot(y * cos + x * sin, np.maximum(np.abs(x * cos - y * sin) - half, 0)), 0)
    return weights / weights.sum()


_KERNELS: dict[str, tuple[Callable[..., Any], tuple[float, ...]]] = {
    "average": (lambda size: np.ones(shape := window_size(size, "fspecial: the size")) / math.prod(shape), (3,)),
    "disk": (_disk, (5,)),
    "gaussian": (_gaussian, (3, 0.5)),
    "laplacian": (_laplacian, (0.2,)),
    "log": (laplacian_of_gaussian, (5, 0.5)),
    "motion": (_motion, (9, 0)),
    "prewitt": (PREWITT.copy, ()),
    "sobel": (SOBEL.copy, ()),
    "unsharp": (lambda alpha: np.pad([[1]], 1) - _laplacian(alpha), (0.2,)),
}


@base_function(
    "h",
    plain=either(
        writes("np.full((3, 3), 1 / 9)", said("average")),
        writes("np.full(({1}, {1}), 1 / {1}**2)", said("average"), integer),
        writes("np.full({1:bare}, 1 / np.prod({1:bare}))", said("average"), lengths),
        gaussian_kernel_form,
        writes("np.outer([1.0, 0, -1], [1, 2, 1])", said("sobel")),
        writes("np.outer([1.0, 0, -1], [1, 1, 1])", said("prewitt")),
    ),
)
@quiet
def fspecial(kind: Any, *settings: Any) -> Any:
    """A kernel: ``"average"`` (size), ``"gaussian"`` or ``"log"`` (size, sigma), ``"disk"`` (radius), ``"laplacian"``
    or ``"unsharp"`` (alpha), ``"motion"`` (length, degrees), ``"prewitt"`` or ``"sobel"``."""
    make, defaults = _KERNELS[choice("fspecial", kind, _KERNELS)]
    return normalized(make(*with_defaults("fspecial", settings, *defaults)))


def _extended(image: Matrix, margins: Sequence[tuple[int, int]], border: str | float) -> Matrix:
    widths = [*margins, *[(0, 0)] * (image.ndim - len(margins))]
    check_size([n + sum(width) for n, width in zip(image.shape, widths, strict=True)], "The padded array")
    if isinstance(border, str) and image.size:
        return np.asarray(np.pad(image, widths, _BORDERS[border][0]))
    return np.pad(image, widths, constant_values=0 if isinstance(border, str) else border)


def correlated(image: Matrix, kernel: Matrix, border: str | float = "replicate") -> Matrix:
    """In doubles, and of the same size."""
    from scipy import ndimage

    if np.iscomplexobj(kernel):
        return correlated(image, kernel.real, border) + 1j * correlated(image, kernel.imag, border)
    mode: Any = _BORDERS[border][1] if isinstance(border, str) else "constant"
    value = 0.0 if isinstance(border, str) else border
    scale = 2.0 ** np.frexp(np.abs(kernel).max())[1]  # SciPy leaves out the weights below eps.
    weights = centred(kernel.astype(float) / scale, image.ndim)
    return np.asarray(scale * ndimage.correlate(image.astype(float), weights, None, mode, value))


def _border(function: str, value: Any, flags: set[str]) -> str | float:
    if len(ways := flags & set(_BORDERS)) + (value is not None) > 1:
        raise ArgumentError(f"{function}: give only one way to go on beyond the border.")
    return min(ways) if ways else 0.0 if value is None else as_number(value, f"{function}: the value at the border")


_OF_BYTES = "np.clip({ndimage}.correlate({0:bare}, {1:bare}, float, %s) + 0.5, 0, 255).astype(np.uint8)"


@base_function(
    "B",
    plain=either(
        writes('{ndimage}.correlate({0:bare}, {1:bare}, mode="constant")', doubles, odd_kernel),
        writes('{ndimage}.correlate({0:bare}, {1:bare}, mode="nearest")', doubles, odd_kernel, said("replicate")),
        writes("{ndimage}.correlate({0:bare}, {1:bare})", doubles, odd_kernel, said("symmetric")),
        writes('{ndimage}.convolve({0:bare}, {1:bare}, mode="constant")', doubles, odd_kernel, said("conv")),
        writes(_OF_BYTES % '"constant"', grey_bytes, odd_kernel),
        writes(_OF_BYTES % '"nearest"', grey_bytes, odd_kernel, said("replicate")),
    ),
)
@quiet
def imfilter(image: Any, h: Any, *options: Any) -> Any:
    """Correlate, or ``"conv"``, with a kernel, keeping the class: ``"same"`` or ``"full"``.

    Beyond the border is a number (0), or ``"replicate"``, ``"symmetric"`` or ``"circular"``.
    """
    source, kernel = to_image("imfilter", image), to_finite(h, "imfilter: the kernel")
    (value,), flags = split_flags("imfilter", options, [*_BORDERS, "same", "full", "corr", "conv"])
    border, kernel = _border("imfilter", value, flags), kernel[::-1, ::-1] if "conv" in flags else kernel
    if not (source.size and kernel.size):
        return normalized(np.zeros_like(source))
    if np.iscomplexobj(kernel) and source.dtype.kind != "f":
        raise ArgumentTypeError("imfilter: a complex kernel needs a double or single image. Use im2double first.")
    if "full" not in flags:
        return normalized(in_class(correlated(source, kernel, border), source))
    wide = correlated(_extended(source.astype(float), [(n - 1, n - 1) for n in kernel.shape], border), kernel)
    kept = tuple(slice((n - 1) // 2, length - n // 2) for n, length in zip(kernel.shape, wide.shape, strict=False))
    return normalized(in_class(wide[kept], source))


@base_function("B", plain=writes("np.pad({0:bare}, np.c_[{1:bare}])", grey, lengths))
def padarray(A: Any, size: Any, *options: Any) -> Any:
    """Add so many elements along each dimension, ``"pre"``, ``"post"`` or ``"both"``, as `imfilter`'s borders are."""
    counts = [as_count(n, "padarray: the size") for n in to_vector(size, "padarray: the size")]
    array = padded(to_image("padarray", A), len(counts))
    (value,), flags = split_flags("padarray", options, [*_BORDERS, "pre", "post", "both"])
    if not isinstance(border := _border("padarray", value, flags), str):
        border = in_class(to_array(border), array).item()
    return normalized(_extended(array, [(n * ("post" not in flags), n * ("pre" not in flags)) for n in counts], border))


@base_function(
    "B",
    plain=either(
        writes('{ndimage}.gaussian_filter({0:bare}, 0.5, mode="nearest", radius=1)', doubles),
        writes(
            '{ndimage}.gaussian_filter({0:bare}, {1}, mode="nearest", radius=int(np.ceil(2 * {1})))', doubles, scalar
        ),
    ),
)
@quiet
def imgaussfilt(image: Any, *args: Any) -> Any:
    """``imgaussfilt(I, sigma)``: blur, with the options ``"FilterSize"``, ``"Padding"`` and ``"FilterDomain"``."""
    source, (given, pairs) = to_image("imgaussfilt", image), before_text(args)
    sigmas = numbers(with_defaults("imgaussfilt", given, 0.5)[0], "imgaussfilt: sigma", 1, 2)
    usual = [2 * math.ceil(2 * positive(sigma, "imgaussfilt: sigma")) + 1 for sigma in sigmas]
    options = named_options("imgaussfilt", pairs, FilterSize=usual, Padding="replicate", FilterDomain="auto")
    choice("imgaussfilt", options["FilterDomain"], ("auto", "spatial", "frequency"))  # All give one result.
    rows, columns = window_size(options["FilterSize"], "imgaussfilt: FilterSize")
    if not rows % 2 == columns % 2 == 1:
        raise ArgumentError("imgaussfilt: FilterSize must be odd.")
    way = options["Padding"]
    border = choice("imgaussfilt", way, _BORDERS) if isinstance(way, str) else as_number(way, "imgaussfilt: Padding")
    down = correlated(source, _gaussian([rows, 1], sigmas[0]), border)
    return normalized(in_class(correlated(down, _gaussian([1, columns], sigmas[-1]), border), source))


def _ranked(image: Matrix, rank: int, domain: Matrix, flags: set[str]) -> Matrix:
    """NaN is the largest, as `sort` has it. SciPy would misplace the numbers around it."""
    from scipy import ndimage

    if (is_nan := np.isnan(image)).any():
        numeric = _ranked(np.where(is_nan, np.inf, image), rank, domain, flags)
        return np.where(_ranked(is_nan, rank, domain, flags), np.nan, numeric)
    mode: Any = "reflect" if "symmetric" in flags else "constant"
    return np.asarray(ndimage.rank_filter(image, rank, footprint=centred(domain), mode=mode))


@base_function(
    "B",
    plain=either(
        writes('{ndimage}.median_filter({0:bare}, 3, mode="constant")', without_nan),
        writes('{ndimage}.median_filter({0:bare}, {1:bare}, mode="constant")', without_nan, odd_lengths),
        writes("{ndimage}.median_filter({0:bare}, {1:bare})", without_nan, odd_lengths, said("symmetric")),
    ),
)
@quiet
def medfilt2(image: Any, *args: Any) -> Any:
    """The median of each ``[rows columns]`` neighbourhood (3 x 3), with ``"zeros"`` or ``"symmetric"`` borders."""
    source, ((size,), flags) = to_grey("medfilt2", image), split_flags("medfilt2", args, ("zeros", "symmetric"))
    domain = np.ones(window_size(3 if size is None else size, "medfilt2: the size"), bool)
    upper = _ranked(source, domain.size // 2, domain, flags)
    if domain.size % 2:
        return normalized(upper)
    middle = (upper.astype(float) + _ranked(source, domain.size // 2 - 1, domain, flags)) / 2
    return normalized(in_class(middle if source.dtype.kind == "f" else np.trunc(middle), source))


@base_function(
    "B",
    plain=writes(
        '{ndimage}.rank_filter({0:bare}, {1} - 1, footprint={2:bare}, mode="constant")',
        without_nan,
        integer,
        odd_kernel,
    ),
)
def ordfilt2(image: Any, order: Any, domain: Any, border: Any = "zeros") -> Any:
    """The `order`-th smallest of the neighbours that `domain` marks, with ``"zeros"`` or ``"symmetric"`` borders."""
    marked, rank = to_grey("ordfilt2", domain) != 0, as_count(order, "ordfilt2: the order", 1)
    if rank > marked.sum():
        raise ArgumentError(f"ordfilt2: the order is {rank}, but the domain has only {marked.sum()} neighbours.")
    flags = {choice("ordfilt2", border, ("zeros", "symmetric"))}
    return normalized(_ranked(to_grey("ordfilt2", image), rank - 1, marked, flags))


@base_function(
    "J noise",
    plain=either(
        writes("{signal}.wiener({0:bare})", doubles),
        writes("{signal}.wiener({0:bare}, {1:bare})", doubles, odd_lengths),
    ),
)
@quiet
def wiener2(image: Any, *args: Any, nargout: int = 1) -> Any:
    """``wiener2(I, [rows columns], noise)``: smooth most where the local variance is nearest that of the noise."""
    source = to_grey("wiener2", image)
    size, noise = with_defaults("wiener2", args, 3, None)
    if noise is None and np.size(size) == 1 and args and np.size(args[0]):
        size, noise = 3, size
    levels, box = intensities("wiener2", source), fspecial("average", size)
    mean = correlated(levels, to_array(box), 0)
    variance = correlated(levels**2, to_array(box), 0) - mean**2
    power = variance.mean() if noise is None else as_number(noise, "wiener2: the noise")
    gain = np.where(variance > power, 1 - power / variance, 0)
    return first_outputs("wiener2", nargout, from_intensities(mean + gain * (levels - mean), source), power)


def _neighbours(function: str, nhood: Any) -> Matrix:
    marked = np.ones((3, 3), bool) if nhood is None else to_grey(function, nhood) != 0
    if not (marked.any() and marked.shape[0] % 2 == marked.shape[1] % 2 == 1):
        raise ArgumentError(f"{function}: the neighbourhood must have odd sides, and mark some pixel.")
    return marked


@base_function("J")
@quiet
def stdfilt(image: Any, nhood: Any = None) -> Any:
    """The standard deviation of each neighbourhood (3 x 3), with mirrored borders."""
    levels, marked = to_image("stdfilt", image).astype(float), 1.0 * _neighbours("stdfilt", nhood)
    total, squares = (correlated(values, marked, "symmetric") for values in (levels, levels**2))
    return normalized(np.sqrt(np.maximum(squares - total**2 / marked.sum(), 0) / max(marked.sum() - 1, 1)))


@base_function("J")
@quiet
def rangefilt(image: Any, nhood: Any = None) -> Any:
    """The largest less the smallest of each neighbourhood (3 x 3)."""
    from scipy import ndimage

    source = to_image("rangefilt", image)
    window, levels = centred(_neighbours("rangefilt", nhood), source.ndim), source.astype(float)
    spread = ndimage.maximum_filter(levels, footprint=window) - ndimage.minimum_filter(levels, footprint=window)
    return normalized(in_class(spread, source))


@base_function("J")
@quiet
def entropyfilt(image: Any, nhood: Any = None) -> Any:
    """The entropy, in bits, of the 256 levels in each neighbourhood (9 x 9), with mirrored borders."""
    marked = _neighbours("entropyfilt", np.ones((9, 9)) if nhood is None else nhood)
    levels = cast_to(intensities("entropyfilt", to_grey("entropyfilt", image)) * 255, np.uint8)
    rows, columns = (n // 2 for n in marked.shape)
    windows = sliding_window_view(_extended(levels, [(rows, rows), (columns, columns)], "symmetric"), marked.shape)
    found, starts = np.empty(levels.shape), 256 * np.arange(levels.shape[1])[:, np.newaxis]
    shares = np.arange(marked.sum() + 1) / marked.sum()
    bits = np.nan_to_num(0 - shares * np.log2(shares))
    for k, row in enumerate(windows):
        counts = np.bincount((row[:, marked] + starts).ravel(), minlength=256 * len(row))
        found[k] = bits[counts].reshape(-1, 256).sum(axis=1)
    return normalized(found)
