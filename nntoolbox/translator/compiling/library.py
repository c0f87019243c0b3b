"""The run-time's and NumPy's functions that a compiled loop can call.

A form takes the scope and the call's arguments, and gives the first output or a list of all. Its signature says which
calls it can take.
"""

import ast
import functools
import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias, TypeVar

import numpy as np

from nntoolbox import matlab
from nntoolbox.core.cell import Cell
from nntoolbox.core.declarations import find
from nntoolbox.core.struct import StructArray
from nntoolbox.translator.compiling.operators import (
    OF_ONE,
    OF_TWO,
    Argument,
    counted,
    elementwise,
    product,
    scalar,
    transposed,
)
from nntoolbox.translator.compiling.scope import Scope
from nntoolbox.translator.compiling.subscripts import container, is_colon, item, last, places, selected, sized
from nntoolbox.translator.compiling.values import Constant, Operand, Part, Refused, Value, ensure, literal

Form: TypeAlias = Callable[..., Operand | Sequence[Operand]]
_Form = TypeVar("_Form", bound=Form)

_NAMED: dict[str, Form] = {name: partial(elementwise, name) for name in (*OF_ONE, *OF_TWO)}
_NAMED |= {"mtimes": product, "transpose": transposed, "ctranspose": transposed}
_MAX_LISTED = 64
# These are worked out at once, if their arguments are so many texts.
_FOLDED = {"strcmp": 2, "strcmpi": 2, "lower": 1, "upper": 1}
_FOLDED |= dict.fromkeys(["eps", "realmax", "realmin", "Inf", "NaN", "true", "false"], 0)


def _form(names: str) -> Callable[[_Form], _Form]:
    def register(form: _Form) -> _Form:
        _NAMED.update(dict.fromkeys(names.split(), form))
        return form

    return register


@functools.cache
def _names() -> dict[int, str]:
    """By a function's identity, since a port may import it under any name."""
    names = {id(getattr(np, name)): name for name in ("exp", "sin", "cos", "tan", "sinh", "cosh", "tanh")}
    names |= {id(np.zeros): "zeros", id(np.ones): "ones", id(np.array): "<array>", id(float): "double"}
    for name in (*_NAMED, *_FOLDED):
        if not name.startswith("<"):
            names[id(declared.function if (declared := find(name)) else getattr(matlab, name))] = name
    return names


def name_of(function: Operand) -> str:
    return _names().get(id(function.value), "") if isinstance(function, Constant) else ""


def is_helper(function: Operand, *names: str) -> bool:
    return (
        isinstance(function, Constant)
        and getattr(function.value, "__module__", "").startswith("nntoolbox.")
        and (getattr(function.value, "__name__", "") in names)
    )


def library_call(function: Constant, arguments: Sequence[Argument], scope: Scope, wanted: int) -> Sequence[Operand]:
    name = name_of(function)
    if _FOLDED.get(name) == len(arguments):
        texts = [found.value for found in map(scope.operand, arguments) if isinstance(found, Constant)]
        if len(texts) == len(arguments) and all(isinstance(text, str) for text in texts):
            result = function.value(*texts)
            return [Constant(result) if isinstance(result, str) else literal(result)]
    count = 1 if name in OF_ONE else 2 if name in OF_TWO else len(arguments)
    try:
        ensure(count == len(arguments), f"{name} with {len(arguments)} arguments")
        inspect.signature(_NAMED[name]).bind(scope, *arguments)
    except (KeyError, TypeError):
        raise Refused(f"this call of {getattr(function.value, '__name__', 'an object')}") from None
    found = _NAMED[name](scope, *arguments, **({"wanted": wanted} if name == "size" else {}))
    return [found] if isinstance(found, Value | Part | Constant) else found


def _whole(node: Argument) -> int:
    """An argument that the translator writes out."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, int)):
        raise Refused("an argument that is not a written number")
    return node.value


def _is_empty_brackets(scope: Scope, node: Argument) -> bool:
    if isinstance(node, ast.Call):
        return name_of(scope.operand(node.func)) == "empty"
    return isinstance(node, ast.List) and not node.elts


# Operators and tests


@_form("mrdivide")
def _divided(scope: Scope, a: Argument, b: Argument) -> Value:
    return elementwise("rdivide", scope, a, scalar(scope, b))


@_form("mpower")
def _raised(scope: Scope, a: Argument, b: Argument) -> Value:
    return elementwise("power", scope, scalar(scope, a), scalar(scope, b))


def _derivative(name: str, scope: Scope, n: Argument, a: Argument) -> Value:
    first, again = scope.twice(scope.matrix(n).code)
    return scope.made(f"each_{name}", first, f"alike({again}, {scope.matrix(a).code})")


_NAMED |= {name: partial(_derivative, name) for name in ("dlogsig", "dtansig", "dpurelin")}


@_form("double uplus real purelin")
def _doubles(scope: Scope, a: Argument) -> Value:
    found = scope.value(a)
    return found._replace(is_logical=False) if found.is_matrix else Value(scope.number(found))


@_form("is_true")
def _is_true(scope: Scope, a: Argument) -> Value:
    return Value(scope.truth(a), is_logical=True)


@_form("scalar_is_true")
def _scalar_is_true(scope: Scope, a: Argument) -> Value:
    return _is_true(scope, scalar(scope, a))


@_form("either")
def _either(scope: Scope, left: Argument, right: ast.Lambda) -> Value:
    sides = (scope.truth(scalar(scope, side)) for side in (left, right.body))
    return Value(f"({' or '.join(sides)})", is_logical=True)


@_form("is_case")
def _is_case(scope: Scope, subject: Argument, case: Argument) -> Value:
    match case:
        case ast.Call(function, [ast.List([_, *_] as choices)]) if is_helper(scope.operand(function), "Cell"):
            tests = (_is_case(scope, subject, choice).code for choice in choices)
            return Value(f"({' or '.join(tests)})", is_logical=True)
    match scope.operand(subject), scope.operand(case):
        case Constant(str(text)), Constant(str(other)):
            return literal(text == other)
    return elementwise("eq", scope, scalar(scope, subject), scalar(scope, case))


@_form("isequal")
def _isequal(scope: Scope, a: Argument, b: Argument) -> Value:
    return Value(f"are_equal({scope.matrix(a).code}, {scope.matrix(b).code})", is_logical=True)


@_form("count_given")
def _count_given(scope: Scope, *parameters: ast.Name) -> Value:
    return literal(sum(parameter.id not in scope.missing for parameter in parameters))


# Parts and sizes


@_form("duplicate")
def duplicate(scope: Scope, a: Argument) -> Operand:
    """A struct is copied only when it is stored."""
    found = scope.operand(a)
    if isinstance(found, Constant) or container(scope, found) or scope.fields(found) is not None:
        return found
    value = scope.value(found)
    return scope.made("copied", value.code, is_logical=value.is_logical) if value.is_matrix else value


@_form("index")
def _index(scope: Scope, owner: Argument, *subscripts: Argument) -> Operand:
    found = scope.operand(owner)
    return (
        item(scope, found, subscripts, StructArray) if container(scope, found) else selected(scope, found, subscripts)
    )


@_form("content first_content")
def _content(scope: Scope, owner: Argument, *subscripts: Argument) -> Part:
    return item(scope, scope.operand(owner), subscripts, Cell)


@_form("field member")
def field(scope: Scope, owner: Argument, name: Argument) -> Part:
    found, key = scope.operand(owner), scope.operand(name)
    if not (isinstance(found, Part) and isinstance(key, Constant) and key.value in (scope.fields(found) or ())):
        raise Refused("a field that is missing, or not of a plain struct")
    return found.within(key.value)


@_form("end")
def _end(scope: Scope, owner: Argument, position: Argument | None = None, count: Argument | None = None) -> Value:
    place = _whole(position) if position else 1
    return last(scope, scope.operand(owner), place, _whole(count) if count else place)


@_form("without")
def _without(scope: Scope, owner: Argument, first: Argument, second: Argument | None = None) -> Value:
    array = scope.matrix(owner)
    start, again = scope.twice(array.code if second else f"vector({array.code})")

    def kept(subscript: Operand, length: str) -> str:
        code = scope.matrix(places(scope, subscript)).code
        return code if second and is_colon(subscript) else scope.made("others", code, length).code

    if second is None:
        gone = places(scope, first)
        if not gone.is_matrix:
            return scope.made("without_element", start, gone.code, is_logical=array.is_logical)
        return scope.made("selection", start, kept(gone, f"numel({again})"), is_logical=array.is_logical)
    down, across = scope.operand(first), scope.operand(second)
    ensure(is_colon(down) != is_colon(across), "this deletion")
    codes = kept(down, f"{again}.rows"), kept(across, f"{again}.columns")
    return scope.made("selection2", start, *codes, is_logical=array.is_logical)


@_form("size")
def _size(scope: Scope, a: Argument, dimension: Argument | None = None, *, wanted: int = 1) -> Value | list[Value]:
    if dimension:
        return counted(f"size({sized(scope, a)}, {scope.number(dimension)})")
    first, again = scope.twice(sized(scope, a))
    lengths = [counted(f"{first}.rows"), counted(f"{again}.columns")]
    return lengths if wanted > 1 else _listed(scope, [lengths])


_NAMED["numel"] = lambda scope, a: counted(f"numel({sized(scope, a)})")
_NAMED["length"] = lambda scope, a: counted(f"length({sized(scope, a)})")
_NAMED["isempty"] = lambda scope, a: Value(f"(numel({sized(scope, a)}) == 0)", is_logical=True)


# Making matrices


def _shape(scope: Scope, sizes: Sequence[Argument]) -> tuple[str, str]:
    """The rows and columns that the arguments of `zeros` and its kin ask for."""
    if len(sizes) == 1 and isinstance(sizes[0], ast.Tuple):
        sizes = sizes[0].elts
    ensure(len(sizes) <= 2, "over two dimensions")
    if len(sizes) == 1:
        first, again = scope.twice(scope.matrix(sizes[0]).code)
        return f"length_in({first}, 0)", f"length_in({again}, 1)"
    rows, columns = (f"length_from({scope.number(size)})" for size in sizes or [literal(1)] * 2)
    return rows, columns


def _filled(number: float, scope: Scope, *sizes: Argument) -> Value:
    element = literal(number)
    return scope.made("filled", *_shape(scope, sizes), scope.number(element), is_logical=element.is_logical)


_NAMED |= {name: partial(_filled, x) for name, x in {"zeros": 0, "ones": 1, "Inf": np.inf, "NaN": np.nan}.items()}
_NAMED |= {"true": partial(_filled, True), "false": partial(_filled, False)}
_NAMED["empty"] = lambda scope: scope.made("filled", 0, 0, 0.0)
_NAMED["eye"] = lambda scope, *sizes: scope.made("identity", *_shape(scope, sizes))
_NAMED["<array>"] = lambda scope, rows, dtype=None: scope.value(rows)


def _listed(scope: Scope, rows: Sequence[Sequence[Argument]]) -> Value:
    ensure(len(rows) * len(rows[0]) <= _MAX_LISTED, "a long list of numbers")
    numbers = "".join(f"{scope.number(element)}, " for row in rows for element in row)
    return scope.made("listed", len(rows), f"({numbers})")


def brackets(scope: Scope, node: ast.List) -> Value:
    """A list of doubles, or of rows of them."""
    if not node.elts:
        return scope.made("filled", 0, 0, 0.0)
    return _listed(scope, [row.elts for row in node.elts if isinstance(row, ast.List)] or [node.elts])


def limits(scope: Scope, start: Argument, step: Argument, stop: Argument | None = None) -> list[str]:
    return [scope.number(limit) for limit in ((start, step, stop) if stop else (start, literal(1), step))]


@_form("colon")
def _colon(scope: Scope, start: Argument, step: Argument, stop: Argument | None = None) -> Value:
    return scope.made("colon", *limits(scope, start, step, stop))


_NAMED["span"] = _colon  # Fractions in it are an error to the kernels, so that CPython rounds them and warns.


def _joined(is_across: bool, scope: Scope, first: Argument, *rest: Argument) -> Value:
    parts = [scope.value(part) for part in (first, *rest)]
    is_logical = all(part.is_logical for part in parts)
    if not any(part.is_matrix for part in parts):
        return _listed(scope, [parts] if is_across else [[part] for part in parts])._replace(is_logical=is_logical)
    return functools.reduce(
        lambda a, b: scope.made("joined", a.code, b.code, is_across, is_logical=is_logical), map(scope.matrix, parts)
    )


_NAMED |= {"horzcat": partial(_joined, True), "vertcat": partial(_joined, False)}


@_form("reshape")
def _reshape(scope: Scope, a: Argument, rows: Argument, columns: Argument | None = None) -> Value:
    array = scope.matrix(a)
    if columns is None:
        first, again = scope.twice(scope.matrix(rows).code)
        shape = [f"length_in({first}, 0)", f"length_from(element({again}, 2.0))"]
    else:
        shape = ["-1" if _is_empty_brackets(scope, n) else f"length_from({scope.number(n)})" for n in (rows, columns)]
    return scope.made("reshaped", array.code, *shape, is_logical=array.is_logical)


@_form("repmat")
def _repmat(scope: Scope, a: Argument, first: Argument, *sizes: Argument) -> Value:
    array = scope.matrix(a)
    return scope.made("tiled", array.code, *_shape(scope, [first, *sizes]), is_logical=array.is_logical)


@_form("diag")
def _diag(scope: Scope, a: Argument) -> Value:
    return scope.made("diagonal", _of_doubles(scope, a))


@_form("find")
def _find(scope: Scope, a: Argument, most: Argument | None = None, side: Argument | None = None) -> Value:
    ensure(side is None or scope.operand(side) == Constant("first"), "find from the end")
    return scope.made("found", scope.matrix(a).code, f"length_from({scope.number(most)})" if most else -1)


# Along a dimension


def _of_doubles(scope: Scope, a: Argument) -> str:
    array = scope.matrix(a)
    ensure(not array.is_logical, "this function of logicals")
    return array.code


def _dimension(scope: Scope, dimension: Argument | None) -> str:
    return f"length_from({scope.number(dimension)})" if dimension else "-1"


def _reduced(how: int, scope: Scope, a: Argument, dimension: Argument | None = None) -> Value:
    return scope.made("reduced", scope.matrix(a).code, _dimension(scope, dimension), how, is_logical=how >= 3)


_NAMED |= {name: partial(_reduced, how) for how, name in enumerate(["sum", "mean", "prod", "any", "all"])}


@_form("var")
def _var(scope: Scope, a: Argument) -> Value:
    return scope.made("variance", _of_doubles(scope, a))


_NAMED["std"] = lambda scope, a: elementwise("sqrt", scope, _var(scope, a))


def _with_places(scope: Scope, kernel: str, *arguments: object) -> list[Value]:
    where = scope.temporary()
    return [scope.made(kernel, where, *arguments), Value(where, is_matrix=True, is_fresh=True)]


def _extreme(
    name: str, scope: Scope, a: Argument, b: Argument | None = None, dimension: Argument | None = None
) -> Value | list[Value]:
    if b and not dimension:
        first, second = scope.value(a), scope.value(b)
        ensure(not (first.is_logical and second.is_logical), f"{name} of logicals")
        return elementwise(name, scope, first, second)
    ensure(b is None or _is_empty_brackets(scope, b), f"this call of {name}")
    sign = 1.0 if name == "max" else -1.0
    return _with_places(scope, "extreme", _of_doubles(scope, a), _dimension(scope, dimension), sign)


_NAMED |= {"max": partial(_extreme, "max"), "min": partial(_extreme, "min")}


@_form("sort")
def _sort(scope: Scope, a: Argument, *options: Argument) -> list[Value]:
    array, given = _of_doubles(scope, a), [scope.operand(option) for option in options]
    order = "ascend"
    if given and isinstance(word := given[-1], Constant):
        order, given = word.value, given[:-1]
    ensure(order in ("ascend", "descend") and len(given) <= 1, "this call of sort")
    dimension = _dimension(scope, given[0] if given else None)
    return _with_places(scope, "in_order", array, dimension, 1.0 if order == "ascend" else -1.0)


@_form("cumsum")
def _cumsum(scope: Scope, a: Argument, dimension: Argument | None = None) -> Value:
    return scope.made("cumulative", scope.matrix(a).code, _dimension(scope, dimension))


@_form("norm")
def _norm(scope: Scope, a: Argument, order: Argument | None = None) -> Value:
    array = _of_doubles(scope, a)
    if order and scope.operand(order) == Constant("fro"):
        return Value(f"euclidean({array})")
    ensure(order is None or _whole(order) == 2, "this norm")
    return Value(f"euclidean(vector({array}))")


@_form("dot")
def _dot(scope: Scope, a: Argument, b: Argument) -> Value:
    return Value(f"inner_product(vector({_of_doubles(scope, a)}), vector({_of_doubles(scope, b)}))")


@_form("sumsqr sse")
def _sumsqr(scope: Scope, a: Argument) -> Value:
    return Value(f"sum_of_squares({_of_doubles(scope, a)})")


@_form("mse")
def _mse(scope: Scope, a: Argument) -> Value:
    first, again = scope.twice(_of_doubles(scope, a))
    return Value(f"(sum_of_squares({first}) / numel({again}))")


# Random numbers


def _drawn(stream: str, scope: Scope, *sizes: Argument) -> Value:
    scope.shared.draws.add(stream)
    if len(sizes) <= 2 and all(isinstance(size, ast.Constant) and size.value == 1 for size in sizes):
        return Value(f"{stream}(table)")
    return scope.made(f"{stream}s", *_shape(scope, sizes))


_NAMED |= {"rand": partial(_drawn, "uniform"), "randn": partial(_drawn, "normal")}


@_form("randi")
def _randi(scope: Scope, bounds: Argument, *sizes: Argument) -> Value:
    most, drawn = scope.matrix(bounds), _drawn("uniform", scope, *sizes)
    code = f"whole_numbers({most.code}, {scope.matrix(drawn).code})"
    return Value(code, is_matrix=True, is_fresh=True) if drawn.is_matrix else Value(f"unboxed({code})")


def _one_or_more(scope: Scope, count: Argument) -> Value:
    return Value(f"one_or_more({scope.number(count)})")


@_form("unidrnd")
def _unidrnd(scope: Scope, most: Argument, *sizes: Argument) -> Value:
    drawn = _drawn("uniform", scope, *sizes)
    return elementwise("ceil", scope, elementwise("times", scope, _one_or_more(scope, most), drawn))


@_form("rands")
def _rands(scope: Scope, rows: Argument, columns: Argument | None = None) -> Value:
    sizes = (_one_or_more(scope, size) for size in (rows, columns or literal(1)))
    return _spread("uniform", scope, literal(-1), literal(1), *sizes)


@_form("randperm")
def _randperm(scope: Scope, count: Argument, kept: Argument | None = None) -> Value:
    if kept:
        scope.shared.draws.add("uniform")
        return scope.made("picked", *_shape(scope, [count, kept]))
    draw, order = _with_places(scope, "in_order", _drawn("uniform", scope, literal(1), count).code, -1, 1.0)
    return order._replace(code=f"({draw.code}, {order.code})[1]")


def _spread(stream: str, scope: Scope, a: Argument, b: Argument, *sizes: Argument) -> Value:
    """`unifrnd` or `normrnd`, of two numbers."""
    parameters, drawn = (scope.number(a), scope.number(b)), _drawn(stream, scope, *sizes)
    code = f"spread({', '.join(parameters)}, {scope.matrix(drawn).code}, {stream == 'uniform'})"
    return Value(code, is_matrix=True, is_fresh=True) if drawn.is_matrix else Value(f"unboxed({code})")


_NAMED |= {"unifrnd": partial(_spread, "uniform"), "normrnd": partial(_spread, "normal")}
