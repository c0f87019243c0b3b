"""`port`: watch a run, write plain Python, check it, and report."""

import ast
import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from nntoolbox.core.releases import find_release
from nntoolbox.plain.expressions import (
    NotPlain,
)
from nntoolbox.porting.blame import identity, take_more_care
from nntoolbox.porting.comparing import Fault, Leeway, first_fault, went_as_far
from nntoolbox.porting.cutting import cuts_for, running_loops
from nntoolbox.porting.report import Report, report_on
from nntoolbox.porting.trial import Outcome, Trial, run_trial
from nntoolbox.porting.watching import Observations, Spots, WatchedModule
from nntoolbox.porting.writing.module import Choices, PlainModule
from nntoolbox.translator.emit.module import Module, Port
from nntoolbox.translator.running import Files, opened
from nntoolbox.translator.syntax.files import Folder, SourceFile
from nntoolbox.translator.syntax.tree import (
    Assign,
    Branches,
    Loop,
    Place,
    Statement,
    walk,
)

TIME_LIMIT = 60.0
_SHORT_SHARE, _LONG_SHARE = 0.1, 0.2  # of the time limit, for a run with whole trainings and for any other
_FEW_EPOCHS, _FEW_TRIALS = 3, 3


@dataclass
class CheckedPort(Port):
    report: Report


def port(
    file: Files, *, release: str | None = None, encoding: str | None = None, time_limit: float = TIME_LIMIT
) -> CheckedPort:
    """Turn a MATLAB file, and the files beside it that it calls, into plain Python that is checked to agree.

    The script and its port are run in processes of their own, with no screen or input, and change no file.

    Parameters
    ----------
    file : path, or list of paths
        A ``.m`` or ``.mlx`` file. The MAT-files and scripts that are listed before it are loaded or run first.
    release : str, optional
        The MATLAB release to behave as, such as ``"R13"``. The port selects it when it starts.
    encoding : str, optional
        By default it is detected.
    time_limit : float, default 60
        The seconds that all the runs share. What they do not reach stays in exact form.

    Returns
    -------
    CheckedPort
        Its `source` is the Python, its `report` says what was checked, and its `problems` what could not be ported.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "lab.m").write_text("x = [3 1 2]; y = x(2:end);")
    ...     port(pathlib.Path(folder, "lab.m")).source.splitlines()[-1]
    'y = x[1:]'
    """
    if release:
        find_release(release)
    source, folder = opened(file, encoding)
    literal = Module(source, folder).port(release, alone=True)
    if reason := why_it_cannot_run(source, literal):
        return _checked(literal, report_on(literal, source, None, reason))
    script, choices = WatchedScript(source, folder, release, time_limit, Spots()), Choices({}, set(), set())
    return script.plainest_port(literal, choices, lambda: PlainModule(source, folder, script.observations, choices))


def why_it_cannot_run(source: SourceFile, literal: Port) -> str | None:
    if any(problem.fatal for problem in literal.problems):
        return "it has a syntax error"
    return "it needs arguments" if source.main and source.main.parameters else None


def _checked(made: Port, report: Report) -> CheckedPort:
    return CheckedPort(made.source, made.places, made.problems, report)


class WatchedScript:
    """A script's watched run, against which its ports are checked. Its time passes only while it is at work."""

    def __init__(
        self, source: SourceFile, folder: Folder, release: str | None, time_limit: float, spots: Spots
    ) -> None:
        self.source, self._folder, self._release = source, folder, release
        self._seconds_left = time_limit
        self._retries: list[str] = []
        self._outcomes: dict[str, Outcome] = {}  # More care often changes nothing in a statement.
        self._spots = spots
        with self._at_work():
            self._watch(time_limit)
            while self.outcome.ending == "ran out of time" and self._deadline - time.monotonic() > time_limit / 2:
                if not self._watch_with_loops_cut():
                    break

    @contextmanager
    def _at_work(self) -> Iterator[None]:
        self._deadline = time.monotonic() + self._seconds_left
        yield
        self._seconds_left = self._deadline - time.monotonic()

    def _watch(self, time_limit: float) -> None:
        assert self._folder.path is not None
        module = WatchedModule(self.source, self._folder, self._spots, {})
        self._watched = module.port()
        self._trial = Trial(self._watched.source, self._folder.path, True, _LONG_SHARE * time_limit, self._release)
        trains = "train" in module.called
        self.outcome = run_trial(
            self._trial._replace(seconds=_SHORT_SHARE * time_limit) if trains else self._trial, self._deadline
        )
        if trains and self.outcome.ending in ("ran out of time", "was lost"):
            self._trial = self._trial._replace(most_epochs=_FEW_EPOCHS)
            self.outcome = run_trial(self._trial, self._deadline)
        self.observations = Observations(self._spots, self.outcome.observer, self.outcome.ending == "finished", {})

    def _watch_with_loops_cut(self) -> bool:
        """Try again with fewer turns of the loops that the time ran out in, and tell whether that got any further."""
        statements, earlier = self._statements(), self.observations
        cuts = earlier.cuts | cuts_for(running_loops(self.outcome, self._watched, statements), earlier)
        if cuts == earlier.cuts:
            return False
        watched = WatchedModule(self.source, self._folder, self._spots, cuts).port()
        outcome = run_trial(trial := self._trial._replace(source=watched.source), self._deadline)
        observations = Observations(self._spots, outcome.observer, outcome.ending == "finished", cuts)
        gain = sum(map(observations.has_run, statements)) - sum(map(earlier.has_run, statements))
        if gain > 0 or (gain == 0 and outcome.ending == "finished"):
            self._watched, self._trial, self.outcome, self.observations = watched, trial, outcome, observations
        return self.outcome is outcome

    def plainest_port(self, literal: Port, choices: Choices, new_module: Callable[[], PlainModule]) -> CheckedPort:
        """The plainest port that agrees or, failing that, the literal one."""
        with self._at_work():
            found = self._search(choices, new_module)
        if isinstance(found, str):
            return _checked(literal, report_on(literal, self.source, None, found, self._retries))
        return _checked(found, report_on(found, self.source, self.ran(), self._how_far(), self._retries))

    def _search(self, choices: Choices, new_module: Callable[[], PlainModule]) -> Port | str:
        """A port that agrees, or why there is none."""
        if self.outcome.ending == "was lost":
            return "its run crashed, or could not be stopped in time"
        reason, start = "there was no time to check a plain port", choices.copy()
        steps: list[tuple[object, Choices]] = []  # each with the fault that it answered
        while True:
            try:
                found = self._attempt(module := new_module())
            except NotPlain:
                return "it reaches its variables by name, or in a way that has no plain form"
            if found is None:
                return reason
            if isinstance(found, Port):
                return self._with_less_care(start, steps, choices, new_module) or found
            fault, tried = self._with_the_script_s_suspect(*found)
            reason, before = f"a plain port differed in {fault.what}", choices.copy()
            is_hurried = self._deadline - time.monotonic() < _FEW_TRIALS * self.outcome.seconds
            if not (changed := take_more_care(fault, self._statements(), module, tried, choices, is_hurried)):
                return reason
            steps.append((identity(fault, tried), choices.since(before)))
            self._retries.append(f"{changed[0].place}: {fault.what}")

    def _attempt(self, module: PlainModule) -> Port | tuple[Fault, Port] | None:
        """The port if it agrees, or else its first fault in the form that was tried. None if time ran out."""
        made, tried = module.written(self._release), module.written(self._release, for_trial=True)
        if (outcome := self._outcome_of(tried)) is None:
            return None
        probes = module.probes or {}
        if fault := first_fault(self.outcome, outcome, probes, module.padded, _leeway(made, module)):
            return fault, tried
        return made if went_as_far(self.outcome, outcome, probes) else None

    def _with_less_care(
        self,
        start: Choices,
        steps: list[tuple[object, Choices]],
        choices: Choices,
        new_module: Callable[[], PlainModule],
    ) -> Port | None:
        """The port without the steps that left their fault as it was, if that agrees too."""
        helpful = [list(group)[-1][1] for _, group in itertools.groupby(steps, lambda step: step[0])]
        careful = choices.copy()
        choices.become(start, *helpful)
        if len(helpful) < len(steps):
            with suppress(NotPlain):
                if isinstance(found := self._attempt(new_module()), Port):
                    return found
        choices.become(careful)
        return None

    def _with_the_script_s_suspect(self, fault: Fault, tried: Port) -> tuple[Fault, Port]:
        """A statement that fails to print may have no line in the port, so it is given one past the end."""
        if not fault.script_line or not (place := self._watched.places[fault.script_line - 1]):
            return fault, tried
        places = [*tried.places, place]
        ours = places[fault.lines[0] - 1]
        is_earlier = ours is None or place < ours
        lines = (len(places), *fault.lines) if is_earlier else (*fault.lines, len(places))
        return fault._replace(lines=lines), Port(tried.source, places, tried.problems)

    def _outcome_of(self, tried: Port) -> Outcome | None:
        """None if there is no time for it."""
        if tried.source not in self._outcomes:
            left = self._deadline - time.monotonic()
            if left <= self.outcome.seconds:
                return None
            enough = self.outcome.seconds + 1 if self.outcome.ending == "ran out of time" else 2 * self._trial.seconds
            trial = self._trial._replace(source=tried.source, is_exact=False, seconds=min(left, enough))
            self._outcomes[tried.source] = run_trial(trial, self._deadline)
        outcome = self._outcomes[tried.source]
        return None if outcome.ending == "was lost" else outcome

    def _statements(self) -> list[Statement]:
        files = dict.fromkeys([self.source, *self._folder.files.values()])
        nodes = (node for file in files for node in walk(*file.body, *file.functions.values()))
        return [node for node in nodes if isinstance(node, Assign | Branches | Loop)]

    def ran(self) -> dict[Place, bool]:
        return {node.place: self.observations.has_run(node) for node in self._statements()}

    def _how_far(self) -> str:
        ending = self.outcome.ending
        notes = {
            f"with trainings cut to {_FEW_EPOCHS} epochs": self._trial.most_epochs == _FEW_EPOCHS,
            "with long loops cut short": bool(self.observations.cuts),
            "with only the start of its output": self.outcome.printed_more and ending != "ran out of time",
            f"until it failed ({self.outcome.error})": ending == "failed",
            f"until it {ending}": ending not in ("finished", "failed"),
        }
        return ", ".join(note for note, holds in notes.items() if holds)


def _leeway(made: Port, module: PlainModule) -> Leeway:
    nodes = list(ast.walk(ast.parse(made.source)))
    counters = _names_in(node.target for node in nodes if isinstance(node, ast.For))
    subscripts = _names_in(node.slice for node in nodes if isinstance(node, ast.Subscript))
    return Leeway(counters, module.indices & (counters | subscripts), module.item_counters)


def _names_in(parts: Iterable[ast.AST]) -> set[str]:
    return {leaf.id.rstrip("_") for part in parts for leaf in ast.walk(part) if isinstance(leaf, ast.Name)}
