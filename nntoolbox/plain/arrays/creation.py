"""Constants, filled arrays, grids and random numbers."""

from nntoolbox.core.source import ATOM, PRODUCT, SUM
from nntoolbox.plain.arrays.arguments import (
    by_columns,
    in_any_shape,
    integer,
    lengths,
    never_a_vector,
    reusable,
    scalar,
    shape_of,
    spelling,
    taken,
)
from nntoolbox.plain.calls import Call, PlainForm, Unpacked, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, added, call, held_as, infix, listed, number, settled
from nntoolbox.plain.seen import VECTORS, Held


def _is_one_number(sizes: list[Expr]) -> bool:
    return all(size.literal == 1 for size in sizes)


def _is_open(sizes: list[Expr]) -> bool:
    """Whether they make a matrix, which is a vector only if a variable happens to be 1."""
    return len(sizes) == 2 and all(size.literal != 1 for size in sizes)


def filled(value: str, template: str = "", numbers: Numbers = Numbers.FLOAT) -> PlainForm:
    """One `value`, or an array of it. In the `template` of that, ``{}`` is the shape."""

    def form(given: Call) -> Expr:
        arguments = taken(given, 0, 32)
        if len(arguments) == 1 and arguments[0].held is Held.NUMBER and "(" in arguments[0].text:
            arguments = [given.named(arguments[0], "side")]  # It is needed twice, and may be random.
        sizes = lengths(arguments)
        if _is_one_number(sizes):
            return number(int(value)) if value.isdigit() else Expr(value, Held.NUMBER, numbers=numbers)
        shape, held = shape_of(sizes)
        made = template or f"np.full({{}}, {value})"
        as_matrix = made.format(f"({listed(sizes)})") if held in VECTORS else None
        return Expr(made.format(shape), held, numbers=numbers, as_matrix=as_matrix, is_picked=_is_open(sizes))

    return form


def eye_form(given: Call) -> Expr:
    sizes = lengths(taken(given, 1, 2))
    if len(sizes) == 1:
        return call("np.eye", f"*{sizes[0].simplest}", held=Held.MATRIX)
    return call("np.eye", *dict.fromkeys(size.text for size in sizes), held=Held.MATRIX)


def linspace_form(given: Call) -> Expr:
    first, last, *rest = map(scalar, taken(given, 2, 3))
    points = integer(rest[0]) if rest else number(100)
    if points.literal in (0, 1) or (points.seen and points.seen.low < 2):
        raise NotPlain
    if not given.is_careful:
        return call("np.linspace", first, last, points, held=Held.ROW)
    # MATLAB multiplies before it divides, which shows in the last bit.
    span = last.at(PRODUCT + 1) if first.literal == 0 else f"({last.text} - {first.at(PRODUCT)})"
    gaps = settled(added(points, -1))
    steps = Expr(f"np.arange({gaps.text}) * {span} / {gaps.at(PRODUCT + 1)}", Held.ROW, PRODUCT)
    return call("np.append", _scaled(first, number(1), steps), last, held=Held.ROW)


def grid(*options: str) -> PlainForm:
    def form(given: Call) -> Written:
        axes = [in_any_shape(by_columns(axis)) for axis in taken(given, 1, 3, outputs=3)]
        if len(axes) == 1:
            axes = [given.named(axes[0], "ticks")] * given.wanted
            if given.wanted == 1 and not options:
                return call("np.meshgrid", *axes * 2).then("[0]", Held.MATRIX, axes[0].numbers)
        if len(axes) != given.wanted or given.wanted < 2:
            raise NotPlain
        grids = [Expr("", Held.MATRIX, numbers=axis.numbers) for axis in axes]
        return Unpacked(call("np.meshgrid", *(axis.simplest for axis in axes), *options).text, grids)

    return form


def _drawn(given: Call, function: str, before: list[str], sizes: list[Expr], numbers: Numbers) -> Expr:
    """A call of one of the toolbox's random functions, which give a bare number if they are given no size."""
    dimensions = lengths(sizes)
    name = spelling(given, f"nntoolbox.{function}")
    if _is_one_number(dimensions):
        return call(name, *before, held=Held.NUMBER, numbers=numbers)
    is_square = len(sizes) == 1 and sizes[0].held is Held.NUMBER
    texts = [size.simplest for size in (dimensions[:1] if is_square else dimensions)]
    drawn = call(name, *before, *texts, held=Held.MATRIX, numbers=numbers)._replace(is_picked=_is_open(dimensions))
    made = held_as(drawn, shape_of(dimensions)[1])
    if made.held in VECTORS and not before:
        return made._replace(text=f"{name}(size={next(size.text for size in dimensions if size.literal != 1)})")
    return made


def random_form(function: str) -> PlainForm:
    return lambda given: _drawn(given, function, [], taken(given, 0, 32), Numbers.FLOAT)


def randi_form(given: Call) -> Expr:
    limits, *sizes = taken(given, 1, 32)
    if limits.held not in (Held.NUMBER, *VECTORS):
        raise NotPlain
    return _drawn(given, "randi", [limits.simplest], sizes, Numbers.INT)


def randint_form(given: Call) -> Expr:
    *sizes, limits = taken(given, 3)
    if limits.held not in VECTORS:
        raise NotPlain
    return _drawn(given, "randi", [limits.simplest], sizes, Numbers.INT)


def unidrnd_form(given: Call) -> Expr:
    most, *sizes = taken(given, 1, 32)
    return _drawn(given, "randi", [scalar(most).text], sizes, Numbers.INT)


def randperm_form(given: Call) -> Expr:
    counts = [scalar(argument) for argument in taken(given, 1, 2)]
    return call(spelling(given, "nntoolbox.randperm"), *counts, held=Held.ROW, numbers=Numbers.INT)


def randsample_form(given: Call) -> Expr:
    population, kept = taken(given, 2)
    if population.held not in (Held.NUMBER, *VECTORS) or not given.results[0]:  # A few of many are drawn otherwise.
        raise NotPlain
    first, randperm = f"[:{integer(kept).text}]", spelling(given, "nntoolbox.randperm")
    if population.held is Held.NUMBER:
        return Expr(f"{randperm}({population.text}){first}", Held.COLUMN, ATOM, Numbers.INT)
    population = given.named(population, "population")
    return population.then(f"[{randperm}(len({population.text})){first} - 1]")


def _standard(given: Call, function: str) -> tuple[Expr, Expr, Expr]:
    """The two parameters of a distribution, and the standard draws that they scale."""
    first, second, *sizes = taken(given, 2, 32)
    return scalar(first), scalar(second), _drawn(given, function, [], sizes, Numbers.FLOAT)


def _scaled(start: Expr, scale: Expr, draws: Expr) -> Expr:
    if scale.literal != 1:
        draws = infix(scale, "*", draws, PRODUCT, draws.held, Numbers.FLOAT)
    return draws if start.literal == 0 else infix(start, "+", draws, SUM, draws.held, Numbers.FLOAT)


def normrnd_form(given: Call) -> Expr:
    return _scaled(*_standard(given, "randn"))


def unifrnd_form(given: Call) -> Expr:
    low, high, draws = _standard(given, "rand")
    if isinstance(low.literal, int) and isinstance(high.literal, int):
        return _scaled(low, number(high.literal - low.literal), draws)
    return _scaled(low, high if low.literal == 0 else infix(high, "-", low, SUM, Held.NUMBER, Numbers.MIXED), draws)


def mvnrnd_form(given: Call) -> Expr:
    centre, covariance, count = given.given(VECTORS, Held.MATRIX, Held.NUMBER)
    if given.wanted > 1:
        raise NotPlain
    factor = call("np.linalg.cholesky", never_a_vector(covariance).simplest, "upper=True")
    centre = centre if centre.items else reusable(given, centre, "centre")
    width = number(len(centre.items)) if centre.items else call("len", centre)
    draws = call(spelling(given, "nntoolbox.randn"), count, width)
    return Expr(f"{draws.text} @ {factor.text} + {centre.as_list or centre.at(PRODUCT)}", Held.MATRIX, SUM)
