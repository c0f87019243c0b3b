"""The plain forms of the functions on single texts, which are mostly methods of Python's str."""

from nntoolbox.core.formats import unescaped
from nntoolbox.core.source import COMPARISON, PRODUCT
from nntoolbox.plain.arrays.arguments import taken
from nntoolbox.plain.calls import Call, PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, Slot, as_int, call, infix, listed, text
from nntoolbox.plain.seen import Held
from nntoolbox.plain.text import joined, pieces_of


def _texts(given: Call, count: int) -> list[Expr]:
    if given.wanted > 1:
        raise NotPlain
    return given.given(*[Held.TEXT] * count)


def method(name: str, count: int = 0, *, is_test: bool = False) -> PlainForm:
    """A method of the first text, with `count` more as its arguments."""

    def form(given: Call) -> Expr:
        subject, *rest = _texts(given, count + 1)
        suffix = f".{name}({listed(rest)})"
        return subject.then(suffix, Held.NUMBER, Numbers.BOOL) if is_test else subject.then(suffix)

    return form


def _test(left: Expr, symbol: str, right: Expr) -> Expr:
    return infix(left, symbol, right, COMPARISON, Held.NUMBER, Numbers.BOOL)


def _lowered(value: Expr) -> Expr:
    return text(value.literal.lower()) if isinstance(value.literal, str) else value.then(".lower()")


def _without_its_cell(value: Expr) -> Expr:
    if value.held is Held.OBJECT and value.as_text:
        return Expr(value.as_text, Held.TEXT)
    if value.held is not Held.TEXT:
        raise NotPlain
    return value


def comparison(*, ignores_case: bool = False, has_count: bool = False) -> PlainForm:
    """``strcmp`` and its kin."""

    def form(given: Call) -> Expr:
        if has_count:
            *sides, count = given.given(Held.TEXT, Held.TEXT, Held.NUMBER)
            sides = [side.then(f"[:{as_int(count).text}]") for side in sides]
        elif not ignores_case and (names := [value for value in given.arguments if _is_list_of_texts(value)]):
            return _equal_items(names[0], [value for value in given.arguments if value is not names[0]])
        else:
            sides = [_without_its_cell(side) for side in taken(given, 2)]
        left, right = map(_lowered, sides) if ignores_case else sides
        return _test(left, "==", right)

    return form


def _is_list_of_texts(value: Expr) -> bool:
    seen = value.seen
    return bool(seen and seen.forms in ({"row"}, {"column"}) and seen.contents and seen.contents.held is Held.TEXT)


def _equal_items(names: Expr, others: list[Expr]) -> Expr:
    if [other.held for other in others] != [Held.TEXT] or not names.seen:
        raise NotPlain
    items = names.simplest if names.as_list or names.held is Held.LIST else f"list({names.text})"
    held = Held.ROW if names.seen.forms == {"row"} else Held.COLUMN
    return infix(call("np.array", items), "==", others[0], COMPARISON, held, Numbers.BOOL)


def distinct_texts_form(given: Call) -> Expr:
    (names,) = taken(given, 1)
    if not (_is_list_of_texts(names) and names.seen and names.seen.holders == {"Cell"}):
        raise NotPlain
    row = call(given.imported("nntoolbox", "Cell"), f"sorted(set({names.simplest}))")
    return row if names.seen.forms == {"row"} else row.then(".T")


def contains_form(given: Call) -> Expr:
    whole, part = _texts(given, 2)
    return _test(part, "in", whole)


def erase_form(given: Call) -> Expr:
    whole, part = _texts(given, 2)
    return whole.then(f'.replace({part.text}, "")')


def strlength_form(given: Call) -> Expr:
    return call("len", *_texts(given, 1), held=Held.NUMBER, numbers=Numbers.INT)


def blanks_form(given: Call) -> Expr:
    return infix(text(" "), "*", as_int(*given.given(Held.NUMBER)), PRODUCT, Held.TEXT, Numbers.FLOAT)


def append_form(given: Call) -> Expr:
    return joined(piece for part in given.arguments for piece in pieces_of(part))


def _trimmed(part: Expr, is_careful: bool) -> tuple[str | Slot, ...]:
    *start, last = pieces_of(part)
    if isinstance(last, str):
        return (*start, last.rstrip())
    return pieces_of(part.then(".rstrip()") if is_careful and not last.spec else part)


def strcat_form(given: Call) -> Expr:
    """Characters lose the blanks at their end, and strings keep them."""
    if (seen := given.results[0]) and "string" in seen.classes:
        return append_form(given)
    return joined(piece for part in given.arguments for piece in _trimmed(part, given.is_careful))


def strjoin_form(given: Call) -> Expr:
    if not 1 <= len(given.arguments) <= 2 or not _is_list_of_texts(given.arguments[0]):
        raise NotPlain
    gap = given.arguments[1] if given.arguments[1:] else text(" ")
    if not isinstance(gap.literal, str):
        raise NotPlain
    return text(unescaped(gap.literal)).then(f".join({given.arguments[0].simplest})")


def number_in_text_form(given: Call) -> Expr:
    """``str2double`` and ``str2num``, where the text always spelt numbers."""
    (spelt,), seen = _texts(given, 1), given.results[0]
    if seen is None or seen.has_nan or seen.has_empty:
        raise NotPlain
    if seen.held is Held.NUMBER:
        return call("float", spelt, held=Held.NUMBER)
    if seen.held is not Held.ROW:
        raise NotPlain
    words = spelt.then('.replace(",", " ").split()' if given.is_careful else ".split()")
    return call("np.array", words, "dtype=float", held=Held.ROW)


def digits_form(base: int) -> PlainForm:
    """``hex2dec`` and its kin, of one text."""
    return lambda given: call("int", *_texts(given, 1), str(base), held=Held.NUMBER, numbers=Numbers.INT)


def char_form(given: Call) -> Expr:
    (value,) = given.given(frozenset({Held.NUMBER, Held.TEXT}))
    return value._replace(seen=None) if value.held is Held.TEXT else call("chr", as_int(value), held=Held.TEXT)


def strfind_form(given: Call) -> Expr:
    whole, part = (given.named(value, "text") for value in _texts(given, 2))
    if "k" in (whole.text, part.text):
        raise NotPlain
    starts = f"[{whole.at()}.startswith({part.text}, k) for k in range(len({whole.text}))]"
    return call("np.flatnonzero", starts, held=Held.ROW, numbers=Numbers.INT)._replace(plus=1)
