"""Finding out, while a script is watched for its port, how NumPy would read a file as MATLAB's reader does."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.splitting import split_lines
from nntoolbox.matlab.values import Matrix, is_array, is_char, to_numeric
from nntoolbox.plain.files import Columns, Options, Reader, Source


def source_of(path: Path, name: Any, arguments: Sequence[Any], reader: Reader = "", options: Options = ()) -> Source:
    words = tuple(str(argument) if isinstance(argument, str) else None for argument in arguments)
    if path.is_relative_to(Path.cwd()) and not Path(paths.spelling(name, "port")).is_absolute():
        path = path.relative_to(Path.cwd())  # It was found through addpath, and should be so on another computer too.
    return Source(str(name), path.as_posix(), reader, options, words)


def encoding_option(path: Path) -> Options:
    content = paths.read_bytes(path)
    return () if content.isascii() else (("encoding", paths.encoding_of(content).lower()),)


def _ways(lines: list[str], shape: tuple[int, ...]) -> Iterator[tuple[Options, Columns]]:
    """The options and the columns that may give a matrix of this size, the simplest first."""
    filled = [k for k, line in enumerate(lines) if line.strip()]
    # What stands under the numbers is taken for a comment: a count of lines would cost another file its last row.
    notes = list(itertools.takewhile(lambda k: not re.search(r"\d|(?i:nan)", lines[k]), reversed(filled[1:])))
    marks = [lines[k].split()[0] for k in notes] + [mark for mark in "%" if any(mark in line for line in lines)]
    comments: Options = (("comments", "%" if marks[0].startswith("%") else marks[0]),) if marks else ()
    filled = filled[: len(filled) - len(notes)]
    titles, last = filled[-shape[0]] if len(filled) > shape[0] else 0, lines[filled[-1]]
    for skipped, mark in itertools.product(dict.fromkeys([0, titles]), ["", *(x for x in ",;\t|" if x in last)]):
        options: Options = (*([("delimiter", mark)] if mark else []), *([("skiprows", skipped)] if skipped else []))
        yield (*options, *comments), (None, None)
        width, end = len(last.split(mark or None)), len(last.rstrip().rstrip(mark).split(mark or None))
        if width > shape[1] <= end:
            yield (*options, *comments), (end - shape[1] or None, end - width or None)


def _reads(function: Any, lines: list[str], options: Options, columns: Columns, wanted: Matrix) -> bool:
    with contextlib.suppress(ValueError):
        found = function(lines, ndmin=2, **dict(options))
        return np.array_equal(found[:, slice(*columns)], wanted, equal_nan=True)
    return False


def text_source(path: Path, name: Any, arguments: Sequence[Any], result: Any, gap: float = np.nan) -> Source:
    """A text file, with the first way of NumPy's that gives the same numbers. `gap` is what an empty cell becomes."""
    source = source_of(path, name, arguments)
    if not is_array(result) or is_char(result) or not (wanted := to_numeric(result)).size:
        return source
    lines, encoding = split_lines(paths.read_text(path)), encoding_option(path)
    ways = list(_ways(lines, wanted.shape))
    for options, columns in ways:
        if _reads(np.loadtxt, lines, options, columns, wanted):
            return source._replace(reader="loadtxt", options=options + encoding, columns=columns)
    gaps: Options = (("filling_values", 0),) if gap == 0 else ()
    for way, columns in ways:
        options = (*(("skip_header" if key == "skiprows" else key, value) for key, value in way), *gaps)
        if _reads(np.genfromtxt, lines, options, columns, wanted):
            return source._replace(reader="genfromtxt", options=options + encoding, columns=columns)
    return source
