"""`Workspace`: everything that one running MATLAB has. There is no other state that outlives a call."""

from __future__ import annotations

import copy
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

from nntoolbox.core.declarations import python_only
from nntoolbox.core.generators import Generator
from nntoolbox.core.releases import RELEASES, Release, find_release

State = TypeVar("State")


class Workspace:
    """A newly started MATLAB. `current` gives the one in use, and `entered` makes another so for a block.

    What only one module needs, such as the open files or the timers, is a class of that module's own:
    ``current()[OpenFiles]`` is this workspace's instance, made on first use. If it has a ``close`` method, that is
    called when the workspace ends.
    """

    def __init__(self, release: Release = RELEASES[8], *, is_script: bool = False) -> None:
        self.is_script = is_script  # whether the user writes MATLAB, so that messages must too
        self.variables: dict[str, Any] = {}
        self.globals: dict[str, Any] = {}
        self.persistents: dict[str, Any] = {}
        self.path: list[Path] = []
        self.warnings: dict[str, str] = {}  # "on", "off" or "error", by identifier or for "all"
        self.last_warning = ("", "")  # its message and identifier
        self._states: dict[type, Any] = {}
        self.restart(release)

    def restart(self, release: Release, seed: int = 0) -> None:
        """Select a release, and start the random streams as it does."""
        self.release = release
        self.uniform, self.normal = release.streams(seed)

    def with_own_stream(self, seed: int) -> Workspace:
        """A workspace that shares everything with this one but the release and the random streams."""
        other = copy.copy(self)
        other.restart(self.release, seed)
        return other

    def __getitem__(self, kind: type[State]) -> State:
        if kind not in self._states:
            self._states[kind] = kind()
        state: State = self._states[kind]
        return state

    def close(self) -> None:
        for state in self._states.values():
            if hasattr(state, "close"):
                state.close()


class _Process:
    """The workspace of Python code that has entered none, and the copies of it that other threads get."""

    def __init__(self) -> None:
        self.main, self.threads = Workspace(), threading.local()
        self.identity: object = None
        self._forks: dict[Generator, int] = {}
        self._lock, self.folder_lock = threading.Lock(), threading.RLock()

    def workspace(self) -> Workspace:
        multiprocessing = sys.modules.get("multiprocessing")
        parent = multiprocessing and getattr(multiprocessing, "parent_process", lambda: None)()
        if parent is not self.identity:
            self.identity = parent
            self.become_worker()
        try:
            found: Workspace = self.threads.workspace
        except AttributeError:
            is_main = threading.current_thread() is threading.main_thread()
            found = self.threads.workspace = self.main if is_main else self.main.with_own_stream(self._thread_seed())
        return found

    def _thread_seed(self) -> int:
        """It follows from the main thread's seed, so that work handed to one thread after `rng` repeats."""
        with self._lock:
            stream = self.main.uniform
            self._forks = {stream: self._forks.get(stream, 0) + 1}
            return hash((stream.seed, self._forks[stream])) % 2**31

    def become_worker(self) -> None:
        """Workers that all started from one stream would all make the same networks."""
        inherited = getattr(self.threads, "workspace", self.main)
        self.main = inherited.with_own_stream(int.from_bytes(os.urandom(4)) // 2)
        self.threads, self._lock, self.folder_lock = threading.local(), threading.Lock(), threading.RLock()
        _entered.set(None)


_process = _Process()
_entered: ContextVar[Workspace | None] = ContextVar("nntoolbox_workspace", default=None)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_process.become_worker)


def current() -> Workspace:
    return _entered.get() or _process.workspace()


@contextmanager
def holding_folder() -> Iterator[None]:
    """The current folder is the whole process's, so threads that change it take turns."""
    with _process.folder_lock:
        yield


@contextmanager
def entered(workspace: Workspace) -> Iterator[Workspace]:
    """Make a workspace the current one inside the block, for this thread alone."""
    token = _entered.set(workspace)
    try:
        yield workspace
    finally:
        _entered.reset(token)


@python_only()
class release:
    """Behave as another MATLAB release does, and restart the random stream as that release starts it.

    As a ``with`` block, it restores the previous release and stream at the end. A network keeps the release
    under which it was made. With no argument nothing changes, and the result tells what is selected.

    Parameters
    ----------
    name : str
        ``"R12"`` to ``"R14"``, ``"R2006a"`` and later, or ``"default"`` (R2012b and later).

    Examples
    --------
    >>> with release("R13") as selected:
    ...     print(selected.version, round(rand(), 4))
    4 0.9501
    """

    def __init__(self, name: str | None = None) -> None:
        self._workspace = workspace = current()
        self._previous = workspace.release, workspace.uniform, workspace.normal
        if name is not None:
            workspace.restart(find_release(name))
        self.name, self.version = workspace.release.name, workspace.release.version

    def __enter__(self) -> release:
        return self

    def __exit__(self, *error: object) -> None:
        self._workspace.release, self._workspace.uniform, self._workspace.normal = self._previous

    def __repr__(self) -> str:
        return f"release({self.name!r}): toolbox version {self.version}"


@contextmanager
def as_script() -> Iterator[None]:
    """Word messages as for a script inside the block, for a port's call that counts from 1."""
    workspace = current()
    was_script, workspace.is_script = workspace.is_script, True
    try:
        yield
    finally:
        workspace.is_script = was_script
