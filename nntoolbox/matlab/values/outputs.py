"""How many outputs a function gives."""

from typing import Any

from nntoolbox.core.errors import ArgumentError
from nntoolbox.matlab.values.arrays import normalized


def first_outputs(function: str, nargout: int, *values: Any) -> Any:
    """The first `nargout` outputs in their standard form: the bare value for one or none, and a tuple for more."""
    check_nargout(function, nargout, len(values))
    return tuple(map(normalized, values[:nargout])) if nargout > 1 else normalized(next(iter(values), None))


def check_nargout(function: str, nargout: int, most: int) -> None:
    if nargout > most:
        raise ArgumentError(f"Too many output arguments: {function} gives {most}, not {nargout}.")
