"""Reading a MAT-file's variables."""

import json
import struct
import zlib
from collections.abc import Callable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentTypeError, FileFormatError, ToolboxError, UnknownNameError, suggestion
from nntoolbox.matfile.checking import DamageError
from nntoolbox.matfile.decoding import Decoder
from nntoolbox.matfile.limits import Budget
from nntoolbox.matfile.notes import NOTES, Note, promised_variables
from nntoolbox.matfile.readers import HEADER_SIZE, Contents, read_raw
from nntoolbox.matfile.unreadable import Unreadable


class SavedVariables(dict[str, Any]):
    """A file's variables by name. Asking for one that could not be loaded raises the reason."""

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(f"there is no variable {name!r}.{_choices(name, list(self))}")
        value = super().__getitem__(name)
        return value.refuse() if isinstance(value, Unreadable) else value

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"there is no variable {name!r}.{_choices(name, list(self))}")
        return self[name]

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401


Variables = SavedVariables  # the name in older pickles


def read_variables(
    file: Path, names: tuple[str, ...], python_types: bool, to_strings: Callable[[Any], Any] | None = None
) -> SavedVariables:
    if not file.is_file() and (completed := file.with_name(file.name + ".mat")).is_file():
        file = completed
    if not all(isinstance(name, str) for name in names):
        raise ArgumentTypeError("load: give each variable's name as text, as in load('lab.mat', 'P', 'T').")
    budget = Budget()
    try:
        contents, notes = read_with_notes(file, names, budget)
    except FileFormatError as error:
        raise FileFormatError(f"load: cannot read {file}: {error}.") from None
    for name in names:
        if not any(fnmatchcase(found, name) for found in contents.names):
            raise UnknownNameError(f"load: {file} has no variable {name!r}.{_choices(name, contents.names)}")
    decoder, raw = Decoder(str(file), budget, python_types, to_strings), contents.values
    return SavedVariables({name: decoder.variable(raw.pop(name), notes.get(name, {}), name) for name in list(raw)})


def _choices(name: str, known: list[str]) -> str:
    return suggestion(str(name), known) or f" It holds: {', '.join(known[:30]) or 'nothing'}."


def read_with_notes(file: Path, names: tuple[str, ...], budget: Budget) -> tuple[Contents, dict[str, Note]]:
    """The named variables in their raw form, and the notes of them all. An error gives only its cause."""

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
        cause = "there is not enough memory. Name the variables that you need, as in load('lab.mat', 'net')"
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
    raise FileFormatError(str(cause))
