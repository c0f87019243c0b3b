"""Writing variables to a MAT-file. The whole file is made before any of it is written."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.replacing import replace_file
from nntoolbox.core.workspace import current
from nntoolbox.matfile import level4
from nntoolbox.matfile.checking import TagChecker
from nntoolbox.matfile.elements import COMPRESSED, tag
from nntoolbox.matfile.encoding import Location, check_name, encode
from nntoolbox.matfile.limits import Budget
from nntoolbox.matfile.loading import read_with_notes
from nntoolbox.matfile.notes import NOTES, Note, header, without_python_types
from nntoolbox.matfile.readers import INSTALL_HINT, file_version, has_matio, stored_elements

VERSIONS = ("4", "6", "7", "7.3")

_SAMPLE_BYTES = 1 << 15


def write_variables(file: Path, variables: Mapping[str, Any], version: str, append: bool, compress: bool) -> None:
    if version not in VERSIONS:
        raise ArgumentError(f"save: the version must be one of {', '.join(VERSIONS)}; got {version!r}.")
    if NOTES in variables:
        raise ArgumentError(f"save: the name {NOTES} is reserved.")
    for name in variables:
        check_name(name, "a variable")
    old = file if append and file.is_file() and file.stat().st_size else None
    try:
        replace_file(file, _chunks(variables, old, version, compress))
    except FileFormatError as error:
        raise FileFormatError(f"save: cannot write {file}: {str(error).rstrip('.')}.") from None


def _chunks(variables: Mapping[str, Any], old: Path | None, version: str, compress: bool) -> list[bytes]:
    notes: dict[str, Note] = {}
    if old:
        notes = read_with_notes(old, (NOTES,), Budget())[1]
        version = _appended_version(file_version(old), version)
    if version == "4":
        return level4.chunks(variables, old)
    encoded = _encoded(variables, notes, version)
    if version == "7.3":
        return _hdf5_chunks(encoded, old, compress)
    return _level_5_chunks(encoded, old, compress and version == "7")


def _appended_version(found: str, asked: str) -> str:
    """A file keeps its version. Versions 6 and 7 share one container, so either can be added to it."""
    if asked == "7":
        return found
    if asked != found and (asked, found) != ("6", "7"):
        raise FileFormatError(f"it is not of version {asked}, and -append cannot change that. Leave out -v{asked}")
    return asked


def _encoded(variables: Mapping[str, Any], old_notes: dict[str, Note], version: str) -> dict[str, bytes]:
    """Each variable, and then the notes, as a MAT 5 element that is checked as `load` will check it."""
    encoded, notes = {}, {name: note for name, note in old_notes.items() if name not in variables}
    for name, value in variables.items():
        try:
            encoded[name], note = encode(value, Location(name, name, has_unicode=version != "6"))
        except UnicodeError:
            raise ArgumentError(f"save: {name} holds text that is not valid Unicode.") from None
        if note := without_python_types(note) if current().is_script else note:
            notes[name] = note
    if notes:
        text = json.dumps(notes, separators=(",", ":"))
        encoded[NOTES] = encode(text, Location("", NOTES, has_unicode=version != "6"))[0]
    budget = Budget()
    for data in encoded.values():
        TagChecker(data, "<", budget).check()
    return encoded


def _level_5_chunks(encoded: dict[str, bytes], old: Path | None, compress: bool) -> list[bytes]:
    stored = stored_elements(old) if old else {}
    stored.pop(NOTES, None)
    # A nameless element holds the contents of MATLAB's objects and handles. The header says where it starts.
    subsystem = stored.pop("", b"")
    stored |= {name: _compressed(data) if compress else data for name, data in encoded.items()}
    start = len(header(0)) + sum(map(len, stored.values())) if subsystem else 0
    return [header(len(stored), start), *stored.values(), subsystem]


def _hdf5_chunks(encoded: dict[str, bytes], old: Path | None, compress: bool) -> list[bytes]:
    if not has_matio():
        raise FileFormatError(f"version 7.3 {INSTALL_HINT}. Or leave out -v7.3")
    from nntoolbox.matfile.hdf5_writing import hdf5_file

    return [hdf5_file(encoded, old, compress)]


def _compressed(data: bytes) -> bytes:
    packed = zlib.compress(data, _compression_level(data))
    return tag(COMPRESSED, len(packed)) + packed


def _compression_level(data: bytes) -> int:
    """Measured numbers hardly shrink and are slow to try, so they get only zlib's checksum."""
    middle = len(data) // 2
    sample = data[max(middle - _SAMPLE_BYTES, 0) : middle + _SAMPLE_BYTES]
    return 1 if len(sample) == len(data) or len(zlib.compress(sample, 1)) < len(sample) / 2 else 0
