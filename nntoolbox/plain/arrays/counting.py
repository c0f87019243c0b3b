"""Counts by bin and by class."""

from nntoolbox.core.source import ATOM
from nntoolbox.plain.arrays.arguments import has_nan, one_dimensional, reusable, taken
from nntoolbox.plain.calls import Call, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call
from nntoolbox.plain.seen import VECTORS, Held


def histc_form(given: Call) -> Expr:
    """The last bin counts what equals the last edge."""
    values, edges = given.given(VECTORS, VECTORS)
    if given.wanted > 1 or has_nan(values):
        raise NotPlain
    edges = reusable(given, edges, "edges")
    counts = call("np.histogram", values.simplest, f"[*{edges.text}, {edges.text}[-1]]")
    return counts.then("[0]", values.held, Numbers.INT)


def confusionmat_form(given: Call) -> Written:
    sides = list(map(one_dimensional, taken(given, 2, outputs=2)))
    if has_nan(*sides):
        raise NotPlain
    known, predicted = (reusable(given, side, hint) for side, hint in zip(sides, ("known", "predicted"), strict=True))
    numbers = known.numbers | predicted.numbers
    classes = given.named(call("np.union1d", known, predicted, held=Held.COLUMN, numbers=numbers), "classes")
    actual, guess = given.fresh("actual"), given.fresh("guess")
    row = f"[np.sum(({known.text} == {actual}) & ({predicted.text} == {guess})) for {guess} in {classes.text}]"
    counts = Expr(f"np.array([{row} for {actual} in {classes.text}])", Held.MATRIX, ATOM, Numbers.INT)
    return [given.named(counts, "counts"), classes] if given.wanted == 2 else counts
