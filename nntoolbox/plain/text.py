"""Text that is put together from pieces, as an f-string."""

from collections.abc import Iterable

from nntoolbox.core.source import SUM, quoted
from nntoolbox.plain.expressions import Expr, NotPlain, Slot, text
from nntoolbox.plain.seen import Held


def pieces_of(value: Expr) -> tuple[str | Slot, ...]:
    if value.held is not Held.TEXT:
        raise NotPlain
    return value.pieces or (Slot(value.text),)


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
    if all(isinstance(piece, str) or _fits_in_braces(piece) for piece in merged):
        return Expr(f'f"{"".join(map(_inside, merged))}"', Held.TEXT, pieces=tuple(merged))
    return Expr(" + ".join(map(_term, merged)), Held.TEXT, SUM, pieces=tuple(merged))


def _fits_in_braces(slot: Slot) -> bool:
    """Python 3.11 allows no backslash there, nor the quotes of the f-string itself."""
    return not any(mark in slot.text for mark in ("\\", "'", "#", "lambda", "{"))


def _inside(piece: str | Slot) -> str:
    if isinstance(piece, str):
        return quoted(piece)[1:-1].replace("{", "{{").replace("}", "}}")
    field = piece.text.replace('"', "'")
    return f"{{{field}:{piece.spec}}}" if piece.spec else f"{{{field}}}"


def _term(piece: str | Slot) -> str:
    if isinstance(piece, str):
        return quoted(piece)
    return f"format({piece.text}, {quoted(piece.spec)})" if piece.spec else f"str({piece.text})"
