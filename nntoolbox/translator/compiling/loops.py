"""When a loop is compiled, and when its turns go to the machine code. Only counts decide, so that a run repeats."""

import importlib.util
import itertools
import math
import os
import sys
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass
from types import CodeType
from typing import Any

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.workspace import current
from nntoolbox.translator.compiling.frames import Frame, Store
from nntoolbox.translator.compiling.programs import Program, program_of
from nntoolbox.translator.compiling.runs import Outcome, Runner, copying_cost
from nntoolbox.translator.compiling.sources import Shape, Source
from nntoolbox.translator.compiling.values import Refused, ensure
from nntoolbox.translator.compiling.variables import Types
from nntoolbox.translator.emit.code import LoopKinds

SWITCH = "NNTOOLBOX_COMPILE"

# All in units of work, of which CPython does about ten million in a second.
_NUMBA_PRICE, _LOOP_PRICE, _CALL_PRICE = 7_000_000, 2_000_000, 60_000
_FIRST_LOOK = 300_000
_SHORT = 3000  # Fewer turns than make this are not worth the copying.
_LIGHT_TURN = 200  # Counting these would slow them down.
_MOST_DEBT = 1_000_000  # by how much the machine code may fall behind CPython

_HOPED_WEIGHT = 2.0  # until a loop's program has been written
_MOST_TRIES = 3
_SELDOM = 8  # turns for each that is handed back
_BLOCK = 2**14
_NO_GAIN = "turns in which the machine code gains nothing"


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


@dataclass(eq=False)
class _Progress:
    """Of a loop that is running."""

    loop: "Loop"
    frame: Frame
    total: int  # 0 if it may end at any turn
    done: int = 0


class Loop:
    """One ``for`` or ``while`` of a source. It counts its work, and has itself compiled once that would pay."""

    def __init__(self, source: Source, line: int, kinds: LoopKinds, shape: Shape) -> None:
        self._source, self._line, self._kinds, self._shape = source, line, kinds, shape
        self._compiler = current()[Compiler]
        self._is_forced = self._compiler.mode == "always"
        self._work = self._counted = 0  # what CPython has done, and in how many turns
        self._entries = self.taken = 0  # how often it has started, and all its turns
        self._next_look: float = 0 if self._is_forced else _FIRST_LOOK
        self._size = self._cost = self._debt = self._tries = 0
        self._weight = _HOPED_WEIGHT
        self._is_urged = self._has_waited = False
        self._types, self._given_up = Types(), ""
        self._runner: Runner | None = None
        self.refusal = ""  # why it stays with CPython for good

    def turns(self, values: Iterable[Any] | None, store: Store | None) -> Iterable[Any]:
        """The values for which CPython is to run the body. A ``while`` has none."""
        if not self._is_forced and (type(values) is range or type(values) is list):
            work = len(values) * self._shape.work
            if (work < _SHORT and self._shape.is_innermost) or (self.refusal and self._rate < _LIGHT_TURN):
                self._compiler.work += work
                return values
        return self._watched(range(2**62) if values is None else values, Frame(sys._getframe(1), store))

    @property
    def _rate(self) -> float:
        return self._work / (self._counted or 1)

    def _watched(self, values: Iterable[Any], frame: Frame) -> Iterator[Any]:
        whole = values if isinstance(values, range | list) else None
        count = len(values) if isinstance(values, Sized) else 0
        progress = _Progress(self, frame, 0 if self._shape.may_end else count)
        self._entries += 1
        self._compiler.running.append(progress)
        try:
            for block in _blocks(iter(values)) if whole is None else [whole]:
                if (yield from self._through(block, progress.done + len(block) == count, progress)):
                    return
        finally:
            self._compiler.running.remove(progress)

    def _through(self, block: Sequence[Any], is_last: bool, progress: _Progress) -> Generator[Any, None, bool]:
        """Yields the turns that are CPython's, and returns whether the machine code ended the loop."""
        compiler, position, is_stuck = self._compiler, 0, False
        while position < len(block):
            if self._work >= self._next_look and not is_stuck:
                turns, is_over, is_stuck = self._offered(block, position, is_last, progress)
                position, progress.done, self.taken = position + turns, progress.done + turns, self.taken + turns
                if is_over:
                    return True
                continue
            before, compiled = compiler.work, compiler.compiled
            compiler.work += self._shape.work
            self.taken += 1
            yield block[position]
            position, progress.done, is_stuck = position + 1, progress.done + 1, False
            self._work, self._counted = self._work + compiler.work - before, self._counted + 1
            if compiler.compiled != compiled and not self._runner:  # An inner loop now takes far less.
                self._work = self._counted = 0
                self._is_urged = False
        return False

    def _offered(self, block: Sequence[Any], position: int, is_last: bool, progress: _Progress) -> Outcome:
        """Let the machine code take turns, if enough are left."""
        left = min(len(block) - position, progress.total or max(self.taken / self._entries, progress.done))
        if not (self._is_worth_copying(left) and type(block[position]) in (int, float)):
            return Outcome(is_stuck=True)
        if not (runner := self._runner or self._compiled(progress, left)):
            return Outcome(is_stuck=True)
        outcome = runner.advance(progress.frame, block, position, is_last)
        self._cost = runner.cost
        self._compiler.work += runner.cost
        self._compiler.compiled_turns += outcome.turns
        self._debt = max(self._debt + max(runner.cost, _SHORT) - int(runner.gain), 0)
        if self._debt > _MOST_DEBT:  # Its types have changed, it hands back too much, or its matrices are large.
            self._runner, self._given_up, self._debt = None, runner.program.text, 0
            self._fail(Refused(_NO_GAIN))
        return outcome

    def _is_worth_copying(self, turns: float) -> bool:
        return self._is_forced or turns * self._rate * self._weight > max(2 * self._cost, _SHORT)

    def _compiled(self, progress: _Progress, left: float) -> Runner | None:
        self._next_look = self._work * 5 // 4
        if not (self._would_pay() and (program := self.written(progress.frame)) and self._would_pay()):
            return None
        if self._waits_for_outer() or not self._is_worth_copying(left):
            return None
        try:
            run = program.compiled()
        except Exception as error:
            self._tries = _MOST_TRIES
            self._fail(error)
            return None
        self._compiler.compiled += 1
        self._runner, self._next_look, self._is_urged = Runner(program, run, self._kinds), 0, False
        return self._runner

    def written(self, frame: Frame) -> Program | None:
        """Its program, unless it has none or that would often hand its turn back."""
        try:
            program = program_of(self._source, self._line, frame, self._types, self._compiler.sources.get)
            ensure(program.text != self._given_up, _NO_GAIN)
        except Exception as refusal:
            self._fail(refusal)
            return None
        self._size, self._weight, self._cost = program.size, program.weight, copying_cost(program, frame)
        visits = sum(source.visits[line] for source, line in {found[:2] for found in program.hand_backs})
        return program if self._is_forced or _SELDOM * visits <= self.taken else None

    def _fail(self, reason: Exception) -> None:
        """Whatever it is, CPython can run the script. Another try comes much later, when types may have settled."""
        if self._is_forced and not isinstance(reason, Refused):
            raise reason
        self._tries, self._is_urged, self._next_look = self._tries + 1, False, 4 * self._work + 1
        if self._tries >= _MOST_TRIES:
            self.refusal, self._next_look = str(reason) or type(reason).__name__, math.inf

    @property
    def price(self) -> int:
        return _NUMBA_PRICE * (not self._compiler.compiled) + _LOOP_PRICE + _CALL_PRICE * self._size

    def _would_pay(self) -> bool:
        """Whether the work that is sure to come outweighs compiling or, failing that, the work so far does by far."""
        if self._is_forced or self._is_urged or self._work * self._weight > 2 * self.price:
            return True
        outermost = next((progress for progress in self._compiler.running if progress.total), None)
        if outermost is None:
            return False
        each = self._rate if outermost.loop is self else self._work / outermost.loop.taken
        return each * self._weight * (outermost.total - outermost.done - 1) > 1.5 * self.price

    def _waits_for_outer(self) -> bool:
        """A loop around this one is the better choice. It gets a while to finish its turn."""
        if self._is_forced or self._is_urged or self._has_waited:
            return False
        self._has_waited = True
        most = self.price + max(self.price, _NUMBA_PRICE)
        if not any(progress.loop.accepts(progress, most) for progress in self._compiler.running[:-1]):
            return False
        self._next_look = self._work + self.price / 2
        return True

    def accepts(self, progress: _Progress, most: int) -> bool:
        """Whether it will be compiled before its next turn, in place of a loop inside it, for `most` or less."""
        is_open = not (self._runner or self._tries or progress.done + 1 == progress.total == self.taken)
        if is_open and self.written(progress.frame) and self.price <= most:
            self._is_urged, self._next_look = True, 0
        return self._is_urged


def _blocks(values: Iterator[Any]) -> Iterator[list[Any]]:
    """Numbers come in long lists. Anything else may be large, and comes one by one."""
    for kind, run in itertools.groupby(values, type):
        while block := list(itertools.islice(run, _BLOCK if kind is float else 1)):
            yield block
