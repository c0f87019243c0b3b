"""White noise."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.functions.sampling import randn
from nntoolbox.matlab.base.arguments import floating, quiet, split_flags, to_floating
from nntoolbox.matlab.base.optional import positive
from nntoolbox.matlab.values import first_outputs, normalized


def _watts(value: Any, what: str, flags: set[str]) -> Any:
    if "linear" in flags:
        return positive(value, what)
    return np.power(10, (as_number(value, what) - 30 * ("dBm" in flags)) / 10)


def _noise(shape: tuple[int, ...], power: float, is_complex: bool) -> Any:
    if is_complex:
        return np.sqrt(power / 2) * (randn(*shape) + 1j * randn(*shape))
    return np.sqrt(power) * randn(*shape)


@base_function("y variance", is_random=True)
@floating
def awgn(x: Any, snr: Any, *args: Any, nargout: int = 1) -> Any:
    """Add noise `snr` decibels below the signal's power: 0 dBW, a given one or ``"measured"``. Or ``"linear"``."""
    clean = to_floating(x, "awgn: x")
    (given, seed), flags = split_flags("awgn", args, ("measured", "dB", "linear"), most=2)
    if seed is not None or ("measured" in flags and given is not None):
        raise ArgumentError("awgn: a seed is not supported. Call rng(seed) first.")
    power = 1.0 if given is None else _watts(given, "awgn: the signal's power", flags)
    power = np.sum(abs(clean) ** 2) / clean.size if "measured" in flags else power
    variance = power / _watts(snr, "awgn: the ratio", flags)
    return first_outputs("awgn", nargout, clean + _noise(clean.shape, variance, np.iscomplexobj(clean)), variance)


@base_function("y", is_random=True)
@quiet
def wgn(m: Any, n: Any, power: Any, *args: Any) -> Any:
    """``wgn(m, n, power, ohms)``: noise of a power in ``"dBW"``, ``"dBm"`` or ``"linear"``; perhaps ``"complex"``."""
    (ohms,), flags = split_flags("wgn", args, ("dBW", "dBm", "linear", "real", "complex"))
    variance = _watts(power, "wgn: the power", flags) * (1 if ohms is None else positive(ohms, "wgn: the impedance"))
    return normalized(_noise((as_count(m, "wgn: m"), as_count(n, "wgn: n")), variance, "complex" in flags))
