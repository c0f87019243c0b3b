"""A first look at a script or function: which names it sets, edits and shares, and which scripts it calls."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from nntoolbox.core.declarations import Declaration, find
from nntoolbox.matlab.language.calls import parameters_of
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import (
    Assign,
    Block,
    Branches,
    Declare,
    Field,
    Function,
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

_STRUCT_MAKERS = frozenset({"struct", "cell2struct", "arrayfun", "repmat", "dir", "whos"})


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
        return re.sub(r"\.(m|mlx)$", "", arguments[0].value)
    return "" if arguments else name


@dataclass
class Usage:
    assigned: Counter[str] = field(default_factory=Counter)
    edited: set[str] = field(default_factory=set)
    declared: dict[str, str] = field(default_factory=dict)  # global or persistent, by name
    declared_in_blocks: set[str] = field(default_factory=set)  # and so perhaps on some paths only
    outside_loops: set[str] = field(default_factory=set)  # the names that are used where no loop runs over them
    mentioned: set[str] = field(default_factory=set)
    parameters: set[str] = field(default_factory=set)  # of anonymous functions
    words: set[str] = field(default_factory=set)  # in text, which eval may make into variables
    commands: list[tuple[str, list[Node]]] = field(default_factory=list)  # the calls that are whole statements
    lambdas: dict[str, Lambda] = field(default_factory=dict)
    uncalled: Counter[str] = field(default_factory=Counter)  # the uses of a name that no parentheses follow
    calls: Counter[str] = field(default_factory=Counter)  # and those that parentheses follow
    subscripted: list[Index] = field(default_factory=list)  # each name with parentheses or braces after it
    unpacked: set[str] = field(default_factory=set)  # the names that are called for several outputs
    struct_arrays: set[str] = field(default_factory=set)  # the names that are used as in s(k).a
    results: set[str] = field(default_factory=set)  # the names that are set by a call that may give a struct array
    clears: bool = False  # after a variable has been set
    nested: list[Function] = field(default_factory=list)
    is_reached: bool = False  # a function that it calls may read and set its variables by name
    scripts: list[SourceFile] = field(default_factory=list)
    _with_members: set[str] = field(default_factory=set)  # as in containers.Map
    _counted: set[Name] = field(default_factory=set)

    @classmethod
    def of(cls, body: Block, folder: Folder) -> "Usage":
        usage = cls(nested=[node for node in body if isinstance(node, Function)])
        pending = [[node for node in body if not isinstance(node, Function)]]
        while pending:
            for node in walk(*pending.pop()):
                usage._note(node)
                script = folder.find(script_name(node)) if isinstance(node, Assign) else None
                if script and not script.main and script not in usage.scripts:
                    usage.scripts.append(script)
                    pending.append(script.body)
        if "nargoutchk" in usage.mentioned:
            usage.mentioned.add("nargout")
        if any(declared.evaluates for declared in usage.library):
            usage.mentioned |= usage.words & {"nargin", "nargout"}
        return usage

    def _note_block(self, block: Loop | Branches | Try) -> None:
        inside = list(walk(block))
        self.declared_in_blocks.update(name for node in inside if isinstance(node, Declare) for name in node.names)
        if isinstance(block, Loop) and block.variable:
            body = walk(*block.body)
            self._counted.update(node for node in body if isinstance(node, Name) and node.name == block.variable)

    def _note(self, node: Node) -> None:
        if isinstance(node, Loop | Branches | Try):
            self._note_block(node)
        elif isinstance(node, Index) and isinstance(node.base, Name):
            self.subscripted.append(node)
        match node:
            case Name():
                self.mentioned.add(node.name)
                if node not in self._counted:
                    self.outside_loops.add(node.name)
                self.uncalled[node.name] += 1
            case Index(base=Name(name=name), braces=False):
                self.uncalled[name] -= 1
                self.calls[name] += 1
            case Field(base=Index(base=Name(name=name), braces=False)):
                self.struct_arrays.add(name)
            case Field(base=Name(name=name), name=Text(value=member)) if declared := find(name):
                if member in ("apply", "reverse", *getattr(declared.function, "__dict__", ())):
                    self._with_members.add(name)
            case Text():
                self.words.update(re.findall(r"[A-Za-z][A-Za-z0-9_]*", node.value))
            case Lambda():
                self.parameters.update(node.parameters)
            case Declare():
                self.declared.update(dict.fromkeys(node.names, node.keyword))
            case Loop() | Try() if node.variable:
                self.assigned[node.variable] += 2
            case Assign() if node.targets:
                if node.is_bracketed:
                    self.unpacked.add(called(node.value)[0])
                if isinstance(node.value, Lambda) and isinstance(node.targets[0], Name):
                    self.lambdas[node.targets[0].name] = node.value
                if (maker := called(node.value)[0]) and (maker in _STRUCT_MAKERS or not find(maker)):
                    self.results.update(target.name for target in node.targets if isinstance(target, Name))
                for target in node.targets:
                    if isinstance(root := root_of(target), Name):
                        self.assigned[root.name] += 1
                        if root is not target:
                            self.edited.add(root.name)
            case Assign():
                self.commands.append(called(node.value))
                self.clears |= bool(self.assigned) and self.commands[-1][0] in ("clear", "clearvars")

    def private_lambda(self, name: str) -> Lambda | None:
        """The anonymous function in a variable that is set once and only called, so that all its calls are seen."""
        is_private = self.assigned[name] == self.uncalled[name] == 1 and name not in {*self.declared, *self.parameters}
        return self.lambdas.get(name) if is_private and not self.evaluates else None

    def is_only_run(self, node: Lambda) -> bool:
        """Whether every call of an anonymous function is seen, and is a whole statement."""
        names = (name for name in self.lambdas if self.private_lambda(name) is node)
        return any(self.calls[name] == sum(name == command for command, _ in self.commands) for name in names)

    @property
    def shown(self) -> set[str]:
        """The names that stand alone as a statement, or in ``disp``."""
        printed = (called(arguments[0])[0] for name, arguments in self.commands if name == "disp" and arguments)
        return {*printed, *(name for name, arguments in self.commands if not arguments)}

    @cached_property
    def surely_called(self) -> set[str]:
        """The names that no variable hides: scripts, commands as in ``hold on``, and functions with members."""
        worded = {name for name, arguments in self.commands if any(isinstance(word, Text) for word in arguments)}
        return (
            worded
            | self._with_members
            | {"load", "save", "clear", "clearvars", *(script.stem for script in self.scripts)}
        )

    @cached_property
    def library(self) -> list[Declaration]:
        """The library's functions that it calls."""
        return [declared for name in self.mentioned - self.assigned.keys() if (declared := find(name))]

    @cached_property
    def evaluates(self) -> bool:
        """Whether other code than its own statements may set its variables."""
        return self.is_reached or bool(self.nested) or any(declared.evaluates for declared in self.library)

    @cached_property
    def reads_by_name(self) -> bool:
        """Whether anything in it may look at its variables by their names, as ``exist`` and ``save`` do."""
        is_saved = any(name in ("load", "save") for name, _ in self.commands)
        return (
            is_saved
            or self.evaluates
            or any("workspace" in parameters_of(declared.function) for declared in self.library)
        )

    @property
    def sets_by_name(self) -> bool:
        return self.evaluates or self.clears or any(name == "load" for name, _ in self.commands)
