"""What an expression of the exact form stands for while its loop is compiled."""

import math
from typing import Any, NamedTuple, TypeAlias

# A variable or a part of one: its namespace, its name, and then fields' names and at most one ITEMS.
Path: TypeAlias = tuple[str, ...]
ITEMS = "{}"


class Refused(Exception):
    """The machine code cannot do this, so that it stays with CPython. The argument says what it is."""


class Value(NamedTuple):
    """Code that gives a real number, or the slot of a real matrix."""

    code: str
    is_matrix: bool = False
    is_logical: bool = False
    is_fresh: bool = False  # whether the slot is an intermediate result's, which may be taken over


class Part(NamedTuple):
    """A variable or a part of one, which is yet to be read or written."""

    path: Path
    position: str = ""  # code that gives the place among the ITEMS

    def within(self, step: str) -> "Part":
        return self._replace(path=(*self.path, step))


class Constant(NamedTuple):
    """Text, a function or a module. One from a variable has its `path`."""

    value: Any
    path: Path = ()


Operand: TypeAlias = Value | Part | Constant


def literal(number: float) -> Value:
    if isinstance(number, bool):
        return Value(str(number), is_logical=True)
    return Value(repr(float(number)) if math.isfinite(number) else f"({float(number)})".replace("inf", "INF").upper())


def ensure(condition: object, what: str) -> None:
    if not condition:
        raise Refused(what)
