"""The argument conventions that base functions share: dimensions, flags, named options, sizes and cells."""

import functools
from collections.abc import Callable, Collection, Sequence
from typing import Any, ParamSpec

import numpy as np

from nntoolbox.core.arrays import FLOAT, as_count
from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.matlab.values import (
    INT64,
    MISSING,
    Matrix,
    String,
    StringArray,
    cast_to,
    cell_of,
    char_matrix,
    class_of,
    describe,
    elements_of,
    is_cell_or_strings,
    is_char,
    is_empty,
    normalized,
    padded,
    short_number,
    strings_of,
    to_array,
    to_numeric,
    to_text,
)

Parameters = ParamSpec("Parameters")

INTEGERS = ("int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64")
FLOATS = ("double", "single")
_DTYPES = {name: np.dtype(name) for name in (*INTEGERS, *FLOATS)} | {"int64": INT64, "logical": np.dtype(bool)}

# A decorator: MATLAB gives Inf and NaN without a word.
quiet = np.errstate(all="ignore")

_RIVAL_FLAGS = (
    {"omitnan", "includenan"},
    {"default", "double", "native"},
    {"forward", "reverse"},
    {"upper", "lower"},
    {"vector", "matrix"},
    {"left-msb", "right-msb"},
    {"symmetric", "nonsymmetric"},
    {"full", "same", "valid"},
    {"none", "biased", "unbiased", "coeff", "normalized"},
    {"includenan", "omitrows", "partialrows"},
    {"stable", "sorted"},
    {"first", "last"},
    {"stable", "last"},
    {"nearest", "bilinear", "bicubic"},
    {"loose", "crop"},
    {"pre", "post", "both"},
    {"horizontal", "vertical", "both"},
    {"corr", "conv"},
    {"holes", "noholes"},
    {"largest", "smallest"},
    {"onesided", "twosided", "centered"},
    {"psd", "power"},
    {"lowpass", "highpass", "bandpass", "stop"},
)


def floating(function: Callable[Parameters, Any]) -> Callable[Parameters, Any]:
    """As `quiet`, for a function whose results are single if any of its arguments is."""

    @functools.wraps(function)
    @quiet
    def in_precision(*args: Parameters.args, **named: Parameters.kwargs) -> Any:
        result = function(*args, **named)
        for arg in args:
            if isinstance(arg, (np.ndarray, np.generic)) and arg.dtype.char in "fF":
                return tuple(map(_as_single, result)) if isinstance(result, tuple) else _as_single(result)
        return result

    return in_precision


def _as_single(value: Any) -> Any:
    return cast_to(to_array(value), np.float32) if isinstance(value, float | complex | np.ndarray) else value


def to_numbers(value: Any, what: str) -> Matrix:
    """As `to_numeric`, but a string in double quotes does not count as the codes of its characters."""
    if type(value) is String:
        raise ArgumentTypeError(f"{what} must be numbers, got a string. Convert it with str2double.")
    return to_numeric(value, what)


def to_floating(value: Any, what: str) -> Matrix:
    """Numbers as doubles, unless they are single or complex."""
    array = to_numbers(value, what)
    return array if array.dtype.kind in "fc" else array.astype(float)


def to_real(value: Any, what: str) -> Matrix:
    """As `to_floating`, for a function that has no meaning for complex numbers."""
    array = to_floating(value, what)
    if array.dtype.kind != "c":
        return array
    if array.imag.any():
        raise ArgumentTypeError(f"{what} must be real, got complex numbers.")
    return array.real


def to_plane(value: Any, what: str) -> Matrix:
    """As `to_floating`, for a function that needs two dimensions."""
    array = to_floating(value, what)
    if array.ndim > 2:
        raise SizeError(f"{what} must have two dimensions, got {describe(value)}.")
    return array


def to_square(value: Any, what: str) -> Matrix:
    matrix = to_plane(value, what)
    if matrix.shape[0] != matrix.shape[1]:
        raise SizeError(f"{what} must be square, got {describe(value)}.")
    return matrix


def to_finite(value: Any, what: str) -> Matrix:
    """As `to_plane`, for a function that has no answer for NaN or Inf."""
    matrix = to_plane(value, what)
    if not np.isfinite(matrix).all():
        raise ArgumentError(f"{what} must not hold NaN or Inf.")
    return matrix


def to_vector(value: Any, what: str) -> Matrix:
    """A row or column as a 1-D array."""
    array = to_plane(value, what)
    if min(array.shape) > 1:
        raise SizeError(f"{what} must be a vector, got {describe(value)}.")
    return array.ravel()


def to_integer(value: Any, what: str) -> int:
    if type(value) is int:
        return value
    array = to_numeric(value, what)
    if array.size != 1 or array.dtype.kind == "c":
        raise ArgumentError(f"{what} must be one real whole number, got {describe(value)}.")
    if not float(array.item()).is_integer():
        raise ArgumentError(f"{what} must be one whole number, got {short_number(array.item())}.")
    return int(array.item())


def to_switch(value: Any, what: str) -> bool:
    """An option that is true or false, or ``"on"`` or ``"off"``."""
    if isinstance(value, str):
        return choice(what, value, ("on", "off")) == "on"
    if (number := to_integer(value, what)) not in (0, 1):
        raise ArgumentError(f"{what} must be true or false, got {number}.")
    return bool(number)


def oriented(vector: Matrix, row: bool) -> Matrix:
    return vector.reshape((1, -1) if row else (-1, 1))


def is_plain_vector(value: Any) -> bool:
    """Whether this is a row or column of doubles, which hand-written loops reduce all the time."""
    return type(value) is np.ndarray and value.dtype is FLOAT and 0 < value.size in value.shape


def is_row(array: Matrix) -> bool:
    return array.ndim == 2 and len(array) == 1


def along(function: str, array: Matrix, dim: Any = None) -> tuple[Matrix, int]:
    """The array and the axis for MATLAB's `dim`, by default the first whose length is not 1."""
    if dim is None:
        for axis, length in enumerate(array.shape):
            if length != 1:
                return array, axis
        return array, 0
    count = as_count(dim, f"{function}: the dimension", 1)
    return padded(array, count), count - 1


def dtype_named(function: str, name: Any) -> np.dtype[Any]:
    if (text := to_text(name, f"{function}: the class")) not in _DTYPES:
        raise UnknownNameError(f"{function}: {text!r} is not a numeric class. Choose from {', '.join(_DTYPES)}.")
    return _DTYPES[text]


def trailing_class(function: str, args: Sequence[Any]) -> tuple[Sequence[Any], np.dtype[Any]]:
    """The arguments before a closing class name or ``'like', x``, and that class."""
    if len(args) >= 2 and isinstance(args[-2], str) and args[-2] == "like":
        return args[:-2], dtype_named(function, class_of(args[-1]))
    if args and isinstance(args[-1], str):
        return args[:-1], dtype_named(function, args[-1])
    return args, FLOAT


def choice(function: str, word: Any, known: Collection[str]) -> str:
    """The known word that `word` spells or starts, in any letter case."""
    text = to_text(word, f"{function}: an option")
    matches = [name for name in known if name.lower() == text.lower()]
    matches = matches or [name for name in known if text and name.lower().startswith(text.lower())]
    if len(matches) != 1:
        offer = f"Choose from {', '.join(known)}." if known else "It takes none."
        raise UnknownNameError(f"{function}: the option {text!r} is not supported. {offer}")
    return matches[0]


def split_flags(function: str, args: Sequence[Any], known: Collection[str], most: int = 1) -> tuple[Any, set[str]]:
    """The arguments that are not text, filled up with None to `most`, and the flags among the rest."""
    values = [arg for arg in args if not isinstance(arg, str)]
    if len(values) > most:
        raise ArgumentError(f"{function}: too many arguments.")
    flags = {choice(function, arg, known) for arg in args if isinstance(arg, str)}
    for rivals in _RIVAL_FLAGS:
        if len(given := sorted(flags & rivals)) > 1:
            raise ArgumentError(f"{function}: {' and '.join(given)} cannot be given together.")
    return values + [None] * (most - len(values)), flags


def before_text(args: Sequence[Any]) -> tuple[Sequence[Any], Sequence[Any]]:
    """The arguments up to the first that is text, and the rest."""
    count = next((k for k, arg in enumerate(args) if isinstance(arg, str)), len(args))
    return args[:count], args[count:]


def take_option(args: Sequence[Any], name: str, default: Any = None) -> tuple[tuple[Any, ...], Any]:
    """The arguments without one named option and its value, and that value."""
    for k, arg in enumerate(args[:-1]):
        if isinstance(arg, str) and arg.lower() == name.lower():
            return (*args[:k], *args[k + 2 :]), args[k + 1]
    return tuple(args), default


def named_options(function: str, pairs: Sequence[Any], **defaults: Any) -> dict[str, Any]:
    """Name-value pairs over their defaults."""
    if len(pairs) % 2:
        if isinstance(pairs[0], str):
            choice(function, pairs[0], defaults)
        raise ArgumentError(f"{function}: options come in pairs of a name and a value.")
    given = zip(pairs[::2], pairs[1::2], strict=True)
    return defaults | {choice(function, name, defaults): normalized(value) for name, value in given}


def text_rows(value: Any, what: str) -> list[str]:
    """The rows of a character array, or the texts in a cell array, by columns."""
    if isinstance(value, str):
        return [value]
    if is_cell_or_strings(value):
        return [to_text(item, f"{what}: each cell") for item in value]
    if is_char(value) or is_empty(value):
        return [to_text(row[np.newaxis]) for row in to_array(value)] or [""]
    raise ArgumentTypeError(f"{what} must be text or a cell array of text, got {describe(value)}.")


def each_text(function: str, value: Any, change: Callable[[str], Any]) -> Any:
    """A change applied to a text, to each row of a character matrix, or to each text of a cell array."""
    changed = [row if row is MISSING else change(row) for row in text_rows(value, f"{function}: the argument")]
    if isinstance(value, String | StringArray):
        return strings_of(changed, value.shape if isinstance(value, Cell) else (1, 1))
    if is_cell_or_strings(value):
        return cell_of(changed, elements_of(value).shape)
    return changed[0] if len(changed) == 1 else char_matrix(changed)
