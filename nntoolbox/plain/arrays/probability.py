"""Distributions and special functions."""

from nntoolbox.plain.arrays.arguments import arithmetic, has_nan, one_dimensional, taken
from nntoolbox.plain.calls import Call, PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, broadcast, call
from nntoolbox.plain.seen import Held


def distribution_form(family: str, method: str, keywords: tuple[str, ...]) -> PlainForm:
    def form(given: Call) -> Expr:
        (x, *parameters), held = broadcast(*map(arithmetic, taken(given, 1 + len(keywords))))
        named = [f"{keyword}={value.text}" for keyword, value in zip(keywords, parameters, strict=True)]
        return call(f"{given.imported('scipy', 'stats')}.{family}.{method}", x, *named, held=held)

    return form


def reordered(function: str, *order: int) -> PlainForm:
    """One of `scipy.special` that takes the same arguments in another order."""

    def form(given: Call) -> Expr:
        operands, held = broadcast(*map(arithmetic, taken(given, len(order))))
        return call(given.imported("scipy.special", function), *(operands[k] for k in order), held=held)

    return form


def of_sample(function: str, *options: str) -> PlainForm:
    """One of `scipy.stats` that makes a number of a vector."""

    def form(given: Call) -> Expr:
        if has_nan(values := one_dimensional(arithmetic(*taken(given, 1)))):
            raise NotPlain
        return call(f"{given.imported('scipy', 'stats')}.{function}", values, *options, held=Held.NUMBER)

    return form
