"""A script's own errors and warnings."""

import re
from typing import Any

from nntoolbox.core.declarations import language_function
from nntoolbox.core.messages import nntwarn, warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.formatting import sprintf
from nntoolbox.matlab.language.control import is_true
from nntoolbox.matlab.language.exceptions import throw
from nntoolbox.matlab.values import is_empty, to_text

_IDENTIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w-]+)+")


def _worded(arguments: tuple[Any, ...]) -> Struct:
    """The message and identifier in the arguments of `error` or `warning`. One argument is taken literally."""
    if isinstance(arguments[0], Struct):
        return Struct({"identifier": "", "message": "", **vars(arguments[0])})
    text = to_text(arguments[0], "The message")
    if len(arguments) == 1:
        return Struct(identifier="", message=text)
    if _IDENTIFIER.fullmatch(text):
        return MException(*arguments)
    return Struct(identifier="", message=sprintf(*arguments))


@language_function()
def MException(identifier: Any, template: Any, *values: Any) -> Struct:
    """An error to `throw`, with the fields ``identifier`` and ``message``."""
    return Struct(identifier=to_text(identifier, "MException: the identifier"), message=sprintf(template, *values))


@language_function("", any_text=True)
def error(message: Any, *values: Any) -> None:
    """Stop with a message, which may follow an identifier and be formatted as by ``sprintf``."""
    if not is_empty(message):
        throw(_worded((message, *values)))


@language_function("")
def assert_(condition: Any, *message: Any) -> None:
    """Stop with an error unless the condition holds."""
    if not is_true(condition):
        error(*message or ["Assertion failed."])


@language_function("", any_text=True)
def warning(message: Any = "on", *values: Any) -> None:
    """Print a warning, or turn warnings ``"on"`` or ``"off"``."""
    if not (isinstance(message, str) and message in ("on", "off")):
        warn(_worded((message, *values)).message)
    elif not values or values[0] == "all":
        nntwarn(message)
