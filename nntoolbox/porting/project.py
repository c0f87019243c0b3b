"""`port_folder`: the files of a folder as modules that import each other."""

import contextlib
from pathlib import Path

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.releases import find_release
from nntoolbox.porting.module_names import module_name
from nntoolbox.porting.pipeline import TIME_LIMIT, CheckedPort, WatchedScript, port, why_it_cannot_run
from nntoolbox.porting.project_module import Member, ProjectModule
from nntoolbox.porting.report import Report, report_on
from nntoolbox.porting.watching import Spots
from nntoolbox.porting.writing.module import Choices
from nntoolbox.translator.emit.context import TooMuch
from nntoolbox.translator.emit.module import Module, Port
from nntoolbox.translator.running import File
from nntoolbox.translator.syntax.files import Folder, SourceFile


def port_folder(
    folder: File, *, release: str | None = None, encoding: str | None = None, time_limit: float = TIME_LIMIT
) -> dict[str, CheckedPort]:
    """Turn each MATLAB file in a folder into a plain Python module, which imports the functions that it calls.

    A function is written once, for the data of all the scripts that call it, and is checked with each of them. One that
    no script runs is written in exact form. A function that is called from a subfolder gets a module too.

    Parameters
    ----------
    folder : path
    release, encoding : str, optional
        As for `port`.
    time_limit : float, default 60
        The seconds that the runs of each script share.

    Returns
    -------
    dict
        Each module by the name of its file, such as ``"lab.py"``. They belong in one folder.
    """
    if release:
        find_release(release)
    sources = _Sources(Path(folder).absolute(), encoding)
    ports: dict[str, CheckedPort] = {}
    for group in sources.groups():
        # Files that are too large for one program are ported one by one.
        with contextlib.suppress(TooMuch):
            ports |= _Project(group, sources, release, time_limit).ports() if len(group) > 1 else {}
        for source in group:
            if source.module not in ports:
                ports[source.module] = port(source.path, release=release, encoding=encoding, time_limit=time_limit)
    return {f"{module}.py": made for module, made in sorted(ports.items())}


def sources_in(folder: Path) -> list[Path]:
    if not (paths := sorted(path for path in folder.iterdir() if path.suffix in (".m", ".mlx") and path.is_file())):
        raise ArgumentError(f"There are no .m files in {folder}.")
    return paths


class _View(Folder):
    """A folder as one script sees it, with its own path. All views share one parse of each file."""

    def __init__(self, whole: Folder) -> None:
        super().__init__(whole.path, whole.encoding)
        self._whole = whole

    def open(self, path: Path) -> SourceFile:
        self.files[path] = self._whole.open(path)
        return self.files[path]


class _Source:
    """A file, with its literal port and what that reaches."""

    def __init__(self, path: Path, whole: Folder, module: str) -> None:
        self.path, self.module, self.view = path, module, _View(whole)
        self.file = self.view.open(path)
        translation = Module(self.file, self.view)
        self.literal, self.called = translation.port(alone=True), translation.called
        self.needs = {function.file for function in translation.needed} - {self.file}


class _Sources:
    """The files of a folder, and those elsewhere whose functions they call."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        self.folder, self.modules = Folder(path, encoding), set[str]()
        self._all: dict[SourceFile, _Source] = {}
        for found in sources_in(path):
            self._add(found)
        while needed := {file for source in self._all.values() for file in source.needs} - self._all.keys():
            self._add(next(found for found, file in self.folder.files.items() if file in needed))

    def _add(self, path: Path) -> None:
        source = _Source(path, self.folder, self.new_module(path))
        self._all[source.file] = source

    def new_module(self, path: Path) -> str:
        self.modules.add(name := module_name(path, self.modules))
        return name

    def groups(self) -> list[list[_Source]]:
        """The files, parted so that no function is called from two groups."""
        groups: list[set[SourceFile]] = []
        for source in self._all.values():
            own = {source.file, *source.needs}
            joined = own.union(*(group for group in groups if group & own))
            groups = [*(group for group in groups if not group & own), joined]
        return [[source for file, source in self._all.items() if file in group] for group in groups]


class _Project:
    """Files that share functions."""

    def __init__(self, group: list[_Source], sources: _Sources, release: str | None, time_limit: float) -> None:
        self._folder, self._release = Folder(sources.folder.path, sources.folder.encoding), release
        self._folder.files = sources.folder.files
        self._spots, self._choices = Spots(), Choices({}, set(), set())
        self._sources: dict[Member, _Source] = {}
        self._reports: dict[Member, Report] = {}
        for source in group:
            member = Member(source.file, source.module, source.module, source.called)
            if not source.file.main and any(source.file in other.needs for other in group):
                member.home = sources.new_module(source.path.with_name(f"{source.path.stem}_functions.m"))
            self._sources[member] = source
            if source.path.parent == self._folder.path and not why_it_cannot_run(source.file, source.literal):
                member.script = WatchedScript(source.file, source.view, release, time_limit, self._spots)
                member.is_plain = True

    def ports(self) -> dict[str, CheckedPort]:
        # What one script's check changes in a function, the others must be checked with.
        state = None
        while state != (state := self._state()):
            for member in self._sources:
                self._check(member)
        modules = self._module(next(iter(self._sources))).modules(self._release)
        return {
            name: CheckedPort(made.source, made.places, made.problems, self._report(member, name, made))
            for member in self._sources
            for name, made in modules.items()
            if name in (member.module, member.home)
        }

    def _state(self) -> object:
        return [choice.copy() for choice in self._choices], [member.is_plain for member in self._sources]

    def _module(self, member: Member) -> ProjectModule:
        return ProjectModule(member.file, list(self._sources), self._folder, self._spots, self._choices)

    def _check(self, member: Member) -> None:
        if member.script and (member.is_plain or member not in self._reports):
            made = member.script.plainest_port(
                self._sources[member].literal, self._choices, lambda: self._module(member)
            )
            self._reports[member], member.is_plain = made.report, made.report.is_checked

    def _report(self, member: Member, module: str, made: Port) -> Report:
        """A module is checked by its own run, or else by the runs that call its functions."""
        own = self._reports.get(member) if module == member.module else None
        callers = [
            script for caller in self._sources
            if caller.is_plain and (script := caller.script)
            and any(map(script.observations.has_run, member.file.functions.values()))
        ]  # fmt: skip
        has_only_functions = member.file.main or module != member.module
        if own and (own.is_checked or not (callers and has_only_functions)):
            return own
        if not (callers and has_only_functions):
            is_broken = any(problem.fatal for problem in self._sources[member].literal.problems)
            reason = "it has a syntax error" if is_broken else "no checked script runs it"
            return report_on(made, member.file, None, reason)
        runs = [caller.ran() for caller in callers]
        ran = {place: any(other.get(place) for other in runs) for run in runs for place in run}
        return report_on(made, member.file, ran, f"through {', '.join(caller.source.name for caller in callers)}")
