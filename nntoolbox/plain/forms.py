"""Plain forms that many functions share."""

from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, broadcast, call, common_numbers
from nntoolbox.plain.seen import Held


def nothing(given: Call) -> Statements:
    """For a command that Python has no need of, such as ``clc``."""
    if given.wanted:
        raise NotPlain
    return Statements([])


def elementwise(function: str, count: int = 1, numbers: Numbers | None = Numbers.FLOAT) -> PlainForm:
    """NumPy's `function` of `count` arguments. With `numbers` None, the result's are those of the arguments."""

    def form(given: Call) -> Expr:
        if len(given.arguments) != count or given.wanted > 1:
            raise NotPlain
        operands, held = broadcast(*given.arguments)
        return call(function, *operands, held=held, numbers=numbers or common_numbers(operands))

    return form


def constant(text: str, numbers: Numbers = Numbers.FLOAT) -> PlainForm:
    def form(given: Call) -> Expr:
        given.given()
        return Expr(text, Held.NUMBER, numbers=numbers)

    return form
