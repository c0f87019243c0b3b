"""A port as a Jupyter notebook: a cell for each section, under its title and its opening comments as Markdown."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from nntoolbox.core.extras import library
from nntoolbox.porting.notebook.figures import Figures
from nntoolbox.porting.notebook.markdown import is_title, prose, section_text
from nntoolbox.porting.notebook.names import ImportedNames

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


@dataclass
class _Section:
    start: int  # the index of its first line
    statements: list[ast.stmt] = field(default_factory=list)


def notebook(source: str) -> str:
    """The JSON of a notebook that does what the module `source` does.

    A notebook shows and closes its figures at the end of each cell. Sections that draw into one figure therefore share
    a cell, in which the later titles stay comments.
    """
    nbformat = library("Writing a notebook", "nbformat")
    makers = {"markdown": nbformat.v4.new_markdown_cell, "code": nbformat.v4.new_code_cell}
    texts = [(kind, text) for kind, text in _cells(source) if text]
    # Numbered, since random ids would make each port of the same script another file.
    cells = [makers[kind](text, id=f"cell-{number}") for number, (kind, text) in enumerate(texts, 1)]
    made = nbformat.v4.new_notebook(cells=cells, metadata=_METADATA)
    nbformat.validate(made)
    return f"{nbformat.writes(made)}\n"


def _cells(source: str) -> Iterator[tuple[str, str]]:
    module, lines = ast.parse(source), re.split(r"\r\n?|\n", source)
    names = ImportedNames(module)
    sections = _joined_by_figures(_sections(module, lines), names)
    if (docstring := ast.get_docstring(module)) is not None and _take_docstring(sections[0], lines):
        yield "markdown", prose(docstring.split("\n"))
    for section, end in zip(sections, [*(x.start for x in sections[1:]), len(lines)], strict=True):
        if section.statements:
            _silence(section.statements[-1], lines, names)
        text, own = section_text(lines[section.start : end], "#")
        yield "markdown", text
        yield "code", "\n".join(own).strip()


def _sections(module: ast.Module, lines: list[str]) -> list[_Section]:
    """The first section is what stands before any title, and may be empty."""
    sections, done = [_Section(0)], 0
    for statement in [*module.body, None]:
        start = len(lines) if statement is None else _first_line(statement)
        sections += [_Section(index) for index in range(done, start) if is_title(lines[index], "#")]
        if statement is not None:
            sections[-1].statements.append(statement)
            done = statement.end_lineno or 0
    return sections


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ()))) - 1


def _joined_by_figures(sections: list[_Section], names: ImportedNames) -> list[_Section]:
    figures = Figures(names)
    joined: dict[int, _Section] = {}  # by the number of the first section in each
    for number, section in enumerate(sections):
        earliest = figures.earliest_section_continued(number, section.statements)
        joined[number] = section
        while (last := max(joined)) > earliest:
            statements = joined.pop(last).statements
            joined[max(joined)].statements += statements
    return list(joined.values())


def _take_docstring(section: _Section, lines: list[str]) -> bool:
    """Leave the docstring out of the first section, if it stands alone on that section's first lines."""
    if not section.statements or (docstring := section.statements[0]).lineno > 1:
        return False
    end = docstring.end_lineno or 0
    if lines[end - 1].encode()[docstring.end_col_offset :].strip():
        return False
    section.start, section.statements = end, section.statements[1:]
    return True


def _silence(statement: ast.stmt, lines: list[str], names: ImportedNames) -> None:
    """A notebook shows the value of a cell's last expression, unless a semicolon follows."""
    if not isinstance(statement, ast.Expr) or names.returns_nothing(statement.value):
        return
    index, column = (statement.end_lineno or 0) - 1, statement.end_col_offset
    code, rest = lines[index].encode()[:column].decode(), lines[index].encode()[column:].decode()
    if not rest.lstrip().startswith(";"):
        lines[index] = f"{code};{rest}"
