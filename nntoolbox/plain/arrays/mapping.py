"""A function applied to each element or cell, as a comprehension."""

import ast
from dataclasses import replace

from nntoolbox.core.source import ATOM
from nntoolbox.plain.arrays.arguments import form_of_handle, spelling, taken
from nntoolbox.plain.calls import Call
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call, natural, settled
from nntoolbox.plain.seen import VECTORS, Held


def _operands(given: Call) -> tuple[Expr, Expr, bool]:
    """The function, the one array, and whether the output is uniform."""
    function, array, *options = taken(given, 2, 4)
    if not options:
        return function, array, True
    if len(options) != 2 or not "uniformoutput".startswith(str(options[0].literal).lower()):
        raise NotPlain
    if options[1].text not in ("True", "False", "0", "1"):
        raise NotPlain
    return function, array, options[1].text in ("True", "1")


def _in_place(*_: object) -> Expr:
    raise NotPlain  # No part of an item's expression can go before the statement.


def _applied(given: Call, function: Expr, item: Expr, is_exact: bool) -> tuple[str, str]:
    """The expression for one item, and the item's name in it. A script's own function needs an item that `is_exact`."""
    match ast.parse(function.text, mode="eval").body:
        case ast.Lambda(ast.arguments(args=[parameter], vararg=None, kwonlyargs=kept), body) if is_exact:
            if all(keyword.arg != "nargout" for keyword in kept):
                return ast.get_source_segment(function.text, body) or "", parameter.arg
        case ast.Name() if given.names[0] and is_exact:
            return f"{function.text}({item.text})", item.text
    raise NotPlain


def _of_library(given: Call, function: Expr, item: Expr) -> Expr | None:
    """One number from a function that has a plain form."""
    form = form_of_handle(given, function)
    if form is None:
        return None
    item = natural(item)
    each = replace(given, arguments=[item], unsettled=[item], wanted=1, results=[None], names=[""], named=_in_place)
    made = form(each)
    if not isinstance(made, Expr) or made.held is not Held.NUMBER:
        raise NotPlain
    return settled(made)


def _comprehension(given: Call, items: str, item: Expr, is_exact: bool) -> Expr:
    function, _, is_uniform = _operands(given)
    result = given.results[0]
    if result is None or result.has_empty:
        raise NotPlain
    made = _of_library(given, function, item)
    body, name = (made.text, item.text) if made else _applied(given, function, item, is_exact)
    answers = f"[{body} for {name} in {items}]"
    if not is_uniform and result.forms == {"row"} and result.contents and result.contents.classes <= {"double", "char"}:
        return call(spelling(given, "nntoolbox.Cell"), answers)
    if not is_uniform or result.held not in VECTORS:
        raise NotPlain
    numbers = Numbers.BOOL if result.classes == {"logical"} else made.numbers if made else Numbers.MIXED
    return Expr(f"np.array({answers})", result.held, ATOM, numbers, as_list=answers)


def arrayfun_form(given: Call) -> Expr:
    array = _operands(given)[1]
    if array.held not in VECTORS:
        raise NotPlain
    return _comprehension(given, array.simplest, Expr(given.fresh("value"), Held.NUMBER, numbers=array.numbers), True)


def cellfun_form(given: Call) -> Expr:
    cells = _operands(given)[1]
    contents = cells.seen and cells.seen.contents
    if not contents:
        raise NotPlain
    is_list, is_text = cells.held is Held.LIST, contents.held is Held.TEXT
    held = cells.content if is_list else Held.TEXT if is_text else Held.MATRIX if contents.is_numeric else Held.OBJECT
    item = Expr(given.fresh("item"), held, numbers=Numbers.MIXED, seen=contents)
    # The exact form holds a 1 x 1 matrix as a bare number, and a vector as a matrix.
    is_exact = held in (Held.NUMBER, Held.TEXT) or (held not in VECTORS and "scalar" not in contents.forms)
    return _comprehension(given, cells.simplest, item, is_exact)
