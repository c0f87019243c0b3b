"""How values of a script's own types, such as tables, get into a file and out of it."""

from collections.abc import Callable, Mapping
from functools import singledispatch
from typing import Any, TypeAlias

# By MATLAB's name for the class, what makes a value from a struct of its saved properties, or from its texts.
Makers: TypeAlias = Mapping[str, Callable[[Any], Any]]


@singledispatch
def saved_properties(value: Any) -> tuple[str, Any] | None:
    """The class of an object, and what is saved in its place, which every program can read."""
    return None
