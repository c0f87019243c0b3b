"""Talking to the person who runs a script, and asking about the machine."""

import math
import sys
import time
from typing import Any

from nntoolbox.core.arrays import as_number
from nntoolbox.core.declarations import alias, base_function
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError
from nntoolbox.core.messages import say, warn
from nntoolbox.core.workspace import current
from nntoolbox.drawing.figures import refresh
from nntoolbox.drawing.screen import keep_alive
from nntoolbox.drawing.waiting import read_line
from nntoolbox.drawing.windows import open_figures
from nntoolbox.matlab.base.arguments import choice
from nntoolbox.matlab.base.literals import str2double
from nntoolbox.matlab.values import describe, first_outputs, is_array, is_char
from nntoolbox.plain.console import LONGEST_WAIT, Pausing, pause_form, platform
from nntoolbox.plain.forms import nothing

# A loop that waits for an answer would otherwise never end.
MAX_UNANSWERED = 100
# A shorter pause is a frame of an animation, not a stop to look at the figure.
_SECONDS_TO_LOOK = 0.5
# In a loop of still shorter ones, drawing every frame would take far longer than the script asks for.
_SECONDS_FOR_A_FRAME = 0.01
_HOW_TO_ANSWER = "Run the script in a terminal, or pipe the answers in, one per line."


class Console:
    pausing = beeping = "on"
    unanswered = 0
    waited = 0.0  # the seconds of all timed pauses so far, whether they were kept or not


def is_attended() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _pausing() -> Pausing:
    console = current()[Console]
    return Pausing(console.pausing == "on", bool(open_figures()), console.waited >= LONGEST_WAIT)


@base_function("previous", returns=0, plain=pause_form, watch=_pausing)
def pause(seconds: Any = None, *, nargout: int = 0) -> Any:
    """Wait for Enter or a key in a window, or for some seconds. With no terminal and no window, it does not wait.

    Nor does it after ``pause("off")``. With ``"on"``, ``"off"`` or ``"query"``, the output is the state as it was.
    """
    console = current()[Console]
    previous = console.pausing
    word = seconds.lower() if isinstance(seconds, str) else ""
    if word in ("on", "off"):
        console.pausing = word
    elif word != "query":
        _wait(math.inf if seconds is None else as_number(str2double(word) if word else seconds, "pause: the time"))
    elif not nargout:
        say(previous)
    return first_outputs("pause", nargout, previous) if nargout else None


def _wait(seconds: float) -> None:
    if math.isnan(seconds):
        raise ArgumentError("pause: expected a number of seconds, 'on', 'off' or 'query'.")
    current()[Console].waited += seconds if seconds < math.inf else 0
    start, is_on = time.monotonic(), current()[Console].pausing == "on"
    has_windows = refresh(seen=seconds >= _SECONDS_TO_LOOK, surely=is_on and seconds >= _SECONDS_FOR_A_FRAME)
    if is_on and has_windows and seconds < math.inf:
        keep_alive(start + seconds - time.monotonic())
    elif is_on and is_attended():
        if seconds == math.inf:
            answer("pause", "Paused: press Enter to go on.")
        else:
            time.sleep(max(seconds, 0))


def answer(function: str, prompt: str) -> str:
    """A line from the user. Once the input has run out, it is as if they pressed Enter."""
    console = current()[Console]
    refresh(seen=True)
    try:
        line = read_line(prompt, or_any_key=function == "pause")
    except EOFError:
        print()
        console.unanswered += 1
        if console.unanswered >= MAX_UNANSWERED:
            raise ArgumentError(f"{function}: {MAX_UNANSWERED} questions got no answer. {_HOW_TO_ANSWER}") from None
        warn(f"{function}: there is no answer to read, so it is left empty. {_HOW_TO_ANSWER}")
        return ""
    console.unanswered = 0
    if not is_attended():  # Then the answer would be missing from the output, such as a report.
        say(line)
    return line


@base_function("", plain=nothing)
def clc() -> None:
    """Do nothing: a terminal keeps what was printed before."""


home = alias("home", clc)


@base_function("state", returns=0)
def beep(state: Any = None, *, nargout: int = 0) -> Any:
    """Ring the terminal's bell, turn it ``"on"`` or ``"off"``, or with an output tell which it is."""
    console = current()[Console]
    if state is not None:
        console.beeping = choice("beep", state, ("on", "off"))
    elif not nargout and console.beeping == "on" and is_attended():
        print(end="\a", flush=True)
    return first_outputs("beep", nargout, console.beeping) if nargout else None


@base_function("")
def sound(signal: Any, rate: Any = None, bits: Any = None, limits: Any = None) -> None:
    """Warn that sound is not played."""
    for argument in (signal, rate, bits, limits):
        if not is_array(argument) or is_char(argument):
            raise ArgumentTypeError(f"sound: expected numbers, got {describe(argument)}.")
    warn("sound: nothing is played here.")


soundsc = alias("soundsc", sound)


@base_function("tf", plain=platform('== "win32"'))
def ispc() -> bool:
    """Whether this is Windows."""
    return sys.platform == "win32"


@base_function("tf", plain=platform('!= "win32"'))
def isunix() -> bool:
    """Whether this is Linux, macOS or another Unix."""
    return not ispc()


@base_function("tf", plain=platform('== "darwin"'))
def ismac() -> bool:
    """Whether this is macOS."""
    return sys.platform == "darwin"
