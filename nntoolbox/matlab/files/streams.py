"""Open files, known by their numbers."""

import atexit
import codecs
import io
import itertools
import math
import re
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import Role, base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.kinds import REALS
from nntoolbox.matlab.base.arguments import choice, to_integer
from nntoolbox.matlab.base.formatting import formatted
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.values import Matrix, cast_to, first_outputs, is_char, is_empty, to_chars, to_numeric, to_text

LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|)")

_ORIGINS = {"bof": -1, "cof": 0, "eof": 1}
_BYTE_ORDERS = {"n": "=", "native": "=", "l": "<", "ieee-le": "<", "b": ">", "ieee-be": ">"}
_PRECISIONS = {"uchar": "u1", "char": "u1", "schar": "i1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4"}
_PRECISIONS |= {"float": "f4", "single": "f4", "float32": "f4", "double": "f8", "float64": "f8"}
_PRECISIONS |= {f"{sign}int{bits}": f"{sign or 'i'}{bits // 8}" for sign in ("", "u") for bits in (8, 16, 32, 64)}


class Stream:
    """An open file. Its text has one character per byte, so that a place in it is a place in the file."""

    def __init__(self, path: Path, mode: str, byte_order: str = "=", encoding: str | None = None) -> None:
        self.path, self.byte_order, self.given_encoding = path, byte_order, encoding
        self.file = io.FileIO(path, mode)

    @cached_property
    def text(self) -> str:
        content = self.path.read_bytes()
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise FileFormatError(f"{self.path} is UTF-16 text, which fopen cannot read. Save it as UTF-8.")
        return content.decode("latin-1")

    @cached_property
    def encoding(self) -> str:
        return self.given_encoding or paths.encoding_of(self.text.encode("latin-1"))

    def place_in_text(self) -> int:
        return self.file.tell() or 3 * self.text.startswith(codecs.BOM_UTF8.decode("latin-1"))

    def decoded(self, part: str) -> str:
        return part if part.isascii() else part.encode("latin-1").decode(self.encoding, errors="replace")

    def write(self, content: bytes) -> None:
        self.file.write(content)
        vars(self).pop("text", None)


_streams: dict[float, Stream] = {}
_failures: list[str] = []


def stream_of(function: str, fid: Any, writing: bool | None = None) -> Stream:
    """The open file with this number, which must allow writing or reading if that is asked."""
    number = as_number(fid, f"{function}: the file number")
    if number not in _streams:
        cause = f" {_failures[0]}" if number == -1 and _failures else " Use fopen to get one."
        raise ArgumentError(f"{function}: {number:g} is not the number of an open file.{cause}")
    stream = _streams[number]
    if writing is not None and not (stream.file.writable() if writing else stream.file.readable()):
        raise ArgumentError(f"{function}: {stream.path} was not opened for {'writing' if writing else 'reading'}.")
    return stream


@base_function("fid message", REALS, any_text=True)
def fopen(name: Any, mode: Any = "r", byte_order: Any = "n", encoding: Any = None, *, nargout: int = 1) -> Any:
    """Open a file to read (``"r"``), write (``"w"``) or append (``"a"``). A failure gives -1, then its reason."""
    access = re.sub("[tb]", "", to_text(mode, "fopen: the mode").lower())
    if not re.fullmatch(r"[rwa]\+?", access):
        raise ArgumentError(f"fopen: the mode must be r, w or a, with or without +; got {mode!r}.")
    order = _BYTE_ORDERS[choice("fopen", byte_order, _BYTE_ORDERS)]
    try:
        path = paths.to_read(name, "fopen") if access[0] == "r" else paths.to_write(name, "fopen")
        stream = Stream(path, access, order, encoding and codecs.lookup(encoding).name)
    except OSError as problem:
        _failures[:] = [str(problem)]
        return first_outputs("fopen", nargout, -1.0, str(problem))
    number = next(float(k) for k in itertools.count(3) if k not in _streams)
    _streams[number] = stream
    return first_outputs("fopen", nargout, number, "")


@base_function("status", returns=0)
def fclose(fid: Any, *, nargout: int = 0) -> float | None:
    """Close a file, or ``"all"`` of them."""
    everything = isinstance(fid, str) and choice("fclose", fid, ["all"])
    for number in list(_streams) if everything else [as_number(fid, "fclose: the file number")]:
        stream_of("fclose", number).file.close()
        del _streams[number]
    return 0.0 if nargout else None


atexit.register(fclose, "all")


@base_function("count", roles={0: Role.FORMAT}, returns=0, any_text=True)
def fprintf(*args: Any, nargout: int = 0) -> float | None:
    """Print values as `sprintf` formats them, or write them to the file whose number comes first."""
    if not args:
        raise ArgumentError("fprintf: expected a format, as in fprintf('%g', x).")
    fid, rest = (1, args) if is_char(args[0]) or is_empty(args[0]) else (args[0], args[1:])
    if not rest or not (is_char(rest[0]) or is_empty(rest[0])):
        raise ArgumentError("fprintf: a format must come before the values, as in fprintf('%g', x).")
    text = formatted("fprintf", rest[0], rest[1:])
    if (number := as_number(fid, "fprintf: the file number")) in (1, 2):
        (sys.stdout if number == 1 else sys.stderr).write(text)
    else:
        stream = stream_of("fprintf", number, writing=True)
        stream.write(text.encode(stream.given_encoding or "utf-8"))
    return float(len(text.encode())) if nargout else None


def _line(function: str, fid: Any, group: int) -> Any:
    stream = stream_of(function, fid, writing=False)
    line = LINE.match(stream.text, stream.place_in_text())
    if not (line and line[0]):
        return -1.0
    stream.file.seek(line.end())
    return stream.decoded(line[group])


@base_function()
def fgetl(fid: Any) -> Any:
    """The next line without its end, or -1 when there is none."""
    return _line("fgetl", fid, 1)


@base_function()
def fgets(fid: Any) -> Any:
    """The next line with its end, or -1 when there is none."""
    return _line("fgets", fid, 0)


@base_function()
def feof(fid: Any) -> float:
    """1 if nothing is left to read, and otherwise 0."""
    stream = stream_of("feof", fid)
    return float(stream.file.tell() >= stream.path.stat().st_size)


@base_function()
def ftell(fid: Any) -> float:
    """The place in a file, in bytes from its start."""
    return float(stream_of("ftell", fid).file.tell())


@base_function()
def fseek(fid: Any, offset: Any, origin: Any) -> float:
    """Move by some bytes from ``"bof"``, ``"cof"`` or ``"eof"``. The result is -1 if that is outside the file."""
    stream = stream_of("fseek", fid)
    start = _ORIGINS[choice("fseek", origin, _ORIGINS)] if isinstance(origin, str) else to_integer(origin, "fseek")
    size = stream.path.stat().st_size
    place = to_integer(offset, "fseek: the offset") + (0 if start < 0 else size if start else stream.file.tell())
    if not 0 <= place <= size:
        return -1.0
    stream.file.seek(place)
    return 0.0


@base_function("")
def frewind(fid: Any) -> None:
    """Go back to the start of a file."""
    fseek(fid, 0, "bof")


def wanted_size(function: str, size: Any) -> tuple[int | None, float]:
    """The rows, if they are given, and the most elements that a size such as ``[3, Inf]`` asks for."""
    lengths = to_numeric(math.inf if is_empty(size) else size, f"{function}: the size").ravel().tolist()
    if len(lengths) > 2 or min(lengths) < 0 or math.inf in lengths[:-1]:
        raise ArgumentError(f"{function}: the size must be a count or [rows columns]; only the last may be Inf.")
    return int(lengths[0]) if lengths[1:] else None, math.prod(lengths) if min(lengths) else 0


def in_columns(values: Matrix, rows: int | None) -> Matrix:
    """Values as one column, or as columns of some length of which the last is filled up with zeros."""
    if not rows or len(values) <= rows:
        return values.reshape(len(values), min(len(values), 1))
    return np.pad(values, (0, -len(values) % rows)).reshape(rows, -1, order="F")


def _stored_type(function: str, name: str, stream: Stream) -> np.dtype[Any]:
    return np.dtype(stream.byte_order + _PRECISIONS[choice(function, name, _PRECISIONS)])


@base_function("A count")
def fread(fid: Any, size: Any = None, precision: Any = "uint8", *, nargout: int = 1) -> Any:
    """Binary values, and their count. ``"int16"`` gives doubles; ``"*int16"`` or ``"int16=>int16"`` keeps it."""
    size, precision = (None, size) if isinstance(size, str) else (size, precision)
    stream, (rows, most) = stream_of("fread", fid, writing=False), wanted_size("fread", size)
    source, _, target = precision.lstrip("*").partition("=>")
    target, stored = source if precision.startswith("*") else target or "double", _stored_type("fread", source, stream)
    content = stream.file.read(int(min(most * stored.itemsize, stream.path.stat().st_size)))
    values = in_columns(np.frombuffer(content, stored, len(content) // stored.itemsize), rows).astype(float)
    found = to_chars(values) if target == "char" else cast_to(values, _PRECISIONS[choice("fread", target, _PRECISIONS)])
    return first_outputs("fread", nargout, found, float(len(content) // stored.itemsize))


@base_function()
def fwrite(fid: Any, A: Any, precision: Any = "uint8") -> float:
    """Write values in binary, by columns, and count them."""
    stream, values = stream_of("fwrite", fid, writing=True), to_numeric(A, "fwrite: the values")
    stream.write(cast_to(values, _stored_type("fwrite", precision, stream)).tobytes(order="F"))
    return float(values.size)
