"""The toolbox's errors and warnings."""

import os
import sys
import warnings
from collections.abc import Iterable

from nntoolbox.core.declarations import toolbox_function

_PACKAGE_FOLDER = os.path.dirname(os.path.dirname(__file__)) + os.sep


class ToolboxError(Exception):
    """The base of every error that the toolbox raises on purpose."""


class ArgumentError(ToolboxError, ValueError):
    """An argument has a value that cannot be used."""


class SizeError(ArgumentError):
    """Sizes do not fit together, or exceed a stated limit."""


class UnknownNameError(ArgumentError):
    """No function or option has this name."""


class ArgumentTypeError(ToolboxError, TypeError):
    """An argument is the wrong kind of thing."""


class PropertyError(ToolboxError, AttributeError):
    """A property or field does not exist, or cannot be set."""


class SubscriptError(ToolboxError, IndexError):
    """A subscript is out of range."""


class FileFormatError(ToolboxError, ValueError):
    """A file cannot be read or written as asked."""


class ToolboxWarning(UserWarning):
    """Something is probably not what was meant."""


def warn(message: str) -> None:
    """Warn at the line of the user's code that led here."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_code.co_filename.startswith(_PACKAGE_FOLDER):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, ToolboxWarning, stacklevel=level)


@toolbox_function("")
def nntwarn(state: str = "on") -> None:
    """Turn the toolbox's warnings ``"on"`` or ``"off"``, or make them an ``"error"``.

    Examples
    --------
    >>> nntwarn("off")
    >>> nntwarn("on")
    """
    match str(state).lower():
        case "on":
            warnings.simplefilter("default", ToolboxWarning)
        case "off":
            warnings.simplefilter("ignore", ToolboxWarning)
        case "error":
            warnings.simplefilter("error", ToolboxWarning)
        case _:
            raise ArgumentError(f"nntwarn: expected 'on', 'off' or 'error', got {state!r}.")


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known name, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
