"""What a function's ``arguments`` block does when the function is called."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import find, port_helper
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.classes import isa
from nntoolbox.matlab.language.exceptions import ScriptError
from nntoolbox.matlab.values import (
    UNDEFINED,
    class_of,
    count_of,
    describe,
    elements_of,
    is_array,
    is_cell,
    is_string,
    is_vector,
    like,
    new_like,
    normalized,
    object_array,
    shape_of,
)

_CONVERTIBLE = ("double", "single", "logical", "char", "string", "categorical")


@port_helper()
def validated(value: Any, label: Any, size: str, class_name: str, *validators: Callable[[Any], Any]) -> Any:
    """An argument in its declared size, such as ``"1,:"``, and class. `label` is its position or its name."""
    if value is UNDEFINED:
        raise ScriptError("Not enough input arguments.", "MATLAB:minrhs")
    try:
        value = _in_size(_in_class(duplicate(value), class_name), size)
        for validator in validators:
            validator(value)
    except ToolboxError as error:
        which = f"value for '{label}' argument" if isinstance(label, str) else f"argument at position {label:g}"
        raise ScriptError(f"Invalid {which}. {error}", getattr(error, "identifier", "")) from None
    return value


@port_helper()
def validated_each(cells: Cell, *declaration: Any) -> Cell:
    """As `validated`, for each value of a repeating argument."""
    return _row([validated(normalized(item), *declaration) for item in cells])


def _in_class(value: Any, name: str) -> Any:
    if not name or isa(value, name):
        return value
    converter = find(name) if name in _CONVERTIBLE or name.startswith(("int", "uint")) else None
    if converter and (is_array(value) or is_string(value) or (is_cell(value) and name in _CONVERTIBLE[3:])):
        return converter.function(value)
    message = f"Value must be of type {name} or be convertible to {name}, but is {describe(value)}."
    raise ScriptError(message, "MATLAB:validation:UnableToConvert")


def _in_size(value: Any, size: str) -> Any:
    """As in an assignment to ``x(1,:)``, a scalar is repeated, and a row and a column stand for each other."""
    wanted = [None if length == ":" else int(length) for length in size.split(",") if length]
    shape = shape_of(value)
    if not wanted or _fits(shape, wanted) or class_of(value) == "containers.Map":
        return value
    if count_of(value) == 1:
        return new_like(value, np.tile(elements_of(value), [1 if length is None else length for length in wanted]))
    turned = (shape[::-1],) if is_vector(value) else ((1, 0), (0, 1)) if shape == (0, 0) else ()
    if other := next((option for option in turned if 1 in wanted and _fits(option, wanted)), None):
        return like(value, elements_of(value).reshape(other))
    words = {"1,1": "be a scalar", "1,:": "be a vector", ":,1": "be a vector"}.get(size, f"have the size ({size})")
    raise ScriptError(f"Value must {words}, but is {describe(value)}.", "MATLAB:validation:IncompatibleSize")


def _fits(shape: tuple[int, ...], wanted: list[int | None]) -> bool:
    shape += (1,) * (len(wanted) - len(shape))
    return len(shape) == len(wanted) and all(want in (None, has) for has, want in zip(shape, wanted, strict=True))


def _row(items: Sequence[Any]) -> Cell:
    return Cell.from_objects(object_array(items))


def names_like(word: Any, names: Sequence[str], partly: bool = True, any_case: bool = True) -> list[str]:
    """The names that a word may stand for: itself, or else those that it starts, in any letter case."""
    if not (isinstance(word, str) and word):
        return []
    fold = str.lower if any_case else str
    same = [name for name in names if name == word] or [name for name in names if fold(name) == fold(word)]
    return same or [name for name in names if partly and fold(name).startswith(fold(word))]


def _first_name(given: Cell, names: str) -> int:
    """Where the names and values start, which come in pairs up to the end."""
    places = (k for k in range(len(given) % 2, len(given), 2) if names_like(given[k], names.split()))
    return next(places, len(given))


@port_helper()
def unnamed_arguments(given: Cell, names: str, most: Any) -> Cell:
    """The arguments before the first of the `names`, of which there may be `most`, or ``"any"`` number."""
    items = list(given)[: _first_name(given, names)]
    if most != "any" and len(items) > most:
        word = items[int(most)]
        hint = f" '{word}' is not a name with a value after it. The names are: {names.replace(' ', ', ')}."
        raise ScriptError(f"Too many input arguments.{hint if isinstance(word, str) else ''}", "MATLAB:TooManyInputs")
    return _row(items)


@port_helper()
def named_arguments(given: Cell, names: str, own: str) -> Struct:
    """A struct of the values that are given for those of the `names` that are its `own`."""
    items, found = list(given)[_first_name(given, names) :], Struct()
    for word, value in zip(items[::2], items[1::2], strict=True):
        if len(matches := names_like(word, names.split())) != 1:
            shown = f"'{word}'" if isinstance(word, str) else describe(word)
            message = f"Invalid argument name {shown}. It must be one of: {', '.join(matches or names.split())}."
            raise ScriptError(message, "MATLAB:TooManyInputs")
        if matches[0] in own.split():
            found[matches[0]] = normalized(value)
    return found


@port_helper()
def repeated_arguments(given: Cell, skipped: int, offset: int, count: int) -> Cell:
    """The values of one of `count` arguments that repeat in turn."""
    items = list(given)[skipped:]
    if len(items) % count:
        raise ScriptError(f"The repeating arguments must come in groups of {count}.", "MATLAB:minrhs")
    return _row(items[offset::count])
