"""A pass over the tags of one MAT 5 variable, before SciPy or mat-io reads it.

Their compiled readers trust the file: a wrong type code crashes the interpreter, and wrong sizes fill the memory.
"""

import copy
import math
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntoolbox.core.errors import FileFormatError
from nntoolbox.matfile.elements import COMPLEX_FLAG, LOGICAL_FLAG, MATRIX, NUMBERS, UTF8, UTF16, UTF32, ArrayClass
from nntoolbox.matfile.limits import Budget, check_depth

# Numbers are often stored in a smaller type than that of their class.
_STORED_TYPES = {kind: np.dtype(code) for code, (_, kind) in NUMBERS.items()}
_CLASS_TYPES = {array_class: np.dtype(code) for code, (array_class, _) in NUMBERS.items()}
_DATA_TYPES = frozenset({*_STORED_TYPES, UTF8, UTF16, UTF32})
_IMPLAUSIBLY_MANY = 100_000
_LONG_SEQUENCE, _SHORT_STEP = 32, 4096


class DamageError(FileFormatError):
    """A file's bytes contradict each other."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"it is damaged ({cause})")


class TagChecker:
    """Checks a variable in the order in which the readers take it, and notes what they will meet."""

    def __init__(self, data: bytes, order: str, budget: Budget) -> None:
        self.has_objects = self.has_complex = False
        self._data, self._order, self._budget = data, order, budget
        self._pair = struct.Struct(order + "II").unpack_from
        self._at = 0
        self._numbers_at: list[slice] = []

    def outline(self) -> tuple[str, int]:
        """The variable's name and, for numbers, the memory that they need. Its first few hundred bytes are enough."""
        self._at = 8
        flags, shape, name = self._header()
        numbers = _CLASS_TYPES.get(flags & 0xFF)
        return name.decode("latin-1"), 0 if numbers is None else math.prod(shape) * numbers.itemsize

    def check(self) -> None:
        self._at = 0
        self._matrix(0)

    def plain_numbers(self) -> NDArray[Any] | None:
        """A checked variable's value if it is one real array. Most are, and loading SciPy takes longer than they do."""
        self._at = 8
        flags, shape, _ = self._header()
        if flags & 0xFF not in _CLASS_TYPES or flags & COMPLEX_FLAG or len(shape) < 2:
            return None
        kind, start, _ = self._element()
        stored_as = _STORED_TYPES[kind].newbyteorder("<" if self._order == "<" else ">")
        stored = np.frombuffer(self._data, stored_as, math.prod(shape), start).reshape(shape, order="F")
        return stored.astype(bool if flags & LOGICAL_FLAG else _CLASS_TYPES[flags & 0xFF], "C")

    def check_subsystem(self) -> None:
        """The nameless variable holds the contents of objects, as a MAT-file within its bytes."""
        self.outline()
        self._at = self._element()[1] + 8
        self._matrix(0)

    def _element(self) -> tuple[int, int, int]:
        """The type, start and length of the next run of data."""
        kind, length = self._pair(self._data, self._at)
        if kind >> 16:
            kind, length, start = kind & 0xFFFF, kind >> 16, self._at + 4
            self._at += 8
        else:
            start = self._at + 8
            self._at = start + (length + 7 & -8)
        if start + length > len(self._data) or kind not in _DATA_TYPES:
            raise DamageError("a run of data has an impossible type or length")
        return kind, start, length

    def _integers(self) -> tuple[int, ...]:
        _, start, length = self._element()
        values = struct.unpack_from(f"{self._order}{min(length // 4, 33)}i", self._data, start)
        if not 0 < len(values) <= 32 or min(values) < 0:
            raise DamageError("an array has an impossible size")
        return values

    def _header(self) -> tuple[int, tuple[int, ...], bytes]:
        flags = self._pair(self._data, self._at + 8)[0]
        self._at += 16
        shape = (1, 1) if flags & 0xFF == ArrayClass.OPAQUE else self._integers()
        _, start, length = self._element()
        return flags, shape, self._data[start : start + length]

    def _matrix(self, depth: int) -> None:
        kind, length = self._pair(self._data, self._at)
        self._at += 8
        if kind != MATRIX:
            raise DamageError("an array is missing")
        if not length:
            return
        flags, shape, _ = self._header()
        kind, count, parts = flags & 0xFF, math.prod(shape), 2 if flags & COMPLEX_FLAG else 1
        if kind in _CLASS_TYPES:
            self._numbers(count, _CLASS_TYPES[kind].itemsize, parts)
        elif kind == ArrayClass.CHAR:
            self._budget.spend(4 * count)
            self._element()
        elif kind == ArrayClass.SPARSE:
            self.has_complex |= parts == 2
            for _ in range(2 + parts):
                self._element()
        else:
            self._container(kind, shape, depth + 1)

    def _numbers(self, count: int, width: int, parts: int) -> None:
        self._budget.spend(count * width * parts)
        self.has_complex |= parts == 2
        for _ in range(parts):
            kind, start, length = self._element()
            self._numbers_at.append(slice(start, start + length))
            if kind not in _STORED_TYPES or length != count * _STORED_TYPES[kind].itemsize:
                raise DamageError("an array does not hold as many numbers as its size says")

    def _container(self, kind: int, shape: tuple[int, ...], depth: int) -> None:
        check_depth(depth)
        count = math.prod(shape)
        had_objects, children = self.has_objects, self._children(kind, count)
        self._budget.spend(0, max(children, count, *shape))
        if not children and count > _IMPLAUSIBLY_MANY:
            raise DamageError(f"it claims {count:,} structs without a field")
        if kind == ArrayClass.CELL and count and shape[-1] >= _LONG_SEQUENCE:
            children -= self._like_columns(count // shape[-1], shape[-1], depth)
        for _ in range(children):
            self._matrix(depth)
        # A function handle is never read, so the objects within it do not count.
        self.has_objects = had_objects if kind == ArrayClass.FUNCTION else self.has_objects or kind == ArrayClass.OPAQUE

    def _like_columns(self, rows: int, columns: int, depth: int) -> int:
        """Check a cell's first column, and with it all the others if only their numbers differ. Say how many cells."""
        start, budget, mark = self._at, copy.copy(self._budget), len(self._numbers_at)
        for _ in range(rows):
            self._matrix(depth)
        end = start + (self._at - start) * columns
        if end > len(self._data) or self._at - start > _SHORT_STEP:
            return rows
        blocks = np.frombuffer(self._data, np.uint8, end - start, start).reshape(columns, -1)
        is_tag = np.ones(blocks.shape[1], dtype=bool)
        for numbers in self._numbers_at[mark:]:
            is_tag[numbers.start - start : numbers.stop - start] = False
        if (blocks[:, is_tag] != blocks[0, is_tag]).any():
            return rows
        others = columns - 1
        self._budget.spend(others * (budget.bytes - self._budget.bytes), others * (budget.values - self._budget.values))
        self._at = end
        return rows * columns

    def _children(self, kind: int, count: int) -> int:
        """Pass over a container's class and field names, and say how many arrays follow."""
        if kind == ArrayClass.CELL:
            return count
        if kind == ArrayClass.FUNCTION:
            return 1
        if kind == ArrayClass.OPAQUE:
            self._element()
            self._element()
            return 1
        if kind == ArrayClass.OBJECT:
            self._element()
        elif kind != ArrayClass.STRUCT:
            raise DamageError(f"an array has the unknown class {kind}")
        name_length, names_length = self._integers()[0], self._element()[2]
        if not name_length or names_length // name_length > _IMPLAUSIBLY_MANY:
            raise DamageError("a struct has impossible field names")
        return count * (names_length // name_length)
