"""The plain forms of reading and writing files, through NumPy, pandas and the toolbox's own ``load``."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Literal, NamedTuple, TypeAlias

from nntoolbox.core.formats import unescaped
from nntoolbox.core.source import SIGN, quoted
from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.console import OPEN_FILE
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, Slot, as_int, call, from_zero, held_as, listed, text
from nntoolbox.plain.seen import NUMBERS, Held, Seen
from nntoolbox.plain.text import joined, pieces_of

Options: TypeAlias = tuple[tuple[str, str | int | range], ...]
Reader: TypeAlias = Literal["", "loadtxt", "genfromtxt", "load", "data set", "read_excel", "Image", "open"]

DELIMITER_NAMES = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "semicolon": ";", "bar": "|"}


class Source(NamedTuple):
    """A file that a script read, and how Python reads the same from it."""

    asked: str  # the name that the script gave
    found: str  # the path on the disk, with forward slashes
    reader: Reader = ""  # none, if only nntoolbox.matlab reads it alike
    options: Options = ()
    words: tuple[str | None, ...] = ()  # the arguments after the name, where they were text
    has_text: bool = False  # among a sheet's numbers


def with_slashes(name: Expr) -> Expr:
    """A file's name in the spelling that every system takes."""
    if not name.pieces:
        return held_as(name, Held.TEXT)
    return joined(piece if isinstance(piece, Slot) else piece.replace("\\", "/") for piece in pieces_of(name))


def real_name(name: Expr, sources: Iterable[Source]) -> Expr:
    """The name under which Python finds the files that MATLAB found by this one."""
    pairs = {(source.asked, source.found) for source in sources}
    if isinstance(name.literal, str) and len(pairs) == 1:
        return text(pairs.pop()[1])
    name = with_slashes(name)
    if any("\\" in asked for asked, _ in pairs) and not name.pieces:
        name = name.then(r'.replace("\\", "/")')
    # MATLAB adds an ending, and looks in the folders of its path.
    around = {found.rpartition(asked.replace("\\", "/").removeprefix("./")) for asked, found in pairs}
    if len({(before, after) for before, _, after in around}) != 1 or not all(middle for _, middle, _ in around):
        raise NotPlain
    before, _, after = around.pop()
    return joined([before, *pieces_of(name), after]) if before or after else name


def sources_in(watched: Iterable[object], name: Expr) -> list[Source]:
    """What one call read, if Python reads it all in one way."""
    sources = [source for source in watched if isinstance(source, Source)]
    sources = [source for source in sources if source.asked == name.literal] or sources
    if len({source[2:] for source in sources}) != 1 or not sources[0].reader:
        raise NotPlain
    return sources


def _keywords(source: Source, arguments: list[Expr]) -> list[str]:
    """An option that the script itself gave stays the script's expression."""
    own = {word: argument.text for word, argument in zip(source.words, arguments, strict=False) if word}

    def spelt(value: str | int | range) -> str:
        if isinstance(value, range):
            return f"range({value.start}, {value.stop})" if value.start else f"range({value.stop})"
        return own.get(value, quoted(value)) if isinstance(value, str) else str(value)

    return [f"{key}={spelt(value)}" for key, value in source.options]


def text_matrix(name: Expr, source: Source, seen: Seen | None, arguments: list[Expr]) -> Expr:
    """NumPy drops each dimension of length 1, unless it is told not to."""
    if seen is None or seen.held not in NUMBERS:
        raise NotPlain
    is_thin = seen.held is Held.MATRIX and seen.forms != {"matrix"}
    options = [*_keywords(source, arguments), *(["ndmin=2"] if is_thin else [])]
    made = call(f"np.{source.reader}", name, *options, held=seen.held)
    return made.then(".item()") if seen.held is Held.NUMBER else made


def _sheet(name: Expr, source: Source, given: Call) -> Expr:
    rest = given.arguments[1:]
    ranges = [argument for argument, word in zip(rest, source.words, strict=True) if word and ":" in word]
    sheets = [argument for argument in rest if argument not in ranges and argument.literal is None]
    if any(sheet.held not in (Held.NUMBER, Held.TEXT) for sheet in sheets):
        raise NotPlain
    own = [sheet if sheet.held is Held.TEXT else from_zero(sheet) for sheet in sheets]
    if ranges and ranges[0].literal is None:
        return _named_range(name, source, own, ranges[0], given)
    kept = tuple(option for option in source.options if not (own and option[0] == "sheet_name"))
    options = [*(sheet.text for sheet in own[:1]), "header=None", *_keywords(source._replace(options=kept), [])]
    table = call(f"{given.imported('pandas', '')}.read_excel", name, *options)
    if source.has_text:
        table = table.then(f'.apply({given.imported("pandas", "")}.to_numeric, errors="coerce")')
    return table.then(".to_numpy(float)", Held.MATRIX)


def _named_range(name: Expr, source: Source, sheets: list[Expr], cells: Expr, given: Call) -> Expr:
    """Unlike pandas, openpyxl takes a range as Excel spells it."""
    if source.has_text or not source.found.lower().endswith(".xlsx"):
        raise NotPlain
    which = dict(source.options).get("sheet_name", 0)
    sheet = sheets[0] if sheets else text(which) if isinstance(which, str) else Expr(str(which))
    book = given.named(call(given.imported("openpyxl", "load_workbook"), name, "data_only=True"), "book")
    page = f"{book.text}{'' if sheet.held is Held.TEXT else '.worksheets'}[{sheet.text}]"
    rows = given.named(Expr(f"{page}[{cells.text}]"), "cells")
    return Expr(f"np.array([[cell.value for cell in row] for row in {rows.text}], dtype=float)", Held.MATRIX)


def reader_form(given: Call) -> Expr:
    """For each reader whose declaration studies the file."""
    if given.wanted > 1 or not given.arguments:
        raise NotPlain
    sources, seen = sources_in(given.watched, given.arguments[0]), given.results[0]
    source, (file, *rest) = sources[0], given.arguments
    if source.reader == "data set":
        raise NotPlain
    name = real_name(file, sources)
    if source.reader == "Image":
        return call("np.array", call(f"{given.imported('PIL', 'Image')}.open", name))
    if source.reader == "load":
        if any(word is None or word.startswith("-") for word in source.words):
            raise NotPlain
        whole = call(given.imported("nntoolbox", "load"), name, *rest)
        only = dict(source.options).get("variable")
        return whole.then(f"[{quoted(str(only))}]") if only else call(given.imported("nntoolbox", "Struct"), whole)
    if source.reader == "read_excel":
        return _sheet(name, source, given)
    if any(argument.held is not Held.TEXT and argument.literal is None and not argument.items for argument in rest):
        raise NotPlain  # The offsets were worked out, so they may be others next time.
    return text_matrix(name, source, seen, rest)


def savetxt(file: Expr, matrix: Expr, template: str, delimiter: str) -> str:
    """The statement that writes a matrix as text. NumPy takes a 1-D array for a column."""
    if matrix.held not in NUMBERS or matrix.dimensions > 2:
        raise NotPlain
    rows = f"[{matrix.simplest}]" if matrix.held in (Held.NUMBER, Held.ROW) else matrix.simplest
    options = [] if delimiter == " " else [f"delimiter={quoted(delimiter)}"]
    return call("np.savetxt", file, rows, f"fmt={quoted(template)}", *options).text


def _literals(arguments: list[Expr]) -> list[str | float]:
    found = [argument.literal for argument in arguments if argument.literal is not None]
    if len(found) < len(arguments):
        raise NotPlain
    return found


def _options(words: list[str | float], **defaults: str | float) -> dict[str, str | float]:
    chosen = {str(key).lower(): value for key, value in zip(words[::2], words[1::2], strict=False)}
    if len(words) % 2 or chosen.keys() - defaults.keys():
        raise NotPlain
    return defaults | chosen


def _delimited(
    given: Call, name: Expr, matrix: Expr, precision: str | float, delimiter: str | float, is_appended: bool = False
) -> Statements:
    mark = DELIMITER_NAMES.get(str(delimiter), unescaped(str(delimiter)))
    template = precision if isinstance(precision, str) else f"%.{precision:.0f}g"
    if not is_appended:
        return Statements([savetxt(with_slashes(name), matrix, template, mark)])
    file = Expr(given.fresh("file"))
    opening = f'with open({with_slashes(name).text}, "a") as {file.text}:'
    return Statements([opening, f"    {savetxt(file, matrix, template, mark)}"])


def csvwrite_form(given: Call) -> Statements:
    name, matrix = given.given(Held.TEXT, NUMBERS)
    return _delimited(given, name, matrix, 5, ",")


def dlmwrite_form(given: Call) -> Statements:
    if len(given.arguments) < 2:
        raise NotPlain
    name, matrix, *rest = given.arguments
    words = [word for word in _literals(rest) if word != "-append"]
    options = _options(["delimiter", *words] if len(words) == 1 else words, delimiter=",", precision=5)
    return _delimited(given, name, matrix, options["precision"], options["delimiter"], len(words) < len(rest))


def _suffix(name: Expr) -> str:
    last = pieces_of(name)[-1]
    return PurePosixPath(f"name{last}").suffix.lower() if isinstance(last, str) else ""


def writematrix_form(given: Call) -> Statements:
    """Only for text. pandas would replace a whole workbook, where MATLAB keeps its other cells."""
    if len(given.arguments) < 2:
        raise NotPlain
    matrix, name, *rest = given.arguments
    if _suffix(name) not in (".txt", ".csv", ".dat"):
        raise NotPlain
    options = _options(_literals(rest), delimiter=",", writemode="overwrite")
    return _delimited(given, name, matrix, 15, options["delimiter"], options["writemode"] == "append")


def fopen_form(given: Call) -> Expr:
    """A text file, which stands where MATLAB has its number."""
    name, mode = given.given(Held.TEXT, Held.TEXT) if given.arguments[1:] else (*given.given(Held.TEXT), text("r"))
    access, seen = str(mode.literal).lower(), given.results[0]
    if given.wanted != 1 or (seen and seen.low < 0):
        raise NotPlain
    if access.strip("t+") in ("w", "a"):
        options = ['newline=""'] if given.is_careful and "t" not in access else []
        file = call("open", with_slashes(name), quoted(access[0]), 'encoding="utf-8"', *options)
    else:
        sources = sources_in(given.watched, name)
        file = call("open", real_name(name, sources), *_keywords(sources[0], []))
    return file._replace(held=Held.NUMBER, numbers=OPEN_FILE)


def fgetl_form(given: Call) -> Expr:
    """Where it never met the end of the file, for which MATLAB gives a number."""
    (file,), seen = given.given(Held.NUMBER), given.results[0]
    if not given.wanted:
        return file.then(".readline()", Held.TEXT)
    if seen is None or seen.held is not Held.TEXT:
        raise NotPlain
    return file.then(r'.readline().rstrip("\n")', Held.TEXT)


def fscanf_form(given: Call) -> Expr:
    """Numbers between blanks, which fill the result by columns."""
    if not 2 <= len(given.arguments) <= 3 or given.wanted > 1:
        raise NotPlain
    file, template, *size = given.arguments
    if not re.fullmatch(r"(\s|\\[nt]|%l?[dfeg])+", str(template.literal)):
        raise NotPlain
    lengths = [*size[0].items] if size and size[0].items else size
    if len(lengths) > 2 or any(length.held is not Held.NUMBER for length in lengths):
        raise NotPlain
    is_endless = not lengths or lengths[-1].text == "np.inf"
    count = [] if is_endless else [f"count={' * '.join(as_int(length).at(SIGN) for length in lengths)}"]
    numbers = call("np.fromfile", file, *count, 'sep=" "', held=Held.COLUMN)
    return numbers.then(f".reshape(-1, {as_int(lengths[0]).text}).T", Held.MATRIX) if lengths[1:] else numbers


def fclose_form(given: Call) -> Statements:
    (file,) = given.given(Held.NUMBER)
    if given.wanted:
        raise NotPlain
    return Statements([file.then(".close()").text])


def of_os(function: str, *options: str, held: Held | None = None) -> PlainForm:
    """A function of the module os, on the names of files. With no `held`, it is a command."""

    def form(given: Call) -> Expr | Statements:
        names = map(with_slashes, given.given(*[Held.TEXT] * len(given.arguments)))
        made = Expr(f"{given.imported('os', '')}.{function}({listed([*names, *options])})", numbers=Numbers.BOOL)
        if held:
            return made._replace(held=held)
        if given.wanted or len(given.arguments) != 1:
            raise NotPlain
        return Statements([made.text])

    return form
