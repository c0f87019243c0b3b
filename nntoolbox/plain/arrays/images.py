"""Images of bytes, which a port holds as arrays of two or more dimensions."""

from dataclasses import replace

from nntoolbox.core.source import ATOM, COMPARISON, PRODUCT, SUM
from nntoolbox.plain.arrays.arguments import arithmetic, is_bytes, matrix, scalar, taken
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call, infix, number
from nntoolbox.plain.seen import Held, Seen

_LUMINANCE = "[0.298936021293775, 0.587043074451121, 0.114020904255103]"


def _sized_as(seen: Seen | None) -> Seen | None:
    return seen and replace(seen, classes={"double"})


def bytes_as_numbers(value: Expr) -> Expr:
    """For what only moves or compares the pixels, and so cannot wrap them round. Other values stay as they are."""
    if not is_bytes(value):
        return value
    return value._replace(held=Held.MATRIX, numbers=Numbers.INT, seen=_sized_as(value.seen))


def as_bytes_again(pixels: Expr) -> Expr:
    array = matrix(pixels)
    return Expr(array.text, level=array.level, shares=array.shares)


def is_byte_image(value: Expr) -> bool:
    """Not a vector of bytes, whose parts keep its direction."""
    return is_bytes(value) and value.seen is not None and value.seen.forms <= {"matrix", "pages"}


def also_of_bytes(form: PlainForm, arrays: slice = slice(1)) -> PlainForm:
    """The `form` of a function that only moves elements, for images too. `arrays` picks the arguments that it moves."""

    def wider(given: Call) -> Written:
        if not (given.arguments[arrays] and all(map(is_bytes, given.arguments[arrays]))):
            return form(given)
        arguments = list(given.arguments)
        arguments[arrays] = map(bytes_as_numbers, arguments[arrays])
        made = form(replace(given, arguments=arguments, results=list(map(_sized_as, given.results))))
        if not isinstance(made, Expr) or any(seen and "scalar" in seen.forms for seen in given.results):
            raise NotPlain
        return as_bytes_again(made)

    return wider


def _bytes_of(value: Expr) -> Expr:
    """Numbers from 0 to 255, rounded."""
    if value.numbers is not Numbers.INT:
        value = infix(value, "+", number(0.5), SUM, value.held, Numbers.FLOAT)
    return value.then(".astype(np.uint8)", Held.OBJECT)


def uint8_form(given: Call) -> Expr:
    """MATLAB rounds and saturates, where NumPy would cut off and wrap round."""
    (value,) = taken(given, 1)
    if value.numbers is Numbers.BOOL and value.held is Held.MATRIX:
        return value.then(".astype(np.uint8)", Held.OBJECT)
    if is_bytes(value):
        return value
    if arithmetic(value).held is Held.NUMBER or given.is_careful:
        raise NotPlain
    array = matrix(arithmetic(value))
    return _bytes_of(call("np.clip", array, "0", "255", held=Held.MATRIX, numbers=array.numbers))


def _intensities(image: Expr) -> Expr:
    if is_bytes(image):
        return infix(image, "/", number(255), PRODUCT, Held.MATRIX, Numbers.FLOAT)
    return arithmetic(image)


def im2double_form(given: Call) -> Expr:
    return _intensities(*taken(given, 1))


def rgb2gray_form(given: Call) -> Expr:
    (image,) = taken(given, 1)
    if not is_bytes(image):
        raise NotPlain
    return _bytes_of(infix(image, "@", Expr(_LUMINANCE, level=ATOM), PRODUCT, Held.MATRIX, Numbers.FLOAT))


def thresholding(default_level: float | None) -> PlainForm:
    def form(given: Call) -> Expr:
        image, *rest = taken(given, 1, 2)
        if image.seen is None or "pages" in image.seen.forms or not (rest or default_level):
            raise NotPlain
        grey, level = _intensities(image), scalar(rest[0]) if rest else number(default_level or 0)
        return infix(grey, ">", level, COMPARISON, grey.held, Numbers.BOOL)

    return form
