"""Scripts that share functions, written as one program and then parted into modules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from nntoolbox.core.declarations import find, matlab_name
from nntoolbox.plain.expressions import NotPlain
from nntoolbox.porting.linking import linked
from nntoolbox.porting.observing import Observer
from nntoolbox.porting.pipeline import WatchedScript
from nntoolbox.porting.watching import OBSERVER, Cuts, Observations, Spots
from nntoolbox.porting.writing.definitions import tidied
from nntoolbox.porting.writing.module import Choices, PlainModule, words_in_fstrings
from nntoolbox.porting.writing.writer import TAKEN, Writer
from nntoolbox.translator.emit.code import Line, indented
from nntoolbox.translator.emit.functions import UserFunction
from nntoolbox.translator.emit.module import Port
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import Function


@dataclass(eq=False)
class Member:
    """A file of a project."""

    file: SourceFile
    module: str
    home: str  # the module of its functions: another one for a script whose functions others need
    called: set[str]  # the library's functions that it reaches
    script: WatchedScript | None = None  # if it can be run
    is_plain: bool = False  # whether its own run is to be written in plain form


class ProjectModule(PlainModule):
    """Every pass writes every member, so a function is written for all its callers, whichever script is on trial.

    What is written for a trial is the script `file` with all the functions. The modules are made of the same lines.
    """

    has_globals = False

    def __init__(self, file: SourceFile, members: list[Member], folder: Folder, spots: Spots, choices: Choices) -> None:
        self._members, self._spots = {member.file: member for member in members}, spots
        super().__init__(file, folder, self._seen_of(file), choices)
        self._scripts: dict[SourceFile, list[Line]] = {}
        self._shown_files: set[SourceFile] | None = None
        self._modules: dict[str, Port] = {}

    def modules(self, release: str | None) -> dict[str, Port]:
        super().written(release)
        return self._modules

    def written(self, release: str | None, for_trial: bool = False) -> Port:
        member = self._members[self.file]
        made = super().written(release, for_trial=True) if for_trial else self.modules(release)[member.module]
        if not member.is_plain:
            raise NotPlain
        if self.probes:
            own = set(map(int, re.findall(rf"{OBSERVER}\.probe\((\d+)", made.source)))
            self.probes = {number: node for number, node in self.probes.items() if number in own}
        return made

    def function(self, name: str, file: SourceFile) -> UserFunction | None:
        """One script's ``addpath`` brings no further file into another's reach."""
        found = super().function(name, file)
        return found if found and found.file in self._members else None

    def _top_level(self) -> list[Line]:
        self._scripts = {}
        for member in sorted(self._members.values(), key=lambda member: not member.is_plain):
            self._work = 0
            with self._as_if_of(member.file):
                self._scripts[member.file] = self._top_level_of(member)
        return []  # `assembled` picks among them.

    def _top_level_of(self, member: Member) -> list[Line]:
        if member.is_plain:
            try:
                return super()._top_level()
            except NotPlain:
                member.is_plain, self.is_settled = False, False
                return []
        main = member.file.main
        if main and main.parameters and (writer := self._writer(member.file, main)):
            self.name_of(writer)
            return []
        usage = self.usage(member.file.body)
        self.names.hidden = TAKEN & {*usage.assigned, *usage.mentioned, *usage.words}
        lines = self._pass(usage, alone=True)
        self.names.hidden = frozenset()
        return lines

    def _globals(self) -> list[Line]:
        return []

    def _writer(self, file: SourceFile, function: Function | None) -> Writer | None:
        if (function or file) not in self._writers:
            self.observations = self._seen_of(function or file)
        return super()._writer(file, function)

    def _seen_of(self, subject: Function | SourceFile) -> Observations:
        """What a script's own run saw, or all the runs that called a function."""
        if isinstance(subject, SourceFile):
            runs = list(filter(None, [self._members[subject].script]))
        else:
            scripts = (member.script for member in self._members.values())
            runs = [script for script in scripts if script and script.observations.has_run(subject)]
        observer = Observer()
        for run in runs:
            for name, notes in vars(run.outcome.observer).items():
                if isinstance(notes, dict) and not name.startswith("_"):
                    setattr(observer, name, _merged(getattr(observer, name), notes))
        has_ended = bool(runs) and all(run.observations.is_complete for run in runs)
        return Observations(self._spots, observer, has_ended, runs[0].observations.cuts if runs else {})

    def _cuts_of_trial(self) -> Cuts:
        return self._seen_of(self.file).cuts

    def assembled(self, script: list[Line], release: str | None, alone: bool) -> Port:
        if self.probes is not None:
            return self._module(self._members[self.file], self._scripts[self.file], None, release)
        modules = {}
        for file, member in self._members.items():
            modules[member.home] = self._module(member, [], {file}, release)
            own = {file} if member.home == member.module else set()
            modules[member.module] = self._module(member, self._scripts[file], own, release)
        functions = [self.defined(writer.file, writer.body.function) for writer in self._lines if writer.body.function]
        homes = {function.name: self._members[function.file].home for function in (*functions, *self.needed)}
        self._modules = linked(modules, homes)
        return Port("".join(made.source for made in self._modules.values()), [], [])

    def _module(self, member: Member, lines: list[Line], files: set[SourceFile] | None, release: str | None) -> Port:
        """Top-level lines after the functions of `files`, or of all files, with only the start that they need."""
        draws = any((declared := find(matlab_name(name))) and declared.draws for name in member.called)
        if lines and draws and self.setup:
            setup = list(map(Line, self.setup))
            lines = [lines[0], *indented(setup), *lines[1:]] if member.file.main else [*setup, Line(""), *lines]
        called, self.called, self._shown_files = self.called, member.called, files
        texts = (line.text for part in (lines, *self.definitions()) for line in part)
        self.names.in_fstrings = frozenset(word for text in texts for word in words_in_fstrings(text))
        with self._as_if_of(member.file):
            made = super().assembled(tidied(lines), release if lines else None, alone=True)
        self.called = called
        return made

    def definitions(self) -> list[list[Line]]:
        written = [(writer.file, lines) for writer, lines in self._lines.items()]
        written += [(function.file, function.lines) for function in self.needed]
        return [lines for file, lines in written if self._shown_files is None or file in self._shown_files]

    @contextmanager
    def _as_if_of(self, file: SourceFile) -> Iterator[None]:
        own, self.file = self.file, file
        try:
            yield
        finally:
            self.file = own


def _merged(first: Any, second: Any) -> Any:
    if not isinstance(first, dict):
        return first | second
    return {**first, **second} | {key: _merged(first[key], second[key]) for key in first.keys() & second.keys()}
