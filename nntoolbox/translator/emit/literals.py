"""Numbers, text, brackets and braces."""

import base64
import math
import re
from functools import reduce

import numpy as np

from nntoolbox.core.kinds import (
    AS_INT,
    CELL,
    MATRIX,
    REAL,
    TEXT,
    whole,
)
from nntoolbox.core.source import SUM, quoted
from nntoolbox.translator.emit.code import Code, infix, listed, text_code
from nntoolbox.translator.emit.scope import Scope, expression
from nntoolbox.translator.emit.subscripts import values
from nntoolbox.translator.inference.results import MAX_WHOLE, joined_kind
from nntoolbox.translator.syntax.expression_parser import NumberTable
from nntoolbox.translator.syntax.lexer import table_of
from nntoolbox.translator.syntax.tree import Brackets, Number, Text


@expression.register
def _number(node: Number, scope: Scope) -> Code:
    text = node.text.lower()
    if text.startswith("0x"):
        bits = next(bits for bits in (8, 16, 32, 64) if int(text, 16) < 2**bits)
        return scope.call(f"uint{bits}", text)
    text = text.replace("d", "e")
    if text[-1] in "ij":
        return Code(f"{text[:-1]}j", REAL._replace(real=False)) if float(text[:-1]) else Code("0", whole(0, 0))
    number = float(text)
    if number <= MAX_WHOLE and number.is_integer() and "." not in text and (text.isdigit() or number < 1000):
        return Code(str(int(number)), whole(number, number))
    if number == math.inf:
        return Code(scope.names.numpy("inf"), REAL.within(0))
    spelt = f"{text}.0" if text.isdigit() else re.sub(r"^(?=\.)|(?<=\.)$", "0", text)
    return Code(spelt, REAL.within(number, number))


@expression.register
def _text(node: Text, scope: Scope) -> Code:
    return scope.call("String", quoted(node.value)) if node.double_quoted else text_code(node.value)


@expression.register
def _brackets(node: Brackets, scope: Scope) -> Code:
    rows = [values(row, scope, joined=True) for row in node.rows]
    if node.braces:
        return _cell(rows, scope)
    if not rows:
        return scope.call("empty", kind=MATRIX.sized(0, 0).within(0, 0))._replace(as_list="[]")
    if len(rows) == len(rows[0]) == 1 and not rows[0][0].is_spread:
        only = rows[0][0]
        return only._replace(as_list=f"[[{only.text}]]") if only.kind.is_real and only.kind.is_scalar else only
    items = [item for row in rows for item in row]
    if len(set(map(len, rows))) == 1 and all(item.kind.is_real and item.kind.is_scalar for item in items):
        return _matrix(rows, scope)
    return _joined([_joined(row, scope, across=True) for row in rows], scope, across=False)


@expression.register
def _table(node: NumberTable, scope: Scope) -> Code:
    """Python too is slow to read a number at a time, so a script that is only to be run keeps them as bytes."""
    if not scope.context.packs_tables or (table := table_of(node.text)) is None or table.size == 1:
        return _brackets(node, scope)
    kind = MATRIX.sized(*table.shape)
    kind = kind.within(table.min().item(), table.max().item()) if np.isfinite(table).all() else kind
    return scope.call("unpacked", f'"{base64.b64encode(table.tobytes()).decode()}"', str(len(table)), kind=kind)


def _nested(rows: list[list[Code]]) -> str:
    return f"[{listed(f'[{listed(row)}]' for row in rows)}]"


def _matrix(rows: list[list[Code]], scope: Scope) -> Code:
    kinds = [item.kind for row in rows for item in row]
    kind = MATRIX.sized(len(rows), len(rows[0])).within(min(k.low for k in kinds), max(k.high for k in kinds))
    has_floats = any(not k.forms & AS_INT for k in kinds)
    dtype = "" if has_floats else f", {scope.names.builtin('float')}"
    nested = _nested(rows)
    return Code(f"{scope.names.numpy('array')}({nested}{dtype})", kind, as_list=nested)


def _joined(parts: list[Code], scope: Scope, across: bool) -> Code:
    if len(parts) == 1 and not parts[0].is_spread:
        return parts[0]
    if across and all(part.kind.family == "text" for part in parts) and len(parts) < 50:
        return reduce(lambda left, right: infix(left, "+", right, SUM, TEXT), parts)
    arguments = [flat(part) for part in parts] if all(part.kind.is_double for part in parts) else list(parts)
    return scope.call(
        "horzcat" if across else "vertcat", *arguments, kind=joined_kind([part.kind for part in parts], across)
    )


def flat(code: Code) -> Code | str:
    """A literal as a list, and a row as a flat one, for a function that takes it so."""
    if code.as_list is None or code.kind.is_scalar:
        return code
    return code.as_list[1:-1] if code.kind.rows == 1 else code.as_list


def _cell(rows: list[list[Code]], scope: Scope) -> Code:
    items = [item for row in rows for item in row]
    if not items:
        return scope.call("Cell", kind=CELL)
    if len(rows) == 1 and all(item.kind.is_real or item.kind.family == "text" for item in items):
        shown = listed(
            item if item.kind.is_scalar or item.as_list in (None, "[]") else item.as_list or "" for item in items
        )
        is_names = all(item.kind.family == "text" for item in items)
        kind = CELL._replace(real=all(item.kind.is_real for item in items))
        return scope.call("Cell", f"[{shown}]", kind=kind)._replace(as_list=f"[{shown}]" if is_names else None)
    return scope.call("cell_array", *(f"[{listed(row)}]" for row in rows), kind=CELL)
