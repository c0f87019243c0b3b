"""Reading a MAT-file's variables."""

import json
import struct
import zlib
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from nntoolbox.core.errors import ArgumentTypeError, FileFormatError, ToolboxError, UnknownNameError, suggestion
from nntoolbox.exampledata import example_file
from nntoolbox.exampledata.missing import why_missing
from nntoolbox.matfile.checking import DamageError
from nntoolbox.matfile.decoding import Decoder
from nntoolbox.matfile.limits import Budget
from nntoolbox.matfile.notes import NOTES, Note, promised_variables
from nntoolbox.matfile.objects import Makers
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


def variables_of(file: Path, names: tuple[str, ...], python_types: bool) -> SavedVariables:
    """Those of a file, or else of the example data of its name."""
    if not all(isinstance(name, str) for name in names):
        raise ArgumentTypeError("load: give each variable's name as text, as in load('lab.mat', 'P', 'T').")
    if found := next(filter(Path.is_file, (file, file.with_name(file.name + ".mat"))), None):
        return read_variables(found, names, python_types)
    if example := example_file(str(file)):
        variables = example()
        _check_names(file, names, list(variables))
        return SavedVariables({name: value for name, value in variables.items() if _is_among(name, names)})
    if reason := why_missing(str(file)):
        raise FileNotFoundError(f"load: {reason}")
    return read_variables(file, names, python_types)


def _is_among(name: str, patterns: tuple[str, ...]) -> bool:
    return not patterns or any(fnmatchcase(name, pattern) for pattern in patterns)


def _check_names(file: Path, names: tuple[str, ...], known: list[str]) -> None:
    for name in names:
        if not any(fnmatchcase(found, name) for found in known):
            raise UnknownNameError(f"load: {file} has no variable {name!r}.{_choices(name, known)}")


def read_variables(
    file: Path, names: tuple[str, ...], python_types: bool, makers: Makers | None = None
) -> SavedVariables:
    budget = Budget()
    try:
        contents, notes = read_with_notes(file, names, budget, bool(makers))
    except FileFormatError as error:
        raise FileFormatError(f"load: cannot read {file}: {error}.") from None
    _check_names(file, names, contents.names)
    decoder, raw = Decoder(str(file), budget, python_types, makers or {}), contents.values
    return SavedVariables({name: decoder.variable(raw.pop(name), notes.get(name, {}), name) for name in list(raw)})


def variable_names(file: Path) -> list[str]:
    """The names in a file, without decoding its values."""
    return read_with_notes(file, (NOTES,), Budget())[0].names


def _choices(name: str, known: list[str]) -> str:
    return suggestion(str(name), known) or f" It holds: {', '.join(known[:30]) or 'nothing'}."


def read_with_notes(
    file: Path, names: tuple[str, ...], budget: Budget, raw_objects: bool = False
) -> tuple[Contents, dict[str, Note]]:
    """The named variables in their raw form, and the notes of them all. An error gives only its cause."""

    def wanted(name: str) -> bool:
        return name == NOTES or _is_among(name, names)

    with file.open("rb") as stream:
        header = stream.read(HEADER_SIZE)
    try:
        promised = promised_variables(header)
        contents = read_raw(file, header, wanted, budget, raw_objects)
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
