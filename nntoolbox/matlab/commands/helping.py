"""Help on functions."""

import contextlib
import inspect
import re
import textwrap
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any

from nntoolbox.core.declarations import TOOLBOX, Declaration, alias, find, language_function, matlab_name, script_names
from nntoolbox.core.docstrings import sections_of
from nntoolbox.core.messages import say
from nntoolbox.core.workspace import current
from nntoolbox.matlab.base.arguments import choice
from nntoolbox.matlab.commands.respelling import NoSpelling, in_prose, respelt
from nntoolbox.matlab.commands.variables import variables_in
from nntoolbox.matlab.files.paths import read_text, search
from nntoolbox.matlab.language.absent import why_absent
from nntoolbox.matlab.values import class_of, first_outputs, to_text

_OVERVIEW = """\
help NAME       explains a function, yours or the toolbox's
help nnet       lists the toolbox's functions
lookfor WORD    finds functions by a word in their summaries
whos            lists the variables
NAME            runs the script NAME.m
demo            lists the demos, and demo NAME runs one
keyboard        in a file, stops there with its variables at hand
exit            leaves"""
_BLOCKS = {
    "for parfor": "for k = 1:n, ..., end  repeats statements for each column of a value.",
    "while": "while condition, ..., end  repeats statements as long as the condition holds.",
    "if elseif else": "if condition, ..., elseif condition, ..., else, ..., end  runs the first branch that holds.",
    "switch case otherwise": "switch value, case a, ..., case {b, c}, ..., otherwise, ..., end  chooses by a value.",
    "try catch": "try, ..., catch err, ..., end  goes on after an error, whose text is err.message.",
    "function": "function [y, z] = name(a, b), ..., end  defines a function, usually in the file name.m.",
    "break continue return": "break leaves a loop, continue starts its next turn, and return leaves a function.",
    "global persistent": "global x shares a variable among all that declare it; persistent x keeps it between calls.",
    "end": "end closes a block. In subscripts it is the last index, as in x(end).",
}
_KEYWORDS = {word: text for words, text in _BLOCKS.items() for word in words.split()}


@language_function("text", returns=0)
def help(name: Any = "", *, nargout: int = 0) -> Any:
    """Explain a function. For one of your own, or a script, that is its first comments."""
    text = textwrap.indent(_help(to_text(name, "help: the name").strip()), "  ") + "\n"
    return first_outputs("help", nargout, text) if nargout else say(text)


doc = alias("doc", help)


@language_function("")
def lookfor(word: Any, scope: Any = None) -> None:
    """List the functions whose name or summary has a word. With ``"-all"``, their whole help is searched."""
    wanted = to_text(word, "lookfor: the word").casefold()
    is_whole = scope is not None and choice("lookfor", scope, ("-all",))
    texts = {name: _docstring(name) for name in sorted(script_names())}
    texts |= {path.stem: _comments(path) for path in _own_files()}
    found = [
        name for name, text in texts.items() if wanted in f"{name} {text if is_whole else _summary(text)}".casefold()
    ]
    say(_listed({name: texts[name] for name in found}) if found else f"{wanted} not found.")


def _own_files() -> Iterator[Path]:
    """The one that hides others of its name comes last."""
    for folder in reversed([Path.cwd(), *current().path]):
        yield from filter(Path.is_file, sorted(folder.glob("*.m")))


def _help(name: str) -> str:
    if not name:
        return _OVERVIEW
    if path := search(name.removesuffix(".m") + ".m", "help"):
        return _comments(path) or f"{path.name} has no comments at its start."
    name = name.rpartition("/")[2]  # as in network/train
    if declared := find(name) or find(name.lower()):
        return _described(declared)
    if name == "nnet":
        names = (name for name in sorted(script_names()) if (found := find(name)) and found.namespace == TOOLBOX)
        return _listed({name: _docstring(name) for name in names})
    if name in (variables := variables_in(current().variables)):
        return f"{name} is a variable of class {class_of(variables[name])}."
    return _KEYWORDS.get(name) or why_absent(name)


def _docstring(name: str) -> str:
    declared = find(name)
    return inspect.getdoc(declared.function) or "" if declared and callable(declared.function) else "A constant."


def _summary(text: str) -> str:
    return text.strip().partition("\n")[0]


def _listed(texts: dict[str, str]) -> str:
    width = max(map(len, texts))
    return "\n".join(f"{name:{width}} - {in_prose(_summary(text))}" for name, text in texts.items())


def _comments(path: Path) -> str:
    """The first run of comments, before or after the line that opens a function."""
    text = re.sub(r"(?m)\A\s*^[ \t]*function\b(?:.*\.\.\..*\n)*.*", "", read_text(path).replace("\r\n", "\n"))
    if block := re.match(r"(?s)\s*%\{[ \t]*\n(.*?)\n\s*%\}", text):
        return textwrap.dedent(block[1])
    lines = dropwhile(lambda line: not line, (line.strip() for line in text.splitlines()))
    return textwrap.dedent("\n".join(line.lstrip("%") for line in takewhile(lambda line: line[:1] == "%", lines)))


def _described(declared: Declaration) -> str:
    name = matlab_name(declared.name)
    text = _docstring(name)
    sections = sections_of(re.split(r"(?m)^(?:Examples$|>>> )", text)[0])
    summary, _, opening = sections.pop("").partition("\n")
    parts = [f"{name} - {in_prose(summary)}", textwrap.indent(_usage(declared), "    "), in_prose(opening).strip("\n")]
    bodies = {heading: in_prose(_without_stars(body)) for heading, body in sections.items()} | {
        "Example": _example(text)
    }
    parts += [f"{heading}:\n{textwrap.indent(body, '  ')}" for heading, body in bodies.items() if body]
    return "\n\n".join(filter(None, parts))


def _without_stars(entries: str) -> str:
    """Python marks any number of arguments by a star, and keywords, which MATLAB lacks, by two."""
    entries = re.sub(r"(?m)^(?:\*\*\w+|ax :).*\n?(?: .*\n?)*", "", entries)
    return re.sub(r"(?m)^\*(\w+)", r"\1...", re.sub(r", \*\*\w+", "", entries)).rstrip()


def _usage(declared: Declaration) -> str:
    if not callable(declared.function):
        return ""
    parameters = inspect.signature(declared.function).parameters.values()
    names = [
        "..." if each.kind is each.VAR_POSITIONAL else each.name
        for each in parameters
        if each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD)
    ]
    outputs = ", ".join(declared.outputs)
    left = f"[{outputs}] = " if len(declared.outputs) > 1 else outputs and f"{outputs} = "
    return left + matlab_name(declared.name) + (f"({', '.join(names)})" if names else "")


def _example(text: str) -> str:
    """The doctest's statements, if all of them can be written in MATLAB."""
    import doctest

    with contextlib.suppress(NoSpelling):
        return "\n".join(
            respelt("".join(each.source for each in doctest.DocTestParser().get_examples(text)), is_whole=True)
        )
    return ""
