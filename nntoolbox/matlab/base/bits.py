"""The bits of whole numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.matlab.base.arguments import (
    INTEGERS,
    choice,
    dtype_named,
    split_flags,
    to_real,
)
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    common_class,
    expanded,
    normalized,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.maths import bitwise


def _integer_class(function: str, operands: Sequence[Matrix], assumed: Any) -> np.dtype[Any]:
    """The class whose bits are meant, which for doubles is uint64 unless another is assumed."""
    names = {array.dtype.name for array in operands if array.dtype.kind in "iu"}
    if assumed is not None:
        names.add(choice(function, assumed, INTEGERS))
    if len(names) > 1:
        raise ArgumentTypeError(f"{function}: integers must have one class, got {' and '.join(sorted(names))}.")
    return dtype_named(function, names.pop() if names else "uint64")


def _held_in(function: str, array: Matrix, dtype: np.dtype[Any]) -> Matrix:
    if array.dtype.kind in "iu":
        return array
    limits, numbers = np.iinfo(dtype), to_real(array, f"{function}: an argument")
    if not ((numbers >= limits.min) & (numbers <= limits.max) & (numbers == np.floor(numbers))).all():
        raise ArgumentError(f"{function}: expected whole numbers from {limits.min} to {limits.max}.")
    return cast_to(numbers, dtype)


def _is_small(value: Any) -> bool:
    """Whether this is one whole double, such as loops over bits use all the time."""
    return type(value) in (float, int) and 0 <= value < 2**53 and value % 1 == 0


def _combined(function: str, operation: np.ufunc, values: Sequence[Any], assumed: Any) -> Any:
    if assumed is None and len(values) == 2 and all(map(_is_small, values)):
        return float(operation(*map(int, values)))
    arrays = expanded(function, *(to_array(value, f"{function}: an argument") for value in values))
    if all(array.dtype == bool for array in arrays) and assumed is None:
        return normalized(operation(*arrays))
    dtype = _integer_class(function, arrays, assumed)
    return normalized(cast_to(operation(*(_held_in(function, x, dtype) for x in arrays)), common_class(*arrays)))


@base_function("C", plain=bitwise("np.bitwise_and"))
def bitand(A: Any, B: Any, assumed: Any = None) -> Any:
    """The bits set in both. Doubles count as uint64, unless another class is `assumed`."""
    return _combined("bitand", np.bitwise_and, (A, B), assumed)


@base_function("C", plain=bitwise("np.bitwise_or"))
def bitor(A: Any, B: Any, assumed: Any = None) -> Any:
    """The bits set in either."""
    return _combined("bitor", np.bitwise_or, (A, B), assumed)


@base_function("C", plain=bitwise("np.bitwise_xor"))
def bitxor(A: Any, B: Any, assumed: Any = None) -> Any:
    """The bits set in exactly one."""
    return _combined("bitxor", np.bitwise_xor, (A, B), assumed)


@base_function("C")
def bitcmp(A: Any, assumed: Any = None) -> Any:
    """Every bit inverted."""
    return _combined("bitcmp", np.invert, (A,), assumed)


def _with_places(function: str, A: Any, k: Any, assumed: Any) -> tuple[Matrix, Matrix, np.dtype[Any]]:
    """The integers, the whole numbers that count their bits, and the class of the result."""
    array, places = expanded(function, to_numeric(A, f"{function}: A"), to_real(k, f"{function}: the bits"))
    if (places != np.floor(places)).any():
        raise ArgumentError(f"{function}: bits are counted in whole numbers.")
    return _held_in(function, array, _integer_class(function, [array], assumed)), places, common_class(array)


@base_function("C")
def bitshift(A: Any, k: Any, assumed: Any = None) -> Any:
    """The bits moved left by `k`, or right for a negative `k`. Those that leave the integer class are lost."""
    integers, places, dtype = _with_places("bitshift", A, k, assumed)
    distance = np.abs(places).clip(0, 64).astype(integers.dtype)
    return normalized(cast_to(np.where(places > 0, integers << distance, integers >> distance), dtype))


def _masks(function: str, integers: Matrix, places: Matrix) -> Any:
    if ((places < 1) | (places > 8 * integers.itemsize)).any():
        raise ArgumentError(f"{function}: the bits are numbered from 1 to {8 * integers.itemsize}.")
    return np.left_shift(1, (places - 1).astype(integers.dtype))


@base_function("b")
def bitget(A: Any, bit: Any, assumed: Any = None) -> Any:
    """The bit of that number, the lowest being 1."""
    integers, places, dtype = _with_places("bitget", A, bit, assumed)
    return normalized(cast_to(integers & _masks("bitget", integers, places) != 0, dtype))


@base_function("C")
def bitset(A: Any, bit: Any, *options: Any) -> Any:
    """The numbers with one bit set, or with ``bitset(A, bit, 0)`` cleared. An assumed class may follow."""
    (value,), classes = split_flags("bitset", options, INTEGERS)
    integers, places, dtype = _with_places("bitset", A, bit, min(classes, default=None))
    is_set = to_numeric(1 if value is None else value, "bitset: the value") != 0
    integers, masks, is_set = expanded("bitset", integers, _masks("bitset", integers, places), is_set)
    return normalized(cast_to(np.where(is_set, integers | masks, integers & ~masks), dtype))
