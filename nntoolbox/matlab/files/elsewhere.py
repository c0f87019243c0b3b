"""Absolute paths from another computer, and the project's files that stand in for them when they are read."""

import contextlib
import itertools
import os
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path, PurePosixPath

from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.core.workspace import current

# A folder with more than this is no project, but perhaps a whole disk.
MOST_ENTRIES = 200_000

_ABSOLUTE = re.compile(r"(?:[A-Za-z]:|~)?/")
_MOST_NOTICES = 5  # for one folder, since a loop may read thousands of its files


class Project:
    """All below the folder in which the script started, and below those on its path."""

    def __init__(self) -> None:
        self.start: Path | None = None  # known once the script has left it
        self._indexed: list[Path] = []
        self._next_listing = 0.0
        self._by_name: dict[str, set[Path]] = {}
        self.noticed: dict[PurePosixPath, set[Path]] = defaultdict(set)
        self.guess = ""  # the missing folder that the current one stands in for
        self._made: set[Path] = set()  # while it does
        self.stood_for: dict[Path, PurePosixPath] = {}

    @property
    def roots(self) -> list[Path]:
        return [self.start or Path.cwd(), *current().path]

    def add(self, path: Path) -> None:
        """Take note of what is about to be written."""
        path = Path(os.path.abspath(path))
        if self.guess and not os.path.lexists(path):
            self._made.add(path)
        for each in (path, *path.parents) if self._by_name else ():
            if any(map(each.is_relative_to, self._indexed)):
                self._by_name.setdefault(each.name.lower(), set()).add(each)

    @contextlib.contextmanager
    def visiting(self, folder: Path, missing: str = "") -> Iterator[None]:
        """Be in a folder for a while, perhaps in the place of one that is `missing`."""
        start, guess = self.start, self.guess
        self.start = start or Path.cwd()
        try:
            with contextlib.chdir(folder):
                self.guess = missing if missing and Path.cwd() != self.start else guess
                yield
        finally:
            self.start, self.guess = start, guess

    def check_change(self, path: Path, function: str) -> None:
        """A folder that ``cd`` or ``run`` only guessed at may get new files, but loses none that it had."""
        whole = Path(os.path.abspath(path))
        is_inside = whole.is_relative_to(Path.cwd()) or not path.is_absolute()
        if self.guess and is_inside and whole.is_file() and whole not in self._made:
            raise PermissionError(
                f"{function}: '{path}' is left as it is, because the current folder only stands in for "
                f"'{self.guess}'. Use the name that the folder has on this computer."
            )

    def named(self, names: Sequence[str], fits: Callable[[Path], bool]) -> list[Path]:
        """A loop does not list the folders on every turn, but spends a twentieth of its time on that."""
        start = time.monotonic()
        if self._indexed == self.roots and start < self._next_listing:
            return self._known(names, fits)
        self._indexed, self._by_name = self.roots, {}
        tops = [root for root in self.roots if not any(other in root.parents for other in self._indexed)]
        found = list(itertools.islice(itertools.chain.from_iterable(map(below, tops)), MOST_ENTRIES + 1))
        for path in found if len(found) <= MOST_ENTRIES else ():
            self._by_name.setdefault(path.name.lower(), set()).add(path)
        self._next_listing = start + 20 * (time.monotonic() - start)
        return self._known(names, fits)

    def _known(self, names: Sequence[str], fits: Callable[[Path], bool]) -> list[Path]:
        return sorted(path for name in names for path in self._by_name.get(name, ()) if fits(path))


def below(top: Path) -> Iterator[Path]:
    yield top
    for folder, folders, files in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        yield from map(Path(folder).joinpath, (*folders, *files))


def is_absolute(spelling: str) -> bool:
    """On any system."""
    return bool(_ABSOLUTE.match(spelling))


def _shared_folders(asked: PurePosixPath, path: Path) -> int:
    pairs = zip(reversed(asked.parent.parts), reversed(path.parent.parts), strict=False)
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0].lower() == pair[1].lower(), pairs))


def _is_rival(asked: PurePosixPath, first: PurePosixPath, path: Path) -> bool:
    """A file does not stand in for both train/a.txt and test/a.txt, nor s1/eeg/a.txt for s2/eeg/a.txt too."""
    ours, theirs = ([part.lower() for part in reversed(name.parent.parts)] for name in (asked, first))
    unlike = [depth for depth, pair in enumerate(itertools.zip_longest(ours, theirs)) if pair[0] != pair[1]]
    return len(unlike) == 1 and _shared_folders(asked, path) <= unlike[0] < max(_shared_folders(first, path), 1)


def stand_in(
    spelling: str, function: str, fits: Callable[[Path], bool], suffixes: Sequence[str] = ("",)
) -> Path | None:
    """What the project has with the longest tail in common with a missing absolute path. It is only for reading."""
    project, asked = current()[Project], PurePosixPath(os.path.normpath(spelling).replace("\\", "/"))
    # A path into the project itself is this computer's, and what it names is really missing.
    if not is_absolute(spelling) or any(map(Path(asked).is_relative_to, project.roots)):
        return None
    names = [(asked.name + suffix).lower() for suffix in suffixes]
    ranks = {x: (_shared_folders(asked, x), -names.index(x.name.lower())) for x in project.named(names, fits)}
    if not ranks:
        return None
    highest = max(ranks.values())
    best, *others = (_from_here(path) for path, rank in ranks.items() if rank == highest)
    if others:
        choices = " or ".join(f"'{path}'" for path in (best, *others[:3]))
        raise ArgumentError(f"{function}: there is no '{asked}', and it could be {choices}. Name one of them.")
    whole = Path(os.path.abspath(best))
    if _is_rival(asked, project.stood_for.setdefault(whole, asked), whole):
        return None
    noticed = project.noticed[asked.parent]
    if best not in noticed and len(noticed) < _MOST_NOTICES:
        noticed.add(best)
        more = " More such files in that folder are not reported." * (len(noticed) == _MOST_NOTICES)
        warn(f"There is no '{asked}' on this computer, so '{best}' is used instead.{more}", "nntoolbox:otherComputer")
    return best


def _from_here(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
