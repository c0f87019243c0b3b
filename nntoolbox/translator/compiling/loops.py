"""When a loop is compiled, and when its turns go to the machine code. Only counts decide, so that a run repeats."""

import importlib.util
import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType
from typing import Any

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.workspace import current
from nntoolbox.translator.compiling.frames import Frame, Store
from nntoolbox.translator.compiling.programs import Program, program_of
from nntoolbox.translator.compiling.runs import Outcome, Runner
from nntoolbox.translator.compiling.sources import Source
from nntoolbox.translator.compiling.values import Refused
from nntoolbox.translator.compiling.variables import Types
from nntoolbox.translator.emit.code import LoopKinds

SWITCH = "NNTOOLBOX_COMPILE"

# All in units of work, of which CPython does about ten million in a second.
_NUMBA_PRICE, _LOOP_PRICE, _CALL_PRICE = 7_000_000, 2_000_000, 60_000
_FIRST_LOOK = 300_000
_SHORT = 3000  # Fewer turns than make this are not worth the copying.
_LIGHT_TURN = 200  # Counting these would slow them down.
_MOST_DEBT, _MOST_TRIES, _BLOCK = 1_000_000, 3, 2**14


class Compiler:
    """What the loops of one workspace share."""

    def __init__(self) -> None:
        self.mode = "never"
        self.work = 0  # that CPython has done in loops and functions
        self.compiled = self.compiled_turns = 0
        self.running: list[_Progress] = []  # the outermost first
        self.sources: dict[CodeType, Source] = {}  # of each function
        self.loops: list[list[Loop]] = []  # of each source
        self.visits: list[list[int]] = []

    def enable(self) -> None:
        """For `run` and the prompt. Ports, and the text that they evaluate, always stay with CPython."""
        mode = os.environ.get(SWITCH) or "long"
        if mode not in ("long", "always", "never"):
            raise ArgumentError(f"{SWITCH} must be long, always or never, got {mode!r}.")
        self.mode = mode if importlib.util.find_spec("numba") else "never"


class _Progress:
    """Of a loop that is running. `total` is 0 if it may end at any turn."""

    def __init__(self, loop: "Loop", total: int) -> None:
        self.loop, self.total, self.done = loop, total, 0


class Loop:
    """One ``for`` or ``while`` of a source. It counts its work, and has itself compiled once that would pay."""

    def __init__(self, source: Source, line: int, kinds: LoopKinds, weight: int, is_inner: bool, may_end: bool) -> None:
        self.source, self.line, self._kinds = source, line, kinds
        self._weight, self._is_innermost, self._may_end = weight, is_inner, may_end
        self._compiler = current()[Compiler]
        self._is_forced = self._compiler.mode == "always"
        self._work = self._counted = 0  # what CPython has done, and in how many turns
        self._entries = self.taken = self._debt = self._tries = 0
        self._next_look: float = 0 if self._is_forced else _FIRST_LOOK
        self._types, self._given_up = Types(), ""
        self.runner: Runner | None = None
        self.refusal = ""  # why it stays with CPython for good

    def turns(self, values: Iterable[Any] | None, store: Store | None) -> Iterable[Any]:
        """The values for which CPython is to run the body. A ``while`` has none."""
        if not self._is_forced and (type(values) is range or type(values) is list):
            is_short = self._is_innermost and len(values) * self._weight < _SHORT
            if is_short or (self.refusal and self._work < _LIGHT_TURN * self._counted):
                self._compiler.work += len(values) * self._weight
                return values
        return self._watched(range(2**62) if values is None else values, Frame(sys._getframe(1), store))

    def _watched(self, values: Iterable[Any], frame: Frame) -> Iterator[Any]:
        is_listed = isinstance(values, range | list)
        progress = _Progress(self, len(values) if isinstance(values, range | list) and not self._may_end else 0)
        self._entries += 1
        self._compiler.running.append(progress)
        try:
            for block in [values] if isinstance(values, range | list) else _blocks(iter(values)):
                if (yield from self._through(block, is_listed, progress, frame)):
                    return
        finally:
            self._compiler.running.remove(progress)

    def _through(self, block: Sequence[Any], is_last: bool, progress: _Progress, frame: Frame) -> Any:
        """Yields the turns that are CPython's, and returns whether the machine code ended the loop."""
        compiler, position, is_stuck = self._compiler, 0, False
        while position < len(block):
            if self._work >= self._next_look and not is_stuck:
                turns, is_over, is_stuck = self._offered(block, position, is_last, progress, frame)
                position, progress.done, self.taken = position + turns, progress.done + turns, self.taken + turns
                if is_over:
                    return True
                continue
            before, compiled = compiler.work, compiler.compiled
            compiler.work += self._weight
            self.taken += 1
            yield block[position]
            position, progress.done, is_stuck = position + 1, progress.done + 1, False
            self._work, self._counted = self._work + compiler.work - before, self._counted + 1
            if compiler.compiled != compiled and not self.runner:  # An inner loop now takes far less.
                self._work = self._counted = 0
        return False

    def _offered(
        self, block: Sequence[Any], position: int, is_last: bool, progress: _Progress, frame: Frame
    ) -> Outcome:
        rate = self._work / max(self._counted, 1)
        left = len(block) - position if progress.total else max(self.taken / self._entries, progress.done)
        is_long = min(left, len(block) - position) * rate > (3 * self.runner.cost if self.runner else _SHORT)
        if not ((is_long or self._is_forced) and all(type(value) in (int, float) for value in block[position:][:1])):
            return Outcome(is_stuck=True)
        if not (runner := self.runner or self._compiled(frame)):
            return Outcome(is_stuck=True)
        outcome = runner.advance(frame, block, position, is_last)
        self._compiler.work += runner.cost
        self._compiler.compiled_turns += outcome.turns
        self._debt = max(self._debt + 3 * max(runner.cost, _SHORT) - int(outcome.turns * rate), 0)
        if self._debt > _MOST_DEBT:  # Its types have changed, or it hands back too much.
            self.runner, self._given_up, self._debt = None, runner.program.text, 0
            self._failed("turns that the machine code keeps handing back")
        return outcome

    def _compiled(self, frame: Frame) -> Runner | None:
        self._next_look = self._work * 5 // 4
        if not self._would_pay(0):
            return None
        try:
            program = program_of(self.source, self.line, frame, self._types, self._compiler.sources.get)
        except Refused as refusal:
            return self._failed(str(refusal))
        if program.text == self._given_up:
            return self._failed("turns that the machine code keeps handing back")
        if not (self._would_pay(program.size) and self._hands_back_seldom(program)):
            return None
        try:
            program.run  # noqa: B018  (It is compiled now.)
        except Exception as error:
            if self._is_forced:
                raise
            self._tries = _MOST_TRIES
            return self._failed(f"numba failed: {error}")
        self._compiler.compiled += 1
        self.runner, self._next_look = Runner(program, self._kinds), 0
        return self.runner

    def _failed(self, reason: str) -> None:
        """Another try comes much later, when the variables may have settled."""
        self._tries += 1
        self._next_look = 4 * self._work + 1
        if self._tries >= _MOST_TRIES:
            self.refusal, self._next_look = reason, float("inf")

    def _would_pay(self, size: int) -> bool:
        """Whether the work that is sure to come outweighs compiling or, failing that, the work so far does."""
        price = _NUMBA_PRICE * (not self._compiler.compiled) + _LOOP_PRICE + _CALL_PRICE * size
        running = self._compiler.running
        if self._is_forced or self._work > 3 * price:
            return True
        if self._work < price / 2 and any(other.loop.is_candidate for other in running[:-1]):
            return False  # It is better to compile an outer loop, which has its chance after this turn.
        counted = next((progress for progress in running if progress.total), None)
        if counted is None:
            return False
        done = counted.done + (counted.loop is not self)
        share = self._work / max(self._counted if counted.loop is self else max(done, counted.loop.taken), 1)
        return share * (counted.total - done) > 1.5 * price

    @property
    def is_candidate(self) -> bool:
        return not self._tries

    def _hands_back_seldom(self, program: Program) -> bool:
        visits = sum(source.visits[line] for source, line in {found[:2] for found in program.hand_backs})
        return self._is_forced or 8 * visits <= self.taken


def _blocks(values: Iterator[Any]) -> Iterator[list[Any]]:
    """Numbers come in long lists. Anything else may be large, and comes one by one."""
    for first in values:
        yield [first, *itertools.islice(values, _BLOCK if type(first) is float else 0)]
