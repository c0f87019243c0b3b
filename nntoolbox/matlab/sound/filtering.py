"""Smoothing, resampling, framing and transforming signals."""

import math
import warnings
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import (
    choice,
    floating,
    oriented,
    split_flags,
    take_option,
    to_finite,
    to_integer,
    to_real,
    to_vector,
)
from nntoolbox.matlab.base.optional import finite_reals, with_defaults
from nntoolbox.matlab.sound.samples import each_signal, length, real_numbers
from nntoolbox.matlab.values import Matrix, first_outputs, is_empty, shape_of
from nntoolbox.plain.arrays.arguments import integer
from nntoolbox.plain.templates import either, samples, writes, written_number


@base_function(
    "y",
    plain=writes(
        "{signal}.filtfilt({0}, {1}, {2:bare}, padlen=3 * max(len({0}), len({1})) - 3)", *[samples] * 3, gives=2
    ),
)
@floating
def filtfilt(b: Any, a: Any, x: Any) -> Any:
    """Filter forward and then backward, so that nothing is delayed."""
    from scipy import signal

    top, bottom = real_numbers(b, "filtfilt: b"), real_numbers(a, "filtfilt: a")
    if not (bottom[0] and bottom.sum()):
        raise ArgumentError("filtfilt: neither the first element of a nor its sum may be zero.")
    margin = max(3 * (max(len(top), len(bottom)) - 1), 1)

    def filtered(columns: Matrix) -> Any:
        if len(columns) <= margin:
            raise SizeError(f"filtfilt: this filter needs more than {margin} samples, got {len(columns)}.")
        return signal.filtfilt(np.append(top, 0), bottom, columns, axis=0, padlen=margin)

    return each_signal("filtfilt", x, filtered)


@base_function(
    "y",
    plain=either(
        writes("{signal}.medfilt({0:bare})", samples, gives=0),
        writes("{signal}.medfilt({0:bare}, {1:bare})", samples, written_number(lambda n: n % 2 == 1), gives=0),
    ),
)
@floating
def medfilt1(x: Any, *args: Any) -> Any:
    """``medfilt1(x, n, [], dim)``: a running median (3), ``"zeropad"`` or ``"truncate"``, perhaps ``"omitnan"``."""
    given, flags = split_flags("medfilt1", args, ("zeropad", "truncate", "includenan", "omitnan"), most=3)
    n, _, dim = with_defaults("medfilt1", given, 3, None, None)  # The block size has no effect on the result.
    width = length(n, "medfilt1: n", most=10**6)

    def medians(columns: Matrix) -> Any:
        ends = [(width // 2, (width - 1) // 2), (0, 0)]
        wide = np.pad(columns, ends, constant_values=np.nan if "truncate" in flags else 0)
        windows = sliding_window_view(wide, width, axis=0)
        parts = np.array_split(windows, windows.size // 10**6 + 1)  # Sorting copies the windows.
        with warnings.catch_warnings(action="ignore"):
            found = np.concatenate([(np.nanmedian if np.isnan(part).any() else np.median)(part, -1) for part in parts])
        has_nan = sliding_window_view(np.pad(np.isnan(columns), ends), width, axis=0).any(axis=-1)
        return found if "omitnan" in flags else np.where(has_nan, np.nan, found)

    return each_signal("medfilt1", to_real(x, "medfilt1: x"), medians, dim)


@base_function(
    "y", plain=writes("{signal}.savgol_filter({0:bare}, {2:bare}, {1:bare})", samples, integer, integer, gives=0)
)
@floating
def sgolayfilt(x: Any, order: Any, frame: Any, weights: Any = None, dim: Any = None) -> Any:
    """Smooth by a polynomial of some order, fitted to each odd frame of samples (Savitzky and Golay)."""
    from scipy.signal import savgol_filter

    degree, width = as_count(order, "sgolayfilt: the order"), as_count(frame, "sgolayfilt: the frame", 1)
    if not is_empty(weights):
        raise ArgumentError("sgolayfilt: weights are not supported.")

    def smoothed(columns: Matrix) -> Any:
        if width % 2 == 0 or not degree < width <= len(columns):
            raise ArgumentError("sgolayfilt: the frame must be odd, above the order, and no longer than the signal.")
        return savgol_filter(columns, width, degree, axis=0)

    return each_signal("sgolayfilt", finite_reals(x, "sgolayfilt: x"), smoothed, dim)


@base_function(
    "y", plain=writes("{signal}.resample_poly({0:bare}, {1:bare}, {2:bare})", samples, integer, integer, gives=0)
)
@floating
def resample(x: Any, p: Any, q: Any, n: Any = 10, beta: Any = 5) -> Any:
    """A signal at p / q times its rate, through a filter of `n` lobes each way under Kaiser's window of `beta`."""
    from scipy import signal

    up, down = length(p, "resample: p"), length(q, "resample: q")
    rate = max(up, down) // math.gcd(up, down)
    taps = length(2 * length(n, "resample: n") * rate + 1, "resample: the length of the filter")
    window = ("kaiser", as_number(beta, "resample: beta"))

    def resampled(columns: Matrix) -> Any:
        check_size([len(columns) * up // down, columns.shape[1]], "resample: the result")
        lowpass: Any = signal.firwin(taps, 1 / rate, window=window) if rate > 1 else window
        return signal.resample_poly(columns, up, down, window=lowpass)

    return each_signal("resample", x, resampled)


@base_function("y")
@floating
def upsample(x: Any, n: Any, phase: Any = 0) -> Any:
    """A signal with n - 1 zeros for each sample, of which `phase` come before it."""
    step = length(n, "upsample: n")
    places = np.arange(step)[:, np.newaxis] == length(phase, "upsample: the phase", 0, step - 1)
    return each_signal("upsample", x, lambda c: np.where(places, c[:, np.newaxis], 0).reshape(-1, c.shape[1]))


@base_function("y rest")
@floating
def buffer(x: Any, n: Any, overlap: Any = 0, start: Any = None, *, nargout: int = 1) -> Any:
    """Frames of `n` samples as columns. With a second output, that gets what does not fill a frame.

    Frames that overlap start after zeros, given samples, or with ``"nodelay"`` nothing. A negative overlap skips.
    """
    values, width = to_vector(x, "buffer: x"), length(n, "buffer: n")
    shared = 0 if is_empty(overlap) else to_integer(overlap, "buffer: the overlap")
    if shared >= width:
        raise ArgumentError(f"buffer: the overlap must be below the frame's length, got {shared} and {width}.")
    if isinstance(start, str):
        choice("buffer", start, ["nodelay"])
    elif shared < 0:
        values = values[0 if is_empty(start) else length(start, "buffer: the offset", 0, -shared) :]
    else:
        lead = np.zeros(shared) if is_empty(start) else to_vector(start, "buffer: the first samples")
        if len(lead) != shared:
            raise SizeError(f"buffer: expected {shared} first samples, as many as overlap, got {len(lead)}.")
        values = np.append(lead, values)
    hop, kept = width - shared, max(shared, 0)
    count = max((len(values) - width) // hop + 1 if nargout > 1 else -((kept - len(values)) // hop), 0)
    check_size([width, count], "buffer: the result")
    frames = np.pad(values, (0, width))[np.arange(width)[:, np.newaxis] + hop * np.arange(count)]
    return first_outputs("buffer", nargout, frames, oriented(values[count * hop + kept :].copy(), shape_of(x)[0] == 1))


def _points(function: str, n: Any) -> int | None:
    return None if is_empty(n) else length(n, f"{function}: the length")


def _cosine_transform(function: str, x: Any, args: tuple[Any, ...]) -> Any:
    import scipy.fft

    rest, kind = take_option(args, "Type", 2)
    n, dim = with_defaults(function, rest, None, None)
    settings = {"type": length(kind, f"{function}: Type", most=4), "n": _points(function, n), "norm": "ortho"}
    return each_signal(function, x, lambda columns: getattr(scipy.fft, function)(columns, axis=0, **settings), dim)


@base_function("y", plain=writes('{fft}.dct({0:bare}, norm="ortho")', samples, gives=0))
@floating
def dct(x: Any, *args: Any) -> Any:
    """``dct(x, n, dim, "Type", 2)``: the unitary discrete cosine transform."""
    return _cosine_transform("dct", x, args)


@base_function("x", plain=writes('{fft}.idct({0:bare}, norm="ortho")', samples, gives=0))
@floating
def idct(y: Any, *args: Any) -> Any:
    """The inverse of `dct`."""
    return _cosine_transform("idct", y, args)


@base_function("z")
@floating
def hilbert(x: Any, n: Any = None) -> Any:
    """The analytic signal, whose imaginary part is the Hilbert transform, over `n` points."""
    from scipy import signal

    count = _points("hilbert", n)
    return each_signal("hilbert", to_real(x, "hilbert: x"), lambda columns: signal.hilbert(columns, count, axis=0))


@base_function("a g")
@floating
def lpc(x: Any, p: Any = None, *, nargout: int = 1) -> Any:
    """For each signal, a row of the `p` + 1 coefficients that predict it best, and the variance of the error."""
    from scipy import linalg, signal

    given = to_finite(x, "lpc: x")
    rows = given if len(given) == 1 else given.T
    if not rows.size:
        raise SizeError("lpc: x is empty.")
    count = rows.shape[1]
    order, found, errors = count - 1 if is_empty(p) else length(p, "lpc: the order", 0, count), [], []
    for row in rows:
        r = np.append(signal.correlate(row, row)[count - 1 :], 0)[: order + 1] / count
        solved = linalg.solve_toeplitz(r[:-1], -r[1:]) if r[0] and order else np.full(order, np.nan)
        found.append(np.append(1, solved))
        errors.append([(found[-1] @ r.conj()).real])
    return first_outputs("lpc", nargout, np.array(found), np.array(errors))
