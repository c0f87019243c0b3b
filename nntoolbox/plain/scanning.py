"""The plain forms of opening a text file, and of reading one by lines or by a format."""

import re

from nntoolbox.core.formats import unescaped
from nntoolbox.core.source import COMPARISON, SIGN, quoted
from nntoolbox.plain.calls import Call, Statements, Unpacked
from nntoolbox.plain.console import OPEN_FILE, is_open_file
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_int, call, infix, text
from nntoolbox.plain.files import keywords_of, real_name, sources_in, with_slashes
from nntoolbox.plain.seen import Held
from nntoolbox.plain.writers import literals_of, options_in


def fopen_form(given: Call) -> Expr:
    """A text file, which stands where MATLAB has its number."""
    name, mode = given.given(Held.TEXT, Held.TEXT) if given.arguments[1:] else (*given.given(Held.TEXT), text("r"))
    access, seen = str(mode.literal).lower(), given.results[0]
    if given.wanted != 1 or mode.literal is None or "+" in access or (seen and seen.low < 0):
        raise NotPlain
    if access.strip("t") in ("w", "a"):
        options = ['newline=""'] if given.is_careful and "t" not in access else []
        file = call("open", with_slashes(name), quoted(access[0]), 'encoding="utf-8"', *options)
    else:
        sources = sources_in(given.watched, name)
        file = call("open", real_name(name, sources), *keywords_of(sources[0], []))
    return file._replace(held=Held.NUMBER, numbers=OPEN_FILE)


def fgetl_form(given: Call) -> Expr:
    """Where it never met the end of the file, for which MATLAB gives a number."""
    (file,), seen = given.given(Held.NUMBER), given.results[0]
    if not given.wanted:
        return file.then(".readline()", Held.TEXT)
    if seen is None or seen.held is not Held.TEXT:
        raise NotPlain
    return file.then(r'.readline().rstrip("\n")', Held.TEXT)


def feof_form(given: Call) -> Expr:
    (file,) = given.given(Held.NUMBER)
    size = call(f"{given.imported('os', '')}.path.getsize", file.then(".name"))
    return infix(file.then(".tell()"), "==", size, COMPARISON, Held.NUMBER, Numbers.BOOL)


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


def fwrite_form(given: Call) -> Statements:
    """Only for encoded text, since the port's files are open for text."""
    file, content = given.given(Held.NUMBER, Held.ROW)
    if given.wanted or not content.as_text or not is_open_file(file):
        raise NotPlain
    return Statements([file.then(f".write({content.as_text})").text])


def fclose_form(given: Call) -> Statements:
    (file,) = given.given(Held.NUMBER)
    if given.wanted:
        raise NotPlain
    return Statements([file.then(".close()").text])


def _table(file: Expr, given: Call, *last: str) -> tuple[Expr, int]:
    """The table that a format of floats and its options describe, and the number of its columns."""
    if len(given.arguments) < 2 or given.results[0] is None:
        raise NotPlain
    template, *pairs = literals_of(given.arguments[1:])
    options = options_in(pairs, delimiter="", headerlines=0)
    between = unescaped(str(template)).split("%f")
    marks = {mark for mark in (*map(str.strip, between), unescaped(str(options["delimiter"])).strip(" ")) if mark}
    if len(between) < 3 or len(marks) > 1 or not marks <= {*",;|\t"}:
        raise NotPlain
    keywords = [f"delimiter={quoted(mark)}" for mark in marks]
    keywords += [f"skiprows={options['headerlines']:.0f}"] if options["headerlines"] else []
    return call("np.loadtxt", file, *keywords, "ndmin=2", *last), len(between) - 1


def textscan_form(given: Call) -> Expr:
    if given.wanted != 1 or not given.arguments or given.arguments[0].held is not Held.NUMBER:
        raise NotPlain
    table, count = _table(given.arguments[0], given)
    # With fewer cells than the file has columns, each would get several.
    columns = call("np.hsplit", table.then(f".reshape(-1, {count})"), str(count))
    return call(given.imported("nntoolbox", "Cell"), columns)


def textread_form(given: Call) -> Unpacked:
    if not given.arguments:
        raise NotPlain
    table, count = _table(with_slashes(given.arguments[0]), given, "unpack=True")
    if count != given.wanted:
        raise NotPlain
    return Unpacked(table.text, [Expr("", Held.COLUMN, seen=seen) for seen in given.results])
