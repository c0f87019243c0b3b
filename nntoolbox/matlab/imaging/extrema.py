"""The peaks and pits of an image."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import quiet
from nntoolbox.matlab.imaging.morphology import reconstructed
from nntoolbox.matlab.imaging.pixels import connectivity, in_class, to_grey
from nntoolbox.matlab.values import Matrix, normalized

_UP, _DOWN = 1.0, -1.0


def _summits(function: str, image: Any, conn: Any, sign: float) -> Any:
    """A plateau is a summit if nothing higher can be reached from it on the level."""
    source = to_grey(function, image)
    if np.isnan(source).any():
        raise ArgumentError(f"{function}: the image must not hold NaN.")
    ranks = sign * np.unique(source, return_inverse=True)[1].reshape(source.shape)
    return normalized(ranks > reconstructed(function, ranks - 1, ranks, connectivity(function, conn)))


@quiet
def _lowered(function: str, image: Any, h: Any, conn: Any, sign: float) -> Matrix:
    source = to_grey(function, image)
    if not 0 <= (height := as_number(h, f"{function}: h")) < np.inf:
        raise ArgumentError(f"{function}: h must be finite and not negative, got {height:g}.")
    marker, neighbours = sign * in_class(source - sign * np.float64(height), source), connectivity(function, conn)
    return in_class(sign * reconstructed(function, marker, sign * source, neighbours) + 0, source)


@base_function("BW")
def imregionalmax(image: Any, conn: Any = 8) -> Any:
    """The plateaus whose neighbours are all darker."""
    return _summits("imregionalmax", image, conn, _UP)


@base_function("BW")
def imregionalmin(image: Any, conn: Any = 8) -> Any:
    """The plateaus whose neighbours are all brighter."""
    return _summits("imregionalmin", image, conn, _DOWN)


@base_function("J")
def imhmax(image: Any, h: Any, conn: Any = 8) -> Any:
    """An image with `h` cut from the top of each peak, which removes the lower ones."""
    return normalized(_lowered("imhmax", image, h, conn, _UP))


@base_function("J")
def imhmin(image: Any, h: Any, conn: Any = 8) -> Any:
    """An image with each pit filled by `h`, which removes the shallower ones."""
    return normalized(_lowered("imhmin", image, h, conn, _DOWN))


@base_function("BW")
def imextendedmax(image: Any, h: Any, conn: Any = 8) -> Any:
    """The tops of the peaks that `imhmax` leaves."""
    return _summits("imextendedmax", _lowered("imextendedmax", image, h, conn, _UP), conn, _UP)


@base_function("BW")
def imextendedmin(image: Any, h: Any, conn: Any = 8) -> Any:
    """The floors of the pits that `imhmin` leaves."""
    return _summits("imextendedmin", _lowered("imextendedmin", image, h, conn, _DOWN), conn, _DOWN)
