"""Points, bars, histograms and filled shapes."""

from nntoolbox.core.source import PRODUCT, quoted
from nntoolbox.matlab.graphics.forms.curves import is_matrix, one_line, one_series
from nntoolbox.matlab.graphics.forms.looks import POINTS, SHAPE, color, keywords, take_pairs, take_spec
from nntoolbox.matlab.graphics.forms.sketch import Sketch, charted, drawn, flat, length_of
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, as_int
from nntoolbox.plain.seen import VECTORS, Held


def _is_given(value: Expr) -> bool:
    return value.as_list != "[]"


def _point_colors(value: Expr) -> str:
    is_rgb = (
        value.held is Held.ROW and length_of(value) == 3 and value.seen and 0 <= value.seen.low <= value.seen.high <= 1
    )
    return f"color={color(value)}" if is_rgb else f"c={value.simplest}"


def scatter(dimensions: int) -> PlainForm:
    def form(sketch: Sketch) -> Expr:
        sketch.take_words(("filled", "fill"))
        data, spec = sketch.take_data(), take_spec(sketch) | take_spec(sketch)
        places, sizes, colors = data[:dimensions], data[dimensions : dimensions + 1], data[dimensions + 1 :]
        if any(map(is_matrix, places)):
            raise NotPlain
        written = [flat(value).simplest for value in places]
        written += [f"s={flat(value).simplest}" for value in sizes if _is_given(value)]
        written += [_point_colors(value) for value in colors if _is_given(value)]
        written += [f"{name}={quoted(spec[name])}" for name in ("color", "marker") if name in spec]
        written += keywords(take_pairs(sketch), POINTS)
        return sketch.method("scatter", *written) if sketch.is_3d else sketch.pyplot("scatter", *written)

    return charted(form, is_3d=dimensions == 3)


def _spacing(sketch: Sketch, places: Expr) -> tuple[Expr, str]:
    """The places, and the least step between them unless that is 1. MATLAB's widths are shares of it."""
    seen = places.seen
    if places.held is Held.NUMBER or (seen and seen.is_whole and seen.high - seen.low < max(seen.largest)):
        return places, ""
    places = sketch.given.named(flat(places), "places")
    return places, f" * np.diff(np.unique({places.text})).min()"


def _grouped(sketch: Sketch, function: str, table: Expr) -> list[str]:
    """A group for each row, spaced as in MATLAB."""
    table, k, heights = sketch.given.named(table, "table"), sketch.given.fresh("k"), sketch.given.fresh("heights")
    count = sketch.given.named(table.then(".shape[1]"), "count").text
    room = sketch.given.named(Expr(f"min(0.8 / {count}, 1 / ({count} + 1.5))"), "room").text
    places = f"np.arange(1, len({heights}) + 1) + ({k} - ({count} - 1) / 2) * {room}"
    made = sketch.pyplot(function, places, heights, f"0.8 * {room}")
    return [f"for {k}, {heights} in enumerate({table.text}.T):", f"    {made.text}"]


def bars(function: str) -> PlainForm:
    @charted
    def form(sketch: Sketch) -> Expr | list[str]:
        sketch.take_words(("grouped", "group"))
        data, spec, width, step = sketch.take_data(), take_spec(sketch), Expr("0.8"), ""
        looks = keywords(take_pairs(sketch), SHAPE)
        if len(data) == 3 or [value.held is Held.NUMBER for value in data] == [False, True]:
            width = data.pop()
        if len(data) == 1 and is_matrix(data[0]) and width.text == "0.8" and not (spec or looks):
            return _grouped(sketch, function, data[0])
        if any(map(is_matrix, data)):
            raise NotPlain
        if len(data) == 2:
            data[0], step = _spacing(sketch, data[0])
        written = one_series(sketch, data)
        if step or width.text != "0.8":
            written.append(f"{'width' if function == 'bar' else 'height'}={width.at(PRODUCT)}{step}")
        written += [f"color={quoted(spec['color'])}"] if "color" in spec else []
        made = sketch.pyplot(function, *written, *looks)
        return [made.text] if not sketch.given.wanted else made.then(".patches")

    return form


@charted
def _drawn_hist(sketch: Sketch) -> list[str]:
    """A value on an edge is counted below it in MATLAB and above it in NumPy, and whole numbers often lie on one."""
    values, *bins = sketch.take_data()
    if is_matrix(values) or not values.seen or values.seen.is_whole or any(n.held is not Held.NUMBER for n in bins):
        raise NotPlain
    return [sketch.pyplot("hist", flat(values), *(f"bins={as_int(n).text}" for n in bins), 'edgecolor="k"').text]


def hist(given: Call) -> Written:
    if given.wanted:
        raise NotPlain
    return _drawn_hist(given)


@charted
def histogram(sketch: Sketch) -> list[str]:
    """Only with edges: from a number of bins, MATLAB chooses round ones of its own."""
    data = sketch.take_data()
    if len(data) != 2 or data[1].held not in VECTORS:
        raise NotPlain
    looks = keywords(take_pairs(sketch), SHAPE)
    return [sketch.pyplot("hist", flat(data[0]), f"bins={data[1].simplest}", *looks).text]


@charted
def area(sketch: Sketch) -> Expr:
    return sketch.pyplot("fill_between", *one_series(sketch, sketch.take_data()), *keywords(take_pairs(sketch), SHAPE))


def _polygon(sketch: Sketch) -> Expr:
    corners = sketch.take_data(2)
    if len(corners) != 2 or not sketch.arguments or sketch.is_3d:
        raise NotPlain
    face = sketch.arguments.pop(0)
    if face.held is not Held.TEXT and (face.held is not Held.ROW or length_of(face) != 3):
        raise NotPlain
    looks = keywords([("facecolor", face), *take_pairs(sketch)], SHAPE)
    return one_line(sketch, sketch.pyplot("fill", *one_series(sketch, corners), *looks))


fill = charted(_polygon)


@drawn
def patch(sketch: Sketch) -> Expr:
    sketch.enter_axes()
    return _polygon(sketch)
