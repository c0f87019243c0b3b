"""``load`` and ``save`` as commands, which reach variables by name."""

import fnmatch
import keyword

from nntoolbox.core.source import quoted
from nntoolbox.plain.expressions import Expr, NotPlain, as_exact, held_as, listed, settled, text
from nntoolbox.plain.files import real_name, sources_in, text_matrix, with_slashes
from nntoolbox.plain.seen import NUMBERS, Held, Seen
from nntoolbox.plain.writers import savetxt
from nntoolbox.porting.writing.calls import fitted
from nntoolbox.porting.writing.writer import Care, Writer, spelt
from nntoolbox.translator.syntax.tree import Assign, Text, called, root_of

# The lines that read a file, and then the value of each of its variables.
_Reading = tuple[list[str], dict[str, Expr]]


def loaded(node: Assign, writer: Writer) -> list[str]:
    """Each variable of the file gets a line that names it."""
    found = writer.observations.loaded(node)
    arguments = [held_as(writer.value(argument), Held.TEXT) for argument in called(node.value)[1]]
    if not found:  # No run got here, so whatever it may set is held in exact form.
        return [f"{writer.context.names.helper('load_into')}({listed(['globals()', *arguments])})"]
    try:
        lines, values = _read_plainly(node, arguments, found, writer)
    except NotPlain:
        lines, values = _read_exactly(arguments, found, writer)
    for name, value in values.items():
        stored = fitted(value._replace(seen=found[name]), writer.body.set_by[node, name], writer).text
        lines += [] if stored == spelt(name) else [f"{spelt(name)} = {stored}"]
    return lines


def _read_plainly(node: Assign, arguments: list[Expr], found: dict[str, Seen], writer: Writer) -> _Reading:
    if writer.care is Care.EXACT:
        raise NotPlain
    name = next((word for word in arguments if not str(word.literal).startswith("-")), text("matlab.mat"))
    sources = sources_in(writer.observations.answers(root_of(node.value)), name)
    source, names = sources[0], list(found)
    if source.reader == "data set":
        call = f"{writer.imported('nntoolbox', source.found)}(nargout=2)"
        return [f"{listed(names)} = {call}"], {variable: Expr(variable) for variable in names}
    file = real_name(name, sources)
    if source.reader == "load":
        return _by_name(f"{writer.imported('nntoolbox', 'load')}({file.text})", names, writer)
    if len(names) != 1:
        raise NotPlain
    return [], {names[0]: text_matrix(file, source, found[names[0]], [])}


def _read_exactly(arguments: list[Expr], found: dict[str, Seen], writer: Writer) -> _Reading:
    helper = writer.context.names.helper("load_variables")
    return _by_name(f"{helper}({listed(arguments)})", list(found), writer)


def _by_name(variables: str, names: list[str], writer: Writer) -> _Reading:
    """`variables` is the source of a dict."""
    holder = variables if len(names) == 1 else writer.fresh("saved")
    lines = [] if holder == variables else [f"{holder} = {variables}"]
    return lines, {name: Expr(f"{holder}[{quoted(name)}]") for name in names}


def saved(node: Assign, writer: Writer) -> list[str]:
    """The variables go into the file with the sizes that MATLAB gives them."""
    arguments, known = called(node.value)[1], writer.body.saved[node]
    flags = [word.value for word in arguments if isinstance(word, Text) and word.value.startswith("-")]
    words = [word for word in arguments if not (isinstance(word, Text) and word.value in flags)]
    patterns = [word.value for word in words[1:] if isinstance(word, Text)]
    if len(patterns) != len(words[1:]) or {"-struct", "-regexp"} & {*flags}:
        raise NotPlain
    file = with_slashes(writer.value(words[0])) if words else text("matlab.mat")
    names = (name for pattern in patterns or ["*"] for name in sorted(known) if fnmatch.fnmatchcase(name, pattern))
    values = {name: writer.variable(writer.body.read_by[known[name]]) for name in names}
    chosen = {flag.lower() for flag in flags}
    if writer.care is Care.PLAIN and len(values) == 1 and chosen - {"-double"} == {"-ascii"}:
        matrix = settled(*values.values())
        if matrix.held in NUMBERS:
            return [savetxt(file, matrix, "%25.16e" if "-double" in chosen else "%16.7e", "")]
    pairs = _as_keywords({name: as_exact(value).text for name, value in values.items()})
    if writer.care is Care.PLAIN and chosen <= {"-mat", "-v7"}:
        return [f"{writer.imported('nntoolbox', 'save')}({listed([file, *pairs])})"]
    return [f"{writer.imported('nntoolbox.matlab', 'save')}({listed([file, *map(quoted, flags), *pairs])})"]


def _as_keywords(values: dict[str, str]) -> list[str]:
    pairs = [f"{name}={value}" for name, value in values.items() if not keyword.iskeyword(name)]
    others = [f"{quoted(name)}: {value}" for name, value in values.items() if keyword.iskeyword(name)]
    return [*pairs, f"**{{{listed(others)}}}"] if others else pairs
