"""Open files, known by their numbers."""

import codecs
import errno
import io
import itertools
import os
import re
import sys
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import Role, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import ANY, REALS, Kind
from nntoolbox.core.messages import say
from nntoolbox.core.replacing import OldVersion, write_all
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import choice, to_integer
from nntoolbox.matlab.base.formatting import formatted
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.sources import encoding_option, source_of
from nntoolbox.matlab.values import empty, first_outputs, is_char, is_empty, to_text
from nntoolbox.plain.console import STREAMS, fprintf_form
from nntoolbox.plain.files import Source
from nntoolbox.plain.scanning import fclose_form, feof_form, fgetl_form, fopen_form

LINE = re.compile(r"([^\r\n]*)(\r\n?|\n|)")

_ORIGINS = {"bof": -1, "cof": 0, "eof": 1}
_BYTE_ORDERS = dict.fromkeys(("n", "native"), "<" if sys.byteorder == "little" else ">")
_BYTE_ORDERS |= dict.fromkeys(("l", "ieee-le", "a", "ieee-le.l64"), "<")
_BYTE_ORDERS |= dict.fromkeys(("b", "ieee-be", "s", "ieee-be.l64"), ">")
_STANDARD_STREAMS = {0: ('"stdin"', "r"), 1: ('"stdout"', "w"), 2: ('"stderr"', "w")}
# How Python holds a byte that is no character, so that it can be encoded again.
_ESCAPED_BYTES = {0xDC00 + byte: byte for byte in range(128, 256)}


def byte_order_of(function: str, name: Any) -> str:
    return _BYTE_ORDERS[choice(function, name, _BYTE_ORDERS)]


def _without_mark(encoding: str, content: bytes) -> str:
    """The form of an encoding that takes a byte order mark for a character, so that each character has its bytes."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        return name + ("-be" if content.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le")
    return name.removesuffix("-sig")


class Stream:
    """An open file, which can be read as bytes and as text in turn. Nothing that is written is held back."""

    def __init__(self, path: Path, mode: str, byte_order: str, encoding: str) -> None:
        self.path, self.mode, self.byte_order, self.given_encoding = path, mode, byte_order, encoding
        is_emptied = mode[0] in "wW" and paths.is_file(path) and paths.read_bytes(path, 1)
        self.old_version = OldVersion(path) if is_emptied else None
        try:
            self.file = paths.opened(path, re.sub("[tb]", "", mode.lower()))
        except OSError:
            self.discard_old_version()
            raise
        self.encoding = _without_mark(encoding or "utf-8", b"")
        if self.file.readable() and self.file.seekable():
            self.file.seek(0)
        self.error = ""
        self.may_be_table = True
        self.partial_byte = (0, np.zeros(0, np.uint8))  # the place after it, and its bits that were not yet used
        self._text, self._text_size = "", 0
        self._mark = (0, 0)  # one place, in bytes and in characters

    @property
    def size(self) -> int:
        return os.fstat(self.file.fileno()).st_size

    def text_and_place(self) -> tuple[str, int]:
        """All the text of the file, and where in that reading goes on."""
        offset = self.file.tell()
        goes_on = 0 < offset == self._mark[0] < self._text_size
        if not goes_on and self._text_size != self.size:
            content = self._first_bytes(self.size)
            self.encoding = _without_mark(self.given_encoding or paths.encoding_of(content), content)
            self._text, self._text_size, self._mark = self._decoded(content), len(content), (0, 0)
        if offset != self._mark[0]:
            is_one_byte_each = len(self._text) == self._text_size
            self._mark = offset, offset if is_one_byte_each else len(self._decoded(self._first_bytes(offset)))
        return self._text, self._mark[1] or int(self._text.startswith("\ufeff"))

    def _first_bytes(self, count: int) -> bytes:
        offset = self.file.tell()
        self.file.seek(0)
        content = self.file.read(count)
        self.file.seek(offset)
        return content

    def _decoded(self, content: bytes) -> str:
        return content.decode(self.encoding, "surrogateescape")

    def advance_to(self, place: int) -> None:
        """Move on to a place in the text that `text_and_place` last gave."""
        offset, start = self._mark
        if len(self._text) != self._text_size:
            offset += len(self._text[start:place].encode(self.encoding, "surrogateescape"))
        else:
            offset = place
        self._mark = self.file.seek(offset), place

    def encoded(self, function: str, text: str) -> bytes:
        try:
            return text.encode(self.encoding)
        except UnicodeEncodeError as problem:
            raise ArgumentError(f"{function}: the encoding {self.encoding} has no {text[problem.start]!r}.") from None

    def write(self, content: bytes) -> None:
        self._text_size = -1
        try:
            write_all(self.file, content)
        except OSError:
            if self.old_version:
                self.path = self.abandon() or self.path
                self.file = paths.opened(self.path, "a+")
            raise

    def discard_old_version(self) -> None:
        if self.old_version:
            self.old_version.discard()
            self.old_version = None

    def close(self) -> None:
        self.file.close()
        self.discard_old_version()

    def abandon(self) -> Path | None:
        """Close a file that could not be finished. If it took another's place, it gets a new name, which is given."""
        self.file.close()
        old, self.old_version = self.old_version, None
        if partial := old.restore() if old else None:
            # Not a warning, which many scripts turn off: the user would take the old results for new ones.
            show(f"{self.path} was not finished, so it is as it was. The new part is in {partial.name}.\n", 2)
        return partial


def legible(text: str) -> str:
    """Text from a stream, in which each byte that is no character stands for the character of its number."""
    return text if text.isascii() else text.translate(_ESCAPED_BYTES)


class OpenFiles:
    """A workspace's open files, and why `fopen` last failed."""

    def __init__(self) -> None:
        self.streams: dict[float, Stream] = {}
        self.failure = ""

    def add(self, stream: Stream) -> float:
        """Give a file its number. Rewriting a file ends an earlier rewriting that was never closed."""
        for other in self.streams.values():
            if other.old_version and stream.old_version and other.old_version.target == stream.old_version.target:
                other.discard_old_version()
        number = next(float(k) for k in itertools.count(3) if k not in self.streams)
        self.streams[number] = stream
        return number

    def close_all(self) -> None:
        while self.streams:
            self.streams.popitem()[1].close()

    def close(self) -> None:
        """End the run. If an error or Ctrl-C ends it, what is still open is unfinished."""
        while self.streams and sys.exception():
            self.streams.popitem()[1].abandon()
        self.close_all()

    __del__ = close_all


def stream_of(function: str, fid: Any, writing: bool | None = None) -> Stream:
    """The open file with this number, which must allow writing or reading if that is asked."""
    number, files = as_number(fid, f"{function}: the file number"), current()[OpenFiles]
    if number not in files.streams:
        cause = files.failure if number == -1 and files.failure else "Use fopen to get one."
        raise ArgumentError(f"{function}: {number:g} is not the number of an open file. {cause}")
    stream = files.streams[number]
    if writing is not None and not (stream.file.writable() if writing else stream.file.readable()):
        raise ArgumentError(f"{function}: {stream.path} was not opened for {'writing' if writing else 'reading'}.")
    if function != "ferror":
        stream.error = ""
    return stream


def _description(fid: Any) -> tuple[str, ...]:
    number = to_integer(fid, "fopen: the file number")
    if stream := current()[OpenFiles].streams.get(number):
        order = "ieee-le" if stream.byte_order == "<" else "ieee-be"
        mode = stream.mode if re.search("[tb]", stream.mode) else f"{stream.mode[0]}b{stream.mode[1:]}"
        return str(stream.path), mode, order, stream.encoding.upper()
    return (*_STANDARD_STREAMS[number], "ieee-le", "UTF-8") if number in _STANDARD_STREAMS else ("",) * 4


def _opened_source(name: Any, mode: Any = "r") -> Source | None:
    path = paths.search(name, "fopen") if mode in ("r", "rt") else None
    return source_of(path, name, [], "open", encoding_option(path)) if path else None


def _opened_kind(given: list[Kind]) -> Kind:
    """A file's number alone asks for its name."""
    return REALS if len(given) > 1 or (given and given[0].text is not None) else ANY


@base_function(
    "fid message order encoding",
    _opened_kind,
    any_text=True,
    changes_path=True,
    plain=fopen_form,
    family=STREAMS,
    study=_opened_source,
    writes=True,
)
def fopen(name: Any, mode: Any = None, byte_order: Any = "n", encoding: Any = "", *, nargout: int = 1) -> Any:
    """Open a file to read (``"r"``), write (``"w"``) or append (``"a"``). A failure gives -1, then its reason.

    ``fopen(fid)`` gives an open file's name, mode, byte order and encoding, and ``fopen("all")`` all their numbers.
    """
    files = current()[OpenFiles]
    if mode is None and not (is_char(name) or is_empty(name) or isinstance(name, os.PathLike)):
        return first_outputs("fopen", nargout, *_description(name))
    if mode is None and isinstance(name, str) and name == "all":
        return first_outputs("fopen", nargout, np.array([sorted(files.streams)]) if files.streams else empty())
    if nargout > 2:
        raise ArgumentError("fopen: opening a file gives two outputs, its number and a message.")
    access = "r" if mode is None else to_text(mode, "fopen: the mode")
    if not re.fullmatch(r"[rwaWA](\+?[tb]?|[tb]\+)", access):
        raise ArgumentError(f"fopen: the mode must be r, w or a, with or without +; got {access!r}.")
    order, codec = byte_order_of("fopen", byte_order), paths.named_encoding("fopen", encoding)
    try:
        if not paths.spelling(name, "fopen"):
            raise OSError(errno.ENOENT, "fopen: the file name is empty.")
        path = (
            paths.to_read(name, "fopen", changing="+" in access)
            if access[0] == "r"
            else paths.to_write(name, "fopen", adding=access[0] in "aA")
        )
        stream = Stream(path, access, order, codec)
    except OSError as problem:
        files.failure = str(problem)
        return first_outputs("fopen", nargout, -1.0, files.failure)
    return first_outputs("fopen", nargout, files.add(stream), "")


@base_function("status", returns=0, plain=fclose_form, family=STREAMS, writes=True)
def fclose(fid: Any, *, nargout: int = 0) -> float | None:
    """Close a file, or ``"all"`` of them."""
    files = current()[OpenFiles]
    if isinstance(fid, str) and choice("fclose", fid, ["all"]):
        files.close_all()
    else:
        stream_of("fclose", fid)
        files.streams.pop(as_number(fid, "fclose: the file number")).close()
    return first_outputs("fclose", nargout, 0.0) if nargout else None


def show(text: str, number: float) -> None:
    """Write to the standard output, which is file 1, or the standard error."""
    if number == 1:
        say(text, end="")
    else:
        sys.stderr.write(text)


def _has_escapes(*args: Any) -> bool:
    return any(isinstance(text, str) and ("\\" in text or "%" in text) for text in args)


@base_function(
    "count", roles={0: Role.FORMAT}, returns=0, any_text=True, plain=fprintf_form, study=_has_escapes, writes=True
)
def fprintf(*args: Any, nargout: int = 0) -> float | None:
    """Print values as `sprintf` formats them, or write them to the file whose number comes first."""
    if not args:
        raise ArgumentError("fprintf: expected a format, as in fprintf('%g', x).")
    fid, rest = (1, args) if is_char(args[0]) or is_empty(args[0]) else (args[0], args[1:])
    if not rest or not (is_char(rest[0]) or is_empty(rest[0])):
        raise ArgumentError("fprintf: a format must come before the values, as in fprintf('%g', x).")
    text = formatted("fprintf", rest[0], rest[1:])
    if isinstance(fid, io.TextIOBase):  # A port opened it with Python's open.
        fid.write(text)
        return first_outputs("fprintf", nargout, float(len(text.encode()))) if nargout else None
    if (number := as_number(fid, "fprintf: the file number")) in (1, 2):
        show(text, number)
        return first_outputs("fprintf", nargout, float(len(text.encode()))) if nargout else None
    stream = stream_of("fprintf", number, writing=True)
    content = stream.encoded("fprintf", text.replace("\n", os.linesep) if "t" in stream.mode else text)
    stream.write(content)
    return first_outputs("fprintf", nargout, float(len(content))) if nargout else None


def _line(function: str, fid: Any, most: int = sys.maxsize // 2) -> re.Match[str] | None:
    stream = stream_of(function, fid, writing=False)
    text, place = stream.text_and_place()
    line = LINE.match(text, place, place + most)
    if not line or place >= len(text):
        stream.error = "At end-of-file."
        return None
    stream.advance_to(line.end())
    return line


@base_function("line", family=STREAMS, plain=fgetl_form)
def fgetl(fid: Any) -> Any:
    """The next line without its end, or -1 when there is none."""
    line = _line("fgetl", fid)
    return legible(line[1]) if line else -1.0


@base_function("line ending", family=STREAMS)
def fgets(fid: Any, count: Any = None, *, nargout: int = 1) -> Any:
    """The next line with its end, or `count` characters of it; -1 when there is none. Then the codes of its end."""
    line = _line("fgets", fid) if count is None else _line("fgets", fid, as_count(count, "fgets: the count"))
    ending = np.array([list(line[2].encode())], float) if nargout > 1 and line and line[2] else empty()
    return first_outputs("fgets", nargout, legible(line[0]) if line else -1.0, ending)


@base_function("status", family=STREAMS, plain=feof_form)
def feof(fid: Any) -> float:
    """1 if nothing is left to read, and otherwise 0."""
    stream = stream_of("feof", fid)
    return float(stream.file.tell() >= stream.size)


@base_function("message number", family=STREAMS)
def ferror(fid: Any, clear: Any = None, *, nargout: int = 1) -> Any:
    """Why the last reading or seeking in a file failed, and a number that is 0 if it did not."""
    stream = stream_of("ferror", fid)
    message = stream.error
    if clear is not None and choice("ferror", clear, ["clear"]):
        stream.error = ""
    return first_outputs("ferror", nargout, message, -1.0 if message else 0.0)


@base_function("position", family=STREAMS)
def ftell(fid: Any) -> float:
    """The place in a file, in bytes from its start."""
    return float(stream_of("ftell", fid).file.tell())


@base_function("status", family=STREAMS)
def fseek(fid: Any, offset: Any, origin: Any) -> float:
    """Move by some bytes from ``"bof"``, ``"cof"`` or ``"eof"``. The result is -1 if that is outside the file."""
    stream = stream_of("fseek", fid)
    start = _ORIGINS[choice("fseek", origin, _ORIGINS)] if isinstance(origin, str) else to_integer(origin, "fseek")
    if start not in _ORIGINS.values():
        raise ArgumentError(f"fseek: the origin must be 'bof', 'cof' or 'eof', or -1, 0 or 1; got {start}.")
    place = to_integer(offset, "fseek: the offset") + (0, stream.file.tell(), stream.size)[start + 1]
    if not 0 <= place <= stream.size:
        stream.error = "Offset is bad - outside the file."
        return -1.0
    stream.partial_byte = stream.file.seek(place), np.zeros(0, np.uint8)
    return 0.0


@base_function("", family=STREAMS)
def frewind(fid: Any) -> None:
    """Go back to the start of a file."""
    fseek(fid, 0, "bof")
