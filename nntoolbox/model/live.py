"""Containers that report each change, so that ``net.b[0] = ...`` or ``net.biasConnect[0] = 0`` reach the network."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.arrays import Array, read_only, shape_text
from nntoolbox.core.cell import Cell, Reference, duplicate
from nntoolbox.core.errors import ArgumentTypeError, PropertyError, SubscriptError
from nntoolbox.core.messages import subscripted, worded
from nntoolbox.core.struct import Struct
from nntoolbox.processing.processes import ProcessSettings

RowColumn = tuple[int, int]

EMPTY = read_only(np.empty((0, 0)))


class _Absent(np.ndarray[Any, np.dtype[np.float64]]):
    """The empty matrix in the place of a part that is not connected."""

    def __getattr__(self, name: str, *value: Any) -> NoReturn:
        raise PropertyError(
            f"There is no such part, so it has no {name!r}: that cell is not connected. net.outputs has a cell for "
            f"each layer, so a two-layer network's output is {subscripted('net.outputs', 1)}, or net.output."
        )

    __setattr__ = __getattr__

    def __deepcopy__(self, memo: Any) -> Any:
        return np.empty((0, 0))


ABSENT = EMPTY.view(_Absent)


class LiveCell(Cell):
    """A view of a network's cell-valued property. Its copies and slices are plain cells."""

    __slots__ = ("_store",)

    def __init__(
        self,
        shape: RowColumn,
        contents: Mapping[RowColumn, Any],
        store: Callable[[RowColumn, Any], Any],
        blank: Array = EMPTY,
    ) -> None:
        """`store` checks and keeps a new value, and returns it as kept."""
        self._objects, self._signals, self._store = np.empty(shape, dtype=object), None, store
        self._objects.fill(blank)
        for place, item in contents.items():
            self._objects[place] = item

    def _put(self, place: RowColumn, value: Any) -> None:
        self._objects[place] = self._store(place, value)

    def __call__(self, *subscripts: Any) -> NoReturn:
        raise ArgumentTypeError(
            worded(
                "Subscripts go in square brackets and count from 0: MATLAB's {1,1} is [0, 0].",
                "Use braces to reach what a cell holds, as in {1,1}.",
            )
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Cell.from_objects, (self._objects,)


def live_row(owner: object, name: str, items: list[Any]) -> LiveCell:
    """A 1 x N view in which replacing one item assigns the whole property again."""

    def store(place: RowColumn, value: Any) -> Any:
        changed = list(getattr(owner, name))
        changed[place[1]] = value
        setattr(owner, name, changed)
        return getattr(owner, name)[place[1]]

    return LiveCell((1, len(items)), {(0, k): item for k, item in enumerate(items)}, store)


class LiveArray(np.ndarray[Any, np.dtype[Any]]):
    """A copy of an array-valued property, in which replacing elements assigns the whole property again."""

    _target: tuple[object, str] | None = None

    def __setitem__(self, key: Any, value: Any) -> None:
        try:
            super().__setitem__(key, value)
        except IndexError:
            size = shape_text(self.shape)
            in_python = (
                f"Subscript {key} is outside this {size} matrix. Subscripts count from 0: MATLAB's (2,1) is [1, 0]."
            )
            raise SubscriptError(worded(in_python, f"The index is outside this {size} matrix.")) from None
        whole: Any = self
        while isinstance(whole, LiveArray) and whole._target is None:
            whole = whole.base
        if isinstance(whole, LiveArray) and whole._target:
            setattr(*whole._target, np.asarray(whole))

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False, /) -> Any:
        return array[()] if return_scalar else np.asarray(array)

    def __deepcopy__(self, memo: Any) -> Any:
        return np.array(self)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


def live_array(owner: object, name: str, values: NDArray[Any]) -> NDArray[Any]:
    array = values.copy().view(LiveArray)
    array._target = owner, name
    return array


class LiveSettings(ProcessSettings, Reference):
    """A view of one processing function's parameters or settings."""

    __slots__ = ("_store",)
    _store: Callable[[ProcessSettings], None]

    def __init__(self, fields: Struct, store: Callable[[ProcessSettings], None]) -> None:
        super().__init__(fields)
        object.__setattr__(self, "_store", store)

    def __setitem__(self, name: str, value: Any) -> None:
        changed = ProcessSettings(self)
        changed[name] = value
        self._store(changed)
        super().__setitem__(name, value)

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        return duplicate(ProcessSettings(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return ProcessSettings, (dict(vars(self)),)
