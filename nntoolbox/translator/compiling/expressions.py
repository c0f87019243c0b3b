"""Expressions of the exact form. Python's own operators stand there only where they mean what MATLAB's do."""

import ast
import builtins
from types import ModuleType
from typing import Any

from nntoolbox.core.cell import Cell
from nntoolbox.core.workspace import current
from nntoolbox.matlab.commands.variables import LinkedVariables, Shared, SharedVariable, Variables
from nntoolbox.matlab.values import UNDEFINED
from nntoolbox.translator.compiling.calls import outputs
from nntoolbox.translator.compiling.frames import GLOBALS, OWN, PERSISTENTS
from nntoolbox.translator.compiling.library import brackets, duplicate, field
from nntoolbox.translator.compiling.operators import counted, elementwise, product, scalar, transposed
from nntoolbox.translator.compiling.scope import Scope, expression
from nntoolbox.translator.compiling.subscripts import container, from_numpy, item, selected, sized
from nntoolbox.translator.compiling.values import Constant, Operand, Part, Refused, Value, ensure, literal

_OPERATORS: dict[type, str] = {
    ast.Add: "plus", ast.Sub: "minus", ast.Mult: "times", ast.Div: "rdivide", ast.Pow: "power", ast.BitAnd: "and_",
    ast.BitOr: "or_", ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
    ast.USub: "uminus", ast.Not: "not_", ast.Invert: "not_",
}  # fmt: skip


def _of_python(value: Any) -> Value | Constant:
    return literal(value) if isinstance(value, int | float) else Constant(value)


@expression.register
def _constant(node: ast.Constant, scope: Scope) -> Operand:
    return _of_python(node.value)


@expression.register
def _name(node: ast.Name, scope: Scope) -> Operand:
    name, function, frame = node.id, scope.function, scope.variables.frame
    if name in scope.bound:
        return scope.bound[name]
    if function is None:
        is_builtin = frame.root(OWN, name) is UNDEFINED and frame.builtin(name) is not UNDEFINED
        return Constant(frame.builtin(name)) if is_builtin else Part((OWN, name))
    if name in (*function.__code__.co_varnames, *function.__code__.co_cellvars):
        return Part((scope.space, name))
    # What else a function names is an import or a definition, which never changes.
    return Constant(function.__globals__.get(name, vars(builtins).get(name)))


@expression.register
def _list(node: ast.List, scope: Scope) -> Operand:
    return brackets(scope, node)


@expression.register
def _unary(node: ast.UnaryOp, scope: Scope) -> Operand:
    return elementwise(_OPERATORS[type(node.op)], scope, node.operand)


@expression.register
def _binary(node: ast.BinOp, scope: Scope) -> Operand:
    if isinstance(node.op, ast.MatMult):
        return product(scope, node.left, node.right)
    return elementwise(_OPERATORS[type(node.op)], scope, node.left, node.right)


@expression.register
def _comparison(node: ast.Compare, scope: Scope) -> Operand:
    name = _OPERATORS.get(type(node.ops[0]), "")
    ensure(name and len(node.ops) == 1, "this comparison")
    left, right = scope.operand(node.left), scope.operand(node.comparators[0])
    match left, name, right:
        case Constant(str(subject)), "eq", Constant(str(case)):
            return literal(subject == case)
    return elementwise(name, scope, left, right)


@expression.register
def _connective(node: ast.BoolOp, scope: Scope) -> Operand:
    word = " and " if isinstance(node.op, ast.And) else " or "
    return Value(f"({word.join(map(scope.truth, node.values))})", is_logical=True)


def held(holder: Constant, name: str, scope: Scope) -> Part:
    """A variable that is written as an attribute. A global one has one path, by whatever way it is reached."""
    if isinstance(holder.value, Shared):
        return Part((GLOBALS if vars(holder.value) is current().globals else PERSISTENTS, name))
    ensure(isinstance(holder.value, Variables | LinkedVariables) and holder.path[:1] == (OWN,), f"the property {name}")
    path = holder.path[1], name
    link = scope.variables.present(path)
    return held(Constant(link.shared), link.key, scope) if type(link) is SharedVariable else Part(path)


@expression.register
def _attribute(node: ast.Attribute, scope: Scope) -> Operand:
    owner = scope.operand(node.value)
    if isinstance(owner, Constant):
        is_module = isinstance(owner.value, ModuleType)
        return _of_python(getattr(owner.value, node.attr)) if is_module else held(owner, node.attr, scope)
    if scope.fields(owner) is not None or node.attr not in ("T", "size"):
        return field(scope, owner, Constant(node.attr))
    return transposed(scope, owner) if node.attr == "T" else counted(f"numel({sized(scope, owner)})")


@expression.register
def _subscript(node: ast.Subscript, scope: Scope) -> Operand:
    match node:
        case ast.Subscript(ast.Attribute(array, "shape"), ast.Constant(0 | 1 as axis)):
            if scope.fields(scope.operand(array)) is None:
                return counted(f"{sized(scope, array)}.{'columns' if axis else 'rows'}")
    owner = scope.operand(node.value)
    subscripts = from_numpy(scope, owner, node.slice)
    return item(scope, owner, subscripts, Cell) if container(scope, owner) else selected(scope, owner, subscripts)


@expression.register
def _call(node: ast.Call, scope: Scope) -> Operand:
    match node:
        case ast.Call(ast.Attribute(array, "dot"), [other]):
            return product(scope, array, other)
        case ast.Call(ast.Attribute(array, "item"), []):
            return scalar(scope, array)
        case ast.Call(ast.Attribute(array, "copy"), []):
            return duplicate(scope, array)
    first, found = outputs(node, scope, 1)
    if not found:
        raise Refused("a function with no output")
    if not first:
        return found[0]
    value = scope.value(found[0])  # It is taken at once, since the function may be called again.
    value = scope.made("moved", value.code, is_logical=value.is_logical) if value.is_matrix else value
    return value._replace(code=f"({first}, {value.code})[1]")
