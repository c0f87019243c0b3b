"""`run` and `port`."""

import builtins
import contextlib
import re
import traceback
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any

import numpy as np

import nntoolbox.translator.evaluation  # noqa: F401  # It declares eval and its kin.
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.releases import find_release
from nntoolbox.core.threads import one_blas_thread
from nntoolbox.core.workspace import Workspace, current, entered, holding_folder
from nntoolbox.drawing.figures import collected
from nntoolbox.matlab.commands.variables import variables_in
from nntoolbox.matlab.language.exceptions import SourceLines, message_of
from nntoolbox.matlab.values import type_of
from nntoolbox.plots.training_window import training_window
from nntoolbox.translator.advice import advice
from nntoolbox.translator.compiling import Compiler, code_of
from nntoolbox.translator.emit.module import Module, Port
from nntoolbox.translator.emit.names import BUILTINS
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.programs import File, Files, opened
from nntoolbox.translator.prompting import Prompt, statement_at
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import Place

__all__ = ["SCRIPT_BUILTINS", "File", "Files", "RunError", "execute", "new_matlab", "opened", "port", "run"]

# All that a port needs. A variable such as input or sum that is not set must not fall back on Python's function.
SCRIPT_BUILTINS = {name: getattr(builtins, name) for name in ("__import__", *BUILTINS)}


class RunError(ToolboxError):
    """A script stopped. The message names the file, the line and the statement."""

    def __init__(self, message: str, causes: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.causes = causes  # the error alone, and then what else the script is known to lack


class ScriptModule(Module):
    """A script that is translated to be run at once."""

    packs_tables = True

    def keeps_ans(self, usage: Usage) -> bool:
        return not usage.mentioned.isdisjoint({"who", "whos", "keyboard"})


@holding_folder()
def port(file: Files, *, release: str | None = None, encoding: str | None = None) -> Port:
    """Translate a MATLAB file, and the files beside it that it calls, into one Python module.

    Parameters
    ----------
    file : path, or list of paths
        A ``.m`` or ``.mlx`` file. The MAT-files and scripts that are listed before it are loaded or run first.
    release : str, optional
        The MATLAB release to behave as, such as ``"R13"``. The port selects it when it starts.
    encoding : str, optional
        By default it is detected.

    Returns
    -------
    Port
        Its `source` is the Python. Its `problems` list what could not be ported; the source raises at those places.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "lab.m").write_text("net = newp([-2 2], 1);")
    ...     port(pathlib.Path(folder, "lab.m")).source.splitlines()[-1]
    'net = newp([-2, 2], 1)'
    """
    if release:
        find_release(release)
    return Module(*opened(file, encoding)).port(release, alone=True)


@holding_folder()
def run(
    file: Files, *, release: str | None = None, figures: File | None = None, encoding: str | None = None
) -> dict[str, Any]:
    """Run a MATLAB file in its own folder, as a newly started MATLAB would, and return its variables by name.

    The process is in that folder meanwhile, so runs in several threads take turns. Use processes to run side by side.

    Parameters
    ----------
    file : path, or list of paths
        A ``.m`` or ``.mlx`` file. The MAT-files and scripts that are listed before it are loaded or run first.
    release : str, optional
        The MATLAB release to behave as, such as ``"R13"``.
    figures : path, optional
        A folder in which to save every figure. By default they are shown at the end.
    encoding : str, optional
        By default it is detected.

    Raises
    ------
    RunError
        If the script has a syntax error or stops with an error.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "lab.m").write_text("y = sum([1 2 3].^2);")
    ...     run(pathlib.Path(folder, "lab.m"))
    {'y': 14.0}
    """
    source, folder = opened(file, encoding)
    stem = Path(source.name).stem
    album = None if figures is None else Path(figures).absolute()
    with new_matlab(release), collected(album, stem), training_window(album, stem):
        try:
            return {name: type_of(value).in_python(value) for name, value in execute(source, folder).items()}
        except RunError as error:
            if hint := advice("run", file, error.causes, encoding):
                error.args = (re.sub(r" Did you mean '\w+'\?", "", f"{error} {hint}", count=1),)
            raise


@contextlib.contextmanager
def new_matlab(release: str | None = None) -> Iterator[Workspace]:
    """A workspace of its own for the block, as a newly started MATLAB has. It ends with the block."""
    workspace = Workspace(find_release(release) if release else current().release, is_script=True)
    with entered(workspace), contextlib.closing(workspace):
        yield workspace


@one_blas_thread
def execute(source: SourceFile, folder: Folder, module: type[Module] = ScriptModule) -> dict[str, Any]:
    """Run a parsed file in the current workspace."""
    made = module(source, folder).port()
    if faults := [problem for problem in made.problems if problem.fatal and problem.place.file == source.name]:
        raise RunError(_located(faults[0].message, faults[0].place, [source]))
    name = f"<port of {source.name}>"
    current()[Compiler].enable()
    namespace = current().variables
    namespace.update(__name__="__main__", __builtins__=SCRIPT_BUILTINS)
    current()[Prompt].encoding = folder.encoding
    current()[SourceLines].of_port[name] = made.places
    try:
        with contextlib.chdir(folder.path or "."), np.errstate(all="ignore"), _located_warnings(made, name):
            exec(code_of(made, name), namespace)
    except SystemExit as ending:
        if ending.code:
            raise
    except BrokenPipeError:
        raise  # Whoever reads the output has stopped, which is no fault of the script.
    except Exception as error:
        place, evaluated = _place_of(error.__traceback__, made, name)
        place, files = place or Place(source.name, 1, 1), [*evaluated, source, *folder.files.values()]
        causes = [message_of(error), *(problem.message for problem in made.problems)]
        raise RunError(_located(causes[0], place, files), causes) from error
    return variables_in(namespace)


def _place_of(trace: TracebackType | None, made: Port, name: str) -> tuple[Place | None, list[SourceFile]]:
    """The innermost place in a file, and the files of the text that reached it if that was evaluated."""
    found: tuple[Place | None, list[SourceFile]] = None, []
    for frame, line in traceback.walk_tb(trace):
        places = made.places if frame.f_code.co_filename == name else frame.f_globals.get("__places__")
        if places and (place := places[line - 1]):
            found = place, frame.f_globals.get("__files__", [])
    return found


def _located(message: str, place: Place, files: list[SourceFile]) -> str:
    statement = f"  In: {text}" if (text := statement_at(place, files)) else ""
    return f"{place}: {' '.join(message.split())}{statement}"


@contextlib.contextmanager
def _located_warnings(made: Port, name: str) -> Iterator[None]:
    """Warnings name the script's line, and not the port's."""

    def worded(message: Warning | str, category: type[Warning], filename: str, lineno: int, line: Any = None) -> str:
        place = made.places[lineno - 1] if filename == name else None
        return f"Warning: {f'{place.file}:{place.line}: ' if place else ''}{message}\n"

    with warnings.catch_warnings():
        usual, warnings.formatwarning = warnings.formatwarning, worded
        try:
            yield
        finally:
            warnings.formatwarning = usual
