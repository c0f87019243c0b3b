"""One drawing call as it is being written, and its data."""

import re
from collections.abc import Callable, Collection

from nntoolbox.core.source import quoted
from nntoolbox.plain.calls import Call, PlainForm, Written
from nntoolbox.plain.expressions import Expr, NotPlain, call, held_as, listed
from nntoolbox.plain.scenes import Stage
from nntoolbox.plain.seen import NUMBERS, VECTORS, Held

CURRENT_AXES, CURRENT_FIGURE = "plt.gca()", "plt.gcf()"
# Chinese, Japanese and Korean, which matplotlib's own font lacks. It takes the first of these fonts that is installed.
_WIDE_LETTER = re.compile("[\\u2e80-\\ud7af\\uff00-\\uffef]")
_WIDE_FONTS = ("Noto Sans CJK SC", "Microsoft YaHei", "Arial Unicode MS", "DejaVu Sans")


def kind_of_handle(value: Expr) -> str:
    """MATLAB's type of the objects that a value stands for, or "" if it is no handle."""
    if value.text in (CURRENT_AXES, CURRENT_FIGURE):
        return "axes" if value.text == CURRENT_AXES else "figure"
    if value.items and value.held is Held.LIST:
        return kind_of_handle(value.items[0])
    if value.seen and value.seen.classes == {"graphics"} and len(value.seen.holders) == 1:
        return min(value.seen.holders)
    return ""


class Sketch(Stage):
    """`arguments` are those after the axes, if the call names any."""

    def __init__(self, given: Call) -> None:
        super().__init__(given)
        self.arguments, self._named_axes = list(given.arguments), ""
        if self.arguments and kind_of_handle(self.arguments[0]) == "axes":
            first = self.arguments.pop(0)
            self._named_axes = "" if first.text == CURRENT_AXES else first.at()
        if self._named_axes:
            self.scenes = []  # They tell only of the current axes.
        if any(_WIDE_LETTER.search(value.text) for value in self.arguments):
            given.setup(f'plt.rcParams["font.sans-serif"] = [{listed(map(quoted, _WIDE_FONTS))}]')
            given.setup('plt.rcParams["axes.unicode_minus"] = False')

    @property
    def axes(self) -> str:
        return self._named_axes or CURRENT_AXES

    def pyplot(self, function: str, *arguments: Expr | str, method: str = "") -> Expr:
        """A call of pyplot's, or of the `method` that does the same on named axes."""
        return call(f"{self.axes}.{method or function}" if self._named_axes else f"plt.{function}", *arguments)

    def method(self, name: str, *arguments: Expr | str) -> Expr:
        """A call that pyplot lacks. Axes that the line before opens get a name for it."""
        if self.lines and self.lines[-1].startswith("plt.subplot("):
            opening = self.lines.pop()
            self.flush()
            self._named_axes = self.given.named(Expr(opening), "ax").text
        return call(f"{self.axes}.{name}", *arguments)

    def take_words(self, choices: Collection[str]) -> list[str]:
        words = [word for argument in self.arguments if (word := word_of(argument)) in choices]
        self.arguments = [argument for argument in self.arguments if word_of(argument) not in choices]
        return words

    def take_data(self, most: int = 99) -> list[Expr]:
        """The arguments before the next text."""
        count = next((k for k, argument in enumerate(self.arguments) if argument.held is Held.TEXT), most)
        data, self.arguments = self.arguments[: min(count, most)], self.arguments[min(count, most) :]
        if any(value.held not in NUMBERS or value.dimensions > 2 for value in data):
            raise NotPlain
        return data

    def counted(self, values: Expr, axis: int = 0) -> tuple[Expr, Expr]:
        """The positions 1, 2, 3... of values, and the values, which are then used twice."""
        if values.held is Held.NUMBER:
            return Expr("1", Held.NUMBER), values
        if values.items:
            return Expr(f"range(1, {len(values.items) + 1})", Held.ROW), values
        if not (values.as_list or "").isidentifier():
            values = self.given.named(values, "values")
        length = f"{values.at()}.shape[1]" if axis else f"len({values.simplest})"
        return Expr(f"range(1, {length} + 1)", Held.ROW), values


def drawn(write: Callable[[Sketch], Expr | list[str]]) -> PlainForm:
    """A plain form, from a function that gives the call, or else some statements."""

    def form(given: Call) -> Written:
        sketch = Sketch(given)
        return sketch.written(write(sketch))

    return form


def charted(write: Callable[[Sketch], Expr | list[str]], is_3d: bool = False) -> PlainForm:
    """As `drawn`, for a new plot. It is held or replaces as in the script even if it has to stay exact."""

    def form(given: Call) -> Written:
        sketch = Sketch(given)
        sketch.make_room(is_3d)
        try:
            return sketch.written(write(sketch))
        except NotPlain:
            sketch.prepare_exact_plot()
            raise

    return form


def exact_chart(given: Call) -> Written:
    """For a plot that matplotlib lacks, or draws from other numbers."""
    stage = Stage(given)
    if any(scene.is_used and not scene.is_held for scene in stage.scenes):
        stage.make_room(stage.is_3d)
    stage.prepare_exact_plot()
    raise NotPlain


def word_of(value: Expr) -> str:
    """Text that is written out, in lower case, or else ""."""
    return value.literal.lower() if isinstance(value.literal, str) else ""


def constant_of(value: Expr) -> float | None:
    return value.literal if isinstance(value.literal, float | int) else None


def length_of(value: Expr) -> int | None:
    """How many elements a value always had."""
    shape = value.seen.shape if value.seen else None
    return len(value.items) or (shape[0] * shape[1] if shape else None)


def flat(value: Expr) -> Expr:
    """Numbers in one dimension, in MATLAB's order."""
    if value.held in (*VECTORS, Held.NUMBER):
        return value
    if value.held is not Held.MATRIX:
        raise NotPlain
    is_vector = value.seen and value.seen.forms <= {"scalar", "row", "column", "empty"}
    return held_as(value, Held.ROW) if is_vector else value.then('.ravel("F")', Held.ROW)
