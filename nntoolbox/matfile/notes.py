"""What a saved file says about itself, beyond what any MAT-file can.

Its header gives the format version and the number of variables. MATLAB has no lists, whole numbers or 1-D arrays,
so where a value was one of those, a further variable holds a note of it, as JSON. A note has a ``type``, maybe a
``shape`` and ``dtype``, and the notes of its ``parts`` by field name or cell number. A network's note has what
MATLAB's 41 fields have no room for. Other programs can ignore all of it.
"""

import math
import re
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.errors import FileFormatError
from nntoolbox.matfile.limits import Budget

Note: TypeAlias = dict[str, Any]

FORMAT = 2
NOTES = "nntoolbox_types"

_PYTHON_TYPES = ("none", "int", "dict", "array", "scalar", "list", "tuple", "range")
_DTYPE = re.compile(r"[<>|]([biufcU]\d+|O)")


def header(count: int, subsystem_start: int = 0, is_hdf5: bool = False) -> bytes:
    """The text that starts a file, followed by the marks of a little-endian MAT-file."""
    version, mark = ("7.3", b"\0\2IM") if is_hdf5 else ("5.0", b"\0\1IM")
    text = f"MATLAB {version} MAT-file, nntoolbox format {FORMAT}, {count} variables"
    return text.encode().ljust(116) + subsystem_start.to_bytes(8, "little") + mark


def promised_variables(first_bytes: bytes) -> int | None:
    """How many variables `save` wrote, or None if another program wrote the file."""
    found = re.match(rb"MATLAB \d\.\d MAT-file, nntoolbox format (\d+)(?:, (\d+) variables)?", first_bytes)
    if not found:
        return None
    check_format(int(found[1]))
    return int(found[2] or 0)


def check_format(version: float) -> None:
    if version > FORMAT:
        raise FileFormatError(f"it has format {version:g}, and this nntoolbox reads up to {FORMAT}. Upgrade nntoolbox")


def without_python_types(note: Note) -> Note:
    """What is left of a note for a script, in which a whole number or a list is only how a double is held."""
    own = {} if note.get("type") in _PYTHON_TYPES else {key: item for key, item in note.items() if key != "parts"}
    parts = {key: left for key, part in note.get("parts", {}).items() if (left := without_python_types(part))}
    return own | {"parts": parts} if parts else own


def restored(value: Any, note: Note) -> Any:
    """A value as MATLAB has it, turned back into what Python saved."""
    match note.get("type"):
        case "none":
            return None
        case "int":
            return int(np.asarray(value).item())
        case "text":
            return note["value"]
        case "dict":
            return dict(vars(value))
        case "array":
            return _array(value, note)
        case "scalar":
            return _array(value, note)[()]
        case "list":
            return _array(value, note).tolist()
        case "tuple":
            return tuple(_array(value, note).tolist())
        case "range":
            return range(*note["value"])
    return value


def _array(value: Any, note: Note) -> Any:
    if not _DTYPE.fullmatch(note["dtype"]):
        raise ValueError(f"a note names the type {note['dtype']}")
    Budget().spend(np.dtype(note["dtype"]).itemsize * math.prod(note["shape"]))
    if isinstance(value, Cell):
        array = np.fromiter(value, dtype=object, count=len(value))
    else:
        array = np.asarray(list(value) if isinstance(value, str) else value)
    return array.reshape(note["shape"]).astype(note["dtype"], copy=False)
