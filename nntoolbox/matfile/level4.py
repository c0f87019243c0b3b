"""Writing the MAT-files of MATLAB 4, which hold only matrices of doubles or of characters."""

import io
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.core.errors import ArgumentTypeError, FileFormatError
from nntoolbox.core.messages import worded
from nntoolbox.matfile.encoding import Location, encode
from nntoolbox.matfile.readers import raw_value

# The type, the rows, the columns, whether it is complex, and the length of the name.
_HEADER = struct.Struct("<5I")
# The bytes in a number, by the type's tens digit.
_WIDTHS = (8, 4, 4, 2, 2, 1)


def chunks(variables: Mapping[str, Any], old: Path | None) -> list[bytes]:
    stored = _split(old.read_bytes()) if old else {}
    return list((stored | {name: _matrix(name, value) for name, value in variables.items()}).values())


def _matrix(name: str, value: Any) -> bytes:
    from scipy.io import savemat

    raw = raw_value(encode(value, Location(name, name))[0])
    if raw.dtype == bool:
        raw = raw.astype(float)
    is_text = raw.dtype.kind == "U" and raw.ndim == 1 and max("".join(raw), default="") <= "\xff"
    if not is_text and not (raw.ndim == 2 and raw.dtype in (np.float64, np.complex128)):
        raise ArgumentTypeError(
            f"save: version 4 cannot hold {name}: it has only matrices of doubles and of Latin characters. "
            f"Leave out {worded('the version', '-v4')}."
        )
    file: Any = io.BytesIO()
    savemat(file, {name: raw}, format="4")
    return bytes(file.getvalue())


def _split(file: bytes) -> dict[str, bytes]:
    """The bytes of each variable of a file that `load` can read."""
    stored, start = {}, 0
    while start < len(file):
        kind, rows, columns, is_complex, length = _HEADER.unpack_from(file, start)
        if not 0 < length < 256:
            raise FileFormatError("it is big-endian, and nothing can be appended to such a file")
        numbers = start + _HEADER.size + length
        end = numbers + rows * columns * (1 + is_complex) * _WIDTHS[kind // 10 % 10]
        stored[file[numbers - length : numbers].rstrip(b"\0").decode("latin-1")], start = file[start:end], end
    return stored
