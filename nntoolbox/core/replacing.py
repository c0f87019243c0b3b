"""Writing a file so that a failure leaves the old one as it was."""

import errno
import io
import os
from collections.abc import Iterable
from pathlib import Path


def replace_file(path: Path, chunks: Iterable[bytes]) -> None:
    """Write beside the file, and rename once everything is on the disk. A link keeps pointing to it."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.tmp")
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
