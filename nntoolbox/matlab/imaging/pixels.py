"""Images as arguments: their classes, their range from black to white, and neighbourhoods."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.matlab.base.arguments import to_real
from nntoolbox.matlab.base.optional import finite_reals
from nntoolbox.matlab.values import Matrix, cast_to, class_of, describe, to_array, to_numeric

CROSS, SQUARE = np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], bool), np.ones((3, 3), bool)


def to_image(function: str, value: Any) -> Matrix:
    """Real numbers or logicals, in their own class."""
    image = to_array(value, f"{function}: the image")
    if image.dtype.kind == "c":
        raise ArgumentTypeError(f"{function}: the image must be real, got complex numbers. Take abs or real first.")
    if image.dtype.kind not in "biuf" or class_of(value) in ("int64", "uint64"):
        raise ArgumentTypeError(
            f"{function}: the image must be real numbers or logicals, and not 64-bit integers, got {describe(value)}."
        )
    return image


def to_grey(function: str, value: Any, *, may_be_empty: bool = False) -> Matrix:
    image = to_image(function, value)
    if image.ndim > 2:
        raise SizeError(f"{function}: the image must have two dimensions, got {describe(value)}. Use rgb2gray first.")
    if not (image.size or may_be_empty):
        raise SizeError(f"{function}: the image is empty.")
    return image


def to_mask(function: str, value: Any) -> Matrix:
    mask: Matrix = to_grey(function, value, may_be_empty=True) != 0
    return mask


def black_and_white(image: Matrix) -> tuple[float, float]:
    if image.dtype.kind not in "iu":
        return 0.0, 1.0
    return float(np.iinfo(image.dtype).min), float(np.iinfo(image.dtype).max)


def intensities(function: str, image: Any) -> Any:
    """Doubles from 0 for black to 1 for white."""
    black, white = black_and_white(to_numeric(image, f"{function}: the image"))
    is_shared = class_of(image) == "double"  # any other class is copied by its conversion
    levels = to_real(image, f"{function}: the image").astype(float, copy=is_shared)
    levels -= black
    levels /= white - black
    return levels


def in_class(values: Matrix, model: Matrix) -> Matrix:
    """Computed pixels in the class of an image. Logicals round, as integers do."""
    return values >= 0.5 if model.dtype == bool else cast_to(values, model.dtype)


def from_intensities(levels: Matrix, model: Matrix) -> Matrix:
    black, white = black_and_white(model)
    return in_class(black + levels * (white - black), model)


def connectivity(function: str, value: Any) -> Matrix:
    """The neighbours that touch a pixel, from 4, 8 or a symmetric 3 x 3 matrix."""
    given = to_real(value, f"{function}: the connectivity")
    if given.size == 1 and given.item() in (4, 8):
        return CROSS if given.item() == 4 else SQUARE
    if given.shape != (3, 3) or not np.array_equal(given, given[::-1, ::-1]):
        raise ArgumentError(f"{function}: the connectivity must be 4, 8 or a symmetric 3 x 3 matrix.")
    neighbours: Matrix = given != 0
    return neighbours


def centred(kernel: Matrix, dimensions: int = 2) -> Matrix:
    """A kernel with odd sides and MATLAB's centre, which for an even side is the pixel before SciPy's."""
    odd = np.pad(kernel, [(1 - length % 2, 0) for length in kernel.shape])
    return odd.reshape(odd.shape + (1,) * (dimensions - odd.ndim))


def numbers(value: Any, what: str, *counts: int) -> list[float]:
    found: list[float] = finite_reals(value, what).ravel("F").tolist()
    if len(found) not in counts:
        wanted = "one number" if counts == (1,) else f"{' or '.join(map(str, counts))} numbers"
        raise SizeError(f"{what} must be {wanted}, got {describe(value)}.")
    return found


def window_size(value: Any, what: str) -> tuple[int, int]:
    """Rows and columns, from one number or two."""
    sides = [as_count(side, what, 1) for side in numbers(value, what, 1, 2)]
    check_size([sides[0], sides[-1]], what)
    return sides[0], sides[-1]


def same_size(function: str, first: Matrix, second: Matrix) -> None:
    if first.shape != second.shape:
        raise SizeError(f"{function}: the images must have one size, got {describe(first)} and {describe(second)}.")
