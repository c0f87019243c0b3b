"""MATLAB's images as matplotlib takes them."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import Array, shape_text
from nntoolbox.core.errors import SizeError
from nntoolbox.matlab.graphics.arguments import numbers
from nntoolbox.matlab.values import to_numeric


def full_scale(image: Any) -> float:
    """The value of white: the largest of an integer class, and otherwise 1."""
    kind = to_numeric(image).dtype
    return float(np.iinfo(kind).max) if kind.kind in "iu" else 1.0


def pixels(image: Any, what: str) -> Array:
    """A matrix of values, or m x n x 3 colours from 0 to 1."""
    array = to_numeric(image, what)
    if array.ndim == 2:
        return numbers(array, what)
    if array.shape[2:] != (3,):
        raise SizeError(f"{what} must be m x n, or m x n x 3 for colour; got {shape_text(array.shape)}.")
    return np.asarray(np.nan_to_num(array / full_scale(array)).clip(0, 1), float)
