"""Categorical arrays: each element is the number of its category, from 1, or NaN if it is undefined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from nntoolbox.matlab.values.cells import cell_of
from nntoolbox.matlab.values.coded import Coded, CodedType, known
from nntoolbox.matlab.values.model import value_type


@dataclass(frozen=True, eq=False, repr=False)
class Categorical(Coded):
    categories: tuple[str, ...] = ()
    is_ordinal: bool = False
    is_protected: bool = False  # no category is added by assignment or by brackets

    class_name, to_numbers = "categorical", "double for the numbers of its categories, or onehotencode"

    def texts(self) -> list[str]:
        return list(np.array(["<undefined>", *self.categories], object)[known(self.numbers.ravel(order="F"))])

    def recoded(self, categories: Sequence[str], names: Sequence[str] | None = None) -> Self:
        """The elements among other categories, and undefined if theirs is not there. `names` renames the old first."""
        places = {name: float(k) for k, name in enumerate(categories, 1)}
        codes = np.array([np.nan, *(places.get(name, np.nan) for name in names or self.categories)])
        return replace(self, numbers=codes[known(self.numbers)], categories=tuple(categories))


@value_type(Categorical)
class Categoricals(CodedType):
    def parts(self, value: Any) -> list[Any]:
        used = sorted(value.categories[code - 1] for code in np.unique(known(value.numbers)) if code)
        return [value.recoded(used).numbers, cell_of(used)]

    def padded(self, text: str, width: int) -> str:
        return f"     {text:{width}} "
