"""Plain forms that are a line of SciPy or scikit-image for each way to call a function."""

import ast
from collections.abc import Callable
from contextlib import suppress
from string import Formatter

from nntoolbox.core.source import ATOM, COMPARISON, SUM
from nntoolbox.plain.arrays.arguments import (
    Conversion,
    has_empty,
    has_nan,
    is_bytes,
    is_integer_array,
    is_logical,
    is_skipped,
    matrix,
    one_dimensional,
    plane,
    reusable,
    taken,
    word,
)
from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_float, as_int, infix, is_element, number
from nntoolbox.plain.seen import VECTORS, Held

_PACKAGES = dict.fromkeys(("ndimage", "signal", "fft"), "scipy") | dict.fromkeys(
    ("color", "exposure", "filters", "measure", "metrics", "morphology", "segmentation"), "skimage"
)


def _filled(given: Call, template: str, values: list[Expr]) -> str:
    """``{0}`` is the first argument as an operand, ``{0:bare}`` needs no brackets, and ``{ndimage}`` is imported."""
    parts = list(Formatter().parse(template))
    fields = [field for _, field, _, _ in parts]
    values = [reusable(given, value) if fields.count(str(k)) > 1 else value for k, value in enumerate(values)]
    made = ""
    for start, field, style, _ in parts:
        made += start
        if field and field.isdigit():
            made += values[int(field)].simplest if style else values[int(field)].at(ATOM - 1)
        elif field:
            made += given.imported(_PACKAGES[field], field)
    return made


def _result(given: Call, position: int, text: str, held: Held) -> Expr:
    """Integer and complex arrays are held as the exact form holds them, which only a matrix can be."""
    seen = given.results[position] if position < len(given.results) else None
    is_atom = isinstance(ast.parse(text, mode="eval").body, ast.Call | ast.Attribute | ast.Subscript | ast.Name)
    level = ATOM if is_atom else COMPARISON
    if seen and not seen.is_numeric:
        if held is not Held.MATRIX:
            raise NotPlain
        return Expr(text, Held.OBJECT, level)
    return Expr(text, held, level, Numbers.BOOL if seen and seen.classes == {"logical"} else Numbers.FLOAT)


def writes(template: str, *parameters: Conversion, gives: Held | int = Held.MATRIX, outputs: int = 1) -> PlainForm:
    """For arguments that the `parameters` accept. A result is held as it `gives`, or as that argument is."""

    def form(given: Call) -> Written:
        arguments = taken(given, len(parameters), outputs=outputs)
        if max(given.wanted, 1) != outputs:
            raise NotPlain
        values = [convert(argument) for convert, argument in zip(parameters, arguments, strict=True)]
        held, text = gives if isinstance(gives, Held) else values[gives].held, _filled(given, template, values)
        return _result(given, 0, text, held) if outputs == 1 else Unpacked(text, [Expr("", held)] * outputs)

    return form


def either(*forms: PlainForm) -> PlainForm:
    """The first of some forms that can write the call."""

    def form(given: Call) -> Written:
        for candidate in forms:
            with suppress(NotPlain):
                return candidate(given)
        raise NotPlain

    return form


def said(*words: str) -> Conversion:
    def checked(value: Expr) -> Expr:
        word(value, *words)
        return value

    return checked


def written_number(test: Callable[[float], bool]) -> Conversion:
    def checked(value: Expr) -> Expr:
        if not (isinstance(value.literal, int | float) and test(value.literal)):
            raise NotPlain
        return value

    return checked


def _shapes(value: Expr) -> set[tuple[int, ...]]:
    if value.seen is None:
        raise NotPlain
    return value.seen.shapes


def picture(value: Expr) -> Expr:
    """An image of any class, in grey or colour."""
    return value if is_integer_array(value) else matrix(value)._replace(as_list=None)


def grey(value: Expr) -> Expr:
    if any(len(shape) > 2 for shape in _shapes(value)):
        raise NotPlain
    return picture(value)


def without_nan(value: Expr) -> Expr:
    """A grey image. SciPy and scikit-image have no order for NaN."""
    if has_nan(value):
        raise NotPlain
    return grey(value)


def doubles(value: Expr) -> Expr:
    if is_logical(value):
        raise NotPlain
    return as_float(plane(value))._replace(as_list=None)


def mask(value: Expr) -> Expr:
    """A logical image."""
    if not is_logical(value):
        raise NotPlain
    made = grey(value)
    return made if made.numbers is Numbers.BOOL else infix(made, "!=", number(0), COMPARISON, made.held, Numbers.BOOL)


def nonzero(value: Expr) -> Expr:
    """Any grey image as a logical one."""
    if is_logical(value):
        return mask(value)
    return infix(grey(value), "!=", number(0), COMPARISON, Held.MATRIX, Numbers.BOOL)


def grey_bytes(value: Expr) -> Expr:
    return grey(colour_bytes(value))


def colour_bytes(value: Expr) -> Expr:
    if not is_bytes(value):
        raise NotPlain
    return value


def odd_kernel(value: Expr) -> Expr:
    """SciPy and MATLAB agree on the centre only where there is one."""
    if any(length % 2 == 0 for shape in _shapes(value) for length in shape):
        raise NotPlain
    return plane(value)


def footprint(value: Expr) -> Expr:
    """As an array, since scikit-image takes a list for several footprints."""
    if is_skipped(value) or has_empty(value):
        raise NotPlain
    if is_element(value):
        return value._replace(held=Held.MATRIX, numbers=Numbers.BOOL)
    return plane(value)._replace(as_list=None)


def lengths(value: Expr) -> Expr:
    if value.held is not Held.ROW:
        raise NotPlain
    return as_int(value)


def odd_lengths(value: Expr) -> Expr:
    if not value.items or not all(isinstance(x.literal, int | float) and x.literal % 2 for x in value.items):
        raise NotPlain
    return lengths(value)


def samples(value: Expr) -> Expr:
    return as_float(one_dimensional(value))


def plus_one(value: Expr) -> Expr:
    """A filter's order as its number of taps."""
    if isinstance(value.literal, int | float):
        return number(value.literal + 1)
    return infix(as_int(value), "+", number(1), SUM, Held.NUMBER, Numbers.INT)


def infinite(value: Expr) -> Expr:
    if value.text != "np.inf":
        raise NotPlain
    return value


def valued(form: PlainForm) -> PlainForm:
    """For a function that draws when no output is wanted."""

    def checked(given: Call) -> Written:
        if not given.wanted:
            raise NotPlain
        return form(given)

    return checked


def band(value: Expr) -> Expr:
    """The two cutoffs of a filter."""
    if value.held not in VECTORS:
        raise NotPlain
    return value
