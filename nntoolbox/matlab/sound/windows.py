"""Windows for signals."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import choice, quiet
from nntoolbox.matlab.base.optional import positive
from nntoolbox.matlab.sound.samples import length
from nntoolbox.matlab.values import normalized
from nntoolbox.plain.arrays.arguments import integer, scalar
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import either, said, writes


def _count(function: str, n: Any) -> int:
    """A frame of so many milliseconds is seldom a whole number of samples."""
    if (given := as_number(n, f"{function}: the length")) > 0 and given % 1 > 0:
        warn(f"{function}: the length {given:g} is rounded to a whole number.")
        given = (given + 0.5) // 1
    return length(given, f"{function}: the length", 0)


@quiet
def _window(function: str, shape: Any, n: Any, sampling: Any = "symmetric") -> Any:
    from scipy.signal import get_window

    is_periodic = choice(function, sampling, ("symmetric", "periodic")) == "periodic"
    count = _count(function, n)
    return normalized((get_window(shape, count, is_periodic) if count else np.empty(0))[:, np.newaxis])


def _form(name: str) -> PlainForm:
    start = f"{{signal}}.windows.{name}({{0:bare}}"
    periodic = writes(f"{start}, sym=False)", integer, said("periodic"), gives=Held.COLUMN)
    return either(writes(f"{start})", integer, gives=Held.COLUMN), periodic)


@base_function("w", plain=_form("hamming"))
def hamming(n: Any, sampling: Any = "symmetric") -> Any:
    """Hamming's window, ``"symmetric"`` or ``"periodic"``."""
    return _window("hamming", "hamming", n, sampling)


@base_function("w", plain=_form("hann"))
def hann(n: Any, sampling: Any = "symmetric") -> Any:
    """Hann's window, ``"symmetric"`` or ``"periodic"``."""
    return _window("hann", "hann", n, sampling)


@base_function("w", plain=writes("np.hanning({0} + 2)[1:-1]", integer, gives=Held.COLUMN))
def hanning(n: Any, sampling: Any = "symmetric") -> Any:
    """Hann's window without the zeros at its ends. A ``"periodic"`` one is `hann`'s."""
    if choice("hanning", sampling, ("symmetric", "periodic")) == "periodic":
        return _window("hanning", "hann", n, sampling)
    return normalized(_window("hanning", "hann", _count("hanning", n) + 2)[1:-1])


@base_function("w", plain=_form("blackman"))
def blackman(n: Any, sampling: Any = "symmetric") -> Any:
    """Blackman's window, ``"symmetric"`` or ``"periodic"``."""
    return _window("blackman", "blackman", n, sampling)


@base_function("w", plain=_form("bartlett"))
def bartlett(n: Any) -> Any:
    """A triangle that ends in zeros."""
    return _window("bartlett", "bartlett", n)


@base_function("w", plain=_form("triang"))
def triang(n: Any) -> Any:
    """A triangle that ends above zero."""
    return _window("triang", "triang", n)


@base_function("w", plain=writes("np.ones({0:bare})", integer, gives=Held.COLUMN))
def rectwin(n: Any) -> Any:
    """A column of ones."""
    return _window("rectwin", "boxcar", n)


@base_function("w", plain=writes("np.kaiser({0:bare}, {1:bare})", integer, scalar, gives=Held.COLUMN))
def kaiser(n: Any, beta: Any = 0.5) -> Any:
    """Kaiser's window. A larger `beta` lowers the side lobes."""
    return _window("kaiser", ("kaiser", as_number(beta, "kaiser: beta")), n)


@base_function("w")
def gausswin(n: Any, alpha: Any = 2.5) -> Any:
    """A bell that ends `alpha` standard deviations from its middle."""
    deviation = ((count := _count("gausswin", n)) - 1) / 2 / positive(alpha, "gausswin: alpha")
    return _window("gausswin", ("gaussian", deviation), count)
