"""An expression of a plain port, and the conversions between the ways to hold a value."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple

from nntoolbox.core.source import ATOM, COMPARISON, POWER, SIGN, SUM, quoted
from nntoolbox.plain.seen import ARRAYS, NUMBERS, VECTORS, Held, Seen

_FLATTENED = re.compile(r"\.ravel\(\)|\(size=")  # as in sim(net, P).ravel() and rand(size=n)
_FLATTENINGS = (".ravel()", ".squeeze(0)", ".squeeze(1)")


class NotPlain(Exception):
    """There is no plain way to write this, so it is written with `nntoolbox.matlab`."""


class Numbers(Enum):
    """What Python's numbers in a value are."""

    BOOL = auto()
    INT = auto()
    FLOAT = auto()
    MIXED = auto()  # one of those, which is not known

    def __or__(self, other: Numbers) -> Numbers:
        return self if self is other else Numbers.MIXED


class Slot(NamedTuple):
    """A replacement field of an f-string."""

    text: str
    spec: str = ""


class Movable(str):
    """Source that can take in a number that is added to it, as ``k + 1`` and ``np.arange(3)`` can."""

    moved: Callable[[int], Expr]


class Sole(str):
    """Source of the one element of a vector, which other data may make longer or empty."""

    vector: Expr


class Expr(NamedTuple):
    """Python source for a value. ``np``, ``plt``, `from_pandas`, `strel` and the builtins mean what they usually do."""

    text: str
    held: Held = Held.OBJECT
    level: int = ATOM
    numbers: Numbers = Numbers.FLOAT
    seen: Seen | None = None  # None if the run did not get here
    plus: int = 0  # what must still be added to the text to give MATLAB's value: 1 for an index that counts from 0
    literal: float | str | None = None
    shares: frozenset[object] = frozenset()  # the variables whose memory it may share
    as_list: str | None = None  # the same as a list, for whatever takes one
    as_matrix: str | None = None  # a number or vector as the 2-D array that it was taken from
    matrix_level: int = ATOM  # if that is an operation, in parentheses
    as_test: str | None = None  # a call that says whether a status is other than 0
    as_text: str | None = None  # the text that bytes spell in UTF-8, or that a single cell holds
    codes: tuple[tuple[int, str], ...] = ()  # the other values of that status, each with the call that tests for it
    pieces: tuple[str | Slot, ...] = ()  # of text that was put together
    items: tuple[Expr, ...] = ()  # of a literal row, column or list
    is_picked: bool = False  # by a mask or a count, so that other data may give it more rows or columns
    content: Held = Held.OBJECT  # how a list holds its items

    def at(self, level: int = ATOM) -> str:
        """The text as an operand that must bind at least as tightly as `level`."""
        is_bare_number = level == ATOM and self.text[:1].isdigit()
        return self.text if self.level >= level and not is_bare_number else f"({self.text})"

    @property
    def simplest(self) -> str:
        """The text for a function that takes lists as well as arrays."""
        return self.as_list or self.text

    @property
    def is_raveled(self) -> bool:
        """Whether it is a vector whose `as_matrix` is the shorter text."""
        return self.held in VECTORS and bool(self.as_matrix) and self.text.endswith(_FLATTENINGS)

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier()

    @property
    def dimensions(self) -> int:
        """How many Python's value has."""
        if self.held is Held.MATRIX:
            return len(self.seen.largest) if self.seen else 2
        return int(self.held in VECTORS)

    def then(self, suffix: str, held: Held | None = None, numbers: Numbers | None = None, view: bool = False) -> Expr:
        """This with a subscript, an attribute or a method's call after it. A `view` still shares its memory."""
        shares = self.shares if view else frozenset()
        whole = re.sub(r'\.ravel(\((?:"F")?\))\.copy\(\)$', r".flatten\1", self.at() + suffix)
        return Expr(whole, held or self.held, ATOM, numbers or self.numbers, shares=shares)


def number(value: float) -> Expr:
    text = str(int(value)) if float(value).is_integer() and abs(value) <= 2**53 else repr(float(value))
    numbers = Numbers.INT if text.lstrip("-").isdigit() else Numbers.FLOAT
    return Expr(text, Held.NUMBER, SIGN if value < 0 else ATOM, numbers, literal=value)


def text(value: str) -> Expr:
    return Expr(quoted(value), Held.TEXT, literal=value, pieces=(value,))


def listed(items: Iterable[Expr | str]) -> str:
    return ", ".join(item if isinstance(item, str) else item.text for item in items)


def call(function: str, *arguments: Expr | str, held: Held = Held.OBJECT, numbers: Numbers = Numbers.FLOAT) -> Expr:
    return Expr(f"{function}({listed(arguments)})", held, ATOM, numbers)


def infix(left: Expr, symbol: str, right: Expr, level: int, held: Held, numbers: Numbers) -> Expr:
    if level == POWER:
        gap = "" if re.fullmatch(r"[\w.]+", left.text + right.text) else " "
        base = left.text if left.level == ATOM else f"({left.text})"
        return Expr(f"{base}{gap}**{gap}{right.at(SIGN)}", held, level, numbers)
    first = left.at(level + 1 if level == COMPARISON else level)
    return Expr(f"{first} {symbol} {right.at(level + 1) if level + 1 < ATOM else right.text}", held, level, numbers)


def added(value: Expr, amount: int) -> Expr:
    """The value plus a whole number, which is written out only when `settled`, so that several can cancel."""
    if isinstance(value.literal, float | int) and value.numbers is Numbers.INT:
        return number(value.literal + amount)._replace(seen=value.seen)
    if value.items and value.numbers is Numbers.INT and all(item.literal is not None for item in value.items):
        return vector([added(item, amount) for item in value.items], value.held)._replace(seen=value.seen)
    return value._replace(plus=value.plus + amount)


def settled(value: Expr) -> Expr:
    if not value.plus:
        return value
    if isinstance(value.text, Movable):
        return value.text.moved(value.plus)._replace(held=value.held, seen=value.seen, as_matrix=None)
    sign = "+" if value.plus > 0 else "-"
    made = Expr(f"{value.at(SUM)} {sign} {abs(value.plus)}", value.held, SUM, value.numbers, value.seen)
    return movable(made, lambda amount: settled(value._replace(plus=value.plus + amount)))


def movable(value: Expr, moved: Callable[[int], Expr]) -> Expr:
    """`moved` gives the value plus a number. It goes with the text, and so ends when that is replaced."""
    source = Movable(value.text)
    source.moved = moved
    return value._replace(text=source)


def sole(element: Expr, vector: Expr) -> Expr:
    source = Sole(element.text)
    source.vector = vector
    return element._replace(text=source)


def of_any_length(value: Expr) -> Expr:
    """The vector that a number was taken from. What `find` or a mask selects may be longer for other data."""
    if isinstance(value.text, Sole) and value.held is Held.NUMBER:
        return value.text.vector._replace(seen=value.seen, plus=value.plus)
    return value


def from_zero(position: Expr) -> Expr:
    """MATLAB's position as Python's index."""
    return position if position.as_list == "[]" else settled(added(as_int(position), -1))


def vector(items: list[Expr], held: Held) -> Expr:
    """Numbers in a row or a column."""
    numbers = common_numbers(items)
    as_list = f"[{listed(items)}]"
    return Expr(f"np.array({as_list})", held, ATOM, numbers, as_list=as_list, items=tuple(items))


def common_numbers(values: Iterable[Expr]) -> Numbers:
    """What NumPy makes of these numbers in one array."""
    found = {value.numbers for value in values}
    for numbers in (Numbers.FLOAT, Numbers.MIXED, Numbers.INT, Numbers.BOOL):
        if numbers in found:
            return numbers
    return Numbers.FLOAT


def as_int(value: Expr) -> Expr:
    """Whole numbers as integers, as a subscript or a size must be."""
    if value.numbers is Numbers.INT and value.held in NUMBERS:
        return value
    if value.held in ARRAYS:
        return settled(value).then(".astype(int)", numbers=Numbers.INT)._replace(seen=value.seen)
    if isinstance(value.literal, float) and value.literal.is_integer():
        return number(value.literal)
    made = call("int", held_as(settled(value), Held.NUMBER), held=Held.NUMBER, numbers=Numbers.INT)
    return made._replace(seen=value.seen)


def as_float(value: Expr) -> Expr:
    value = settled(value)
    if value.numbers is Numbers.FLOAT or value.held not in NUMBERS:
        return value
    if value.held is Held.NUMBER:
        made = Expr(f"{value.text}.0", Held.NUMBER) if value.text.isdigit() else call("float", value, held=Held.NUMBER)
    elif value.as_list and value.text == f"np.array({value.as_list})":
        made = call("np.array", value.as_list, "dtype=float", held=value.held)._replace(as_list=value.as_list)
    else:
        made = value.then(".astype(float)", numbers=Numbers.FLOAT)
    return made._replace(seen=value.seen)


def as_arithmetic(value: Expr) -> Expr:
    """Logicals as the numbers that MATLAB adds and subtracts them as."""
    return as_int(value) if value.numbers is Numbers.BOOL else value


def held_as(value: Expr, held: Held) -> Expr:
    """The same value held in another way. That is right only if its size fits the new one."""
    value = of_any_length(value) if held in VECTORS else value
    if value.held is held:
        return value
    if held is Held.OBJECT:
        return as_exact(value)
    if held is Held.TEXT and value.held is Held.OBJECT:
        return value._replace(held=held)
    if held is Held.FRAME and value.held is Held.OBJECT:
        return value.then(".to_pandas()", held)._replace(seen=value.seen)
    if held not in NUMBERS or value.held not in (*NUMBERS, Held.OBJECT):
        raise NotPlain
    plus, value = value.plus, value._replace(plus=0)
    made = _from_exact(value, held) if value.held is Held.OBJECT else _reshaped(value, held)
    return made._replace(seen=value.seen, plus=plus)


def _reshaped(value: Expr, held: Held) -> Expr:
    if value.as_list == "[]" and held in VECTORS:
        return Expr("np.zeros(0)", held, as_list="[]", as_matrix="np.zeros((0, 0))")
    has_other_forms = value.seen and "empty" in value.seen.forms
    if value.held is Held.MATRIX and value.is_picked and held in VECTORS and not has_other_forms:
        # Unlike ravel, this stops if other data make it a matrix.
        made = value.then(f".squeeze({int(held is Held.COLUMN)})", held, view=True)
        return made._replace(as_matrix=value.at(), matrix_level=value.level)
    if value.held is Held.MATRIX:
        made = value.then(".item()", held) if held is Held.NUMBER else value.then(".ravel()", held, view=True)
        return made._replace(as_matrix=value.at(), matrix_level=value.level)
    if held is Held.MATRIX:
        return _as_matrix(value)
    if value.held is Held.NUMBER:
        return vector([value], held)
    if held is Held.NUMBER:
        return sole(value.then(".item()", held), value)
    return value._replace(held=held, as_matrix=None)


def _as_matrix(value: Expr) -> Expr:
    if value.as_matrix:
        whole = value.as_matrix if value.matrix_level == ATOM else value.as_matrix[1:-1]
        return Expr(whole, Held.MATRIX, value.matrix_level, value.numbers, shares=value.shares)
    items = [value] if value.held is Held.NUMBER else value.items
    if items:
        rows = [f"[{item.text}]" for item in items] if value.held is Held.COLUMN else [f"[{listed(items)}]"]
        as_list = f"[{listed(rows)}]"
        return Expr(f"np.array({as_list})", Held.MATRIX, ATOM, value.numbers, as_list=as_list)
    return value.then("[None]" if value.held is Held.ROW else "[:, None]", Held.MATRIX, view=True)


def _from_exact(value: Expr, held: Held) -> Expr:
    """What `nntoolbox.matlab` gives is a bare number when it is 1 x 1, and otherwise an array."""
    holders = value.seen.holders if value.seen else set()
    numbers = Numbers.BOOL if value.seen and value.seen.classes == {"logical"} else Numbers.MIXED
    if holders == {"2-D"}:
        numbers = Numbers.FLOAT if numbers is Numbers.MIXED else numbers
        return held_as(value._replace(held=Held.MATRIX, numbers=numbers), held)
    if holders == {"1-D"}:
        return held_as(value._replace(held=Held.ROW, numbers=Numbers.FLOAT), held)
    if held is Held.NUMBER and holders == {"number"}:
        return value._replace(held=held, numbers=numbers)
    if held is Held.NUMBER:
        return Expr(f"np.asarray({value.text}).item()", held, ATOM, numbers)
    function = "np.atleast_2d" if held is Held.MATRIX else "np.ravel"
    return call(function, value, held=held, numbers=numbers)._replace(shares=value.shares)


def is_element(value: Expr) -> bool:
    """Whether it is one `strel`, which a port holds as the matrix of its pixels."""
    return bool(value.seen and value.seen.classes == {"strel"} and value.seen.shape == (1, 1))


def as_exact(value: Expr) -> Expr:
    """The value as `nntoolbox.matlab` and the toolbox's own structs hold it."""
    value = settled(value)
    if value.held is Held.FRAME:
        return call("from_pandas", value)._replace(seen=value.seen)
    if is_element(value):
        source = value.text.removesuffix(".Neighborhood") if value.text.startswith("strel(") else f"strel({value.text})"
        return Expr(source, seen=value.seen)
    if value.held is Held.LIST and value.items:
        return call("np.array", f"[{value.text}]", "dtype=float")  # Those are handles.
    if value.held is Held.LIST:
        raise NotPlain
    if value.held in ARRAYS:
        made = held_as(value, Held.MATRIX)
        value = made if made.numbers is Numbers.BOOL else as_float(made)
    return value._replace(held=Held.OBJECT)


def natural(value: Expr) -> Expr:
    """The value held in the simplest way that fits all that was seen of it."""
    held = value.seen.held if value.seen else value.held
    if held is Held.OBJECT or value.held in (Held.TEXT, Held.LIST) or (held in ARRAYS and value.held is Held.NUMBER):
        return value
    return value if held is Held.MATRIX and value.held in VECTORS else held_as(value, held)


def broadcast(*values: Expr) -> tuple[list[Expr], Held]:
    """Operands that NumPy broadcasts as MATLAB does, and how their result is held."""
    if any(value.held not in NUMBERS for value in values):
        raise NotPlain
    held = {value.held for value in values} - {Held.NUMBER}
    if len({value.dimensions for value in values if value.held is Held.MATRIX}) > 1:
        raise NotPlain
    if len(held) <= 1:
        return list(values), next(iter(held), Held.NUMBER)
    if any(value.dimensions > 2 for value in values):
        raise NotPlain
    return [held_as(value, Held.MATRIX) if value.held is Held.COLUMN else value for value in values], Held.MATRIX


def elementwise(build: Callable[[list[Expr], Held], Expr], *values: Expr) -> Expr:
    """What `build` makes of broadcast operands. Vectors that were all taken from 2-D arrays are flattened only once."""
    operands, held = broadcast(*values)
    made, vectors = build(operands, held), [value for value in operands if value.held is not Held.NUMBER]
    made = made._replace(is_picked=any(value.is_picked for value in vectors))
    if held not in VECTORS or not all(value.as_matrix and _FLATTENED.search(value.text) for value in vectors):
        return made
    whole = build([value if value.held is Held.NUMBER else _as_matrix(value) for value in operands], Held.MATRIX)
    if made.text.count(".ravel()") > 1 and len(vectors) > 1:
        return _reshaped(whole, held)
    return made._replace(as_matrix=whole.at(), matrix_level=whole.level)
