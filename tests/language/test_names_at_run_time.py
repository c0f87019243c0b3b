"""Variables that arrive while a script runs, and what a function can tell of its call."""

import numpy as np
import pytest

from nntoolbox import save
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.translator import port
from nntoolbox.translator.running import RunError

FILES = {
    "part1": "training = [3 4]; [std, q] = deal([5 6], 1);",
    "put": "function put(name, value)\nassignin('caller', name, value);",
    "twice": "function y = twice(x)\ny = 2 * mean(x);",
    "asked": "function y = asked(x)\nfprintf('%d', nargout); if nargout, y = x; end",
}


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("load(sprintf('d%d', 1)); y = [predict(2) eps max(1) min(4, 3)];", [6, 0.5, 7, 3]),
        ("s.test = [5 6]; s.pi = 3; f = 'e'; save(f, '-struct', 's'); load(f); y = [test(2) pi];", [6, 3]),
        ("for n = {'eps', 'mean'}, eval([n{1} ' = [1 7];']); end; y = [eps mean(2) twice([1 2])];", [1, 7, 7, 3]),
        ("eval(['rm' 'se = [3 4];']); y = [rmse(2) rmse];", [4, 3, 4]),
        ("eval(['ma' 'x = [3 4];']); y = [max(end) max(1)];", [4, 3]),
        ("put('loss', 1:3); put('sum', [8 9]); y = [loss(3) sum(2)];", [3, 9]),
        ("run(sprintf('part%d', 1)); y = [training(2) std(1)];", [4, 5]),
        ("eval('twice = [7 8];'); y = twice(2); clear twice; y(2) = twice(2);", [8, 4]),
        ("eval('mean = [4 5];'); f = @(k) mean(k); y = [f(1) f(2)];", [4, 5]),
        # The names might have become variables, but did not.
        (
            "eval('x = 1:9;'); names = {'min', 'mean', 'exist', 'tic', 'containers'}; tic; m = containers.Map(1, 2);"
            "f = @(v) mean(v); [~, k] = min([3 1]); y = [x(min(end, 5)) f([2 4]) k exist('x') m(1)];",
            [5, 3, 2, 1, 2],
        ),
    ],
)
def test_a_variable_hides_the_function_of_its_name(run_files, tmp_path, source, expected):
    save(tmp_path / "d1.mat", predict=np.array([[5.0, 6]]), eps=0.5, max=np.array([[7.0, 8]]))
    assert run_files(source, **FILES)["y"].tolist() == [expected]


def test_other_calls_stay_plain_after_an_unknown_load(tmp_path):
    (tmp_path / "lab.m").write_text("load(sprintf('d%d', 1)); y = rmse(a, b) + max(a);")
    assert "globals()" not in port(tmp_path / "lab.m").source.splitlines()[-1]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("q = @(x) fprintf('a'); q(1), n = q(1); c = {q}; c{1}(2), feval(q, 1), fprintf('%d', n)", "aaaa1"),
        ("cellfun(@(x) fprintf('%d', x), {1, 2}), fprintf('|%d', arrayfun(@(x) fprintf('%d', x), 33))", "1233|2"),
        ("q = @fprintf; feval(q, 'a'), w = @(x) q(x); w('b')", "ab"),
        ("f = @(x) asked(x); f(1), y = f(1); g = @asked; g(1)", "010"),
    ],
)
def test_a_statement_asks_a_handle_for_no_output(run_files, capsys, source, printed):
    run_files(source, **FILES)
    assert capsys.readouterr().out == printed


def test_inputname_and_nargoutchk(run_files):
    names = "function varargout = names(a, b)\nnargoutchk(1, 2); varargout = {inputname(1), inputname(2), 3};"
    found = run_files("x = 1; [a, b] = names(x, x + 1);", names=names)
    assert (found["a"], found["b"]) == ("x", "")
    with pytest.raises(RunError, match="Too many output arguments"):
        run_files("[a, b, c] = names(1, 2);")
    with pytest.raises(RunError, match="not by a handle"):
        run_files("f = @names; a = f(1, 2);")


def test_outputs_are_checked_at_each_return(run_files):
    checked = """function [y, z] = checked(x)
        arguments (Output)
            y (1,1) single {mustBeNonzero}
            z (:,1)
        end
        y = x; if x < 1, return, end
        z = [1 2];
    end"""
    found = run_files("a = class(checked(-1)); [~, z] = checked(3);", checked=checked)
    assert (found["a"], found["z"].shape) == ("single", (2, 1))
    with pytest.raises(RunError, match="nonzero|not be zero"):
        run_files("y = checked(0);")


def test_saving_everything_leaves_out_what_no_file_holds(run_files):
    with pytest.warns(ToolboxWarning, match="p is left out, because a value of class inputParser"):
        assert run_files("p = inputParser; x = 1; save w; clear; load w") == {"x": 1}
    with pytest.raises(RunError, match="inputParser"):
        run_files("p = inputParser; save w p")


def test_objects_and_their_properties(run_files):
    found = run_files(
        """net = newlin([0 1], 1); m = containers.Map(); s.a = 1;
        objects = [isobject(net) isobject(m) isobject(s) isobject(@sin)];
        has = [isprop(net, 'IW') isprop(m, 'Count') isprop(net, 'none') isprop(m, 'keys') isprop(s, 'a')];"""
    )
    assert (found["objects"].tolist(), found["has"].tolist()) == ([[1, 1, 0, 0]], [[1, 1, 0, 0, 0]])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("", "Item__ Price_Unit x1stOrder Contact"),
        (", 'ReplacementStyle', 'hex'", "Item_0x23 Price0x2FUnit x1stOrder Contact"),
        (", 'ReplacementStyle', 'delete', 'Prefix', 'id_'", "Item_ PriceUnit id_1stOrder Contact"),
    ],
)
def test_valid_names(run_files, options, expected):
    texts = "{'Item_#', 'Price/Unit', '1st order', 'Contact'}"
    found = run_files(f"[n, changed] = matlab.lang.makeValidName({texts}{options}); n = strjoin(n);")
    assert (found["n"], found["changed"].tolist()) == (expected, [[1, 1, 1, 0]])


def test_texts_are_compared_in_any_dimensions(run_files):
    assert run_files("y = strcmp(cat(3, {'a', 'b'}, {'b', 'c'}), 'b');")["y"].tolist() == [[[0, 1], [1, 0]]]


def test_a_package_folder_gets_one_line(run_files, tmp_path):
    (tmp_path / "+tools").mkdir()
    with pytest.raises(RunError, match=r"\+tools is a package folder"):
        run_files("y = tools.f(1);")


def test_files_are_called_from_the_folder_that_cd_entered(run_files, tmp_path):
    for folder, number in (("a", 1), ("b", 2)):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "main.m").write_text(f"y(end + 1) = {number};")
        (tmp_path / folder / "rmse.m").write_text(f"function e = rmse(a, b)\ne = {10 * number};")
    (tmp_path / "b" / "setup.m").write_text("addpath(pwd)")
    found = run_files("y = rmse(1, 4); for d = 'ab', cd(d); main; y(end + 1) = rmse(1, 4); cd ..; end")
    assert found["y"].tolist() == [[3, 1, 10, 2, 20]]
    save(tmp_path / "a" / "d1.mat", main=np.array([[5.0, 6]]))
    assert run_files("cd a; load(sprintf('d%d', 1)); y = main(2) + sum(main);")["y"] == 17
    assert run_files("run b/setup.m; f = @rmse; y = f(1, 4);")["y"] == 20


def test_an_arguments_block_on_one_line_with_ignored_arguments(run_files):
    third = "function y = third(~, ~, c)\narguments, ~; ~; c (1,2) double = 3; end\ny = c;\nend"
    assert run_files("y = third(1, 2);", third=third)["y"].tolist() == [[3, 3]]


def test_the_rest_of_the_matlab_package_gets_one_line(run_files):
    with pytest.raises(RunError, match="package matlab, only .* not desktop"):
        run_files("f = matlab.desktop.editor.getActiveFilename;")


@pytest.mark.parametrize("file", ["d.csv", "d.xlsx"])
def test_a_variable_for_each_column_hides_a_function(run_files, file):
    run_files(f"writetable(table([1; 4], [2; 5], 'VariableNames', {{'year', 'std'}}), '{file}');")
    spread = """function spread(T)
        for name = T.Properties.VariableNames, assignin('base', name{1}, T.(name{1})); end"""
    found = run_files(f"spread(readtable('{file}')); y = [year(2); std(1:2)];", spread=spread)
    assert found["y"].tolist() == [[4], [2], [5]]
    own = "function s = spread(x)\ns = std(x);"
    each = "for n = T.Properties.VariableNames, eval([n{1} ' = T.(n{1});']); end"
    assert run_files(f"T = readtable('{file}'); {each}; y = std(2) + spread(1:3);", spread=own)["y"] == 6


def test_a_handle_to_a_class_gets_one_line(run_files):
    with pytest.raises(RunError, match="classdef"):
        run_files("f = @model;", model="classdef model\nend")


def test_a_name_that_nothing_foretold_gets_a_clear_error(run_files):
    with pytest.raises(RunError, match="If eval made a variable with that function's name"):
        run_files("eval(sprintf('log%d = [5 6];', 10)); y = log10([1 2]);")
