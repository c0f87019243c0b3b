"""Commands that reach a script's variables by name. Each takes them as `workspace`, such as ``globals()``."""

import fnmatch
import re
from collections.abc import Collection, Sequence
from types import ModuleType
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nntoolbox.core import declarations
from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import language_function, matlab_name, port_helper, python_name
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.kinds import COUNT
from nntoolbox.core.messages import say, warn
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import choice, split_flags
from nntoolbox.matlab.commands import inventory
from nntoolbox.matlab.files.paths import is_foreign, isfolder, search, unless_foreign
from nntoolbox.matlab.files.storage import load_variables, save_variables
from nntoolbox.matlab.language.absent import known_reason
from nntoolbox.matlab.language.concatenation import cell_array
from nntoolbox.matlab.language.exceptions import ScriptError
from nntoolbox.matlab.values import UNDEFINED, empty, first_outputs, is_network, to_text
from nntoolbox.plain.folders import exist_form
from nntoolbox.plain.forms import nothing

Namespace: TypeAlias = dict[str, Any]


@port_helper()
class Variables:
    """The variables of a function that makes some by name, with ``load`` or ``eval``; Python's locals cannot."""

    def __init__(self, /, **values: Any) -> None:
        vars(self).update(values)

    def __getattr__(self, name: str) -> Any:
        raise NameError(f"name {name!r} is not defined")


@port_helper()
class Shared:
    """The workspace's ``global`` variables, or its ``persistent`` ones. Each starts as ``[]``."""

    def __init__(self, persistent: bool = False) -> None:
        self.__dict__ = current().persistents if persistent else current().globals

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return empty()


class SharedVariable(NamedTuple):
    """What stands among a script's own variables for a global or persistent one."""

    shared: Any  # `Shared`, or the variables of the function that a nested one lies in
    key: str


@port_helper()
def linked(shared: Any, key: str, workspace: Namespace | None = None) -> SharedVariable:
    """``global name``. A new global variable starts with the value that the name had in `workspace`."""
    if workspace is not None and _is_variable(key, value := workspace.get(key, UNDEFINED)):
        vars(shared).setdefault(key, _followed(value))
    vars(shared).setdefault(key, empty())
    return SharedVariable(shared, key)


def _followed(value: Any) -> Any:
    return getattr(value.shared, value.key) if type(value) is SharedVariable else value


@port_helper()
def captured(workspace: Namespace, key: str) -> Any:
    """For an anonymous function to keep: the present value of a variable that ``load`` or ``eval`` may have made."""
    return duplicate(_followed(workspace.get(key, UNDEFINED)))


@port_helper()
def latest_answer(result: Any, workspace: Namespace) -> Any:
    """What ``ans`` is after a statement that may have given no result."""
    return workspace.get("ans", UNDEFINED) if result is None or result is UNDEFINED else result


def _set(workspace: Namespace, key: str, value: Any) -> None:
    if type(link := workspace.get(key)) is SharedVariable and type(value) is not SharedVariable:
        setattr(link.shared, link.key, value)
    else:
        workspace[key] = value


@port_helper()
class LinkedVariables:
    """A workspace as attributes, for code that cannot know beforehand which of its variables are global."""

    def __init__(self, workspace: Namespace) -> None:
        object.__setattr__(self, "__dict__", workspace)

    def __getattribute__(self, name: str) -> Any:
        return _followed(object.__getattribute__(self, name))

    def __getattr__(self, name: str) -> Any:
        raise NameError(f"name {name!r} is not defined")

    def __setattr__(self, name: str, value: Any) -> None:
        _set(vars(self), name, value)


def _is_variable(name: str, value: Any) -> bool:
    """Whether an entry of a namespace is the script's, and not something that its port imports or defines."""
    if (
        name.startswith("_")
        or value is UNDEFINED
        or value is None  # an argument that a plain function was not given
        or isinstance(value, ModuleType | type | Shared | Variables | LinkedVariables)
    ):
        return False
    if not callable(value) or is_network(value):
        return True
    # A port adds underscores to an import or a function whose name a variable has.
    return not (getattr(value, "__name__", "").rstrip("_") == name.rstrip("_") or _is_library(name.rstrip("_"), value))


def _is_library(name: str, value: Any) -> bool:
    declared = declarations.find(matlab_name(name))
    return declared is not None and declared.function is value


def variables_in(workspace: Namespace) -> Namespace:
    """The script's variables by their MATLAB names, with the global ones that it has declared."""
    found = {matlab_name(name): _followed(value) for name, value in workspace.items() if _is_variable(name, value)}
    return {name: value for name, value in found.items() if value is not UNDEFINED}


def store(variables: Namespace, workspace: Namespace) -> None:
    """Put variables into a workspace, sparing the functions that the port needs."""
    for name, value in variables.items():
        key = python_name(name)
        if workspace.get(key, UNDEFINED) is UNDEFINED or _is_variable(key, workspace[key]):
            _set(workspace, key, value)
        elif declarations.find(name):
            warn(f"The variable {name!r} was not set, because the script calls the function of that name. Rename it.")


def is_matrix(value: Any) -> bool:
    return type(value) is np.ndarray and value.dtype == np.float64 and value.ndim == 2


@port_helper()
def load_into(workspace: Namespace, name: Any = "matlab.mat", *options: Any, matrices: Sequence[str] = ()) -> None:
    """``load name`` with no output: the file's variables become the script's.

    A port lists as `matrices` those that it handles as plain arrays of doubles, so that other data are refused.
    """
    try:
        store(load_variables(name, *options), workspace)
    except (OSError, ValueError) as problem:
        reason = known_reason(to_text(name).removesuffix(".mat"))
        if reason and "data set" in reason:
            raise ScriptError(reason) from problem
        raise
    if wrong := [item for item in matrices if not is_matrix(_followed(workspace.get(python_name(item))))]:
        raise ArgumentError(f"load: {wrong[0]} was a matrix of doubles in {name} when this was ported. Port it again.")


@port_helper()
def save_from(workspace: Namespace, *arguments: Any) -> None:
    """``save name a b``: write the named variables, or all of them."""
    save_variables(variables_in(workspace), *arguments)


def _matching(workspace: Namespace, patterns: tuple[Any, ...]) -> list[str]:
    words = [to_text(pattern, "A variable's name") for pattern in patterns]
    if words[:1] in (["global"], ["-global"]):
        workspace, words = current().globals, words[1:]
    names = sorted(variables_in(workspace))
    if words[:1] == ["-regexp"]:
        return [name for name in names if any(re.search(word, name) for word in words[1:])]
    if options := [word for word in words if word.startswith("-")]:
        raise ArgumentError(f"The option {options[0]} is not supported here.")
    return [name for name in names if not words or any(fnmatch.fnmatchcase(name, word) for word in words)]


@language_function("")
def clear(*names: Any, workspace: Namespace) -> None:
    """Remove the named variables, or all of them; ``global`` ones; or the persistent variables of ``functions``."""
    words = [to_text(name, "clear: a name") for name in names]
    first, persistents = next(iter(words), ""), current().persistents
    if first in ("all", "classes", "global", "-global"):
        _clear_globals(_matching(workspace, ("global", *(words[1:] if "global" in first else ()))), workspace)
    for key in list(persistents):
        if first in ("all", "classes", "functions") or any(key.startswith(f"{word}__") for word in words):
            del persistents[key]
    if first not in ("global", "-global", "functions"):
        clearvars(*(() if first in ("all", "classes", "variables") else words), workspace=workspace)


def _clear_globals(names: list[str], workspace: Namespace) -> None:
    for key in map(python_name, names):
        del current().globals[key]
        if type(workspace.get(key)) is SharedVariable:
            del workspace[key]


@language_function("")
def clearvars(*names: Any, workspace: Namespace) -> None:
    """Remove the named variables, or all of them, but for those after ``-except``."""
    split = names.index("-except") if "-except" in names else len(names)
    scope = names[:1] if names[:1] == ("-global",) else ()
    kept = _matching(workspace, (*scope, *names[split + 1 :])) if names[split + 1 :] else []
    removed = [name for name in _matching(workspace, names[:split]) if name not in kept]
    if scope:
        _clear_globals(removed, workspace)
    else:
        for name in removed:
            del workspace[python_name(name)]


@language_function("code", COUNT, plain=unless_foreign(exist_form), study=is_foreign)
def exist(name: Any, kind: Any = "", *, workspace: Namespace, functions: Collection[str] = ()) -> int:
    """1 for a variable, 2 for a file or function, 5 for a ``"builtin"``, 7 for a folder, and otherwise 0."""
    text, kind = to_text(name, "exist: the name"), to_text(kind, "exist: the kind")
    kind = kind and choice("exist", kind, ("var", "file", "dir", "builtin", "class"))
    if kind in ("", "var") and text in variables_in(workspace):
        return 1
    if kind in ("", "file", "dir") and text and isfolder(text):
        return 7
    if kind == "builtin":
        return 5 if (declared := declarations.find(text)) and declared.namespace != declarations.TOOLBOX else 0
    is_function = text in functions or declarations.find(text)
    return 2 if kind in ("", "file") and (is_function or (text and search(text, "exist", ("", ".m", ".mlx")))) else 0


@language_function()
def isvarname(name: Any) -> bool:
    """Whether text is a valid name for a variable."""
    return isinstance(name, str) and re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,62}", name) is not None


@language_function("", plain=nothing)
def echo(*state: Any) -> None:
    """MATLAB would print each line of a script as it runs. That is only cosmetic, and is left out."""
    split_flags("echo", state, ("on", "off", "all"), most=0)


@language_function("", plain=nothing)
def more(*state: Any) -> None:
    """Output is never paged here."""
    split_flags("more", state, ("on", "off"))


@language_function("names", returns=0)
def who(*patterns: Any, workspace: Namespace, nargout: int = 0) -> Cell | None:
    """List the variables' names."""
    names = _matching(workspace, patterns)
    if nargout:
        return cell_array(*([name] for name in names))
    if names:
        say(f"\nYour variables are:\n\n{'  '.join(names)}\n")
    return None


@language_function("variables", returns=0, plain=nothing)
def whos(*patterns: Any, workspace: Namespace, nargout: int = 0) -> Any:
    """List the variables with their sizes, bytes and classes, or give a struct for each."""
    is_global = patterns[:1] in (("global",), ("-global",))
    known = variables_in(current().globals if is_global else workspace)
    variables = {name: known[name] for name in _matching(workspace, patterns)}
    shared = [name for name in variables if is_global or type(workspace[python_name(name)]) is SharedVariable]
    if nargout:
        return first_outputs("whos", nargout, inventory.as_structs(variables, shared))
    return say("\n".join(inventory.as_lines(variables, shared))) if variables else None
