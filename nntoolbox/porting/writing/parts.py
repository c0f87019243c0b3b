"""Assignments to a part of a variable: elements, fields and cells, and their deletion."""

from nntoolbox.core.source import (
    SUM,
)
from nntoolbox.plain.arrays.images import bytes_as_numbers, is_byte_image
from nntoolbox.plain.calls import Statements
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
    settled,
)
from nntoolbox.plain.forms import for_toolbox
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held, Seen
from nntoolbox.porting.filling import leaves_no_gap
from nntoolbox.porting.growth import growth_at, has_open_width, part_set
from nntoolbox.porting.variables import Growth, Variable
from nntoolbox.porting.writing.calls import fitted, learn, outputs
from nntoolbox.porting.writing.copies import owned
from nntoolbox.porting.writing.literals import is_changed_by_a_cell
from nntoolbox.porting.writing.subscripts import ALL, attribute, holds_indices, map_entry, selection, subscripts
from nntoolbox.porting.writing.tables import WITH_METHODS, frame_assignment, frame_deletion
from nntoolbox.porting.writing.writer import Care, Writer, spelt
from nntoolbox.translator.syntax.tree import (
    Assign,
    Field,
    Index,
    Name,
    Node,
    Range,
    is_symbol,
    walk,
)


def list_item(value: Expr, variable: Variable, writer: Writer) -> str:
    made = settled(held_as(value, variable.content if variable.held is Held.LIST else Held.NUMBER))
    parts = (part_set(node, variable.name) for node in variable.definitions)
    is_at_risk = any(part and not isinstance(part.base, Name) for part in parts)  # as in c{1}(2) = 0
    if is_at_risk and made.held in ARRAYS and made.numbers is not Numbers.BOOL:
        made = as_float(made)  # An array of integers would cut off what is put into it.
    learn(variable, made.numbers, writer)
    is_at_risk |= any(isinstance(other, Variable) and other.is_edited for other in made.shares)
    return owned(made, None, writer) if is_at_risk else made.text


def appended(variable: Variable, value: Expr, writer: Writer) -> list[str]:
    item = from_zero(value) if variable.counts_from_zero else as_int(value) if variable.is_integer else value
    return [f"{spelt(variable.name)}.append({list_item(item, variable, writer)})"]


def part_assignment(target: Index | Field, value: Expr, variable: Variable, node: Assign, writer: Writer) -> list[str]:
    whole = writer.variable(variable)
    if whole.held is Held.FRAME:
        return frame_assignment(whole, target, value, node.value, writer)
    if isinstance(target, Field) and isinstance(target.base, Name) and whole.seen and "graphics" in whole.seen.classes:
        return _property_set(target, node, writer)
    if not (isinstance(target, Index) and isinstance(target.base, Name)):
        return [*_inner_structs(target, variable, node, writer), _nested(target, settled(value), whole, writer)]
    if entry := map_entry(whole, target, writer):
        return [f"{entry.text} = {owned(as_exact(value)._replace(held=value.held), None, writer)}"]
    if variable.growth is Growth.APPENDED:
        return appended(variable, settled(value), writer)
    growth = (
        set() if variable.growth is Growth.ALLOCATED else growth_at(node, variable, writer.body, writer.observations)
    )
    if target.braces and not growth:
        return [_nested(target, settled(value), whole, writer)]
    if is_byte_image(whole) and value.literal in range(256) and not (growth or target.braces):
        return [_into_array(bytes_as_numbers(whole), target, value, writer)]
    if variable.held not in NUMBERS or value.held not in NUMBERS or target.braces:
        raise NotPlain
    if variable.is_integer and value.numbers is not Numbers.INT and not writer.observations.has_run(node):
        variable.is_integer, writer.program.is_settled = False, False
    value = settled(as_int(value) if variable.is_integer else value)
    if variable.held is Held.NUMBER:
        return [f"{whole.text} = {fitted(value, variable, writer).text}"]
    if growth == {"appended"} and variable.held in VECTORS:
        return [f"{whole.text} = np.append({whole.text}, {value.text})"]
    kinds = ["all" if is_symbol(argument, ":") else "some" for argument in target.arguments]
    if growth and kinds == ["all", "all"] and variable.held is value.held is Held.MATRIX:  # It starts empty.
        return [f"{whole.text} = {owned(fitted(value, variable, writer), variable, writer)}"]
    width = ""
    if variable.held is Held.MATRIX and value.held in VECTORS and not isinstance(target.arguments[0], Range):
        old = whole.text
        if has_open_width(variable, writer.body, writer.observations):
            value = writer.named(value, "row" if kinds[-1] == "all" else "column")
            width = f"len({value.text})"
            old += f".reshape(-1, {width})" if kinds[-1] == "all" else f".reshape({width}, -1)"
        if (growth, kinds) == ({"row added"}, ["some", "all"]):
            return [f"{whole.text} = np.vstack([{old}, {value.simplest}])"]
        if (growth, kinds) == ({"column added"}, ["all", "some"]):
            return [f"{whole.text} = np.column_stack([{old}, {value.simplest}])"]
    return [*([_padded(whole, target, width, writer)] if growth else []), _into_array(whole, target, value, writer)]


def _padded(array: Expr, target: Index, width: str, writer: Writer) -> str:
    """The statement that makes room for a part that may lie beyond an array's end. A colon may stand for a `width`."""
    arguments = target.arguments
    if array.held in VECTORS and len(arguments) == 2:
        arguments = arguments[array.held is Held.ROW :][:1]
    if len(arguments) != array.dimensions or any(is_symbol(part, "end") for part in walk(*arguments)):
        raise NotPlain
    widths = []
    for axis, argument in enumerate(arguments):
        if is_symbol(argument, ":"):
            widths.append(f"(0, max({width} - {array.text}.shape[{axis}], 0))" if width else "(0, 0)")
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
    try:
        written = outputs(as_call, writer, [None], 0)
    except NotPlain:
        return [f"{writer.context.names.helper('set')}({listed(as_exact(writer.value(x)) for x in as_call.arguments)})"]
    match written:
        case Statements():
            return written.lines
        case Expr():
            return [written.text]
    raise NotPlain


def _into_array(array: Expr, target: Index, value: Expr, writer: Writer) -> str:
    keys = subscripts(array, target, writer)
    is_masked = array.held is Held.MATRIX and [(key.kind, key.held) for key in keys] == [("mask", Held.MATRIX)]
    if is_masked and value.held is Held.NUMBER and writer.care is Care.PLAIN:
        return f"{array.at()}[{keys[0].text}] = {value.text}"  # The order of the elements does not matter.
    part, is_flat = selection(array, keys)
    is_a_view = part.held in VECTORS and not is_flat and all(key.kind in ("number", "slice") for key in keys)
    if is_a_view and value.held is Held.ROW and value.is_raveled:
        return f"{part.text} = {held_as(value, Held.MATRIX).text}"  # NumPy drops a leading dimension of 1.
    if value.held is Held.MATRIX and part.held in VECTORS and is_flat:
        value = value.then('.ravel("F")', part.held)
    elif value.held is not Held.NUMBER and not (value.held in VECTORS and part.held in VECTORS):
        value = held_as(value, part.held)
    return f"{part.text} = {value.simplest}"


def _nested(target: Index | Field, value: Expr, whole: Expr, writer: Writer) -> str:
    """An assignment to a field, a cell, or a part of one."""
    if (
        whole.held not in (Held.OBJECT, Held.LIST)
        or whole.seen is None
        or whole.seen.classes & {"graphics", *WITH_METHODS}
    ):
        raise NotPlain
    place, is_network = _place(target.base, whole, writer), whole.seen.classes == {"network"}
    if isinstance(target, Index) and writer.observations.growth_of_field(target.base) - {"kept"}:
        return _field_grown(place, target, value, writer)
    if isinstance(target, Index) and not target.braces:
        seen = writer.seen(target.base)
        keys = subscripts(place._replace(seen=seen), target, writer)
        is_along = len(keys) == 1 and keys[0].held is not Held.MATRIX
        if is_along and seen and seen.held in VECTORS and seen.holders == {"2-D"}:
            pair = f"0, {keys[0].text}" if seen.held is Held.ROW else f"{keys[0].text}, 0"
            return f"{place.text}[{pair}] = {value.simplest}"
        if len(keys) == 1 and is_network and isinstance(target.base, Field):
            raise NotPlain  # The network would not notice.
        return _into_array(place._replace(held=Held.MATRIX, seen=None), target, value, writer)
    if isinstance(target, Field) and holds_indices(target, Seen(holders={"Parameters"}) if is_network else whole.seen):
        stored = from_zero(held_as(value, Held.ROW)).simplest
    elif whole.held is Held.LIST and isinstance(target.base, Name):
        stored = list_item(value, next(iter(whole.shares)), writer)  # type: ignore[arg-type]
    elif is_network:
        if value.seen and "struct" in value.seen.classes:
            raise NotPlain
        is_shaped = isinstance(target, Index) and target.braces and writer.care is Care.PLAIN  # by the network
        is_shaped &= not value.is_raveled
        stored = value.simplest if is_shaped else for_toolbox(value, is_careful=isinstance(target, Index)).text
    elif isinstance(target, Index) and value.seen and is_changed_by_a_cell(value.seen):
        raise NotPlain
    else:
        stored = owned(as_exact(value)._replace(held=value.held), None, writer)
    return f"{_place(target, whole, writer).text} = {stored}"


def _field_grown(field: Expr, target: Index, value: Expr, writer: Writer) -> str:
    """``s.A(k, :) = row`` and ``s.x(k) = v``, where each makes the field one longer."""
    growth, seen = writer.observations.growth_of_field(target.base), writer.seen(target.base)
    if not (seen and seen.classes == {"double"} and leaves_no_gap(target, writer.body)):
        raise NotPlain
    colons = [is_symbol(argument, ":") for argument in target.arguments]
    if (growth, colons, value.held) == ({"appended"}, [False], Held.NUMBER) and seen.held is Held.ROW:
        return f"{field.text} = np.append({field.text}, {value.text})[None]"
    if (growth, colons) == ({"row added"}, [False, True]) and value.held in VECTORS:
        row = writer.named(value, "row").text
        return f"{field.text} = np.vstack([{field.text}.reshape(-1, len({row})), {row}])"
    raise NotPlain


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


def deletion(target: Index, variable: Variable, writer: Writer) -> list[str]:
    if isinstance(target.base, Name) and variable.held is Held.FRAME:
        return frame_deletion(writer.variable(variable), target, writer)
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
