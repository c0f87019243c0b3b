"""The spectra of signals and filters. With no output, each function draws its result."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from nntoolbox.core.arrays import check_size
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import floating, quiet, split_flags, to_finite, to_vector
from nntoolbox.matlab.base.optional import positive, with_defaults
from nntoolbox.matlab.graphics.color_maps import colorbar
from nntoolbox.matlab.graphics.curves import plot
from nntoolbox.matlab.graphics.images import imagesc
from nntoolbox.matlab.graphics.labels import xlabel, ylabel
from nntoolbox.matlab.graphics.limits import axis, grid
from nntoolbox.matlab.graphics.windows import subplot
from nntoolbox.matlab.sound.samples import length, real_numbers
from nntoolbox.matlab.values import Matrix, count_of, first_outputs, is_empty, shape_of
from nntoolbox.plain.arrays.arguments import integer, scalar
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import samples, writes

_FLAGS = ("onesided", "twosided", "centered", "psd", "power")


class _Spectra(NamedTuple):
    """A column for each frame."""

    transform: Matrix
    power: Matrix
    frequencies: Matrix
    times: Matrix


def _rate(function: str, fs: Any) -> float:
    """Without a sample rate, frequencies are in radians a sample."""
    return 2 * np.pi if fs is None else 1.0 if is_empty(fs) else positive(fs, f"{function}: the sample rate")


def _window(function: str, given: Any, usual: int) -> Matrix:
    if count_of(given) > 1:
        return real_numbers(given, f"{function}: the window")
    return np.hamming(length(usual if is_empty(given) else given, f"{function}: the window's length"))


def _at_points(frames: Matrix, count: int, rate: float, flags: set[str]) -> tuple[Matrix, Matrix, Matrix]:
    """The transforms, their frequencies, and how many of the two sides each stands for."""
    import scipy.fft

    folds = -(-len(frames) // count)  # A frame that is longer than the transform wraps round.
    check_size([folds * count, frames.shape[1]], "The spectrum")
    transform, steps = scipy.fft.fft(frames, folds * count, axis=0)[::folds], np.arange(count)
    if "centered" in flags:
        steps -= (count - 1) // 2
    elif "twosided" not in flags and not np.iscomplexobj(frames):
        steps = steps[: count // 2 + 1]
        return transform[steps], steps * rate / count, np.where(2 * steps % count, 2, 1)
    elif "onesided" in flags:
        raise ArgumentError("A complex signal has no 'onesided' spectrum.")
    return transform[steps], steps * rate / count, np.ones(count)


def _spectra(function: str, x: Matrix, settings: Sequence[Any], flags: set[str]) -> _Spectra:
    given, overlap, points, fs = settings
    eighth = len(x) / 4.5 if is_empty(overlap) else (len(x) + 7 * length(overlap, f"{function}: the overlap", 0)) / 8
    window, rate = _window(function, given, int(eighth)), _rate(function, fs)
    if (width := len(window)) > len(x):
        raise SizeError(f"{function}: the window has {width} samples, and the signal only {len(x)}.")
    hop = width - (width // 2 if is_empty(overlap) else length(overlap, f"{function}: the overlap", 0, width - 1))
    frames = (sliding_window_view(x, width)[::hop] * window).T
    if count_of(points) > 1:
        frequencies = real_numbers(points, f"{function}: the frequencies")
        transform = np.exp(-2j * np.pi / rate * np.outer(frequencies, np.arange(width))) @ frames
        sides = np.ones(len(frequencies))
    else:
        count = max(256, 2 ** math.ceil(math.log2(width))) if is_empty(points) else length(points, f"{function}: nfft")
        transform, frequencies, sides = _at_points(frames, count, rate, flags)
    scale = window.sum() ** 2 if "power" in flags else rate * (window @ window)
    times = (width / 2 + hop * np.arange(frames.shape[1])) / rate
    return _Spectra(transform, sides[:, np.newaxis] * abs(transform) ** 2 / scale, frequencies[:, np.newaxis], times)


def _frequency_axis(frequencies: Matrix, fs: Any) -> tuple[Matrix, str]:
    if fs is None:
        return frequencies / np.pi, r"Normalized frequency (\times\pi rad/sample)"
    return frequencies, "Frequency (Hz)"


def _draw(frequencies: Matrix, fs: Any, values: Matrix, label: str) -> None:
    places, name = _frequency_axis(frequencies, fs)
    plot(places, values)
    grid("on")
    xlabel(name)
    ylabel(label)


def _mean_power(function: str, x: Any, settings: Sequence[Any], flags: set[str], nargout: int) -> Any:
    given = to_finite(x, f"{function}: x")
    if not given.size:
        raise SizeError(f"{function}: x is empty.")
    found = [_spectra(function, row, settings, flags) for row in (given if len(given) == 1 else given.T)]
    power, frequencies = np.column_stack([one.power.mean(axis=1) for one in found]), found[0].frequencies
    if not nargout:
        _draw(
            frequencies,
            settings[-1],
            10 * np.log10(power),
            "Power (dB)" if "power" in flags else "Power/frequency (dB)",
        )
        return None
    is_row = len(found) == 1 and shape_of(settings[2])[1] > 1
    return first_outputs(function, nargout, *((power.T, frequencies.T) if is_row else (power, frequencies)))


@graphics_function(
    "pxx f",
    returns=0,
    plain=writes(
        "{signal}.welch({0:bare}, {4:bare}, np.hamming({1:bare}), None, {2:bare}, {3:bare}, detrend=False)[::-1]",
        *(samples, integer, integer, integer, scalar),
        gives=Held.COLUMN,
        outputs=2,
    ),
)
@floating
def pwelch(x: Any, *args: Any, nargout: int = 0) -> Any:
    """``pwelch(x, window, overlap, nfft, fs)``: Welch's power spectral density, by default of eight Hamming frames.

    `nfft` may be a vector of frequencies. The flags are ``"onesided"``, ``"twosided"``, ``"centered"`` and ``"power"``.
    """
    return _mean_power("pwelch", x, *split_flags("pwelch", args, _FLAGS, most=4), nargout)


@graphics_function("pxx f", returns=0)
@floating
def periodogram(x: Any, *args: Any, nargout: int = 0) -> Any:
    """``periodogram(x, window, nfft, fs)``: as `pwelch`, of one frame, whose window is by default flat."""
    (window, points, fs), flags = split_flags("periodogram", args, _FLAGS, most=3)
    count = count_of(x) if shape_of(x)[0] == 1 else shape_of(x)[0]
    if count_of(window) not in (0, count):
        raise SizeError(f"periodogram: the window needs {count} values, as the signal has, got {count_of(window)}.")
    return _mean_power(
        "periodogram", x, (np.ones(count) if is_empty(window) else window, 0, points, fs), flags, nargout
    )


@graphics_function("s f t ps", returns=0)
@floating
def spectrogram(x: Any, *args: Any, nargout: int = 0) -> Any:
    """The transform of each frame, frequencies, times and power, with `pwelch`'s arguments; ``"yaxis"`` for drawing."""
    settings, flags = split_flags("spectrogram", args, (*_FLAGS, "xaxis", "yaxis"), most=4)
    found = _spectra("spectrogram", to_vector(to_finite(x, "spectrogram: x"), "spectrogram: x"), settings, flags)
    if nargout:
        return first_outputs("spectrogram", nargout, found.transform, found.frequencies, found.times, found.power)
    fs, levels = settings[-1], 10 * np.log10(found.power + np.finfo(float).eps)
    time = (found.times * 2 * np.pi, "Samples") if fs is None else (found.times, "Time (s)")
    across, up = [time, _frequency_axis(found.frequencies, fs)][:: 1 if "yaxis" in flags else -1]
    imagesc(across[0], up[0], levels if "yaxis" in flags else levels.T)
    axis("xy")
    xlabel(across[1])
    ylabel(up[1])
    colorbar()
    return None


@graphics_function("h w", returns=0)
@quiet
def freqz(b: Any, *args: Any, nargout: int = 0) -> Any:
    """``freqz(b, a, n, fs)``: a filter's response at `n` (512) or given frequencies; perhaps ``"whole"``."""
    from scipy import signal

    (*given, fs), whole = split_flags("freqz", args, ["whole"], most=3)
    a, points = with_defaults("freqz", given, 1, 512)
    places = real_numbers(points, "freqz: the frequencies") if count_of(points) > 1 else length(points, "freqz: n")
    top, bottom = real_numbers(b, "freqz: b"), real_numbers(a, "freqz: a")
    frequencies, response = signal.freqz(top, bottom, places, bool(whole), fs=_rate("freqz", fs))
    if nargout:
        shape = shape_of(points) if count_of(points) > 1 else (-1, 1)
        return first_outputs("freqz", nargout, response.reshape(shape), frequencies.reshape(shape))
    subplot(2, 1, 2)
    _draw(frequencies, fs, np.degrees(np.unwrap(np.angle(response))), "Phase (degrees)")
    subplot(2, 1, 1)
    _draw(frequencies, fs, 20 * np.log10(abs(response)), "Magnitude (dB)")
    return None
