"""The conversions that every function of numbers or characters starts and ends with."""

from typing import Any

import numpy as np

from nntoolbox.core.arrays import FLOAT, refuse_set
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import port_helper
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SizeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.values.model import Matrix, class_of, describe, is_empty

CHAR = np.dtype("U1")
SCALARS = frozenset({float, int, bool, complex})

_PYTHON_DTYPES = frozenset({FLOAT, np.dtype(bool), np.dtype(complex)})


class EmptyRow(str):
    """Text of size 1 x 0, such as ``s(1:0)``. A plain empty `str` is 0 x 0."""

    __slots__ = ()


def text_shape(text: str) -> tuple[int, int]:
    return (1, len(text)) if text or type(text) is EmptyRow else (0, 0)


class _Undefined:
    """Stands for a variable that has no value yet, such as an argument that the caller left out."""

    def __array__(self, *arguments: Any, **options: Any) -> Matrix:
        raise ArgumentError("A variable is used before it has a value, or a function got too few input arguments.")

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Undefined":
        return self

    def __repr__(self) -> str:
        return "UNDEFINED"


UNDEFINED: Any = port_helper(name="UNDEFINED")(_Undefined())
port_helper()(duplicate)


@port_helper()
def empty() -> Matrix:
    """MATLAB's ``[]``."""
    return np.empty((0, 0))


def to_array(value: Any, what: str = "A value") -> Matrix:
    """Numbers, logicals or text as a plain array of at least two dimensions. It may share memory with `value`.

    >>> to_array(range(1, 4)), to_array("ab")
    (array([[1., 2., 3.]]), array([['a', 'b']], dtype='<U1'))
    """
    if type(value) is np.ndarray:
        if value.dtype is FLOAT and value.ndim == 2:
            return value
        array = value
    elif isinstance(value, float) or type(value) is int:
        return np.array(value, FLOAT, ndmin=2)
    elif type(value) is range and len(value):
        return np.arange(value.start, value.stop, value.step, dtype=FLOAT).reshape(1, -1)
    elif isinstance(value, str):
        return np.array(list(value), CHAR).reshape(text_shape(value))
    else:
        array = _from_python(value, what)
    if array.dtype == np.int64 and not array.dtype.metadata:
        array = array.astype(FLOAT)
    elif array.dtype.kind not in "biufc" and array.dtype != CHAR:
        raise ArgumentTypeError(f"{what} must be numbers or text, got {class_of(value)}.")
    return array if array.ndim >= 2 else array.reshape(min(array.size, 1), array.size)


def _from_python(value: Any, what: str) -> Matrix:
    if value is None:
        return empty()
    refuse_set(value, what)
    if isinstance(value, Cell | Struct) or callable(value):
        hint = " Use braces, as in c{1}, or cell2mat to get at its contents." if class_of(value) == "cell" else ""
        raise ArgumentTypeError(f"{what} must be numbers or text, got a {class_of(value)}.{hint}")
    if value is UNDEFINED:
        return np.asarray(value)
    try:
        return np.asarray(value.toarray() if hasattr(value, "toarray") else value)
    except ValueError:
        raise SizeError(f"{what} has rows of different lengths.") from None


def to_numeric(value: Any, what: str = "A value") -> Matrix:
    """As `to_array`, but logicals and characters become doubles, as they do in arithmetic."""
    array = to_array(value, what)
    if array.dtype.kind == "U":
        return np.ascontiguousarray(array).view(np.uint32).astype(FLOAT)
    return array.astype(FLOAT) if array.dtype.kind == "b" else array


def to_chars(value: Any, what: str = "A value") -> Matrix:
    """Text, or the characters with the given codes, as a ``U1`` array."""
    array = to_array(value, what)
    if array.dtype.kind == "U":
        return array
    if array.dtype.kind == "c" or not ((array >= 0) & (array.astype(FLOAT) < 0x110000)).all():
        raise ArgumentError(f"{what} holds a number that is not the code of a character.")
    return np.ascontiguousarray(array, np.uint32).view(CHAR)


def to_text(value: Any, what: str = "A value") -> str:
    """A row of characters as a `str`; ``[]`` counts as empty text."""
    if isinstance(value, str):
        return value
    if is_char(value) or is_empty(value):
        return "" if is_empty(value) else "".join(char or "\0" for char in value.ravel(order="F").tolist())
    raise ArgumentTypeError(f"{what} must be text, got {describe(value)}.")


def to_scalar(value: Any, what: str = "A value") -> Any:
    """The one number in a value, as a Python number."""
    if type(value) in SCALARS:
        return value
    array = to_numeric(value, what)
    if array.size != 1:
        raise SizeError(f"{what} must be a scalar, got {describe(value)}.")
    return array.item()


def normalized(value: Any) -> Any:
    """A result in its standard form: 1 x 1 becomes a Python scalar, and a row of characters a `str`.

    A 1 x 1 integer or single stays an array, which keeps its class. Trailing dimensions of length 1 go, complex
    numbers without an imaginary part become real, and what is not an array passes unchanged.

    >>> normalized(np.ones((1, 1))), normalized(np.arange(2)), normalized(to_array("ab"))
    (1.0, array([[0., 1.]]), 'ab')
    """
    if type(value) is np.ndarray and value.dtype is FLOAT and value.ndim == 2:
        return value.item() if value.size == 1 else value
    if not isinstance(value, np.ndarray | np.generic) or value.dtype.kind == "O":
        return value.real if type(value) is complex and not value.imag else value
    if isinstance(value, str):
        return str(value)
    array = to_array(np.asarray(value))
    while array.ndim > 2 and array.shape[-1] == 1:
        array = array[..., 0]
    if array.dtype.kind == "U":
        if array.shape == (1, 0):
            return EmptyRow()
        return to_text(array) if array.shape == (0, 0) or array.shape == (1, array.size) else array
    if array.dtype.kind == "c" and not array.imag.any():
        array = array.real.copy()
    return array.item() if array.size == 1 and array.dtype in _PYTHON_DTYPES else array


def is_text_list(value: Any) -> bool:
    """Whether this is a Python list of names, which counts as a cell array."""
    return isinstance(value, list | tuple) and any(isinstance(item, str) for item in value)


def is_char(value: Any) -> bool:
    """Whether this is one text in either kind of quotes, or a matrix of characters."""
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "U")


def is_array(value: Any) -> bool:
    """Whether `to_array` takes this value: numbers, logicals or characters."""
    kinds = (np.ndarray, np.generic, int, float, complex, str, list, tuple, range)
    return value is None or (isinstance(value, kinds) and not is_text_list(value))
