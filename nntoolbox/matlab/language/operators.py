"""MATLAB's operators as functions, for operands whose class or shape is not known beforehand."""

import operator
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import language_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.messages import warn
from nntoolbox.core.source import COMPARISON, POWER, PRODUCT, SUM
from nntoolbox.core.struct import Struct
from nntoolbox.core.threads import SMALL_PRODUCT, one_blas_thread, product
from nntoolbox.matlab.values import (
    MISSING,
    Matrix,
    String,
    StringArray,
    boxed,
    cast_to,
    common_class,
    elements_of,
    expanded,
    in_common_class,
    is_array,
    is_scalar,
    method_for,
    missing_strings,
    normalized,
    strings_of,
    to_array,
    to_numeric,
    to_strings,
    with_same_fields,
)
from nntoolbox.plain.arrays.maths import operator_form
from nntoolbox.plain.arrays.shapes import transpose_form

Operation = Callable[[Any, Any], Any]

_NUMBERS = frozenset({float, int, np.float64})
_STRINGS = frozenset({String, StringArray})


def _is_plain(value: Any) -> bool:
    """Whether NumPy's arithmetic on this value is MATLAB's: a real double of at most two dimensions."""
    if type(value) is np.ndarray:
        return value.dtype is FLOAT and value.ndim == 2
    return type(value) in _NUMBERS


def _mismatch(symbol: str, a: Matrix, b: Matrix, advice: str = "") -> SizeError:
    sizes = f"{shape_text(a.shape)} and {shape_text(b.shape)}"
    return SizeError(f"Matrix dimensions must agree for {symbol}, got {sizes}.{advice}")


def _operands(symbol: str, a: Any, b: Any) -> tuple[Matrix, Matrix]:
    what = f"An operand of {symbol}"
    return to_numeric(a, what), to_numeric(b, what)


def aligned(symbol: str, a: Any, b: Any) -> list[Matrix]:
    return expanded(symbol, *_operands(symbol, a, b))


def _on_strings(operation: Operation, a: Any, b: Any, symbol: str) -> Matrix:
    left, right = expanded(symbol, elements_of(to_strings(a)), elements_of(to_strings(b)))
    result: Matrix = operation(left, right)
    if (gaps := missing_strings(left) | missing_strings(right)).any():
        result[gaps] = boxed(MISSING if symbol == "+" else symbol == "~=")[0]
    return result


def _elementwise(symbol: str, operation: Operation, a: Any, b: Any) -> Any:
    if type(a) in _NUMBERS:
        if type(b) in _NUMBERS:
            return operation(float(a), float(b))
        if type(b) is np.ndarray and b.dtype is FLOAT and b.ndim == 2 and b.size > 1:
            return operation(float(a), b)
    if _is_plain(a) and _is_plain(b):
        return _by_numpy(symbol, operation, a, b)
    if type(a) is bool or type(b) is bool:
        return _elementwise(symbol, operation, *(float(x) if type(x) is bool else x for x in (a, b)))
    if own := method_for("operator", a, b):
        return own(symbol, a, b)
    return in_common_class(operation, *aligned(symbol, a, b), exact=operation)


@np.errstate(all="ignore")
def _by_numpy(symbol: str, operation: Operation, a: Any, b: Any) -> Any:
    try:
        result = operation(a, b)
    except ValueError:
        raise _mismatch(symbol, a, b) from None
    return result.item() if result.size == 1 else result


@language_function(plain=operator_form("+", SUM))
def plus(a: Any, b: Any) -> Any:
    """``a + b``. With text in double quotes, it joins."""
    if type(a) in _STRINGS or type(b) in _STRINGS:
        joined = _on_strings(operator.add, a, b, "+")
        return strings_of(joined.ravel(order="F"), joined.shape)
    return _elementwise("+", operator.add, a, b)


@language_function(plain=operator_form("-", SUM))
def minus(a: Any, b: Any) -> Any:
    """``a - b``."""
    return _elementwise("-", operator.sub, a, b)


@language_function(plain=operator_form("*", PRODUCT))
def times(a: Any, b: Any) -> Any:
    """``a .* b``."""
    return _elementwise(".*", operator.mul, a, b)


@language_function(plain=operator_form("/", PRODUCT))
def rdivide(a: Any, b: Any) -> Any:
    """``a ./ b``. Division by zero gives Inf or NaN."""
    if type(a) in _NUMBERS and type(b) in _NUMBERS and b:
        return float(a) / float(b)
    return _divided(a, b)


@np.errstate(all="ignore")
def _divided(a: Any, b: Any) -> Any:
    if _is_plain(a) and _is_plain(b):
        return _by_numpy("./", np.divide, a, b)
    if own := method_for("operator", a, b):
        return own("./", a, b)
    return in_common_class(np.divide, *aligned("./", a, b), exact=operator.truediv)


@language_function()
def ldivide(a: Any, b: Any) -> Any:
    r"""``a .\ b``."""
    return rdivide(b, a)


@language_function(plain=operator_form("**", POWER))
def power(a: Any, b: Any) -> Any:
    """``a .^ b``. A negative number to a fractional power is complex."""
    if type(b) is int and b == 2:
        return times(a, a)
    if type(a) in _NUMBERS and type(b) in _NUMBERS and 1e-9 < a < 1e9 and -30 < b < 30:
        return float(a) ** float(b)
    if own := method_for("operator", a, b):
        return own(".^", a, b)
    return in_common_class(_raised, *aligned(".^", a, b), exact=operator.pow)


def _raised(base: Matrix, exponent: Matrix) -> Any:
    if base.dtype.kind != "c" and exponent.dtype.kind != "c" and ((base < 0) & (exponent % 1 > 0)).any():
        base = base.astype(complex)
    return base**exponent


@language_function()
def uminus(a: Any) -> Any:
    """``-a``."""
    return -float(a) if type(a) in _NUMBERS else normalized(-a) if _is_plain(a) else times(a, -1)


@language_function()
def uplus(a: Any) -> Any:
    """``+a``, which turns logicals and characters into doubles."""
    return times(a, 1)


@language_function()
def mtimes(a: Any, b: Any) -> Any:
    """``a * b``: the matrix product, or the elementwise one if either is a scalar.

    >>> mtimes([1, 2], [[3], [4]])
    11.0
    """
    if type(a) in _NUMBERS or type(b) in _NUMBERS:
        return _elementwise("*", operator.mul, a, b)
    plain = _is_plain(a) and _is_plain(b)
    if not plain:
        if method_for("operator", a, b) and (is_scalar(a) or is_scalar(b)):
            return times(a, b)
        a, b = _operands("*", a, b)
    if a.size == 1 or b.size == 1:
        return _elementwise("*", operator.mul, a, b)
    if a.shape[1] != b.shape[0] or a.ndim > 2 or b.ndim > 2:
        sizes = f"{shape_text(a.shape)} and {shape_text(b.shape)}"
        raise SizeError(f"Inner matrix dimensions must agree for *, got {sizes}. Use .* to multiply elementwise.")
    if not plain:
        return in_common_class(product, a, b)
    return normalized(a.dot(b) if a.size * b.shape[1] <= SMALL_PRODUCT else product(a, b))


@language_function()
def mldivide(a: Any, b: Any) -> Any:
    r"""``a \ b``: the solution of ``a * x = b``, by least squares if `a` is not square."""
    left, right = _operands("\\", a, b)
    if left.size == 1:
        return rdivide(right, left)
    if len(left) != len(right) or left.ndim > 2 or right.ndim > 2:
        raise _mismatch("\\", left, right)
    return in_common_class(_solved, left, right)


@language_function()
def mrdivide(a: Any, b: Any) -> Any:
    """``a / b``: the solution of ``x * b = a``, or the elementwise quotient if `b` is a scalar."""
    if type(b) in _NUMBERS or (method_for("operator", a, b) and is_scalar(b)):
        return rdivide(a, b)
    left, right = _operands("/", a, b)
    if right.size == 1:
        return rdivide(left, right)
    if left.shape[1] != right.shape[1] or left.ndim > 2 or right.ndim > 2:
        raise _mismatch("/", left, right, " Use ./ to divide elementwise.")
    return in_common_class(lambda x, y: _solved(y.T, x.T).T, left, right)


@one_blas_thread
def _solved(a: Matrix, b: Matrix) -> Any:
    shape = a.shape[1], b.shape[1]
    if a.shape[0] == a.shape[1]:
        return _square_solution(a, b)
    if not np.isfinite(a).all():
        return np.full(shape, np.nan)
    return _basic_solution(a, b) if a.size else np.zeros(shape)


def _square_solution(a: Matrix, b: Matrix) -> Any:
    try:
        x = np.linalg.solve(a, b)
    except np.linalg.LinAlgError:
        warn("Matrix is singular to working precision.", "MATLAB:singularMatrix")
        return np.full((len(a), b.shape[1]), np.inf)
    if a.size and np.isfinite(a).all() and (rcond := 1 / abs(np.linalg.cond(a, 1))) < sys.float_info.epsilon:
        message = f"Matrix is close to singular or badly scaled. Results may be inaccurate. RCOND = {rcond:e}."
        warn(message, "MATLAB:nearlySingularMatrix")
    return x


def _basic_solution(a: Matrix, b: Matrix) -> Matrix:
    """The least-squares solution with at most rank(a) rows that are not zero, which is the one MATLAB picks."""
    from scipy.linalg import qr

    q, r, order = qr(a, mode="economic", pivoting=True)
    pivots = np.abs(np.diag(r))
    rank = int((pivots > max(a.shape) * np.spacing(pivots[0])).sum())
    if rank < min(a.shape):
        warn(f"Rank deficient, rank = {rank}.", "MATLAB:rankDeficientMatrix")
    solution = np.zeros((a.shape[1], b.shape[1]), np.result_type(a, b))
    solution[order[:rank]] = np.linalg.solve(r[:rank, :rank], q[:, :rank].conj().T @ b)
    return solution


@language_function()
def mpower(a: Any, b: Any) -> Any:
    """``a ^ b``, for two scalars or for a square matrix and a scalar."""
    if type(a) in _NUMBERS and type(b) in _NUMBERS:
        return power(a, b)
    base, exponent = _operands("^", a, b)
    if base.size == exponent.size == 1:
        return power(base, exponent)
    matrix = base if exponent.size == 1 else exponent
    if 1 not in (base.size, exponent.size) or matrix.shape != (len(matrix),) * 2:
        sizes = f"{shape_text(base.shape)} and {shape_text(exponent.shape)}"
        raise SizeError(f"^ needs a square matrix and a scalar, got {sizes}. Use .^ to work elementwise.")
    if matrix is base and exponent.dtype.kind != "c" and float(exponent.item()).is_integer():
        count = int(exponent.item())
        return normalized(
            np.linalg.matrix_power(base if count >= 0 else _solved(base, np.eye(len(base))), abs(count)).copy()
        )
    if not (np.isfinite(base).all() and np.isfinite(exponent).all()):
        return np.full(matrix.shape, np.nan)
    values, vectors = np.linalg.eig(matrix)
    raised = _raised(values, exponent) if matrix is base else _raised(base, values)
    return normalized(np.real_if_close(vectors * raised @ np.linalg.inv(vectors)))


def _compared(symbol: str, operation: Operation, a: Any, b: Any) -> Any:
    if type(a) in _NUMBERS and type(b) in _NUMBERS:
        return bool(operation(a, b))
    if _is_plain(a) and _is_plain(b):
        return _by_numpy(symbol, operation, a, b)
    if own := method_for("operator", a, b):
        return own(symbol, a, b)
    if type(a) in _STRINGS or type(b) in _STRINGS:
        return normalized(_on_strings(operation, a, b, symbol))
    if symbol in ("==", "~=") and not any(is_array(x) or isinstance(x, Cell | Struct) for x in (a, b)):
        return operation(a, b)
    left, right = aligned(symbol, a, b)
    if left.dtype != right.dtype and any(x.dtype.kind in "iu" and x.itemsize == 8 for x in (left, right)):
        left, right = left.real.astype(object), right.real.astype(object)  # NumPy would compare them as doubles.
    elif (common := common_class(left, right)).char in "fF":
        left, right = cast_to(left, common), cast_to(right, common)
    return normalized(operation(left, right) if symbol in ("==", "~=") else operation(left.real, right.real))


@language_function(plain=operator_form("==", COMPARISON))
def eq(a: Any, b: Any) -> Any:
    """``a == b``."""
    return _compared("==", operator.eq, a, b)


@language_function(plain=operator_form("!=", COMPARISON))
def ne(a: Any, b: Any) -> Any:
    """``a ~= b``."""
    return _compared("~=", operator.ne, a, b)


@language_function(plain=operator_form("<", COMPARISON))
def lt(a: Any, b: Any) -> Any:
    """``a < b``."""
    return _compared("<", operator.lt, a, b)


@language_function(plain=operator_form("<=", COMPARISON))
def le(a: Any, b: Any) -> Any:
    """``a <= b``."""
    return _compared("<=", operator.le, a, b)


@language_function(plain=operator_form(">", COMPARISON))
def gt(a: Any, b: Any) -> Any:
    """``a > b``."""
    return _compared(">", operator.gt, a, b)


@language_function(plain=operator_form(">=", COMPARISON))
def ge(a: Any, b: Any) -> Any:
    """``a >= b``."""
    return _compared(">=", operator.ge, a, b)


def as_logical(value: Any, what: str) -> Matrix:
    """Which elements are not zero. NaN is neither true nor false."""
    if type(value) is np.ndarray and value.dtype.kind == "b":
        return to_array(value)
    array = to_numeric(value, what)
    if np.isnan(array).any():
        raise ArgumentError(f"{what} holds NaN, which cannot be converted to logical.")
    return array.astype(bool)


def _combined(symbol: str, operation: Operation, a: Any, b: Any) -> Any:
    if type(a) is bool and type(b) is bool:
        return operation(a, b)
    return normalized(operation(*(as_logical(x, f"An operand of {symbol}") for x in aligned(symbol, a, b))))


@language_function()
def and_(a: Any, b: Any) -> Any:
    """``a & b``."""
    return _combined("&", operator.and_, a, b)


@language_function()
def or_(a: Any, b: Any) -> Any:
    """``a | b``."""
    return _combined("|", operator.or_, a, b)


@language_function()
def not_(a: Any) -> Any:
    """``~a``."""
    return not a if type(a) is bool else normalized(~as_logical(a, "The operand of ~"))


@language_function(plain=transpose_form)
def transpose(a: Any) -> Any:
    """``a.'``: rows become columns."""
    if _is_plain(a):
        return a if type(a) in _NUMBERS else normalized(a.T.copy())
    if isinstance(a, Cell):
        return a.T
    if isinstance(a, Struct):
        return with_same_fields(a)
    if type(a) is String:
        return a
    if own := method_for("transpose", a):
        return own(a)
    array = to_array(a, "The operand of '")
    if array.ndim > 2:
        raise SizeError(f"Transpose is not defined for a {shape_text(array.shape)} array. Use permute.")
    return normalized(array.T.copy())


@language_function(plain=transpose_form)
def ctranspose(a: Any) -> Any:
    """``a'``: the transpose, with complex numbers conjugated."""
    result = transpose(a)
    is_complex = isinstance(result, complex) or (isinstance(result, np.ndarray) and result.dtype.kind == "c")
    return result.conjugate() if is_complex else result
