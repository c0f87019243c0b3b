"""Functions that involve the user: the mouse, and a progress bar."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count, as_number
from nntoolbox.core.declarations import graphics_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.workspace import current
from nntoolbox.drawing.canvas import current_axes, select_axes
from nntoolbox.drawing.figures import refresh
from nntoolbox.drawing.screen import Screen
from nntoolbox.drawing.state import state_of
from nntoolbox.drawing.waiting import ENTER, code_of_press, presses_in, wait_until
from nntoolbox.drawing.windows import current_figure, open_figures
from nntoolbox.matlab.graphics.arguments import as_pairs, texts, warn_skipped, word
from nntoolbox.matlab.graphics.handles import Handle, handle_of
from nntoolbox.matlab.graphics.labels import text
from nntoolbox.matlab.graphics.tree import are_handles, kind_of, resolve
from nntoolbox.matlab.values import empty, first_outputs
from nntoolbox.plain.console import button_form


class _OpenBars(list["Waitbar"]):
    def close(self) -> None:
        for bar in self.copy():
            bar.close()


class Waitbar:
    """MATLAB's progress window, as a bar on the terminal."""

    def __init__(self) -> None:
        from tqdm import tqdm

        self.bar = tqdm(total=1, leave=False, disable=None, bar_format="{desc} {percentage:3.0f}%|{bar}|")
        self.open_bars = current()[_OpenBars]
        self.open_bars.append(self)

    def close(self) -> None:
        self.bar.close()
        state_of(self).properties["closed"] = True
        self.open_bars.remove(self)


@graphics_function()
def waitbar(fraction: Any, *arguments: Any) -> Handle:
    """A progress bar: ``h = waitbar(0, message)`` opens it, ``waitbar(x, h)`` moves it and ``close(h)`` ends it."""
    done = as_number(fraction, "waitbar: the fraction")
    start = 2 if len(arguments) > 1 and are_handles(arguments[0]) else 1
    arguments, pairs = arguments[:start], as_pairs("waitbar", arguments[start:], {})
    for name, _ in pairs:
        warn_skipped(word(name, "waitbar: the option", ("name", "color", "position", "windowstyle")))
    if arguments and are_handles(arguments[0]):
        window, arguments = resolve(arguments[0], "waitbar: h")[0], arguments[1:]
        if kind_of(window) != "waitbar":
            raise ArgumentError("waitbar: h must be a handle that waitbar returned.")
    else:
        open_bars = current()[_OpenBars]
        window = open_bars[-1] if open_bars and not arguments else Waitbar()
    if arguments:
        window.bar.set_description_str(" ".join(texts(arguments[0], "waitbar: the message")), refresh=False)
    window.bar.update(min(max(0.0, done), 1.0) - window.bar.n)
    return handle_of(window)


def _has_mouse() -> bool:
    figure = current_figure()
    refresh(seen=True)
    return figure in current()[Screen].windows()


def _presses(function: str) -> Iterator[Any]:
    """Each click and key in the current figure, as it comes."""
    figure = current_figure()
    current()[Screen].show(figure)  # even if the others are only being saved
    with presses_in([figure]) as presses:
        while True:
            wait_until(lambda: presses or figure not in open_figures())
            if not presses:
                raise ArgumentError(f"{function}: the figure was closed.")
            yield presses.pop(0)


def _point(press: Any) -> tuple[float, float, int]:
    """The axes under the pointer become current. Outside all, the current ones' scales go on."""
    if press.inaxes is not None:
        select_axes(press.inaxes)
    x, y = current_axes().transData.inverted().transform((press.x or 0, press.y or 0))
    return x, y, code_of_press(press)


@graphics_function("x y button", shows=True)
def ginput(n: Any = None, *, nargout: int = 1) -> Any:
    """The points of `n` clicks or keys, or of all up to Enter. `button` is 1 to 3 from the left, or a key's code."""
    count = None if n is None else as_count(n, "ginput: n", 1)
    current_axes()
    if not _has_mouse():
        raise ArgumentError("ginput: there is no screen to click on. Write the points into the script instead.")
    presses = takewhile(lambda press: code_of_press(press) != ENTER, _presses("ginput"))
    rows = np.array([*map(_point, islice(presses, count))], float)
    if nargout <= 1:
        return rows[:, :2] if len(rows) else empty()
    return first_outputs("ginput", nargout, *(np.hsplit(rows, 3) if len(rows) else (empty() for _ in range(3))))


@graphics_function()
def gtext(string: Any, *pairs: Any) -> Any:
    """Put text where the user clicks or, with no screen, in the top left corner."""
    if _has_mouse():
        return text(*ginput(1, nargout=2), string, *pairs)
    lines_above = sum(label.get_text().count("\n") + 1 for label in current_axes().texts)
    return text(0.03, 0.96 - 0.05 * (lines_above % 16), string, *pairs, units="normalized", verticalalignment="top")


@graphics_function(plain=button_form)
def waitforbuttonpress() -> float:
    """Wait for a click (0) or a key (1) in the current figure. With no screen it returns 1 at once."""
    return float(not _has_mouse() or next(_presses("waitforbuttonpress")).name == "key_press_event")
