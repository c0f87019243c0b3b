"""Parts of matrices, cells and structs. NumPy's subscripts are turned back into MATLAB's, so both go one way."""

import ast
from collections.abc import Sequence

from nntoolbox.core.cell import Cell
from nntoolbox.core.struct import StructArray
from nntoolbox.translator.compiling.layout import COLON
from nntoolbox.translator.compiling.operators import Argument, counted, elementwise
from nntoolbox.translator.compiling.scope import ARRAY_WORK, Scope
from nntoolbox.translator.compiling.values import ITEMS, Constant, Operand, Part, Refused, Value, ensure, literal


def container(scope: Scope, owner: Operand) -> type | None:
    """`Cell` or `StructArray`, if it is one."""
    found = type(scope.variables.present(owner.path)) if isinstance(owner, Part) else None
    return found if found in (Cell, StructArray) else None


def sized(scope: Scope, argument: Argument) -> str:
    """Code for a slot that has a value's rows and columns."""
    owner = scope.operand(argument)
    if isinstance(owner, Part) and container(scope, owner):
        ensure(not owner.position, "cells or structs inside others")
        return scope.slot(scope.variables.extent(owner.path))
    return scope.matrix(owner).code


def last(scope: Scope, owner: Operand, position: int, count: int) -> Value:
    """``end`` in one of `count` subscripts. A variable that is about to be made has no elements."""
    ensure(count <= 2, "over two subscripts")
    is_variable = (
        isinstance(owner, Part) and not container(scope, owner) and scope.variables.variable(owner.path).is_matrix
    )
    code = scope.slot_of(owner, is_checked=False) if isinstance(owner, Part) and is_variable else sized(scope, owner)
    return counted(f"numel({code})" if count == 1 else f"{code}.rows" if position == 1 else f"{code}.columns")


def item(scope: Scope, owner: Operand, subscripts: Sequence[Argument], kind: type) -> Part:
    """One cell's contents, or one struct of an array."""
    if not isinstance(owner, Part) or container(scope, owner) is not kind or len(subscripts) not in (1, 2):
        raise Refused("these subscripts of cells or structs")
    with scope.lending(owner):
        values = [scope.value(subscript) for subscript in subscripts]
    ensure(not any(value.is_logical for value in values), "a mask of cells or structs")
    scope.shared.array_work += 2 * ARRAY_WORK
    position = f"position{_suffix(values)}({sized(scope, owner)}, {', '.join(map(scope.number, values))})"
    return Part((*owner.path, ITEMS), position)


def _suffix(subscripts: Sequence[object]) -> str:
    """Of the kernel for so many subscripts."""
    ensure(len(subscripts) in (1, 2), "over two subscripts, or none")
    return "2" * (len(subscripts) - 1)


def is_colon(subscript: Operand) -> bool:
    return isinstance(subscript, Constant) and isinstance(subscript.value, str) and subscript.value == ":"


def places(scope: Scope, subscript: Argument) -> Value:
    """A subscript as numbers."""
    found = scope.operand(subscript)
    if is_colon(found):
        return Value(scope.slot(COLON), is_matrix=True)
    value = scope.value(found)
    return scope.made("found", scope.matrix(value).code, -1) if value.is_logical else value


def selected(scope: Scope, owner: Operand, subscripts: Sequence[Argument]) -> Value:
    array = scope.matrix(owner)
    with scope.lending(owner):
        chosen = [places(scope, subscript) for subscript in subscripts]
    if any(value.is_matrix for value in chosen):
        codes = (scope.matrix(value).code for value in chosen)
        return scope.made(f"selection{_suffix(chosen)}", array.code, *codes, is_logical=array.is_logical)
    code = f"element{_suffix(chosen)}({array.code}, {', '.join(value.code for value in chosen)})"
    return Value(f"({code} != 0)" if array.is_logical else code, is_logical=array.is_logical)


def assigned(scope: Scope, part: Part, subscripts: Sequence[Argument], source: Argument) -> list[str]:
    """``part(subscripts) = source``. A matrix keeps its class, and one that is made takes the source's."""
    chosen, new = [places(scope, subscript) for subscript in subscripts], scope.value(source)
    is_logical = scope.variables.variable(part.path, new.is_logical).is_logical
    scope.variables.widen(part.path)
    target = scope.slot_of(part, is_checked=is_logical != new.is_logical)
    if is_logical and not new.is_logical:
        new = elementwise("logical", scope, new)
    if any(value.is_matrix for value in chosen):
        line = f"place{_suffix(chosen)}({target}, {', '.join(scope.matrix(value).code for value in [*chosen, new])})"
    else:
        line = f"put{_suffix(chosen)}({target}, {', '.join(map(scope.number, [*chosen, new]))})"
    return [line, *scope.written(part)]


def from_numpy(scope: Scope, owner: Operand, key: ast.expr) -> list[Operand]:
    """MATLAB's subscripts for those that the translator writes. A None among them only keeps a dimension."""
    nodes = key.elts if isinstance(key, ast.Tuple) else [key]
    nodes = [node for node in nodes if not (isinstance(node, ast.Constant) and node.value is None)]

    def from_one(node: ast.expr, position: int, offset: int = 1) -> Value:
        match node:
            case ast.UnaryOp(ast.USub(), ast.Constant(int(back))):
                return elementwise("plus", scope, last(scope, owner, position, len(nodes)), literal(offset - back))
            case ast.BinOp(left, ast.Sub(), ast.Constant(value)) if value == offset:
                return scope.value(left)
        return elementwise("plus", scope, node, literal(offset))

    def subscript(node: ast.expr, position: int) -> Operand:
        match node:
            case ast.Slice(None, None, None):
                return Constant(":")
            case ast.Slice(lower, upper, None):
                start = from_one(lower, position) if lower else literal(1)
                stop = from_one(upper, position, 0) if upper else last(scope, owner, position, len(nodes))
                return scope.made("colon", scope.number(start), 1.0, scope.number(stop))
            case ast.List([only]):
                return from_one(only, position)
        return from_one(node, position)

    return [subscript(node, position) for position, node in enumerate(nodes, 1)]
