"""The values that a running script has, reached by their paths."""

from collections.abc import Callable, Iterator
from types import FrameType, FunctionType
from typing import Any, TypeAlias

import numpy as np

from nntoolbox.core.arrays import FLOAT
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import find
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.core.workspace import current
from nntoolbox.matlab.commands.variables import SharedVariable
from nntoolbox.matlab.values import UNDEFINED
from nntoolbox.translator.compiling.values import ITEMS, Path, Refused, ensure

# The namespaces that paths start with. That of an object which holds variables is the object's name.
OWN, GLOBALS, PERSISTENTS, FUNCTIONS = "<own>", "<globals>", "<persistents>", "<functions>"
Store: TypeAlias = Callable[[str, Any], None]

_NUMBERS = {float: False, int: False, np.float64: False, bool: True, np.bool_: True}


class Frame:
    """A function's locals cannot be set from outside, so it lends a `store` for that."""

    def __init__(self, frame: FrameType, store: Store | None) -> None:
        self._frame, self._store = frame, store
        code = frame.f_code
        self._local_names = {*code.co_varnames, *code.co_cellvars, *code.co_freevars}

    def _namespace(self, space: str, name: str) -> Any:
        if space in (GLOBALS, PERSISTENTS):
            return current().globals if space == GLOBALS else current().persistents
        if space != OWN:
            return vars(self.root(OWN, space))
        return self._frame.f_locals if name in self._local_names else self._frame.f_globals

    def root(self, space: str, name: str) -> Any:
        return _function(name) if space == FUNCTIONS else self._namespace(space, name).get(name, UNDEFINED)

    def builtin(self, name: str) -> Any:
        return UNDEFINED if name in self._local_names else self._frame.f_builtins.get(name, UNDEFINED)

    def set_root(self, space: str, name: str, value: Any) -> None:
        if space == OWN and self._store:
            self._store(name, value)
        else:
            self._namespace(space, name)[name] = value

    def values(self, path: Path) -> list[Any]:
        """There is one, or one for each of the ITEMS."""
        found = [self.root(*path[:2])]
        for step in path[2:]:
            found = _items(*found) if step == ITEMS else [_member(owner, step) for owner in found]
        return found


def _function(name: str) -> Any:
    """As the folders have it now."""
    str2func = find("str2func")  # It translates, so it lies above this package.
    assert str2func
    try:
        return str2func.function(name)
    except Exception as error:
        raise Refused(f"the function {name}") from error


def _items(cells: Any) -> list[Any]:
    ensure(type(cells) in (Cell, StructArray) and len(cells), "an array of cells or structs that is empty, or is none")
    items: list[Any] = cells.to_objects().ravel(order="F").tolist()
    return items


def _member(owner: Any, name: str) -> Any:
    """A struct's field, or what an anonymous function has kept."""
    members = vars(owner) if type(owner) is Struct else getattr(owner, "__kwdefaults__", None) or {}
    if name not in members:
        raise Refused(f"the field {name}")
    return members[name]


def replaced(old: Any, steps: Path, leaves: Iterator[Any]) -> Any:
    """A value with other values at the end of a path. The old one stays as it is."""
    if not steps:
        return next(leaves)
    if steps[0] != ITEMS:
        return Struct(vars(old) | {steps[0]: replaced(old[steps[0]], steps[1:], leaves)})
    items = np.fromiter((replaced(item, steps[1:], leaves) for item in _items(old)), object, -1)
    return type(old).from_objects(items.reshape(old.shape, order="F"))


def numeric_type(value: Any) -> tuple[bool, bool] | None:
    """Whether it is a matrix, and whether logical. None is for all else, such as complex numbers and integers."""
    if type(value) is np.ndarray:
        return (True, value.dtype != FLOAT) if value.ndim == 2 and value.dtype in (FLOAT, bool) else None
    return (False, _NUMBERS[type(value)]) if type(value) in _NUMBERS else None


def signature(value: Any) -> object:
    """All that machine code relies on in a value that is not numeric."""
    if type(value) is Struct:
        return tuple(value)
    if type(value) is SharedVariable:
        return id(vars(value.shared)), value.key
    if type(value) is FunctionType and value.__closure__ is None:
        # An anonymous function is made anew each time. Equal code of another source may call other functions.
        return value.__code__, id(value.__code__)
    if isinstance(value, str):
        return type(value), value
    return id(value) if callable(value) and not isinstance(value, Cell) else type(value)
