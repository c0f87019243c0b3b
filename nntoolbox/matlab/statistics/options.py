"""The options of iterative statistical functions."""

from typing import Any

from nntoolbox.core.arrays import is_skipped
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct, fields_of
from nntoolbox.matlab.base.arguments import choice, named_options
from nntoolbox.matlab.values import empty

_NAMES = ("Display", "MaxFunEvals", "MaxIter", "TolBnd", "TolFun", "TolTypeFun", "TolX", "TolTypeX", "UseParallel")
_DEFAULTS: dict[str, dict[str, Any]] = {
    "kmeans": {"Display": "off", "MaxIter": 100.0},
    "sequentialfs": {"Display": "off", "TolTypeFun": "rel"},
    "crossval": {},
}


def _given(options: Any, what: str) -> dict[str, Any]:
    fields = {} if is_skipped(options) and not isinstance(options, Struct) else fields_of(options, what)
    return {name: value for name, value in fields.items() if not is_skipped(value)}


@base_function("options")
def statset(*args: Any) -> Struct:
    """Options for `kmeans`, `crossval` and `sequentialfs`. Earlier options, or a function's name, may stand first."""
    chosen: dict[str, Any] = dict.fromkeys(_NAMES, empty())
    if len(args) % 2 and isinstance(args[0], str):
        args = (Struct(_DEFAULTS[choice("statset", args[0], _DEFAULTS)]), *args[1:])
    while args and isinstance(args[0], Struct):
        chosen, args = chosen | _given(args[0], "statset: the options"), args[1:]
    made: Struct = duplicate(Struct(named_options("statset", args, **chosen)))
    return made


@base_function("value")
def statget(options: Any, name: Any, default: Any = None) -> Any:
    """One of the options of `statset`, or the default if it is not set."""
    found = _given(options, "statget: the options").get(choice("statget", name, _NAMES), default)
    return empty() if found is None else duplicate(found)


def settings(function: str, options: Any, **defaults: Any) -> dict[str, Any]:
    """The options over a function's defaults. UseParallel changes no result, and the work is done in turn."""
    chosen = _given(options, f"{function}: Options")
    if unused := sorted(chosen.keys() - defaults.keys() - {"UseParallel"}):
        raise ArgumentError(f"{function} has no use for the option {unused[0]}.")
    return defaults | chosen
