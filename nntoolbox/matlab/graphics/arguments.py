"""Reading the arguments of graphics functions: data, colours, line specs, text and name-value pairs."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.arrays import Array, shape_text
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.core.messages import warn
from nntoolbox.drawing.canvas import drawable
from nntoolbox.drawing.text import plain_dashes, warn_once
from nntoolbox.matlab.values import describe, is_char, is_text_list, to_array, to_numeric, to_text

Arguments: TypeAlias = tuple[Any, ...]
Pairs: TypeAlias = list[tuple[str, Any]]

# In this order "b" is blue and "bla" is black.
_COLORS = {
    "red": (1.0, 0.0, 0.0),
    "green": (0.0, 1.0, 0.0),
    "blue": (0.0, 0.0, 1.0),
    "cyan": (0.0, 1.0, 1.0),
    "magenta": (1.0, 0.0, 1.0),
    "yellow": (1.0, 1.0, 0.0),
    "white": (1.0, 1.0, 1.0),
    "black": (0.0, 0.0, 0.0),
    "k": (0.0, 0.0, 0.0),
}
_SPEC_PART = re.compile(
    r"(?P<linestyle>--|-\.|-|:)"
    r"|(?P<color>red?|gr(?:een|ee|e)?|blue?|black?|cyan|magenta|yellow|white|[rgbcmywk])"
    r"|(?P<marker>square|diamond|pentagram|hexagram|[.ox+*sdv^<>ph_|])"
)


def numbers(value: Any, what: str) -> Array:
    """Data to draw as a new real matrix, with NaN for what cannot be drawn."""
    if is_char(value):
        raise ArgumentTypeError(f"{what} must be numbers, got the text {to_text(value)[:30]!r}.")
    array = to_numeric(value, what)
    if array.ndim > 2:
        raise SizeError(f"{what} must have two dimensions, got {shape_text(array.shape)}. Use squeeze.")
    if array.dtype.kind == "c" and array.imag.any():
        warn(f"{what} is complex; its imaginary part is left out.")
    return drawable(array.real.astype(float))


def vector(value: Any, what: str, length: int | None = None) -> Array:
    flat = numbers(value, what).ravel(order="F")
    if length is not None and len(flat) != length:
        raise SizeError(f"{what} must have {length} {'element' if length == 1 else 'elements'}, got {len(flat)}.")
    return flat


def word(value: Any, what: str, choices: Collection[str]) -> str:
    """One of the choices, in any letter case and perhaps cut short."""
    text = to_text(value, what).strip().lower()
    matches = [text] if text in choices else [choice for choice in choices if text and choice.startswith(text)]
    if len(matches) != 1:
        raise UnknownNameError(f"{what} must be one of {', '.join(map(repr, choices))}; got {text!r}.")
    return matches[0]


def listed(values: Array) -> str:
    """The first few numbers, for a message."""
    return f"[{' '.join(f'{value:g}' for value in values[:6])}{' ...' if len(values) > 6 else ''}]"


def is_on(value: Any, what: str) -> bool:
    return word(value, what, ("on", "off")) == "on" if is_char(value) else bool(vector(value, what, 1)[0])


def take_words(arguments: Arguments, choices: Collection[str]) -> tuple[list[str], Arguments]:
    """The arguments that are one of these words, and the others."""
    found = [isinstance(item, str) and item.lower() in choices for item in arguments]
    words = [item.lower() for item, is_word in zip(arguments, found, strict=True) if is_word]
    return words, tuple(item for item, is_word in zip(arguments, found, strict=True) if not is_word)


def as_color(value: Any, what: str) -> Any:
    """An RGB triple, or "none"."""
    if is_char(value):
        text = to_text(value).strip().lower()
        if re.fullmatch(r"#[0-9a-f]{6}", text):
            return tuple(channel / 255 for channel in bytes.fromhex(text[1:]))
        found = next((rgb for name, rgb in _COLORS.items() if text and name.startswith(text)), text)
        if isinstance(found, str) and found != "none":
            raise UnknownNameError(f"{what} must be a colour such as 'r', 'red' or [1 0 0]; got {text!r}.")
        return found
    array = to_array(value, what)
    rgb = vector(array, what) / (255 if array.dtype == np.uint8 else 1)
    if len(rgb) not in (3, 4) or not ((rgb >= 0) & (rgb <= 1)).all():
        raise ArgumentError(f"{what} must be three numbers from 0 to 1, got {listed(rgb)}.")
    return tuple(rgb.tolist())


def is_color(value: Any, what: str) -> bool:
    """Whether this is one colour, as opposed to values for the colour map."""
    if is_char(value):
        return True
    array = to_array(value, what)
    return array.shape == (1, 3) and (array.dtype == np.uint8 or bool(((array >= 0) & (array <= 1)).all()))


def as_color_table(value: Any, what: str) -> Array:
    table = numbers(value, what) / (255 if to_array(value).dtype == np.uint8 else 1)
    if table.shape[1] != 3 or not len(table) or not ((table >= 0) & (table <= 1)).all():
        raise ArgumentError(f"{what} must have three columns of numbers from 0 to 1.")
    return table


@lru_cache(maxsize=256)
def parse_spec(text: str) -> dict[str, str] | None:
    """The properties that a line spec such as "r--o" sets, or None if the text is not one."""
    text, found, place = plain_dashes(text).lower(), {}, 0
    while place < len(text):
        part = _SPEC_PART.match(text, place)
        if part is None or part.lastgroup in found:
            return None
        found[str(part.lastgroup)], place = part[0], part.end()
    return found


def split_data(arguments: Arguments) -> tuple[Arguments, Arguments]:
    """The arguments before the first text, and the others."""
    count = next((index for index, item in enumerate(arguments) if isinstance(item, str)), len(arguments))
    return arguments[:count], arguments[count:]


def take_spec(arguments: Arguments) -> tuple[dict[str, str], Arguments]:
    spec = parse_spec(arguments[0]) if arguments and isinstance(arguments[0], str) else None
    return ({}, arguments) if spec is None else (spec, arguments[1:])


def as_pairs(function: str, arguments: Arguments, named: dict[str, Any]) -> Pairs:
    """MATLAB's name-value pairs, followed by Python's keyword arguments."""
    if len(arguments) % 2 or not all(isinstance(name, str) for name in arguments[::2]):
        culprit = next((name for name in arguments[::2] if not isinstance(name, str)), arguments[-1])
        shown = repr(culprit) if isinstance(culprit, str) else describe(culprit)
        raise ArgumentError(f"{function}: {shown} is neither a line spec nor a property's name followed by its value.")
    return [*zip(arguments[::2], arguments[1::2], strict=True), *named.items()]


def take_options(pairs: Pairs, names: Collection[str]) -> tuple[dict[str, Any], Pairs]:
    """The values of the pairs that have one of these names, in lower case, and the other pairs."""
    taken = {name.lower(): value for name, value in pairs if name.lower() in names}
    return taken, [pair for pair in pairs if pair[0].lower() not in names]


def check_count(function: str, data: Arguments, counts: Collection[int], forms: str) -> None:
    if len(data) not in counts:
        raise ArgumentError(
            f"{function}: expected {forms}; got {len(data)} such {'argument' if len(data) == 1 else 'arguments'}."
        )


def texts(value: Any, what: str) -> list[str]:
    """The lines of a text, cell array or character matrix; each number makes a line too."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, Cell) or is_text_list(value):
        return [line for item in value for line in texts(item, what) or [""]]
    array = to_array(value, what)
    if array.dtype.kind == "U":
        return [to_text(line).rstrip() for line in array[:, None]]
    return [f"{number:g}" for number in vector(array, what)]


def row(values: Iterable[Any]) -> Any:
    """Numbers as a function returns them: a row, or a scalar."""
    array = np.array(values, float, ndmin=2)
    return array.item() if array.size == 1 else array


def series(function: str, data: Arguments) -> list[tuple[Array, ...]]:
    """The coordinates of each line. A matrix gives a line per column, or per row if only its rows fit the vectors."""
    if len(data) == 1:
        values = to_numeric(data[0], f"{function}: Y")
        count = values.size if 1 in values.shape else len(values)
        return series(function, (np.arange(1.0, count + 1), values)) if values.size else []
    arrays = [numbers(value, f"{function}: {name}") for name, value in zip("XYZ", data, strict=False)]
    if all(array.size == 0 for array in arrays):
        return []
    matrices = [array for array in arrays if 1 not in array.shape]
    lengths = {array.size for array in arrays if 1 in array.shape}
    if not matrices and len(lengths) == 1:
        return [tuple(array.ravel() for array in arrays)]
    if not matrices and len(lengths - {1}) == 1:
        return [tuple(point) for point in np.stack(np.broadcast_arrays(*(a.reshape(-1, 1) for a in arrays)), axis=1)]
    if len({matrix.shape for matrix in matrices}) != 1 or len(lengths) > 1 or lengths - set(matrices[0].shape):
        shapes = " and ".join(shape_text(array.shape) for array in arrays)
        raise SizeError(f"{function}: the coordinates must have the same length, but they are {shapes}.")
    by_rows = lengths not in (set(), {len(matrices[0])})
    columns = [array.reshape(-1, 1) if 1 in array.shape else array.T if by_rows else array for array in arrays]
    return list(zip(*(array.T for array in np.broadcast_arrays(*columns)), strict=True))


def warn_skipped(name: str) -> None:
    warn_once(f"{name!r} changes only the look and is not supported here, so it is skipped.")
