"""Sizes that the run saw, but that the script shows to be otherwise for other data.

What was seen of such a variable, and of all that is worked out from it, is forgotten. It then rests on proofs.
"""

from nntoolbox.plain.expressions import Expr
from nntoolbox.plain.seen import ARRAYS, VECTORS, Held
from nntoolbox.porting.growth import lengths_exceeded, may_outgrow_its_form
from nntoolbox.porting.variables import Variable
from nntoolbox.porting.watching import set_by
from nntoolbox.porting.writing.writer import Writer
from nntoolbox.translator.syntax.tree import (
    Assign,
    Clause,
    Index,
    Lambda,
    Loop,
    Name,
    Node,
    Statement,
    Unary,
    called,
    walk,
)


def review(node: Assign, writer: Writer) -> None:
    """Look for grounds for doubt in a statement that has just been written."""
    for variable in (writer.body.set_by[node, name] for name in set_by(node)):
        is_missed = variable.is_implicit and variable.name in writer.asked_for  # It must not be made beforehand.
        if is_missed or may_outgrow_its_form(variable, node, writer.body) or 1 in lengths_exceeded(variable, node):
            _forget_variable(variable, writer)
    for use in walk(node.value):
        if isinstance(use, Name) and _misses_later_turns(use, writer):
            _forget_expression(use, writer)
    for call in walk(node.value):
        callee = _callee(call, writer)
        if callee and any(output.is_in_doubt for output in callee.body.outputs.values()):
            _forget_expression(call, writer)
    if writer.observations.has_run(node):
        return
    match node.targets, node.value:
        case [Name(name=name)], Unary(operand=Name(name=operand)) if name == operand:
            pass  # x = x' is there to turn other data into the form that was seen.
        case [Name(name=name)], _ if _is_too_large(
            writer.written(node.value), variable := writer.body.set_by[node, name]
        ):
            _forget_variable(variable, writer)
    for call in walk(node.value):
        for argument, parameter, _ in _passed(call, writer):
            if _is_too_large(writer.written(argument), parameter):
                _forget_expression(argument, writer)


def _misses_later_turns(use: Name, writer: Writer) -> bool:
    """Whether the run was cut short before a use met the larger array that its own loop makes."""
    variable, seen = writer.body.read_by.get(use), writer.seen(use)
    if writer.observations.is_complete or variable is None or seen is None or seen.held not in (*VECTORS, Held.NUMBER):
        return False
    loops = {outer for outer in writer.body.ancestors(use) if isinstance(outer, Loop)}
    loops = {loop for loop in loops if writer.observations.turns(loop) <= 1}
    later = (writer.seen((node, use.name)) for node in variable.definitions if loops & {*writer.body.ancestors(node)})
    return any(made and (made | seen).held is not seen.held for made in later)


def _is_too_large(value: Expr | None, variable: Variable) -> bool:
    if value is None or variable.seen is None or variable.held not in (*VECTORS, Held.NUMBER):
        return False
    if value.as_list == "[]":
        return variable.held is Held.NUMBER
    held = value.seen.held if value.seen else value.held
    is_sole = variable.seen.held is Held.NUMBER and not variable.is_edited  # Its uses take its one element.
    return held in ARRAYS and (is_sole or held is not variable.held)


def _callee(call: Node, writer: Writer) -> Writer | None:
    is_variable = (call.base if isinstance(call, Index) else call) in writer.body.read_by
    return None if is_variable else writer.program.plain_function(called(call)[0], writer.file)


def _passed(call: Node, writer: Writer) -> list[tuple[Node, Variable, Writer]]:
    """The arguments of a call of the script's own function, each with its parameter and the writer of that."""
    if not isinstance(call, Index):
        return []
    parameters, owner = [], _callee(call, writer) or writer
    if isinstance(call.base, Name) and call.base in writer.body.read_by:
        match writer.body.read_by[call.base].definitions:
            case [Assign(value=Lambda() as made)]:
                parameters = writer.body.parameters_of[made]
    elif _callee(call, writer) and (function := owner.body.function):
        parameters = [owner.body.set_by[function, name] for name in set_by(function)]
    return [(argument, parameter, owner) for argument, parameter in zip(call.arguments, parameters, strict=False)]


def _forget_variable(variable: Variable, writer: Writer) -> None:
    if variable.is_in_doubt:
        return
    variable.hold_exactly()
    variable.is_in_doubt, variable.seen, writer.program.is_settled = True, None, False
    for node in variable.definitions:
        writer.observations.forget((node, variable.name))
    for use in variable.uses:
        _forget_expression(use, writer)


def _forget_expression(node: Node, writer: Writer) -> None:
    for inner in writer.body.ancestors(node):
        if isinstance(inner, Assign | Loop):
            for name in set_by(inner):
                _forget_variable(writer.body.set_by[inner, name], writer)
            return
        if isinstance(inner, Lambda | Clause | Statement) or inner not in writer.body.parents:
            return
        writer.observations.forget(inner)
        for argument, parameter, owner in _passed(writer.body.parents[inner], writer):
            if argument is inner:
                _forget_variable(parameter, owner)
