"""The choice of how Python holds each variable, from what the run saw and from how the script uses it."""

import operator
from functools import reduce

from nntoolbox.core.declarations import TOOLBOX, find
from nntoolbox.plain.frames import is_frame
from nntoolbox.plain.seen import NUMBERS, VECTORS, Held, Seen
from nntoolbox.porting.filling import first_subscripts
from nntoolbox.porting.growth import choose_growth, is_fixed, part_set
from nntoolbox.porting.variables import Body, Variable
from nntoolbox.porting.watching import Observations, is_load
from nntoolbox.translator.emit.subscripts import INDEX_FIELDS
from nntoolbox.translator.syntax.tree import (
    Assign,
    Binary,
    Brackets,
    Field,
    Function,
    Index,
    Loop,
    Name,
    Node,
    Number,
    Range,
    Statement,
    Symbol,
    Text,
    Unary,
    called,
    is_symbol,
    root_of,
    walk,
)


def represent(body: Body, observations: Observations) -> None:
    for variable in body.variables:
        sightings = [
            observations.loaded(node).get(variable.name) if is_load(node) else observations.seen((node, variable.name))
            for node in variable.definitions
        ]
        variable.is_edited = any(part_set(node, variable.name) for node in variable.definitions)
        variable.is_edited |= variable.is_shared
        # Where the run was cut short, what it did not reach may give the variable any value.
        if any(sightings) and (observations.has_ended or all(sightings)):
            variable.seen = reduce(operator.or_, filter(None, sightings))
            variable.held = Held.OBJECT if variable.is_shared else _held(variable, variable.seen, body, observations)
            is_one_number = variable.seen.held is Held.NUMBER and not variable.is_edited
            variable.may_be_a_vector = is_one_number and _is_used_as_a_vector(variable, body)
    for variable in body.variables:
        if (
            variable.seen
            and variable.held in NUMBERS
            and variable.seen.is_whole
            and variable.seen.classes == {"double"}
        ):
            _choose_counting(variable, variable.seen, body, observations)
        choose_growth(variable, body, observations)


def _held(variable: Variable, seen: Seen, body: Body, observations: Observations) -> Held:
    if is_frame(seen) and _is_frame(variable, body) and not _is_converted_in_a_loop(variable, body, observations):
        return Held.FRAME
    if seen.classes == {"cell"} and seen.contents and _is_list(variable, seen, body):
        contents = seen.contents | Seen()
        contents.forms = contents.forms - {"empty"} or contents.forms  # Those are cells that wait to be filled.
        variable.content = contents.held
        return Held.LIST
    if (seen.held is Held.TEXT and variable.is_edited) or (
        "pages" in seen.forms and len(seen.forms) > 1 and not variable.is_implicit
    ):
        return Held.OBJECT
    if seen.held in VECTORS and seen.holders == {"2-D"} and all(map(_unpacks_the_toolbox, variable.definitions)):
        return Held.MATRIX
    return _held_for_its_parts(variable, body) if seen.held is Held.NUMBER else seen.held


def _is_frame(variable: Variable, body: Body) -> bool:
    """Whether a table is better a DataFrame: it is not filled in a loop, nor only ever made in exact form."""
    sets = [node for node in variable.definitions if isinstance(node, Assign)]
    if any(
        isinstance(part_set(node, variable.name), Index)
        and any(isinstance(outer, Loop) for outer in body.ancestors(node))
        for node in sets
    ):
        return False
    makers = [
        find(called(node.value)[0] if node.targets else "load") for node in sets if not part_set(node, variable.name)
    ]
    return not (variable.is_implicit or (makers and all(maker and not maker.plain for maker in makers)))


def _is_converted_in_a_loop(table: Variable, body: Body, observations: Observations) -> bool:
    """Whether a loop reads dates, categories or cells from it, for which a whole DataFrame would be converted."""

    def is_converted(part: Node) -> bool:
        if not isinstance(part, Field | Index) or not (seen := observations.seen(part)):
            return False
        is_text = isinstance(entry := body.parents[part], Index) and entry.braces
        return bool(seen.classes & {"datetime", "duration", "categorical"}) or ("cell" in seen.classes and not is_text)

    repeated = (use for use in table.uses if any(isinstance(outer, Loop) for outer in body.ancestors(use)))
    return any(is_converted(body.parents[use]) for use in repeated)


def takes_any_number(subscript: Node, body: Body) -> bool:
    """Whether it picks elements that are deleted or all set to one number, however many they are."""
    part = body.parents.get(subscript)
    if not isinstance(part, Index) or part.base is subscript or part.braces:
        return False
    match body.parents[part]:
        case Assign(targets=[target], value=Number() | Unary(operand=Number()) | Brackets(rows=[])):
            return target is part and isinstance(part.base, Name)
    return False


def _is_used_as_a_vector(variable: Variable, body: Body) -> bool:
    """Whether the script allows for more elements than one, or for none."""

    def allows(use: Name) -> bool:
        match body.parents[use]:
            case Index(base=Name(name="isempty" | "length" | "numel" | "size") as base) if base not in body.read_by:
                return True
            case Index(base=base) if base is use:
                return True
        return isinstance(body.parents[use], Loop) or takes_any_number(use, body)

    return any(map(allows, variable.uses))


def _is_read_along(use: Name, body: Body) -> bool:
    match body.parents[use]:
        case Index(base=base, braces=False, arguments=[subscript]) if base is use:
            is_first = isinstance(subscript, Number) and subscript.text == "1"
            return not (is_first or isinstance(subscript, Symbol))
    return False


def _held_for_its_parts(variable: Variable, body: Body) -> Held:
    """What was always one number is still an array if ``x(k)`` is assigned or read."""
    parts = [first_subscripts(part_set(node, variable.name)) for node in variable.definitions]
    moving = {
        axis if len(part.arguments) > 1 else 1
        for part in filter(None, parts)
        for axis, subscript in enumerate(part.arguments)
        if not is_fixed(subscript)
    }
    if not moving and not variable.is_edited and any(_is_read_along(use, body) for use in variable.uses):
        return Held.ROW
    if not moving or moving - {0, 1}:
        return Held.OBJECT if moving else Held.NUMBER
    return Held.MATRIX if len(moving) == 2 else Held.ROW if 1 in moving else Held.COLUMN


def _unpacks_the_toolbox(node: Statement) -> bool:
    """Such outputs stay as they come, since making each a vector would take a line."""
    declared = isinstance(node, Assign) and len(node.targets) > 1 and find(called(node.value)[0])
    return bool(declared and declared.namespace == TOOLBOX and not declared.plain)


def _is_list(variable: Variable, seen: Seen, body: Body) -> bool:
    """Whether a cell array only holds things, and is never used whole, as a sequence for a network is."""

    def is_made_as_a_list(node: Statement) -> bool:
        if not isinstance(node, Assign) or len(node.targets) > 1 or node.shown:
            return False
        is_literal = isinstance(node.value, Brackets) and node.value.braces
        return bool(part_set(node, variable.name)) or is_literal or called(node.value)[0] == "cell"

    def is_used_as_a_list(use: Name) -> bool:
        match body.parents[use]:
            case Index(base=base, braces=True, arguments=[subscript]) if base is use:
                return not (is_symbol(subscript, ":") or isinstance(subscript, Range))
            case Index(base=Name(name="length" | "numel")):
                return True
            case Index(base=Name(name=name) as base) if base not in body.read_by and (declared := find(name)):
                takes_names = declared.draws or declared.namespace == TOOLBOX
                return takes_names and bool(seen.contents and seen.contents.held is Held.TEXT)
        return False

    is_flat = not seen.forms & {"matrix", "pages"} and not variable.is_output
    return is_flat and all(map(is_made_as_a_list, variable.definitions)) and all(map(is_used_as_a_list, variable.uses))


def _choose_counting(variable: Variable, seen: Seen, body: Body, observations: Observations) -> None:
    roles = [_role(use, variable, body, observations) for use in variable.uses]
    positions, values = roles.count("position"), roles.count("value") + roles.count("count")
    is_counter = all(isinstance(node, Loop) for node in variable.definitions)
    is_quotient = any(
        isinstance(part, Binary) and part.operator in ("/", "./")
        for node in variable.definitions
        if isinstance(node, Assign) and isinstance(node.value, Binary)
        for part in walk(node.value)
    )
    may_have_fractions = is_quotient and "value" in roles
    is_position = "position" in roles and not (may_have_fractions and variable.is_edited)  # Only some elements may be.
    variable.is_integer = is_position or ("count" in roles and not may_have_fractions)
    is_private = not variable.is_output and not any(
        isinstance(node, Function) or is_load(node) for node in variable.definitions
    )
    if not is_private or seen.low < 1 or variable.is_edited:
        return
    if is_counter:
        variable.counts_from_zero = 2 * positions >= values and all(
            isinstance(node, Loop) and isinstance(node.over, Range) for node in variable.definitions
        )
    elif positions and positions >= values:
        # A number that the script states, or works out from sizes, stays as its author wrote it.
        is_found = any(
            isinstance(node, Assign) and (len(node.targets) > 1 or called(node.value)[0] == "find")
            for node in variable.definitions
        )
        variable.counts_from_zero = variable.held is not Held.NUMBER or is_found or "step" in roles
    variable.is_integer |= variable.counts_from_zero


def _role(use: Name, variable: Variable, body: Body, observations: Observations) -> str:
    """Whether a use is a position in a subscript, a count, a step such as ``k = k + 1``, or just a value."""
    node: Node = use
    role = "position"
    while True:
        match parent := body.parents[node]:
            case Binary(operator="+" | "-", right=Number()) | Binary(operator="+", left=Number()):
                pass
            case Binary(operator="+" | "-" | "*"):
                role = "count"
            case Range(start=start):
                role = role if node is start else "count"
            case Index(base=base) if base is node:
                pass
            case Index() if _is_subscripted(parent, body, observations):
                return role
            case Loop(over=Range()):
                return "count"
            case Assign(targets=[Field(name=Text(value=field))]) if field.lower() in INDEX_FIELDS:
                return role
            case Assign(targets=[Name()]) if body.set_by.get((parent, variable.name)) is variable:
                return "step"
            case _:
                return "value"
        node = parent


def _is_subscripted(node: Index, body: Body, observations: Observations) -> bool:
    root, seen = root_of(node), observations.seen(node.base)
    is_called = bool(seen and seen.classes & {"function_handle", "network"})
    return isinstance(root, Name) and root in body.read_by and not is_called
