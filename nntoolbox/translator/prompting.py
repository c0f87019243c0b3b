"""Statements as they are typed: telling when one is whole, running it, and wording its errors and warnings."""

import builtins
import contextlib
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from types import FrameType, FunctionType
from typing import Any

import numpy as np

from nntoolbox.core.declarations import find
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.struct import StructArray
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.core.workspace import current
from nntoolbox.drawing.figures import refresh
from nntoolbox.drawing.waiting import read_line
from nntoolbox.matlab.commands.variables import LinkedVariables, Namespace, SharedVariable, Variables, variables_in
from nntoolbox.matlab.language.control import EndOfScript
from nntoolbox.matlab.language.exceptions import caught, message_of
from nntoolbox.training.interrupts import TYPED_LINES
from nntoolbox.translator.compiling import Compiler, code_of
from nntoolbox.translator.emit.context import Surroundings
from nntoolbox.translator.emit.functions import UserFunction
from nntoolbox.translator.emit.module import Module
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.reloading import ReadFiles
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.lexer import Lexer
from nntoolbox.translator.syntax.parser import OPENERS
from nntoolbox.translator.syntax.tree import Assign, Block, Lambda, Name, Place, walk

TYPED = "typed text"  # in the place of a file's name
_CONTINUED = re.compile(r"\.\.\.|…")


class StatementError(ToolboxError):
    """Typed text stopped. The message says where, unless the text is one line."""


class _GivenUp(KeyboardInterrupt):
    """``dbquit``, which no ``catch`` may stop."""


class Prompt:
    """How a workspace reads what is typed, and the files that it calls."""

    encoding: str | None = None
    # Given the prompt and the variables, it returns a whole statement, or raises EOFError.
    read: Callable[[str, Namespace], str] | None = None


def is_whole(text: str) -> bool:
    """Whether the text leaves no block, matrix, comment or continued line open.

    >>> is_whole("for k = 1:3"), is_whole("x = [1 2"), is_whole("x = 1 + ..."), is_whole("if x(end), y, end")
    (False, False, False, True)
    """
    kinds = [token.kind for token in Lexer(f"{text}\nend", TYPED).scan()]
    return kinds[-4:-2] == ["\n", "end"] and sum(kind in (*OPENERS, "arguments") for kind in kinds) < kinds.count("end")


def read_statement(prompt: str, variables: Namespace) -> str:
    """The next statement from the keyboard or a pipe, with the windows brought up to date."""
    refresh(seen=True)
    sys.stdout.flush()
    if read := current()[Prompt].read:
        return read(prompt, variables)
    text = read_line(prompt if sys.stdin.isatty() else "")
    lines, is_done = [text], is_whole(text)
    with contextlib.suppress(EOFError):
        while not is_done:
            lines.append(line := read_line(""))
            # Reading all again after each row of a long matrix would take quadratic time.
            may_close = re.search(r"end|[]}]", line) or (_CONTINUED.search(lines[-2]) and not _CONTINUED.search(line))
            is_done = bool(may_close) and is_whole("\n".join(lines))
    return "\n".join(lines)


def reachable_files(start: Path | None = None) -> Folder:
    """What is in a folder, by default the current one, and on the path just now."""
    folder = Folder(start or Path.cwd(), current()[Prompt].encoding)
    for added in current().path:
        folder.add(added)
    return folder


class _TypedModule(Module):
    def __init__(self, file: SourceFile, folder: Folder, workspace: Namespace, functions: Iterable[str]) -> None:
        self._workspace, self._variables = workspace, variables_in(workspace)
        self._in_lambdas: set[str] = set()
        super().__init__(file, folder, Surroundings(frozenset(self._variables), frozenset(functions)))
        self.runs_handles = True  # A later statement may.

    def usage(self, body: Block, variables: Iterable[str] = ()) -> Usage:
        """A script's text shows which variables are struct arrays. Here the earlier statements are gone."""
        usage = super().usage(body, variables)
        if body is self.file.body:
            nodes = walk(*body, *(node for script in usage.scripts for node in script.body))
            lambdas = (node for node in nodes if isinstance(node, Lambda))
            self._in_lambdas = {node.name for node in walk(*lambdas) if isinstance(node, Name)}
            usage.struct_arrays |= {name for name, value in self._variables.items() if isinstance(value, StructArray)}
        return usage

    def function(self, name: str, file: SourceFile) -> UserFunction | None:
        """An anonymous function must not rest on what a file returns, which an edit may change."""
        if (found := super().function(name, file)) and name in self._in_lambdas:
            self.opaque.add(found)
        return found

    def keeps_ans(self, usage: Usage) -> bool:
        return True

    @property
    def changes_path(self) -> bool:
        """Unlike evaluated text, this may be a whole script, which writes a function and then calls it."""
        return any((declared := find(name)) and declared.changes_path for name in self.called)

    def holder(self) -> Variables | LinkedVariables:
        """Following links to global variables makes a loop several times slower, so it is spared where none can be."""
        evaluates = any(name == "evalin" or ((found := find(name)) and found.evaluates) for name in self.called)
        declares = any("global" in line for file in (self.file, *self.folder.files.values()) for line in file.lines)
        if evaluates or declares or SharedVariable in map(type, self._workspace.values()):
            return LinkedVariables(self._workspace)
        holder = Variables()
        holder.__dict__ = self._workspace
        return holder


@one_blas_thread
def run_typed(source: SourceFile, workspace: Namespace, functions: Mapping[str, Any]) -> None:
    """Run typed text on the variables in `workspace`. The files that it calls are read anew."""
    current()[Compiler].enable()
    current()[ReadFiles].follow_edits(_function_in)
    _run(_TypedModule(source, reachable_files(), workspace, functions), functions)


def _function_in(file: Path, start: Path) -> FunctionType:
    folder, found = reachable_files(start), dict[str, FunctionType]()
    folder.prefer(file)
    _run(_TypedModule(SourceFile.parsed(f"handle = @{file.stem};", TYPED), folder, found, ()), {})
    return found["handle"]


def _run(module: _TypedModule, functions: Mapping[str, Any]) -> None:
    made, files = module.port(), [module.file, *module.folder.files.values()]
    origins = current()[ReadFiles].note_files(module)
    if faults := [problem for problem in made.problems if problem.fatal and problem.place.file == TYPED]:
        raise StatementError(_worded(faults[0].message, faults[0].place, files))
    alone = {node.place for node in module.file.body if isinstance(node, Assign)}
    names: dict[str, Any] = {
        "_own": module.holder(),
        "_functions": functions,
        "__name__": "eval",
        "__places__": made.places,
    }
    names[TYPED_LINES] = {number for number, place in enumerate(made.places, 1) if place in alone}
    try:
        with contextlib.suppress(EndOfScript), np.errstate(all="ignore"), worded_warnings():
            builtins.exec(code_of(made, "<eval>"), names)
    except BrokenPipeError:
        raise
    except Exception as error:
        caught(error)
        place = _innermost(reversed(list(traceback.walk_tb(error.__traceback__))), names)
        raise StatementError(_worded(message_of(error), place, files)) from error
    finally:
        current()[ReadFiles].note_functions(origins, names)


def _innermost(frames: Iterator[tuple[FrameType, int]], own: Namespace | None = None) -> Place | None:
    """The first place in a file, or in the text whose globals are `own`. A handle may come from an earlier text."""
    for frame, line in frames:
        place: Place | None = frame.f_globals["__places__"][line - 1] if "__places__" in frame.f_globals else None
        if place and (place.file != TYPED or frame.f_globals is own):
            return place
    return None


def _worded(message: str, place: Place | None, files: list[SourceFile]) -> str:
    if place is None or (place.file == TYPED and len("\n".join(files[0].lines).strip().splitlines()) < 2):
        return f"Error: {message}"
    where = f"line {place.line}" if place.file == TYPED else f"{place.file}, line {place.line}"
    return f"Error in {where}: {message}\n  {statement_at(place, files)}".rstrip()


def statement_at(place: Place, files: list[SourceFile]) -> str:
    """The line at a place, fit to be quoted in a message."""
    lines = next((file.lines for file in files if file.name == place.file), [])
    text = "".join(filter(str.isprintable, "".join(lines[place.line - 1 : place.line]).strip()))
    return text if len(text) <= 100 else f"{text[:97]}..."


@contextlib.contextmanager
def worded_warnings() -> Iterator[None]:
    def show(message: Warning | str, *origin: Any, **more: Any) -> None:
        place = _innermost(traceback.walk_stack(None))
        complain(f"Warning: {f'{place.file}:{place.line}: ' if place else ''}{message}")

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield


def complain(text: object) -> None:
    sys.stdout.flush()
    print(text, file=sys.stderr, flush=True)


def attempt(action: Callable[[], object]) -> bool:
    """Whether something that was typed ran to its end. If not, the user has been told why."""
    try:
        action()
    except (BrokenPipeError, EOFError):
        raise
    except Exception as error:  # Whatever it is, the variables must outlive it.
        complain(error if isinstance(error, StatementError) else f"Error: {message_of(error)}")
    except _GivenUp:
        pass
    except KeyboardInterrupt:
        if not sys.stdin.isatty():
            raise
        complain("\nInterrupted.")
    else:
        return True
    return False


def stop_at_keyboard(workspace: Namespace, functions: Mapping[str, Any]) -> None:
    """Run what is typed at ``K>>`` until the user goes on, or there is nothing more to read."""
    if sys.stdin.isatty():
        complain("Stopped at keyboard. Type dbcont to go on, or dbquit to stop.")
    while True:
        try:
            text = read_statement("K>> ", workspace)
        except EOFError:
            return
        if (word := text.strip("; \t")) in ("dbcont", "return"):
            return
        if word == "dbquit":
            raise _GivenUp
        source = SourceFile.parsed(text, TYPED, frozenset(variables_in(workspace)))
        attempt(lambda: run_typed(source, workspace, functions))  # noqa: B023
