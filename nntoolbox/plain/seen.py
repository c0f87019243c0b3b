"""What a watched run saw of one expression or variable, over all the times that it met it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from enum import Enum, auto


class Held(Enum):
    """How a plain port holds a value."""

    NUMBER = auto()
    ROW = auto()  # a 1-D array
    COLUMN = auto()  # a 1-D array too, which only the translator knows to be a column
    MATRIX = auto()  # an array of two or more dimensions, whatever their lengths
    TEXT = auto()
    LIST = auto()  # a row or column of cells
    FRAME = auto()  # a table as a DataFrame
    OBJECT = auto()  # as the exact form holds it: a network, a Cell, a Struct, integers, complex numbers, or unknown


VECTORS = frozenset({Held.ROW, Held.COLUMN})
ARRAYS = VECTORS | {Held.MATRIX}
NUMBERS = ARRAYS | {Held.NUMBER}


@dataclass
class Seen:
    classes: set[str] = field(default_factory=set)  # MATLAB's, or "complex" or "graphics"
    forms: set[str] = field(default_factory=set)  # scalar, row, column, matrix, pages (over two dimensions) or empty
    holders: set[str] = field(default_factory=set)  # how the exact form held it: number, 1-D, 2-D, or a type's name
    shapes: set[tuple[int, ...]] = field(default_factory=set)  # the first few, and so all of them if there is one
    largest: tuple[int, ...] = (0, 0)
    low: float = math.inf
    high: float = -math.inf
    is_whole: bool = True  # and finite
    has_halves: bool = False
    has_ratios: bool = False  # such as 0.7 or 1/3, which come from counts and typed numbers
    has_nan: bool = False
    has_empty: bool = False
    contents: Seen | None = None  # of the cells, if it is a cell array

    @property
    def shape(self) -> tuple[int, ...] | None:
        """Its size, if that was always the same."""
        return next(iter(self.shapes)) if len(self.shapes) == 1 else None

    @property
    def constant(self) -> float | None:
        return self.low if self.forms == {"scalar"} and self.low == self.high and not self.has_nan else None

    @property
    def is_continuous(self) -> bool:
        """Whether it takes any value, as a network's output does, and so does not fall on a half."""
        return not (self.is_whole or self.has_halves or self.has_ratios) and self.low < self.high

    @property
    def is_numeric(self) -> bool:
        return self.classes <= {"double", "logical"}

    @property
    def held(self) -> Held:
        """The simplest way to hold every value that was seen."""
        if self.classes <= {"char", "string"} and self.holders <= {"str", "String"}:
            return Held.TEXT
        if not self.is_numeric:
            return Held.OBJECT
        if self.forms == {"scalar"}:
            return Held.NUMBER
        if self.forms <= {"scalar", "row", "empty"}:
            return Held.ROW
        return Held.COLUMN if self.forms <= {"scalar", "column", "empty"} else Held.MATRIX

    def __or__(self, other: Seen) -> Seen:
        sets = (getattr(self, name) | getattr(other, name) for name in ("classes", "forms", "holders", "shapes"))
        contents = (
            self.contents | other.contents if self.contents and other.contents else self.contents or other.contents
        )
        classes, forms, holders, shapes = sets
        return Seen(
            classes, forms, holders, shapes, max(self.largest, other.largest, key=math.prod),
            min(self.low, other.low), max(self.high, other.high), self.is_whole and other.is_whole,
            self.has_halves or other.has_halves, self.has_ratios or other.has_ratios, self.has_nan or other.has_nan,
            self.has_empty or other.has_empty, contents,
        )  # fmt: skip
