"""Long lines of a port, broken inside their brackets."""

import re
from itertools import pairwise

from nntoolbox.core.source import STRING
from nntoolbox.translator.emit.code import Line

WIDTH = 100
INDENT = "    "

_MAX_LEVELS = 6
_SHORT_ROW = 2  # Rows of up to this many elements share lines.
_MARK = re.compile(rf"{STRING}|[()\[\]]|, |\blambda\b|: ")
_BOUNDS = re.compile(r"([\w *+-]+) (: [\w *+-]+)")  # of a slice
_TERM_MARK = re.compile(rf"{STRING}|[()\[\]]| [+-] ")


def laid_out(line: Line) -> list[str]:
    margin, text = INDENT * line.depth, line.text
    if text.startswith("from ") and len(text) > WIDTH:
        text = text.replace(" import ", " import (", 1) + ")"
    rows = _summed(text, margin) or (_broken(text, margin, _MAX_LEVELS) if text else [])
    if line.remark and len(rows) == 1:
        return [f"{rows[0]}  {line.remark}"]
    return [margin + line.remark, *rows] if line.remark else rows or [""]


def _summed(text: str, margin: str) -> list[str]:
    """A long assignment of a sum, with a term on each line."""
    target = re.match(r"[\w.]+(?:\[\w+\][\w.]*)? = (?!lambda)", text) if len(margin + text) > WIDTH else None
    if target is None:
        return []
    cuts, depth = [target.end()], 0
    for mark in _TERM_MARK.finditer(text):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if not depth and mark[0] in (" + ", " - "):
            cuts.append(mark.start() + 1)
    terms = (text[start:stop].rstrip() for start, stop in pairwise([*cuts, len(text)]))
    rows = [row for term in terms for row in _broken(term, margin + INDENT, _MAX_LEVELS)] if len(cuts) > 1 else []
    return rows and [f"{margin}{target[0]}(", *rows, f"{margin})"]


def _broken(text: str, margin: str, levels: int) -> list[str]:
    parts = _split(text) if len(margin + text) > WIDTH and levels else None
    if parts is None:
        return [margin + text]
    head, items, tail = _hugged(*parts)
    inner, rows = margin + INDENT, list[str]()
    is_table = all(item.startswith("[") and item.count(",") >= _SHORT_ROW for item in items)
    if len(items) == 1 and len(inner + items[0]) > WIDTH and (bounds := _BOUNDS.fullmatch(items[0])):
        return [margin + head, *(inner + bound for bound in bounds.groups()), margin + tail]
    may_add = False
    for item in items:
        if may_add and len(rows[-1]) + len(item) + 2 <= WIDTH:
            rows[-1] += f" {item},"
        else:
            # A comma after what stands alone in brackets could make it a tuple.
            made = _broken(f"{item}," if len(items) > 1 else item, inner, levels - 1)
            rows += made
            may_add = len(made) == 1 and not is_table
    return [margin + head, *rows, margin + tail]


def _hugged(head: str, items: list[str], tail: str) -> tuple[str, list[str], str]:
    """The brackets of a literal stay beside those around it, so that its rows get the lines."""
    is_literal = items[0].startswith("[") and items[1:] in ([], ["float"], ["dtype=float"])
    inner = _split(items[0]) if is_literal else None
    if inner is None or (inner[0], inner[2]) != ("[", "]"):
        return head, items, tail
    return _hugged(head + "[", inner[1], ", ".join(["]", *items[1:]]) + tail)


def _split(text: str) -> tuple[str, list[str], str] | None:
    """The text before, the items inside and the text after the longest outermost pair of brackets."""
    best: list[int] = []
    cuts: list[int] = []
    depth = lambdas = 0
    for mark in _MARK.finditer(text):
        if mark[0] in "([":
            depth += 1
            cuts = [mark.end()] if depth == 1 else cuts
        elif mark[0] in ")]":
            depth -= 1
            if depth == 0 and (not best or mark.start() - cuts[0] > best[-1] - best[0]):
                best = [*cuts, mark.start()]
        elif depth == 1 and mark[0] in ("lambda", ": "):
            lambdas = lambdas + 1 if mark[0] == "lambda" else max(lambdas - 1, 0)
        elif depth == 1 and mark[0] == ", " and not lambdas:
            cuts.append(mark.end())
    if not best or best[-1] - best[0] < 20:
        return None
    items = [text[start:stop].removesuffix(", ") for start, stop in pairwise(best)]
    return text[: best[0]], items, text[best[-1] :]
