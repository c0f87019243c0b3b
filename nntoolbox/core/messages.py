"""Warnings, and the wording of messages: to a script's author they count from 1 and use MATLAB's syntax."""

import contextlib
import os
import sys
import warnings
from types import FrameType

import numpy as np

from nntoolbox.core.declarations import toolbox_function
from nntoolbox.core.errors import ArgumentError, ToolboxWarning
from nntoolbox.core.workspace import current

# Code that is not the user's: this package, and the decorators that it borrows.
_LIBRARIES = (
    os.path.dirname(os.path.dirname(__file__)) + os.sep,
    os.path.dirname(np.__file__) + os.sep,
    contextlib.__file__,
)


def is_users_code(frame: FrameType) -> bool:
    return not frame.f_code.co_filename.startswith(_LIBRARIES)


def worded(python: str, matlab: str) -> str:
    """Whichever text is in the user's language."""
    return matlab if current().is_script else python


def counted(index: int) -> int:
    """An index from 0, as the user counts."""
    return int(index) + current().is_script


def subscripted(name: str, *indices: int) -> str:
    """One cell of a cell array, given its indices from 0.

    >>> subscripted("net.LW", 1, 0)  # net.LW{2,1} in a script
    'net.LW[1, 0]'
    """
    numbers = [str(counted(index)) for index in indices]
    return name + worded(f"[{', '.join(numbers)}]", f"{{{','.join(numbers)}}}")


def transposed(name: str) -> str:
    return name + worded(".T", "'")


def say(text: str, end: str = "\n") -> None:
    """Print text in any alphabet. What the console's code page lacks shows as ``?``, and does not stop the program."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), end=end)


def warn(message: str, identifier: str = "") -> None:
    """Warn at the line of the user's code that led here, unless that was turned off by `identifier` or for all."""
    current().last_warning, states = (message, identifier), current().warnings
    state = states.get(identifier) or states.get("all", "on")
    if state == "error":
        error = ToolboxWarning(message)
        error.identifier = identifier
        raise error
    if state == "off":
        return
    frame, level = sys._getframe(), 1
    while frame.f_back and not is_users_code(frame):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ToolboxWarning, stacklevel=level)


@toolbox_function("")
def nntwarn(state: str = "on") -> None:
    """Turn the toolbox's warnings on or off.

    Parameters
    ----------
    state : "on", "off" or "error", default "on"
        With ``"error"``, whatever would be a warning stops the program.

    Examples
    --------
    >>> nntwarn("off")
    >>> nntwarn("on")
    """
    if str(state).lower() not in ("on", "off", "error"):
        raise ArgumentError(f"nntwarn: expected 'on', 'off' or 'error', got {state!r}.")
    current().warnings["all"] = str(state).lower()
