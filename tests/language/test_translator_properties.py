"""Any source gets a located problem or Python that compiles, and nothing in it can become code."""

import ast
import keyword
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from running_text import run_text

from nntoolbox.translator import translate
from nntoolbox.translator.syntax.files import MAX_BYTES
from nntoolbox.translator.syntax.lexer import KEYWORDS

PIECES = [
    *KEYWORDS, *"+-*/\\^<>=&|~:,;.@'\"()[]{}%! \n", "...", ".*", ".^", "==", "&&", "%{\n", "%}\n", " = ", "end", "\n",
    "x", "y", "f", "net", "lambda", "None", "ans", "nargin", "varargin", "varargout", "eval", "clear", "load", "sin",
    "1", "2.5", "1e400", "3i", "'a'", "x = [1 2];", "for k = 1:2\n", "function y = f(x)\n", "net = newp(1);", "@(x)",
]  # fmt: skip
quick = settings(max_examples=150, deadline=None, derandomize=True, database=None)
any_text = st.text(st.characters(exclude_characters="\r\n") | st.sampled_from("'\"\\%#{}"), max_size=30)


def check_compiles(source):
    made = translate(source)
    with warnings.catch_warnings(action="ignore"):
        compile(made.source, "port", "exec")
    assert len(made.places) == made.source.count("\n")
    assert all(problem.place.line >= 1 and problem.place.column >= 1 for problem in made.problems)
    return made


@quick
@given(st.lists(st.sampled_from(sorted(PIECES)), max_size=25).map("".join) | st.text(max_size=40))
def test_any_source_compiles(source):
    check_compiles(source)


@quick
@given(any_text)
def test_text_stays_text(text):
    source = "x = '" + text.replace("'", "''") + "';"
    assert run_text(source) == {"x": text}


@quick
@given(any_text, any_text)
def test_comments_and_file_names_add_no_code(text, name):
    made = translate(f"% -*- coding: utf-7 -*- {text}\nx = 1; % {text}\ny = [1 ... {text}\n];", f"coding: utf-7 {name}")
    _, *statements = ast.parse(made.source.encode()).body
    assert [ast.unparse(statement) for statement in statements] == ["x = 1", "y = 1"]


@quick
@given(st.sampled_from([*keyword.kwlist, "np", "range", "float", "globals", "assign", "UNDEFINED", "colon", "shared"]))
def test_any_name_is_just_a_variable(name):
    if name not in KEYWORDS:
        source = f"{name} = 2; global g, g = 1; for k = 1:{name}, v(k) = k; end, w = [1 2] + (1:{name}); clear k"
        found = run_text(source)
        assert (found[name], found["v"].tolist(), found["w"].tolist()) == (2, [[1, 2]], [[2, 4]])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = " + "(" * 5000 + "1" + ")" * 5000, "nests"),
        ("x = " + "[" * 5000, "nests"),
        ("x = " + "-" * 5000 + "1", "nests"),
        ("x = 1" + " + 1" * 5000, "chains"),
        ("x = 1; y = x" + "(end)" * 40, "too long"),
        ("if 1\n" * 5000, "nest"),
        ("try, catch e\n" * 17 + "x = 1;\n" + "end\n" * 17, "nest"),
        ("x = 1;\n" * (MAX_BYTES // 7 + 1), "limit"),
    ],
    ids=["parentheses", "brackets", "signs", "sum", "ends", "blocks", "handlers", "size"],
)
def test_deep_and_huge_sources_are_refused(source, message):
    assert message in check_compiles(source).problems[0].message


@pytest.mark.parametrize(
    "source",
    [
        "x = 0;" + "".join(f"for k{n} = 1:2, x = x + k{n};" for n in range(17)) + "end\n" * 17,
        "x = rand(2); y = " + "x(" * 40 + "1" + ")" * 40,
        "x = rand(2); y = " + "x(1:" * 20 + "1" + ")" * 20,
        "x = rand(2); " + "x(" * 30 + "1" + ")" * 30 + " = 1;",
        "for k = 1e308:4, y = k^2; end",
        "x = load('a'); y = " + "x + " * 85 + "1",
    ],
    ids=["loops", "subscripts", "ranges", "target", "bounds", "sum"],
)
def test_depth_within_the_limits_is_ported(source):
    assert not check_compiles(source).problems
