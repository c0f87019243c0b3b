"""Variables and functions are looked up in one way, whatever asks for them. Expected values follow MATLAB's manual."""

import multiprocessing
import runpy

import numpy as np
import pytest

from nntoolbox.translator import RunError, port, run


def holds(run_files, source, **files):
    return run_files(source, **files)["ok"] == 1


@pytest.mark.parametrize(
    "source",
    [
        # A global is a value too.
        "global W; W = [1 2]; ok = isequal(step(W), [1 0]);\n"
        "function d = step(old), global W; W(1) = 2; d = W - old; end",
        "global W; W = [1 2]; ok = isequal(W + step(), [1 2]);\nfunction d = step, global W; W(1) = 9; d = 0; end",
        "global W; W = [1 2]; f = @step; ok = f(W) == 1;\nfunction d = step(old), global W; W(1) = 9; d = old(1); end",
        "global W; W = [1 2]; ok = isequal([W, step()], [1 2 0]);\nfunction d = step, global W; W(1) = 9; d = 0; end",
        # load, save, exist, who, clear and eval see globals.
        "P = 1:3; save data P; clear; global P; load data; ok = n() == 3;\nfunction k = n, global P; k = numel(P); end",
        "global g; g = 7; save ws; S = load('ws'); ok = S.g == 7 && exist('g', 'var') && isequal(who('g*'), {'g'});",
        "global g; g = 7; ok = f() == 1;\nfunction y = f, global g; y = exist('g', 'var'); end",
        "global g; g = 7; ok = f() == 0;\nfunction y = f, y = exist('g', 'var'); end",
        "global g; g = 7; eval('g = g + 1;'); ok = g == 8 && f() == 8;\nfunction y = f, global g; y = eval('g'); end",
        "eval('global g'); g = 3; ok = f() == 3;\nfunction y = f, global g; y = g; end",
        "global g; g = 7; clear g; was = exist('g', 'var'); g = 1; global g; ok = ~was && g == 7;",
        "global g; g = 7; clear global; global g; ok = isempty(g);",
        "f(); clear all; global g; ok = isempty(g);\nfunction f, global g; g = 1; end",
        "g = 4; global g; ok = g == 4;",
        "global g; g = 1; clear; g = 2; ok = f() == 1;\nfunction y = f, global g; y = g; end",
        "global g; g = 1; ok = isequal(who('global'), {'g'});",
        # Persistent variables are not global ones.
        "f(); clear global; ok = f() == 2;\nfunction y = f, persistent n; n = sum([n 1]); y = n; end",
        "f(); ok = f() == 2;\nfunction y = f, persistent n; eval('n = sum([n 1]);'); y = n; end",
        # Local functions come before the library's, by name too.
        "name = 'tansig'; ok = feval(name, 1) == 7 && eval('tansig(1)') == 7;\nfunction y = tansig(x), y = 7; end",
        "f = str2func('own'); g = str2func('@(x) own(x) + 1'); ok = f(1) + g(1) == 15;\n"
        "function y = own(x), y = 7; end",
        "eval('[a, b] = own();'); h = eval('@own'); ok = b == 2 && h() == 1;\nfunction [a, b] = own, a = 1; b = 2; end",
        "ok = exist('own') == 2;\nfunction own, end",
        "ok = outer() == 7;\nfunction y = outer, y = feval(['in' 'ner']); end\nfunction y = inner, y = 7; end",
        # The last error outlasts its handler.
        "try, error('a:b', 'boom'); catch, end; [m, id] = lasterr; ok = strcmp(m, 'boom') && strcmp(id, 'a:b');",
        "eval('error(''boom'')', ''); ok = strcmp(lasterr, 'boom');",
        "try, x = [1 2]; x(3); catch e, ok = strcmp(e.identifier, 'MATLAB:badsubscript'); end",
        # A loop with no turns leaves its variable empty.
        "k = 5; for k = 1:0, end; ok = isempty(k);",
        "n = 0; for k = 1:n, end; ok = isempty(k) && exist('k', 'var');",
        "k = 2; for k = k:3, end; ok = k == 3;",
        "for c = {}, end; ok = isempty(c);",
    ],
)
def test_lookups(run_files, source):
    assert holds(run_files, source)


def test_a_file_has_one_set_of_globals_and_persistents_however_it_is_called(run_files):
    count = "function y = count\nglobal g\npersistent n\nn = sum([n g]); y = n;"
    source = (
        "global g; g = 1; name = 'count'; count; feval(name); a = eval(name); clear count; ok = a == 3 && count == 1;"
    )
    assert holds(run_files, source, count=count)


@pytest.mark.parametrize(
    ("statement", "expected"), [("G(2) = doubling(7)", "[2 7 6]"), ("G(doubling(1)) = 5", "[5 4 6]")]
)
def test_an_assignment_keeps_what_its_calls_did_to_a_global_variable(run_files, statement, expected):
    source = f"global G; G = [1 2 3]; {statement}; ok = isequal(G, {expected});"
    assert holds(run_files, source, doubling="function y = doubling(y)\nglobal G\nG = 2 * G;")


def test_a_file_that_the_script_writes_is_read_anew(run_files):
    source = (
        "for k = 1:2, f = fopen('made.m', 'w'); fprintf(f, 'function y = made\\ny = %d;', 10^k); fclose(f); "
        "y(k) = feval(['ma' 'de']); end; ok = isequal(y, [10 100]);"
    )
    assert holds(run_files, source)


def test_a_generated_function_is_not_the_one_left_by_an_earlier_run(run_files):
    source = "net = newlin([0 1], 1); net.IW{1} = 3; genFunction(net, 'line3'); ok = isequal(line3(2), 6);"
    assert holds(run_files, source, line3="function y = line3(x)\ny = 0;")


def test_functions_are_found_on_a_path_that_is_worked_out(run_files, tmp_path):
    (tmp_path / "a" / "b" / "c").mkdir(parents=True)
    (tmp_path / "a" / "b" / "c" / "deep.m").write_text("function y = deep\ny = 1;")
    assert holds(run_files, "addpath(fullfile(pwd, 'a', 'b', 'c')); ok = deep() == 1;")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("global g; g = 1;", "global g; ok = isempty(g);"),
        ("format long", "ok = numel(evalc('disp(pi)')) < 15;"),
        ("try, error('boom'); catch e, end", "ok = isempty(lasterr);"),
        ("rand(3);", "ok = abs(rand - 0.8147) < 1e-4;"),
        ("f = fopen('a.txt', 'w');", "ok = fopen('b.txt', 'w') == 3;"),
    ],
)
def test_two_runs_share_nothing(run_files, first, second):
    run_files(first, "first")
    assert holds(run_files, second)


def test_a_warning_turned_off_in_one_run_is_on_in_the_next(run_files):
    run_files("warning off; warning('quiet');", "first")
    with pytest.warns(UserWarning, match="loud"):
        run_files("warning('loud');")


def test_a_path_added_in_one_run_is_gone_in_the_next(run_files, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "d.txt").write_text("1 2")
    run_files("addpath('lib');", "first")
    with pytest.raises(RunError, match="d.txt"):
        run_files("x = load('d.txt');")


def first_draws(folder):
    return run(folder / "lab.m")["x"], runpy.run_path(str(folder / "lab.py"))["x"]


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_run_and_a_port_start_as_a_new_matlab_in_a_worker_too(tmp_path):
    (tmp_path / "lab.m").write_text("x = rand;")
    (tmp_path / "lab.py").write_text(port(tmp_path / "lab.m").source)
    with multiprocessing.Pool(1) as pool:
        assert np.allclose(pool.apply(first_draws, [tmp_path]), 0.8147, atol=1e-4)
