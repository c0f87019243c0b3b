"""Cells, structs, and tests of a value's class."""

import keyword

from nntoolbox.core.source import ATOM, COMPARISON
from nntoolbox.plain.arrays.arguments import is_logical, numeric, plane, spelling, taken, whole
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_exact, call, infix
from nntoolbox.plain.seen import NUMBERS, Held


def _truth(text: str, level: int = ATOM) -> Expr:
    return Expr(text, Held.NUMBER, level, Numbers.BOOL)


def _holders(value: Expr) -> set[str]:
    if value.seen is None:
        raise NotPlain
    return value.seen.holders


def instance_of(python_class: str, *exceptions: str) -> PlainForm:
    """A test of the class. The `exceptions` are the other holders that MATLAB's test may be true of."""

    def form(given: Call) -> Expr:
        (value,) = taken(given, 1)
        if value.held is Held.LIST or (value.held is Held.OBJECT and _holders(value) & set(exceptions)):
            raise NotPlain
        return _truth(f"isinstance({value.text}, {spelling(given, python_class)})")

    return form


def isnumeric_form(given: Call) -> Expr:
    (value,) = taken(given, 1)
    if value.held not in (*NUMBERS, Held.TEXT) and not _holders(value) <= {"number", "2-D", "str"}:
        raise NotPlain
    return _truth(f"np.issubdtype(np.asarray({value.simplest}).dtype, np.number)")


def islogical_form(given: Call) -> Expr:
    return _truth(f"np.asarray({numeric(*taken(given, 1)).simplest}).dtype == bool", COMPARISON)


def isfield_form(given: Call) -> Expr:
    owner, name = taken(given, 2)
    if _holders(owner) != {"Struct"} or name.held is not Held.TEXT:
        raise NotPlain
    return infix(name, "in", owner, COMPARISON, Held.NUMBER, Numbers.BOOL)


def struct_form(given: Call) -> Expr:
    pairs = taken(given, 0, float("inf"))
    names, values = [str(name.literal or "") for name in pairs[::2]], pairs[1::2]
    if len(names) != len(values) or not all(name.isidentifier() and not keyword.iskeyword(name) for name in names):
        raise NotPlain
    # A cell array among the values makes an array of structs.
    if any(value.held is Held.OBJECT and (value.seen is None or "cell" in value.seen.classes) for value in values):
        raise NotPlain
    fields = [f"{name}={as_exact(value).text}" for name, value in zip(names, values, strict=True)]
    shares = frozenset().union(*(value.shares for value in values if value.held not in (Held.NUMBER, Held.TEXT)))
    return call(spelling(given, "nntoolbox.Struct"), *fields)._replace(shares=shares)


def cell2mat_form(given: Call) -> Expr:
    (cells,) = taken(given, 1)
    result = given.results[0]
    if cells.held is not Held.OBJECT or (result and result.classes != {"double"}):
        raise NotPlain
    return call(spelling(given, "nntoolbox.cell2mat"), cells, held=Held.MATRIX)


def _split(given: Call, value: Expr, *dimension: str) -> Expr:
    if is_logical(value):
        raise NotPlain
    array = value if value.held is Held.ROW and not value.as_matrix else plane(value)
    return call(spelling(given, "nntoolbox.num2cell"), array.simplest, *dimension)


def num2cell_form(given: Call) -> Expr:
    value, *dimension = taken(given, 1, 2)
    if any(whole(argument) not in (1, 2) for argument in dimension):
        raise NotPlain
    return _split(given, value, *(argument.text for argument in dimension))


def mat2cell_form(given: Call) -> Expr:
    """Only for cutting a matrix into its columns or rows."""
    value, *sizes = taken(given, 3)
    for dimension, (kept, cut) in enumerate([sizes, sizes[::-1]], 1):
        if kept.held is Held.NUMBER and cut.text.startswith("np.ones(") and cut.level == ATOM and cut.as_matrix:
            return _split(given, value, str(dimension))
    raise NotPlain


def deal_form(given: Call) -> Written:
    if given.spread:
        raise NotPlain
    if len(given.arguments) == 1 < given.wanted:
        (value,) = given.arguments
        if value.held not in (Held.NUMBER, Held.TEXT):  # Each variable would need an array of its own.
            raise NotPlain
        return [given.named(value, "value")] * given.wanted
    values = taken(given, max(given.wanted, 1), outputs=len(given.arguments))
    return values if given.wanted > 1 else values[0]
