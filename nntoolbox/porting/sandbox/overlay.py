"""The disk as a program on trial sees it: the real files, under a layer that holds whatever it changes.

A *path* here is what the program calls a file, absolute and with its links followed. A *place* is where that file is.
"""

import errno
import importlib
import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import PurePath
from time import monotonic

# The module from which `os` takes its functions. It still has the originals once those of `os` are redirected.
system = importlib.import_module(os.name)

_MAX_LINKS = 40


def failure(code: int) -> OSError:
    return OSError(code, os.strerror(code))


def is_within(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder.rstrip(os.sep) + os.sep))


def _kind(place: str) -> int:
    """The type of what is there, as `stat.S_IFDIR` and its kin, or 0 for nothing."""
    try:
        return stat.S_IFMT(system.lstat(place).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return 0


def _with_parents(path: str) -> Iterator[str]:
    while path != (parent := os.path.dirname(path)):
        yield path
        path = parent


def _make_folders(place: str) -> None:
    if not _kind(place):
        _make_folders(os.path.dirname(place))
        system.mkdir(place)


class Overlay:
    """Paths inside `scratch` stand for themselves. Any other has a place in the layer, once it is changed."""

    def __init__(self, scratch: str, disk_limit: int) -> None:
        self.scratch, self.current_folder = scratch, os.getcwd()
        self._layer = os.path.join(scratch, "overlay")
        self._drives: dict[str, str] = {}  # the layer's folder for each root: "/", or "C:\" and the like
        self._deleted: dict[str, str] = {}  # real paths, by their normal case
        self._disk_limit, self._next_measurement = disk_limit, 0.0

    def resolve(self, name: str, follow: bool = True, strict: bool = True) -> str:
        """The path of a name. `follow` is for its last part, and `strict` wants the folders before that to exist."""
        if not name and strict:
            raise failure(errno.ENOENT)
        path, *parts = PurePath(self.current_folder, name).parts
        links = 0
        while parts:
            part = parts.pop(0)
            path = os.path.dirname(path) if part == os.pardir else os.path.join(path, part)
            kind = self.kind(path)
            if kind == stat.S_IFLNK and (parts or follow):
                if (links := links + 1) > _MAX_LINKS:
                    raise failure(errno.ELOOP)
                target = system.readlink(self.to_read(path)).removeprefix("\\\\?\\")
                path, *parts = PurePath(os.path.dirname(path), target, *parts).parts
            elif parts and strict and kind != stat.S_IFDIR:
                raise failure(errno.ENOTDIR if kind else errno.ENOENT)
        return path

    def kind(self, path: str) -> int:
        return _kind(self._in_layer(path)) or self._real_kind(path)

    def to_read(self, path: str) -> str:
        place = self._in_layer(path)
        changed, real = _kind(place), self._real_kind(path)
        if not (changed or real):
            raise failure(errno.ENOENT)
        return path if not changed or changed == real == stat.S_IFDIR else place

    def to_create(self, path: str) -> str:
        if self.kind(path):
            raise failure(errno.EEXIST)
        self._require_writable(os.path.dirname(path))
        self._require_room()
        place = self._in_layer(path)
        _make_folders(os.path.dirname(place))
        return place

    def to_write(self, path: str, keep_content: bool = True) -> str:
        if not self.kind(path):
            return self.to_create(path)
        self._require_writable(path)
        return self.to_change(path, keep_content)

    def to_change(self, path: str, keep_content: bool = True) -> str:
        """The place of something that exists, copied into the layer if it is not there yet."""
        source, place = self.to_read(path), self._in_layer(path)
        self._require_room()
        if not _kind(place):
            _make_folders(os.path.dirname(place))
            _copy(source, place, keep_content)
        return place

    def names(self, path: str) -> list[str]:
        names = system.listdir(self.to_read(path))
        names = [x for x in names if os.path.normcase(os.path.join(path, x)) not in self._deleted]
        if _kind(place := self._in_layer(path)):
            names += system.listdir(place)
        return list(dict.fromkeys(names))

    def change_folder(self, path: str) -> None:
        if self.kind(path) != stat.S_IFDIR:
            raise failure(errno.ENOTDIR if self.kind(path) else errno.ENOENT)
        # The process itself goes into the layer, so that even code which we can't redirect writes there by default.
        _make_folders(self._in_layer(path))
        system.chdir(self._in_layer(path))
        self.current_folder = path

    def remove_file(self, path: str) -> None:
        if self.kind(path) == stat.S_IFDIR:
            raise failure(errno.EISDIR)
        self._remove(path)

    def remove_folder(self, path: str) -> None:
        if self.kind(path) not in (0, stat.S_IFDIR):
            raise failure(errno.ENOTDIR)
        if self.names(path):
            raise failure(errno.ENOTEMPTY)
        self._remove(path)

    def rename(self, source: str, target: str) -> None:
        self.to_read(source)
        if source == target:
            return
        if is_within(target, source):
            raise failure(errno.EINVAL)
        self._require_writable(os.path.dirname(source))
        moved = list(self._tree(source))
        for path in moved:
            self.to_change(path)
        if self.kind(target):
            (self.remove_folder if self.kind(source) == stat.S_IFDIR else self.remove_file)(target)
        system.replace(self._in_layer(source), self.to_create(target))
        for path in reversed(moved):
            self._hide(path)

    def changes(self) -> dict[str, str | None]:
        deleted = {path: None for path in self._deleted.values() if _kind(path) != stat.S_IFDIR}
        return deleted | dict(self._written())

    def _in_layer(self, path: str) -> str:
        if is_within(path, self.scratch):
            return path
        drive, rest = os.path.splitdrive(path)
        folder = self._drives.setdefault(drive.upper() + os.sep, os.path.join(self._layer, str(len(self._drives))))
        return os.path.join(folder, rest.lstrip(os.sep))

    def _real_kind(self, path: str) -> int:
        # All that is below a deleted name is gone too, even if that was a link to a folder which is still there.
        if self._deleted and any(name in self._deleted for name in _with_parents(os.path.normcase(path))):
            return 0
        return _kind(path)

    def _hide(self, path: str) -> None:
        if self._real_kind(path):
            self._deleted[os.path.normcase(path)] = path

    def _remove(self, path: str) -> None:
        self.to_read(path)
        self._require_writable(os.path.dirname(path))
        if kind := _kind(place := self._in_layer(path)):
            (system.rmdir if kind == stat.S_IFDIR else system.unlink)(place)
        self._hide(path)

    def _tree(self, path: str) -> Iterator[str]:
        yield path
        if self.kind(path) == stat.S_IFDIR:
            for name in self.names(path):
                yield from self._tree(os.path.join(path, name))

    def _written(self) -> Iterator[tuple[str, str]]:
        """The path and place of each file in the layer."""
        folders = [pair for pair in self._drives.items() if _kind(pair[1])]
        for path, place in folders:
            for entry in list(system.scandir(place)):
                if entry.is_dir(follow_symlinks=False):
                    folders.append((os.path.join(path, entry.name), entry.path))
                elif entry.is_file(follow_symlinks=False):
                    yield os.path.join(path, entry.name), entry.path

    def _require_writable(self, path: str) -> None:
        if not system.access(self.to_read(path), os.W_OK):
            raise failure(errno.EACCES)

    def _require_room(self) -> None:
        start = monotonic()
        if start < self._next_measurement:
            return
        if sum(system.lstat(place).st_size for _, place in self._written()) > self._disk_limit:
            raise OSError(errno.ENOSPC, f"A trial run may write {self._disk_limit >> 20} MB in all")
        # A program that writes thousands of files spends a tenth of its time on this.
        self._next_measurement = start + 10 * (monotonic() - start)


def _copy(source: str, place: str, keep_content: bool) -> None:
    status = system.lstat(source)
    if stat.S_ISDIR(status.st_mode):
        system.mkdir(place)
    elif stat.S_ISLNK(status.st_mode):
        system.symlink(system.readlink(source), place)
    elif stat.S_ISREG(status.st_mode):
        _copy_file(source, place, keep_content)
        system.chmod(place, stat.S_IMODE(status.st_mode))
        system.utime(place, ns=(status.st_atime_ns, status.st_mtime_ns))
    else:
        raise PermissionError(errno.EACCES, "A trial run may not write to a device or a pipe")


def _copy_file(source: str, place: str, keep_content: bool) -> None:
    binary = getattr(os, "O_BINARY", 0)
    try:
        with open(system.open(place, os.O_WRONLY | os.O_CREAT | binary), "wb") as copy:
            if keep_content:
                with open(system.open(source, os.O_RDONLY | binary), "rb") as original:
                    shutil.copyfileobj(original, copy)
    except OSError:
        system.unlink(place)
        raise
