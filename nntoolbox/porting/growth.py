"""Arrays that grow: each is allocated in its final size where that changes nothing, or else becomes a list."""

import dataclasses
import math
from typing import TypeGuard

from nntoolbox.plain.seen import ARRAYS, VECTORS, Held, Seen
from nntoolbox.porting.filling import (
    first_subscripts,
    goes_equally_far,
    is_past_the_end,
    is_spelt_out,
    leaves_no_gap,
    moves,
    spelling,
)
from nntoolbox.porting.variables import Body, Growth, Size, Variable
from nntoolbox.porting.watching import Observations
from nntoolbox.translator.syntax.tree import (
    Assign,
    Binary,
    Brackets,
    Branches,
    Field,
    Index,
    Jump,
    Loop,
    Name,
    Node,
    Number,
    Range,
    Statement,
    is_symbol,
    root_of,
    walk,
)


def part_set(node: Statement, name: str) -> Index | Field | None:
    """The part of a variable that a statement assigns, if it is not the whole."""
    for target in node.targets if isinstance(node, Assign) else ():
        if isinstance(target, Index | Field) and isinstance(root := root_of(target), Name) and root.name == name:
            return target
    return None


def joined_on(node: Statement, name: str) -> Node | None:
    """The ``v`` of ``x = [x v]`` or ``x = [x; v]``."""
    match node:
        case Assign(
            targets=[Name()], value=Brackets(braces=False, rows=[[Name() as old, new]] | [[Name() as old], [new]])
        ):
            return new if old.name == name else None
    return None


def is_emptying(node: Statement) -> bool:
    return (
        isinstance(node, Assign)
        and isinstance(node.targets[0] if node.targets else None, Name)
        and isinstance(node.value, Brackets)
        and not node.value.rows
    )


def growth_at(node: Statement, variable: Variable, body: Body, observations: Observations) -> set[str]:
    """How an assignment to a part changes the size, for other data too. It is empty if it does not."""
    seen, part = observations.growth(node, variable.name), first_subscripts(part_set(node, variable.name))
    if part is None:
        return seen - {"kept"}
    if seen <= {"kept"} and _grows_in_another_branch(node, part, variable, body, observations):
        return {"grown"}
    if not seen:
        starts_empty = variable.is_implicit or any(map(is_emptying, variable.definitions))
        return {"grown"} if starts_empty or is_past_the_end(part) or lengths_exceeded(variable, node) else set()
    if seen == {"kept"}:
        return {"grown"} if _outgrows_later(variable, part, body, observations) else set()
    is_in_order = leaves_no_gap(part, body) and not _may_start_over(variable, part, body, observations)
    return seen if is_in_order else {"grown"}


def _may_start_over(variable: Variable, part: Index, body: Body, observations: Observations) -> bool:
    """Whether the second turn of an outer loop, which the run did not make, would set the same parts again."""
    counted = moves(part, body)
    if not counted or not all(isinstance(move, Loop) for move in counted):
        return False
    renewals = [node for node in variable.definitions if not part_set(node, variable.name)]
    renewals += [node for node in body.cleared if body.clears(node, variable.name)]
    return any(
        isinstance(loop, Loop)
        and loop not in counted
        and observations.turns(loop) <= (1 if loop.variable else 2)  # A while loop's last test counts too.
        and not any(loop in body.ancestors(node) for node in renewals)
        for loop in body.ancestors(counted[0])
    )


def _grows_in_another_branch(
    node: Statement, part: Index, variable: Variable, body: Body, observations: Observations
) -> bool:
    """With other data, this branch may be the first to set the part."""
    choices = {outer for outer in body.ancestors(node) if isinstance(outer, Branches)}
    return any(
        observations.growth(other, variable.name) - {"kept", "shrunk"}
        and choices & {*body.ancestors(other)}
        and body.parents[other] is not body.parents[node]
        and (found := first_subscripts(part_set(other, variable.name)))
        and spelling(found) == spelling(part)
        for other in variable.definitions
    )


def _outgrows_later(variable: Variable, part: Index, body: Body, observations: Observations) -> bool:
    """Whether a loop that the run did not finish counts on beyond the array's length."""
    if observations.is_complete or variable.seen is None:
        return False
    for item, length in _with_lengths(part, variable.seen.largest):
        match item in body.read_by and isinstance(item, Name) and body.read_by[item].definitions:
            case [Loop(over=Range(stop=Number(text=end)))] if float(end) > length:
                return True
            case [Loop(over=Range(stop=stop))] if (ends := observations.seen(stop)) and ends.high > length:
                return True
    return False


def has_open_width(variable: Variable, body: Body, observations: Observations) -> bool:
    """Whether a function builds a matrix of rows or columns whose length may depend on its arguments."""

    def adds_a_vector(node: Statement) -> bool:
        part, value = part_set(node, variable.name), node.value if isinstance(node, Assign) else None
        if not isinstance(part, Index) or value is None or isinstance(value, Brackets):
            return False
        seen, growth = observations.seen(value), growth_at(node, variable, body, observations)
        colons = [is_symbol(item, ":") for item in part.arguments]
        if not observations.has_run(node):
            return colons in ([False, True], [True, False]) and not isinstance(value, Number)
        is_added = (growth, colons) in (({"row added"}, [False, True]), ({"column added"}, [True, False]))
        return is_added and bool(seen and seen.held in VECTORS)

    others = [node for node in variable.definitions if not is_emptying(node)]
    has_arguments = bool(body.function and body.function.parameters)
    is_seen = any(map(observations.has_run, others))
    return has_arguments and variable.held is Held.MATRIX and is_seen and all(map(adds_a_vector, others))


def may_outgrow_its_form(variable: Variable, node: Assign, body: Body) -> bool:
    """Whether a condition decides how often a statement extends a dimension that was never longer than 1."""
    outer = body.ancestors(node)
    if variable.seen is None or not any(isinstance(loop, Loop) for loop in outer):
        return False
    if not (variable.is_implicit or any(map(is_emptying, variable.definitions))):
        return False
    size = variable.seen.largest
    if part := first_subscripts(part_set(node, variable.name)):
        moving = [length for item, length in _with_lengths(part, size) if not is_fixed(item)]
        return bool(moving) and max(moving) <= 1 and not goes_equally_far(part, body)
    match node.value:
        case Brackets(braces=False, rows=[[Name(name=variable.name), *_], *below]):
            return size[0 if below else 1] <= 1 and any(isinstance(branches, Branches) for branches in outer)
    return False


def lengths_exceeded(variable: Variable, node: Statement) -> list[int]:
    """The greatest lengths that were seen, of the dimensions in which a statement names a place beyond them."""
    part = first_subscripts(part_set(node, variable.name))
    pairs = _with_lengths(part, variable.seen.largest) if part and variable.seen else []
    return [
        length for item, length in pairs if isinstance(item, Number) and item.text.isdigit() and int(item.text) > length
    ]


def _with_lengths(part: Index, size: tuple[int, ...]) -> list[tuple[Node, int]]:
    """Each subscript with the length that it runs along."""
    last = len(part.arguments) - 1
    return [
        (item, math.prod(size[axis : None if axis == last else axis + 1])) for axis, item in enumerate(part.arguments)
    ]


def is_fixed(subscript: Node) -> bool:
    return isinstance(subscript, Number) or is_symbol(subscript, ":")


def choose_growth(variable: Variable, body: Body, observations: Observations) -> None:
    if variable.seen is None or variable.is_shared:
        return
    growing = [node for node in variable.definitions if observations.growth(node, variable.name) - {"kept", "shrunk"}]
    if variable.held is Held.OBJECT and growing:
        _allocate_objects(variable, variable.seen, growing, body, observations)
    if variable.held not in (*ARRAYS, Held.LIST):
        return
    sizes = _sizes(variable, variable.seen, growing, body, observations) if growing else None
    is_by_loops = sizes is not None and any(size.node for size in sizes)
    if not is_by_loops and variable.held is not Held.MATRIX and _is_only_appended_to(variable, body, observations):
        variable.growth = Growth.APPENDED
    elif sizes is not None:
        variable.growth, variable.sizes = Growth.ALLOCATED, sizes


def _allocate_objects(
    variable: Variable, seen: Seen, growing: list[Statement], body: Body, observations: Observations
) -> None:
    """A row of structs or of cells."""
    is_row = seen.forms <= {"empty", "scalar", "row"} and "row" in seen.forms
    holder = {"struct": "StructArray", "cell": "Cell"}.get(next(iter(seen.classes - {"double"}), ""))
    if is_row and holder and (sizes := _sizes(variable, seen, growing, body, observations)):
        variable.growth, variable.sizes = Growth.ALLOCATED, sizes
        variable.seen = dataclasses.replace(seen, holders={holder}, classes=seen.classes - {"double"})


def _is_only_appended_to(variable: Variable, body: Body, observations: Observations) -> bool:
    def is_appending(node: Statement) -> bool:
        if isinstance(node, Assign) and len(node.targets) > 1:
            return False
        if new := joined_on(node, variable.name):
            seen = observations.seen(new)
            return variable.held in VECTORS and (isinstance(new, Number) or bool(seen and seen.held is Held.NUMBER))
        part = part_set(node, variable.name)
        return (
            isinstance(part, Index)
            and isinstance(part.base, Name)
            and growth_at(node, variable, body, observations) == {"appended"}
        )

    others = [node for node in variable.definitions if not is_emptying(node)]
    return bool(others) and not variable.is_output and all(map(is_appending, others))


def _sizes(
    variable: Variable, seen: Seen, growing: list[Statement], body: Body, observations: Observations
) -> list[Size] | None:
    """The final length of each dimension, as the end of a loop where it is one; None if nothing may be allocated."""
    anchor = first_statement(growing, body)
    wholes = [node for node in variable.definitions if not part_set(node, variable.name)]
    order = body.block.index(anchor)
    if not all(is_emptying(node) and node in body.block[:order] for node in wholes):
        return None
    if any(body.block.index(outermost(use, body)) < order for use in variable.uses):
        return None
    if not _always_ends_alike(variable, growing, body, observations):
        return None
    if has_open_width(variable, body, observations):
        return None
    parts = [part for node in growing if (part := first_subscripts(part_set(node, variable.name)))]
    subscripts = [(axis, item) for part in parts for axis, item in enumerate(part.arguments)]
    # A run that was cut short did not see how far even a counted loop goes.
    fixed = [
        item for _, item in subscripts if is_fixed(item) or (observations.is_complete and is_spelt_out(item, body))
    ]
    varying = {axis if variable.held is Held.MATRIX else 0 for axis, item in subscripts if item not in fixed}
    lengths = list(seen.largest) if variable.held is Held.MATRIX else [max(seen.largest)]
    whole_uses = [use for use in variable.uses if not _is_of_elements(use, seen, body)]
    last = max(body.block.index(outermost(node, body)) for node in growing)
    span = body.block[order : last + 1]
    is_shown = any(isinstance(node, Assign) and node.shown for node in growing)
    is_shown_early = is_shown and growing != [anchor]
    if not (is_shown_early or any(outermost(use, body) in span for use in whole_uses)):
        along: list[list[Node]] = [[] for _ in lengths]
        for axis, item in subscripts:
            along[min(axis, len(along) - 1)].append(item)
        is_regular = variable.held is not Held.MATRIX or all(len(part.arguments) == len(lengths) for part in parts)
        sizes = [
            _extent(items, span, body, observations) or Size(None, length)
            for items, length in zip(along, lengths, strict=True)
        ]
        frozen = {axis for axis, size in enumerate(sizes) if size.node is None}
        if is_regular and len(frozen) < len(sizes) and not frozen & varying:
            return sizes
    if varying:
        return None
    is_unnoticed = all(
        found.shape == seen.largest
        if (found := observations.seen(use))
        else body.block.index(outermost(use, body)) > last
        for use in whole_uses
    )
    return [Size(None, length) for length in lengths] if is_unnoticed and not is_shown else None


def _always_ends_alike(variable: Variable, growing: list[Statement], body: Body, observations: Observations) -> bool:
    """Whether other data would make the array grow just as far."""
    if any(body.clears(node, variable.name) and node in body.parents for node in body.cleared):
        return False
    unreached = [node for node in variable.definitions if not observations.has_run(node)]
    parts = [first_subscripts(part_set(node, variable.name)) for node in (*growing, *unreached)]
    certain = [spelling(part) for part in parts[: len(growing)] if part and goes_equally_far(part, body)]
    return all(part and spelling(part) in certain for part in parts)


def outermost(node: Node, body: Body) -> Statement:
    found = body.ancestors(node)[-1]
    assert isinstance(found, Statement)
    return found


def first_statement(nodes: list[Statement], body: Body) -> Statement:
    """The first of the body's own statements that holds one of these."""
    return min((outermost(node, body) for node in nodes), key=body.block.index)


def _is_of_elements(use: Name, seen: Seen, body: Body) -> bool:
    """Whether a use takes elements that do not depend on how far the array has grown."""
    parent = body.parents[use]
    if not (isinstance(parent, Index) and parent.base is use) or any(is_symbol(part, "end") for part in walk(parent)):
        return False
    if len(parent.arguments) == 1:
        return seen.held is not Held.MATRIX and not is_symbol(parent.arguments[0], ":")
    shapes = [shape for shape in seen.shapes if 0 not in shape]
    colons = [axis for axis, argument in enumerate(parent.arguments[:2]) if is_symbol(argument, ":")]
    return all(shape[axis] == seen.largest[axis] for shape in shapes for axis in colons)


def _extent(subscripts: list[Node], span: list[Statement], body: Body, observations: Observations) -> Size | None:
    """How far the subscripts of one dimension get, where that is known before the statements of `span` start."""
    reaches = [_reach(item, span, body, observations) for item in subscripts if not is_symbol(item, ":")]
    known = [reach for reach in reaches if reach]
    named = [(reach.node, reach.plus) for reach in known if reach.node]
    if len(known) < len(reaches) or not named or any(spelling(node) != spelling(named[0][0]) for node, _ in named):
        return None
    size, seen = Size(*max(named, key=lambda reach: reach[1])), observations.seen(named[0][0])
    least = (int(size.node.text) if _is_count(size.node) else seen.low if seen else 0) + size.plus
    return size if all(reach.node or reach.plus <= max(least, 1) for reach in known) else None


def _is_count(node: Node | None) -> TypeGuard[Number]:
    return isinstance(node, Number) and node.text.isdigit()


def _without_offset(node: Node) -> tuple[Node, int]:
    if isinstance(node, Binary) and node.operator in ("+", "-") and _is_count(node.right):
        return node.left, int(node.operator + node.right.text)
    return node, 0


def _reach(subscript: Node, span: list[Statement], body: Body, observations: Observations) -> Size | None:
    """The greatest value of ``k + 1`` in a loop over ``k``, or of ``a:n``."""
    if _is_count(subscript):
        return Size(None, int(subscript.text))
    is_range = isinstance(subscript, Range) and subscript.step is None
    last, plus = _without_offset(subscript.stop if isinstance(subscript, Range) and is_range else subscript)
    counter = body.read_by.get(last) if isinstance(last, Name) else None
    match counter and counter.definitions:
        case [Loop(over=Range(step=None, stop=stop)) as loop] if loop in body.ancestors(subscript):
            if any(isinstance(node, Jump) for node in walk(outermost(loop, body))):
                return None
            last = stop
            # A trial may cut the end short, so it is taken whole, unless that would leave "n - 1 + 1" to read.
            if stop not in observations.cuts and plus:
                last, more = _without_offset(stop)
                plus += more
        case _:
            seen = observations.seen(last)
            if not (is_range and (_is_count(last) or (seen and seen.held is Held.NUMBER))):
                return None
    limits = [body.read_by[name] for name in walk(last) if name in body.read_by]
    is_changed = any(outermost(node, body) in span for limit in limits for node in limit.definitions)
    return None if is_changed or any(is_symbol(node, "end") for node in walk(last)) else Size(last, plus)
