"""Talking to the person who runs a script, and asking about the machine."""

import math
import sys
import time
from dataclasses import dataclass
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.messages import warn
from nntoolbox.drawing.figures import refresh
from nntoolbox.matlab.base.arguments import text_rows
from nntoolbox.matlab.values import to_text

# A loop that waits for an answer would otherwise never end.
MAX_UNANSWERED = 100
# A shorter pause is a frame of an animation, not a stop to look at the figure.
_SECONDS_TO_LOOK = 0.5
_HOW_TO_ANSWER = "Run the script in a terminal, or pipe the answers in, one per line."


@dataclass
class _Keyboard:
    pauses: bool = True
    unanswered: int = 0


_keyboard = _Keyboard()


def _is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


@base_function("")
def pause(seconds: Any = None) -> None:
    """Wait for Enter, or for some seconds. Away from a terminal, or after ``pause("off")``, it does not wait."""
    if isinstance(seconds, str) and seconds.lower() in ("on", "off"):
        _keyboard.pauses = seconds.lower() == "on"
        return
    delay = math.inf if seconds is None else float(seconds) if isinstance(seconds, str) else as_number(seconds, "pause")
    refresh(seen=delay >= _SECONDS_TO_LOOK)
    if _keyboard.pauses and _is_attended():
        if delay == math.inf:
            answer("pause", "Paused: press Enter to go on.")
        else:
            time.sleep(max(delay, 0))


def answer(function: str, prompt: str) -> str:
    """A line from the user. Once the input has run out, it is as if they pressed Enter."""
    refresh(seen=True)
    try:
        line = input(prompt)
    except EOFError:
        print()
        _keyboard.unanswered += 1
        if _keyboard.unanswered >= MAX_UNANSWERED:
            raise ArgumentError(f"{function}: {MAX_UNANSWERED} questions got no answer. {_HOW_TO_ANSWER}") from None
        warn(f"{function}: there is no answer to read, so it is left empty. {_HOW_TO_ANSWER}")
        return ""
    _keyboard.unanswered = 0
    if not sys.stdin.isatty():
        print(line)
    return line


@base_function()
def menu(title: Any, *items: Any) -> float:
    """Offer numbered choices and return the one picked, or 0 for none."""
    options = [row for item in items for row in text_rows(item, "menu: an item")]
    print(f"\n----- {' '.join(text_rows(title, 'menu: the title'))} -----\n")
    print(*(f"      {number}) {option}" for number, option in enumerate(options, 1)), "", sep="\n")
    while line := answer("menu", "Select a menu number: ").strip():
        if line.isdecimal() and 1 <= int(line) <= len(options):
            return float(line)
        print(f"menu: expected a number from 1 to {len(options)}, got {line!r}.", file=sys.stderr)
    return 0.0


@base_function("")
def msgbox(message: Any, title: Any = None, *style: Any) -> None:
    """Print what MATLAB shows in a message window."""
    print(*([f"{to_text(title, 'msgbox: the title')}:"] if title else []), *text_rows(message, "msgbox"), sep="\n")


helpdlg, warndlg, errordlg = alias("helpdlg", msgbox), alias("warndlg", msgbox), alias("errordlg", msgbox)


@base_function("")
def clc() -> None:
    """Do nothing: a terminal keeps what was printed before."""


home = alias("home", clc)


@base_function("")
def beep(state: Any = None) -> None:
    """Ring the terminal's bell."""
    if state is None and _is_attended():
        print(end="\a", flush=True)


@base_function("")
def sound(signal: Any, *options: Any) -> None:
    """Warn that sound is not played."""
    warn("sound: nothing is played here.")


soundsc = alias("soundsc", sound)


@base_function()
def ispc() -> bool:
    """Whether this is Windows."""
    return sys.platform == "win32"


@base_function()
def isunix() -> bool:
    """Whether this is Linux, macOS or another Unix."""
    return not ispc()


@base_function()
def ismac() -> bool:
    """Whether this is macOS."""
    return sys.platform == "darwin"
