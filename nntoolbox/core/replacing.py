"""Writing a file so that a failure leaves the old one as it was."""

import errno
import filecmp
import io
import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

TEMPORARY_NAME = re.compile(r"\..+\.[0-9a-f]{8}\.tmp")


def _temporary_beside(target: Path) -> Path:
    return target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")


def replace_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write beside the file, and rename once everything is on the disk. A link keeps pointing to it."""
    target = Path(os.path.realpath(path))
    temporary = _temporary_beside(target)
    try:
        exists = target.exists()
        if exists and not (target.is_file() and os.access(target, os.W_OK)):
            raise OSError(errno.EACCES, "It is read-only, or not an ordinary file")
        with temporary.open("xb") as file:
            if exists:
                temporary.chmod(target.stat().st_mode)
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if temporary.exists():
            temporary.unlink()


class OldVersion:
    """A copy of a file that is about to be rewritten in place, because others must see each piece at once."""

    def __init__(self, path: Path) -> None:
        self.target = Path(os.path.realpath(path))
        self._copy, self._identity = _temporary_beside(self.target), self.target.stat()
        try:
            shutil.copy2(self.target, self._copy)
        except BaseException:
            self.discard()
            raise

    def discard(self) -> None:
        self._copy.unlink(missing_ok=True)

    def restore(self) -> Path | None:
        """Put it back, and give the new name of what had been written. Renaming needs no room on the disk."""
        is_in_place = self.target.exists() and os.path.samestat(self._identity, self.target.stat())
        if not (is_in_place and self._copy.exists()) or filecmp.cmp(self._copy, self.target, shallow=False):
            self.discard()
            return None
        partial = self.target.replace(f"{self.target}.partial")
        self._copy.replace(self.target)
        return partial


def write_all(file: io.FileIO, content: bytes) -> None:
    """A disk that fills up takes part of a write without a word, and gives its error only when asked for the rest."""
    rest = memoryview(content)
    try:
        while rest:
            if not (count := file.write(rest)):
                raise OSError(errno.EIO, "Nothing more could be written")
            rest = rest[count:]
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(file.name)) from None


def append_to_file(path: Path, content: bytes) -> None:
    """Add all of the content or none of it, without the cost of copying what is there."""
    if not path.exists():
        replace_file(path, [content])
        return
    with io.FileIO(path, "a") as file:
        length = file.tell()
        try:
            write_all(file, content)
        except BaseException:
            if file.tell() > length:
                file.truncate(length)
            raise
