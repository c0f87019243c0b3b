"""Raising, catching and wording errors and warnings."""

import re
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

from nntoolbox.core.arrays import as_count, shape_text
from nntoolbox.core.declarations import language_function, matlab_name, port_helper
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, ToolboxError, ToolboxWarning
from nntoolbox.core.kinds import STRUCT
from nntoolbox.core.messages import is_users_code
from nntoolbox.core.struct import Struct
from nntoolbox.core.workspace import current
from nntoolbox.matlab.language.absent import why_absent
from nntoolbox.matlab.values import (
    UNDEFINED,
    describe,
    elements_of,
    first_outputs,
    like,
    no_structs,
    object_array,
    to_text,
)
from nntoolbox.matlab.values.structs import ErrorObject
from nntoolbox.plain.console import exit_form

# MATLAB's identifiers for the errors that scripts tell apart, by how their messages start here.
_IDENTIFIERS = {
    "Undefined function or variable": "MATLAB:UndefinedFunction",
    "A variable is used before": "MATLAB:UndefinedFunction",
    "Index exceeds": "MATLAB:badsubscript",
    "Subscripts must be positive": "MATLAB:badsubscript",
    "Matrix dimensions must agree": "MATLAB:dimagree",
    "Inner matrix dimensions": "MATLAB:innerdim",
    "Dimensions of the arrays being concatenated": "MATLAB:catenate:dimensionMismatch",
    "Assignment dimension mismatch": "MATLAB:subsassigndimmismatch",
    "This struct has no field": "MATLAB:nonExistentField",
    "Integers combine only": "MATLAB:mixedClasses",
    "Output argument": "MATLAB:unassignedOutputs",
    "Too many output arguments": "MATLAB:TooManyOutputs",
    "Too many input arguments": "MATLAB:TooManyInputs",
}


class ScriptError(ToolboxError):
    """An error that a script raised itself, or met at a place that could not be ported."""

    def __init__(self, message: str, identifier: str = "") -> None:
        super().__init__(message)
        self.identifier = identifier


@language_function("")
def throw(exception: Struct) -> None:
    """Raise an error that `MException` made or ``catch`` caught."""
    raise ScriptError(*_message_and_identifier(exception, "throw"))


def _message_and_identifier(exception: Any, function: str) -> tuple[str, str]:
    if not isinstance(exception, Struct) or "message" not in exception:
        raise ArgumentTypeError(
            f"{function}: expected an error, as catch or MException gives; got {describe(exception)}."
        )
    return to_text(exception.message), to_text(vars(exception).get("identifier", ""))


@language_function("")
def rethrow(exception: Struct) -> None:
    """Raise again an error that ``catch`` caught."""
    throw(exception)


@language_function()
def getReport(exception: Struct, form: Any = "extended", option: Any = "hyperlinks", links: Any = "default") -> str:
    """The message of an error that ``catch`` caught and, unless the form is ``"basic"``, the places that led to it."""
    form, option, links = (to_text(word, "getReport: an option") for word in (form, option, links))
    if form not in ("basic", "extended") or option != "hyperlinks" or links not in ("default", "off"):
        raise ArgumentError("getReport: expected 'basic' or 'extended', and then at most 'hyperlinks', 'off'.")
    message = _message_and_identifier(exception, "getReport")[0]
    calls = elements_of(exception.stack).flat if form == "extended" and "stack" in exception else ()
    return "\n\n".join([message, *(f"Error in {call.name} (line {call.line:.0f})" for call in calls)])


@language_function("", plain=exit_form)
def exit(status: Any = 0) -> None:
    """End the program."""
    raise SystemExit(0 if isinstance(status, str) and status == "force" else as_count(status, "exit: the status", -255))


@language_function("", plain=exit_form)
def quit(status: Any = 0) -> None:
    """End the program."""
    exit(status)


@port_helper()
def unported(message: str) -> NoReturn:
    """Marks a place in a port that has no translation, and stops there."""
    raise ScriptError(message, _identifier_for(message) or "MATLAB:UndefinedFunction")


def _identifier_for(message: str) -> str:
    return next((identifier for start, identifier in _IDENTIFIERS.items() if message.startswith(start)), "")


class LastError:
    def __init__(self) -> None:
        self.fields = Struct(message="", identifier="")


@language_function("message identifier")
def lasterr(message: Any = None, identifier: Any = "", *, nargout: int = 1) -> Any:
    """The message and identifier of the last error that was caught. With arguments, they are set afterwards."""
    if (handled := sys.exception()) is not None:
        caught(handled)
    last = current()[LastError]
    before = last.fields
    if message is not None:
        last.fields = Struct(message=to_text(message, "lasterr: the message"), identifier=to_text(identifier))
    return first_outputs("lasterr", nargout, before.message, before.identifier)


@language_function("error", STRUCT)
def lasterror() -> Struct:
    """The last error that was caught, as a struct that `rethrow` takes."""
    message, identifier = lasterr(nargout=2)
    return Struct(message=message, identifier=identifier)


@port_helper()
def caught(exception: BaseException) -> Struct:
    """What ``catch err`` gives for a Python exception, which `lasterr` then remembers."""
    message = message_of(exception)
    identifier = (
        exception.identifier if isinstance(exception, ScriptError | ToolboxWarning) else _identifier_for(message)
    )
    current()[LastError].fields = Struct(message=message, identifier=identifier)
    return ErrorObject(identifier=identifier, message=message, stack=_stack(exception))


class SourceLines:
    """For each port that runs in memory, by its name, the MATLAB file and line that each of its lines came from."""

    def __init__(self) -> None:
        self.of_port: dict[str, Sequence[tuple[str, int, int] | None]] = {}


def _stack(exception: BaseException) -> Any:
    """The user's calls that an error passed through, from the innermost."""
    calls = []
    for frame, line in traceback.walk_tb(exception.__traceback__):
        file, name = frame.f_code.co_filename, frame.f_code.co_name
        if (places := current()[SourceLines].of_port.get(file)) and (place := places[line - 1]):
            file, line, _ = place
        if is_users_code(frame) and not file.startswith("<"):
            calls.append(Struct(file=file, name=Path(file).stem if name == "<module>" else name, line=float(line)))
    return like(no_structs(("file", "name", "line"), (0, 1)), object_array(reversed(calls), (-1, 1)))


def message_of(exception: BaseException) -> str:
    """An exception's message, reworded where Python or NumPy speak of the port and not of the script."""
    text = str(exception)
    if isinstance(exception, ToolboxError | ToolboxWarning):
        return text
    if isinstance(exception, NameError) and (name := re.search(r"'(\w+)'", text)):
        return why_absent(matlab_name(name[1]))
    if repr(type(UNDEFINED).__name__) in text:
        return "A variable is used before it has a value."
    if isinstance(exception, TypeError) and text.endswith("object is not callable"):
        return "A value is called as a function. If eval made a variable with that function's name, rename it."
    if found := re.search(r"broadcast together with shapes \((.*?)\) \((.*?)\)", text):
        return f"Matrix dimensions must agree, got {' and '.join(shape_text(s.split(',')) for s in found.groups())}."  # type: ignore[arg-type]
    if text.startswith("matmul:") or " not aligned: " in text:
        return "Inner matrix dimensions must agree for *. Use .* to multiply elementwise."
    if text.startswith("can only convert an array of size 1"):
        return "Assignment dimension mismatch: the left side is one element and the right is not."
    if isinstance(exception, OSError):
        return text
    if found := re.match(r"index (\d+) is out of bounds for axis (\d+) with size (\d+)", text):
        place, axis, length = map(int, found.groups())
        return f"Index exceeds matrix dimensions. Subscript {axis + 1} is {place + 1}, but must not exceed {length}."
    if found := re.match(r"(\S+)\(\) (missing \d+ required|takes .*positional)", text):
        return f"{found[1]}: {'not enough' if found[2][0] == 'm' else 'too many'} input arguments."
    if isinstance(exception, AttributeError) and exception.name:
        return f"The field {exception.name!r} needs a single struct or an object that has it."
    if isinstance(exception, RecursionError):
        return "Maximum recursion limit reached."
    return f"{type(exception).__name__}: {text}"
