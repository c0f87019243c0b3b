"""What Octave lacks or does differently in text, dates and sets. The values follow MATLAB's reference pages."""

import re
from datetime import date, datetime

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from hypothesis import given, settings
from hypothesis import strategies as st

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab.values import class_of, shape_of

STRINGS = [
    ('unique(["b", "a", "b"])', '["a", "b"]'),
    ('unique("hello")', '"hello"'),
    ('unique(["b" "x"; "a" "y"; "b" "x"], "rows")', '["a" "y"; "b" "x"]'),
    ('union(["b", "a"], \'cd\')', '["a", "b", "cd"]'),
    ("intersect([\"b\", \"a\"], {'a', 'z'})", '"a"'),
    ('setdiff(["b", "a", "c"], "a", "stable")', '["b", "c"]'),
    ('setxor("ab", "ac")', '["ab", "ac"]'),
    ('ismember("ab", "ba")', "false"),
    ('ismember(\'ab\', ["x", "ab"])', "true"),
    ('ismember(["a" "b"; "c" "a"], "a")', "[true false; false true]"),
    ('sort("hello")', '"hello"'),
    ('sort(["b", "C", "a"], "descend")', '["b", "a", "C"]'),
    ('sortrows(["b" "x"; "a" "y"])', '["a" "y"; "b" "x"]'),
    ('strcat(["a", "b"], "c")', '["ac", "bc"]'),
    ("strcat(\"a\", ' ', {'b'; 'c'})", '["a b"; "a c"]'),
    ('append(["a"; "b"], ["1", "2"])', '["a1" "a2"; "b1" "b2"]'),
    ("strrep('abc', \"b\", 'x')", '"axc"'),
    ('replace(["ab"; "bb"], ["a", "b"], ["1", "2"])', '["12"; "22"]'),
    ('erase("abc", "b")', '"ac"'),
    ('upper(["a"; "b"])', '["A"; "B"]'),
    ('strtrim(" a ")', '"a"'),
    ('strip(["001", "020"], "left", "0")', '["1", "20"]'),
    ('strjoin(["a", "b"], "-")', '"a-b"'),
    ('strsplit("a,b", ",")', '["a", "b"]'),
    ('split("a  b")', '["a"; ""; "b"]'),
    ('split(["a,b"; "c,d"; "e,f"], ",")', '["a" "b"; "c" "d"; "e" "f"]'),
    ('split(["a,b", "c,d", "e,f"], ",", 1)', '["a" "c" "e"; "b" "d" "f"]'),
    ('split("ab", "")', '[""; "a"; "b"; ""]'),
    ('split("a,b", ",", 2)', '["a", "b"]'),
    ('strtok(["a b"; "c d"])', '["a"; "c"]'),
    ("regexp(\"a1b22\", '\\d+', 'match')", '["1", "22"]'),
    ("regexp([\"a1\"; \"b22\"], '\\d+', 'match', 'once')", '["1"; "22"]'),
    ("regexp(\"a=1\", '(\\w)=(\\d)', 'tokens', 'once')", '["a", "1"]'),
    ("regexp(\"a1b\", '\\d', 'split')", '["a", "b"]'),
    ("regexprep([\"ab\", \"b\"], 'b', 'x')", '["ax", "x"]'),
    ('compose("%d:%d", [1 2 3 4; 5 6 7 8])', '["1:2" "3:4"; "5:6" "7:8"]'),
    ('compose("%s=%g", ["a"; "b"], [1; 2.5])', '["a=1"; "b=2.5"]'),
    ("compose('%d', [1 2])", "{'1', '2'}"),
    ("string([1.5 2; pi 4])", '["1.5" "2"; "3.1416" "4"]'),
    ("string({'a', 1, true})", '["a", "1", "true"]'),
    ('cellstr("a ")', "{'a '}"),
    ('mat2str(["a", "b"])', '\'["a" "b"]\''),
    ('isspace("a b")', "[false true false]"),
    ('strlength(["a" "bc"; "" "def"])', "[1 2; 0 3]"),
    ('[isequal("ab", \'ab\'), isequal(["a", "b"], {\'a\', \'b\'}), isequal("a", 97)]', "[true true false]"),
    ('[isreal("a"), iscellstr({"a"})]', "[false false]"),
]
PATTERNS = [
    ("regexp('a-b.c d', '[\\w-.]+', 'match')", "{'a-b.c', 'd'}"),
    ("regexp('andrew', '(and(y|rew))', 'tokens', 'once')", "{'andrew'}"),
    ("regexp('ted', 'and(y|rew)|(t)e(d)', 'tokens', 'once')", "{'t', 'd'}"),
    ("regexp('b', '(a)?(b)', 'tokens', 'once')", "{'', 'b'}"),
    ("regexp('xb', 'x(a)?(b)', 'tokenExtents', 'once')", "[2 1; 2 2]"),
    ("regexp('b 1', '(?<n>\\d) (?<w>\\w)|(?<w>\\w) (?<n>\\d)', 'names')", "struct('n', '1', 'w', 'b')"),
    ("regexp('aa ab', '(?<c>\\w)\\k<c>', 'match')", "{'aa'}"),
    ("regexp('A', '\\o{101}|\\x{42}')", "1"),
    ("regexp('Mr his', 'Mr(s)? (?(1)her|his)', 'match', 'once')", "'Mr his'"),
    ("regexp('a1', '\\d', 'forceCellOutput')", "{2}"),
    ("regexp('MAT', '^', 'emptymatch')", "1"),
    ("regexprep('a a a', 'a', 'b', 2)", "'a b a'"),
    ("regexprep('My MY my', 'my', 'our', 'preservecase')", "'Our OUR our'"),
    ("regexprep('ab', '(?<x>a)b', '$<x>-$0')", "'a-ab'"),
    ("regexprep('abc', 'b', '[$`$'']')", "'a[ac]c'"),
]
OTHERS = [
    ("strfind([1 -1 0.5 1 -1 0], [1 -1 0])", "4"),
    ("strfind('aba', 'a', 'ForceCellOutput', true)", "{[1 3]}"),
    ("strrep('ab', {'a', 'b'}, 'x')", "{'xb', 'ax'}"),
    ("strsplit('a--b', {'-', '--'}, 'CollapseDelimiters', false)", "{'a', '', 'b'}"),
    ("upper(char(223))", "char(223)"),
    ("str2double({'0x1F', '0b101'})", "[31 5]"),
    ("num2str(1 - 2i, '%.1f')", "'1.0-2.0i'"),
    ("sprintf('%d', intmax('uint64'))", "'18446744073709551615'"),
    ("num2str(int64(2)^53 + int64([1 3]))", "'9007199254740993  9007199254740995'"),
    ("mat2str(intmin('int64') + 1, 'class')", "'int64(-9223372036854775807)'"),
    ("sprintf('%d', maxk(int64(2)^60 + int64([1 3 2]), 1) - int64(2)^60)", "'3'"),
    ("isequal(int64(2)^53 + 1, 2^53)", "false"),
    ("blkdiag(int64(1), 2.6)", "int64([1 0; 0 3])"),
    ("cast(2.5, 'like', int64(1))", "int64(3)"),
    ("sort([-3 NaN 1 -1], 'ComparisonMethod', 'abs')", "[1 -1 -3 NaN]"),
    ("sort([2i 1 -3], 'ComparisonMethod', 'real')", "[-3 2i 1]"),
    ("sort([2 NaN 1], 'MissingPlacement', 'first')", "[NaN 1 2]"),
    ("sort([2 NaN 3], 'descend', 'MissingPlacement', 'last')", "[3 2 NaN]"),
    ("maxk([1 NaN -5 3], 2, 'ComparisonMethod', 'abs')", "[-5 3]"),
    ("sortrows([1 1; 2 1; 1 2], [1 2], {'ascend', 'descend'})", "[1 2; 1 1; 2 1]"),
    ("sortrows([1 1; 2 1], -1, 'ascend')", "[1 1; 2 1]"),
    ("sortrows({'a', 10; 'b', 9}, 2)", "{'b', 9; 'a', 10}"),
    ("[issorted([1 1], 'strictascend'), issorted([3 2], 'monotonic'), issorted([1 2; 0 3], 2)]", "[false true true]"),
    ("datenum({'1/15/1997'; '2/15/1997'})", "[729405; 729436]"),
    ("datenum('15.01.97', 'dd.mm.yy', 1800)", "datenum(1897, 1, 15)"),
    ("datevec('01/02/2003 12:04 AM')", "[2003 1 2 0 4 0]"),
    ("datevec('Mar.01,2000 15:45:17')", "[2000 3 1 15 45 17]"),
    ("datevec('11/31/2003')", "[2003 12 1 0 0 0]"),
    ("datenum([2000 NaN], -5, 1)", "[730486 NaN]"),
    ("datestr(datenum(2020, 1, 2, 15, 0, 0), 'HH:MM PM')", "' 3:00 PM'"),
    ("datestr(0.75)", "' 6:00 PM'"),
    ("etime([2020 1 1 0 0 1; 2020 1 2 0 0 0], [2020 1 1 0 0 0])", "[1; 86400]"),
]
REFUSED = [
    ("datenum('15/1/1997')", "Give its layout"),
    ("datenum('2020-01-02', 'dd/mm/yyyy')", "cannot read"),
    ("datenum('10:20', 'mm:mm')", "twice"),
    ("datestr(1, 1, 'local')", "local"),
    ("datestr(NaN)", "not dates"),
    ("regexp('a', '(?@disp(1))')", "not supported"),
    ("regexp('a', '[[:vowel:]]')", "no class"),
    ("regexprep('a', 'a', '${upper($0)}')", "not supported"),
    ("sprintf('%bx', 1)", "%bx"),
    ("sprintf('%2$d %d', 1, 2)", "all must"),
    ("sort(1, 'ascend', 'descend')", "together"),
    ("unique(1, 'legacy')", "legacy"),
    ("ismember(1, 1, 'stable')", "stable"),
    ("strcmp({'a', 'b'}, {'a'; 'b'})", "cannot compare"),
    ("int8(1i)", "complex integers"),
    ("sub2ind([2 2], [1 2], [1; 2])", "same size"),
]


@pytest.mark.parametrize(("call", "expected"), STRINGS + PATTERNS + OTHERS)
def test_documented_result(call, expected):
    found = script(f"a = {call}; b = {expected};")
    a, b = found["a"], found["b"]
    assert (class_of(a), shape_of(a)) == (class_of(b), shape_of(b))
    assert matlab.isequaln(a, b)


@pytest.mark.parametrize(("call", "cause"), REFUSED)
def test_refusal_names_the_cause(call, cause):
    with pytest.raises(ToolboxError, match=cause):
        script(f"a = {call};")


def test_cells_made_of_strings_hold_characters():
    found = script("a = cellstr([\"a\", \"b\"]); b = strcat({'a'}, 'b'); c = class(a{1}); d = class(b{1});")
    assert (found["c"], found["d"]) == ("char", "char")


def test_structs_are_compared_as_a_script_sees_them():
    found = script(
        "net = feedforwardnet; net.divideFcn = 'divideind'; net.divideParam.trainInd = 1:3;"
        "net.divideParam.valInd = 4; net.divideParam.testInd = 5;"
        "same = isequal(net.divideParam, struct('trainInd', 1:3, 'valInd', 4, 'testInd', 5));"
    )
    assert found["same"] is True


def test_a_time_alone_is_on_the_first_day_of_this_year():
    np.testing.assert_array_equal(matlab.datevec("3:45 PM"), [[date.today().year, 1, 1, 15, 45, 0]])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.datetimes(datetime(1000, 1, 1), datetime(9000, 1, 1)))
def test_dates_agree_with_pythons_calendar(moment):
    parts = moment.timetuple()[:6]
    days = matlab.datenum(*parts)
    assert int(days) == moment.toordinal() + 366
    assert matlab.datevec(days).tolist() == [list(parts)]
    assert matlab.datestr(days, "ddd yyyy-mm-dd HH:MM:SS") == moment.strftime("%a %Y-%m-%d %H:%M:%S")
    for layout in (0, 21, 31):
        assert matlab.datenum(matlab.datestr(days, layout)) == days


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text("ab,.[", max_size=12), st.text(",.[", min_size=1, max_size=2))
def test_splitting_agrees_with_pythons(text, delimiter):
    parts = matlab.strsplit(text, delimiter, "CollapseDelimiters", False)
    assert list(parts) == list(matlab.split(text, delimiter)) == text.split(delimiter)
    assert matlab.strjoin(parts, delimiter) == text


# The syntax that means the same to MATLAB and to Python.
COMMON_PATTERNS = st.recursive(
    st.sampled_from(["a", "B", ".", r"\d", r"\.", "[a1]", "[^a]", r"[\w.]", "^a", "a$", "(?<=a)B", "a(?!B)"]),
    lambda inner: st.tuples(
        st.sampled_from(["{}{}", "{}|{}", "({})+{}", "(?:{})*?{}", "({}){{2}}{}"]), inner, inner
    ).map(lambda parts: parts[0].format(*parts[1:])),
    max_leaves=5,
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(COMMON_PATTERNS, st.text("aAbB1.", max_size=10))
def test_common_patterns_match_as_in_python(pattern, text):
    for search, flags in ((matlab.regexp, re.NOFLAG), (matlab.regexpi, re.IGNORECASE)):
        assert list(search(text, pattern, "match")) == [match[0] for match in re.finditer(pattern, text, flags)]
