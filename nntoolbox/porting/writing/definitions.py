"""A function's ``def``: its parameters, its docstring, and what MATLAB does by itself on a call."""

import itertools
import re
import textwrap

from nntoolbox.core.source import quoted
from nntoolbox.plain.expressions import (
    listed,
)
from nntoolbox.plain.seen import Held
from nntoolbox.porting.watching import set_by
from nntoolbox.porting.writing.copies import copied
from nntoolbox.porting.writing.statements import block, returned
from nntoolbox.porting.writing.writer import Writer, spelt
from nntoolbox.translator.emit.code import Line, comment, indented
from nntoolbox.translator.emit.module import trimmed
from nntoolbox.translator.syntax.tree import (
    Function,
    Remark,
)


def imaginary_units(writer: Writer) -> list[str]:
    """``i`` and ``j`` may be read before they are set."""
    uses = (use for use, variable in writer.body.read_by.items() if variable.seen and variable.seen.is_numeric)
    names = {use.name for use in uses if (seen := writer.seen(use)) and "complex" in seen.classes}
    return [f"{name} = 1j" for name in sorted(names & {"i", "j"})]


def function_definition(name: str, function: Function, writer: Writer) -> list[Line]:
    """MATLAB's help, the comments at the start of a function, becomes its docstring."""
    help_lines = list(
        itertools.takewhile(lambda node: isinstance(node, Remark) and node.text is not None, function.body)
    )
    writer.counts_arguments = False
    body = tidied(block(function.body[len(help_lines) :], writer))
    body[:0] = [writer.line(text, function) for text in _opening(function, writer)]
    if function.outputs and not (body and body[-1].text.startswith("return") and not body[-1].depth):
        body.append(Line(returned(writer), function.place))
    own_help = [node.text or "" for node in help_lines if isinstance(node, Remark)]
    is_prose = len(re.findall(r"[^\W\d]{2,}", " ".join(function.comments))) > 1
    is_help_above = is_prose and not any(text.strip("% ") for text in own_help)
    above = [] if is_help_above else [text for text in function.comments if text.strip("% ")]
    docstring = _docstring(function.comments if is_help_above else own_help)
    parameters = [spelt(name) + ("" if k < writer.required else "=None") for k, name in enumerate(function.parameters)]
    parameters += [f"nargout={len(function.outputs)}"] if "nargout" in writer.usage.mentioned else []
    head = Line(f"def {name}({listed(parameters)}):", function.place)
    return [*(Line("", remark=comment(text)) for text in above), head, *indented([*docstring, *body])]


def _opening(function: Function, writer: Writer) -> list[str]:
    """What MATLAB does by itself when a function is called."""
    lines = [f"global {listed(map(spelt, writer.body.globals))}"] if writer.body.globals else []
    lines += imaginary_units(writer)
    optional = function.parameters[writer.required :]
    if writer.counts_arguments:
        counts = [str(writer.required)] if writer.required or not optional else []
        lines.append(f"nargin = {' + '.join([*counts, *(f'({spelt(name)} is not None)' for name in optional)])}")
    for parameter in set_by(function):
        variable = writer.body.set_by[function, parameter]
        if variable.is_edited and variable.held is not Held.NUMBER:
            copy = f"{spelt(parameter)} = {copied(writer.variable(variable), writer)}"
            lines += [f"if {spelt(parameter)} is not None:", f"    {copy}"] if parameter in optional else [copy]
    if "nargout" in writer.usage.mentioned or len(function.outputs) > 1 or writer.is_a_command:
        lines += [
            f"{spelt(name)} = None" for name in writer.body.unset_outputs if not writer.body.outputs[name].is_implicit
        ]
    return lines


def _docstring(comments: list[str]) -> list[Line]:
    rows = textwrap.dedent("\n".join(text.lstrip("%").expandtabs(4).rstrip() for text in comments)).strip().splitlines()
    rows = [quoted(row)[1:-1] for row in rows]
    if len(rows) <= 1:
        return [Line("", remark=f'"""{row}"""') for row in rows]
    return [Line("", remark=row) for row in (f'"""{rows[0]}', *rows[1:], '"""')]


def tidied(lines: list[Line]) -> list[Line]:
    """Statements that went away leave no run of blank lines, and no block opens with one."""
    kept: list[Line] = []
    for line in lines:
        is_spare = bool(kept) and (not (kept[-1].text or kept[-1].remark) or kept[-1].text.endswith(":"))
        kept += [line] if line.text or line.remark or not is_spare else []
    return trimmed(kept)
