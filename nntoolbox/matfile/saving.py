"""Writing variables to a MAT-file."""

import json
import zlib
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.replacing import replace_file
from nntoolbox.matfile import notes
from nntoolbox.matfile.elements import COMPRESSED, tag
from nntoolbox.matfile.encoding import Place, check_name, encode
from nntoolbox.matfile.limits import Budget
from nntoolbox.matfile.survey import Survey

_SAMPLE_BYTES = 1 << 15


def write_variables(file: Path, variables: dict[str, Any]) -> None:
    if notes.NOTES in variables:
        raise ArgumentError(f"save: the name {notes.NOTES} is reserved.")
    file = file if file.suffix else file.with_name(file.name + ".mat")
    try:
        replace_file(file, _chunks(variables))
    except FileFormatError as error:
        raise FileFormatError(f"save: cannot write {file}: {str(error).rstrip('.')}.") from None


def _chunks(variables: dict[str, Any]) -> list[bytes]:
    """The whole file. It is made before anything is written, and checked as `load` will check it."""
    budget, chunks, noted = Budget(), [], {}
    for name, value in variables.items():
        check_name(name, "a variable")
        try:
            data, note = encode(value, Place(name, name))
        except UnicodeError:
            raise ArgumentError(f"save: {name} holds text that is not valid Unicode.") from None
        chunks += _packed(data, budget)
        if note:
            noted[name] = note
    if noted:
        chunks += _packed(encode(json.dumps(noted, separators=(",", ":")), Place("", notes.NOTES))[0], budget)
    return [notes.header(len(variables) + bool(noted)), *chunks]


def _packed(data: bytes, budget: Budget) -> list[bytes]:
    Survey(data, "<", budget).check()
    packed = zlib.compress(data, _compression_level(data))
    return [tag(COMPRESSED, len(packed)), packed]


def _compression_level(data: bytes) -> int:
    """Measured numbers hardly shrink and are slow to try, so they get only zlib's checksum."""
    middle = len(data) // 2
    sample = data[max(middle - _SAMPLE_BYTES, 0) : middle + _SAMPLE_BYTES]
    return 1 if len(sample) == len(data) or len(zlib.compress(sample, 1)) < len(sample) / 2 else 0
