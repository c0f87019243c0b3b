"""A loop as Python that numba can compile. Writing it takes milliseconds, and does not import numba."""

import ast
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import nntoolbox.translator.compiling.expressions  # noqa: F401  (It registers the sorts of expression.)
from nntoolbox.core.interrupts import interrupts_held
from nntoolbox.translator.compiling.frames import Frame
from nntoolbox.translator.compiling.layout import FUEL, TURNS, HandBack
from nntoolbox.translator.compiling.scope import Pass, Scope, indented
from nntoolbox.translator.compiling.sources import Source
from nntoolbox.translator.compiling.statements import turn
from nntoolbox.translator.compiling.values import Path, Value
from nntoolbox.translator.compiling.variables import Types, Variable, Variables, is_local

_NUMBERS_WEIGHT = 0.3


@dataclass
class Program:
    """Its `text` defines ``run(table)``, which takes some turns and tells whether a ``break`` ended the loop."""

    text: str
    slot_count: int
    variables: dict[Path, Variable]  # those that Python has too
    signatures: dict[Path, object]
    extents: dict[Path, int]
    draws: set[str]
    hand_backs: list[tuple[Source, int, str]]
    weight: float  # how much CPython really has to do for each unit of work that its text shows

    @property
    def size(self) -> int:
        """How many calls it has, with which the time to compile it grows."""
        return len(re.findall(r"\w\(", self.text))

    @interrupts_held()
    def compiled(self) -> Callable[[Any], bool]:
        from nntoolbox.translator.compiling.kernels import NAMES, memory

        names: dict[str, Any] = NAMES | {"HandBack": HandBack, "INF": math.inf, "NAN": math.nan}
        names["subroutine"] = memory.subroutine
        exec(self.text, names)
        run: Callable[[Any], bool] = memory.entry_point(names["run"])
        return run


def program_of(source: Source, line: int, frame: Frame, types: Types, source_of: Callable[[Any], Any]) -> Program:
    """The loop is written until its variables' types stay the same. Raises `Refused` if no turn could be compiled."""
    while True:
        known, shared = types.count(), Pass(Variables(frame, types), source_of)
        loop = _loop(source.loop(line), Scope(shared, source))
        if types.count() == known:
            break
    found = shared.variables
    return Program(
        "\n".join([*(f"@subroutine\n{definition}" for definition in shared.definitions), loop]),
        found.slot_count,
        {path: variable for path, variable in found.numeric.items() if not is_local(path)},
        found.signatures,
        found.extents,
        shared.draws,
        shared.hand_backs,
        _NUMBERS_WEIGHT + shared.array_work / shared.work,
    )


def _loop(node: ast.For | ast.While, scope: Scope) -> str:
    """The slot TURNS has the loop variable's values, and in `rows` how many turns are complete."""
    turns, fuel = scope.slot(TURNS), scope.slot(FUEL)
    is_due = f"{fuel}.value < {fuel}.room or is_half_drawn(table)"
    body = [f"{turns}.rows = turn", f"if turn == {turns}.room or (turn and ({is_due})):", "    return False"]
    body += turn(node, Value(f"data({turns})[turn]"), scope)
    return scope.definition("run", [], [f"for turn in range({turns}.room + 1):", *indented(body), "return False"])
