"""Rules that many declarations share: the kind of a result, given the kinds of the arguments."""

import math
from collections.abc import Callable

from nntoolbox.core.declarations import KindRule, ProvenForm
from nntoolbox.core.kinds import ANY, AS_ARRAY, AS_NUMPY, MATRIX, REALS, SEQUENCE, Kind


def if_numbers(result: Kind) -> KindRule:
    """`result` where the first argument that is not text is doubles or logicals, and not a sequence, say."""
    return lambda given: result if next((k for k in given if k.family != "text"), ANY).is_numeric else ANY


def if_real(result: Kind) -> KindRule:
    """`result` where every argument is real doubles."""
    return lambda given: result if given and all(kind.is_real for kind in given) else ANY


def if_first_real(result: Kind) -> KindRule:
    return lambda given: result if given and given[0].is_real else ANY


def filled(elements: Kind) -> KindRule:
    """An array of such elements, whose size the arguments give."""

    def rule(sizes: list[Kind]) -> Kind:
        if len(sizes) == 2 and all((size.is_numeric or size.family == "any") and not size.is_many for size in sizes):
            # Text in the second place would be a class, but nobody keeps that in a variable.
            return elements.sized(sizes[0].length, sizes[1].length)
        if len(sizes) == 1 and sizes[0].is_numeric and sizes[0].shape in ((1, 1), (1, 2)):
            return elements.sized(sizes[0].length, sizes[0].length)
        return ANY if sizes else elements.sized(1, 1)

    return rule


def random_numbers(sizes: list[Kind]) -> Kind:
    """As `filled`, for the toolbox's functions: they give 1 x 1 as an array, and ``rands(n)`` is a column."""
    made = filled(REALS)(sizes)
    if len(sizes) == 1:
        return REALS if made.is_numeric else ANY
    return made._replace(forms=made.forms | AS_ARRAY) if sizes and made.is_numeric else made


def elementwise(elements: Callable[[Kind], Kind]) -> KindRule:
    """The size of the one argument, if that is doubles, with the elements that `elements` makes of its own."""
    return lambda given: elements(given[0]).sized(*given[0].shape) if len(given) == 1 and given[0].is_double else ANY


rearranged = elementwise(lambda x: x)


def reduction(given: list[Kind]) -> Kind:
    """A statistic along the first dimension that is not 1."""
    if not given or not all(kind.is_numeric for kind in given):
        return ANY
    subject = given[0]
    elements = REALS._replace(real=subject.real, low=0 if subject.low >= 0 else -math.inf)
    if len(given) > 1:
        return elements
    if 1 in subject.shape:
        return elements.sized(1, 1)
    return elements.sized(1, subject.columns if subject.rows else None)


def reduction_along(given: list[Kind]) -> Kind:
    """As `reduction`, where a second argument is the dimension."""
    made = reduction(given)
    if len(given) != 2 or given[1].constant not in (1, 2):
        return made
    return made.sized(1, given[0].columns) if given[1].constant == 1 else made.sized(given[0].rows, 1)


def positions(values: KindRule) -> KindRule:
    """Where the elements of another output were found."""
    return lambda given: REALS.sized(*found.shape).within(1) if (found := values(given)).is_numeric else ANY


def simulated(given: list[Kind]) -> Kind:
    """The outputs of a network, given its inputs and then its delay states."""
    if given and given[0].family == "cell":
        return SEQUENCE
    return MATRIX if len(given) == 1 and given[0].is_numeric else ANY


def without_arguments(given: list[Kind]) -> bool:
    return not given


def numpy_elementwise(name: str, low: float = -math.inf, high: float = math.inf) -> ProvenForm:
    """NumPy's function, which on real doubles is MATLAB's and has results from `low` to `high`."""

    def proof(given: list[Kind]) -> Kind | None:
        if len(given) != 1 or not given[0].is_real:
            return None
        forms = given[0].forms
        return given[0]._replace(forms=forms & AS_ARRAY | (AS_NUMPY if forms & ~AS_ARRAY else 0)).within(low, high)

    return ProvenForm(f"np.{name}({{0}})", proof)


def numpy_filled(name: str, elements: Kind) -> ProvenForm:
    """NumPy's function of a shape, for two lengths that are proven whole and not negative."""

    def proof(sizes: list[Kind]) -> Kind | None:
        if len(sizes) != 2 or not all(size.is_int and size.low >= 0 for size in sizes):
            return None
        made = filled(elements)(sizes)
        is_fit = made.shape != (1, 1) and (made.rows or 1) * (made.columns or 1) < 1e8
        return made._replace(forms=AS_ARRAY) if is_fit else None

    return ProvenForm(f"np.{name}(({{0}}, {{1}}))", proof)


def constant(text: str, kind: Kind) -> ProvenForm:
    """Python's spelling of a name that is called with no arguments."""
    return ProvenForm(text, lambda given: None if given else kind)
