"""Arguments as NumPy takes them, and the form of a function that NumPy or SciPy has under another name."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from nntoolbox.core.declarations import find
from nntoolbox.core.source import ATOM
from nntoolbox.plain.calls import Call, PlainForm
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_float,
    as_int,
    call,
    common_numbers,
    held_as,
    listed,
    number,
    settled,
)
from nntoolbox.plain.seen import NUMBERS, VECTORS, Held

Conversion: TypeAlias = Callable[[Expr], Expr]


def taken(given: Call, least: int, most: float | None = None, outputs: int = 1) -> list[Expr]:
    """The arguments, if there are so many, and no more outputs are wanted."""
    if not least <= len(given.arguments) <= (least if most is None else most) or given.wanted > outputs:
        raise NotPlain
    return given.arguments


def numeric(value: Expr) -> Expr:
    if value.held not in NUMBERS:
        raise NotPlain
    return value


def is_logical(value: Expr) -> bool:
    return value.numbers is Numbers.BOOL or bool(value.seen and value.seen.classes == {"logical"})


def is_integer_array(value: Expr) -> bool:
    """Whether it is of one of MATLAB's integer classes, as an image is."""
    seen = value.seen
    return bool(seen and seen.holders == {"2-D"} and all(name.startswith(("int", "uint")) for name in seen.classes))


def is_bytes(value: Expr) -> bool:
    return is_integer_array(value) and value.seen is not None and value.seen.classes == {"uint8"}


def arithmetic(value: Expr) -> Expr:
    """NumPy does not subtract logicals, and takes their roots in half precision."""
    return as_int(value) if is_logical(numeric(value)) else value


def scalar(value: Expr) -> Expr:
    if value.held is not Held.NUMBER:
        raise NotPlain
    return value


def integer(value: Expr) -> Expr:
    return settled(as_int(scalar(value)))


def one_dimensional(value: Expr) -> Expr:
    if numeric(value).held is Held.MATRIX:
        raise NotPlain
    return held_as(value, Held.ROW) if value.held is Held.NUMBER else value


def matrix(value: Expr) -> Expr:
    """An array of two or more dimensions."""
    return held_as(numeric(value), Held.MATRIX)._replace(seen=value.seen)


def plane(value: Expr) -> Expr:
    if value.dimensions > 2:
        raise NotPlain
    return matrix(value)


def plane_of_floats(value: Expr) -> Expr:
    return as_float(plane(value))._replace(as_list=None)


def is_never_a_row(value: Expr) -> bool:
    """Whether a matrix is known to have several rows. MATLAB treats one row as a vector, and NumPy does not."""
    if value.seen is None:
        return value.as_list is not None and "], [" in value.as_list
    return not value.seen.forms & {"scalar", "row"} and all(shape[0] != 1 for shape in value.seen.shapes)


def never_a_vector(value: Expr) -> Expr:
    if not is_never_a_row(value) or (value.seen and "column" in value.seen.forms):
        raise NotPlain
    return value


def by_columns(value: Expr) -> Expr:
    """All the elements as a vector, in MATLAB's order."""
    if value.held is Held.MATRIX:
        return value.then('.ravel("F")', Held.COLUMN, view=True)
    return one_dimensional(value)


def in_any_shape(value: Expr, in_order: bool = True) -> Expr:
    """An argument whose shape does not matter, without the flattening that made it a vector."""
    endings = [".ravel()"] if in_order else [".ravel()", '.ravel("F")']
    for ending in endings:
        if value.level == ATOM and value.text.endswith(ending):
            return value._replace(text=value.text.removesuffix(ending), as_matrix=None)
    return value


def reusable(given: Call, value: Expr, hint: str = "values") -> Expr:
    """A value that is needed twice. It is made a variable first, unless it is only a part of one."""
    return value if value.level == ATOM and "(" not in value.text else given.named(value, hint)


def needs_both_outputs(given: Call) -> bool:
    """Where the run saw just one of two outputs, the other is skipped."""
    return given.is_careful or all(given.results) or not any(given.results)


def whole(value: Expr) -> int:
    """A whole number that is written out, such as a dimension."""
    if not isinstance(value.literal, int | float) or value.literal % 1:
        raise NotPlain
    return int(value.literal)


def word(value: Expr, *known: str) -> str:
    if not isinstance(value.literal, str) or value.literal.lower() not in known:
        raise NotPlain
    return value.literal.lower()


def without_word(arguments: list[Expr], option: str) -> tuple[list[Expr], bool]:
    """The other arguments, and whether this option was among them."""
    others = [argument for argument in arguments if argument.literal != option]
    return others, len(others) < len(arguments)


def is_skipped(value: Expr) -> bool:
    return value.as_list == "[]"


def has_nan(*values: Expr) -> bool:
    return any(value.seen.has_nan if value.seen else "np.nan" in value.text for value in values)


def has_empty(*values: Expr) -> bool:
    return any(value.seen and value.seen.has_empty for value in values)


def result_held(given: Call) -> Held | None:
    return given.results[0].held if given.results and given.results[0] else None


def lengths(sizes: Sequence[Expr]) -> list[Expr]:
    """The length of each dimension, from size arguments; or one row of them, where they can't be told apart."""
    if len(sizes) != 1:
        made = [number(-1) if is_skipped(size) else integer(size) for size in sizes]
    elif sizes[0].held is Held.NUMBER:
        made = [integer(sizes[0])] * 2
    elif sizes[0].held is Held.ROW:
        made = [integer(item) for item in sizes[0].items] or [as_int(sizes[0])]
    else:
        raise NotPlain
    while len(made) > 2 and made[-1].literal == 1:
        made.pop()
    return made


def shape_of(sizes: Sequence[Expr]) -> tuple[str, Held]:
    """NumPy's shape for these `lengths`, in which a row or a column is 1-D, and how such an array is held."""
    if len(sizes) == 1:
        return sizes[0].simplest, Held.MATRIX
    if len(sizes) == 2 and 1 in (sizes[0].literal, sizes[1].literal):
        return (sizes[1].text, Held.ROW) if sizes[0].literal == 1 else (sizes[0].text, Held.COLUMN)
    return f"({listed(sizes)})", Held.MATRIX


def method(name: str, value: Expr, *options: str, held: Held, numbers: Numbers) -> Expr:
    """``x.name()`` of a variable or a part of one, and ``np.name(...)`` of anything longer."""
    if value.level == ATOM and value.held is not Held.NUMBER and not value.text.endswith(")"):
        return value.then(f".{name}({listed(options)})", held, numbers)
    return call(f"np.{name}", value.simplest, *options, held=held, numbers=numbers)


def form_of_handle(given: Call, function: Expr) -> PlainForm | None:
    """The form of the library's function that the first argument names, as ``@max`` does."""
    declared = None if given.names[0] else find(str(function.literal or function.text).rstrip("_"))
    return declared.plain if declared and not declared.study else None


def spelling(given: Call, function: str) -> str:
    """How the port refers to a function, from its full name."""
    module, _, name = function.rpartition(".")
    if module == "builtins":
        return name
    if module == "math":
        return f"{given.imported(module, '')}.{name}"
    return given.imported(module, name) if module.startswith(("scipy", "nntoolbox")) else function


def calling(
    function: str,
    *parameters: Conversion,
    gives: Held | int = 0,
    numbers: Numbers | None = Numbers.FLOAT,
    optional: int = 0,
    options: str = "",
    is_view: bool = False,
) -> PlainForm:
    """A function that takes the same arguments, of which the last few may be `optional`, and then `options`.

    The result is held as it `gives`, or as the argument in that position is. With `numbers` None, they are those of the
    arrays among the arguments.
    """

    def form(given: Call) -> Expr:
        arguments = taken(given, len(parameters) - optional, len(parameters))
        values = [convert(argument) for convert, argument in zip(parameters, arguments, strict=False)]
        texts = [value.simplest for value in values] + ([options] if options else [])
        held = gives if isinstance(gives, Held) else values[gives].held
        arrays = [value for value in values if value.held is not Held.NUMBER] or values
        made = call(spelling(given, function), *texts, held=held, numbers=numbers or common_numbers(arrays))
        return made._replace(shares=values[0].shares) if is_view else made

    return form


def flipped(held: Held) -> Held:
    return next(iter(VECTORS - {held})) if held in VECTORS else held
