"""Finding functions by name, calling them for a number of outputs, and returning from ported ones."""

import inspect
from collections.abc import Callable
from types import FunctionType
from typing import Any

from nntoolbox.core import declarations
from nntoolbox.core.arrays import as_count
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import Declaration, language_function, port_helper
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, UnknownNameError
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.values import (
    UNDEFINED,
    describe,
    empty,
    function_text,
    is_network,
    no_structs,
    normalized,
    to_scalar,
    to_text,
)
from nntoolbox.matlab.values.outputs import check_nargout
from nntoolbox.plain.arrays.containers import deal_form

Function = Callable[..., Any]


def as_function(function: Any, what: str) -> Function:
    """A function handle, or the library's function of that name."""
    if isinstance(function, str):
        if (declared := declarations.find(function)) is None:
            raise UnknownNameError(f"{what}: there is no function called {function!r}.")
        function = declared.function
    if not callable(function):
        raise ArgumentTypeError(f"{what} needs a function handle or name, got {describe(function)}.")
    found: Function = function
    return found


def takes_nargout(function: Function) -> bool:
    if type(function) is FunctionType and type(inner := inspect.unwrap(function)) is FunctionType:
        return "nargout" in (inner.__kwdefaults__ or ())
    return is_network(function) or "nargout" in parameters_of(function)


def parameters_of(function: Any) -> dict[str, inspect.Parameter]:
    """The parameters that a call can really name, which for a callable object are those of its class."""
    if not callable(function):
        return {}
    target = function if inspect.isroutine(function) or inspect.isclass(function) else function.__call__
    try:
        return dict(inspect.signature(target).parameters)
    except ValueError:
        return {}


def count_required(function: Any) -> int:
    """How many arguments a call must give."""
    return sum(x.kind <= x.POSITIONAL_OR_KEYWORD and x.default is x.empty for x in parameters_of(function).values())


@port_helper()
def call(function: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Call a function for `nargout` outputs, whether or not it has that parameter."""
    function = as_function(function, "A call")
    if not nargout:
        return _run(function, arguments)
    if takes_nargout(function):
        return function(*arguments, nargout=nargout)
    if nargout > 1:
        raise ArgumentError(f"Too many output arguments: {func2str(function)} has one, not {nargout}.")
    return function(*arguments)


def _run(function: Function, arguments: tuple[Any, ...]) -> Any:
    """A call that is a statement, and what it shows as ``ans``."""
    keywords = getattr(function, "__kwdefaults__", None) or ()
    if "_alone" in keywords:
        return function(*arguments, _alone=True)
    if declared := _declaration_of(function):
        return call(function, *arguments) if declared.is_shown([]) else unshown(function(*arguments))
    is_ported = "nargout" in keywords and not (function.__module__ or "").startswith("nntoolbox.")
    if is_ported and function.__name__ != "<lambda>":
        return function(*arguments, nargout=0)
    return call(function, *arguments)


def _declaration_of(function: Function) -> Declaration | None:
    declared = declarations.find(function_text(function))
    return declared if declared and declared.function is function else None


@port_helper()
def unshown(result: Any) -> None:
    """Drop what a command such as ``plot`` gives only if it is asked."""


@port_helper()
def call_method(method: Function, function: Function, first: Any, *arguments: Any, nargout: int = 1) -> Any:
    """Call the toolbox's `method` on a network, and the script's own `function` of that name on anything else."""
    return call(method if is_network(first) else function, first, *arguments, nargout=nargout)


@port_helper()
def anonymous(function: Function, source: str) -> Function:
    """A lambda that remembers how it was written in MATLAB, so that it can be shown."""
    function.__doc__ = source
    return function


@port_helper()
def count_given(*arguments: Any) -> int:
    """``nargin``: how many of these arguments the caller gave."""
    return sum(argument is not UNDEFINED for argument in arguments)


@port_helper()
def further_outputs(varargout: Any) -> list[Any]:
    """The outputs in ``varargout``, which a function need not set."""
    return [] if varargout is UNDEFINED else [normalized(item) for item in varargout]


@port_helper()
def deal_list(values: list[Any], nargout: int) -> Any:
    """``[a, b] = c{:}``: copies of the first values."""
    return results(nargout, *map(duplicate, values))


@language_function("message")
def nargchk(least: Any, most: Any, given: Any, form: Any = "string") -> Any:
    """What `error` should say of a call with `given` arguments, as text or as a ``"struct"``; empty if all is well."""
    least, most, given = (to_scalar(count, "nargchk: a count").real for count in (least, most, given))
    if (form := to_text(form, "nargchk: the form")) not in ("string", "struct"):
        raise ArgumentError(f"nargchk: the last argument must be 'string' or 'struct', got {form!r}.")
    if least <= given <= most:
        return empty() if form == "string" else no_structs(("message", "identifier"), (0, 1))
    fault, name = ("Not enough", "notEnough") if given < least else ("Too many", "tooMany")
    problem = Struct(message=f"{fault} input arguments.", identifier=f"MATLAB:nargchk:{name}Inputs")
    return problem.message if form == "string" else problem


@language_function("")
def narginchk(least: Any, most: Any, *, nargin: int) -> None:
    """Refuse a call with fewer than `least` or more than `most` arguments."""
    if isinstance(message := nargchk(least, most, nargin), str):
        raise ArgumentError(message)


@language_function("")
def nargoutchk(least: Any, most: Any, *, asked: int) -> None:
    """Refuse a call that asks for fewer than `least` or more than `most` outputs."""
    if isinstance(message := nargchk(least, most, asked), str):
        raise ArgumentError(message.replace("input", "output"))


@language_function("name")
def inputname(position: Any, *, names: list[str] | None = None) -> str:
    """The name of the caller's variable that is this argument, or empty text if it is an expression."""
    if names is None:
        raise ArgumentError("inputname: it works only in a function that is called by its name, not by a handle.")
    if (number := as_count(position, "inputname: the position", 1)) > len(names):
        raise ArgumentError(f"inputname: there is no argument {number}, or it comes after a list such as c{{:}}.")
    return names[number - 1]


@language_function("a ...", joins=True, plain=deal_form)
def deal(*values: Any, nargout: int = 1) -> Any:
    """Each value as an output of its own, or one value as every output."""
    if len(values) not in (1, nargout):
        raise ArgumentError(f"deal: {len(values)} inputs cannot be dealt to {nargout} outputs.")
    return results(nargout, *(duplicate(values[k % len(values)]) for k in range(max(nargout, 1))))


@language_function()
def func2str(function: Function) -> str:
    """The name of a function, or the text of an anonymous one."""
    return function_text(function)


@port_helper()
def results(nargout: int, *values: Any) -> Any:
    """The first `nargout` outputs of a ported function, each of which must have been set."""
    for position, value in enumerate(values[:nargout], 1):
        if value is UNDEFINED:
            raise ArgumentError(f"Output argument {position} was not assigned during the call.")
    check_nargout("this function", nargout, len(values))
    # They stay as they are, since the caller may rest on what is proven of how Python holds them.
    return values[:nargout] if nargout > 1 else next(iter(values), None)


@port_helper()
def count_inputs(function: Any) -> int:
    """``nargin(f)``: how many arguments a function names; negative if the last stands for any number."""
    kinds = [parameter.kind for parameter in parameters_of(as_function(function, "nargin")).values()]
    count = sum(kind <= inspect.Parameter.VAR_POSITIONAL for kind in kinds)
    return -count if inspect.Parameter.VAR_POSITIONAL in kinds else count


@port_helper()
def count_outputs(function: Any) -> int:
    """``nargout(f)``, as `count_inputs`. A port that asks this notes the `outputs` of each of its functions."""
    function = as_function(function, "nargout")
    if declared := _declaration_of(function):
        return len(declared.outputs) * (-1 if "..." in declared.outputs else 1)
    return getattr(function, "outputs", -1)
