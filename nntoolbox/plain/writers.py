"""The plain forms of writing a matrix as text."""

import re
from pathlib import PurePosixPath

from nntoolbox.core.formats import unescaped
from nntoolbox.core.source import quoted
from nntoolbox.plain.calls import Call, Statements
from nntoolbox.plain.expressions import Expr, NotPlain, Numbers, call
from nntoolbox.plain.files import with_slashes
from nntoolbox.plain.seen import NUMBERS, Held
from nntoolbox.plain.text import pieces_of

DELIMITER_NAMES = {"comma": ",", "space": " ", "tab": "\t", "semi": ";", "semicolon": ";", "bar": "|"}


def savetxt(file: Expr, matrix: Expr, template: str, delimiter: str) -> str:
    """The statement that writes a matrix as text. NumPy takes a 1-D array for a column."""
    if matrix.held not in NUMBERS or matrix.dimensions > 2:
        raise NotPlain
    rows = f"[{matrix.simplest}]" if matrix.held in (Held.NUMBER, Held.ROW) else matrix.simplest
    options = [] if delimiter == " " else [f"delimiter={quoted(delimiter)}"]
    return call("np.savetxt", file, rows, f"fmt={quoted(template)}", *options).text


def literals_of(arguments: list[Expr]) -> list[str | float]:
    found = [argument.literal for argument in arguments if argument.literal is not None]
    if len(found) < len(arguments):
        raise NotPlain
    return found


def options_in(words: list[str | float], **defaults: str | float) -> dict[str, str | float]:
    chosen = {str(key).lower(): value for key, value in zip(words[::2], words[1::2], strict=False)}
    if len(words) % 2 or chosen.keys() - defaults.keys():
        raise NotPlain
    return defaults | chosen


def _delimited(
    given: Call, name: Expr, matrix: Expr, precision: str | float, delimiter: str | float, is_appended: bool = False
) -> Statements:
    mark = DELIMITER_NAMES.get(str(delimiter), unescaped(str(delimiter)))
    template = precision if isinstance(precision, str) else f"%.{precision:.0f}g"
    if matrix.numbers is not Numbers.INT:  # NumPy's %d would cut off a fraction.
        template = re.sub(r"%([-+ 0]*\d*)[diu]", r"%\1.16g", template)
    if not is_appended:
        return Statements([savetxt(with_slashes(name), matrix, template, mark)])
    file = Expr(given.fresh("file"))
    opening = f'with open({with_slashes(name).text}, "a") as {file.text}:'
    return Statements([opening, f"    {savetxt(file, matrix, template, mark)}"])


def csvwrite_form(given: Call) -> Statements:
    name, matrix = given.given(Held.TEXT, NUMBERS)
    return _delimited(given, name, matrix, 5, ",")


def dlmwrite_form(given: Call) -> Statements:
    if len(given.arguments) < 2:
        raise NotPlain
    name, matrix, *rest = given.arguments
    words = [word for word in literals_of(rest) if word != "-append"]
    options = options_in(["delimiter", *words] if len(words) == 1 else words, delimiter=",", precision=5)
    return _delimited(given, name, matrix, options["precision"], options["delimiter"], len(words) < len(rest))


def _suffix(name: Expr) -> str:
    last = pieces_of(name)[-1]
    return PurePosixPath(f"name{last}").suffix.lower() if isinstance(last, str) else ""


def writematrix_form(given: Call) -> Statements:
    """Only for text. pandas would replace a whole workbook, where MATLAB keeps its other cells."""
    if len(given.arguments) < 2:
        raise NotPlain
    matrix, name, *rest = given.arguments
    if _suffix(name) not in (".txt", ".csv", ".dat"):
        raise NotPlain
    options = options_in(literals_of(rest), delimiter=",", writemode="overwrite")
    if (mode := str(options["writemode"]).lower()) not in ("overwrite", "append"):
        raise NotPlain
    return _delimited(given, name, matrix, 15, options["delimiter"], mode == "append")
