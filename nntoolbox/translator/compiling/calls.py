"""Calls. One of the script's own functions is compiled for the types of each call's arguments."""

import ast
from collections.abc import Sequence
from types import FunctionType

from nntoolbox.translator.compiling.frames import FUNCTIONS, GLOBALS, PERSISTENTS, signature
from nntoolbox.translator.compiling.library import is_helper, library_call
from nntoolbox.translator.compiling.operators import Argument
from nntoolbox.translator.compiling.scope import Scope, statement
from nntoolbox.translator.compiling.sources import Source, assigned_names
from nntoolbox.translator.compiling.subscripts import container
from nntoolbox.translator.compiling.values import Constant, Operand, Part, Refused, Value, ensure, literal


def outputs(node: ast.Call, scope: Scope, wanted: int) -> tuple[str, Sequence[Operand]]:
    """Code that must run first, if there is any, and then the outputs. With no code, the first does the work."""
    function, arguments = scope.operand(node.func), node.args
    ensure(all(keyword.arg in ("nargout", "functions") for keyword in node.keywords), "this keyword")
    if is_helper(function, "index", "call", "feval") and arguments:
        first = scope.operand(arguments[0])
        if is_helper(function, "feval") and isinstance(first, Constant) and isinstance(first.value, str):
            first = _named(first.value, node, scope)
        if isinstance(first, Constant) and callable(first.value):
            function, arguments = first, arguments[1:]
        else:
            return "", library_call(_constant(function), [first, *arguments[1:]], scope, wanted)
    function = _constant(function)
    if isinstance(function.value, FunctionType) and (source := scope.shared.source_of(function.value.__code__)):
        return _called(function, source, arguments, scope, wanted)
    return "", library_call(function, arguments, scope, wanted)


def _named(name: str, node: ast.Call, scope: Scope) -> Operand:
    """The function that ``feval`` takes a name for: one of the calling file's, or else whatever has the name then."""
    match {keyword.arg: keyword.value for keyword in node.keywords}.get("functions"):
        case ast.Dict(names, functions):
            for key, function in zip(names, functions, strict=True):
                if isinstance(key, ast.Constant) and key.value == name:
                    return scope.operand(function)
        case ast.Name() as table:
            ensure(name not in _constant(scope.operand(table)).value, "feval of this name in evaluated text")
    ensure(name.isidentifier(), "feval of a formula")
    return scope.operand(Part((FUNCTIONS, name)))


def _constant(function: Operand) -> Constant:
    if not isinstance(function, Constant):
        raise Refused("a call of what is not a known function")
    return function


def _called(
    function: Constant, source: Source, arguments: Sequence[Argument], scope: Scope, wanted: int
) -> tuple[str, list[Part]]:
    given: list[Operand] = []
    codes: list[str] = []
    for argument in map(scope.operand, arguments):
        parameter, code = _passed(argument, f"a{len(codes)}", scope)
        given.append(parameter)
        codes += [code] if code else []
    shared, spaces = scope.shared, scope.variables.types.namespaces
    lent = frozenset(path for path in shared.lent if path[0] in (GLOBALS, PERSISTENTS))  # It must not change these.
    key = *(_relied_on(operand, scope) for operand in (function, *given)), wanted, lent
    space = spaces.setdefault(key, str(len(spaces)))
    ensure(function.value not in shared.active, "a function that calls itself")
    if space not in shared.outputs:
        inner = Scope(shared, source, space, function.value)
        shared.active.add(function.value)
        try:
            with scope.lending(*given):
                body = _body(function, given, inner, wanted)
        finally:
            shared.active.remove(function.value)
        shared.definitions.append(inner.definition(f"function{space}", [f"a{k}" for k in range(len(codes))], body))
        shared.outputs[space] = inner.outputs
    return f"function{space}({', '.join(['table', *codes])})", shared.outputs[space]


def _relied_on(operand: Operand, scope: Scope) -> object:
    """Calls share their machine code if this is the same for the function and for each argument."""
    return (
        (signature(operand.value), operand.path) if isinstance(operand, Constant) else (operand, scope.fields(operand))
    )


def _passed(argument: Operand, name: str, scope: Scope) -> tuple[Operand, str]:
    """An argument as the function sees it, and the code that it gets as `name`. Structs and cells stay in place."""
    if isinstance(argument, Constant):
        return argument, ""
    if isinstance(argument, Part) and (container(scope, argument) or scope.fields(argument) is not None):
        return argument._replace(position=argument.position and name), argument.position
    value = scope.value(argument)
    return Value(name, value.is_matrix, value.is_logical), value.code


def _body(function: Constant, given: list[Operand], scope: Scope, wanted: int) -> list[str]:
    node = scope.source.function(function.value.__code__)
    names, assigned = [parameter.arg for parameter in node.args.args], assigned_names(node)
    ensure(not (node.args.vararg or function.value.__closure__), "varargin, or a nested function")
    ensure(len(names) - len(node.args.defaults) <= len(given) <= len(names), "a wrong number of arguments")
    kept = [parameter.arg for parameter in node.args.kwonlyargs]
    ensure(wanted <= 1 or "nargout" in kept, "too many outputs")
    ensure(function.path or kept in ([], ["nargout"]), "an anonymous function that is in no variable")
    scope.missing, scope.wanted = set(names[len(given) :]), wanted
    parameters = dict(zip(names, given, strict=False))
    parameters |= {name: literal(wanted) if name == "nargout" else Part((*function.path, name)) for name in kept}
    scope.bound = {name: parameter for name, parameter in parameters.items() if name not in assigned}
    lines = [
        line
        for name in parameters
        if name in assigned
        for line in scope.store(Part((scope.space, name)), parameters[name])
    ]
    block: Sequence[ast.stmt] = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    lines += [line for part in block for line in statement(part, scope)]
    ending = "raise HandBack" if wanted else "return 0"
    doubted = [scope.variables.variable(path).slot for path in sorted(scope.shared.doubted) if path[0] == scope.space]
    opening = [scope.counting(block), *(f"cleared({scope.slot(slot)})" for slot in doubted)]
    return [*opening, *lines, ending]
