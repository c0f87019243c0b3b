"""`load`: the variables of a MAT-file."""

import json
import os
import struct
import zlib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentTypeError, FileFormatError, ToolboxError, UnknownNameError, suggestion
from nntoolbox.interchange.decoding import Decoder
from nntoolbox.interchange.limits import Budget
from nntoolbox.interchange.notes import NOTES, Note, promised_variables
from nntoolbox.interchange.readers import HEADER_SIZE, Contents, read_raw
from nntoolbox.interchange.survey import DamageError
from nntoolbox.interchange.unreadable import Unreadable


class Variables(dict[str, Any]):
    """A file's variables by name. Asking for one that could not be loaded raises the reason."""

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(f"there is no variable {name!r}.{_choices(name, list(self))}")
        value = super().__getitem__(name)
        return value.refuse() if isinstance(value, Unreadable) else value

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


def as_path(path: Any, function: str) -> Path:
    if not isinstance(path, str | os.PathLike) or not Path(path).name:
        found = repr(path) if isinstance(path, str) else type(path).__name__
        raise ArgumentTypeError(f"{function}: expected the name of a file, got {found}.")
    return Path(path).expanduser()


def load(path: str | os.PathLike[str], *names: str, python_types: bool = True) -> Variables:
    """Read a MAT-file of any version, with the networks in it ready to simulate and train.

    Nothing in the file is executed. A value that cannot be loaded, such as a function handle or a network with a
    function that the toolbox lacks, raises an error only when it is used.

    Parameters
    ----------
    path : str or path
        ``.mat`` may be left off.
    *names : str
        The variables to read, in which ``*`` matches anything. By default all are read.
    python_types : bool
        Whether lists, dicts, whole numbers and 1-D arrays that `save` wrote come back as such, or as MATLAB
        would see them.

    Returns
    -------
    dict
        By name: a float, bool or str for a single number or a row of text, an array for a matrix, and `Cell`,
        `Struct`, `StructArray`, `Network` or a training record, whose sample indices count from 0.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save(f"{folder}/lab.mat", P=np.eye(2), title="Lab 1")
    ...     saved = load(f"{folder}/lab.mat")
    >>> saved["title"], saved["P"].shape
    ('Lab 1', (2, 2))
    """
    file = as_path(path, "load")
    if not file.is_file() and (completed := file.with_name(file.name + ".mat")).is_file():
        file = completed
    if not all(isinstance(name, str) for name in names):
        raise ArgumentTypeError("load: give each variable's name as text, as in load('lab.mat', 'P', 'T').")
    budget = Budget()
    contents, notes = _read(file, names, budget)
    for name in names:
        if not any(fnmatchcase(found, name) for found in contents.names):
            raise UnknownNameError(f"load: {file} has no variable {name!r}.{_choices(name, contents.names)}")
    decoder, raw = Decoder(str(file), budget, python_types), contents.values
    return Variables({name: decoder.value(raw.pop(name), notes.get(name, {}), name) for name in list(raw)})


def _choices(name: str, known: list[str]) -> str:
    return suggestion(str(name), known) or f" It holds: {', '.join(known[:30]) or 'nothing'}."


def _read(file: Path, names: tuple[str, ...], budget: Budget) -> tuple[Contents, dict[str, Note]]:
    def wanted(name: str) -> bool:
        return not names or name == NOTES or any(fnmatchcase(name, pattern) for pattern in names)

    with file.open("rb") as stream:
        header = stream.read(HEADER_SIZE)
    try:
        promised = promised_variables(header)
        contents = read_raw(file, header, wanted, budget)
        if len(contents.names) < (promised or 0):
            raise FileFormatError(f"it is cut short: only {len(contents.names)} of its {promised} variables are there")
        notes = contents.values.pop(NOTES, None)
        contents = contents._replace(names=[name for name in contents.names if name != NOTES])
        # Once another program has saved the file, the notes may describe other values.
        return contents, {} if notes is None or promised is None else dict(json.loads(notes.item()))
    except ToolboxError as error:
        cause: object = error
    except MemoryError:
        cause = "there is not enough memory. Name the variables that you need, as in load(path, 'net')"
    except (
        zlib.error,
        struct.error,
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        RuntimeError,
        OSError,
    ) as error:
        cause = DamageError(error)
    raise FileFormatError(f"load: cannot read {file}: {cause}.")
