"""Assignments, and expressions that stand alone."""

import itertools
import re
from dataclasses import replace

from nntoolbox.core.declarations import MATLAB, find
from nntoolbox.core.kinds import ANY, TEXT
from nntoolbox.core.source import (
    ATOM,
    LAMBDA,
    SIGN,
    quoted,
)
from nntoolbox.plain.calls import Statements, Unpacked
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    added,
    as_exact,
    as_float,
    as_int,
    held_as,
    listed,
    natural,
    settled,
)
from nntoolbox.plain.forms import shown
from nntoolbox.plain.seen import ARRAYS, NUMBERS, Held
from nntoolbox.porting.growth import has_open_width, is_emptying, joined_on
from nntoolbox.porting.variables import Growth, Variable
from nntoolbox.porting.watching import set_by
from nntoolbox.porting.writing.calls import fitted, learn, outputs
from nntoolbox.porting.writing.copies import owned
from nntoolbox.porting.writing.literals import may_be_several, range_from
from nntoolbox.porting.writing.parts import appended, deletion, list_item, part_assignment
from nntoolbox.porting.writing.writer import Care, Writer, spelt
from nntoolbox.translator.emit import assignments as exact
from nntoolbox.translator.emit.code import Line
from nntoolbox.translator.emit.layout import INDENT, WIDTH
from nntoolbox.translator.syntax.tree import (
    Assign,
    Binary,
    Brackets,
    Field,
    Index,
    Loop,
    Name,
    Node,
    Range,
    Text,
    Unary,
    called,
    root_of,
    walk,
)


def expression_statement(node: Assign, writer: Writer) -> list[str]:
    source = node.value
    if isinstance(source, Name) and source in writer.body.read_by:
        return [_shown(writer.value(source), source.name, writer)] if node.shown else []
    try:
        return _plain_statement(node, writer)
    except NotPlain:
        with writer.in_exact_form(source):
            return [
                ("    " * line.depth) + line.text
                for line in _with_problems(exact.expression_statement(node, writer.scope), writer)
            ]


def _with_problems(lines: list[Line], writer: Writer) -> list[Line]:
    for problem in (problem for line in lines for problem in line.problems):
        writer.scope.refuse(problem)
    return lines


def _plain_statement(node: Assign, writer: Writer) -> list[str]:
    source, seen = node.value, writer.seen(node.value)
    name, arguments = called(source)
    if not name or root_of(source) in writer.body.read_by:
        if may_be_several(source, writer) or _may_be_a_call(source, writer):
            raise NotPlain
        return [_shown(writer.value(source), "", writer)] if node.shown else [writer.value(source).text]
    written = outputs(source, writer, [seen], 0)
    if isinstance(written, Statements):
        return written.lines
    if isinstance(written, Unpacked):
        written = (
            written.outputs[0]._replace(text=f"{written.text}[0]", level=ATOM) if node.shown else Expr(written.text)
        )
    value = written if isinstance(written, Expr) else written[0]
    declared = None if writer.scope.user_function(name) else find(name)
    is_silent = declared and not declared.is_shown([TEXT if isinstance(item, Text) else ANY for item in arguments])
    if not node.shown or is_silent or (seen is None and writer.observations.has_run(node)):
        return [value.text]
    return [_shown(settled(natural(value._replace(seen=seen))), "", writer)]


def _may_be_a_call(source: Node, writer: Writer) -> bool:
    """Of a handle or a method, which need not give a value."""
    owner = writer.seen(source.base) if isinstance(source, Index | Field) else None
    is_data = owner and (owner.is_numeric or owner.classes <= {"char", "cell", "struct", "network"})
    return isinstance(source, Index | Field) and not is_data


def _shown(value: Expr, name: str, writer: Writer) -> str:
    if writer.care is Care.EXACT and value.held is not Held.LIST:
        return f"{writer.context.names.helper('display')}({as_exact(value).text}, {quoted(name or 'ans')})"
    return shown(value, name)


def assignment(node: Assign, writer: Writer) -> list[str]:
    try:
        lines = _several_targets(node, writer) if len(node.targets) > 1 else _one_target(node.targets[0], node, writer)
    except NotPlain:
        lines = _exact_assignment(node, writer)
    for name in set_by(node):
        variable = writer.body.set_by[node, name]
        value = settled(writer.variable(variable))
        if variable.growth is Growth.ALLOCATED and is_emptying(node):
            continue
        if probe := writer.probe((node, name), value.text, node):
            lines.append(probe)
            if variable.growth is Growth.ALLOCATED:
                writer.program.padded.add(writer.observations.spots[node, name])
        if node.shown:
            lines.append(_shown(value._replace(text=value.simplest), name, writer))
    return lines


def _exact_assignment(node: Assign, writer: Writer) -> list[str]:
    """The exact form's statement, after which each variable is put back into its own representation."""
    with writer.in_exact_form(node):
        silent = replace(node, shown=False)
        lines = [line.text for line in _with_problems(exact.assignment(silent, writer.scope), writer)]
    for name in set_by(node):
        start = f"{spelt(name)} = "
        is_last = lines[-1].startswith(start) and len(node.targets) == 1
        value = Expr(lines[-1].removeprefix(start), level=LAMBDA) if is_last else Expr(spelt(name))
        stored = _converted(value._replace(seen=writer.seen((node, name))), writer.body.set_by[node, name], writer)
        if stored != value.text:
            lines[-1:] = [start + stored] if is_last else [lines[-1], start + stored]
    return lines


def _converted(value: Expr, variable: Variable, writer: Writer) -> str:
    if variable.held is Held.LIST:
        raise NotPlain
    made = fitted(value, variable, writer)
    return f"list({made.simplest})" if variable.growth is Growth.APPENDED else made.text


def _one_target(target: Node, node: Assign, writer: Writer) -> list[str]:
    root = root_of(target)
    if not isinstance(root, Name):
        raise NotPlain
    variable = writer.body.set_by[node, root.name]
    if isinstance(target, Name):
        return _whole(variable, node, writer)
    assert isinstance(target, Index | Field)
    if writer.care is Care.EXACT or may_be_several(node.value, writer):
        raise NotPlain
    if (
        isinstance(target, Index)
        and not target.braces
        and isinstance(node.value, Brackets)
        and not (node.value.rows or node.value.braces)
    ):
        return deletion(target, variable, writer)
    return part_assignment(target, writer.unsettled(node.value), variable, node, writer)


def _whole(variable: Variable, node: Assign, writer: Writer) -> list[str]:
    name = spelt(variable.name)
    if is_emptying(node) and (variable.held in (*ARRAYS, Held.LIST) or variable.growth is Growth.ALLOCATED):
        return [] if variable.growth is Growth.ALLOCATED else [f"{name} = {nothing_yet(variable, writer)}"]
    if variable.growth is Growth.APPENDED and (new := joined_on(node, variable.name)):
        return appended(variable, writer.unsettled(new), writer)
    if variable.held is Held.LIST:
        return [f"{name} = {_list(variable, node.value, writer)}"]
    if may_be_several(node.value, writer) and not (
        isinstance(node.value, Index) and (seen := writer.seen(node.value.base)) and seen.shape == (1, 1)
    ):
        raise NotPlain
    is_shifted_range = isinstance(node.value, Range) and variable.counts_from_zero and writer.care is not Care.EXACT
    value = range_from(node.value, writer, -1) if is_shifted_range else writer.unsettled(node.value)  # type: ignore[arg-type]
    if (
        variable.seen is None
        and len(variable.definitions) == 1
        and writer.observations.has_ended
        and variable.held is not value.held
    ):
        variable.held, writer.program.is_settled = value.held, False  # No run got here, so it rests on its operands.
    may_be_a_fraction = value.numbers is not Numbers.INT and not writer.observations.has_run(node)
    if variable.is_integer and may_be_a_fraction and not variable.counts_from_zero:
        variable.is_integer, writer.program.is_settled = False, False
    if variable.held in ARRAYS and not variable.is_integer and _is_multiplied_in_a_loop(variable, node, writer):
        value = as_float(value)  # NumPy's integers would overflow.
    stored = owned(fitted(value, variable, writer), variable, writer)
    for symbol in ("+", "-", "*", "/"):
        if variable.held is Held.NUMBER and (rest := _second_operand(stored, name, symbol, node.value)):
            return [f"{name} {symbol}= {rest}"]
    if variable.seen and variable.seen.classes == {"graphics"}:
        if re.fullmatch(r"plt\.\w+\(.*\)\[0\]", stored):
            return [f"({name},) = {stored.removesuffix('[0]')}"]
        if writer.care is Care.PLAIN and _is_an_exact_chart(node.value, stored, writer):
            stored += ".artist"  # A plain port's handles are matplotlib's objects.
    return [] if stored == name else _in_its_rows(f"{name} = {stored}", node.value, writer)


def _is_an_exact_chart(source: Node, code: str, writer: Writer) -> bool:
    declared = None if writer.scope.user_function(name := called(source)[0]) else find(name)
    return bool(declared and declared.draws and code.startswith(f"{writer.context.names.spelling_of(MATLAB, name)}("))


def _in_its_rows(statement: str, source: Node, writer: Writer) -> list[str]:
    """A vector that was typed over several lines, as a letter's pixels are, keeps those lines."""
    literal = source.operand if isinstance(source, Unary) else source
    value = writer.written(literal)
    if not (isinstance(literal, Brackets) and len(literal.rows) == 1 and value and value.as_list):
        return [statement]
    head, found, tail = statement.partition(value.as_list)
    if not found or len(value.items) != len(literal.rows[0]) or any(item.literal is None for item in value.items):
        return [statement]
    lines = itertools.groupby(zip(literal.rows[0], value.items, strict=True), lambda pair: pair[0].place.line)
    rows = [f"{INDENT}{listed(item for _, item in pairs)}," for _, pairs in lines]
    return [f"{head}[", *rows, f"]{tail}"] if len(rows) > 1 and max(map(len, rows)) <= WIDTH else [statement]


def _is_multiplied_in_a_loop(variable: Variable, node: Assign, writer: Writer) -> bool:
    products = (part for part in walk(node.value) if isinstance(part, Binary) and part.operator[-1] in "*^")
    is_a_factor = any(writer.body.read_by.get(name) is variable for name in walk(*products) if isinstance(name, Name))
    return is_a_factor and any(isinstance(outer, Loop) for outer in writer.body.ancestors(node))


def _second_operand(stored: str, name: str, symbol: str, source: Node) -> str:
    """The ``b`` of ``name + b``, where that is the whole expression."""
    is_whole_expression = isinstance(source, Binary) and isinstance(source.left, Name) and source.operator[-1] == symbol
    return (
        stored.removeprefix(f"{name} {symbol} ")
        if is_whole_expression and stored.startswith(f"{name} {symbol} ")
        else ""
    )


def nothing_yet(variable: Variable, writer: Writer) -> str:
    """What a variable starts as, when parts are then put into it."""
    seen = variable.seen
    if variable.held in NUMBERS:
        learn(
            variable,
            Numbers.INT
            if variable.is_integer
            else Numbers.BOOL
            if seen and seen.classes == {"logical"}
            else Numbers.FLOAT,
            writer,
        )
    dtype = {Numbers.INT: ", dtype=int", Numbers.BOOL: ", dtype=bool"}.get(variable.numbers or Numbers.FLOAT, "")
    if variable.growth is Growth.ALLOCATED:
        sizes = [
            settled(added(as_int(writer.unsettled(size.node)), size.plus)).text if size.node else str(size.plus)
            for size in variable.sizes
        ]
        count = sizes[0] if " " not in sizes[0] else f"({sizes[0]})"
        if variable.held is Held.LIST:
            return _blank_cells(count, variable, writer)
        if seen and seen.holders == {"Cell"}:
            return f"{writer.imported('nntoolbox', 'Cell')}([[]] * {count})"
        if variable.held is Held.OBJECT:
            each = f"{writer.imported('nntoolbox', 'Struct')}() for _ in range({sizes[0]})"
            return f"{writer.imported('nntoolbox', 'StructArray')}({each})"
        return f"np.zeros({sizes[0] if len(sizes) == 1 else f'({listed(sizes)})'}{dtype})"
    if variable.growth is Growth.APPENDED or variable.held is Held.LIST:
        return "[]"
    if has_open_width(variable, writer.body, writer.observations) or _is_never_extended(variable, writer):
        return f"np.zeros((0, 0){dtype})"
    if variable.held is Held.MATRIX and seen:
        # An empty array must have the right height or width for NumPy to join others to it.
        filled = [shape for shape in (*seen.shapes, seen.largest) if 0 not in shape] or [seen.largest]
        rows, columns = (
            lengths[0] if len(set(lengths)) == 1 else 0 for lengths in list(zip(*filled, strict=False))[:2]
        )
        if pages := ", 0" * (len(seen.largest) - 2):
            return f"np.zeros(({rows}, {columns}{pages}){dtype})"
        return f"np.zeros(({rows}, {0 if rows else columns}){dtype})"
    if variable.held in NUMBERS:
        return "0" if variable.held is Held.NUMBER else f"np.zeros(0{dtype})"
    if seen and seen.holders == {"Struct"}:
        return f"{writer.imported('nntoolbox', 'Struct')}()"
    return writer.context.names.helper("UNDEFINED")


def _is_never_extended(variable: Variable, writer: Writer) -> bool:
    """Whether an empty matrix only stands for "none", and so needs no height or width."""
    if variable.held is not Held.MATRIX or variable.is_edited:
        return False
    around = (writer.body.ancestors(use) for use in variable.uses)
    return not any(isinstance(outer, Brackets) or outer in variable.definitions for chain in around for outer in chain)


def _list(variable: Variable, source: Node, writer: Writer) -> str:
    if isinstance(source, Brackets):
        return f"[{listed(list_item(writer.value(item), variable, writer) for row in source.rows for item in row)}]"
    sizes = [size for size in map(writer.value, called(source)[1]) if size.literal != 1]
    if len(sizes) != 1 or len(called(source)[1]) != 2:
        raise NotPlain
    return _blank_cells(as_int(sizes[0]).at(SIGN), variable, writer)


def _blank_cells(count: str, variable: Variable, writer: Writer) -> str:
    """One that is never filled may be asked for its size, or joined to numbers."""
    may_be_read = variable.content in NUMBERS or "isempty" in writer.usage.mentioned
    return f"[{'[]' if may_be_read else None}] * {count}"


def _several_targets(node: Assign, writer: Writer) -> list[str]:
    if may_be_several(node.value, writer):
        raise NotPlain
    variables = [
        writer.body.set_by.get((node, root.name)) if isinstance(root := root_of(target), Name) else None
        for target in node.targets
    ]
    results = [writer.seen((node, target.name)) if isinstance(target, Name) else None for target in node.targets]
    written = outputs(node.value, writer, results, len(node.targets))
    if isinstance(written, Expr | Statements):
        raise NotPlain
    values = written.outputs if isinstance(written, Unpacked) else written
    names, texts, later = ["_"] * len(values), [value.text for value in values], []
    read = {part.name for part in walk(node.value) if isinstance(part, Name)}
    is_direct = not isinstance(written, Unpacked) and read.isdisjoint(set_by(node))  # so parts need no names
    for position, (target, variable) in enumerate(zip(node.targets, variables, strict=True)):
        if variable is None:
            continue
        value = values[position]._replace(seen=results[position] or values[position].seen)
        names[position] = spelt(variable.name) if isinstance(target, Name) else writer.fresh(f"output{position + 1}")
        if is_direct and not isinstance(target, Name):
            names[position] = "_"
        elif isinstance(written, Unpacked) or not isinstance(target, Name):
            value = value._replace(text=names[position], level=ATOM, as_list=None, as_matrix=None, items=())
        if isinstance(target, Index | Field):
            later += part_assignment(
                target,
                value if value.held is not Held.OBJECT or variable.held is Held.OBJECT else held_as(value, Held.NUMBER),
                variable,
                node,
                writer,
            )
        elif isinstance(written, Unpacked):
            later += (
                [f"{names[position]} = {stored}"]
                if (stored := _converted(value, variable, writer)) != names[position]
                else []
            )
        else:
            texts[position] = owned(fitted(value, variable, writer), variable, writer)
    if isinstance(written, Unpacked):
        return [f"{listed(names)} = {written.text}", *later]
    kept = [position for position, name in enumerate(names) if name != "_"]
    return [f"{listed(names[k] for k in kept)} = {listed(texts[k] for k in kept)}", *later] if kept else later
