"""What a plain form is given, and what it gives back.

A form is a function of a `Call`. It raises `NotPlain` for arguments that it has no plain way to write, and the call is
then written with `nntoolbox.matlab`. What it writes is run and compared with the original, so it may rest on what
was seen; but it should hold for all data of that kind, and not only for the values that the run met.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from nntoolbox.plain.expressions import Expr, NotPlain
from nntoolbox.plain.seen import Held, Seen


@dataclass
class Call:
    arguments: list[Expr]
    wanted: int  # how many outputs; 0 for a call that is a statement
    results: list[Seen | None]  # of each output; None for one that the run did not see, or that is skipped with ~
    is_careful: bool  # the simplest form did not agree with the original, perhaps only in the last bit
    watched: frozenset[Hashable]  # the answers of the declaration's `watch` or `study`
    unsettled: list[Expr]  # the arguments with their `plus` still open, for a form that takes indices
    names: list[str]  # the variable that each argument is, or ""
    imported: Callable[[str, str], str]  # imports a name from a module, or with "" the module, and gives its spelling
    named: Callable[[Expr, str], Expr]  # makes a value a variable before this statement, so that it can be used twice
    fresh: Callable[[str], str]  # an unused name, like the one given
    before: Callable[[str], None]  # puts a line before this statement, where it stays even if the form then gives up
    setup: Callable[[str], None]  # puts a line after the imports, once
    is_set: Callable[[str], Expr | None]  # the test of whether a variable has a value; None for no variable's name
    spread: Expr | None = None  # for a function that joins: the cells of a last argument c{:}, which is not in the rest

    def given(self, *helds: Held | frozenset[Held]) -> list[Expr]:
        """The arguments, if they are just so many and held in these ways."""
        allowed = [{held} if isinstance(held, Held) else held for held in helds]
        if len(allowed) != len(self.arguments):
            raise NotPlain
        if any(argument.held not in ways for argument, ways in zip(self.arguments, allowed, strict=True)):
            raise NotPlain
        return self.arguments


class Unpacked(NamedTuple):
    """One expression whose value is a tuple. Each of `outputs` says how an item is held; its text is not used."""

    text: str
    outputs: list[Expr]


class Statements(NamedTuple):
    """What stands for a call that is a statement. With no lines, it goes away. A line may be indented by spaces."""

    lines: list[str]


# A list has an expression for each output.
Written: TypeAlias = Expr | list[Expr] | Unpacked | Statements
PlainForm: TypeAlias = Callable[[Call], Written]
