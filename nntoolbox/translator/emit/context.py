"""What all the scopes of one port share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from nntoolbox.core.declarations import find, python_name
from nntoolbox.core.kinds import Kind
from nntoolbox.translator.emit.code import Code, Line
from nntoolbox.translator.emit.names import Names
from nntoolbox.translator.inference.closures import Closure
from nntoolbox.translator.inference.hiding import computes_names, named_in_data, named_in_headings, named_in_scripts
from nntoolbox.translator.inference.loading import variables_in_file
from nntoolbox.translator.inference.subfolders import changes_folder, evaluate_commands
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import Block, Function, Lambda, Node, Place, Problem, Statement, Text, walk

# Statements translated, counting each pass over a loop and each call of a script.
MAX_WORK = 400_000


_TOO_LARGE = "The program is too large to port. Keep data in files of its own, and call functions, not scripts."


class TooMuch(Exception):
    """Abandons the whole port."""

    def __init__(self, place: Place, message: str) -> None:
        self.problem = Problem(place, message, fatal=True)


class Callee(Protocol):
    """One of the script's own functions, as a caller sees it."""

    @property
    def reads_nargout(self) -> bool:
        """Whether it can tell that no output is asked for."""

    def fault(self, arguments: list[Code], wanted: int) -> str | None:
        """Why it cannot be called so, if it cannot."""

    def call(self, arguments: list[Code], wanted: int, names: Sequence[str] = ()) -> tuple[Code, list[Kind]]:
        """The call, and the kinds of its outputs. `names` are those of the variables that are its arguments."""

    def handle(self) -> str:
        """Its name, for callers that nothing is known of."""

    def allow_no_output(self) -> None:
        """Note that some call may ask for no output, so that it need not set one."""

    def declared_count(self, of_outputs: bool) -> int:
        """How many parameters or outputs it names; negative if the last stands for any number."""


class Surroundings(NamedTuple):
    """What evaluated text can reach of the code that evaluates it."""

    variables: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()


class Context(ABC):
    def __init__(self, file: SourceFile, folder: Folder, surroundings: Surroundings | None = None) -> None:
        self.file, self.folder, self.surroundings = file, folder, surroundings
        self.names = Names(set())
        self.is_settled = False  # whether the last pass learnt nothing new
        self.called: set[str] = set()  # the library's functions that the port uses
        self.generated: set[str] = set()  # names that genFunction may give a file while the port runs
        self.movable: set[str] = set()  # names whose file depends on the current folder
        self.runs_handles = False  # whether some statement calls a handle for no output
        # Whether some handle does otherwise for a statement than for one output, as @fprintf does.
        self.has_command_handles = surroundings is not None
        self.counts_outputs = surroundings is not None  # whether nargout may be asked of a handle
        self.assigned_in: set[str] = set()  # the names that are written out in an assignin
        self.closures: dict[Lambda, Closure] = {}
        self.place = Place(file.name, 1, 1)
        self._work = 0
        self._loaded: dict[tuple[str, ...], dict[str, bool] | None] = {}

    @abstractmethod
    def function(self, name: str, file: SourceFile) -> Callee | None:
        """The function of that name in the calling file, or else in a file beside it."""

    @abstractmethod
    def nested(self, function: Function) -> Callee:
        """A function inside one that is being translated."""

    def watched(self, node: Node, code: Code) -> Code:
        """An expression's code. A port that is run to be watched adds to it here."""
        return code

    def tested(self, node: Node, code: Code) -> Code:
        """As `watched`, for the truth of a condition."""
        return code

    def traced(self, node: Statement, lines: list[Line], spelling: Callable[[str], str], workspace: str) -> list[Line]:
        """As `watched`, for the lines of a statement or a function's opening."""
        return lines

    def keeps_ans(self, usage: Usage) -> bool:
        """Whether a result that has no name must be stored, though the code never says ``ans``."""
        return False

    @property
    def packs_tables(self) -> bool:
        """Whether nobody will read the code, so that long tables of numbers need not be written out."""
        return self.surroundings is not None

    def note_command_handle(self) -> None:
        if not self.has_command_handles:
            self.has_command_handles, self.is_settled = True, False

    def spend(self, node: Node, cost: int = 1) -> None:
        self._work, self.place = self._work + cost, node.place
        if self._work > MAX_WORK:
            raise TooMuch(node.place, _TOO_LARGE)

    def reserve(self, variables: Iterable[str]) -> None:
        if new := set(map(python_name, variables)) - self.names.reserved:
            self.names.reserved |= new
            self.is_settled = False

    def usage(self, body: Block, variables: Iterable[str] = ()) -> Usage:
        """How a script or function uses its names, which from now on are kept free for it."""
        usage = Usage.of(body, self.folder)
        if additions := [arguments for name, arguments in usage.commands if name == "addpath"]:
            self._add_to_path(additions)
            usage = Usage.of(body, self.folder)
        if self.surroundings is None and changes_folder(body, usage, self.folder):
            self._note_movable(self.folder.names_in_subfolders())
        if evaluate_commands(self.movable - {*variables, *usage.assigned}, body, usage):
            usage = Usage.of(body, self.folder)
        usage.is_reached = bool(self.workspaces if body is self.file.body else self.workspaces - {"base"})
        others = usage.mentioned | (usage.words if usage.evaluates else set())
        unknown = {name for name in others if not (is_library(name) or self.is_file(name))}
        self.reserve({*variables, *usage.assigned, *usage.parameters, *unknown})
        if new := {declared.name for declared in usage.library} - self.called:
            self.called |= new
            self.is_settled = False
        if new := set(_assigned_in(usage)) - self.assigned_in:
            self.assigned_in |= new
            self.reserve(new)
            self.is_settled = False
        if "genFunction" in usage.mentioned and self.surroundings is None:
            self.generated |= {*usage.words, "neural_function"} - usage.assigned.keys()
        return usage

    def _note_movable(self, names: set[str]) -> None:
        if names - self.movable:
            self.movable, self.is_settled = self.movable | names, False

    @property
    def in_data(self) -> set[str]:
        """The variables that a ``load`` may make whose file is not known beforehand."""
        return self._in_files.union(*(file.saved_names for file in [self.file, *self.folder.files.values()]))

    @cached_property
    def _in_files(self) -> set[str]:
        return named_in_data(self.folder)

    def evaluated_names(self, usage: Usage) -> set[str]:
        """The variables that ``eval``, ``run`` or ``assignin`` may make, as far as the project's files tell."""
        words = usage.words | self._in_text | usage.mentioned
        calls_scripts = "run" in words or any(map(self.folder.has, usage.words))
        is_open_ended = self.surroundings is None and (self.workspaces or computes_names(usage))
        return self._in_text.union(
            self.in_data if "load" in words or is_open_ended else (),
            self._in_scripts if calls_scripts else (),
            self._in_headings if is_open_ended else (),
        )

    @cached_property
    def _in_headings(self) -> set[str]:
        return named_in_headings(self.folder)

    @cached_property
    def _in_scripts(self) -> set[str]:
        return named_in_scripts(self.folder)

    @property
    def _in_text(self) -> set[str]:
        return {name for file in [self.file, *self.folder.files.values()] for name in file.named_in_text}

    @property
    def workspaces(self) -> set[str]:
        """What ``evalin`` and ``assignin`` may reach from the files that have been read so far."""
        return {name for file in [self.file, *self.folder.files.values()] for name in file.workspaces}

    @property
    def changes_path(self) -> bool:
        """Whether function files may appear, or come into reach, while the port runs."""
        is_file = self.surroundings is None  # Evaluated text is translated when it is reached.
        return is_file and any((declared := find(name)) and declared.changes_path for name in self.called)

    def is_file(self, name: str) -> bool:
        files = [self.file, *self.folder.files.values()]
        return self.folder.has(name) or any(name in file.function_names for file in files)

    def _add_to_path(self, additions: list[list[Node]]) -> None:
        if self.folder.path:
            self.folder.add(self.folder.path, deep=True)
            for arguments in additions:
                for text in (part.value for part in walk(*arguments) if isinstance(part, Text)):
                    self.folder.add(self.folder.path / text.replace("\\", "/"), deep=not isinstance(arguments[0], Text))

    def variables_in(self, words: tuple[str, ...]) -> dict[str, bool] | None:
        if words not in self._loaded:
            self._loaded[words] = variables_in_file(self.folder.path, words) if self.folder.path else None
        return self._loaded[words]


def _assigned_in(usage: Usage) -> Iterator[str]:
    for name, arguments in usage.commands:
        if name == "assignin" and len(arguments) == 3 and isinstance(text := arguments[1], Text):
            yield from [text.value] if text.value.isidentifier() else []


def is_library(name: str) -> bool:
    return find(name) is not None or name == "mfilename"
