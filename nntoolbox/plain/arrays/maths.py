"""Functions of each element."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from nntoolbox.core.source import COMPARISON, POWER, PRODUCT
from nntoolbox.plain.arrays.arguments import (
    arithmetic,
    form_of_handle,
    is_integer_array,
    is_logical,
    numeric,
    spelling,
    taken,
)
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_float,
    as_int,
    broadcast,
    call,
    common_numbers,
    elementwise,
    infix,
    number,
)
from nntoolbox.plain.seen import Held


def of_each(function: str, count: int = 1, numbers: Numbers | None = Numbers.FLOAT, on_number: str = "") -> PlainForm:
    """With `numbers` None, they are the arguments'. `on_number` may differ from `function` in the last bit."""

    def form(given: Call) -> Expr:
        def called(operands: list[Expr], held: Held) -> Expr:
            name = on_number if on_number and given.is_careful and held is Held.NUMBER else function
            return call(spelling(given, name), *operands, held=held, numbers=numbers or common_numbers(operands))

        return elementwise(called, *map(arithmetic, taken(given, count)))

    return form


def of_ufunc(on_array: Callable[..., Any], on_number: Callable[..., Any] | None) -> PlainForm | None:
    """The form of a function that is one of NumPy's on real arrays, and perhaps one of `math`'s on a number."""
    ufunc = inspect.unwrap(on_array)
    if not isinstance(ufunc, np.ufunc):
        return None
    in_math = f"math.{on_number.__name__}" if on_number and on_number.__module__ == "math" else ""
    numbers = Numbers.BOOL if "d->?" in ufunc.types else Numbers.FLOAT if "l->l" not in ufunc.types else None
    return of_each(f"np.{ufunc.__name__}", ufunc.nin, numbers, in_math)


def composed(outer: str, inner: str) -> PlainForm:
    def form(given: Call) -> Expr:
        value = arithmetic(*taken(given, 1))
        return call(outer, call(inner, value), held=value.held)

    return form


def reciprocal(function: str) -> PlainForm:
    def form(given: Call) -> Expr:
        value = arithmetic(*taken(given, 1))
        return Expr(f"1 / {function}({value.text})", value.held, PRODUCT)

    return form


def _is_complex(value: Expr) -> bool:
    return bool(value.seen and "complex" in value.seen.classes and value.seen.classes <= {"complex", "double"})


def real_valued(function: str) -> PlainForm:
    """A function that makes real numbers of complex ones too."""

    def form(given: Call) -> Expr:
        (value,) = taken(given, 1)
        if _is_complex(value):
            return call(function, value)
        value = arithmetic(value)
        name = "abs" if function == "np.abs" and value.held is Held.NUMBER else function
        numbers = Numbers.FLOAT if function == "np.angle" else value.numbers
        made = call(name, value, held=value.held, numbers=numbers)
        return made._replace(shares=value.shares) if function == "np.real" else made

    return form


def double_form(given: Call) -> Expr:
    (value,) = taken(given, 1)
    if is_integer_array(value) and value.text.endswith("[:, None]"):
        return Expr(f"{value.text.removesuffix('[:, None]')}.astype(float)", Held.COLUMN)
    if is_integer_array(value):
        return value.then(".astype(float)", Held.MATRIX, Numbers.FLOAT)
    if not is_logical(numeric(value)):
        return value
    if value.held is Held.NUMBER:
        return call("float", value, held=Held.NUMBER)
    return value.then(".astype(float)", numbers=Numbers.FLOAT)


def logical_form(given: Call) -> Expr:
    value = numeric(*taken(given, 1))
    if value.numbers is Numbers.BOOL:
        return value
    return infix(value, "!=", number(0), COMPARISON, value.held, Numbers.BOOL)


def unchanged(given: Call) -> Expr:
    return numeric(*taken(given, 1))


def operator_form(symbol: str, level: int) -> PlainForm:
    """An elementwise operator that is called by its name."""

    def form(given: Call) -> Expr:
        (left, right), held = broadcast(*map(arithmetic, taken(given, 2)))
        if level == POWER:  # NumPy's integers take no negative power, and overflow.
            left = as_float(left)
        numbers = Numbers.FLOAT if symbol == "/" else common_numbers([left, right])
        return infix(left, symbol, right, level, held, Numbers.BOOL if level == COMPARISON else numbers)

    return form


def bsxfun_form(given: Call) -> Written:
    """NumPy broadcasts by itself, so this is the call of the function."""
    function, *operands = taken(given, 3)
    form = form_of_handle(given, function)
    if form is None:
        raise NotPlain
    return form(replace(given, arguments=operands, unsettled=operands, names=given.names[1:]))


def normal_form(name: str) -> PlainForm:
    def form(given: Call) -> Expr:
        operands, held = broadcast(*taken(given, 1, 3))
        return call(f"{given.imported('scipy.stats', 'norm')}.{name}", *operands, held=held)

    return form


def bitwise(function: str) -> PlainForm:
    def form(given: Call) -> Expr:
        operands, held = broadcast(*(as_int(numeric(value)) for value in taken(given, 2)))
        return call(function, *operands, held=held, numbers=Numbers.INT)

    return form
