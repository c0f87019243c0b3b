"""A script's sections, and the HTML page that shows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from io import BytesIO
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from nntoolbox.drawing.gallery import image_element
from nntoolbox.porting.notebook.markdown import is_title, section_text
from nntoolbox.translator.syntax.files import SourceFile
from nntoolbox.translator.syntax.lexer import KEYWORDS, Lexer
from nntoolbox.translator.syntax.parser import parse
from nntoolbox.translator.syntax.tree import Block, Function, Remark

GENERATOR = '<meta name="generator" content="nntoolbox publish">'

_FORMULA = re.compile(r"\$\$([^$]+)\$\$|\$([^$]+)\$")
_COLORS = (
    dict.fromkeys(KEYWORDS, "keyword") | dict.fromkeys(("text", "string", "word"), "text") | {"comment": "comment"}
)
_STYLE = """
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.5 system-ui, sans-serif; color: #222 }
h1, h2 { color: #b4500a; line-height: 1.2 }
h2 { margin-top: 2rem; padding-bottom: .2rem; border-bottom: 1px solid #ddd; font-size: 1.3rem }
pre { margin: .8rem 0; padding: .6rem .8rem; overflow-x: auto; font-size: 13px; line-height: 1.35 }
.code { background: #f7f7f7; border: 1px solid #ddd }
.output { border-left: 3px solid #ddd; color: #444 }
.error { border-left: 3px solid #c00; color: #c00; white-space: pre-wrap }
img { max-width: 100%; vertical-align: middle }
figure { margin: .8rem 0; break-inside: avoid }
.formula { display: block; margin: .6rem 2rem }
.keyword { color: #00f } .comment { color: #287a28 } .text { color: #a020f0 }
footer { margin-top: 2rem; color: #777; font-size: 13px }
@media print { pre { white-space: pre-wrap } h2 { break-after: avoid } }
"""


class Picture(NamedTuple):
    png: bytes
    description: str


@dataclass
class Section:
    lines: list[str]
    statements: int = 0  # those that lie in no block
    results: list[str | Picture] = field(default_factory=list)


def main_body(source: SourceFile) -> Block:
    """The statements of a script, or of a function file's first function."""
    return source.main.body if source.main else source.body


def sections_of(lines: list[str]) -> list[Section]:
    """A title inside a loop, another block or a called function stays a comment. The first section may have none."""
    starts, counts = [0], [0]
    nodes = parse("\n".join(lines), "")
    first = next((node for node in nodes if not isinstance(node, Remark)), None)
    if isinstance(first, Function) and all(isinstance(node, Remark | Function) for node in nodes):
        nodes[nodes.index(first) : nodes.index(first) + 1] = first.body
    for node in nodes:
        if not isinstance(node, Remark | Function):
            counts[-1] += 1
        elif isinstance(node, Remark) and is_title(f"%{node.text}", "%"):
            starts.append(node.place.line - 1)
            counts.append(0)
    return [Section(lines[a:b], count) for a, b, count in zip(starts, [*starts[1:], len(lines)], counts, strict=True)]


def page(name: str, sections: list[Section], training: list[Picture], error: str) -> str:
    """It needs no other file, and its policy lets the browser neither fetch nor run anything."""
    parts = [part for section in sections for part in _section(section)]
    # As in MATLAB, a first title that has no code of its own is that of the whole.
    first = next((section for section in sections if "".join(section.lines).strip()), None)
    if first and not first.statements and parts and parts[0].startswith("<h2>"):
        parts[0] = parts[0].replace("h2>", "h1>", 2)
    else:
        parts.insert(0, f"<h1>{escape(name)}</h1>")
    if error:
        parts.append(f'<pre class="error">{escape(error)}</pre>')
    if training:
        parts += ["<h2>The last training</h2>", *map(_figure, training)]
    return "\n".join([
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">',
        GENERATOR,
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; """
        """style-src 'unsafe-inline'">""",
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(name)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>",
        *parts,
        f"<footer>Published from {escape(name)} with nntoolbox.</footer>\n</body>\n</html>\n",
    ])  # fmt: skip


def _section(section: Section) -> Iterator[str]:
    text, code = section_text(section.lines, "%")
    if text:
        yield _prose(text)
    if "".join(code).strip():
        yield f'<pre class="code">{_highlighted(_trimmed(chr(10).join(code)))}</pre>'
    for _, group in groupby(section.results, type):
        results = list(group)
        if printed := _trimmed(_as_left("".join(result for result in results if isinstance(result, str)))):
            yield f'<pre class="output">{escape(printed, quote=False)}</pre>'
        yield from (_figure(result) for result in results if isinstance(result, Picture))


def _as_left(printed: str) -> str:
    """What is left on a screen, where a backspace erases. Scripts count their progress that way."""
    left: list[str] = []
    for character in printed:
        if character != "\b":
            left.append(character)
        elif left:
            left.pop()
    return "".join(left)


def _trimmed(text: str) -> str:
    """Without blank lines at its ends. The first line keeps its indent."""
    return re.sub(r"\A\s*\n", "", text.rstrip())


def _figure(picture: Picture) -> str:
    return f"<figure>{image_element(*picture)}</figure>"


def _highlighted(code: str) -> str:
    """A token's colour reaches up to the next one, or to the end of its line."""
    lexer, lines = Lexer(code, ""), code.split("\n")
    lexer.reads_tables = False
    starts: list[dict[int, str]] = [{0: ""} for _ in lines]
    for kind, _, place in lexer.scan():
        if place.line <= len(lines) and kind != "\n":
            starts[place.line - 1][place.column - 1] = _COLORS.get(kind, "")
    return "\n".join("".join(_colored(line, colors)) for line, colors in zip(lines, starts, strict=True))


def _colored(line: str, colors: dict[int, str]) -> Iterator[str]:
    for start, stop in pairwise([*colors, len(line)]):
        text = escape(line[start:stop], quote=False)
        yield f'<span class="{colors[start]}">{text}</span>' if colors[start] else text


def _prose(markdown: str) -> str:
    from markdown_it import MarkdownIt

    renderer = MarkdownIt()
    renderer.inline.ruler.before("escape", "formula", _formula_rule)
    return str(renderer.render(markdown))


def _formula_rule(state: Any, silent: bool) -> bool:
    """Every other dollar sign has been escaped by now."""
    if not (found := _FORMULA.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        element = _formula((found[1] or found[2]).replace(r"\lt ", "<").replace(r"\gt ", ">").strip())
        state.push("html_inline", "", 0).content = f'<span class="formula">{element}</span>' if found[1] else element
    state.pos = found.end()
    return True


def _formula(latex: str) -> str:
    """matplotlib sets the common part of LaTeX. The rest is shown as it was written."""
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import math_to_image

    picture = BytesIO()
    try:
        math_to_image(f"${latex}$", picture, FontProperties(size=13, math_fontfamily="cm"), format="svg")
    except (ValueError, RecursionError):
        return f"<code>{escape(latex)}</code>"
    return image_element(picture.getvalue(), latex, "svg+xml")
