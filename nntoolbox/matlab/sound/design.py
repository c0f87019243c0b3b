"""Designing filters."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import quiet, split_flags
from nntoolbox.matlab.base.optional import positive
from nntoolbox.matlab.sound.samples import length, real_numbers
from nntoolbox.matlab.values import Matrix, first_outputs, is_empty, normalized
from nntoolbox.plain.arrays.arguments import Conversion, integer, scalar
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import band, either, plus_one, said, writes

_BANDS = {"lowpass": "lowpass", "highpass": "highpass", "bandpass": "bandpass", "stop": "bandstop"}


def _cutoffs(function: str, value: Any, is_analog: bool = False) -> Matrix:
    edges = real_numbers(value, f"{function}: the cutoff")
    if (np.diff([0, *edges, np.inf if is_analog else 1]) <= 0).any():
        raise ArgumentError(f"{function}: cutoffs must rise, between 0 and 1. Divide hertz by half the sample rate.")
    return edges


@quiet
def _recursive(function: str, n: Any, ripples: Sequence[Any], Wn: Any, options: Sequence[Any], nargout: int) -> Any:
    from scipy import signal

    _, flags = split_flags(function, options, (*_BANDS, "s"), most=0)
    edges = _cutoffs(function, Wn, "s" in flags)
    (kind,) = flags - {"s"} or ["lowpass" if len(edges) == 1 else "bandpass"]
    if len(edges) != (1 if kind in ("lowpass", "highpass") else 2):
        raise ArgumentError(f"{function}: 'low' or 'high' takes one cutoff, and 'bandpass' or 'stop' two.")
    decibels = [positive(ripple, f"{function}: the decibels") for ripple in ripples]
    if decibels != sorted(set(decibels)):
        raise ArgumentError(f"{function}: the passband's ripple must be below the stopband's attenuation.")
    order = length(n, f"{function}: the order", most=500)
    zeros, poles, gain = getattr(signal, function)(order, *decibels, edges.squeeze(), _BANDS[kind], "s" in flags, "zpk")
    if nargout > 2:
        return first_outputs(function, nargout, zeros[:, np.newaxis], poles[:, np.newaxis], float(gain))
    b, a = signal.zpk2tf(zeros, poles, gain)
    return first_outputs(function, nargout, np.pad(b, (len(a) - len(b), 0)), a)


def _form(name: str, *settings: Conversion) -> PlainForm:
    start = f"{{signal}}.{name}({', '.join(f'{{{k}:bare}}' for k in range(len(settings) + 2))}"
    ways: list[tuple[str, tuple[Conversion, ...]]] = [
        (")", (scalar,)),
        (")", (scalar, said("low", "lowpass"))),
        (', "highpass")', (scalar, said("high", "highpass"))),
        (', "bandpass")', (band,)),
        (', "bandpass")', (band, said("bandpass"))),
        (', "bandstop")', (band, said("stop"))),
    ]
    return either(*(writes(start + end, integer, *settings, *rest, gives=Held.ROW, outputs=2) for end, rest in ways))


@base_function("b a k", plain=_form("butter"))
def butter(n: Any, Wn: Any, *options: Any, nargout: int = 1) -> Any:
    """Butterworth's filter as ``[b, a]`` or ``[z, p, k]``: ``"low"``, ``"high"``, ``"bandpass"`` or ``"stop"``.

    A cutoff of 1 is half the sample rate. With ``"s"`` the filter is analogue, and cutoffs are in radians a second.
    """
    return _recursive("butter", n, (), Wn, options, nargout)


@base_function("b a k", plain=_form("cheby1", scalar))
def cheby1(n: Any, Rp: Any, Wp: Any, *options: Any, nargout: int = 1) -> Any:
    """As `butter`, with `Rp` decibels of ripple in the passband."""
    return _recursive("cheby1", n, [Rp], Wp, options, nargout)


@base_function("b a k", plain=_form("cheby2", scalar))
def cheby2(n: Any, Rs: Any, Ws: Any, *options: Any, nargout: int = 1) -> Any:
    """As `butter`, with ripple in a stopband that is `Rs` decibels down."""
    return _recursive("cheby2", n, [Rs], Ws, options, nargout)


@base_function("b a k", plain=_form("ellip", scalar, scalar))
def ellip(n: Any, Rp: Any, Rs: Any, Wp: Any, *options: Any, nargout: int = 1) -> Any:
    """As `butter`, with ripple in both bands."""
    return _recursive("ellip", n, [Rp, Rs], Wp, options, nargout)


@base_function(
    "b",
    plain=either(
        writes("{signal}.firwin({0:bare}, {1:bare})", plus_one, scalar, gives=Held.ROW),
        writes("{signal}.firwin({0:bare}, {1:bare})", plus_one, scalar, said("low", "lowpass"), gives=Held.ROW),
        writes(
            "{signal}.firwin({0:bare}, {1:bare}, pass_zero=False)",
            plus_one,
            scalar,
            said("high", "highpass"),
            gives=Held.ROW,
        ),
        writes("{signal}.firwin({0:bare}, {1:bare}, pass_zero=False)", plus_one, band, gives=Held.ROW),
        writes("{signal}.firwin({0:bare}, {1:bare})", plus_one, band, said("stop"), gives=Held.ROW),
    ),
)
@quiet
def fir1(n: Any, Wn: Any, *options: Any) -> Any:
    """A filter of n + 1 taps by a window (Hamming's): `butter`'s bands, ``"DC-0"`` or ``"DC-1"``; ``"noscale"``."""
    from scipy import signal

    (given,), flags = split_flags("fir1", options, (*_BANDS, "DC-0", "DC-1", "scale", "noscale"))
    edges, order = _cutoffs("fir1", Wn), length(n, "fir1: the order")
    if len(edges) != (1 if flags & {"lowpass", "highpass"} else 2 if flags & {"bandpass", "stop"} else len(edges)):
        raise ArgumentError("fir1: 'low' or 'high' takes one cutoff, and 'bandpass' or 'stop' two.")
    passes_zero = bool(flags & {"lowpass", "stop", "DC-1"}) or (len(edges) == 1 and not flags & {"highpass", "DC-0"})
    if order % 2 and passes_zero == (len(edges) % 2 == 0):
        warn("fir1: a filter that passes the highest frequency needs an even order, so the order is raised by one.")
        order += 1
    window = np.hamming(order + 1) if is_empty(given) else real_numbers(given, "fir1: the window")
    if len(window) != order + 1:
        raise SizeError(f"fir1: the window needs {order + 1} values, got {len(window)}.")
    taps = window * signal.firwin(order + 1, edges, window="boxcar", pass_zero=passes_zero, scale=False)
    middle = 0 if passes_zero else 1 if len(edges) == 1 else edges[:2].mean()  # of the first passband
    gain = abs(taps @ np.exp(-1j * np.pi * middle * np.arange(order + 1)))
    return normalized(taps if "noscale" in flags else taps / gain)
