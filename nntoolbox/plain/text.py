"""Text that is put together from pieces, as an f-string.

A slot with no spec holds text, and one with the spec ``d`` an int.
"""

import ast
import itertools
from collections.abc import Iterable

from nntoolbox.core.source import ATOM, SUM, quoted
from nntoolbox.plain.expressions import Expr, NotPlain, Slot, text
from nntoolbox.plain.seen import Held


def pieces_of(value: Expr) -> tuple[str | Slot, ...]:
    if value.held is not Held.TEXT:
        raise NotPlain
    return value.pieces or (Slot(value.at(SUM)),)


def joined(pieces: Iterable[str | Slot]) -> Expr:
    """The pieces as one text. The script's own text only ever gets in quoted."""
    merged: list[str | Slot] = []
    for piece in pieces:
        if isinstance(piece, str) and merged and isinstance(merged[-1], str):
            merged[-1] += piece
        elif piece != "":
            merged.append(piece)
    if all(isinstance(piece, str) for piece in merged):
        return text("".join(map(str, merged)))
    terms: list[str] = []
    for fits, group in itertools.groupby(merged, _fits_in_fstring):
        run = list(group)
        terms += [_run(run)] if fits else map(_term, run)
    source = " + ".join(terms)
    is_operation = isinstance(ast.parse(source, mode="eval").body, ast.BinOp)
    return Expr(source, Held.TEXT, SUM if is_operation else ATOM, pieces=tuple(merged))


def _fits_in_fstring(piece: str | Slot) -> bool:
    """Python 3.11 allows no backslash between the braces, nor the quotes of the f-string itself."""
    return isinstance(piece, str) or not any(mark in piece.text for mark in ("\\", "'", "#", "lambda", "{"))


def _run(pieces: list[str | Slot]) -> str:
    first = pieces[0]
    if len(pieces) == 1 and (isinstance(first, str) or first.spec in ("", "d")):
        return _term(first)
    return f'f"{"".join(map(_inside, pieces))}"'


def _inside(piece: str | Slot) -> str:
    if isinstance(piece, str):
        return quoted(piece)[1:-1].replace("{", "{{").replace("}", "}}")
    field = piece.text.replace('"', "'")
    return f"{{{field}}}" if piece.spec in ("", "d") else f"{{{field}:{piece.spec}}}"


def _term(piece: str | Slot) -> str:
    if isinstance(piece, str):
        return quoted(piece)
    if piece.spec == "d":
        return f"str({piece.text})"
    return f"format({piece.text}, {'f' if '{' in piece.spec else ''}{quoted(piece.spec)})" if piece.spec else piece.text
