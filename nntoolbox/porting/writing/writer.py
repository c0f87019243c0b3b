"""The state of the writing of one script or function, and its way back to the exact form."""

from __future__ import annotations

import builtins
import itertools
import keyword
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import IntEnum
from functools import cached_property, singledispatch
from typing import Protocol

from nntoolbox.core.kinds import ANY, FUNCTION, TEXT
from nntoolbox.core.source import ATOM
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    Numbers,
    as_exact,
    natural,
    settled,
)
from nntoolbox.plain.seen import VECTORS, Held, Seen
from nntoolbox.porting.variables import Body, Growth, Variable, heads
from nntoolbox.porting.watching import OBSERVER, Cuts, Observations, Spot
from nntoolbox.translator.emit.code import Code, Line
from nntoolbox.translator.emit.context import Context
from nntoolbox.translator.emit.scope import Scope, expression
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.tree import (
    Assign,
    FunctionHandle,
    Index,
    Lambda,
    Name,
    Node,
    Number,
    Statement,
    Symbol,
    Text,
    Try,
    called,
    is_symbol,
    root_of,
    walk,
)

# What plain code relies on, and so no variable or import may be called.
TAKEN = frozenset({*dir(builtins), *keyword.kwlist, "np", "plt"})
COUNTS = ("nargin", "nargout")  # which a plain function has as variables


class Care(IntEnum):
    """How a statement is written. The check moves one that is at fault a step on."""

    PLAIN = 0
    CAREFUL = 1  # still plain, but longer, so as to keep every bit
    EXACT = 2


def spelt(name: str) -> str:
    return f"{name}_" if name.rstrip("_") in TAKEN else name


@singledispatch
def plain(node: Node, writer: Writer) -> Expr:
    """An expression in plain Python. Each sort of node registers its own."""
    raise NotPlain


class Program(Protocol):
    """What the writers of one port share."""

    observations: Observations
    care: dict[Statement, Care]
    probes: dict[int, Statement] | None  # those written so far, if the port is being written for a trial
    padded: set[int]
    setup: dict[str, None]
    exact_families: set[str]
    is_settled: bool
    item_counters: set[str]  # of the loops that run over items
    cuts: Cuts  # none unless it is for a trial

    def cut_end(self, node: Node, text: str) -> str: ...

    def cut_turns(self, node: Statement) -> list[Line]: ...

    def plain_function(self, name: str, file: SourceFile) -> Writer | None:
        """The writer of the script's own function of that name, unless it is in exact form."""

    def may_edit(self, variable: str, names: Iterable[str], file: SourceFile) -> bool:
        """Whether the functions among `names`, or those that they call, change a global variable in place."""

    def name_of(self, writer: Writer) -> str: ...


class Writer:
    def __init__(self, program: Program, context: Context, file: SourceFile, body: Body, usage: Usage) -> None:
        self.program, self.context, self.body, self.usage = program, context, body, usage
        self.observations = program.observations
        self.scope = ExactScope(self, file)
        self.statement: Statement | None = None
        self.care = Care.PLAIN
        self.before: list[str] | None = None  # lines that must go before the statement; None where none can
        self.ends: list[Callable[[], Expr] | None] = []  # what end stands for; None inside exact subscripts
        self.required = len(body.function.parameters) if body.function else 0  # the fewest arguments of a call
        self.counts_arguments = False  # whether nargin itself was needed
        self.is_a_command = False  # some call wants no output, and so the function need not set one
        self.remark = ""  # a comment that the statement needs
        self.lambdas: dict[Lambda, Expr] = {}  # the result of each that takes and gives plain values
        self._written: dict[Node, Expr] = {}

    @property
    def file(self) -> SourceFile:
        """Its own, or the script whose statements are being included."""
        return self.scope.files[-1]

    @cached_property
    def asked_for(self) -> set[str]:
        """The names that ``exist`` is asked about."""
        calls = map(called, self.body.walk(*self.body.block))
        return {found[0].value for name, found in calls if name == "exist" and found and isinstance(found[0], Text)}

    def begin(self, node: Statement) -> None:
        """Start on a statement."""
        self.statement, self.before, self.remark, self._written = node, [], "", {}
        self.care = self._care_of(node)

    def _care_of(self, node: Statement) -> Care:
        is_unchecked = not (self.observations.has_ended or self.observations.has_run(node))
        # Plain code does not repeat MATLAB's errors, which are what a try block is about.
        is_tried = any(
            isinstance(outer, Try) and inner in outer.body
            for inner, outer in itertools.pairwise(self.body.ancestors(node))
        )
        return Care.EXACT if is_unchecked or is_tried else self.program.care.get(node, Care.PLAIN)

    def is_plain_at(self, node: Node) -> bool:
        """Whether the statement that a node lies in may be plain."""
        return self._care_of(self.body.statement_of(node)) is not Care.EXACT

    def seen(self, spot: Spot) -> Seen | None:
        return self.observations.seen(spot)

    def unsettled(self, node: Node) -> Expr:
        """An expression's value, whose `plus` may still be open."""
        if node not in self._written:
            seen = self.seen(node)
            try:
                made = self._plainly(node)
            except NotPlain:
                if is_symbol(node, "end") and self.ends and self.ends[-1]:
                    raise  # It can be exact only along with the subscripts that it is in.
                made = self._exactly(node)
                if seen and seen.held is Held.NUMBER and "2-D" in seen.holders:
                    seen = replace(seen, holders={"2-D", "number"})  # Its operands may be bare numbers now.
            if not seen and made.held in VECTORS and made.seen and made.seen.held is Held.NUMBER:
                made = made._replace(seen=None)  # The run did not get here, perhaps because it had only one element.
            made = made._replace(seen=made.seen if self._is_made_whole(node) else seen or made.seen)
            is_allocated = any(getattr(variable, "growth", None) is Growth.ALLOCATED for variable in made.shares)
            has_any_length = made.is_picked and made.held in VECTORS and self._fills_a_selection()
            made = made if (is_allocated and made.is_name) or has_any_length else natural(made)
            if node in self.program.cuts:
                made = Expr(self.program.cut_end(node, settled(made).text), made.held, ATOM, made.numbers, made.seen)
            self._written[node] = made
        return self._written[node]

    def _fills_a_selection(self) -> bool:
        """Whether the statement assigns through a mask, which other data may give any number of hits."""
        targets = self.statement.targets if isinstance(self.statement, Assign) and self.care is Care.PLAIN else ()
        masks = (self.seen(item) for target in targets if isinstance(target, Index) for item in target.arguments)
        return any(seen and seen.classes == {"logical"} and seen.held in VECTORS for seen in masks)

    def written(self, node: Node) -> Expr | None:
        """What the current statement has made of one of its expressions."""
        return self._written.get(node)

    def _is_made_whole(self, node: Node) -> bool:
        """Whether it is an array of structs from the start, where the run saw one struct that grew into one."""
        variable = self.body.read_by.get(node) if isinstance(node, Name) else None
        return bool(variable and variable.held is Held.OBJECT and variable.growth is Growth.ALLOCATED)

    def value(self, node: Node) -> Expr:
        return settled(self.unsettled(node))

    def _plainly(self, node: Node) -> Expr:
        name = called(node)[0]
        is_own = node in self.body.read_by or name in COUNTS or isinstance(node, Number | Text | Symbol)
        is_variable = isinstance(root := root_of(node), Name) and root in self.body.read_by
        if self.care is Care.EXACT and not is_own and (is_variable or not self.program.plain_function(name, self.file)):
            raise NotPlain
        return plain(node, self)

    def _exactly(self, node: Node) -> Expr:
        with self.in_exact_form(node):
            code = expression(node, self.scope)
        shared = self.scope.variables.get(code.shares or "")
        return Expr(code.text, level=code.level, shares=frozenset({shared} if shared else ()))

    @contextmanager
    def in_exact_form(self, node: Node) -> Iterator[None]:
        """Let the exact translation see the variables that a node uses."""
        inner = [part for part in walk(node) if isinstance(part, Lambda)]
        used = {
            part.name: self.body.read_by[part]
            for part in walk(node)
            if isinstance(part, Name)
            and part in self.body.read_by
            and self.body.read_by[part].parameter_of not in inner
        }
        self.scope.variables |= used
        outer, self.scope.flow.kinds = self.scope.flow.kinds, dict.fromkeys(used, ANY)
        has_own_end = isinstance(node, Index | Assign) and not (
            isinstance(node, Index) and root_of(node) not in self.body.read_by
        )
        if has_own_end:
            self.ends.append(None)
        try:
            yield
        finally:
            self.scope.flow.kinds = outer
            if has_own_end:
                self.ends.pop()

    def variable(self, variable: Variable) -> Expr:
        name, numbers = spelt(variable.name), variable.numbers or Numbers.INT
        made = Expr(
            name,
            variable.held,
            ATOM,
            numbers,
            variable.seen,
            int(variable.counts_from_zero),
            shares=frozenset({variable}),
        )
        if variable.growth is Growth.APPENDED and variable.held in VECTORS:
            return made._replace(text=f"np.array({name})", as_list=name, shares=frozenset())
        return made._replace(content=variable.content, seen=None if variable.is_shared else variable.seen)

    def imported(self, module: str, name: str = "") -> str:
        names = self.context.names
        usual = "pd" if module == "pandas" else module.rpartition(".")[2]
        return names.imported(module, name) if name else names.module(module, usual)

    def fresh(self, hint: str) -> str:
        """A name of the port's own. It is numbered if need be, since an underscore marks a renamed variable."""
        names = (f"{hint}{k if k > 1 else ''}" for k in itertools.count(1))
        taken = {line.partition(" = ")[0] for line in self.before or ()}
        free = (name for name in names if name not in taken and name not in self.context.names.reserved)
        return next(name for name in free if self.context.names.own(name, "temporary") == name)

    def put_before(self, line: str) -> None:
        if self.before is None:
            raise NotPlain
        self.before.append(line)

    def variables_of(self, node: Statement) -> list[Variable]:
        """Those that a statement itself sets or reads."""
        read = [self.body.read_by[part] for part in walk(*heads(node)) if part in self.body.read_by]
        read += [self.body.read_by[use] for use in self.body.saved.get(node, {}).values() if use in self.body.read_by]
        return [*(variable for (maker, _), variable in self.body.set_by.items() if maker is node), *read]

    def named(self, value: Expr, hint: str) -> Expr:
        """The value as a variable, which is set just before the statement."""
        if value.is_name or value.literal is not None:
            return value
        if self.before is None:
            raise NotPlain
        name = self.fresh(hint)
        self.before.append(f"{name} = {value.text}")
        return value._replace(text=name, level=ATOM, as_list=None, as_matrix=None, items=(), pieces=())

    @contextmanager
    def in_place(self) -> Iterator[None]:
        """For an expression that may be skipped or worked out again, so that none of it can go before the statement."""
        before, self.before = self.before, None
        try:
            yield
        finally:
            self.before = before

    def line(self, text: str, node: Node) -> Line:
        indent = len(text) - len(text.lstrip(" "))
        return self.scope.line(text.lstrip(" "), node)._replace(depth=indent // 4)

    def probe(self, spot: Spot, value: str, node: Statement) -> str | None:
        """The call that shows a value to the check, if this is written for a trial."""
        if self.program.probes is None:
            return None
        self.program.probes[self.observations.spots[spot]] = node
        return f"{OBSERVER}.probe({self.observations.spots[spot]}, {value})"


class ExactScope(Scope):
    """Where the exact translation writes what has no plain form. It gets the variables, and its operands, converted."""

    def __init__(self, writer: Writer, file: SourceFile) -> None:
        super().__init__(writer.context, file, writer.usage, writer.body.function)
        self.holder, self._writer = None, writer
        self.variables: dict[str, Variable] = {}

    def value(self, node: Node) -> Code:
        is_exact_end = is_symbol(node, "end") and not (self._writer.ends and self._writer.ends[-1])
        if self.lambda_parameters or is_exact_end or isinstance(node, Number | Text):
            return expression(node, self)
        code = self._code(self._writer.unsettled(node))
        return code._replace(kind=FUNCTION) if isinstance(node, Lambda | FunctionHandle) else code

    def variable(self, name: str) -> Code:
        if name in self.lambda_parameters or name not in self.variables:
            return super().variable(name)
        return self._code(self._writer.variable(self.variables[name]))._replace(shares=name)

    def _code(self, value: Expr) -> Code:
        made = as_exact(value)
        shares = next((variable.name for variable in made.shares if isinstance(variable, Variable)), None)
        is_handle = value.seen and value.seen.classes == {"function_handle"}
        return Code(made.text, TEXT if value.held is Held.TEXT else FUNCTION if is_handle else ANY, made.level, shares)

    def local_spelling(self, name: str) -> str:
        return super().local_spelling(name) if name in self.lambda_parameters else spelt(name)
