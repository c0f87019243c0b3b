"""Lines, stems and steps."""

from nntoolbox.core.source import quoted
from nntoolbox.matlab.graphics.forms.looks import LINE, keywords, take_format, take_pairs, take_spec
from nntoolbox.matlab.graphics.forms.sketch import Sketch, charted, drawn, flat
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, text
from nntoolbox.plain.seen import VECTORS, Held

_LOGARITHMIC = {"plot": "", "semilogx": "x", "semilogy": "y", "loglog": "xy"}


def is_matrix(value: Expr) -> bool:
    return value.held is Held.MATRIX and (value.seen is None or "matrix" in value.seen.forms)


def coordinates(sketch: Sketch, data: list[Expr]) -> list[Expr]:
    """X and Y with a line in each column. MATLAB counts from 1, and turns a matrix of which only the rows fit."""
    data = [value if is_matrix(value) else flat(value) for value in data]
    if len(data) == 1:
        return list(sketch.counted(data[0]))
    vector = next((value for value in data if value.held in VECTORS), None)
    if vector is None:
        return data
    if any(value.held is Held.NUMBER for value in data):
        # Each point is then a line of its own, and so only its marker shows.
        vector = sketch.given.named(vector, "values")
        return [
            Expr(f"np.full((1, len({vector.simplest})), {value.text})", Held.MATRIX)
            if value.held is Held.NUMBER
            else Expr(f"[{vector.simplest}]", Held.MATRIX)
            for value in data
        ]
    return [value.then(".T") if is_matrix(value) and _lies_in_rows(value, vector) else value for value in data]


def _lies_in_rows(matrix: Expr, vector: Expr) -> bool:
    return bool(matrix.seen and vector.seen and matrix.seen.largest[0] != max(vector.seen.largest))


def one_line(sketch: Sketch, made: Expr) -> Expr:
    """matplotlib gives a list, even of one line."""
    if not sketch.given.wanted:
        return made
    seen = sketch.given.results[0]
    if seen and seen.classes != {"graphics"}:
        raise NotPlain
    return made.then("[0]")


def curve(function: str) -> PlainForm:
    """`plot`, and those with a logarithmic axis."""

    @charted
    def form(sketch: Sketch) -> Expr:
        written: list[str] = []
        while data := sketch.take_data(2):
            written += [*(value.simplest for value in coordinates(sketch, data)), *take_format(sketch)]
        written += keywords(take_pairs(sketch), LINE)
        # Held axes keep their scales.
        is_overruled = all(scene.is_held and scene.logarithmic != _LOGARITHMIC[function] for scene in sketch.scenes)
        return one_line(sketch, sketch.pyplot("plot" if sketch.scenes and is_overruled else function, *written))

    return form


def _solid_line(sketch: Sketch, data: list[Expr], looks: list[str]) -> Expr:
    if len(data) != 3 or any(map(is_matrix, data)) or len({value.held is Held.NUMBER for value in data}) > 1:
        raise NotPlain
    return sketch.method("plot", *(flat(value).simplest for value in data), *looks)


def _plot3(sketch: Sketch) -> Expr | list[str]:
    groups = []
    while data := sketch.take_data(3):
        groups.append((data, take_format(sketch)))
    looks = keywords(take_pairs(sketch), LINE)
    lines = [_solid_line(sketch, data, [*spec, *looks]) for data, spec in groups]
    return one_line(sketch, lines[0]) if len(lines) == 1 else [line.text for line in lines]


plot3 = charted(_plot3, is_3d=True)


@drawn
def line(sketch: Sketch) -> Expr:
    data, looks = sketch.take_data(), keywords(take_pairs(sketch), LINE)
    if len(data) != 2 and not sketch.is_3d:
        raise NotPlain
    sketch.enter_axes()
    if len(data) == 3:
        return one_line(sketch, _solid_line(sketch, data, looks))
    return one_line(sketch, sketch.pyplot("plot", *(value.simplest for value in coordinates(sketch, data)), *looks))


def one_series(sketch: Sketch, data: list[Expr]) -> list[str]:
    """X and Y of a chart that matplotlib draws only for vectors."""
    if len(data) not in (1, 2) or any(map(is_matrix, data)):
        raise NotPlain
    return [value.simplest for value in coordinates(sketch, data)]


@charted
def stem(sketch: Sketch) -> list[str]:
    sketch.take_words(("filled", "fill"))
    points, spec = one_series(sketch, sketch.take_data()), take_spec(sketch)
    looks = keywords(take_pairs(sketch), LINE)
    stems, marker = spec.get("color", "") + spec.get("linestyle", ""), spec.get("marker", "o")
    formats = [f"linefmt={quoted(stems)}"] if stems else []
    formats += [f"markerfmt={quoted(marker)}"] if marker != "o" else []
    made = sketch.pyplot("stem", *points, *formats, 'basefmt="k"').text
    return [f"plt.setp({made}.markerline, {', '.join(looks)})" if looks else made]


@charted
def stairs(sketch: Sketch) -> Expr:
    points = [value.simplest for value in coordinates(sketch, sketch.take_data(2))]
    looks = [*take_format(sketch), 'where="post"', *keywords(take_pairs(sketch), LINE)]
    return one_line(sketch, sketch.pyplot("step", *points, *looks))


@charted
def errorbar(sketch: Sketch) -> list[str]:
    data = sketch.take_data()
    if len(data) not in (2, 3, 4):
        raise NotPlain
    count = min(len(data) - 1, 2)
    errors = [flat(value).simplest for value in data[count:]]
    looks = [*(f"fmt={spec}" for spec in take_format(sketch)), *keywords(take_pairs(sketch), LINE)]
    lengths = errors[0] if len(errors) == 1 else f"[{', '.join(errors)}]"
    return [sketch.pyplot("errorbar", *one_series(sketch, data[:count]), f"yerr={lengths}", "capsize=3", *looks).text]


def constant_line(function: str) -> PlainForm:
    @drawn
    def form(sketch: Sketch) -> Expr:
        places, spec = sketch.take_data(), {"color": "k"} | take_spec(sketch)
        if [place.held for place in places] != [Held.NUMBER]:
            raise NotPlain
        pairs = [(name, text(part)) for name, part in spec.items()]
        sketch.enter_axes()
        return sketch.pyplot(function, places[0], *keywords([*pairs, *take_pairs(sketch)], LINE))

    return form
