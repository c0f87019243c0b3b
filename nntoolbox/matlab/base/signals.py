"""Filters, convolutions and waveforms."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import (
    along,
    choice,
    floating,
    oriented,
    quiet,
    split_flags,
    to_floating,
    to_integer,
    to_plane,
    to_real,
    to_vector,
)
from nntoolbox.matlab.base.reductions import in_double
from nntoolbox.matlab.values import (
    Matrix,
    count_of,
    describe,
    first_outputs,
    is_empty,
    is_vector,
    normalized,
    shape_of,
    to_array,
)
from nntoolbox.plain.arrays.algebra import conv_form, filter_form
from nntoolbox.plain.arrays.arguments import calling, numeric, plane, scalar
from nntoolbox.plain.expressions import Numbers
from nntoolbox.plain.templates import odd_kernel, writes


def _initial_state(state: Any, shape: tuple[int, ...]) -> Matrix:
    if is_empty(state):
        return np.zeros(shape)
    given = to_floating(state, "filter: the state")
    if is_vector(given) and given.size == shape[0]:
        return given.reshape(-1, *[1] * (len(shape) - 1)) + np.zeros(shape)
    if given.size != math.prod(shape) or len(given) != shape[0]:
        raise SizeError(f"filter: the state needs {shape[0]} values for each signal, got {describe(state)}.")
    return given.reshape(shape, order="F")


@base_function("y state", plain=filter_form)
@floating
def filter(b: Any, a: Any, x: Any, state: Any = None, dim: Any = None, *, nargout: int = 1) -> Any:
    """The solution y of a(1) y(n) + a(2) y(n-1) + ... = b(1) x(n) + b(2) x(n-1) + ..., and the final state."""
    from scipy.signal import lfilter

    top, bottom = to_vector(b, "filter: b"), to_vector(a, "filter: a")
    if not (top.size and bottom.size and bottom[0]):
        raise ArgumentError("filter: b must not be empty, and the first element of a must not be zero.")
    signal, axis = along("filter", to_floating(x, "filter: x"), dim)
    lines = np.moveaxis(signal, axis, 0)
    start = _initial_state(state, (max(len(top), len(bottom)) - 1, *lines.shape[1:]))
    y, end = lfilter(top, bottom, lines, axis=0, zi=start) if lines.size else (lines.copy(), start.copy())
    return first_outputs("filter", nargout, np.moveaxis(y, 0, axis), end)


def _cropped(kind: str, full: Matrix, first: Matrix, second: Matrix) -> Matrix:
    if kind == "full":
        return full
    sizes = zip(first.shape, second.shape, strict=True)
    return full[
        tuple(slice(k // 2, k // 2 + n) if kind == "same" else slice(max(k - 1, 0), n) for n, k in sizes)
    ].copy()


def _zeros_for(first: Matrix, second: Matrix) -> Matrix:
    """The full convolution of arrays of which one is empty."""
    return np.zeros([max(n + k - 1, n, k) for n, k in zip(first.shape, second.shape, strict=True)])


_SHAPES = ("full", "same", "valid")


@base_function("w", plain=conv_form)
@floating
def conv(u: Any, v: Any, shape: Any = "full") -> Any:
    """The convolution of two vectors, which is also the product of two polynomials."""
    a, b, kind = to_vector(u, "conv: u"), to_vector(v, "conv: v"), choice("conv", shape, _SHAPES)
    full = np.convolve(a, b) if len(a) and len(b) else _zeros_for(a, b)
    model = v if kind == "full" and len(b) >= len(a) else u
    return normalized(oriented(_cropped(kind, full, a, b), shape_of(model)[0] == 1))


@base_function("C", plain=calling("scipy.signal.convolve2d", plane, plane, numbers=Numbers.MIXED))
@floating
def conv2(A: Any, B: Any, *args: Any) -> Any:
    """The convolution of two matrices, or ``conv2(u, v, A)`` down and across: ``"full"``, ``"same"`` or ``"valid"``."""
    from scipy.signal import convolve2d

    (third,), kinds = split_flags("conv2", args, _SHAPES)
    if third is None:
        a, b = to_plane(A, "conv2: A"), to_plane(B, "conv2: B")
    else:
        a, b = to_plane(third, "conv2: A"), np.outer(to_vector(A, "conv2: u"), to_vector(B, "conv2: v"))
    full = convolve2d(a, b) if a.size and b.size else _zeros_for(a, b)
    return normalized(_cropped(min(kinds, default="full"), full, a, b))


@base_function("Y", plain=writes('{signal}.correlate2d({1:bare}, {0:bare}, "same")', odd_kernel, plane))
def filter2(kernel: Any, X: Any, shape: Any = "same") -> Any:
    """The correlation of a matrix with a kernel."""
    return conv2(X, to_plane(kernel, "filter2: the kernel")[::-1, ::-1], choice("filter2", shape, _SHAPES))


@base_function("r lags")
@floating
def xcorr(x: Any, *args: Any, nargout: int = 1) -> Any:
    """``xcorr(x, y, maxlag, scaling)``: the correlation of two vectors, or of one with itself, and the lags."""
    (y, limit), flags = split_flags("xcorr", args, ("none", "biased", "unbiased", "coeff", "normalized"), most=2)
    y, limit = (x, y) if y is None or (count_of(y) <= 1 and limit is None) else (y, limit)
    a, b, scaling = to_vector(x, "xcorr: x"), to_vector(y, "xcorr: y"), min(flags, default="none")
    if not (len(a) and len(b)) or (scaling != "none" and len(a) != len(b)):
        raise SizeError(
            f"xcorr: the vectors must not be empty, and have one length to be scaled, got {len(a)} and {len(b)}."
        )
    n = max(len(a), len(b))
    most = n - 1 if is_empty(limit) else abs(to_integer(limit, "xcorr: maxlag"))
    check_size([2, most], "xcorr: the result")
    lags = np.arange(-most, most + 1)
    at_all_lags = np.correlate(np.pad(a, (0, n - len(a))), np.pad(b, (0, n - len(b))), "full")
    found = np.pad(at_all_lags, most)[lags + most + n - 1]
    if scaling in ("coeff", "normalized"):
        found = found / np.sqrt(np.vdot(a, a).real * np.vdot(b, b).real)
    elif scaling != "none":
        found = found / (n if scaling == "biased" else np.maximum(n - np.abs(lags), 1))
    return first_outputs("xcorr", nargout, oriented(found, shape_of(x)[0] == 1), lags)


@base_function("x", plain=calling("scipy.signal.square", numeric))
@quiet
def square(t: Any, duty: Any = 50) -> Any:
    """A wave of period 2 pi that is 1 for the first `duty` percent of it, and then -1."""
    share = as_number(duty, "square: the duty cycle") / 100
    phase = (t if type(t) is float else in_double(to_real(t, "square: t"))) % math.tau
    return normalized(2.0 * (phase < share * math.tau) - 1 + 0 * phase)  # NaN stays NaN.


@base_function("x", plain=calling("scipy.signal.sawtooth", numeric, scalar, optional=1))
@floating
def sawtooth(t: Any, peak: Any = 1) -> Any:
    """A wave of period 2 pi that rises from -1 to 1 over the share `peak` of it, and falls over the rest."""
    import scipy.signal

    if not 0 <= (share := as_number(peak, "sawtooth: the peak")) <= 1:
        raise ArgumentError(f"sawtooth: the peak must lie from 0 to 1, got {share:g}.")
    return normalized(scipy.signal.sawtooth(in_double(to_real(t, "sawtooth: t")), share))


@base_function("yy")
@quiet
def smooth(y: Any, *args: Any) -> Any:
    """A moving average as a column, without NaN. Its odd span shrinks toward the ends, so that it stays centred.

    The span is 5, a given number of points, or a share of them all.
    """
    (span,), _ = split_flags("smooth", args, ["moving"])
    if count_of(span) > 1:
        raise ArgumentError("smooth: places for the values are not supported. Write smooth(y) or smooth(y, span).")
    values, length = to_vector(y, "smooth: y"), 5 if is_empty(span) else as_number(span, "smooth: the span")
    if not length > 0:
        raise ArgumentError(f"smooth: the span must be positive, got {length:g}.")
    reach = (int(min(math.ceil(length * len(values)) if length < 1 else length, len(values))) - 1) // 2
    reaches = (min(reach, k, len(values) - 1 - k) for k in range(len(values)))
    windows = (values[k - r : k + r + 1] for k, r in enumerate(reaches))
    means = [np.nansum(window) / np.count_nonzero(window == window) for window in windows]
    return normalized(np.array(means, values.dtype).reshape(-1, 1))


@base_function("D")
@floating
def detrend(X: Any, degree: Any = 1, *options: Any) -> Any:
    """A vector, or each column, less its least-squares polynomial: a line, or for ``"constant"`` or 0 its mean."""
    if options:
        raise ArgumentError("detrend: breakpoints and named options are not supported.")
    array = to_plane(X, "detrend: X")
    if isinstance(degree, str):
        degree = choice("detrend", degree, ("constant", "linear")) == "linear"
    columns = array.reshape(-1, 1) if is_vector(array) else array
    count = min(as_count(degree, "detrend: the degree") + 1, len(columns))
    basis = np.linalg.qr(np.vander(np.linspace(-1, 1, len(columns)), count))[0]
    return normalized((columns - basis @ (basis.T @ columns)).reshape(array.shape))


@base_function("Y")
def downsample(X: Any, n: Any, phase: Any = 0) -> Any:
    """Every `n`-th element of a vector, or row of a matrix, after the first `phase`."""
    array, axis = along("downsample", to_array(X, "downsample: X"))
    step, first = as_count(n, "downsample: n", 1), as_count(phase, "downsample: the phase")
    if first >= step:
        raise ArgumentError(f"downsample: the phase must be below n, got {first} and {step}.")
    return normalized(array.take(np.arange(array.shape[axis])[first::step], axis))
