"""File names and folders. Names written on Windows work: backslashes, and letters in the wrong case."""

import fnmatch
import os
import re
import tempfile
import uuid
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, suggestion
from nntoolbox.core.kinds import STRUCTS
from nntoolbox.core.messages import warn
from nntoolbox.core.replacing import replace_file
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.base.times import datestr, serial_day
from nntoolbox.matlab.values import first_outputs, object_array, to_text

filesep = base_function(name="filesep")(os.sep)
pathsep = base_function(name="pathsep")(os.pathsep)

_added_folders: list[Path] = []


def _spelling(name: Any, function: str) -> str:
    return to_text(name, f"{function}: the file name").replace("\\", "/")


def _entries(folder: Path) -> list[str]:
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


def resolved(name: Any, function: str) -> Path:
    """The path as it is spelt on the disk, as far as it exists."""
    found = Path()
    for part in Path(os.path.expanduser(_spelling(name, function))).parts:
        others = [] if os.path.lexists(found / part) else [x for x in _entries(found) if x.lower() == part.lower()]
        if len(others) > 1:
            raise ArgumentError(f"{function}: {part!r} could be {' or '.join(others)}. Write it in its own case.")
        found /= others[0] if others else part
    return found


def search(name: Any, function: str, suffixes: Sequence[str] = ("",)) -> Path | None:
    """The file of this name, with the first suffix that fits, here or in a folder that `addpath` added."""
    text = _spelling(name, function)
    places = (
        resolved(str(folder / (text + end)), function) for folder in (Path(), *_added_folders) for end in suffixes
    )
    return next(filter(os.path.isfile, places), None)


def to_read(name: Any, function: str, suffixes: Sequence[str] = ("",)) -> Path:
    if found := search(name, function, suffixes):
        return found
    wanted = resolved(name, function)
    if not wanted.parent.is_dir() and (nearby := search(wanted.name, function, suffixes)):
        hint = f" Its folder does not exist, but {str(nearby)!r} is here: use that name."
    else:
        hint = suggestion(wanted.name, (x for x in _entries(wanted.parent) if not x.endswith(".m")))
    raise FileNotFoundError(f"{function}: there is no file {to_text(name)!r}.{hint}")


def to_write(name: Any, function: str, default_suffix: str = "") -> Path:
    """Where to write. Only the folder's case is matched, so that a file of another name is never replaced."""
    wanted = Path(_spelling(name, function))
    folder = resolved(str(wanted.parent), function)
    if not wanted.name:
        raise ArgumentError(f"{function}: the file name is empty.")
    if not folder.is_dir():
        raise FileNotFoundError(f"{function}: cannot write {to_text(name)!r}, because its folder does not exist.")
    return folder / (wanted.name + ("" if wanted.suffix else default_suffix))


def write(path: Path, content: bytes, appending: bool = False) -> None:
    """Add to a file, or replace it in such a way that a failure leaves the old one."""
    if appending:
        with path.open("ab") as file:
            file.write(content)
    else:
        replace_file(path, [content])


def encoding_of(content: bytes) -> str:
    if content.isascii():
        return "utf-8"
    import chardet

    # By default it reads only the start of a file, which may be all digits.
    return chardet.detect(content, max_bytes=len(content))["encoding"] or "utf-8"


def read_text(path: Path) -> str:
    content = path.read_bytes()
    return content.decode(encoding_of(content), errors="replace")


@base_function()
def fileread(name: Any) -> str:
    """The whole text of a file."""
    return read_text(to_read(name, "fileread"))


@base_function()
def fullfile(*parts: Any) -> str:
    """A path from its parts."""
    joined = "/".join(filter(None, (_spelling(part, "fullfile") for part in parts)))
    return re.sub("/+", "/", joined).replace("/", filesep)


@base_function("folder name extension")
def fileparts(name: Any, *, nargout: int = 1) -> Any:
    """The folder, the name and the extension of a path."""
    folder, last = os.path.split(_spelling(name, "fileparts"))
    stem, dot, extension = last.rpartition(".") if "." in last else (last, "", "")
    return first_outputs("fileparts", nargout, folder, stem, dot + extension)


@base_function()
def pwd() -> str:
    """The current folder."""
    return os.getcwd()


@base_function("before", returns=0)
def cd(folder: Any = None, *, nargout: int = 0) -> str | None:
    """Change the current folder; the output is the one that was left."""
    before = pwd()
    if folder is not None:
        if not isfolder(folder):
            raise FileNotFoundError(f"cd: there is no folder {to_text(folder)!r}.")
        os.chdir(resolved(folder, "cd"))
    return before if nargout or folder is None else None


@base_function("status message identifier", returns=0)
def mkdir(*parts: Any, nargout: int = 0) -> bool | None:
    """Make a folder, and those above it."""
    resolved(fullfile(*parts), "mkdir").mkdir(parents=True, exist_ok=True)
    return True if nargout else None


@base_function()
def isfile(name: Any) -> bool:
    """Whether this is the name of a file."""
    return os.path.isfile(resolved(name, "isfile"))


@base_function()
def isfolder(name: Any) -> bool:
    """Whether this is the name of a folder."""
    return bool(to_text(name, "isfolder: the name")) and os.path.isdir(resolved(name, "isfolder"))


isdir = alias("isdir", isfolder)


@base_function()
def tempdir() -> str:
    """The folder for temporary files."""
    return tempfile.gettempdir() + filesep


@base_function()
def tempname() -> str:
    """An unused name in the folder for temporary files."""
    return f"{tempdir()}tp{uuid.uuid4().hex}"


def _matching(pattern: Path, ignore_case: bool) -> list[Path]:
    """The entries that fit a name in which only ``*`` is special."""
    expression = fnmatch.translate(re.sub(r"[\[?]", r"[\g<0>]", pattern.name))
    matches = re.compile(expression, re.IGNORECASE if ignore_case else 0).match
    return [pattern.parent / name for name in _entries(pattern.parent) if matches(name)]


def _listed(folder: Path, name: str) -> Struct:
    path = folder / name
    status = path.lstat()
    day, size = serial_day(datetime.fromtimestamp(status.st_mtime)), 0 if path.is_dir() else status.st_size
    fields = {"name": name, "folder": str(folder.resolve()), "date": datestr(day, 0)}
    return Struct(fields, bytes=float(size), isdir=path.is_dir(), datenum=day)


@base_function("listing", STRUCTS, returns=0)
def dir(name: Any = ".", *, nargout: int = 0) -> Any:
    """List a folder, or the files that fit a name with ``*``. The output is a column of structs."""
    path = resolved(name, "dir")
    folder = path if path.is_dir() else path.parent
    if "*" in str(folder):
        raise ArgumentError("dir: * is supported in the file's name only, not in its folders.")
    names = [".", "..", *_entries(path)] if path.is_dir() else [x.name for x in _matching(path, ignore_case=True)]
    if not nargout:
        print("", *names, "", sep="\n")
        return None
    entries = [_listed(folder, entry) for entry in names]
    return entries[0] if len(entries) == 1 else StructArray.from_objects(object_array(entries, (-1, 1)))


def delete_file(name: Any) -> None:
    """Remove the files that fit a name. Its case must be right, since a wrong guess would lose a file."""
    wanted = Path(_spelling(name, "delete"))
    files = [x for x in _matching(resolved(str(wanted.parent), "delete") / wanted.name, False) if x.is_file()]
    if not files and "*" not in wanted.name:
        warn(f"delete: there is no file {to_text(name)!r}.")
    for file in files:
        file.unlink()


@base_function()
def genpath(folder: Any) -> str:
    """A folder and all those below it, as one text for `addpath`."""
    found = []
    for parent, below, _ in os.walk(resolved(folder, "genpath")):
        below[:] = sorted(name for name in below if name != "private" and name[0] not in ".@+")
        found.append(parent + pathsep)
    return "".join(found)


def _folders(function: str, lists: Sequence[Any]) -> list[Path]:
    texts = [_spelling(text, function) for text in lists if text not in ("-begin", "-end")]
    names = [name for text in texts for name in re.findall(r"(?:[A-Za-z]:(?=/))?[^:;]+", text)]
    return [resolved(name, function).absolute() for name in names]


@base_function("")
def addpath(*folders: Any) -> None:
    """Look for files in these folders too."""
    added = _folders("addpath", folders)
    for folder in added:
        if not folder.is_dir():
            warn(f"addpath: there is no folder {os.path.relpath(folder)!r}.")
    place = len(_added_folders) if "-end" in folders else 0
    _added_folders[place:place] = filter(Path.is_dir, added)


@base_function("")
def rmpath(*folders: Any) -> None:
    """Stop looking for files in these folders."""
    removed = _folders("rmpath", folders)
    _added_folders[:] = [folder for folder in _added_folders if folder not in removed]


@base_function()
def which(name: Any) -> str:
    """The full path of a file, or empty text."""
    found = search(name, "which", ("", ".m"))
    return str(found.resolve()) if found else ""
