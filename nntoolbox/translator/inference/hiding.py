"""The functions that a variable may hide which ``load``, ``eval`` or ``assignin`` makes while the program runs.

Only these are looked up among the variables at each use. Every other call stays a plain one.
"""

import contextlib
import itertools
import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from nntoolbox.core.declarations import find
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab.files.elsewhere import below
from nntoolbox.matlab.files.paths import read_bytes
from nntoolbox.matlab.language.calls import count_required
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import Folder, assigned_by
from nntoolbox.translator.syntax.tree import Brackets, Index, Name, Node, Text, is_symbol, walk

_MOST_ENTRIES, _MOST_READ = 5000, 200  # of a project's files
_HEADING_BYTES = 10_000
_TEXT_FILES = (".txt", ".dat", ".csv", ".data", ".asc")


def used_as_variables(usage: Usage) -> set[str]:
    """The names that stand somewhere as no call of a function could."""
    found, inner = set(), set[Node]()
    for node in usage.subscripted:
        assert isinstance(node.base, Name)
        parts = [] if node in inner else list(walk(*node.arguments))
        nested = {part for index in parts if isinstance(index, Index) for part in walk(index)}
        has_end = any(is_symbol(part, "end") for part in parts if part not in nested)
        is_short = len(node.arguments) < _required(node.base.name)
        if node.braces or has_end or is_short or any(is_symbol(part, ":") for part in node.arguments):
            found.add(node.base.name)
        if node.base.name in found or node.base.name in usage.assigned or not find(node.base.name):
            inner.update(parts)  # In x(min(end, 5)), the end is x's.
    return found | {name for name, count in usage.uncalled.items() if count > 0 and _required(name)}


def _required(name: str) -> int:
    return count_required(declared.function) if (declared := find(name)) else 0


def named_in_data(folder: Folder) -> set[str]:
    """The variables of the project's MAT-files, and those that its text files would be loaded as."""
    from nntoolbox.matfile.loading import variable_names

    names = {path.stem for path in _files(folder, *_TEXT_FILES)}
    for path in itertools.islice(_files(folder, ".mat"), _MOST_READ):
        with contextlib.suppress(ToolboxError, OSError, ImportError):
            names.update(variable_names(path))
    return names


def computes_names(usage: Usage) -> bool:
    """Whether some evaluated text starts with what is not written out, as ``[name ' = 1']`` does."""
    return any(
        not _starts_with_word(arguments[0]) for name, arguments in usage.commands if name == "eval" and arguments
    )


def _starts_with_word(text: Node) -> bool:
    match text:
        case Brackets(rows=[[start, *_]]) | Index(base=Name(name="sprintf" | "strcat"), arguments=[start, *_]):
            return _starts_with_word(start)
    return isinstance(text, Text) and text.value.lstrip()[:1].isalpha()


def named_in_headings(folder: Folder) -> set[str]:
    """The words at the start of the project's tables, after which a script may name a variable for each column."""
    names: set[str] = set()
    for path in itertools.islice(_files(folder, *_TEXT_FILES, ".xlsx"), _MOST_READ):
        with contextlib.suppress(OSError, RuntimeError, zipfile.BadZipFile, zlib.error):
            names.update(re.findall(r"[A-Za-z]\w*", re.sub(r"<[^>]*>?", " ", _start_of(path).decode("latin-1"))))
    return names


def _start_of(path: Path) -> bytes:
    if path.suffix.lower() != ".xlsx":
        return read_bytes(path, _HEADING_BYTES).partition(b"\n")[0]
    with zipfile.ZipFile(path) as workbook:
        parts = {"xl/sharedStrings.xml", "xl/worksheets/sheet1.xml"}.intersection(workbook.namelist())
        return b"> ".join(workbook.open(part).read(_HEADING_BYTES) for part in parts)


def named_in_scripts(folder: Folder) -> set[str]:
    """What the project's scripts assign to."""
    names: set[str] = set()
    for path in itertools.islice(_files(folder, ".m"), _MOST_READ):
        with contextlib.suppress(OSError):
            source = re.sub(r"(?m)^\s*%.*", "", path.read_text("latin-1"))
            names.update(assigned_by(re.split(r"(?m)^\W*function\b", source)[0]))
    return names


def _files(folder: Folder, *suffixes: str) -> Iterator[Path]:
    entries = itertools.islice(below(folder.path), _MOST_ENTRIES) if folder.path else ()
    return (path for path in entries if path.suffix.lower() in suffixes and path.is_file())
