"""Names and calls: telling variables from functions, and asking a function for the right number of outputs."""

import os
from pathlib import Path

from nntoolbox.core.declarations import Declaration, Role, find, python_name
from nntoolbox.core.kinds import ANY, FUNCTION
from nntoolbox.core.source import quoted
from nntoolbox.matlab.language.absent import known_reason, why_absent
from nntoolbox.matlab.language.calls import count_required, parameters_of
from nntoolbox.matlab.language.members import METHOD_NAMES
from nntoolbox.translator.emit.code import Code, listed, text_code
from nntoolbox.translator.emit.context import is_library
from nntoolbox.translator.emit.library import (
    MAPPERS,
    Argument,
    Outputs,
    declared_as,
    evaluating,
    imported,
    library_call,
    proven_call,
    variable_names,
)
from nntoolbox.translator.emit.scope import Scope, expression, outputs_of, value
from nntoolbox.translator.emit.subscripts import (
    as_member,
    before_braces,
    braced,
    dotted,
    indexed,
    is_function_s_member,
    may_take_names,
    values,
)
from nntoolbox.translator.syntax.tree import (
    Field,
    FunctionHandle,
    Helper,
    Index,
    Name,
    Node,
    Problem,
    Text,
    Unportable,
    called,
    is_symbol,
    walk,
)


@expression.register(Name)
@expression.register(Index)
def _reference(node: Name | Index, scope: Scope) -> Code:
    return outputs(node, scope, 1).code


@outputs_of.register(Name)
@outputs_of.register(Index)
def _several(node: Name | Index, scope: Scope, wanted: int) -> Code:
    return outputs(node, scope, wanted).code


def outputs(node: Node, scope: Scope, wanted: int) -> Outputs:
    """An expression that is asked for `wanted` outputs; 0 is for one that is a statement."""
    name, arguments = called(node)
    match node:
        case Index(base=Field(base=Name(name=owner), name=Text(value="apply" | "reverse") as mode), braces=False):
            if is_library(owner) and not scope.is_variable(owner):  # mapminmax.apply(x, ps)
                name, arguments = owner, [mode, *node.arguments]
    if (static := _static_method(node, scope, wanted)) is not None:
        return static
    if (counted := _declared_count(name, arguments, scope)) and wanted <= 1:
        return Outputs(counted, [counted.kind])
    if name and _is_function(name, arguments, scope):
        return _call(name, arguments, node, scope, wanted)
    if name and scope.may_be_hidden(name) and _needs_own_call(name, node, scope):
        return _variable_or_call(name, arguments, node, scope, wanted)
    return _of_variable(name, node, scope, wanted)


def _needs_own_call(name: str, node: Node, scope: Scope) -> bool:
    """Whether the function that a variable may hide is called in another way than a handle to it would be."""
    if scope.user_function(name) or name in scope.context.movable:
        return scope.flow.open
    if not (declared := find(name)):
        return False
    if isinstance(node, Name):
        is_constant = proven_call(declared, [], scope) is not None
        return scope.flow.open and not (is_constant or count_required(declared.function))
    has_outer_end = scope.ends and any(is_symbol(part, "end") for part in walk(node))
    needs_context = {"workspace", "functions"} & {*parameters_of(declared.function)}
    return bool(declared.roles or declared.returns != 1 or needs_context or has_outer_end)


def _variable_or_call(name: str, arguments: list[Node], node: Node, scope: Scope, wanted: int) -> Outputs:
    with scope.unrecorded():  # Either may be impossible, which is a fault only if the run takes that one.
        variable = _of_variable(name, node, scope, wanted)
        try:
            call = _call(name, arguments, node, scope, wanted)
        except Unportable:
            return variable
    text = f"({variable.code.text} if {quoted(python_name(name))} in {scope.workspace} else {call.code.text})"
    return Outputs(Code(text, shares=name), [ANY] * max(wanted, 1))


def _of_variable(name: str, node: Node, scope: Scope, wanted: int) -> Outputs:
    if isinstance(node, Name):
        code = _variable(name, scope)
    elif not isinstance(node, Index):
        code = value(node, scope)
    elif node.braces:
        code = braced(before_braces(node, scope), node, scope)
    else:
        code = indexed(scope.context.watched(node.base, _subject(node, scope)), node, scope, wanted)
        return Outputs(code, [code.kind] + [ANY] * (wanted - 1))
    if wanted > 1:
        return _refused(node, "Too many output arguments: this is one value.", scope, wanted)
    return Outputs(code, [code.kind])


def _declared_count(name: str, arguments: list[Node], scope: Scope) -> Code | None:
    """``nargin(f)`` or ``nargout(f)``, of a handle or a function's name."""
    if name not in ("nargin", "nargout") or len(arguments) != 1 or name in scope.usage.assigned:
        return None
    match arguments[0]:
        case Text(value=subject) | FunctionHandle(name=subject) if routine := scope.user_function(subject):
            return Code(f"({routine.declared_count(of_outputs=name == 'nargout')})")
    if name == "nargout" and not scope.context.counts_outputs:
        scope.context.counts_outputs, scope.context.is_settled = True, False
    function = evaluating("function_of", [value(arguments[0], scope)], scope)
    return scope.call("count_inputs" if name == "nargin" else "count_outputs", function)


def _static_method(node: Node, scope: Scope, wanted: int) -> Outputs | None:
    """A call such as ``RandStream.setGlobalStream(s)``."""
    member, nodes = (node.base, node.arguments) if isinstance(node, Index) and not node.braces else (node, [])
    match member:
        case Field(base=Name(name=owner), name=Text(value=name)) if not scope.is_variable(owner) and wanted <= 1:
            declared = find(owner)
            if declared and name[0].isalpha() and name in getattr(declared.function, "__dict__", ()):
                code = Code(f"{imported(declared, scope)}.{name}({listed(values(nodes, scope))})")
                return Outputs(code, [ANY] if wanted else [])
    return None


@expression.register
def _field(node: Field, scope: Scope) -> Code:
    static = _static_method(node, scope, 1)
    return static.code if static else dotted(value(node.base, scope), node, scope)


@expression.register
def _helper(node: Helper, scope: Scope) -> Code:
    return scope.call(node.name, *values(node.arguments, scope))


def _hidden(name: str, scope: Scope) -> Declaration | None:
    """The function that a variable hides on some paths only."""
    return find(name) if scope.may_be_hidden(name) else None


def _variable(name: str, scope: Scope) -> Code:
    """Until a script sets a variable such as ``pi`` or ``rand``, it is the constant or the call."""
    variable, declared = scope.variable(name), _hidden(name, scope)
    if declared and (constant := proven_call(declared, [], scope)):
        return Code(f"{scope.workspace}.get({quoted(name)}, {constant.text})", shares=name)
    if declared and declared.outputs and (declared.is_random or not parameters_of(declared.function)):
        call = library_call(declared, [], scope, 1).code
        return Code(f"({variable.text} if {quoted(name)} in {scope.workspace} else {call.text})", shares=name)
    return variable


def _subject(whole: Index, scope: Scope) -> Code:
    """What parentheses follow. A variable that is set on some paths only leaves a function of its name on the rest."""
    node = whole.base
    match node:
        case Field(name=Text(value=name)) if name in METHOD_NAMES and not is_function_s_member(node, scope):
            return as_member(node, scope)
        case Field() if may_take_names(whole, scope):
            return as_member(node, scope)
    if not isinstance(node, Name):
        return value(node, scope)
    declared = _hidden(node.name, scope)
    if declared is None or not callable(declared.function):
        return scope.variable(node.name)
    function = imported(declared, scope)
    return Code(f"{scope.workspace}.get({quoted(python_name(node.name))}, {function})", shares=node.name)


def _is_function(name: str, arguments: list[Node], scope: Scope) -> bool:
    if scope.is_variable(name):
        return False
    if not scope.flow.open:
        return True
    if any(is_symbol(argument, ":") for argument in arguments):
        scope.context.reserve({name})
        return False
    is_known = is_library(name) or scope.user_function(name) is not None or name in scope.context.movable
    is_known |= bool(arguments) and _is_found_later(name, scope)
    return is_known or bool(arguments and known_reason(name) and name not in scope.usage.assigned and len(name) > 6)


def _refused(node: Node, message: str, scope: Scope, wanted: int) -> Outputs:
    return Outputs(scope.refuse(Problem(node.place, message)), [ANY] * wanted)


def _call(name: str, nodes: list[Node], node: Node, scope: Scope, wanted: int) -> Outputs:
    if name == "feval" and nodes and isinstance(nodes[0], Text) and nodes[0].value.isidentifier():
        name, nodes = nodes[0].value, nodes[1:]
    if name in MAPPERS and nodes and isinstance(nodes[0], Text) and scope.user_function(nodes[0].value):
        nodes = [FunctionHandle(nodes[0].place, nodes[0].value), *nodes[1:]]
    name = in_right_case(name, scope) if nodes else name
    is_local = name in scope.files[-1].function_names
    if not is_local and _is_found_later(name, scope):
        return _by_name(name, nodes, scope, wanted)
    routine, declared = scope.user_function(name), find(name)
    if name == "mfilename" and not routine:
        return Outputs(_file_name(bool(nodes), scope), [ANY])
    if not (routine or declared):
        if scope.context.changes_path and not (known_reason(name) or scope.context.is_file(name)):
            return _by_name(name, nodes, scope, wanted)
        return _refused(node, _why_not_callable(name, scope), scope, wanted)
    arguments = values(
        nodes, scope, joined=bool(declared and (declared.joins or _prints_fields(declared, nodes, scope)))
    )
    first = arguments[0].kind.family if arguments and declared and declared.is_method else ""
    if declared and (not routine or first == "network"):
        if wanted > declared.most_outputs:
            most = len(declared.outputs)
            return _refused(node, f"Too many output arguments: {name} gives {most}, not {wanted}.", scope, wanted)
        return library_call(declared, list(zip(nodes, arguments, strict=True)), scope, wanted)
    assert routine is not None
    scope.is_at_start = False
    arguments = [scope.passed(argument) for argument in arguments]
    if declared and first == "any":
        functions = imported(declared, scope), routine.handle()
        return Outputs(scope.call("call_method", *functions, *arguments, f"nargout={wanted}"), [ANY] * max(wanted, 1))
    if fault := routine.fault(arguments, wanted):
        return _refused(node, fault, scope, wanted)
    return Outputs(*routine.call(arguments, wanted, variable_names(zip(nodes, arguments, strict=True), scope)))


def _file_name(is_full: bool, scope: Scope) -> Code:
    """``mfilename``. A port has the full path from the script's folder on, so that the project can be moved."""
    file, home = scope.files[-1], scope.context.folder.path
    if not (is_full and file.path and home):
        return text_code(file.stem)
    path = file.path.with_name(file.stem)
    if scope.context.surroundings:
        return text_code(str(path))
    return scope.call("in_project", quoted(Path(os.path.relpath(path, home)).as_posix()))


def _prints_fields(declared: Declaration, nodes: list[Node], scope: Scope) -> bool:
    """Whether a format is given ``s.a``, where a call may have made ``s`` a struct array."""
    owners = {node.base.name for node in nodes if isinstance(node, Field) and isinstance(node.base, Name)}
    return Role.FORMAT in declared.roles.values() and bool(owners & scope.usage.results)


def _is_found_later(name: str, scope: Scope) -> bool:
    """Whether a name is a function of the evaluating file's, or of a file that the script may write or ``cd`` to."""
    surroundings = scope.context.surroundings
    is_unsure = name in scope.context.movable or (name in scope.context.generated and not is_library(name))
    return is_unsure or bool(scope.is_evaluated and surroundings and name in surroundings.functions)


def _by_name(name: str, nodes: list[Node], scope: Scope, wanted: int) -> Outputs:
    """A call of whatever has the name when the call is reached."""
    arguments = [(Text(scope.context.place, name), text_code(name)), *zip(nodes, values(nodes, scope), strict=True)]
    return library_call(declared_as("feval"), arguments, scope, wanted)


def in_right_case(name: str, scope: Scope) -> str:
    """Releases before R2011b found a function whatever its case, and their help printed names in capitals."""
    if len(name) < 3 or is_library(name) or name in scope.usage.assigned or scope.user_function(name):
        return name
    if any(variable.lower() == name.lower() for variable in scope.flow.kinds):
        return name
    return scope.context.folder.spelling(name) or (name.lower() if is_library(name.lower()) else name)


def _why_not_callable(name: str, scope: Scope) -> str:
    file = scope.context.folder.find(name)
    if file is None:
        return why_absent(name, scope.flow.kinds)
    if file.faults:
        return file.refusal or str(file.faults[0])
    if file in scope.files:
        return f"{name} is this script's own name, and no function has it."
    return f"{name} is a script, so it takes no arguments and has no value."


@expression.register
def _handle(node: FunctionHandle, scope: Scope) -> Code:
    by_name: list[Argument] = [(Text(node.place, node.name), text_code(node.name))]
    if node.name not in scope.files[-1].function_names and _is_found_later(node.name, scope):
        return library_call(declared_as("str2func"), by_name, scope, 1).code
    if routine := scope.user_function(node.name):
        if routine.reads_nargout:
            scope.context.note_command_handle()
        return Code(routine.handle(), FUNCTION)
    if declared := find(node.name):
        if declared.outputs and not declared.is_shown([]):
            scope.context.note_command_handle()
        function = imported(declared, scope)
        for position in (position for position, role in declared.roles.items() if role is Role.INDEX):
            function = scope.call("counting_from_one", function, str(position)).text
        return Code(function, FUNCTION if declared.returned([]) in (0, 1) else ANY)
    if scope.context.changes_path and not known_reason(node.name):
        return library_call(declared_as("str2func"), by_name, scope, 1).code
    return scope.refuse(Problem(node.place, _why_not_callable(node.name, scope)))
