"""Arrays that are held as numbers and shown as text: categories, dates and durations. NaN marks what is missing."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NoReturn, Self

import numpy as np

from nntoolbox.core.errors import ArgumentTypeError
from nntoolbox.matlab.values.arrays import to_numeric
from nntoolbox.matlab.values.layout import in_columns
from nntoolbox.matlab.values.methods import Instance
from nntoolbox.matlab.values.model import Matrix, ValueType, object_array, size_text, two_dimensional, value_type


@dataclass(frozen=True, eq=False, repr=False)
class Coded(Instance):
    numbers: Matrix  # of two dimensions, and never changed

    class_name: ClassVar[str]
    to_numbers: ClassVar[str]  # how a user makes numbers of it
    filler: ClassVar[float] = math.nan

    def with_numbers(self, numbers: Any) -> Self:
        return replace(self, numbers=two_dimensional(to_numeric(numbers)))

    def texts(self) -> list[str]:
        """Each element as it is shown, down the columns."""
        raise NotImplementedError

    def text_grid(self) -> Matrix:
        return object_array(self.texts(), self.numbers.shape)

    def __array__(self, *arguments: Any, **options: Any) -> NoReturn:
        raise ArgumentTypeError(f"Numbers are needed here, got a {self.class_name} array. Use {self.to_numbers}.")


@value_type(Coded)
class CodedType(ValueType):
    def class_name(self, value: Coded) -> str:
        return value.class_name

    def shape(self, value: Coded) -> tuple[int, ...]:
        return value.numbers.shape

    def elements(self, value: Coded) -> Matrix:
        return value.numbers.astype(object)

    def rebuilt(self, value: Coded, elements: Matrix) -> Coded:
        return value.with_numbers(elements.astype(value.numbers.dtype))

    def parts(self, value: Coded) -> list[Any]:
        return [value.numbers]

    def padded(self, text: str, width: int) -> str:
        return text.rjust(width + 3)

    def lines(self, value: Coded) -> list[str]:
        grid = value.text_grid()
        widths = [max(map(len, column)) for column in grid.T]
        return in_columns([list(map(self.padded, row, widths)) for row in grid])

    def labelled_lines(self, value: Coded) -> list[str]:
        if not value.numbers.size:
            return [f"  {size_text(value)} empty {value.class_name} array"]
        heading = value.class_name if value.numbers.size == 1 else f"{size_text(value)} {value.class_name} array"
        return [f"  {heading}", "", *self.lines(value)]

    def as_field(self, value: Coded) -> str:
        return value.texts()[0] if value.numbers.size == 1 else super().as_field(value)

    def as_cell(self, value: Coded) -> str:
        return f"[{value.texts()[0]}]" if value.numbers.size == 1 else super().as_cell(value)


class Missing(Coded):
    """What ``missing`` gives. It takes the class of whatever it is put with."""

    class_name, to_numbers = "missing", "NaN"

    def texts(self) -> list[str]:
        return ["<missing>"] * self.numbers.size


def numbers_of(value: Any, what: str = "A value") -> Matrix:
    """The numbers that hold a coded array, or that any other value is."""
    return value.numbers if isinstance(value, Coded) else to_numeric(value, what)


def known(numbers: Matrix) -> Matrix:
    """Whole numbers to index with, in which NaN is 0."""
    return np.where(np.isfinite(numbers), numbers, 0).astype(np.int64)
