"""`Struct`, MATLAB's structure, and `StructArray`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from keyword import iskeyword
from typing import TYPE_CHECKING, Any, ClassVar, Self

from nntoolbox.core.arrays import as_indices, type_text
from nntoolbox.core.cell import IMMUTABLE_TYPES, Cell, Objects, brief, duplicate, same_value
from nntoolbox.core.declarations import python_only
from nntoolbox.core.errors import ArgumentTypeError, PropertyError, suggestion
from nntoolbox.core.messages import worded
from nntoolbox.core.workspace import current


def _field(attribute: str) -> str:
    """``lambda_`` stands for the field ``lambda``, which Python's syntax cannot reach."""
    return attribute[:-1] if attribute[-1:] == "_" and iskeyword(attribute[:-1]) else attribute


@python_only()
class Struct:
    """MATLAB's structure: named fields, in the order in which they were set.

    It has no methods, so that any name can be a field. ``s["name"]``, ``"name" in s``, iteration over the
    names and ``vars(s)`` work as for a dict. A field named like a Python keyword takes an underscore:
    ``s.lambda_``.

    Parameters
    ----------
    fields : dict or Struct, optional
        The fields to start with.
    **named
        Further fields, by name.

    Examples
    --------
    >>> s = Struct(lr=0.01)
    >>> s.mc = 0.9
    >>> list(s), s["mc"]
    (['lr', 'mc'], 0.9)
    """

    # The fields of this type that hold sample or row indices: from 0 here, from 1 in MAT-files and ported scripts.
    __index_fields__: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, fields: Mapping[str, Any] | Struct | None = None, /, **named: Any) -> None:
        if fields is not None:
            self.__dict__.update(vars(fields) if isinstance(fields, Struct) else fields)
        for name, value in named.items():
            self.__dict__[_field(name)] = value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self[_field(name)]

    def __setattr__(self, name: str, value: Any) -> None:
        self[_field(name)] = value

    def __getitem__(self, name: str) -> Any:
        try:
            return self.__dict__[name]
        except KeyError:
            hint = suggestion(str(name), self) or f" Its fields are: {', '.join(self) or 'none'}."
            raise PropertyError(f"This struct has no field {name!r}.{hint}") from None

    def __setitem__(self, name: str, value: Any) -> None:
        self.__dict__[name] = value

    def __delitem__(self, name: str) -> None:
        del self.__dict__[name]

    def __contains__(self, name: object) -> bool:
        return name in self.__dict__

    def __iter__(self) -> Iterator[str]:
        return iter(self.__dict__)

    def __len__(self) -> int:
        return len(self.__dict__)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Struct) or set(self) != set(other):
            return False
        return all(same_value(self[name], other[name]) for name in self)

    if not TYPE_CHECKING:
        __hash__ = None

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        clone = object.__new__(type(self))
        fields = clone.__dict__
        fields.update(self.__dict__)
        if not IMMUTABLE_TYPES.issuperset(map(type, fields.values())):
            fields.update({name: duplicate(value) for name, value in fields.items()})
        return clone

    def __repr__(self) -> str:
        if current().is_script:
            shown = {name: brief(_counted_from_one(self, name)) for name in self}
            line = "struct(" + ", ".join(f"'{name}', {text}" for name, text in shown.items()) + ")"
        else:
            shown = {name: brief(self[name]) for name in self}
            line = f"{type(self).__name__}({', '.join(f'{name}={text}' for name, text in shown.items())})"
        if len(line) <= 100:
            return line
        width = max(map(len, self))
        return "\n".join(f"{name:>{width}}: {text}" for name, text in shown.items())


def _counted_from_one(struct: Struct, name: str) -> Any:
    return as_indices(struct[name], name) + 1 if name in type(struct).__index_fields__ else struct[name]


class Parameters(Struct):
    """A function's parameters. Like a network's properties, the fields that it has ignore letter case."""

    def __getitem__(self, name: str) -> Any:
        return super().__getitem__(_as_spelt(self, name))

    def __setitem__(self, name: str, value: Any) -> None:
        self.__dict__[_as_spelt(self, name)] = value


class TrainingParameters(Parameters):
    """``net.trainParam``. Each training function has a subclass, since a struct has no other place for its name."""

    __function__: ClassVar[str]

    def __reduce__(self) -> tuple[Any, ...]:
        return _training_parameters, (type(self).__function__, dict(vars(self)))


@cache
def parameters_class(function: str) -> type[TrainingParameters]:
    return type("Parameters", (TrainingParameters,), {"__function__": function})


def _training_parameters(function: str, fields: dict[str, Any]) -> TrainingParameters:
    """Pickles call this by its name."""
    return parameters_class(function)(fields)


def _as_spelt(struct: Struct, name: str) -> str:
    return name if name in struct else next((field for field in struct if field.lower() == name.lower()), name)


@python_only()
class StructArray(Cell):
    """MATLAB's array of structures: ``s[1].name`` is ``s(2).name``.

    It is indexed, sliced and joined as a `Cell` is.

    Parameters
    ----------
    items : iterable of Struct, default ()
        The structs of one row, all with the same fields.

    Examples
    --------
    >>> runs = StructArray([Struct(lr=0.1), Struct(lr=0.5)])
    >>> runs[1].lr
    0.5
    """

    __slots__ = ()

    def _like(self, objects: Objects) -> Cell:
        return StructArray.from_objects(objects)


class EmptyStructArray(StructArray):
    """It has fields, and no element to hold their names."""

    __slots__ = ("names",)
    names: list[str]

    @classmethod
    def with_names(cls, names: Iterable[str], no_objects: Objects) -> Self:
        made = cls.from_objects(no_objects)
        made.names = list(names)
        return made

    def _like(self, objects: Objects) -> Cell:
        return StructArray.from_objects(objects) if objects.size else self.with_names(self.names, objects)


def struct_named(name: str, index: int) -> str:
    """One struct of an array, as the user would write it."""
    return worded(f"{name}[{index}]", f"{name}({index + 1})")


def fields_of(value: Any, what: str) -> dict[str, Any]:
    """The fields of a `Struct` or a dict. Treat them as read-only."""
    if isinstance(value, Struct):
        return vars(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise ArgumentTypeError(f"{what} must be {worded('a Struct or a dict', 'a struct')}, got {type_text(value)}.")
