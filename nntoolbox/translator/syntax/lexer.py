"""MATLAB source to tokens.

What a character means depends on its context: a quote transposes or opens text, a space inside brackets may separate
elements, and the words after a name at the start of a statement may be its arguments. All that is settled here.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntoolbox.translator.syntax.tree import Place

KEYWORDS = frozenset({
    "break", "case", "catch", "classdef", "continue", "else", "elseif", "end", "for", "function", "global", "if",
    "otherwise", "parfor", "persistent", "return", "switch", "try", "while",
})  # fmt: skip

# Code pasted from a textbook runs as it looks. Each stand-in is one character, so positions stay as they are.
_PASTED = str.maketrans(
    "–—−‐‑‒‘’′“”«»\xa0\u2002\u2003\u2009\u202f\u3000\u200b\ufeff\f\v\x1a", '------\'\'\'""""' + " " * 11
)
_SPACE = re.compile(r"[ \t]*")
_PROMPT = re.compile(r"[ \t]*(?:K?>>[ \t]*)+")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_NUMBER = re.compile(
    r"0[xX][0-9a-fA-F]{1,16}|(?:[0-9]+(?:\.(?![*/\\^']|\.\.)[0-9]*)?|\.[0-9]+)(?:[eEdD][+-]?[0-9]+)?[ijIJ]?"
)
_OPERATOR = re.compile(r"\.[*/\\^']|[=~<>]=|&&|\|\||[-+*/\\^<>=&|~:,;.@'()\[\]{}]")
_STARTS_ELEMENT = re.compile(r"[\w'\"(\[{@]|\.[0-9]|[-+](?![ \t])|~(?!=)")
# Operators with nothing after them, as in cd .., are a command's word.
_STARTS_COMMAND = re.compile(r"[ \t]+(?![ \t=(,;%\n]|[-+*/\\^<>=&|~:.]*\.\.\.|[-+*/\\^<>=&|~:.]+(?:\(|[ \t]+[^\s%;,]))")
_ASSIGNED = re.compile(r"([A-Za-z][A-Za-z0-9_]{0,62})[ \t]*=(?!=)|(?:function\b|^[ \t]*\[)([^\n%;]*)", re.MULTILINE)
_QUOTED = {"'": re.compile(r"'((?:[^'\n]|'')*+)'"), '"': re.compile(r'"((?:[^"\n]|"")*+)"')}
_BLOCK_MARK = re.compile(r"^[ \t]*%([{}])[ \t]*$", re.MULTILINE)
_OPENS_ARGUMENTS = re.compile(r"arguments[ \t]*(?:\([\w, ]+\)[ \t]*)?[%\n,;]")
_PLAIN_WORD = re.compile(r"[^ \t\n,;%'\"(]+|\([^()\n]*\)|\(")
_REMARK = re.compile(r"%(?!\{).*|\.\.\.[ \t]*\n")
# Data that was pasted into a script. It is one token, since a token and a node for each number take 100 times as long.
_TABLE = re.compile(rf"\[(?:[-+0-9eE \t,;\n]++|\.(?!\.)|NaN|Inf|{_REMARK.pattern})*+\]")
_LONG_TABLE = 10_000  # characters
_VALUE_ENDS = frozenset({"name", "number", "table", "text", "string", ")", "]", "}", "'", ".'", "last"})
_ADVICE = {"!": " Write ~ for not, and ~= for not equal.", "#": " A comment starts with %."}
_ADVICE |= {wide: f" Write {plain} instead." for wide, plain in zip("，；（）：", ",;():", strict=True)}
_STATEMENT_STARTS = frozenset({"\n", ";", ",", "else", "try", "otherwise"})


class Token(NamedTuple):
    """`kind` is an operator, keyword or line end, or name, number, table, text, string, word, last, comment, error."""

    kind: str
    text: str
    place: Place


def table_of(text: str) -> NDArray[np.float64] | None:
    """The matrix of brackets that have nothing but numbers, if they are in rows of one length."""
    rows = _REMARK.sub(" ", text[1:-1]).replace(",", " ").replace(";", "\n").split("\n")
    try:
        return np.loadtxt(rows, ndmin=2) if any(map(str.strip, rows)) else None
    except ValueError:
        return None


class Lexer:
    def __init__(self, source: str, file: str, variables: frozenset[str] = frozenset()) -> None:
        self.source, self.file = source + "\n", file
        self.plain = self.source.translate(_PASTED)
        self.variables = variables | {
            name for found in _ASSIGNED.findall(self.plain) for name in _NAME.findall(" ".join(found))
        }
        self.tokens: list[Token] = []
        self.open: list[str] = []
        self.previous = "\n"
        self.at = self.line_start = 0
        self.line = 1
        self.in_arguments = False
        self.reads_tables = True

    def scan(self) -> list[Token]:
        while self.at < len(self.plain):
            self._next()
        self._add("eof", "", self.at)
        return self.tokens

    def _add(self, kind: str, text: str, stop: int) -> None:
        self.tokens.append(Token(kind, text, Place(self.file, self.line, self.at - self.line_start + 1)))
        self.at = stop
        if kind != "comment":
            self.previous = kind

    def _end_of_line(self) -> int:
        return self.plain.index("\n", self.at)

    def _next_line(self) -> None:
        self.at = self.line_start = self._end_of_line() + 1
        self.line += 1

    @property
    def _in_brackets(self) -> bool:
        return bool(self.open) and self.open[-1] in "[{"

    def _skip_space(self) -> bool:
        """Pass spaces and continuations, and tell whether there were any."""
        start = self.at
        if start == self.line_start and not self.open and (prompt := _PROMPT.match(self.plain, start)):
            self.at = prompt.end()
        while True:
            self.at = _SPACE.match(self.plain, self.at).end()  # type: ignore[union-attr]
            if not self.plain.startswith(("...", "…"), self.at) or self._end_of_line() + 1 == len(self.plain):
                return self.at > start
            if rest := self.source[self.at : self._end_of_line()].lstrip(".… \t"):
                self._add("comment", rest[1:] if rest[0] == "%" else " " + rest, self.at)
            self._next_line()

    def _next(self) -> None:
        spaced = self._skip_space()
        char, after_value = self.plain[self.at], self.previous in _VALUE_ENDS
        is_apart = spaced or (self.previous, char) == ("]", "[")
        if is_apart and after_value and self._in_brackets and _STARTS_ELEMENT.match(self.plain, self.at):
            self._add(",", ",", self.at)
            after_value = False
        if char == "\n":
            self._line_end()
        elif char == "%":
            self._comment()
        elif char == '"' or (char == "'" and not after_value):
            self._text()
        elif found := _NAME.match(self.plain, self.at):
            self._name(found[0])
        elif (not after_value or char != "." or spaced) and (found := _NUMBER.match(self.plain, self.at)):
            self._add("number", found[0], found.end())
        elif char == "[" and self.reads_tables and (table := self._long_table()):
            self._table(table)
        elif found := _OPERATOR.match(self.plain, self.at):
            self._operator(found[0])
        elif char == "!" and self.previous in _STATEMENT_STARTS:
            self._fail("! runs a system command, which ported code never does.")
        else:
            self._fail(
                f"The character {char!r} (U+{ord(char):04X}) is not valid in MATLAB code.{_ADVICE.get(char, '')}"
            )

    def _long_table(self) -> str:
        found = _TABLE.match(self.plain, self.at)
        is_long = found and len(found[0]) > _LONG_TABLE and self.variables.isdisjoint({"NaN", "Inf"})
        return found[0] if found and is_long and table_of(found[0]) is not None else ""

    def _table(self, text: str) -> None:
        start, stop = self.at, self.at + len(text)
        self._add("table", text, start)
        for remark in _REMARK.finditer(self.plain, start, stop):
            if remark[0][0] == "%":
                self._add("comment", self.source[remark.start() + 1 : remark.end()], start)
        self.at, self.line = stop, self.line + text.count("\n")
        self.line_start = self.plain.rfind("\n", 0, stop) + 1

    def _fail(self, message: str) -> None:
        self._add("error", message, self._end_of_line())
        self.open.clear()

    def _line_end(self) -> None:
        if self._in_brackets:
            self._add(";", ";", self.at)
        else:
            self._add("\n", "\n", self.at)
            self.open.clear()
        self._next_line()

    def _comment(self) -> None:
        mark = _BLOCK_MARK.match(self.plain, self.line_start)
        depth = int(bool(mark and mark[1] == "{"))
        if not depth:
            self._add("comment", self.source[self.at + 1 : self._end_of_line()], self._end_of_line())
        while depth and self._end_of_line() + 1 < len(self.plain):
            self._next_line()
            if mark := _BLOCK_MARK.match(self.plain, self.at):
                depth += 1 if mark[1] == "{" else -1
            else:
                self._add("comment", " " + self.source[self.at : self._end_of_line()], self.at)
                if not self.open:
                    self._add("\n", "\n", self.at)
        self.at = self._end_of_line()

    def _quoted(self) -> tuple[str, int] | None:
        """The text that opens here and where it ends. A curly quote inside straight ones is part of the text."""
        quote = self.plain[self.at]
        found = _QUOTED[quote].match(self.source, self.at) or _QUOTED[quote].match(self.plain, self.at)
        return (self.source[found.start(1) : found.end(1)].replace(quote * 2, quote), found.end()) if found else None

    def _text(self) -> None:
        if quoted := self._quoted():
            self._add("text" if self.plain[self.at] == "'" else "string", *quoted)
        else:
            self._fail("The text has no closing quote.")

    def _name(self, name: str) -> None:
        starts_statement = self.previous in _STATEMENT_STARTS and not self.open
        kind = name if name in KEYWORDS and self.previous != "." else "name"
        if starts_statement and name not in self.variables and _OPENS_ARGUMENTS.match(self.plain, self.at):
            kind = "arguments"
        if kind == "end" and self.open:
            kind = "last"
        elif kind != "name":
            self.open.clear()  # A bracket was left open; the parser reports it.
            self.in_arguments = kind == "arguments"
        self._add(kind, name, self.at + len(name))
        gap = _STARTS_COMMAND.match(self.plain, self.at) if kind == "name" and starts_statement else None
        if gap and not self.in_arguments and (name not in self.variables or self.plain[gap.end()].isalnum()):
            self._words()

    def _words(self) -> None:
        """The arguments of a command such as ``hold on``."""
        while self._skip_space() and self.plain[self.at] not in ",;%\n":
            start, word = self.at, ""
            while self.plain[self.at] not in " \t,;%\n":
                if found := _PLAIN_WORD.match(self.plain, self.at):
                    word, self.at = word + found[0], found.end()
                elif quoted := self._quoted():
                    word, self.at = word + quoted[0], quoted[1]
                else:
                    return self._fail("The text has no closing quote.")
            stop, self.at = self.at, start
            self._add("word", word, stop)
        return None

    def _operator(self, symbol: str) -> None:
        kind = symbol
        if symbol in ("(", "[", "{"):
            is_subscript = symbol == "{" and self.previous in _VALUE_ENDS
            self.open.append("@" if self.previous == "@" else "(" if is_subscript else symbol)
        elif symbol in (")", "]", "}") and self.open and self.open.pop() == "@":
            kind = "@)"  # What follows is the function's body, not an operator or a new element.
        self._add(kind, symbol, self.at + len(symbol))
