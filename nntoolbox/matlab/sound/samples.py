"""Signals as arguments: a vector is one signal, and so is each column of a matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.matlab.base.arguments import along, to_floating, to_vector
from nntoolbox.matlab.base.optional import finite_reals
from nntoolbox.matlab.values import Matrix, normalized


def each_signal(function: str, x: Any, change: Callable[[Matrix], Any], dim: Any = None) -> Any:
    """`change` gets a matrix with a column for each signal."""
    array, axis = along(function, to_floating(x, f"{function}: x"), dim)
    if not array.size:
        return normalized(array.copy())
    lines = np.moveaxis(array, axis, 0)
    changed = change(lines.reshape(len(lines), -1).astype(np.result_type(lines, float)))
    return normalized(np.moveaxis(changed.reshape(len(changed), *lines.shape[1:]), 0, axis))


def real_numbers(value: Any, what: str) -> Matrix:
    """A vector of finite real numbers, and at least one."""
    found = to_vector(finite_reals(value, what), what).astype(float)
    if not found.size:
        raise SizeError(f"{what} must not be empty.")
    return found


def length(value: Any, what: str, least: int = 1, most: int = 10**8) -> int:
    if (count := as_count(value, what, least)) > most:
        raise ArgumentError(f"{what} must be at most {most:,}, got {count:,}.")
    return count
