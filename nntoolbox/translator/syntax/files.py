"""Reading MATLAB files, and finding those that one of them calls."""

import itertools
import os
import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from nntoolbox.core.declarations import find
from nntoolbox.core.errors import FileFormatError, UnknownNameError
from nntoolbox.matlab.files.paths import encoding_of
from nntoolbox.translator.syntax.live_scripts import SourceLine, live_lines
from nntoolbox.translator.syntax.other_files import CALLED_SUFFIXES, why_not_folder, why_not_source
from nntoolbox.translator.syntax.parser import parse
from nntoolbox.translator.syntax.tree import Block, Broken, Function, Name, Place, Problem, Remark, Text, walk

MAX_BYTES = 2_000_000

_TOO_LONG = f"The file is over the limit of {MAX_BYTES:,} bytes. Keep data in a file of its own, and load it."
_ASSIGNED = re.compile(r"(?:^|[;,]|\bfor )[ \t]*+(?:(\w++)(?:[({.][^=;\n]{0,80})?|\[([\w ,~]*+)\]) *+=(?!=)", re.M)


def assigned_by(source: str) -> list[str]:
    """The names that some code assigns to. It is not parsed, since it may be only a piece."""
    return [name for match in _ASSIGNED.finditer(source) for name in re.findall(r"\w+", match[1] or match[2])]


@dataclass(eq=False)
class SourceFile:
    """A parsed file: the statements of a script, if it is one, and its functions."""

    name: str
    lines: list[str]
    body: Block
    functions: dict[str, Function] = field(default_factory=dict)
    refusal: str = ""  # why it is not a script or function at all
    path: Path | None = None  # absolute

    @classmethod
    def parsed(cls, source: str, name: str, variables: frozenset[str] = frozenset()) -> "SourceFile":
        lines = re.split(r"\r\n?|\n", source)
        if len(source) > MAX_BYTES:
            return cls.refused(name, _TOO_LONG)
        made = cls(name, lines, [])
        for statement in parse("\n".join(lines), name, variables):
            if isinstance(statement, Function):
                made._add(statement)
            else:
                made.body.append(statement)
        return made

    @classmethod
    def refused(cls, name: str, message: str) -> "SourceFile":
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
    def stem(self) -> str:
        return re.sub(r"\.(m|mlx)$", "", self.name)

    @property
    def main(self) -> Function | None:
        """The first function of a function file; None for a script."""
        is_script = any(not isinstance(statement, Remark) for statement in self.body)
        return None if is_script else next(iter(self.functions.values()), None)

    @cached_property
    def function_names(self) -> set[str]:
        """Those of nested functions too."""
        return {node.name for node in walk(*self.functions.values()) if isinstance(node, Function)}

    @cached_property
    def workspaces(self) -> frozenset[str]:
        """Which of "base" and "caller" it may reach with ``evalin`` or ``assignin``."""
        code = (line for line in self.lines if not line.lstrip().startswith("%"))
        found = re.findall(r"""\b(?:evalin|assignin)\b(?:[ (]+['"]*(base)\b)?""", "\n".join(code))
        return frozenset(name or "caller" for name in found)

    @cached_property
    def named_in_text(self) -> set[str]:
        """What its texts assign to, and the texts that are one name."""
        texts = [node.value for node in walk(*self.body, *self.functions.values()) if isinstance(node, Text)]
        return {*filter(str.isidentifier, texts), *assigned_by("\n".join(texts))}

    @cached_property
    def saved_names(self) -> set[str]:
        """The variables that it may write into a MAT-file."""
        nodes = list(walk(*self.body, *self.functions.values()))
        if not any(isinstance(node, Name) and node.name == "save" for node in nodes):
            return set()
        has_fields = any(isinstance(node, Text) and node.value == "-struct" for node in nodes)
        return {*assigned_by("\n".join(self.lines)), *(self.named_in_text if has_fields else ())}

    @cached_property
    def faults(self) -> list[Problem]:
        """What would make MATLAB refuse the whole file."""
        nodes = walk(*self.body, *self.functions.values())
        return [node.problem for node in nodes if isinstance(node, Broken) and node.problem.fatal]


def read(path: Path, encoding: str | None = None) -> SourceFile:
    """Parse a file, in the given encoding or else in the one that chardet finds."""
    try:
        source = _read_live(path) if path.suffix.lower() == ".mlx" else _read_plain(path, encoding)
        return replace(source, path=Path(os.path.abspath(path)))
    except FileFormatError as error:
        return replace(SourceFile.refused(path.name, str(error)), refusal=str(error))


def _read_plain(path: Path, encoding: str | None) -> SourceFile:
    if path.is_dir():
        raise FileFormatError(why_not_folder(path))
    with path.open("rb") as stream:
        content = stream.read(MAX_BYTES + 1)
    if reason := why_not_source(path, content):
        raise FileFormatError(reason)
    if len(content) > MAX_BYTES:
        return SourceFile.refused(path.name, _TOO_LONG)
    try:
        return SourceFile.parsed(content.decode(encoding or encoding_of(content), errors="replace"), path.name)
    except LookupError:
        raise UnknownNameError(f"There is no encoding {encoding!r}. Try utf-8, cp1251 or gbk.") from None


def _read_live(path: Path) -> SourceFile:
    """As in MATLAB's editor, only the lines of code are numbered."""
    lines = live_lines(path) or [SourceLine("")]
    made = SourceFile.parsed("\n".join(line.text for line in lines), path.name)
    numbers = [0, *itertools.accumulate(int(line.is_code) for line in lines)]

    def renumbered(place: Place) -> Place:
        return place._replace(line=numbers[min(place.line, len(lines))] or 1)

    for node in set(walk(*made.body, *made.functions.values())):
        node.place = renumbered(node.place)
        if isinstance(node, Broken):
            node.problem = node.problem._replace(place=renumbered(node.problem.place))
    return replace(made, lines=[line.text for line in lines if line.is_code])


class Folder:
    """The files that a script can call: those beside it, and in the folders that it adds to the path."""

    def __init__(self, path: Path | None, encoding: str | None = None) -> None:
        self.path, self.encoding = path, encoding
        self.files: dict[Path, SourceFile] = {}
        self._paths: dict[str, Path] = {}
        if path:
            self.add(path)

    def add(self, folder: Path, deep: bool = False) -> None:
        """As in MATLAB, a Live Script hides a .m file. What cannot be run here is found last, to say why."""
        order = [".mlx", ".m", *sorted(CALLED_SUFFIXES)]
        for pattern in ("*.*", "*/*.*", "*/*/*.*") if deep else ("*.*", "private/*.*"):
            paths = (path for path in folder.glob(pattern) if path.suffix in order and path.is_file())
            for path in sorted(paths, key=lambda path: (order.index(path.suffix), path)):
                if path.suffix in (".mlx", ".m") or not find(path.stem):
                    self._paths.setdefault(path.stem, path)
        for path in folder.glob("[+@]*/"):
            if not find(path.name[1:]):
                self._paths.setdefault(path.name[1:], path)

    def names_in_subfolders(self) -> set[str]:
        """Those that would call another file, or one at all, from some folder below."""
        paths = (path for pattern in ("*/*.*", "*/*/*.*") for path in (self.path.glob(pattern) if self.path else ()))
        callable_ = (path for path in paths if path.suffix in (".m", ".mlx") and path.parent.name != "private")
        return {path.stem for path in callable_ if self._paths.get(path.stem) != path}

    def named(self, path: Path) -> str:
        """A name that calls this very file, and that no variable can hide."""
        self._paths[name := f"./{path.name.removesuffix('.m')}"] = path
        return name

    def prefer(self, path: Path) -> None:
        self._paths[path.stem] = path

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
