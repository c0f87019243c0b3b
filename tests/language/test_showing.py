"""Values shown by leaving off the semicolon. The layouts follow MATLAB's, but were not recorded from it."""

import pytest


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        ("x = 3", ["x =", "     3"]),
        ("x = [1 -2; 30 4]", ["x =", "     1    -2", "    30     4"]),
        ("pi", ["ans =", "    3.1416"]),
        ("x = [0.5 0 -1]", ["x =", "    0.5000         0   -1.0000"]),
        ("x = [1000.5 2]", ["x =", "   1.0e+03 *", "    1.0005    0.0020"]),
        ("x = 1e-5", ["x =", "   1.0000e-05"]),
        ("x = [1 NaN Inf]", ["x =", "     1   NaN   Inf"]),
        ("x = []", ["x =", "     []"]),
        ("x = 'hi'", ["x =", "    'hi'"]),
        ("x = 1 > 0", ["x =", "  logical", "   1"]),
        ("x = 1 + 2i", ["x =", "   1.0000 + 2.0000i"]),
        ("format long, pi", ["ans =", "   3.141592653589793"]),
        ("c = {1, 'a'}", ["c =", "  1×2 cell array", "    {[1]}    {'a'}"]),
        ("s.a = 1; s.name = 'x'", ["s = ", "  struct with fields:", "       a: 1", "    name: 'x'"]),
        ("f = @(x) x + 1", ["f =", "  function_handle with value:", "    @(x)x+1"]),
        ("[a, b] = size([1 2])", ["a =", "     1", "b =", "     2"]),
        ("x = [1 2]; x(2) = 5", ["x =", "     1     5"]),
        ("c = {1, 2}; c{:}", ["ans =", "     1", "ans =", "     2"]),
        (
            "x = 1:14",
            ["x =", "  Columns 1 through 13", "".join(f"{k:6}" for k in range(1, 14)), "  Column 14", "    14"],
        ),
        ("tic, rng(0), fprintf('a\\n'), disp(2), clc, x = 1;", ["a", "     2"]),
    ],
)
def test_layout(run_files, capsys, source, lines):
    run_files(source)
    assert [line for line in capsys.readouterr().out.splitlines() if line] == lines
