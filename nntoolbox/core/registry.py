"""The functions that a network can name, each kept as one record."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, cast

from nntoolbox.core.arrays import is_skipped, refuse_set, type_text
from nntoolbox.core.docstrings import combined, entry
from nntoolbox.core.errors import ArgumentTypeError, UnknownNameError, suggestion
from nntoolbox.core.function_files import FileRecords, FunctionFiles, find_files
from nntoolbox.core.messages import warn, worded
from nntoolbox.core.releases import Release
from nntoolbox.core.struct import Parameters, Struct, fields_of
from nntoolbox.core.workspace import current

_records: dict[str, dict[str, Record]] = {}
_kinds: dict[str, type[Record]] = {}
_makers: dict[str, Callable[[FunctionFiles], Record]] = {}

Call = TypeVar("Call", bound=Callable[..., Any])
Maker = TypeVar("Maker", bound="Callable[[FunctionFiles], Record]")


class Parameter(NamedTuple):
    """A field of ``net.trainParam`` or its kin. The help's table is made from these."""

    default: Any
    meaning: str

    def with_default(self, default: Any) -> Parameter:
        return self._replace(default=default)


class OlderForm(NamedTuple):
    """What version 2 meant by a name that later versions use for something else."""

    fits: Callable[[tuple[Any, ...]], bool]  # given the arguments
    function: Callable[..., Any]


def or_older_form(call: Call) -> Call:
    """For the ``__call__`` of a family in which some records have an `OlderForm`."""

    @functools.wraps(call)
    def either(record: Record, *arguments: Any, **named: Any) -> Any:
        if (form := record.older_form) and named.keys() <= {"nargout"} and arguments and form.fits(arguments):
            return form.function(*arguments, **named)
        return call(record, *arguments, **named)

    return cast("Call", either)


class _Help:
    """``__doc__``: a class's own text, or a record's help, which is put together when it is asked for."""

    def __init__(self, of_class: str | None) -> None:
        self.of_class = of_class

    def __get__(self, record: Record | None, owner: type) -> str | None:
        return self.of_class if record is None else record.help()


class Record:
    """A named function together with what the toolbox must know about it.

    A subclass stands for one `kind` of function, and its instances are the public functions themselves. Their help
    is the docstring of the function that they are built on, the subclass's `usage`, and a table of their parameters.
    """

    kind: ClassVar[str]
    parameters_type: type[Struct] = Parameters
    parameters_home: ClassVar[str] = ""  # where a network keeps them, as in "net.trainParam"
    # The help that the family shares, as a docstring in which {name} stands for the function's name.
    usage: str = ""
    __name__: str
    older_form: OlderForm | None = None

    def __init_subclass__(cls) -> None:
        _kinds.setdefault(cls.kind, cls)
        cls.__doc__ = _Help(cls.__doc__)  # type: ignore[assignment]

    def __init__(self, function: Callable[..., Any], parameters: Mapping[str, Parameter] | None = None) -> None:
        functools.update_wrapper(self, function, ("__module__", "__name__", "__qualname__"), ())  # type: ignore[arg-type]
        self.name, self._docstring = self.__name__, function.__doc__
        given = parameters or {}
        self.defaults = {name: parameter.default for name, parameter in given.items()}
        self.meanings = {name: parameter.meaning for name, parameter in given.items()}
        _records.setdefault(self.kind, {})[self.name.lower()] = self

    def help(self) -> str:
        table = "\n".join(entry(name, default, self.meanings[name]) for name, default in self.defaults.items())
        heading = f"Parameters in {self.parameters_home}" if self.parameters_home else "Other Parameters"
        more = {heading: table} if table else {}
        if self.older_form:
            more["Notes"] = inspect.cleandoc(self.older_form.function.__doc__ or "")
        return combined(self._docstring, self.usage.replace("{name}", self.name), more)

    def __get__(self, instance: object, owner: type | None = None) -> Self:
        """With this method, `help` takes a record for a function, and shows its signature."""
        return self

    @property
    def __signature__(self) -> inspect.Signature:
        """Without annotations, which say less than the help does."""
        parameters = inspect.signature(self.__call__).parameters.values()  # type: ignore[operator]
        return inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters])

    def parameters(self, behaviour: Release | None = None) -> Struct:
        """A new struct of the default parameters, as a release has them."""
        behaviour = behaviour or current().release
        fields = {name: behaviour.defaults.get(name, value) for name, value in self.defaults.items()}
        return self.parameters_type({**fields, **behaviour.defaults_by_function.get(self.name, {})})

    def changes(self, arguments: tuple[Any, ...], named: Mapping[str, Any]) -> dict[str, Any]:
        """The parameters that were given: as a struct, as values in order, or as names and values."""
        if not (arguments or named):
            return {}
        spellings = {name.lower(): name for name in self.defaults}
        if len(arguments) == 1 and isinstance(arguments[0], Struct | Mapping):
            given = self.known_fields(arguments[0])
        elif arguments and isinstance(arguments[0], str) and len(arguments) % 2 == 0:
            given = dict(zip(map(self._parameter_name, arguments[::2]), arguments[1::2], strict=True))
        elif len(arguments) <= len(spellings):
            given = dict(zip(self.defaults, arguments, strict=False))
        else:
            known = ", ".join(self.defaults) or "none"
            raise ArgumentTypeError(f"{self.name}: too many arguments. Its parameters are: {known}.")
        for name in (given := {**given, **named}):
            if str(name).lower() not in spellings:
                raise UnknownNameError(f"{self.name} has no parameter {name!r}.{suggestion(str(name), self.defaults)}")
        return {spellings[name.lower()]: value for name, value in given.items() if not is_skipped(value)}

    def _parameter_name(self, name: Any) -> str:
        if not isinstance(name, str):
            raise ArgumentTypeError(f"{self.name}: expected the name of a parameter, got {type_text(name)}.")
        return name

    def known_fields(self, struct: Struct | Mapping[str, Any]) -> dict[str, Any]:
        """The fields that are parameters. Others only get a warning, because scripts give one struct to several."""
        fields, known = fields_of(struct, f"{self.name}: the parameters"), {name.lower() for name in self.defaults}
        for name in fields:
            if name.lower() not in known:
                warn(f"{self.name} has no parameter {name!r}, and ignores that field.{suggestion(name, self.defaults)}")
        return {name: value for name, value in fields.items() if name.lower() in known}

    def refuse_parameters(self, *given: Any) -> None:
        """For a function that has none, but to which MATLAB passes an empty struct of them."""
        if not all(map(is_skipped, given)):
            raise ArgumentTypeError(f"{self.name} has no parameters, so the argument for them must be empty.")

    def refuse_query(self, first: Any) -> None:
        """MATLAB's own code asks functions about themselves by a text argument."""
        if isinstance(first, str):
            raise ArgumentTypeError(f"{self.name} takes numbers. MATLAB's query {first!r} is not supported.")

    def merged(self, arguments: tuple[Any, ...], named: Mapping[str, Any]) -> Struct:
        """The default parameters with those `changes`."""
        result = self.parameters()
        vars(result).update(self.changes(arguments, named))
        return result

    @classmethod
    def find(cls, function: Any, what: str) -> Self:
        """The record of this kind for a name or a function."""
        if isinstance(function, cls):
            return function
        refuse_set(function, what)
        name = function if isinstance(function, str) else getattr(function, "__name__", None)
        if name is None:
            raise ArgumentTypeError(f"{what} must be the name of a {cls.kind}, got {type_text(function)}.")
        known = registered(cls.kind)
        record = known.get(name.strip().lower())
        if isinstance(record, cls) and (isinstance(function, str | Record) or _is_ours(function)):
            return record
        if isinstance(function, str) and isinstance(record := _in_files(cls.kind, name.strip()), cls):
            return record
        if not isinstance(function, str | Record):
            yours = "your anonymous function" if name == "<lambda>" else f"your function {name}"
            raise ArgumentTypeError(f"{what}: {yours} is not a {cls.kind} of the toolbox.{worded(cls._how_to_add, '')}")
        hint = suggestion(name, known) or f" Choose from {', '.join(sorted(known))}."
        raise UnknownNameError(f"{what}: there is no {cls.kind} called {name!r}.{hint}")

    _how_to_add: ClassVar[str] = ""

    def __reduce__(self) -> str | tuple[Any, ...]:
        return self.name

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


def from_files(kind: str) -> Callable[[Maker], Maker]:
    """Let networks name ``.m`` files as functions of this kind. Making such a record must run none of them."""

    def register(make: Maker) -> Maker:
        _makers[kind] = make
        return make

    return register


def _in_files(kind: str, name: str) -> Record | None:
    if kind not in _makers or not (files := find_files(name)):
        return None
    made, key = current()[FileRecords], (kind, files.stamp())
    if key not in made:
        made[key] = _makers[kind](files)
    record: Record = made[key]
    return record


def _is_ours(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).startswith("nntoolbox.")


def _named(kind: str, name: str) -> Any:
    """Older pickles call this for a record, which is the public function of that name."""
    return registered(kind).get(name.lower()) or getattr(sys.modules["nntoolbox"], name)


def registered(kind: str) -> dict[str, Record]:
    """Every record of one kind, by name."""
    return _records.get(kind, {})


def lookup(kind: str, function: Any, what: str) -> Record:
    """As `Record.find`, for the parts that know a kind only by its name."""
    return _kinds[kind].find(function, what)
