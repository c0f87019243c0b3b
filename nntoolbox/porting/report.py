"""What is said of a port: what was checked, and how plain it is."""

import ast
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nntoolbox.translator.emit.module import Port
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.tree import Place


class Report(NamedTuple):
    original: str
    is_checked: bool
    note: str  # how far the check went, or why there was none
    statements: int
    ran: int
    emulated: int  # how many statements use nntoolbox.matlab
    retries: tuple[str, ...] = ()  # where, and in what, a plainer form differed

    def __str__(self) -> str:
        uses = f"{self.emulated or 'none'} {'uses' if self.emulated <= 1 else 'use'} nntoolbox.matlab"
        if not self.is_checked:
            return f"literal and not checked, because {self.note}"
        checked = " ".join(filter(None, [f"checked against {self.original}", self.note]))
        return f"{checked}; {self.ran} of {self.statements} statements ran; {uses}"


def report_on(
    made: Port, source: SourceFile, ran: Mapping[Place, bool] | None, note: str, retries: Sequence[str] = ()
) -> Report:
    """`ran` says of each statement whether the check reached it, and is None for a port that was not checked."""
    files = {place.file for place in made.places if place} | {source.name}
    reached = [has_run for place, has_run in (ran or {}).items() if place.file in files]
    emulated = {made.places[line - 1] for line in emulated_lines(made.source)} - {None}
    if reached and not any(reached):
        ran, note = None, f"no statement ran {note}".strip()
    return Report(source.name, ran is not None, note, len(reached), sum(reached), len(emulated), tuple(retries))


def emulated_lines(source: str) -> list[int]:
    """The lines of a port that use `nntoolbox.matlab`, counted from 1."""
    nodes = list(ast.walk(ast.parse(source)))
    imports = [
        node for node in nodes if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("nntoolbox.")
    ]
    helpers = {name.asname or name.name for node in imports for name in node.names}
    return sorted({node.lineno for node in nodes if isinstance(node, ast.Name) and node.id in helpers})
