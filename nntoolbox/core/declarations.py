"""One declaration per public function, written beside it: its outputs, their kinds, and its plain Python form.

The packages' exports, the names that scripts can call and all that the translator knows of them come from here.

>>> sim_ = find("sim")
>>> sim_.outputs[:3], sim_.namespace
(('Y', 'Pf', 'Af'), 'nntoolbox')
"""

import keyword
from collections.abc import Callable, Hashable, Mapping
from enum import Enum, auto
from importlib import import_module
from pkgutil import iter_modules
from types import FunctionType
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypedDict, TypeVar, Unpack

from nntoolbox.core.kinds import ANY, NETWORK, Kind
from nntoolbox.core.unpacking import refuses_unpacking

if TYPE_CHECKING:
    from nntoolbox.plain.calls import PlainForm

Declared = TypeVar("Declared")
# The kind of an output, given the kinds of the arguments. It must hold for every call: where in doubt, it is ANY.
KindRule: TypeAlias = Callable[[list[Kind]], Kind]

TOOLBOX, MATLAB, EVALUATION = "nntoolbox", "nntoolbox.matlab", "nntoolbox.translator.evaluation"


class Literals(Enum):
    """How a literal such as ``[1 2 3]`` may be written when it is an argument."""

    ARRAYS = auto()  # only as an array
    FLAT = auto()  # as a list, and a row as a flat one
    NESTED = auto()  # as a list of rows, because a flat list may be taken for a column
    NAMES = auto()  # as FLAT, and a cell array of names as a list too


class Role(Enum):
    """What an argument is, where a script gives it in another form than the function takes."""

    EXACT = auto()  # a whole number that is written out keeps the digits that a double would lose
    FORMAT = auto()  # a format of sprintf's, perhaps after a file's number
    FORMULA = auto()  # a function, which may be spelt as text
    INDEX = auto()  # it counts from 0, and in a script from 1
    INPUTS = auto()  # a network's, where a 1-D array of their number is one sample
    LABELLED = auto()  # a value, followed by its name if it is a variable
    NAMED = auto()  # this and all others are values, and the keyword `names` says which variable each is, or ""


class ProvenForm(NamedTuple):
    """NumPy or Python that does exactly what a call does. In `template`, ``{0}`` is the first argument."""

    template: str
    # The kind of the result, or None unless the template is proven to do the same for such arguments.
    proof: Callable[[list[Kind]], Kind | None]


class Declaration(NamedTuple):
    name: str  # in Python
    function: Any  # or a constant, such as pi
    namespace: str  # the module that users import it from
    outputs: tuple[str, ...]  # a last "..." stands for any number more
    kinds: tuple[Kind | KindRule, ...]  # of the first outputs
    # Takes the place of `kinds` where they depend on how many outputs are asked for.
    all_kinds: Callable[[list[Kind], int], list[Kind]] | None = None
    proven: ProvenForm | None = None  # what the exact form may write in its place
    plain: "PlainForm | None" = None  # what a plain port writes, for the values that a run met
    # Called just before the function while a run is watched, for what its plain form must know, such as hold.
    watch: Callable[[], Hashable] | None = None
    study: Callable[..., Hashable] | None = None  # the same, but it is given the call's positional arguments
    family: str = ""  # functions that share a state, as tic and toc do, and so are all plain in a port or all exact
    # How many outputs a call without nargout gives: 0 for a command that prints instead, over 1 for a tuple.
    returns: int | Callable[[list[Kind]], int] = 1
    unpacks: int = 0  # how many outputs that result can also be unpacked into
    shows: bool | Callable[[list[Kind]], bool] = True  # whether a call that is a statement displays its result
    draws: bool = False
    takes_handles: bool = False  # it works on what is drawn, and draws nothing itself
    writes: bool = False  # it may make, change or delete a file
    is_random: bool = False  # it may draw from the random stream
    is_method: bool = False  # on a network it is called even if the script has a function of its name
    evaluates: bool = False  # it runs text that may change the caller's variables
    changes_path: bool = False  # a function file may appear, change or come into reach through it
    joins: bool = False  # its arguments are often the fields of a whole struct array, as in vertcat(s.x)
    literals: Literals = Literals.FLAT
    any_text: bool = False  # single and double quotes mean the same to it
    roles: Mapping[int, Role] = {}  # by the argument's position, from 0
    in_scripts: bool = True  # MATLAB has it; otherwise only Python code calls it
    in_base: bool = False  # a toolbox name that nntoolbox.matlab exports too

    @property
    def most_outputs(self) -> float:
        return float("inf") if self.outputs[-1:] == ("...",) else len(self.outputs)

    def returned(self, given: list[Kind]) -> int:
        return self.returns(given) if callable(self.returns) else self.returns

    def is_shown(self, given: list[Kind]) -> bool:
        shows = self.shows(given) if callable(self.shows) else self.shows
        return shows and bool(self.outputs) and self.returned(given) > 0

    def result_kinds(self, given: list[Kind], wanted: int) -> list[Kind]:
        if self.all_kinds:
            return self.all_kinds(given, wanted)
        known = [kind if isinstance(kind, Kind) else kind(given) for kind in self.kinds[:wanted]]
        return known + [ANY] * (wanted - len(known))


class Facts(TypedDict, total=False):
    """The fields of a `Declaration` that a decorator may set."""

    all_kinds: Callable[[list[Kind], int], list[Kind]]
    proven: ProvenForm | None
    plain: "PlainForm | None"
    watch: Callable[[], Hashable]
    study: Callable[..., Hashable]
    family: str
    returns: int | Callable[[list[Kind]], int]
    unpacks: int
    shows: bool | Callable[[list[Kind]], bool]
    draws: bool
    takes_handles: bool
    writes: bool
    is_random: bool
    is_method: bool
    evaluates: bool
    changes_path: bool
    joins: bool
    literals: Literals
    any_text: bool
    roles: Mapping[int, Role]
    in_scripts: bool
    in_base: bool


# A script finds a name in the first of these that has it, so that nntoolbox.matlab can stand in for a toolbox function.
_declared: dict[str, dict[str, Declaration]] = {EVALUATION: {}, MATLAB: {}, TOOLBOX: {}}


class Declarer:
    """A decorator that declares the functions of one family, which share a namespace and some facts."""

    def __init__(self, namespace: str, outputs: str = "y", *kinds: Kind | KindRule, **facts: Unpack[Facts]) -> None:
        self.namespace, self.outputs, self.kinds, self.facts = namespace, outputs, kinds, facts

    def __call__(
        self, outputs: str | None = None, *kinds: Kind | KindRule, name: str = "", **facts: Unpack[Facts]
    ) -> Callable[[Declared], Declared]:
        """`outputs` names the outputs in order, as in ``"M I"``. An alias or a constant needs its `name`."""

        def declare(function: Declared) -> Declared:
            own = name or function.__name__  # type: ignore[attr-defined]
            names = tuple((self.outputs if outputs is None else outputs).split())
            known: Facts = {**self.facts, **facts}
            made = Declaration(own, function, self.namespace, names, kinds or self.kinds, **known)
            if made.most_outputs > 1 and not made.unpacks:
                function = _refusing_unpacking(function)
            _declared[self.namespace][matlab_name(own)] = made._replace(function=function)
            return function

        return declare


def _refusing_unpacking(function: Any) -> Any:
    """A record is called through its class, which the records of one family share."""
    if isinstance(function, FunctionType):
        return refuses_unpacking(function)
    family: Any = type(function)
    family.__call__ = refuses_unpacking(family.__call__)
    return function


toolbox_function = Declarer(TOOLBOX, literals=Literals.NESTED, any_text=True)
constructor = Declarer(TOOLBOX, "net", NETWORK, literals=Literals.NAMES, any_text=True, is_random=True)
toolbox_plot = Declarer(TOOLBOX, "h", literals=Literals.NESTED, any_text=True, shows=False, draws=True)
python_only = Declarer(TOOLBOX, in_scripts=False)

base_function = Declarer(MATLAB)
graphics_function = Declarer(MATLAB, "h", any_text=True, shows=False, draws=True)
language_function = Declarer(MATLAB, literals=Literals.ARRAYS)
port_helper = Declarer(MATLAB, in_scripts=False)
evaluator = Declarer(EVALUATION, literals=Literals.ARRAYS)


def alias(name: str, function: Declared) -> Declared:
    """Declare another name for a function that is declared already."""
    first = next(found for space in _declared.values() for found in space.values() if found.function is function)
    _declared[first.namespace][name] = first._replace(name=name)
    return function


def redeclare(name: str, wrap: Callable[[Any], Any]) -> None:
    """Put a wrapper around a function of nntoolbox.matlab, for all that reach it through its declaration."""
    found = _declared[MATLAB][name]
    _declared[MATLAB][name] = found._replace(function=wrap(found.function))


def python_name(name: str) -> str:
    """A MATLAB name as Python can write it: a keyword takes a trailing underscore, as does what looks like one."""
    return f"{name}_" if keyword.iskeyword(name.rstrip("_")) else name


def matlab_name(name: str) -> str:
    return name[:-1] if name.endswith("_") and keyword.iskeyword(name.rstrip("_")) else name


def find(name: str) -> Declaration | None:
    """The function that a script reaches by this name."""
    for namespace in _declared.values():
        if (found := namespace.get(name)) and found.in_scripts:
            return found
    return None


def script_names() -> set[str]:
    """Every name that `find` knows."""
    return {name for namespace in _declared.values() for name, found in namespace.items() if found.in_scripts}


def declared_in(namespace: str) -> dict[str, Declaration]:
    """What a module exports, by Python's names."""
    shared = [found for found in _declared[TOOLBOX].values() if found.in_base and namespace == MATLAB]
    return dict(sorted({found.name: found for found in (*shared, *_declared[namespace].values())}.items()))


def import_modules(parent: str, packages: str) -> None:
    """Import every module of some packages, so that a new file's functions are declared with no list to keep."""
    for package in (import_module(f"{parent}.{name}") for name in packages.split()):
        for module in iter_modules(package.__path__, f"{package.__name__}."):
            import_module(module.name)
