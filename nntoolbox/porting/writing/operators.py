"""Operators and conditions."""

import re

from nntoolbox.core.source import AND, ATOM, BIT_AND, BIT_OR, COMPARISON, NOT, OR, POWER, PRODUCT, SIGN, SUM
from nntoolbox.plain.arrays.images import bytes_as_numbers
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    added,
    as_arithmetic,
    as_float,
    broadcast,
    call,
    common_numbers,
    elementwise,
    held_as,
    infix,
    number,
    settled,
)
from nntoolbox.plain.formats import short_number
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held
from nntoolbox.plain.text import joined, pieces_of
from nntoolbox.porting.writing.counting import count_test
from nntoolbox.porting.writing.writer import Care, Writer, plain
from nntoolbox.translator.emit.operators import condition as exact_condition
from nntoolbox.translator.syntax.tree import (
    Binary,
    Node,
    Unary,
)

_ELEMENTWISE = {"+": ("+", SUM), "-": ("-", SUM), ".*": ("*", PRODUCT), "./": ("/", PRODUCT), ".^": ("**", POWER)}
_OPPOSITES = {" == ": " != ", " is not ": " is "}
_COMPARISONS = {"<": "<", "<=": "<=", ">": ">", ">=": ">=", "==": "==", "~=": "!="}


@plain.register
def _binary(node: Binary, writer: Writer) -> Expr:
    if node.operator in ("&&", "||"):
        return _connected(node, writer)
    if test := count_test(node, writer):
        return test
    seen = writer.seen(node)
    if seen and seen.classes == {"string"} and node.operator == "+":
        parts = (writer.value(side) for side in (node.left, node.right))
        is_careful = writer.care is Care.CAREFUL
        groups = ([short_number(part, is_careful)] if part.held is Held.NUMBER else pieces_of(part) for part in parts)
        return joined(piece for group in groups for piece in group)
    if seen and not seen.is_numeric:
        raise NotPlain
    left, right = writer.unsettled(node.left), writer.unsettled(node.right)
    if shifted := _shifted(node.operator, left, right):
        return shifted
    if node.operator in _COMPARISONS:
        return _compared(_COMPARISONS[node.operator], bytes_as_numbers(left), bytes_as_numbers(right))
    left, right = settled(left), settled(right)
    if node.operator in ("&", "|"):
        return _combined(node.operator, left, right)
    is_number = left.held is Held.NUMBER, right.held is Held.NUMBER
    if {"*": any(is_number), "/": is_number[1], "^": all(is_number)}.get(node.operator):
        return _elementwise(f".{node.operator}", left, right, writer)
    if node.operator in _ELEMENTWISE:
        return _elementwise(node.operator, left, right, writer)
    if writer.care is Care.CAREFUL and node.operator == "*":
        left, right = map(_contiguous, (left, right))
    return _matrix_operation(node.operator, left, right)


def _contiguous(value: Expr) -> Expr:
    """BLAS adds the elements of a matrix's column in another order than those of a vector."""
    return value.then(".copy()")._replace(seen=value.seen) if value.held in VECTORS and value.shares else value


def _shifted(operator: str, left: Expr, right: Expr) -> Expr | None:
    """An integer plus a constant, which is kept open so that ``x(k + 1)`` can become ``x[k]``."""
    if operator == "+" and type(left.literal) is int and right.literal is None:
        left, right = right, left
    if operator in "+-" and type(right.literal) is int and left.literal is None and left.numbers is Numbers.INT:
        is_open = left.held in NUMBERS and (left.plus or right.literal < 10)
        return (
            added(
                left._replace(items=(), as_list=None, as_matrix=None),
                right.literal if operator == "+" else -right.literal,
            )
            if is_open
            else None
        )
    if operator == "+" and left.numbers is right.numbers is Numbers.INT and (left.plus or right.plus):
        (a, b), held = broadcast(left._replace(plus=0), right._replace(plus=0))
        return infix(a, "+", b, SUM, held, Numbers.INT)._replace(plus=left.plus + right.plus)
    return None


def _elementwise(operator: str, left: Expr, right: Expr, writer: Writer) -> Expr:
    symbol, level = _ELEMENTWISE[operator]
    if left.numbers is right.numbers is Numbers.BOOL or (left.numbers is Numbers.BOOL and symbol == "**"):
        left = as_arithmetic(left)
    numbers = Numbers.FLOAT if symbol == "/" else common_numbers([left, right])
    if (
        symbol == "**"
        and numbers is not Numbers.FLOAT
        and not (isinstance(right.literal, int) and 0 <= right.literal <= 4)
    ):
        # NumPy's integers take no negative power, and overflow.
        left, numbers = (
            (left, Numbers.MIXED)
            if left.literal is not None and right.held is Held.NUMBER
            else (as_float(left), Numbers.FLOAT)
        )
    may_overflow = symbol in ("*", "**") and left.held in ARRAYS and left.seen is None and right.seen is None
    is_careful = writer.care is Care.CAREFUL and not (
        symbol != "**" and _is_small_count(left) and _is_small_count(right)
    )
    if (is_careful or (may_overflow and right.literal is None)) and numbers is not Numbers.FLOAT:
        left, numbers = as_float(left), Numbers.FLOAT
    if is_careful and left.held is right.held is Held.NUMBER and symbol == "/" and _may_be_zero(right):
        return call("np.divide", left, right, held=Held.NUMBER)  # Python's own numbers refuse to be divided by zero.
    return _of_each(left, symbol, right, level, numbers)


def _is_small_count(value: Expr) -> bool:
    """Such integers give what doubles do: no overflow, and no zero that would have had a sign."""
    if isinstance(value.literal, int):
        return 0 < value.literal < 2**20
    return bool(value.seen and value.seen.is_whole and 0 < value.seen.low <= value.seen.high < 2**20)


def _may_be_zero(value: Expr) -> bool:
    return not (value.literal or (value.seen and (value.seen.low > 0 or value.seen.high < 0)))


def _of_each(left: Expr, symbol: str, right: Expr, level: int, numbers: Numbers) -> Expr:
    return elementwise(lambda pair, held: infix(pair[0], symbol, pair[1], level, held, numbers), left, right)


def _matrix_operation(operator: str, left: Expr, right: Expr) -> Expr:
    if not {left.held, right.held} <= NUMBERS or max(left.dimensions, right.dimensions) > 2:
        raise NotPlain
    if operator == "*":
        return _product(as_arithmetic(left), right)
    is_square = bool(left.seen and left.seen.shapes and all(shape[0] == shape[1] for shape in left.seen.shapes))
    if operator == "\\" and left.held is Held.MATRIX and right.held in (Held.COLUMN, Held.MATRIX):
        solution = call("np.linalg.solve" if is_square else "np.linalg.lstsq", left, right, held=right.held)
        return solution if is_square else solution.then("[0]")
    if operator == "/" and right.held is Held.MATRIX and left.held in (Held.ROW, Held.MATRIX):
        return _transposed(_matrix_operation("\\", _transposed(right)._replace(seen=right.seen), _transposed(left)))
    if operator == "/" and left.held is right.held is Held.ROW:
        return _matrix_operation("\\", _transposed(right), _transposed(left))
    if operator == "\\" and left.held is right.held is Held.COLUMN:
        return call("np.linalg.lstsq", held_as(left, Held.MATRIX), right).then("[0].item()", Held.NUMBER)
    if operator == "^" and left.held is Held.MATRIX and isinstance(right.literal, int):
        return call("np.linalg.matrix_power", as_float(left), right, held=Held.MATRIX)
    raise NotPlain


def _product(left: Expr, right: Expr) -> Expr:
    numbers = common_numbers([left, right])
    if (left.held, right.held) == (Held.COLUMN, Held.ROW):
        return call("np.outer", left, right, held=Held.MATRIX, numbers=numbers)
    if left.held is Held.COLUMN:
        left = held_as(left, Held.MATRIX)
    if right.held is Held.ROW:
        right = held_as(right, Held.MATRIX)
    by_operands = {(True, True): Held.NUMBER, (True, False): Held.ROW, (False, True): Held.COLUMN}
    return infix(
        left,
        "@",
        right,
        PRODUCT,
        by_operands.get((left.held is Held.ROW, right.held is Held.COLUMN), Held.MATRIX),
        numbers,
    )


def _tested(value: Expr) -> Expr:
    """The value where it only matters whether it is zero."""
    return Expr(value.as_test, Held.NUMBER, numbers=Numbers.BOOL) if value.as_test else value


def _status_test(symbol: str, status: Expr, code: Expr) -> Expr | None:
    if status.as_test and code.literal == 0 and symbol in ("==", "!=", ">"):
        test, is_negated = status.as_test, symbol == "=="
    elif symbol in ("==", "!=") and (tests := [test for value, test in status.codes if value == code.literal]):
        test, is_negated = tests[0], symbol == "!="
    else:
        return None
    return Expr(f"not {test}" if is_negated else test, Held.NUMBER, NOT if is_negated else ATOM, Numbers.BOOL)


def _compared(symbol: str, left: Expr, right: Expr) -> Expr:
    if test := _status_test(symbol, left, right):
        return test
    if left.held is right.held is Held.TEXT and symbol in ("==", "!="):
        return infix(left, symbol, right, COMPARISON, Held.NUMBER, Numbers.BOOL)
    if left.plus and (left.plus == right.plus or type(right.literal) is int):
        left, right = left._replace(plus=0), added(right, -left.plus)
    elif left.plus == 1 and symbol in ("<=", ">") and right.numbers is Numbers.INT and not right.plus:
        left, symbol = left._replace(plus=0), "<" if symbol == "<=" else ">="
    return _of_each(settled(left), symbol, settled(right), COMPARISON, Numbers.BOOL)


def _as_logical(value: Expr) -> Expr:
    return value if value.numbers is Numbers.BOOL else _compared("!=", value, number(0))


def _combined(operator: str, left: Expr, right: Expr) -> Expr:
    left, right = _as_logical(left), _as_logical(right)
    if left.held is right.held is Held.NUMBER:
        return _joined_truths(operator, left, right)
    return _of_each(left, operator, right, BIT_AND if operator == "&" else BIT_OR, Numbers.BOOL)


def _joined_truths(operator: str, left: Expr, right: Expr) -> Expr:
    return infix(
        left, "and" if operator == "&" else "or", right, AND if operator == "&" else OR, Held.NUMBER, Numbers.BOOL
    )


def _connected(node: Binary, writer: Writer) -> Expr:
    left = _as_logical(_truth(node.left, writer))
    with writer.in_place():
        return _joined_truths(node.operator[0], left, _as_logical(_truth(node.right, writer)))


def _truth(node: Node, writer: Writer) -> Expr:
    """What ``if`` makes of a value: there are elements, and none is zero."""
    if isinstance(node, Binary) and node.operator == "&":
        return _connected(node, writer)
    value = _tested(writer.value(node))
    if value.held is Held.NUMBER:
        return Expr("True", Held.NUMBER, numbers=Numbers.BOOL) if value.literal else value
    if value.held not in ARRAYS or (value.seen and value.seen.has_empty):
        raise NotPlain
    return call("np.all", value, held=Held.NUMBER, numbers=Numbers.BOOL)


def condition(node: Node, writer: Writer) -> str:
    with writer.in_place():
        try:
            if writer.care is not Care.EXACT:
                return _truth(node, writer).text
        except NotPlain:
            pass
        with writer.in_exact_form(node):
            return exact_condition(node, writer.scope).text


@plain.register
def _unary(node: Unary, writer: Writer) -> Expr:
    if node.operator in ("'", ".'"):
        operand = writer.unsettled(node.operand)
        return _transposed(operand._replace(plus=0))._replace(plus=operand.plus)
    operand = writer.value(node.operand)
    if operand.held not in NUMBERS:
        raise NotPlain
    if node.operator == "~":
        symbols = re.findall(r" (?:[<>=!]=?|in|is not|is) ", operand.text) if operand.level == COMPARISON else []
        if len(symbols) == 1 and symbols[0] in _OPPOSITES:
            return Expr(
                operand.text.replace(symbols[0], _OPPOSITES[symbols[0]]), operand.held, COMPARISON, Numbers.BOOL
            )
        if operand.held is Held.NUMBER:
            return Expr(f"not {_tested(operand).at(NOT)}", Held.NUMBER, NOT, Numbers.BOOL)
        if operand.numbers is Numbers.BOOL:
            return Expr(f"~{operand.at(SIGN)}", operand.held, SIGN, Numbers.BOOL)
        return _compared("==", operand, number(0))
    operand = as_float(operand) if writer.care is Care.CAREFUL and not operand.literal else as_arithmetic(operand)
    if node.operator == "+":
        return operand
    literal = -operand.literal if isinstance(operand.literal, int | float) else None
    return Expr(
        f"-{operand.at(SIGN)}", operand.held, SIGN, operand.numbers, literal=literal, is_picked=operand.is_picked
    )


def _transposed(value: Expr) -> Expr:
    if value.held is Held.NUMBER:
        return value
    if value.held in VECTORS:
        flipped = Held.ROW if value.held is Held.COLUMN else Held.COLUMN
        as_matrix = value.as_matrix and f"{value.as_matrix}.T"
        return value._replace(held=flipped, as_matrix=as_matrix, matrix_level=ATOM, seen=None)
    if value.held is Held.MATRIX or (value.seen and value.seen.holders == {"Cell"}):
        return value.then(".T", view=True)
    raise NotPlain
