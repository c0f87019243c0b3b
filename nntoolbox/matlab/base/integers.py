"""Whole numbers: divisors, primes and combinations."""

import itertools
import math
import sys
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number, check_size
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.matlab.base import elementwise
from nntoolbox.matlab.base.arguments import (
    INTEGERS,
    choice,
    to_real,
)
from nntoolbox.matlab.values import (
    Matrix,
    cast_to,
    class_of,
    common_class,
    describe,
    elements_of,
    expanded,
    first_outputs,
    in_common_class,
    is_empty,
    is_scalar,
    is_vector,
    new_like,
    normalized,
    object_array,
    short_number,
    to_array,
    to_numeric,
)
from nntoolbox.plain.arrays.arguments import calling, integer
from nntoolbox.plain.arrays.maths import of_each
from nntoolbox.plain.expressions import Numbers

_LARGEST_FACTORIAL = 170
_LARGEST_SIEVED = 10**7
# No composite number below 2^64 passes Miller and Rabin's test for all of these.
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


def whole_numbers(value: Any, what: str, least: float = -math.inf) -> Matrix:
    """An array of Python's integers, which neither overflow nor round."""
    array, numbers = to_numeric(value, what), to_real(value, what)
    wrong = ~(np.isfinite(numbers) & (numbers >= least) & (numbers == np.floor(numbers)))
    if wrong.any():
        bound = f" of at least {least:g}" if math.isfinite(least) else ""
        raise ArgumentError(f"{what} must be whole numbers{bound}, got {short_number(numbers[wrong][0].item())}.")
    return object_array(map(int, array.real.ravel(order="F").tolist()), array.shape)


def is_count(value: Any) -> bool:
    """Whether this is one whole double from 0 to 2^53, as loops pass them."""
    return type(value) in (int, float) and 0 <= value <= 2**53 and value % 1 == 0


def _in_class_of(numbers: Any, *operands: Any) -> Any:
    """Python's integers in the class that the operands have in common. What no double holds is Inf."""
    dtype, exact = common_class(*map(to_numeric, operands)), np.asarray(numbers, object)
    if dtype.kind not in "iu":
        exact = np.where(exact > sys.float_info.max, math.inf, exact).astype(float)
    return normalized(cast_to(np.atleast_2d(exact), dtype))


def _pair(function: str, A: Any, B: Any, least: float = -math.inf) -> Any:
    if len({name for name in (class_of(A), class_of(B)) if name in INTEGERS}) > 1:
        raise ArgumentTypeError(f"{function}: integers must have one class, got {class_of(A)} and {class_of(B)}.")
    return expanded(function, *(whole_numbers(x, f"{function}: the arguments", least) for x in (A, B)))


def _euclid(a: int, b: int) -> tuple[int, int, int]:
    """The greatest common divisor g, and u and v with a u + b v = g."""
    last, present = (abs(a), 1, 0), (abs(b), 0, 1)
    while present[0]:
        times = last[0] // present[0]
        rest = last[0] - times * present[0], last[1] - times * present[1], last[2] - times * present[2]
        last, present = present, rest
    return last[0], last[1] * ((a > 0) - (a < 0)), last[2] * ((b > 0) - (b < 0))


@base_function("G U V", plain=calling("math.gcd", integer, integer, numbers=Numbers.INT))
def gcd(A: Any, B: Any, *, nargout: int = 1) -> Any:
    """The greatest common divisor, and the factors with A U + B V = G."""
    if nargout <= 1 and is_count(A) and is_count(B):
        return float(math.gcd(int(A), int(B)))
    found = np.frompyfunc(_euclid, 2, 3)(*_pair("gcd", A, B))
    return first_outputs("gcd", nargout, *(_in_class_of(part, A, B) for part in found[: max(nargout, 1)]))


@base_function("L", plain=calling("math.lcm", integer, integer, numbers=Numbers.INT))
def lcm(A: Any, B: Any) -> Any:
    """The least common multiple."""
    if is_count(A) and is_count(B):
        return float(math.lcm(int(A), int(B)))
    return _in_class_of(np.frompyfunc(math.lcm, 2, 1)(*_pair("lcm", A, B)), A, B)


_ROUNDINGS: dict[str, Callable[[Fraction], int]] = {
    "fix": math.trunc,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda x: math.trunc(x + Fraction(1 if x > 0 else -1, 2)),
}


@base_function("C")
def idivide(A: Any, B: Any, rounding: Any = "fix") -> Any:
    """The quotient of integers, rounded by ``"fix"``, ``"floor"``, ``"ceil"`` or ``"round"``."""
    name = choice("idivide", rounding, _ROUNDINGS)
    a, b = expanded("idivide", *(to_numeric(x, "idivide: an argument") for x in (A, B)))
    if common_class(a, b).kind not in "iu" or "c" in (a.dtype.kind, b.dtype.kind):
        raise ArgumentTypeError("idivide: one argument must have an integer class, and the other be real.")
    rounded = getattr(elementwise, name)
    return in_common_class(lambda x, y: to_array(rounded(x / y)), a, b, exact=lambda x, y: _ROUNDINGS[name](x / y))


@base_function("f", plain=of_each("scipy.special.factorial"))
def factorial(n: Any) -> Any:
    """The product of the numbers from 1 to each `n`."""
    if is_count(n) and n <= _LARGEST_FACTORIAL:
        return float(math.factorial(int(n)))
    counts = np.minimum(whole_numbers(n, "factorial: n", 0), _LARGEST_FACTORIAL + 1)
    return _in_class_of(np.frompyfunc(math.factorial, 1, 1)(counts), n)


def _items(function: str, v: Any) -> Matrix:
    if not (is_vector(v) or is_empty(v) or function == "perms"):
        raise SizeError(f"{function}: expected a number or a vector, got {describe(v)}.")
    return elements_of(v).ravel(order="F")


@base_function("C", plain=calling("math.comb", integer, integer, numbers=Numbers.INT))
def nchoosek(n: Any, k: Any) -> Any:
    """The number of ways to choose `k` of `n`, or for a vector the choices themselves as rows."""
    if is_count(n) and is_count(k) and k <= n <= 1000:
        return float(math.comb(int(n), int(k)))
    count = as_count(k, "nchoosek: k")
    if is_scalar(n):
        total = whole_numbers(n, "nchoosek: n", count).item()
        # Choosing this many, short of all but so many, overflows every class already.
        return _in_class_of(math.comb(total, min(count, total - count, 1100)), n, k)
    items = _items("nchoosek", n)
    shape = math.comb(len(items), count), count
    check_size(shape, "nchoosek: the result")
    return new_like(n, items[np.array(list(itertools.combinations(range(len(items)), count)), int).reshape(shape)])


@base_function("P")
def perms(v: Any) -> Any:
    """All the orders of a vector's elements as rows, the reversed one first."""
    items = _items("perms", v)
    check_size([math.factorial(min(len(items), 20)), len(items)], "perms: the result")
    return new_like(v, items[::-1][np.array(list(itertools.permutations(range(len(items)))), int)])


def _sieve(limit: int) -> Matrix:
    """Which of the numbers from 0 to `limit` are prime."""
    check_size([limit], "The table of primes")
    is_prime = np.ones(limit + 1, bool)
    is_prime[:2] = False
    for k in range(2, math.isqrt(limit) + 1):
        if is_prime[k]:
            is_prime[k * k :: k] = False
    return is_prime


@base_function("p")
def primes(n: Any) -> Any:
    """The primes up to `n`."""
    if not (limit := as_number(n, "primes: n")) < math.inf:
        raise ArgumentError(f"primes: n must be finite, got {short_number(limit)}.")
    return normalized(cast_to(np.flatnonzero(_sieve(int(max(limit, 0))))[np.newaxis], to_numeric(n).dtype))


def _is_prime(n: int) -> bool:
    if n < 2 or any(n % witness == 0 for witness in _WITNESSES):
        return n in _WITNESSES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(pow(w, odd, n) == 1 or any(pow(w, odd << k, n) == n - 1 for k in range(twos)) for w in _WITNESSES)


@base_function("tf")
def isprime(X: Any) -> Any:
    """Which numbers are prime."""
    numbers = whole_numbers(X, "isprime: the numbers", 0)
    if (greatest := numbers.max(initial=0)) <= min(1000 * numbers.size, _LARGEST_SIEVED):
        return normalized(_sieve(greatest)[numbers.astype(int)])
    return normalized(np.vectorize(_is_prime, [bool])(numbers))
