"""MATLAB's property rules, shared by a network and its parts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from nntoolbox.core.arrays import is_skipped, refuse_set
from nntoolbox.core.cell import Cell, Reference, brief, duplicate
from nntoolbox.core.errors import PropertyError, suggestion
from nntoolbox.core.registry import lookup
from nntoolbox.core.releases import Release
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.core.workspace import current

if TYPE_CHECKING:
    from nntoolbox.model.network import Network


# No transfer, net input, weight or distance function has a parameter.
WITHOUT_FIELDS = ("transferParam", "netInputParam", "weightParam", "distanceParam")


class NoParameters(Struct):
    """The parameters of a function that has none. A field would be ignored, so it is refused."""

    def __setitem__(self, name: str, value: Any) -> None:
        raise PropertyError(
            f"{name} cannot be set, because it would have no effect: no function has a parameter in "
            f"{', '.join(WITHOUT_FIELDS[:-1])} or {WITHOUT_FIELDS[-1]}."
        )


def user_note(part: str) -> Callable[[], Struct]:
    """What ``userdata`` starts as."""
    return lambda: Struct(note=f"Put your custom {part} information here.")


class Properties:
    """Properties that ignore letter case, refuse unknown names and check what is assigned.

    A property is a `property` or an annotated attribute. An attribute with a ``_set_<name>`` method is assigned
    through it; one listed in `_functions` takes a function and resets its parameters; any other takes a copy
    of any value.

    No name of MATLAB's has an underscore in it. The properties that have one are for the rest of the package: they
    give plain lists, dicts and tuples that count from 0, and are never listed, suggested or matched in another case.
    """

    # Property: the kind of function that it names, and the property that holds that function's parameters.
    _functions: ClassVar[dict[str, tuple[str, str | None]]] = {}
    # Seldom-used properties, which are made when first read.
    _on_demand: ClassVar[dict[str, Callable[[], Any]]]
    _spellings: ClassVar[dict[str, str]]
    _title: ClassVar[str]

    userdata: Any

    @property
    def _label(self) -> str:
        """What messages call this, in the user's language."""
        return self._title.replace("[i]", "{i}") if current().is_script else self._title

    def __init_subclass__(cls) -> None:
        names = [
            name
            for base in cls.__mro__[::-1]
            for name in [
                *getattr(base, "__annotations__", ()),
                *(k for k, v in vars(base).items() if type(v) is property),
            ]
        ]
        cls._spellings = {name.lower(): name for name in names if "_" not in name}

    def _spelling(self, name: str) -> str:
        if name.lower() not in self._spellings:
            hint = suggestion(name, self._spellings.values())
            raise PropertyError(f"{self._label} has no property {name!r}.{hint}")
        return self._spellings[name.lower()]

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(name)
            spelling = self._spelling(name)
            if spelling != name:
                return getattr(self, spelling)
            if name not in self._on_demand:
                return object.__getattribute__(self, name)
            return self.__dict__.setdefault(name, self._on_demand[name]())

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] == "_":
            self.__dict__[name] = value
            return
        if "_" not in name or not isinstance(getattr(type(self), name, None), property):
            name = self._spelling(name)
        accessor = getattr(type(self), name, None)
        if setter := accessor.fset if accessor else getattr(type(self), f"_set_{name}", None):
            setter(self, value)
        elif name in self._functions:
            self._choose(name, value)
        elif accessor:
            raise PropertyError(f"{self._label}.{name} follows from other properties and cannot be set.")
        elif name.endswith("Param"):
            self._store_parameters(name, value)
        else:
            self.__dict__[name] = duplicate(value)

    def _behaviour(self) -> Release:
        raise NotImplementedError

    def _choose(self, name: str, function: Any) -> None:
        kind, parameters = self._functions[name]
        record = None if is_skipped(function) else lookup(kind, function, f"{self._label}.{name}")
        self.__dict__[name] = record.name if record else ""
        if parameters:
            self.__dict__[parameters] = record.parameters(self._behaviour()) if record else Struct()

    def _store_parameters(self, name: str, value: Any) -> None:
        """The given fields over the function's defaults, so that a struct of a few fields will do."""
        parameters = NoParameters() if name in WITHOUT_FIELDS else Struct()
        for function, (kind, holder) in self._functions.items():
            if holder == name and self.__dict__[function]:
                parameters = lookup(kind, self.__dict__[function], function).parameters(self._behaviour())
        if not (is_skipped(value) or (isinstance(value, str) and value == "none")):
            for field, item in fields_of(value, f"{self._label}.{name}").items():
                parameters[field] = duplicate(item)
        self.__dict__[name] = parameters

    def _clone(self) -> Self:
        """A copy with its own structs and cells. Private arrays never change in place, so they are shared."""
        clone = object.__new__(type(self))
        fields = clone.__dict__
        fields.update(self.__dict__)
        for name in _CHANGEABLE.intersection(fields):
            fields[name] = duplicate(fields[name])
        return clone

    def __dir__(self) -> list[str]:
        return sorted({*(name for name in super().__dir__() if "_" not in name.strip("_")), *self._spellings.values()})


_CHANGEABLE = frozenset(
    "userdata efficiency plotParams initSettings trainParam adaptParam divideParam performParam initParam "  # noqa: SIM905
    "gradientParam learnParam weightParam transferParam netInputParam distanceParam".split()
)


class Part(Properties, Reference):
    """An input, layer, output, weight or bias. It belongs to one network, and tells it of each change."""

    _network: Network

    def _behaviour(self) -> Release:
        return self._network._release

    def _for(self, network: Network) -> Self:
        clone = self._clone()
        clone.__dict__["_network"] = network
        return clone

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self._for(self._network.copy())

    def __repr__(self) -> str:
        names = [name for name in self._spellings.values() if name not in self._on_demand or name in vars(self)]
        return "\n".join(f"{name:>16}: {brief(getattr(self, name))}" for name in names)


def function_list(value: Any, what: str) -> list[Any]:
    """A cell array or list of functions, or a single one, as a list."""
    refuse_set(value, what)
    if is_skipped(value):
        return []
    return list(value) if isinstance(value, Cell | list | tuple) else [value]
