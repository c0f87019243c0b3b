"""Cell arrays. They are `Cell`s, and a Python list of names counts as one."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell
from nntoolbox.core.pages import Pages, of_any_size
from nntoolbox.matlab.values.arrays import SCALARS, empty, normalized, to_array
from nntoolbox.matlab.values.layout import in_columns
from nntoolbox.matlab.values.model import (
    Matrix,
    ValueType,
    is_empty,
    object_array,
    size_text,
    type_of,
    value_type,
)
from nntoolbox.matlab.values.numbers import is_short_row


@value_type(Cell)
class Cells(ValueType):
    def class_name(self, value: Any) -> str:
        return "cell"

    def shape(self, value: Any) -> tuple[int, ...]:
        return value.shape if isinstance(value, Cell) and not isinstance(value, Pages) else self.elements(value).shape

    def elements(self, value: Any) -> Matrix:
        if isinstance(value, np.ndarray):
            return np.atleast_2d(value)
        return (value if isinstance(value, Cell) else Cell(value)).to_objects()

    def rebuilt(self, value: Any, elements: Matrix) -> Any:
        return of_any_size(Cell, elements)

    def filler(self, elements: Matrix) -> Any:
        return empty()

    def lines(self, value: Any) -> list[str]:
        return grid_lines(self.elements(value), "{{{}}}")

    def labelled_lines(self, value: Any) -> list[str]:
        if is_empty(value):
            return [f"  {size_text(value)} empty {self.class_name(value)} array"]
        return [f"  {size_text(value)} {self.class_name(value)} array", "", *self.lines(value)]

    def as_field(self, value: Any) -> str:
        items = "  ".join(map(_in_field, self.elements(value).flat)) if is_short_row(value, 10) else ""
        return f"{{{items if 0 < len(items) < 60 else size_text(value) + ' cell'}}}"


def _summary(item: Any) -> str:
    return type_of(item := normalized(item)).as_cell(item)


def _in_field(item: Any) -> str:
    """In a struct's field, an item that is given by its size keeps its brackets."""
    text = _summary(item)
    return (f"{{{text}}}" if is_cell(item) else f"[{text}]") if text.startswith(f"{size_text(item)} ") else text


def grid_lines(grid: Matrix, frame: str = "{}") -> list[str]:
    """Each element's summary in a `frame`, in aligned columns."""
    columns = []
    for items in grid.T:
        texts = [_summary(item) for item in items]
        width = max(map(len, texts))
        padded = [f"[{text[1:]:>{width - 1}}" if text[0] == "[" else text.ljust(width) for text in texts]
        columns.append(["    " + frame.format(text) for text in padded])
    return in_columns([list(row) for row in zip(*columns, strict=True)])


def is_cell(value: Any) -> bool:
    """Whether a value is a cell array. Struct and string arrays are not, though Python holds them in `Cell`s too."""
    return type(type_of(value)) is Cells


def cell_of(items: Iterable[Any], shape: Sequence[int] = (1, -1)) -> Cell:
    """A cell array that the items fill by columns."""
    return of_any_size(Cell, object_array((to_array(x) if type(x) in SCALARS else x for x in items), shape))
