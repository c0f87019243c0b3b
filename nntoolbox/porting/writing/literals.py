"""Numbers, text, ranges, brackets and braces."""

import keyword
import math
import re

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.source import ATOM, PRODUCT, SIGN, SUM
from nntoolbox.matlab.language.control import colon
from nntoolbox.plain.arrays.shapes import joined_cells
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    added,
    as_int,
    call,
    common_numbers,
    held_as,
    infix,
    listed,
    movable,
    number,
    of_any_length,
    settled,
    text,
    vector,
)
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held, Seen
from nntoolbox.plain.text import joined, pieces_of
from nntoolbox.porting.variables import Variable
from nntoolbox.porting.writing.writer import Care, Writer, plain
from nntoolbox.translator.emit.scope import expression
from nntoolbox.translator.syntax.tree import (
    Assign,
    Binary,
    Brackets,
    Field,
    Index,
    Name,
    Node,
    Number,
    Range,
    Text,
    is_symbol,
    walk,
)

_LONGEST = 1e7  # range whose elements are worked out here, to choose its form


@plain.register
def _number(node: Number, writer: Writer) -> Expr:
    code = expression(node, writer.scope)
    if not code.kind.is_real:
        raise NotPlain
    value = int(code.text) if code.kind.is_int else code.kind.constant
    return Expr(code.text, Held.NUMBER, ATOM, Numbers.INT if code.kind.is_int else Numbers.FLOAT, literal=value)


@plain.register
def _text(node: Text, writer: Writer) -> Expr:
    return text(node.value)


def constant_of(value: Expr) -> float | None:
    """The number that a value always was."""
    if isinstance(value.literal, int | float):
        return value.literal
    return value.seen.constant if value.seen else None


def is_whole(value: Expr) -> bool:
    if isinstance(value.literal, float):
        return value.literal.is_integer()
    return value.numbers is Numbers.INT or bool(value.seen and value.seen.is_whole)


def limits(node: Range, writer: Writer) -> tuple[Expr, Expr, Expr]:
    """A range's start, step and stop, with their `plus` open."""
    start, step, stop = (writer.unsettled(part) if part else number(1) for part in (node.start, node.step, node.stop))
    if stop.held in VECTORS and stop.seen and not stop.seen.has_empty:
        # MATLAB takes the first, as in 1:size(x).
        stop = Expr(f"{settled(stop).as_list or settled(stop).at()}[0]", Held.NUMBER, ATOM, stop.numbers)
    if any(part.held is not Held.NUMBER for part in (start, step, stop)):
        raise NotPlain
    return start, step, stop


def whole_range(start: Expr, step: Expr, stop: Expr, shift: int = 0) -> list[Expr]:
    """The arguments of `range` or ``np.arange`` for a range of whole numbers, each moved by `shift`."""
    sign = step.seen.low if step.seen and step.seen.low * step.seen.high > 0 else constant_of(step)
    if not (is_whole(start) and is_whole(step) and sign) or (stop.seen and math.isinf(stop.seen.high)):
        raise NotPlain
    first = settled(added(as_int(start), shift))
    last = settled(added(as_int(stop), shift + (1 if sign > 0 else -1)))
    if any(isinstance(variable, Variable) and len(variable.definitions) > 1 for variable in step.shares):
        last = Expr(f"{settled(added(as_int(stop), shift)).text} + np.sign({as_int(step).text})")  # It may turn round.
    if step.literal == 1:
        return [last] if first.literal == 0 else [first, last]
    return [first, last, settled(as_int(step))]


def _is_quotient(node: Node | None, writer: Writer) -> bool:
    """Whether it comes straight from a division, and so may have been whole by accident."""
    variable = writer.body.read_by.get(node) if isinstance(node, Name) else None
    sources = [maker.value for maker in variable.definitions if isinstance(maker, Assign)] if variable else [node]

    def divides(part: Node | None) -> bool:
        return isinstance(part, Binary) and (part.operator[-1] == "/" or divides(part.left) or divides(part.right))

    return any(map(divides, sources))


def range_from(node: Range, writer: Writer, shift: int = 0) -> Expr:
    start, step, stop = limits(node, writer)
    if is_whole(start) and is_whole(step) and not any(_is_quotient(part, writer) for part in (node.start, node.step)):

        def moved(amount: int) -> Expr:
            return call(
                "np.arange", *whole_range(start, step, stop, shift + amount), held=Held.ROW, numbers=Numbers.INT
            )

        return movable(moved(0), moved)._replace(plus=-shift)
    return _fractions(settled(start), settled(step), settled(stop), writer)


plain.register(Range)(lambda node, writer: range_from(node, writer))


def _fractions(start: Expr, step: Expr, stop: Expr, writer: Writer) -> Expr:
    a, h, b = map(constant_of, (start, step, stop))
    # Other data may put a variable's end anywhere between two steps.
    is_fixed = not any(re.search(r"[A-Za-z_]", part.text.replace("np.pi", "")) for part in (start, step, stop))
    margin = f"{step.at(PRODUCT)} / {2 if is_fixed else '1e9'}"
    past_stop = infix(stop, "+", Expr(margin, Held.NUMBER, PRODUCT), SUM, Held.NUMBER, Numbers.FLOAT)
    if a is None or h is None or b is None or abs(b - a) > _LONGEST * abs(h):
        return call("np.arange", start, past_stop, step, held=Held.ROW)
    wanted = np.ravel(colon(a, h, b))
    reaches_stop = len(wanted) > 1 and wanted[-1] == b
    is_passed = reaches_stop or not is_fixed
    limit = b + h / (2 if is_fixed else 1e9) if is_passed else b
    forms = {call("np.arange", start, past_stop if is_passed else stop, step).text: np.arange(a, limit, h)}
    if reaches_stop and step.literal is not None and None not in (start.literal, stop.literal):
        forms = {f"np.linspace({start.text}, {stop.text}, {len(wanted)})": np.linspace(a, b, len(wanted)), **forms}
    if start.literal is not None and step.literal is not None and stop.literal is not None:
        forms |= _spellings(start, step, stop, wanted) if writer.care is Care.CAREFUL else {}
    equal = [form for form, values in forms.items() if np.array_equal(values, wanted)]
    if equal and writer.care is Care.CAREFUL and not equal[0].startswith(("np.arange", "np.linspace")):
        writer.remark = f" MATLAB's {start.text}:{step.text}:{stop.text}, to the last bit."
    if equal or writer.care is Care.PLAIN:
        form = next(iter(equal or forms))
        return Expr(form, Held.ROW, ATOM if form.startswith("np.") else SUM)
    return _from_both_ends(start, step, stop, wanted, writer)


def _spellings(start: Expr, step: Expr, stop: Expr, wanted: Array) -> dict[str, Array]:
    """Other ways to write a range of constants, the shortest first. MATLAB counts its second half back from the end."""
    a, h, count = float(start.literal or 0), float(step.literal or 0), len(wanted)
    offset, last = "" if a == 0 else f"{start.text} + ", float(wanted[-1]) if count else a
    found = {f"{offset}{step.at(PRODUCT)} * np.arange({count})": a + h * np.arange(count)}
    for half in (count // 2, count // 2 + 1):
        rising = f"{offset}{step.at(PRODUCT)} * np.arange({half})"
        falling = f"{number(last).text} - {step.at(PRODUCT)} * np.arange({count - half})[::-1]"
        found[f"np.r_[{rising}, {falling}]"] = np.r_[a + h * np.arange(half), last - h * np.arange(count - half)[::-1]]
    return found


def _from_both_ends(start: Expr, step: Expr, stop: Expr, wanted: Array, writer: Writer) -> Expr:
    """MATLAB counts the second half of a range back from its end, which shows in the last bit."""
    a, h = wanted[0], constant_of(step) or 0
    offsets = np.arange(len(wanted)) * h
    is_first_half = {"<": offsets < offsets[::-1], "<=": offsets <= offsets[::-1]}
    halves = a + offsets, wanted[-1] - offsets[::-1]
    test = next((test for test, mask in is_first_half.items() if np.array_equal(np.where(mask, *halves), wanted)), "")
    if h <= 0:
        raise NotPlain
    is_fixed = all(part.literal is not None for part in (start, step, stop))
    span = stop.at(PRODUCT) if start.literal == 0 else f"({stop.text} - {start.at(PRODUCT)})".replace("- -", "+ ")
    count = number(len(wanted)).text if is_fixed else f"int({span} / {step.at(SIGN)} + 1 + 1e-9)"
    before = writer.named(Expr(f"{step.at(PRODUCT)} * np.arange({count})", Held.ROW), "offsets").text
    rising = before if start.literal == 0 else f"{start.text} + {before}"
    last = f"{rising}[-1]"
    if not is_fixed or wanted[-1] != a + offsets[-1]:  # Other values may reach the end, or not.
        nearest = f"{stop.text} if np.isclose({last}, {stop.text}, atol=0, rtol=1e-12) else {last}"
        last = stop.text if is_fixed else writer.named(Expr(nearest, Held.NUMBER), "last").text
    writer.remark = " Counted from both ends, as in MATLAB, to keep every bit."
    ends = f"{rising}, {last} - {before}[::-1]"
    if test:
        return call("np.where", f"{before} {test} {before}[::-1]", ends, held=Held.ROW)
    middle = f"{last} / 2" if start.literal == 0 else f"({start.text} + {last}) / 2"
    return call(
        "np.select", f"[{before} < {before}[::-1], {before} > {before}[::-1]]", f"[{ends}]", middle, held=Held.ROW
    )


@plain.register
def _brackets(node: Brackets, writer: Writer) -> Expr:
    if any(may_be_several(item, writer) for row in node.rows for item in row):
        return _gathered(node, writer)
    rows = [[writer.value(item) for item in row] for row in node.rows]
    if node.braces:
        return _cell(rows, writer)
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        rows = [[_lengthening(item, len(rows) == 1, writer) for item in row] for row in node.rows]
    if len(rows) == 1 and len(rows[0]) > 1 and all(writer.unsettled(item).plus > 0 for item in node.rows[0]):
        indices = [settled(added(writer.unsettled(item), -1)) for item in node.rows[0]]
        return _side_by_side(indices)._replace(plus=1, items=(), as_list=None)
    if not rows:
        return Expr("np.zeros((0, 0))", Held.MATRIX, as_list="[]", literal=None)
    if len(rows) == len(rows[0]) == 1:
        return writer.unsettled(node.rows[0][0])
    items = [item for row in rows for item in row]
    if (seen := writer.seen(node)) and "StringArray" in seen.holders:
        raise NotPlain  # Its texts stay apart.
    if len(items) == len(rows) and all(item.held is Held.FRAME for item in items):
        pandas = writer.imported("pandas")
        return call(f"{pandas}.concat", f"[{listed(items)}]", "ignore_index=True", held=Held.FRAME)
    if all(item.seen and item.seen.classes == {"graphics"} for item in items):
        return Expr(f"[{listed(items)}]", Held.LIST, items=tuple(items))
    if all(item.held is Held.NUMBER for row in rows for item in row) and len(set(map(len, rows))) == 1:
        return _of_numbers(rows)
    return _stacked([_side_by_side(row) for row in rows])


def _lengthening(item: Node, is_in_a_row: bool, writer: Writer) -> Expr:
    """An item of a row or a column, to which other data may give more elements than one."""
    whole = of_any_length(writer.unsettled(item))
    return settled(whole) if whole.held is (Held.ROW if is_in_a_row else Held.COLUMN) else writer.value(item)


def _gathered(node: Brackets, writer: Writer) -> Expr:
    """``[c{:}]`` of a row of matrices, and ``[s.x]`` of numbers."""
    seen = writer.seen(node)
    if node.braces or not seen or seen.classes != {"double"}:
        raise NotPlain
    match node.rows:
        case [[item]] if cells := all_cells(item, writer):
            return joined_cells(cells, 1, seen, writer.imported)
        case [[Field(base=base, name=Text(value=name))]] if name.isidentifier() and not keyword.iskeyword(name):
            structs, each = writer.value(base), writer.fresh("item")
            if (
                (owner := writer.seen(base))
                and owner.forms <= {"scalar", "row", "column"}
                and _are_as_many(owner, seen)
            ):
                return Expr(f"np.ravel([{each}.{name} for {each} in {structs.text}])", Held.ROW, numbers=Numbers.MIXED)
    raise NotPlain


def all_cells(node: Node, writer: Writer) -> Expr | None:
    """The ``c`` of ``c{:}``."""
    match node:
        case Index(base=base, braces=True, arguments=[subscript]) if is_symbol(subscript, ":"):
            return writer.value(base)
    return None


def _are_as_many(first: Seen, second: Seen) -> bool:
    return {*map(math.prod, first.shapes)} == {*map(math.prod, second.shapes)}


def may_be_several(node: Node, writer: Writer) -> bool:
    """Whether it is a list of values, as ``c{:}`` is, or may be."""
    if isinstance(node, Index) and node.braces and not ((base := writer.seen(node.base)) and base.classes == {"table"}):
        spans = (item for item in node.arguments if isinstance(item, Range) or is_symbol(item, ":"))
        return any(spans) or any(
            writer.unsettled(item).held in ARRAYS
            for item in node.arguments
            if not any(is_symbol(part, "end") for part in walk(item))
        )
    owner = writer.seen(node.base) if isinstance(node, Field) else None
    return bool(owner and "StructArray" in owner.holders)


def _of_numbers(rows: list[list[Expr]]) -> Expr:
    if len(rows) == 1 or len(rows[0]) == 1:
        return vector([item for row in rows for item in row], Held.ROW if len(rows) == 1 else Held.COLUMN)
    as_list = f"[{listed(f'[{listed(row)}]' for row in rows)}]"
    numbers = common_numbers(item for row in rows for item in row)
    return Expr(f"np.array({as_list})", Held.MATRIX, ATOM, numbers, as_list=as_list)


def _joined(function: str, parts: list[Expr], held: Held) -> Expr:
    return Expr(f"np.{function}([{listed(part.simplest for part in parts)}])", held, ATOM, common_numbers(parts))


def _present(parts: list[Expr]) -> list[Expr]:
    present = [part for part in parts if part.as_list != "[]"] or parts[:1]
    if any(part.dimensions > 2 for part in present):
        raise NotPlain
    if any(part.held is Held.MATRIX for part in present):  # Vectors that came from matrices go back to those.
        return [held_as(part, Held.MATRIX) if part.is_raveled else part for part in present]
    return present


def _side_by_side(parts: list[Expr]) -> Expr:
    parts = _present(parts)
    held = {part.held for part in parts}
    if len(parts) == 1:
        return parts[0]
    if held == {Held.TEXT}:
        return joined(piece for part in parts for piece in pieces_of(part))
    if held == {Held.OBJECT} and all(part.seen and part.seen.holders == {"Cell"} for part in parts):
        return Expr(" + ".join(part.at(SUM) for part in parts), level=SUM)
    if not held <= NUMBERS:
        raise NotPlain
    if held == {Held.NUMBER}:
        return vector(parts, Held.ROW)
    if held <= {Held.NUMBER, Held.ROW}:
        return _joined("hstack" if Held.NUMBER in held else "concatenate", parts, Held.ROW)
    if held <= {Held.COLUMN, Held.MATRIX}:
        return _joined("column_stack" if Held.COLUMN in held else "hstack", parts, Held.MATRIX)
    return _joined("hstack", [held_as(part, Held.MATRIX) for part in parts], Held.MATRIX)


def _stacked(parts: list[Expr]) -> Expr:
    parts = _present(parts)
    held = {part.held for part in parts}
    if len(parts) == 1:
        return parts[0]
    if not held <= NUMBERS:
        raise NotPlain
    if held <= {Held.NUMBER, Held.COLUMN}:
        return _joined("hstack" if Held.NUMBER in held else "concatenate", parts, Held.COLUMN)
    return _joined(
        "vstack", [held_as(part, Held.MATRIX) if part.held is Held.COLUMN else part for part in parts], Held.MATRIX
    )


def is_changed_by_a_cell(seen: Seen) -> bool:
    """`Cell` makes doubles of the numbers that it is given."""
    is_mask = "logical" in seen.classes and seen.forms != {"scalar"}
    return is_mask or any(name in ("complex", "single") or "int" in name for name in seen.classes)


def _cell(rows: list[list[Expr]], writer: Writer) -> Expr:
    """`Cell` makes a column of a 1-D item, so a row goes in as a matrix."""
    items = [item for row in rows for item in row]
    if any(item.held is Held.LIST or (item.seen and is_changed_by_a_cell(item.seen)) for item in items):
        raise NotPlain

    def listed_row(row: list[Expr]) -> str:
        return f"[{listed((held_as(item, Held.MATRIX) if item.held is Held.ROW else item).simplest for item in row)}]"

    cell = writer.imported("nntoolbox", "Cell")
    if len(rows) > 1:
        return Expr(f"{cell}.from_rows([{listed(map(listed_row, rows))}])", items=tuple(items))
    as_list = listed_row(items)
    names = as_list if all(item.held is Held.TEXT for item in items) else None
    return Expr(f"{cell}({as_list if items else ''})", as_list=names, items=tuple(items))
