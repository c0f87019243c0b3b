"""Arithmetic on images, and how alike two are."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import dtype_named, floating, quiet
from nntoolbox.matlab.base.optional import positive
from nntoolbox.matlab.imaging.pixels import black_and_white, same_size, to_grey, to_image
from nntoolbox.matlab.values import Matrix, cast_to, first_outputs, normalized, to_numeric
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import colour_bytes, doubles, either, picture, writes


@quiet
def _combined(function: str, X: Any, Y: Any, operation: Callable[[Matrix, Matrix], Any], kind: Any = None) -> Any:
    first, second = to_numeric(to_image(function, X)), to_image(function, Y)
    if second.size != 1:
        same_size(function, first, second)
    result = operation(first.astype(float), second.astype(float))
    return normalized(cast_to(result, first.dtype if kind is None else dtype_named(function, kind)))


def _saturating(symbol: str) -> Any:
    """Of two images: doubles as they are, and bytes kept from wrapping round."""
    of_bytes = f"np.clip({{0}}.astype(int) {symbol} {{1}}, 0, 255).astype(np.uint8)"
    return either(writes(f"{{0}} {symbol} {{1}}", doubles, doubles), writes(of_bytes, colour_bytes, colour_bytes))


@base_function("Z", plain=_saturating("+"))
def imadd(X: Any, Y: Any, kind: Any = None) -> Any:
    """An image plus another or a number, in its own class or a named one."""
    return _combined("imadd", X, Y, np.add, kind)


@base_function("Z", plain=_saturating("-"))
def imsubtract(X: Any, Y: Any) -> Any:
    """An image less another or a number, in its own class."""
    return _combined("imsubtract", X, Y, np.subtract)


@base_function("Z", plain=_saturating("*"))
def immultiply(X: Any, Y: Any) -> Any:
    """An image times another, a mask or a number, in its own class."""
    first, second = to_image("immultiply", X), to_image("immultiply", Y)
    if first.dtype == bool and first.shape == second.shape:
        return _combined("immultiply", Y, X, np.multiply, "logical" if second.dtype == bool else None)
    return _combined("immultiply", X, Y, np.multiply)


@base_function("Z")
def imdivide(X: Any, Y: Any) -> Any:
    """An image divided by another or a number, in its own class."""
    return _combined("imdivide", X, Y, np.divide)


@base_function("Z", plain=writes("np.maximum({0}, {1}) - np.minimum({0}, {1})", colour_bytes, colour_bytes))
def imabsdiff(X: Any, Y: Any) -> Any:
    """The absolute difference of two images."""
    are_logical = to_image("imabsdiff", X).dtype == to_image("imabsdiff", Y).dtype == bool
    return _combined("imabsdiff", X, Y, lambda x, y: np.abs(x - y), "logical" if are_logical else None)


def _pair(function: str, A: Any, B: Any) -> tuple[Matrix, Matrix]:
    same_size(function, first := to_image(function, A), second := to_image(function, B))
    if not first.size:
        raise ArgumentError(f"{function}: the images are empty.")
    return first.astype(float).ravel(), second.astype(float).ravel()


@base_function("r", plain=writes("np.corrcoef({0}.ravel(), {1}.ravel())[0, 1]", picture, picture, gives=Held.NUMBER))
@quiet
def corr2(A: Any, B: Any) -> float:
    """The correlation coefficient of two matrices."""
    a, b = (x - x.mean() for x in _pair("corr2", to_grey("corr2", A), B))
    return float(a @ b / np.sqrt((a @ a) * (b @ b)))


@base_function(
    "peaksnr snr",
    plain=writes(
        "{metrics}.peak_signal_noise_ratio({1:bare}, {0:bare})", colour_bytes, colour_bytes, gives=Held.NUMBER
    ),
)
@floating
def psnr(A: Any, reference: Any, peak: Any = None, *, nargout: int = 1) -> Any:
    """The peak signal-to-noise ratio in decibels, and the plain one. The peak is by default the class's range."""
    noisy, clean = _pair("psnr", A, reference)
    black, white = black_and_white(to_image("psnr", A))
    powers = np.array([(white - black if peak is None else positive(peak, "psnr: the peak")) ** 2, np.mean(clean**2)])
    return first_outputs("psnr", nargout, *10 * np.log10(powers / np.mean((noisy - clean) ** 2)))
