"""Operators and elementwise functions, by MATLAB's names for them."""

import ast
from typing import TypeAlias

from nntoolbox.translator.compiling.scope import Scope
from nntoolbox.translator.compiling.values import Operand, Value

Argument: TypeAlias = ast.AST | Operand

_TESTS_OF_ONE = ("isnan", "isinf", "isfinite", "logical", "not_")
_TESTS_OF_TWO = ("eq", "ne", "lt", "le", "gt", "ge", "and_", "or_", "xor")
OF_ONE = (
    "uminus", "abs", "sign", "floor", "ceil", "fix", "round", "sqrt", "exp", "log", "log2", "log10", "sin", "cos",
    "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "hardlim", "hardlims", "logsig", "tansig", "radbas",
    "poslin", "satlins", *_TESTS_OF_ONE,
)  # fmt: skip
OF_TWO = ("plus", "minus", "times", "rdivide", "power", "mod", "rem", "atan2", *_TESTS_OF_TWO)

_SYMBOLS = {"plus": "+", "minus": "-", "times": "*", "rdivide": "/"}
_SYMBOLS |= {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}


def elementwise(name: str, scope: Scope, *arguments: Argument) -> Value:
    values, is_logical = [scope.value(argument) for argument in arguments], name in _TESTS_OF_ONE + _TESTS_OF_TWO
    if any(value.is_matrix for value in values):
        return scope.made(f"each_{name}", *(scope.matrix(value).code for value in values), is_logical=is_logical)
    numbers = [scope.number(value) for value in values]
    if name in _SYMBOLS or name == "uminus":
        return Value(f"(-{numbers[0]})" if name == "uminus" else f"({_SYMBOLS[name].join(numbers)})", False, is_logical)
    return Value(f"one_{name}({', '.join(numbers)})", is_logical=is_logical)


def product(scope: Scope, left: Argument, right: Argument) -> Value:
    a, b = scope.value(left), scope.value(right)
    return scope.made("product", a.code, b.code) if a.is_matrix and b.is_matrix else elementwise("times", scope, a, b)


def transposed(scope: Scope, argument: Argument) -> Value:
    a = scope.value(argument)
    return scope.made("transposed", a.code, is_logical=a.is_logical) if a.is_matrix else a


def scalar(scope: Scope, argument: Argument) -> Value:
    """A value that must turn out to be 1 x 1."""
    a = scope.value(argument)
    if not a.is_matrix:
        return a
    return Value(f"({scope.number(a)} != 0)" if a.is_logical else scope.number(a), is_logical=a.is_logical)


def counted(code: str) -> Value:
    """A size, as the double that it is to a script."""
    return Value(f"float({code})")
