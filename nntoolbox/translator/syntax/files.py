"""Reading MATLAB files, and finding those that one of them calls."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from nntoolbox.core.errors import UnknownNameError
from nntoolbox.matlab.files.paths import encoding_of
from nntoolbox.translator.syntax.parser import parse
from nntoolbox.translator.syntax.tree import Block, Broken, Function, Place, Problem, Remark, walk

MAX_BYTES = 2_000_000


@dataclass(eq=False)
class SourceFile:
    """A parsed file: the statements of a script, if it is one, and its functions."""

    name: str
    lines: list[str]
    body: Block
    functions: dict[str, Function] = field(default_factory=dict)

    @classmethod
    def parsed(cls, source: str, name: str, variables: frozenset[str] = frozenset()) -> "SourceFile":
        lines = re.split(r"\r\n?|\n", source)
        if len(source) > MAX_BYTES:
            return cls.refused(name)
        made = cls(name, lines, [])
        for statement in parse("\n".join(lines), name, variables):
            if isinstance(statement, Function):
                made._add(statement)
            else:
                made.body.append(statement)
        return made

    @classmethod
    def refused(cls, name: str) -> "SourceFile":
        message = f"The file is over the limit of {MAX_BYTES:,} bytes. Keep data in a file of its own, and load it."
        return cls(name, [""], [Broken(Place(name, 1, 1), Problem(Place(name, 1, 1), message, fatal=True))])

    def _add(self, function: Function) -> None:
        """A function takes with it the comments that stand above it."""
        first = len(self.body)
        while first and isinstance(self.body[first - 1], Remark):
            first -= 1
        function.comments[:0] = [r.text for r in self.body[first:] if isinstance(r, Remark) and r.text is not None]
        del self.body[first:]
        self.functions.setdefault(function.name, function)

    @property
    def main(self) -> Function | None:
        """The first function of a function file; None for a script."""
        is_script = any(not isinstance(statement, Remark) for statement in self.body)
        return None if is_script else next(iter(self.functions.values()), None)

    @cached_property
    def faults(self) -> list[Problem]:
        """What would make MATLAB refuse the whole file."""
        nodes = walk(*self.body, *self.functions.values())
        return [node.problem for node in nodes if isinstance(node, Broken) and node.problem.fatal]


def read(path: Path, encoding: str | None = None) -> SourceFile:
    """Parse a file, in the given encoding or else in the one that chardet finds."""
    with path.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        return SourceFile.refused(path.name)
    try:
        return SourceFile.parsed(content.decode(encoding or encoding_of(content), errors="replace"), path.name)
    except LookupError:
        raise UnknownNameError(f"There is no encoding {encoding!r}. Try utf-8, cp1251 or gbk.") from None


class Folder:
    """The files that a script can call: those beside it, and in the folders that it adds to the path."""

    def __init__(self, path: Path | None, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.files: dict[Path, SourceFile] = {}
        self._paths: dict[str, Path] = {}
        if path:
            self.add(path)

    def add(self, folder: Path, deep: bool = False) -> None:
        for pattern in ("*.m", "*/*.m", "*/*/*.m") if deep else ("*.m", "private/*.m"):
            for path in sorted(folder.glob(pattern)):
                if path.is_file():
                    self._paths.setdefault(path.stem, path)

    def has(self, name: str) -> bool:
        return name in self._paths

    def spelling(self, name: str) -> str | None:
        """The name of a file that differs from this one in letter case at most."""
        return next((stem for stem in self._paths if stem.lower() == name.lower()), None)

    def find(self, name: str) -> SourceFile | None:
        return self.open(self._paths[name]) if name in self._paths else None

    def open(self, path: Path) -> SourceFile:
        if path not in self.files:
            self.files[path] = read(path, self.encoding)
        return self.files[path]
