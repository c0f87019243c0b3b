"""What the solvers share: the user's function, and structs of options."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final

import numpy as np

from nntoolbox.core.arrays import as_number
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Role
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import (
    before_text,
    named_options,
)
from nntoolbox.matlab.language.calls import as_function, call, takes_nargout
from nntoolbox.matlab.values import (
    describe,
    fields_in,
    first_outputs,
    is_empty,
    is_scalar,
    is_struct,
    normalized,
    short_number,
)

SOLVES: Final = {0: Role.FORMULA}  # the first argument may be a function's name or a formula


def bound(function: str, given: Any, extras: Sequence[Any] = ()) -> Callable[..., Any]:
    """The user's function, which gets its own copies of the arguments, and then those that old scripts pass on."""
    found = as_function(given, function)

    def called(*args: Any, nargout: int = 1) -> Any:
        given = [duplicate(normalized(x)) for x in (*args, *extras)]
        if nargout > 1 and not takes_nargout(found) and isinstance(outputs := found(*given), tuple):
            return first_outputs(function, nargout, *outputs)  # as a function in Python gives them
        return call(found, *given, nargout=nargout)

    return called


def _set_fields(function: str, options: Any) -> list[Any]:
    """The names and values of the options that a struct sets."""
    if is_empty(options):
        return []
    if not (is_struct(options) and is_scalar(options)):
        raise ArgumentTypeError(f"{function}: the options must come from odeset or optimset, got {describe(options)}.")
    return [part for pair in fields_in(options).items() if not is_empty(pair[1]) for part in pair]


def settings(function: str, options: Any, defaults: dict[str, Any]) -> dict[str, Any]:
    return named_options(function, _set_fields(function, options), **defaults)


def options_struct(function: str, args: Sequence[Any], names: Iterable[str]) -> Struct:
    """Every option, empty unless one of the leading structs or of the pairs after them sets it."""
    structs, pairs = before_text(args)
    given = [*(part for options in structs for part in _set_fields(function, options)), *pairs]
    options = named_options(function, given, **{name: np.empty((0, 0)) for name in names})
    return Struct({name: duplicate(value) for name, value in options.items()})


def positive(function: str, options: dict[str, Any], name: str) -> float:
    if not (number := as_number(options[name], f"{function}: {name}")) > 0:
        raise ArgumentError(f"{function}: {name} must be positive, got {short_number(number)}.")
    return number
