"""``containers.Map``: values that are found by text or by a number."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import language_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError, SizeError, SubscriptError
from nntoolbox.matlab.language.assignment import parens
from nntoolbox.matlab.language.calls import call
from nntoolbox.matlab.language.exceptions import ScriptError
from nntoolbox.matlab.language.members import HandleObject, with_methods
from nntoolbox.matlab.values import (
    Matrix,
    ValueType,
    class_of,
    describe,
    elements_of,
    empty,
    is_cell,
    is_cell_or_strings,
    is_scalar,
    like,
    method,
    normalized,
    object_array,
    shape_of,
    to_scalar,
    to_text,
    value_type,
)

_KEY_TYPES = ("char", "double", "single", "int32", "uint32", "int64", "uint64")
_NUMBERS = ("double", "single", "logical", *(f"{sign}int{bits}" for bits in (8, 16, 32, 64) for sign in ("", "u")))
_OPTIONS = ("keytype", "valuetype", "uniformvalues")


@with_methods("keys values isKey remove length")
class Map(HandleObject):
    """``Map()``, ``Map(keys, values)`` or ``Map("KeyType", "double", "ValueType", "any")``.

    From Python, ``m[key]``, ``key in m`` and iteration over the sorted keys work as for a dict.

    >>> m = Map(Cell(["b", "a"]), [2, 1])
    >>> list(m), m["b"]
    (['a', 'b'], 2.0)
    """

    def __init__(self, *arguments: Any) -> None:
        given, options = _options(arguments)
        self._items: dict[Any, Any] = {}
        names = _listed(given[0]) if given else []
        contents = _contents(given[1], len(names)) if given else []
        is_uniform = to_scalar(options.get("uniformvalues", True), "containers.Map: UniformValues")
        self._key_type = _type_named(options.get("keytype", _key_type_of(names)), _KEY_TYPES, "KeyType")
        found = _value_type_of(contents) if is_uniform else "any"
        self._value_type = _type_named(options.get("valuetype", found), ("any", "char", *_NUMBERS), "ValueType")
        for name, content in zip(names, contents, strict=True):
            self[name] = content

    Count = property(lambda self: np.array([[len(self._items)]], np.uint64))
    KeyType = property(lambda self: self._key_type)
    ValueType = property(lambda self: self._value_type)

    def __getattr__(self, name: str) -> Any:
        raise PropertyError(f"A containers.Map has no property {name!r}. It has Count, KeyType and ValueType.")

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            raise PropertyError(f"{name} of a containers.Map cannot be set. To set a value, write m(key) = value.")
        super().__setattr__(name, value)

    def _key(self, key: Any) -> Any:
        """The key as the dict holds it, or None if it is of another type."""
        if self._key_type == "char":
            return str(key) if isinstance(key := normalized(key), str) else None
        if class_of(key) not in _NUMBERS or not is_scalar(key) or np.iscomplexobj(key):
            return None
        return to_scalar(_as_class(key, self._key_type))

    def _fitting_key(self, key: Any) -> Any:
        if (found := self._key(key)) is None:
            message = "Specified key type does not match the type expected for this container"
            raise ScriptError(f"{message}: {describe(key)} for {self._key_type}.", "MATLAB:Containers:TypeMismatch")
        return found

    def _present_key(self, key: Any) -> Any:
        if (found := self._fitting_key(key)) not in self._items:
            shown = repr(found) if isinstance(found, str) else f"{found:g}"
            raise ScriptError(f"The given key is not present in the container: {shown}.", "MATLAB:Containers:Map:NoKey")
        return found

    def __getitem__(self, key: Any) -> Any:
        return duplicate(self._items[self._present_key(key)])

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._value_type in _NUMBERS and class_of(value) in _NUMBERS and is_scalar(value):
            value = _as_class(value, self._value_type)
        elif self._value_type == "char" and isinstance(value, str):
            value = to_text(value) if class_of(value) == "char" else str(value)
        elif self._value_type != "any":
            message = "Specified value type does not match the type expected for this container"
            raise ScriptError(f"{message}: {describe(value)} for {self._value_type}.", "MATLAB:Containers:TypeMismatch")
        self._items[self._fitting_key(key)] = normalized(duplicate(value))

    def remove_all(self, names: list[Any]) -> None:
        for key in set(map(self._present_key, names)):
            del self._items[key]

    def __contains__(self, key: Any) -> bool:
        return self._key(key) in self._items

    def __iter__(self) -> Iterator[Any]:
        names = sorted(self._items)
        if self._key_type in ("char", "double"):
            return iter(names)
        return (_as_class(np.array(name, self._key_type.replace("single", "f")), self._key_type) for name in names)

    def key_count(self) -> int:
        """With `len`, NumPy would take a map for the list of its keys."""
        return len(self._items)

    def __repr__(self) -> str:
        return f"Map({dict(sorted(self._items.items()))})"


def _as_class(number: Any, name: str) -> Any:
    return number if type(number) is float and name == "double" else call(name, number)


def _options(arguments: tuple[Any, ...]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    """The keys and values, if there are any, and the options."""
    names = [word.lower() if isinstance(word, str) else "" for word in arguments[::2]]
    first = 0 if set(names) <= {*_OPTIONS} else 1
    if len(arguments) % 2 or not set(names[first:]) <= {*_OPTIONS}:
        raise ArgumentError("containers.Map: expected keys and values, then KeyType, ValueType or UniformValues.")
    return arguments[: 2 * first], dict(zip(names[first:], arguments[2 * first + 1 :: 2], strict=True))


def _type_named(name: Any, known: tuple[str, ...], what: str) -> str:
    if (text := str(to_text(name, f"containers.Map: {what}"))) not in known:
        raise ArgumentError(f"containers.Map: {what} must be one of {', '.join(known)}; got {text!r}.")
    return text


def _listed(items: Any) -> list[Any]:
    """Text is one item, and a cell array or any other array has several."""
    if isinstance(items, str):
        return [items]
    if is_cell(items):
        return [normalized(item) for item in elements_of(items).T.flat]
    return [like(items, item) for item in elements_of(items).reshape(-1, 1, 1, order="F")]


def _contents(given: Any, count: int) -> list[Any]:
    if count == 1 and not (is_cell(given) and is_scalar(given)):
        return [given]
    if len(contents := _listed(given)) != count:
        raise SizeError(f"containers.Map: there are {count} keys and {len(contents)} values.")
    return contents


def _key_type_of(names: list[Any]) -> str:
    if all(isinstance(name, str) for name in names):
        return "char"
    return found if (found := class_of(names[0])) in _KEY_TYPES else "double"


def _value_type_of(contents: list[Any]) -> str:
    classes = {class_of(item) if is_scalar(item) or isinstance(item, str) else "any" for item in contents}
    return classes.pop() if len(classes) == 1 and classes <= {"char", *_NUMBERS} else "any"


@value_type(Map)
class Maps(ValueType):
    def class_name(self, value: Any) -> str:
        return "containers.Map"

    def shape(self, value: Map) -> tuple[int, ...]:
        return value.key_count(), 1

    def rebuilt(self, value: Map, elements: Matrix) -> Any:
        """``[a; b]`` is a new map with the keys of both."""
        if elements.size == 1 or elements.shape[1:] != (1,):
            return super().rebuilt(value, elements)
        kinds = {part.ValueType for part in elements.flat}
        joined = Map("KeyType", value.KeyType, "ValueType", kinds.pop() if len(kinds) == 1 else "any")
        for part in elements.flat:
            for key in part:
                joined[key] = part[key]
        return joined

    def parts(self, value: Map) -> list[Any]:
        return [keys(value), values(value)]

    def lines(self, value: Map) -> list[str]:
        shown = {"Count": value.key_count(), "KeyType": value.KeyType, "ValueType": value.ValueType}
        return ["  Map with properties:", "", *(f"{name:>13}: {item}" for name, item in shown.items())]


def _the_key(subscripts: tuple[Any, ...]) -> Any:
    if len(subscripts) != 1:
        raise SubscriptError(f"A containers.Map takes one key in its parentheses, got {len(subscripts)}.")
    return subscripts[0]


@method("index", Map)
def _value_at(step: str, M: Map, *subscripts: Any) -> Any:
    return M[_the_key(subscripts)]


@method("assign", Map)
def _with_value(step: str, target: Any, subscripts: tuple[Any, ...], value: Any) -> Map:
    if not isinstance(target, Map):
        raise ArgumentTypeError("There are no arrays of class containers.Map. Use a cell array, as in c{k} = m.")
    target[_the_key(subscripts)] = value
    return target


@method("without", Map)
def _with_empty_value(step: str, M: Map, *subscripts: Any) -> Map:
    return _with_value(step, M, subscripts, empty())


@method("update", Map)
def _updated(step: str, M: Map, path: tuple[Any, ...], value: Any) -> Map:
    if isinstance(path[0], str):
        setattr(M, path[0], value)
    if len(path) > 1 or type(path[0]) is not parens:
        raise SubscriptError("Only m(key) = value sets a map's value. Take it out, change it, and put it back.")
    return _with_value(step, M, path[0], value)


def _map(value: Any, function: str) -> Map:
    if not isinstance(value, Map):
        raise ArgumentTypeError(f"{function}: expected a containers.Map, got {describe(value)}.")
    return value


def _cell(items: list[Any], shape: tuple[int, ...] = (1, -1)) -> Any:
    return like(Cell(), object_array(items, shape))


@language_function("")
def containers() -> None:
    """Only as ``containers.Map(keys, values)``, which makes a map."""
    raise ArgumentError("containers: write containers.Map.")


containers.Map = Map  # type: ignore[attr-defined]


@language_function("keySet")
def keys(M: Any) -> Any:
    """A map's keys in order, as a row of cells."""
    return _cell(list(_map(M, "keys")))


@language_function("valueSet")
def values(M: Any, keySet: Any = None) -> Any:
    """A map's values in the order of its keys, or those of a cell array of keys."""
    M = _map(M, "values")
    if keySet is None:
        return _cell([M[key] for key in M])
    if not is_cell(keySet):
        raise ArgumentTypeError(f"values: the keys must be in a cell array, got {describe(keySet)}.")
    return _cell([M[key] for key in _listed(keySet)], shape_of(keySet))


@language_function("tf")
def isKey(M: Any, keySet: Any) -> Any:
    """Whether a map has a key, or each of a cell array of keys."""
    M = _map(M, "isKey")
    if not is_cell_or_strings(keySet):
        return keySet in M
    return normalized(np.array([key in M for key in _listed(keySet)], bool).reshape(shape_of(keySet), order="F"))


@language_function("M")
def remove(M: Any, keySet: Any) -> Map:
    """Take a key, or a cell array of keys, out of a map. If one is missing, none is taken."""
    found = _map(M, "remove")
    found.remove_all(_listed(keySet) if is_cell_or_strings(keySet) else [keySet])
    return found
