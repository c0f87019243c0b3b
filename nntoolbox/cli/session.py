"""A MATLAB that lasts from one typed text to the next, at the prompt or in a notebook."""

import tempfile
from dataclasses import replace
from pathlib import Path

from nntoolbox.core.workspace import current
from nntoolbox.matlab.commands.variables import variables_in
from nntoolbox.translator.prompting import TYPED, StatementError, run_typed
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.tree import Function, Remark


class TypedFunctions:
    """Each is kept as a file in a folder on the path, so that `feval`, `help` and the rest find it as any other."""

    def __init__(self) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="nntoolbox-")

    def define(self, name: str, lines: list[str]) -> None:
        folder = Path(self._folder.name)
        if Path(f"{name}.m").exists():
            raise StatementError(f"Error: {name}.m in this folder would hide the function {name}. Rename one of them.")
        (folder / f"{name}.m").write_text("\n".join(lines), encoding="utf-8-sig")
        if folder not in current().path:
            current().path.insert(0, folder)

    def close(self) -> None:
        self._folder.cleanup()


def parsed(text: str) -> SourceFile:
    return SourceFile.parsed(text, TYPED, frozenset(variables_in(current().variables)))


def run_text(source: SourceFile) -> None:
    """Keep the functions that a text defines, and run its statements on the workspace's variables."""
    if not source.faults:
        for function in source.functions.values():
            current()[TypedFunctions].define(function.name, _lines_of(function, source))
        source = replace(source, functions={})
    run_typed(source, current().variables, {})


def _lines_of(function: Function, source: SourceFile) -> list[str]:
    first = function.place.line
    others = [node for node in (*source.body, *source.functions.values()) if not isinstance(node, Remark)]
    if any(node is not function and node.place.line == first for node in others):
        raise StatementError(f"Error: the function {function.name} needs lines of its own.")
    end = min((node.place.line for node in others if node.place.line > first), default=len(source.lines) + 1)
    return source.lines[first - 1 : end - 1]
