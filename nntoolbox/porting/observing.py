"""What a trial run notes of the values that it meets. This runs in the trial's own process."""

import contextlib
import functools
import io
import math
import weakref
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.arrays import Array
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import find
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current
from nntoolbox.matlab.commands.variables import Namespace, variables_in
from nntoolbox.matlab.graphics.handles import Handle
from nntoolbox.matlab.graphics.tree import find as find_object
from nntoolbox.matlab.graphics.tree import kind_of
from nntoolbox.matlab.imaging.elements import StructuringElement
from nntoolbox.matlab.tables.frames import fits_a_frame, from_pandas, is_data_frame
from nntoolbox.matlab.tables.labelled import Labelled
from nntoolbox.matlab.values import (
    UNDEFINED,
    class_of,
    field_of,
    fields_in,
    is_cell,
    is_network,
    shape_of,
    to_numeric,
    type_of,
)
from nntoolbox.model.vectors import getwb
from nntoolbox.plain.seen import Seen
from nntoolbox.training.cutting import TrainingCut

_MAX_SHAPES, _MAX_SAMPLE, _MAX_CELLS, _FIRST_TURNS = 4, 2000, 200, 8
_MAX_ITEMS = 20_000  # of a cell array that are compared
_FEW, _MAX_DENOMINATOR = 3, 100_000


def observe(seen: Seen, value: Any, closely: bool = True) -> None:
    """Add a value to what was seen. Unless `closely`, an array's elements are looked at only while all were whole."""
    if type(value) in (float, int, np.float64):
        if "number" not in seen.holders or "double" not in seen.classes:
            _observe_size(seen, "double", "number", (1, 1))
        _observe_number(seen, float(value))
        if closely:
            _observe_fractions(seen, [float(value)])
        return
    if not (closely or seen.is_whole) and _is_familiar(seen, value):
        return
    if isinstance(value, list) or type(value).__module__.startswith("matplotlib"):
        _observe_size(seen, "graphics", "artist", (1, 1))  # The toolbox's plots give those.
        return
    shape = shape_of(value)
    name = "graphics" if isinstance(value, Handle) else class_of(value)
    is_array = isinstance(value, np.ndarray)
    if isinstance(value, complex) or (is_array and value.dtype.kind == "c"):
        name = "complex"
    if isinstance(value, range) or is_array:
        holder = "1-D" if isinstance(value, range) or value.ndim == 1 else "2-D"
    elif isinstance(value, Handle):
        holder = kind_of(find_object(value))
    elif name == "table":
        holder = "frame" if fits_a_frame(value) else "Table"
    else:
        holder = "number" if name in ("double", "logical") else type(value).__name__
    _observe_size(seen, name, holder, shape)
    if name in ("double", "logical") and 0 not in shape and (closely or seen.is_whole):
        _observe_numbers(seen, to_numeric(value))
    elif closely and is_cell(value):
        seen.contents = seen.contents or Seen()
        for item in _some_cells(value):
            observe(seen.contents, item)


def _is_familiar(seen: Seen, value: Any) -> bool:
    """Whether it is a matrix of doubles whose class and size add nothing to what was seen."""
    is_matrix = type(value) is np.ndarray and value.dtype.char == "d" and value.shape in seen.shapes
    return is_matrix and "double" in seen.classes and "2-D" in seen.holders


def _some_cells(cells: Any, most: int = _MAX_CELLS) -> list[Any]:
    return [cells[k] for k in range(0, len(cells), len(cells) // most + 1)]


def _observe_size(seen: Seen, name: str, holder: str, shape: tuple[int, ...]) -> None:
    seen.classes.add(name)
    seen.holders.add(holder)
    if shape in seen.shapes:
        return
    if len(seen.shapes) < _MAX_SHAPES:
        seen.shapes.add(shape)
    if math.prod(shape) >= math.prod(seen.largest):
        seen.largest = shape
    seen.has_empty |= 0 in shape
    by_ones = {(True, True): "scalar", (True, False): "row", (False, True): "column", (False, False): "matrix"}
    seen.forms.add("pages" if len(shape) > 2 else "empty" if shape == (0, 0) else by_ones[shape[0] == 1, shape[1] == 1])


def _observe_number(seen: Seen, number: float) -> None:
    if number < seen.low:
        seen.low = number
    if number > seen.high:
        seen.high = number
    if not number.is_integer():
        seen.is_whole = False
        seen.has_halves |= number % 1 == 0.5
        seen.has_nan |= number != number


def _observe_numbers(seen: Seen, array: Array) -> None:
    seen.low = float(np.fmin(seen.low, np.fmin.reduce(array, None)))
    seen.high = float(np.fmax(seen.high, np.fmax.reduce(array, None)))
    if seen.is_whole and math.isfinite(seen.high - seen.low) and (np.rint(array) == array).all():
        return
    fractions = array % 1
    seen.is_whole &= not fractions.any()
    seen.has_halves |= bool((fractions == 0.5).any())
    seen.has_nan |= bool(np.isnan(array).any())
    _observe_fractions(seen, array[fractions > 0][:_FEW].tolist())


def _observe_fractions(seen: Seen, numbers: list[float]) -> None:
    for number in numbers:
        if not seen.has_ratios and number % 1 > 0:
            seen.has_ratios = math.isclose(Fraction(number).limit_denominator(_MAX_DENOMINATOR), number, rel_tol=1e-15)


class Digest(NamedTuple):
    """Enough of a value to tell whether another is equal or close to it, however Python holds each."""

    lengths: tuple[int, ...]  # those that are not 1
    checksum: int  # of the elements that are not zero, so that room made beforehand does not count
    total: float
    moment: float  # a total in which each element's sign and place count, for those that are not in the sample
    sample: Array
    is_network: bool
    is_open_file: bool  # which is a number to MATLAB


def digest(value: Any) -> Digest:
    value = value["Neighborhood"] if isinstance(value, StructuringElement) else value  # as a port holds it
    numbers = _numbers_in(value) + 0.0
    numbers[np.isnan(numbers)] = np.nan
    is_numeric = isinstance(value, np.ndarray) and value.dtype.kind != "U" and value.size
    lengths = tuple(n for n in (value.shape if is_numeric else numbers.shape) if n != 1)
    finite = numbers[np.isfinite(numbers)]
    total = float(np.abs(finite).sum())
    moment = 2 * total + float(finite @ np.sin(np.arange(finite.size)))
    checksum = zlib.crc32(numbers[numbers != 0].tobytes(), current()[TrainingCut].checksum if is_network(value) else 0)
    return Digest(
        lengths,
        checksum,
        total,
        moment,
        numbers[:: numbers.size // _MAX_SAMPLE + 1].copy(),
        is_network(value),
        isinstance(value, io.IOBase),
    )


def _numbers_in(value: Any) -> Array:
    if isinstance(value, Handle):
        return np.empty(0)
    if isinstance(value, np.ndarray) and value.dtype == object:
        value = value.ravel("F").tolist()
    if isinstance(value, np.ndarray | np.generic | int | float | complex | str | range):
        array = np.asarray(value) if isinstance(value, int | float) else to_numeric(value)
        if array.dtype.kind == "c" and array.imag.any():
            return np.concatenate([array.real.ravel("F"), array.imag.ravel("F")]).astype(float)
        return np.array(array.real.ravel("F"), float)
    if is_network(value):
        return np.ravel(getwb(value))
    if isinstance(value, Struct):
        value = list(fields_in(value).values())
    value = from_pandas(value) if is_data_frame(value) else value
    value = type_of(value).parts(value) or value
    if isinstance(value, Cell | list | tuple):
        return np.concatenate([np.empty(0), *map(_numbers_in, _some_cells(value, _MAX_ITEMS))])
    return np.empty(0)


def _change(before: tuple[int, ...], after: tuple[int, ...]) -> str:
    if after == before:
        return "kept"
    if math.prod(after) <= math.prod(before):
        return "shrunk"
    if math.prod(after) == math.prod(before) + 1:
        return "appended"
    rows, columns = before[:2] if 0 not in before else (0, 0)
    if after == (rows + 1, columns or after[1]):
        return "row added"
    return "column added" if after == (rows or after[0], columns + 1) else "grown"


class Event(NamedTuple):
    """A value at a probe: a variable just after it is set, or a condition."""

    probe: int
    turn: int
    value: Digest


class Observer:
    """The calls that are put into a port for its trial. Each probe and watched expression has a number."""

    def __init__(self) -> None:
        self.seen: dict[int, Seen] = defaultdict(Seen)
        self.events: list[Event] = []
        self.turns: Counter[int] = Counter()
        self.growth: dict[int, set[str]] = defaultdict(set)  # how each assignment to a part changed the size
        self.answers: dict[int, set[Hashable]] = defaultdict(set)
        self.loaded: dict[int, dict[str, Seen]] = defaultdict(dict)
        self._cut_turns: Counter[str] = Counter()
        self._shapes: dict[int, tuple[int, ...]] = {}
        self._before: Namespace = {}
        self._asking: dict[str, tuple[int, ...]] = {}
        # The array that each expression gave last, which need not be read again until it has been assigned to.
        self._last: dict[int, tuple[weakref.ref[Array], int]] = {}
        self._edits: Counter[int] = Counter()  # by the id of an array, or 0 for whatever may have arrays inside

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_last": {}, "_edits": Counter()}

    def _is_sampled(self, number: int) -> bool:
        """The first turns of a loop are looked at closely, and then ever fewer."""
        turn = self.turns[number] = self.turns[number] + 1
        return turn <= _FIRST_TURNS or not turn & (turn - 1)

    def cut(self, end: Any, most: int) -> Any:
        return most if end > most else end

    def is_over(self, loop: str, most: int) -> bool:
        self._cut_turns[loop] = (self._cut_turns[loop] + 1) % (most + 1)
        return not self._cut_turns[loop]

    def see(self, number: int, value: Any) -> Any:
        is_sampled = self._is_sampled(number)
        if type(value) is np.ndarray and not is_sampled and self._is_as_before(number, value):
            return value
        if value is not None and value is not UNDEFINED:
            observe(self.seen[number], value.value if isinstance(value, Labelled) else value, is_sampled)
        return value

    def _is_as_before(self, number: int, array: Array) -> bool:
        edits, last = self._edits.get(id(array), 0) + self._edits.get(0, 0), self._last.get(number)
        if last and last[0]() is array and last[1] == edits:
            return True
        self._last[number] = weakref.ref(array), edits
        return False

    def see_each(self, number: int, *values: Any) -> tuple[Any, ...]:
        """For ``s.x`` or ``c{k}``, which may stand for several values."""
        if len(values) == 1:
            self.see(number, *values)
        return values

    def see_field(self, number: int, value: Any, *names: str) -> None:
        with contextlib.suppress(Exception):  # It may be an array of structs.
            self._note_growth(number, self.see(number, functools.reduce(field_of, names, value)))

    def probe(self, number: int, value: Any) -> Any:
        if self._is_sampled(number):
            self.events.append(Event(number, self.turns[number], digest(value)))
        return value

    def note(self, number: int, value: Any) -> None:
        """Both `see` and `probe` a variable."""
        if not isinstance(value, float | int):
            self._edits[id(value) if isinstance(value, np.ndarray) else 0] += 1
        count = len(self.events)
        self.probe(number, value)
        if value is not UNDEFINED:
            observe(self.seen[number], value, len(self.events) > count)
        self._note_growth(number, value)

    def _note_growth(self, number: int, value: Any) -> None:
        if (before := self._shapes.pop(number, None)) is not None:
            self.growth[number].add(_change(before, shape_of(value)))

    def measure(self, number: int, variable: Callable[[], Any], *fields: str) -> None:
        """The size of a variable, or of a field in it, of which a part is about to be set."""
        try:
            value = functools.reduce(field_of, fields, variable())
        except Exception:  # Either may be made by the assignment.
            value = UNDEFINED
        self._shapes[number] = (0, 0) if value is UNDEFINED else shape_of(value)

    def ask(self, name: str, *numbers: int) -> None:
        """Before a statement that calls a function whose plain form must know more than its arguments' sizes."""
        declared = find(name)
        if declared and declared.watch:
            self._answer(numbers, declared.watch())
        self._asking[name] = numbers

    def _answer(self, numbers: tuple[int, ...], answer: Hashable) -> None:
        for number in numbers:
            self.answers[number].add(answer)

    def studied(self, name: str, function: Callable[..., Any], skipped: int = 0) -> Callable[..., Any]:
        """`function`, made to show its arguments, after the first `skipped`, to the `study` of `name`."""
        declared = find(name)

        @functools.wraps(function)
        def call(*arguments: Any, **options: Any) -> Any:
            if declared and declared.study and name in self._asking:
                with contextlib.suppress(Exception):  # The function itself says what is wrong with them.
                    self._answer(self._asking[name], declared.study(*arguments[skipped:]))
            return function(*arguments, **options)

        return call

    def before_load(self, workspace: Namespace) -> None:
        self._before = variables_in(workspace)

    def after_load(self, number: int, workspace: Namespace) -> None:
        self.turns[number] += 1
        for name, value in variables_in(workspace).items():
            if self._before.get(name) is not value:
                observe(self.loaded[number].setdefault(name, Seen()), value)
        self._before = {}
