"""What operands of different sizes and classes make together."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, INT64, check_size, shape_text
from nntoolbox.core.errors import ArgumentTypeError, SizeError
from nntoolbox.matlab.values.arrays import normalized
from nntoolbox.matlab.values.model import Matrix

MAX_DIMENSIONS = 32


def padded(array: Matrix, ndim: int) -> Matrix:
    """The array with trailing dimensions of length 1, up to `ndim`."""
    if ndim > MAX_DIMENSIONS:
        raise SizeError(f"An array can have at most {MAX_DIMENSIONS} dimensions, got {ndim}.")
    return array if array.ndim >= ndim else array.reshape(array.shape + (1,) * (ndim - array.ndim))


def expanded(function: str, *arrays: Matrix) -> list[Matrix]:
    """Arrays that NumPy broadcasts as MATLAB does, from the first dimension."""
    if len({array.shape for array in arrays}) == 1:
        return list(arrays)
    ndim = max(array.ndim for array in arrays)
    aligned = [padded(array, ndim) for array in arrays]
    try:
        shape = np.broadcast(*aligned).shape
    except ValueError:
        sizes = " and ".join(shape_text(array.shape) for array in arrays)
        raise SizeError(f"Matrix dimensions must agree for {function}, got {sizes}.") from None
    check_size(shape, f"The result of {function}")
    return aligned


def common_class(*arrays: Matrix) -> np.dtype[Any]:
    """The class of numbers put together: the first integer class, else single, else double."""
    for array in arrays:
        if array.dtype.kind in "iu":
            return array.dtype
    real = np.float32 if any(array.dtype.char in "fF" for array in arrays) else FLOAT
    return np.result_type(real, *(np.complex64 for array in arrays if array.dtype.kind == "c"))


def cast_to(array: Matrix, dtype: Any) -> Matrix:
    """An array in another numeric class. Integers round halves away from zero and saturate, and NaN becomes 0."""
    dtype = INT64 if dtype == np.int64 else np.dtype(dtype)
    if array.dtype == dtype:
        return array.view(dtype) if dtype is INT64 else array
    if dtype.kind not in "iu":
        with np.errstate(over="ignore"):
            return array.astype(np.result_type(dtype, np.complex64) if array.dtype.kind == "c" else dtype)
    limits = np.iinfo(dtype)
    if array.dtype.kind in "iuO":
        exact = (
            array
            if array.dtype.kind == "O"
            else array.astype(object if 8 in (array.itemsize, dtype.itemsize) else np.int64)
        )
        return exact.clip(limits.min, limits.max).astype(dtype)
    numbers = np.nan_to_num(array.real.astype(FLOAT), posinf=limits.max, neginf=limits.min)
    rounded = np.trunc(numbers + np.copysign(0.49999999999999994, numbers))
    # The greatest 64-bit integer is no double, so it cannot be reached by clipping.
    is_greatest = rounded >= limits.max
    result: Matrix = np.where(is_greatest, 0, rounded).clip(limits.min).astype(dtype)
    result[is_greatest] = limits.max
    return result


def in_common_class(operation: Callable[..., Any], *arrays: Matrix, exact: Callable[..., Any] | None = None) -> Any:
    """An operation on numbers in double precision, with the result in the operands' integer or single class.

    Doubles cannot hold every 64-bit integer, so `exact` gives the operation on one `Fraction` from each operand.
    """
    classes = {array.dtype.name: None for array in arrays if array.dtype.kind in "iu"}
    if len(classes) > 1:
        raise ArgumentTypeError(f"Integers combine only with their own class, got {' and '.join(classes)}.")
    dtype = common_class(*arrays)
    with np.errstate(all="ignore"):
        result = operation(*(array.astype(np.result_type(array, FLOAT), copy=False) for array in arrays))
    if result.dtype.kind == "b" or dtype.char in "dD":
        return normalized(result)
    if dtype.kind not in "iu":
        return normalized(cast_to(result, np.float32))
    made = cast_to(result, dtype)
    if exact and dtype.itemsize == 8 and result.dtype.kind != "c":
        _redo_exactly(exact, np.broadcast_arrays(*arrays), result, made)
    return normalized(made)


def _redo_exactly(operation: Callable[..., Any], operands: Sequence[Matrix], rough: Matrix, made: Matrix) -> None:
    """Work out again the elements of `made` at which an operand or the result is too large for a double."""
    sizes = np.abs([array.astype(FLOAT) for array in (*operands, rough)])
    doubtful = np.isfinite(sizes).all(0) & (sizes.max(0) >= 2**52) & (sizes[-1] < 2**65)
    limits = np.iinfo(made.dtype)
    for place in map(tuple, np.argwhere(doubtful)):
        value = Fraction(operation(*(Fraction(array[place].item()) for array in operands)))
        nearest = math.floor(abs(value) + Fraction(1, 2)) * (1 if value >= 0 else -1)
        made[place] = min(max(nearest, limits.min), limits.max)
