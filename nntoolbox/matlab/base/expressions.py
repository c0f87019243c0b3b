"""MATLAB's regular expressions, translated into Python's."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from nntoolbox.core.errors import ArgumentError

_ESCAPE = r"\\(?:x\{[0-9a-fA-F]+\}|x[0-9a-fA-F]{1,4}|o\{[0-7]+\}|o[0-7]{1,3}|k<\w+>|.)"
_PIECE = re.compile(
    rf"""{_ESCAPE}
    | \[\^?\]?(?:\[:\w+:\]|\\.|[^]\\])*\]
    | \(\?\#[^)]*\)
    | \(\?[ismx]*(?:-[ismx]*)?[:)]
    | \(\?(?:<?[=!]|>|<\w+>|\(\w+\)|[?@(])
    | .""",
    re.VERBOSE | re.DOTALL,
)
# What Python would read otherwise between brackets. A hyphen beside a class such as \w makes no range.
_IN_A_SET = re.compile(rf"\[:(\w+):\]|{_ESCAPE}|[\[&~|]|(?<=\\[dDsSwW])-|-(?=\\[dDsSwW])")
_POSIX_CLASSES = {
    "alnum": "a-zA-Z0-9",
    "alpha": "a-zA-Z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\s",
    "upper": "A-Z",
    "word": r"\w",
    "xdigit": "0-9a-fA-F",
}
_ANCHORS = {r"\<": r"\b(?=\w)", r"\>": r"\b(?<=\w)"}
_FLAGS = {"ignorecase": "i", "lineanchors": "m", "dotall": "s", "freespacing": "x"}


def _escape(piece: str) -> str:
    """An escape that stands for characters. In MATLAB a letter with no meaning stands for itself."""
    letter, digits = piece[1], piece[2:].strip("{}")
    if letter in "xo" and digits:
        return re.escape(chr(int(digits, 16 if letter == "x" else 8)))
    return piece if letter in "afnrtvdDsSwW0" else re.escape({"b": "\b", "e": "\x1b"}.get(letter, letter))


def _set_member(match: re.Match[str]) -> str:
    if match[1] and match[1] not in _POSIX_CLASSES:
        raise re.error(f"there is no class {match[0]}")
    return _POSIX_CLASSES[match[1]] if match[1] else _escape(match[0] if match[0][0] == "\\" else "\\" + match[0])


class Capture(NamedTuple):
    group: str  # its name in Python
    name: str
    # For each pair of parentheses around it: the marker of the alternative that holds it, and those of them all.
    branches: list[tuple[str, list[str]]]
    is_outermost: bool


@dataclass
class _Group:
    """A pair of parentheses that is being read."""

    flags: set[str]
    tokens_before: int = 0
    is_in_token: bool = False
    markers: list[str] = field(default_factory=list)  # an empty group starts each alternative, to show which matched


@dataclass
class _Translator:
    """Flags are applied piece by piece, since MATLAB may change them anywhere and Python only at the start."""

    groups: list[_Group]
    tokens: list[Capture] = field(default_factory=list)
    numbered: list[Capture] = field(default_factory=list)  # what \1 and \2 mean here: each alternative counts anew
    branches: int = 0
    is_in_comment: bool = False

    def translated(self, piece: str) -> str:
        flags = self.groups[-1].flags
        if self.is_in_comment or ("x" in flags and (piece == "#" or piece.isspace())):
            self.is_in_comment = (self.is_in_comment or piece == "#") and piece != "\n"
            return ""
        if piece[0] == "(":
            return self._opened(piece)
        if piece == ")" and len(self.groups) > 1:
            self.groups.pop()
        elif piece == "|":
            del self.numbered[self.groups[-1].tokens_before :]
            return "|" + self.new_branch()
        elif piece in "^$":
            return f"(?m:{piece})" if "m" in flags else {"^": r"\A", "$": r"\Z"}[piece]
        elif piece == ".":
            return "." if "s" in flags else r"[^\n]"
        elif piece[0] in "\\[" or piece.isalpha():
            return f"(?i:{self._atom(piece)})" if "i" in flags else self._atom(piece)
        return piece

    def new_branch(self) -> str:
        self.branches += 1
        self.groups[-1].markers.append(f"branch{self.branches}")
        return f"(?P<branch{self.branches}>)"

    def _atom(self, piece: str) -> str:
        if piece[0] == "[" and len(piece) > 1:
            return "[" + _IN_A_SET.sub(_set_member, piece[1:])
        if reference := re.fullmatch(r"\\(?:([1-9])|k<(\w+)>)", piece):
            return f"(?P={self._group_of(reference[1] or reference[2])})"
        return _ANCHORS.get(piece) or (_escape(piece) if piece[0] == "\\" and piece[1:] else piece)

    def _group_of(self, token: str) -> str:
        known = {x.name: x for x in self.tokens} | {str(k): x for k, x in enumerate(self.numbered, 1)}
        if token not in known:
            raise re.error(f"there is no token {token}")
        return known[token].group

    def _opened(self, piece: str) -> str:
        outer = self.groups[-1]
        if piece in ("(??", "(?@", "(?("):
            raise re.error(f"{piece}...) is not supported")
        if piece.startswith("(?#"):
            return ""
        flags, is_token = outer.flags, False
        if switch := re.fullmatch(r"\(\?([ismx]*)-?([ismx]*)([:)])", piece):
            flags, piece = (flags | set(switch[1])) - set(switch[2]), "(?:"
            if switch[3] == ")":
                outer.flags = flags
                return ""
        elif condition := re.fullmatch(r"\(\?\((\w+)\)", piece):
            piece = f"(?({self._group_of(condition[1])})"
        elif token := re.fullmatch(r"\((?:\?<(\w+)>)?", piece):
            group = self._new_token(token[1] or "")
            piece, is_token = f"(?P<before_{group}>)(?P<{group}>", True
        self.groups.append(_Group(flags, len(self.numbered), outer.is_in_token or is_token))
        return piece + self.new_branch()

    def _new_token(self, name: str) -> str:
        branches = [(group.markers[-1], group.markers) for group in self.groups]
        token = Capture(f"token{len(self.tokens)}", name, branches, not self.groups[-1].is_in_token)
        self.tokens.append(token)
        if token.is_outermost:
            self.numbered.append(token)
        return token.group


class RegularExpression:
    """A compiled pattern. As in MATLAB, its tokens are the outermost parentheses of the alternative that matched."""

    def __init__(self, function: str, source: str, options: Collection[str] = ("dotall",)) -> None:
        translator = _Translator([_Group({flag for name, flag in _FLAGS.items() if name in options})])
        try:
            pattern = translator.new_branch() + "".join(map(translator.translated, _PIECE.findall(source)))
            self.compiled = re.compile(pattern, re.DOTALL)
        except re.error as problem:
            raise ArgumentError(f"{function}: cannot use the pattern '{source}': {problem.msg}.") from None
        self._tokens = translator.tokens
        self.names = list(dict.fromkeys(token.name for token in self._tokens if token.name))

    def token_spans(self, match: re.Match[str]) -> list[tuple[int, int]]:
        """A token that was optional and did not match is empty. With no token, the whole match is one."""
        spans, place = [], match.start()
        for token in self._tokens:
            if token.is_outermost and match[token.group] is not None:
                spans.append(match.span(token.group))
                place = match.end(token.group)
            elif token.is_outermost and self._is_on_the_path(token, match):
                place = max(place, match.start(f"before_{token.group}"))
                spans.append((place, place))
        return spans or [match.span()]

    def named_tokens(self, match: re.Match[str]) -> dict[str, str]:
        found = {token.name: match[token.group] for token in self._tokens if match[token.group] is not None}
        return {name: found.get(name, "") for name in self.names}

    @staticmethod
    def _is_on_the_path(token: Capture, match: re.Match[str]) -> bool:
        return not any(
            match[marker] is not None for own, markers in token.branches for marker in markers if marker != own
        )
