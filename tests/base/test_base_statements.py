"""What Octave lacks or does differently, as statements that hold in MATLAB or by a formula."""

import io
import subprocess
import sys

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.matlab.base import console

TRUE = r"""
isequal(round(1234.567, 2), 1234.57) && isequal(round(1234.567, 2, 'significant'), 1200)
sum([1 2; 3 4], 'all') == 10 && max([1 2; 3 4], [], 'all') == 4 && sum([1 NaN 2], 'omitnan') == 3
isequal(sum(ones(2, 3, 4), [1 3]), [8 8 8]) && isnan(mean([])) && isa(sum(uint8([1 2])), 'double')
nanmean([1 NaN 3]) == 2 && nansum([1 NaN 3]) == 4 && nanmax([1 NaN 3]) == 3 && nanstd([1 NaN 3]) == sqrt(2)
isequal(normalize([1 2 3]), [-1 0 1]) && isequal(normalize([2 4 10], 'range'), [0 0.25 1])
isequal(normalize([3; 4], 'norm'), [0.6; 0.8]) && isequal(normalize([1 3; 2 6], 2, 'center'), [-1 1; -2 2])
isequal(cov([1 2 3], [2 4 6]), [1 2; 2 4]) && isequal(histcounts([1 2 2 3], 1:3), [1 3])
isequal(confusionmat([1 1 2 3], [1 2 2 2]), [1 1 0; 0 1 0; 0 1 0])
isequal(mink([3 1 2], 2), [1 2]) && isequal(maxk([3 NaN 5], 2), [5 3]) && isequal(eigs(diag([1 -5 3]), 2), [-5; 3])
isequal(unique([3 1 3 2], 'stable'), [3 1 2]) && isequal(setdiff([5 1 4], 4, 'stable'), [5 1])
strcmp(mat2str([]), 'zeros(0,0)') && str2double('1d2') == 100 && isequal(size(sscanf('x', '%d')), [0 0])
strcmp(sprintf('%d', 1.5), '1.500000e+00') && strcmp(sprintf('%2$s %1$s', 'a', 'b'), 'b a')
strcmp(num2str([pi exp(1)]), '3.1416      2.7183') && strcmp(num2str([1 -2 3]), '1 -2  3')
strcmp(strcat('a ', 'b'), 'ab') && strcmp(strcat("a ", 'b'), 'a b') && strcmp(append('a ', 'b'), 'a b')
isstring(string(5)) && string(5) + "x" == "5x" && ~ischar("a") && ischar(char("a")) && isstring(upper("a"))
strcmp(sprintf('%s-%s', ["a" "b"]), 'a-b') && strlength("abc") == 3 && double("2.5") == 2.5
contains('Abc', 'B', 'IgnoreCase', true) && isequal(split('a,b', ','), {'a'; 'b'})
strcmp(replace('ab', {'a', 'b'}, {'b', 'a'}), 'ba')
isequal(de2bi([1; 6], 3), [1 0 0; 0 1 1]) && isequal(bi2de([1 1 0], 'left-msb'), 6)
isequal(findstr('b', 'abb'), [2 3])
isequal(smooth([1 2 6 4 12]), [1; 3; 5; 22 / 3; 12]) && isequal(compose('%d!', [1 2]), {'1!', '2!'})
isequal(imresize([0 4], [1 4], 'bilinear'), [0 1 3 4]) && isequal(imresize([0 0 8 8], [1 2], 'bilinear'), [1 7])
norm(imresize([0 0 1 0 0], [1 10]) - [0 -3 -9 29 111 111 29 -9 -3 0] / 128) < 1e-15
isequal(imresize(uint8(7 * ones(9, 6, 3)), [3 NaN]), uint8(7 * ones(3, 2, 3))) && islogical(imresize(true(4), 0.5))
isequal(imbinarize(uint8([10 20 200 220])), [0 0 1 1] > 0)
abs(griddata([0 1 0 1 3], [0 0 1 1 2], [1 2 3 4 9], 1, 1, 'v4') - 4) < 1e-9
abs(interp2(0:3, 0:3, (0:3)'.^2 * (0:3).^3, 1.5, 0.5, 'spline') - 0.25 * 3.375) < 1e-12
abs(interp2(0:4, 0:3, (0:3)'.^2 * (0:4).^2, 3.5, 0.5, 'cubic') - 3.5^2 / 4) < 1e-12
interp2(ones(6, 1) * [0 0 1 0 0 0], 3.5, 2, 'cubic') == 9 / 16 && isnan(interp2(magic(4), 0, 1, 'cubic'))
isequal(unique(randint(30, 30, 3))', 0:2) && isequal(unique(randint(30, 30, [-1 1]))', -1:1)
abs(mean(imnoise(zeros(99), 'salt & pepper', 0.4), 'all') - 0.2) < 0.02 && isa(imnoise(uint8(1)), 'uint8')
abs(var(imnoise(ones(1, 1e4) / 2)) - 0.01) < 1e-3 && abs(var(imnoise(ones(1, 1e4) / 2, 'speckle')) - 0.0125) < 1e-3
isequal(conv(zeros(1, 0), [1 1]), [0 0])
abs(now - datenum(clock)) < 1e-3 && numel(date) == 11 && cputime > 0 && toc(tic) < 5
""".strip().splitlines()


@pytest.mark.parametrize("statement", TRUE, ids=lambda statement: statement[:40])
def test_statement_holds(statement):
    assert script(f"holds = {statement};")["holds"] is True


def test_random_functions_draw_from_matlabs_stream():
    # A new MATLAB's first numbers: rand gives 0.8147 0.9058 0.1270, and randn 0.5377 1.8339.
    found = script(
        "rng(0); a = randi(10, 1, 3); rng(0); b = randperm(3); rng(0); c = normrnd(1, 2, 1, 2);"
        "rng(0); d = unifrnd(1, 3); rng(0); e = mvnrnd([0 1], [4 0; 0 1]); rng(0); f = unidrnd(10);"
        "g = randsample(5, 5);"
    )
    assert (found["a"].tolist(), found["b"].tolist(), found["f"]) == ([[9, 10, 2]], [[3, 1, 2]], 9)
    drawn = [*found["c"].flat, found["d"], *found["e"].flat]
    assert drawn == pytest.approx([2.0754, 4.6678, 2.6294, 1.0754, 2.8339], abs=2e-4)
    assert sorted(found["g"].flat) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("solver", ["ode45", "ode23", "ode15s"])
def test_differential_equation_follows_its_solution(solver):
    found = script(f"[t, y] = {solver}(@(t, y) [y(2); -y(1)], [0 3], [0 1], odeset('RelTol', 1e-6));")
    assert (found["t"][0, 0], found["t"][-1, 0]) == (0, 3)
    np.testing.assert_allclose(found["y"], np.hstack([np.sin(found["t"]), np.cos(found["t"])]), atol=1e-4)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("reshape(1:5, 2, 3)", "5 elements"),
        ("zeros(1e6)", "limit"),
        ("perms(1:30)", "limit"),
        ("sum({1})", "cell2mat"),
        ("sum(1:3, 'everything')", "not supported"),
        ("std(magic(3), 2)", "dimension comes third"),
        ("inv([1 2 3])", "square"),
        ("chol([1 2; 2 1])", "positive definite"),
        ("fprintf(5)", "format must come before"),
        ("fprintf(7, 'a')", "not the number of an open file"),
        ("interp1([1 1], [1 2], 1)", "different numbers"),
        ("regexp('a', '(')", "cannot use the pattern"),
        ("fzero(@(x) 1 + 0 * x, 1)", "changes its sign"),
        ("rgb2gray(ones(4))", "grey already"),
    ],
)
def test_misuse_names_its_cause(source, message):
    with pytest.raises(ToolboxError, match=message):
        script(source)


def test_singular_matrix_warns():
    with pytest.warns(ToolboxWarning, match="singular"):
        assert np.isinf(matlab.inv(np.ones((2, 2)))).all()


def test_statements_print_what_matlab_prints(capsys):
    script("clc, pause, pause(100), tic\nfprintf('%d%%\\n', 5)\ntoc\nx = toc;")
    first, second = capsys.readouterr().out.splitlines()
    assert first == "5%"
    assert second.startswith("Elapsed time is 0.")


def test_display_names_a_variable_but_not_an_expression(capsys):
    script("err = 0.5; display(err); display('text')")
    assert capsys.readouterr().out.split() == ["err", "=", "0.5000", "text"]


def test_menu_asks_until_it_gets_one_of_its_numbers(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.StringIO("7\n2\n"))
    assert matlab.menu("Rate", "slow", "fast") == 2
    assert "2) fast" in capsys.readouterr().out


def test_unanswered_menu_is_closed_and_a_loop_of_them_ends(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.warns(ToolboxWarning, match="no answer"):
        assert {matlab.menu("Rate", "slow") for _ in range(console.MAX_UNANSWERED - 1)} == {0}
    with pytest.raises(ToolboxError, match="no answer"):
        matlab.menu("Rate", "slow")


def test_importing_loads_neither_scipy_nor_matplotlib():
    code = "import sys, nntoolbox.matlab; print({'scipy', 'matplotlib', 'PIL', 'chardet'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
