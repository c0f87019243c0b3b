"""MATLAB assigns by value. A port copies only where two names for one array could be told apart."""

from nntoolbox.plain.expressions import (
    Expr,
)
from nntoolbox.plain.seen import ARRAYS, Held
from nntoolbox.porting.growth import part_set
from nntoolbox.porting.variables import Variable
from nntoolbox.porting.writing.writer import Writer
from nntoolbox.translator.syntax.tree import Assign, Loop, Name, Node, Remark


def owned(value: Expr, variable: Variable | None, writer: Writer) -> str:
    """The value, copied if it shares its memory and either side is changed in place."""
    others = [other for other in value.shares if isinstance(other, Variable) and other is not variable]
    if not others or value.held in (Held.NUMBER, Held.TEXT):
        return value.text
    # A port replaces a DataFrame's columns and never changes them, so what was taken from one is safe.
    others = [other for other in others if other.held is not Held.FRAME or value.is_name]
    if len(others) == 1 and _is_handed_over(others[0], writer):
        return value.text
    is_at_risk = variable is None or variable.is_edited or variable.is_output
    return copied(value, writer) if is_at_risk or any(_is_edited_later(x, writer) for x in others) else value.text


def _from_here_on(writer: Writer) -> list[Node]:
    """What may run once the current statement has begun."""
    body = writer.body
    assert writer.statement is not None
    *_, start = writer.statement, *(outer for outer in body.ancestors(writer.statement) if isinstance(outer, Loop))
    nodes = list(body.walk(*body.block))
    return nodes[nodes.index(start) :]


def _is_edited_later(variable: Variable, writer: Writer) -> bool:
    if variable.is_shared or not variable.is_edited:
        return variable.is_shared
    edits = {node for node in variable.definitions if part_set(node, variable.name)}
    return not edits.isdisjoint(_from_here_on(writer))


def _is_handed_over(variable: Variable, writer: Writer) -> bool:
    """Whether a function is done with an array that is its own, as in ``ret = x`` at its end."""
    body = writer.body
    if not (body.function and variable.is_edited) or variable.is_shared or variable.is_output:
        return False
    last = next(node for node in reversed(body.block) if not isinstance(node, Remark))
    return writer.statement is last and isinstance(last, Assign) and isinstance(last.value, Name)


def copied(value: Expr, writer: Writer) -> str:
    if value.held in (*ARRAYS, Held.FRAME) or (value.seen and value.seen.holders <= {"Network", "Cell", "2-D"}):
        return value.then(".copy()").text
    return f"{writer.imported('copy')}.deepcopy({value.text})"
