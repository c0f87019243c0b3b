"""The files of a command line as one program, and the command that would supply what a script lacks."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from nntoolbox.core.errors import ArgumentError
from nntoolbox.translator.inference.loading import variables_in_file
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import Folder, SourceFile, read
from nntoolbox.translator.syntax.tree import Assign, Index, Name, Node, Place, Text

File: TypeAlias = str | PathLike[str]
Files: TypeAlias = File | Sequence[File]

_DATA = (".mat", ".txt", ".dat", ".csv")
_UNDEFINED = re.compile(r"Undefined function or variable '(\w+)'")
_MAX_SEARCHED = 50_000_000  # bytes of MAT-files, which are read whole


def paths_of(files: Files) -> list[Path]:
    paths = [_existing(Path(file)) for file in ([files] if isinstance(files, str | PathLike) else files)]
    if not paths:
        raise ArgumentError("Name a script.")
    return paths


def _existing(path: Path) -> Path:
    path = next(filter(Path.exists, (Path(f"{path}{suffix}") for suffix in ("", ".m", ".mlx"))), path)
    if not path.is_file():
        raise FileNotFoundError(
            f"{path} is a folder. Name a script in it." if path.exists() else f"There is no file {path}."
        )
    return path


def opened(files: Files, encoding: str | None) -> tuple[SourceFile, Folder]:
    """The last file, which now starts by loading or running each of the others, and its folder."""
    *first, last = (Path(os.path.abspath(path)) for path in paths_of(files))
    folder = Folder(last.parent, encoding)
    for path in (*(path for path in first if path.suffix.lower() not in _DATA), last):
        if refusal := folder.open(path).refusal:
            raise ArgumentError(refusal)
    if last in first:
        raise ArgumentError(f"{last.name} is named twice. To repeat it, write a script that calls it in a loop.")
    source = folder.open(last)
    if first:
        call = [_statement(Name(source.main.place, source.main.name))] if source.main else []
        opening = [_statement(_use_of(path, last.parent, folder)) for path in first]
        source = folder.files[last] = replace(source, body=[*opening, *source.body, *call])
    return source, folder


def _statement(value: Node) -> Assign:
    return Assign(value.place, [], value, shown=True)


def _use_of(path: Path, home: Path, folder: Folder) -> Node:
    """The call that a user would type. A script in another folder runs there, as `run` has it."""
    place = Place(path.name, 0, 0)
    if path.parent == home and path.suffix.lower() not in _DATA:
        return Name(place, folder.named(path))
    name = Path(os.path.relpath(path, home)) if path.drive == home.drive else path
    command = "load" if path.suffix.lower() in _DATA else "run"
    return Index(place, Name(place, command), [Text(place, name.as_posix())])


def advice(command: str, files: Files, messages: Iterable[str], encoding: str | None) -> str:
    """A sentence with the command that supplies the undefined variable of the first message, or nothing.

    The other messages name further variables, which the same command supplies too if it can.
    """
    matches = list(map(_UNDEFINED.match, messages))
    if not (matches and matches[0]):
        return ""
    names, paths = list(dict.fromkeys(match[1] for match in matches if match)), paths_of(files)
    suppliers = {path: found & {*names} for path, found in _suppliers(paths, encoding)}
    chosen: dict[Path, set[str]] = {}
    for name in names:
        offers = [path for path in suppliers if name in suppliers[path]]
        if offers and not any(name in found for found in chosen.values()):
            best = max(offers, key=lambda path: len(suppliers[path]))
            chosen[best] = suppliers[best]
        if not chosen:
            return ""
    has_it = f" {next(iter(chosen)).name} has {names[0]}"
    if _starts_by_clearing(read(paths[-1], encoding)):
        return f"{has_it}, but {paths[-1].name} clears its variables. Load or call it after that."
    words = (str(path) for path in (*paths[:-1], *chosen, paths[-1]))
    quoted = (word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"' for word in words)
    return f"{has_it}. Try: nntoolbox {command} {' '.join(quoted)}"


def _starts_by_clearing(source: SourceFile) -> bool:
    usage = Usage.of(source.body, Folder(None))
    words = ([getattr(word, "value", "") for word in given] for name, given in usage.commands if name == "clear")
    return not usage.clears and any(found in ([], ["all"]) for found in words)


def _suppliers(paths: list[Path], encoding: str | None) -> Iterator[tuple[Path, set[str]]]:
    """The MAT-files and then the scripts beside the last file, each with the variables that it makes."""
    beside = [path for path in sorted(paths[-1].parent.iterdir()) if path.is_file() and path not in paths]
    left = _MAX_SEARCHED
    for path in (path for path in beside if path.suffix.lower() == ".mat"):
        if (size := path.stat().st_size) <= left:
            left -= size
            yield path, set(variables_in_file(path.parent, (path.name,)) or ())
    for path in (path for path in beside if path.suffix in (".m", ".mlx") and os.access(path, os.R_OK)):
        if not (source := read(path, encoding)).faults:
            yield path, set(Usage.of(source.body, Folder(None)).assigned)
