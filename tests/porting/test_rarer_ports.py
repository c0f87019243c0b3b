"""Ports of rarer idioms, run alone and compared with values worked out by hand."""

import runpy
from pathlib import Path

import numpy as np
import pytest

from nntoolbox import getwb, newrb, rand, randn, rng
from nntoolbox.porting import port
from nntoolbox.translator import run


def plain_port(folder, script):
    (folder / "lab.m").write_text(script)
    made = port(folder / "lab.m")
    assert (made.report.is_checked, made.report.emulated) == (True, 0)
    (folder / "lab.py").write_text(made.source)
    return str(folder / "lab.py")


def test_optional_arguments_the_imaginary_unit_and_gathered_values(tmp_path):
    script = """
    changes = 0;
    for n = 1:3, if j ~= 1, changes = changes + 1; end, j = 1; end
    x = zeros(3, 2); for k = 1:size(x), x(k, 1) = k; end
    scaled = [scale(3) scale(3, 5)];
    c = {[1; 2], [3; 4]}; joined = [c{:}];
    for k = 1:3, s(k).w = 2 * k; end
    weights = [s.w];
    big = 1; for k = 1:25, big = big * k; end
    is_rounded = big - 1 == big;
    function y = scale(u, by)
    if ~exist('by', 'var'), by = 2; end
    y = u * by;
    end
    """
    found = runpy.run_path(plain_port(tmp_path, script))
    expected = {"changes": 1, "x": [[1, 0], [2, 0], [3, 0]], "scaled": [6, 15], "joined": [[1, 3], [2, 4]]}
    expected |= {"weights": [2, 4, 6], "is_rounded": True}
    assert {name: np.asarray(found[name]).tolist() for name in expected} == expected


def test_a_selection_of_one_row_stops_where_other_data_give_two(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.txt").write_text("1 2\n3 4\n5 6\n")
    ported = plain_port(tmp_path, "X = load('x.txt'); S = X(X(:, 1) > 4, :);")
    assert runpy.run_path(ported)["S"].tolist() == [5, 6]
    (tmp_path / "x.txt").write_text("1 2\n7 4\n5 6\n")
    with pytest.raises(ValueError, match="squeeze"):
        runpy.run_path(ported)


@pytest.mark.parametrize("rows", ["X(1:n, :)", "ones(n, 2)", "rand(n, 2)"])
def test_a_count_of_one_row_stops_where_other_data_give_two(rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.txt").write_text("1 2\n3 4\n")
    ported = plain_port(tmp_path, f"X = load('x.txt'); n = X(1); S = {rows}; total = sum(S);")
    (tmp_path / "x.txt").write_text("2 2\n3 4\n")
    with pytest.raises(ValueError, match="squeeze"):
        runpy.run_path(ported)


def test_a_function_takes_a_number_for_a_vector_and_hands_its_own_array_over(tmp_path):
    script = """
    sizes = 3; net = sized(sizes); x = [1 2]; y = marked(x); y(2) = 7;
    function net = sized(sizes)
    if length(sizes) == 1, net = fitnet(sizes(1)); elseif length(sizes) == 2, net = fitnet([sizes(1) sizes(2)]); end
    net.trainParam.epochs = 5;
    end
    function ret = marked(x)
    x(1) = 0; ret = x;
    end
    """
    source = Path(plain_port(tmp_path, script)).read_text()
    assert "ret = x\n" in source
    exec(source.replace("sizes = 3", "sizes = [4, 5]"), found := {})
    assert [found["net"].layers[k].size for k in (0, 1)] == [4, 5]
    assert (found["x"].tolist(), found["y"].tolist()) == ([1, 2], [0, 7])


def test_ranges_and_flags_hold_for_other_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.txt").write_text("2\n")
    script = """
    x = load('x.txt');
    step = 1; if x > 2, step = -1; end
    turns = 0; for k = 2:step:1, turns = turns + 1; end
    a = 1 + x/2; r = a:4; fine = 0:0.5:x/2.5;
    t.flag = x > 1; twice = t.flag + t.flag;
    """
    ported = plain_port(tmp_path, script)
    (tmp_path / "x.txt").write_text("3\n")
    found = runpy.run_path(ported)
    assert (found["turns"], found["r"].tolist(), found["twice"]) == (2, [2.5, 3.5], 2)
    (tmp_path / "x.txt").write_text("2.5\n")
    found = runpy.run_path(ported)
    assert (found["r"].tolist(), found["fine"].tolist()) == ([2.25, 3.25], [0, 0.5, 1])


def test_a_handle_that_stays_a_number_is_the_number_of_the_script(tmp_path):
    (tmp_path / "lab.m").write_text("a = plot(1:3); hold on; [C, h] = contour([1 2; 3 4], [2 3]);")
    made = port(tmp_path / "lab.m")
    (tmp_path / "lab.py").write_text(made.source.replace("plt.show()", ""))
    assert made.report.is_checked
    assert float(runpy.run_path(str(tmp_path / "lab.py"))["h"]) == float(run(tmp_path / "lab.m")["h"])


def test_an_array_has_room_for_the_turns_that_were_cut(tmp_path):
    script = "v = zeros(1, 2000); for k = 1:3000, s(2 * k) = k; v(k) = k; e = sum(sum(sin(k * ones(500)))); end"
    (tmp_path / "lab.m").write_text(script)
    made = port(tmp_path / "lab.m", time_limit=5)
    assert made.report.is_checked and made.report.note
    exec(made.source.replace("500", "1"), found := {})
    assert (len(found["s"]), found["s"][-1], len(found["v"])) == (6000, 3000, 3000)


def test_a_loop_that_was_stopped_in_its_first_turn_allows_for_the_next(tmp_path):
    script = """
    moment = 0; G = [1 2; 3 4];
    for epoch = [1 2]
        moment = 0.5 * moment + G;
        for k = 1:2, y(k) = epoch * k; end
        input('Go on?', 's');
    end
    """
    (tmp_path / "lab.m").write_text(script)
    made = port(tmp_path / "lab.m")
    assert made.report.is_checked
    exec("\n".join(line for line in made.source.splitlines() if "Go on" not in line), found := {})
    assert (found["moment"].tolist(), np.ravel(found["y"]).tolist()) == ([[1.5, 3], [4.5, 6]], [2, 4])


def test_a_design_does_not_depend_on_the_order_in_memory():
    P = np.random.default_rng(0).random((13, 60))
    T = np.sin(P[:2])
    weights = [getwb(newrb(order(P), order(T), 1e-3)) for order in (np.ascontiguousarray, np.asfortranarray)]
    assert np.array_equal(*weights)


def test_a_script_reads_as_it_was_typed_and_shows_its_figures_when_it_returns(tmp_path):
    script = """
    letter = [0 1 0 ...
              1 1 1]';
    functions = {'tansig', 'purelin'}; net = newff([0 1], [2 1], functions);
    heading = {'Test set'; ['Size ' num2str(numel(letter))]};
    for k = 1:3

        plot(letter); title(heading); drawnow
    end
    if k == 3, return, end
    disp('never')
    """
    source = Path(plain_port(tmp_path, script)).read_text()
    assert "letter = np.array([\n    0, 1, 0,\n    1, 1, 1,\n])\n" in source
    assert 'functions = ["tansig", "purelin"]\n' in source
    assert 'plt.title("\\n".join(heading))\n' in source
    assert ":\n\n" not in source
    assert "    plt.show()\n    raise SystemExit\n" in source


def test_care_that_did_not_help_is_taken_back(tmp_path):
    """The fault shows in what is printed, but lies in the last bit of the loop's values."""
    (tmp_path / "lab.m").write_text("for s = linspace(0.7, 9.3, 8)\nfprintf('%g\\n', mod(s * 2^52, 64));\nend")
    report = port(tmp_path / "lab.m").report
    assert report.retries[0].startswith("lab.m:2")
    assert (report.is_checked, report.emulated) == (True, 0)


def test_random_vectors_have_matlab_s_numbers():
    rng(0)
    assert rand(size=3).round(4).tolist() == [0.8147, 0.9058, 0.127]
    rng(0)
    assert randn(size=2).round(4).tolist() == [0.5377, 1.8339]
    with pytest.raises(TypeError, match="given alone"):
        rand(2, size=3)


def test_all_the_cells_are_joined_by_name_as_by_brackets(tmp_path):
    script = "c = {[1; 2], [3; 4]}; a = cat(2, c{:}); b = horzcat(c{:}); d = {[1 2]; [3 4]}; e = vertcat(d{:});"
    script += "f = cat(1, c{:});"
    found = runpy.run_path(plain_port(tmp_path, script))
    assert [found[name].tolist() for name in "abe"] == [[[1, 3], [2, 4]], [[1, 3], [2, 4]], [[1, 2], [3, 4]]]
    assert found["f"].tolist() == [1, 2, 3, 4]


@pytest.mark.parametrize("ending", ["quit", "exit;  % done", "return\n% the end"])
def test_an_exit_at_the_very_end_goes_away(tmp_path, ending):
    assert runpy.run_path(plain_port(tmp_path, f"x = 3; plot(1:x);\n{ending}\n"))["x"] == 3


@pytest.mark.parametrize(("step", "end"), [(0.01, 3.5), (0.025, 2.8), (0.1, 0.7)])
def test_a_range_that_keeps_every_bit_holds_for_another_step(tmp_path, step, end):
    script = f"h = {step}; x = 0:h:{end}; net = fitnet(3); net.trainParam.epochs = 5; net = train(net, x, x);"
    ported = Path(plain_port(tmp_path, script))
    assert "both ends" in ported.read_text()
    ported.write_text(ported.read_text().replace(f"h = {step}", "h = 0.03"))
    assert runpy.run_path(str(ported))["x"] == pytest.approx(0.03 * np.arange(end // 0.03 + 1), abs=1e-12)


def test_a_function_adapts_to_the_width_of_its_rows_though_one_branch_did_not_run(tmp_path):
    script = """
    A = rows(3, 2, 1);
    function B = rows(n, d, way)
    if way, for i = 1:n, B(i, :) = i * ones(1, d); end
    else, for i = 1:n, B(i, :) = -i * ones(1, d); end
    end
    end
    """
    (tmp_path / "lab.m").write_text(script)
    exec(port(tmp_path / "lab.m").source, found := {})
    assert found["rows"](2, 3, 1).tolist() == [[1, 1, 1], [2, 2, 2]]
    assert found["rows"](2, 3, 0).tolist() == [[-1, -1, -1], [-2, -2, -2]]


def test_a_comment_after_an_end_stays_below_its_block(tmp_path):
    script = "%%%% sums %%%%\ns = 0;\nfor k = 1:3 % first\n  s = s + k;\nend % last\nif s, s = 1; end % one\n"
    source = Path(plain_port(tmp_path, script)).read_text()
    assert "#### sums ####\ns = 0\nfor k in range(1, 4):  # first\n    s += k\n# last\nif s:  # one\n" in source


def test_the_rest_of_some_indices_count_from_zero_too(tmp_path):
    script = "x = [5 6 7 8]; a = find(x > 6); b = setdiff(1:4, a); y = x(a) + x(b); G = meshgrid(y);"
    ported = plain_port(tmp_path, script)
    assert "np.setdiff1d(np.arange(4), a)\n" in Path(ported).read_text()
    assert runpy.run_path(ported)["G"].tolist() == [[12, 14], [12, 14]]


def edited_port(folder, script, old, new):
    (folder / "lab.m").write_text(script)
    source = port(folder / "lab.m").source
    assert old in source
    exec(source.replace(old, new), found := {})
    return found


def test_one_cell_does_not_tell_which_way_more_are_joined(tmp_path):
    script = "n = 1; c = cell(1, n); for k = 1:n, c{k} = [k 2; 3 4]; end, A = vertcat(c{:});"
    assert edited_port(tmp_path, script, "n = 1", "n = 2")["A"].tolist() == [[1, 2], [3, 4], [2, 2], [3, 4]]


def test_a_range_that_keeps_every_bit_holds_for_other_ends(tmp_path):
    script = "h = 0.1; T = 1; u = 0:h:T; n = sum(u == 0.6);"
    assert edited_port(tmp_path, script, "T = 1", "T = 0.7")["u"][-1] == 0.7
    with pytest.raises(IndexError):
        edited_port(tmp_path, script, "T = 1", "T = -0.05")


def test_a_branch_that_did_not_run_may_fill_a_row_with_one_element(tmp_path):
    script = """
    lim = 10; B = f([1 2 3; 8 5 6], lim);
    function A = f(X, lim)
    A = [];
    for k = 1:size(X, 1), if X(k, 1) > lim, A(k, :) = X(k, 1:1); else, A(k, :) = 2 * X(k, :); end, end
    end
    """
    assert edited_port(tmp_path, script, "lim = 10", "lim = 4")["B"].tolist() == [[2, 4, 6], [8, 8, 8]]
