"""Whole numbers written in other bases."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import (
    split_flags,
    text_rows,
    to_numbers,
    to_plane,
)
from nntoolbox.matlab.base.elementwise import floor
from nntoolbox.matlab.base.integers import is_count, whole_numbers
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    char_matrix,
    is_empty,
    normalized,
    to_numeric,
)
from nntoolbox.plain.strings import digits_form

_DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def _base(function: str, given: Any) -> int:
    if (base := as_count(given, f"{function}: the base", 2)) > len(_DIGITS):
        raise ArgumentError(f"{function}: the base must be at most {len(_DIGITS)}, got {base}.")
    return base


def _written(function: str, numbers: Any, base: int, least: Any) -> Any:
    rows = [np.base_repr(number, base) for number in whole_numbers(numbers, f"{function}: the numbers", 0).ravel("F")]
    width = max([as_count(least, f"{function}: the number of digits"), *map(len, rows)])
    check_size([len(rows), width], f"{function}: the result")
    return char_matrix([row.zfill(width) for row in rows])


@base_function("text")
def dec2base(numbers: Any, base: Any, least: Any = 1) -> Any:
    """Whole numbers in another base, as rows of at least `least` digits."""
    return _written("dec2base", numbers, _base("dec2base", base), least)


@base_function("text")
def dec2bin(numbers: Any, least: Any = 1) -> Any:
    """Numbers, rounded down, as rows of binary digits."""
    if is_count(numbers) and is_count(least) and least <= 64:
        return f"{int(numbers):b}".zfill(int(least))
    return _written("dec2bin", floor(to_numbers(numbers, "dec2bin: the numbers")), 2, least)


@base_function("text")
def dec2hex(numbers: Any, least: Any = 1) -> Any:
    """Whole numbers as rows of hexadecimal digits."""
    return _written("dec2hex", numbers, 16, least)


def _read(function: str, text: Any, base: int, prefix: str = "") -> Any:
    if is_empty(text):
        return np.empty((0, 0))
    rows = [row.replace(" ", "").upper().removeprefix(prefix) for row in text_rows(text, f"{function}: the digits")]
    for row in rows:
        if not set(row) <= set(_DIGITS[:base]) or len(row.lstrip("0")) * math.log2(base) > 1023:
            raise ArgumentError(f"{function}: expected a number in digits of base {base}, got {row[:40]!r}.")
    return normalized(np.array([[int(row.lstrip("0") or "0", base)] for row in rows], float))


@base_function("D")
def base2dec(text: Any, base: Any) -> Any:
    """The numbers that rows of digits in another base stand for, as a column."""
    return _read("base2dec", text, _base("base2dec", base))


@base_function("D", plain=digits_form(2))
def bin2dec(text: Any) -> Any:
    """The numbers that rows of binary digits stand for."""
    return _read("bin2dec", text, 2, "0B")


@base_function("D", plain=digits_form(16))
def hex2dec(text: Any) -> Any:
    """The numbers that rows of hexadecimal digits stand for."""
    return _read("hex2dec", text, 16, "0X")


def _in_order(digits: Matrix, flags: set[str]) -> Matrix:
    return digits[:, ::-1] if "left-msb" in flags else digits


_ORDERS = ("left-msb", "right-msb")


@base_function("b")
def de2bi(numbers: Any, *args: Any) -> Any:
    """``de2bi(d, count, base)``: whole numbers as rows of digits, the lowest first unless ``"left-msb"`` follows."""
    (count, base), flags = split_flags("de2bi", args, _ORDERS, most=2)
    radix = 2 if is_empty(base) else as_count(base, "de2bi: the base", 2)
    values = whole_numbers(numbers, "de2bi: the numbers", 0).reshape(-1, 1, order="F")
    needed = next(k for k in itertools.count(1) if radix**k > values.max(initial=0))
    width = needed if is_empty(count) else as_count(count, "de2bi: the number of digits", 1)
    if width < needed:
        raise ArgumentError(f"de2bi: the numbers need {needed} digits, not {width}.")
    check_size([len(values), width], "de2bi: the result")
    digits = cast_to(values // radix ** np.arange(needed, dtype=object) % radix, to_numeric(numbers).dtype)
    return normalized(_in_order(np.pad(digits, [(0, 0), (0, width - needed)]), flags))


@base_function("d")
def bi2de(digits: Any, *args: Any) -> Any:
    """``bi2de(b, base)``: the inverse of `de2bi`.

    >>> bi2de([1, 0, 2], 3)
    19.0
    """
    (base,), flags = split_flags("bi2de", args, _ORDERS)
    radix = 2 if is_empty(base) else as_count(base, "bi2de: the base", 2)
    rows = _in_order(whole_numbers(to_plane(digits, "bi2de: the digits"), "bi2de: the digits", 0), flags)
    if (rows >= radix).any() or rows.shape[1] * math.log2(radix) > 1023:
        raise ArgumentError(f"bi2de: each row must be a number in digits from 0 to {radix - 1}.")
    return normalized((rows * radix ** np.arange(rows.shape[1], dtype=object)).sum(axis=1, keepdims=True).astype(float))
