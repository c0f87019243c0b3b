"""Finding files, and every access to the disk. Names written on Windows work: backslashes, and the wrong case."""

import codecs
import fnmatch
import io
import itertools
import locale
import os
import re
import stat
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, UnknownNameError, suggestion
from nntoolbox.core.messages import warn
from nntoolbox.core.replacing import TEMPORARY_NAME, append_to_file, replace_file
from nntoolbox.core.workspace import current
from nntoolbox.matlab.files.elsewhere import Project, is_absolute, stand_in
from nntoolbox.matlab.values import to_text
from nntoolbox.plain.calls import Call, PlainForm
from nntoolbox.plain.expressions import NotPlain
from nntoolbox.plain.folders import os_query
from nntoolbox.plain.seen import Held

_CODE_PAGES = (
    "gb18030",
    "big5hkscs",
    "cp932",
    "cp949",
    "cp874",
    "koi8-r",
    *(f"cp{page}" for page in range(1250, 1259)),
)
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", *_CODE_PAGES)
# Digits and punctuation end a word. What is left can be part of a character of several bytes.
_WORD_ENDS = bytes.maketrans(bytes(range(1, 64)), b" " * 63)


def opened(path: Path, mode: str = "r") -> io.FileIO:
    return io.FileIO(path, mode)


def read_bytes(path: Path, count: int = -1) -> bytes:
    with opened(path) as file:
        return file.read(count)


def last_bytes(path: Path, count: int) -> bytes:
    with opened(path) as file:
        file.seek(max(file.seek(0, os.SEEK_END) - count, 0))
        return file.read(count)


def status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except (OSError, ValueError):
        return None


def is_file(path: Path) -> bool:
    return bool((found := status(path)) and stat.S_ISREG(found.st_mode))


def is_folder(path: Path) -> bool:
    return bool((found := status(path)) and stat.S_ISDIR(found.st_mode))


def entries(folder: Path) -> list[str]:
    return sorted(itertools.filterfalse(TEMPORARY_NAME.fullmatch, os.listdir(folder))) if is_folder(folder) else []


def write(path: Path, content: bytes, appending: bool = False) -> None:
    """Replace a file or add to it, in such a way that a failure leaves it as it was."""
    if appending:
        append_to_file(path, content)
    else:
        replace_file(path, [content])


def make_folder(path: Path) -> None:
    path.mkdir(parents=True, exist_ok=True)
    current()[Project].add(path)


def remove(path: Path) -> None:
    path.unlink()


def back_up(path: Path) -> Path:
    """Copy a file to a name that nothing has yet."""
    names = (path.with_name(f"{path.name}.bak{number or ''}") for number in itertools.count())
    taken = {name.lower() for name in entries(path.parent)}
    backup = next(name for name in names if name.name.lower() not in taken)
    write(backup, read_bytes(path))
    return backup


def encoding_of(content: bytes) -> str:
    """The encoding of a text, judged by its words that are not ASCII, since code and numbers only mislead."""
    if content.isascii():
        return "utf-8"
    import chardet

    # UTF-16 and UTF-32, which have zero bytes, have no words in ASCII.
    words = [content] if b"\0" in content else content.translate(_WORD_ENDS).split()
    sample = b"".join(word + b"    " for word in words if not word.isascii())
    return chardet.detect(sample, include_encodings=_ENCODINGS)["encoding"] or "utf-8"


def named_encoding(function: str, name: Any) -> str:
    """Python's name for an encoding that the user chose, or empty text for none."""
    text = to_text(name, f"{function}: the encoding")
    try:
        return text and codecs.lookup(locale.getencoding() if text == "system" else text).name
    except LookupError:
        raise UnknownNameError(f"{function}: there is no encoding {text!r}. Try UTF-8, windows-1251 or GBK.") from None


def read_text(path: Path, encoding: str = "") -> str:
    content = read_bytes(path)
    return content.decode(encoding or encoding_of(content), errors="replace").removeprefix("\ufeff")


def spelling(name: Any, function: str) -> str:
    text = os.fspath(name) if isinstance(name, os.PathLike) else to_text(name, f"{function}: the file name")
    return str(text).replace("\\", "/")


def resolved(name: Any, function: str) -> Path:
    """The path as it is spelt on the disk, as far as it exists."""
    found = Path()
    for part in Path(os.path.expanduser(spelling(name, function))).parts:
        others = [] if status(found / part) else [x for x in entries(found) if x.lower() == part.lower()]
        if len(others) > 1:
            raise ArgumentError(f"{function}: {part!r} could be {' or '.join(others)}. Write it in its own case.")
        found /= others[0] if others else part
    return found


def named(name: Any, function: str) -> Path:
    """As `resolved`, but an empty name is not taken for the current folder."""
    if not spelling(name, function):
        raise ArgumentError(f"{function}: the file name is empty.")
    return resolved(name, function)


def _search_here(name: Any, function: str, suffixes: Sequence[str]) -> Path | None:
    text = spelling(name, function)
    places = (
        resolved(str(folder / (text + end)), function) for folder in (Path(), *current().path) for end in suffixes
    )
    return next(filter(is_file, places), None)


def is_foreign(name: Any, *_: Any) -> bool:
    """Whether a path is absolute and not even its folder is here, so that it must be another computer's."""
    return is_absolute(spelling(name, "The path")) and not is_folder(resolved(name, "The path").parent)


def unless_foreign(form: PlainForm) -> PlainForm:
    """For a function that `is_foreign` studies. Python's own would not find what stands in."""

    def plain(given: Call) -> Any:
        if True in given.watched:
            raise NotPlain
        return form(given)

    return plain


def search(name: Any, function: str, suffixes: Sequence[str] = ("",)) -> Path | None:
    """The file of this name, with the first suffix that fits: here, on the path, or standing in for a foreign one."""
    if (found := _search_here(name, function, suffixes)) or not is_foreign(name):
        return found
    return stand_in(spelling(name, function), function, is_file, suffixes)


def to_folder(name: Any, function: str) -> Path:
    """A folder to look into, or the project's that stands in for it. It may not exist."""
    path = resolved(name, function)
    return path if status(path) else stand_in(spelling(name, function), function, is_folder) or path


def to_list(name: Any, function: str) -> Path:
    """As `to_folder`, for a file, a folder or a name with ``*``."""
    path, text = named(name, function), spelling(name, function)
    if "*" not in text:
        return path if status(path) else stand_in(text, function, lambda x: bool(status(x))) or path
    folder = text[: text.rfind("/", 0, text.index("*")) + 1]
    return path if not is_absolute(folder) else resolved(to_folder(folder, function) / text[len(folder) :], function)


def to_read(name: Any, function: str, suffixes: Sequence[str] = ("",), *, changing: bool = False) -> Path:
    """A file that exists. One that the caller may be `changing` is never a stand-in."""
    if (found := _search_here(name, function, suffixes)) and changing:
        current()[Project].check_change(found, function)
    if found := found or (None if changing else stand_in(spelling(name, function), function, is_file, suffixes)):
        return found
    wanted = resolved(name, function)
    if not is_folder(wanted.parent) and (nearby := _search_here(wanted.name, function, suffixes)):
        hint = f" Its folder does not exist, but {str(nearby)!r} is here: use that name."
    else:
        hint = suggestion(wanted.name, (x for x in entries(wanted.parent) if not x.endswith(".m")))
    raise FileNotFoundError(f"{function}: there is no file {str(name)!r}.{hint}")


def to_write(name: Any, function: str, default_suffix: str = "", *, adding: bool = False) -> Path:
    """Where to write. A file whose name is in another case is never replaced, but it is added to, as it is read."""
    wanted = Path(spelling(name, function))
    folder = resolved(str(wanted.parent), function)
    if not wanted.name:
        raise ArgumentError(f"{function}: the file name is empty.")
    if not is_folder(folder):
        raise FileNotFoundError(f"{function}: cannot write {str(name)!r}, because its folder does not exist.")
    path = folder / (wanted.name + ("" if wanted.suffix else default_suffix))
    path = resolved(path, function) if adding else path
    current()[Project].check_change(path, function)
    current()[Project].add(path)
    return path


def _is_there(name: Any, function: str, fits: Callable[[Path], bool]) -> bool:
    text = spelling(name, function)
    return bool(text and (fits(resolved(name, function)) or (is_foreign(name) and stand_in(text, function, fits))))


@base_function("tf", plain=unless_foreign(os_query("path.isfile", Held.NUMBER)), study=is_foreign)
def isfile(name: Any) -> bool:
    """Whether this is the name of a file."""
    return _is_there(name, "isfile", is_file)


@base_function("tf", plain=unless_foreign(os_query("path.isdir", Held.NUMBER)), study=is_foreign)
def isfolder(name: Any) -> bool:
    """Whether this is the name of a folder."""
    return _is_there(name, "isfolder", is_folder)


isdir = alias("isdir", isfolder)


def matching(pattern: Path, ignore_case: bool) -> list[Path]:
    """The entries that fit a name in which only ``*`` is special."""
    expression = fnmatch.translate(re.sub(r"[\[?]", r"[\g<0>]", pattern.name))
    matches = re.compile(expression, re.IGNORECASE if ignore_case else 0).match
    return [pattern.parent / name for name in entries(pattern.parent) if matches(name)]


def delete_file(name: Any) -> None:
    """Remove the files that fit a name. Its case must be right, since a wrong guess would lose a file."""
    wanted = Path(spelling(name, "delete"))
    files = [x for x in matching(resolved(str(wanted.parent), "delete") / wanted.name, False) if is_file(x)]
    if not files and "*" not in wanted.name:
        warn(f"delete: there is no file {str(name)!r}.", "MATLAB:DELETE:FileNotFound")
    for file in files:
        current()[Project].check_change(file, "delete")
    for file in files:
        remove(file)
