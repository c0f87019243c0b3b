"""A first look at a script or function: which names it sets, edits and shares, and which scripts it calls."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from nntoolbox.core.declarations import find
from nntoolbox.translator.files import Folder, SourceFile
from nntoolbox.translator.syntax import (
    Assign,
    Block,
    Declare,
    Index,
    Lambda,
    Loop,
    Name,
    Node,
    Statement,
    Text,
    Try,
    called,
    root_of,
    walk,
)


def grown_in(statement: Statement) -> list[str]:
    """The variables whose first assignment inside a statement is to a part of them."""
    is_part: dict[str, bool] = {}
    for target in (target for node in walk(statement) if isinstance(node, Assign) for target in node.targets):
        if isinstance(root := root_of(target), Name):
            is_part.setdefault(root.name, root is not target)
    return [name for name in is_part if is_part[name]]


def script_name(statement: Statement) -> str:
    """The name in a statement that may call a script: ``name`` or ``run name``."""
    name, arguments = called(statement.value) if isinstance(statement, Assign) and not statement.targets else ("", [])
    if name == "run" and len(arguments) == 1 and isinstance(arguments[0], Text):
        return arguments[0].value.removesuffix(".m")
    return "" if arguments else name


@dataclass
class Survey:
    assigned: Counter[str] = field(default_factory=Counter)
    edited: set[str] = field(default_factory=set)
    declared: dict[str, str] = field(default_factory=dict)  # global or persistent, by name
    mentioned: set[str] = field(default_factory=set)
    parameters: set[str] = field(default_factory=set)  # of anonymous functions
    words: set[str] = field(default_factory=set)  # in text, which eval may make into variables
    commands: list[tuple[str, list[Node]]] = field(default_factory=list)  # the calls that are whole statements
    lambdas: dict[str, Lambda] = field(default_factory=dict)
    uncalled: Counter[str] = field(default_factory=Counter)  # the uses of a name that no parentheses follow
    clears: bool = False  # after a variable has been set
    scripts: list[SourceFile] = field(default_factory=list)

    @classmethod
    def of(cls, body: Block, folder: Folder) -> "Survey":
        survey, pending = cls(), [body]
        while pending:
            for node in walk(*pending.pop()):
                survey._note(node)
                script = folder.find(script_name(node)) if isinstance(node, Assign) else None
                if script and not script.main and script not in survey.scripts:
                    survey.scripts.append(script)
                    pending.append(script.body)
        return survey

    def _note(self, node: Node) -> None:
        match node:
            case Name():
                self.mentioned.add(node.name)
                self.uncalled[node.name] += 1
            case Index(base=Name(name=name), braces=False):
                self.uncalled[name] -= 1
            case Text():
                self.words.update(re.findall(r"[A-Za-z][A-Za-z0-9_]*", node.value))
            case Lambda():
                self.parameters.update(node.parameters)
            case Declare():
                self.declared.update(dict.fromkeys(node.names, node.keyword))
            case Loop() | Try() if node.variable:
                self.assigned[node.variable] += 2
            case Assign() if node.targets:
                if isinstance(node.value, Lambda) and isinstance(node.targets[0], Name):
                    self.lambdas[node.targets[0].name] = node.value
                for target in node.targets:
                    if isinstance(root := root_of(target), Name):
                        self.assigned[root.name] += 1
                        self.edited.update([root.name] * (root is not target))
            case Assign():
                self.commands.append(called(node.value))
                self.clears |= bool(self.assigned) and self.commands[-1][0] in ("clear", "clearvars")

    def private_lambda(self, name: str) -> Lambda | None:
        """The anonymous function in a variable that is set once and only called, so that all its calls are seen."""
        is_private = self.assigned[name] == self.uncalled[name] == 1 and name not in {*self.declared, *self.parameters}
        return self.lambdas.get(name) if is_private and not self.evaluates else None

    @property
    def shown(self) -> set[str]:
        """The names that stand alone as a statement, or in ``disp``."""
        printed = (called(arguments[0])[0] for name, arguments in self.commands if name == "disp" and arguments)
        return {*printed, *(name for name, arguments in self.commands if not arguments)}

    @cached_property
    def evaluates(self) -> bool:
        return any((declared := find(name)) and declared.evaluates for name in self.mentioned - self.assigned.keys())

    @property
    def sets_by_name(self) -> bool:
        return self.evaluates or self.clears or any(name == "load" for name, _ in self.commands)
