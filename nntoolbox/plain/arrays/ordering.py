"""Sorting, searching and sets."""

from nntoolbox.core.source import ATOM, COMPARISON, SIGN
from nntoolbox.plain.arrays.arguments import (
    arithmetic,
    by_columns,
    has_nan,
    in_any_shape,
    integer,
    is_never_a_row,
    needs_both_outputs,
    numeric,
    one_dimensional,
    plane,
    result_held,
    reusable,
    taken,
    whole,
    without_word,
    word,
)
from nntoolbox.plain.arrays.reductions import along
from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import (
    Expr,
    Movable,
    NotPlain,
    Numbers,
    added,
    call,
    common_numbers,
    listed,
    of_any_length,
    settled,
    sole,
)
from nntoolbox.plain.seen import VECTORS, Held

_STABLE = 'kind="stable"'


def _positions(text: str, held: Held) -> Expr:
    return Expr(text, held, ATOM, Numbers.INT, plus=1)


def _listed_as(value: Expr) -> Held:
    """What is picked out of a row is a row, and out of anything else a column."""
    if numeric(value).held is Held.MATRIX and not is_never_a_row(value):
        raise NotPlain
    return Held.ROW if value.held in (Held.ROW, Held.NUMBER) else Held.COLUMN


def sort_form(given: Call) -> Written:
    arguments, is_falling = without_word(without_word(taken(given, 1, 3, outputs=2), "ascend")[0], "descend")
    over = along(arguments[0], arguments[1:])
    array = one_dimensional(over.array) if over.axis is None else over.array
    if array.dimensions > 2 or (is_falling and given.wanted == 2 and has_nan(array)):
        raise NotPlain
    if given.wanted == 2 and needs_both_outputs(given):
        array = reusable(given, array)
    values = call("np.sort", array.simplest, *over.options, held=array.held, numbers=array.numbers)
    if is_falling:
        values = values.then("[:, ::-1]" if over.axis == 1 else "[::-1]")
    if given.wanted < 2:
        return values
    keys = f"-{arithmetic(array).at(SIGN)}" if is_falling else array.simplest
    return [values, _positions(call("np.argsort", keys, *over.options, _STABLE).text, array.held)]


def sortrows_form(given: Call) -> Written:
    table, *columns = taken(given, 1, 2, outputs=2)
    table = given.named(plane(table), "rows")
    if columns:
        column = whole(columns[0])
        order = f"np.argsort({'-' if column < 0 else ''}{table.text}[:, {abs(column) - 1}], {_STABLE})"
    else:
        order = f"np.lexsort({table.text}.T[::-1])"
    if given.wanted < 2:
        return table.then(f"[{order}]")
    order = given.named(Expr(order), "order").text
    return [table.then(f"[{order}]"), _positions(order, Held.COLUMN)]


def find_form(given: Call) -> Written:
    value, *rest = taken(given, 1, 3, outputs=2)
    if given.wanted == 2:
        if rest:
            raise NotPlain
        held = _listed_as(value)
        # MATLAB goes down the columns.
        return Unpacked(f"np.nonzero({plane(value).at()}.T)[::-1]", [_positions("", held)] * 2)
    is_matrix = numeric(value).held is Held.MATRIX
    found = f"np.flatnonzero({f'{value.at()}.T' if is_matrix else in_any_shape(value).text})"
    held = _listed_as(value)
    if not rest:
        return _positions(found, held)
    is_last = len(rest) > 1 and word(rest[1], "first", "last") == "last"
    kept = integer(rest[0])
    some = _positions(f"{found}[-{kept.at(SIGN)}:]" if is_last else f"{found}[:{kept.text}]", held)
    if kept.literal == 1 and result_held(given) is Held.NUMBER:
        return sole(_positions(f"{found}[{-1 if is_last else 0}]", Held.NUMBER), some)
    return some


def unique_form(given: Call) -> Written:
    arguments, by_rows = without_word(taken(given, 1, 2, outputs=3), "rows")
    if len(arguments) > 1 or has_nan(*arguments):
        raise NotPlain
    value = plane(arguments[0]) if by_rows else numeric(arguments[0])
    held = Held.MATRIX if by_rows else _listed_as(value)
    options = ["axis=0"] if by_rows else []
    if given.wanted < 2:
        elements = value if by_rows else in_any_shape(value, in_order=False)
        return call("np.unique", elements.simplest, *options, held=held, numbers=value.numbers)
    options += ["return_index=True", "return_inverse=True"][: given.wanted - 1]
    outputs = [Expr("", held, numbers=value.numbers), *[_positions("", Held.COLUMN)] * (given.wanted - 1)]
    return Unpacked(call("np.unique", (value if by_rows else by_columns(value)).simplest, *options).text, outputs)


def _in_one_counting(given: Call) -> tuple[list[Expr], int]:
    """Two sets. If both are indices that count from 0, they stay so."""
    first, second = given.unsettled
    if isinstance(first.text, Movable) and not first.plus and second.held in VECTORS:  # as in setdiff(1:n, chosen)
        first = settled(added(first, -second.plus))._replace(plus=second.plus)
    if first.plus == second.plus and first.held in VECTORS:
        return [first._replace(plus=0), second._replace(plus=0)], first.plus
    return list(map(of_any_length, given.arguments)), 0


def set_operation(function: str) -> PlainForm:
    def form(given: Call) -> Expr:
        if has_nan(*map(numeric, taken(given, 2))):
            raise NotPlain
        sets, plus = _in_one_counting(given)
        deciding = sets[:1] if function == "np.setdiff1d" else sets
        held = Held.ROW if all(side.held in (Held.ROW, Held.NUMBER) for side in deciding) else Held.COLUMN
        texts = (in_any_shape(side, in_order=False).simplest for side in sets)
        numbers = Numbers.MIXED if any(side.as_list == "[]" for side in sets) else common_numbers(deciding)
        return call(function, *texts, held=held, numbers=numbers)._replace(plus=plus)

    return form


def _among_rows(rows: Expr, known: Expr) -> Expr:
    if known.held is Held.ROW:
        return Expr(
            f"np.all({plane(rows).at(COMPARISON + 1)} == {known.at(COMPARISON + 1)}, axis=1)",
            Held.COLUMN,
            ATOM,
            Numbers.BOOL,
        )
    table = plane(known).at(COMPARISON + 1)
    if rows.held is Held.ROW:
        return Expr(f"np.all({table} == {rows.at(COMPARISON + 1)}, axis=1).any()", Held.NUMBER, ATOM, Numbers.BOOL)
    return Expr(f"np.all({plane(rows).at()}[:, None] == {table}, axis=2).any(axis=1)", Held.COLUMN, ATOM, Numbers.BOOL)


def ismember_form(given: Call) -> Expr:
    arguments, by_rows = without_word(taken(given, 2, 3), "rows")
    if len(arguments) != 2:
        raise NotPlain
    item, known = arguments
    if by_rows:
        return _among_rows(item, known)
    known = of_any_length(known)
    is_names = known.held is Held.LIST or bool(known.seen and known.seen.classes == {"cell"})
    if item.held is Held.TEXT and is_names:
        return Expr(f"{item.at(COMPARISON + 1)} in {known.simplest}", Held.NUMBER, COMPARISON, Numbers.BOOL)
    if numeric(item).held is Held.NUMBER and numeric(known).held is not Held.NUMBER:
        among = known.as_list or in_any_shape(known, in_order=False).at(COMPARISON + 1)
        if known.held in VECTORS or not known.as_list:
            return Expr(f"{item.at(COMPARISON + 1)} in {among}", Held.NUMBER, COMPARISON, Numbers.BOOL)
    sides = listed([item.simplest, in_any_shape(numeric(known), in_order=False).simplest])
    return Expr(f"np.isin({sides})", item.held, ATOM, Numbers.BOOL)
