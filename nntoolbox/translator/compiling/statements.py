"""Statements of the exact form. A branch that cannot be compiled hands its turn back to CPython."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from nntoolbox.core.cell import Cell
from nntoolbox.core.struct import StructArray
from nntoolbox.matlab.values import UNDEFINED
from nntoolbox.translator.compiling.calls import outputs
from nntoolbox.translator.compiling.expressions import held
from nntoolbox.translator.compiling.library import field, is_helper, limits
from nntoolbox.translator.compiling.operators import Argument, counted
from nntoolbox.translator.compiling.scope import Scope, expression, indented, statement
from nntoolbox.translator.compiling.subscripts import assigned, container, from_numpy, item, selected
from nntoolbox.translator.compiling.values import Constant, Operand, Part, Refused, Value, ensure
from nntoolbox.translator.compiling.variables import is_local


def block(statements: Sequence[ast.stmt], scope: Scope) -> list[str]:
    return [line for node in statements for line in statement(node, scope)]


@contextmanager
def _perhaps_skipped(scope: Scope, loops: int = 0) -> Iterator[None]:
    before = set(scope.sure), scope.blocks, scope.loops
    scope.blocks, scope.loops = scope.blocks + 1, scope.loops + loops
    try:
        yield
    finally:
        scope.sure, scope.blocks, scope.loops = before


def _branch(statements: list[ast.stmt], scope: Scope) -> list[str]:
    try:
        with _perhaps_skipped(scope):
            return indented(block(statements, scope))
    except Refused as refusal:
        scope.shared.hand_backs.append((scope.source, statements[0].lineno, str(refusal)))
        return indented(["raise HandBack"])


@statement.register
def _if(node: ast.If, scope: Scope) -> list[str]:
    test = scope.truth(node.test)
    if test in ("True", "False"):
        return block(node.body if test == "True" else node.orelse, scope)
    lines = [f"if {test}:", *_branch(node.body, scope)]
    return [*lines, "else:", *_branch(node.orelse, scope)] if node.orelse else lines


@statement.register
def _pass(node: ast.Pass, scope: Scope) -> list[str]:
    return []


@statement.register
def _continue(node: ast.Continue, scope: Scope) -> list[str]:
    return ["continue"]


@statement.register
def _break(node: ast.Break, scope: Scope) -> list[str]:
    return ["break" if scope.loops else "return True"]


def turn(node: ast.For | ast.While, counter: Operand, scope: Scope) -> list[str]:
    """The body of a loop. `counter` is the value of its variable."""
    opening = [scope.counting(node.body)]
    if isinstance(node, ast.For):
        opening += scope.store(_part(node.target, scope), counter)
    else:
        opening += [f"if not {scope.truth(node.test)}:", *indented(statement(ast.Break(), scope))]
    return opening + block(node.body, scope)


@statement.register
def _while(node: ast.While, scope: Scope) -> list[str]:
    with _perhaps_skipped(scope, loops=1):
        return ["while True:", *indented(turn(node, Constant(None), scope))]


@statement.register
def _for(node: ast.For, scope: Scope) -> list[str]:
    name = scope.new_name()
    lines, counter = _sequence(node.iter, name, scope)
    with _perhaps_skipped(scope, loops=1):
        return lines + indented(turn(node, counter, scope))


def _sequence(node: ast.expr, name: str, scope: Scope) -> tuple[list[str], Operand]:
    """The lines that start a loop with the counter `name`, and the value of the script's variable."""
    if not isinstance(node, ast.Call):
        raise Refused("a loop over this")
    function = scope.operand(node.func)
    if isinstance(function, Constant) and function.value is range:
        return [f"for {name} in range({', '.join(f'int({scope.number(n)})' for n in node.args)}):"], counted(name)
    kept = scope.new_name()
    if is_helper(function, "columns"):
        array = scope.matrix(node.args[0])
        lines = [f"{kept} = {scope.made('copied', array.code).code}", f"for {name} in range({kept}.columns):"]
        return lines, selected(scope, array._replace(code=kept), [Constant(":"), counted(f"{name} + 1")])
    ensure(is_helper(function, "counting", "steps", "turns"), "a loop over this")
    lines = [f"{kept} = progression({', '.join(limits(scope, *node.args))})", f"for {name} in range({kept}[0]):"]
    return lines, Value(f"term({kept}, {name})")


def _part(node: ast.expr, scope: Scope) -> Part:
    """What is assigned to."""
    if isinstance(node, ast.Attribute):
        owner = scope.operand(node.value)
        return held(owner, node.attr, scope) if isinstance(owner, Constant) else _field(owner, node.attr, scope)
    found = expression(node, scope)
    if not isinstance(found, Part):
        raise Refused("an assignment to this")
    return found


def _field(owner: Operand, name: str, scope: Scope) -> Part:
    """A called function may add a field to a struct of its own, unless only on some ways."""
    variables = scope.variables
    if isinstance(owner, Part) and is_local(owner.path) and owner.path not in variables.numeric and not scope.blocks:
        variables.local_fields[owner.path] = tuple(dict.fromkeys([*variables.local_fields.get(owner.path, ()), name]))
    return field(scope, owner, Constant(name))


@statement.register
def _assign(node: ast.Assign, scope: Scope) -> list[str]:
    match node.targets[0], node.value:
        case ast.Tuple(targets), ast.Call() as call:
            return _stored_outputs(call, scope, [_part_or_none(target, scope) for target in targets])
        case ast.Subscript(array, key), source:
            lines, new = _held_aside(source, scope)  # Python works out the right side first.
            return lines + assigned(scope, _part(array, scope), from_numpy(scope, _part(array, scope), key), new)
        case target, ast.Call(function, [old, *path], [ast.keyword("value", source)]):
            ensure(ast.unparse(old) == ast.unparse(target), "an assignment to a copy")
            return _updated(_part(target, scope), _steps(scope.operand(function), path, scope), source, scope)
    return _stored(_part(node.targets[0], scope), node.value, scope)


def _part_or_none(target: ast.expr, scope: Scope) -> Part | None:
    return None if isinstance(target, ast.Name) and target.id == "_" else _part(target, scope)


def _held_aside(source: Argument, scope: Scope) -> tuple[list[str], Operand]:
    """The line that works a value out now, and what stands for it afterwards."""
    found = scope.operand(source)
    if isinstance(found, Part) and scope.fields(found) is not None:
        return scope.pinned(found)
    value, name = scope.value(found), scope.new_name()
    return [f"{name} = {value.code}"], value._replace(code=name)


def _stored(part: Part, source: ast.expr, scope: Scope) -> list[str]:
    if isinstance(source, ast.Call) and not isinstance(source.func, ast.Attribute):
        if is_helper(scope.operand(source.func), "Struct") and not source.args and len(source.keywords) == 1:
            return scope.store_struct(part, {str(source.keywords[0].arg): scope.operand(source.keywords[0].value)})
        return _stored_outputs(source, scope, [part])
    found = scope.operand(source)
    if isinstance(found, Constant) and found.value is UNDEFINED and is_local(part.path) and not scope.loops:
        ensure(part.path not in scope.variables.numeric and scope.fields(part) is None, "clear")
        return []  # A call starts by clearing what it may find unset.
    return scope.store(part, found)


def _stored_outputs(call: ast.Call, scope: Scope, targets: Sequence[Part | None]) -> list[str]:
    lines: list[str] = []
    targets = list(targets)
    if len(targets) == 1 and targets[0]:  # The subscripts on the left come first.
        lines, targets[0] = scope.pinned(targets[0])
    first, found = outputs(call, scope, len(targets))
    ensure(len(found) >= len(targets), "too many outputs")
    lines += [first] if first else []
    results = list(found[: len(targets)])
    for position, result in enumerate(results if len(targets) > 1 else []):  # One may depend on another's target.
        aside, results[position] = _held_aside(result, scope)
        lines += aside
    pairs = zip(targets, results, strict=True)
    return lines + [line for target, result in pairs if target for line in scope.store(target, result)]


def _steps(helper: Operand, path: list[ast.expr], scope: Scope) -> list[tuple[str, list[ast.expr]]]:
    """The way to the part that an assignment replaces: each step is "parens", "braces" or "field"."""
    if is_helper(helper, "assign", "assign_content"):
        return [("parens" if is_helper(helper, "assign") else "braces", path)]
    ensure(is_helper(helper, "update"), "this assignment")
    steps = []
    for node in path:
        function = scope.operand(node.func) if isinstance(node, ast.Call) else Constant(None)
        name = next((name for name in ("parens", "braces") if is_helper(function, name)), "field")
        steps.append((name, node.args if isinstance(node, ast.Call) and name != "field" else [node]))
    return steps


def _updated(part: Part, steps: list[tuple[str, list[ast.expr]]], source: ast.expr, scope: Scope) -> list[str]:
    for position, (step, arguments) in enumerate(steps, 1):
        if step == "field":
            name = scope.operand(arguments[0])
            part = _field(part, name.value if isinstance(name, Constant) else "", scope)
        elif step == "braces" or container(scope, part):
            part = item(scope, part, arguments, Cell if step == "braces" else StructArray)
        else:
            ensure(position == len(steps), "a part of a part of a matrix")
            return assigned(scope, part, arguments, source)
    return _stored(part, source, scope)


@statement.register
def _expression(node: ast.Expr, scope: Scope) -> list[str]:
    first = outputs(node.value, scope, 0)[0] if isinstance(node.value, ast.Call) else ""
    ensure(first, "an expression that stands alone")
    return [first]


@statement.register
def _return(node: ast.Return, scope: Scope) -> list[str]:
    """The outputs go into variables of their own, from which the caller takes them."""
    ensure(scope.function, "return")
    sources = [node.value] if node.value else []
    match node.value:
        case ast.Call(function, [_, *listed]) if is_helper(scope.operand(function), "results"):
            sources = listed
    ensure(len(sources) >= scope.wanted, "too many outputs")
    ensure(
        scope.wanted or all(isinstance(source, ast.Name) for source in sources), "a handle that is run for no output"
    )
    scope.outputs = [Part((scope.space, f"<output {k}>")) for k in range(scope.wanted)]
    lines = [
        line for part, source in zip(scope.outputs, sources, strict=False) for line in _stored(part, source, scope)
    ]
    return [*lines, "return 0"]
