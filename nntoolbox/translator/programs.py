"""The files of a command line as one program."""

import os
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from nntoolbox.core.errors import ArgumentError
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import Assign, Index, Name, Node, Place, Text

File: TypeAlias = str | PathLike[str]
Files: TypeAlias = File | Sequence[File]

DATA_SUFFIXES = (".mat", ".txt", ".dat", ".csv")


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
    for path in (*(path for path in first if path.suffix.lower() not in DATA_SUFFIXES), last):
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
    if path.parent == home and path.suffix.lower() not in DATA_SUFFIXES:
        return Name(place, folder.named(path))
    name = Path(os.path.relpath(path, home)) if path.drive == home.drive else path
    command = "load" if path.suffix.lower() in DATA_SUFFIXES else "run"
    return Index(place, Name(place, command), [Text(place, name.as_posix())])
