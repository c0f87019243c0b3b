"""Reading values from text by a format, as C does: `sscanf` and `fscanf`."""

import math
import re
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.formats import unescaped
from nntoolbox.core.messages import warn
from nntoolbox.matlab.base.literals import NUMBER, parsed_number
from nntoolbox.matlab.files.binary import in_columns, wanted_size
from nntoolbox.matlab.files.streams import LINE, legible, stream_of
from nntoolbox.matlab.values import cast_to, first_outputs, to_chars, to_text
from nntoolbox.plain.console import STREAMS
from nntoolbox.plain.scanning import fscanf_form

_ITEM = re.compile(r"%(\*?)(\d*)(?:\.\d+)?(ll?|h|)([diuoxXfeEgGsc]|\[\^?\]?[^\]]*\])|(\s+)|(%%|[^%])|%")
_BLANKS = re.compile(r"\s*", re.ASCII)
_PATTERNS = dict.fromkeys("feEgG", NUMBER) | dict.fromkeys("du", r"[-+]?\d+") | {"s": r"\S+", "c": "(?s:.+)"}
_PATTERNS |= dict.fromkeys("xX", "[-+]?(?:0[xX])?[0-9a-fA-F]+") | {"o": "[-+]?[0-7]+"}
_PATTERNS |= {"i": r"[-+]?(?:0[xX][0-9a-fA-F]+|0[0-7]*|\d+)"}
_BASES = {"d": 10, "u": 10, "i": 10, "x": 16, "X": 16, "o": 8}


class _Item(NamedTuple):
    pattern: re.Pattern[str]
    kind: str = ""
    width: int = 0
    skips_blanks: bool = False
    kept: bool = False
    is_long: bool = False  # an integer of 64 bits

    @property
    def is_text(self) -> bool:
        return self.kind in ("s", "c", "[")


def set_pattern(written: str) -> str:
    """The regular expression for a run of the characters in ``[abc]`` or ``[^abc]``."""
    negated = written.startswith("[^")
    members = re.escape(written[2:-1] if negated else written[1:-1]).replace(re.escape("-"), "-")
    if not members or any(first > last for first, last in re.findall(r"(?s)(?=(.)-(.))", written[1:-1].lstrip("^"))):
        raise ArgumentError(f"The format's set {written} is empty, or has a range that runs backwards.")
    return f"[^{members}]+" if negated else f"[{members}]+"


@lru_cache(maxsize=64)
def _items(template: str) -> list[_Item]:
    items = []
    for part in _ITEM.finditer(unescaped(template)):
        skipped, width, length, kind, blanks, literal = part.groups()
        if kind:
            pattern = re.compile(set_pattern(kind) if kind[0] == "[" else _PATTERNS[kind], re.ASCII)
            most, is_long = int(width or kind == "c"), "l" in length and kind in _BASES
            items.append(_Item(pattern, kind[0], most, kind[0] not in "c[", not skipped, is_long))
        elif blanks or literal:
            items.append(_Item(_BLANKS if blanks else re.compile(re.escape(literal[0]))))
        else:
            raise ArgumentError(f"The format {template!r} has a conversion that is not supported.")
    return items


def _after_blanks(text: str, place: int) -> int:
    blanks = _BLANKS.match(text, place)
    return blanks.end() if blanks else place


def _scanned(text: str, place: int, items: list[_Item], most: float) -> tuple[list[Any], int]:
    """The numbers and texts that the format finds, used again and again, and the place at which it stopped."""
    found: list[Any] = []
    while most > 0:
        before = place
        for item in items:
            if most <= 0 and item.kept:
                return found, place
            place = _after_blanks(text, place) if item.skips_blanks else place
            if not (match := item.pattern.match(text, place, place + item.width if item.width else len(text))):
                return found, place
            place = match.end()
            if item.kept:
                found.append(_value(match[0], item))
                most -= 1
        if place == before:
            break
    return found, place


def _value(word: str, item: _Item) -> Any:
    if item.is_text:
        return legible(word)
    if item.kind not in _BASES:
        return parsed_number(word)
    base = _BASES[item.kind]
    if item.kind == "i" and word.lstrip("+-").startswith("0"):
        base = 16 if "x" in word.lower() else 8
    span = 1 << (64 if item.is_long else 32)
    least, number = -span // 2 if item.kind in "di" else 0, int(word, base)
    return number if least <= number < least + span else min(max(number, least), least + span - 1)


def _as_array(found: list[Any], items: list[_Item], rows: int | None) -> Any:
    """Characters if the format reads only text, and otherwise numbers, with text as its codes."""
    kept = [item for item in items if item.kept]
    if kept and all(item.is_long for item in kept):
        dtype = np.int64 if any(item.kind in "di" for item in kept) else np.uint64
        return cast_to(in_columns(np.array(found, object), rows), dtype)
    codes = np.array([x for value in found for x in (map(ord, value) if isinstance(value, str) else [value])], float)
    if all(item.is_text for item in kept):
        return to_chars(in_columns(codes, rows) if rows else in_columns(codes, None).T)
    return in_columns(codes, rows)


@base_function("A count message next")
def sscanf(text: Any, template: Any, size: Any = None, *, nargout: int = 1) -> Any:
    """The values in a text, as a column or in a size such as ``[2, Inf]``; their count; a message; the next place.

    >>> sscanf("x=1.5 x=2", " x=%f").T
    array([[1.5, 2. ]])
    """
    source, items = to_text(text, "sscanf: the text"), _items(to_text(template, "sscanf: the format"))
    rows, most = wanted_size("sscanf", size)
    found, place = _scanned(source, 0, items, most)
    message = "Matching failure in format." if len(found) < most and source[place:].strip() else ""
    return first_outputs("sscanf", nargout, _as_array(found, items, rows), float(len(found)), message, place + 1.0)


def misfit_at(text: str, place: int, source: object) -> str:
    """Words for what follows a place in a text, or none if that is only blank."""
    place = _after_blanks(text, place)
    rest = LINE.match(text, place, place + 30)
    if not (rest and rest[1].strip("\x1a\0")):
        return ""
    line = 1 + (text.count("\n", 0, place) or text.count("\r", 0, place))
    return f"in line {line} of {source}: {legible(rest[1])!r} does not fit the format."


@base_function("A count", family=STREAMS, plain=fscanf_form)
def fscanf(fid: Any, template: Any, size: Any = None, *, nargout: int = 1) -> Any:
    """As `sscanf`, from an open file."""
    stream, items = stream_of("fscanf", fid, writing=False), _items(to_text(template, "fscanf: the format"))
    rows, most = wanted_size("fscanf", size)
    text, start = stream.text_and_place()
    found, place = _scanned(text, start, items, most)
    stream.advance_to(place)
    # MATLAB stops without a word, which hides a title or a wrong separator.
    if len(found) < most and (found or most == math.inf) and (misfit := misfit_at(text, place, stream.path)):
        stream.error = "Matching failure in format."
        warn(f"fscanf: stopped {misfit}")
    return first_outputs("fscanf", nargout, _as_array(found, items, rows), float(len(found)))
