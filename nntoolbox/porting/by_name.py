"""The variables that a script reaches by their names while it runs, as ``eval`` and ``load`` do.

Those are held as the exact form holds them, and the rest of the script can stay plain.
"""

import re
from collections.abc import Iterable

from nntoolbox.core.declarations import find
from nntoolbox.porting.variables import Body, heads
from nntoolbox.porting.watching import Observations, is_load, set_by
from nntoolbox.translator.emit.context import Context
from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.tree import Assign, Name, Node, Statement, Text, called, walk


def is_unseen_load(node: Node, observations: Observations) -> bool:
    return isinstance(node, Statement) and is_load(node) and not observations.loaded(node)


def reached_by_name(body: Body, usage: Usage, observations: Observations, context: Context) -> set[str]:
    statements = [node for node in body.walk(*body.block) if isinstance(node, Statement)]
    words = {word for node in statements if _evaluates(node, body) for word in _words_behind(node, statements)}
    if usage.is_reached:  # by evalin and assignin
        files = (file for file in [context.file, *context.folder.files.values()] if file.workspaces)
        words |= _words_in(node for file in files for node in walk(*file.functions.values()))
    names = {variable.name for variable in body.variables}
    reached = {name for name in names if _can_spell(words, name)}
    for position, node in enumerate(statements):
        if isinstance(node, Assign) and is_unseen_load(node, observations):
            found = _in_the_file(node, context)
            reached |= _names_in(statements[position:]) if found is None else found
    return reached & names


def _evaluates(node: Statement, body: Body) -> bool:
    calls = (part.name for part in walk(*heads(node)) if isinstance(part, Name) and part not in body.read_by)
    return any(declared.evaluates for declared in map(find, calls) if declared)


def _words_behind(node: Statement, statements: list[Statement]) -> set[str]:
    """The words of each text that a statement's values may be made from."""
    sources = [node]
    for source in sources:
        names = _names_in([source])
        sources += [other for other in statements if other not in sources and names & {*set_by(other)}]
    return _words_in(part for source in sources for part in walk(*heads(source)))


def _words_in(nodes: Iterable[Node]) -> set[str]:
    texts = (node.value for node in nodes if isinstance(node, Text))
    return {word for text in texts for word in re.findall(r"[A-Za-z]\w*", re.sub(r"%[\d.]*[a-z]", " ", text))}


def _can_spell(words: set[str], name: str) -> bool:
    """``w2_1`` may be put together as ``['w2_' num2str(k)]``, and ``w_a`` as ``['w_' suffix]``."""
    ends = {0}
    for start in range(len(name)):
        if start in ends:
            ends |= {start + len(piece) for piece in (*words, *"_0123456789") if name.startswith(piece, start)}
    return len(name) in ends


def _names_in(statements: list[Statement]) -> set[str]:
    return {part.name for node in statements for part in walk(*heads(node)) if isinstance(part, Name)}


def _in_the_file(node: Assign, context: Context) -> set[str] | None:
    """The variables that a ``load`` would set, if that is known."""
    arguments = called(node.value)[1]
    words = tuple(argument.value for argument in arguments if isinstance(argument, Text))
    if len(words) < len(arguments):
        return None
    if words[1:] and all(word.isidentifier() for word in words[1:]):
        return set(words[1:])
    found = context.variables_in(words)
    return None if found is None else set(found)
