"""The kinds that the language's own constructs give: ranges, brackets and whole-number arithmetic."""

import math
from functools import reduce

from nntoolbox.core.kinds import ANY, AS_ARRAY, AS_INT, CELL, MATRIX, MAX_LENGTH, Kind, Length, join, whole
from nntoolbox.matlab.language.control import range_count

# Python's integers stand in for doubles only up to here. A counter that starts below it, and moves by small steps,
# would need days to reach 2^53, where doubles begin to round and integers do not.
MAX_WHOLE, _MAX_STEP, _MAX_TURNS = 2**40, 2**10, 2**30


def range_kind(parts: list[Kind]) -> Kind:
    """The row ``start:stop`` or ``start:step:stop``, if it is of doubles."""
    start, *step, stop = parts
    first, stride, last = start.constant, step[0].constant if step else 1, stop.constant
    length = math.inf if first is None or stride is None or last is None else range_count(first, stride, last)
    made = MATRIX._replace(rows=1, columns=int(length) if length < MAX_LENGTH else None)
    if stride is None:
        return made
    return made.within(start.low, stop.high) if stride > 0 else made.within(stop.low, start.high)


def counter_kind(parts: list[Kind]) -> Kind:
    """The variable of a loop over whole numbers, which gets only so far in any time that a user would wait."""
    row, start = range_kind(parts), parts[0]
    reach = _MAX_TURNS * (_magnitude(parts[1]) if len(parts) == 3 else 1)
    return whole(max(row.low, start.low - reach), min(row.high, start.high + reach))


def _magnitude(kind: Kind) -> float:
    return max(-kind.low, kind.high)


def is_exact_in_integers(symbol: str, result: Kind, a: Kind, b: Kind) -> bool:
    """Whether ``a symbol b`` on Python's integers is what doubles give: they never round, and have no -0."""
    if not result.forms & AS_INT or symbol == "/":
        return True
    if symbol == "*" and any(x.low <= 0 <= x.high and y.low < 0 for x, y in ((a, b), (b, a))):
        return False
    if _magnitude(result) <= MAX_WHOLE:
        return True
    if symbol == "*":  # Two lengths or counters, whose product counts elements or turns.
        return all(0 <= kind.low <= 1 and kind.high <= 2 * MAX_LENGTH for kind in (a, b))
    return symbol != "**" and min(_magnitude(a), _magnitude(b)) <= _MAX_STEP


def joined_kind(parts: list[Kind], across: bool) -> Kind:
    """Values in brackets, side by side or one above the other."""
    families = {kind.family for kind in parts}
    if "cell" in families:
        return ANY if "any" in families else CELL  # Strings, categories and tables take cells in.
    if not families <= {"double", "logical"}:
        return ANY
    elements = reduce(join, (kind._replace(family="double" if "double" in families else "logical") for kind in parts))
    sizes = [kind.shape if across else kind.shape[::-1] for kind in parts if kind.shape != (0, 0)]
    breadth: Length = next((m for m, n in sizes if m and n), None)
    total = sum(n or 0 for _, n in sizes) if all(m and n for m, n in sizes) else None
    made = elements.sized(*((breadth, total) if across else (total, breadth)))
    return made._replace(forms=AS_ARRAY) if any(kind.is_many and all(kind.shape) for kind in parts) else made
