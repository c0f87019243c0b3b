"""The tree of a MATLAB file."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Place(NamedTuple):
    """A position in a file, counted from 1. Line 0 stands for the whole file."""

    file: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}" if self.line else self.file


class Problem(NamedTuple):
    """Something that cannot be ported. A `fatal` one is not MATLAB at all, so that MATLAB would not start the file."""

    place: Place
    message: str
    fatal: bool = False

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class Unportable(Exception):
    """Abandons one statement."""

    def __init__(self, place: Place, message: str, fatal: bool = False) -> None:
        self.problem = Problem(place, message, fatal)


@dataclass(eq=False)
class Node:
    place: Place


@dataclass(eq=False)
class Number(Node):
    text: str


@dataclass(eq=False)
class Text(Node):
    value: str
    double_quoted: bool = False


@dataclass(eq=False)
class Name(Node):
    name: str


@dataclass(eq=False)
class Symbol(Node):
    """A lone ``:`` or ``end`` in subscripts, or ``~`` among outputs."""

    symbol: str


@dataclass(eq=False)
class Unary(Node):
    operator: str
    operand: Node


@dataclass(eq=False)
class Binary(Node):
    operator: str
    left: Node
    right: Node


@dataclass(eq=False)
class Range(Node):
    start: Node
    step: Node | None
    stop: Node


@dataclass(eq=False)
class Index(Node):
    """``base(arguments)`` or ``base{arguments}``; only the names in scope tell a call from subscripts."""

    base: Node
    arguments: list[Node]
    braces: bool = False


@dataclass(eq=False)
class Field(Node):
    """``base.name``, where `name` is `Text` unless it is computed."""

    base: Node
    name: Node


@dataclass(eq=False)
class Brackets(Node):
    rows: list[list[Node]]
    braces: bool = False


@dataclass(eq=False)
class Lambda(Node):
    parameters: list[str]
    body: Node
    source: str


@dataclass(eq=False)
class FunctionHandle(Node):
    name: str


@dataclass(eq=False)
class Helper(Node):
    """A call of the run-time that stands for some syntax, and that no name of the script's can hide."""

    name: str
    arguments: list[Node]


@dataclass(eq=False)
class Statement(Node):
    # The comments inside the statement or at the end of its first line.
    comments: list[str] = field(default_factory=list, kw_only=True)


Block = list[Statement]


@dataclass(eq=False)
class Remark(Statement):
    """A line with nothing but a comment; with None, a blank line."""

    text: str | None


@dataclass(eq=False)
class Broken(Statement):
    problem: Problem


@dataclass(eq=False)
class Assign(Statement):
    """An assignment or, with no targets, an expression on its own."""

    targets: list[Node]
    value: Node
    shown: bool
    is_bracketed: bool = False  # as in [s.a] = deal(0), where one target stands for several


@dataclass(eq=False)
class Clause(Statement):
    """One branch of ``if`` or ``switch``; the last may have no test."""

    test: Node | None
    body: Block


@dataclass(eq=False)
class Branches(Statement):
    """``if`` or, with a subject, ``switch``."""

    subject: Node | None
    clauses: list[Clause]


@dataclass(eq=False)
class Loop(Statement):
    """``for`` or, with no variable, ``while``."""

    variable: str | None
    over: Node
    body: Block


@dataclass(eq=False)
class Try(Statement):
    body: Block
    variable: str | None
    handler: Block


@dataclass(eq=False)
class Jump(Statement):
    keyword: str


@dataclass(eq=False)
class Declare(Statement):
    keyword: str
    names: list[str]


@dataclass(eq=False)
class Function(Statement):
    name: str
    parameters: list[str]
    outputs: list[str]
    body: Block  # with the functions that are nested in it


def walk(*nodes: Node) -> Iterator[Node]:
    """The nodes and everything in them, in the order of the source."""
    pending: list[Any] = list(reversed(nodes))
    while pending:
        item = pending.pop()
        if type(item) is list:
            pending += reversed(item)
        elif isinstance(item, Node):
            yield item
            pending += reversed(vars(item).values())


def root_of(node: Node) -> Node:
    """What a chain such as ``net.IW{1}(2)`` starts from."""
    while isinstance(node, Index | Field):
        node = node.base
    return node


def is_symbol(node: Node, symbol: str) -> bool:
    return isinstance(node, Symbol) and node.symbol == symbol


def called(node: Node) -> tuple[str, list[Node]]:
    """The name and arguments of ``name`` or ``name(arguments)``; no name for anything else."""
    if isinstance(node, Index) and not node.braces and isinstance(node.base, Name):
        return node.base.name, node.arguments
    return node.name if isinstance(node, Name) else "", []
