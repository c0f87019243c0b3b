"""Linear algebra, correlation, interpolation and filters."""

from typing import Any

import numpy as np

from nntoolbox.core.source import ATOM, PRODUCT, quoted
from nntoolbox.plain.arrays.arguments import (
    arithmetic,
    by_columns,
    has_empty,
    in_any_shape,
    is_never_a_row,
    never_a_vector,
    numeric,
    one_dimensional,
    plane,
    result_held,
    reusable,
    taken,
    word,
)
from nntoolbox.plain.arrays.reductions import along
from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, as_float, call, common_numbers, listed
from nntoolbox.plain.seen import VECTORS, Held


def norm_form(given: Call) -> Expr:
    value, *rest = taken(given, 1, 2)
    if has_empty(numeric(value)):
        raise NotPlain
    order = "2"
    if rest:
        order = {"fro": "", "inf": "np.inf"}[word(rest[0], "fro", "inf")] if rest[0].held is Held.TEXT else rest[0].text
    if value.held is not Held.MATRIX and order in ("", "2"):
        return call("np.linalg.norm", in_any_shape(value).simplest, held=Held.NUMBER)
    array = value if value.held is Held.MATRIX else one_dimensional(value)
    if array.held is Held.MATRIX and order not in ("", "2") and not is_never_a_row(array):
        raise NotPlain
    return call("np.linalg.norm", array.simplest, *filter(None, [order]), held=Held.NUMBER)


def inv_form(given: Call) -> Expr:
    value = numeric(*taken(given, 1))
    if value.held is Held.NUMBER:
        return Expr(f"1 / {value.at(PRODUCT + 1)}", Held.NUMBER, PRODUCT)
    return call("np.linalg.inv", plane(value).simplest, held=Held.MATRIX)


def kron_form(given: Call) -> Expr:
    sides = [arithmetic(side) for side in taken(given, 2)]
    if not (sides[0].held is sides[1].held and sides[0].held in VECTORS):
        sides = list(map(plane, sides))
    return call("np.kron", *(side.simplest for side in sides), held=sides[0].held, numbers=common_numbers(sides))


def is_symmetric(matrix: Any, *_: Any) -> bool:
    return np.array_equal(matrix, np.transpose(matrix))


def eig_form(given: Call) -> Written:
    """A symmetric matrix has an algorithm of its own, which also puts the eigenvalues in order."""
    array = plane(*taken(given, 1, outputs=2))
    if len(given.watched) != 1 or any(seen and not seen.is_numeric for seen in given.results):
        raise NotPlain
    kind = "h" if True in given.watched else ""
    if given.wanted < 2:
        return call(f"np.linalg.eigvals{kind}", array, held=Held.COLUMN)
    found = given.named(call(f"np.linalg.eig{kind}", array), "decomposition")
    return [found.then(".eigenvectors", Held.MATRIX), call("np.diag", found.then(".eigenvalues"), held=Held.MATRIX)]


def between_variables(function: str) -> PlainForm:
    """Covariance or correlation, for which MATLAB has the variables in columns."""

    def form(given: Call) -> Expr:
        variables = [numeric(variable) for variable in taken(given, 1, 2)]
        if any(variable.held is Held.NUMBER for variable in variables):
            raise NotPlain
        if len(variables) == 2:
            return call(function, *(by_columns(variable).simplest for variable in variables), held=Held.MATRIX)
        if variables[0].held in VECTORS:
            return call("float", call(function, variables[0].simplest), held=Held.NUMBER)
        return call(function, never_a_vector(variables[0]), "rowvar=False", held=Held.MATRIX)

    return form


def corr_form(given: Call) -> Written:
    if len(given.arguments) == 1:
        return between_variables("np.corrcoef")(given)
    return call("np.corrcoef", *given.given(Held.COLUMN, Held.COLUMN)).then("[0, 1]", Held.NUMBER)


def interp1_form(given: Call) -> Expr:
    x, y, places, *rest = taken(given, 3, 4)
    known = [one_dimensional(x).simplest, one_dimensional(y).simplest]
    kind = word(rest[0], "linear", "spline", "pchip") if rest else "linear"
    if kind == "linear":
        # np.interp would take the points for sorted, and go on level beyond them.
        line = call(given.imported("scipy.interpolate", "interp1d"), *known, "bounds_error=False")
        made = call(line.text, numeric(places).simplest, held=places.held)
        return call("float", made, held=Held.NUMBER) if places.held is Held.NUMBER else made
    if numeric(places).held is Held.NUMBER:
        raise NotPlain
    curve = given.imported("scipy.interpolate", "CubicSpline" if kind == "spline" else "PchipInterpolator")
    return call(call(curve, *known).text, places.simplest, held=places.held)


def spline_form(given: Call) -> Expr:
    x, y, places = taken(given, 3)
    known = [one_dimensional(x).simplest, one_dimensional(y).simplest]
    if places.held not in VECTORS:
        raise NotPlain
    return call(call(given.imported("scipy.interpolate", "CubicSpline"), *known).text, places, held=places.held)


def filter_form(given: Call) -> Written:
    numerator, denominator, signal, *state = taken(given, 3, 4, outputs=2)
    taps = [one_dimensional(side) for side in (numerator, denominator)]
    over = along(as_float(arithmetic(signal)), [])
    lfilter, operands = given.imported("scipy.signal", "lfilter"), [*(side.simplest for side in taps), over.array.text]
    if not state and given.wanted < 2:
        return call(lfilter, *operands, *over.options, held=signal.held)
    if signal.held not in VECTORS or not (state or all(side.items for side in taps)):
        raise NotPlain
    start = one_dimensional(state[0]).simplest if state else f"np.zeros({max(map(_length, taps)) - 1})"
    both = call(lfilter, *operands, f"zi={start}").text
    return Unpacked(both, [Expr("", signal.held), Expr("", Held.COLUMN)])


def _length(value: Expr) -> int:
    if value.items:
        return len(value.items)
    if not (value.seen and value.seen.shape):
        raise NotPlain
    return max(value.seen.shape)


def conv_form(given: Call) -> Expr:
    first, second, *rest = taken(given, 2, 3)
    signal, taps = (one_dimensional(arithmetic(side)) for side in (first, second))
    mode = word(rest[0], "full", "same", "valid") if rest else "full"
    # NumPy takes the longer one for the signal, and centres an even number of taps a place earlier.
    if mode != "full" and (_length(signal) < _length(taps) or (mode == "same" and _length(taps) % 2 == 0)):
        raise NotPlain
    if signal.held is not taps.held and not given.results[0]:
        raise NotPlain
    options, held = [quoted(mode)] if rest else [], result_held(given)
    made = call("np.convolve", signal.simplest, taps.simplest, *options, numbers=common_numbers([signal, taps]))
    return made._replace(held=held if held in VECTORS else signal.held)


def polyval_form(given: Call) -> Expr:
    coefficients, places = taken(given, 2)
    text = f"np.polyval({one_dimensional(coefficients).simplest}, {numeric(places).text})"
    return Expr(text, places.held, ATOM, common_numbers([coefficients, places]) | Numbers.FLOAT)


def svd_form(given: Call) -> Written:
    array = plane(*taken(given, 1, outputs=3))
    if given.wanted < 2:
        return call("np.linalg.svdvals", array, held=Held.COLUMN)
    array = given.named(array, "matrix")
    found = given.named(call("np.linalg.svd", array), "decomposition")
    values = call(given.imported("scipy.linalg", "diagsvd"), found.then(".S"), f"*{array.at()}.shape", held=Held.MATRIX)
    return [found.then(".U", Held.MATRIX), values, found.then(".Vh.T", Held.MATRIX)][: given.wanted]


def griddata_form(given: Call) -> Expr:
    x, y, heights, *wanted = taken(given, 5)
    if {axis.held for axis in wanted} != {Held.MATRIX}:
        raise NotPlain
    known = f"({by_columns(x).simplest}, {by_columns(y).simplest})"
    function = given.imported("scipy.interpolate", "griddata")
    return call(function, known, by_columns(heights).simplest, f"({listed(wanted)})", held=Held.MATRIX)


def corrcoef_form(given: Call) -> Written:
    if given.wanted < 2:
        return between_variables("np.corrcoef")(given)
    first, second = (reusable(given, by_columns(side)) for side in taken(given, 2, outputs=2))
    test = call(given.imported("scipy.stats", "pearsonr"), first, second)
    p_values = call("np.where", "np.eye(2)", "1.0", test.then(".pvalue"), held=Held.MATRIX)
    return [call("np.corrcoef", first, second, held=Held.MATRIX), p_values]
