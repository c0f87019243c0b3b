"""The plain forms of image functions that take more than one line."""

from nntoolbox.core.source import ATOM, PRODUCT
from nntoolbox.plain.arrays.arguments import integer, one_dimensional, reusable, scalar, taken, whole, word
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call
from nntoolbox.plain.seen import Held
from nntoolbox.plain.templates import either, footprint, grey, grey_bytes, lengths, mask, picture, writes


def bwlabel_form(given: Call) -> Written:
    """The image is transposed, so that its objects are numbered down the columns."""
    image, *rest = taken(given, 1, 2, outputs=2)
    if (neighbours := whole(rest[0]) if rest else 8) not in (4, 8):
        raise NotPlain
    arguments = [grey(image).then(".T").text, *(["np.ones((3, 3))"] if neighbours == 8 else [])]
    found = call(f"{given.imported('scipy', 'ndimage')}.label", *arguments)
    if given.wanted < 2:
        return found.then("[0].T", Held.MATRIX, Numbers.INT)
    labels, count = given.fresh("labels"), given.fresh("count")
    given.before(f"{labels}, {count} = {found.text}")
    return [Expr(f"{labels}.T", Held.MATRIX, numbers=Numbers.INT), Expr(count, Held.NUMBER, numbers=Numbers.INT)]


def sliding_form(binary: str, of_bytes: str) -> PlainForm:
    """A dilation or erosion, from its calls without the last bracket. What was watched is SciPy's ``origin``."""

    def form(given: Call) -> Written:
        if len(given.watched) != 1:
            raise NotPlain
        (origin,) = given.watched
        end = f", origin={origin})" if origin else ")"
        return either(writes(binary + end, mask, footprint), writes(of_bytes + end, grey_bytes, footprint))(given)

    return form


def imclose_form(given: Call) -> Expr:
    """With a margin, so that the border does not eat into the objects."""
    image, element = taken(given, 2)
    pixels, window = mask(image), reusable(given, footprint(element), "footprint")
    margin = given.named(Expr(f"max({window.at()}.shape)", Held.NUMBER, numbers=Numbers.INT), "margin").text
    closed = call(f"{given.imported('scipy', 'ndimage')}.binary_closing", call("np.pad", pixels, margin), window)
    return closed.then(f"[{margin}:-{margin}, {margin}:-{margin}]", Held.MATRIX, Numbers.BOOL)


def imcrop_form(given: Call) -> Expr:
    image, rect = taken(given, 2)
    source = picture(image)
    if rect.items and all(isinstance(item.literal, int | float) and item.literal >= 1 for item in rect.items):
        x, y, width, height = map(whole, rect.items)
        return source.then(f"[{y - 1}:{y + height}, {x - 1}:{x + width}]", view=True)
    box = one_dimensional(rect)
    x0, y0, across, down = names = [given.fresh(name) for name in ("x", "y", "width", "height")]
    given.before(f"{', '.join(names)} = {box.simplest}")
    rows, columns = (
        f"max(int({start} - 0.5), 0) : int({start} + {n} + 0.5)" for start, n in ((y0, down), (x0, across))
    )
    return source.then(f"[{rows}, {columns}]", view=True)


def imrotate_form(given: Call) -> Expr:
    """Only quarter turns: the libraries round the size of any other result in their own ways."""
    image, angle = taken(given, 2)
    source, (turns, rest) = picture(image), divmod(whole(angle), 90)
    if rest:
        raise NotPlain
    return call("np.rot90", source, str(turns), held=source.held, numbers=source.numbers)._replace(shares=source.shares)


def gaussian_kernel_form(given: Call) -> Expr:
    kind, size, sigma = taken(given, 3)
    word(kind, "gaussian")
    sides = size.items or (size,)
    if len({side.text for side in sides}) > 1:
        raise NotPlain
    window = f"{given.imported('scipy', 'signal')}.windows.gaussian"
    bell = given.named(call(window, integer(sides[0]), scalar(sigma), held=Held.ROW), "bell").text
    return Expr(f"np.outer({bell}, {bell}) / {bell}.sum() ** 2", Held.MATRIX, PRODUCT)


def strel_form(given: Call) -> Expr:
    """A port holds an element as the matrix of its pixels. What was watched is the octagon that each one is."""
    return Expr(_element(given), level=ATOM)


def _element(given: Call) -> str:
    kind, *settings = taken(given, 1, 3)
    if kind.literal == "square" and len(settings) == 1:
        side = reusable(given, integer(settings[0])).text
        return f"np.ones(({side}, {side}), bool)"
    if kind.literal == "rectangle" and len(settings) == 1:
        return f"np.ones({lengths(settings[0]).simplest}, bool)"
    if len(given.watched) == 1 and all(argument.literal is not None for argument in given.arguments):
        (outline,) = given.watched
        if isinstance(outline, tuple):
            side, cut = outline
            if not cut:
                return f"np.ones(({side}, {side}), bool)"
            shape = f"diamond({cut})" if side == 1 else f"octagon({side}, {cut})"
            return f"{given.imported('skimage', 'morphology')}.{shape}"
    arguments = ", ".join(argument.simplest for argument in given.arguments)
    return f"{given.imported('nntoolbox.matlab', 'strel')}({arguments}).Neighborhood"
