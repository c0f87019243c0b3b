"""The state of one pass over a loop, and how code reads and writes variables."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import singledispatch
from types import FunctionType
from typing import Any

from nntoolbox.core.cell import Cell
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.values import UNDEFINED
from nntoolbox.translator.compiling.frames import OWN, numeric_type
from nntoolbox.translator.compiling.sources import Source, work_of
from nntoolbox.translator.compiling.values import ITEMS, Constant, Operand, Part, Path, Refused, Value, ensure
from nntoolbox.translator.compiling.variables import Variables, is_local

ARRAY_WORK = 8  # of CPython's, for a function of small arrays


@singledispatch
def expression(node: ast.AST, scope: Scope) -> Operand:
    """Each sort of node that can be compiled registers how."""
    raise Refused(type(node).__name__)


@singledispatch
def statement(node: ast.AST, scope: Scope) -> list[str]:
    """The lines for a statement. Each sort that can be compiled registers how."""
    raise Refused(type(node).__name__)


class Pass:
    """What the loop and the functions that it calls have in common."""

    def __init__(self, variables: Variables, source_of: Callable[[Any], Source | None]) -> None:
        self.variables, self.source_of = variables, source_of
        self.definitions: list[str] = []
        self.outputs: dict[str, list[Part]] = {}  # of each function, by its namespace
        self.doubted: set[Path] = set()  # their variables that are checked for a value
        self.active: set[FunctionType] = set()  # those that are being written
        self.lent: set[Path] = set()  # see `Scope.lending`
        self.hand_backs: list[tuple[Source, int, str]] = []  # the branches left to CPython: their lines, and why
        self.work = self.array_work = 0  # of all the statements by their text, and what their arrays add
        self.draws: set[str] = set()  # "uniform" and "normal"


class Scope:
    """The loop itself or, with a `function`, one that it calls."""

    def __init__(self, shared: Pass, source: Source, space: str = OWN, function: FunctionType | None = None) -> None:
        self.shared, self.variables, self.source = shared, shared.variables, source
        self.space, self.function = space, function
        self.bound: dict[str, Operand] = {}  # the parameters that are never assigned to
        self.missing: set[str] = set()  # and those that the caller left out
        self.sure: set[Path] = set()  # what has been set on every way to here
        self.slots: set[int] = set()
        self.outputs: list[Part] = []
        self.wanted = 0  # how many outputs
        self.blocks = self.loops = self._names = 0  # how many lie around the statement at hand

    def slot(self, number: int) -> str:
        self.slots.add(number)
        return f"v{number}"

    def counting(self, block: Sequence[ast.stmt]) -> str:
        """The line that starts a turn or a function."""
        self.shared.work += (work := work_of(block))
        return f"spare(table, {work})"

    def new_name(self) -> str:
        self._names += 1
        return f"n{self._names}"

    def twice(self, code: str) -> tuple[str, str]:
        """Code for the first reading of a matrix, and for later ones."""
        if code.isidentifier():
            return code, code
        view = self.temporary()
        return f"viewed({view}, {code})", view

    def temporary(self) -> str:
        return self.slot(self.variables.new_slot())

    def made(self, kernel: str, *arguments: object, is_logical: bool = False) -> Value:
        """The matrix that a kernel writes into a slot of its own."""
        self.shared.array_work += ARRAY_WORK
        code = f"{kernel}({', '.join(map(str, (self.temporary(), *arguments)))})"
        return Value(code, is_matrix=True, is_logical=is_logical, is_fresh=True)

    def operand(self, node: ast.AST | Operand) -> Operand:
        """Text and functions in variables become constants here."""
        found = expression(node, self) if isinstance(node, ast.AST) else node
        if isinstance(found, Part) and ITEMS not in found.path:
            present = self.variables.present(found.path)
            if not (present is UNDEFINED or numeric_type(present) or isinstance(present, Struct | Cell)):
                return Constant(present, found.path)
        return found

    def value(self, node: ast.AST | Operand) -> Value:
        found = self.operand(node)
        if isinstance(found, Constant):
            raise Refused(f"a value of type {type(found.value).__name__}")
        return self._read(found) if isinstance(found, Part) else found

    def number(self, node: ast.AST | Operand) -> str:
        """Code for a float. A matrix must turn out to be 1 x 1."""
        found = self.value(node)
        return (
            f"unboxed({found.code})" if found.is_matrix else f"(1.0 * {found.code})" if found.is_logical else found.code
        )

    def matrix(self, node: ast.AST | Operand) -> Value:
        found = self.value(node)
        return found if found.is_matrix else self.made("boxed", self.number(found), is_logical=found.is_logical)

    def truth(self, node: ast.AST | Operand) -> str:
        found = self.value(node)
        return (
            f"is_true({found.code})"
            if found.is_matrix
            else found.code
            if found.is_logical
            else f"one_logical({found.code})"
        )

    @contextmanager
    def lending(self, *operands: Operand) -> Iterator[None]:
        """These variables are read in place later on, so what is written meanwhile may not change them."""
        before = self.shared.lent
        self.shared.lent = before | {found.path for found in operands if isinstance(found, Part)}
        try:
            yield
        finally:
            self.shared.lent = before

    def fields(self, found: Operand) -> Sequence[str] | None:
        """Its fields, if it is a struct."""
        present = self.variables.present(found.path) if isinstance(found, Part) else None
        return tuple(present) if type(present) is Struct else None

    def slot_of(self, part: Part, is_checked: bool, is_logical: bool | None = None) -> str:
        """With `is_checked`, the variable must have a value by then."""
        variable = self.variables.variable(part.path, is_logical)
        code = self.slot(variable.slot)
        if part.position:
            return f"item({code}, {part.position})"
        if part.path in self.sure or variable.is_needed:
            return code
        if is_local(part.path):
            self.shared.doubted.add(part.path)
        elif is_checked and self.variables.present(part.path) is not UNDEFINED:
            variable.is_needed = True
            return code
        return f"known({code})" if is_checked else code

    def _read(self, part: Part) -> Value:
        code, variable = self.slot_of(part, is_checked=True), self.variables.variable(part.path)
        if variable.is_matrix:
            return Value(code, is_matrix=True, is_logical=variable.is_logical)
        return Value(f"({code}.value != 0)" if variable.is_logical else f"{code}.value", is_logical=variable.is_logical)

    def written(self, part: Part) -> list[str]:
        """The lines that follow a write."""
        variable = self.variables.variable(part.path)
        ensure(not any(part.path[: len(path)] == path for path in self.shared.lent), "a change to what is being read")
        is_set = part.path in self.sure or variable.is_needed
        variable.is_written = True
        self.sure.add(part.path)
        return [] if is_set else [f"{self.slot(variable.slot)}.is_set = 1"]

    def store(self, part: Part, source: Operand) -> list[str]:
        if isinstance(source, Part) and (fields := self.fields(source)) is not None:
            lines, source = self.pinned(source)
            return lines + self.store_struct(part, {name: source.within(name) for name in fields})
        new = self.value(source)
        variable = self.variables.variable(part.path, new.is_logical)
        ensure(variable.is_logical == new.is_logical, f"{part.path[-1]}, which changes its class")
        if new.is_matrix:
            self.variables.widen(part.path)
        lines, part = self.pinned(part)
        target = f"item({self.slot(variable.slot)}, {part.position})" if part.position else self.slot(variable.slot)
        if not variable.is_matrix:
            lines.append(f"{target}.value = {self.number(new)}")
        elif new.is_matrix:
            lines.append(f"{'moved' if new.is_fresh else 'copied'}({target}, {new.code})")
        else:
            lines.append(f"boxed({target}, {self.number(new)})")
        return lines + self.written(part)

    def store_struct(self, part: Part, members: dict[str, Operand]) -> list[str]:
        if is_local(part.path) and part.path not in self.variables.numeric:
            self.variables.local_fields.setdefault(part.path, tuple(members))
        ensure(self.fields(part) == tuple(members), f"{part.path[-1]}, which changes its fields")
        lines, part = self.pinned(part)
        return lines + [line for name, member in members.items() for line in self.store(part.within(name), member)]

    def pinned(self, part: Part) -> tuple[list[str], Part]:
        """The line that works out a part's position once, and the part that uses that."""
        if not part.position or part.position.isidentifier():
            return [], part
        name = self.new_name()
        return [f"{name} = {part.position}"], part._replace(position=name)

    def definition(self, name: str, parameters: Sequence[str], body: list[str]) -> str:
        opening = [f"v{number} = slot(table, {number})" for number in sorted(self.slots)]
        return "\n".join([f"def {name}({', '.join(['table', *parameters])}):", *indented(opening + body), ""])


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" for line in lines or ["pass"]]
