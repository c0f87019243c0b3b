"""Whole parts and remainders, in which Python and MATLAB differ over halves and signs."""

import ast

from nntoolbox.core.source import PRODUCT, SUM
from nntoolbox.plain.arrays.arguments import arithmetic, spelling, taken, whole
from nntoolbox.plain.calls import Call, PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, broadcast, call, common_numbers, infix, number
from nntoolbox.plain.seen import Held


def _tree(value: Expr) -> ast.expr:
    return ast.parse(value.text, mode="eval").body


def _is_never_negative(node: ast.expr, names_are_counts: bool = False) -> bool:
    match node:
        case ast.Constant() | ast.Subscript(ast.Attribute(attr="shape")) | ast.Attribute(attr="size"):
            return True
        case ast.Call(ast.Name("len" | "abs" | "rand") | ast.Attribute(attr="abs" | "sqrt" | "exp" | "count_nonzero")):
            return True
        case ast.Call(ast.Attribute(owner, "ravel")):
            return _is_never_negative(owner)
        case ast.BinOp(left, ast.Add() | ast.Mult() | ast.Div(), right):
            return _is_never_negative(left, names_are_counts) and _is_never_negative(right, names_are_counts)
    return names_are_counts and isinstance(node, ast.Name)


def _is_share_of_a_count(value: Expr) -> bool:
    """Such as ``0.7 * n``."""
    is_positive_number = value.held is Held.NUMBER and value.seen is not None and value.seen.low > 0
    return is_positive_number and not value.is_name and _is_never_negative(_tree(value), names_are_counts=True)


def _is_drawn(node: ast.expr) -> bool:
    """Whether it varies with a draw from a continuous distribution, and so does not fall on a half."""
    match node:
        case ast.Call(ast.Name("rand" | "randn")):
            return True
        case ast.Call(ast.Attribute(owner, "ravel")):
            return _is_drawn(owner)
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right):
            return _is_drawn(left) or _is_drawn(right)
    return False


def _fits_an_int(given: Call, value: Expr) -> bool:
    """A number becomes an `int`, since it is mostly a count or an index, unless it was ever infinite or NaN."""
    return (
        value.held is Held.NUMBER and not given.is_careful and all(not seen or seen.is_whole for seen in given.results)
    )


def _rounded(given: Call, value: Expr, on_array: str, on_number: str) -> Expr:
    if value.numbers is Numbers.INT:
        return value
    if _fits_an_int(given, value):
        return call(spelling(given, on_number), value, held=Held.NUMBER, numbers=Numbers.INT)
    return call(on_array, value, held=value.held, numbers=value.numbers)


def rounding(on_array: str, on_number: str) -> PlainForm:
    return lambda given: _rounded(given, arithmetic(*taken(given, 1)), on_array, on_number)


def _half_further_out(given: Call, value: Expr) -> tuple[Expr, bool]:
    """The value moved away from zero by a half, and whether that is always upwards."""
    is_upwards = _is_never_negative(_tree(value)) or (_is_share_of_a_count(value) and not given.is_careful)
    if not is_upwards:
        value = given.named(value, "unrounded")
    half = number(0.5) if is_upwards else call("np.copysign", "0.5", value)
    return infix(value, "+", half, SUM, value.held, Numbers.FLOAT), is_upwards


def round_form(given: Call) -> Expr:
    """Python rounds halves to the even number, and MATLAB away from zero. Counts and measurements may have halves."""
    value, *digits = map(arithmetic, taken(given, 1, 2))
    if digits:
        return _to_digits(given, value, whole(digits[0]))
    is_continuous = _is_drawn(_tree(value)) or bool(value.seen and value.seen.is_continuous)
    if value.numbers is Numbers.INT or (is_continuous and not given.is_careful):
        return _rounded(given, value, "np.round", "round")
    moved, is_upwards = _half_further_out(given, value)
    return _rounded(given, moved, "np.floor", "math.floor") if is_upwards else _rounded(given, moved, "np.trunc", "int")


def _to_digits(given: Call, value: Expr, digits: int) -> Expr:
    if given.is_careful or digits < 0:
        raise NotPlain
    if value.seen and value.seen.is_continuous:
        return call("np.round", value, number(digits), held=value.held)
    scale = number(10**digits)
    moved, _ = _half_further_out(given, infix(value, "*", scale, PRODUCT, value.held, value.numbers))
    return infix(call("np.trunc", moved), "/", scale, PRODUCT, value.held, Numbers.FLOAT)


def remainder_form(has_sign_of_divisor: bool) -> PlainForm:
    def form(given: Call) -> Expr:
        (left, right), held = broadcast(*map(arithmetic, taken(given, 2)))
        is_whole = right.numbers is Numbers.INT or bool(right.seen and right.seen.is_whole)
        is_a_turn = "np.pi" in right.text and not given.is_careful
        # MATLAB allows for round-off in a fraction, and has a remainder by zero.
        if not (is_whole or is_a_turn) or right.literal == 0 or (right.seen and right.seen.low <= 0 <= right.seen.high):
            raise NotPlain
        numbers = common_numbers([left, right])
        is_position = bool(given.names[0]) and given.unsettled[0].plus == 1
        if has_sign_of_divisor or (
            (is_position or _is_never_negative(_tree(left))) and _is_never_negative(_tree(right))
        ):
            return infix(left, "%", right, PRODUCT, held, numbers)
        return call("np.fmod", left, right, held=held, numbers=numbers)

    return form
