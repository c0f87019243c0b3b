"""Files that are edited between two typed statements: old handles run the new code, and persistent variables go."""

from collections.abc import Callable
from functools import update_wrapper
from pathlib import Path
from types import FunctionType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from nntoolbox.matlab.commands.variables import Namespace, clear
from nntoolbox.translator.emit.module import Module


def stamp_of(path: Path) -> object:
    """It changes when the file does."""
    return path.exists() and ((status := path.stat()).st_mtime_ns, status.st_size, status.st_ino)


class Origin(NamedTuple):
    file: Path
    folder: Path  # the current one at the time
    files: frozenset[Path]  # all that were translated together, each of which may rest on what another returns


class ReadFiles:
    """The files that typed text has called, and those of their functions that something may still hold."""

    def __init__(self) -> None:
        self._stamps: dict[Path, object] = {}
        self._origins: WeakKeyDictionary[FunctionType, Origin] = WeakKeyDictionary()

    def note_files(self, module: Module) -> dict[str, Origin]:
        """Where each file's function in a ported module comes from, by its name there."""
        paths, folder = {file: path for path, file in module.folder.files.items()}, module.folder.path or Path.cwd()
        for path in paths.values():
            self._stamps.setdefault(path, stamp_of(path))
        mains = (made for made in module.needed if made.file in paths and made.function is made.file.main)
        return {made.name: Origin(paths[made.file], folder, frozenset(paths.values())) for made in mains}

    def note_functions(self, origins: dict[str, Origin], names: Namespace) -> None:
        for name in origins.keys() & names.keys():
            self._origins[names[name]] = origins[name]

    def follow_edits(self, translated: Callable[[Path, Path], FunctionType]) -> None:
        """`translated` gives a file's function, as it is called from a folder."""
        edited = {path for path, stamp in self._stamps.items() if stamp_of(path) != stamp}
        for path in edited:
            del self._stamps[path]
            clear(path.stem, workspace={})
        for function, origin in list(self._origins.items()) if edited else ():
            if origin.files & edited and origin.file.exists():
                del self._origins[function]
                _redirect(function, translated(origin.file, origin.folder))


def _redirect(old: FunctionType, new: FunctionType) -> None:
    """In place, since a handle may lie anywhere: in a cell, among some options, or inside another."""
    old.__code__, old.__kwdefaults__ = _forward.__code__, {"_to": new}
    update_wrapper(old, new)


def _forward(*arguments: Any, _to: FunctionType, **named: Any) -> Any:
    return _to(*arguments, **named)
