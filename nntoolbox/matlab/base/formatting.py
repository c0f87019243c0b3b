"""Numbers as text: `sprintf` and what is built on it."""

import math
import re
from collections import deque
from collections.abc import Sequence
from typing import Any

import numpy as np

from nntoolbox.core.declarations import Role, base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.formats import Conversion, parsed_format, unescaped
from nntoolbox.core.kinds import ANY, TEXT
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import each_text
from nntoolbox.matlab.base.classes import cellstr
from nntoolbox.matlab.values import (
    Matrix,
    String,
    StringArray,
    cell_of,
    elements_of,
    is_cell_or_strings,
    is_char,
    is_string,
    strings_of,
    to_numeric,
    to_strings,
    to_text,
)
from nntoolbox.matlab.values.arrays import EmptyRow
from nntoolbox.plain.formats import sprintf_form

MAX_WIDTH = 1_000_000

_BIT_PATTERN = re.compile(r"%[-+ #0-9.]*[bt][ouxX]")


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


def _converted(conversion: Conversion, queue: deque[Any]) -> str:
    _, flags, width, precision, kind = conversion
    if width == "*":
        width = _starred(queue)
    if precision == "*":
        precision = _starred(queue)
        precision = precision if precision.isdigit() else None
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
        flags, precision = "-" if "-" in flags else "", precision if kind == "s" else None
        kind = "s"
    elif kind == "o" and "#" in flags:  # Python would write 0o.
        flags, precision = flags.replace("#", ""), str(max(int(precision or 0), len(f"{value:o}") + bool(value)))
    return f"%{flags}{width or ''}{'' if precision is None else '.' + precision}{kind}" % (value,)


def _as_printable(number: float, kind: str, flags: str) -> tuple[Any, str]:
    """The value and conversion to use: a number that does not suit its conversion is printed by ``%e``."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "-Inf" if number < 0 else "+Inf" if "+" in flags else "Inf", "c"
    if kind in "feEgG":
        return number, kind
    low, high = (0, 0x110000) if kind in "cs" else (-(2**63), 2**63) if kind in "di" else (0, 2**64)
    if kind in "di" and isinstance(number, int):
        high = 2**64  # a uint64
    if number != int(number) or not low <= number < high:
        return number, "e"
    return chr(int(number)) if kind in "cs" else int(number), kind


def _by_position(function: str, conversions: Sequence[Conversion], args: Sequence[Any]) -> list[Any]:
    """The arguments in the order that a format such as ``%2$s %1$s`` asks for."""
    positions = [int(conversion.position or 0) for conversion in conversions]
    if 0 in positions:
        raise ArgumentError(f"{function}: if one conversion names its argument, as in %1$d, then all must.")
    if max(positions) > len(args):
        raise ArgumentError(f"{function}: the format refers to an argument that was not given.")
    return [args[position - 1] for position in positions]


def _report_invalid(function: str, rest: str) -> None:
    if subtype := _BIT_PATTERN.match(rest):
        raise ArgumentError(f"{function}: {subtype[0]}, which prints the bits of a number, is not supported.")
    if rest.startswith("\\"):
        warn(f"{function}: {rest[:2]} is not a valid escape, so the output ends there. Write \\\\ for a backslash.")
    else:
        start = rest[:10].splitlines()[0]
        warn(f"{function}: '{start}' is not a valid conversion, so the output ends there. Write %% for a percent sign.")


def formatted(function: str, template: Any, args: Sequence[Any]) -> str:
    texts, conversions, invalid = parsed_format(to_text(template, f"{function}: the format"))
    if invalid:
        _report_invalid(function, invalid)
    if any(conversion.position for conversion in conversions):
        args = _by_position(function, conversions, args)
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


@base_function(
    "text",
    lambda given: TEXT if given and given[0].family == "text" else ANY,
    roles={0: Role.FORMAT},
    plain=sprintf_form,
)
def sprintf(template: Any, *values: Any) -> str:
    """Values as text. The format is used again until the values, taken by columns, run out.

    >>> sprintf("%d: %.2f; ", [[1, 2], [0.5, 0.25]])
    '1: 0.50; 2: 0.25; '
    """
    text = formatted("sprintf", template, values)
    return String(text) if isinstance(template, String) else text or EmptyRow()


def _composed_values(value: Any) -> Matrix:
    if is_char(value) or is_cell_or_strings(value):
        return elements_of(to_strings(value))
    return to_numeric(value, "compose: a value").astype(object)


@base_function("texts")
def compose(template: Any, *values: Any) -> Any:
    """Formatted texts, a row of them for each row of the values: strings if the format is one, and else cells."""
    if not values:
        return each_text("compose", template if is_string(template) else cellstr(template), unescaped)
    text = to_text(template, "compose: the format")
    parts, count = [_composed_values(value) for value in values], len(parsed_format(text)[1])
    if len(heights := {len(part) for part in parts} - {1}) > 1 or any(part.ndim > 2 for part in parts):
        raise SizeError("compose: the values must be matrices with the same number of rows.")
    table = np.hstack([np.broadcast_to(part, (max(heights, default=1), part.shape[1])) for part in parts])
    if not count or table.shape[1] % count:
        raise SizeError(f"compose: the format takes {count} values, but each row has {table.shape[1]}.")
    starts = range(0, table.shape[1], count)
    texts = [formatted("compose", text, list(row[start : start + count])) for start in starts for row in table]
    return (strings_of if is_string(template) else cell_of)(texts, (len(table), len(starts)))
