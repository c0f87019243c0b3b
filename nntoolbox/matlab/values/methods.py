"""Methods: what a function does for a class of values that are not plain arrays, as `mean` does for dates.

A method is registered under the name of its function, beside its class's other functions, so that the function itself
need not know the class. The language's own steps have these names: ``index``, ``contents``, ``field``, ``member``,
``assign``, ``update``, ``without``, ``cat``, ``colon``, ``transpose`` and ``operator``.
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from nntoolbox.core.cell import Unconverted
from nntoolbox.core.declarations import find, redeclare
from nntoolbox.core.unpacking import refuses_unpacking
from nntoolbox.matlab.values.model import type_of

Method = TypeVar("Method", bound=Callable[..., Any])

_methods: dict[str, dict[type, Callable[..., Any]]] = {}
# These ask `method_for` themselves, after their quick ways for numbers, which loops would feel a wrapper around.
_STEPS = {"index", "contents", "field", "member", "assign", "update", "without", "cat", "colon", "transpose"}
_STEPS |= {"operator", "abs", "floor", "ceil", "round", "mod", "rem", "isnan", "isinf", "isfinite", "max", "min", "sum"}


class Instance(Unconverted):
    """A value of a class that has methods. It never changes, so that a copy of it is the value itself."""

    __slots__ = ()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Instance":
        return self

    def __repr__(self) -> str:
        return "\n".join(type_of(self).labelled_lines(self))


def method(names: str, *classes: type) -> Callable[[Method], Method]:
    """Register what some functions do when an argument has one of these classes. It is given the name first."""

    def register(made: Method) -> Method:
        for name in names.split():
            _methods.setdefault(name, {}).update(dict.fromkeys(classes, functools.partial(made, name)))
        return made

    return register


def method_for(name: str, *arguments: Any) -> Callable[..., Any] | None:
    """The method of the first argument that has one."""
    known = _methods.get(name) or {}
    for argument in arguments:
        if type(argument) in known:
            return known[type(argument)]
    return None


def applied(name: str, *arguments: Any, **named: Any) -> Any:
    """Call a function by name, as a script does, so that its methods are found."""
    declared = find(name)
    assert declared
    return declared.function(*arguments, **named)


def _dispatching(name: str, function: Any) -> Any:
    is_guarded = hasattr(function, "refuses_unpacking")
    usual, own = function.__wrapped__ if is_guarded else function, _methods[name]

    @functools.wraps(usual)
    def dispatch(*arguments: Any, **named: Any) -> Any:
        for argument in arguments:
            if type(argument) in own:
                return own[type(argument)](*arguments, **named)
        return usual(*arguments, **named) if named else usual(*arguments)

    return refuses_unpacking(dispatch) if is_guarded else dispatch


def install_methods() -> None:
    """Make each declared function that has methods look for them."""
    for name in _methods.keys() - _STEPS:
        redeclare(name, functools.partial(_dispatching, name))
