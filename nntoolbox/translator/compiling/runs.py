"""Running a program for some turns, all or nothing.

The machine code works on copies, and has no other effects. So until a run is kept, the script's variables and random
streams are as they were before it. A turn that fails is undone by running only the turns before it once more.
"""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.declarations import matlab_name
from nntoolbox.core.generators import Generator
from nntoolbox.core.interrupts import interrupts_held
from nntoolbox.core.kinds import ANY, AS_ARRAY, AS_FLOAT, AS_INT, AS_NUMPY, Kind
from nntoolbox.core.workspace import current
from nntoolbox.matlab.values import UNDEFINED
from nntoolbox.translator.compiling import layout
from nntoolbox.translator.compiling.frames import GLOBALS, PERSISTENTS, Frame, numeric_type, replaced, signature
from nntoolbox.translator.compiling.layout import HandBack, OutOfNumbers, OutOfRoom
from nntoolbox.translator.compiling.programs import Program
from nntoolbox.translator.compiling.values import ITEMS, Path, Refused, ensure
from nntoolbox.translator.compiling.variables import Variable
from nntoolbox.translator.emit.code import LoopKinds

# A unit of fuel is an operator or an element, which take up to a nanosecond. A run ends with the turn that passes the
# first amount, and fails at the second.
_USUAL_FUEL, _MOST_FUEL = 40_000_000, 400_000_000
_FUEL_FOR_WORK = 300  # On so many elements, NumPy and BLAS gain as much as CPython loses on a unit of work.
_MOST_TURNS, _MOST_ELEMENTS, _MOST_DRAWS = 2**18, 2**26, 2**22
_FEWEST_DRAWS, _USUAL_DRAWS = 256, 2**18


class Outcome(NamedTuple):
    turns: int = 0
    is_over: bool = False  # whether a break, or the test of a while, ended the loop
    is_stuck: bool = False  # whether CPython must take the next turn


class Runner:
    """It learns from each run how much room and how many random numbers the next may need."""

    def __init__(self, program: Program, run: Callable[[Any], bool], kinds: LoopKinds) -> None:
        self.program, self._run, self._kinds = program, run, kinds
        self._spare, self._draws, self._most_turns = 2**16, _FEWEST_DRAWS, 2**10
        self.cost = 0  # of the copying for the last run, as work
        self.gain = 0.0  # what the last advance spared CPython, less what NumPy would have done more quickly

    def advance(self, frame: Frame, values: Sequence[float], start: int, is_last: bool) -> Outcome:
        """Take turns from `start` on. `is_last` is whether the loop ends with these values."""
        count, is_stuck = min(len(values) - start, self._most_turns), False
        self.gain = 0
        while count:
            try:
                memory = _Memory(self.program, frame, self._spare)
                streams = _Streams(self.program.draws, self._draws)
            except Refused:  # The variables are not of the types that the program was written for.
                break
            self.cost = memory.cost
            turns = _as_array(values[start : start + count])
            memory.lend({layout.TURNS: turns, **streams.numbers})
            try:
                is_over = self._run(memory.table[0])
            except HandBack as failure:
                if not self._has_more_for(failure):
                    count, is_stuck = memory.used(layout.TURNS), True
                continue
            finally:
                self.gain -= memory.spent / _FUEL_FOR_WORK
            self.gain += self.program.weight * memory.table["value"][layout.SPARED]
            done = memory.used(layout.TURNS)
            is_after = is_over or (is_last and start + done == len(values))
            _keep(frame, memory.changes(self._kinds.after if is_after else self._kinds.head), streams.moved(memory))
            drawn = max(memory.used(layout.UNIFORM), memory.used(layout.NORMAL))
            self._draws = max(min(4 * drawn, max(_USUAL_DRAWS, self._draws)), _FEWEST_DRAWS)
            self._most_turns = min(4 * done + 1024, _MOST_TURNS)
            return Outcome(done + is_over, is_over, is_stuck)
        return Outcome(is_stuck=True)

    def _has_more_for(self, failure: HandBack) -> bool:
        if isinstance(failure, OutOfRoom) and self._spare < _MOST_ELEMENTS:
            self._spare *= 4
            return True
        if isinstance(failure, OutOfNumbers) and self._draws < _MOST_DRAWS:
            self._draws *= 4
            return True
        return False


def copying_cost(program: Program, frame: Frame) -> int:
    """The work of starting and ending a run now, or 0 if the variables are not yet as the program needs them."""
    try:
        return _Memory(program, frame, spare=0).cost
    except Refused:
        return 0


def _as_array(values: Sequence[float]) -> Array:
    return np.array(np.arange(values.start, values.stop, values.step) if type(values) is range else values, float)


def _keep(frame: Frame, roots: dict[Path, Any], states: list[tuple[Generator, Array]]) -> None:
    with interrupts_held():  # or Ctrl-C could leave the variables of two different turns
        for (space, name), value in roots.items():
            frame.set_root(space, name, value)
        for generator, state in states:
            generator.set_state(state)


class _Memory:
    """The table and the heap, filled with the script's values."""

    def __init__(self, program: Program, frame: Frame, spare: int) -> None:
        self._program, self._frame = program, frame
        for path, expected in program.signatures.items():
            ensure(
                all(signature(value) == expected for value in frame.values(path)), "another struct, text or function"
            )
        self._slots: dict[Path, range] = {}
        filled, count = self._values(), program.slot_count
        count += sum(len(slots) for path, slots in self._slots.items() if ITEMS in path)
        elements = sum(np.size(value) for _, is_matrix, value in filled if is_matrix)
        ensure(elements <= _MOST_ELEMENTS // 2, "too much data")
        self.table, self._heap = np.zeros(count, layout.SLOT), np.empty(elements + spare)
        self._start = self._heap.ctypes.data
        self._fill(filled)
        self.cost = 1000 + 60 * len(filled) + elements // 25 + 3000 * len(program.draws)
        copying = 1000 * self.cost
        self.table[layout.FUEL]["value"] = self._fuel = _MOST_FUEL + 2 * copying
        self.table[layout.FUEL]["room"] = _MOST_FUEL - _USUAL_FUEL + copying

    def _values(self) -> list[tuple[int, bool, Any]]:
        """Each value with its slot, and whether that is a matrix's. Those of ITEMS get slots after the program's."""
        filled, free = [], self._program.slot_count
        for path, variable in self._program.variables.items():
            values = self._frame.values(path)
            first = free if ITEMS in path else variable.slot
            free += len(values) * (ITEMS in path)
            self._slots[path] = range(first, first + len(values))
            for slot, value in enumerate(values, first):
                if value is not UNDEFINED or variable.is_needed:
                    found = numeric_type(value)
                    ensure(found and found[0] <= variable.is_matrix and found[1] == variable.is_logical, "another type")
                    filled.append((slot, variable.is_matrix, value))
        return filled

    def _fill(self, filled: list[tuple[int, bool, Any]]) -> None:
        table, records, used = self.table, [], 0
        for _, is_matrix, value in filled:
            rows, columns = getattr(value, "shape", ()) or (1, 1)
            size = rows * columns * is_matrix
            if is_matrix:
                self._heap[used : used + size].reshape(columns, rows).T[:] = value
            records.append((0 if is_matrix else value, True, rows, columns, self._start + 8 * used, size, 0, 0))
            used += size
        table[[slot for slot, _, _ in filled]] = np.array(records, layout.SLOT)
        for path, slots in self._slots.items():
            if ITEMS in path:
                table["first"][self._program.variables[path].slot] = slots.start
        for path, slot in self._program.extents.items():
            table["rows"][slot], table["columns"][slot] = self._frame.values(path)[0].shape
        table["address"][layout.HEAP], table["room"][layout.HEAP] = self._start + 8 * used, len(self._heap) - used
        table["rows"][layout.COLON], table["table"] = -1, table.ctypes.data

    def lend(self, arrays: Mapping[int, Array]) -> None:
        """Let slots point to arrays, which the caller keeps alive."""
        for slot, array in arrays.items():
            self.table["address"][slot], self.table["room"][slot] = array.ctypes.data, len(array)

    @property
    def spent(self) -> float:
        return float(self._fuel - self.table["value"][layout.FUEL])

    def used(self, slot: int) -> int:
        return int(self.table["rows"][slot])

    def changes(self, kinds: Mapping[str, Kind]) -> dict[Path, Any]:
        """The new values of whole variables."""
        roots: dict[Path, Any] = {}
        for path, variable in self._program.variables.items():
            slots, root = self._slots[path], path[:2]
            if variable.is_written and self.table["is_set"][slots.start]:
                is_own = len(path) == 2 and path[0] not in (GLOBALS, PERSISTENTS)
                forms = (kinds.get(matlab_name(path[1]), ANY) if is_own else ANY).forms
                leaves = (
                    self._value(record, variable, forms) for record in self.table[slots.start : slots.stop].tolist()
                )
                roots[root] = replaced(roots[root] if root in roots else self._frame.root(*root), path[2:], leaves)
        return roots

    def _value(self, record: tuple[Any, ...], variable: Variable, forms: int) -> Any:
        number, _, rows, columns, address, *_ = record
        if not variable.is_matrix:
            return _held(number, variable.is_logical, forms)
        start = (address - self._start) // 8
        elements = self._heap[start : start + rows * columns]
        if len(elements) == 1:
            return _held(elements.item(), variable.is_logical, forms)
        return elements.reshape(columns, rows).T.astype(bool if variable.is_logical else float, order="C")


def _held(number: float, is_logical: bool, forms: int) -> Any:
    """A number in a form that the translator has proven the variable to have, since the exact form relies on that."""
    value = bool(number) if is_logical else number
    if forms & AS_FLOAT or (is_logical and forms & AS_INT):
        return value
    if forms & AS_NUMPY:
        return np.array(value)[()]
    if forms & AS_INT and (number.is_integer() or not forms & AS_ARRAY):
        return int(number)
    return np.array([[value]])


@contextlib.contextmanager
def _undone(generator: Generator) -> Iterator[None]:
    state = generator.get_state()
    try:
        yield
    finally:
        generator.set_state(state)


class _Streams:
    """The next numbers of the workspace's streams, which stay where they are."""

    def __init__(self, draws: set[str], count: int) -> None:
        uniform, normal = current().uniform, current().normal
        are_one = len(draws) == 2 and uniform is normal
        self._sources = {layout.UNIFORM: (uniform, uniform.uniform)} if "uniform" in draws else {}
        if "normal" in draws and not are_one:
            self._sources[layout.NORMAL] = normal, normal.normal
        self.numbers: dict[int, Array] = {}
        for slot, (generator, draw) in self._sources.items():
            with _undone(generator):
                self.numbers[slot] = draw(count)
        if are_one:
            with _undone(normal):
                self.numbers[layout.NORMAL], self.numbers[layout.SPANS] = normal.normal_tries(count)

    def moved(self, memory: _Memory) -> list[tuple[Generator, Array]]:
        """Each stream's state after the numbers that a run has used."""
        states = []
        for slot, (generator, draw) in self._sources.items():
            with _undone(generator):
                draw(memory.used(slot))
                states.append((generator, generator.get_state()))
        return states
