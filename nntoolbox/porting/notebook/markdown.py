"""Comments as Markdown. They stay the text that they were, but for the markup that MATLAB's ``publish`` knows."""

import re
import textwrap
from itertools import groupby, takewhile

_ADDRESS = r"https?://[^\s<>\\$]*[^\s<>\\$.,;:!?)'\"]"
_MARKUP = re.compile(
    rf"""
    <(?P<target>{_ADDRESS}) (?:\s+(?P<label>[^<>]+))?>
    | (?P<address>{_ADDRESS})
    | (?<![^\s(]) (?:
        (?P<formula> \$\$[^$]+\$\$ | \$[^\s$](?:[^$]*[^\s$\\])?\$ )
        | (?P<mark>[*_|]) (?P<marked> [\w\[{{'] (?:(?:(?!(?P=mark)).)*[\w)\]}}':;!?])? ) (?P=mark)
    ) (?![^\s).,;:!?])
    """,
    re.VERBOSE,
)
_TITLE_MARKS = {"#": "# %%", "%": "%%"}
_LIST_MARKS = {"* ": "- ", "# ": "1. "}
# MathJax reads the finished page, where no backslash protects a sign. It does not look across an element's edge.
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "`*_~|#"}
    | {"&": "&amp;", "<": "&lt;", ">": "&gt;", "[": "&#91;"}
    | {sign: f"<span>&#{ord(sign)};</span>" for sign in "$\\"}
)


def is_title(line: str, sign: str) -> bool:
    """Whether a line opens a section, in a language whose comments start with `sign`."""
    return bool(re.fullmatch(rf"\s*{_TITLE_MARKS[sign]}(\s.*)?", line))


def section_text(lines: list[str], sign: str) -> tuple[str, list[str]]:
    """A section's title and the comments right under it as Markdown, and its other lines."""
    if not (lines and is_title(lines[0], sign)):
        return "", lines
    title = lines[0].strip().removeprefix(_TITLE_MARKS[sign])
    comments = takewhile(lambda x: x.startswith(sign) and x.strip() != "%{", map(str.lstrip, lines[1:]))
    text = [x[1:].removeprefix(" ") for x in comments]
    return f"{heading(title)}\n\n{prose(text)}".strip(), lines[1 + len(text) :]


def heading(title: str) -> str:
    return f"## {_line(title)}" if title.strip() else ""


def prose(lines: list[str]) -> str:
    paragraphs = groupby(lines, lambda line: bool(line.strip()))
    return "\n\n".join(_paragraph(list(group)) for has_text, group in paragraphs if has_text)


def _paragraph(lines: list[str]) -> str:
    if all(line[0].isspace() for line in lines):
        text = textwrap.dedent("\n".join(lines))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        return f"{fence}text\n{text}\n{fence}"
    if re.fullmatch(r"\$\$[^$]+\$\$", formula := " ".join(map(str.strip, lines))):
        return _line(formula)
    if (mark := lines[0][:2]) in _LIST_MARKS:
        items = (_LIST_MARKS[mark] + _line(x[2:]) if x.startswith(mark) else _line(x) for x in lines)
        return "\n".join(items)
    # Two spaces keep a line's end, since comments are more often notes line by line than running text.
    return "  \n".join(map(_line, lines))


def _line(line: str) -> str:
    text, parts, done = line.strip(), [], 0
    for match in _MARKUP.finditer(text):
        parts += [text[done : match.start()].translate(_ESCAPES), _translated(match)]
        done = match.end()
    text = "".join([*parts, text[done:].translate(_ESCAPES)])
    # At the start of a line these begin a list, or underline a heading.
    return re.sub(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=:]))", r"\1\\", text).replace("![", r"\![")


def _translated(match: re.Match[str]) -> str:
    if match["formula"]:
        return match["formula"].replace("<", r"\lt ").replace(">", r"\gt ")
    if match["label"]:
        return f"[{match['label'].translate(_ESCAPES).replace(']', '&#93;')}](<{match['target']}>)"
    if address := match["target"] or match["address"]:
        return f"<{address}>"
    if match["mark"] == "|":
        return match[0].translate(_ESCAPES) if "`" in match[0] else f"`{match['marked']}`"
    stars = "**" if match["mark"] == "*" else "*"
    return stars + match["marked"].translate(_ESCAPES) + stars
