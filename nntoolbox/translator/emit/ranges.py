"""Ranges such as ``1:n``."""

from nntoolbox.core.kinds import ANY
from nntoolbox.translator.emit.code import Code
from nntoolbox.translator.emit.scope import Scope, expression, value
from nntoolbox.translator.inference.results import range_kind
from nntoolbox.translator.syntax.tree import Node, Range


def limits(node: Range, scope: Scope) -> list[Code]:
    return [_limit(part, scope) for part in (node.start, node.step, node.stop) if part]


def _limit(node: Node, scope: Scope) -> Code:
    """A negated whole number stays an integer here, where -0 and 0 are the same."""
    code = value(node, scope)
    return code.as_integer or code


def is_doubles(parts: list[Code]) -> bool:
    """Whether a range is of doubles. It has the class of any limit that is an integer or a single."""
    return all(part.kind.is_numeric for part in parts)


@expression.register
def _range(node: Range, scope: Scope) -> Code:
    parts = limits(node, scope)
    return scope.call("colon", *parts, kind=range_kind([part.kind for part in parts]) if is_doubles(parts) else ANY)
