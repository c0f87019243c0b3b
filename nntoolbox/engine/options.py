"""The arguments with which MATLAB chooses how and where to compute the same result."""

from __future__ import annotations

from typing import Any

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import alias, toolbox_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, UnknownNameError, suggestion
from nntoolbox.core.messages import say
from nntoolbox.core.struct import Struct
from nntoolbox.engine.notices import warn_once
from nntoolbox.model.network import Network

_ANSWERS = {"useParallel": ("no", "yes"), "useGPU": ("no", "yes", "only"), "showResources": ("no", "yes")}
_NAMES = {name.lower(): name for name in (*_ANSWERS, "reduction", "CheckpointFile", "CheckpointDelay")}


class CalculationMode(Struct):
    """What `nnMATLAB` gives."""


@toolbox_function("mode")
def nnMATLAB() -> CalculationMode:
    """A calculation mode, for the last argument of `train` or `sim`.

    MATLAB has several implementations of the same arithmetic: ``nnMATLAB``, ``nnMex``, ``nnSimple`` and ``nn7``.
    Here all four names select the one that there is.

    Returns
    -------
    mode : Struct
        Its `name` says what computes.

    Examples
    --------
    >>> sim(newlind([0, 1], [1, 3]), [2], nnMATLAB()).round(6)
    array([[5.]])
    """
    return CalculationMode(name="NumPy")


nnMex = alias("nnMex", nnMATLAB)
nnSimple = alias("nnSimple", nnMATLAB)
nn7 = alias("nn7", nnMATLAB)


@toolbox_function("mode")
def nnGPU() -> CalculationMode:
    """A calculation mode that only MATLAB has: on a GPU, or with numerical derivatives.

    Given ``nnGPU``, ``nn2Point``, ``nn5Point`` or ``nnNPoint``, `train` and `sim` warn, and compute as they always do.

    Returns
    -------
    mode : Struct
        Its `name` is empty, as nothing here computes so.

    Examples
    --------
    >>> nnGPU().name
    ''
    """
    return CalculationMode(name="")


nn2Point = alias("nn2Point", nnGPU)
nn5Point = alias("nn5Point", nnGPU)
nnNPoint = alias("nnNPoint", nnGPU)


def _take_mode(net: Network, function: str, argument: Any) -> bool:
    """Whether the argument is a calculation mode. In Python, the function that makes one will do."""
    mode = argument() if argument is nnMATLAB or argument is nnGPU else argument
    if not isinstance(mode, CalculationMode):
        return False
    if not mode.name:
        warn_once(net, "mode", f"{function}: this calculation mode has no effect; the CPU computes exact derivatives.")
    return True


def without_options(
    net: Network, function: str, arguments: tuple[Any, ...], more: tuple[Any, ...], own: dict[str, Any] | None = None
) -> tuple[Any, ...]:
    """Act on a calculation mode and on name and value pairs, and give the arguments with None in their places.

    The values of the options that `own` names are put there, for the caller to act on.
    """
    every = [x for x in arguments + more if x is None or not _take_mode(net, function, x)]
    while every and every[-1] is None:
        every.pop()
    start = next((k for k, argument in enumerate(every) if isinstance(argument, str) and argument), len(every))
    if start > len(arguments):
        raise ArgumentTypeError(f"{function} takes at most {len(arguments) + 2} arguments, got {start + 2}.")
    for k in range(start, len(every), 2):
        name = _option_name(every[k], function)
        if k + 1 == len(every):
            raise ArgumentTypeError(f"{function}: the option {name!r} needs a value.")
        if own and name in own:
            own[name] = every[k + 1]
        else:
            _apply(net, function, name, every[k + 1])
    return (*every[:start], *[None] * (len(arguments) - start))


def _option_name(text: Any, function: str) -> str:
    if not isinstance(text, str):
        raise ArgumentTypeError(f"{function}: options come last, as names and values; got a value with no name.")
    if text.lower() not in _NAMES:
        hint = suggestion(text, _NAMES.values())
        raise UnknownNameError(f"{function}: expected numbers or an option, got the text {text[:30]!r}.{hint}")
    return _NAMES[text.lower()]


def _apply(net: Network, function: str, name: str, value: Any) -> None:
    if name.startswith("Checkpoint"):
        raise ArgumentError(f"{function}: {name!r} is an option of train alone.")
    if name == "reduction":
        # The samples always pass through in small chunks, which is what this asks for.
        if not as_count(value, f"{function}: reduction"):
            raise ArgumentError(f"{function}: reduction must be at least 1, got 0.")
    elif _answer(value, function, name) == "no":
        return
    elif name == "showResources":
        say("Computing Resources:\nNumPy on the CPU, in one process\n")
    else:
        # MATLAB too falls back on the CPU when it has no GPU or no pool.
        warn_once(net, name, f"{function}: {name} has no effect here; the same result is computed in this process.")


def _answer(value: Any, function: str, name: str) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, str) or value.lower() not in _ANSWERS[name]:
        choices = " or ".join(map(repr, _ANSWERS[name]))
        got = repr(value[:30]) if isinstance(value, str) else "no text"
        raise ArgumentError(f"{function}: {name} must be {choices}, got {got}.")
    return value.lower()
