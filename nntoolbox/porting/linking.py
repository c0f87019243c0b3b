"""Modules that were written with one table of names, given the imports by which they reach each other."""

import ast
import re
from collections import defaultdict
from collections.abc import Mapping

from nntoolbox.porting.writing.writer import TAKEN
from nntoolbox.translator.emit.module import Port

_IN_A_RING = "# These come last, because those modules import this one."


def linked(modules: Mapping[str, Port], homes: Mapping[str, str]) -> dict[str, Port]:
    """`homes` has the module of each function. No other thing in any of the modules has a function's name."""
    trees = {module: ast.parse(made.source) for module, made in modules.items()}
    needs = {module: _needs(module, tree, homes) for module, tree in trees.items()}
    spellings = {module: _plain_spellings(tree, homes) for module, tree in trees.items()}
    done = {}
    for module, made in modules.items():
        first: list[str] = []
        last: list[str] = []
        for home, names in needs[module].items():
            items = (_alias(spellings[home].get(name, name), spellings[module].get(name, name)) for name in names)
            line = f"from {home} import {', '.join(items)}"
            (last if module in _reached(home, needs) else first).append(line)
        made = _respelt(made, spellings[module])
        made = _inserted(made, _last_line(trees[module], ast.FunctionDef), ["", "", _IN_A_RING, *last] if last else [])
        opening = _last_line(trees[module], ast.Import, ast.ImportFrom) or trees[module].body[0].end_lineno
        done[module] = _inserted(made, opening or 0, ["", *first] if first else [])
    return done


def _alias(there: str, here: str) -> str:
    return there if there == here else f"{there} as {here}"


def _needs(module: str, tree: ast.Module, homes: Mapping[str, str]) -> dict[str, list[str]]:
    needs = defaultdict(list)
    for name in sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}):
        if homes.get(name, module) != module:
            needs[homes[name]].append(name)
    return dict(sorted(needs.items()))


def _reached(module: str, needs: Mapping[str, Mapping[str, object]]) -> set[str]:
    reached = {module}
    while more := {home for found in reached for home in needs[found]} - reached:
        reached |= more
    return reached


def _plain_spellings(tree: ast.Module, homes: Mapping[str, str]) -> dict[str, str]:
    """A function or import that gave way to a name in another module gets its own name back, where that is free."""
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    names |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    names |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    if names & {"globals", "locals", "vars"}:  # It may get variables that its text does not name.
        return {}
    aliases = {node.asname for node in nodes if isinstance(node, ast.alias) and node.asname}
    spellings: dict[str, str] = {}
    texts = " ".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    members = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    members |= {node.arg or "" for node in nodes if isinstance(node, ast.keyword)}
    for name in sorted(names & (homes.keys() | aliases) - members):
        if (plain := name.rstrip("_")) not in (*names, *TAKEN, *spellings.values()) and name not in texts:
            spellings[name] = plain
    return spellings


def _respelt(made: Port, spellings: Mapping[str, str]) -> Port:
    source = made.source.rstrip("\n") + "\n"
    for name, plain in spellings.items():
        source = re.sub(rf"\b({plain} as )?{name}\b", plain, source)
    return Port(source, made.places[: source.count("\n")], made.problems)


def _last_line(tree: ast.Module, *kinds: type[ast.stmt]) -> int:
    return max((node.end_lineno or 0 for node in tree.body if isinstance(node, kinds)), default=0)


def _inserted(made: Port, after: int, lines: list[str]) -> Port:
    rows, places = made.source.split("\n"), list(made.places)
    rows[after:after], places[after:after] = lines, [None] * len(lines)
    return Port("\n".join(rows), places, made.problems)
