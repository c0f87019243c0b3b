"""Assignments, and expressions that stand alone."""

import re

from nntoolbox.core.declarations import find
from nntoolbox.core.kinds import ANY, TEXT
from nntoolbox.core.source import (
    ATOM,
    LAMBDA,
    SIGN,
    SUM,
    quoted,
)
from nntoolbox.plain.calls import Statements, Unpacked
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_exact,
    as_float,
    as_int,
    from_zero,
    held_as,
    listed,
    natural,
    settled,
)
from nntoolbox.plain.forms import for_toolbox, shown
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held, Seen
from nntoolbox.porting.growth import growth_at, has_open_width, is_emptying, joined_on, part_set
from nntoolbox.porting.variables import Growth, Variable
from nntoolbox.porting.watching import set_by
from nntoolbox.porting.writing.calls import fitted, learn, outputs
from nntoolbox.porting.writing.literals import may_be_several, range_from
from nntoolbox.porting.writing.subscripts import ALL, attribute, holds_indices, selection, subscripts
from nntoolbox.porting.writing.writer import Care, Writer, spelt
from nntoolbox.translator.emit import assignments as exact
from nntoolbox.translator.emit.code import Line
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
    called,
    is_symbol,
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
        if may_be_several(source, writer):
            raise NotPlain
        return [_shown(writer.value(source), "", writer)] if node.shown else []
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
        silent = Assign(node.place, node.targets, node.value, shown=False)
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
        return _deleted(target, variable, writer)
    return _part(target, writer.unsettled(node.value), variable, node, writer)


def _whole(variable: Variable, node: Assign, writer: Writer) -> list[str]:
    name = spelt(variable.name)
    if is_emptying(node) and (variable.held in (*ARRAYS, Held.LIST) or variable.growth is Growth.ALLOCATED):
        return [] if variable.growth is Growth.ALLOCATED else [f"{name} = {nothing_yet(variable, writer)}"]
    if variable.growth is Growth.APPENDED and (new := joined_on(node, variable.name)):
        return _appended(variable, writer.value(new), writer)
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
        and writer.observations.is_complete
        and variable.held is not value.held
    ):
        variable.held, writer.program.is_settled = value.held, False  # No run got here, so it rests on its operands.
    may_be_a_fraction = value.numbers is not Numbers.INT and not writer.observations.has_run(node)
    if variable.is_integer and may_be_a_fraction and not variable.counts_from_zero:
        variable.is_integer, writer.program.is_settled = False, False
    if variable.held in ARRAYS and not variable.is_integer and _is_multiplied_in_a_loop(variable, node, writer):
        value = as_float(value)  # NumPy's integers would overflow.
    stored = _owned(fitted(value, variable, writer), variable, writer)
    for symbol in ("+", "-", "*", "/"):
        if variable.held is Held.NUMBER and (rest := _second_operand(stored, name, symbol, node.value)):
            return [f"{name} {symbol}= {rest}"]
    if variable.seen and variable.seen.classes == {"graphics"} and re.fullmatch(r"plt\.\w+\(.*\)\[0\]", stored):
        return [f"({name},) = {stored.removesuffix('[0]')}"]
    return [] if stored == name else [f"{name} = {stored}"]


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


def _owned(value: Expr, variable: Variable | None, writer: Writer) -> str:
    """The value, copied if it shares its memory and either side is changed in place."""
    others = [other for other in value.shares if isinstance(other, Variable) and other is not variable]
    if not others or value.held in (Held.NUMBER, Held.TEXT):
        return value.text
    is_at_risk = (
        variable is None or variable.is_edited or variable.is_output or any(other.is_edited for other in others)
    )
    return copied(value, writer) if is_at_risk else value.text


def copied(value: Expr, writer: Writer) -> str:
    if value.held in ARRAYS or (value.seen and value.seen.holders <= {"Network", "Cell", "2-D"}):
        return value.then(".copy()").text
    return f"{writer.imported('copy')}.deepcopy({value.text})"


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
            str(size) if isinstance(size, int) else settled(as_int(writer.unsettled(size))).text
            for size in variable.sizes
        ]
        count = sizes[0] if " " not in sizes[0] else f"({sizes[0]})"
        if variable.held is Held.LIST:
            return f"[None] * {count}"
        if seen and seen.holders == {"Cell"}:
            return f"{writer.imported('nntoolbox', 'Cell')}([[]] * {count})"
        if variable.held is Held.OBJECT:
            each = f"{writer.imported('nntoolbox', 'Struct')}() for _ in range({sizes[0]})"
            return f"{writer.imported('nntoolbox', 'StructArray')}({each})"
        return f"np.zeros({sizes[0] if len(sizes) == 1 else f'({listed(sizes)})'}{dtype})"
    if variable.growth is Growth.APPENDED or variable.held is Held.LIST:
        return "[]"
    if has_open_width(variable, writer.body, writer.observations):
        return f"np.zeros((0, 0){dtype})"
    if variable.held is Held.MATRIX and seen:
        # An empty array must have the right height or width for NumPy to join others to it.
        filled = [shape for shape in (*seen.shapes, seen.largest) if 0 not in shape] or [seen.largest]
        rows, columns = (
            lengths[0] if len(set(lengths)) == 1 else 0 for lengths in list(zip(*filled, strict=False))[:2]
        )
        return f"np.zeros(({rows}, {0 if rows else columns}){dtype})"
    if variable.held in NUMBERS:
        return "0" if variable.held is Held.NUMBER else f"np.zeros(0{dtype})"
    if seen and seen.holders == {"Struct"}:
        return f"{writer.imported('nntoolbox', 'Struct')}()"
    return writer.context.names.helper("UNDEFINED")


def _list(variable: Variable, source: Node, writer: Writer) -> str:
    if isinstance(source, Brackets):
        return f"[{listed(_item(writer.value(item), variable, writer) for row in source.rows for item in row)}]"
    sizes = [size for size in map(writer.value, called(source)[1]) if size.literal != 1]
    if len(sizes) != 1 or len(called(source)[1]) != 2:
        raise NotPlain
    return f"[None] * {as_int(sizes[0]).at(SIGN)}"


def _item(value: Expr, variable: Variable, writer: Writer) -> str:
    made = settled(held_as(value, variable.content if variable.held is Held.LIST else Held.NUMBER))
    learn(variable, made.numbers, writer)
    parts = (part_set(node, variable.name) for node in variable.definitions)
    is_at_risk = any(part and not isinstance(part.base, Name) for part in parts)  # as in c{1}(2) = 0
    is_at_risk |= any(isinstance(other, Variable) and other.is_edited for other in made.shares)
    return _owned(made, None, writer) if is_at_risk else made.text


def _appended(variable: Variable, value: Expr, writer: Writer) -> list[str]:
    return [
        f"{spelt(variable.name)}.append({_item(as_int(value) if variable.is_integer else value, variable, writer)})"
    ]


def _part(target: Index | Field, value: Expr, variable: Variable, node: Assign, writer: Writer) -> list[str]:
    whole = writer.variable(variable)
    if isinstance(target, Field) and isinstance(target.base, Name) and whole.seen and "graphics" in whole.seen.classes:
        return _property_set(target, node, writer)
    if not (isinstance(target, Index) and isinstance(target.base, Name)):
        return [*_inner_structs(target, variable, node, writer), _nested(target, settled(value), whole, writer)]
    if variable.growth is Growth.APPENDED:
        return _appended(variable, settled(value), writer)
    growth = (
        set() if variable.growth is Growth.ALLOCATED else growth_at(node, variable, writer.body, writer.observations)
    )
    if target.braces and not growth:
        return [_nested(target, settled(value), whole, writer)]
    if variable.held not in NUMBERS or value.held not in NUMBERS or target.braces:
        raise NotPlain
    value = settled(as_int(value) if variable.is_integer else value)
    if variable.held is Held.NUMBER:
        return [f"{whole.text} = {fitted(value, variable, writer).text}"]
    if growth == {"appended"} and variable.held in VECTORS:
        return [f"{whole.text} = np.append({whole.text}, {value.text})"]
    kinds = ["all" if is_symbol(argument, ":") else "some" for argument in target.arguments]
    if variable.held is Held.MATRIX and value.held in VECTORS and not isinstance(target.arguments[0], Range):
        old = whole.text
        if has_open_width(variable, writer.body, writer.observations):
            value = writer.named(value, "row" if growth == {"row added"} else "column")
            old += f".reshape(-1, len({value.text}))" if growth == {"row added"} else f".reshape(len({value.text}), -1)"
        if (growth, kinds) == ({"row added"}, ["some", "all"]):
            return [f"{whole.text} = np.vstack([{old}, {value.simplest}])"]
        if (growth, kinds) == ({"column added"}, ["all", "some"]):
            return [f"{whole.text} = np.column_stack([{old}, {value.simplest}])"]
    return [*([_padded(whole, target, writer)] if growth else []), _into_array(whole, target, value, writer)]


def _padded(array: Expr, target: Index, writer: Writer) -> str:
    """The statement that makes room for a part that may lie beyond an array's end."""
    arguments = target.arguments
    if array.held in VECTORS and len(arguments) == 2:
        arguments = arguments[array.held is Held.ROW :][:1]
    if len(arguments) != array.dimensions or any(is_symbol(part, "end") for part in walk(*arguments)):
        raise NotPlain
    widths = []
    for axis, argument in enumerate(arguments):
        if is_symbol(argument, ":"):
            widths.append("(0, 0)")
            continue
        last = writer.value(argument.stop if isinstance(argument, Range) else argument)
        if last.numbers is Numbers.BOOL:
            raise NotPlain
        needed = as_int(last if last.held is Held.NUMBER else last.then(".max()", Held.NUMBER))
        length = f"{array.text}.shape[{axis}]" if array.held is Held.MATRIX else f"len({array.text})"
        widths.append(f"(0, max({needed.at(SUM)} - {length}, 0))")
    return f"{array.text} = np.pad({array.text}, {widths[0] if len(widths) == 1 else f'[{listed(widths)}]'})"


def _inner_structs(target: Index | Field, variable: Variable, node: Assign, writer: Writer) -> list[str]:
    """MATLAB makes ``s.t`` when ``s.t.x`` is first set."""
    if not (variable.is_implicit and variable.seen and variable.seen.holders == {"Struct"}):
        return []
    earlier = variable.definitions[: variable.definitions.index(node)]
    made = [_path(part) for maker in earlier if (part := part_set(maker, variable.name))]
    path, whole = _path(target), writer.variable(variable).text
    missing = [path[:k] for k in range(1, len(path)) if not any(found[:k] == path[:k] for found in made)]
    if not missing:
        return []
    if "" in path or len(writer.body.ancestors(node)) > 1:
        raise NotPlain
    return [f"{'.'.join([whole, *fields])} = {writer.imported('nntoolbox', 'Struct')}()" for fields in missing]


def _path(part: Node) -> list[str]:
    """The fields that lead to a part, with "" for subscripts."""
    if not isinstance(part, Index | Field):
        return []
    return [*_path(part.base), attribute(part) if isinstance(part, Field) else ""]


def _property_set(target: Field, node: Assign, writer: Writer) -> list[str]:
    """``h.LineWidth = 2`` is ``set(h, 'LineWidth', 2)``."""
    as_call = Index(node.place, Name(node.place, "set"), [target.base, target.name, node.value], braces=False)
    match written := outputs(as_call, writer, [None], 0):
        case Statements():
            return written.lines
        case Expr():
            return [written.text]
    raise NotPlain


def _into_array(array: Expr, target: Index, value: Expr, writer: Writer) -> str:
    keys = subscripts(array, target, writer)
    if value.held is Held.NUMBER and [(key.kind, key.held) for key in keys] == [("mask", array.held)]:
        mask = writer.seen(target.arguments[0])
        if array.held is Held.MATRIX and mask and array.seen and mask.shapes == array.seen.shapes:
            return f"{array.at()}[{keys[0].text}] = {value.text}"  # The order of the elements does not matter.
    part, is_flat = selection(array, keys)
    if value.held is Held.MATRIX and part.held in VECTORS and is_flat:
        value = value.then('.ravel("F")', part.held)
    elif value.held is not Held.NUMBER and not (value.held in VECTORS and part.held in VECTORS):
        value = held_as(value, part.held)
    return f"{part.text} = {value.simplest}"


def _nested(target: Index | Field, value: Expr, whole: Expr, writer: Writer) -> str:
    """An assignment to a field, a cell, or a part of one."""
    if whole.held not in (Held.OBJECT, Held.LIST) or whole.seen is None or "graphics" in whole.seen.classes:
        raise NotPlain
    place, is_network = _place(target.base, whole, writer), whole.seen.classes == {"network"}
    if isinstance(target, Index) and not target.braces:
        keys = subscripts(place, target, writer)
        seen = writer.seen(target.base)
        if len(keys) == 1 and seen and seen.held in VECTORS and seen.holders == {"2-D"} and keys[0].kind != "mask":
            pair = f"0, {keys[0].text}" if seen.held is Held.ROW else f"{keys[0].text}, 0"
            return f"{place.text}[{pair}] = {value.simplest}"
        if len(keys) == 1 and is_network and isinstance(target.base, Field):
            raise NotPlain  # The network would not notice.
        return _into_array(place._replace(held=Held.MATRIX, seen=None), target, value, writer)
    if isinstance(target, Field) and holds_indices(target, Seen(holders={"Parameters"}) if is_network else whole.seen):
        stored = from_zero(held_as(value, Held.ROW)).simplest
    elif whole.held is Held.LIST and isinstance(target.base, Name):
        stored = _item(value, next(iter(whole.shares)), writer)  # type: ignore[arg-type]
    elif is_network:
        if value.seen and "struct" in value.seen.classes:
            raise NotPlain
        is_shaped = isinstance(target, Index) and target.braces and writer.care is Care.PLAIN  # by the network
        stored = value.simplest if is_shaped else for_toolbox(value, is_careful=isinstance(target, Index)).text
    else:
        stored = _owned(as_exact(value)._replace(held=value.held), None, writer)
    return f"{_place(target, whole, writer).text} = {stored}"


def _place(node: Node, whole: Expr, writer: Writer) -> Expr:
    if isinstance(node, Field):
        return _place(node.base, whole, writer).then(f".{attribute(node)}", Held.OBJECT)
    if not isinstance(node, Index):
        return whole
    base = _place(node.base, whole, writer)
    keys = subscripts(base, node, writer)
    is_element = node.braces or (base is whole and whole.seen and whole.seen.holders == {"StructArray"})
    if not is_element or any(key.kind != "number" for key in keys):
        raise NotPlain
    return base.then(f"[{listed(key.text for key in keys)}]", Held.OBJECT)


def _deleted(target: Index, variable: Variable, writer: Writer) -> list[str]:
    if not isinstance(target.base, Name) or variable.held not in ARRAYS or variable.growth is Growth.APPENDED:
        raise NotPlain
    array = writer.variable(variable)
    named = [(axis, key) for axis, key in enumerate(subscripts(array, target, writer)) if key is not ALL]
    if len(named) != 1 or (variable.held is Held.MATRIX and len(target.arguments) != array.dimensions):
        raise NotPlain
    axis, key = named[0]
    which = f"np.s_[{key.text}]" if key.kind == "slice" else key.text
    along = f", axis={axis}" if variable.held is Held.MATRIX else ""
    return [f"{array.text} = np.delete({array.text}, {which}{along})"]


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
            later += _part(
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
            texts[position] = _owned(fitted(value, variable, writer), variable, writer)
    if isinstance(written, Unpacked):
        return [f"{listed(names)} = {written.text}", *later]
    kept = [position for position, name in enumerate(names) if name != "_"]
    return [f"{listed(names[k] for k in kept)} = {listed(texts[k] for k in kept)}", *later] if kept else later
