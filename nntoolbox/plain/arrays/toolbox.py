"""The toolbox's functions that read better than as they are called by default."""

from nntoolbox.core.source import ATOM
from nntoolbox.plain.arrays.arguments import numeric, one_dimensional, scalar, spelling, taken
from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call, from_zero, held_as
from nntoolbox.plain.forms import for_toolbox
from nntoolbox.plain.seen import Held


def keeping_shape(name: str) -> PlainForm:
    """A function of each element, which gives a number for a number and a 1-D array for one."""

    def form(given: Call) -> Expr:
        value = numeric(*taken(given, 1))
        return call(spelling(given, f"nntoolbox.{name}"), value, held=value.held)

    return form


def _indices(value: Expr) -> str:
    if value.as_list == "[]":
        return "[]"
    one_dimensional(value)
    return from_zero(held_as(value, Held.ROW)).simplest


def division_form(name: str, takes_indices: bool) -> PlainForm:
    """The toolbox's own function, whose indices count from 0."""

    def form(given: Call) -> Written:
        samples, *rest = taken(given, 1, 4, outputs=6)
        if samples.held is Held.OBJECT and samples.seen is None:
            raise NotPlain
        texts = list(map(_indices, given.unsettled[1:])) if takes_indices else [scalar(ratio).text for ratio in rest]
        outputs = [Expr("", Held.ROW, ATOM, Numbers.INT, plus=1)] * 3
        if samples.held is not Held.NUMBER:
            outputs = [Expr("", Held.OBJECT if samples.held is Held.OBJECT else Held.MATRIX)] * 3 + outputs
            samples = for_toolbox(samples)
        if given.wanted != len(outputs):
            texts.append(f"nargout={max(given.wanted, 1)}")
        whole = call(spelling(given, f"nntoolbox.{name}"), samples, *texts).text
        return Unpacked(whole, outputs[: given.wanted]) if given.wanted > 1 else outputs[0]._replace(text=whole)

    return form
