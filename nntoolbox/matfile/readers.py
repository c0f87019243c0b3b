"""A MAT-file's variables in the raw form that SciPy and mat-io give them."""

import io
import os
import re
import struct
import warnings
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core.errors import FileFormatError
from nntoolbox.core.messages import worded
from nntoolbox.matfile.checking import DamageError, TagChecker
from nntoolbox.matfile.elements import COMPRESSED, MATRIX, tag
from nntoolbox.matfile.limits import Budget

Wanted: TypeAlias = Callable[[str], bool]

HEADER_SIZE = 128
INSTALL_HINT = "needs the files extra: pip install mat-io"

_FORMS = {b"\0\1IM": "<", b"\1\0MI": ">", b"\0\2IM": "hdf5", b"\2\0MI": "hdf5"}
_PLAIN_HEADER = b"MATLAB 5.0 MAT-file".ljust(124) + b"\0\1IM"
_NAME_BYTES = 512


class Contents(NamedTuple):
    """What a file holds. A variable that its reader failed on has the error for a value."""

    names: list[str]
    values: dict[str, Any]


def read_raw(path: Path, header: bytes, wanted: Wanted, budget: Budget, raw_objects: bool = False) -> Contents:
    """With `raw_objects`, a table or the like keeps its properties, and does not become a value of pandas."""
    form = _FORMS.get(header[124:])
    # The readers warn of parts that they skip; here such a part becomes an error where it is used.
    with warnings.catch_warnings(action="ignore"):
        if _is_level_4(header):
            return _read_level_4(path, wanted, budget)
        if form == "hdf5":
            return _read_hdf5(path, wanted, budget, raw_objects)
        if form:
            return _read_level_5(path, header, form, wanted, budget, raw_objects)
    raise FileFormatError(_what_else(header))


def file_version(path: Path) -> str:
    """Which of "4", "7" and "7.3" a file that `load` can read is. Version 6 looks like 7."""
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
    if _is_level_4(header):
        return "4"
    if _FORMS[header[124:]] == ">":
        raise FileFormatError("it is big-endian, and nothing can be appended to such a file")
    return "7.3" if _FORMS[header[124:]] == "hdf5" else "7"


def stored_elements(path: Path) -> dict[str, bytes]:
    """The bytes of each variable of a little-endian MAT 5 file, as they lie there."""
    with path.open("rb") as file:
        return {stored.name: stored.element(file) for stored in list(_directory(file, "<"))}


def raw_value(element: bytes, budget: Budget | None = None) -> Any:
    """The raw form of one value as `save` encodes it."""
    with warnings.catch_warnings(action="ignore"):
        value = _read_variable(element, _PLAIN_HEADER, "<", budget or Budget())[0]
    if isinstance(value, Exception):
        raise FileFormatError(str(value))
    return value


def _is_level_4(header: bytes) -> bool:
    """MATLAB 4's files have no mark, but start with a type, two sizes, a flag and the length of a name."""
    starts = [struct.unpack_from(order + "5I", header.ljust(20, b"\xff")) for order in "<>"]
    return any(kind < 5000 and is_complex < 2 and 1 < length < 256 for kind, _, _, is_complex, length in starts)


def _what_else(header: bytes) -> str:
    if not header:
        return "it is empty"
    if header.startswith(b"MATLAB") and len(header) < HEADER_SIZE:
        return "it is cut short"
    if header.startswith((b"# Created by Octave", b"Octave-1", b"\x89HDF")):
        return "it is not a MAT-file, but may be in a format of Octave's. There, load it and save it with save -v7"
    if re.fullmatch(rb"[-+.,\deE\s]+", header):
        reader = worded("numpy.loadtxt or nntoolbox.matlab.load", "load -ascii")
        return f"it is not a MAT-file but numbers as text. Read it with {reader}"
    if header.startswith(b"version https://git-lfs"):
        return "it is only a Git LFS pointer. Get the file itself with git lfs pull"
    start = repr(header[:20])
    return f"it is not a MAT-file; it starts with {worded(start, start.removeprefix('b'))}"


def _loadmat(file: bytes, **options: Any) -> dict[str, Any]:
    from scipy.io import loadmat

    stream: Any = io.BytesIO(file)
    return dict(loadmat(stream, **options))


def _read_level_4(path: Path, wanted: Wanted, budget: Budget) -> Contents:
    budget.spend(path.stat().st_size)
    try:
        found = _loadmat(path.read_bytes())
    except Exception:
        raise FileFormatError("it is not a MAT-file, or is a damaged one of MATLAB 4") from None
    if not all(name.isidentifier() for name in found) or not found:
        raise FileFormatError("it is not a MAT-file")
    # Every number of MATLAB 4 is a double, however it is stored.
    doubles = {name: value.astype(float) for name, value in found.items() if value.dtype.kind in "iuf"}
    return Contents(list(found), {name: value for name, value in (found | doubles).items() if wanted(name)})


class _Stored(NamedTuple):
    """Where one variable of a MAT 5 file lies."""

    name: str
    start: int
    length: int
    compressed: bool
    expanded_length: int
    least_memory: int

    def element(self, file: BinaryIO) -> bytes:
        file.seek(self.start)
        data = file.read(self.length)
        return tag(COMPRESSED, self.length) + data if self.compressed else data

    def read(self, file: BinaryIO) -> bytes:
        file.seek(self.start)
        if not self.compressed:
            return file.read(self.length)
        # Some writers understate the length by a little padding.
        inflater = zlib.decompressobj()
        data = inflater.decompress(file.read(self.length), self.expanded_length + 4096)
        if not inflater.eof and len(data) != self.expanded_length:
            raise DamageError(f"{self.name} is not as long as it claims")
        return data


def _directory(file: BinaryIO, order: str) -> Iterator[_Stored]:
    at, end = HEADER_SIZE, file.seek(0, os.SEEK_END)
    while at < end:
        file.seek(at)
        head = file.read(8 + 8 * _NAME_BYTES)
        kind, length = struct.unpack_from(order + "II", head.ljust(8, b"\xff"))
        if len(head) >= 8 and kind not in (MATRIX, COMPRESSED):
            raise DamageError(f"no variable starts at byte {at}")
        if at + 8 + length > end:
            raise FileFormatError(f"it is cut short: it ends after {end:,} bytes, within a variable")
        skip = 8 if kind == COMPRESSED else 0
        if skip:
            head = zlib.decompressobj().decompress(head[8 : 8 + length], _NAME_BYTES)
        expanded_length = 8 + struct.unpack_from(order + "II", head)[1]
        name, size = TagChecker(head, order, Budget()).outline()
        yield _Stored(name, at + skip, 8 + length - skip, bool(skip), expanded_length, max(size, expanded_length))
        at += 8 + length


def _read_level_5(path: Path, header: bytes, order: str, wanted: Wanted, budget: Budget, raw_objects: bool) -> Contents:
    values, beyond_scipy = {}, []
    with path.open("rb") as file:
        directory = list(_directory(file, order))
        chosen = [stored for stored in directory if stored.name and wanted(stored.name)]
        Budget().spend(sum(stored.least_memory for stored in chosen), len(chosen))
        for stored in chosen:
            values[stored.name], is_whole = _read_variable(stored.read(file), header, order, budget)
            beyond_scipy += [] if is_whole else [stored.name]
        if beyond_scipy and has_matio():
            for stored in directory:
                if not stored.name:
                    budget.spend(stored.expanded_length)
                    TagChecker(stored.read(file), order, budget).check_subsystem()
            values |= _with_matio(path, beyond_scipy, raw_objects)
    return Contents([stored.name for stored in directory if stored.name], values)


def _read_variable(data: bytes, header: bytes, order: str, budget: Budget) -> tuple[Any, bool]:
    """A variable's raw value, and whether mat-io could add nothing to it."""
    checker = TagChecker(data, order, budget)
    try:
        checker.check()
    except DamageError as error:
        return error, True
    if (numbers := checker.plain_numbers()) is not None:
        return numbers, True
    value = _with_scipy(header + data, order, checker.has_complex)
    return value, not (checker.has_objects or isinstance(value, Exception | str))


def _with_scipy(file: bytes, order: str, has_complex: bool) -> Any:
    """The one variable of a file."""

    def read(mat_dtype: bool) -> Any:
        codec = "utf-16-le" if order == "<" else "utf-16-be"
        return list(_loadmat(file, mat_dtype=mat_dtype, uint16_codec=codec).values())[-1]

    try:
        return _with_imaginary_parts(read(True), read(False)) if has_complex else read(True)
    except Exception as error:
        return error


def _with_imaginary_parts(typed: Any, stored: Any) -> Any:
    """SciPy gives either the classes of numbers (``mat_dtype``) or their imaginary parts: join the two readings."""
    if stored.dtype.kind == "c":
        return stored.astype(np.complex64 if typed.dtype in (np.float32, np.complex64) else complex)
    if stored.dtype.hasobject:
        for field in stored.dtype.names or [...]:
            for place, item in np.ndenumerate(stored[field]):
                if hasattr(item, "dtype"):
                    typed[field][place] = _with_imaginary_parts(typed[field][place], item)
    return typed


def has_matio() -> bool:
    try:
        import matio  # noqa: F401
    except ImportError:
        return False
    return True


def _with_matio(path: Path, names: list[str], raw_objects: bool) -> dict[str, Any]:
    from matio import load_from_mat

    try:
        found = load_from_mat(path, variable_names=list(names), raw_data=raw_objects, spmatrix=False)
        return {name: found[name] for name in names}
    except Exception as error:
        if len(names) == 1:
            return {names[0]: error}
    return {name: _with_matio(path, [name], raw_objects)[name] for name in names}


def strings_in(raw: Any) -> Any:
    """The texts of a string object that was left raw."""
    from matio.utils.converters.matstring import mat_to_string

    return mat_to_string(raw.properties, "<")


def _read_hdf5(path: Path, wanted: Wanted, budget: Budget, raw_objects: bool) -> Contents:
    if not has_matio():
        raise FileFormatError(f"it was saved with -v7.3, which {INSTALL_HINT}")
    from nntoolbox.matfile.hdf5_checking import check_hdf5

    names = check_hdf5(path, wanted, budget)
    chosen = list(filter(wanted, names))
    return Contents(names, _with_matio(path, chosen, raw_objects) if chosen else {})
