"""The state of the translation of one script or function."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import singledispatch
from typing import TYPE_CHECKING

from nntoolbox.core.declarations import python_name
from nntoolbox.core.kinds import ANY, Kind
from nntoolbox.translator.code import ATOM, Code, Line, listed, quoted
from nntoolbox.translator.files import SourceFile
from nntoolbox.translator.flow import Flow
from nntoolbox.translator.survey import Survey
from nntoolbox.translator.syntax import Function, Loop, Node, Problem, Statement, Unportable

if TYPE_CHECKING:
    from nntoolbox.translator.program import Program


@singledispatch
def value(node: Node, scope: Scope) -> Code:
    """An expression that has one value. Each sort of node registers its own translation."""
    raise Unportable(node.place, "Syntax error: this cannot be used as a value.", fatal=True)


@singledispatch
def statement(node: Statement, scope: Scope) -> list[Line]:
    """The lines for a statement. Each sort of node registers its own translation."""
    raise Unportable(node.place, "Syntax error: a function cannot be defined inside a block.", fatal=True)


@dataclass
class Exits:
    """What is known at each ``break`` and ``continue`` of a loop."""

    breaks: list[Flow] = field(default_factory=list)
    continues: list[Flow] = field(default_factory=list)


class Scope:
    def __init__(self, program: Program, file: SourceFile, survey: Survey, function: Function | None = None) -> None:
        self.program, self.names, self.survey, self.function = program, program.names, survey, function
        self.files = [file]  # and then the scripts whose statements are being included
        self.flow = Flow()
        # Python's locals cannot be set by name, so a function that needs that keeps its variables in an object.
        self.holder = self.names.own("own") if function and survey.sets_by_name else None
        self.lambda_parameters: frozenset[str] = frozenset()
        self.ends: list[Callable[[], Code]] = []  # what end stands for in the subscripts being translated
        self.loops: list[Exits] = []
        self.loop_heads: dict[Loop, Flow] = {}
        self.returns: list[Flow] = []
        self.depth = 0
        self._problems: list[Problem] = []

    def is_variable(self, name: str) -> bool:
        return name in self.flow.kinds or name in self.survey.declared

    def is_shared(self, name: str) -> bool:
        return name in self.survey.declared and name not in self.lambda_parameters

    def spelling(self, name: str) -> str:
        """How Python refers to a variable."""
        if self.is_shared(name):
            owner = f"{self.function.name}__" if self.function and self.survey.declared[name] == "persistent" else ""
            return f"{self.names.own('shared')}.{python_name(owner + name)}"
        is_held = self.holder and name not in self.lambda_parameters
        return f"{self.holder}.{python_name(name)}" if is_held else python_name(name)

    def variable(self, name: str) -> Code:
        return Code(self.spelling(name), ANY if self.is_shared(name) else self.flow.kinds.get(name, ANY), shares=name)

    @property
    def workspace(self) -> str:
        """The variables as a dict."""
        if self.holder:
            return f"{self.names.builtin('vars')}({self.holder})"
        return f"{self.names.builtin('locals' if self.function else 'globals')}()"

    def is_edited(self, name: str | None) -> bool:
        """Whether the variable's value may be changed in place, so that it must share it with no other."""
        return name is not None and (name in self.survey.edited or self.is_shared(name) or self.survey.evaluates)

    def kept(self, code: Code) -> Code:
        """A value that is stored in another. In a function it may be an argument, which the caller can still edit."""
        return self.copied(code) if self.function or self.is_edited(code.shares) else code

    def copied(self, code: Code) -> Code:
        if code.shares is None or code.kind.is_immutable:
            return code
        if code.kind.is_array or code.kind.family == "network":
            return Code(f"{code.at(ATOM)}.copy()", code.kind)
        return self.call("duplicate", code, kind=code.kind)

    def call(self, helper: str, *arguments: Code | str, kind: Kind = ANY, shares: str | None = None) -> Code:
        return Code(f"{self.names.helper(helper)}({listed(arguments)})", kind, shares=shares)

    def refuse(self, problem: Problem) -> Code:
        """Record what cannot be ported, and give the code that raises in its place."""
        self._problems.append(problem)
        return self.call("unported", quoted(problem.message))

    def line(self, text: str, node: Node) -> Line:
        """A line, which takes with it the problems met while its text was made."""
        problems, self._problems = tuple(self._problems), []
        return Line(text, node.place, problems)

    @contextmanager
    def unrecorded(self) -> Iterator[None]:
        """Translate something only to learn its kind."""
        problems = self._problems.copy()
        try:
            yield
        finally:
            self._problems = problems

    @contextmanager
    def ending(self, end: Callable[[], Code]) -> Iterator[None]:
        self.ends.append(end)
        try:
            yield
        finally:
            self.ends.pop()
