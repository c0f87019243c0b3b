"""Values on a grid: surfaces, contours and images, and the colours that show them."""

import re

from nntoolbox.core.source import PRODUCT, quoted
from nntoolbox.matlab.graphics.forms.looks import (
    SHAPE,
    Keywords,
    color,
    keywords,
    line_style,
    number,
    take_pairs,
    take_spec,
)
from nntoolbox.matlab.graphics.forms.sketch import Sketch, charted, constant_of, drawn, flat, length_of, word_of
from nntoolbox.plain.calls import PlainForm
from nntoolbox.plain.expressions import Expr, NotPlain, as_int, call, listed, natural
from nntoolbox.plain.seen import VECTORS, Held

# matplotlib has these under MATLAB's names.
_MAPS = ("gray", "jet", "hsv", "hot", "cool", "spring", "summer", "autumn", "winter", "bone", "copper", "pink")
_FINE = 100  # pixels along each side
_CONTOUR: Keywords = {
    "linewidth": ("linewidths", number),
    "linestyle": ("linestyles", line_style),
    "color": ("colors", lambda value: f"[{color(value)}]"),
    "linecolor": ("colors", lambda value: f"[{color(value)}]"),
}


def _grid(sketch: Sketch, data: list[Expr], needs_matrices: bool) -> list[str]:
    """X, Y and Z. Without the first two, MATLAB counts the columns and rows from 1."""
    if len(data) not in (1, 3) or data[-1].held is not Held.MATRIX:
        raise NotPlain
    if len(data) == 1:
        across, z = sketch.counted(data[0], axis=1)
        data = [across, sketch.counted(z)[0], z]
    x, y, z = data
    if x.held in VECTORS and y.held in VECTORS:
        return (
            [f"*np.meshgrid({x.simplest}, {y.simplest})", z.text]
            if needs_matrices
            else [x.simplest, y.simplest, z.text]
        )
    if x.held is not Held.MATRIX or y.held is not Held.MATRIX:
        raise NotPlain
    return [x.text, y.text, z.text]


def _surface(sketch: Sketch, method: str, *looks: str) -> Expr:
    grid, pairs = _grid(sketch, sketch.take_data(), needs_matrices=True), take_pairs(sketch)
    own = [(name, value) for name, value in pairs if word_of(value) not in ("flat", "interp")]
    chosen = keywords(own, SHAPE)
    if any(look.startswith("facecolor=") for look in chosen):
        looks = tuple(look for look in looks if not look.startswith(("color=", "cmap=")))
    written = {look.partition("=")[0]: look for look in (*looks, *chosen)}
    return sketch.method(method, *grid, *written.values())


def _surf(sketch: Sketch) -> Expr:
    is_chosen = any(scene.has_color_map for scene in sketch.scenes)
    return _surface(sketch, "plot_surface", "cmap=plt.get_cmap()" if is_chosen else 'cmap="viridis"')


def _mesh(sketch: Sketch) -> Expr:
    """A wireframe has no faces for a script to colour."""
    if sketch.given.wanted or "facecolor" in map(word_of, sketch.arguments):
        return _surface(sketch, "plot_surface", 'color="w"', 'edgecolor="C0"', "linewidth=0.5", "shade=False")
    return _surface(sketch, "plot_wireframe", "linewidth=0.5")


surf, mesh = charted(_surf, is_3d=True), charted(_mesh, is_3d=True)


def _levels(value: Expr) -> str:
    if value.held is Held.NUMBER:
        is_count = value.seen.is_whole and value.seen.low >= 1 if value.seen else (constant_of(value) or 0) >= 1
        return as_int(value).text if is_count else f"[{value.text}]"
    known = {level: item for item in value.items if (level := constant_of(item)) is not None}
    if known and all(item.literal is not None for item in value.items):
        return f"[{listed(known[level] for level in sorted(known))}]"
    return f"np.unique({flat(value).simplest})"


def contour(function: str) -> PlainForm:
    @charted
    def form(sketch: Sketch) -> list[str]:
        data, spec = sketch.take_data(), take_spec(sketch)
        levels = [] if len(data) % 2 else [f"levels={_levels(data.pop())}"]
        looks = [f"{name}s={quoted(spec[name])}" for name in ("color", "linestyle") if name in spec]
        looks += keywords(take_pairs(sketch), _CONTOUR)
        if sketch.is_3d or (looks and function == "contourf"):
            raise NotPlain
        return [sketch.pyplot(function, *_grid(sketch, data, needs_matrices=False), *levels, *looks).text]

    return form


def _pixels(value: Expr) -> Expr:
    is_numbers = value.seen and value.seen.classes <= {"double", "logical", "uint8"}
    if value.held is not Held.MATRIX and not (value.held is Held.OBJECT and is_numbers):
        raise NotPlain
    return value


def _has_own_colors(pixels: Expr) -> bool:
    return bool(pixels.seen and "pages" in pixels.seen.forms)


def _ends(sketch: Sketch, centres: Expr) -> list[Expr]:
    if centres.items:
        return [centres.items[0], centres.items[-1]]
    if centres.held is Held.NUMBER or centres.as_list == "[]":
        raise NotPlain
    name = sketch.given.named(flat(centres), "centers")
    return [name.then("[0]"), name.then("[-1]")]


def _edges(sketch: Sketch, centres: Expr, pixels: Expr, axis: int) -> list[str]:
    """MATLAB is given the centres of the outer pixels, and matplotlib their edges."""
    first, last = _ends(sketch, centres)
    if _is_fine(pixels):
        return [first.text, last.text]
    steps = f"max({pixels.text}.shape[{axis}] - 1, 1)"
    half = sketch.given.named(Expr(f"({last.text} - {first.at(PRODUCT)}) / {steps} / 2"), f"half_{'yx'[axis]}").text
    return [f"{first.text} - {half}", f"{last.text} + {half}"]


def _is_fine(pixels: Expr) -> bool:
    """Whether a pixel is too small to see."""
    return bool(pixels.seen and all(min(shape[:2]) >= _FINE for shape in pixels.seen.shapes))


def _placed(sketch: Sketch, pixels: Expr, centres: list[Expr], runs_down: bool, has_ticks: bool = True) -> list[str]:
    """The image, and where it lies. MATLAB counts pixels from 1, which shows in ticks and in what is drawn over it."""
    is_noticed = (has_ticks and not _is_fine(pixels)) or any(scene.fate.is_drawn_over for scene in sketch.scenes)
    if runs_down and not (centres or is_noticed):
        return [pixels.text]
    if not (centres and _is_fine(pixels)):
        pixels = sketch.given.named(pixels, "pixels")
    if centres:
        (left, right), (first, last) = _edges(sketch, centres[0], pixels, 1), _edges(sketch, centres[1], pixels, 0)
    else:
        left, right, first, last = "0.5", f"{pixels.text}.shape[1] + 0.5", "0.5", f"len({pixels.text}) + 0.5"
    if runs_down:
        return [pixels.text, f"extent=({left}, {right}, {last}, {first})"]
    return [pixels.text, f"extent=({left}, {right}, {first}, {last})", 'origin="lower"']


def _color_range(value: Expr) -> list[str]:
    if len(value.items) != 2:
        raise NotPlain
    return [f"vmin={value.items[0].text}", f"vmax={value.items[1].text}"]


def image(is_scaled: bool) -> PlainForm:
    @charted
    def form(sketch: Sketch) -> Expr:
        data = sketch.arguments
        looks = [] if len(data) % 2 else _color_range(data.pop())
        if len(data) not in (1, 3):
            raise NotPlain
        pixels, counts = _pixels(data[-1]), {scene.color_count for scene in sketch.scenes}
        if not (is_scaled or _has_own_colors(pixels)):
            first = 1 if pixels.seen is None or pixels.seen.classes == {"double"} else 0
            looks = [f"vmin={first}", f"vmax={first + min(counts, default=256)}"]
        runs_down = all(scene.is_inverted or not scene.is_held for scene in sketch.scenes)
        return sketch.pyplot("imshow", *_placed(sketch, pixels, data[:-1], runs_down), *looks, 'aspect="auto"')

    return form


def _listed_map(sketch: Sketch, table: Expr) -> str:
    return call(sketch.given.imported("matplotlib.colors", "ListedColormap"), table.simplest).text


@charted
def imshow(sketch: Sketch) -> list[str]:
    count = 2 - len(sketch.arguments) % 2
    (pixels, *scale), sketch.arguments = sketch.arguments[:count], sketch.arguments[count:]
    options = {name: value for name, value in take_pairs(sketch) if name not in ("initialmagnification", "border")}
    shades = _listed_map(sketch, options.pop("colormap")) if "colormap" in options else '"gray"'
    if options:
        raise NotPlain
    looks = ["vmin=0", f"vmax={255 if pixels.seen and pixels.seen.classes == {'uint8'} else 1}"]
    if scale:
        looks = [] if scale[0].as_list == "[]" else _color_range(scale[0])
    looks = [] if _has_own_colors(pixels) else [f"cmap={shades}", *looks]
    shown = sketch.pyplot("imshow", *_placed(sketch, _pixels(pixels), [], runs_down=True, has_ticks=False), *looks)
    return [shown.text, sketch.pyplot("axis", '"off"').text]


def _colored(sketch: Sketch) -> str:
    """What shows the colour map. pyplot keeps track of that only in flat axes."""
    return f"{sketch.axes}.collections[-1]" if sketch.is_3d else "plt.gci()"


@drawn
def colormap(sketch: Sketch) -> list[str]:
    if len(sketch.given.arguments) != 1:
        raise NotPlain
    sketch.enter_figure()
    table, is_shown = sketch.given.arguments[0], any(scene.has_colors for scene in sketch.scenes)
    named = re.fullmatch(r"(\w+)(\(\d*\))?", word_of(table) or ("" if table.is_name else table.text))
    if named and named[1] in (*_MAPS, "parula", "default"):
        name = quoted(named[1] if named[1] in _MAPS else "viridis")
        lines = [f"{_colored(sketch)}.set_cmap({name})" if is_shown and sketch.is_3d else f"plt.set_cmap({name})"]
        count = (named[2] or "").strip("()") or "256"
    elif natural(table).held is Held.MATRIX:
        rows = table.as_list.count("[") - 1 if table.as_list else (length_of(table) or 768) // 3
        count = f"len({table.text})" if table.is_name else str(rows)
        made = _listed_map(sketch, table)
        lines = [f"{_colored(sketch)}.set_cmap({made})" if is_shown else f'plt.rcParams["image.cmap"] = {made}']
    else:
        raise NotPlain
    for first in {scene.first_index for scene in sketch.scenes if scene.first_index is not None}:
        top = str(int(count) + first) if count.isdigit() else f"{count} + 1" if first else count
        lines.append(f"plt.clim({first}, {top})")
    return lines


@drawn
def colorbar(sketch: Sketch) -> list[str]:
    if sketch.given.arguments or not all(scene.has_colors for scene in sketch.scenes):
        raise NotPlain
    return [f"plt.colorbar({_colored(sketch)}, ax=plt.gca())" if sketch.is_3d else "plt.colorbar()"]
