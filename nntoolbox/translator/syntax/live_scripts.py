"""A Live Script (``.mlx``) as plain source: its code, and its text as comments in the markup of ``publish``."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from nntoolbox.core.errors import FileFormatError

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_MARKS = {"rFonts": "|", "b": "*", "i": "_"}  # The only font that can be chosen is monospaced.
_MAX_DOCUMENT = 20_000_000


class SourceLine(NamedTuple):
    text: str
    is_code: bool = False


def live_lines(path: Path) -> list[SourceLine]:
    """Each heading, section break, and text that follows code starts a ``%%`` section."""
    lines: list[SourceLine] = []
    previous = "break"
    for paragraph in _document(path).iter(f"{_W}p"):
        style = _style(paragraph)
        if style == "code":
            lines += [SourceLine("%%")] if previous == "break" and lines else []
            lines += [SourceLine(text, True) for text in re.split(r"\r\n?|\n", _text(paragraph))]
        elif style == "heading" and _text(paragraph).strip():
            lines.append(SourceLine(f"%% {' '.join(_text(paragraph).split())}"))
        elif text := _prose(paragraph):
            is_apart = previous != "heading" and not (previous == style != "text")
            lines += [SourceLine("%%" if previous in ("code", "break") else "%")] if is_apart else []
            lines += map(SourceLine, _comments(style, text, paragraph))
        elif style != "break":
            continue
        previous = style
    return lines


def _document(path: Path) -> Element:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("matlab/document.xml") as document:
            content = document.read(_MAX_DOCUMENT + 1)
        if len(content) > _MAX_DOCUMENT:
            raise FileFormatError(f"{path.name} has over {_MAX_DOCUMENT:,} bytes of code and text, which is the limit.")
        return ElementTree.fromstring(content)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError, ElementTree.ParseError):
        raise FileFormatError(f"{path.name} is damaged, or is not a Live Script.") from None


def _style(paragraph: Element) -> str:
    if _property(paragraph, "sectPr") is not None:
        return "break"
    name = _value(_property(paragraph, "pStyle"))
    if name == "title" or name.startswith("heading"):
        return "heading"
    if name == "ListParagraph":
        return "bullet" if _value(_property(paragraph, "numId")) == "1" else "number"
    return {"code": "code", "CodeExampleLine": "example"}.get(name, "text")


def _property(element: Element, name: str) -> Element | None:
    return element.find(f".//{_W}{name}")


def _value(element: Element | None) -> str:
    return "" if element is None else element.get(f"{_W}val", "")


def _text(element: Element) -> str:
    """What is there for older releases repeats what stands before it. A slider holds its value as text."""
    if element.tag == f"{_W}t":
        return element.text or ""
    return "".join(_text(child) for child in element if child.tag != _FALLBACK)


def _comments(style: str, text: str, paragraph: Element) -> list[str]:
    if style == "example":
        return [f"%   {line}" for line in _text(paragraph).splitlines()]
    return [{"bullet": "% * ", "number": "% # "}.get(style, "% ") + text]


def _prose(paragraph: Element) -> str:
    """The markup has no way to stress a part of a word, so such a part stays plain."""
    text = re.sub(r"(?<![^\s(])\x01(.)([^\x02]*)\x02(?![^\s).,;:!?])", r"\1\2\1", "".join(_marked(paragraph)))
    return " ".join(re.sub(r"\x01.|\x02", "", text).split())


def _marked(element: Element) -> Iterator[str]:
    """The pieces of a text. A stressed one stands between two characters that XML cannot hold, after its mark."""
    for child in element:
        if child.tag == f"{_W}r":
            mark = next((mark for name, mark in _MARKS.items() if _property(child, name) is not None), "")
            yield re.sub(r"\w(.*[\w)])?", f"\x01{mark}\\g<0>\x02", _text(child)) if mark else _text(child)
        elif child.get(f"{_W}element") == "equation":
            settings = {item.get(f"{_W}name"): _value(item) for item in child.iter(f"{_W}attr")}
            mark = "$$" if settings.get("displayStyle") == "true" else "$"
            yield f"{mark}{_text(child).strip()}{mark}"
        elif child.get(f"{_W}element") == "image":
            yield "(picture)"
        elif (address := child.get(f"{_W}docLocation", "")).startswith("http"):
            yield f"<{address} {_text(child)}>"
        elif child.tag != _FALLBACK:
            yield from _marked(child)
