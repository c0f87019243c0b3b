"""The refusal of ``Y, Pf, Af = sim(net, P)``, which would take the rows of Y for three outputs.

The caller's next instruction is read for this refusal alone: no result depends on it.
"""

import dis
import functools
import sys
from collections import ChainMap
from collections.abc import Callable
from types import BuiltinFunctionType, FrameType, ModuleType
from typing import Any, TypeVar, cast

from nntoolbox.core.errors import ArgumentTypeError

Function = TypeVar("Function", bound=Callable[..., Any])

_UNPACKS = ("UNPACK_SEQUENCE", "UNPACK_EX")
_MAY_UNPACK = frozenset(dis.opmap[name] for name in (*_UNPACKS, "EXTENDED_ARG"))


def refuses_unpacking(function: Function) -> Function:
    """Wrap a function of several outputs, or a ``__call__``. A result that is a tuple is those outputs, and passes."""
    if hasattr(function, "refuses_unpacking"):
        return function

    @functools.wraps(function)
    def checked(*arguments: Any, **named: Any) -> Any:
        if "nargout" in named:
            return function(*arguments, **named)
        result = function(*arguments, **named) if named else function(*arguments)
        try:
            caller = sys._getframe(1)
        except ValueError:  # The interpreter called it, as it does for atexit.
            return result
        code, offset = caller.f_code.co_code, caller.f_lasti + 2
        while not code[offset]:  # The interpreter's caches read as zeros.
            offset += 2
        if code[offset] in _MAY_UNPACK and not isinstance(result, tuple):
            name = function.__name__
            _refuse(getattr(arguments[0], "__name__", "net") if name == "__call__" else name, caller)
        return result

    vars(checked)["refuses_unpacking"] = True
    return cast(Function, checked)


def _refuse(name: str, caller: FrameType) -> None:
    steps = [step for step in dis.get_instructions(caller.f_code) if step.opname != "EXTENDED_ARG"]
    before = [step for step in steps if step.offset <= caller.f_lasti]
    unpack = steps[len(before)]
    if unpack.opname not in _UNPACKS or not before[-1].opname.startswith("CALL") or _calls_builtin(before, caller):
        return
    # UNPACK_EX counts the targets on either side of the starred one.
    targets = unpack.argval if unpack.opname == "UNPACK_SEQUENCE" else sum(divmod(unpack.argval, 256)) + 1
    for_outputs = f"For {targets} outputs, pass nargout={targets}." if targets > 1 else "For it, drop the brackets."
    raise ArgumentTypeError(
        f"{name}(...) returns only its first output, which is being unpacked. {for_outputs} "
        "To unpack the first output itself, pass nargout=1."
    )


def _calls_builtin(steps: list[dis.Instruction], caller: FrameType) -> bool:
    """Whether the last step calls compiled code, as in ``a, b = list(map(size, pair))``, and unpacks its result."""
    names, callee = ChainMap(dict(caller.f_locals), caller.f_globals, caller.f_builtins), None
    # The steps that find what is called start at the same place in the source as the call.
    for step in (step for step in steps[:-1] if _start(step) == _start(steps[-1])):
        if step.opname in ("LOAD_ATTR", "LOAD_METHOD"):
            callee = getattr(callee, step.argval, None) if isinstance(callee, ModuleType) else None
        elif step.opname.startswith("LOAD_") and isinstance(step.argval, str):
            callee = names.get(step.argval)
        elif step.opname.startswith(("CALL", "BINARY")):
            callee = None
    return isinstance(callee, type | BuiltinFunctionType)


def _start(step: dis.Instruction) -> tuple[int | None, int | None] | None:
    return step.positions and (step.positions.lineno, step.positions.col_offset)
