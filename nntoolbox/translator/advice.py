"""The command that would supply the variables that a script lacks."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from nntoolbox.translator.emit.context import is_library
from nntoolbox.translator.inference.loading import variables_in_file
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.programs import DATA_SUFFIXES, Files, paths_of
from nntoolbox.translator.syntax.files import Folder, SourceFile, read
from nntoolbox.translator.syntax.tree import Assign, Loop, Name, walk

# A variable that is named like a function is taken for a call of it.
_UNDEFINED = re.compile(r"(?:Undefined function or variable '|(?=\w+: not enough input arguments))(\w+)")
_MAX_SEARCHED = 50_000_000  # bytes of MAT-files, which are read whole


class _Step(NamedTuple):
    """What a file does to the workspace."""

    makes: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    clears: bool = False  # before it does anything else


def advice(command: str, files: Files, messages: Iterable[str], encoding: str | None) -> str:
    """A sentence with the command that supplies the undefined variable of the first message, or nothing.

    The other messages name further variables, which the same command supplies too if it can.
    """
    matches = list(map(_UNDEFINED.match, messages))
    if not (matches and matches[0]):
        return ""
    names, paths = list(dict.fromkeys(match[1] for match in matches if match)), paths_of(files)
    steps, last = dict(_steps(paths, encoding)), read(paths[-1], encoding)
    user = _first_user(names[0], paths, steps)
    supplier = _supplier(names[0], {*names}, user, steps)
    if supplier is None or (user == paths[-1] and last.main and not last.workspaces):
        return ""
    has_it = f" {supplier.name} has {names[0]}"
    if steps[user].clears:
        return f"{has_it}, but {user.name} clears its variables. Load or call it after that."
    if (plan := _plan(paths, names, steps)) == paths:
        return ""
    quoted = (word if re.fullmatch(r"[\w./:-]+", word) else f'"{word}"' for word in map(str, plan))
    return f"{has_it}. Try: nntoolbox {command} {' '.join(quoted)}"


def _first_user(name: str, plan: list[Path], steps: dict[Path, _Step]) -> Path:
    return next((path for path in plan if name in steps[path].needs), plan[-1])


def _supplier(name: str, wanted: set[str], user: Path, steps: dict[Path, _Step]) -> Path | None:
    offers = (path for path, step in steps.items() if name in step.makes and path != user)
    return max(offers, key=lambda path: len(steps[path].makes & wanted), default=None)


def _plan(paths: list[Path], names: list[str], steps: dict[Path, _Step]) -> list[Path]:
    """The files with a supplier before the first use of each name, and of what the suppliers need in turn."""
    plan, names = paths.copy(), names.copy()
    for name in names:
        user = _first_user(name, plan, steps)
        is_supplied = any(name in steps[path].makes for path in plan[: plan.index(user)])
        supplier = None if is_supplied else _supplier(name, {*names}, user, steps)
        if supplier and supplier != paths[-1]:
            plan = [path for path in plan if path != supplier]
            plan.insert(0 if steps[supplier].clears else plan.index(user), supplier)
            names += sorted(need for need in steps[supplier].needs - {*names} if not is_library(need))
    return plan


def _steps(paths: list[Path], encoding: str | None) -> Iterator[tuple[Path, _Step]]:
    """The given files, then the MAT-files beside the last one, and then the scripts there."""
    beside = [path for path in sorted(paths[-1].parent.iterdir()) if path.is_file() and path not in paths]
    left = _MAX_SEARCHED
    data = [path for path in beside if path.suffix.lower() == ".mat"]
    scripts = [path for path in beside if path.suffix in (".m", ".mlx") and os.access(path, os.R_OK)]
    for path in (*paths, *data, *scripts):
        if path.suffix.lower() not in DATA_SUFFIXES:
            yield path, _Step() if (source := read(path, encoding)).faults else _script_step(source)
        elif (size := path.stat().st_size) <= left or path in paths:
            left -= size
            yield path, _Step(frozenset(variables_in_file(path.parent, (path.name,)) or ()))


def _script_step(source: SourceFile) -> _Step:
    usage = Usage.of(source.body, Folder(None))
    needs, made = usage.mentioned - {*usage.assigned}, set[str]()
    for node in (node for node in walk(*source.body) if isinstance(node, Assign)):
        needs |= {part.name for part in walk(node.value) if isinstance(part, Name)} - made
        made |= {part.name for part in walk(*node.targets) if isinstance(part, Name)}
    cleared = (given for name, given in usage.commands if name in ("clear", "clearvars"))
    words = ([getattr(word, "value", "") for word in given] for given in cleared)
    clears = not usage.clears and any(found in ([], ["all"], ["variables"]) for found in words)
    loads = any(name == "load" for name, _ in usage.commands)  # It may bring what the script then changes.
    needs -= {node.variable for node in walk(*source.body) if isinstance(node, Loop)}
    needs -= {*usage.assigned} if loads else set()
    return _Step(frozenset(usage.assigned.keys() - needs), frozenset(needs), clears)
