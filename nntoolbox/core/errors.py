"""The toolbox's errors and warnings."""

from collections.abc import Iterable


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

    identifier = ""  # MATLAB's, if it has one


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known name, or nothing if none is near."""
    from difflib import get_close_matches

    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(name.lower(), by_lower_case, n=1)
    return f" Did you mean {by_lower_case[nearest[0]]!r}?" if nearest else ""
