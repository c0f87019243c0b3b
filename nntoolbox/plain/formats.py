"""Numbers as text: the plain forms of ``sprintf``, ``num2str`` and their kin."""

import dataclasses
import functools
import math
import operator
import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from nntoolbox.core.formats import Conversion, parsed_format
from nntoolbox.core.source import PRODUCT, SUM, quoted
from nntoolbox.plain.calls import Call
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, Slot, common_numbers, held_as, listed
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held
from nntoolbox.plain.text import joined, pieces_of

Piece: TypeAlias = str | Slot
Format: TypeAlias = list[Piece | Conversion]

_MOST_SPELT_OUT = 16  # values of arrays, in one f-string


def _is_whole(value: Expr) -> bool:
    if isinstance(value.literal, float | int):
        return float(value.literal).is_integer()
    return value.numbers in (Numbers.INT, Numbers.BOOL) or bool(value.seen and value.seen.is_whole)


def as_printed(value: Expr) -> Expr:
    """Integers and singles, which a port holds as the exact form does, print as any other numbers do."""
    seen = value.seen
    if value.held is not Held.OBJECT or seen is None or not seen.classes:
        return value
    if not all(re.fullmatch(r"u?int(8|16|32)|single", name) for name in seen.classes):
        return value
    made = held_as(value, dataclasses.replace(seen, classes={"double"}).held)
    return made._replace(numbers=Numbers.FLOAT if "single" in seen.classes else Numbers.INT)


def _largest(value: Expr) -> float:
    ends = (value.seen.low, value.seen.high) if value.seen else (value.literal,)
    return max((abs(end) for end in ends if isinstance(end, float | int) and math.isfinite(end)), default=0)


def _slot(value: Expr, spec: str) -> Piece:
    if isinstance(value.literal, float | int) and "{" not in spec:
        return format(int(value.literal) if spec[-1] in "dcoxX" else value.literal, spec)
    needs_int = spec[-1] in "dcoxX" and value.numbers is not Numbers.INT
    return Slot(f"int({value.text})" if needs_int else value.text, spec)


def _whole(value: Expr, padding: str = "") -> Piece:
    """A float takes g, which also shows a fraction in other data, with room for far larger numbers than were seen."""
    if value.numbers in (Numbers.INT, Numbers.BOOL):
        return _slot(value, f"{padding}d")
    return _slot(value, padding + ("g" if _largest(value) < 1e3 else ".16g"))


def _converted(conversion: Conversion, value: Expr, is_careful: bool) -> Sequence[Piece]:
    _, flags, width, precision, kind = conversion
    digits = "" if precision is None else f".{int(precision or 0)}"
    if value.held is Held.TEXT and kind in "sc":
        spec = (f"{'<' if '-' in flags else '>'}{width}" if width else "") + digits
        return [Slot(value.text, spec)] if spec else pieces_of(value)
    if value.held is not Held.NUMBER:
        raise NotPlain
    left, sign = "<" if "-" in flags and width else "", "+" if "+" in flags else " " if " " in flags else ""
    zeros = "0" if "0" in flags and width and not left else ""
    padding = f"{left}{sign}{'#' if '#' in flags else ''}{zeros}{width or ''}"
    if kind in "feEgG":
        return [_slot(value, f"{padding}{digits}{kind}")]
    if not _is_whole(value):  # MATLAB turns to %e for these values alone, and g suits them all.
        return [_slot(value, f"{padding}{digits}e" if digits or is_careful else f"{padding}g")]
    if kind in "sc":
        return [_slot(value, f"{padding}c")]
    if digits and int(width or 0) > int(digits[1:]):
        raise NotPlain
    padding = f"0{digits[1:]}" if digits else padding
    return [_slot(value, padding + kind) if kind in "oxX" else _whole(value, padding)]


def _parsed(template: Expr) -> Format:
    """Text that was put into a format, as a number often is, is taken to hold no conversions."""
    parts: Format = []
    for piece in pieces_of(template):
        if isinstance(piece, Slot):
            parts.append(piece)
            continue
        texts, conversions, invalid = parsed_format(piece)
        if any(found.position or "*" in (found.width, found.precision) for found in conversions):
            raise NotPlain
        parts += [*(part for pair in zip(texts, conversions, strict=False) for part in pair), texts[-1]]
        if invalid:
            break
    return parts


def _filled(parts: Format, values: Sequence[Expr], is_careful: bool) -> list[Piece]:
    """One turn through a format. It ends at the first conversion that is left over, unless there are no values."""
    pieces: list[Piece] = []
    waiting = list(values)
    for part in parts:
        if not isinstance(part, Conversion):
            pieces.append(part)
        elif waiting:
            pieces += _converted(part, waiting.pop(0), is_careful)
        elif values:
            break
    return pieces


def _size(value: Expr) -> int | None:
    """How many values it gives to a format, if that was always the same."""
    if value.held not in ARRAYS:
        return 1
    return len(value.items) or (math.prod(value.seen.shape) if value.seen and value.seen.shape else None)


def _element(array: Expr, source: str) -> Expr:
    return Expr(source, Held.NUMBER, numbers=array.numbers, seen=array.seen)


def _is_dotted_name(source: str) -> bool:
    return all(map(str.isidentifier, source.split(".")))


def _elements(value: Expr, given: Call) -> list[Expr]:
    if value.held not in ARRAYS:
        return [value]
    if value.items:
        return list(value.items)
    count = _size(value) or 0
    array = Expr(value.simplest) if value.held in VECTORS and _is_dotted_name(value.simplest) else value
    if count > 1 and not _is_dotted_name(array.text):
        array = given.named(value, "values")
    if value.held in VECTORS:
        return [_element(value, f"{array.at()}[{k}]") for k in range(count)]
    if not (value.seen and value.seen.shape and value.dimensions == 2):
        raise NotPlain
    height = value.seen.shape[0]
    return [_element(value, f"{array.at()}[{k % height}, {k // height}]") for k in range(count)]


def _in_order(value: Expr) -> str:
    return f"{value.at()}.T.flat" if value.held is Held.MATRIX else value.simplest


def _turns(values: list[Expr], count: int) -> str:
    """What to loop over, for `count` values at a time."""
    if any(value.held not in NUMBERS for value in values):
        raise NotPlain
    first = values[0]
    if len(values) == 1 and count == 1:
        return _in_order(first)
    is_table = first.seen and first.dimensions == 2 and all(shape[0] == count for shape in first.seen.shapes)
    if len(values) == 1 and is_table:
        return (
            first.text.removesuffix(".T")
            if first.text.endswith(".T") and first.at() == first.text
            else f"{first.at()}.T"
        )
    flat = [f'{value.at()}.ravel("F")' if value.held is Held.MATRIX else value.text for value in values]
    whole = f"np.hstack([{listed(flat)}])" if len(flat) > 1 else flat[0]
    return whole if count == 1 else f"np.reshape({whole}, (-1, {count}))"


def _each(separator: str, pieces: list[Piece], names: str, over: str) -> Slot:
    return Slot(f"{quoted(separator)}.join({joined(pieces).text} for {names} in {over})")


class Turns(NamedTuple):
    """A format that is used again until an array's values run out."""

    name: str  # of the value of one turn, or of its row of values
    over: str
    pieces: list[Piece]


def _count(parts: Format) -> int:
    return sum(isinstance(part, Conversion) for part in parts)


def repeated(template: Expr, values: list[Expr], given: Call) -> Turns | None:
    """The loop that fills a format, unless its values are better spelt out."""
    parts, sizes = _parsed(template), [_size(value) for value in values]
    count, total = _count(parts), sum(size or 0 for size in sizes)
    if not (count and any(value.held in ARRAYS for value in values)):
        return None
    has_words = any(str(part).strip() for part in parts if not isinstance(part, Conversion))
    if has_words and any(value.held in ARRAYS and value.seen and value.seen.has_empty for value in values):
        raise NotPlain  # MATLAB prints the format's words once, where a loop would print nothing.
    is_uneven = total % count or any(value.held is Held.TEXT for value in values)
    # More than one turn is spelt out only for arrays that the script writes out, since others may grow.
    is_fixed = total <= count or all(value.items for value in values if value.held in ARRAYS)
    if None not in sizes and total <= _MOST_SPELT_OUT and is_fixed and (is_uneven or total == count):
        return None
    if is_uneven and None not in sizes:
        raise NotPlain
    name = given.fresh("value" if count == 1 else "row")
    seens = [value.seen for value in values if value.seen]
    whole = Expr("", numbers=common_numbers(values), seen=functools.reduce(operator.or_, seens) if seens else None)
    elements = [_element(whole, name if count == 1 else f"{name}[{k}]") for k in range(count)]
    return Turns(name, _turns(values, count), _filled(parts, elements, given.is_careful))


def _all_turns(turns: Turns) -> Expr:
    *start, last = turns.pieces
    if isinstance(last, str) and last.endswith("\n"):
        return joined([_each("\n", [*start, last[:-1]], turns.name, turns.over), "\n"])
    return joined([_each("", turns.pieces, turns.name, turns.over)])


def _suits_any_conversion(value: Expr) -> bool:
    """Python's %d cuts off a fraction, which the check notices only if the run had one."""
    is_fixed = value.numbers is Numbers.INT or value.literal is not None
    return value.held is Held.NUMBER and (is_fixed or bool(value.seen and not value.seen.is_whole))


def _by_variable(template: Expr, values: list[Expr], is_careful: bool) -> Expr:
    """A format that is known only when the port runs. Python's % reads it as MATLAB does, but for its escapes."""
    if not all(value.held is Held.TEXT or _suits_any_conversion(value) for value in values):
        raise NotPlain
    if not (values or is_careful):
        return template
    form = template.then(r'.replace("\\n", "\n")' + (r'.replace("\\t", "\t")' if is_careful else ""))
    operand = values[0].at(PRODUCT + 1) if len(values) == 1 else f"({listed(values)})"
    return Expr(f"{form.text} % {operand}", Held.TEXT, PRODUCT)


def formatted(template: Expr, values: list[Expr], given: Call) -> Expr:
    """What ``sprintf`` makes of a format and its values."""
    parts, values = _parsed(template), list(map(as_printed, values))
    count = _count(parts)
    if not template.pieces or (values and not count and template.literal is None):
        return _by_variable(template, values, given.is_careful)
    if values and not count:
        raise NotPlain
    if loop := repeated(template, values, given):
        return _all_turns(loop)
    elements = [element for value in values for element in _elements(value, given)]
    turns = [elements[start : start + count] for start in range(0, len(elements), count or 1)] or [[]]
    return joined(piece for turn in turns for piece in _filled(parts, turn, given.is_careful))


def sprintf_form(given: Call) -> Expr:
    if not given.arguments:
        raise NotPlain
    return formatted(given.arguments[0], given.arguments[1:], given)


def _digits(value: Expr) -> int:
    """How many ``num2str`` shows: four more than the largest number has before its point."""
    return min(len(str(int(_largest(value)))) + 4, 16)


def short_number(value: Expr, is_careful: bool) -> Piece:
    """One number as ``num2str`` writes it."""
    if _is_whole(value):
        return _whole(value)
    if is_careful and not (value.seen and value.seen.has_nan) and '"' not in value.text:
        return _slot(value, f".{{len(str(int(abs({value.text})))) + 4}}g")
    return _slot(value, "g" if _digits(value) == 6 else f".{_digits(value)}g")


def _row_text(row: Expr, digits: int | None, is_careful: bool) -> Expr:
    """Two blanks part the numbers, unless the text must have MATLAB's very columns."""
    element = _element(row, "value")
    is_whole = digits is None and _is_whole(row)
    shown = digits or _digits(row)
    if not is_careful:
        return joined(
            [_each("  ", [_whole(element) if is_whole else _slot(element, f".{shown}g")], "value", row.simplest)]
        )
    piece = _whole(element, str(_digits(row) - 2)) if is_whole else _slot(element, f"{shown + 7}.{shown}g")
    return joined([_each("", [piece], "value", row.simplest)]).then(".strip()")


def _stripped(value: Expr) -> Expr:
    """The text without blanks at its ends, where a width or the format itself may leave some."""
    ends = pieces_of(value)[0], pieces_of(value)[-1]
    is_bare = all(end == end.strip() if isinstance(end, str) else re.match(r"\+?[.0dfeEgG]", end.spec) for end in ends)
    return value if is_bare else value.then(".strip()")


def num2str_form(given: Call) -> Expr:
    if not 1 <= len(given.arguments) <= 2:
        raise NotPlain
    value, *options = map(as_printed, given.arguments)
    if value.held is Held.TEXT:
        return value
    if value.held not in (Held.NUMBER, Held.ROW):
        raise NotPlain
    if options and options[0].held is Held.TEXT:
        return _stripped(formatted(options[0], [value], given))
    if options and not isinstance(options[0].literal, float | int):
        raise NotPlain
    digits = int(options[0].literal or 1) if options else None
    if value.held is Held.ROW:
        return _row_text(value, digits, given.is_careful)
    return joined([_slot(value, f".{digits}g") if digits else short_number(value, given.is_careful)])


def string_form(given: Call) -> Expr:
    (value,) = given.given(frozenset({Held.NUMBER, Held.TEXT}))
    if value.numbers is Numbers.BOOL:
        raise NotPlain
    return num2str_form(given)


def int2str_form(given: Call) -> Expr:
    """Python's round takes a half to the even side, and MATLAB's away from zero."""
    (value,) = given.given(frozenset({Held.NUMBER, Held.ROW}))
    if value.numbers in (Numbers.INT, Numbers.BOOL) or (value.held is Held.ROW and _is_whole(value)):
        return num2str_form(given)
    if value.held is Held.ROW or (value.seen and value.seen.low < 0 and value.seen.has_halves):
        raise NotPlain
    return joined([Slot(f"np.floor({value.at(SUM)} + 0.5)", ".0f")])


def mat2str_form(given: Call) -> Expr:
    if not 1 <= len(given.arguments) <= 2:
        raise NotPlain
    value, *options = given.arguments
    digits = options[0].literal if options else 15
    if value.held not in NUMBERS or value.dimensions > 2 or value.numbers is Numbers.BOOL:
        raise NotPlain
    if not isinstance(digits, float | int):
        raise NotPlain
    element = value if value.held is Held.NUMBER else _element(value, "value")
    piece = _whole(element) if _is_whole(value) and not options else _slot(element, f".{int(digits)}g")
    if value.held is Held.NUMBER:
        return joined([piece])
    if value.held is Held.MATRIX:
        return joined(["[", _each(";", [_each(" ", [piece], "value", "row")], "row", value.text), "]"])
    return joined(["[", _each(" " if value.held is Held.ROW else ";", [piece], "value", value.simplest), "]"])
