"""Finding out, while a script is watched for its port, how NumPy would read a file as MATLAB's reader does."""

import contextlib
import itertools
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
    content = paths.read_bytes(path)
    encoding: Options = () if content.isascii() else (("encoding", paths.encoding_of(content)),)
    lines = split_lines(content.decode(paths.encoding_of(content), "replace"))
    ways = list(_ways(lines, wanted.shape))
    for options in ways:
        if _reads(np.loadtxt, lines, options, wanted):
            return source._replace(reader="loadtxt", options=options + encoding)
    gaps: Options = () if np.isnan(wanted).any() else (("filling_values", 0),)
    for way in ways:
        options = tuple(("skip_header" if key == "skiprows" else key, value) for key, value in way) + gaps
        if _reads(np.genfromtxt, lines, options, wanted):
            return source._replace(reader="genfromtxt", options=options + encoding)
    return source
