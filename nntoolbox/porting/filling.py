"""What a script's text says of how an array is filled, whatever the data: in order, and to the same size."""

from nntoolbox.porting.variables import Body
from nntoolbox.translator.syntax.tree import (
    Assign,
    Binary,
    Block,
    Branches,
    Clause,
    Field,
    Index,
    Jump,
    Loop,
    Name,
    Node,
    Statement,
    is_symbol,
    walk,
)


def first_subscripts(part: Node | None) -> Index | None:
    """The ``x(k)`` of ``x(k).a(2)``."""
    while isinstance(part, Index | Field) and not isinstance(part.base, Name):
        part = part.base
    return part if isinstance(part, Index) else None


def spelling(part: Node) -> list[object]:
    """Equal for two expressions that are written alike."""
    return [
        (type(node), [value for value in vars(node).values() if isinstance(value, str | float | int)])
        for node in walk(part)
    ]


def is_past_the_end(part: Index) -> bool:
    return any(
        isinstance(item, Binary) and item.operator == "+" and is_symbol(item.left, "end") for item in part.arguments
    )


def leaves_no_gap(part: Index, body: Body) -> bool:
    """Whether the part is assigned each time that its subscripts move on."""
    for move in moves(part, body):
        if isinstance(move, Loop):
            is_followed = _always_sets(move.body, part) and "continue" not in _jumps_of(move, body)
        else:
            around = body.parents[move]
            is_step = isinstance(move, Assign) and not _looks_up(move.value, body)
            is_followed = is_step and isinstance(around, Loop | Clause) and _always_sets(around.body, part)
        if not is_followed:
            return False
    return not any(_looks_up(argument, body) for argument in part.arguments)


def goes_equally_far(part: Index, body: Body) -> bool:
    """Whether no condition has a say in how far the subscripts get."""

    def is_counted(node: Node) -> bool:
        return isinstance(node, Loop) and bool(node.variable) and not _jumps_of(node, body)

    def is_certain(move: Node) -> bool:
        if isinstance(move, Loop):
            return is_counted(move)
        *outer, top = body.ancestors(move)
        loops = [node for node in (*outer, top) if isinstance(node, Loop)]
        return isinstance(top, Statement) and _always_sets([top], part) and all(map(is_counted, loops))

    steps: list[Node] = [*moves(part, body)] or [part]
    return leaves_no_gap(part, body) and all(map(is_certain, steps))


def is_spelt_out(subscript: Node, body: Body) -> bool:
    """Whether the values of a subscript follow from literal numbers alone."""
    for name in (node for node in walk(subscript) if isinstance(node, Name)):
        for maker in body.read_by[name].definitions if name in body.read_by else [None]:
            if not isinstance(maker, Loop) or any(isinstance(node, Name) for node in walk(maker.over)):
                return False
    return not any(is_symbol(node, "end") for node in walk(subscript))


def moves(part: Index, body: Body) -> list[Statement]:
    """The statements that change the subscripts from turn to turn."""
    loops = {node for node in body.ancestors(part) if isinstance(node, Loop)}
    counters = (body.read_by[name] for name in walk(*part.arguments) if name in body.read_by)
    return [node for counter in counters for node in counter.definitions if loops & {*body.ancestors(node)}]


def _looks_up(expression: Node, body: Body) -> bool:
    return any(isinstance(node, Index) and node.base in body.read_by for node in walk(expression))


def _jumps_of(loop: Loop, body: Body) -> set[str]:
    def ends(jump: Jump) -> bool:
        return jump.keyword == "return" or next(n for n in body.ancestors(jump) if isinstance(n, Loop)) is loop

    return {node.keyword for node in walk(loop) if isinstance(node, Jump) and ends(node)}


def _always_sets(block: Block, part: Index) -> bool:
    def sets(node: Statement) -> bool:
        if isinstance(node, Branches):
            has_else = bool(node.clauses) and node.clauses[-1].test is None
            return has_else and all(_always_sets(clause.body, part) for clause in node.clauses)
        if isinstance(node, Loop):
            return _always_sets(node.body, part)
        parts = [*node.targets, *map(first_subscripts, node.targets)] if isinstance(node, Assign) else []
        return any(other and spelling(other) == spelling(part) for other in parts)

    return any(map(sets, block))
