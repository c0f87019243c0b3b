"""The plain forms of sound functions that take more than one line."""

from nntoolbox.core.source import PRODUCT
from nntoolbox.plain.arrays.arguments import taken
from nntoolbox.plain.calls import Call, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import samples


def audioread_form(given: Call) -> Written:
    """For files of 16 bits. What was watched is each file's class of sample, and whether it has one channel."""
    (name,) = taken(given, 1, outputs=2)
    if name.held is not Held.TEXT or given.watched not in ({("int16", True)}, {("int16", False)}):
        raise NotPlain
    held = Held.COLUMN if ("int16", True) in given.watched else Held.MATRIX
    rate, stored = given.fresh("rate"), given.fresh("samples")
    given.before(f"{rate}, {stored} = {given.imported('scipy.io', 'wavfile')}.read({name.text})")
    y = Expr(f"{stored} / 32768", held, PRODUCT)
    return [y, Expr(rate, Held.NUMBER, numbers=Numbers.INT)] if given.wanted == 2 else y


def findpeaks_form(given: Call) -> Written:
    """A flat peak is at its left edge, where SciPy's own answer is its middle."""
    y = samples(*taken(given, 1, outputs=2))
    if not (given.wanted and y.is_name):
        raise NotPlain
    found = call(f"{given.imported('scipy', 'signal')}.find_peaks", y, "plateau_size=1")
    places = given.named(found.then('[1]["left_edges"]', y.held, Numbers.INT), "peaks")
    heights = y.then(f"[{places.text}]")
    return [heights, places._replace(plus=1)] if given.wanted == 2 else heights
