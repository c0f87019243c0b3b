"""Waiting for the user. A window toolkit's own ways to wait would hold back Ctrl-C, or swallow it."""

from __future__ import annotations

import select
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import inf
from typing import TYPE_CHECKING, Any

from nntoolbox.core.workspace import current
from nntoolbox.drawing.screen import Screen, keep_alive

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NAMED_KEYS = {"backspace": 8, "tab": 9, "enter": 13, "escape": 27, "left": 28, "right": 29, "up": 30, "down": 31}
ENTER = _NAMED_KEYS["enter"]


def code_of_press(event: Any) -> int:
    """MATLAB's number for a mouse button or a key. It is 0 for such as Shift."""
    if event.name == "button_press_event":
        return int(event.button)
    key = event.key or ""
    return ord(key) if len(key) == 1 else _NAMED_KEYS.get(key, 0)


@contextmanager
def presses_in(figures: Sequence[Figure], clicks: bool = True) -> Iterator[list[Any]]:
    """A list that grows by each key and click. Meanwhile q closes no window, and s saves none."""
    from matplotlib.backend_bases import key_press_handler

    presses: list[Any] = []

    def note(event: Any) -> None:
        if code_of_press(event) and not event.canvas.widgetlock.locked():  # by the toolbar, to zoom or pan
            presses.append(event)

    def restore_shortcuts(manager: Any) -> None:
        manager.key_press_handler_id = manager.canvas.mpl_connect("key_press_event", key_press_handler)

    with ExitStack() as undo:
        for figure in figures:
            canvas: Any = figure.canvas
            for name in ["key_press_event"] + ["button_press_event"] * clicks:
                undo.callback(canvas.mpl_disconnect, canvas.mpl_connect(name, note))
            canvas.mpl_disconnect(canvas.manager.key_press_handler_id)
            undo.callback(restore_shortcuts, canvas.manager)
        yield presses


def _has_typed() -> bool:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], 0)[0])


def read_line(prompt: str, or_any_key: bool = False) -> str:
    """As `input`, with the windows live. With `or_any_key`, a key in one of them counts as an empty line."""
    windows = current()[Screen].windows()
    if not (windows and sys.stdin.isatty()):
        return input(prompt)
    print(prompt, end="", flush=True)
    with presses_in(windows if or_any_key else (), clicks=False) as keys:
        wait_until(lambda: keys or _has_typed())
    if keys:
        print()
        return ""
    if not (line := sys.stdin.readline()):
        raise EOFError
    return line.removesuffix("\n")


def wait_until(is_over: Callable[[], object]) -> None:
    keep_alive(inf, lambda: not is_over())
