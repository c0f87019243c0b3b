"""Whole numbers: other bases, primes and combinations."""

import itertools
import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_counts, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.base.arguments import choice, text_rows, to_plane
from nntoolbox.matlab.base.texts import blanks
from nntoolbox.matlab.values import Matrix, char_matrix, is_scalar, normalized, shape_of, to_array, to_numeric

_LARGEST_FACTORIAL = 170


def _whole_numbers(function: str, numbers: Any) -> Matrix:
    flat = to_numeric(numbers, f"{function}: the numbers").ravel(order="F")
    if not ((flat >= 0) & (flat < 2.0**63)).all():
        raise ArgumentError(f"{function}: the numbers must be finite and not negative.")
    return flat.astype(np.int64)


@base_function()
def dec2base(numbers: Any, base: Any, least: Any = 1) -> Any:
    """Whole numbers in another base, as rows of at least `least` digits."""
    radix = as_count(base, "dec2base: the base", 2)
    rows = [np.base_repr(number, radix) for number in _whole_numbers("dec2base", numbers).tolist()]
    width = max([len(blanks(least)), *map(len, rows)])
    return char_matrix([row.zfill(width) for row in rows])


@base_function()
def dec2bin(numbers: Any, least: Any = 1) -> Any:
    """Whole numbers as rows of binary digits."""
    return dec2base(numbers, 2, least)


@base_function()
def dec2hex(numbers: Any, least: Any = 1) -> Any:
    """Whole numbers as rows of hexadecimal digits."""
    return dec2base(numbers, 16, least)


@base_function()
def base2dec(text: Any, base: Any) -> Any:
    """The numbers that rows of digits in another base stand for, as a column."""
    radix, rows = as_count(base, "base2dec: the base", 2), text_rows(text, "base2dec: the digits")
    try:
        return normalized(np.array([[int(row.replace(" ", ""), radix)] for row in rows], float))
    except ValueError:
        raise ArgumentError(f"Expected digits of base {radix}, got {', '.join(map(repr, rows[:3]))}.") from None


@base_function()
def bin2dec(text: Any) -> Any:
    """The numbers that rows of binary digits stand for."""
    return base2dec(text, 2)


@base_function()
def hex2dec(text: Any) -> Any:
    """The numbers that rows of hexadecimal digits stand for."""
    return base2dec(text, 16)


def _most_significant_first(function: str, args: tuple[Any, ...]) -> bool:
    return any(choice(function, arg, ("left-msb", "right-msb")) == "left-msb" for arg in args if isinstance(arg, str))


@base_function()
def de2bi(numbers: Any, *args: Any) -> Any:
    """Whole numbers as rows of bits, the lowest first unless ``"left-msb"`` follows an optional count."""
    counts = [arg for arg in args if not isinstance(arg, str)]
    bits = to_numeric(dec2bin(numbers, *counts)) - ord("0")
    if counts and bits.shape[1] > counts[0]:
        raise ArgumentError(f"de2bi: the numbers need {bits.shape[1]} bits.")
    return normalized(bits if _most_significant_first("de2bi", args) else bits[:, ::-1].copy())


@base_function()
def bi2de(bits: Any, order: str = "right-msb") -> Any:
    """The inverse of `de2bi`."""
    rows = to_plane(bits, "bi2de: the bits")
    weights = 2.0 ** np.arange(rows.shape[1])[:, np.newaxis]
    return normalized(rows @ (weights[::-1] if _most_significant_first("bi2de", (order,)) else weights))


@base_function()
def factorial(n: Any) -> Any:
    """The product of the numbers from 1 to each `n`."""
    counts = as_counts(n, "factorial: n").tolist()
    values = [float(math.factorial(k)) if k <= _LARGEST_FACTORIAL else math.inf for k in counts]
    return normalized(np.reshape(values, shape_of(n), order="F"))


@base_function()
def nchoosek(n: Any, k: Any) -> Any:
    """The number of ways to choose `k` of `n`, or for a vector the choices themselves as rows."""
    count = as_count(k, "nchoosek: k")
    if is_scalar(n):
        return float(math.comb(as_count(n, "nchoosek: n", count), count))
    items = to_array(n, "nchoosek: the items").ravel()
    shape = math.comb(len(items), count), count
    check_size(shape, "nchoosek: the result")
    return normalized(np.array(list(itertools.combinations(items, count)), items.dtype).reshape(shape))


@base_function()
def perms(v: Any) -> Any:
    """All the orders of a vector's elements as rows, the reversed one first."""
    items = to_array(v, "perms: v").ravel()
    check_size([math.factorial(min(len(items), 20)), len(items)], "perms: the result")
    return normalized(items[::-1][np.array(list(itertools.permutations(range(len(items)))), int)])


def _sieve(limit: int) -> Matrix:
    check_size([limit], "The table of primes")
    is_prime = np.arange(limit + 1) > 1
    for k in range(2, math.isqrt(limit) + 1):
        if is_prime[k]:
            is_prime[k * k :: k] = False
    return np.flatnonzero(is_prime)


@base_function()
def primes(n: Any) -> Any:
    """The primes up to `n`."""
    return normalized(_sieve(max(int(as_number(n, "primes: n")), 0))[np.newaxis])


@base_function()
def isprime(X: Any) -> Any:
    """Which numbers are prime."""
    numbers = as_counts(X, "isprime: the numbers")
    found = numbers > 1
    for prime in _sieve(math.isqrt(numbers.max(initial=0))):
        found &= (numbers % prime != 0) | (numbers == prime)
    return normalized(found.reshape(shape_of(X), order="F"))
