"""Filters, transforms and waveforms."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    oriented,
    quiet,
    split_flags,
    to_floating,
    to_plane,
    to_vector,
)
from nntoolbox.matlab.values import Matrix, expanded, first_outputs, is_empty, is_vector, normalized


@base_function("y state")
def filter(b: Any, a: Any, x: Any, state: Any = None, dim: Any = None, *, nargout: int = 1) -> Any:
    """The solution y of a(1) y(n) + a(2) y(n-1) + ... = b(1) x(n) + b(2) x(n-1) + ..., and the final state."""
    from scipy.signal import lfilter

    top, bottom = to_vector(b, "filter: b"), to_vector(a, "filter: a")
    if not (bottom.size and bottom[0]):
        raise ArgumentError("filter: the first element of a must not be zero.")
    signal, axis = along("filter", to_floating(x, "filter: x"), dim)
    lines, order = np.moveaxis(signal, axis, 0), max(len(top), len(bottom)) - 1
    start = np.zeros((order, *lines.shape[1:]))
    if not is_empty(state):
        start = start + to_floating(state, "filter: the state").reshape(order, -1, *[1] * (lines.ndim - 2))
    y, end = lfilter(top, bottom, lines, axis=0, zi=start)
    return first_outputs("filter", nargout, np.moveaxis(y, 0, axis), end)


def _cropped(function: str, full: Matrix, first: Matrix, second: Matrix, shape: Any) -> Matrix:
    kind = choice(function, shape, ("full", "same", "valid"))
    sizes = zip(first.shape, second.shape, strict=True)
    return full[
        tuple(
            {"full": slice(None), "same": slice(k // 2, k // 2 + n), "valid": slice(k - 1, n)}[kind] for n, k in sizes
        )
    ]


@base_function()
def conv(u: Any, v: Any, shape: Any = "full") -> Any:
    """The convolution of two vectors, which is also the product of two polynomials."""
    a, b = to_vector(u, "conv: u"), to_vector(v, "conv: v")
    full = np.convolve(a, b) if len(a) and len(b) else np.zeros(len(a) + len(b))
    model = to_plane(v if shape == "full" and len(b) > len(a) else u, "conv")
    return normalized(oriented(_cropped("conv", full, a, b, shape), len(model) == 1))


@base_function("q r")
def deconv(u: Any, v: Any, *, nargout: int = 1) -> Any:
    """The quotient and remainder of two polynomials."""
    from scipy.signal import deconvolve

    quotient, rest = deconvolve(to_vector(u, "deconv: u"), to_vector(v, "deconv: v"))
    parts = (
        oriented(np.asarray(x), len(to_plane(u, "deconv")) == 1) for x in (quotient if len(quotient) else 0.0, rest)
    )
    return first_outputs("deconv", nargout, *parts)


@base_function()
def conv2(A: Any, B: Any, shape: Any = "full") -> Any:
    """The convolution of two matrices: ``"full"``, ``"same"`` or ``"valid"``."""
    from scipy.signal import convolve2d

    a, b = to_plane(A, "conv2: A"), to_plane(B, "conv2: B")
    return normalized(_cropped("conv2", convolve2d(a, b), a, b, shape).copy())


@base_function()
def filter2(kernel: Any, X: Any, shape: Any = "same") -> Any:
    """The correlation of a matrix with a kernel."""
    return conv2(X, to_plane(kernel, "filter2: the kernel")[::-1, ::-1], shape)


@base_function("r lags")
def xcorr(x: Any, *args: Any, nargout: int = 1) -> Any:
    """``xcorr(x, y, maxlag, scaling)``: the correlation of two vectors, or of one with itself, and the lags."""
    (y, limit), flags = split_flags("xcorr", args, ("none", "biased", "unbiased", "coeff", "normalized"), most=2)
    y, limit = (x, y) if y is None or (np.size(y) == 1 and limit is None) else (y, limit)
    a, b = to_vector(x, "xcorr: x"), to_vector(y, "xcorr: y")
    n = max(len(a), len(b))
    most = n - 1 if is_empty(limit) else as_count(limit, "xcorr: maxlag")
    lags, length = np.arange(-most, most + 1), max(n, most + 1)
    found = np.correlate(np.pad(a, (0, length - len(a))), np.pad(b, (0, length - len(b))), "full")[lags + length - 1]
    energy = np.linalg.norm(a) * np.linalg.norm(b)
    scales = {
        "none": 1,
        "biased": n,
        "unbiased": np.maximum(n - np.abs(lags), 1),
        "coeff": energy,
        "normalized": energy,
    }
    return first_outputs(
        "xcorr", nargout, oriented(found / scales[min(flags, default="none")], len(to_plane(x, "xcorr")) == 1), lags
    )


def _transform(function: str, method: Callable[..., Matrix], X: Any, n: Any, dim: Any) -> Any:
    array, axis = along(function, to_floating(X, f"{function}: X"), dim)
    count = array.shape[axis] if is_empty(n) else as_count(n, f"{function}: n", 1)
    check_size([count, array.size // max(array.shape[axis], 1)], f"{function}: the result")
    if not count:
        return array.copy()
    result = method(array, count, axis)
    # The transform of a conjugate-symmetric array is real, but for round-off.
    mirrored = np.roll(np.flip(array, axis), 1, axis).conj()
    return normalized(result.real.copy() if count == array.shape[axis] and np.array_equal(array, mirrored) else result)


def _forward(array: Matrix, count: int, axis: int) -> Matrix:
    """SciPy keeps the transform of real numbers exactly conjugate-symmetric."""
    import scipy.fft

    return np.asarray(scipy.fft.fft(array, count, axis))


@base_function()
def fft(X: Any, n: Any = None, dim: Any = None) -> Any:
    """The discrete Fourier transform along a dimension."""
    return _transform("fft", _forward, X, n, dim)


@base_function()
def ifft(X: Any, n: Any = None, dim: Any = None) -> Any:
    """The inverse of `fft`."""
    return _transform("ifft", np.fft.ifft, X, n, dim)


@base_function()
def fft2(X: Any, rows: Any = None, columns: Any = None) -> Any:
    """The Fourier transform of a matrix."""
    return fft(fft(X, rows, 1), columns, 2)


@base_function()
def ifft2(X: Any, rows: Any = None, columns: Any = None) -> Any:
    """The inverse of `fft2`."""
    return ifft(ifft(X, columns, 2), rows, 1)


def _shifted(function: str, X: Any, dim: Any) -> Any:
    array, axis = along(function, to_floating(X, f"{function}: X"), dim)
    return normalized(getattr(np.fft, function)(array, None if dim is None else axis))


@base_function()
def fftshift(X: Any, dim: Any = None) -> Any:
    """A spectrum with its zero frequency in the middle."""
    return _shifted("fftshift", X, dim)


@base_function()
def ifftshift(X: Any, dim: Any = None) -> Any:
    """The inverse of `fftshift`."""
    return _shifted("ifftshift", X, dim)


@base_function()
def square(t: Any, duty: Any = 50) -> Any:
    """A wave of period 2 pi that is 1 for the first `duty` percent of it, and then -1."""
    return normalized(
        np.where(to_floating(t, "square: t") % (2 * np.pi) < 2 * np.pi * as_number(duty, "square") / 100, 1.0, -1.0)
    )


@base_function()
@quiet
def sawtooth(t: Any, peak: Any = 1) -> Any:
    """A wave of period 2 pi that rises from -1 to 1 over the share `peak` of it, and falls over the rest."""
    phase, top = to_floating(t, "sawtooth: t") / (2 * np.pi) % 1, as_number(peak, "sawtooth: the peak")
    return normalized(2 * np.where(phase < top, phase / top, (1 - phase) / (1 - top)) - 1)


@base_function()
def smooth(y: Any, span: Any = 5) -> Any:
    """A moving average as a column. Its odd span shrinks toward the ends, so that it stays centred."""
    values, reach = to_vector(y, "smooth: y"), (as_count(span, "smooth: the span", 1) - 1) // 2
    reaches = (min(reach, k, len(values) - 1 - k) for k in range(len(values)))
    return normalized(np.array([[values[k - r : k + r + 1].mean()] for k, r in enumerate(reaches)]))


@base_function()
def detrend(X: Any, degree: Any = 1) -> Any:
    """A vector, or each column, less its least-squares line, or for ``"constant"`` or 0 less its mean."""
    array = to_plane(X, "detrend: X")
    if isinstance(degree, str):
        degree = choice("detrend", degree, ("constant", "linear")) == "linear"
    columns = array.reshape(-1, 1) if is_vector(array) else array
    powers = np.vander(np.linspace(-1, 1, len(columns)), as_count(degree, "detrend: the degree") + 1)
    return normalized((columns - powers @ np.linalg.lstsq(powers, columns)[0]).reshape(array.shape))


@base_function()
def downsample(X: Any, n: Any, phase: Any = 0) -> Any:
    """Every `n`-th element of a vector, or row of a matrix."""
    array, axis = along("downsample", to_floating(X, "downsample: X"))
    kept = range(as_count(phase, "downsample: the phase"), array.shape[axis], as_count(n, "downsample: n", 1))
    return normalized(array.take(kept, axis))


@base_function("theta rho")
def cart2pol(x: Any, y: Any, *, nargout: int = 1) -> Any:
    """The angle and radius of points."""
    a, b = expanded("cart2pol", to_floating(x, "cart2pol: x"), to_floating(y, "cart2pol: y"))
    return first_outputs("cart2pol", nargout, np.arctan2(b, a), np.hypot(a, b))


@base_function("x y")
def pol2cart(angle: Any, radius: Any, *, nargout: int = 1) -> Any:
    """The x and y of points."""
    turn, length = expanded("pol2cart", to_floating(angle, "pol2cart: the angle"), to_floating(radius, "pol2cart"))
    return first_outputs("pol2cart", nargout, length * np.cos(turn), length * np.sin(turn))
