"""Sums, averages and extremes along a dimension."""

import ast
from typing import NamedTuple

from nntoolbox.core.source import POWER, PRODUCT
from nntoolbox.plain.arrays.arguments import (
    arithmetic,
    by_columns,
    has_empty,
    has_nan,
    in_any_shape,
    is_logical,
    is_never_a_row,
    is_skipped,
    matrix,
    method,
    needs_both_outputs,
    numeric,
    one_dimensional,
    reusable,
    taken,
    whole,
    without_word,
    word,
)
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_float,
    call,
    common_numbers,
    elementwise,
    infix,
    number,
    of_any_length,
)
from nntoolbox.plain.seen import VECTORS, Held


class Along(NamedTuple):
    """An array, and the axis that a function works along; None for all of a vector."""

    array: Expr
    axis: int | None

    @property
    def options(self) -> list[str]:
        return [] if self.axis is None else [f"axis={self.axis}"]

    @property
    def reducing(self) -> list[str]:
        """MATLAB drops only the last dimension of an array with pages."""
        keeps = self.axis is not None and self.array.dimensions > max(2, self.axis + 1)
        return [*self.options, "keepdims=True"] if keeps else self.options

    @property
    def reduced(self) -> Held:
        if self.axis is None:
            return Held.NUMBER
        return Held.MATRIX if self.array.dimensions > 2 else (Held.ROW, Held.COLUMN)[self.axis]


def _is_selected_from_a_matrix(value: Expr) -> bool:
    """Such as ``X(mask, :)``, which has more rows for other data."""
    return value.held in VECTORS and bool(value.as_matrix and value.as_matrix.endswith("]")) and not value.shares


def along(value: Expr, dimension: list[Expr]) -> Along:
    """Without a dimension, MATLAB takes the first whose length is not 1."""
    if len(dimension) > 1:
        raise NotPlain
    if dimension and dimension[0].literal == "all":
        return Along(by_columns(value), None)
    axis = whole(dimension[0]) - 1 if dimension else None
    if axis is None:
        value = of_any_length(value)
    if _is_selected_from_a_matrix(value):
        if axis is None and value.held is Held.ROW:
            raise NotPlain
        return Along(matrix(value), axis or 0)
    if numeric(value).held is not Held.MATRIX and axis in (None, int(value.held is Held.ROW)):
        return Along(value, None)
    if axis is None and (not is_never_a_row(value) or (value.seen and "empty" in value.seen.forms)):
        raise NotPlain
    if (axis or 0) >= matrix(value).dimensions:
        raise NotPlain
    return Along(matrix(value), axis or 0)


def _whole_matrix(name: str, value: Expr) -> Expr | None:
    """The matrix of which `value` is the same reduction, as in ``sum(sum(A))``."""
    match ast.parse(value.text, mode="eval").body:
        case ast.Call(ast.Attribute(owner, attribute), arguments, [ast.keyword("axis")]) if attribute == name:
            inner = arguments[0] if arguments else owner
            level = value.level if isinstance(inner, ast.Name | ast.Subscript | ast.Attribute) else 0
            return Expr(ast.get_source_segment(value.text, inner) or "", Held.MATRIX, level, value.numbers)
    return None


def _reduced(given: Call, name: str, over: Along, numbers: Numbers, *options: str) -> Expr:
    array = over.array
    if array.held is Held.NUMBER and name in ("sum", "mean", "max", "min", "prod", "median"):
        return array if name in ("max", "min") else arithmetic(array)
    if over.axis is None:
        is_nested = name in ("sum", "mean", "max", "min", "any", "all") and not given.is_careful
        array = (is_nested and _whole_matrix(name, array)) or in_any_shape(array, given.is_careful)
    if name.startswith("nan") or name in ("median", "ptp"):
        return call(f"np.{name}", array.simplest, *over.reducing, *options, held=over.reduced, numbers=numbers)
    return method(name, array, *over.reducing, *options, held=over.reduced, numbers=numbers)


def _is_across_a_vector(value: Expr, over: Along) -> bool:
    """Whether each element is reduced alone, as in the sum down the columns of a row."""
    return value.held in VECTORS and over.axis is not None and not _is_selected_from_a_matrix(value)


def summary(name: str, numbers: Numbers | None = None) -> PlainForm:
    """With `numbers` None, they are the argument's."""

    def form(given: Call) -> Expr:
        (value, *dimension), omits_nan = without_word(taken(given, 1, 3), "omitnan")
        over = along(value, dimension)
        if (name == "any" and has_nan(value)) or (name == "median" and is_logical(value)):
            raise NotPlain
        if name in ("sum", "mean") and not omits_nan and _is_across_a_vector(value, over):
            return arithmetic(value)
        if name == "prod":
            over = over._replace(array=as_float(over.array))  # Integers would overflow.
        own = Numbers.INT if value.numbers is Numbers.BOOL else over.array.numbers
        return _reduced(given, f"nan{name}" if omits_nan else name, over, numbers or own)

    return form


def dispersion(name: str) -> PlainForm:
    """`std` or `var`, which MATLAB divides by n - 1 unless the weight is 1."""

    def form(given: Call) -> Expr:
        (value, *rest), omits_nan = without_word(taken(given, 1, 4), "omitnan")
        is_of_sample = not rest or is_skipped(rest[0]) or whole(rest[0]) == 0
        over = along(value, rest[1:])
        if value.held is Held.NUMBER or _is_across_a_vector(value, over):
            raise NotPlain
        options = ["ddof=1"] if is_of_sample else []
        return _reduced(given, f"nan{name}" if omits_nan else name, over, Numbers.FLOAT, *options)

    return form


def rms_form(given: Call) -> Expr:
    value, *dimension = taken(given, 1, 2)
    over = along(arithmetic(value), dimension)
    squares = infix(over.array, "**", number(2), POWER, over.array.held, over.array.numbers)
    return call("np.sqrt", call("np.mean", squares, *over.reducing), held=over.reduced)


def extremum(name: str) -> PlainForm:
    """`max` or `min`, which in MATLAB pass over NaN."""

    def form(given: Call) -> Written:
        value, *rest = taken(given, 1, 3, outputs=2)
        if len(rest) == 1:
            return _of_two(name, *taken(given, 2))
        if (rest and not is_skipped(rest[0])) or has_empty(value):
            raise NotPlain
        prefix, over = "nan" if has_nan(value) else "", along(value, rest[1:])
        if given.wanted < 2:
            return _reduced(given, prefix + name, over, value.numbers)
        if needs_both_outputs(given):
            over = over._replace(array=reusable(given, over.array))
        position = _position(f"{prefix}arg{name}", over)
        return [_reduced(given, prefix + name, over, value.numbers), position._replace(plus=1)]

    return form


def _position(name: str, over: Along) -> Expr:
    array = in_any_shape(over.array) if over.axis is None else over.array
    if name.startswith("nan"):
        return call(f"np.{name}", array.simplest, *over.reducing, held=over.reduced, numbers=Numbers.INT)
    return method(name, array, *over.reducing, held=over.reduced, numbers=Numbers.INT)


def _of_two(name: str, left: Expr, right: Expr) -> Expr:
    def called(operands: list[Expr], held: Held) -> Expr:
        if has_nan(left, right):
            return call(f"np.f{name}", *operands, held=held)
        if held is Held.NUMBER:
            return call(name, *operands, held=held, numbers=operands[0].numbers | operands[1].numbers)
        return call(f"np.{name}imum", *operands, held=held, numbers=common_numbers(operands))

    return elementwise(called, arithmetic(left), arithmetic(right))


def cumulative(function: str) -> PlainForm:
    """A function that keeps the shape, such as a running sum."""

    def form(given: Call) -> Expr:
        value, *dimension = taken(given, 1, 2)
        if function.endswith("accumulate") and has_nan(value):
            raise NotPlain
        over = along(as_float(value) if function == "np.cumprod" else arithmetic(value), dimension)
        array = one_dimensional(over.array) if over.axis is None else over.array
        return call(function, array.simplest, *over.options, held=array.held, numbers=array.numbers)

    return form


def diff_form(given: Call) -> Expr:
    value, *rest = taken(given, 1, 3)
    over = along(arithmetic(value), rest[1:])
    order = [str(whole(rest[0]))] if rest and not is_skipped(rest[0]) and rest[0].literal != 1 else []
    array = one_dimensional(over.array) if over.axis is None else over.array
    return call("np.diff", array.simplest, *order, *over.options, held=array.held, numbers=array.numbers)


def nnz_form(given: Call) -> Expr:
    value = in_any_shape(numeric(*taken(given, 1)), in_order=False)
    return call("np.count_nonzero", value, held=Held.NUMBER, numbers=Numbers.INT)


def dot_form(given: Call) -> Expr:
    left, right = (one_dimensional(arithmetic(side)) for side in taken(given, 2))
    numbers = common_numbers([left, right])
    if given.is_careful:
        return call("np.sum", infix(left, "*", right, PRODUCT, Held.ROW, numbers), held=Held.NUMBER, numbers=numbers)
    return call("np.dot", left.simplest, right.simplest, held=Held.NUMBER, numbers=numbers)


def trapz_form(given: Call) -> Expr:
    *places, heights = taken(given, 1, 2)
    vectors = [one_dimensional(heights), *(one_dimensional(x) for x in places if x.held in VECTORS)]
    if len(vectors) != len(given.arguments):
        raise NotPlain
    return call("np.trapezoid", *(values.simplest for values in vectors), held=Held.NUMBER)


def _to_be_scaled(given: Call, value: Expr) -> Along:
    over = along(arithmetic(value), [])
    if has_nan(value) or value.held is Held.NUMBER:
        raise NotPlain
    return over._replace(array=reusable(given, over.array))


def _scaled(given: Call, over: Along, centre: str, scale: str, *options: str, may_be_nan: bool = False) -> Expr:
    """A constant column becomes zeros, unless it `may_be_nan`."""
    offset, spread = _reduced(given, centre, over, Numbers.FLOAT), _reduced(given, scale, over, Numbers.FLOAT, *options)
    if may_be_nan:
        divisor = spread.text
    elif over.axis is None:
        divisor = f"({spread.text} or 1)"
    else:
        name = given.named(spread, "spread").text
        divisor = f"np.where({name} == 0, 1, {name})"
    return Expr(f"({over.array.text} - {offset.text}) / {divisor}", over.array.held, PRODUCT)


def zscore_form(given: Call) -> Expr:
    return _scaled(given, _to_be_scaled(given, *taken(given, 1)), "mean", "std", "ddof=1")


def normalize_form(given: Call) -> Expr:
    value, *kind = taken(given, 1, 2)
    if kind and word(kind[0], "zscore", "range") == "range":
        return _scaled(given, _to_be_scaled(given, value), "min", "ptp")
    return _scaled(given, _to_be_scaled(given, value), "mean", "std", "ddof=1", may_be_nan=True)


def rescale_form(given: Call) -> Expr:
    return _scaled(given, _to_be_scaled(given, *taken(given, 1))._replace(axis=None), "min", "ptp")


def mode_form(given: Call) -> Expr:
    value, *dimension = taken(given, 1, 2)
    over = along(arithmetic(value), dimension)
    if has_nan(value) or has_empty(value) or value.held is Held.NUMBER:
        raise NotPlain
    found = call(given.imported("scipy.stats", "mode"), over.array.simplest, *over.reducing)
    return found.then(".mode", over.reduced, over.array.numbers)


def quantiles(name: str) -> PlainForm:
    def form(given: Call) -> Expr:
        value, shares = taken(given, 2)
        is_a_count = shares.seen.high > 1 if shares.seen else isinstance(shares.literal, int) and shares.literal > 1
        if shares.held is Held.MATRIX or (name == "quantile" and is_a_count):
            raise NotPlain
        function = f"np.nan{name}" if has_nan(value) else f"np.{name}"
        return call(function, one_dimensional(value), numeric(shares).simplest, 'method="hazen"', held=shares.held)

    return form
