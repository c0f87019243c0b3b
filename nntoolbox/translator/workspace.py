"""The commands that reach variables by name: ``load``, ``save`` and ``clear``."""

import contextlib
import warnings
from pathlib import Path

from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.kinds import ANY, MATRIX
from nntoolbox.matlab.commands.variables import is_matrix
from nntoolbox.matlab.files.storage import load_variables
from nntoolbox.translator.code import Line, comment, listed, quoted
from nntoolbox.translator.scope import Scope, value
from nntoolbox.translator.syntax import Assign, Node, Text

COMMANDS = frozenset({"load", "save", "clear", "clearvars"})


def _words(arguments: list[Node]) -> list[str] | None:
    words = [argument.value for argument in arguments if isinstance(argument, Text)]
    return words if len(words) == len(arguments) else None


def variables_in_file(folder: Path, words: tuple[str, ...]) -> dict[str, bool] | None:
    """The variables that ``load`` will make, if the file is there now, and whether each is a matrix of doubles.

    Their names may hide functions, as ``input`` often does.
    """
    try:
        with contextlib.chdir(folder), warnings.catch_warnings(action="ignore"):
            return {name: is_matrix(item) for name, item in load_variables(*words or ["matlab.mat"]).items()}
    except (ToolboxError, OSError, ImportError):
        return None


def command(name: str, arguments: list[Node], node: Assign, scope: Scope) -> list[Line]:
    codes = [quoted(item.value) if isinstance(item, Text) else value(item, scope).text for item in arguments]
    words = _words(arguments)
    if name == "save":
        return [scope.line(scope.call("save_from", scope.workspace, *codes).text, node)]
    if name == "load":
        if matrices := _note_load(words, scope):
            codes.append(f"matrices=[{listed(map(quoted, matrices))}]")
        return [scope.line(scope.call("load_into", scope.workspace, *codes).text, node)]
    if words is not None and not (scope.flow.kinds or scope.flow.open or scope.survey.declared):
        return [Line("", remark=comment(f"{' '.join([name, *words])} (there are no variables yet)"))]
    _note_clear(words, scope)
    return [scope.line(scope.call(name, *codes, f"workspace={scope.workspace}").text, node)]


def _note_load(words: list[str] | None, scope: Scope) -> list[str]:
    """Note what is loaded, and return the variables that the port will take to be matrices."""
    flow = scope.flow
    found = None if words is None else scope.program.variables_in(tuple(words))
    named = words[1:] if words and all(word.isidentifier() for word in words[1:]) else []
    is_text = bool(words and words[0].lower().endswith((".txt", ".dat", ".csv")))
    if not (named or (is_text and found)):
        flow.forget(flow.kinds)
        # The script may write the file itself before it loads it.
        flow.open |= found is None or "save" in scope.survey.mentioned
    scope.program.reserve({*named, *(found or ())})
    may_change = "save" in scope.survey.mentioned
    matrices = [
        name for name in found or () if found and found[name] and name in scope.survey.mentioned and not may_change
    ]
    for name in found or named:
        flow.bind(name, MATRIX if name in matrices else ANY)
    return matrices


def _note_clear(words: list[str] | None, scope: Scope) -> None:
    flow = scope.flow
    if words in ([], ["all"], ["variables"], ["classes"]):
        flow.unbind(flow.kinds)
        flow.open = False
    elif words is not None and all(word.isidentifier() for word in words):
        flow.unbind(words)
    else:
        flow.doubtful |= flow.kinds.keys()
