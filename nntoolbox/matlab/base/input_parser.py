"""`inputParser`: a function's required, optional and named arguments."""

from typing import Any, NamedTuple

from nntoolbox.core.cell import Cell, duplicate
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, PropertyError, ToolboxError, suggestion
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.argument_blocks import names_like
from nntoolbox.matlab.language.control import is_true
from nntoolbox.matlab.language.exceptions import ScriptError
from nntoolbox.matlab.language.members import HandleObject, with_methods
from nntoolbox.matlab.values import (
    UNDEFINED,
    ValueType,
    cell_of,
    class_of,
    describe,
    fields_in,
    function_text,
    to_text,
    type_of,
    value_type,
)

_SETTINGS = {
    "FunctionName": "",
    "CaseSensitive": False,
    "KeepUnmatched": False,
    "PartialMatching": True,
    "StructExpand": True,
}
_READ_ONLY = ("Parameters", "Results", "Unmatched", "UsingDefaults")
_REQUIRED, _OPTIONAL, _NAMED = range(3)


class _Input(NamedTuple):
    kind: int
    default: Any
    validator: Any


@base_function("p")
@with_methods("addRequired addOptional addParameter addParamValue parse")
class inputParser(HandleObject):
    """Describe arguments with `addRequired`, `addOptional` and `addParameter`, `parse` them, and read ``Results``."""

    def __init__(self) -> None:
        self.expected_inputs: dict[str, _Input] = {}
        vars(self).update(_SETTINGS, Parameters=Cell(), Results=Struct(), Unmatched=Struct(), UsingDefaults=Cell())

    def __getattr__(self, name: str) -> Any:
        raise PropertyError(f"An inputParser has no property {name!r}.{suggestion(name, (*_SETTINGS, *_READ_ONLY))}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in (*_SETTINGS, "expected_inputs"):
            raise PropertyError(f"Only these can be set in an inputParser: {', '.join(_SETTINGS)}; not {name}.")
        vars(self)[name] = value

    def __repr__(self) -> str:
        return f"inputParser({', '.join(self.expected_inputs)})"


@value_type(inputParser)
class InputParsers(ValueType):
    def lines(self, value: Any) -> list[str]:
        shown = Struct({name: getattr(value, name) for name in (*_SETTINGS, *_READ_ONLY)})
        return ["  inputParser with properties:", "", *type_of(shown).lines(shown)]


def _parser(p: Any, function: str) -> inputParser:
    if not isinstance(p, inputParser):
        raise ArgumentTypeError(f"{function}: expected an inputParser, got {describe(p)}.")
    return p


def _add(function: str, p: Any, name: Any, new: _Input) -> None:
    inputs, name = _parser(p, function).expected_inputs, str(to_text(name, f"{function}: the name"))
    if name in inputs or not name.isidentifier():
        raise ArgumentError(f"{function}: {name!r} is not a valid name, or has been added already.")
    if new.validator is not None and not callable(new.validator):
        raise ArgumentTypeError(f"{function}: the validator must be a function handle, got {describe(new.validator)}.")
    inputs[name] = new._replace(default=duplicate(new.default))
    vars(p)["Parameters"] = cell_of(sorted(inputs))


@base_function("")
def addRequired(p: Any, name: Any, validator: Any = None) -> None:
    """Add an argument that must be given, by position, to an `inputParser`."""
    _add("addRequired", p, name, _Input(_REQUIRED, UNDEFINED, validator))


@base_function("")
def addOptional(p: Any, name: Any, default: Any, validator: Any = None) -> None:
    """Add an argument that may be given by position to an `inputParser`. Text is taken only by a validator."""
    _add("addOptional", p, name, _Input(_OPTIONAL, default, validator))


@base_function("")
def addParameter(p: Any, name: Any, default: Any, validator: Any = None) -> None:
    """Add an argument that may be given as a name and a value to an `inputParser`."""
    _add("addParameter", p, name, _Input(_NAMED, default, validator))


addParamValue = alias("addParamValue", addParameter)


@base_function("")
def parse(p: Any, *arguments: Any) -> None:
    """Check arguments against an `inputParser`, and set its ``Results``, ``Unmatched`` and ``UsingDefaults``."""
    inputs, rest = _parser(p, "parse").expected_inputs, list(map(duplicate, arguments))
    given, unmatched = {}, Struct()
    for name, expected in sorted(inputs.items(), key=lambda pair: pair[1].kind):
        if expected.kind == _REQUIRED and not rest:
            raise _failure(p, f"Not enough input arguments: {name} is missing.", "notEnoughInputs")
        if expected.kind == _NAMED or not rest or (expected.kind == _OPTIONAL and _starts_names(p, expected, rest)):
            break
        given[name] = _checked(p, name, rest.pop(0))
    for word, value in _pairs(p, rest):
        if len(matches := _matches(p, word)) == 1:
            given[matches[0]] = _checked(p, matches[0], value)
        elif matches:
            raise _failure(p, f"'{word}' matches several parameter names: {', '.join(matches)}.", "AmbiguousParameter")
        elif is_true(p.KeepUnmatched):
            unmatched[word] = value
        else:
            raise _failure(p, f"'{word}' is not a recognized parameter.", "UnmatchedParameter")
    names = sorted(inputs)
    results = Struct({name: given.get(name, inputs[name].default) for name in names})
    vars(p).update(Results=results, Unmatched=unmatched, UsingDefaults=cell_of(x for x in names if x not in given))


def _matches(p: inputParser, word: Any) -> list[str]:
    names = [name for name, expected in p.expected_inputs.items() if expected.kind != _REQUIRED]
    return names_like(word, names, is_true(p.PartialMatching), not is_true(p.CaseSensitive))


def _starts_names(p: inputParser, expected: _Input, rest: list[Any]) -> bool:
    if isinstance(rest[0], str):
        return expected.validator is None or (len(rest) > 1 and bool(_matches(p, rest[0])))
    return isinstance(rest[0], Struct) and is_true(p.StructExpand) and any(_matches(p, name) for name in rest[0])


def _pairs(p: inputParser, rest: list[Any]) -> list[tuple[str, Any]]:
    pairs: list[tuple[str, Any]] = []
    items = iter(rest)
    for word in items:
        if isinstance(word, Struct) and is_true(p.StructExpand):
            pairs += fields_in(word).items()
        elif not isinstance(word, str):
            raise _failure(p, f"Expected a parameter's name, got {describe(word)}.", "ParamMustBeChar")
        elif (value := next(items, UNDEFINED)) is UNDEFINED:
            raise _failure(p, f"No value was given for '{word}'.", "ParamMissingValue")
        else:
            pairs.append((str(word), value))
    return pairs


def _checked(p: inputParser, name: str, value: Any) -> Any:
    """A validator either gives false, or raises an error and has no result."""
    validator = p.expected_inputs[name].validator
    try:
        verdict = validator and validator(value)
    except ToolboxError as error:
        raise ScriptError(f"The value of '{name}' is invalid. {error}", getattr(error, "identifier", "")) from None
    if verdict is None or verdict is UNDEFINED or class_of(verdict) == "char" or is_true(verdict):
        return value
    message = f"The value of '{name}' is invalid. It must satisfy the function: {function_text(validator)}."
    raise _failure(p, message, "ArgumentFailedValidation")


def _failure(p: inputParser, message: str, fault: str) -> ScriptError:
    return ScriptError(f"{p.FunctionName}: {message}" if p.FunctionName else message, f"MATLAB:InputParser:{fault}")
