"""Anonymous functions.

One that is only ever called by its name takes and gives plain values. Any other may be called by `nntoolbox.matlab`,
and so takes and gives values as the exact form holds them.
"""

import operator
from functools import reduce

from nntoolbox.core.declarations import find
from nntoolbox.core.source import LAMBDA
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_exact, listed
from nntoolbox.plain.seen import NUMBERS, Held
from nntoolbox.porting.variables import Growth, Variable
from nntoolbox.porting.writing.calls import fitted
from nntoolbox.porting.writing.copies import copied
from nntoolbox.porting.writing.writer import Writer, plain, spelt
from nntoolbox.translator.syntax.tree import (
    Assign,
    FunctionHandle,
    Index,
    Lambda,
    Loop,
    Name,
    called,
    root_of,
    walk,
)


@plain.register
def _lambda(node: Lambda, writer: Writer) -> Expr:
    writer.lambdas.pop(node, None)
    is_shown = isinstance(statement := writer.body.parents.get(node), Assign) and statement.shown
    is_unpacked = any(writer.usage.lambdas.get(name) is node for name in writer.usage.unpacked)
    is_unusual = "varargin" in node.parameters or is_unpacked or "func2str" in writer.context.called
    if is_shown or is_unusual or writer.seen(node.body) is None:
        raise NotPlain
    is_private = _is_only_called(node, writer)
    if not is_private and _may_give_several(node, writer):
        raise NotPlain
    for parameter in writer.body.parameters_of[node]:
        if sightings := [seen for use in parameter.uses if (seen := writer.seen(use))]:
            parameter.seen = reduce(operator.or_, sightings)
            parameter.held = parameter.seen.held if is_private else Held.OBJECT
    with writer.in_place():
        result = writer.value(node.body)
    if result.shares and result.held not in (Held.NUMBER, Held.TEXT):  # The caller takes it for its own.
        result = Expr(copied(result, writer), result.held, numbers=result.numbers, seen=result.seen)
    if is_private:
        writer.lambdas[node] = result._replace(numbers=result.numbers if result.held in NUMBERS else Numbers.FLOAT)
    else:
        result = as_exact(result)
    kept = _kept(node, writer)
    parameters = listed([*map(spelt, node.parameters), *(["*", *kept] if kept else [])])
    return Expr(f"{f'lambda {parameters}'.strip()}: {result.text}", level=LAMBDA)


@plain.register
def _handle(node: FunctionHandle, writer: Writer) -> Expr:
    """``@f`` of a plain function, with the conversions that a caller in `nntoolbox.matlab` needs."""
    callee = writer.program.plain_function(node.name, writer.file)
    function = callee and callee.body.function
    if not (callee and function and writer.observations.has_run(writer.body.statement_of(node))):
        raise NotPlain
    parameters = [callee.body.set_by[function, name] for name in function.parameters]
    is_unusual = {"nargin", "nargout", "exist"} & callee.usage.mentioned or "func2str" in writer.context.called
    if is_unusual or len(function.outputs) != 1 or not all(parameter.seen for parameter in parameters):
        raise NotPlain
    names, name = [spelt(parameter.name) for parameter in parameters], writer.program.name_of(callee)
    arguments = [fitted(Expr(spelt(each.name), seen=each.seen), each, writer).text for each in parameters]
    output = callee.variable(callee.body.outputs[function.outputs[0]])
    result = as_exact(output._replace(text=f"{name}({listed(arguments)})", as_list=None))
    is_as_it_is = result.text == f"{name}({listed(names)})"
    return Expr(name) if is_as_it_is else Expr(f"{f'lambda {listed(names)}'.strip()}: {result.text}", level=LAMBDA)


def _may_give_several(node: Lambda, writer: Writer) -> bool:
    """Whether its body is a call that ``cellfun`` and its kin may ask for more than one output."""
    name, statement = called(node.body)[0], writer.body.statement_of(node)
    is_asked_once = isinstance(statement, Assign) and len(statement.targets) <= 1 and statement.value is not node
    own, declared = writer.scope.user_function(name), find(name)
    gives_one = own.declared_count(of_outputs=True) == 1 if own else bool(declared and declared.most_outputs == 1)
    return bool(name) and root_of(node.body) not in writer.body.read_by and not (is_asked_once or gives_one)


def _is_only_called(node: Lambda, writer: Writer) -> bool:
    match writer.body.parents.get(node):
        case Assign(targets=[Name(name=name)]) as statement:
            variable = writer.body.set_by[statement, name]
            calls = [(use, writer.body.parents[use]) for use in variable.uses]
            is_its_own = variable.definitions == [statement] and not (variable.is_output or variable.is_shared)
            return is_its_own and all(
                isinstance(call, Index)
                and call.base is use
                and len(call.arguments) == len(node.parameters)
                and writer.is_plain_at(call)
                for use, call in calls
            )
    return False


def _kept(node: Lambda, writer: Writer) -> list[str]:
    """MATLAB keeps the value that a variable has now, where Python would look it up at each call."""
    body, inner = writer.body, [part for part in walk(node) if isinstance(part, Lambda)]
    used = dict.fromkeys(body.read_by[part] for part in walk(node.body) if part in body.read_by)

    def may_change(variable: Variable) -> bool:
        makers = [maker for other in body.variables if other.name == variable.name for maker in other.definitions]
        is_in_loop = any(isinstance(outer, Loop) for maker in makers for outer in body.ancestors(maker))
        return len(makers) > 1 or is_in_loop or variable.is_shared

    changing = [variable for variable in used if variable.parameter_of not in inner and may_change(variable)]
    whole = {variable: writer.variable(variable)._replace(text=spelt(variable.name)) for variable in changing}
    edited = [variable for variable in changing if variable.is_edited or variable.growth is Growth.APPENDED]
    return [
        f"{value.text}={copied(value, writer) if found in edited else value.text}" for found, value in whole.items()
    ]
