"""The argument conventions that base functions share: dimensions, flags, named options, sizes and cells."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, as_count, as_shape, check_size, shape_text
from nntoolbox.core.cell import Cell, Objects
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError, UnknownNameError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.values import (
    SCALARS,
    Matrix,
    String,
    StringArray,
    describe,
    is_char,
    is_empty,
    is_text_list,
    normalized,
    to_array,
    to_numeric,
    to_text,
)

MAX_DIMENSIONS = 32

# A decorator: MATLAB gives Inf and NaN without a word.
quiet = np.errstate(all="ignore")


def results(function: str, nargout: int, *values: Any) -> Any:
    """The first `nargout` outputs in their standard form: a bare value for one, a tuple for more."""
    if nargout <= 1:
        return normalized(values[0])
    if nargout > len(values):
        raise ArgumentError(f"{function}: asked for {nargout} outputs, but this call has {len(values)}.")
    return tuple(map(normalized, values[:nargout]))


def to_floating(value: Any, what: str) -> Matrix:
    """Numbers as doubles, unless they are single or complex."""
    array = to_numeric(value, what)
    return array if array.dtype.kind in "fc" else array.astype(float)


def to_plane(value: Any, what: str) -> Matrix:
    """As `to_floating`, for a function that needs two dimensions."""
    array = to_floating(value, what)
    if array.ndim > 2:
        raise SizeError(f"{what} must have two dimensions, got {describe(value)}.")
    return array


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
    if array.size != 1 or not float(array.item()).is_integer():
        raise ArgumentError(f"{what} must be one whole number, got {normalized(array)!r}.")
    return int(array.item())


def oriented(vector: Matrix, row: bool) -> Matrix:
    return vector.reshape((1, -1) if row else (-1, 1))


def is_plain_vector(value: Any) -> bool:
    """Whether this is a row or column of doubles, which hand-written loops reduce all the time."""
    return type(value) is np.ndarray and value.dtype is FLOAT and 0 < value.size in value.shape


def is_row(array: Matrix) -> bool:
    return array.ndim == 2 and len(array) == 1


def padded(array: Matrix, ndim: int) -> Matrix:
    """The array with trailing dimensions of length 1, up to `ndim`."""
    if ndim > MAX_DIMENSIONS:
        raise SizeError(f"An array can have at most {MAX_DIMENSIONS} dimensions, got {ndim}.")
    return array if array.ndim >= ndim else array.reshape(array.shape + (1,) * (ndim - array.ndim))


def along(function: str, array: Matrix, dim: Any = None) -> tuple[Matrix, int]:
    """The array and the axis for MATLAB's `dim`, by default the first whose length is not 1."""
    if dim is None:
        for axis, length in enumerate(array.shape):
            if length != 1:
                return array, axis
        return array, 0
    count = as_count(dim, f"{function}: the dimension", 1)
    return padded(array, count), count - 1


def expanded(function: str, *arrays: Matrix) -> list[Matrix]:
    """Arrays that NumPy broadcasts as MATLAB does, from the first dimension."""
    ndim = max(array.ndim for array in arrays)
    aligned = [padded(array, ndim) for array in arrays]
    try:
        shape = np.broadcast(*aligned).shape
    except ValueError:
        sizes = " and ".join(shape_text(array.shape) for array in arrays)
        raise SizeError(f"{function}: sizes {sizes} do not agree.") from None
    check_size(shape, f"{function}: the result")
    return aligned


def size_from(function: str, sizes: Sequence[Any]) -> tuple[int, ...]:
    """The shape that size arguments ask for; none at all means a scalar."""
    shape = as_shape(sizes, f"{function}: the size") if sizes else (1, 1)
    while len(shape) > 2 and shape[-1] == 1:
        shape = shape[:-1]
    return shape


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
    return values + [None] * (most - len(values)), flags


def named_options(function: str, pairs: Sequence[Any], **defaults: Any) -> dict[str, Any]:
    """Name-value pairs over their defaults."""
    if len(pairs) % 2:
        raise ArgumentError(f"{function}: options come in pairs of a name and a value.")
    given = zip(pairs[::2], pairs[1::2], strict=True)
    return defaults | {choice(function, name, defaults): normalized(value) for name, value in given}


def is_cell(value: Any) -> bool:
    return (isinstance(value, Cell) and not isinstance(value, StructArray)) or is_text_list(value)


def object_array(items: Iterable[Any], shape: Sequence[int] = (1, -1)) -> Objects:
    """Items in an object array, which they fill by columns."""
    return np.fromiter(items, dtype=object).reshape(shape, order="F")


def cell_of(items: Iterable[Any], shape: Sequence[int] = (1, -1)) -> Cell:
    """A cell array that the items fill by columns."""
    return Cell.from_objects(object_array((to_array(x) if type(x) in SCALARS else x for x in items), shape))


def strings_of(texts: Iterable[str], shape: Sequence[int] = (1, -1)) -> Any:
    """A string array that the texts fill by columns, or one string."""
    strings = object_array(map(String, texts), shape)
    return strings.item() if strings.size == 1 else StringArray.from_objects(strings)


def elements(value: Any, what: str) -> Matrix:
    """Any value as an array of its elements, which are objects for cells and structs. Treat it as read-only."""
    if isinstance(value, Cell):
        return value.to_objects()
    if isinstance(value, Struct):
        return object_array([value])
    return object_array(value) if is_text_list(value) else to_array(value, what)


def rebuilt(array: Matrix, like: Any) -> Any:
    """Rearranged `elements` of `like` as a new value of its kind."""
    if array.dtype.kind != "O":
        return normalized(array.copy())
    if any(length != 1 for length in array.shape[2:]):
        raise SizeError(f"A cell or struct array has two dimensions here, got {shape_text(array.shape)}.")
    kind = StructArray if isinstance(like, Struct) else type(like) if isinstance(like, Cell) else Cell
    made = kind.from_objects(array.reshape(array.shape[:2])).copy()
    return made[0] if kind is not Cell and array.size == 1 else made


def text_rows(value: Any, what: str) -> list[str]:
    """The rows of a character array, or the texts in a cell array, by columns."""
    if isinstance(value, str):
        return [value]
    if is_cell(value):
        return [to_text(item, f"{what}: each cell") for item in value]
    if is_char(value) or is_empty(value):
        return [to_text(row[np.newaxis]) for row in to_array(value)] or [""]
    raise ArgumentTypeError(f"{what} must be text or a cell array of text, got {describe(value)}.")


def char_matrix(rows: Sequence[str]) -> Any:
    """Lines of text, padded with blanks to one length."""
    if len(rows) <= 1:
        return "".join(rows)
    width = max(map(len, rows))
    return np.array([list(row.ljust(width)) for row in rows], "U1").reshape(len(rows), width)


def each_text(function: str, value: Any, change: Callable[[str], Any]) -> Any:
    """A change applied to a text, to each row of a character matrix, or to each text of a cell array."""
    changed = [change(row) for row in text_rows(value, f"{function}: the argument")]
    if isinstance(value, String | StringArray):
        return strings_of(changed, value.shape if isinstance(value, Cell) else (1, 1))
    if is_cell(value):
        return cell_of(changed, elements(value, function).shape)
    return changed[0] if len(changed) == 1 else char_matrix(changed)
