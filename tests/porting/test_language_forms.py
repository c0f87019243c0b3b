"""Ports of the language's own constructs, made with one data file and run with another.

The expected values are worked out by hand, from MATLAB's rules.
"""

import re

import numpy as np
import pytest

from nntoolbox import save
from nntoolbox.porting import port
from nntoolbox.porting.report import emulated_lines

MET, OTHER = [1, 2, 3, 9], [7, 2, 8, 1]
START = "r = load('data.txt'); other = r(1) > 5; A = [1 2; 3 4];\n"
FUNCTIONS = """
function z = total(x), z = sum(x); end
function z = shifted(x, by), if nargin < 2, by = 10; end, z = x + by; end
function [z, twice] = counted(x), z = x + nargout; if nargout > 1, twice = 2 * x; end, end
function add_to_tally(x), global tally; tally = tally + x; end
function z = cleared_first(), global marks; marks(1) = 0; z = 0; end
function s = renewed(s, x), s.x = x; end
function p = windows(x, d), for k = 1:4 - d, p(:, k) = x(k:k + d - 1); end, end
function z = only_if_small(x), if x < 5, z = x; end, end
function z = chosen(is_whole, x), if is_whole, z = x; else, z = 0; end, end
"""
# Each sets y, and maps to its value for the other data.
PLAIN = {
    "f = @(x, z) x.^2 + z; y = f(r, 1);": [50, 5, 65, 2],
    "a = 2; f = @(x) a * x; a = 3; y = f(r(1)) + a;": 17,
    "a = r + 0; f = @(x) x + a; a(1) = 0; y = f(1);": [8, 3, 9, 2],
    "y = [shifted(r(1)), shifted(r(1), 1)];": [17, 8],
    "a = counted(r(1)); [b, v] = counted(r(1)); y = [a b v];": [8, 9, 14],
    "for k = 1:4, t(k).x = 2 * r(k); end; y = [t(3).x, numel(t)];": [16, 4],
    "t.inner.x = r(1); t.inner.z = 1; b = t; b.inner.x = 0; y = t.inner.x + b.inner.z;": 8,
    "t.x = 1; b = renewed(t, r(1)); y = [t.x b.x];": [1, 7],
    "for k = 1:2, y(k, :) = [k r(k)]; end": [[1, 7], [2, 2]],
    "y = []; for k = 1:3, y = [y; k r(k)]; end": [[1, 7], [2, 2], [3, 8]],
    "for k = 1:4, if r(k) > 5, y(k) = 1; else, y(k) = -1; end, end": [1, -1, 1, -1],
    "y = windows(r, 2 + other);": [7, 2, 8],
    "n = 2 + other; for j = 1:2, for k = 1:n, y(j, 2 * k) = k; end, end; y = size(y);": [2, 6],
    "y = A + r(1); y(y > 9) = 0;": [[8, 9], [0, 0]],
    "y = 0; for k = 1:length(r), v = r(k); y = y + k * v; end": 39,
    "y = 0; for k = 1:size(A, 2), v = A(:, k); b = r(k); y = y + sum(v) * b; end": 40,
    "t.x = r; t.z = r / 2; t.x = max(t.x - t.z, 1); a = t.x > 3; t.x(a) = -t.x(a); y = t.x;": [-3.5, 1, -4, 1],
    "t.x = 1; b = repmat(t, 2, 1); b(1).x = r(1); y = [b(1).x b(2).x t.x];": [7, 1, 1],
    "if other, a = 1; end; y = exist('a', 'var'); clear a; y = y + exist('a');": 1,
    "t.x = r; t.x(end) = r(1); t.x(1, end - 1) = 0; y = t.x;": [7, 2, 0, 7],
    "only_if_small(r(1)); y = 1;": 1,
    "for k = 1:4, if r(k) > 5, break, end, end; y = k + r(k);": 8,
}
GROWING = {
    "for k = 1:4, if r(k) > 2, y(k) = r(k); end, end": [7, 0, 8],
    "for k = 1:4, if r(k) < 4, y(k) = r(k); end, end": [0, 2, 0, 1],
    "y = []; for k = 1:3, if r(k) > 5, continue, end, y(k) = k; end": [0, 2],
    "n = 0; for k = 1:4, if r(k) < 4, n = n + 1; y(n, :) = [k r(k)]; end, end": [[2, 2], [4, 1]],
    "n = 0; for k = 1:4, if r(k) < 4, n = n + 1; t(n).x = k; end, end; y = numel(t);": 2,
    "n = 0; for k = 1:4, if r(k) > 5, n = n + 1; y(n) = k; end, end": [1, 3],
    "y = []; for k = 1:4, if r(k) > 5, y = [y; k r(k)]; end, end": [[1, 7], [3, 8]],
    "y = []; for k = 1:2, if other, y(end + 1, :) = [k 0]; end, end": [[1, 0], [2, 0]],
    "for k = 1:r(1), y(k) = k; end": [1, 2, 3, 4, 5, 6, 7],
    "for k = 1:4, y(r(k)) = k; end": [4, 2, 0, 0, 0, 0, 1, 3],
    "for j = 1:2, clear v; for k = 1:3 - j, v(k) = k; end; y(j) = sum(v); end": [3, 1],
    "for k = 1:2, v(k) = r(k); y(k) = 0; if other, y(k) = mean(v); end, end": [7, 4.5],
    "y = 5; if other, y(2) = 3; end": [5, 3],
    "y = r; if other, y(2, :) = 1:4; end": [[7, 2, 8, 1], [1, 2, 3, 4]],
    "t = cell(1, 2); if ~other, t{1} = r; end; t{2} = r; y = [numel(t{1}), t{1}, isempty(t{1})];": [0, 1],
    "t = {1, 2}; if other, t{3} = 2; end; y = numel(t);": 3,
}
SHARING = {
    "a = r + 0; t = cell(1, 2); t{1} = a; t{2} = a; if other, t{1}(1) = 0; end; y = [a(1) t{2}(1)];": [7, 7],
    "y = A + 0; f = @(x) x; b = f(y); b(1) = b(1) + other;": [[1, 2], [3, 4]],
    "y = A + 0; for v = y, v(1) = v(1) + other; end": [[1, 2], [3, 4]],
    "a = r + 0; y = 0; for v = a, a(4) = a(4) + other; y = y + v; end": 18,
    "global marks; marks = r + 0; y = marks + cleared_first();": [7, 2, 8, 1],
    "v = []; for k = 1:1 + other, v = [v r(k)]; if k == 1, f = @() sum(v); end, end; y = f();": 7,
    "a = r * 1i; y = 0; if other, y = imag(a(end - 1)); end": 8,
    "t = {uint8(200)}; t{1} = t{1} + r(1); y = t{1} + 100;": 255,
    "global tally; tally = 1; add_to_tally(r(1)); a = tally; add_to_tally(1); y = [a tally];": [8, 9],
}
OTHER_FORMS = {
    "if other, a = A; else, a = r; end; y = size(a);": [2, 2],
    "if other, a = r; else, a = 0; end; y = sum(a);": 18,
    "a = 1; if other, a = []; end; y = isempty(a);": 1,
    "f = @(x) sum(x); y = f(r); if other, y = f(A); end": [4, 6],
    "y = total(r); if other, y = total(A); end": [4, 6],
    "y = 2 * chosen(other, r);": [14, 4, 16, 2],
    "n = 2; if other, n = 2.5; end; y = n; for k = 1:n, end": 2.5,
    "n = (r(1) + 3) / 4; y = n; for k = 1:n, end": 2.5,
    "if ~other, a(2) = 1; end; y = exist('a', 'var');": 0,
    "t = {[1 2 3], [4 5]}; if other, t{1}(2) = 0.5; end; y = t{1};": [1, 0.5, 3],
    "for k = 1:2, v(k) = r(k) / (1 + other); end; y = v(1) + r(v(2));": 10.5,
    "v = [1 2]; if other, v(1) = 0.5; end; y = v(1) + r(v(2));": 2.5,
    "t = {r, 1}; if other, t{1}(end) = 0; end; y = t{1};": [7, 2, 8, 0],
    "y = [1 2]; for k = 1:70, y = y * (1 + other); end": [2.0**70, 2.0**71],
}


def ported_and_checked(cases, folder):
    numbered = [re.sub(r"\b([abfntvy])\b", rf"\g<1>{k}", statement) for k, statement in enumerate(cases)]
    script = folder / "lab.m"
    script.write_text(START + "\n".join(numbered) + FUNCTIONS)
    np.savetxt(folder / "data.txt", [MET])
    made = port(script)
    assert made.report.is_checked
    np.savetxt(folder / "data.txt", [OTHER])
    found = {}
    exec(made.source, found)
    for k, (statement, expected) in enumerate(cases.items()):
        assert np.squeeze(found[f"y{k}"]).tolist() == expected, statement
    return made


def test_functions_structs_and_growing_matrices_are_plain(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert not emulated_lines(ported_and_checked(PLAIN, tmp_path).source)


@pytest.mark.parametrize("cases", [GROWING, SHARING | OTHER_FORMS], ids=["growing", "sharing and forms"])
def test_a_port_is_right_where_other_data_take_another_way(cases, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ported_and_checked(cases, tmp_path)


def test_idioms(tmp_path):
    (tmp_path / "lab.m").write_text("""
        P = rand(2, 5); T = exp(rand(1, 5)); s = 0; rounded = round(T); halves = round([5 7] / 3);
        for k = 1:size(P, 2), p = P(:, k); t = T(k); s = s + k * sum(p) * t; end
        a.v = rand(1, 3); a.w = rand(1, 3); a.v = 0.5 * a.v + rand(1, 3) .* (a.w - a.v);
        z = f(1); for j = 1:numel(T), t = T(j); s = s + t; end
        function y = f(a, b), if nargin < 2, b = 3; end; y = a + b; end""")
    lines = [line.strip() for line in port(tmp_path / "lab.m").source.splitlines()]
    assert "for k, (p, t) in enumerate(zip(P.T, T)):" in lines
    assert "a.v = 0.5 * a.v + rand(1, 3) * (a.w - a.v)" in lines
    assert "for t in T:" in lines
    assert "rounded = np.round(T)" in lines
    assert "if b is None:" in lines
    assert not any(line.startswith(("nargin", "halves = np.round")) for line in lines)


def test_handles_maps_and_called_scripts(tmp_path, capsys):
    (tmp_path / "prepare.m").write_text("b = twice(2);\nfunction y = twice(x), y = 2 * x; end")
    (tmp_path / "lab.m").write_text("""
        prepare
        h = @() fprintf('%d\\n', b); h(); fprintf('%d\\n', length('abc'));
        m = containers.Map('a', 1); m('b') = 2; t = m('b') + 1; m.remove('a'); n = double(m.Count);
        a = [1 2]; c = @(x) cost(x, a); x = fminsearch(c, [0 0]); z = fminsearch(@bowl, [3 4]);
        function e = cost(x, a), d = x - a; e = sum(d.^2); end
        function e = bowl(x), e = x(1)^2 + (x(2) - 2)^2; end""")
    made = port(tmp_path / "lab.m")
    assert (made.report.is_checked, made.report.retries) == (True, ())
    assert {"y = 2 * x", "d = x - a", "e = x[0] ** 2 + (x[1] - 2) ** 2"} <= {*map(str.strip, made.source.splitlines())}
    exec(made.source, found := {})
    assert capsys.readouterr().out.split() == ["4", "3"]
    assert (found["t"], found["n"]) == (3, 1)
    assert np.allclose([found["x"], found["z"]], [[1, 2], [0, 2]], atol=1e-3)


def test_only_what_is_reached_by_name_is_held_in_exact_form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lab.m").write_text("""
        global G; G = [1 2]; r = load('data.txt'); v = [1; 2; 3]; w = r(2:end);
        for k = 1:2, eval(['x' num2str(k) ' = v * k;']); end
        y = x2(3) + w(1); bump; m = [5; 6];
        if r(1) > 5, load kept m; end
        w_q = [1; 2; 3]; q = 'q'; if r(1) > 5, rows = eval(['size(w_' q ', 1)']); end
        z = [size(m), G];
        function bump, global G; persistent calls; G(2) = 9; end""")
    np.savetxt("data.txt", [MET])
    made = port("lab.m")
    assert made.report.is_checked
    assert "w = r[1:]" in made.source
    np.savetxt("data.txt", [OTHER])
    save("kept.mat", m=np.eye(3))
    exec(made.source, found := {})
    assert (found["y"], found["z"].tolist(), found["rows"]) == (8, [3, 3, 1, 9], 3)


def test_one_target_in_brackets_takes_several_values(tmp_path):
    (tmp_path / "lab.m").write_text("x = cell(2, 2); [x{:, 1}] = deal(4, 5); disp([x{:}] * 2)")
    assert port(tmp_path / "lab.m").report.is_checked
