"""Reading text into columns by a format: `textscan` and its elders."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, FileFormatError
from nntoolbox.core.formats import unescaped
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.arguments import named_options
from nntoolbox.matlab.files import paths
from nntoolbox.matlab.files.scan_formats import OPTIONS, ScanFormat
from nntoolbox.matlab.files.scanning import misfit_at
from nntoolbox.matlab.files.splitting import width_with_gaps
from nntoolbox.matlab.files.streams import stream_of
from nntoolbox.matlab.language.concatenation import horzcat, vertcat
from nntoolbox.matlab.values import (
    cell_of,
    class_of,
    count_of,
    first_outputs,
    is_char,
    is_empty,
    to_text,
)
from nntoolbox.plain.console import STREAMS
from nntoolbox.plain.scanning import textread_form, textscan_form

_ELDERS_OPTIONS = ("Delimiter", "HeaderLines", "EmptyValue", "CommentStyle", "Whitespace", "EndOfLine", "ExpChars")


def _count_and_options(function: str, args: Sequence[Any], known: dict[str, Any]) -> tuple[float, dict[str, Any]]:
    has_count = bool(args) and not is_char(args[0])
    count = as_number(args[0], f"{function}: the count") if has_count and not is_empty(args[0]) else -1
    options = OPTIONS | named_options(function, args[has_count:], **known)
    return count if count >= 0 else math.inf, options


def _format(
    function: str, template: Any, options: dict[str, Any], text: str, place: int, *, may_be_table: bool
) -> tuple[ScanFormat, int]:
    """The format and the place after the header. An empty one stands for a number in each column."""
    written = unescaped(to_text(template, f"{function}: the format"))
    words = ScanFormat(function, written if written.strip() else "%s", options)
    place = words.after_header(text, place)
    # Taken for blanks, the tabs around an empty cell would move every cell after it.
    width = width_with_gaps(text[place:]) if may_be_table and words.reads_whole_cells and not words.marks else 0
    if width and (width == len(words.fields) or not written.strip()):
        options = options | {"Delimiter": "\t"}
        words = ScanFormat(function, written if written.strip() else "%s", options)
    if written.strip():
        return words, place
    form = ScanFormat(function, "%f" * words.table_width(text, place), options)
    form.has_rows = True
    return form, place


def _collected(columns: list[Any]) -> list[Any]:
    """Neighbours of one class side by side. The last record may be cut short, and is filled up."""
    runs = [list(run) for _, run in itertools.groupby(columns, class_of)]
    for run in runs:
        for k, column in enumerate(run):
            if not is_char(column) and count_of(column) < count_of(run[0]):
                filler = math.nan if class_of(column) not in ("cell", "string") else cell_of([""])
                run[k] = vertcat(column, filler)
    return [horzcat(*run) for run in runs]


@base_function("C position", family=STREAMS, plain=textscan_form)
def textscan(source: Any, template: Any, *args: Any, nargout: int = 1) -> Any:
    """A cell with a column per conversion of the format, from an open file or a text.

    A count of records may follow the format, and then ``Delimiter``, ``HeaderLines``, ``EmptyValue``,
    ``MultipleDelimsAsOne``, ``CommentStyle``, ``TreatAsEmpty``, ``Whitespace``, ``EndOfLine``, ``ExpChars``,
    ``ReturnOnError``, ``TextType`` and ``CollectOutput``.

    >>> textscan("a,1;b,2", "%s %f", "Delimiter", ",;")[1].T
    array([[1., 2.]])
    """
    most, options = _count_and_options("textscan", args, OPTIONS)
    stream = None if is_char(source) else stream_of("textscan", source, writing=False)
    text, start = stream.text_and_place() if stream else (to_text(source), 0)
    may_be_table = most == math.inf and (not stream or stream.may_be_table)
    form, start = _format("textscan", template, options, text, start, may_be_table=may_be_table)
    scan = form.table(text, start) if may_be_table else None
    if stream and most == math.inf:
        # A file of many blocks would otherwise be split again for each.
        stream.may_be_table = scan is not None
    scan = scan or form.records(text, start, most)
    misfit = misfit_at(text, scan.place, stream.path if stream else "the text") if scan.has_failed else ""
    if misfit and not options["ReturnOnError"]:
        raise FileFormatError(f"textscan: stopped {misfit} Check 'Delimiter' and 'HeaderLines'.")
    if stream:
        stream.advance_to(scan.place)
    if misfit and (stream or "\n" in text.strip()):
        warn(f"textscan: stopped {misfit}")
    columns = form.values(scan, has_classes=True)
    found = cell_of(_collected(columns) if options["CollectOutput"] else columns)
    return first_outputs("textscan", nargout, found, float(stream.file.tell() if stream else scan.place))


def _read_columns(function: str, source: object, text: str, template: Any, args: Sequence[Any], nargout: int) -> Any:
    known = {name: OPTIONS[name] for name in (*_ELDERS_OPTIONS, "BufSize")} | {"EmptyValue": 0.0}
    most, options = _count_and_options(function, args, known)
    form, start = _format(function, template, options, text, 0, may_be_table=True)
    if is_empty(template) and nargout > 1:
        form = ScanFormat(function, "%f" * nargout, form.options)
    # With the last line ended, its missing cells are filled like any other's.
    text += "\n" if is_empty(template) else ""
    scan = (form.table(text, start) if most == math.inf else None) or form.records(text, start, most)
    if scan.has_failed and (misfit := misfit_at(text, scan.place, source)):
        raise FileFormatError(f"{function}: stopped {misfit} Check 'Delimiter' and 'HeaderLines'.")
    columns = form.values(scan, has_classes=False)
    if is_empty(template) and nargout <= 1:
        return horzcat(*columns)
    if len(columns) != max(nargout, 1):
        raise ArgumentError(f"{function}: the format has {len(columns)} fields, so it needs as many outputs.")
    return first_outputs(function, nargout, *columns)


@base_function("A ...")
def strread(text: Any, template: Any = "", *args: Any, nargout: int = 1) -> Any:
    """As `textscan` on a text, with one output per column and 0 for an empty number."""
    return _read_columns("strread", "the text", to_text(text, "strread: the text"), template, args, nargout)


@base_function("A ...", plain=textread_form)
def textread(name: Any, template: Any = "", *args: Any, nargout: int = 1) -> Any:
    """As `strread`, on a file. With no format it gives a matrix."""
    path = paths.to_read(name, "textread")
    return _read_columns("textread", path, paths.read_text(path), template, args, nargout)
