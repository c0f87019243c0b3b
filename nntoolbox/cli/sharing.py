"""The variables that a notebook's Python and MATLAB cells share."""

import symtable
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any

import numpy as np

from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import matlab_name, python_name
from nntoolbox.core.errors import ArgumentTypeError, ToolboxError
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current
from nntoolbox.matlab import isequaln
from nntoolbox.matlab.commands.variables import isvarname, store, variables_in
from nntoolbox.matlab.tables.frames import from_pandas
from nntoolbox.matlab.values import cell_of, is_char, is_network, normalized, to_array, type_of
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.prompting import complain


class SharedVariables:
    """A variable that MATLAB leaves alone stays as Python has it. ``clear`` removes only MATLAB's."""

    def __init__(self, shell: Any) -> None:
        self._python: dict[str, Any] = shell.user_ns
        self._hidden: dict[str, Any] = shell.user_ns_hidden
        self._passed: dict[str, Any] = {}  # what Python held for each variable when it last passed, either way
        self._assigned: set[str] = set()  # by the Python cells since then
        shell.events.register("pre_run_cell", lambda cell: self._note_assigned(shell.transform_cell(cell.raw_cell)))

    def _note_assigned(self, code: str) -> None:
        """A cleared variable comes back when Python assigns it, even if it gets the very object that it had."""
        with suppress(SyntaxError):
            symbols = symtable.symtable(code, "cell", "exec").get_symbols()
            self._assigned |= {symbol.get_name() for symbol in symbols if symbol.is_assigned()}

    @contextmanager
    def shared(self, usage: Usage) -> Iterator[None]:
        """Pass Python's variables to a cell that uses its names so, and afterwards pass back those that changed."""
        workspace, given = current().variables, self._to_matlab(usage)
        edited = {*variables_in(workspace), *given} if usage.evaluates else usage.edited
        # Python may hold the same array under another name, which an assignment to its elements must not reach.
        store({name: duplicate(value) if name in edited else value for name, value in given.items()}, workspace)
        before = variables_in(workspace)
        try:
            yield
        finally:
            for name, value in variables_in(workspace).items():
                if value is not before.get(name) or (name in edited and not _is_same(value, given.get(name))):
                    self._to_python(name, value)

    def _to_matlab(self, usage: Usage) -> dict[str, Any]:
        workspace, given = current().variables, {}
        for key, old in list(self._passed.items()):
            if self._python.get(key) is not old or (key in self._assigned and workspace.get(key) is None):
                del self._passed[key]
                workspace.pop(key, None)
        self._assigned.clear()
        for key, value in list(self._python.items()):
            name = matlab_name(key)
            is_wanted = name in usage.mentioned or usage.reads_by_name or not _is_costly(value)
            if is_wanted and self._is_offered(key, value):
                try:
                    given[name], self._passed[key] = _in_matlab(value), value
                except Exception as error:  # Any library's object may refuse to become an array in its own way.
                    if name in usage.mentioned - usage.assigned.keys():
                        complain(f"Warning: {name} stays in Python. {error}")
        return given

    def _is_offered(self, key: str, value: Any) -> bool:
        if not isvarname(key) or value is self._hidden.get(key) or _is_code(value):
            return False
        if key not in self._passed:
            return True
        if (own := current().variables.get(key)) is None:  # It was cleared.
            return False
        # A table would lose some of what it has on the way there and back.
        return not (_is_frame(value) and value.equals(type_of(own).in_python(own)))

    def _to_python(self, name: str, value: Any) -> None:
        key = python_name(name)
        if isinstance(self._python.get(key), ModuleType):
            complain(f"Warning: {name} stays in MATLAB, because Python has a module of that name.")
        else:
            self._python[key] = self._passed[key] = type_of(value).in_python(value)


def _is_frame(value: Any) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].DataFrame)


def _is_code(value: Any) -> bool:
    return isinstance(value, ModuleType) or (callable(value) and not is_network(value))


def _is_ours(value: Any) -> bool:
    return type(value).__module__.startswith("nntoolbox.")


def _is_costly(value: Any) -> bool:
    """Whether it must be converted, which is then left until a cell may need it."""
    is_matrix = type(value) is np.ndarray and value.dtype.kind in "bf"
    return not (is_matrix or isinstance(value, str | int | float) or _is_ours(value))


def _is_same(value: Any, given: Any) -> bool:
    return given is not None and not is_network(value) and bool(isequaln(value, given))


def _in_matlab(value: Any) -> Any:
    if isinstance(value, str) or _is_ours(value):
        return value
    if _is_frame(value):
        return from_pandas(value)
    if isinstance(value, dict) and all(map(isvarname, value)):
        return Struct({name: _in_matlab(item) for name, item in value.items()})
    if isinstance(value, np.ma.MaskedArray):
        value = np.ma.filled(value.astype(float), np.nan)
    if hasattr(value, "__array__"):
        return _array_in_matlab(np.asarray(value))
    if not isinstance(value, list | tuple | range | int | float | complex):
        raise ArgumentTypeError(f"MATLAB has nothing like this {type(value).__name__}.")
    with suppress(ToolboxError):  # Text, or rows of several lengths.
        if not is_char(array := to_array(value)):  # Labels of one letter are not one word.
            return normalized(array)
    return cell_of(map(_in_matlab, value))  # type: ignore[arg-type]


def _array_in_matlab(array: Any) -> Any:
    is_char_matrix = array.ndim > 1 and array.dtype == "U1"  # as MATLAB's own come to Python
    if array.dtype.kind not in "OU" or is_char_matrix:
        return normalized(to_array(array))
    if array.ndim < 2 or not any(isinstance(item, str) for item in array.flat):
        return _in_matlab(array.tolist())
    return cell_of(map(_in_matlab, array.ravel("F").tolist()), array.shape)
