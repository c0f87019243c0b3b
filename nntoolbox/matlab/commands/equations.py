"""A network's equations and worked examples, which a script prints or takes as text."""

from typing import Any

from nntoolbox.codegen import public
from nntoolbox.core.declarations import language_function
from nntoolbox.core.messages import say
from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.expressions import Expr, call
from nntoolbox.plain.seen import Held


def _plain(name: str) -> PlainForm:
    def form(given: Call) -> Expr | Statements:
        made = call(given.imported("nntoolbox", name), *given.arguments, held=Held.TEXT)
        return made if given.wanted else Statements([f"print({made.text})"])

    return form


def _given_or_printed(text: str, nargout: int) -> str | None:
    if nargout:
        return str(text)
    say(text)
    return None


@language_function("text", any_text=True, returns=0, plain=_plain("equations"))
def equations(net: Any, format: Any = "text", digits: Any = None, *, nargout: int = 0) -> str | None:
    """As `nntoolbox.equations`. With no output it prints."""
    return _given_or_printed(public.equations(net, format, digits), nargout)


@language_function("text", returns=0, plain=_plain("explain"))
def explain(
    net: Any, x: Any = None, Xi: Any = None, Ai: Any = None, digits: Any = 5, *, nargout: int = 0
) -> str | None:
    """As `nntoolbox.explain`. With no output it prints."""
    return _given_or_printed(public.explain(net, x, Xi, Ai, digits), nargout)
