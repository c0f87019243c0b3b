"""Random whole numbers and permutations, on the stream of `rand`."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_array, as_count, as_shape, check_size
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.random import permutation, uniform


def randi(limits: Any, *sizes: Any) -> Any:
    """Random whole numbers from 1 to `limits`, or within ``[low, high]``, with the sizes of `rand`."""
    bounds = as_array(limits, "randi: the range").ravel().tolist()
    low, high = [1.0, *bounds][-2:] if 1 <= len(bounds) <= 2 else (1.0, 0.0)
    if not (low <= high and low.is_integer() and high.is_integer()):
        raise ArgumentError(f"randi: expected a positive whole number or a range [low high] of them, got {bounds}.")
    drawn = low + np.floor((high - low + 1) * uniform(*as_shape(sizes or [1], "randi: the size")))
    return drawn.item() if drawn.size == 1 else np.ascontiguousarray(drawn)


def randperm(n: Any, k: Any = None) -> Any:
    """The numbers 1 to `n` in random order, or `k` different ones of them."""
    count = as_count(n, "randperm: n")
    check_size([1, count], "randperm: the result")
    kept = count if k is None else as_count(k, "randperm: k")
    if kept > count:
        raise ArgumentError(f"randperm: cannot pick {kept} different numbers out of {count}.")
    drawn = permutation(count)[np.newaxis, :kept] + 1.0
    return drawn.item() if kept == 1 else drawn
