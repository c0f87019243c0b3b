"""Statements and blocks."""

from nntoolbox.core.declarations import find, python_name
from nntoolbox.core.kinds import ANY, LOGICAL, MATRIX, MAX_LENGTH, REAL, STRUCT, Kind
from nntoolbox.core.source import COMPARISON, quoted
from nntoolbox.translator.emit.assignments import assignment, expression_statement, prepared
from nntoolbox.translator.emit.code import Code, Line, LoopKinds, comment, indented, infix, listed, shifted
from nntoolbox.translator.emit.commands import COMMANDS, command
from nntoolbox.translator.emit.operators import condition
from nntoolbox.translator.emit.ranges import is_doubles, limits
from nntoolbox.translator.emit.scope import Exits, Scope, statement, value
from nntoolbox.translator.inference.flow import Flow, merged
from nntoolbox.translator.inference.results import counter_kind, range_kind
from nntoolbox.translator.inference.usage import Usage, grown_in, script_name
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.parser import MAX_NESTING
from nntoolbox.translator.syntax.tree import (
    Assign,
    Block,
    Branches,
    Broken,
    Clause,
    Declare,
    Jump,
    Loop,
    Name,
    Range,
    Remark,
    Statement,
    Try,
    Unportable,
    called,
    walk,
)

RETURN = "return"  # a line that the function completes, once it knows which outputs may be unset


def block(statements: Block, scope: Scope) -> list[Line]:
    lines: list[Line] = []
    for node in statements:
        scope.context.spend(node)
        if isinstance(node, Loop | Branches | Try):
            scope.context.spend(node, len(scope.flow.kinds) // 10)  # Each path copies what is known.
            lines += prepared(grown_in(node), node, scope)
        try:
            made = scope.context.traced(node, statement(node, scope), scope.spelling, scope.workspace)
        except Unportable as failure:
            made = [scope.line(scope.refuse(failure.problem).text, node)]
        lines += remarked(made, node)
    return lines


def remarked(lines: list[Line], node: Statement) -> list[Line]:
    if not node.comments:
        return lines
    if len(node.comments) > 1 or not lines or lines[0].remark:
        return [Line("", remark=comment(text)) for text in node.comments] + lines
    return [lines[0]._replace(remark=comment(*node.comments)), *lines[1:]]


def _body(statements: Block, node: Statement, scope: Scope) -> list[Line]:
    if scope.depth >= MAX_NESTING:
        raise Unportable(node.place, f"Blocks nest over {MAX_NESTING} levels. Move some into a function.")
    scope.depth += 1
    try:
        return indented(block(statements, scope))
    finally:
        scope.depth -= 1


@statement.register
def _remark(node: Remark, scope: Scope) -> list[Line]:
    return [Line("", remark="" if node.text is None else comment(node.text))]


@statement.register
def _broken(node: Broken, scope: Scope) -> list[Line]:
    return [scope.line(scope.refuse(node.problem).text, node)]


@statement.register
def _declare(node: Declare, scope: Scope) -> list[Line]:
    earlier = {
        name for name in node.names if not scope.is_shared(name) and (scope.is_variable(name) or scope.flow.open)
    }
    scope.shared.update(dict.fromkeys(node.names, node.keyword))
    scope.flow.unbind(node.names)
    if scope.function and not (scope.usage.reads_by_name or earlier):
        return [Line("", remark=comment(f"{node.keyword}: {listed(map(scope.spelling, node.names))}"))]
    # Whatever reaches variables by name finds a link to the shared one in the variable's own place.
    lines = []
    for name in node.names:
        store, key = scope.store(name)
        link = scope.call("linked", store, quoted(key), *([scope.workspace] if name in earlier else []))
        lines.append(scope.line(f"{scope.local_spelling(name)} = {link.text}", node))
    return lines


@statement.register
def _assign(node: Assign, scope: Scope) -> list[Line]:
    if node.targets:
        return assignment(node, scope)
    name, arguments = called(node.value)
    if scope.flow.open and scope.may_be_hidden(name) and (find(name) or scope.user_function(name)):
        return _variable_or_command(name, node, scope)
    if not scope.is_variable(name):
        script = scope.context.folder.find(script_name(node))
        if script and not script.main and script not in scope.files:
            return _included(script, node, scope)
        if name in COMMANDS and not scope.user_function(name):
            return command(name, arguments, node, scope)
    return expression_statement(node, scope)


def _variable_or_command(name: str, node: Assign, scope: Scope) -> list[Line]:
    """A statement that shows a variable if there is one of this name, and otherwise calls the function."""
    head = scope.line(f"if {quoted(python_name(name))} in {scope.workspace}:", node)
    before = scope.flow.copy()
    scope.flow.bind(name, ANY)
    shown, scope.flow = expression_statement(node, scope), before
    scope.flow.unbind([name])
    try:
        call = _assign(node, scope)
    except Unportable as failure:
        call = [scope.line(scope.refuse(failure.problem).text, node)]
    scope.flow.forget([name])
    shown, call = ([line._replace(problems=()) for line in lines] for lines in (shown, call))
    return [head, *indented(shown), scope.line("else:", node), *indented(call)]


def _included(script: SourceFile, node: Assign, scope: Scope) -> list[Line]:
    """A script shares its caller's variables, so its statements take the place of the call."""
    if len(scope.files) > MAX_NESTING:
        raise Unportable(node.place, f"Scripts call each other over {MAX_NESTING} levels deep.")
    if faults := script.faults:
        return [scope.line(scope.refuse(fault).text, Broken(fault.place, fault)) for fault in faults]
    outer = scope.loops, scope.returns
    scope.files.append(script)
    scope.loops, scope.returns = [], []
    try:
        if any(isinstance(part, Jump) and part.keyword == "return" for part in walk(*script.body)):
            lines = [Line("try:"), *_body(script.body, node, scope)]
            lines += [Line(f"except {scope.names.helper('EndOfScript')}:"), *indented([])]
        else:
            lines = block(script.body, scope)
        scope.flow = merged([scope.flow, *scope.returns])
    finally:
        scope.files.pop()
        scope.loops, scope.returns = outer
    return [
        Line("", remark=comment(f"From {script.name}:")),
        *lines,
        Line("", remark=comment(f"End of {script.name}.")),
    ]


@statement.register
def _jump(node: Jump, scope: Scope) -> list[Line]:
    text = node.keyword
    if text != "return" and scope.loops:
        (scope.loops[-1].breaks if text == "break" else scope.loops[-1].continues).append(scope.flow.copy())
    elif text == "continue":
        raise Unportable(node.place, "continue can only be used inside a loop.")
    else:
        # Old releases end the script at a break that is in no loop.
        scope.returns.append(scope.flow.copy())
        ending = (
            scope.names.helper("EndOfScript")
            if len(scope.files) > 1 or scope.is_evaluated
            else scope.names.builtin("SystemExit")
        )
        text = RETURN if scope.function and len(scope.files) == 1 else f"raise {ending}"
    scope.flow.dead = True
    return [scope.line(text, node)]


@statement.register
def _branches(node: Branches, scope: Scope) -> list[Line]:
    lines, subject = [], None
    if node.subject:
        subject = value(node.subject, scope)
        if not isinstance(node.subject, Name) or subject.shares is None:
            lines.append(scope.line(f"_choice = {subject.text}", node))
            subject = Code("_choice", subject.kind)
    if len(node.clauses) > 200:
        raise Unportable(node.place, "There are over 200 branches here. Use a table of values.")
    ends: list[Flow] = []
    for clause in node.clauses:
        opener = "elif" if ends else "if"
        head = f"{opener} {_test(clause, subject, scope).text}:" if clause.test else "else:" if ends else "if True:"
        lines += remarked([scope.line(head, clause)], clause)
        before = scope.flow.copy()
        lines += _body(clause.body, node, scope)
        ends.append(scope.flow)
        scope.flow = before
    is_exhaustive = bool(node.clauses) and node.clauses[-1].test is None
    scope.flow = merged(ends if is_exhaustive else [*ends, scope.flow])
    return lines


def _test(clause: Clause, subject: Code | None, scope: Scope) -> Code:
    assert clause.test is not None
    if subject is None:
        return condition(clause.test, scope)
    case = value(clause.test, scope)
    kinds = subject.kind, case.kind
    if all(kind.is_scalar for kind in kinds) or all(kind.family == "text" for kind in kinds):
        return infix(subject, "==", case, COMPARISON, LOGICAL)
    return scope.call("is_case", subject, case)


@statement.register
def _loop(node: Loop, scope: Scope) -> list[Line]:
    """The body is translated until what is known at its start stays the same."""
    sequence, element, runs = _sequence(node, scope) if node.variable else ("", ANY, False)
    before: list[Line] = []
    if (
        node.variable
        and not runs
        and (node.variable in scope.usage.outside_loops or scope.usage.reads_by_name or scope.is_evaluated)
    ):
        sequence, before = _emptied(node.variable, sequence, node, scope)
    opening = scope.line(f"for {scope.spelling(node.variable)} in {sequence}:", node) if node.variable else None
    # Starting from the last fixed point keeps nested loops from costing exponential time.
    head = merged([scope.flow, scope.loop_heads.get(node, scope.flow)], widen=True)
    while True:
        scope.flow, exits = head.copy(), Exits()
        if node.variable:
            scope.flow.bind(node.variable, element)
        first = opening or scope.line(f"while {condition(node.over, scope).text}:", node)
        scope.loops.append(exits)
        try:
            body = _body(node.body, node, scope)
        finally:
            scope.loops.pop()
        again = merged([head, scope.flow, *exits.continues], widen=True)
        if again == head:
            break
        head = again
    scope.loop_heads[node] = head
    scope.flow = merged([*([scope.flow, *exits.continues] if runs else [head.copy()]), *exits.breaks])
    return [*before, first._replace(loop=LoopKinds(head.kinds, dict(scope.flow.kinds))), *body]


def _emptied(variable: str, sequence: str, node: Loop, scope: Scope) -> tuple[str, list[Line]]:
    """A loop with no turns leaves its variable empty. Gives the sequence, and the lines that go before the loop."""
    lines = []
    if any(isinstance(part, Name) and part.name == variable for part in walk(node.over)):
        lines, sequence = [scope.line(f"_sequence = {sequence}", node)], "_sequence"
    scope.flow.bind(variable, MATRIX.sized(0, 0).within(0, 0))
    return sequence, [*lines, scope.line(f"{scope.spelling(variable)} = {scope.call('empty').text}", node)]


def _sequence(node: Loop, scope: Scope) -> tuple[str, Kind, bool]:
    """What a ``for`` runs over, the kind of its variable, and whether it surely runs at least once."""
    if not isinstance(node.over, Range):
        code = value(node.over, scope)
        return scope.call("columns", code).text, code.kind.sized(code.kind.rows, 1), False
    parts = limits(node.over, scope)
    if not is_doubles(parts):
        return scope.call("turns", *parts).text, ANY, False
    (start, *step, stop), kinds = parts, [part.kind for part in parts]
    row = range_kind(kinds)
    stride, runs = step[0].kind.constant if step else 1, bool(row.columns)
    counter = counter_kind(kinds)
    if not (all(kind.is_int for kind in kinds[:-1]) and (not step or max(-kinds[1].low, kinds[1].high) <= MAX_LENGTH)):
        return scope.call("steps", *parts).text, REAL.within(row.low, row.high), runs
    if not (stop.kind.is_int and stride):
        return scope.call("counting", *parts).text, counter, runs
    arguments = [start.text, shifted(stop, 1 if stride > 0 else -1), *(part.text for part in step)]
    return f"{scope.names.builtin('range')}({listed(arguments)})", counter, runs


@statement.register
def _try(node: Try, scope: Scope) -> list[Line]:
    interrupted = _interrupted(node, scope)
    lines = [scope.line("try:", node), *_body(node.body, node, scope)]
    finished, scope.flow = scope.flow, interrupted
    scope.flow.forget(finished.kinds.keys() - scope.flow.kinds.keys())
    head, first = f"except {scope.names.builtin('Exception')}", []
    if node.variable:
        head += " as _error"
        scope.flow.bind(node.variable, STRUCT)
        first = [scope.line(f"{scope.spelling(node.variable)} = {scope.call('caught', '_error').text}", node)]
    elif scope.context.called & {"lasterr", "lasterror"} or scope.is_evaluated:
        head += " as _error"
        first = [scope.line(scope.call("caught", "_error").text, node)]
    handler = _body(node.handler, node, scope) if node.handler or not first else []
    scope.flow = merged([finished, scope.flow])
    return [*lines, scope.line(f"{head}:", node), *(line._replace(depth=1) for line in first), *handler]


def _interrupted(node: Try, scope: Scope) -> Flow:
    """What is known after any part of the body has run."""
    flow, usage = scope.flow.copy(), Usage.of(node.body, scope.context.folder)
    flow.forget(usage.assigned.keys() | (flow.kinds.keys() & {"ans"}))
    if usage.sets_by_name or usage.mentioned & {"clear", "clearvars"}:
        flow.forget(flow.kinds, doubt=True)
        flow.open = True
    return flow
