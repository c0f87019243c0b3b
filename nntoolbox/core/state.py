"""The selected release and the random streams: all the global state that there is."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from nntoolbox.core.declarations import python_only
from nntoolbox.core.generators import Generator
from nntoolbox.core.releases import RELEASES, Release, find_release


class State:
    """A release and its streams, as a newly started MATLAB has them."""

    def __init__(self, behaviour: Release, seed: int = 0) -> None:
        self.release = behaviour
        self.uniform: Generator = behaviour.generator(seed)
        # Only the twister serves rand and randn from one stream.
        self.normal: Generator = self.uniform if self.uniform.name == "twister" else behaviour.generator(seed + 1)


_SHARED = State(RELEASES[8])
_state = ContextVar("nntoolbox_state", default=_SHARED)
current = _state.get


@contextmanager
def own_stream(seed: int) -> Iterator[None]:
    """Draw from a private stream inside the block, so that threads neither share nor disturb the global one."""
    token = _state.set(State(current().release, seed))
    try:
        yield
    finally:
        _state.reset(token)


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
        state = current()
        self._previous = vars(state).copy()
        if name is not None:
            vars(state).update(vars(State(find_release(name))))
        self.name, self.version = state.release.name, state.release.version

    def __enter__(self) -> release:
        return self

    def __exit__(self, *error: object) -> None:
        vars(current()).update(self._previous)

    def __repr__(self) -> str:
        return f"release({self.name!r}): toolbox version {self.version}"
