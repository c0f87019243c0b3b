"""MATLAB's functions that run text as code. The text goes through the same translator as a file."""

import builtins
import contextlib
import functools
import io
import re
from pathlib import Path
from types import CodeType
from typing import Any

from nntoolbox.core import declarations
from nntoolbox.core.declarations import evaluator
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import FUNCTION
from nntoolbox.matlab.base.console import answer
from nntoolbox.matlab.base.formatting import unescaped
from nntoolbox.matlab.commands.variables import Namespace, Variables, variables_in
from nntoolbox.matlab.files.paths import to_read
from nntoolbox.matlab.language.calls import anonymous, call, results
from nntoolbox.matlab.language.exceptions import ScriptError
from nntoolbox.matlab.values import empty, is_char, to_array, to_text
from nntoolbox.translator.files import Folder, SourceFile, read


@functools.lru_cache(maxsize=512)
def _compiled(text: str, variables: frozenset[str], folder: Path) -> CodeType:
    from nntoolbox.translator.program import Program

    made = Program(SourceFile.parsed(text, "eval", variables), Folder(folder), variables).port()
    if faults := [problem for problem in made.problems if problem.fatal]:
        raise ScriptError(f"{faults[0].message} The text is: {text[:80]}")
    return compile(made.source, "<eval>", "exec")


def _execute(text: str, workspace: Namespace) -> None:
    own = Variables()
    own.__dict__ = workspace
    with contextlib.suppress(SystemExit):
        builtins.exec(
            _compiled(text, frozenset(variables_in(workspace)), Path.cwd()), {"_own": own, "__name__": "eval"}
        )


def _evaluated(text: str, workspace: Namespace, nargout: int = 1) -> Any:
    names = [f"evaluated__{k}" for k in range(nargout)]
    _execute(f"[{', '.join(names)}] = {text.strip().rstrip(';')};", workspace)
    return results(nargout, *(workspace.pop(name) for name in names))


@evaluator("value ...", evaluates=True, returns=0)
def eval(text: Any, fallback: Any = None, *, workspace: Namespace, nargout: int = 0) -> Any:
    """Run MATLAB statements on the variables in `workspace`, or give an expression's value.

    >>> eval("x(2) + 1", workspace={"x": [5, 6]}, nargout=1)
    7.0
    """
    source = to_text(text, "eval: the argument")
    try:
        return _evaluated(source, workspace, nargout) if nargout else _execute(source, workspace)
    except Exception:
        if fallback is None:
            raise
        return eval(fallback, workspace=workspace, nargout=nargout)


@evaluator(evaluates=True)
def evalc(text: Any, *, workspace: Namespace) -> str:
    """As `eval`, but what would be printed is returned."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        eval(text, workspace=workspace)
    return printed.getvalue()


@evaluator("", evaluates=True)
def run(script: Any, *, workspace: Namespace) -> None:
    """Run a script file in its own folder, on the variables in `workspace`."""
    path = to_read(script, "run", (".m", ""))
    source = read(path)
    with contextlib.chdir(path.parent):
        _execute(path.stem if source.main else "\n".join(source.lines), workspace)


@evaluator("x ok")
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


@evaluator("y", FUNCTION)
def str2func(text: Any) -> Any:
    """The function that text names or, if it starts with ``@``, spells."""
    source = to_text(text, "str2func: the argument").strip()
    function = _evaluated("@" + source.removeprefix("@"), {})
    return anonymous(function, source) if source.startswith("@(") else function


@evaluator("y", FUNCTION)
def inline(formula: Any, *parameters: Any) -> Any:
    """A function from a formula. Its parameters are those named, or else the formula's variables in order.

    >>> inline("x^2 + y")(3, 1)
    10.0
    """
    text = to_text(formula, "inline: the formula")
    found = sorted({word for word in re.findall(r"(?<![\w.])[A-Za-z]\w*", text) if not declarations.find(word)})
    return str2func(f"@({','.join(map(to_text, parameters or found or ['x']))}) {text}")


@evaluator("y ...")
def feval(function: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Call a function that is given as a handle or by name."""
    return call(str2func(function) if isinstance(function, str) else function, *arguments, nargout=nargout)


@evaluator()
def input(prompt: Any = "", mode: Any = None, *, workspace: Namespace) -> Any:
    """Ask for an expression and give its value or, with ``"s"``, the text as it was typed."""
    line = answer("input", unescaped(to_text(prompt, "input: the prompt")))
    if mode is not None:
        return line
    return _evaluated(line, workspace) if line.strip() else empty()
