"""The variables that a function shares with those that are nested in it."""

from collections.abc import Iterator

from nntoolbox.translator.inference.usage import Usage
from nntoolbox.translator.syntax.files import Folder
from nntoolbox.translator.syntax.tree import Function


def shared_with_nested(function: Function, usage: Usage) -> set[str]:
    """A name is shared if both use it, and either sets it. A nested function's parameters and outputs are its own."""
    own = {*function.parameters, *function.outputs, *usage.assigned, *usage.declared}
    used = own | usage.mentioned
    return {
        name
        for nested in usage.nested
        for name, is_set in _free_names(nested)
        if name in used and (is_set or name in own)
    } - {"nargin", "nargout", "ans"}


def _free_names(function: Function) -> Iterator[tuple[str, bool]]:
    """The names that may be an outer function's variables, and whether this one sets each."""
    usage = Usage.of(function.body, Folder(None))
    used = usage.mentioned | usage.assigned.keys() | (usage.words if usage.evaluates else set())
    names = [(name, name in usage.assigned) for name in used]
    names += [pair for nested in usage.nested for pair in _free_names(nested)]
    return (pair for pair in names if pair[0] not in (*function.parameters, *function.outputs, *usage.declared))
