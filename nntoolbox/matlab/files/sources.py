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
from nntoolbox.plain.files import Options, Reader, Source


def source_of(path: Path, name: Any, arguments: Sequence[Any], reader: Reader = "", options: Options = ()) -> Source:
    words = tuple(str(argument) if isinstance(argument, str) else None for argument in arguments)
    return Source(str(name), path.as_posix(), reader, options, words)


def encoding_option(path: Path) -> Options:
    content = paths.read_bytes(path)
    return () if content.isascii() else (("encoding", paths.encoding_of(content).lower()),)


def _ways(lines: list[str], shape: tuple[int, ...]) -> Iterator[Options]:
    """The options that may give a matrix of this size, the fewest first."""
    filled = [k for k, line in enumerate(lines) if line.strip()]
    titles = filled[-shape[0]] if len(filled) > shape[0] else 0
    last = lines[filled[-1]]
    comments: Options = (("comments", "%"),) if any("%" in line for line in lines) else ()
    for skipped, mark in itertools.product(dict.fromkeys([0, titles]), ["", *(x for x in ",;\t|" if x in last)]):
        common: Options = (*([("delimiter", mark)] if mark else []), *([("skiprows", skipped)] if skipped else []))
        yield *common, *comments
        end = len(last.rstrip().rstrip(mark).split(mark or None))
        if end >= shape[1]:
            yield *common, *comments, ("usecols", range(end - shape[1], end))


def _reads(function: Any, lines: list[str], options: Options, wanted: Matrix) -> bool:
    with contextlib.suppress(ValueError):
        return np.array_equal(function(lines, ndmin=2, **dict(options)), wanted, equal_nan=True)
    return False


def text_source(path: Path, name: Any, arguments: Sequence[Any], result: Any) -> Source:
    """A text file, with the first way of NumPy's to read it that gives the same numbers."""
    source = source_of(path, name, arguments)
    if not is_array(result) or is_char(result) or not (wanted := to_numeric(result)).size:
        return source
    lines, encoding = split_lines(paths.read_text(path)), encoding_option(path)
    filled = [k for k, line in enumerate(lines) if line.strip()]
    footer = list(itertools.takewhile(lambda k: not re.search(r"\d|(?i:nan)|^\s*%", lines[k]), reversed(filled[1:])))
    ways = list(_ways(lines[: min(footer, default=None)], wanted.shape))
    for options in ways:
        if _reads(np.loadtxt, lines, options, wanted):
            return source._replace(reader="loadtxt", options=options + encoding)
    ending: Options = (("skip_footer", len(footer)),) if footer else ()
    for way, gaps in itertools.product(ways, [(), (("filling_values", 0),)]):
        options = (*(("skip_header" if key == "skiprows" else key, value) for key, value in way), *ending, *gaps)
        if _reads(np.genfromtxt, lines, options, wanted):
            return source._replace(reader="genfromtxt", options=options + encoding)
    return source
