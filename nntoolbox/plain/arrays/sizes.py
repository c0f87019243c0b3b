"""Sizes, and tests of them."""

import ast

from nntoolbox.core.source import ATOM, COMPARISON, LAMBDA, NOT
from nntoolbox.plain.arrays.arguments import (
    has_empty,
    integer,
    matrix,
    numeric,
    one_dimensional,
    taken,
    whole,
)
from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_int,
    broadcast,
    call,
    from_zero,
    infix,
    listed,
    number,
    of_any_length,
    vector,
)
from nntoolbox.plain.seen import VECTORS, Held


def _integer(text: str, level: int = ATOM) -> Expr:
    return Expr(text, Held.NUMBER, level, Numbers.INT)


def _equal(left: Expr, right: Expr) -> Expr:
    return infix(left, "==", right, COMPARISON, Held.NUMBER, Numbers.BOOL)


def _holders(value: Expr) -> set[str]:
    return value.seen.holders if value.seen and value.held is Held.OBJECT else {""}


def _with_shape(value: Expr) -> str | None:
    """The value as something whose `shape` is MATLAB's size, if it is held so."""
    if value.held in (Held.MATRIX, Held.FRAME) or _holders(value) <= {"2-D", "Cell"}:
        return value.at()
    return value.as_matrix if not value.text.startswith("(") else None


def _is_sequence(value: Expr) -> bool:
    """Whether `len` counts all its elements."""
    if _holders(value) <= {"Cell", "StructArray"}:
        return bool(value.seen and not value.seen.forms & {"matrix", "pages"})
    return value.held in (*VECTORS, Held.LIST) or (value.held is Held.TEXT and _is_characters(value))


def _is_characters(text: Expr) -> bool:
    """A string in double quotes is one element, however long."""
    return not (text.seen and "string" in text.seen.classes)


def _lengths(value: Expr) -> list[Expr]:
    if array := _with_shape(value):
        return [_integer(f"{array}.shape[{axis}]") for axis in range(len(value.seen.largest) if value.seen else 2)]
    value = of_any_length(value)
    if value.held is Held.NUMBER:
        return [number(1), number(1)]
    if not _is_sequence(value):
        raise NotPlain
    is_column = value.held is Held.COLUMN or bool(value.seen and "column" in value.seen.forms)
    length = _integer(f"len({value.simplest})")
    across = _integer(f"min({length.text}, 1)") if value.seen and "empty" in value.seen.forms else number(1)
    return [length, across] if is_column else [across, length]


def _measured(given: Call) -> Expr:
    """The one argument. Indices are as many whether they count from 0 or from 1."""
    taken(given, 1)
    return given.unsettled[0]._replace(plus=0)


def size_form(given: Call) -> Written:
    _, *dimension = taken(given, 1, 2, outputs=1 if len(given.arguments) > 1 else 4)
    value = given.unsettled[0]._replace(plus=0)
    if value.seen and "pages" in value.seen.forms and len({len(shape) for shape in value.seen.shapes}) > 1:
        raise NotPlain
    lengths, array = _lengths(value), _with_shape(value)
    is_past_the_columns = given.wanted > 2 or bool(dimension and whole(dimension[0]) > 2)
    if is_past_the_columns and value.held is Held.MATRIX and value.seen is None:
        raise NotPlain
    if dimension:
        axis = whole(dimension[0]) - 1
        return lengths[axis] if axis < len(lengths) else number(1)
    if given.wanted == 0:
        return Expr(f"{array}.shape" if array else f"({listed(lengths)})", Held.ROW, numbers=Numbers.INT)
    if given.wanted == 1 and array:
        return Expr(f"np.array({array}.shape)", Held.ROW, ATOM, Numbers.INT, as_list=f"{array}.shape")
    if given.wanted == 1:
        return vector(lengths, Held.ROW)
    if given.wanted < len(lengths):
        raise NotPlain
    if array and given.wanted == len(lengths):
        return Unpacked(f"{array}.shape", lengths)
    return lengths + [number(1)] * (given.wanted - len(lengths))


def _count(value: Expr) -> Expr:
    match ast.parse(value.text, mode="eval").body:
        case ast.Call(ast.Attribute(attr="flatnonzero"), [_]):
            return _integer(value.text.replace("flatnonzero", "count_nonzero", 1))
    if array := (None if _holders(value) == {"Cell"} else _with_shape(value)):
        return _integer(f"{array}.size")
    if _is_sequence(value) or _holders(value) <= {"Cell", "StructArray"}:
        return _integer(f"len({value.simplest})")
    if value.held is Held.NUMBER or _holders(value) <= {"number", "1-D", "2-D"}:
        return _integer(f"np.size({value.text})")
    raise NotPlain


def numel_form(given: Call) -> Expr:
    return _count(of_any_length(_measured(given)))


def length_form(given: Call) -> Expr:
    value = of_any_length(_measured(given))
    array = _with_shape(value)
    if _is_sequence(value) or value.held is Held.NUMBER or not array:
        if value.seen and value.seen.forms & {"matrix", "pages"}:
            raise NotPlain
        return _count(value)
    if has_empty(value) or (array.endswith("]") and not value.shares):  # A mask may select nothing.
        return _integer(f"max({array}.shape) if {array}.size else 0", LAMBDA)
    return _integer(f"max({array}.shape)")


def ndims_form(given: Call) -> Expr:
    value = _measured(given)
    return _integer(f"{value.at()}.ndim") if value.held is Held.MATRIX else number(len(_lengths(value)))


def length_along(axis: int) -> PlainForm:
    return lambda given: _lengths(_measured(given))[axis]


def isempty_form(given: Call) -> Expr:
    value = of_any_length(_measured(given))
    if value.held is Held.LIST or (value.held is Held.TEXT and _is_characters(value)):
        return Expr(f"not {value.at(NOT)}", Held.NUMBER, NOT, Numbers.BOOL)
    return _equal(_count(value), number(0))


def isscalar_form(given: Call) -> Expr:
    return _equal(numel_form(given), number(1))


def isvector_form(given: Call) -> Expr:
    value = _measured(given)
    if numeric(value).held in VECTORS and not has_empty(value):
        return _equal(_integer(f"np.ndim({value.simplest})"), number(1))
    if value.held is not Held.MATRIX or value.dimensions > 2:
        raise NotPlain
    return Expr(f"1 in {value.at()}.shape", Held.NUMBER, COMPARISON, Numbers.BOOL)


def isequal_form(given: Call) -> Expr:
    left, right = taken(given, 2)
    if left.held is right.held and left.held in (Held.NUMBER, Held.TEXT):
        return _equal(left, right)
    if _holders(left) == _holders(right) == {"Cell"}:
        return _equal(left, right)
    if numeric(left).held is not numeric(right).held:
        left, right = matrix(left), matrix(right)  # A row never equals a column, which 1-D arrays can't show.
    return call("np.array_equal", left.simplest, right.simplest, held=Held.NUMBER, numbers=Numbers.BOOL)


def _shape(size: Expr) -> str:
    return f"({listed(map(integer, size.items))})" if size.items else as_int(one_dimensional(size)).simplest


def sub2ind_form(given: Call) -> Expr:
    size = taken(given, 3, 5)[0]
    places, held = broadcast(*map(from_zero, given.unsettled[1:]))
    text = f'np.ravel_multi_index(({listed(place.simplest for place in places)}), {_shape(size)}, order="F")'
    return Expr(text, held, ATOM, Numbers.INT, plus=1)


def ind2sub_form(given: Call) -> Unpacked:
    size = taken(given, 2, outputs=4)[0]
    places = from_zero(numeric(given.unsettled[1]))
    if given.wanted < 2 or (size.seen and size.seen.largest != (1, given.wanted)):
        raise NotPlain
    outputs = [Expr("", places.held, ATOM, Numbers.INT, plus=1)] * given.wanted
    return Unpacked(f'np.unravel_index({places.simplest}, {_shape(size)}, order="F")', outputs)
