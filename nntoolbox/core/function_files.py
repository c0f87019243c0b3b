"""The ``.m`` files that a network names as its functions. Finding one runs nothing."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current

_may_run = ContextVar("nntoolbox_may_run_files", default=True)


@contextmanager
def running_no_files() -> Iterator[None]:
    """For while a MAT-file is read, whose names are not to be trusted."""
    token = _may_run.set(False)
    try:
        yield
    finally:
        _may_run.reset(token)


def may_run_files() -> bool:
    return _may_run.get()


def find_files(name: str) -> FunctionFiles | None:
    """The package ``+name``, or else the file ``name.m``, in the first folder that has either."""
    for folder in (Path.cwd(), *current().path) if re.fullmatch(r"[A-Za-z]\w{0,62}", name, re.ASCII) else ():
        for path in (folder / f"+{name}" / "apply.m", folder / f"{name}.m"):
            if path.is_file():
                return FunctionFiles(name, path)
    return None


class FunctionFiles:
    """A function that is one file, or a package with a file for each of its parts."""

    def __init__(self, name: str, main: Path) -> None:
        self.name, self.main, self.is_package = name, main, main.parent.name == f"+{name}"
        self._functions: dict[str, Callable[..., Any]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return FunctionFiles, (self.name, self.main)

    def stamp(self) -> tuple[object, ...]:
        """It changes when any of the files does."""
        files = sorted(self.main.parent.glob("*.m")) if self.is_package else [self.main]
        return tuple((path, path.stat().st_mtime_ns, path.stat().st_size) for path in files)

    def has(self, part: str) -> bool:
        return part in self._functions or self.main.with_stem(part).is_file()

    def call(self, part: str, *arguments: Any) -> Any:
        """Run the file of this name beside the main one, on as many of the arguments as it takes."""
        return self._function(part)(*arguments)

    def _function(self, part: str) -> Callable[..., Any]:
        if not may_run_files():
            raise ArgumentError(f"{self.name} is a file of MATLAB code, and none is run while a MAT-file is read.")
        if part not in self._functions:
            if not self.has(part):
                raise ArgumentError(f"{self.name} needs the file {part}.m in {self.main.parent}.")
            # By name, because the translator is built on the toolbox.
            loader = import_module("nntoolbox.translator.function_files")
            self._functions[part] = loader.function_in(self.main.with_stem(part))
        return self._functions[part]

    def asked(self, question: str, *arguments: Any) -> Any:
        """A single file's answer to a query by text, or None if it has none."""
        function = self._function(self.name)
        try:
            return function(question, *arguments)
        except Exception:  # Such files answer an unknown query by raising an error.
            return None

    def named_derivative(self) -> Callable[..., Any] | None:
        """In version 4, a function names another as its derivative: a file, or one of the toolbox's."""
        if not isinstance(name := self.asked("deriv"), str):
            return None
        if files := find_files(name):
            return partial(files.call, name)
        declared = declared_in(TOOLBOX).get(name)
        return declared.function if declared else None

    def parameters(self) -> dict[str, Any]:
        """The defaults of the function's own parameters."""
        if not self.is_package:
            answers = (self.asked(question) for question in ("fpdefaults", "pdefaults"))
            return next((dict(vars(answer)) for answer in answers if isinstance(answer, Struct)), {})
        described = self.call("parameterInfo") if self.has("parameterInfo") else ()
        infos = [described] if isinstance(described, Struct) else described if isinstance(described, Cell) else ()
        return {info.fieldName: info.default for info in infos}


class FileRecords(dict[tuple[object, ...], Any]):
    """The records that a workspace has made from files, by their kind and stamp."""
