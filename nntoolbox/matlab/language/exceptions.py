"""Raising, catching and wording errors and warnings."""

import re
import sys
from typing import Any, NoReturn

from nntoolbox.core.arrays import shape_text
from nntoolbox.core.declarations import language_function, matlab_name, port_helper
from nntoolbox.core.errors import ToolboxError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.language.absent import why_absent
from nntoolbox.matlab.values import UNDEFINED, to_scalar


class ScriptError(ToolboxError):
    """An error that a script raised itself, or met at a place that could not be ported."""

    def __init__(self, message: str, identifier: str = "") -> None:
        super().__init__(message)
        self.identifier = identifier


@language_function("")
def throw(exception: Struct) -> None:
    """Raise an error that `MException` made or ``catch`` caught."""
    raise ScriptError(exception.message, exception.identifier)


@language_function("")
def rethrow(exception: Struct) -> None:
    """Raise again an error that ``catch`` caught."""
    throw(exception)


@language_function()
def getReport(exception: Struct) -> str:
    """The text of an error that ``catch`` caught."""
    return str(exception.message)


@language_function()
def lasterr() -> str:
    """The message of the error that is being handled."""
    current = sys.exception()
    return message_of(current) if current else ""

    # Warnings have no identifiers here, so turning off a single one leaves them all on.


@language_function("")
def exit(status: Any = 0) -> None:
    """End the program."""
    raise SystemExit(0 if isinstance(status, str) else int(to_scalar(status, "exit: the status")))


@language_function("")
def quit(status: Any = 0) -> None:
    """End the program."""
    exit(status)


@port_helper()
def unported(message: str) -> NoReturn:
    """Marks a place in a port that has no translation, and stops there."""
    raise ScriptError(message, "MATLAB:UndefinedFunction")


@port_helper()
def caught(exception: BaseException) -> Struct:
    """What ``catch err`` gives for a Python exception."""
    return Struct(identifier=getattr(exception, "identifier", ""), message=message_of(exception))


def message_of(exception: BaseException) -> str:
    """An exception's message, reworded where Python or NumPy speak of the port and not of the script."""
    text = str(exception)
    if isinstance(exception, ToolboxError):
        return text
    if isinstance(exception, NameError) and (name := re.search(r"'(\w+)'", text)):
        return why_absent(matlab_name(name[1]))
    if repr(type(UNDEFINED).__name__) in text:
        return "A variable is used before it has a value."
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
