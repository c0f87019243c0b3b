"""``nargin``, which Python asks of the parameters themselves: one that was not given is None."""

import operator

from nntoolbox.core.source import COMPARISON
from nntoolbox.plain.expressions import Expr, Numbers
from nntoolbox.plain.seen import Held
from nntoolbox.porting.watching import set_by
from nntoolbox.porting.writing.writer import Writer, spelt
from nntoolbox.translator.syntax.tree import Binary, Loop, Name, Number, Statement

_TESTS = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "==": operator.eq, "~=": operator.ne,
}  # fmt: skip


def is_given(parameter: str, wanted: bool = True) -> Expr:
    return Expr(f"{spelt(parameter)} is {'not None' if wanted else 'None'}", Held.NUMBER, COMPARISON, Numbers.BOOL)


def count_test(node: Binary, writer: Writer) -> Expr | None:
    """``nargin < 3`` as a test of one parameter, where its answer turns on that one alone."""
    match node:
        case Binary(left=Name(name="nargin"), right=Number(text=count)) if count.isdigit() and node.operator in _TESTS:
            function = writer.body.function
        case _:
            return None
    if function is None or node.left in writer.body.read_by:
        return None
    answers = [_TESTS[node.operator](given, int(count)) for given in range(len(function.parameters) + 1)]
    turns = [k for k in range(len(function.parameters)) if answers[k] != answers[k + 1]]
    turns = [k for k in turns if k >= writer.required] or turns
    if len(turns) != 1 or _may_be_set_before(function.parameters[turns[0]], node, writer):
        return None
    if turns[0] < writer.required:  # The test shows that other callers may leave it out.
        writer.required, writer.program.is_settled = turns[0], False
    return is_given(function.parameters[turns[0]], answers[turns[0] + 1])


def _may_be_set_before(parameter: str, node: Binary, writer: Writer) -> bool:
    if any(isinstance(outer, Loop) for outer in writer.body.ancestors(node)):
        return True
    nodes = list(writer.body.walk(*writer.body.block))
    return any(isinstance(other, Statement) and parameter in set_by(other) for other in nodes[: nodes.index(node)])
