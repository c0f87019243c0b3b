"""Every toolbox function's help is enough to use it. The examples themselves run as doctests."""

import inspect
import pydoc
import re
import typing

import pytest

import nntoolbox
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.core.docstrings import combined, sections_of
from nntoolbox.core.registry import Record

NAMES = nntoolbox.__all__


def entries(section):
    """Each name in a section, with its entry's whole text. An entry with no indented explanation is left out."""
    found = {}
    for entry in re.finditer(r"^(\S[^:\n]*?)(?: :.*)?\n(?: +\S.*\n?|\n(?= ))+", section + "\n", re.MULTILINE):
        found |= dict.fromkeys(re.findall(r"\w+", entry[1]), entry[0])
    return found


def parameter_faults(function, sections):
    explained = entries("\n".join(text for heading, text in sections.items() if "Parameters" in heading))
    parameters = inspect.signature(function).parameters
    for name, parameter in parameters.items():
        if name == "nargout":
            if "nargout" not in function.__doc__:
                yield "nargout is not mentioned"
        elif parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            if name not in explained and not explained.keys() - parameters.keys():
                yield f"nothing under Parameters says what {parameter} takes"
        elif name not in explained:
            yield f"{name} is not explained under Parameters"
        elif parameter.default is not parameter.empty:
            wanted = "default|optional" if parameter.default is None else "default"
            if not re.search(wanted, explained[name], re.IGNORECASE):
                yield f"the entry for {name} does not say {wanted}"
    if isinstance(function, Record):
        yield from (f"the record gives {name} no meaning" for name in function.defaults if name not in explained)


def result_faults(declared, sections):
    explained = entries(sections.get("Returns", ""))
    if declared.in_scripts:
        missing = [name for name in declared.outputs if name != "..." and name not in explained]
        yield from (f"the declared output {name} is not explained under Returns" for name in missing)
    elif not explained:
        yield "nothing is explained under Returns"
    called = type(declared.function).__call__ if isinstance(declared.function, Record) else declared.function
    for form in typing.get_overloads(called) or [called]:
        if inspect.signature(form).return_annotation in (typing.Any, "Any", inspect.Signature.empty):
            yield "its result has no type but Any"


def faults(declared):
    function, sections = declared.function, sections_of(declared.function.__doc__)
    summary = sections[""].split("\n\n")[0]
    if not summary or "\n" in summary:
        yield "the summary is not one line"
    if ">>> " not in sections.get("Examples", ""):
        yield "there is nothing to run under Examples"
    page = pydoc.render_doc(function, renderer=pydoc.plaintext)
    if not re.search(rf"^(class )?{function.__name__}\((?!\.\.\.)", page, re.MULTILINE):
        yield "help() shows no signature"
    if summary.split("\n")[0] not in page:
        yield "help() shows another text"
    yield from parameter_faults(function, sections)
    if not inspect.isclass(function):
        yield from result_faults(declared, sections)


@pytest.mark.parametrize("name", NAMES)
def test_help_is_enough_to_use(name):
    found = list(faults(declared_in(TOOLBOX)[name]))
    assert not found, f"{name}: {'; '.join(found)}"


def test_a_one_line_docstring_falls_short():
    def scale(x, gain=2) -> typing.Any:
        """Multiply."""

    assert list(faults(declared_in(TOOLBOX)["minmax"]._replace(function=scale, outputs=("y",)))) == [
        "there is nothing to run under Examples",
        "x is not explained under Parameters",
        "gain is not explained under Parameters",
        "the declared output y is not explained under Returns",
        "its result has no type but Any",
    ]


def test_own_and_shared_text_are_put_in_numpys_order():
    own = "Summary.\n\nExamples\n--------\n>>> f()\n\nReturns\n-------\nown"
    shared = "Forms.\n\nParameters\n----------\nx\n\nReturns\n-------\nshared"
    assert list(sections_of(combined(own, shared, {"Other Parameters": "lr"})).items()) == [
        ("", "Summary.\n\nForms."),
        ("Parameters", "x"),
        ("Other Parameters", "lr"),
        ("Returns", "own"),
        ("Examples", ">>> f()"),
    ]
