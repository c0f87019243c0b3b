"""MATLAB assigns by value. A port copies only where two names for one array could be told apart."""

from nntoolbox.plain.expressions import (
    Expr,
)
from nntoolbox.plain.seen import ARRAYS, Held
from nntoolbox.porting.variables import Variable
from nntoolbox.porting.writing.writer import Writer


def owned(value: Expr, variable: Variable | None, writer: Writer) -> str:
    """The value, copied if it shares its memory and either side is changed in place."""
    others = [other for other in value.shares if isinstance(other, Variable) and other is not variable]
    if not others or value.held in (Held.NUMBER, Held.TEXT):
        return value.text
    # A port replaces a DataFrame's columns and never changes them, so what was taken from one is safe.
    others = [other for other in others if other.held is not Held.FRAME or value.is_name]
    is_at_risk = (
        variable is None or variable.is_edited or variable.is_output or any(other.is_edited for other in others)
    )
    return copied(value, writer) if is_at_risk else value.text


def copied(value: Expr, writer: Writer) -> str:
    if value.held in (*ARRAYS, Held.FRAME) or (value.seen and value.seen.holders <= {"Network", "Cell", "2-D"}):
        return value.then(".copy()").text
    return f"{writer.imported('copy')}.deepcopy({value.text})"
