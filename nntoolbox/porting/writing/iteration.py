"""A loop that starts by taking the k-th item of some arrays runs over the items themselves."""

import re

from nntoolbox.plain.expressions import listed
from nntoolbox.porting.watching import OBSERVER, set_by
from nntoolbox.porting.writing.writer import Writer, spelt
from nntoolbox.translator.emit.code import Line
from nntoolbox.translator.syntax.tree import Loop, Statement


def by_items(loop: Loop, sequence: str, body: list[Line], writer: Writer) -> tuple[Line, list[Line]] | None:
    """The head and the rest of the body, for ``for k in range(len(x)): item = x[k]``."""
    counter = spelt(loop.variable or "")
    changed = {spelt(name) for node in writer.body.walk(loop) if isinstance(node, Statement) for name in set_by(node)}
    changed |= {spelt(variable.name) for variable in writer.body.variables if variable.is_shared}
    items: dict[str, str] = {}
    lengths: set[str] = set()
    rest = list(body)
    for line in body:
        if line.text.startswith(OBSERVER) and items:
            continue
        taken = re.fullmatch(rf"(\w+) = (\w+)\[(:, )?{counter}\]", line.text)
        if line.remark or not taken or taken[2] in changed or taken[1] in (*items, counter):
            break
        item, array, is_column = taken.groups()
        items[item] = f"{array}.T" if is_column else array
        lengths |= {f"{array}.shape[1]"} if is_column else {f"len({array})", f"{array}.shape[0]"}
        rest.remove(line)
    if not any(sequence == f"range({length})" for length in lengths) or not _has_code(rest):
        return None
    target, source = listed(items), listed(items.values())
    source = f"zip({source})" if len(items) > 1 else source
    variable = writer.body.set_by[loop, loop.variable or ""]
    writer.program.item_counters.add(variable.name)
    if len(variable.uses) > len(items) or variable.is_output or len(variable.definitions) > 1:
        target, source = f"{counter}, {f'({target})' if len(items) > 1 else target}", f"enumerate({source})"
    return writer.line(f"for {target} in {source}:", loop), rest


def _has_code(lines: list[Line]) -> bool:
    return any(line.text and not line.text.startswith(OBSERVER) for line in lines)
