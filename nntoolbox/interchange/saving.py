"""`save`: variables to a MAT-file."""

import io
import json
import os
import struct
import zlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, FileFormatError
from nntoolbox.interchange import notes
from nntoolbox.interchange.encoding import check_name, encode
from nntoolbox.interchange.limits import Budget
from nntoolbox.interchange.loading import as_path
from nntoolbox.interchange.readers import HEADER_SIZE
from nntoolbox.interchange.replacing import replace_file
from nntoolbox.interchange.survey import COMPRESSED, Survey

_SAMPLE_BYTES = 1 << 15


def save(path: str | os.PathLike[str], /, *unnamed: Any, **variables: Any) -> None:
    """Write variables to a MAT-file that `load` reads back exactly, and that SciPy and Octave open.

    Networks take the layout of the toolbox's version 8. If anything fails, a file that was there stays as it was.

    Parameters
    ----------
    path : str or path
        ``.mat`` is added to a name without an extension.
    **variables
        Networks, training records, numbers, arrays, text, cells, structs, lists and dicts, nested as you like.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(f"{folder}/lab.mat", sizes=[3, 1], rate=0.1)
    ...     load(f"{folder}/lab.mat")
    {'sizes': [3, 1], 'rate': 0.1}
    """
    file = as_path(path, "save")
    if unnamed:
        raise ArgumentTypeError("save: give each variable with its name, as in save('lab.mat', net=net, P=P).")
    if notes.NOTES in variables:
        raise ArgumentError(f"save: the name {notes.NOTES} is reserved.")
    file = file if file.suffix else file.with_name(file.name + ".mat")
    try:
        replace_file(file, _chunks(_encoded(variables)))
    except FileFormatError as error:
        raise FileFormatError(f"save: cannot write {file}: {str(error).rstrip('.')}.") from None


def _encoded(variables: dict[str, Any]) -> dict[str, Any]:
    arrays, noted = {}, {}
    for name, value in variables.items():
        check_name(name, "a variable")
        arrays[name], note = encode(value, name)
        if note:
            noted[name] = note
    return arrays | ({notes.NOTES: np.array([json.dumps(noted, separators=(",", ":"))])} if noted else {})


def _chunks(arrays: dict[str, Any]) -> Iterator[bytes]:
    yield notes.header(len(arrays)) + bytes(8) + struct.pack("=HH", 0x0100, 0x4D49)
    budget = Budget()
    for name, array in arrays.items():
        data = _serialised(name, array)
        Survey(data, "=", budget).check()
        packed = zlib.compress(data, _compression_level(data))
        yield struct.pack("=II", COMPRESSED, len(packed))
        yield packed


def _serialised(name: str, array: Any) -> bytes:
    from scipy.io import savemat

    if isinstance(array, np.ndarray):
        Budget().spend(array.nbytes)
    stream: Any = io.BytesIO()
    try:
        savemat(stream, {name: array}, long_field_names=True)
    except UnicodeError:
        raise FileFormatError(f"{name} holds text that is not valid Unicode") from None
    return bytes(stream.getbuffer()[HEADER_SIZE:])


def _compression_level(data: bytes) -> int:
    """Measured numbers hardly shrink and are slow to try, so they get only zlib's checksum."""
    middle = len(data) // 2
    sample = data[max(middle - _SAMPLE_BYTES, 0) : middle + _SAMPLE_BYTES]
    return 1 if len(sample) == len(data) or len(zlib.compress(sample, 1)) < len(sample) / 2 else 0
