"""Signal functions against formulas, MATLAB's documented results and SciPy's own routes; and WAV files."""

import wave
from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder  # noqa: F401
from scipy import signal

from nntoolbox import matlab as m
from nntoolbox import rng
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

X = np.random.default_rng(0).normal(size=900)


def test_welch_has_eight_hamming_frames_by_default():
    theirs = signal.welch(X, 2 * np.pi, np.hamming(200), nfft=256, detrend=False)
    assert pytest.approx(np.array(theirs[::-1])) == np.hstack(m.pwelch(X, nargout=2)).T


def test_welch_has_eight_frames_for_any_overlap():
    theirs = signal.welch(X, 2 * np.pi, np.hamming(130), noverlap=20, nfft=256, detrend=False)[1]
    assert m.pwelch(X, [], 20, nargout=1).ravel() == pytest.approx(theirs)


def test_a_window_rounds_its_length():
    with pytest.warns(ToolboxWarning, match="rounded"):
        assert m.hamming(0.01 * 22050).ravel() == pytest.approx(np.hamming(221))


def test_spectrogram():
    s, f, t, power = m.spectrogram(X, 64, 48, 128, 1000, nargout=4)
    theirs = signal.spectrogram(X, 1000, np.hamming(64), noverlap=48, nfft=128, detrend=False)
    for ours, expected in zip((f.ravel(), t.ravel(), power), theirs, strict=True):
        assert ours == pytest.approx(expected)
    assert s[:, 1] == pytest.approx(np.fft.rfft(X[16:80] * np.hamming(64), 128))
    assert m.spectrogram(X, 64, 48, f[:5], 1000, nargout=1) == pytest.approx(s[:5])


@pytest.mark.parametrize(
    ("arguments", "passes_zero"),
    [([0.3], True), ([0.3, "high"], False), ([[0.2, 0.5]], False), ([[0.2, 0.5], "stop"], True)],
)
def test_window_design(arguments, passes_zero):
    assert m.fir1(20, *arguments)[0] == pytest.approx(signal.firwin(21, arguments[0], pass_zero=passes_zero))


def test_resampling_keeps_a_slow_wave():
    found = m.resample(np.sin(np.arange(200) / 10), 3, 2)[0]
    assert found[30:-30] == pytest.approx(np.sin(np.arange(300) / 15)[30:-30], abs=2e-3)


def test_prediction_is_least_squares():
    lagged = np.column_stack([np.roll(np.pad(X, (0, 3)), k) for k in (1, 2, 3)])
    solved, (error,), *_ = np.linalg.lstsq(lagged, -np.pad(X, (0, 3)))
    a, g = m.lpc(X, 3, nargout=2)
    assert [*a[0], g] == pytest.approx([1, *solved, error / len(X)])


def test_peaks():
    assert m.findpeaks([25, 8, 15, 5, 6, 10, 10, 3, 1, 20, 7], nargout=2)[1].tolist() == [[3, 6, 10]]
    y = [0, 2, 0, 4, 0, 3, 0, 0, 1, 0]
    assert m.findpeaks(y, "MinPeakDistance", 2, nargout=1).tolist() == [[4, 1]]
    assert m.findpeaks(y, "MinPeakHeight", 2, "SortStr", "ascend", nargout=1).tolist() == [[3, 4]]
    assert m.findpeaks(y, 2, "NPeaks", 1, nargout=4) == (2, 0.5, 0.5, 2)


def test_noise_has_its_power_and_repeats():
    rng(1)
    noisy = m.awgn(np.full(20000, 2.0), 10, "measured")
    rng(1)
    assert noisy.var() == pytest.approx(0.4, rel=0.03)
    assert noisy == pytest.approx(2 + m.wgn(1, 20000, 0.4, "linear"))


@pytest.mark.parametrize("bits", [8, 16, 24, 32, 64])
def test_a_recording_comes_back(bits):
    y = X.reshape(-1, 2) / 5
    m.audiowrite("a.wav", y, 8000, "BitsPerSample", bits)
    assert m.audioread("A.WAV") == pytest.approx(y, abs=2.0 ** -min(bits, 24))
    assert m.wavread("a", [2, 4], nargout=3)[1:] == (8000, bits)
    assert m.audioinfo("a.wav").Duration == 450 / 8000


def test_samples_are_scaled_by_a_power_of_two():
    with wave.open("a.wav", "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(np.array([-32768, 16384], "<i2").tobytes())
    assert m.audioread("a.wav").tolist() == [[-1], [0.5]]
    assert m.audioread("a.wav", "native").dtype == np.int16


def test_bad_recordings_are_named_and_nothing_is_lost():
    with pytest.warns(ToolboxWarning, match="clipped"):
        m.audiowrite("a.wav", X, 8000)
    before = Path("a.wav").read_bytes()
    with pytest.raises(ToolboxError, match="NaN"):
        m.audiowrite("a.wav", [np.nan], 8000)
    assert Path("a.wav").read_bytes() == before
    for content, cause in ((b"ID3" + bytes(40), "not a WAV"), (before[:30], "damaged")):
        Path("b.wav").write_bytes(content)
        with pytest.raises(ToolboxError, match=cause):
            m.audioread("b.wav")


def test_decibels_of_amplitude():
    assert (m.mag2db(100), m.db2mag(-20)) == (40, 0.1)


@pytest.mark.parametrize("band", ["lowpass", "highpass"])
def test_a_band_may_have_its_whole_name(band):
    assert m.butter(3, 0.3, band)[0] == pytest.approx(signal.butter(3, 0.3, band)[0])
    assert m.fir1(10, 0.3, band)[0] == pytest.approx(signal.firwin(11, 0.3, pass_zero=band))
