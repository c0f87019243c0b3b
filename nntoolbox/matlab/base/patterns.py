"""Searching and replacing by regular expressions."""

import functools
import re
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from nntoolbox.core.arrays import as_count
from nntoolbox.core.declarations import base_function
from nntoolbox.core.errors import ArgumentError, SizeError
from nntoolbox.core.formats import unescaped
from nntoolbox.core.struct import Struct, StructArray
from nntoolbox.matlab.base.arguments import choice, each_text, text_rows
from nntoolbox.matlab.base.expressions import RegularExpression
from nntoolbox.matlab.base.text_arrays import between, several_like
from nntoolbox.matlab.values import (
    String,
    cell_of,
    empty,
    first_outputs,
    is_cell_or_strings,
    is_string,
    like,
    normalized,
    object_array,
    shape_of,
)

# Of each set of rivals, the first holds unless another is given.
_MODES = (
    ("all", "once"),
    ("matchcase", "ignorecase", "preservecase"),
    ("noemptymatch", "emptymatch"),
    ("dotall", "dotexceptnewline"),
    ("stringanchors", "lineanchors"),
    ("literalspacing", "freespacing"),
    ("nowarnings", "warnings"),
)
_MODE_NAMES = tuple(name for rivals in _MODES for name in rivals)
_OUTPUTS = ("start", "end", "tokenExtents", "match", "tokens", "names", "split")
_SEARCH_WORDS = (*_OUTPUTS, "forceCellOutput", *(name for name in _MODE_NAMES if name != "preservecase"))
_IN_REPLACEMENT = re.compile(r"\$(?:\d|<\w+>|[`'&{])|\\(?:x[0-9a-fA-F]{1,4}|.)", re.DOTALL)

_expression = functools.lru_cache(maxsize=128)(RegularExpression)


def _modes(words: Sequence[str]) -> frozenset[str]:
    modes = {next((word for word in reversed(words) if word in rivals), rivals[0]) for rivals in _MODES}
    return frozenset(modes | {"ignorecase"} if "preservecase" in modes else modes)


def _matches(expression: RegularExpression, text: str, modes: Collection[str]) -> list[re.Match[str]]:
    matches, end = [], -1
    for match in expression.compiled.finditer(text):
        # An empty match cannot touch the end of the one before it.
        if match[0] or ("emptymatch" in modes and match.start() != end):
            matches.append(match)
            end = match.end()
    return matches[:1] if "once" in modes else matches


class _Search:
    """The matches of a pattern in one text, as each of `regexp`'s outputs."""

    def __init__(self, expression: RegularExpression, text: str, modes: Collection[str], as_strings: bool) -> None:
        self.expression, self.text, self.once = expression, text, "once" in modes
        self.matches = _matches(expression, text, modes)
        self.as_text = String if as_strings else str

    def output(self, name: str) -> Any:
        if name == "split":
            return self._row(between(self.text, self.matches))
        values = [self._of_match(name, match) for match in self.matches]
        if name == "names":
            return like(StructArray(), object_array(values, (1, -1) if values else (0, 0)))
        if self.once and values:
            return values[0]
        if name == "match":
            return self.as_text("") if self.once else self._row(values)
        if name in ("start", "end") or (self.once and name == "tokenExtents"):
            return normalized(np.array([values])) if values else empty()
        return self._row([]) if self.once else cell_of(values, (1, -1) if values else (0, 0))

    def _row(self, texts: list[str]) -> Any:
        return several_like(self.as_text(""), texts, (1, -1) if texts else (0, 0))

    def _of_match(self, name: str, match: re.Match[str]) -> Any:
        match name:
            case "start":
                return match.start() + 1.0
            case "end":
                return float(match.end())
            case "tokenExtents":
                return np.add(self.expression.token_spans(match), [1.0, 0.0])
            case "tokens":
                return self._row([self.text[start:end] for start, end in self.expression.token_spans(match)])
            case "names":
                return Struct({key: self.as_text(text) for key, text in self.expression.named_tokens(match).items()})
        return self.as_text(match[0])


def _searched(function: str, text: Any, pattern: Any, options: Sequence[Any], nargout: int) -> Any:
    words = [choice(function, option, _SEARCH_WORDS) for option in options]
    names = list(dict.fromkeys([word for word in words if word in _OUTPUTS] + list(_OUTPUTS)))[: max(nargout, 1)]
    texts, patterns = text_rows(text, f"{function}: the text"), text_rows(pattern, f"{function}: the pattern")
    if 1 not in (len(texts), len(patterns)) and len(texts) != len(patterns):
        raise SizeError(f"{function}: got {len(patterns)} patterns for {len(texts)} texts.")
    arrays = [x for x in (text, pattern) if is_cell_or_strings(x)]
    if not arrays and len(texts) * len(patterns) > 1:
        raise SizeError(f"{function}: a character matrix must be made a cell array first, by cellstr.")
    modes = _modes(words)
    pairs = zip(*np.broadcast_arrays(object_array(texts, [-1]), object_array(patterns, [-1])), strict=True)
    searches = [_Search(_expression(function, source, modes), row, modes, is_string(text)) for row, source in pairs]
    outputs = [[search.output(name) for search in searches] for name in names]
    if not arrays and "forceCellOutput" not in words:
        return first_outputs(function, nargout, *(output[0] for output in outputs))
    shape = next((shape_of(x) for x in arrays if len(x) == len(searches)), (1, 1))
    are_strings = is_string(text) and "once" in modes and "forceCellOutput" not in words
    gathered = (
        several_like(text, output, shape) if are_strings and name == "match" else cell_of(output, shape)
        for name, output in zip(names, outputs, strict=True)
    )
    return first_outputs(function, nargout, *gathered)


@base_function("startIndex endIndex tokenExtents match tokens names split")
def regexp(text: Any, pattern: Any, *options: Any, nargout: int = 1) -> Any:
    """Search by a regular expression for ``"start"``, ``"end"``, ``"match"``, ``"tokens"``, ``"names"`` or ``"split"``.

    >>> regexp("x=12, y=7", "[0-9]+", "match")
    {'12'  '7'}
    """
    return _searched("regexp", text, pattern, options, nargout)


@base_function("startIndex endIndex tokenExtents match tokens names split")
def regexpi(text: Any, pattern: Any, *options: Any, nargout: int = 1) -> Any:
    """As `regexp`, in any letter case."""
    return _searched("regexpi", text, pattern, ("ignorecase", *options), nargout)


def _replacement(template: str, expression: RegularExpression, match: re.Match[str]) -> str:
    text = match.string
    meanings = {"$0": match[0], "$&": match[0], "$`": text[: match.start()], "$'": text[match.end() :]}
    meanings |= {f"${k}": text[start:end] for k, (start, end) in enumerate(expression.token_spans(match), 1)}
    meanings |= {f"$<{name}>": token for name, token in expression.named_tokens(match).items()}

    def meaning(part: re.Match[str]) -> str:
        if part[0][0] == "\\":
            return unescaped(part[0]).removeprefix("\\") or "\\"
        return meanings.get(part[0], part[0])

    return _IN_REPLACEMENT.sub(meaning, template)


def _in_case_of(model: str, text: str) -> str:
    if model.isupper():
        return text.upper()
    return text.capitalize() if model[:1].isupper() else text.lower()


def _replaced(text: str, expression: RegularExpression, template: str, modes: Collection[str], which: slice) -> str:
    matches = _matches(expression, text, modes)[which]
    news = [_replacement(template, expression, match) for match in matches]
    if "preservecase" in modes:
        news = [_in_case_of(match[0], new) for match, new in zip(matches, news, strict=True)]
    return "".join(kept + new for kept, new in zip(between(text, matches), [*news, ""], strict=True))


@base_function("newText")
def regexprep(text: Any, patterns: Any, replacements: Any, *options: Any) -> Any:
    """Text with the matches of regular expressions replaced, or only the n-th; ``$1`` stands for the first token."""
    modes = _modes([choice("regexprep", option, _MODE_NAMES) for option in options if isinstance(option, str)])
    numbers = [as_count(x, "regexprep: the number of the match", 1) for x in options if not isinstance(x, str)]
    which = slice(numbers[-1] - 1, numbers[-1]) if numbers else slice(None)
    expressions = [_expression("regexprep", row, modes) for row in text_rows(patterns, "regexprep: the pattern")]
    templates = text_rows(replacements, "regexprep: the replacement")
    if len(templates) not in (1, len(expressions)):
        raise SizeError(f"regexprep: got {len(templates)} replacements for {len(expressions)} patterns.")
    if any("${" in _IN_REPLACEMENT.findall(template) for template in templates):
        raise ArgumentError("regexprep: ${...}, which runs a command for each match, is not supported.")

    def changed(row: str) -> str:
        for expression, template in zip(expressions, templates * len(expressions), strict=False):
            row = _replaced(row, expression, template, modes, which)
        return row

    return each_text("regexprep", text, changed)
