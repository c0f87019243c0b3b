"""Anonymous functions. One whose calls are all seen is translated for the arguments that they give it."""

from nntoolbox.core.declarations import find, python_name
from nntoolbox.core.kinds import ANY, FUNCTION, Kind, narrowed
from nntoolbox.core.source import LAMBDA, quoted
from nntoolbox.matlab.language.absent import known_reason
from nntoolbox.translator.emit.code import Code, listed
from nntoolbox.translator.emit.context import is_library
from nntoolbox.translator.emit.scope import Scope, expression, outputs_of, value
from nntoolbox.translator.inference.closures import Closure
from nntoolbox.translator.inference.flow import Flow
from nntoolbox.translator.syntax.tree import FunctionHandle, Index, Lambda, Name, called, walk


def _is_private(node: Lambda, scope: Scope) -> bool:
    names = (name for name in scope.usage.lambdas if scope.usage.private_lambda(name) is node)
    outside = [*scope.function.outputs, *scope.function.parameters] if scope.function else []
    is_seen_whole = not scope.is_evaluated and any(name not in outside for name in names)
    return is_seen_whole and "varargin" not in node.parameters


def _with_several_outputs(node: Lambda, scope: Scope) -> Code | None:
    """A body that is the call of a function with several outputs gives as many as it is asked for."""
    name = called(node.body)[0]
    is_unpacked = any(scope.usage.lambdas.get(variable) is node for variable in scope.usage.unpacked)
    if not name or (_is_private(node, scope) and not is_unpacked):
        return None
    if scope.is_variable(name):
        has_several = is_unpacked and scope.variable(name).kind.family == "function" and isinstance(node.body, Index)
    elif function := scope.user_function(name):
        has_several = function.fault([], 2) is None
    else:
        has_several = (declared := find(name)) is not None and declared.most_outputs > 1
    if not has_several:
        return None
    text = outputs_of(node.body, scope, 2).text
    return Code(text.removesuffix("2)") + "nargout)") if text.endswith("nargout=2)") else None


def _calls_command(node: Lambda, scope: Scope) -> bool:
    """Whether the body is the call of a function that has no output, as in ``@(s) disp(s)``."""
    name = called(node.body)[0]
    if not name or scope.is_variable(name):
        return False
    function, declared = scope.user_function(name), find(name)
    if function:
        return function.fault([], 1) is not None
    is_only_run = _is_private(node, scope) and scope.usage.is_only_run(node)
    return bool(declared and (not declared.outputs or (is_only_run and not declared.is_shown([]))))


def _as_statement(node: Lambda, scope: Scope) -> str | None:
    """The body for a call that asks for no output, if there may be one and that makes a difference."""
    name, context = called(node.body)[0], scope.context
    if not (name and (context.runs_handles or context.surroundings)):
        return None
    if scope.is_variable(name):
        differs = context.has_command_handles and scope.variable(name).kind.family in ("function", "any")
    elif function := scope.user_function(name):
        differs = function.reads_nargout
    else:
        differs = bool((declared := find(name)) and not declared.is_shown([]))
    if not differs:
        return None
    context.note_command_handle()
    code = outputs_of(node.body, scope, 0)
    is_dropped = not (scope.is_variable(name) or scope.user_function(name))
    return (scope.call("unshown", code) if is_dropped else code).text


def _body(node: Lambda, kinds: dict[str, Kind], is_open: bool, scope: Scope) -> Code:
    outer = scope.flow, scope.lambda_parameters, scope.ends
    scope.flow, scope.ends = Flow(dict.fromkeys(node.parameters, ANY) | kinds, open=is_open), []
    scope.lambda_parameters |= scope.flow.kinds.keys()
    try:
        if scope.context.runs_handles and (function := scope.user_function(called(node.body)[0])):
            function.allow_no_output()
        if _calls_command(node, scope):
            return outputs_of(node.body, scope, 0)
        code = _with_several_outputs(node, scope) or scope.copied(value(node.body, scope))
        alone = _as_statement(node, scope)
        return Code(f"{alone} if _alone else {code.text}", code.kind, LAMBDA) if alone else code
    finally:
        scope.flow, scope.lambda_parameters, scope.ends = outer


def result_of(name: str, arguments: list[Code], scope: Scope) -> Kind:
    """Note a call of a variable, and tell what is known of its result if it holds an anonymous function."""
    node = scope.usage.private_lambda(name)
    if node is None or not _is_private(node, scope):
        return ANY
    scope.context.spend(node)
    closure = scope.context.closures.setdefault(node, Closure())
    is_regular = len(arguments) == len(node.parameters) and not any(code.is_spread for code in arguments)
    kinds = [code.kind if code.kind.is_numeric else ANY for code in arguments] if is_regular else []
    given = dict.fromkeys(node.parameters, ANY) | dict(zip(node.parameters, kinds, strict=False))
    scope.context.is_settled &= not closure.admit(given)
    if closure.is_active or scope.variable(name).kind.family != "function":
        return ANY
    closure.is_active = True
    try:
        with scope.unrecorded():
            general = _body(node, closure.kinds, closure.is_open, scope).kind
            if given.items() <= closure.kinds.items() or scope.lambda_parameters:
                return general
            return narrowed(general, _body(node, closure.kinds | given, closure.is_open, scope).kind)
    finally:
        closure.is_active = False


def _may_be_made(name: str, scope: Scope) -> bool:
    """Whether a name that no statement has set may be a variable of ``load``'s or ``eval``'s."""
    context = scope.context
    found_later = {*context.generated, *(context.surroundings.functions if context.surroundings else ())}
    is_function = is_library(name) or context.is_file(name) or name in found_later or known_reason(name)
    return scope.flow.open and not (is_function or scope.lambda_parameters)


def _kept(name: str, node: Lambda, scope: Scope) -> Code:
    """The value of a variable or, where it is not set, what the function of its name stands for."""
    if not (scope.may_be_hidden(name) and (find(name) or (scope.flow.open and scope.user_function(name)))):
        return scope.variable(name)
    if not any(isinstance(part, Index) and called(part)[0] == name for part in walk(node.body)):
        return value(Name(node.place, name), scope)
    handle = value(FunctionHandle(node.place, name), scope)
    return Code(f"{scope.workspace}.get({quoted(python_name(name))}, {handle.text})", shares=name)


@expression.register
def _lambda(node: Lambda, scope: Scope) -> Code:
    used = dict.fromkeys(part.name for part in walk(node.body) if isinstance(part, Name))
    # MATLAB keeps the value that a variable has now, where Python would look it up at each call.
    kept = {name: _kept(name, node, scope) for name in used if name not in node.parameters and scope.is_variable(name)}
    for name in used:
        if name not in (*kept, *node.parameters) and _may_be_made(name, scope):
            kept[name] = scope.call("captured", scope.workspace, quoted(python_name(name)))
    kinds, is_open = {name: code.kind for name, code in kept.items()}, scope.flow.open
    if _is_private(node, scope):
        closure = scope.context.closures.setdefault(node, Closure())
        scope.context.is_settled &= not closure.admit(kinds)
        closure.is_open |= is_open
        kinds = {name: kind for name, kind in closure.kinds.items() if name in kept or name in node.parameters}
    parameters, text = [python_name(name) for name in node.parameters], _body(node, kinds, is_open, scope).text
    keywords = ["nargout=1"] * text.endswith("nargout=nargout)") + ["_alone=False"] * (" if _alone else " in text)
    if parameters[-1:] == ["varargin"]:
        text = f"(lambda varargin: {text})({scope.call('cell_array', 'varargin').text})"
        parameters[-1] = "*varargin"
    elif kept or keywords:
        parameters.append("*")
    parameters += keywords
    for name, code in kept.items():
        parameters.append(f"{python_name(name)}={scope.kept(code).text}")
    made = Code(f"{f'lambda {listed(parameters)}'.strip()}: {text}", FUNCTION, LAMBDA)
    may_be_shown = scope.context.surroundings or scope.context.called & {"func2str", "inputParser"}
    return with_source(made, node, scope) if may_be_shown else made


def with_source(code: Code, node: Lambda, scope: Scope) -> Code:
    return scope.call("anonymous", code, quoted(node.source), kind=FUNCTION) if code.level == LAMBDA else code
