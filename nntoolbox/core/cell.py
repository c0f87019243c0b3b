"""`Cell`, MATLAB's two-dimensional cell array."""

from __future__ import annotations

import copy
import math
import operator
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.arrays import FLOAT, Array, as_column, as_matrix, refuse_set, shape_text, type_text
from nntoolbox.core.declarations import python_only
from nntoolbox.core.errors import ArgumentTypeError, SizeError, SubscriptError
from nntoolbox.core.messages import worded
from nntoolbox.core.workspace import current

Objects: TypeAlias = NDArray[np.object_]

IMMUTABLE_TYPES = frozenset({str, int, float, bool, type(None)})


def duplicate(value: Any) -> Any:
    """A copy that shares nothing changeable with `value`, as MATLAB's assignment makes."""
    if type(value) in IMMUTABLE_TYPES or isinstance(value, str | float):
        return value
    if type(value) is np.ndarray and value.dtype.kind != "O":
        return value.copy()
    own_copy = getattr(type(value), "__deepcopy__", None)
    return own_copy(value, {}) if own_copy else copy.deepcopy(value)


def owns_memory(array: NDArray[Any]) -> bool:
    """Whether it is no view, or the only one of an array that nothing else refers to."""
    return array.base is None or (sys.getrefcount(array.base) == 2 and getattr(array.base, "base", False) is None)


class Reference:
    """Stands for a part of a network, so that changing it changes the network, through a slice of its cell too."""

    __slots__ = ()


class Unconverted:
    """A value that is not numbers, though it has ``__array__``, by which it tells NumPy so."""

    __slots__ = ()


def _unshared(item: Any) -> Any:
    """A copy of a value. What is a handle in MATLAB, such as a line of a figure, stays itself."""
    if type(item) is np.ndarray and item.dtype.kind != "O":
        return item.copy()
    is_value = isinstance(item, list | dict) or hasattr(type(item), "__deepcopy__")
    return duplicate(item) if is_value and not isinstance(item, Reference) else item


def _unshared_grid(objects: Objects) -> Objects:
    return np.fromiter(map(_unshared, objects.flat), object, objects.size).reshape(objects.shape)


def same_value(left: Any, right: Any) -> bool:
    """Whether two values that may be arrays are equal, counting NaN as equal to NaN."""
    if left is right:
        return True
    numbers = np.ndarray | np.number | int | float
    if isinstance(left, numbers) and isinstance(right, numbers):
        left, right = np.atleast_2d(left, right)
        return np.array_equal(left, right, equal_nan=left.dtype.kind == right.dtype.kind == "f")
    return not isinstance(left, np.ndarray) and not isinstance(right, np.ndarray) and bool(left == right)


def _content(item: Any) -> Any:
    """An item as a cell holds it: numbers become a matrix, and anything else stays as it is."""
    refuse_set(item, "Cell: an item")
    if item is None:
        return np.empty((0, 0))
    if isinstance(item, np.ndarray) and (item.ndim > 2 or item.dtype.kind not in "fiub"):
        return item
    if isinstance(item, list | tuple) and any(isinstance(part, str | Cell) for part in item):
        return Cell(item)
    is_numbers = hasattr(item, "__array__") and not isinstance(item, Unconverted)
    if isinstance(item, int | float | list | tuple | range) or is_numbers:
        return as_column(item, "Cell: an item").copy()
    return item


def _are_like_matrices(items: list[Any]) -> bool:
    if not items or not all(type(item) is np.ndarray and item.dtype is FLOAT for item in items):
        return False
    return items[0].ndim == 2 and items[0].size > 0 and len({item.shape for item in items}) == 1


def _object_grid(rows: Sequence[Sequence[Any]]) -> Objects:
    columns = len(rows[0]) if rows else 0
    if any(len(row) != columns for row in rows):
        raise SizeError(f"Cell: the rows have different lengths: {[len(row) for row in rows]}.")
    flat = np.fromiter((item for row in rows for item in row), dtype=object, count=len(rows) * columns)
    return flat.reshape(len(rows), columns)


@python_only()
class Cell:
    """MATLAB's cell array. Given to a network, it is a time sequence: a row per signal, a column per step.

    Subscripts count from 0. Whole-number subscripts give the contents, as MATLAB's braces do, and a single one
    runs down the columns. Slices and lists give a `Cell`, and ``+`` joins two side by side; each has its own copy
    of the contents. `Cell.from_rows` makes several rows, and `con2seq` a sequence from a matrix.

    Parameters
    ----------
    items : iterable, default ()
        The cells of one row. A number becomes a 1 x 1 matrix and a 1-D item a column.

    Attributes
    ----------
    shape : (rows, columns)
    T : Cell
        The transpose.

    Examples
    --------
    >>> P = Cell([[1, 2], [2, 1], [3, 3]])  # {[1;2] [2;1] [3;3]}
    >>> P.shape
    (1, 3)
    >>> P[1]
    array([[2.],
           [1.]])
    >>> P[1:] + Cell([5])
    {[2; 1]  [3; 3]  [5]}
    """

    __slots__ = ("_objects", "_signals")
    # A sequence is kept as one array per row, indexed (element, step, sample), until a cell is replaced.
    _signals: list[Array] | None
    _objects: Objects

    def __init__(self, items: Iterable[Any] = ()) -> None:
        refuse_set(items, "Cell: the argument")
        if isinstance(items, str) or not isinstance(items, Iterable):
            raise ArgumentTypeError(f"Cell: expected a list of items, as in Cell([1, 2, 3]); got {items!r}.")
        row = list(items)
        self._signals = None
        if row and all(isinstance(item, int | float | np.integer | np.floating) for item in row):
            self._signals = [np.array(row, dtype=float).reshape(1, -1, 1)]
            return
        if _are_like_matrices(row) or _are_like_matrices(row := [_content(item) for item in row]):
            self._signals = [_stack_steps(row, "Cell")]
        else:
            self._objects = _object_grid([row] if row else [])

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Any]]) -> Self:
        """``Cell.from_rows([[a, b], [c, d]])`` is MATLAB's ``{a b; c d}``."""
        return cls.from_objects(_object_grid([[_content(item) for item in row] for row in rows]))

    @classmethod
    def from_objects(cls, objects: Objects) -> Self:
        """The cell whose contents are this 2-D object array, which is neither copied nor converted."""
        made = cls.__new__(cls)
        made._objects, made._signals = objects, None
        return made

    @classmethod
    def from_signals(cls, signals: list[Array]) -> Self:
        """The sequence with a row per array; each is indexed (element, step, sample) and is not copied."""
        if not signals:
            return cls()
        made = cls.__new__(cls)
        made._signals = signals
        return made

    @property
    def shape(self) -> tuple[int, int]:
        if self._signals is not None:
            return len(self._signals), self._signals[0].shape[1]
        rows, columns = self._objects.shape
        return rows, columns

    @property
    def size(self) -> int:
        return len(self)

    @property
    def T(self) -> Cell:
        if self._signals is not None:
            return self._like(self.copy().to_objects().T.copy())
        return self._like(_unshared_grid(self._objects.T))

    @property
    def packed_signals(self) -> list[Array] | None:
        """What `to_signals` gives, if the cell is held in that form. Treat them as read-only."""
        return self._signals

    def to_objects(self) -> Objects:
        """The contents as a 2-D object array. Treat it as read-only."""
        return self._grid()

    def own_objects(self, is_variable: bool) -> Objects | None:
        """As `to_objects`, if they may be changed in place: those of a whole variable, or of no other cell."""
        if self._signals is not None:
            return None
        is_own = is_variable or (sys.getrefcount(self._objects) == 2 and owns_memory(self._objects))
        return self._objects if is_own else None

    def _grid(self) -> Objects:
        if self._signals is None:
            return self._objects
        return _object_grid([list(signal.swapaxes(0, 1)) for signal in self._signals])

    def to_signals(self, what: str) -> list[Array]:
        """Each row as one array indexed (element, step, sample). Treat them as read-only."""
        if self._signals is not None:
            return self._signals
        return [_stack_steps([as_matrix(item, what) for item in row], what) for row in self._objects]

    def to_matrix(self) -> Array:
        """The contents joined into one new matrix."""
        if self._signals is not None:
            rows = [signal.reshape(len(signal), signal.shape[1] * signal.shape[2]) for signal in self._signals]
        else:
            rows = [_join([as_matrix(item, "cell2mat: a cell") for item in row], 1) for row in self._objects]
        return _join(rows, 0)

    def copy(self) -> Cell:
        """A copy that shares no contents with this cell."""
        if self._signals is not None:
            return Cell.from_signals([signal.copy() for signal in self._signals])
        objects = np.empty(self.shape, dtype=object)
        for place, item in np.ndenumerate(self._objects):
            objects[place] = duplicate(item)
        return self._like(objects)

    def _like(self, objects: Objects) -> Cell:
        return Cell.from_objects(objects)

    def __deepcopy__(self, memo: dict[int, Any]) -> Cell:
        return self.copy()

    def __len__(self) -> int:
        rows, columns = self.shape
        return rows * columns

    def __iter__(self) -> Iterator[Any]:
        if self._signals is None:
            return iter(self._objects.ravel(order="F"))
        return (signal[:, step] for step in range(self.shape[1]) for signal in self._signals)

    def __getitem__(self, key: Any) -> Any:
        place = self._place(key)
        if place is None:
            return self._select(key)
        return self._objects[place] if self._signals is None else self._signals[place[0]][:, place[1]]

    def __setitem__(self, key: Any, value: Any) -> None:
        place = self._place(key)
        if place is not None:
            self._put(place, value)
            return
        rows, columns = np.broadcast_arrays(*self._places(key))
        items = list(value) if isinstance(value, Cell) else list(Cell(value))
        if len(items) not in (1, rows.size):
            raise SizeError(f"Cell: cannot put {len(items)} items into {rows.size} cells.")
        copies = [_unshared(items[k % len(items)]) for k in range(rows.size)]
        for row, column, item in zip(rows.T.flat, columns.T.flat, copies, strict=True):
            self._put((int(row), int(column)), item)

    def _put(self, place: tuple[int, int], value: Any) -> None:
        self._objects, self._signals = self._grid(), None
        self._objects[place] = _content(value)

    def _place(self, key: Any) -> tuple[int, int] | None:
        """The row and column of the one cell that `key` names, or None if it selects a part."""
        rows, columns = self.shape
        try:
            if type(key) is tuple:
                row, column = map(operator.index, key)
                inside = -rows <= row < rows and -columns <= column < columns
            else:
                inside = -rows * columns <= operator.index(key) < rows * columns
                column, row = divmod(key, rows or 1)
        except TypeError:
            return None
        except ValueError:
            raise SubscriptError(
                f"A {worded('Cell', 'cell array')} takes one or two subscripts, got {len(key)}."
            ) from None
        if not inside:
            raise self._out_of_range(key)
        return row % rows, column % columns

    def _places(self, key: Any) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and columns that `key` selects, shaped to broadcast to the result."""
        rows, columns = self.shape
        try:
            if type(key) is tuple:
                return _chosen(rows, key[0]).reshape(-1, 1), _chosen(columns, key[1]).reshape(1, -1)
            chosen = _chosen(rows * columns, key).reshape((-1, 1) if columns == 1 < rows else (1, -1))
        except IndexError:
            raise self._out_of_range(key) from None
        return (np.zeros((1, 1), np.intp), chosen) if rows <= 1 else (chosen % rows, chosen // rows)

    def _select(self, key: Any) -> Cell:
        rows, columns = self._places(key)
        if self._signals is not None and rows.shape[1] == 1 == len(columns) and rows.size:
            return Cell.from_signals([self._signals[row].take(columns[0], axis=1) for row in rows[:, 0]])
        return self._like(_unshared_grid(self._grid()[rows, columns]))

    def _out_of_range(self, key: Any) -> SubscriptError:
        subscripts = key if type(key) is tuple else (key,)
        if current().is_script:
            written = ",".join(str(k + 1) if isinstance(k, int | np.integer) else ":" for k in subscripts)
            return SubscriptError(
                f"Index exceeds the cell array: {{{written}}} is outside its {shape_text(self.shape)} cells."
            )
        example = subscripts if all(isinstance(k, int) and k > 0 for k in subscripts) else (1, 1)
        return SubscriptError(
            f"Subscript [{', '.join(map(str, subscripts))}] is outside this {shape_text(self.shape)} cell. "
            f"Subscripts are whole numbers that count from 0: MATLAB's {{{','.join(map(str, example))}}} "
            f"is [{', '.join(str(k - 1) for k in example)}]."
        )

    def __add__(self, other: Cell) -> Cell:
        if not isinstance(other, Cell):
            rule = worded("+ joins two Cells", "Cell arrays cannot be added")
            raise ArgumentTypeError(f"{rule}. To add to their contents, use gadd.")
        return Cell.concatenate([self, other], axis=1)

    def __sub__(self, other: Any) -> Cell:
        raise ArgumentTypeError("Cells cannot be subtracted. Use gsubtract(T, Y), or cell2mat(T) - cell2mat(Y).")

    def _refuse_arithmetic(self, other: Any = None) -> Cell:
        raise ArgumentTypeError(
            f"{worded('A Cell', 'A cell array')} has no arithmetic. "
            "Make it a matrix with cell2mat, or use gmultiply and its kin."
        )

    __mul__ = __rmul__ = __truediv__ = __rtruediv__ = __pow__ = __rsub__ = __neg__ = __abs__ = _refuse_arithmetic

    @staticmethod
    def concatenate(cells: Iterable[Cell], axis: int = 1) -> Cell:
        """Join cells side by side (``[a, b]``) or, with ``axis=0``, one above the other (``[a; b]``)."""
        parts = [part for part in cells if len(part)]
        if not parts:
            return Cell()
        if len({part.shape[1 - axis] for part in parts}) > 1:
            raise SizeError(f"Cannot join cells of sizes {', '.join(shape_text(part.shape) for part in parts)}.")
        packed = [part._signals for part in parts if part._signals is not None]
        if len(packed) == len(parts):
            if axis == 0:
                return Cell.from_signals([signal.copy() for signals in packed for signal in signals])
            if len({tuple(signal.shape[::2] for signal in signals) for signals in packed}) == 1:
                return Cell.from_signals([np.concatenate(row, axis=1) for row in zip(*packed, strict=True)])
        return parts[0]._like(_unshared_grid(np.concatenate([part.to_objects() for part in parts], axis=axis)))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, list):
            return len(self) == len(other) and all(map(same_value, self, Cell(other)))
        return isinstance(other, Cell) and self.shape == other.shape and all(map(same_value, self, other))

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        rows, columns = self.shape
        if not rows * columns:
            return f"{{{rows} x {columns} cell}}"
        shown = range(columns) if columns <= 10 else (0, 1, 2, None, columns - 2, columns - 1)
        lines = ["  ".join("..." if j is None else brief(self[i, j]) for j in shown) for i in range(min(rows, 20))]
        if rows > 20:
            lines.append("...")
        text = "{" + "\n ".join(lines) + "}"
        return text if columns <= 10 and rows <= 20 else f"{text} ({rows} x {columns} cell)"


def _chosen(count: int, key: Any) -> NDArray[np.intp]:
    """The places that a subscript picks. A slice costs its own length, not that of the whole sequence."""
    return np.arange(*key.indices(count)) if isinstance(key, slice) else np.asarray(np.arange(count)[key])


def brief(value: Any) -> str:
    """A value on one short line, written as MATLAB would."""
    if isinstance(value, list | tuple | range) and current().is_script:
        value = Cell(value) if any(isinstance(item, str) for item in value) else np.asarray(value)
    if isinstance(value, np.ndarray):
        if value.size > 8 or value.ndim > 2 or value.dtype.kind not in "fiub":
            return f"[{shape_text(np.atleast_2d(value).shape)}]"
        rows = np.atleast_2d(value) if value.size else ()
        return "[" + "; ".join(" ".join(_number(x) for x in row) for row in rows) + "]"
    if isinstance(value, float):
        return _number(value)
    if isinstance(value, bool | np.bool_):
        return worded(repr(bool(value)), str(value).lower())
    if isinstance(value, str) and current().is_script:
        text = "'" + value.replace("'", "''") + "'"
    else:
        text = worded("None", "[]") if value is None else repr(value)
    return text if len(text) <= 70 and "\n" not in text else f"<{type_text(value)}>"


def _number(x: float) -> str:
    text = f"{x:.5g}"
    return text if math.isfinite(x) else worded(text, text.replace("inf", "Inf").replace("nan", "NaN"))


def _stack_steps(steps: list[Array], what: str) -> Array:
    shapes = {step.shape for step in steps}
    if len(shapes) > 1:
        found = " and ".join(map(shape_text, sorted(shapes)[:2]))
        raise SizeError(f"{what} must have the same size at every time step, got {found}.")
    rows, samples = shapes.pop() if steps else (0, 0)
    return np.concatenate(steps or [np.empty((0, 0))], axis=1).reshape(rows, len(steps), samples)


def _join(matrices: list[Array], axis: int) -> Array:
    matrices = [matrix for matrix in matrices if matrix.size]
    if len({matrix.shape[1 - axis] for matrix in matrices}) > 1:
        found = " and ".join(map(shape_text, sorted({matrix.shape for matrix in matrices})[:3]))
        raise SizeError(f"cell2mat: contents of sizes {found} do not fit together.")
    return np.concatenate(matrices, axis=axis) if matrices else np.empty((0, 0))
