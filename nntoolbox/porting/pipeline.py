"""`port`: watch a run, write plain Python, check it, and report."""

import time
from dataclasses import dataclass

from nntoolbox.core.releases import find_release
from nntoolbox.plain.expressions import (
    NotPlain,
)
from nntoolbox.porting.blame import take_more_care
from nntoolbox.porting.comparing import first_fault
from nntoolbox.porting.report import Report, report_on
from nntoolbox.porting.trial import Outcome, Trial, run_trial
from nntoolbox.porting.watching import Observations, WatchedModule
from nntoolbox.porting.writing.module import Choices, PlainModule
from nntoolbox.translator.emit.module import Module, Port
from nntoolbox.translator.running import File, opened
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
_FIRST_SHARE, _SECOND_SHARE = 0.1, 0.2  # of the time limit, for the script as it is and then with short trainings
_FEW_EPOCHS = 3


@dataclass
class CheckedPort(Port):
    report: Report


def port(
    file: File, *, release: str | None = None, encoding: str | None = None, time_limit: float = TIME_LIMIT
) -> CheckedPort:
    """Turn a MATLAB file, and the files beside it that it calls, into plain Python that is checked to agree.

    The script and its port are run in processes of their own, with no screen or input, and change no file.

    Parameters
    ----------
    file : path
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
    if any(problem.fatal for problem in literal.problems) or (source.main and source.main.parameters):
        reason = "it has a syntax error" if literal.problems else "it needs arguments"
        return _checked(literal, report_on(literal, source, None, reason))
    return _Porting(source, folder, release, time_limit).result(literal)


def _checked(made: Port, report: Report) -> CheckedPort:
    return CheckedPort(made.source, made.places, made.problems, report)


class _Porting:
    def __init__(self, source: SourceFile, folder: Folder, release: str | None, time_limit: float) -> None:
        self._source, self._folder, self._release = source, folder, release
        self._deadline = time.monotonic() + time_limit
        watched = WatchedModule(source, folder)
        assert folder.path is not None
        self._trial = Trial(watched.port().source, folder.path, True, _FIRST_SHARE * time_limit, release)
        self._script = run_trial(self._trial)
        if self._script.ending == "ran out of time":
            self._trial = self._trial._replace(seconds=_SECOND_SHARE * time_limit, most_epochs=_FEW_EPOCHS)
            self._script = run_trial(self._trial)
        self._observations = Observations(watched.spots, self._script.observer, self._script.ending == "finished")
        self._choices = Choices({}, set(), set())
        self.faults: list[str] = []

    def result(self, literal: Port) -> CheckedPort:
        """The plainest port that agrees or, failing that, the literal one."""
        reason = "there was no time to check a plain port"
        outcomes: dict[str, Outcome] = {}  # More care often changes nothing in a statement.
        while (seconds := self._deadline - time.monotonic()) > self._script.seconds:
            module = PlainModule(self._source, self._folder, self._observations, self._choices)
            try:
                made, tried = module.written(self._release), module.written(self._release, for_trial=True)
            except NotPlain:
                reason = "it reaches its variables by name, or in a way that has no plain form"
                break
            enough = min(
                seconds, 2 * self._trial.seconds if self._observations.is_complete else self._script.seconds + 1
            )
            if tried.source not in outcomes:
                outcomes[tried.source] = run_trial(
                    self._trial._replace(source=tried.source, is_exact=False, seconds=enough)
                )
            outcome = outcomes[tried.source]
            fault = first_fault(self._script, outcome, module.probes or {}, module.padded, module.indices)
            if fault is None and (outcome.ending != "ran out of time" or self._script.ending == "ran out of time"):
                return _checked(made, report_on(made, self._source, self._ran(), self._how_far(), self.faults))
            reason = f"a plain port differed in {fault.what}" if fault else reason
            if fault is None or not (
                changed := take_more_care(fault, self._statements(), module, tried, self._choices)
            ):
                break
            self.faults.append(f"{changed[0].place}: {fault.what}")
        return _checked(literal, report_on(literal, self._source, None, reason, self.faults))

    def _statements(self) -> list[Statement]:
        files = dict.fromkeys([self._source, *self._folder.files.values()])
        nodes = (node for file in files for node in walk(*file.body, *file.functions.values()))
        return [node for node in nodes if isinstance(node, Assign | Branches | Loop)]

    def _ran(self) -> dict[Place, bool]:
        return {node.place: self._observations.has_run(node) for node in self._statements()}

    def _how_far(self) -> str:
        cut = f"with trainings cut to {_FEW_EPOCHS} epochs" if self._trial.most_epochs == _FEW_EPOCHS else ""
        ending = {"finished": "", "failed": f"until it failed ({self._script.error})"}.get(
            self._script.ending, f"until it {self._script.ending}"
        )
        return ", ".join(filter(None, [cut, ending]))
