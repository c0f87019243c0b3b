"""Plain forms of the optimisers.

SciPy's calls stop by other rules and draw other numbers, so a port keeps calling ours, in the way that Python would.
"""

import keyword

from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import Expr, NotPlain, as_exact, call, held_as
from nntoolbox.plain.seen import Held

_MODULE = "nntoolbox.matlab"


def _argument(value: Expr) -> str:
    if value.as_list == "[]":
        return "None"
    if value.held is Held.ROW:
        return value.simplest
    as_rows = held_as(value, Held.MATRIX).as_list if value.held in (Held.COLUMN, Held.MATRIX) else None
    return as_rows or as_exact(value).text


def _is_handle(value: Expr) -> bool:
    """A function's name in quotes must still be looked up among the script's own."""
    return value.text.startswith("lambda") or bool(value.seen and value.seen.classes == {"function_handle"})


def options_form(name: str) -> PlainForm:
    """Pairs become keywords."""

    def form(given: Call) -> Expr:
        first, pairs = given.arguments[: len(given.arguments) % 2], given.arguments[len(given.arguments) % 2 :]
        names = [str(each.literal) if each.held is Held.TEXT and each.literal else "" for each in pairs[::2]]
        if len(set(names)) < len(names) or not all(
            each.isidentifier() and not keyword.iskeyword(each) for each in names
        ):
            raise NotPlain
        keywords = [f"{each}={_argument(value)}" for each, value in zip(names, pairs[1::2], strict=True)]
        return call(given.imported(_MODULE, name), *map(as_exact, first), *keywords)

    return form


def solver_form(name: str, most: int, takes_function: bool = True) -> PlainForm:
    """Arguments after the first `most` go on to the user's function, which needs them as MATLAB holds them."""

    def form(given: Call) -> Written:
        values = given.arguments
        if len(values) < 2 or (takes_function and not _is_handle(values[0])):
            raise NotPlain
        texts = [_argument(value) if k < most else as_exact(value).text for k, value in enumerate(values)]
        while texts[-1] == "None" and len(texts) > 2:
            texts.pop()
        if given.wanted < 2:
            return call(given.imported(_MODULE, name), *texts)
        whole = call(given.imported(_MODULE, name), *texts, f"nargout={given.wanted}").text
        return Unpacked(whole, [Expr("", seen=result) for result in given.results])

    return form
