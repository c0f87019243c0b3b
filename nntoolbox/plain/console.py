"""The plain forms of printing, waiting, timing and raising."""

import dataclasses
import re
from typing import NamedTuple

from nntoolbox.core.formats import unescaped
from nntoolbox.core.source import COMPARISON, SUM
from nntoolbox.plain.calls import Call, PlainForm, Statements
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, Slot, call, held_as, infix, listed, text
from nntoolbox.plain.formats import as_printed, formatted, repeated
from nntoolbox.plain.forms import nothing, shown
from nntoolbox.plain.seen import ARRAYS, Held
from nntoolbox.plain.text import joined, pieces_of

ERROR_IDENTIFIER = re.compile(r"[A-Za-z][\w-]*(:[\w-]+)+")
# The seconds that a port may spend in pauses with nobody watching.
LONGEST_WAIT = 10
# The family of the functions that know a file by its number.
STREAMS = "streams"
# What marks a file of Python's, which stands for such a number. One from nntoolbox.matlab is never known to be an int.
OPEN_FILE = Numbers.INT


def _statement(given: Call, *lines: str) -> Statements:
    if given.wanted:
        raise NotPlain
    return Statements(list(lines))


def _line(value: Expr, *options: str) -> str:
    """``print`` itself makes text of an int."""
    match value.pieces:
        case ("",):
            return call("print", *options).text
        case (Slot(source, "d"),):
            return call("print", source, *options).text
    return call("print", value, *options).text


def _printed(value: Expr, *options: str) -> str:
    """The statement that prints just this text. A last new line is left to ``print``."""
    *start, last = pieces_of(value)
    if not (isinstance(last, str) and last.endswith("\n")):
        return call("print", value, 'end=""', *options).text
    return _line(joined([*start, last[:-1]]), *options)


def _shown(value: Expr, name: str = "") -> str:
    if value.held is Held.OBJECT and value.seen and value.seen.classes == {"char"}:
        raise NotPlain  # NumPy would show rows of text letter by letter.
    if not name and value.as_matrix:
        return call("print", held_as(value, Held.MATRIX)).text
    if name or value.held is not Held.TEXT:
        return shown(value, name)
    return "print()" if value.literal == " " else _line(value)


def disp_form(given: Call) -> Statements:
    if len(given.arguments) != 1:
        raise NotPlain
    return _statement(given, _shown(given.arguments[0]))


def display_form(given: Call) -> Statements:
    if len(given.arguments) != 1:
        raise NotPlain
    return _statement(given, _shown(given.arguments[0], given.names[0]))


def is_open_file(file: Expr) -> bool:
    """As against the numbers 1 and 2, which stand for the screen."""
    return file.numbers is OPEN_FILE and file.literal is None and not (file.seen and file.seen.low < 3)


def _destination(file: Expr, given: Call) -> list[str]:
    """The option of ``print`` for a file's number. A variable that stood for the screen may be a file next time."""
    if file.literal in (1, 2):
        return [] if file.literal == 1 else [f"file={given.imported('sys', '')}.stderr"]
    if not is_open_file(file):
        raise NotPlain
    return [f"file={file.text}"]


def fprintf_form(given: Call) -> Statements:
    arguments, options = list(map(as_printed, given.arguments)), []
    if arguments and arguments[0].held is Held.NUMBER:
        options = _destination(arguments.pop(0), given)
    if not arguments:
        raise NotPlain
    template, *values = arguments
    if not (template.pieces or values) and given.watched != {False}:
        given = dataclasses.replace(given, is_careful=True)  # The text had escapes, or the run did not show it.
    if (loop := repeated(template, values, given)) and str(loop.pieces[-1]).endswith("\n"):
        return _statement(given, f"for {loop.name} in {loop.over}:", f"    {_printed(joined(loop.pieces), *options)}")
    return _statement(given, _printed(formatted(template, values, given), *options))


def msgbox_form(given: Call) -> Statements:
    if not given.arguments:
        raise NotPlain
    message, *titles = map(pieces_of, given.arguments[:2])
    heading = [*titles[0], ":\n"] if titles and titles[0] != ("",) else []
    return _statement(given, call("print", joined([*heading, *message])).text)


def input_form(given: Call) -> Expr:
    """Only for text: any other answer is an expression of MATLAB's."""
    prompt, _ = given.given(Held.TEXT, Held.TEXT)
    pieces = (piece if isinstance(piece, Slot) else unescaped(piece) for piece in pieces_of(prompt))
    return call("input", joined(pieces), held=Held.TEXT)


class Pausing(NamedTuple):
    """How things stood when a script came to a pause."""

    is_on: bool
    has_figure: bool
    has_waited_long: bool


def pause_form(given: Call) -> Statements:
    """As in the script, nothing waits for a key, or for long, away from a terminal."""
    states = [state for state in given.watched if isinstance(state, Pausing)]
    seconds = given.arguments[0] if given.arguments else None
    if (seconds and seconds.literal in ("on", "off")) or (states and not any(state.is_on for state in states)):
        return nothing(given)
    has_figure = any(state.has_figure for state in states)
    if seconds is None:
        lines = [*(["plt.pause(0.1)"] if has_figure else []), 'input("Press Enter to go on.")']
    elif seconds.held is Held.NUMBER:
        longest = seconds.seen.high if seconds.seen else seconds.literal
        if longest == 0 and has_figure:
            raise NotPlain  # To pyplot, no time means for ever.
        lines = [call("plt.pause" if has_figure else given.imported("time", "sleep"), seconds).text]
        is_short = isinstance(longest, float | int) and longest < LONGEST_WAIT
        if is_short and not any(state.has_waited_long for state in states):
            return _statement(given, *lines)
    else:
        raise NotPlain
    return _statement(given, f"if {given.imported('sys', '')}.stdin.isatty():", *(f"    {line}" for line in lines))


def button_form(given: Call) -> Statements:
    return _statement(given, f"if {given.imported('sys', '')}.stdin.isatty():", "    plt.waitforbuttonpress()")


def _clock(given: Call, name: str = "perf_counter") -> Expr:
    return call(given.imported("time", name), held=Held.NUMBER)


def tic_form(given: Call) -> Expr | Statements:
    """No variable of a script that calls ``tic`` has that name."""
    given.given()
    return _clock(given) if given.wanted else Statements([f"tic = {_clock(given).text}"])


def toc_form(given: Call) -> Expr | Statements:
    start = given.given(Held.NUMBER)[0] if given.arguments else Expr("tic")
    seconds = infix(_clock(given), "-", start, SUM, Held.NUMBER, Numbers.FLOAT)
    report = joined(["Elapsed time is ", Slot(seconds.text, "f"), " seconds."])
    return seconds if given.wanted else Statements([call("print", report).text])


def cputime_form(given: Call) -> Expr:
    given.given()
    return _clock(given, "process_time")


def clock_form(given: Call) -> Expr:
    given.given()
    now = given.named(call(f"{given.imported('time', '')}.time"), "now").text
    return Expr(f"np.array([*{given.imported('time', '')}.localtime({now})[:5], {now} % 60])", Held.ROW)


def etime_form(given: Call) -> Expr:
    """By the time of day alone, for spans of less than a day."""
    later, earlier = given.given(Held.ROW, Held.ROW)
    seen = given.results[0]
    if not (seen and 0 <= seen.low <= seen.high < 86400):
        raise NotPlain
    span = infix(later, "-", earlier, SUM, Held.ROW, Numbers.FLOAT)
    return Expr(f"np.dot({span.at()}[3:], [3600, 60, 1]) % 86400", Held.NUMBER, SUM + 1)


def _message(arguments: list[Expr], given: Call) -> Expr:
    """That of ``error`` or ``warning``, which take one argument literally. Python has no use for an identifier."""
    if not arguments or arguments[0].held is not Held.TEXT:
        raise NotPlain
    first, *rest = arguments
    if rest and isinstance(first.literal, str) and ERROR_IDENTIFIER.fullmatch(first.literal):
        return formatted(rest[0], rest[1:], given)
    return formatted(first, rest, given) if rest else first


def error_form(given: Call) -> Statements:
    message = _message(given.arguments, given)
    return nothing(given) if message.literal == "" else _statement(given, f"raise ValueError({message.text})")


def assert_form(given: Call) -> Statements:
    if not given.arguments:
        raise NotPlain
    condition, *rest = given.arguments
    if condition.held in ARRAYS:
        condition = call("np.all", condition)
    elif condition.held is not Held.NUMBER:
        raise NotPlain
    return _statement(given, f"assert {listed([condition, _message(rest, given)] if rest else [condition])}")


def warning_form(given: Call) -> Statements:
    word = str(given.arguments[0].literal).lower() if given.arguments else "query"
    if word in ("on", "off"):
        return nothing(given)
    if word in ("error", "query"):
        raise NotPlain
    return _statement(given, call(f"{given.imported('warnings', '')}.warn", _message(given.arguments, given)).text)


def exit_form(given: Call) -> Statements:
    codes = [code for code in given.arguments if code.literal != "force"]
    if any(code.held is not Held.NUMBER or code.numbers is not Numbers.INT for code in codes):
        raise NotPlain
    return _statement(given, f"raise SystemExit({listed(codes)})" if codes else "raise SystemExit")


def platform(test: str) -> PlainForm:
    """``ispc`` and its kin."""

    def form(given: Call) -> Expr:
        given.given()
        return Expr(f"{given.imported('sys', '')}.platform {test}", Held.NUMBER, COMPARISON, Numbers.BOOL)

    return form


def newline_form(given: Call) -> Expr:
    given.given()
    return text("\n")
