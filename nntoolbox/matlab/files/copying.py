"""Copying and moving files."""

import errno
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.replacing import replace_file
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import choice
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.elsewhere import Project
from nntoolbox.matlab.values import first_outputs
from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.expressions import NotPlain, call
from nntoolbox.plain.files import with_slashes
from nntoolbox.plain.seen import Held

_CHUNK = 1 << 20


def _steps(function: str, source: Path, target: Path) -> Iterator[tuple[Path, Path]]:
    """Each file and folder with its new place, a folder before what it holds. A link is moved as a link."""
    yield source, target
    for name in [] if function == "movefile" and source.is_symlink() else paths.entries(source):
        yield from _steps(function, source / name, target / name)


def _planned(function: str, source: Path, destination: Any) -> list[tuple[Path, Path]]:
    spelling = paths.spelling(destination, function)
    place = paths.resolved(destination, function)
    is_pattern = "*" in source.name
    sources = paths.matching(source, False) if is_pattern else [source] if paths.status(source) else []
    if not sources:
        raise FileNotFoundError(errno.ENOENT, f"{function}: there is no file or folder {str(source)!r}.")
    if not paths.is_folder(place):
        place = paths.to_write(destination, function)
    # copyfile puts a folder's contents into a folder that exists, and movefile puts the folder itself there.
    goes_inside = paths.is_folder(place) and (function == "movefile" or not paths.is_folder(source))
    if not (is_pattern or goes_inside or (spelling.endswith("/") and paths.is_file(source))):
        return list(_steps(function, source, place))
    return [step for each in sources for step in _steps(function, each, place / each.name)]


def _check(function: str, source: Path, target: Path, is_forced: bool) -> None:
    for changed in (target, source) if function == "movefile" else (target,):
        current()[Project].check_change(changed, function)
    if target.resolve().is_relative_to(source.resolve()):
        raise OSError(errno.EINVAL, f"{function}: {str(source)!r} cannot be put onto or into itself.")
    if not (paths.status(source) or function == "movefile"):
        raise OSError(errno.ENOENT, f"{function}: {str(source)!r} is a link that leads nowhere.")
    if paths.status(target) and paths.is_folder(source) != paths.is_folder(target):
        raise OSError(errno.EEXIST, f"{function}: of {str(source)!r} and {str(target)!r}, only one is a folder.")
    if paths.is_file(target) and not (is_forced or os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, f"{function}: {str(target)!r} is read-only. Add 'f' to replace it.")


def _copy(source: Path, target: Path) -> None:
    if paths.is_folder(source):
        paths.make_folder(target)
        return
    with paths.opened(source) as file:
        replace_file(target, iter(lambda: file.read(_CHUNK), b""))


def _move(source: Path, target: Path) -> None:
    if paths.is_folder(source) and not source.is_symlink():
        paths.make_folder(target)
    else:
        shutil.move(source, target, lambda old, new: _copy(Path(old), Path(new)))


def _transfer(function: str, source: Path, destination: Any, mode: Any, act: Callable[[Path, Path], None]) -> None:
    """Everything is checked before anything is changed."""
    is_forced = mode is not None and bool(choice(function, mode, ("f",)))
    steps = _planned(function, source, "." if destination is None else destination)
    for old, new in steps:
        _check(function, old, new, is_forced)
    for old, new in steps:
        paths.make_folder(new.parent)
        if is_forced and paths.is_file(new):
            new.chmod(new.stat().st_mode | 0o200)
        current()[Project].add(new)
        act(old, new)
    for old, _ in reversed(steps if act is _move else []):
        if paths.is_folder(old):
            old.rmdir()


def _reported(function: str, nargout: int, *arguments: Any) -> Any:
    if nargout > 3:
        raise ArgumentError(f"{function}: there are three outputs: the status, a message and its identifier.")
    try:
        _transfer(function, *arguments)
    except OSError as problem:
        message = str(problem if problem.filename or not problem.strerror else problem.strerror)
        if not nargout:
            raise type(problem)(message) from None
        return first_outputs(function, nargout, False, message, f"MATLAB:{function.upper()}:OSError")
    return first_outputs(function, nargout, True, "", "") if nargout else None


def _is_one_file(source: Any, destination: Any = None, *mode: Any) -> bool:
    """Whether shutil would take the two names as they are."""
    if destination is None or mode:
        return False
    old, new = (paths.spelling(name, "port") for name in (source, destination))
    return os.path.isfile(old) and os.path.isdir(os.path.dirname(new) or ".")


def _shutil_form(function: str) -> PlainForm:
    def form(given: Call) -> Statements:
        if given.wanted or given.watched != {True}:
            raise NotPlain
        names = map(with_slashes, given.given(Held.TEXT, Held.TEXT))
        return Statements([call(f"{given.imported('shutil', '')}.{function}", *names).text])

    return form


@base_function(
    "status message id", returns=0, changes_path=True, plain=_shutil_form("copy"), study=_is_one_file, writes=True
)
def copyfile(source: Any, destination: Any = None, mode: Any = None, *, nargout: int = 0) -> Any:
    """Copy a file, a folder's contents, or what fits a name with ``*``. ``"f"`` replaces read-only files too.

    If its status is asked for, a failure is no error.
    """
    return _reported("copyfile", nargout, paths.to_list(source, "copyfile"), destination, mode, _copy)


@base_function(
    "status message id", returns=0, changes_path=True, plain=_shutil_form("move"), study=_is_one_file, writes=True
)
def movefile(source: Any, destination: Any = None, mode: Any = None, *, nargout: int = 0) -> Any:
    """Move or rename a file, a folder, or what fits a name with ``*``. The rest is as for `copyfile`."""
    return _reported("movefile", nargout, paths.named(source, "movefile"), destination, mode, _move)
