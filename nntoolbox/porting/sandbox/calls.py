"""Python's functions for files, with the same arguments, acting on an overlay."""

import errno
import functools
import io
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from nntoolbox.porting.sandbox.overlay import Overlay, failure, system

WRITING = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC

_READERS = ("stat", "access", "statvfs", "getxattr", "listxattr")
_CHANGERS = ("chmod", "chown", "chflags", "utime", "truncate", "setxattr", "removexattr")


@contextmanager
def _reported_as(name: Any) -> Iterator[None]:
    """An error names the file as the program did, and not by its place."""
    try:
        yield
    except OSError as error:
        error.filename = name if isinstance(name, int) else os.fspath(name)
        raise


def _like(name: Any, text: str) -> Any:
    """Who asks in bytes is answered in bytes."""
    return os.fsencode(text) if isinstance(name, bytes) else text


class Calls:
    def __init__(self, overlay: Overlay) -> None:
        self.overlay = overlay
        self._opened: dict[int, str] = {}  # paths, by descriptor

    def replacements(self) -> Iterator[tuple[Any, str, Any]]:
        """Each module and name to replace, with what takes its place."""
        for name, function in self._of_os().items():
            if hasattr(os, name):
                yield os, name, function
        # Windows has these in C, where they don't go through `os.stat` and `os.getcwd`.
        yield os.path, "exists", self._test(bool)
        yield os.path, "lexists", self._test(bool, follow=False)
        yield os.path, "isdir", self._test(stat.S_ISDIR)
        yield os.path, "isfile", self._test(stat.S_ISREG)
        yield os.path, "islink", self._test(stat.S_ISLNK, follow=False)
        yield os.path, "abspath", self.abspath
        yield os.path, "realpath", self.realpath
        yield io, "open", functools.partial(self._open_file, io.open)
        yield io, "FileIO", self._file_class(io.FileIO)

    def _of_os(self) -> dict[str, Callable[..., Any]]:
        overlay = self.overlay
        return {
            **{name: self._at_place(name, overlay.to_read) for name in _READERS},
            **{name: self._at_place(name, overlay.to_change) for name in _CHANGERS},
            **{name: self._at_place(name, overlay.to_read, follow=False) for name in ("lstat", "readlink")},
            **{name: self._at_place(name, overlay.to_change, follow=False) for name in ("lchmod", "lchown")},
            **{name: self._on_path(overlay.remove_file) for name in ("remove", "unlink")},
            "access": self.access,
            "chdir": self._on_path(overlay.change_folder, follow=True),
            "fchdir": self._on_path(overlay.change_folder, follow=True),
            "getcwd": lambda: overlay.current_folder,
            "getcwdb": lambda: os.fsencode(overlay.current_folder),
            "link": self.link,
            "listdir": self.listdir,
            "mkdir": self._at_place("mkdir", overlay.to_create, follow=False),
            "mkfifo": self._at_place("mkfifo", overlay.to_create, follow=False),
            "mknod": self._at_place("mknod", overlay.to_create, follow=False),
            "open": self.open,
            "rename": self.rename,
            "replace": self.rename,
            "rmdir": self._on_path(overlay.remove_folder),
            "scandir": self.scandir,
            "symlink": self.symlink,
        }

    def path(self, name: Any, dir_fd: int | None = None, follow: bool = True) -> str:
        if isinstance(name, int):
            if name not in self._opened:
                raise failure(errno.EBADF)
            return self._opened[name]
        folder = "" if dir_fd is None else self.path(dir_fd)
        return self.overlay.resolve(os.path.join(folder, os.fsdecode(name)), follow)

    def _at_place(self, name: str, place_of: Callable[[str], str], follow: bool = True) -> Callable[..., Any]:
        def call(path: Any, *arguments: Any, dir_fd: int | None = None, **options: Any) -> Any:
            if isinstance(path, int) and name in _READERS:
                return getattr(system, name)(path, *arguments, **options)
            with _reported_as(path):
                place = place_of(self.path(path, dir_fd, options.get("follow_symlinks", follow)))
                return getattr(system, name)(_like(path, place), *arguments, **options)

        return call

    def _on_path(self, action: Callable[[str], None], follow: bool = False) -> Callable[..., None]:
        def call(path: Any, *, dir_fd: int | None = None) -> None:
            with _reported_as(path):
                action(self.path(path, dir_fd, follow))

        return call

    def _test(self, accepts: Callable[[int], bool], follow: bool = True) -> Callable[[Any], bool]:
        def test(path: Any) -> bool:
            try:
                return accepts(os.stat(path, follow_symlinks=follow).st_mode)
            except (OSError, ValueError):
                return False

        return test

    def access(self, path: Any, mode: int, **options: Any) -> bool:
        try:
            return bool(self._at_place("access", self.overlay.to_read)(path, mode, **options))
        except OSError:
            return False

    def abspath(self, path: Any) -> Any:
        return _like(path, os.path.normpath(os.path.join(self.overlay.current_folder, os.fsdecode(path))))

    def realpath(self, path: Any, *, strict: Any = False) -> Any:
        if strict is True:
            os.stat(path or os.curdir)
        try:
            return _like(path, self.overlay.resolve(os.fsdecode(path), strict=False))
        except OSError:
            return self.abspath(path)

    def listdir(self, path: Any = None) -> list[Any]:
        path = os.curdir if path is None else path
        with _reported_as(path):
            return [_like(path, name) for name in self.overlay.names(self.path(path))]

    def scandir(self, path: Any = None) -> "_Listing":
        path = os.curdir if path is None else path
        names, folder = self.listdir(path), self.path(path)
        prefix = "" if isinstance(path, int) else path
        return _Listing(_Entry(x, os.path.join(prefix, x), os.path.join(folder, os.fsdecode(x))) for x in names)

    def rename(self, src: Any, dst: Any, *, src_dir_fd: int | None = None, dst_dir_fd: int | None = None) -> None:
        with _reported_as(src):
            self.overlay.rename(self.path(src, src_dir_fd, False), self.path(dst, dst_dir_fd, False))

    def link(self, src: Any, dst: Any, *, follow_symlinks: bool = True) -> None:
        with _reported_as(src):
            source = self.overlay.to_change(self.path(src, follow=follow_symlinks))
            system.link(source, self.overlay.to_create(self.path(dst, follow=False)))

    def symlink(self, src: Any, dst: Any, target_is_directory: bool = False, *, dir_fd: int | None = None) -> None:
        with _reported_as(dst):
            system.symlink(src, self.overlay.to_create(self.path(dst, dir_fd, False)), target_is_directory)

    def open(self, path: Any, flags: int, mode: int = 0o777, *, dir_fd: int | None = None) -> int:
        with _reported_as(path):
            if os.fsdecode(path) == os.devnull:
                return int(system.open(path, flags, mode))
            found = self.path(path, dir_fd, not flags & (os.O_EXCL | getattr(os, "O_NOFOLLOW", 0)))
            descriptor: int = system.open(self.place_to_open(found, flags), flags, mode)
        self._opened[descriptor] = found
        return descriptor

    def place_to_open(self, path: str, flags: int) -> str:
        if not flags & WRITING:
            return self.overlay.to_read(path)
        if flags & os.O_CREAT and flags & os.O_EXCL:
            return self.overlay.to_create(path)
        if not flags & os.O_CREAT and not self.overlay.kind(path):
            raise failure(errno.ENOENT)
        return self.overlay.to_write(path, keep_content=not flags & os.O_TRUNC)

    def _opener(self, file: Any, opener: Callable[[Any, int], int] | None) -> Callable[[str, int], int]:
        """Opens `file`, whatever it is asked for. The audit hook is shown the null device, and lets that pass."""
        name = os.fspath(file)
        return lambda _, flags: opener(name, flags) if opener else self.open(name, flags, 0o666)

    def _open_file(self, original: Any, file: Any, *arguments: Any, opener: Any = None, **options: Any) -> Any:
        if isinstance(file, int):
            return original(file, *arguments, **options)
        with _reported_as(file):
            opened = original(os.devnull, *arguments, opener=self._opener(file, opener), **options)
        buffer = getattr(opened, "buffer", opened)
        getattr(buffer, "raw", buffer).name = os.fspath(file)
        return opened

    def _file_class(self, original: Any) -> type:
        opener_of = self._opener

        class StandIn(type(original)):  # type: ignore[misc]
            def __instancecheck__(cls, value: object) -> bool:
                return type.__instancecheck__(original if cls is FileIO else cls, value)

        class FileIO(original, metaclass=StandIn):  # type: ignore[misc]
            def __init__(self, file: Any, mode: str = "r", closefd: bool = True, opener: Any = None) -> None:
                if isinstance(file, int):
                    super().__init__(file, mode, closefd)
                    return
                with _reported_as(file):
                    super().__init__(os.devnull, mode, closefd, opener_of(file, opener))
                self.name = file

        return FileIO


class _Entry:
    """An `os.DirEntry`, of which Python lets no others be made."""

    def __init__(self, name: Any, path: Any, absolute: str) -> None:
        self.name, self.path, self._absolute = name, path, absolute

    def __fspath__(self) -> Any:
        return self.path

    def stat(self, *, follow_symlinks: bool = True) -> os.stat_result:
        return os.stat(self._absolute, follow_symlinks=follow_symlinks)

    def inode(self) -> int:
        return os.lstat(self._absolute).st_ino

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isdir(self._absolute) and (follow_symlinks or not self.is_symlink())

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return os.path.isfile(self._absolute) and (follow_symlinks or not self.is_symlink())

    def is_symlink(self) -> bool:
        return os.path.islink(self._absolute)

    def is_junction(self) -> bool:
        return False


class _Listing:
    """What `os.scandir` returns."""

    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __iter__(self) -> "_Listing":
        return self

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> "_Listing":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._entries = iter(())
