"""Operators and elementwise functions. Each is written for numbers, and `each_NAME` applies it to matrices."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import overload, register_jitable

from nntoolbox.functions import transfer
from nntoolbox.translator.compiling.kernels.memory import (
    Slot,
    data,
    kernel,
    numel,
    require,
    resized,
    spend,
    summing_kernel,
    table_of,
)
from nntoolbox.translator.compiling.layout import HandBack

# The further fuel for each element, of functions that NumPy has vector instructions for.
_TRANSCENDENTAL_FUEL, _FUEL_OF_TWO = 20, {"power": 5, "mod": 5, "rem": 5, "atan2": 20}
_NEARLY_HALF = math.nextafter(0.5, 0)


def _real(result: float, x: float) -> float:
    """NaN for a number that is not NaN stands for a complex result."""
    if math.isnan(result) and not math.isnan(x):
        raise HandBack
    return result


def _truth(x: float) -> bool:
    if math.isnan(x):
        raise HandBack
    return x != 0


def _power(x: float, y: float) -> Any:
    if x < 0 and y % 1 > 0:
        raise HandBack
    return x * x if y == 2 else x**y


def _remainder(x: float, y: float, result: float) -> float:
    """Unless the divisor is whole, the run-time forgives round-off. So it gets the cases in which that may matter."""
    if not (y != 0 and abs(x) < 2**52 and abs(y) < 2**52):
        raise HandBack
    if y != np.floor(y) and x != 0 and abs(x / y - np.rint(x / y)) <= 1e-14 * abs(x / y):
        raise HandBack
    return result


for _helper in (_real, _truth, _power, _remainder):
    register_jitable(error_model="numpy")(_helper)

_OF_ONE: dict[str, Callable[..., Any]] = {
    "uminus": lambda x: -x,
    "abs": lambda x: abs(x),
    "sign": lambda x: np.sign(x) + 0.0,
    "floor": lambda x: np.floor(x),
    "ceil": lambda x: np.ceil(x),
    "fix": lambda x: np.trunc(x),
    "round": lambda x: np.trunc(x + math.copysign(_NEARLY_HALF, x)),
    "sqrt": lambda x: _real(math.sqrt(x), x),
    "isnan": lambda x: math.isnan(x),
    "isinf": lambda x: math.isinf(x),
    "isfinite": lambda x: math.isfinite(x),
    "logical": lambda x: _truth(x),
    "not_": lambda x: not _truth(x),
    "hardlim": lambda x: x if math.isnan(x) else 1.0 * (x >= 0),
    "hardlims": lambda x: x if math.isnan(x) else 2.0 * (x >= 0) - 1,
}
_TRANSCENDENTAL: dict[str, Callable[..., Any]] = {
    "exp": lambda x: math.exp(x),
    "log": lambda x: _real(math.log(x), x),
    "log2": lambda x: _real(np.log2(x), x),
    "log10": lambda x: _real(math.log10(x), x),
    "sin": lambda x: math.sin(x),
    "cos": lambda x: math.cos(x),
    "tan": lambda x: math.tan(x),
    "asin": lambda x: _real(math.asin(x), x),
    "acos": lambda x: _real(math.acos(x), x),
    "atan": lambda x: math.atan(x),
    "sinh": lambda x: math.sinh(x),
    "cosh": lambda x: math.cosh(x),
    "tanh": lambda x: math.tanh(x),
    **{name: getattr(transfer, name).formula for name in ("logsig", "tansig", "radbas", "poslin", "satlins")},
}
_OF_TWO: dict[str, Callable[..., Any]] = {
    "plus": lambda x, y: x + y,
    "minus": lambda x, y: x - y,
    "times": lambda x, y: x * y,
    "rdivide": lambda x, y: x / y,
    "power": lambda x, y: _power(x, y),
    "mod": lambda x, y: _remainder(x, y, x % y),
    "rem": lambda x, y: _remainder(x, y, np.fmod(x, y)),
    "atan2": lambda x, y: math.atan2(x, y),
    "max": lambda x, y: x if x >= y or math.isnan(y) else y,
    "min": lambda x, y: x if x <= y or math.isnan(y) else y,
    "eq": lambda x, y: x == y,
    "ne": lambda x, y: x != y,
    "lt": lambda x, y: x < y,
    "le": lambda x, y: x <= y,
    "gt": lambda x, y: x > y,
    "ge": lambda x, y: x >= y,
    "and_": lambda x, y: _truth(x) & _truth(y),
    "or_": lambda x, y: _truth(x) | _truth(y),
    "xor": lambda x, y: _truth(x) ^ _truth(y),
    **{f"d{name}": getattr(transfer, name).da_dn for name in ("logsig", "tansig", "purelin")},
}


@kernel
def _expanded(m: int, n: int) -> int:
    require(m == n or min(m, n) == 1 or max(m, n) == 1)
    return n if m == 1 else m


def _apply(name: str, numbers: tuple[float, ...]) -> Any:
    """A function of the tables above. Kernels name it, since numba cannot cache one that closes over a function."""


@overload(_apply, prefer_literal=True, jit_options={"error_model": "numpy"})
def _applied(name, numbers):  # type: ignore[no-untyped-def]
    function = register_jitable(error_model="numpy")((_OF_ONE | _TRANSCENDENTAL | _OF_TWO)[name.literal_value])
    return lambda name, numbers: function(*numbers)


def _kernels_of_one(name: str, fuel: int) -> dict[str, Any]:
    def one(x: float) -> Any:
        return _apply(name, (x,))

    def each(out: Slot, a: Slot) -> Slot:
        spend(table_of(out), fuel * numel(a))
        y, x = resized(out, a.rows, a.columns), data(a)
        for k in range(numel(a)):
            y[k] = _apply(name, (x[k],))
        return out

    return {f"one_{name}": kernel(one, f"one_{name}"), f"each_{name}": kernel(each, f"each_{name}")}


def _kernels_of_two(name: str, fuel: int) -> dict[str, Any]:
    may_be_empty = name not in ("and_", "or_", "xor")  # These refuse NaN even then.

    def one(x: float, y: float) -> Any:
        return _apply(name, (x, y))

    def each(out: Slot, a: Slot, b: Slot) -> Slot:
        rows, columns = _expanded(a.rows, b.rows), _expanded(a.columns, b.columns)
        require(may_be_empty or rows * columns > 0 or numel(a) + numel(b) == 0)
        spend(table_of(out), fuel * rows * columns)
        z, x, y = resized(out, rows, columns), data(a), data(b)
        if a.rows == b.rows and a.columns == b.columns:
            for k in range(rows * columns):
                z[k] = _apply(name, (x[k], y[k]))
        elif numel(a) == 1 or numel(b) == 1:
            in_a, in_b = numel(a) != 1, numel(b) != 1
            for k in range(rows * columns):
                z[k] = _apply(name, (x[k * in_a], y[k * in_b]))
        else:
            for j in range(columns):
                for i in range(rows):
                    z[i + j * rows] = _apply(name, (_repeated(a, i, j), _repeated(b, i, j)))
        return out

    return {f"one_{name}": kernel(one, f"one_{name}"), f"each_{name}": kernel(each, f"each_{name}")}


@kernel
def _repeated(a: Slot, i: int, j: int) -> Any:
    """An element of a matrix that is repeated along its dimensions of length 1."""
    return data(a)[i * (a.rows != 1) + j * a.rows * (a.columns != 1)]


for _name in _OF_ONE | _TRANSCENDENTAL:
    globals().update(_kernels_of_one(_name, _TRANSCENDENTAL_FUEL * (_name in _TRANSCENDENTAL)))
for _name in _OF_TWO:
    globals().update(_kernels_of_two(_name, _FUEL_OF_TWO.get(_name, 0)))
_each_times = globals()["each_times"]


@summing_kernel
def dotted(x: Any, start: int, step: int, y: Any, first: int, count: int) -> float:
    total = 0.0
    for k in range(count):
        total += x[start + k * step] * y[first + k]
    return total


@kernel
def product(out: Slot, a: Slot, b: Slot) -> Slot:
    if numel(a) == 1 or numel(b) == 1:
        return _each_times(out, a, b)
    rows, inner, columns = a.rows, a.columns, b.columns
    require(inner == b.rows)
    z, x, y = resized(out, rows, columns), data(a), data(b)
    spend(table_of(out), rows * inner * columns)
    for j in range(columns):
        if rows < 16:
            for i in range(rows):
                z[i + j * rows] = dotted(x, i, rows, y, j * inner, inner)
            continue
        for i in range(rows):  # Long columns go by vector instructions.
            z[i + j * rows] = 0.0
        for k in range(inner):
            factor = y[k + j * inner]
            for i in range(rows):
                z[i + j * rows] += x[i + k * rows] * factor
    return out


@kernel
def is_true(a: Slot) -> bool:
    x, result = data(a), numel(a) > 0
    for k in range(numel(a)):
        result &= _truth(x[k])
    return bool(result)
