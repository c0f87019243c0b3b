"""A script's cell and struct arrays of three or more dimensions."""

from __future__ import annotations

import math
from typing import Any, NoReturn, Self

import numpy as np

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.cell import Cell, Objects, duplicate
from nntoolbox.core.errors import SizeError
from nntoolbox.core.struct import StructArray


class Pages(Cell):
    """`to_objects` has every dimension. To one or two subscripts, and so to `shape`, the pages lie side by side."""

    pages: Objects

    @classmethod
    def from_objects(cls, objects: Objects) -> Self:
        pages = np.asfortranarray(objects)
        made = super().from_objects(pages.reshape((len(pages), math.prod(pages.shape[1:])), order="F"))
        made.pages = pages
        return made

    def to_objects(self) -> Objects:
        return self.pages

    def _refuse(self, what: str) -> NoReturn:
        raise SizeError(f"{what} must have two dimensions, got {shape_text(self.pages.shape)}. Use squeeze.")

    @property
    def T(self) -> NoReturn:
        self._refuse("What is transposed")

    def to_signals(self, what: str) -> NoReturn:
        self._refuse(what)

    def copy(self) -> Self:
        copies = np.fromiter(map(duplicate, self), object, len(self))
        return self.from_objects(copies.reshape(self.pages.shape, order="F"))

    def _place(self, key: Any) -> tuple[int, int] | None:
        if type(key) is tuple and len(key) > 2:
            places = [range(length)[k] for k, length in zip(key, self.pages.shape, strict=True)]
            key = int(np.ravel_multi_index(places, self.pages.shape, order="F"))
        return super()._place(key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pages) and self.pages.shape == other.pages.shape and super().__eq__(other)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_objects, (self.pages,)

    def __repr__(self) -> str:
        return f"{{{shape_text(self.pages.shape)} cell}}"


class StructPages(Pages, StructArray):
    pass


def of_any_size(kind: type[Cell], objects: Objects) -> Cell:
    """The `Cell` or `StructArray` with these objects, or its kin with pages if they have over two dimensions."""
    while objects.ndim > 2 and objects.shape[-1] == 1:
        objects = objects[..., 0]
    return (kind if objects.ndim == 2 else StructPages if kind is StructArray else Pages).from_objects(objects)
