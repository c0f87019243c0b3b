"""The commands that reach variables by name: ``load``, ``save`` and ``clear``."""

from nntoolbox.core.kinds import ANY, MATRIX
from nntoolbox.core.source import quoted
from nntoolbox.translator.emit.code import Line, comment, listed
from nntoolbox.translator.emit.scope import Scope, value
from nntoolbox.translator.syntax.tree import Assign, Node, Text

COMMANDS = frozenset({"load", "save", "clear", "clearvars"})


def _words(arguments: list[Node]) -> list[str] | None:
    words = [argument.value for argument in arguments if isinstance(argument, Text)]
    return words if len(words) == len(arguments) else None


def command(name: str, arguments: list[Node], node: Assign, scope: Scope) -> list[Line]:
    codes = [quoted(item.value) if isinstance(item, Text) else value(item, scope).text for item in arguments]
    words = _words(arguments)
    if name == "save":
        return [scope.line(scope.call("save_from", scope.workspace, *codes).text, node)]
    if name == "load":
        if matrices := _note_load(words, scope):
            codes.append(f"matrices=[{listed(map(quoted, matrices))}]")
        return [scope.line(scope.call("load_into", scope.workspace, *codes).text, node)]
    if words is not None and _has_nothing_to_clear(words, scope):
        return [Line("", remark=comment(f"{' '.join([name, *words])} (there are no variables yet)"))]
    before = set(scope.flow.kinds)
    _note_clear(words, scope)
    scope.cleared |= before - scope.flow.kinds.keys()
    return [scope.line(scope.call(name, *codes, f"workspace={scope.workspace}").text, node)]


def _has_nothing_to_clear(words: list[str], scope: Scope) -> bool:
    """A function that has run by now may have made global or persistent variables, which some words clear."""
    return not (
        scope.flow.kinds or scope.flow.open or scope.shared or scope.is_evaluated or (words and not scope.is_at_start)
    )


def _note_load(words: list[str] | None, scope: Scope) -> list[str]:
    """Note what is loaded, and return the variables that the port will take to be matrices."""
    flow = scope.flow
    found = None if words is None else scope.context.variables_in(tuple(words))
    named = words[1:] if words and all(word.isidentifier() for word in words[1:]) else []
    is_text = bool(words and words[0].lower().endswith((".txt", ".dat", ".csv")))
    if not (named or (is_text and found)):
        flow.forget(flow.kinds)
        # The script may write the file itself before it loads it.
        if found is None or "save" in scope.usage.mentioned:
            scope.admit_any_variable(scope.context.in_data if found is None else ())
    scope.context.reserve({*named, *(found or ())})
    may_change = "save" in scope.usage.mentioned
    matrices = [
        name for name in found or () if found and found[name] and name in scope.usage.mentioned and not may_change
    ]
    for name in found or named:
        flow.bind(name, MATRIX if name in matrices else ANY)
    return matrices


def _note_clear(words: list[str] | None, scope: Scope) -> None:
    flow = scope.flow
    if words is not None and scope.depth == 0:
        _unshare(words, scope)
    if words in ([], ["all"], ["variables"], ["classes"]):
        flow.unbind(flow.kinds)
        flow.open = False
    elif words is not None and all(word.isidentifier() for word in words):
        flow.unbind([] if words[0] in ("global", "functions") else words)
    else:
        flow.doubtful |= flow.kinds.keys()


def _unshare(words: list[str], scope: Scope) -> None:
    """Once it is cleared, a global variable's name is an ordinary one until it is declared again."""
    is_all = words in ([], ["all"], ["variables"], ["classes"], ["global"], ["-global"])
    if is_all or all(word.isidentifier() for word in words):
        for name in (scope.shared.keys() if is_all else set(words)) - scope.usage.declared_in_blocks:
            scope.shared.pop(name, None)
