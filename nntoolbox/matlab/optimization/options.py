"""Options of the optimisers."""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.cell import duplicate
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, UnknownNameError, suggestion
from nntoolbox.core.messages import warn
from nntoolbox.core.struct import Struct
from nntoolbox.matlab.base.arguments import before_text, choice, to_finite, to_real, to_switch
from nntoolbox.matlab.optimization.defaults import ALGORITHMS, DEFAULTS, OLD_NAMES, WORDS
from nntoolbox.matlab.values import (
    cell_of,
    describe,
    empty,
    function_text,
    is_cell,
    is_empty,
    normalized,
    short_number,
    to_array,
    to_text,
    value_type,
)
from nntoolbox.matlab.values.structs import Structs
from nntoolbox.plain.searches import options_form

_ARRAYS = ("InertiaRange", "InitialPopulationRange", "InitialSwarmSpan", "InitialTemperature", "PopulationSize")
_ARRAYS_FOR_STEPS = ("FiniteDifferenceStepSize", "TypicalX")
# The solvers that each function of the old kind makes options for.
_SERVED = {
    "optimset": ("fminsearch", "fminbnd", "fzero", *ALGORITHMS),
    "gaoptimset": ("ga", "gamultiobj"),
    "psoptimset": ("patternsearch",),
    "saoptimset": ("simulannealbnd",),
}


@functools.cache
def _meanings(solver: str) -> dict[str, list[str]]:
    """Every name that a solver's options go by, with the options that it sets."""
    own = DEFAULTS[solver]
    old = {name: [new for new in meant.split() if new in own] for name, meant in OLD_NAMES.items()}
    return {name: [name] for name in own} | {name: meant for name, meant in old.items() if meant}


def _spelt(function: str, given: Any, known: Mapping[str, Any]) -> str:
    """The name that `given` spells or starts, in any letter case."""
    text = to_text(given, f"{function}: an option's name")
    found = [name for name in known if name.lower() == text.lower()]
    found = found or [name for name in known if name.lower().startswith(text.lower())]
    if len({OLD_NAMES.get(name, name) for name in found}) != 1:
        hint = suggestion(text, known) or f" Choose from {', '.join(sorted(known))}."
        raise UnknownNameError(f"{function}: the option {text!r} is not supported.{hint}")
    return found[0]


def _held(name: str, value: Any) -> Any:
    """A Python list of functions, or of a function and its arguments, is a cell array."""
    if isinstance(value, list) and "Fcn" in name:
        return cell_of([_held(name, item) for item in value], (1, len(value)))
    return normalized(to_array(value) if isinstance(value, list) else value)


def _checked(solver: str, name: str, value: Any) -> Any:
    what, default, value = f"{solver}: {name}", DEFAULTS[solver][name], _held(name, value)
    if value is None or is_empty(value):
        return empty() if default is None else default
    if words := ALGORITHMS[solver] if name == "Algorithm" else WORDS.get(name):
        return choice(what, value, words.split())
    if isinstance(default, bool):
        return to_switch({"always": "on", "never": "off"}.get(value, value) if isinstance(value, str) else value, what)
    if name.endswith("Fcn"):
        if not (callable(value) or isinstance(value, str) or is_cell(value)):
            raise ArgumentTypeError(f"{what} must be a function, its name or a cell array, got {describe(value)}.")
        return value
    if name.endswith("Matrix"):
        return duplicate(value if is_cell(value) else normalized(to_real(value, what)))
    if name in _ARRAYS + _ARRAYS_FOR_STEPS:
        return normalized(to_real(to_finite(value, what), what).astype(float))
    if name == "HybridInterval" and isinstance(value, str):
        return choice(what, value, ("end", "never"))
    return _checked_number(name, value, what)


def _checked_number(name: str, value: Any, what: str) -> float:
    if isinstance(value, str):
        raise ArgumentTypeError(f"{what} must be a number, got the text {value!r}.")
    least = -math.inf if name.endswith(("Limit", "Weight")) else 1 if name.endswith("Interval") else 0
    most = 1 if name.endswith(("Fraction", "ContractionFactor")) else math.inf
    if not least <= (number := as_number(value, what)) <= most:
        raise ArgumentError(f"{what} must be from {short_number(least)} to {short_number(most)}, got {number:g}.")
    return float(number)


class SolverOptions(Struct):
    """What `optimoptions` gives. An option answers to its old name too, and a value is checked as it is set."""

    def __getitem__(self, name: str) -> Any:
        if name in vars(self) or "SolverName" not in vars(self):
            return super().__getitem__(name)
        known = _meanings(self.SolverName)
        spelt = next((known[each][0] for each in known if each.lower() == name.lower()), name)
        return super().__getitem__(spelt)

    def __setitem__(self, name: str, value: Any) -> None:
        known = _meanings(self.SolverName)
        for meant in known[_spelt(self.SolverName, name, known)]:
            vars(self)[meant] = _checked(self.SolverName, meant, value)


@value_type(SolverOptions)
class SolverOptionsType(Structs):
    def class_name(self, value: Any) -> str:
        return f"optim.options.{value.SolverName.capitalize()}"

    def labelled_lines(self, value: Any) -> list[str]:
        return [f"  {value.SolverName} options:", "", *self.lines(value)[1:]]


def _defaults(solver: str) -> SolverOptions:
    values = {name: empty() if value is None else value for name, value in sorted(DEFAULTS[solver].items())}
    return SolverOptions({"SolverName": solver, **values})


def _set_in(function: str, options: Any) -> dict[str, Any]:
    """The options that a struct sets."""
    if options is None or is_empty(options):
        return {}
    if not isinstance(options, Struct):
        raise ArgumentTypeError(
            f"{function}: the options must come from optimoptions or optimset, got {describe(options)}."
        )
    if isinstance(options, SolverOptions):
        usual = _defaults(options.SolverName)
        return {name: value for name, value in vars(options).items() if Struct(v=value) != Struct(v=usual[name])}
    return {name: value for name, value in vars(options).items() if not is_empty(value)}


def settings_for(solver: str, options: Any, named: Mapping[str, Any] = {}) -> SolverOptions:
    """All of a solver's options, from a struct of any age and from keywords."""
    settings, known = _defaults(solver), {name.lower() for name in _meanings(solver)}
    for name, value in _set_in(solver, options).items():
        if name == "LargeScale":
            _choose_scale(settings, to_switch(value, f"{solver}: LargeScale"), options)
        elif name.lower() in known:
            settings[name] = value
        else:  # one struct often serves several solvers
            warn(f"{solver} does not use the option {name}.{suggestion(name, _meanings(solver))}")
    for name, value in named.items():
        settings[name] = value
    return settings


def _choose_scale(settings: SolverOptions, is_large: bool, options: Any) -> None:
    """Before ``Algorithm`` there was ``LargeScale``, whose ``'off'`` chose the dense methods."""
    dense = {"fmincon": "active-set", "lsqnonlin": "lev", "lsqcurvefit": "lev", "quadprog": "active-set"}
    if not is_large and settings.SolverName in dense and "Algorithm" not in _set_in("optimset", options):
        settings.Algorithm = dense[settings.SolverName]


def setting(options: Struct, name: str, default: Any) -> Any:
    """An option whose default depends on the problem."""
    return default if is_empty(options[name]) else options[name]


def _pairs(function: str, args: Sequence[Any], named: Mapping[str, Any]) -> Iterator[tuple[Any, Any]]:
    if len(args) % 2:
        raise ArgumentError(f"{function}: options come in pairs of a name and a value.")
    yield from zip(args[::2], args[1::2], strict=True)
    yield from named.items()


def _solver_named(function: str, solver: Any) -> str:
    name = function_text(solver) if callable(solver) else to_text(solver, f"{function}: the solver")
    if name.lower() not in DEFAULTS:
        raise UnknownNameError(f"{function}: there is no solver {name!r} here. Choose from {', '.join(DEFAULTS)}.")
    return name.lower()


@base_function("options", plain=options_form("optimoptions"))
def optimoptions(solver: Any, *args: Any, **named: Any) -> SolverOptions:
    """A solver's options, changed by pairs or keywords. Earlier options may stand for the solver, or follow it.

    >>> optimoptions("ga", PopulationSize=80).PopulationSize
    80.0
    """
    if isinstance(solver, SolverOptions):
        solver, args = solver.SolverName, (solver, *args)
    options = _defaults(_solver_named("optimoptions", solver))
    if args and isinstance(args[0], Struct):
        shared = {
            name: value
            for name, value in _set_in("optimoptions", args[0]).items()
            if name in _meanings(options.SolverName)
        }
        options, args = settings_for(options.SolverName, Struct(shared)), args[1:]
    for name, value in _pairs("optimoptions", args, named):
        options[to_text(name, "optimoptions: an option's name")] = value
    return options


@functools.cache
def _old_fields(function: str) -> dict[str, str]:
    """Every name that an old function takes, with the field that it sets."""
    names = {name for solver in _SERVED[function] for name in _meanings(solver)}
    fields = {new: old for old, meant in reversed(OLD_NAMES.items()) if old in names for new in meant.split()}
    if function == "optimset":
        names, fields = names | {"LargeScale"}, fields | {"OutputFcn": "OutputFcn", "OutputFcns": "OutputFcn"}
    return {name: fields.get(name, name) for name in sorted(names)}


def _old_options(function: str, args: Sequence[Any], named: Mapping[str, Any]) -> Struct:
    fields = _old_fields(function)
    options = Struct({field: empty() for field in sorted(set(fields.values()))})
    if not args and not named and function != "optimset":
        args = _SERVED[function][:1]
    if args and (callable(args[0]) or (isinstance(args[0], str) and args[0] in DEFAULTS)):
        usual = DEFAULTS[_solver_named(function, args[0])].items()
        spelt = {name: ("off", "on")[value] if isinstance(value, bool) else value for name, value in usual}
        args = (Struct({name: value for name, value in spelt.items() if value is not None}), *args[1:])
    structs, pairs = before_text(args)
    earlier = [pair for struct in structs for pair in _set_in(function, struct).items()]
    for given, value in (*earlier, *_pairs(function, pairs, named)):
        name = _spelt(function, given, fields)
        options[fields[name]] = duplicate(_held(name, value))
    return options


@base_function("options", plain=options_form("optimset"))
def optimset(*args: Any, **named: Any) -> Struct:
    """A struct of options, from pairs. Earlier options may stand first, and a solver's name gives its defaults."""
    return _old_options("optimset", args, named)


@base_function("options", plain=options_form("gaoptimset"))
def gaoptimset(*args: Any, **named: Any) -> Struct:
    """As `optimset`, for `ga` and `gamultiobj`."""
    return _old_options("gaoptimset", args, named)


@base_function("options", plain=options_form("psoptimset"))
def psoptimset(*args: Any, **named: Any) -> Struct:
    """As `optimset`, for `patternsearch`."""
    return _old_options("psoptimset", args, named)


@base_function("options", plain=options_form("saoptimset"))
def saoptimset(*args: Any, **named: Any) -> Struct:
    """As `optimset`, for `simulannealbnd`."""
    return _old_options("saoptimset", args, named)


def _getter(function: str) -> Callable[..., Any]:
    def get(options: Any, name: Any, default: Any = None) -> Any:
        """One option by its old or new name, or `default` where it is not set."""
        fields = _old_fields(function.replace("get", "set"))
        field = fields[_spelt(function, name, fields)]
        given = vars(options) if isinstance(options, SolverOptions) else _set_in(function, options)
        values = [value for key, value in given.items() if fields.get(key) == field and not is_empty(value)]
        return duplicate(normalized(values[-1] if values else empty() if default is None else default))

    get.__name__ = get.__qualname__ = function
    return base_function("value")(get)


optimget = _getter("optimget")
gaoptimget = _getter("gaoptimget")
psoptimget = _getter("psoptimget")
saoptimget = _getter("saoptimget")
