"""Numbers as text without a format: `num2str` and its kin."""

import math
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import SizeError
from nntoolbox.core.kinds import ANY, TEXT, Kind
from nntoolbox.matlab.base import elementwise
from nntoolbox.matlab.base.arguments import split_flags
from nntoolbox.matlab.base.formatting import formatted, sprintf
from nntoolbox.matlab.values import (
    Matrix,
    char_matrix,
    class_of,
    describe,
    elements_of,
    is_char,
    is_string,
    normalized,
    shape_of,
    short_number,
    to_array,
    to_numeric,
    to_strings,
    to_text,
)
from nntoolbox.plain.formats import int2str_form, mat2str_form, num2str_form, string_form


def _number(value: complex, digits: int) -> str:
    if isinstance(value, int) and (digits >= 15 or abs(value) < 10**digits):
        return str(value)
    if isinstance(value, complex):
        return sprintf(f"%.{digits}g%+.{digits}gi", value.real, value.imag)
    return f"{value + 0:.{digits}g}" if math.isfinite(value) else sprintf("%g", value)


def _column(value: complex, digits: int, width: int) -> str:
    """A number in its field. Complex ones line up at the sign between their parts."""
    real = _number(value.real, digits).rjust(width)
    return real + sprintf(f"%+.{digits}gi", value.imag).ljust(width + 1) if isinstance(value, complex) else real


def _digits_and_width(array: Matrix) -> tuple[int, int]:
    """Whole numbers show all their digits, and others four more than the largest has before its point."""
    if array.dtype.kind in "iu":
        return 15, len(str(max(-int(array.min()), int(array.max())))) + 2
    if array.dtype.kind == "c":
        array = np.stack([array.real, array.imag])
    finite = array[np.isfinite(array)]
    largest = float(np.abs(finite).max(initial=0))
    before = math.floor(math.log10(largest)) + 1 if largest else 1
    if before <= 15 and (finite == np.rint(finite)).all():
        return 15, max(before, 3 if finite.size < array.size else 1) + 2
    digits = min(max(before, 1) + 4, 16)
    return digits, digits + 7


def _trimmed(rows: list[str]) -> Any:
    """Rows as a character matrix without the blank columns at either side."""
    indent = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    return char_matrix([row[indent:].rstrip() for row in rows])


def _complex_in_format(template: Any, number: complex) -> str:
    real, imaginary = (formatted("num2str", template, [part]).strip() for part in (number.real, abs(number.imag)))
    return f"{real}{'-' if number.imag < 0 else '+'}{imaginary}i"


def _number_text_kind(given: list[Kind]) -> Kind:
    return TEXT if given and given[0].is_numeric and given[0].rows == 1 else ANY


@base_function("text", _number_text_kind, plain=num2str_form)
def num2str(A: Any, precision: Any = None) -> Any:
    """Numbers as text, with about four decimals, a given number of significant digits, or a format.

    >>> num2str(3.14159265), num2str([1, 20, 3]), num2str(0.5, "%.3f")
    ('3.1416', '1  20   3', '0.500')
    """
    if precision is None and isinstance(A, int | float):
        return str(int(A)) if abs(A) < 1e15 and int(A) == A else short_number(float(A))
    if is_char(A):
        return normalized(to_array(A).copy())
    array = to_numeric(A, "num2str: the argument")
    if not array.size:
        return ""
    rows = array.reshape(len(array), -1, order="F")
    if is_char(precision) and array.dtype.kind == "c":
        return _trimmed(["  ".join(_complex_in_format(precision, x) for x in row) for row in rows.tolist()])
    if is_char(precision):
        return _trimmed([formatted("num2str", precision, [row]) for row in rows])
    digits, width = _digits_and_width(array)
    if precision is not None:
        digits = as_count(precision, "num2str: the precision")
        width = digits + 7
    return _trimmed(["".join(_column(x, digits, width) for x in row) for row in rows.tolist()])


@base_function("text", _number_text_kind, plain=int2str_form)
def int2str(A: Any) -> Any:
    """Numbers rounded to whole ones, as text."""
    return num2str(elementwise.round(A if type(A) is float else to_numeric(A, "int2str: the argument")))


def _quoted(text: str, mark: str) -> str:
    return mark + text.replace(mark, mark + mark) + mark


def _literal(element: Any, digits: int) -> str:
    if isinstance(element, str):
        return _quoted(element, '"')
    return str(element).lower() if isinstance(element, bool) else _number(element, digits)


@base_function("text", TEXT, plain=mat2str_form)
def mat2str(A: Any, *options: Any) -> str:
    """A matrix as MATLAB code. A number of significant digits may follow, and ``"class"`` to have it named.

    >>> mat2str([[1, 2.5], [3, 4]]), mat2str(3.14159, 3, "class")
    ('[1 2.5;3 4]', 'double(3.14)')
    """
    (precision,), flags = split_flags("mat2str", options, ["class"])
    digits = 15 if precision is None else as_count(precision, "mat2str: the precision", 1)
    array = elements_of(A) if is_string(A) else to_array(A, "mat2str: the argument")
    if array.ndim > 2:
        raise SizeError(f"mat2str: expected a matrix, got {describe(A)}.")
    if array.dtype.kind == "U":
        rows = [_quoted(to_text(row), "'") for row in array] or ["''"]
        return rows[0] if len(rows) == 1 else f"[{';'.join(rows)}]"
    rows = [" ".join(_literal(x, digits) for x in row) for row in array.tolist()]
    if array.size:
        code = rows[0] if array.size == 1 else f"[{';'.join(rows)}]"
    else:
        code = f"{'strings' if is_string(A) else 'zeros'}({array.shape[0]},{array.shape[1]})"
    return f"{class_of(A)}({code})" if flags and array.dtype.kind not in "bO" else code


@base_function("str", plain=string_form)
def string(A: Any = "") -> Any:
    """A value as a string, or an array as a string array."""
    if len(shape_of(A)) > 2:
        raise SizeError(f"string: arrays of strings have two dimensions here, got {describe(A)}.")
    return duplicate(to_strings(A))
