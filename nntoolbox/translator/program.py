"""A script and the functions that it reaches, as one Python module."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nntoolbox.core.declarations import python_name
from nntoolbox.core.kinds import ANY
from nntoolbox.translator.calls import is_library
from nntoolbox.translator.code import STRING, Line, quoted
from nntoolbox.translator.files import Folder, SourceFile
from nntoolbox.translator.lambdas import Closure
from nntoolbox.translator.layout import laid_out
from nntoolbox.translator.names import Names
from nntoolbox.translator.routines import Routine
from nntoolbox.translator.scope import Scope
from nntoolbox.translator.statements import block
from nntoolbox.translator.survey import Survey
from nntoolbox.translator.syntax import Block, Function, Lambda, Node, Place, Problem, Text, walk
from nntoolbox.translator.workspace import variables_in_file

# Statements translated, counting each pass over a loop and each call of a script.
MAX_WORK = 400_000
MAX_CALL_DEPTH = 6

_TOO_LARGE = "The program is too large to port. Keep data in files of its own, and call functions, not scripts."
_TOO_DEEP = "Blocks and expressions nest too deeply here. Move some into a function or a variable."
_CODE_WORD = re.compile(rf"{STRING}|(?<![\w.])([A-Za-z_]\w*)")


@dataclass
class Port:
    """Python source, the place in the MATLAB source that each line came from, and what could not be ported."""

    source: str
    places: list[Place | None]
    problems: list[Problem]


class _TooMuch(Exception):
    def __init__(self, place: Place, message: str) -> None:
        self.problem = Problem(place, message, fatal=True)


class Program:
    def __init__(self, file: SourceFile, folder: Folder, variables: frozenset[str] | None = None) -> None:
        """With `variables`, the source is the text of an ``eval``, which finds them in an object called ``own``."""
        self.file, self.folder, self.variables = file, folder, variables
        self.names = Names(set())
        self.is_settled = self.draws = self._is_alone = False
        self.closures: dict[Lambda, Closure] = {}
        self._work, self._place = 0, Place(file.name, 1, 1)
        self._routines: dict[Function, Routine] = {}
        self._needed: dict[Routine, object] = {}  # and the arguments for which each was translated in this pass
        self._active: list[Routine] = []
        self._opaque: set[Routine] = set()
        self._files: dict[tuple[str, ...], dict[str, bool] | None] = {}

    def spend(self, node: Node, cost: int = 1) -> None:
        self._work, self._place = self._work + cost, node.place
        if self._work > MAX_WORK:
            raise _TooMuch(node.place, _TOO_LARGE)

    def reserve(self, variables: Iterable[str]) -> None:
        if new := set(map(python_name, variables)) - self.names.reserved:
            self.names.reserved |= new
            self.is_settled = False

    def survey(self, body: Block, variables: Iterable[str] = ()) -> Survey:
        survey = Survey.of(body, self.folder)
        for name, arguments in survey.commands:
            if name == "addpath":
                self._add_to_path(arguments)
        survey = Survey.of(body, self.folder) if "addpath" in survey.mentioned else survey
        others = survey.mentioned | (survey.words if survey.evaluates else set())
        unknown = {name for name in others if not (is_library(name) or self.is_file(name))}
        self.reserve({*variables, *survey.assigned, *survey.parameters, *unknown})
        return survey

    def is_file(self, name: str) -> bool:
        return self.folder.has(name) or any(name in file.functions for file in [self.file, *self.folder.files.values()])

    def _add_to_path(self, arguments: list[Node]) -> None:
        if self.folder.path:
            self.folder.add(self.folder.path, deep=True)
            for text in (part.value for part in walk(*arguments) if isinstance(part, Text)):
                self.folder.add(self.folder.path / text.replace("\\", "/"), deep=not isinstance(arguments[0], Text))

    def variables_in(self, words: tuple[str, ...]) -> dict[str, bool] | None:
        if words not in self._files:
            self._files[words] = variables_in_file(self.folder.path, words) if self.folder.path else None
        return self._files[words]

    def routine(self, name: str, scope: Scope) -> Routine | None:
        """The function of that name in the calling file, or else in a file beside it."""
        file: SourceFile | None = scope.files[-1]
        function = scope.files[-1].functions.get(name)
        if function is None and (file := self.folder.find(name)):
            function = file.main
        return self._routine(file, function) if file and function else None

    def _routine(self, file: SourceFile, function: Function) -> Routine:
        if function not in self._routines:
            self._routines[function] = Routine(self, file, function)
        return self._routines[function]

    def need(self, routine: Routine) -> None:
        """Translate a function now, since its caller wants to know its results."""
        if routine in self._active or len(self._active) >= MAX_CALL_DEPTH:
            if routine not in self._opaque:
                self._opaque.add(routine)
                routine.results, self.is_settled = [ANY] * len(routine.results), False
            self._needed.setdefault(routine, None)
        elif self._needed.get(routine) != (state := (routine.arguments, routine.required)):
            self._needed[routine] = state
            self._active.append(routine)
            try:
                routine.translate()
            finally:
                self._active.pop()

    def is_opaque(self, routine: Routine) -> bool:
        """Whether some caller cannot wait to learn the function's results, as a recursive one cannot."""
        return routine in self._opaque

    def port(self, release: str | None = None, alone: bool = False) -> Port:
        """With `alone`, it is for Python to run or import, and not for `run`."""
        self._is_alone = alone
        try:
            made = self._assembled(self._settled(), release)
            return self._checked(made)
        except _TooMuch as failure:
            problem = failure.problem
        except (RecursionError, MemoryError):
            problem = Problem(self._place, _TOO_DEEP, fatal=True)
        self._needed = {}
        line = Line(f"{self.names.helper('unported')}({quoted(problem.message)})", problem.place, (problem,))
        return self._assembled([line], release)

    def _checked(self, made: Port) -> Port:
        """Python has limits of its own on nesting, which constructs that are each allowed can pass together."""
        try:
            compile(made.source, "port", "exec")
        except SyntaxError as error:
            if not error.msg.startswith("too many"):
                raise
            raise _TooMuch(made.places[(error.lineno or 1) - 1] or self._place, _TOO_DEEP) from None
        return made

    def _settled(self) -> list[Line]:
        """The script, translated until a pass learns nothing new of its names and functions."""
        survey = self.survey(self.file.body, self.variables or ())
        while True:
            self.is_settled, self._needed = True, {}
            self.names = Names(self.names.reserved)
            lines = self._pass(survey)
            if self.is_settled:
                return lines

    def _pass(self, survey: Survey) -> list[Line]:
        scope = Scope(self, self.file, survey)
        if self.variables is not None:
            scope.holder = self.names.own("_own")
            scope.flow.forget(self.variables)
            scope.flow.doubtful.clear()
            survey.edited |= {*self.variables, *survey.assigned}
        lines = block(self.file.body, scope)
        if self.file.main:
            lines += self._main_call(self._routine(self.file, self.file.main))
        for function in self.file.functions.values():
            if (routine := self._routine(self.file, function)) not in self._needed:
                routine.handle()
        while waiting := [routine for routine, state in self._needed.items() if state is None]:
            self.need(waiting[0])
        return lines

    def _main_call(self, routine: Routine) -> list[Line]:
        """Running a function file calls its first function, with no arguments."""
        routine.handle()
        if self._is_alone and routine.required:
            return []
        code, kinds = routine.call([], 0)
        text = f'{self.names.helper("display")}({code.text}, "ans")' if kinds else code.text
        return [Line('if __name__ == "__main__":'), Line(text, routine.function.place, depth=1)]

    def _assembled(self, script: list[Line], release: str | None) -> Port:
        blank, shared = Line(""), self.names.own("shared")
        lines = [line for routine in self._needed for line in (blank, blank, *routine.lines)]
        lines += [blank] * (2 if lines else 1) + _trimmed(script)
        if any(shared in _CODE_WORD.findall(line.text) for line in lines):
            lines[:0] = [blank, Line(f"{shared} = {self.names.helper('Shared')}()")]
        if self._is_alone and self.draws and _trimmed(script):
            depth = bool(self.file.main)
            lines += [blank] * (not depth) + [
                Line(f"{self.names.module('matplotlib.pyplot', 'plt')}.show()", depth=depth)
            ]
        if release:
            lines[:0] = [blank, Line(f"{self.names.helper('release')}({quoted(release)})")]
        imports = _trimmed(self.names.imports({word for line in lines for word in _CODE_WORD.findall(line.text)}))
        # The title keeps comments off the first two lines, where Python would look for an encoding in them.
        title = re.sub(r"coding(?=[:=])", "coding ", quoted(f"Ported from {self.file.name}."))
        lines[:0] = [Line(f'""{title}""'), *[blank] * bool(imports), *imports]
        rows = [(text, line.place) for line in lines for text in laid_out(line)]
        problems = sorted({problem for line in lines for problem in line.problems})
        return Port("".join(f"{text}\n" for text, _ in rows), [place for _, place in rows], problems)


def _trimmed(lines: list[Line]) -> list[Line]:
    filled = [k for k, line in enumerate(lines) if line.text or line.remark]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def translate(source: str, name: str = "script.m", folder: Path | None = None, release: str | None = None) -> Port:
    """Translate MATLAB source; functions and scripts that it calls are looked for in `folder`.

    Examples
    --------
    >>> print(translate("for k = 1:3, y = 2*k; end").source)
    \"\"\"Ported from script.m.\"\"\"
    <BLANKLINE>
    for k in range(1, 4):
        y = 2 * k
    """
    return Program(SourceFile.parsed(source, name), Folder(folder)).port(release, alone=True)
