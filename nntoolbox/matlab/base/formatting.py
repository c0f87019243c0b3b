"""Numbers as text: `sprintf` and what is built on it."""

import math
import re
from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import Role, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.kinds import ANY, TEXT, Kind
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base import elementwise
from nntoolbox.matlab.base.arguments import each_text, text_rows
from nntoolbox.matlab.values import (
    Matrix,
    String,
    StringArray,
    cell_of,
    char_matrix,
    class_of,
    describe,
    is_cell_or_strings,
    is_char,
    normalized,
    shape_of,
    strings_of,
    to_array,
    to_numeric,
    to_text,
)

MAX_WIDTH = 1_000_000

_ESCAPE = r"\\(?:x[0-9A-Fa-f]{1,4}|[0-7]{1,3}|[abfnrtv\\'\"])"
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_LITERAL = re.compile(rf"(?:[^%\\]|%%|{_ESCAPE})*")
_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\d+|\*)?(?:\.(\d*|\*))?[lh]?([diuoxXfeEgGcs])")


class _Conversion(NamedTuple):
    position: str | None
    flags: str
    width: str | None
    precision: str | None
    kind: str


def unescaped(text: str) -> str:
    r"""Text in which ``\n``, ``\t`` and the like have become the characters that they stand for."""

    def character(match: re.Match[str]) -> str:
        code = match[0][1:]
        if code[0] == "x" or code.isdigit():
            return chr(int(code[1:], 16) if code[0] == "x" else int(code, 8))
        return _ESCAPED.get(code, code)

    return re.sub(_ESCAPE, character, text)


@lru_cache(maxsize=256)
def _parsed(template: str) -> tuple[list[str], list[_Conversion], str]:
    """The conversions, the texts around them, and the invalid rest at which MATLAB ends the output."""
    texts, conversions, position = [], [], 0
    while literal := _LITERAL.match(template, position):
        texts.append(unescaped(literal[0].replace("%%", "%")))
        position = literal.end()
        if not (match := _CONVERSION.match(template, position)):
            break
        conversions.append(_Conversion(*match.groups()))
        position = match.end()
    return texts, conversions, template[position:]


def _queued(function: str, args: Sequence[Any]) -> deque[Any]:
    """The values to print: each text whole, an empty array as empty text, and other arrays by columns."""
    queue: deque[Any] = deque()
    for arg in args:
        if isinstance(arg, str | float | int):
            queue.append(arg)
        elif isinstance(arg, StringArray):
            queue.extend(arg)
        elif is_char(arg):
            queue.append(to_text(arg))
        else:
            queue.extend(to_numeric(arg, f"{function}: a value to print").real.ravel(order="F").tolist() or [""])
    return queue


def _starred(queue: deque[Any]) -> str:
    """The width or precision that a ``*`` takes from the values."""
    value = queue.popleft() if queue else ""
    if isinstance(value, str) and not value:
        return ""
    if isinstance(value, str | complex) or not math.isfinite(value):
        raise ArgumentError(f"A * in a format needs a whole number, got {value!r}.")
    return str(int(value))


def _converted(conversion: _Conversion, queue: deque[Any]) -> str:
    _, flags, width, precision, kind = conversion
    if width == "*":
        width = _starred(queue)
    if precision == "*":
        precision = _starred(queue) or None
    if max(abs(int(width or 0)), int(precision or 0)) > MAX_WIDTH:
        raise SizeError(f"A field of a format can be at most {MAX_WIDTH:,} characters wide.")
    value = queue.popleft() if queue else ""
    if isinstance(value, String):
        kind = "s"
    if isinstance(value, str) and value and kind != "s":
        queue.extendleft(reversed(value[1:]))
        value = ord(value[0])
    if not isinstance(value, str):
        value, kind = _as_printable(value, kind, flags)
    if isinstance(value, str):
        flags, precision = "-" * ("-" in flags), precision if kind == "s" else None
        kind = "s"
    return f"%{flags}{width or ''}{'' if precision is None else '.' + precision}{kind}" % (value,)


def _as_printable(number: float, kind: str, flags: str) -> tuple[Any, str]:
    """The value and conversion to use: a number that does not suit its conversion is printed by ``%e``."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "-Inf" if number < 0 else "+" * ("+" in flags) + "Inf", "c"
    if kind in "feEgG":
        return number, kind
    low, high = (0, 0x110000) if kind in "cs" else (-(2**63), 2**63) if kind in "di" else (0, 2**64)
    if number != int(number) or not low <= number < high:
        return number, "e"
    return chr(int(number)) if kind in "cs" else int(number), kind


def formatted(function: str, template: Any, args: Sequence[Any]) -> str:
    texts, conversions, invalid = _parsed(to_text(template, f"{function}: the format"))
    if invalid.startswith("\\"):
        warn(f"{function}: {invalid[:2]} is not a valid escape, so the output ends there. Write \\\\ for a backslash.")
    if conversions and all(conversion.position for conversion in conversions):
        if any(not 1 <= int(conversion.position or 0) <= len(args) for conversion in conversions):
            raise ArgumentError(f"{function}: the format refers to an argument that was not given.")
        args = [args[int(conversion.position or 0) - 1] for conversion in conversions]
    queue = _queued(function, args)
    if not conversions or not queue or list(queue) == [""]:
        return "".join(texts)
    parts = []
    while queue:
        for text, conversion in zip(texts, conversions, strict=False):
            parts.append(text)
            if not queue:
                return "".join(parts)
            parts.append(_converted(conversion, queue))
        parts.append(texts[-1])
        if invalid:
            break
    return "".join(parts)


@base_function("y", lambda given: TEXT if given and given[0].family == "text" else ANY, roles={0: Role.FORMAT})
def sprintf(template: Any, *values: Any) -> str:
    """Values as text. The format is used again until the values, taken by columns, run out.

    >>> sprintf("%d: %.2f; ", [[1, 2], [0.5, 0.25]])
    '1: 0.50; 2: 0.25; '
    """
    text = formatted("sprintf", template, values)
    return String(text) if isinstance(template, String) else text


def _number(value: complex, digits: int) -> str:
    if isinstance(value, complex):
        return sprintf(f"%.{digits}g%+.{digits}gi", value.real, value.imag)
    return f"{value + 0:.{digits}g}" if math.isfinite(value) else sprintf("%g", value)


def _digits_and_width(array: Matrix) -> tuple[int, int]:
    """Whole numbers show all their digits, and others four more than the largest has before its point."""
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


def _number_text_kind(given: list[Kind]) -> Kind:
    return TEXT if given and given[0].is_numeric and given[0].rows == 1 else ANY


@base_function("y", _number_text_kind)
def num2str(A: Any, precision: Any = None) -> Any:
    """Numbers as text, with about four decimals, a given number of significant digits, or a format.

    >>> num2str(3.14159265), num2str([1, 20, 3]), num2str(0.5, "%.3f")
    ('3.1416', '1  20   3', '0.500')
    """
    if is_char(A):
        return normalized(to_array(A).copy())
    if precision is None and isinstance(A, int | float) and abs(A) < 1e11:
        return str(int(A)) if int(A) == A else f"{A:.{max(math.floor(math.log10(abs(A))), 0) + 5}g}"
    array = to_numeric(A, "num2str: the argument")
    if not array.size:
        return ""
    rows = array.reshape(len(array), -1, order="F")
    if is_char(precision):
        return _trimmed([formatted("num2str", precision, [row]) for row in rows])
    digits, width = _digits_and_width(array)
    if precision is not None:
        digits = as_count(precision, "num2str: the precision")
        width = digits + 7
    width *= 2 if array.dtype.kind == "c" else 1
    return _trimmed(["".join(_number(x, digits).rjust(width) for x in row) for row in rows.tolist()])


@base_function("y", _number_text_kind)
def int2str(A: Any) -> Any:
    """Numbers rounded to whole ones, as text."""
    return num2str(elementwise.round(A))


@base_function("y", TEXT)
def mat2str(A: Any, digits: Any = 15) -> str:
    """A matrix as MATLAB code."""
    array, count = to_array(A, "mat2str: the argument"), as_count(digits, "mat2str: the precision", 1)
    if array.ndim > 2:
        raise SizeError(f"mat2str: expected a matrix, got {describe(A)}.")
    if array.dtype.kind == "U":
        rows = ["'" + "".join(row).replace("'", "''") + "'" for row in array.tolist()] or ["''"]
        return rows[0] if len(rows) == 1 else f"[{';'.join(rows)}]"
    if not array.size:
        return f"zeros({array.shape[0]},{array.shape[1]})"
    rows = [" ".join(str(x).lower() if type(x) is bool else _number(x, count) for x in row) for row in array.tolist()]
    return rows[0] if array.size == 1 else f"[{';'.join(rows)}]"


@base_function()
def string(A: Any) -> Any:
    """A value as a string, or an array as a string array."""
    if is_char(A):
        return strings_of(text_rows(A, "string"), (-1, 1))
    if is_cell_or_strings(A):
        return strings_of(map(string, A), shape_of(A))
    array = to_array(A, "string: the argument")
    convert = mat2str if class_of(array) == "logical" else num2str
    return strings_of(map(convert, array.ravel(order="F").tolist()), array.shape)


@base_function()
def compose(template: Any, *values: Any) -> Any:
    """A cell array with one formatted text per row of the values."""
    if not values:
        return each_text("compose", template, unescaped)
    arrays = [[value] if isinstance(value, str) else to_array(value, "compose: a value") for value in values]
    count = max(map(len, arrays))
    if len(arrays) == 1 and len(_parsed(template)[1]) == 1 and not isinstance(values[0], str):
        return cell_of((sprintf(template, x) for x in np.ravel(arrays[0], order="F")), np.shape(arrays[0]))
    return cell_of((sprintf(template, *(x[k % len(x)] for x in arrays)) for k in range(count)), (-1, 1))
