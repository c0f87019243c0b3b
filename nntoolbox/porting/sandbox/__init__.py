"""Running a script on trial, so that it changes no file.

This guards against the ordinary side effects of coursework, and not against an attacker. It works inside Python, so
it does not see a file that compiled code opens by its absolute path, except in h5py and calamine.
"""

import contextlib
import os
import sys
from pathlib import Path

from nntoolbox.porting.sandbox.calls import Calls
from nntoolbox.porting.sandbox.guard import Guard
from nntoolbox.porting.sandbox.overlay import Overlay
from nntoolbox.porting.sandbox.redirection import redirect

MEMORY_LIMIT = 8 << 30
FILE_LIMIT = 1 << 30
DISK_LIMIT = 2 << 30


class Sandbox:
    """Whatever the process writes, renames or deletes lands in `scratch`, and reads back from there.

    Starting a program, using the network, and a write that can't be redirected raise `PermissionError`. Paths inside
    `scratch` are not redirected, so results can be left there; its subfolder ``overlay`` is the sandbox's own.

    The process may use 8 GB of memory (on Linux), 1 GB for one file (not on Windows), and 2 GB for all its files, which
    is checked as it opens them. Beyond these it gets a `MemoryError` or an `OSError`.
    """

    def __init__(self, scratch: Path) -> None:
        self._overlay = Overlay(os.path.realpath(scratch), DISK_LIMIT)

    def enter(self) -> None:
        """Redirect this process, for the rest of its life. Modules are still imported from the real folders."""
        calls = Calls(self._overlay)
        sys.path[:] = map(os.path.abspath, sys.path)
        self._overlay.change_folder(os.getcwd())
        _limit_resources()
        redirect(calls)
        Guard(calls).install()

    def changes(self) -> dict[str, Path | None]:
        """For each file that was written, where its content is, and None for each real file that was deleted.

        The keys are absolute paths with their links followed. Folders and new links are not listed.
        """
        changes = sorted(self._overlay.changes().items())
        return {path: Path(place) if place else None for path, place in changes if not _is_font_cache(Path(path))}


def _is_font_cache(path: Path) -> bool:
    matplotlib = sys.modules.get("matplotlib")
    if matplotlib is None or not path.name.startswith("fontlist-"):
        return False
    return path.parent == Path(matplotlib.get_cachedir()).resolve()


def _limit_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {resource.RLIMIT_DATA: MEMORY_LIMIT, resource.RLIMIT_FSIZE: FILE_LIMIT, resource.RLIMIT_CORE: 0}
    for kind, limit in limits.items():
        soft, hard = resource.getrlimit(kind)
        if soft == resource.RLIM_INFINITY or soft > limit:
            with contextlib.suppress(ValueError):  # macOS takes no limit on memory
                resource.setrlimit(kind, (limit, hard))
