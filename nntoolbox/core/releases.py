"""Everything that differs between MATLAB releases, in one table."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from nntoolbox.core.errors import UnknownNameError
from nntoolbox.core.generators import Generator, ShiftCongruential, SubtractWithBorrow, Twister


class Release(NamedTuple):
    """How one version of the toolbox behaves. The defaults are version 8's."""

    name: str = "R2012b"
    version: int = 8
    generator: type[Generator] = Twister
    adapt_function: str = "adaptwb"
    # The size of a new input or layer; 0 leaves it to configure.
    initial_size: int = 0
    # Changes to the default parameters of every function that has the field, and of single functions.
    defaults: Mapping[str, Any] = {}
    defaults_by_function: Mapping[str, Mapping[str, Any]] = {}
    # Validation stops when the failures reach max_fail plus this many.
    spare_failures: int = 0
    # trainlm adds mu to J'J/N; otherwise to J'J.
    damps_mean_curvature: bool = True
    # trainlm reports norm(J'e); otherwise the norm of the performance's gradient.
    reports_error_projection: bool = False
    # newrb's goal is a sum of squares; otherwise a mean square.
    newrb_sums_squares: bool = False
    # Progress lines are terse, and on unless show is NaN; otherwise showCommandLine turns them on.
    terse_progress: bool = False
    # randn has a generator of its own; otherwise it shares rand's stream.
    normal_generator: type[Generator] | None = None
    # The processing functions that configure removes where they change nothing.
    dropped_when_idle: tuple[str, ...] = ("fixunknowns", "removeconstantrows")
    # patternnet has a softmax output and crossentropy; otherwise a scaled tansig output and mse.
    has_crossentropy: bool = True

    def streams(self, seed: int) -> tuple[Generator, Generator]:
        """New streams for `rand` and for `randn`. A newly started MATLAB has those of seed 0."""
        uniform = self.generator(seed)
        return uniform, self.normal_generator(seed) if self.normal_generator else uniform


_OLD_TRAINLM = {"min_grad": 1e-10, "mem_reduc": 1}

RELEASES = {
    4: Release(
        "R13",
        4,
        SubtractWithBorrow,
        "trains",
        initial_size=1,
        defaults={"epochs": 100, "max_fail": 5},
        defaults_by_function={
            "trainlm": _OLD_TRAINLM,
            "trainbr": _OLD_TRAINLM,
            "traingd": {"min_grad": 1e-10},
            "traingdm": {"min_grad": 1e-10},
            "traingda": {"min_grad": 1e-10},
            "traingdx": {"min_grad": 1e-6},
            "trainrp": {"min_grad": 1e-6},
        },
        spare_failures=1,
        damps_mean_curvature=False,
        reports_error_projection=True,
        newrb_sums_squares=True,
        terse_progress=True,
        normal_generator=ShiftCongruential,
        dropped_when_idle=(),
        has_crossentropy=False,
    ),
    6: Release(
        "R2008b",
        6,
        adapt_function="trains",
        initial_size=1,
        defaults={"trainRatio": 0.6, "valRatio": 0.2, "testRatio": 0.2},
        defaults_by_function={"trainlm": _OLD_TRAINLM, "trainbr": _OLD_TRAINLM},
        damps_mean_curvature=False,
        dropped_when_idle=(),
        has_crossentropy=False,
    ),
    7: Release(
        "R2011b",
        7,
        defaults_by_function={"trainlm": {"min_grad": 1e-5}},
        damps_mean_curvature=False,
        dropped_when_idle=(),
        has_crossentropy=False,
    ),
    8: Release(),
}
RELEASES[9] = RELEASES[8]._replace(name="R2024a", version=9)


def find_release(name: str) -> Release:
    """The toolbox version that came with a MATLAB release such as ``"R13"`` or ``"R2011b"``."""
    text = str(name).strip().lower()
    if text == "default":
        return RELEASES[8]
    if re.fullmatch(r"r?1[234](\.1|\s?sp\d)?", text):
        return RELEASES[4]
    if (dated := re.fullmatch(r"r?(20\d\d[ab])", text)) and dated[1] >= "2006a":
        return RELEASES[6 if dated[1] <= "2010a" else 7 if dated[1] <= "2012a" else 8]
    raise UnknownNameError(f"release: expected R12 to R14, or a name from R2006a on such as 'R2011b'; got {name!r}.")
