"""Pieces of Python source. Text from the MATLAB file gets in only through `quoted` and `comment`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nntoolbox.core.kinds import ANY, TEXT, Kind
from nntoolbox.core.source import ATOM, COMPARISON, POWER, SIGN, SUM, quoted
from nntoolbox.translator.syntax.tree import Place, Problem


class Code(NamedTuple):
    """A Python expression."""

    text: str
    kind: Kind = ANY
    level: int = ATOM
    shares: str | None = None  # the variable whose memory the value may share
    as_list: str | None = None  # a literal as the nested lists that library functions take too
    as_integer: "Code | None" = None  # the same as a Python integer, for where the sign of zero cannot matter

    def at(self, level: int) -> str:
        """The text as an operand that must bind at least as tightly as `level`."""
        return self.text if self.level >= level else f"({self.text})"

    @property
    def is_spread(self) -> bool:
        """Whether it stands for any number of values, as ``c{:}`` does."""
        return self.text.startswith("*")


class LoopKinds(NamedTuple):
    """What the code around a loop relies on of each variable: before any turn, and after the loop."""

    head: dict[str, Kind]
    after: dict[str, Kind]


class Line(NamedTuple):
    text: str
    place: Place | None = None
    problems: tuple[Problem, ...] = ()
    depth: int = 0
    remark: str = ""
    loop: LoopKinds | None = None  # if it opens one


def indented(lines: Iterable[Line]) -> list[Line]:
    """Lines as the body of a block, which in Python needs a statement."""
    body = list(lines)
    if not any(line.text for line in body):
        body.append(Line("pass"))
    return [line._replace(depth=line.depth + 1) for line in body]


def text_code(text: str) -> Code:
    return Code(quoted(text), TEXT)


def comment(*texts: str) -> str:
    """Comments on one line, with nothing in them that could end it."""
    cleaned = ("".join(c if c.isprintable() else " " for c in text).rstrip() for text in texts)
    marked = (re.sub(r"^%+", lambda run: " %%" if len(run[0]) == 1 else "#" * len(run[0]), text) for text in cleaned)
    marked = (re.sub(r"%+$", lambda run: "#" * len(run[0]), text) if text[:1] == "#" else text for text in marked)
    return "  ".join(f"#{text}" if text[:1] in ("", " ", "#") else f"# {text}" for text in marked)


def listed(items: Iterable[Code | str]) -> str:
    return ", ".join(item if isinstance(item, str) else item.text for item in items)


def infix(left: Code, symbol: str, right: Code, level: int, kind: Kind) -> Code:
    if level == POWER:
        is_simple = re.fullmatch(r"[\w.]+", left.text + right.text)
        return Code(f"{left.at(ATOM)}{'**' if is_simple else ' ** '}{right.at(SIGN)}", kind, level)
    return Code(f"{left.at(level + (level == COMPARISON))} {symbol} {right.at(level + 1)}", kind, level)


def shifted(code: Code, offset: int) -> str:
    """A whole number plus a constant, which merges with one that it ends in: ``k + 1`` less 1 is ``k``."""
    if re.fullmatch(r"-?\d+", code.text):
        return str(int(code.text) + offset)
    text = code.at(SUM)
    if code.level == SUM and (found := re.search(r" ([+-]) (\d+)$", text)):
        text, offset = text[: found.start()], offset + int(found[1] + found[2])
    return f"{text} {'-' if offset < 0 else '+'} {abs(offset)}" if offset else text
