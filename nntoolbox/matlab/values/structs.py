"""Structs and arrays of them.

The toolbox's own structs, such as ``tr``, hold some indices that count from 0. A script sees those through
`field_of` and `fields_in`, and sets them through `set_field`, so that it never meets one.
"""

import copy
from collections.abc import Iterable
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_counts
from nntoolbox.core.pages import of_any_size
from nntoolbox.core.struct import EmptyStructArray, Struct, StructArray
from nntoolbox.matlab.values.arrays import empty, normalized, to_array, to_numeric
from nntoolbox.matlab.values.model import (
    Matrix,
    ValueType,
    boxed,
    elements_of,
    is_empty,
    object_array,
    size_text,
    two_dimensional,
    type_of,
    value_type,
)


def no_structs(names: Iterable[str], shape: tuple[int, ...]) -> StructArray:
    return EmptyStructArray.with_names(names, two_dimensional(np.empty(shape, object)))


@value_type(Struct, StructArray)
class Structs(ValueType):
    def class_name(self, value: Any) -> str:
        return "struct"

    def shape(self, value: Any) -> tuple[int, ...]:
        return value.to_objects().shape if isinstance(value, StructArray) else (1, 1)

    def elements(self, value: Any) -> Matrix:
        return value.to_objects() if isinstance(value, StructArray) else boxed(value)

    def rebuilt(self, value: Any, elements: Matrix) -> Any:
        if elements.size == 1:
            return with_same_fields(elements.item())
        if not elements.size:
            return no_structs(field_names(value), elements.shape)
        return of_any_size(StructArray, elements)

    def filler(self, elements: Matrix) -> Any:
        return Struct(dict.fromkeys(elements.flat[0], empty()))

    def lines(self, value: Any) -> list[str]:
        if isinstance(value, StructArray):
            return [f"    {name}" for name in field_names(value)]
        width = max(map(len, value), default=0) + 4
        return [f"{name:>{width}}: {type_of(item).as_field(item)}" for name, item in fields_in(value).items()] or [""]

    def labelled_lines(self, value: Any) -> list[str]:
        if is_empty(value):
            return [f"  {size_text(value)} empty struct array"]
        heading = "struct" if isinstance(value, Struct) else f"{size_text(value)} struct array"
        return [f"  {heading} with fields:", "", *self.lines(value)] if len(value) else ["  struct with no fields."]


class ErrorObject(Struct):
    """What ``catch`` and ``MException`` give. Its properties are read as a struct's fields are."""


@value_type(ErrorObject)
class ErrorObjects(Structs):
    def class_name(self, value: Any) -> str:
        return "MException"

    def labelled_lines(self, value: Any) -> list[str]:
        return ["  MException with properties:", "", *self.lines(value)]


def is_struct(value: Any) -> bool:
    return isinstance(value, Struct | StructArray)


def with_same_fields(struct: Struct) -> Struct:
    """A struct of its own that shares the fields' values. That of a network's part no longer reports to it."""
    return Struct(struct) if type(struct) is Struct else copy.copy(struct)


def field_names(structs: Struct | StructArray) -> list[str]:
    if isinstance(structs, EmptyStructArray):
        return list(structs.names)
    return list(next(iter(elements_of(structs).flat), ()))


def with_fields(struct: Struct, names: Iterable[str]) -> Struct:
    """The struct with these fields first, and those that it lacks empty."""
    return type(with_same_fields(struct))({**dict.fromkeys(names, empty()), **vars(struct)})


def in_field_order(structs: Matrix, names: list[str]) -> Matrix:
    """The elements of a struct array, all `with_fields`."""
    if not structs.size or list(structs.flat[0]) == names:
        return structs
    return object_array((with_fields(item, names) for item in structs.T.flat), structs.shape)


def field_of(struct: Struct, name: str) -> Any:
    value = struct[name]
    return normalized(to_numeric(value) + 1 if _holds_indices(struct, name) else value)


def fields_in(struct: Struct) -> dict[str, Any]:
    return {name: field_of(struct, name) for name in struct}


def set_field(struct: Struct, name: str, value: Any) -> None:
    struct[name] = _from_zero(value, name) if _holds_indices(struct, name) else value


def _holds_indices(struct: Struct, name: str) -> bool:
    return name in type(struct).__index_fields__


def _from_zero(indices: Any, name: str) -> Matrix:
    array = to_array(indices, name).ravel(order="F")
    return np.flatnonzero(array) if array.dtype == bool else as_counts(array, name, 1) - 1


def retyped(value: Any, kind: type[Struct]) -> Any:
    """A script's own struct as one of the toolbox's types, so that its indices count from 0. Anything else stays."""
    if type(value) is not Struct:
        return value
    made = kind()
    for name in value:
        set_field(made, name, value[name])
    return made
