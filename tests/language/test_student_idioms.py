"""Struct arrays, lists of values, anonymous functions and errors. Expected values are GNU Octave 7.3's."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from nntoolbox.translator import RunError, run


@pytest.mark.parametrize(
    "source",
    [
        # An empty struct array has fields, and all elements have theirs in one order.
        "s = struct('a', {}, 'b', {}); t = s'; ok = isequal(fieldnames(t), {'a'; 'b'}) && isfield(s, 'a');",
        "s = struct('a', {}, 'b', {}); t = s; t(1).b = 3; ok = isempty(t.a) && isempty(s);",
        "s = struct('a', {1, 2}); s(1:2) = []; s(end+1).b = 2; ok = isequal(fieldnames(s), {'a'; 'b'});",
        "ok = isequal(fieldnames(rmfield(struct('a', {}, 'b', {}), 'a')), {'b'});",
        "s = [struct('x', 1, 'y', 2), struct('y', 3, 'x', 4)]; ok = isequal(struct2cell(s(2)), {4; 3});",
        "s = struct('x', 1, 'y', 2); s(2) = struct('y', 3, 'x', 4); ok = isequal(struct2cell(s(2)), {4; 3});",
        "s = struct('b', 1, 'a', 2); "
        "ok = isequal(struct2cell(orderfields(s)), struct2cell(orderfields(s, [2 1])), {2; 1});",
        # A field of a struct array is a list of values.
        "p = repmat(struct('x', [1 2]), 2, 1); ok = isequal(vertcat(p.x), cat(1, p.x), [1 2; 1 2]);",
        "s = struct('a', {1, 2, 3}); ok = isequal(vertcat(s([s.a] > 1).a), [2; 3]);",
        "p = repmat(struct('x', 1), 1, 2); p(2).x = 5; ok = strcmp(sprintf('%d', p.x), '15');",
        "s = struct('a', {1, 2, 3}); t = s; [s(2:3).a] = deal(7, 8); [t.a] = deal(0); "
        "ok = isequal([s.a t.a], [1 7 8 0 0 0]);",
        "s = struct('a', {1, 2}); c = {4, 5}; [s.b] = c{:}; ok = isequal([s.b], [4 5]);",
        "[c{1:2}] = size(ones(2, 3)); [d{1:1}] = sin(0); ok = isequal([c d], {2, 3, 0});",
        "[m, k] = f([3 9]); ok = m == 9 && k == 2;\nfunction varargout = f(x), [varargout{1:nargout}] = max(x); end",
        "[s(1:3).a] = deal(0); [s([1 3]).b] = deal(4, 5); ok = isequal([s.a s.b], [0 0 0 4 5]);",
        "q.a = 1; [q.c{1:2, 1:2}] = deal(1, 2, 3, 4); ok = isequal(q.c, {1 3; 2 4});",
        "net = newlin([0 1], 1); save n net; clear net; load n; ok = net(1) == 0; genFunction(net, 'mm.m');",
        "c = {struct('a', {1, 2})}; [c{1}.a] = deal(7); ok = isequal([c{1}.a], [7 7]);",
        "n = fitnet(2); [n.layers{:}.transferFcn] = deal('logsig'); ok = n.layers{2}.transferFcn(1) == 'l';",
        "k = 1; [best(k), k] = max([1 5 9]); ok = isequal(best, 9) && k == 3;",
        # An anonymous function keeps the values that load and eval had given.
        "eval('a = 2;'); f = @(x) a*x; eval('a = 3;'); ok = f(1) == 2;",
        "W = [1 2]; save w W; clear; load w; f = @() W; W(1) = 9; ok = isequal(f(), [1 2]);",
        "ok = g() == 2;\nfunction y = g, eval('a = 2;'); f = @() a; eval('a = 5;'); y = f(); end",
        "f = @(x) [x 1 'a b']; g = str2func(func2str(f)); ok = isequal(g(2), f(2));",
        "ok = strcmp(g(@(x) x+1), '@(x)x+1');\nfunction t = g(f), t = func2str(f); end",
        "ok = strcmp(evalc('cellfun(@(s) disp(s), {''a''})'), sprintf('a\\n'));",
        "global g; f = @() set_g(4); f(); ok = g == 4;\nfunction set_g(x), global g; g = x; end",
        # A variable that eval makes hides a function.
        "eval('gamma = 0.5; i = 2;'); eval(['pi = ' num2str(3) ';']); ok = gamma*i*pi == 3;",
        "i = 2; input = [4 5]; gamma = 3; save w; clear; load w; ok = i*input(2)*gamma == 30;",
        "try, error('x'); catch e, ok = strcmp(getReport(e, 'basic'), 'x') && contains(getReport(e), 'line 1'); end",
        "ok = f(1) == 1;\nfunction y = f(a, b), y = eval('nargin'); end",
        # Operators that end a command are its word.
        "here = pwd; mkdir d\ncd d\ncd .. % back\naddpath .\nok = strcmp(here, pwd);",
        "pi +...\n1; ok = ans > 4;",
        "ok = int64(9007199254740993) - int64(9007199254740992) == 1 && int64(-9007199254740993) < -2^53;",
        "g = @size; h = @(p) g(p); [r, c] = h([1 2 3]); ok = c == 3;",
        # A double is compared with a single as a single.
        "x = single([0.1 0.2]); ok = find(x == 0.2) == 2 && ~(x(1) > 0.1) && double(x(1)) ~= 0.1;",
        "switch single(0.1), case 0.1, ok = true; otherwise, ok = false; end",
        "ok = isequal(cellfun('isclass', {1, 'a'}, 'char'), [0 1]) && cellfun('size', {ones(2, 3)}, 2) == 3;",
        "[m, k] = structfun(@max, struct('a', [1 5], 'b', [7 2])); ok = isequal([m k], [5 2; 7 1]);",
        "error(nargchk(1, 2, 1)); error(nargchk(1, 2, 2, 'struct')); ok = strncmp(nargchk(1, 2, 3), 'Too many', 8);",
        "try, f(); catch e, "
        "ok = strcmp(e.stack(1).name, 'f') && e.stack(1).line == 3; end\nfunction f\nerror('x'); end",
    ],
)
def test_it_holds(run_files, source):
    assert run_files(source)["ok"] == 1


def test_one_value_is_not_dealt_to_several_cells(run_files):
    with pytest.raises(RunError, match="takes 2 values"):
        run_files("[c{1:2}] = sin([1; 2]);")


def test_runs_in_threads_each_read_their_own_folder(tmp_path):
    scripts = [tmp_path / str(k) / "lab.m" for k in range(4)]
    for k, script in enumerate(scripts):
        script.parent.mkdir()
        script.with_name("d.txt").write_text(str(k))
        script.write_text("s = 0; for n = 1:100, s = s + load('d.txt'); end")
    with ThreadPoolExecutor(4) as pool:
        assert [variables["s"] for variables in pool.map(run, scripts)] == [0, 100, 200, 300]


def test_a_warning_from_under_errstate_points_at_the_script(run_files):
    with pytest.warns(UserWarning, match="singular") as seen:
        run_files("x = [1 1; 1 1] \\ [1; 2]; y = inv([1 1; 1 1]);")
    assert {warning.filename for warning in seen} == {"<port of lab.m>"}
