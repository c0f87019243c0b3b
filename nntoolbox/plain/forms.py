"""Plain forms that many functions share."""

from nntoolbox.core.source import quoted
from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, held_as
from nntoolbox.plain.seen import Held


def nothing(given: Call) -> Statements:
    """For a command that Python has no need of, such as ``clc``."""
    if given.wanted:
        raise NotPlain
    return Statements([])


def constant(text: str, numbers: Numbers = Numbers.FLOAT) -> PlainForm:
    def form(given: Call) -> Expr:
        given.given()
        return Expr(text, Held.NUMBER, numbers=numbers)

    return form


def for_toolbox(value: Expr, is_careful: bool = False) -> Expr:
    """An argument as the toolbox takes it. A 1-D array is a row there, though a few functions take it for a column."""
    if value.held is Held.LIST and value.content is not Held.TEXT:
        raise NotPlain
    if value.held is Held.COLUMN or (value.held is Held.ROW and (is_careful or value.as_matrix)):
        value = held_as(value, Held.MATRIX)
    if value.held is Held.NUMBER and value.as_matrix:
        return held_as(value, Held.MATRIX)
    return value._replace(text=value.simplest)


def shown(value: Expr, name: str = "") -> str:
    """The statement that prints a value, under a variable's name if it has one."""
    if not name and value.held is not Held.TEXT:
        is_upright = value.held is Held.COLUMN and value.as_matrix
        return f"print({(held_as(value, Held.MATRIX) if is_upright else value).text})"
    is_tall = value.held in (Held.MATRIX, Held.FRAME) or bool(
        value.held is Held.OBJECT and value.seen and value.seen.classes <= {"network", "struct"}
    )
    label = quoted(f"{name or 'ans'} =")
    return f'print({label}, {value.text}, sep="\\n")' if is_tall else f"print({label}, {value.text})"
