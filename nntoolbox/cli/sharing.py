"""The variables that a notebook's Python and MATLAB cells share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import matlab_name, python_name
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current
from nntoolbox.matlab import isequaln
from nntoolbox.matlab.commands.variables import isvarname, store, variables_in
from nntoolbox.matlab.tables.frames import from_pandas
from nntoolbox.matlab.values import cell_of, is_network, normalized, to_array, type_of
from nntoolbox.translator.prompting import complain


class SharedVariables:
    """A variable that MATLAB leaves alone stays as Python has it. ``clear`` removes only MATLAB's."""

    def __init__(self, shell: Any) -> None:
        self._python: dict[str, Any] = shell.user_ns
        self._hidden: dict[str, Any] = shell.user_ns_hidden
        # What Python held for each variable when the last MATLAB cell ended.
        self._passed: dict[str, Any] = {}

    @contextmanager
    def shared(self, may_edit: Callable[[str], bool]) -> Iterator[None]:
        given = self._to_matlab()
        workspace = current().variables
        # Python may hold the same array under another name, which an assignment to its elements must not reach.
        copies = {name: duplicate(value) for name, value in given.items() if may_edit(name)}
        store(given | copies, workspace)
        before = variables_in(workspace)
        try:
            yield
        finally:
            for name, value in variables_in(workspace).items():
                is_new = name not in before or value is not before[name]
                if is_new or (may_edit(name) and not _is_same(value, given.get(name))):
                    self._to_python(name, value)

    def _to_matlab(self) -> dict[str, Any]:
        workspace, given = current().variables, {}
        for key in self._passed.keys() - self._python.keys():
            del self._passed[key]
            workspace.pop(key, None)
        for key, value in list(self._python.items()):
            if not isvarname(key) or (key in self._hidden and self._hidden[key] is value):
                continue
            is_as_before = key in self._passed and self._passed[key] is value
            if is_as_before and (key not in workspace or self._is_still(workspace[key], value)):
                continue
            if (converted := _in_matlab(value)) is not None:
                given[matlab_name(key)], self._passed[key] = converted, value
            elif key in self._passed and not is_as_before:
                del self._passed[key]
                workspace.pop(key, None)
        return given

    @staticmethod
    def _is_still(own: Any, value: Any) -> bool:
        """Whether MATLAB's value, such as a table, gives what Python has: a round trip might lose some of it."""
        return _is_frame(value) and value.equals(type_of(own).in_python(own))

    def _to_python(self, name: str, value: Any) -> None:
        key = python_name(name)
        if isinstance(self._python.get(key), ModuleType):
            complain(f"Warning: {name} stays in MATLAB, because Python has a module of that name.")
        else:
            self._python[key] = self._passed[key] = type_of(value).in_python(value)


def _is_frame(value: Any) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def _is_same(value: Any, given: Any) -> bool:
    return given is not None and not is_network(value) and bool(isequaln(value, given))


def _in_matlab(value: Any) -> Any:
    """A Python value as MATLAB has it, or None if it has no such thing. Python's functions stay in Python."""
    if is_network(value) or isinstance(value, str | Struct | Cell):
        return value
    if _is_frame(value):
        return from_pandas(value)
    if isinstance(value, dict):
        fields = {name: _in_matlab(item) for name, item in value.items() if isvarname(name)}
        return Struct(fields) if len(fields) == len(value) and all(x is not None for x in fields.values()) else None
    if value is None or callable(value) or isinstance(value, ModuleType):
        return None
    if hasattr(value, "__array__") and not type(value).__module__.startswith("nntoolbox."):
        value = np.asarray(value)
        if value.dtype.kind == "O" or (value.dtype.kind == "U" and value.ndim < 2):
            value = value.tolist()
    elif not isinstance(value, list | tuple | range | int | float | complex):
        return value if type(value).__module__.startswith("nntoolbox.") else None
    try:
        return normalized(to_array(value))
    except (ToolboxError, ValueError, TypeError, OverflowError):
        items = [_in_matlab(item) for item in value] if isinstance(value, list | tuple) else [None]
        return cell_of(items) if all(item is not None for item in items) else None
