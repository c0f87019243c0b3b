"""The state of the translation of one script or function."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, singledispatch
from typing import NamedTuple

from nntoolbox.core.declarations import EVALUATION, find, python_name
from nntoolbox.core.kinds import ANY, Kind
from nntoolbox.core.source import ATOM, quoted
from nntoolbox.translator.emit.code import Code, Line, listed
from nntoolbox.translator.emit.context import Callee, Context
from nntoolbox.translator.inference.flow import Flow
from nntoolbox.translator.inference.hiding import used_as_variables
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.tree import (
    Field,
    Function,
    FunctionHandle,
    Index,
    Loop,
    Name,
    Node,
    Problem,
    Statement,
    Unportable,
    walk,
)


@singledispatch
def expression(node: Node, scope: Scope) -> Code:
    """An expression that has one value. Each sort of node registers its own translation."""
    raise Unportable(node.place, "Syntax error: this cannot be used as a value.", fatal=True)


def value(node: Node, scope: Scope) -> Code:
    return scope.value(node)


@singledispatch
def outputs_of(node: Node, scope: Scope, wanted: int) -> Code:
    """A call that is asked for several outputs. The sorts of node that can be one register their translation."""
    return value(node, scope)


@singledispatch
def statement(node: Statement, scope: Scope) -> list[Line]:
    """The lines for a statement. Each sort of node registers its own translation."""
    raise Unportable(node.place, "Syntax error: a function cannot be defined inside a block.", fatal=True)


@dataclass
class Exits:
    """What is known at each ``break`` and ``continue`` of a loop."""

    breaks: list[Flow] = field(default_factory=list)
    continues: list[Flow] = field(default_factory=list)


class Nesting(NamedTuple):
    """What a function has in common with those around it and inside it."""

    owners: dict[str, Function]  # of the variables that it shares
    functions: dict[str, Function]  # the nested ones that it can call


class Scope:
    def __init__(
        self,
        context: Context,
        file: SourceFile,
        usage: Usage,
        function: Function | None = None,
        nesting: Nesting | None = None,
    ) -> None:
        self.nesting = nesting = nesting or Nesting({}, {})
        self.context, self.names, self.usage, self.function = context, context.names, usage, function
        self.files = [file]  # and then the scripts whose statements are being included
        self.flow = Flow()
        self.is_evaluated = context.surroundings is not None and function is None
        # Evaluated text may make any variable global, which only a look at run time can tell.
        self._follows_links = usage.evaluates and "global" in usage.words
        # A nested function reaches an outer one's global variables, and evaluated text the shared ones, through links.
        self._follows_links |= bool(usage.nested and {*usage.declared.values()} - {"nested"})
        self._follows_links |= usage.evaluates and bool(self._borrowed)
        # Python's locals cannot be set by name, so a function that needs that keeps its variables in an object.
        is_held = self._follows_links or (function is not None and usage.sets_by_name)
        self.holder = "_own" if self.is_evaluated else self._holder_of(function) if is_held else None
        self.shared = {name: usage.declared[name] for name in usage.declared_in_blocks}  # global or persistent by now
        self.shared |= dict.fromkeys(nesting.owners, "nested")
        self.cleared: set[str] = set()  # former variables, which a load may bring back
        self.lambda_parameters: frozenset[str] = frozenset()
        self.ends: list[Callable[[], Code]] = []  # what end stands for in the subscripts being translated
        self.loops: list[Exits] = []
        self.loop_heads: dict[Loop, Flow] = {}
        self.returns: list[Flow] = []
        self.depth = 0
        self.is_at_start = function is None  # of a script, which has called none of its own functions yet
        self._problems: list[Problem] = []

    def value(self, node: Node) -> Code:
        code = expression(node, self)
        if isinstance(node, Name | Index):
            self.after(node)
        return self.context.watched(node, code)

    def _holder_of(self, function: Function | None) -> str:
        """One that nested functions use has a name of its own."""
        if function and any(isinstance(node, Function) for node in function.body):
            return self.names.own(f"in_{function.name}", str(id(function)))
        return self.names.own("own")

    @property
    def _borrowed(self) -> list[str]:
        """The variables of outer functions."""
        return sorted(name for name, owner in self.nesting.owners.items() if owner is not self.function)

    def opening(self) -> list[str]:
        """The line that makes the holder of the variables, if there is one."""
        links = [
            f"{python_name(name)}={self.call('linked', holder, quoted(key)).text}"
            for name in (self._borrowed if self.usage.reads_by_name else ())
            for holder, key in [self.store(name)]
        ]
        if self.holder is None or self.is_evaluated:
            return links
        held = [f"{python_name(name)}={python_name(name)}" for name in self.flow.kinds] + links
        unset = sorted(self.nesting.owners.keys() - {*self._borrowed, *self.flow.kinds})
        held += [f"{python_name(name)}={self.names.helper('UNDEFINED')}" for name in unset]
        made = self.call("Variables", *held).text
        if self._follows_links:
            namespace = (
                f"{self.names.builtin('vars')}({made})" if self.function else f"{self.names.builtin('globals')}()"
            )
            made = self.call("LinkedVariables", namespace).text
        return [f"{self.holder} = {made}"]

    def user_function(self, name: str) -> Callee | None:
        if name in self.nesting.functions:
            return self.context.nested(self.nesting.functions[name])
        return self.context.function(name, self.files[-1])

    def is_variable(self, name: str) -> bool:
        return name in self.flow.kinds or name in self.shared

    def is_shared(self, name: str) -> bool:
        return name in self.shared and name not in self.lambda_parameters

    def store(self, name: str) -> tuple[str, str]:
        """The object that keeps a global, persistent or shared variable, and its name there."""
        if self.shared[name] == "nested":
            return self._holder_of(self.nesting.owners[name]), python_name(name)
        if self.shared[name] == "global" or self.function is None:
            return self.names.own("shared"), python_name(name)
        file = self.files[0]
        owners = [re.sub(r"\W|^(?=[\d_])", "m", file.stem, flags=re.ASCII), self.function.name]
        return self.names.own("persistent"), "__".join([*dict.fromkeys(owners), name])

    def local_spelling(self, name: str) -> str:
        is_held = self.holder and name not in self.lambda_parameters
        return f"{self.holder}.{python_name(name)}" if is_held else python_name(name)

    def spelling(self, name: str) -> str:
        """How Python refers to a variable."""
        return ".".join(self.store(name)) if self.is_shared(name) else self.local_spelling(name)

    def variable(self, name: str) -> Code:
        kind = ANY if self.is_shared(name) or self._follows_links else self.flow.kinds.get(name, ANY)
        return Code(self.spelling(name), kind, shares=name)

    @property
    def workspace(self) -> str:
        """The variables as a dict."""
        if self.holder:
            return f"{self.names.builtin('vars')}({self.holder})"
        return f"{self.names.builtin('locals' if self.function else 'globals')}()"

    @property
    def local_functions(self) -> str | None:
        """A dict of the functions in this file, for what looks one up by its name."""
        if self.is_evaluated:
            return "_functions"
        found = {name: self.user_function(name) for name in (*self.files[-1].functions, *self.nesting.functions)}
        pairs = [f"{quoted(name)}: {function.handle()}" for name, function in found.items() if function]
        return f"{{{listed(pairs)}}}" if pairs else None

    def passed(self, code: Code) -> Code:
        """An argument. A global one is copied, since the function may change the variable itself."""
        is_global = self.is_shared(code.shares or "") or self.is_evaluated or self._follows_links
        return self.copied(code) if is_global and not code.is_spread else code

    def before(self, code: Code, *later: Node) -> Code:
        """A value that waits while others are worked out, one of which may call a function that changes it."""
        return self.passed(code) if self.may_change(code.shares or "", *later) else code

    def may_change(self, name: str, *nodes: Node) -> bool:
        """Whether working these out may call a function that shares the variable."""
        names = (part.name for part in walk(*nodes) if isinstance(part, Name))
        return self.is_shared(name) and any(map(self._may_be_function, names))

    def after(self, node: Node) -> None:
        """Allow for what the functions that were just called may have done with ``assignin`` and ``evalin``."""
        if self.usage.is_reached and not self.lambda_parameters and any(map(self._may_call, walk(node))):
            self.flow.forget(self.flow.kinds, doubt=True)
            self.admit_any_variable(self.context.evaluated_names(self.usage))

    def admit_any_variable(self, likely: Iterable[str]) -> None:
        """From here on there may be variables of any name. One that is `likely` hides the function of its name."""
        self.flow.open = True
        names = {*likely, *self.cleared, *self._used_as_variables} & self.usage.mentioned
        names -= {*self.flow.kinds, *self.shared, *self.usage.surely_called}
        files = self.context.movable
        hidden = sorted(name for name in names if find(name) or self.context.is_file(name) or name in files)
        self.context.reserve(hidden)
        self.flow.forget(hidden)

    @cached_property
    def _used_as_variables(self) -> set[str]:
        return used_as_variables(self.usage)

    def may_be_hidden(self, name: str) -> bool:
        """Whether a name is a variable on some paths, and on the others whatever function has it."""
        return name in self.flow.doubtful and not (self.function and name in self._own_variables)

    @cached_property
    def _own_variables(self) -> set[str]:
        return {*self.usage.assigned, *(self.function.parameters + self.function.outputs if self.function else ())}

    def _may_call(self, node: Node) -> bool:
        name = node.name if isinstance(node, Name | FunctionHandle) else ""
        if isinstance(node, Index) and isinstance(node.base, Index | Field):
            return True
        if self.is_variable(name):
            return self.variable(name).kind.family in ("function", "any")
        return bool(name) and self._may_be_function(name)

    def _may_be_function(self, name: str) -> bool:
        if self.is_variable(name):
            return name in self.usage.lambdas or self.variable(name).kind.family == "function"
        declared = find(name)
        return self.context.is_file(name) or declared is None or declared.namespace == EVALUATION

    def is_edited(self, name: str | None) -> bool:
        """Whether the variable's value may be changed in place, so that it must share it with no other."""
        return name is not None and (name in self.usage.edited or self.is_shared(name) or self.usage.evaluates)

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
