"""Operators: Python's own where they are proven to mean the same, and otherwise MATLAB's functions."""

from nntoolbox.core.kinds import (
    ANY,
    AS_ARRAY,
    AS_FLOAT,
    AS_INT,
    LOGICAL,
    LOGICALS,
    REALS,
    Kind,
    bounds,
    broadcast,
)
from nntoolbox.core.source import AND, ATOM, BIT_AND, BIT_OR, COMPARISON, NOT, OR, POWER, PRODUCT, SIGN, SUM
from nntoolbox.core.threads import LARGE_PRODUCT
from nntoolbox.translator.emit.code import Code, infix
from nntoolbox.translator.emit.scope import Scope, expression, value
from nntoolbox.translator.inference.results import MAX_WHOLE, is_exact_in_integers
from nntoolbox.translator.syntax.tree import Binary, Index, Node, Unary, walk

_ELEMENTWISE = {
    "+": ("plus", "+", SUM),
    "-": ("minus", "-", SUM),
    ".*": ("times", "*", PRODUCT),
    "./": ("rdivide", "/", PRODUCT),
    ".^": ("power", "**", POWER),
}
_COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "~=": "ne"}
_MATRIX = {"*": "mtimes", "/": "mrdivide", "\\": "mldivide", "^": "mpower", ".\\": "ldivide"}


@expression.register
def _binary(node: Binary, scope: Scope) -> Code:
    operator = node.operator
    if operator in ("&&", "||"):
        left, right = (_truth(value(side, scope), scope, "scalar_is_true") for side in (node.left, node.right))
        return _connected(operator[0], left, right)
    left, right = scope.before(value(node.left, scope), node.right), value(node.right, scope)
    if operator in _COMPARISONS:
        return _compared(operator, left, right, scope)
    if operator in ("&", "|"):
        return _combined(operator, left, right, scope)
    a, b = left.kind.shape == (1, 1), right.kind.shape == (1, 1)
    if {"*": a or b, "/": b, "^": a and b}.get(operator):
        operator = "." + operator
    if operator in _ELEMENTWISE:
        return _elementwise(operator, left, right, scope)
    return _matrix_operation(operator, left, right, scope)


def _elementwise(operator: str, left: Code, right: Code, scope: Scope) -> Code:
    function, symbol, level = _ELEMENTWISE[operator]
    a, b = left.kind, right.kind
    if not (a.is_numeric and b.is_numeric):
        return scope.call(function, left, right)
    kind = broadcast(a, b).within(*bounds(symbol, a, b))
    if symbol == "**":
        kind = kind._replace(real=kind.real and (a.low >= 0 or b.is_int))
    is_quicker = bool(scope.loops) and kind.is_array and symbol != "**"  # NumPy converts an int at each call.
    if is_quicker or not is_exact_in_integers(symbol, kind, a, b):
        if left.text.isdigit():
            return _elementwise(operator, _as_float(left, scope), right, scope)
        if right.text.isdigit() and symbol != "**":
            return _elementwise(operator, left, _as_float(right, scope), scope)
        if not is_quicker and a.is_scalar and a.is_real and symbol != "**":
            return _elementwise(operator, _as_float(left, scope), right, scope)
    # Only the functions make complex numbers real again once they have no imaginary part.
    if not (a.is_real and b.is_real and _is_same_in_python(symbol, kind, a, b)):
        return scope.call(function, left, right, kind=kind.sized(*kind.shape))
    if kind.forms & AS_INT and (symbol == "/" or (symbol == "**" and b.low < 0)):
        kind = kind._replace(forms=(kind.forms & ~AS_INT if symbol == "/" else kind.forms) | AS_FLOAT)
    return infix(left, symbol, right, level, kind)


def _as_float(scalar: Code, scope: Scope) -> Code:
    text = f"{scalar.text}.0" if scalar.text.isdigit() else f"{scope.names.builtin('float')}({scalar.text})"
    return Code(text, scalar.kind._replace(forms=AS_FLOAT))


def _is_same_in_python(symbol: str, result: Kind, a: Kind, b: Kind) -> bool:
    if symbol == "/":
        return result.is_numpy or b.low > 0 or b.high < 0
    if symbol == "**":
        is_small = max(-a.low, a.high) <= 2**13 and b.is_int and 0 <= b.low <= b.high <= 3
        is_bounded = is_small or (result.low > 0 and result.high <= MAX_WHOLE)
        return result.real and (result.is_numpy or is_bounded)
    return is_exact_in_integers(symbol, result, a, b)


def _matrix_operation(operator: str, left: Code, right: Code, scope: Scope) -> Code:
    a, b = left.kind, right.kind
    if not (a.is_numeric and b.is_numeric):
        return scope.call(_MATRIX[operator], left, right)
    kind = REALS._replace(real=a.real and b.real and (operator != "^" or b.is_int))
    if operator == "*" and ((a.is_many and b.is_many) or (a.columns is not None and a.columns == b.rows)):
        kind = kind.sized(a.rows, b.columns)
        is_large = (a.rows or 1) * (a.columns or b.rows or 1) * (b.columns or 1) >= LARGE_PRODUCT  # mtimes shares it
        if a.is_array and b.is_array and a.is_real and b.is_real and not is_large:
            product = infix(left, "@", right, PRODUCT, kind._replace(forms=AS_ARRAY))
            if scope.loops:  # On small arrays, dot takes a third of the time.
                product = Code(f"{left.at(ATOM)}.dot({right.text})", product.kind)
            return Code(f"{product.at(ATOM)}.item()", kind) if kind.is_scalar else product
    return scope.call(_MATRIX[operator], left, right, kind=kind)


def _logicals(a: Kind, b: Kind, by_python: bool) -> Kind:
    if not (a.is_numeric and b.is_numeric):
        return ANY
    both = broadcast(a, b)
    kind = LOGICALS.sized(*both.shape)
    return kind._replace(forms=AS_ARRAY if both.is_array else kind.forms | both.forms & AS_ARRAY) if by_python else kind


def _compared(operator: str, left: Code, right: Code, scope: Scope) -> Code:
    a, b = left.kind, right.kind
    if all(kind.is_numeric and (kind.real or operator in ("==", "~=")) for kind in (a, b)):
        return infix(left, operator.replace("~", "!"), right, COMPARISON, _logicals(a, b, by_python=True))
    return scope.call(_COMPARISONS[operator], left, right, kind=_logicals(a, b, by_python=False))


def _combined(operator: str, left: Code, right: Code, scope: Scope) -> Code:
    if left.kind.family == right.kind.family == "logical":
        level = BIT_AND if operator == "&" else BIT_OR
        return infix(left, operator, right, level, _logicals(left.kind, right.kind, by_python=True))
    kind = _logicals(left.kind, right.kind, by_python=False)
    return scope.call("and_" if operator == "&" else "or_", left, right, kind=kind)


def _connected(operator: str, left: Code, right: Code) -> Code:
    return infix(left, "and", right, AND, LOGICAL) if operator == "&" else infix(left, "or", right, OR, LOGICAL)


def _truth(code: Code, scope: Scope, test: str = "is_true") -> Code:
    if code.kind.is_scalar and code.kind.family == "logical" and not code.kind.unset:
        return code
    if code.kind.is_int and not code.kind.unset:
        constant = code.text.isdigit() and str(bool(int(code.text)))
        return Code(constant, LOGICAL) if constant else infix(code, "!=", Code("0"), COMPARISON, LOGICAL)
    return scope.call(test, code, kind=LOGICAL)


def condition(node: Node, scope: Scope) -> Code:
    """The test of ``if`` or ``while``, in which ``&`` and ``|`` stop early as ``&&`` and ``||`` do."""
    return scope.context.tested(node, _truth(_tested(node, scope), scope))


def _tested(node: Node, scope: Scope) -> Code:
    if not (isinstance(node, Binary) and node.operator in ("&", "|")):
        return value(node, scope)
    if node.operator == "&":
        return _connected("&", *(_truth(_tested(side, scope), scope) for side in (node.left, node.right)))
    left = _tested(node.left, scope) if _is_or(node.left) else value(node.left, scope)
    if left.kind.is_scalar:
        return _connected("|", _truth(left, scope), _truth(_tested(node.right, scope), scope))
    right = value(node.right, scope)
    if any(isinstance(part, Index) for part in walk(node.right)):
        return scope.call("either", left, f"lambda: {right.text}")
    return _combined("|", left, right, scope)


def _is_or(node: Node) -> bool:
    """Whether it is made of ``|`` alone; an ``&`` inside one must keep its elements."""
    return (
        isinstance(node, Binary)
        and node.operator == "|"
        and not any(isinstance(part, Binary) and part.operator == "&" for part in walk(node))
    )


@expression.register
def _unary(node: Unary, scope: Scope) -> Code:
    operand = value(node.operand, scope)
    kind = operand.kind
    if node.operator in ("'", ".'"):
        return _transposed(operand, node.operator == "'" and not kind.real and kind.family != "cell", scope)
    if node.operator == "~":
        if kind.family == "logical" and kind.is_array:
            return Code(f"~{operand.at(SIGN)}", kind, SIGN)
        if kind.is_int or (kind.family == "logical" and kind.is_scalar):
            return Code(f"not {operand.at(NOT)}", LOGICAL, NOT)
        return scope.call("not_", operand, kind=LOGICALS.sized(*kind.shape) if kind.is_numeric else ANY)
    if node.operator == "-":
        kind = kind.within(-kind.high, -kind.low)
    if kind.is_double and node.operator == "+":
        return operand
    if kind.is_real:
        negated = Code(f"-{operand.at(SIGN)}", kind, SIGN)
        if not (kind.forms & AS_INT and kind.low <= 0 <= kind.high):
            return negated
        if kind.is_scalar:  # Python's integers have no -0.
            return Code(f"-{_as_float(operand, scope).text}", kind._replace(forms=AS_FLOAT), SIGN, as_integer=negated)
    kind = kind._replace(family="double").sized(*kind.shape) if kind.is_numeric else ANY
    return scope.call("uminus" if node.operator == "-" else "uplus", operand, kind=kind)


def _transposed(operand: Code, conjugate: bool, scope: Scope) -> Code:
    kind = operand.kind
    if not conjugate and kind.is_scalar:
        return operand
    if not conjugate and (kind.is_array or kind.family == "cell"):
        flipped = kind._replace(rows=kind.columns, columns=kind.rows)
        return Code(f"{operand.at(ATOM)}.T", flipped, shares=operand.shares)
    return scope.call("ctranspose" if conjugate else "transpose", operand, kind=kind.sized(kind.columns, kind.rows))
