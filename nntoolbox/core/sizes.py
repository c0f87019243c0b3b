"""The size arguments of `zeros`, `rand` and their kin."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_shape
from nntoolbox.core.errors import SizeError


def size_from(function: str, sizes: Sequence[Any]) -> tuple[int, ...]:
    """The shape that size arguments ask for; none at all means a scalar."""
    shape = as_shape(sizes, f"{function}: the size") if sizes else (1, 1)
    if len(sizes) > 1 and any(not isinstance(size, int | float) and np.size(size) != 1 for size in sizes):
        raise SizeError(f"{function}: give the size as one row, or as one number for each dimension.")
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape
