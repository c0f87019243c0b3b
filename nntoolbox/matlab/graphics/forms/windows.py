"""Opening, choosing, clearing and saving figures and axes."""

from pathlib import PurePath

from nntoolbox.matlab.graphics.forms.looks import Pairs, caption, color, take_pairs
from nntoolbox.matlab.graphics.forms.sketch import (
    CURRENT_AXES,
    CURRENT_FIGURE,
    Sketch,
    constant_of,
    drawn,
    kind_of_handle,
    word_of,
)
from nntoolbox.plain.calls import Call, Statements, Written
from nntoolbox.plain.expressions import Expr, NotPlain, as_int, call, listed, number
from nntoolbox.plain.scenes import WHOLE_FIGURE, Extent, Stage, overlap
from nntoolbox.plain.seen import VECTORS, Held
from nntoolbox.plain.text import joined, pieces_of

_PIXELS_PER_INCH = 100
# These concern the window's frame, which is the backend's affair.
_OF_THE_FRAME = ("numbertitle", "menubar", "toolbar", "resize", "renderer", "doublebuffer", "windowstyle")


def figure_looks(pairs: Pairs) -> dict[str, str]:
    """The values of matplotlib's `figsize` and `facecolor`, and of the window's `title`."""
    looks, is_in_pixels = {}, all(word_of(value) == "pixels" for name, value in pairs if name == "units")
    for name, value in pairs:
        sizes = [size for item in value.items[2:] if (size := constant_of(item))]
        if name in ("position", "outerposition") and len(sizes) == 2:
            if is_in_pixels:  # Other units depend on the screen.
                looks["figsize"] = f"({listed(number(size / _PIXELS_PER_INCH) for size in sizes)})"
        elif name == "color":
            looks["facecolor"] = color(value)
        elif name == "name":
            looks["title"] = caption(value, is_tex=False)
        elif name not in (*_OF_THE_FRAME, "units"):
            raise NotPlain
    return looks


def _figure_named(value: Expr) -> str:
    if kind_of_handle(value) == "figure":
        return value.text
    if word_of(value).isdigit():
        return str(int(word_of(value)))
    if value.held is not Held.NUMBER:
        raise NotPlain
    return as_int(value).text


@drawn
def figure(sketch: Sketch) -> Expr | list[str]:
    chosen = [_figure_named(sketch.arguments.pop(0))] if len(sketch.arguments) % 2 else []
    free = {scene.free_number for scene in sketch.scenes}
    if not chosen and len(free) == 1 and free != {0}:
        chosen = [str(free.pop())]
    looks = figure_looks(take_pairs(sketch))
    title = looks.pop("title", None)
    made = call("plt.figure", *chosen, *(f"{name}={value}" for name, value in looks.items()))
    if title and sketch.given.wanted:
        made = sketch.given.named(made, "fig")
        sketch.lines.append(f"{made.text}.canvas.manager.set_window_title({title})")
        return made
    return [f"{made.text}.canvas.manager.set_window_title({title})"] if title else made


def gcf(given: Call) -> Written:
    stage = Stage(given)
    stage.enter_figure()
    return stage.written(Expr(CURRENT_FIGURE))


def gca(given: Call) -> Written:
    stage = Stage(given)
    stage.enter_axes()
    return stage.written(Expr(CURRENT_AXES))


@drawn
def axes(sketch: Sketch) -> Expr | list[str]:
    if len(sketch.given.arguments) == 1 and not sketch.arguments:
        return [f"plt.sca({sketch.axes})"]
    pairs = take_pairs(sketch)
    if any(name != "position" or value.held not in VECTORS for name, value in pairs):
        raise NotPlain
    sketch.enter_figure()
    return call("plt.axes", *(value.simplest for _, value in pairs[-1:]), *_projection(sketch))


def _projection(sketch: Sketch) -> list[str]:
    return ['projection="3d"'] if any(scene.fate.becomes_3d for scene in sketch.scenes) else []


def _panel(rows: int, columns: int, first: int, last: int) -> Extent:
    (top, left), (bottom, right) = divmod(first - 1, columns), divmod(last - 1, columns)
    return min(left, right) / columns, top / rows, (max(left, right) + 1) / columns, (bottom + 1) / rows


def _clear_overlapped(sketch: Sketch, place: list[float | None]) -> None:
    """MATLAB deletes the axes that a new panel overlaps, and matplotlib does not."""
    known = [int(value) for value in place if value is not None]
    wanted = _panel(*known) if len(known) == 4 else None
    fates = set()
    for scene in filter(lambda scene: scene.panels, sketch.scenes):
        lost = [
            other != wanted and (overlap(other, wanted) if wanted else other == WHOLE_FIGURE) for other in scene.panels
        ]
        fates |= {True} if scene.toolbox_plot not in ("", "plotes") else set(lost)
    if fates == {True, False}:
        raise NotPlain
    sketch.lines += ["plt.clf()"] if True in fates else []


@drawn
def subplot(sketch: Sketch) -> Expr | list[str]:
    if len(sketch.given.arguments) == 1 and not sketch.arguments:
        return [f"plt.sca({sketch.axes})"]
    given = [number(int(word)) if (word := word_of(value)).isdigit() else value for value in sketch.arguments]
    if len(given) == 1 and (digits := constant_of(given[0])):
        given = [number(int(digit)) for digit in str(int(digits))]
    if len(given) == 3 and given[2].held in VECTORS and given[2].seen and given[2].seen.shape:
        cells = [number(given[2].seen.low), number(given[2].seen.high)]
        if not ((given[2].items and all(map(constant_of, given[2].items))) or given[2].text.startswith("np.arange(")):
            raise NotPlain
        written = [*(as_int(value).text for value in given[:2]), f"({listed(cells)})"]
    elif all(value.held is Held.NUMBER for value in given) and len(given) in (1, 3):
        cells, written = given[-1:] * 2, [as_int(value).text for value in given]
    else:
        raise NotPlain
    sketch.enter_figure()
    _clear_overlapped(sketch, [*map(constant_of, given[:2]), *map(constant_of, cells)])
    sketch.given.setup('plt.rcParams["figure.autolayout"] = True')  # Otherwise titles run into the panel above.
    return call("plt.subplot", *written, *_projection(sketch))


@drawn
def hold(sketch: Sketch) -> list[str]:
    sketch.enter_axes()
    return []


@drawn
def clf(sketch: Sketch) -> list[str]:
    sketch.take_words(("reset",))
    if not sketch.arguments:
        sketch.enter_figure()
        return ["plt.clf()"] if any(scene.panels for scene in sketch.scenes) or not sketch.scenes else _opened(sketch)
    (target,) = sketch.arguments
    if target.text.startswith("plt.figure(") or kind_of_handle(target) == "figure":
        return ["plt.clf()" if target.text == CURRENT_FIGURE else f"{target.at()}.clear()"]
    raise NotPlain


def _opened(sketch: Sketch) -> list[str]:
    """A command that finds nothing to clear still opens a figure."""
    return [] if sketch.lines or all(scene.has_figure for scene in sketch.scenes) else ["plt.clf()"]


@drawn
def cla(sketch: Sketch) -> list[str]:
    """Unless it resets them, MATLAB's keeps the labels and limits."""
    sketch.enter_axes()
    if sketch.take_words(("reset",)) or not any(
        scene.is_labelled and scene.fate.keeps_labels for scene in sketch.scenes
    ):
        return [sketch.pyplot("cla", method="clear").text]
    ax = sketch.given.named(Expr(sketch.axes), "ax").text
    drawn_there = listed(f"*{ax}.{kind}" for kind in ("lines", "collections", "patches", "images", "texts"))
    artist = sketch.given.fresh("artist")
    return [f"for {artist} in [{drawn_there}]:", f"    {artist}.remove()"]


def close(given: Call) -> Statements:
    sketch = Sketch(given)
    is_all = "all" in sketch.take_words(("all", "hidden", "force"))
    if sketch.scenes and not any(scene.has_figure or (is_all and scene.has_diagram) for scene in sketch.scenes):
        return Statements([])
    targets = ['"all"'] if is_all else [_figure_named(value) for value in sketch.arguments]
    return Statements([f"plt.close({'' if target == CURRENT_FIGURE else target})" for target in targets or [""]])


def drawnow(given: Call) -> Statements:
    scenes = Stage(given).scenes
    return Statements(["plt.pause(0.001)"] if any(scene.has_figure for scene in scenes) or not scenes else [])


_SAVED_AS_NAMED = ("png", "jpg", "jpeg", "tif", "tiff", "pdf", "svg", "eps")


def _saved(owner: Expr | None, name: Expr, kind: str, *options: str) -> Statements:
    last = pieces_of(name)[-1]
    suffix = PurePath(f"name{last}").suffix[1:].lower() if isinstance(last, str) else ""
    kind = {"jpeg": "jpg", "tiff": "tif", "epsc": "eps"}.get(kind, kind)
    if (kind or suffix or "png") not in _SAVED_AS_NAMED or (kind and suffix not in ("", kind)):
        raise NotPlain
    if isinstance(last, str) and "\\" in "".join(piece for piece in pieces_of(name) if isinstance(piece, str)):
        raise NotPlain
    file = joined([*pieces_of(name), f".{kind}"]) if kind and not suffix else name
    if owner is None or owner.text in (CURRENT_FIGURE, CURRENT_AXES):
        return Statements([call("plt.savefig", file, *options).text])
    if not kind_of_handle(owner):
        raise NotPlain
    window = owner.at() if kind_of_handle(owner) == "figure" else f"{owner.at()}.figure"
    return Statements([call(f"{window}.savefig", file, *options).text])


def saveas(given: Call) -> Statements:
    owner, name, *kind = given.arguments
    if not all(map(word_of, kind)):
        raise NotPlain
    return _saved(owner, name, word_of(kind[0]) if kind else "")


def print_figure(given: Call) -> Statements:
    arguments = list(given.arguments)
    owner = arguments.pop(0) if arguments and kind_of_handle(arguments[0]) else None
    options = {word[1]: word[2:] for word in map(word_of, arguments) if word.startswith("-") and word[1:]}
    names = [value for value in arguments if not word_of(value).startswith("-")]
    if len(names) != 1 or options.keys() - {"d", "r"} or not options.get("r", "0").isdigit():
        raise NotPlain
    dpi = int(options.get("r", "0"))
    return _saved(owner, names[0], options.get("d", ""), *([f"dpi={dpi}"] if dpi else []))
