"""Subscripts and fields, which count from 0 and give vectors as 1-D arrays."""

import keyword
from typing import NamedTuple

from nntoolbox.core.source import ATOM
from nntoolbox.matlab.language.members import METHOD_NAMES
from nntoolbox.plain.arrays.images import as_bytes_again, bytes_as_numbers, is_byte_image
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    added,
    as_exact,
    as_int,
    from_zero,
    held_as,
    listed,
    number,
    of_any_length,
    settled,
)
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held, Seen
from nntoolbox.porting.representation import takes_any_number
from nntoolbox.porting.writing.literals import constant_of, is_whole, limits, range_from
from nntoolbox.porting.writing.writer import Writer, plain
from nntoolbox.translator.emit.subscripts import INDEX_FIELDS
from nntoolbox.translator.syntax.tree import (
    Binary,
    Brackets,
    Field,
    Index,
    Node,
    Number,
    Range,
    Symbol,
    Text,
    is_symbol,
)

_END = "end"  # marks, as its only piece, a length that a negative index can stand for


class Subscript(NamedTuple):
    text: str
    kind: str  # "number", "slice", "array" or "mask"
    held: Held = Held.NUMBER  # of an array or mask
    dimensions: int = 0  # of a mask


ALL = Subscript(":", "slice")


class Selection(NamedTuple):
    """A part of an array, which can be read or assigned to."""

    part: Expr
    is_flat: bool = False  # its elements are listed down the columns, whatever the shape of what is assigned


@plain.register
def _symbol(node: Symbol, writer: Writer) -> Expr:
    if node.symbol != "end" or not writer.ends or writer.ends[-1] is None:
        raise NotPlain
    return writer.ends[-1]()


def _length(base: Expr, position: int, count: int) -> Expr:
    if base.held is Held.NUMBER or (base.held in VECTORS and count == 2 and position == (base.held is Held.COLUMN)):
        return number(1)
    holders = base.seen.holders if base.seen else {""}
    if base.held is Held.OBJECT and not holders <= {"Cell", "StructArray"} and holders != {"2-D"}:
        raise NotPlain
    if base.held in (Held.MATRIX, Held.FRAME) or (base.held is Held.OBJECT and (count > 1 or holders == {"2-D"})):
        length = f"{base.at()}.shape[{position}]" if count > 1 else f"{base.at()}.size"
    else:
        length = f"len({base.simplest})"
    return Expr(length, Held.NUMBER, ATOM, Numbers.INT, pieces=(_END,))


def _is_from_end(value: Expr) -> bool:
    return value.pieces == (_END,) and value.plus <= 0


def subscripts(base: Expr, node: Index, writer: Writer) -> list[Subscript]:
    keys = [subscript_at(base, node, position, writer) for position in range(len(node.arguments))]
    if len(keys) == 1 and 2 <= keys[0].dimensions < base.dimensions:
        raise NotPlain  # Such a mask picks from MATLAB's first page, and from all of NumPy's.
    return keys


def subscript_at(base: Expr, node: Index, position: int, writer: Writer) -> Subscript:
    writer.ends.append(lambda: _length(base, position, len(node.arguments)))
    try:
        return _subscript(node.arguments[position], writer)
    finally:
        writer.ends.pop()


def _subscript(node: Node, writer: Writer) -> Subscript:
    if is_symbol(node, ":"):
        return ALL
    if isinstance(node, Brackets) and not node.braces and [len(row) for row in node.rows] == [1]:
        node = node.rows[0][0]
    if isinstance(node, Range):
        return _slice(node, writer)
    value = writer.unsettled(node)
    value = of_any_length(value) if takes_any_number(node, writer.body) else value
    if value.held not in NUMBERS or (value.seen and len(value.seen.classes) > 1):
        raise NotPlain
    if value.numbers is Numbers.BOOL or (value.seen and value.seen.classes == {"logical"}):
        if value.held is Held.NUMBER or value.numbers is not Numbers.BOOL:
            raise NotPlain
        return Subscript(value.text, "mask", value.held, value.dimensions)
    if value.held is Held.NUMBER:
        return Subscript(
            str(value.plus - 1) if _is_from_end(value) else from_zero(_position(node, writer)).text, "number"
        )
    return Subscript(from_zero(value).simplest, "array", value.held)


def _position(node: Node, writer: Writer) -> Expr:
    """In a subscript, ``n + 1`` is whole even if Python holds ``n`` as a float, so the 1 can cancel."""
    value = writer.unsettled(node)
    match node:
        case Binary(operator="+", right=Number(text="1")) if value.numbers is not Numbers.INT:
            return added(as_int(writer.unsettled(node.left)), 1)
    return value


def _slice(node: Range, writer: Writer) -> Subscript:
    start, step, stop = limits(node, writer)
    stride = constant_of(step) if step.literal is not None else step.seen and step.seen.low
    if not (is_whole(start) and is_whole(step) and stride) or (stop.seen and stop.seen.low < 0):
        raise NotPlain
    first = str(start.plus - 1) if _is_from_end(start) else from_zero(_position(node.start, writer)).text
    every = "" if step.literal == 1 else f":{settled(as_int(step)).text}"
    if stride < 0:
        if stop.literal != 1 or not (_is_from_end(start) or start.literal):
            # A slice that starts at -1, as for x(n:-1:1) with n = 0, would take everything.
            return Subscript(settled(added(range_from(node, writer, -1), -1)).text, "array", Held.ROW)
        return Subscript(f"{'' if first == '-1' else first}:{every}", "slice")
    last = str(stop.plus or "") if _is_from_end(stop) else settled(as_int(stop)).text
    first = "" if first == "0" else first
    gap = " " if " " in first + last else ""
    return Subscript(f"{first and first + gap}:{last and gap + last}{every}", "slice")


def selection(base: Expr, keys: list[Subscript]) -> Selection:
    """``base(keys)`` for an array."""
    if base.held is Held.NUMBER and all(key is ALL or key.text == "0" for key in keys):
        return Selection(base)
    if base.held not in ARRAYS or not keys:
        raise NotPlain
    if base.held in VECTORS and len(keys) == 2:
        other, along = keys if base.held is Held.ROW else keys[::-1]
        if other is ALL or other.kind == "number":  # which can only be the first
            return Selection(_taken(base, [along], Held.NUMBER if along.kind == "number" else base.held))
    if len(keys) == 1:
        return _linear(base, keys[0])
    base = held_as(base, Held.MATRIX)
    if len(keys) != base.dimensions:
        raise NotPlain
    long = [axis for axis, key in enumerate(keys) if key.kind != "number"]
    if any(keys[axis].held is Held.MATRIX for axis in long):
        raise NotPlain
    listing = [key for key in keys if key.kind in ("array", "mask")]
    if len(listing) > 1:
        if len(listing) != len(keys):
            raise NotPlain
        keys = [Subscript(f"np.ix_({listed(key.text for key in keys)})", "array")]
    if long == list(range(len(long))) or long == [1]:
        held = {(): Held.NUMBER, (0,): Held.COLUMN, (1,): Held.ROW}.get(tuple(long), Held.MATRIX)
        return Selection(_taken(base, keys, held))
    if listing:
        raise NotPlain
    # A dimension of length 1 stays, where longer ones follow it.
    kept = [_as_slice(key) if key.kind == "number" and axis < long[-1] else key for axis, key in enumerate(keys)]
    return Selection(_taken(base, kept, Held.MATRIX))


def _as_slice(key: Subscript) -> Subscript:
    if key.text.lstrip("-").isdigit():
        return Subscript(f"{int(key.text) or ''}:{int(key.text) + 1 or ''}", "slice")
    return Subscript(f"{key.text} : {key.text} + 1", "slice")


def _taken(base: Expr, keys: list[Subscript], held: Held) -> Expr:
    if base.as_list and base.as_list.isidentifier() and keys[0].kind == "number":
        return Expr(f"{base.as_list}[{keys[0].text}]", held, ATOM, base.numbers)
    if base.as_matrix and keys[0].kind == "number" and base.held in VECTORS:
        pair = f"0, {keys[0].text}" if base.held is Held.ROW else f"{keys[0].text}, 0"
        return Expr(f"{base.as_matrix}[{pair}]", held, ATOM, base.numbers)
    while len(keys) > 1 and keys[-1] is ALL:
        keys = keys[:-1]
    is_view = held is not Held.NUMBER and all(key.kind in ("number", "slice") for key in keys)
    part = base.then(f"[{listed(key.text for key in keys)}]", held, view=is_view)
    is_block = held is Held.MATRIX and base.dimensions == 2
    return part._replace(is_picked=is_block or any(key.kind in ("mask", "array") for key in keys))


def _linear(base: Expr, key: Subscript) -> Selection:
    """One subscript runs down the columns."""
    if key.kind == "mask" and key.held is Held.MATRIX and base.held is Held.MATRIX:
        mask = key.text if key.text.isidentifier() else f"({key.text})"
        return Selection(base.then(f".T[{mask}.T]", Held.COLUMN), is_flat=True)
    if key.kind == "mask" and key.held is Held.MATRIX:
        raise NotPlain
    if key.kind == "number":
        held = Held.NUMBER
    elif key is ALL:
        held = Held.COLUMN
    elif key.held is Held.MATRIX or base.held is Held.MATRIX:
        held = Held.ROW if key.kind == "slice" else key.held
    else:
        held = base.held
    if base.held is not Held.MATRIX:
        return Selection(_taken(base, [key], held), is_flat=True)
    if key.text in ("0", "-1") and key.kind == "number" and base.seen:
        return Selection(base.then(f"[{listed([key.text] * base.dimensions)}]", held), is_flat=True)
    return Selection(base.then(f".T.flat[{key.text}]", held), is_flat=True)


def map_entry(base: Expr, node: Index, writer: Writer) -> Expr | None:
    """``m(key)`` of a ``containers.Map``."""
    if not (base.seen and base.seen.holders == {"Map"}):
        return None
    if len(node.arguments) != 1 or (key := writer.value(node.arguments[0])).held not in (Held.TEXT, Held.NUMBER):
        raise NotPlain
    return base.then(f"[{key.text}]", view=True)


def indexed(base: Expr, node: Index, writer: Writer) -> Expr:
    """``base(...)`` of a value that is no function."""
    if entry := map_entry(base, node, writer):
        return entry
    if is_byte_image(base) and (seen := writer.seen(node)) and "scalar" not in seen.forms:
        return as_bytes_again(indexed(bytes_as_numbers(base), node, writer))
    plus, base = base.plus, of_any_length(base)._replace(plus=0)
    keys = subscripts(base, node, writer)
    if base.held in NUMBERS:
        if keys == [ALL] or (keys == [ALL, ALL] and base.dimensions <= 2):
            whole = (
                base.then('.ravel("F")', Held.COLUMN, view=True)
                if base.held is Held.MATRIX
                else held_as(base, Held.COLUMN)
            )
            return (whole if len(keys) == 1 else base)._replace(plus=plus, seen=None)
        return selection(base, keys).part._replace(plus=plus, seen=None)
    holders = base.seen.holders if base.seen else set()
    match keys:
        case [Subscript(kind="number" | "slice") as key] if base.held is Held.TEXT and key is not ALL:
            return base.then(f"[{key.text}]")
        case [Subscript(kind="number") as key] if holders == {"StructArray"}:
            return base.then(f"[{key.text}]", view=True)
    if holders == {"Cell"} and len(keys) <= 2 and keys != [ALL] and all(key.kind != "mask" for key in keys):
        if all(key.kind == "number" for key in keys):
            content = base.then(f"[{listed(key.text for key in keys)}]").text
            is_text = base.seen and base.seen.contents and base.seen.contents.held is Held.TEXT
            keys = [*keys[:-1], keys[-1]._replace(text=f"[{keys[-1].text}]")]
            return base.then(f"[{listed(key.text for key in keys)}]")._replace(as_text=content if is_text else None)
        return base.then(f"[{listed(key.text for key in keys)}]")
    raise NotPlain


def braced(base: Expr, node: Index, writer: Writer) -> Expr:
    """``base{...}`` for one cell."""
    keys = subscripts(base, node, writer)
    if keys == [ALL] and base.seen and base.seen.shape == (1, 1):
        keys = [Subscript("0", "number")]
    if base.held not in (Held.LIST, Held.OBJECT) or any(key.kind != "number" for key in keys) or len(keys) > 2:
        raise NotPlain
    if base.seen and base.seen.classes != {"cell"}:
        raise NotPlain
    item = base.then(f"[{listed(key.text for key in keys)}]", view=True)
    if base.held is Held.LIST:
        return item._replace(held=base.content)
    seen = writer.seen(node) or (base.seen and base.seen.contents)
    return item._replace(held=Held.MATRIX, numbers=Numbers.FLOAT) if seen and seen.classes == {"double"} else item


def attribute(node: Field) -> str:
    name = node.name.value if isinstance(node.name, Text) else ""
    if not name.isidentifier() or name.endswith("_"):
        raise NotPlain
    return f"{name}_" if keyword.iskeyword(name) else name


def is_method(node: Node, writer: Writer) -> bool:
    """Whether it may be a function after an object's dot, as in ``c.test``."""
    if not (isinstance(node, Field) and isinstance(node.name, Text) and node.name.value in METHOD_NAMES):
        return False
    owner = writer.seen(node.base)
    return not (owner and owner.holders == {"Struct"})


def holds_indices(node: Field, owner: Seen | None) -> bool:
    """Whether a field is one of the toolbox's that count from 0. A script's own struct has none."""
    if attribute(node).lower() not in INDEX_FIELDS:
        return False
    if owner is None or ("Struct" in owner.holders and len(owner.holders) > 1):
        raise NotPlain
    return "Struct" not in owner.holders


def field_of(owner: Expr, node: Field, writer: Writer) -> Expr:
    seen = writer.seen(node)
    if owner.held is not Held.OBJECT or (
        owner.seen and (owner.seen.holders & {"StructArray", "number", "2-D"} or "graphics" in owner.seen.classes)
    ):
        raise NotPlain
    if not isinstance(node.name, Text) and owner.seen and owner.seen.holders == {"Struct"}:
        return owner.then(f"[{held_as(writer.value(node.name), Held.TEXT).text}]", view=True)
    if is_method(node, writer):
        raise NotPlain
    made = as_exact(owner).then(f".{attribute(node)}", view=True)
    if holds_indices(node, owner.seen):
        return made._replace(held=Held.ROW, numbers=Numbers.INT, plus=1)
    if seen and seen.held is Held.NUMBER and owner.seen and owner.seen.holders == {"Struct"}:
        numbers = Numbers.BOOL if seen.classes == {"logical"} else Numbers.MIXED
        return made._replace(held=Held.NUMBER, numbers=numbers, shares=frozenset())
    return made
