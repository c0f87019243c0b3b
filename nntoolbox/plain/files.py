"""The plain forms of reading whole files, through NumPy, pandas and the toolbox's own ``load``."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from nntoolbox.core.source import COMPARISON, quoted
from nntoolbox.plain.calls import Call
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, Slot, call, from_zero, held_as, text
from nntoolbox.plain.seen import NUMBERS, Held, Seen
from nntoolbox.plain.text import joined, pieces_of

Options: TypeAlias = tuple[tuple[str, str | int], ...]
Columns: TypeAlias = tuple[int | None, int | None]
Reader: TypeAlias = Literal["", "loadtxt", "genfromtxt", "load", "data set", "read_csv", "read_excel", "Image", "open"]


class Source(NamedTuple):
    """A file that a script read, and how Python reads the same from it."""

    asked: str  # the name that the script gave
    found: str  # the path on the disk, with forward slashes
    reader: Reader = ""  # none, if only nntoolbox.matlab reads it alike
    options: Options = ()
    words: tuple[str | None, ...] = ()  # the arguments after the name, where they were text
    has_text: bool = False  # among a sheet's numbers
    has_titles: bool = False  # the first line names the columns, and importdata gives them too
    has_notes: bool = False  # rows without numbers end the sheet's range
    columns: Columns = (None, None)  # the slice to keep, so that a wider file loses none

    @property
    def subscript(self) -> str:
        start, stop = self.columns
        return f"[:, {start or ''}:{stop or ''}]" if start or stop else ""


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
    sources = [source for source in sources if name.literal in (None, source.asked)]
    if len({source[2:] for source in sources}) != 1 or not sources[0].reader:
        raise NotPlain
    return sources


def keywords_of(source: Source, arguments: list[Expr]) -> list[str]:
    """An option that the script itself gave stays the script's expression."""
    own = {word: argument.text for word, argument in zip(source.words, arguments, strict=False) if word}

    def spelt(value: str | int) -> str:
        return own.get(value, quoted(value)) if isinstance(value, str) else str(value)

    return [f"{key}={spelt(value)}" for key, value in source.options]


def text_matrix(name: Expr, source: Source, seen: Seen | None, arguments: list[Expr]) -> Expr:
    """NumPy drops each dimension of length 1, unless it is told not to."""
    if seen is None or seen.held not in NUMBERS:
        raise NotPlain
    is_thin = seen.forms != {"matrix"} and (seen.held is Held.MATRIX or source.subscript)
    options = [*keywords_of(source, arguments), *(["ndmin=2"] if is_thin else [])]
    made = call(f"np.{source.reader}", name, *options, held=seen.held)
    if source.subscript:
        return made.then(source.subscript, Held.MATRIX)
    return made.then(".item()") if seen.held is Held.NUMBER else made


def _with_titles(name: Expr, source: Source, given: Call) -> Expr:
    rest = given.arguments[1:]
    heading = source._replace(options=tuple(pair for pair in source.options if pair[0] in ("delimiter", "encoding")))
    words = call("np.loadtxt", name, "str", "comments=None", *keywords_of(heading, rest), "max_rows=1", "ndmin=1")
    titles = given.named(call(given.imported("nntoolbox", "Cell"), words.then(".tolist()")), "titles").text
    data = call(f"np.{source.reader}", name, *keywords_of(source, rest), "ndmin=2").text + source.subscript
    return call(given.imported("nntoolbox", "Struct"), f"data={data}", f"textdata={titles}", f"colheaders={titles}")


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
    options = [*(sheet.text for sheet in own[:1]), "header=None", *keywords_of(source._replace(options=kept), [])]
    table = call(f"{given.imported('pandas', '')}.read_excel", name, *options)
    if source.subscript:
        table = table.then(f".iloc{source.subscript}")
    if source.has_text:
        table = table.then(f'.apply({given.imported("pandas", "")}.to_numeric, errors="coerce")')
    if source.has_notes:
        table = table.then('.dropna(how="all")')
    return table.then(".to_numpy(float)", Held.MATRIX)


def _named_range(name: Expr, source: Source, sheets: list[Expr], cells: Expr, given: Call) -> Expr:
    """Unlike pandas, openpyxl takes a range as Excel spells it."""
    if source.has_text or source.has_notes or not source.found.lower().endswith(".xlsx"):
        raise NotPlain
    which = dict(source.options).get("sheet_name", 0)
    sheet = sheets[0] if sheets else text(which) if isinstance(which, str) else Expr(str(which))
    book = given.named(call(given.imported("openpyxl", "load_workbook"), name, "data_only=True"), "book")
    page = f"{book.text}{'' if sheet.held is Held.TEXT else '.worksheets'}[{sheet.text}]"
    rows = given.named(Expr(f"{page}[{cells.text}]"), "cells")
    return Expr(f"np.array([[cell.value for cell in row] for row in {rows.text}], dtype=float)", Held.MATRIX)


def reader_form(given: Call) -> Expr | list[Expr]:
    """For each reader whose declaration studies the file. Further outputs must be skipped with ~."""
    if not given.arguments or any(given.results[1:]):
        raise NotPlain
    return [_read(given), *[Expr("None")] * (given.wanted - 1)] if given.wanted > 1 else _read(given)


def _read(given: Call) -> Expr:
    sources, seen = sources_in(given.watched, given.arguments[0]), given.results[0]
    source, (file, *rest) = sources[0], given.arguments
    if source.reader == "data set":
        raise NotPlain
    name = real_name(file, sources)
    if source.reader == "Image":
        pixels = call("np.array", call(f"{given.imported('PIL', 'Image')}.open", name))
        if seen and seen.classes == {"logical"}:  # Pillow's true is the byte 255, which scikit-image takes amiss.
            return Expr(f"{pixels.text} > 0", Held.MATRIX, COMPARISON, Numbers.BOOL)
        return pixels
    if source.reader == "load":
        if any(word is None or word.startswith("-") for word in source.words):
            raise NotPlain
        whole = call(given.imported("nntoolbox", "load"), name, *rest)
        only = dict(source.options).get("variable")
        return whole.then(f"[{quoted(str(only))}]") if only else call(given.imported("nntoolbox", "Struct"), whole)
    if source.reader == "read_excel":
        return _sheet(name, source, given)
    if any(argument.held is not Held.TEXT and argument.literal is None for argument in rest):
        raise NotPlain  # Offsets that were worked out may change, and a range ends before a longer file does.
    if any(word and (".." in word or word.lower() == "range") for word in source.words):
        raise NotPlain
    return _with_titles(name, source, given) if source.has_titles else text_matrix(name, source, seen, rest)
