"""The commands for file names, folders and the search path."""

import os
import re
import tempfile
import uuid
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import base_function, find, port_helper
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import STRUCTS
from nntoolbox.core.messages import say, warn
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import choice, named_options, text_rows
from nntoolbox.matlab.base.dates import datestr, serial_day
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.elsewhere import Project
from nntoolbox.matlab.values import (
    String,
    cell_of,
    first_outputs,
    is_cell_or_strings,
    is_char,
    is_string,
    object_array,
    shape_of,
    strings_of,
    to_scalar,
)
from nntoolbox.plain.folders import SEARCH_PATH, fullfile_form, os_command, os_query
from nntoolbox.plain.forms import nothing
from nntoolbox.plain.seen import Held

filesep = base_function(name="filesep")(os.sep)
pathsep = base_function(name="pathsep")(os.pathsep)


@base_function("text")
def fileread(name: Any, *pairs: Any) -> str:
    """The whole text of a file. ``"Encoding", name`` may follow."""
    encoding = paths.named_encoding("fileread", named_options("fileread", pairs, Encoding="")["Encoding"])
    return paths.read_text(paths.to_read(name, "fileread"), encoding)


def _joined(parts: Sequence[Any]) -> str:
    joined = "/".join(filter(None, (paths.spelling(part, "fullfile") for part in parts)))
    # Two slashes at the start name another computer on Windows.
    return re.sub("(?<=.)/+", "/", joined).replace("/", filesep)


@base_function("name", plain=fullfile_form)
def fullfile(*parts: Any) -> Any:
    """A path from its parts, or one for each text of the parts that are cell arrays."""
    shapes = {shape_of(part) for part in parts if is_cell_or_strings(part)}
    if not shapes:
        return String(_joined(parts)) if any(map(is_string, parts)) else _joined(parts)
    if len(shapes - {(1, 1)}) > 1:
        raise ArgumentError("fullfile: the cell arrays must have one size.")
    rows, columns = shape = next(iter(shapes - {(1, 1)}), (1, 1))
    texts = [text_rows(part, "fullfile: each part") for part in parts]
    names = [_joined([text[k % len(text)] for text in texts]) for k in range(rows * columns)]
    return strings_of(names, shape) if any(map(is_string, parts)) else cell_of(names, shape)


@base_function("folder name extension")
def fileparts(name: Any, *, nargout: int = 1) -> Any:
    """The folder, the name and the extension of a path."""
    folder, last = os.path.split(paths.spelling(name, "fileparts"))
    stem, dot, extension = last.rpartition(".") if "." in last else (last, "", "")
    parts = folder, stem, dot + extension
    return first_outputs("fileparts", nargout, *(map(String, parts) if is_string(name) else parts))


@base_function("folder", plain=os_query("getcwd", Held.TEXT))
def pwd() -> str:
    """The current folder."""
    return os.getcwd()


@port_helper()
def in_project(name: str) -> str:
    """The full path of a file that is named from the folder in which the script started."""
    return os.path.normpath(current()[Project].roots[0] / name)


def _is_missing(folder: Any = ".") -> bool:
    return not paths.is_folder(paths.resolved(folder, "cd"))


@base_function(
    "before", returns=0, changes_path=True, plain=paths.unless_foreign(os_command("chdir")), study=_is_missing
)
def cd(folder: Any = None, *, nargout: int = 0) -> str | None:
    """Change the current folder; the output is the one that was left."""
    before = pwd()
    if folder is not None:
        if not (paths.spelling(folder, "cd") and paths.is_folder(path := paths.to_folder(folder, "cd"))):
            raise FileNotFoundError(f"cd: there is no folder {str(folder)!r}.")
        project = current()[Project]
        project.start = project.start or Path(before)
        is_guess = _is_missing(folder)
        os.chdir(path)
        if is_guess or path.is_absolute() or Path.cwd() == project.start:
            project.guess = str(folder) if is_guess and Path.cwd() != project.start else ""
    return first_outputs("cd", nargout, before) if nargout or folder is None else None


@base_function("status message identifier", returns=0, plain=os_command("makedirs", "exist_ok=True"), writes=True)
def mkdir(*parts: Any, nargout: int = 0) -> Any:
    """Make a folder, and those above it. If its status is asked for, a failure is no error."""
    path = paths.resolved(_joined(parts), "mkdir")
    note = ("Directory already exists.", "MATLAB:MKDIR:DirectoryExists") if paths.is_folder(path) else ("", "")
    try:
        paths.make_folder(path)
    except OSError as problem:
        if not nargout:
            raise
        return first_outputs("mkdir", nargout, False, problem.strerror, "MATLAB:MKDIR:OSError")
    return first_outputs("mkdir", nargout, True, *note) if nargout else None


@base_function("folder")
def tempdir() -> str:
    """The folder for temporary files."""
    return tempfile.gettempdir() + filesep


@base_function("name")
def tempname(folder: Any = None) -> str:
    """An unused name in a folder, by default that for temporary files."""
    return _joined([tempdir() if folder is None else folder, f"tp{uuid.uuid4().hex}"])


def _listed(path: Path, name: str) -> Struct:
    found, is_folder = paths.status(path / name), paths.is_folder(path / name)
    day = serial_day(datetime.fromtimestamp(found.st_mtime if found else 0))
    fields = {"name": name, "folder": str(path.resolve()), "date": datestr(day, 0)}
    return Struct(fields, bytes=float(found.st_size if found and not is_folder else 0), isdir=is_folder, datenum=day)


def _tree(folder: Path) -> Iterator[Path]:
    """A folder and those below it. Links are not followed, since they may lead back."""
    yield folder
    for below in (folder / name for name in paths.entries(folder)):
        if paths.is_folder(below) and below.resolve() == folder.resolve() / below.name:
            yield from _tree(below)


def _folders_matching(pattern: Path) -> list[Path]:
    if "*" not in str(pattern):
        return [pattern]
    above = _folders_matching(pattern.parent)
    if pattern.name == "**":
        return [below for folder in above for below in _tree(folder)]
    return [x for folder in above for x in paths.matching(folder / pattern.name, True) if paths.is_folder(x)]


def _as_asked(folder: Path, listed: Path, asked: Path) -> str:
    """A folder in a stand-in, under the script's own name for it, so that what is listed is not deleted there."""
    while not folder.is_relative_to(listed):
        listed, asked = listed.parent, asked.parent
    return str(asked / folder.relative_to(listed))


@base_function("listing", STRUCTS, returns=0)
def dir(name: Any = ".", *, nargout: int = 0) -> Any:
    """List a folder, or what fits a name with ``*``, or ``**`` for any depth. The output is a column of structs."""
    asked = paths.resolved(name, "dir")
    path = listed = paths.to_list(name, "dir") if paths.spelling(name, "dir") else asked
    if paths.is_folder(path) or path.name == "**":
        path /= "*"
    folders = filter(paths.is_folder, _folders_matching(path.parent))
    dots = [".", ".."] if path.name in ("*", "*.*") else []
    found = [
        (folder, entry)
        for folder in folders
        for entry in (*dots, *(x.name for x in paths.matching(folder / ("*" if dots else path.name), True)))
    ]
    if not nargout:
        say("\n".join(["", *(entry for _, entry in found), ""]))
        return None
    listing = [_listed(*entry) for entry in found]
    for entry, (folder, _) in zip(listing, found if listed != asked else (), strict=False):
        entry.folder = _as_asked(folder, listed, asked)
    structs = listing[0] if len(listing) == 1 else StructArray.from_objects(object_array(listing, (-1, 1)))
    return first_outputs("dir", nargout, structs)


@base_function("")
def ls(name: Any = ".") -> None:
    """Print what `dir` lists."""
    dir(name)


@base_function("folders")
def genpath(folder: Any) -> str:
    """A folder and all those below it, as one text for `addpath`."""
    top = paths.to_folder(folder, "genpath")
    found = (below for below in _tree(top) if paths.is_folder(below))
    return "".join(
        f"{below}{pathsep}"
        for below in found
        if not any(name == "private" or name[0] in ".@+" for name in below.relative_to(top).parts)
    )


def _folders(function: str, lists: Sequence[Any]) -> list[Path]:
    texts = [paths.spelling(text, function) for text in lists]
    names = [name for text in texts for name in re.findall(r"(?:[A-Za-z]:(?=/))?[^:;]+", text)]
    return list(dict.fromkeys(paths.to_folder(name, function).resolve() for name in names))


def _is_flag(argument: Any) -> bool:
    return (
        argument.startswith("-") if isinstance(argument, str) else not (is_char(argument) or isinstance(argument, Path))
    )


@base_function("before", returns=0, changes_path=True, plain=nothing, family=SEARCH_PATH)
def addpath(*folders: Any, nargout: int = 0) -> str | None:
    """Look for files in these folders too: first, or with ``"-end"`` last. The output is the path as it was."""
    flags = [x if isinstance(x, str) else "-end" if to_scalar(x) else "-begin" for x in filter(_is_flag, folders)]
    at_end = "-end" in [choice("addpath", flag, ("-begin", "-end", "-frozen")) for flag in flags]
    named, path = _folders("addpath", [x for x in folders if not _is_flag(x)]), current().path
    before, added = pathsep.join(map(str, path)), list(filter(paths.is_folder, named))
    for folder in named:
        if folder not in added:
            warn(f"addpath: there is no folder {str(folder)!r}.", "MATLAB:mpath:nameNonexistentOrNotADirectory")
    others = [folder for folder in path if folder not in added]
    path[:] = others + added if at_end else added + others
    return first_outputs("addpath", nargout, before) if nargout else None


@base_function("", changes_path=True)
def rmpath(*folders: Any) -> None:
    """Stop looking for files in these folders."""
    path = current().path
    for folder in _folders("rmpath", folders):
        if folder in path:
            path.remove(folder)
        else:
            warn(f"rmpath: {str(folder)!r} is not on the path.", "MATLAB:rmpath:DirNotFound")


@base_function("name")
def which(name: Any) -> str:
    """The full path of a file, a note for a function that is built in, or empty text."""
    if found := paths.search(name, "which", ("", ".m")):
        return str(found.resolve())
    return f"built-in ({name})" if find(paths.spelling(name, "which")) else ""
