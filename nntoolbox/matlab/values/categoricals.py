"""Categorical arrays: each element is the number of its category, from 1, or NaN if it is undefined."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from nntoolbox.matlab.values.cells import cell_of
from nntoolbox.matlab.values.coded import Coded, CodedType, known
from nntoolbox.matlab.values.model import value_type


class Names(tuple[str, ...]):
    """Distinct names, among which a loop can look one up without a search."""

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self)}

    @cached_property
    def cells(self) -> Any:
        """A column of them, which is shared and so must not be changed."""
        return cell_of(self, (-1, 1))


def as_names(names: Sequence[str]) -> Names:
    return names if isinstance(names, Names) else Names(names)


@dataclass(frozen=True, eq=False, repr=False)
class Categorical(Coded):
    categories: tuple[str, ...] = ()
    is_ordinal: bool = False
    is_protected: bool = False  # no category is added by assignment or by brackets

    class_name, to_numbers = "categorical", "double for the numbers of its categories, or onehotencode"

    def __post_init__(self) -> None:
        object.__setattr__(self, "categories", as_names(self.categories))

    def texts(self) -> list[str]:
        codes = known(self.numbers.ravel(order="F")).tolist()
        return [self.categories[code - 1] if code else "<undefined>" for code in codes]

    def recoded(self, categories: Sequence[str], names: Sequence[str] | None = None) -> Self:
        """The elements among other categories, and undefined if theirs is not there. `names` renames the old first."""
        new = as_names(categories)
        if new is self.categories and not names:
            return self
        codes = np.array([np.nan, *(new.places.get(name, np.nan) + 1 for name in names or self.categories)])
        return replace(self, numbers=codes[known(self.numbers)], categories=new)


@value_type(Categorical)
class Categoricals(CodedType):
    def parts(self, value: Any) -> list[Any]:
        used = sorted(value.categories[code - 1] for code in np.unique(known(value.numbers)) if code)
        return [value.recoded(used).numbers, cell_of(used)]

    def padded(self, text: str, width: int) -> str:
        return f"     {text:{width}} "
