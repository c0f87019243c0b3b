"""A script's warnings, errors and console state, as MATLAB's pages on `warning`, `error` and `pause` describe them."""

import warnings

import pytest
from base_helpers import in_empty_folder, script  # noqa: F401

from nntoolbox.core.errors import ToolboxError


def warned(source):
    """The warnings that get past Python's default filter, which shows each only once."""
    with warnings.catch_warnings(record=True, action="default") as shown:
        script(source)
    return [str(warning.message) for warning in shown]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("for k = 1:3, warning('again'); end", ["again"] * 3),
        ("warning('off', 'a:b'); warning('a:b', 'one'); warning('a:c', 'two %d', 2)", ["two 2"]),
        ("warning off a:b\nwarning('a:b', 'one'); warning on a:b\nwarning('a:b', 'two')", ["two"]),
        ("warning off\nwarning('on', 'a:b'); warning('x'); warning('a:b', 'kept')", ["kept"]),
        ("warning('off', 'a:b'); warning('on', 'all'); warning('a:b', 'back')", ["back"]),
        ("warning('a:b', 'one'); warning('off', 'last'); warning('a:b', 'two')", ["one"]),
        ("s = warning('off', 'a:b'); warning('a:b', 'one'); warning(s); warning('a:b', 'two')", ["two"]),
        ("warning off a:b\ns = warning; warning off\nwarning(s); warning('a:b', 'one'); warning('two')", ["two"]),
        ("warning off backtrace\nwarning('100%')", ["100%"]),
        ("warning('')", []),
    ],
)
def test_which_warnings_show(source, expected):
    assert warned(source) == expected


def test_query(capsys):
    found = script("warning off a:b\ns = warning('query', 'a:b'); t = warning; warning('query', 'a:c')")
    assert (found["s"].identifier, found["s"].state) == ("a:b", "off")
    assert [(x.identifier, x.state) for x in found["t"]] == [("all", "on"), ("a:b", "off")]
    assert capsys.readouterr().out == "The state of warning 'a:c' is 'on'.\n"


def test_lastwarn_holds_even_a_warning_that_is_off(capsys):
    found = script("warning off\nwarning('a:b', 'n=%d', 2); [m, id] = lastwarn; lastwarn('')\nafter = lastwarn;")
    assert (found["m"], found["id"], found["after"], capsys.readouterr().out) == ("n=2", "a:b", "", "")


@pytest.mark.parametrize(
    ("source", "identifier", "message"),
    [
        ("warning('error', 'a:b'); warning('a:b', 'n=%d', 2)", "a:b", "n=2"),
        (r"error('50%\n')", "", r"50%\n"),
        ("error('a:b')", "", "a:b"),
        ("error('Value: %d', 3)", "", "Value: 3"),
        ('error("a:b", "n=%d", 2)', "a:b", "n=2"),
        ("error(struct('message', 'm', 'identifier', 'a:b'))", "a:b", "m"),
        ("throw(MException('a:b', '%s!', 'm'))", "a:b", "m!"),
        ("assert(false)", "MATLAB:assertion:failed", "Assertion failed."),
        ("assert(false, 'a:b', 'n=%d', 2)", "a:b", "n=2"),
    ],
)
def test_what_is_caught(source, identifier, message):
    error = script(f"try\n{source}\ncatch e\nend")["e"]
    assert (error.identifier, error.message) == (identifier, message)


def test_an_identifier_needs_a_colon():
    with pytest.raises(ToolboxError, match="component:mnemonic"):
        script("e = MException('oops', 'm');")


def test_two_runs_share_no_stopwatch_pause_or_warning():
    first = script("tic; old = pause('off'); new = pause('query'); warning off\nwarning('x')")
    second = script("state = pause('query'); m = lastwarn;")
    assert (first["old"], first["new"], second["state"], second["m"]) == ("on", "off", "on", "")
    with pytest.raises(ToolboxError, match="tic first"):
        script("toc")
