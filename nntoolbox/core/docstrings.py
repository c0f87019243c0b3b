"""NumPy-style docstrings as sections, so that a family of functions can share its part of their help."""

import inspect
import re
import textwrap

_HEADING = re.compile(r"^(\S.*)\n-{3,}\n", re.MULTILINE)
_LAST = ("Returns", "See Also", "Notes", "Examples")


def sections_of(text: str | None) -> dict[str, str]:
    """The text under each heading. What comes before the first is under ``""``."""
    opening, *rest = _HEADING.split(inspect.cleandoc(text or ""))
    return {"": opening.strip("\n")} | dict(zip(rest[::2], (body.strip("\n") for body in rest[1::2]), strict=True))


def combined(own: str | None, shared: str, generated: dict[str, str]) -> str:
    """One docstring. The openings follow each other, and a section of `own` replaces that of `shared`."""
    first, second = sections_of(own), sections_of(shared)
    openings = first.pop(""), second.pop("")
    sections = second | first | generated
    headings = sorted(sections, key=lambda heading: _LAST.index(heading) + 1 if heading in _LAST else 0)
    parts = [f"{heading}\n{'-' * len(heading)}\n{sections[heading]}" for heading in headings]
    return "\n\n".join(part for part in (*openings, *parts) if part) + "\n"


def entry(name: str, default: object, meaning: str) -> str:
    """A parameter, as a docstring lists it."""
    shown = f"{default:g}" if isinstance(default, float) else repr(default)
    return f"{name} : default {shown}\n" + textwrap.fill(meaning, 100, initial_indent="    ", subsequent_indent="    ")
