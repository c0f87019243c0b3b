"""Objects whose functions may follow a dot: ``m.isKey(k)`` is ``isKey(m, k)``, and ``m.keys`` is ``keys(m)``."""

from collections.abc import Callable
from typing import Any, TypeVar

from nntoolbox.matlab.language.calls import Function, call

Class = TypeVar("Class", bound=type)

METHOD_NAMES: set[str] = set()  # of all classes. Before any other name, the translator may write Python's dot.


def with_methods(names: str) -> Callable[[Class], Class]:
    """Name the library's functions that take an object of this class first, and may follow its dot."""

    def register(made: Class) -> Class:
        METHOD_NAMES.update(names.split())
        made.__methods__ = frozenset(names.split())  # type: ignore[attr-defined]
        return made

    return register


def method_of(owner: Any, name: str) -> Function | None:
    if name not in getattr(type(owner), "__methods__", ()):
        return None
    return lambda *arguments, nargout=1: call(name, owner, *arguments, nargout=nargout)


class HandleObject:
    """Assignment does not copy it, so a change shows in every variable that holds it."""

    def __deepcopy__(self, memo: dict[int, Any]) -> "HandleObject":
        return self
