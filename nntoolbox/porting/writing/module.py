"""A script and its functions as one plain module. What cannot be plain stays in exact form beside them."""

import ast
import itertools
import re
import sys
from collections.abc import Iterable
from typing import NamedTuple

from nntoolbox.core.declarations import EVALUATION, MATLAB, find, python_name
from nntoolbox.core.source import STRING
from nntoolbox.plain.expressions import (
    NotPlain,
)
from nntoolbox.plain.folders import SEARCH_PATH
from nntoolbox.plain.forms import shown
from nntoolbox.porting.by_name import is_unseen_load, reached_by_name
from nntoolbox.porting.representation import represent
from nntoolbox.porting.variables import Body, Definition
from nntoolbox.porting.watching import CutModule, Cuts, Observations, set_by
from nntoolbox.porting.writing import lambdas  # noqa: F401  (It registers its node.)
from nntoolbox.porting.writing.definitions import function_definition, imaginary_units, tidied
from nntoolbox.porting.writing.statements import block
from nntoolbox.porting.writing.writer import TAKEN, Care, Writer, spelt
from nntoolbox.translator.emit.code import Line, indented
from nntoolbox.translator.emit.functions import UserFunction
from nntoolbox.translator.emit.module import Port
from nntoolbox.translator.emit.names import Names
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import (
    Block,
    Function,
    Statement,
    walk,
)

# Code that uses these depends on MATLAB's own workspaces and ways of calling.
_NEED_THE_EXACT_FORM = frozenset({"ans", "inputname", "narginchk", "nargoutchk", "varargin", "varargout", "who"})


class Choices(NamedTuple):
    """What the checks so far have shown to need more than the plainest form."""

    care: dict[Statement, Care]
    exact_functions: set[Function]
    exact_variables: set[Definition]

    def since(self, earlier: "Choices") -> "Choices":
        """A copy, without what `earlier` has."""
        care = {node: level for node, level in self.care.items() if earlier.care.get(node) is not level}
        functions, variables = earlier.exact_functions, earlier.exact_variables
        return Choices(care, self.exact_functions - functions, self.exact_variables - variables)

    def copy(self) -> "Choices":
        return self.since(Choices({}, set(), set()))

    def become(self, *parts: "Choices") -> None:
        for own in self:
            own.clear()
        for part in parts:
            self.care.update(part.care)
            self.exact_functions.update(part.exact_functions)
            self.exact_variables.update(part.exact_variables)


class _MustBeExact(Exception):
    def __init__(self, function: Function) -> None:
        self.function = function


class _PlainNames(Names):
    """Python's builtins, np and plt keep their names, and whatever would hide one gives way."""

    in_fstrings: frozenset[str] = frozenset()

    hidden: frozenset[str] = frozenset()  # by the variables of a function that is being written in exact form

    def builtin(self, name: str) -> str:
        return super().builtin(name) if name in self.hidden else name

    def module(self, module: str, name: str) -> str:
        return name if name in {"np", "plt"} - self.hidden else super().module(module, name)

    @property
    def may_search_the_path(self) -> bool:
        """Whether an emulated function, other than those that only make the path, is imported."""
        emulated = {name for source, name in self._given if source in (f"from {MATLAB}", f"from {EVALUATION}")}
        return bool(emulated - {"addpath", "genpath"})

    def imports(self, used: set[str]) -> list[Line]:
        used = used | self.in_fstrings
        for name in used & {"from_pandas", "strel"}:
            self.imported(MATLAB, name)
        usual = {"plt": "import matplotlib.pyplot as plt", "np": "import numpy as np"}
        lines = [Line(re.sub(r"^import (\S+) as \1$", r"import \1", line.text)) for line in super().imports(used)]
        own = [line for line in lines if line.text.startswith("from nntoolbox")]
        standard = [line for line in lines if line.text and line.text.split()[1] in sys.stdlib_module_names]
        others = [
            *(Line(text) for name, text in usual.items() if name in used),
            *(line for line in lines if line.text and line not in (*own, *standard)),
        ]
        return [line for group in (standard, others, own) if group for line in (*group, Line(""))]


class PlainModule(CutModule):
    names: _PlainNames
    has_globals = True  # MATLAB's may be Python's, as long as all functions are in one module.

    def __init__(self, file: SourceFile, folder: Folder, observations: Observations, choices: Choices) -> None:
        super().__init__(file, folder)
        self.observations, (self.care, self._exact, self._exact_variables) = observations, choices
        self.setup: dict[str, None] = {}
        self.exact_families: set[str] = set()
        self.probes: dict[int, Statement] | None = None
        self.padded: set[int] = set()
        self.item_counters: set[str] = set()
        self._writers: dict[Function | SourceFile, Writer] = {}
        self._lines: dict[Writer, list[Line]] = {}

    @property
    def indices(self) -> set[str]:
        """The names of the script's variables that count from 0."""
        return {variable.name for variable in self._writers[self.file].body.variables if variable.counts_from_zero}

    def function_at(self, node: Statement) -> Function | None:
        """The plain function that a statement lies in."""
        functions = (function for function in self._writers if isinstance(function, Function))
        return next((function for function in functions if node in walk(function)), None)

    def sets_a_handle(self, node: Statement) -> bool:
        sightings = (self.observations.seen((node, name)) for name in set_by(node))
        return any(seen and "graphics" in seen.classes for seen in sightings)

    def definitions_met_by(self, node: Statement) -> set[Definition]:
        """One definition of each variable that a statement sets or reads, and that is held in a plain way."""
        variables = (variable for writer in self._writers.values() for variable in writer.variables_of(node))
        return {(found.definitions[0], found.name) for found in variables if found.is_plain and found.definitions}

    def written(self, release: str | None, for_trial: bool = False) -> Port:
        """The port; `NotPlain` if the script itself can only be exact."""
        while True:
            try:
                made = self._written(release, for_trial)
            except _MustBeExact as found:
                self._exact.add(found.function)
                self._writers = {}
            else:
                if for_trial or not self._drop_unused_shifts(made.source):
                    return made

    def _written(self, release: str | None, for_trial: bool) -> Port:
        while True:
            self.is_settled, self.needed, self._lines, self.padded, self.setup = True, {}, {}, set(), {}
            self.names = names = _PlainNames(
                self.names.reserved | TAKEN | {spelt(name) for name in self.names.reserved - TAKEN} | self._renamed()
            )
            self.probes, self.cuts = ({}, self._cuts_of_trial()) if for_trial else (None, {})
            lines = self._top_level()
            while waiting := [function for function, state in self.needed.items() if state is None]:
                self.need(waiting[0])
            families = {
                found.family for name in self.called if names.spelling_of(MATLAB, name) and (found := find(name))
            }
            families |= {SEARCH_PATH} if "addpath" in self.called and names.may_search_the_path else set()
            self.is_settled &= families - {""} <= self.exact_families
            self.exact_families |= families - {""}
            if self.is_settled:
                opening = [*map(Line, self.setup), *self._globals()]
                if self.file.main:
                    lines[1:1] = indented(opening) if opening else []
                else:
                    lines[:0] = [Line(""), *opening, Line("")]
                texts = (line.text for part in (lines, *self._lines.values()) for line in part)
                names.in_fstrings = frozenset(word for text in texts for word in words_in_fstrings(text))
                return self.assembled(tidied(lines), release, alone=True)

    def _cuts_of_trial(self) -> Cuts:
        return self.observations.cuts

    def _top_level(self) -> list[Line]:
        script = self._writer(self.file, None)
        if script is None:
            raise NotPlain
        return [
            *map(Line, imaginary_units(script)),
            *_without_a_last_exit(block(self.file.body, self._fresh(script))),
            *self._call_of_main(),
        ]

    def _globals(self) -> list[Line]:
        """A global variable starts empty."""
        script = self._writers[self.file].body
        in_exact_code = [name for f in self.needed for name, kind in f.usage.declared.items() if kind == "global"]
        names = dict.fromkeys(
            [*(name for found in self._writers.values() for name in found.body.globals), *in_exact_code]
        )
        if any(variable.name in names and not variable.is_global for variable in script.variables):
            raise NotPlain
        if any(spelt(name) != python_name(name) for name in in_exact_code):
            raise NotPlain
        return [Line(f"{spelt(name)} = np.zeros((0, 0))") for name in names if not script.is_set_at_once(name)]

    def shared_variables(self) -> str:
        """Exact functions find the global variables where plain code has them."""
        return f"{self.names.helper('LinkedVariables')}(globals())" if self.has_globals else super().shared_variables()

    def _renamed(self) -> set[str]:
        return {spelt(variable.name) for writer in self._writers.values() for variable in writer.body.variables}

    def _fresh(self, writer: Writer) -> Writer:
        writer.scope.names = self.names
        return writer

    def _drop_unused_shifts(self, source: str) -> bool:
        """A variable counts from 0 only if it ends up in square brackets, where a reader expects that."""
        slices = (node.slice for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Subscript))
        subscripts = {leaf.id for part in slices for leaf in ast.walk(part) if isinstance(leaf, ast.Name)}
        subscripts |= set(map(spelt, self.item_counters))
        unused = [
            variable for writer in self._writers.values() for variable in writer.body.variables
            if variable.counts_from_zero and variable.uses and spelt(variable.name) not in subscripts
        ]  # fmt: skip
        for variable in unused:
            variable.counts_from_zero = False
        return bool(unused)

    def _call_of_main(self) -> list[Line]:
        """Running a function file calls its first function, with no arguments."""
        main = self.file.main
        if main is None:
            return []
        writer = self._writer(self.file, main)
        if writer is None or main.parameters:
            raise NotPlain
        text = f"{self.name_of(writer)}()"
        first = writer.variable(writer.body.outputs[main.outputs[0]]) if main.outputs else None
        if first:
            text = shown(first._replace(text=f"{text}[0]" if len(main.outputs) > 1 else text))
        return [Line('if __name__ == "__main__":'), Line(text, main.place, depth=1)]

    def _writer(self, file: SourceFile, function: Function | None) -> Writer | None:
        if (function or file) not in self._writers and function not in self._exact:
            statements = function.body if function else file.body
            usage = self.usage(statements, [*function.parameters, *function.outputs] if function else ())
            body = (
                Body(statements, function, self.folder, self.observations)
                if self._can_be_plain(statements, function, usage)
                else None
            )
            if body is None or (function and len(body.outputs) != len(function.outputs)):
                return None
            named = reached_by_name(body, usage, self.observations, self)
            if any(spelt(name) != python_name(name) for name in named):
                return None
            for variable in body.variables:
                variable.is_reached_by_name = variable.name in named
            represent(body, self.observations)
            for definition in self._exact_variables & body.set_by.keys():
                body.set_by[definition].hold_exactly()
            self.reserve(variable.name for variable in body.variables)
            writer = self._writers[function or file] = Writer(self, self, file, body, usage)
            writer.scope.flow.open, self.is_settled = self._sets_by_name(statements, usage), False
        return self._writers.get(function or file)

    def _can_be_plain(self, statements: Block, function: Function | None, usage: Usage) -> bool:
        names = usage.mentioned | {*function.parameters, *function.outputs} if function else usage.mentioned
        if names & (_NEED_THE_EXACT_FORM - usage.assigned.keys()) or (usage.declared and not self.has_globals):
            return False
        if function is None:
            return not any(map(find, self.assigned_in))  # Whether such a name is a variable depends on the path taken.
        return (
            self.observations.has_run(function)
            and not self._sets_by_name(statements, usage)  # which Python's locals do not allow
            and "persistent" not in usage.declared.values()
            and names.isdisjoint({"varargin", "varargout"})
        )

    def _sets_by_name(self, statements: Block, usage: Usage) -> bool:
        nodes = walk(*statements, *(node for script in usage.scripts for node in script.body))
        return usage.evaluates or any(is_unseen_load(node, self.observations) for node in nodes)

    def plain_function(self, name: str, file: SourceFile) -> Writer | None:
        found = self.function(name, file) if name else None
        return self._writer(found.file, found.function) if found else None

    def may_edit(self, variable: str, names: Iterable[str], file: SourceFile) -> bool:
        callees = [found for name in names if (found := self.function(name, file))]
        for callee in callees:
            further = (self.function(name, callee.file) for name in callee.usage.mentioned)
            callees += [found for found in further if found and found not in callees]
        return any(variable in callee.usage.declared.keys() & callee.usage.edited for callee in callees)

    def name_of(self, writer: Writer) -> str:
        """A plain function's name. It is written now, unless this pass has done that."""
        function = writer.body.function
        assert function is not None
        name = self.defined(writer.file, function).name
        if writer not in self._lines:
            self._lines[writer] = []
            try:
                self._lines[writer] = function_definition(name, function, self._fresh(writer))
            except NotPlain:
                raise _MustBeExact(function) from None
        return name

    def need(self, function: UserFunction) -> None:
        """Exact code calls a function in the exact way, and no function is written twice."""
        if self._writer(function.file, function.function):
            raise _MustBeExact(function.function)
        names = self.names
        outer, names.hidden = names.hidden, TAKEN & {*function.usage.assigned, *function.function.parameters}
        super().need(function)
        names.hidden = outer

    def started_and_shown(self, script: list[Line], release: str | None) -> list[Line]:
        lines = super().started_and_shown(script, release)
        if lines[0] is script[0]:
            return lines
        # The seed goes below a heading of comments.
        seed, *rest = lines
        heading = list(itertools.takewhile(lambda line: line.remark and not line.text, rest))
        is_apart = heading and not (rest[len(heading)].text or rest[len(heading)].remark)
        return [*heading, Line(""), seed, *rest[len(heading) :]] if is_apart else [seed, Line(""), *rest]

    def definitions(self) -> list[list[Line]]:
        return [*self._lines.values(), *super().definitions()]


def _without_a_last_exit(lines: list[Line]) -> list[Line]:
    """A script ends there anyway, and whoever runs it from Python or a notebook then keeps its variables."""
    last = next((line for line in reversed(lines) if line.text), None)
    if not last or last.depth or last.text != "raise SystemExit":
        return lines
    return [line._replace(text="") if line is last else line for line in lines]


def words_in_fstrings(code: str) -> list[str]:
    fields = (field for found in re.findall(rf"\bf({STRING})", code) for field in re.findall(r"\{[^{}]*\}", found))
    return [word for field in fields for word in re.findall(r"(?<![\w.'])[A-Za-z_]\w*", field)]
