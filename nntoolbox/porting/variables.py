"""Which assignments reach which uses.

MATLAB code gives one name to a number here and a matrix there. So a `Variable` is not a name, but the assignments and
uses of a name that are connected, and each gets a representation of its own.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from nntoolbox.plain.expressions import (
    Numbers,
)
from nntoolbox.plain.seen import Held, Seen
from nntoolbox.porting.watching import Observations, is_load, set_by
from nntoolbox.translator.inference.usage import script_name
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import (
    Assign,
    Block,
    Branches,
    Declare,
    Field,
    Function,
    Index,
    Jump,
    Lambda,
    Loop,
    Name,
    Node,
    Remark,
    Statement,
    Text,
    Try,
    called,
    root_of,
    walk,
)


class Growth(Enum):
    """What a port does about an array that MATLAB lets grow."""

    NONE = auto()
    ALLOCATED = auto()  # it is made in its final size first
    APPENDED = auto()  # it is a list


class Size(NamedTuple):
    """A length to allocate: an expression of the script's, if any, plus a number."""

    node: Node | None
    plus: int = 0


@dataclass(eq=False)
class Variable:
    name: str
    definitions: list[Statement] = field(default_factory=list)
    uses: list[Name] = field(default_factory=list)
    is_implicit: bool = False  # an assignment to a part may be what creates it
    is_output: bool = False
    is_global: bool = False
    is_reached_by_name: bool = False  # by eval or load
    parameter_of: Lambda | None = None
    # The rest is its representation.
    seen: Seen | None = None
    held: Held = Held.OBJECT
    content: Held = Held.OBJECT  # of a list
    is_edited: bool = False  # in place, so that it must share its memory with no other
    is_in_doubt: bool = False  # other data may give it another form than was seen
    may_be_a_vector: bool = False  # it was one number, and becomes a vector if that is taken from one
    is_integer: bool = False  # Python needs it as a subscript or a count
    counts_from_zero: bool = False
    growth: Growth = Growth.NONE
    sizes: list[Size] = field(default_factory=list)  # to allocate
    numbers: Numbers | None = None  # what writing its assignments has found so far

    @property
    def is_shared(self) -> bool:
        """Whether other code than its own definitions may change it."""
        return self.is_global or self.is_reached_by_name

    @property
    def is_plain(self) -> bool:
        return self.held is not Held.OBJECT or self.growth is not Growth.NONE

    def hold_exactly(self) -> bool:
        """Hold it as the exact form does, and tell whether that is a change."""
        was_plain = self.is_plain
        self.held, self.growth, self.is_integer, self.counts_from_zero = Held.OBJECT, Growth.NONE, False, False
        self.may_be_a_vector = False
        return was_plain


Definition: TypeAlias = tuple[Statement, str]
# The definitions that reach a point, by name; None among them means that the name may be unset. None for no way there.
Reaching: TypeAlias = dict[str, frozenset[Definition | None]] | None
_UNSET: frozenset[Definition | None] = frozenset({None})


def _met(*states: Reaching) -> Reaching:
    live = [state for state in states if state is not None]
    names = {name for state in live for name in state}
    return {name: frozenset().union(*(state.get(name, _UNSET) for state in live)) for name in names} if live else None


def children(node: Node) -> Iterator[Node]:
    pending = list(vars(node).values())
    while pending:
        item = pending.pop(0)
        if isinstance(item, Node):
            yield item
        elif type(item) is list:
            pending[:0] = item


def heads(node: Statement) -> list[Node]:
    """A statement without the blocks that lie in it."""
    if isinstance(node, Branches):
        return [part for part in (node.subject, *(clause.test for clause in node.clauses)) if part]
    return [node.over] if isinstance(node, Loop) else [node] if isinstance(node, Assign) else []


class Body:
    """The variables of a script or a function."""

    def __init__(self, block: Block, function: Function | None, folder: Folder, observations: Observations) -> None:
        self.block, self.function, self._folder, self._observations = block, function, folder, observations
        self.parents: dict[Node, Node] = {}
        self.included: dict[Node, SourceFile] = {}  # the scripts that statements call
        self.saved: dict[Statement, dict[str, Name]] = {}
        self.cleared: dict[Statement, list[str]] = {}  # the names; none stands for all
        self.globals: dict[str, Declare] = {}
        self._leaders: dict[Definition, Definition] = {}
        self._reads: dict[Name, Definition] = {}
        self._implicit: set[Definition] = set()
        self._jumps: dict[str, list[Reaching]] = {"break": [], "continue": [], "return": []}
        self._anywhere: list[Reaching] = []
        start = self._defined({}, function, set_by(function)) if function else {}
        end = _met(self._block(block, start, None), *self._jumps["return"], *self._jumps["break"]) or {}
        results = {name: self._joined(end.get(name, _UNSET)) for name in (function.outputs if function else ())}
        self.unset_outputs = [name for name in results if None in end.get(name, _UNSET)]
        for name in self.globals:
            self._joined(frozenset(definition for definition in self._leaders if definition[1] == name))
        self._collect(results)
        self.parameters_of = {node: self._parameters(node) for node in self.parents if isinstance(node, Lambda)}

    def _parameters(self, node: Lambda) -> list[Variable]:
        parameters = {name: Variable(name, parameter_of=node) for name in node.parameters}
        for use in walk(node.body):
            if isinstance(use, Name) and use.name in parameters:
                owners = (outer for outer in self.ancestors(use) if isinstance(outer, Lambda))
                if next(owner for owner in owners if use.name in owner.parameters) is node:
                    self.read_by[use] = parameters[use.name]
                    parameters[use.name].uses.append(use)
        return list(parameters.values())

    def _collect(self, results: dict[str, Definition | None]) -> None:
        by_leader = {leader: Variable(leader[1]) for leader in map(self._leader, list(self._leaders))}
        self.variables = list(by_leader.values())
        self.set_by = {definition: by_leader[self._leader(definition)] for definition in self._leaders}
        self.read_by = {use: self.set_by[definition] for use, definition in self._reads.items()}
        self.outputs = {name: self.set_by[definition] for name, definition in results.items() if definition}
        for definition, variable in self.set_by.items():
            variable.definitions.append(definition[0])
            variable.is_global = variable.name in self.globals
            variable.is_implicit |= definition in self._implicit
        for use, variable in self.read_by.items():
            variable.uses.append(use)
        for variable in self.outputs.values():
            variable.is_output = True

    def is_set_at_once(self, name: str) -> bool:
        """Whether a global variable gets a value before anything can read it."""
        for node in self.block:
            if isinstance(node, Assign) and node.targets and isinstance(target := node.targets[0], Name):
                if any(
                    isinstance(part, Name) and (part.name == name or self._folder.find(part.name))
                    for part in walk(node.value)
                ):
                    return False
                if target.name == name:
                    return name in self.globals
            elif not isinstance(node, Declare | Remark) and not (
                isinstance(node, Assign) and called(node.value)[0] in ("clc", "clear", "close")
            ):
                return False
        return False

    def clears(self, node: Statement, name: str) -> bool:
        return node in self.cleared and name in (self.cleared[node] or [name])

    def walk(self, *nodes: Node) -> Iterator[Node]:
        """The nodes and all that is in them, with the scripts that they call."""
        for node in walk(*nodes):
            yield node
            if node in self.included:
                yield from self.walk(*self.included[node].body)

    def ancestors(self, node: Node) -> list[Node]:
        """The node and those that it lies in, from the inside out."""
        chain = [node]
        while chain[-1] in self.parents:
            chain.append(self.parents[chain[-1]])
        return chain

    def statement_of(self, node: Node) -> Statement:
        return next(outer for outer in self.ancestors(node) if isinstance(outer, Assign | Branches | Loop))

    def _leader(self, definition: Definition) -> Definition:
        while (leader := self._leaders.setdefault(definition, definition)) != definition:
            self._leaders[definition], definition = self._leaders[leader], leader
        return definition

    def _joined(self, definitions: frozenset[Definition | None]) -> Definition | None:
        """Make one variable of these definitions, and give one of them."""
        leaders = [self._leader(definition) for definition in definitions if definition]
        self._leaders.update(dict.fromkeys(leaders, leaders[0] if leaders else None))  # type: ignore[arg-type]
        return next(iter(leaders), None)

    def _defined(self, state: Reaching, node: Statement, names: list[str]) -> Reaching:
        made = {**(state or {}), **{name: frozenset[Definition | None]({self._same((node, name))}) for name in names}}
        self._anywhere.append(made)
        return None if state is None else made

    def _same(self, definition: Definition) -> Definition:
        self._leader(definition)
        return definition

    def _read(self, node: Node, state: Reaching, hidden: frozenset[str] = frozenset()) -> None:
        if isinstance(node, Name) and node.name not in hidden and state:
            earlier = {self._reads[node]} if node in self._reads else set()
            if definition := self._joined(state.get(node.name, _UNSET) | earlier):
                self._reads[node] = definition
        for child in children(node):
            self.parents[child] = node
            self._read(child, state, hidden | {*node.parameters} if isinstance(node, Lambda) else hidden)

    def _read_in(self, node: Node, parent: Node, state: Reaching) -> None:
        self.parents[node] = parent
        self._read(node, state)

    def _block(self, block: Block, state: Reaching, parent: Node | None) -> Reaching:
        for node in block:
            if parent:
                self.parents.setdefault(node, parent)  # A script that is called twice belongs to its first call.
            handlers: dict[type, Callable[..., Reaching]] = {
                Assign: self._assign, Branches: self._branches, Loop: self._loop, Try: self._try, Jump: self._jump,
                Declare: self._declare,
            }  # fmt: skip
            state = handlers[type(node)](node, state) if type(node) in handlers else state
        return state

    def _assign(self, node: Assign, state: Reaching) -> Reaching:
        name, arguments = called(node.value)
        if not node.targets and name not in (state or {}):
            script = self._folder.find(script_name(node))
            if (
                script
                and not script.main
                and not any(self.included.get(outer) is script for outer in self.ancestors(node)[1:])
            ):
                self.included[node] = script
                return self._block(script.body, state, node)
            if name in ("clear", "clearvars") and state:
                words = [argument.value for argument in arguments if isinstance(argument, Text)]
                if len(words) == len(arguments) and all(word.isidentifier() for word in words):
                    self.cleared[node] = [] if words == ["all"] else words
                    return {key: state[key] for key in state.keys() - {*words}} if self.cleared[node] else {}
        self._read_in(node.value, node, state)
        if not node.targets and name == "save":
            self._read_saved(node, state)
        for target in node.targets:
            if isinstance(target, Index | Field) and isinstance(root := root_of(target), Name):
                reaching = (state or {}).get(root.name, _UNSET)
                self._joined(reaching | {(node, root.name)})
                if None in reaching:
                    self._implicit.add((node, root.name))
                self._read_in(target, node, state)
                self._reads[root] = (node, root.name)
        return self._defined(state, node, list(self._observations.loaded(node)) if is_load(node) else set_by(node))

    def _read_saved(self, node: Assign, state: Reaching) -> None:
        """``save`` may read any variable, so it gets a use of each."""
        uses = self.saved.setdefault(node, {})
        for name in state or ():
            self._read_in(uses.setdefault(name, Name(node.place, name)), node, state)

    def _branches(self, node: Branches, state: Reaching) -> Reaching:
        if node.subject:
            self._read_in(node.subject, node, state)
        ends = [] if node.clauses and node.clauses[-1].test is None else [state]
        for clause in node.clauses:
            self.parents[clause] = node
            if clause.test:
                self._read_in(clause.test, clause, state)
            ends.append(self._block(clause.body, state, clause))
        return _met(*ends)

    def _loop(self, node: Loop, state: Reaching) -> Reaching:
        outer, head = self._jumps, state
        self._jumps = {"break": [], "continue": [], "return": outer["return"]}
        while True:
            self._read_in(node.over, node, state if node.variable else head)
            end = self._block(node.body, self._defined(head, node, set_by(node)), node)
            if (again := _met(head, end, *self._jumps["continue"])) == head:
                break
            head = again
        breaks, self._jumps = self._jumps["break"], outer
        # A counter that is read after its loop is the loop's, not whatever had the name before.
        return _met(self._defined(head, node, set_by(node)), end, *breaks)

    def _try(self, node: Try, state: Reaching) -> Reaching:
        start = len(self._anywhere)
        finished = self._block(node.body, state, node)
        interrupted = _met(state, *self._anywhere[start:])
        return _met(
            finished,
            self._block(node.handler, self._defined(interrupted, node, [node.variable] if node.variable else []), node),
        )

    def _declare(self, node: Declare, state: Reaching) -> Reaching:
        self.globals = dict.fromkeys(node.names, node) | self.globals
        return self._defined(state, node, node.names)

    def _jump(self, node: Jump, state: Reaching) -> Reaching:
        self._jumps[node.keyword].append(state)
        return None
