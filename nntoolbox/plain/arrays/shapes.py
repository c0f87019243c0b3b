"""Rearranging, repeating and joining arrays."""

from collections.abc import Callable

from nntoolbox.core.source import ATOM, PRODUCT
from nntoolbox.plain.arrays.arguments import (
    by_columns,
    flipped,
    in_any_shape,
    integer,
    is_skipped,
    lengths,
    matrix,
    never_a_vector,
    numeric,
    one_dimensional,
    plane,
    result_held,
    shape_of,
    taken,
    whole,
)
from nntoolbox.plain.arrays.reductions import along
from nntoolbox.plain.calls import Call, PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call, common_numbers, infix, listed
from nntoolbox.plain.seen import VECTORS, Held, Seen
from nntoolbox.plain.text import joined, pieces_of


def reshape_form(given: Call) -> Expr:
    value, *arguments = taken(given, 2, 32)
    sizes = lengths(arguments)
    held = result_held(given) or shape_of(sizes)[1]
    if held in VECTORS:
        return by_columns(value)._replace(held=held, as_matrix=None, seen=None)
    array = in_any_shape(one_dimensional(value)) if numeric(value).held is not Held.MATRIX else value
    return array.then(f'.reshape({listed(size.simplest for size in sizes)}, order="F")', Held.MATRIX, view=True)


def repmat_form(given: Call) -> Expr:
    value, *arguments = taken(given, 2, 32)
    counts = lengths(arguments)
    shape, held = shape_of(counts)
    if value.held is Held.TEXT and held is Held.ROW:
        return infix(value, "*", counts[1], PRODUCT, Held.TEXT, Numbers.FLOAT)
    if value.seen and value.seen.holders == {"Struct"} and held in VECTORS and value.is_name:
        copies = f"{given.imported('copy', '')}.deepcopy({value.text}) for _ in range({shape})"
        upright = "" if held is Held.ROW else ".T"
        return Expr(f"{given.imported('nntoolbox', 'StructArray')}({copies}){upright}")
    if numeric(value).held is Held.NUMBER:
        return call("np.full", shape, value, held=held, numbers=value.numbers)
    if value.held is held is not Held.MATRIX:
        return call("np.tile", value.simplest, shape, held=held, numbers=value.numbers)
    array = value if value.held is Held.ROW else matrix(value)
    if len(counts) > 2:  # NumPy would add the new dimension in front.
        if len(counts) > 3 or array.dimensions > 2:
            raise NotPlain
        array = matrix(value).then("[:, :, None]")
    elif array.dimensions > 2:
        raise NotPlain
    times = shape if len(counts) == 1 else f"({listed(counts)})"
    return call("np.tile", array.simplest, times, held=Held.MATRIX, numbers=value.numbers)


def repelem_form(given: Call) -> Expr:
    value, times = taken(given, 2)
    value = one_dimensional(value)
    return call("np.repeat", value.simplest, integer(times), held=value.held, numbers=value.numbers)


def _reversed(value: Expr, axis: int | None) -> Expr:
    key = "::-1" if axis is None else listed([":"] * axis + ["::-1"])
    return value.then(f"[{key}]", view=True) if value.held is not Held.NUMBER else value


def flip_form(given: Call) -> Expr:
    value, *dimension = taken(given, 1, 2)
    return _reversed(*along(value, dimension))


def flipping(axis: int) -> PlainForm:
    def form(given: Call) -> Expr:
        (value,) = taken(given, 1)
        if value.held is Held.MATRIX:
            return call(("np.flipud", "np.fliplr")[axis], value, held=Held.MATRIX, numbers=value.numbers)._replace(
                shares=value.shares
            )
        is_along = (value.held if value.held is Held.TEXT else numeric(value).held) is not Held.COLUMN
        return _reversed(value, None) if is_along == bool(axis) else value

    return form


def circshift_form(given: Call) -> Expr:
    value, shift, *dimension = taken(given, 2, 3)
    if shift.held is Held.ROW and len(shift.items) == 2 and not dimension:
        array, options = plane(value), [f"({listed(map(integer, shift.items))})", "axis=(0, 1)"]
    else:
        over = along(value, dimension)
        array, options = over.array, [integer(shift).text, *over.options]
    return call("np.roll", array.simplest, *options, held=array.held, numbers=array.numbers)


def permute_form(given: Call) -> Expr:
    value, order = taken(given, 2)
    array = matrix(value)
    if len(order.items) != array.dimensions:
        raise NotPlain
    return array.then(f".transpose({listed(str(whole(item) - 1) for item in order.items)})", view=True)


def squeeze_form(given: Call) -> Expr:
    value = numeric(*taken(given, 1))
    held = result_held(given)
    if value.dimensions <= 2:
        return value
    if held not in (Held.MATRIX, *VECTORS):
        raise NotPlain
    return value.then(".squeeze()", held, view=True)


def transpose_form(given: Call) -> Expr:
    value = numeric(*taken(given, 1))
    if value.held is Held.MATRIX:
        return value.then(".T", view=True)
    return value._replace(held=flipped(value.held), as_matrix=None, seen=None)


def diag_form(given: Call) -> Expr:
    value, *offset = taken(given, 1, 2)
    if value.held is not Held.MATRIX:
        array, held = one_dimensional(value), Held.MATRIX
    else:
        array, held = never_a_vector(value), Held.COLUMN
    made = call("np.diag", array.simplest, *map(integer, offset), held=held, numbers=value.numbers)
    # NumPy's diagonal of a matrix is a view that can't be written to.
    return made._replace(shares=value.shares) if held is Held.COLUMN else made


def _joined(parts: list[Expr], axis: int) -> Expr:
    parts = [part for part in parts if not is_skipped(part)]
    ways = {part.held for part in parts}
    if ways == {Held.TEXT} and axis == 1:
        return joined(piece for part in parts for piece in pieces_of(part))
    if not parts or axis > 2 or any(numeric(part).dimensions > max(2, axis + 1) for part in parts):
        raise NotPlain
    lengthwise, crosswise = (Held.COLUMN, Held.ROW) if axis == 0 else (Held.ROW, Held.COLUMN)
    if axis < 2 and ways <= {Held.NUMBER, lengthwise}:
        function, held = "hstack" if Held.NUMBER in ways else "concatenate", lengthwise
    elif axis < 2 and crosswise in ways and ways <= {crosswise, Held.MATRIX}:
        function, held = ("vstack", "column_stack")[axis], Held.MATRIX
    else:
        function, held, parts = ("vstack", "hstack", "dstack")[axis], Held.MATRIX, list(map(matrix, parts))
    return Expr(f"np.{function}([{listed(part.simplest for part in parts)}])", held, ATOM, common_numbers(parts))


def joined_cells(cells: Expr, axis: int, result: Seen | None, imported: Callable[[str, str], str]) -> Expr:
    """All the matrices in a row or column of cells, one above another or side by side."""
    forms = cells.seen.forms - {"scalar"} if cells.seen else {"matrix"}
    if axis > 1 or cells.held is not Held.OBJECT or forms not in ({"row"}, {"column"}):
        raise NotPlain  # Of one cell alone, it is not known which way more would lie.
    if forms == {"column" if axis else "row"}:
        cells = cells.then(".T")
    if not result or result.classes != {"double"} or "pages" in result.forms:
        raise NotPlain
    return call(imported("nntoolbox", "cell2mat"), cells, held=Held.MATRIX)


def _joined_along(axis: int, parts: list[Expr], given: Call) -> Expr:
    if given.spread is None:
        return _joined(parts, axis)
    if parts or not given.results:
        raise NotPlain
    return joined_cells(given.spread, axis, given.results[0], given.imported)


def joining(axis: int) -> PlainForm:
    return lambda given: _joined_along(axis, taken(given, 0, float("inf")), given)


def cat_form(given: Call) -> Expr:
    dimension, *parts = taken(given, 1, float("inf"))
    return _joined_along(whole(dimension) - 1, parts, given)
