"""The variables of the script, and of a function's caller."""

import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from nntoolbox.core.declarations import port_helper
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import is_users_code
from nntoolbox.core.workspace import current
from nntoolbox.matlab.commands.variables import LinkedVariables, Namespace, Variables
from nntoolbox.matlab.values import to_text


@port_helper()
def as_base(workspace: Namespace) -> None:
    """Make a script's variables those that ``evalin`` and ``assignin`` know as ``'base'``."""
    current().variables = workspace


def workspace_named(name: Any, function: str) -> Namespace:
    """The base workspace, or that of whatever called the running function."""
    if (name := to_text(name, f"{function}: the workspace")) not in ("base", "caller"):
        raise ArgumentError(f"{function}: the workspace must be 'base' or 'caller', got {name!r}.")
    is_outside = False
    for frame in _frames() if name == "caller" else ():
        is_function = frame.f_code.co_name != "<module>"
        if is_outside and (is_function or frame.f_code.co_filename == "<eval>"):
            holders = (value for value in frame.f_locals.items() if _is_own_holder(frame, *value))
            return next((vars(holder) for _, holder in holders), {})
        if is_outside:
            break
        is_outside = is_function
    return current().variables


def _frames() -> Iterator[FrameType]:
    """The running functions, evaluated texts and script, from the innermost. Anonymous functions are passed over."""
    frame: FrameType | None = sys._getframe()
    while frame := frame and frame.f_back:
        if is_users_code(frame) and frame.f_code.co_name != "<lambda>":
            yield frame


def _is_own_holder(frame: FrameType, name: str, value: Any) -> bool:
    return isinstance(value, Variables | LinkedVariables) and name not in frame.f_code.co_freevars
