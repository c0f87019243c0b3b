"""Values as the bytes of a MAT 5 file, by MathWorks's "MAT-File Format".

SciPy's writer is not used because Octave cuts short any non-Latin text that it writes.
"""

import struct
from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.errors import FileFormatError
from nntoolbox.matfile.limits import Budget


class ArrayClass(IntEnum):
    CELL = 1
    STRUCT = 2
    OBJECT = 3
    CHAR = 4
    SPARSE = 5
    FUNCTION = 16
    OPAQUE = 17


INT8, UINT16, INT32, UINT32, MATRIX, COMPRESSED, UTF8, UTF16, UTF32 = 1, 4, 5, 6, 14, 15, 16, 17, 18
COMPLEX_FLAG, LOGICAL_FLAG = 0x800, 0x200
# For each kind of number: the class of its arrays, and the type of its data.
NUMBERS = {
    "f8": (6, 9), "f4": (7, 7), "i1": (8, 1), "u1": (9, 2), "i2": (10, 3), "u2": (11, 4), "i4": (12, 5),
    "u4": (13, 6), "i8": (14, 12), "u8": (15, 13),
}  # fmt: skip
_STORED_AS = {"b1": "u1", "f2": "f8", "c8": "f4", "c16": "f8"}

tag = struct.Struct("<II").pack


def _data(kind: int, content: bytes) -> bytes:
    if 0 < len(content) <= 4:
        return struct.pack("<HH4s", kind, len(content), content)
    return b"".join((tag(kind, len(content)), content, bytes(-len(content) % 8)))


def _array(flags: int, shape: Sequence[int], parts: Sequence[bytes], name: str, nonzeros: int = 0) -> bytes:
    dimensions = _data(INT32, struct.pack(f"<{len(shape)}i", *shape))
    parts = [tag(UINT32, 8), tag(flags, nonzeros), dimensions, _data(INT8, name.encode()), *parts]
    length = sum(map(len, parts))
    Budget().spend(length)
    return b"".join([tag(MATRIX, length), *parts])


def _numeric_parts(array: NDArray[Any]) -> tuple[int, int, list[bytes]]:
    """The class, the flags, and the real and any imaginary part."""
    Budget().spend(array.nbytes)
    code = _STORED_AS.get(array.dtype.str[1:], array.dtype.str[1:])
    array_class, kind = NUMBERS[code]
    flags = {"c": COMPLEX_FLAG, "b": LOGICAL_FLAG}.get(array.dtype.kind, 0)
    parts = (array.real, array.imag) if flags == COMPLEX_FLAG else (array,)
    return array_class, flags, [_data(kind, part.astype("<" + code, copy=False).tobytes("F")) for part in parts]


def numbers(array: NDArray[Any], name: str = "") -> bytes:
    array_class, flags, parts = _numeric_parts(array)
    return _array(array_class | flags, array.shape, parts, name)


def sparse(matrix: Any, name: str = "") -> bytes:
    columns = matrix.tocsc(copy=True).astype({"b": bool, "c": complex}.get(matrix.dtype.kind, float))
    columns.sum_duplicates()
    _, flags, parts = _numeric_parts(columns.data)
    indices = [_data(INT32, part.astype("<i4").tobytes()) for part in (columns.indices, columns.indptr)]
    return _array(ArrayClass.SPARSE | flags, columns.shape, indices + parts, name, max(columns.nnz, 1))


def characters(text: str, shape: Sequence[int], name: str = "", has_unicode: bool = True) -> bytes:
    """Text that runs down the columns, in an encoding that takes one unit for each of its characters."""
    if not has_unicode:
        if max(text, default="") > "\uffff":
            raise FileFormatError(f"version 6 cannot hold the character {max(text)}")
        data = _data(UINT16, text.encode("utf-16-le"))
    elif text.isascii():
        data = _data(UTF8, text.encode())
    elif max(text) <= "\uffff":
        data = _data(UTF16, text.encode("utf-16-le"))
    else:
        data = _data(UTF32, text.encode("utf-32-le"))
    return _array(ArrayClass.CHAR, shape, [data], name)


def cells(items: Sequence[bytes], shape: Sequence[int], name: str = "") -> bytes:
    return _array(ArrayClass.CELL, shape, items, name)


def sequence(signals: Sequence[NDArray[Any]], name: str = "") -> bytes:
    """A cell from an array per row, indexed (element, step, sample). The steps differ only in their numbers."""
    steps, columns = signals[0].shape[1], []
    Budget().spend(sum(signal.nbytes for signal in signals), steps * len(signals))
    for signal in signals:
        values = np.ascontiguousarray(signal.transpose(1, 2, 0), "<f8").reshape(steps, -1).view(np.uint8)
        first = np.frombuffer(numbers(signal[:, 0]), np.uint8)
        columns += [np.tile(first[: len(first) - values.shape[1]], (steps, 1)), values]
    return cells([np.hstack(columns).tobytes()], (len(signals), steps), name)


def structs(
    fields: Sequence[str], values: Sequence[bytes], shape: Sequence[int], name: str = "", class_name: str = ""
) -> bytes:
    """`values` run field by field within struct by struct. With a `class_name` it is an old-style object."""
    width = max(map(len, fields), default=0) + 1
    names = b"".join(field.encode().ljust(width, b"\0") for field in fields)
    parts = [_data(INT32, struct.pack("<i", width)), _data(INT8, names), *values]
    if class_name:
        return _array(ArrayClass.OBJECT, shape, [_data(INT8, class_name.encode()), *parts], name)
    return _array(ArrayClass.STRUCT, shape, parts, name)
