"""Decibels, and test signals."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import choice, floating, to_floating, to_real
from nntoolbox.matlab.base.optional import positive, with_defaults
from nntoolbox.matlab.values import is_empty, normalized
from nntoolbox.plain.arrays.arguments import calling, numeric
from nntoolbox.plain.templates import writes


def _decades(function: str, value: Any) -> Any:
    if ((amounts := to_real(value, f"{function}: the argument")) < 0).any():
        raise ArgumentError(f"{function}: the argument must not be negative.")
    return np.log10(amounts)


@base_function("dB", plain=writes("10 * np.log10({0:bare})", numeric, gives=0))
@floating
def pow2db(power: Any) -> Any:
    """Powers in decibels."""
    return normalized(10 * _decades("pow2db", power))


@base_function("dB", plain=writes("20 * np.log10({0:bare})", numeric, gives=0))
@floating
def mag2db(magnitude: Any) -> Any:
    """Amplitudes in decibels."""
    return normalized(20 * _decades("mag2db", magnitude))


@base_function("power", plain=writes("10 ** ({0} / 10)", numeric, gives=0))
@floating
def db2pow(dB: Any) -> Any:
    """Decibels as powers."""
    return normalized(10 ** (to_real(dB, "db2pow: the argument") / 10))


@base_function("magnitude", plain=writes("10 ** ({0} / 20)", numeric, gives=0))
@floating
def db2mag(dB: Any) -> Any:
    """Decibels as amplitudes."""
    return normalized(10 ** (to_real(dB, "db2mag: the argument") / 20))


@base_function("y", plain=calling("np.sinc", numeric))
@floating
def sinc(x: Any) -> Any:
    """sin(pi x) / (pi x), which is 1 at 0."""
    return normalized(np.sinc(to_floating(x, "sinc: x")))


@base_function("y", plain=writes("{signal}.chirp({0:bare}, {1:bare}, {2:bare}, {3:bare})", *[numeric] * 4, gives=0))
@floating
def chirp(t: Any, *args: Any) -> Any:
    """``chirp(t, f0, t1, f1, method, degrees)``: a ``"linear"``, ``"quadratic"`` or ``"logarithmic"`` sweep."""
    from scipy import signal

    f0, t1, f1, method, phase = with_defaults("chirp", args, 0, 1, 100, "linear", 0)
    way: Any = choice("chirp", method, ("linear", "quadratic", "logarithmic"))
    f0 = 1e-6 if way == "logarithmic" and is_empty(args[0]) else f0
    start, end = ((positive if way == "logarithmic" else as_number)(f, "chirp: a frequency") for f in (f0, f1))
    times, span, degrees = to_real(t, "chirp: t"), positive(t1, "chirp: t1"), as_number(phase, "chirp: the phase")
    return normalized(signal.chirp(times.astype(float), start, span, end, way, degrees))
