"""Partitions, fitted models and their like: structs to read, under a class name of their own."""

from typing import Any, ClassVar, Self, TypeVar

from nntoolbox.core.errors import ArgumentTypeError, PropertyError
from nntoolbox.core.struct import Parameters, Struct
from nntoolbox.matlab.values import describe, type_of, value_type
from nntoolbox.matlab.values.structs import Structs


class Result(Parameters):
    """Its properties are fields, so that a MAT-file can hold them. Only this package's functions change them."""

    __matlab_class__: ClassVar[str]
    __hidden__: ClassVar[tuple[str, ...]] = ()  # the fields that its display leaves out

    def __setitem__(self, name: str, value: Any) -> None:
        raise PropertyError(f"The property {name!r} of a {self.__matlab_class__} cannot be set.")

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __repr__(self) -> str:
        return "\n".join(type_of(self).labelled_lines(self))


@value_type(Result)
class Results(Structs):
    def class_name(self, value: Result) -> str:
        return value.__matlab_class__

    def lines(self, value: Result) -> list[str]:
        return super().lines(Struct({name: value[name] for name in value if name not in value.__hidden__}))

    def labelled_lines(self, value: Result) -> list[str]:
        return [f"  {self.class_name(value)} with properties:", "", *self.lines(value)]


Wanted = TypeVar("Wanted", bound=Result)


def as_result(value: Any, kind: type[Wanted], what: str) -> Wanted:
    """The object itself, or the one that a MAT-file gave back as a plain struct."""
    if isinstance(value, kind):
        return value
    if isinstance(value, Struct) and kind.__hidden__ and all(name in value for name in kind.__hidden__):
        return kind(value)
    raise ArgumentTypeError(f"{what} must be a {kind.__matlab_class__}, got {describe(value)}.")
