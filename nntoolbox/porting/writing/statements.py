"""Statements and blocks."""

import contextlib
from functools import singledispatch

from nntoolbox.core.source import ATOM, SUM, quoted
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_exact,
    listed,
    of_any_length,
    settled,
)
from nntoolbox.plain.seen import ARRAYS, Held
from nntoolbox.porting.growth import first_statement, outermost, part_set
from nntoolbox.porting.variables import Growth, Variable
from nntoolbox.porting.watching import is_load
from nntoolbox.porting.writing.assignments import assignment, expression_statement, nothing_yet
from nntoolbox.porting.writing.calls import fitted
from nntoolbox.porting.writing.copies import copied
from nntoolbox.porting.writing.doubts import review
from nntoolbox.porting.writing.iteration import by_items
from nntoolbox.porting.writing.literals import limits, whole_range
from nntoolbox.porting.writing.operators import condition
from nntoolbox.porting.writing.storage import loaded, saved
from nntoolbox.porting.writing.writer import Care, Writer, spelt
from nntoolbox.translator.emit.code import Line, comment, indented
from nntoolbox.translator.emit.statements import remarked
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.tree import (
    Assign,
    Block,
    Brackets,
    Branches,
    Broken,
    Declare,
    Jump,
    Loop,
    Node,
    Range,
    Remark,
    Statement,
    Try,
    Unportable,
    called,
    root_of,
)


def block(statements: Block, writer: Writer) -> list[Line]:
    lines: list[Line] = []
    for node in statements:
        if isinstance(node, Remark):
            lines.append(Line("", remark="" if node.text is None else comment(node.text)))
            continue
        writer.begin(node)
        try:
            lines += [writer.line(text, node) for text in _allocations(node, writer)]
            lines += remarked(statement(node, writer), node)
        except Unportable as failure:
            lines.append(writer.line(writer.scope.refuse(failure.problem).text, node))
        except NotPlain:
            _retreat(node, writer)
    return lines


def _retreat(node: Statement, writer: Writer) -> None:
    """For a statement that cannot be written for its variables as they are held: the next pass holds them otherwise."""
    variables = writer.variables_of(node)
    lists = [variable for variable in variables if variable.held is Held.LIST]
    changed = [variable for variable in lists or variables if variable.hold_exactly()]
    if not changed:
        if writer.program.care.get(node) is Care.EXACT:
            raise NotPlain
        writer.program.care[node] = Care.EXACT
    writer.program.is_settled = False


def _allocations(node: Statement, writer: Writer) -> list[str]:
    """MATLAB makes a variable when a part of it is assigned. Python needs it made before that."""
    lines = []
    for variable in writer.body.variables if node not in writer.body.parents else ():
        is_allocated = variable.growth is Growth.ALLOCATED
        if variable.seen and variable.seen.classes == {"network"}:
            continue  # Setting a property never makes one.
        if is_allocated or (variable.is_implicit and not variable.is_global and variable.held is not Held.NUMBER):
            makers = [maker for maker in variable.definitions if not is_allocated or part_set(maker, variable.name)]
            if first_statement(makers, writer.body) is node:
                start = nothing_yet(variable, writer)
                kept = f"globals().get({quoted(variable.name)}, {start})" if variable.is_reached_by_name else start
                lines.append(f"{spelt(variable.name)} = {kept}")
    return lines


def _lines(texts: list[str], node: Statement, writer: Writer) -> list[Line]:
    """A statement's own lines, after those that it needs before it."""
    remarks = [Line("", remark=comment(writer.remark))] if writer.remark else []
    before, writer.before, writer.remark = writer.before or [], [], ""
    return [*remarks, *(writer.line(text, node) for text in (*before, *texts))]


@singledispatch
def statement(node: Statement, writer: Writer) -> list[Line]:
    raise NotPlain


@statement.register
def _broken(node: Broken, writer: Writer) -> list[Line]:
    return [writer.line(writer.scope.refuse(node.problem).text, node)]


@statement.register
def _declare(node: Declare, writer: Writer) -> list[Line]:
    return []  # Python wants them declared at the start of a function.


@statement.register
def _assign(node: Assign, writer: Writer) -> list[Line]:
    name = "" if root_of(node.value) in writer.body.read_by else called(node.value)[0]
    if node.targets:
        lines = _lines(assignment(node, writer), node, writer)
        review(node, writer)
        return lines
    if node in writer.body.included:
        return _included(writer.body.included[node], writer)
    if name in ("clear", "clearvars"):
        return _lines([*_removed(node, writer), *_emptied(node, writer)], node, writer)
    texts = (
        loaded(node, writer)
        if name and is_load(node)
        else saved(node, writer)
        if name == "save"
        else expression_statement(node, writer)
    )
    review(node, writer)
    return _lines(texts, node, writer)


def _included(script: SourceFile, writer: Writer) -> list[Line]:
    writer.scope.files.append(script)
    try:
        return [Line("", remark=comment(f"From {script.name}:")), *block(script.body, writer)]
    finally:
        writer.scope.files.pop()


def _removed(node: Assign, writer: Writer) -> list[str]:
    """Only ``exist`` can tell that a variable was cleared."""
    body = writer.body
    nodes = list(body.walk(*body.block))
    earlier = nodes if node in body.parents else nodes[: nodes.index(node)]
    names = {name for maker, name in body.set_by if maker in earlier} & writer.asked_for
    names = {name for name in names if body.clears(node, name)}
    if names and body.function:
        raise NotPlain
    return [f"globals().pop({quoted(spelt(name))}, None)" for name in sorted(names)]


def _emptied(node: Assign, writer: Writer) -> list[str]:
    """A ``clear`` in a loop or a branch matters to the variables that are then built up from parts again."""
    body = writer.body
    if node not in body.parents:
        return []
    around = list(body.walk(outermost(node, body)))
    position, order = around.index(node), body.block.index(outermost(node, body))
    later = [*around[position:], *around[:position], *body.walk(*body.block[order + 1 :])]
    makers = {maker: k for k, maker in reversed(list(enumerate(later)))}
    next_set: dict[str, Variable] = {}
    for maker, name in sorted(
        (found for found in body.set_by if found[0] in makers), key=lambda found: makers[found[0]]
    ):
        next_set.setdefault(name, body.set_by[maker, name])
    return [
        f"{spelt(name)} = {nothing_yet(variable, writer)}"
        for name, variable in next_set.items()
        if body.clears(node, name) and variable.is_implicit and not variable.is_global
    ]


def returned(writer: Writer) -> str:
    function = writer.body.function
    return f"return {listed(map(spelt, function.outputs))}".strip() if function else "raise SystemExit"


@statement.register
def _jump(node: Jump, writer: Writer) -> list[Line]:
    ancestors = writer.body.ancestors(node)
    if any(isinstance(outer, Assign) for outer in ancestors) and node.keyword == "return":
        raise NotPlain  # It ends only the script that another one called.
    is_in_loop = node.keyword != "return" and any(isinstance(outer, Loop) for outer in ancestors)
    return [writer.line(node.keyword if is_in_loop else returned(writer), node)]


def _tested(test: Node, node: Statement, writer: Writer) -> str:
    truth = condition(test, writer)
    return writer.probe((test, ""), f"bool({truth})", node) or truth


@statement.register
def _branches(node: Branches, writer: Writer) -> list[Line]:
    subject = writer.named(writer.value(node.subject), "choice") if node.subject else None
    lines = _lines([], node, writer)
    for position, clause in enumerate(node.clauses):
        writer.begin(node)
        opener = "elif" if position else "if"
        if clause.test is None:
            head = "else:" if position else "if True:"
        else:
            head = f"{opener} {_case(subject, clause.test, writer) if subject else _tested(clause.test, node, writer)}:"
        lines += [*remarked([writer.line(head, node)], clause), *indented(block(clause.body, writer))]
    return lines


def _case(subject: Expr, test: Node, writer: Writer) -> str:
    with writer.in_place():
        case = writer.value(test)
    choices = case.items if isinstance(test, Brackets) and test.braces else (case,)
    if writer.care is Care.EXACT or any(item.held not in (Held.NUMBER, Held.TEXT) for item in (subject, *choices)):
        return f"{writer.context.names.helper('is_case')}({as_exact(subject).text}, {as_exact(case).text})"
    return (
        f"{subject.at(SUM)} == {choices[0].at(SUM)}"
        if len(choices) == 1
        else f"{subject.at(SUM)} in ({listed(choices)})"
    )


@statement.register
def _loop(node: Loop, writer: Writer) -> list[Line]:
    if node.variable is None:
        head = writer.line(f"while {_tested(node.over, node, writer)}:", node)
        return [head, *indented([*writer.program.cut_turns(node), *block(node.body, writer)])]
    variable, name = writer.body.set_by[node, node.variable], spelt(node.variable)
    try:
        sequence, element = _sequence(node, variable, writer)
    except NotPlain:
        sequence, element = _exact_sequence(node.over, writer), Expr("", seen=writer.seen((node, node.variable)))
    if variable.seen is None and writer.observations.has_ended and variable.held is not element.held:
        variable.held, writer.program.is_settled = element.held, False
    stored = fitted(element._replace(text=name), variable, writer).text
    opening = [] if stored == name else [f"{name} = {stored}"]
    *before, head = _lines([f"for {name} in {sequence}:"], node, writer)
    body = block(node.body, writer)
    if stored == name and (over_items := by_items(node, sequence, body, writer)):
        head, body = over_items
    elif probe := writer.probe((node, node.variable), settled(writer.variable(variable)).text, node):
        opening.append(probe)
    return [*before, head, *indented([*(writer.line(text, node) for text in opening), *body])]


def _sequence(loop: Loop, variable: Variable, writer: Writer) -> tuple[str, Expr]:
    """What a ``for`` runs over, and how each element is held."""
    over, counts_from_zero = loop.over, variable.counts_from_zero
    if writer.care is Care.EXACT:
        raise NotPlain
    if isinstance(over, Brackets) and not over.braces and [len(row) for row in over.rows] == [1]:
        over = over.rows[0][0]
    if isinstance(over, Range):
        with contextlib.suppress(NotPlain):
            arguments = whole_range(*limits(over, writer), shift=-1 if counts_from_zero else 0)
            return f"range({listed(arguments)})", Expr("", Held.NUMBER, ATOM, Numbers.INT, plus=int(counts_from_zero))
    values = settled(of_any_length(writer.unsettled(over)))
    sources = [source for source in values.shares if isinstance(source, Variable)]
    is_changed = any(
        part_set(node, source.name) and loop in writer.body.ancestors(node)
        for source in sources
        for node in source.definitions
    )
    if sources and values.held in ARRAYS and (is_changed or variable.is_edited):
        values = Expr(copied(values, writer), values.held, numbers=values.numbers, seen=values.seen)
    if values.held is Held.ROW:
        return values.simplest, Expr("", Held.NUMBER, ATOM, values.numbers)
    if values.held is Held.MATRIX and values.dimensions == 2:
        return values.then(".T").text, Expr("", Held.COLUMN, ATOM, values.numbers)
    if values.held in (Held.NUMBER, Held.COLUMN):
        return f"[{values.text}]", Expr("", values.held, ATOM, values.numbers)
    raise NotPlain


def _exact_sequence(over: Node, writer: Writer) -> str:
    if isinstance(over, Range):
        parts = [as_exact(writer.value(part)) for part in (over.start, over.step, over.stop) if part]
        return f"{writer.context.names.helper('turns')}({listed(parts)})"
    return f"{writer.context.names.helper('columns')}({as_exact(writer.value(over)).text})"


@statement.register
def _try(node: Try, writer: Writer) -> list[Line]:
    lines = [writer.line("try:", node), *indented(block(node.body, writer))]
    if not node.variable and "lasterr" not in writer.context.called:
        return [*lines, writer.line("except Exception:", node), *indented(block(node.handler, writer))]
    error = writer.fresh("error")
    caught = f"{writer.context.names.helper('caught')}({error})"
    first = writer.line(f"{spelt(node.variable)} = {caught}" if node.variable else caught, node)
    return [
        *lines,
        writer.line(f"except Exception as {error}:", node),
        *indented([first, *block(node.handler, writer)]),
    ]
