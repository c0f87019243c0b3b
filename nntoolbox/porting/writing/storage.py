"""``load``, ``save`` and ``clear``, which reach variables by name."""

import fnmatch
import keyword
from pathlib import PurePosixPath

from nntoolbox.core.source import quoted
from nntoolbox.plain.expressions import (
    Expr,
    NotPlain,
    as_exact,
    held_as,
    listed,
    text,
)
from nntoolbox.plain.seen import Held
from nntoolbox.porting.writing.calls import fitted
from nntoolbox.porting.writing.writer import Care, Writer, spelt
from nntoolbox.translator.syntax.tree import (
    Assign,
    Node,
    Text,
    called,
)


def _file(node: Node, writer: Writer) -> Expr:
    name = held_as(writer.value(node), Held.TEXT)
    return text(name.literal.replace("\\", "/")) if isinstance(name.literal, str) else name


def loaded(node: Assign, writer: Writer) -> list[str]:
    """Each variable of the file gets a line that names it."""
    arguments, found = called(node.value)[1], writer.observations.loaded(node)
    variables = {name: writer.body.set_by[node, name] for name in found}
    file = _file(arguments[0], writer) if arguments else text("matlab.mat")
    suffix = PurePosixPath(file.literal).suffix.lower() if isinstance(file.literal, str) else ".mat"
    values = {name: Expr("", seen=seen) for name, seen in found.items()}
    if writer.care is Care.EXACT:
        if writer.body.function:
            raise NotPlain
        arguments_text = listed(as_exact(writer.value(argument)) for argument in arguments)
        lines = [f"{writer.context.names.helper('load_into')}(globals(), {arguments_text})"]
        texts = {name: name for name in found}
    elif suffix not in ("", ".mat") and len(found) == 1:
        options = ', comments="%", delimiter=","' if (writer.care is Care.CAREFUL) != (suffix == ".csv") else ""
        lines, texts = [], dict.fromkeys(found, "")
        for name, variable in variables.items():
            shape = (
                ", ndmin=2"
                if variable.held in (Held.MATRIX, Held.OBJECT) and found[name].held is not Held.MATRIX
                else ""
            )
            values[name] = Expr("", Held.MATRIX if shape else found[name].held)
            texts[name] = f"np.loadtxt({file.text}{options}{shape})"
    else:
        whole = f"{writer.imported('nntoolbox', 'load')}({file.text if suffix else quoted(f'{file.literal}.mat')})"
        holder = whole if len(found) == 1 else writer.context.names.own("saved", "temporary")
        lines = [] if holder == whole else [f"{holder} = {whole}"]
        texts = {name: f"{holder}[{quoted(name)}]" for name in found}
    for name, variable in variables.items():
        stored = fitted(values[name]._replace(text=texts[name]), variable, writer).text
        lines += [] if stored == spelt(name) else [f"{spelt(name)} = {stored}"]
    return lines


def saved(node: Assign, writer: Writer) -> list[str]:
    """The variables go into the file with the sizes that MATLAB gives them."""
    arguments, known = called(node.value)[1], writer.body.saved[node]
    file = _file(arguments[0], writer) if arguments else text("matlab.mat")
    words = [word.value for word in arguments[1:] if isinstance(word, Text)]
    flags = [word for word in words if word.startswith("-")]
    patterns = [word for word in words if word not in flags] or ["*"]
    if len(words) != len(arguments[1:]) or {"-struct", "-regexp"} & {*flags}:
        raise NotPlain
    names = dict.fromkeys(name for pattern in patterns for name in sorted(known) if fnmatch.fnmatchcase(name, pattern))
    values = {name: as_exact(writer.variable(writer.body.read_by[known[name]])).text for name in names}
    if not any(map(keyword.iskeyword, names)):
        pairs = [f"{name}={value}" for name, value in values.items()]
    else:
        pairs = [f"**{{{listed(f'{quoted(name)}: {value}' for name, value in values.items())}}}"]
    if not flags and writer.care is Care.PLAIN:
        return [f"{writer.imported('nntoolbox', 'save')}({listed([file, *pairs])})"]
    return [f"{writer.imported('nntoolbox.matlab', 'save')}({listed([file, *map(quoted, flags), *pairs])})"]
