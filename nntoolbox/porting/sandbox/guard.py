"""An audit hook that refuses the rest: programs, the network, and writes that went round the overlay."""

import errno
import os
import site
import sys
from typing import Any

import nntoolbox
from nntoolbox.porting.sandbox.calls import WRITING, Calls
from nntoolbox.porting.sandbox.overlay import is_within, system

_PROGRAMS = (
    *("subprocess.Popen", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn"),
    *("os.startfile", "webbrowser.open", "_posixsubprocess.fork_exec", "_winapi.CreateProcess"),
)
_NETWORK = ("connect", "bind", "sendto", "sendmsg", "getaddrinfo", "gethostbyname", "gethostbyaddr", "getnameinfo")
_REFUSED = {
    **dict.fromkeys(_PROGRAMS, "start a program"),
    **{f"socket.{name}": "use the network" for name in _NETWORK},
    "sqlite3.connect": "open a database",
}
# For each event, the arguments that name what it changes.
_CHANGES = {
    **dict.fromkeys(("open", "os.truncate", "os.remove", "os.mkdir", "os.rmdir"), slice(1)),
    **dict.fromkeys(("os.chmod", "os.chown", "os.chflags", "os.utime", "os.setxattr", "os.removexattr"), slice(1)),
    **dict.fromkeys(("os.rename", "os.link"), slice(2)),
    "os.symlink": slice(1, 2),
}


class Guard:
    def __init__(self, calls: Calls) -> None:
        self._calls = calls
        installed = (sys.prefix, sys.base_prefix, site.getusersitepackages(), *nntoolbox.__path__)
        self._libraries = [os.path.abspath(folder) for folder in installed]

    def install(self) -> None:
        sys.addaudithook(self)
        if sys.platform != "win32":
            import _posixsubprocess

            # multiprocessing starts programs with this, which tells no hook before Python 3.14.
            vars(_posixsubprocess)["fork_exec"] = lambda *_: sys.audit("_posixsubprocess.fork_exec")

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in _REFUSED:
            raise PermissionError(errno.EACCES, f"A trial run may not {_REFUSED[event]}")
        if event not in _CHANGES:
            return
        if event == "open" and (
            isinstance(arguments[0], int) or arguments[0] == os.devnull or not arguments[2] & WRITING
        ):
            return
        for name in arguments[_CHANGES[event]]:
            if not self._may_change(name):
                raise PermissionError(errno.EACCES, "A trial run can't redirect this change of a file", name)

    def _may_change(self, name: Any) -> bool:
        if isinstance(name, int):
            return self._is_in_scratch(name)
        place = os.path.normpath(os.fsdecode(name))
        return is_within(place, self._calls.overlay.scratch) or self._is_bytecode(place)

    def _is_in_scratch(self, descriptor: int) -> bool:
        overlay = self._calls.overlay
        try:
            place = overlay.to_read(self._calls.path(descriptor))
        except OSError:  # a temporary file that has no name any more
            return True
        return is_within(place, overlay.scratch) or not os.path.samestat(system.stat(place), os.fstat(descriptor))

    def _is_bytecode(self, place: str) -> bool:
        """Libraries keep their bytecode, or each trial would compile them anew. Python does without the rest."""
        return "__pycache__" in place.split(os.sep)[-2:] and any(is_within(place, x) for x in self._libraries)
