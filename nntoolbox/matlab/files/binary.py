"""Numbers as bytes and bits in open files: `fread` and `fwrite`."""

import math
import os
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, UnknownNameError
from nntoolbox.matlab.files.streams import Stream, byte_order_of, legible, show, stream_of
from nntoolbox.matlab.values import Matrix, cast_to, first_outputs, is_char, is_empty, to_chars, to_numeric, to_text
from nntoolbox.plain.console import STREAMS
from nntoolbox.plain.scanning import fwrite_form

_TYPES = dict.fromkeys(("uchar", "unsigned char", "char", "char*1"), "u1") | {"schar": "i1", "signed char": "i1"}
_TYPES |= {"short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "long": "i4", "ulong": "u4"}
_TYPES |= {f"unsigned {name}": _TYPES[f"u{name}"] for name in ("short", "int", "long")}
_TYPES |= dict.fromkeys(("float", "single", "float32", "real*4"), "f4")
_TYPES |= dict.fromkeys(("double", "float64", "real*8"), "f8")
_TYPES |= {f"{sign}int{8 * size}": f"{sign or 'i'}{size}" for sign in ("", "u") for size in (1, 2, 4, 8)}
_TYPES |= {f"integer*{size}": f"i{size}" for size in (1, 2, 4, 8)}
_BITS = {f"{sign}bit{count}": count for sign in ("", "u") for count in range(1, 65)}
# A number of bits is held in the smallest class that has room for it.
_TYPES |= {
    name: f"{'u' if name[0] == 'u' else 'i'}{next(n for n in (1, 2, 4, 8) if 8 * n >= bits)}"
    for name, bits in _BITS.items()
}


class _Layout(NamedTuple):
    """How values lie in a file: in blocks of `block`, with `skip` bytes between, or bits if the values are `bits`."""

    source: str
    target: str
    block: int
    skip: int
    byte_order: str

    @property
    def bits(self) -> int:
        return _BITS.get(self.source, 0)

    @property
    def dtype(self) -> np.dtype[Any]:
        return np.dtype(self.byte_order + _TYPES[self.source])

    @property
    def width(self) -> int:
        return self.bits or self.dtype.itemsize

    @property
    def bit_order(self) -> Any:
        return "little" if self.byte_order == "<" else "big"

    def places(self, count: int) -> Matrix:
        """The bytes or bits of each value, one value to a row, counted from the first."""
        number = np.arange(count)
        return (number * self.width + number // self.block * self.skip)[:, np.newaxis] + np.arange(self.width)

    def count_in(self, length: int) -> int:
        blocks, rest = divmod(length, self.block * self.width + self.skip)
        return blocks * self.block + min(rest // self.width, self.block)

    def length_of(self, count: int) -> int:
        return count * self.width + count // self.block * self.skip


def _layout(function: str, stream: Stream, args: Sequence[Any]) -> _Layout:
    """From a precision, a skip and a byte order, of which the last two may be left out."""
    precision, *rest = args or ["uint8"]
    order = byte_order_of(function, rest.pop()) if rest and is_char(rest[-1]) else stream.byte_order
    if len(rest) > 1:
        raise ArgumentError(f"{function}: expected a precision, a skip and a byte order, in that order.")
    text = to_text(precision, f"{function}: the precision")
    parts = re.fullmatch(r"(?:([1-9]\d*)\*)?(\*?)(.*?)(?:\s*=>\s*(.*))?", text.strip().lower())
    block, is_kept, source, target = parts.groups() if parts else ("",) * 4
    target = source if is_kept else target or "double"
    if source not in _TYPES or target not in _TYPES:
        raise UnknownNameError(f"{function}: there is no precision {text!r}. Try 'uint8', 'int16' or 'double'.")
    return _Layout(source, target, int(block or 1), as_count(rest[0], f"{function}: the skip") if rest else 0, order)


def wanted_size(function: str, size: Any) -> tuple[int | None, float]:
    """The rows, if they are given, and the most elements that a size such as ``[3, Inf]`` asks for."""
    lengths = to_numeric(math.inf if is_empty(size) else size, f"{function}: the size").ravel().tolist()
    if (
        len(lengths) > 2
        or not all(not isinstance(length, complex) and length >= 0 for length in lengths)
        or math.inf in lengths[:-1]
    ):
        raise ArgumentError(f"{function}: the size must be a count or [rows columns]; only the last may be Inf.")
    return int(lengths[0]) if lengths[1:] else None, math.prod(lengths) if min(lengths) else 0


def in_columns(values: Matrix, rows: int | None) -> Matrix:
    """Values as one column, or as columns of some length of which the last is filled up with zeros."""
    if not rows or len(values) <= rows:
        return values.reshape(len(values), min(len(values), 1))
    return np.pad(values, (0, -len(values) % rows)).reshape(rows, -1, order="F")


def _spare_bits(stream: Stream) -> Matrix:
    place, bits = stream.partial_byte
    return bits if place == stream.file.tell() else bits[:0]


def _shifts(layout: _Layout) -> Matrix:
    return np.arange(layout.bits, dtype=np.uint64)[:: 1 if layout.byte_order == "<" else -1]


def _read_bits(stream: Stream, layout: _Layout, most: float) -> Matrix:
    spare = _spare_bits(stream)
    count = int(min(most, layout.count_in(len(spare) + 8 * (stream.size - stream.file.tell()))))
    length = layout.length_of(count)
    content = np.frombuffer(stream.file.read(max(math.ceil((length - len(spare)) / 8), 0)), np.uint8)
    bits = np.concatenate([spare, np.unpackbits(content, bitorder=layout.bit_order)])
    stream.partial_byte = stream.file.tell(), bits[length:]
    values = (bits[layout.places(count)].astype(np.uint64) << _shifts(layout)).sum(axis=1, dtype=np.uint64)
    if layout.dtype.kind == "i":
        values = (values << (64 - layout.bits)).view(np.int64) >> (64 - layout.bits)
    return np.asarray(values, layout.dtype)


def _read_bytes(stream: Stream, layout: _Layout, most: float) -> Matrix:
    content = (
        stream.file.read() if most == math.inf else stream.file.read(min(layout.length_of(int(most)), stream.size))
    )
    count = layout.count_in(len(content))
    if layout.skip:
        content = np.frombuffer(content, np.uint8)[layout.places(count)].tobytes()
    return np.frombuffer(content, layout.dtype, count)


def _read_characters(stream: Stream, most: float) -> Matrix:
    text, place = stream.text_and_place()
    end = int(min(place + most, len(text)))
    stream.advance_to(end)
    return np.frombuffer(legible(text[place:end]).encode("utf-32-le"), "<u4")


@base_function("A count", family=STREAMS)
def fread(fid: Any, *args: Any, size: Any = None, precision: Any = None, nargout: int = 1) -> Any:
    """Binary values and their count: ``fread(fid, size, precision, skip, byte_order)``, with all but `fid` optional.

    ``"int16"`` gives doubles, and ``"*int16"`` or ``"int16=>int16"`` keeps the class. `skip` bytes are passed over
    after each value, or with ``"3*int16"`` after each three. ``"ubit4"`` and ``"bit4"`` read and skip bits.
    """
    if args and not is_char(args[0]):
        size, args = args[0], args[1:]
    stream, (rows, most) = stream_of("fread", fid, writing=False), wanted_size("fread", size)
    layout = _layout("fread", stream, args if precision is None else (precision, *args))
    # A counted run of characters is mostly a label in a binary file, whose encoding cannot be detected.
    is_text = stream.given_encoding or (layout.target == "char" and most == math.inf)
    if layout.source == "char" and is_text and not layout.skip:
        values = _read_characters(stream, most)
    else:
        values = _read_bits(stream, layout, most) if layout.bits else _read_bytes(stream, layout, most)
    if len(values) < most:
        stream.error = "At end-of-file."
    matrix = in_columns(values.astype(values.dtype.newbyteorder("=")), rows)
    found = to_chars(matrix) if layout.target.startswith("char") else cast_to(matrix, np.dtype(_TYPES[layout.target]))
    return first_outputs("fread", nargout, found, float(len(values)))


def _write_bits(stream: Stream, layout: _Layout, values: Matrix) -> None:
    if layout.skip or stream.mode[0] in "aA":
        raise ArgumentError("fwrite: bits cannot be written with a skip, or appended.")
    least = -(2 ** (layout.bits - 1)) if layout.dtype.kind == "i" else 0
    codes = values.clip(least, least + 2**layout.bits - 1).astype(np.uint64)
    if len(spare := _spare_bits(stream)):
        stream.file.seek(-1, os.SEEK_CUR)
    bits = np.concatenate([spare, (codes[:, np.newaxis] >> _shifts(layout) & 1).astype(np.uint8).ravel()])
    stream.write(np.packbits(bits, bitorder=layout.bit_order).tobytes())
    stream.partial_byte = stream.file.tell(), bits[len(bits) // 8 * 8 :]


def _write_bytes(stream: Stream, layout: _Layout, values: Matrix) -> None:
    stored = values.astype(layout.dtype)
    if not layout.skip:
        stream.write(stored.tobytes())
        return
    for start in range(0, len(stored), layout.block):
        if stream.mode[0] in "aA":
            stream.write(bytes(layout.skip))
        else:
            stream.file.seek(layout.skip, os.SEEK_CUR)
        stream.write(stored[start : start + layout.block].tobytes())


@base_function("count", plain=fwrite_form, family=STREAMS, writes=True)
def fwrite(fid: Any, A: Any, precision: Any = "uint8", *args: Any) -> float:
    """Write values in binary, by columns, and count them. A skip before each value and a byte order may follow."""
    values = to_numeric(A, "fwrite: the values").ravel(order="F")
    if np.iscomplexobj(values):
        raise ArgumentError("fwrite: complex numbers are not supported. Write real(A) and imag(A).")
    if (
        (number := as_number(fid, "fwrite: the file number")) in (1, 2)
        and not args
        and _TYPES.get(str(precision)) == "u1"
    ):
        show(to_text(to_chars(values)), number)
        return float(values.size)
    stream = stream_of("fwrite", fid, writing=True)
    layout = _layout("fwrite", stream, (precision, *args))
    if layout.source == "char" and not layout.skip and (is_char(A) or stream.given_encoding):
        stream.write(stream.encoded("fwrite", to_text(to_chars(values))))
    else:
        write = _write_bits if layout.bits else _write_bytes
        write(stream, layout, cast_to(values, np.dtype(_TYPES[layout.source])))
    return float(values.size)
