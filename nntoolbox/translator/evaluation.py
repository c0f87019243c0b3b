"""MATLAB's functions that run text as code. The text goes through the same translator as a file.

So a name in it is looked up as in a file: among the `workspace`'s variables, then the calling file's own
`functions`, then the files in the current folder and on the path, and last in the library.
"""

import builtins
import contextlib
import io
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from types import CodeType, MappingProxyType
from typing import Any, NamedTuple, TypeAlias

from nntoolbox.core import declarations
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import evaluator
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.formats import unescaped
from nntoolbox.core.kinds import FUNCTION
from nntoolbox.core.messages import say
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.console import answer, is_attended
from nntoolbox.matlab.commands.variables import LinkedVariables, Namespace, isvarname, store, variables_in
from nntoolbox.matlab.commands.workspaces import workspace_named
from nntoolbox.matlab.files.elsewhere import Project
from nntoolbox.matlab.files.paths import is_foreign, read_text, search, spelling, to_read
from nntoolbox.matlab.language.calls import anonymous, call, results
from nntoolbox.matlab.language.control import EndOfScript
from nntoolbox.matlab.language.exceptions import ScriptError, caught, message_of
from nntoolbox.matlab.values import empty, is_char, to_array, to_text
from nntoolbox.plain.console import input_form
from nntoolbox.plain.strings import number_in_text_form
from nntoolbox.translator.compiling import code_of
from nntoolbox.translator.emit.context import Surroundings
from nntoolbox.translator.emit.module import Module
from nntoolbox.translator.prompting import Prompt, complain, reachable_files, stop_at_keyboard
from nntoolbox.translator.reloading import Origin, ReadFiles, stamp_of
from nntoolbox.translator.syntax.files import SourceFile, read
from nntoolbox.translator.syntax.tree import Place

Functions: TypeAlias = Mapping[str, Callable[..., Any]]
_NONE: Functions = MappingProxyType({})
_MAX_KEPT = 512
_TEXT = "eval"  # in the place of a file's name
_ADDED = re.compile(r"^\[evaluated__[^]]*\] = ")  # what `_evaluated` puts before an expression


class _Translation(NamedTuple):
    code: CodeType
    origins: dict[str, Origin]
    stamps: dict[Path, object]
    places: list[Place | None]  # of the lines that came from a file
    files: list[SourceFile]


class Translations:
    """The texts that a workspace has translated, each good for as long as the files that it calls stay the same."""

    def __init__(self) -> None:
        self._kept: dict[object, _Translation] = {}

    def of(self, text: str, surroundings: Surroundings, file: Path | None) -> _Translation:
        key = text, surroundings, file, Path.cwd(), *current().path
        kept = self._kept.get(key)
        if kept and all(stamp_of(path) == stamp for path, stamp in kept.stamps.items()):
            return kept
        folder, source = (
            reachable_files(),
            SourceFile.parsed(text, file.name if file else _TEXT, surroundings.variables),
        )
        module = Module(replace(source, path=file), folder, surroundings)
        made = module.port()
        if faults := [problem for problem in made.problems if problem.fatal]:
            quoted = _ADDED.sub("", text)[:80]
            raise ScriptError(str(faults[0]) if file else f"{faults[0].message} The text is: {quoted}")
        translation = _Translation(
            code_of(made, "<eval>"),
            current()[ReadFiles].note_files(module),
            {path: stamp_of(path) for path in folder.files},
            [place if place and place.file != _TEXT else None for place in made.places],
            [source, *folder.files.values()],
        )
        if len(self._kept) == _MAX_KEPT:
            self._kept.clear()
        if not made.problems:  # A function that is missing now may be there next time.
            self._kept[key] = translation
        return translation


def _execute(text: str, workspace: Namespace, functions: Functions, file: Path | None = None) -> None:
    surroundings = Surroundings(frozenset(variables_in(workspace)), frozenset(functions))
    made = current()[Translations].of(text, surroundings, file)
    names: Namespace = {"_own": LinkedVariables(workspace), "_functions": functions, "__name__": "eval"}
    names.update(__places__=made.places, __files__=made.files)
    with contextlib.suppress(EndOfScript):
        builtins.exec(made.code, names)
    current()[ReadFiles].note_functions(made.origins, names)


def _evaluated(text: str, workspace: Namespace, functions: Functions = _NONE, nargout: int = 1) -> Any:
    names = [f"evaluated__{k}" for k in range(nargout)]
    _execute(f"[{', '.join(names)}] = {text.strip().rstrip(';')};", workspace, functions)
    return results(nargout, *(workspace.pop(name) for name in names))


@evaluator("value ...", evaluates=True, returns=0)
def eval(
    text: Any, fallback: Any = None, *, workspace: Namespace, functions: Functions = _NONE, nargout: int = 0
) -> Any:
    """Run MATLAB statements on the variables in `workspace`, or give an expression's value.

    >>> eval("x(2) + 1", workspace={"x": [5, 6]}, nargout=1)
    7.0
    """
    source = to_text(text, "eval: the argument")
    try:
        return _evaluated(source, workspace, functions, nargout) if nargout else _execute(source, workspace, functions)
    except Exception as error:
        if fallback is None:
            raise
        caught(error)
    return eval(fallback, workspace=workspace, functions=functions, nargout=nargout)


@evaluator("value ...", returns=0)
def evalin(workspace_name: Any, text: Any, fallback: Any = None, *, nargout: int = 0) -> Any:
    """As `eval`, on the variables of the script (``"base"``) or of the running function's ``"caller"``."""
    return eval(text, fallback, workspace=workspace_named(workspace_name, "evalin"), nargout=nargout)


@evaluator("")
def assignin(workspace_name: Any, name: Any, value: Any) -> None:
    """Set a variable of the script (``"base"``), or of the running function's ``"caller"``."""
    workspace, name = workspace_named(workspace_name, "assignin"), to_text(name, "assignin: the name")
    if not isvarname(str(name)):
        raise ArgumentError(f"assignin: {name!r} is not a valid name for a variable.")
    store({str(name): duplicate(value)}, workspace)


@evaluator("printed", evaluates=True)
def evalc(text: Any, *, workspace: Namespace, functions: Functions = _NONE) -> str:
    """As `eval`, but what would be printed is returned."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        eval(text, workspace=workspace, functions=functions)
    return printed.getvalue()


@evaluator("", evaluates=True)
def run(script: Any, *, workspace: Namespace) -> None:
    """Run a script file in its own folder, on the variables in `workspace`."""
    path = to_read(script, "run", (".mlx", ".m", ""))
    source = read(path, current()[Prompt].encoding)
    if source.refusal:
        raise ScriptError(source.refusal)
    missing = spelling(script, "run").rpartition("/")[0] if is_foreign(script) else ""
    with current()[Project].visiting(path.parent, missing):
        if source.main:
            _execute(path.stem, workspace, _NONE)
        else:
            _execute("\n".join(source.lines), workspace, _NONE, source.path)


@evaluator("", evaluates=True)
def keyboard(*, workspace: Namespace, functions: Functions = _NONE) -> None:
    """Stop, and run what is typed at ``K>>`` on the variables here. ``dbcont`` goes on, and ``dbquit`` gives up."""
    stop_at_keyboard(workspace, functions)


@evaluator("")
def type(name: Any) -> None:
    """Print a file, or the code of a function or Live Script."""
    path = to_read(name, "type", ("", ".mlx", ".m"))
    text = "\n".join(read(path).lines) if path.suffix.lower() == ".mlx" else read_text(path)
    if "\0" in text:
        raise ArgumentError(f"type: {path.name} is a binary file.")
    say("\n".join(["", *text.splitlines()]))


@evaluator("x ok", plain=number_in_text_form)
def str2num(text: Any, *, nargout: int = 1) -> Any:
    """The matrix that text spells, or ``[]`` if it spells none.

    >>> str2num("1 2; 3 pi/pi")
    array([[1., 2.],
           [3., 1.]])
    """
    if not is_char(text):
        raise ArgumentError("str2num: the argument must be text.")
    rows = [text] if isinstance(text, str) else [to_text(row[None]) for row in to_array(text)]
    try:
        return results(nargout, _evaluated(f"[{';'.join(rows)}]", {}), True)
    except Exception:
        return results(nargout, empty(), False)


@evaluator("handle", FUNCTION)
def str2func(text: Any, *, functions: Functions = _NONE) -> Any:
    """The function that text names or, if it starts with ``@``, spells."""
    source = to_text(text, "str2func: the argument").strip()
    if source.startswith("@("):
        return anonymous(_evaluated(source, {}, functions), source)
    name = source.removeprefix("@")
    if not name.isidentifier():
        raise ArgumentError(f"str2func: {source[:80]!r} is neither a function's name nor of the form '@(x) ...'.")
    return functions.get(name) or _evaluated(f"@{name}", {})


def _is_function(name: str, functions: Functions) -> bool:
    return bool(name in functions or declarations.find(name) or search(name, "A function", (".m", ".mlx")))


@evaluator("handle", FUNCTION)
def inline(formula: Any, *parameters: Any, functions: Functions = _NONE) -> Any:
    """A function from a formula. Its parameters are those named, or else the formula's variables in order.

    >>> inline("x^2 + y")(3, 1)
    10.0
    """
    text = to_text(formula, "inline: the formula")
    # A name that no parenthesis follows is a variable, unless it is one of the library's, such as pi.
    found = sorted(
        {word for word in re.findall(r"(?<![\w.])([A-Za-z]\w*+)(?!\s*\()", text) if not declarations.find(word)}
    )
    return str2func(f"@({','.join(map(to_text, parameters or found or ['x']))}) {text}", functions=functions)


@evaluator("handle", in_scripts=False)
def function_of(value: Any, *, functions: Functions = _NONE) -> Any:
    """An argument that is to be a function, which a script may give by its name or as a formula."""
    if not isinstance(value, str):
        return value
    is_named = value.startswith("@") or (value.isidentifier() and _is_function(value, functions))
    if is_named:
        return str2func(value, functions=functions)
    if extras := re.findall(r"\bP([1-9])\b", value):  # In old code they stand for the arguments after x.
        return inline(value, "x", *(f"P{k + 1}" for k in range(int(max(extras)))), functions=functions)
    sides = re.split(r"(?<![<>~=])=(?!=)", value)  # An equation stands for the difference of its sides.
    return inline(value if len(sides) == 1 else "-".join(f"({side})" for side in sides), functions=functions)


@evaluator("arguments", in_scripts=False)
def axes_and_formula(first: Any, second: Any, *, functions: Functions = _NONE) -> tuple[Any, Any]:
    """A plot's first two arguments: axes and a formula, or else a function and a line spec."""
    first = function_of(first, functions=functions)
    return first, second if callable(first) else function_of(second, functions=functions)


@evaluator("y ...")
def feval(function: Any, *arguments: Any, functions: Functions = _NONE, nargout: int = 1) -> Any:
    """Call a function that is given as a handle or by name."""
    found = str2func(function, functions=functions) if isinstance(function, str) else function
    return call(found, *arguments, nargout=nargout)


@evaluator("value", plain=input_form)
def input(prompt: Any = "", mode: Any = None, *, workspace: Namespace, functions: Functions = _NONE) -> Any:
    """Ask for an expression and give its value or, with ``"s"``, the text as it was typed.

    At a terminal, an answer that fails is asked for again.
    """
    if mode not in (None, "s"):
        raise ArgumentError(f"input: the second argument can only be 's', got {mode!r}.")
    while True:
        line = answer("input", unescaped(to_text(prompt, "input: the prompt")))
        if mode:
            return line
        try:
            return _evaluated(line, workspace, functions) if line.strip() else empty()
        except Exception as error:
            if not is_attended():  # Piped answers would all move on to the wrong questions.
                raise
            complain(f"Error: {message_of(error)}")
