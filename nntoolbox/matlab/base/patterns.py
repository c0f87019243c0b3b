"""Regular expressions."""

import re
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.base.arguments import choice, each_text, text_rows
from nntoolbox.matlab.base.formatting import unescaped
from nntoolbox.matlab.values import (
    cell_of,
    empty,
    first_outputs,
    is_cell_or_strings,
    normalized,
    object_array,
    shape_of,
    to_text,
)

_MODES = ("once", "all", "ignorecase", "matchcase", "lineanchors", "stringanchors", "dotall", "dotexceptnewline")
_SPELLINGS = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)", "(?<": "(?P<"}


def _compiled(function: str, pattern: Any, modes: Collection[str]) -> re.Pattern[str]:
    source = to_text(pattern, f"{function}: the pattern")
    flags = re.I * ("ignorecase" in modes) | re.M * ("lineanchors" in modes) | re.S * ("dotexceptnewline" not in modes)
    try:
        return re.compile(re.sub(r"\\.|\(\?<(?![=!])", lambda part: _SPELLINGS.get(part[0], part[0]), source), flags)
    except re.error as problem:
        raise ArgumentError(f"{function}: cannot use the pattern {source!r}: {problem}.") from None


def _groups(match: re.Match[str]) -> range:
    return range(1, match.re.groups + 1) if match.re.groups else range(1)


_PER_MATCH: dict[str, Callable[[re.Match[str]], Any]] = {
    "start": lambda match: match.start() + 1.0,
    "end": lambda match: float(match.end()),
    "tokenExtents": lambda match: np.array([match.span(k) for k in _groups(match)]) + np.array([1.0, 0.0]),
    "match": lambda match: match[0],
    "tokens": lambda match: cell_of(match[k] or "" for k in _groups(match)),
    "names": lambda match: Struct(match.groupdict("")),
}
_OUTPUTS = (*_PER_MATCH, "split")


def _output(name: str, text: str, matches: list[re.Match[str]], once: bool) -> Any:
    if name == "split":
        edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
        return cell_of(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    values = list(map(_PER_MATCH[name], matches))
    if values and (once or (name == "names" and len(values) == 1)):
        return values[0]
    if name in ("start", "end") or (once and name == "tokenExtents"):
        return normalized(np.array([values])) if values else empty()
    if name == "names":
        return StructArray.from_objects(object_array(values))
    return "" if once and name == "match" else cell_of(values, (1, -1) if values else (0, 0))


@base_function("start ...")
def regexp(text: Any, pattern: Any, *options: Any, nargout: int = 1) -> Any:
    """Search by a regular expression for ``"start"``, ``"end"``, ``"match"``, ``"tokens"``, ``"names"`` or ``"split"``.

    >>> regexp("x=12, y=7", "[0-9]+", "match")
    {'12'  '7'}
    """
    words = [choice("regexp", option, _OUTPUTS + _MODES) for option in options]
    names = list(dict.fromkeys([word for word in words if word in _OUTPUTS] + list(_OUTPUTS)))[: max(nargout, 1)]
    expression, once = _compiled("regexp", pattern, words), "once" in words
    rows = text_rows(text, "regexp: the text")
    found = [[match for match in expression.finditer(row) if match[0]][: 1 if once else None] for row in rows]
    outputs = [[_output(name, *pair, once) for pair in zip(rows, found, strict=True)] for name in names]
    return first_outputs(
        "regexp", nargout, *(cell_of(x, shape_of(text)) if is_cell_or_strings(text) else x[0] for x in outputs)
    )


@base_function("start ...")
def regexpi(text: Any, pattern: Any, *options: Any, nargout: int = 1) -> Any:
    """As `regexp`, in any letter case."""
    return regexp(text, pattern, "ignorecase", *options, nargout=nargout)


def _replaced(row: str, expression: re.Pattern[str], template: str, once: bool) -> str:
    def piece(part: re.Match[str], match: re.Match[str]) -> str:
        if part[1] is None:
            return unescaped(part[0]).removeprefix("\\") or "\\"
        return (match[int(part[1])] or "") if int(part[1]) <= expression.groups else part[0]

    def replacement(match: re.Match[str]) -> str:
        return match[0] and re.sub(r"\$(\d)|\\.", lambda part: piece(part, match), template)

    return expression.sub(replacement, row, count=int(once))


@base_function()
def regexprep(text: Any, patterns: Any, replacements: Any, *options: Any) -> Any:
    """Text with the matches of regular expressions replaced; ``$1`` stands for the first token."""
    modes = [choice("regexprep", option, _MODES) for option in options]
    expressions = [_compiled("regexprep", row, modes) for row in text_rows(patterns, "regexprep: the pattern")]
    templates = text_rows(replacements, "regexprep: the replacement")
    if len(templates) not in (1, len(expressions)) or any(re.search(r"\$[{<]", x) for x in templates):
        raise ArgumentError("regexprep: expected one replacement or one per pattern, without ${...} or $<...>.")

    def changed(row: str) -> str:
        for expression, template in zip(expressions, templates * len(expressions), strict=False):
            row = _replaced(row, expression, template, "once" in modes)
        return row

    return each_text("regexprep", text, changed)
