"""Reading a format of ``sprintf``'s."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

_ESCAPE = r"\\(?:x[0-9A-Fa-f]{1,4}|[0-7]{1,3}|[abfnrtv\\'\"])"
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_LITERAL = re.compile(rf"(?:[^%\\]|%%|{_ESCAPE})*")
_CONVERSION = re.compile(r"%(?:(\d+)\$)?([-+ #0]*)(\d+|\*)?(?:\.(\d*|\*))?(?:hh?|ll?|L)?([diuoxXfeEgGcs])")


class Conversion(NamedTuple):
    position: str | None
    flags: str
    width: str | None
    precision: str | None
    kind: str


def unescaped(text: str) -> str:
    r"""Text in which ``\n``, ``\t`` and the like have become the characters that they stand for."""

    def character(match: re.Match[str]) -> str:
        code = match[0][1:]
        if code[0] == "x" or code.isdigit():
            return chr(int(code[1:], 16) if code[0] == "x" else int(code, 8))
        return _ESCAPED.get(code, code)

    return re.sub(_ESCAPE, character, text)


@lru_cache(maxsize=256)
def parsed_format(template: str) -> tuple[list[str], list[Conversion], str]:
    """The texts around the conversions, the conversions, and the invalid rest at which MATLAB ends the output."""
    texts, conversions, position = [], [], 0
    while literal := _LITERAL.match(template, position):
        texts.append(unescaped(literal[0].replace("%%", "%")))
        position = literal.end()
        if not (match := _CONVERSION.match(template, position)):
            break
        conversions.append(Conversion(*match.groups()))
        position = match.end()
    return texts, conversions, template[position:]


def number_string(value: float) -> str:
    """One number, as MATLAB's num2str writes it."""
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Inf" if value > 0 else "-Inf"
    if value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return f"{value:.{min(max(math.floor(math.log10(abs(value))) + 5, 5), 16)}g}"
