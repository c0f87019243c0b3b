"""A port is made from one data file, and must then agree with its script on another of the same size."""

import re

import numpy as np
import pytest

from nntoolbox import Cell
from nntoolbox.porting import port
from nntoolbox.porting.report import emulated_lines
from nntoolbox.translator import run

MET = [[1.2, 2.1, 3.3, 4.4], [5.1, 1.7, 2.2, 9.3], [2.6, 8.2, 7.1, 3.9]]
# Halves, negative numbers, a constant column, a falling row, and more elements over 9.
OTHER = [[12.5, 2.5, -0.5, -2.5], [12.5, -7, 9.5, 0.125], [12.5, 0.5, -3.5, 3.9]]
START = "A = load('data.txt'); r = A(1, :); s = A(2, :); c = A(:, 2); is_other = A(1, 1) > 10;\n"
# Each of these sets y, and maps to a piece of what it must read like.
VALUES = {
    "y = round(A);": "np.trunc(A + np.copysign(0.5, A))",
    "y = round(A(1, 4));": "",
    "y = round(abs(r));": "np.floor(np.abs(r) + 0.5)",
    "y = round(s, 2);": "",
    "rng(1); y = round(3 * rand(1, 4));": "np.round(3 * rand(size=4))",
    "n = 3 * ~is_other; y = numel(r(n:-1:1));": "",
    "n = 2 + is_other; y(2, 1:n) = 4; y(1, 1:n) = r(1:n);": "np.zeros((2, n))",
    "m = 2 + is_other; y = []; for a = 0:m-1, for b = 1:n, y(a+1, b) = a == b; end, end": "np.zeros((m, n))",
    "y(1, :) = r; for a = 1:m, for b = 1:length(r), y(a+1, b) = 2 * y(a, b); end, end": "np.zeros((m + 1, len(r)))",
    "picked = []; for a = 1:4, if r(a) > 2, picked = [picked a]; end, end; y = s(picked);": "picked.append(a)",
    "g = struct('rows', []); for a = 1:m, g.rows(a, :) = a * r; end; y = g.rows;": "np.vstack([g.rows",
    "g.sums = []; for a = 1:m, g.sums(a) = a + r(1); end; y = g.sums;": "np.append(g.sums",
    "for a = 1:2, y(:, :) = a * A(:, 1:2); end": "",
    "a = 1; y(:, :, a) = A; while a < m, a = a + 1; y(:, :, a) = a * A; end": "np.zeros((3, 4, 0))",
    "top = find(s == max(s)); y = A(:, top);": "A[:, top]",
    "hits = find(s > 9); y = numel(hits) + hits(end);": "len(hits) + hits[-1]",
    "large = c(c > 8); y = size(large);": "[len(large), 1]",
    "first = find(s > 9 & r > 4, 1); if isempty(first), y = -1; else, y = first; end": "[:1]",
    "[down, along] = find(A == max(A(:))); y = down(end) + along(1);": "",
    "y = s; y(find(y > 9)) = 0;": "",
    "y = s; gone = find(y > 9); y(gone) = [];": "",
    "y = A; for a = 1:3, if A(a, 1) > 5, y(a, 5) = 1; else, y(a, 5) = 2; end, end": "",
    "sizes = 3; y = 0; for a = 1:length(sizes), y = y + sizes(a); end": "sizes[a]",
    "done = r; done(1) = 0; y = done(1:2);": "= done[:2]\n",
    "work = r; for a = 1:2, work(1) = a; if a == 1, y = work; end, end": "work.copy()",
    "rest = A; for a = 1:2, if a == 2, rest = []; end, y = size(rest); end": "rest = np.zeros((0, 0))",
    "y = [zeros(1 + is_other, 4); A];": "",
    "for pass = 1:1 + is_other, for a = 1:4, y(a) = pass * r(a); end, fed = y; end": "",
    "hits = find(s > 9); y = 0; for a = hits, y = y + a; end": "for a in hits:",
    "y = [find(s > 9) 1];": "",
    "hits = find(s > 9); if length(hits) > 1, y = 2 * hits; else, y = [0 0]; end": "",
    "y = rem(A, 2);": "np.fmod(A, 2)",
    "y = zscore(A);": "",
    "y = normalize(A, 'range');": "",
    "y = rescale(A(:, 1));": "",
    "y = interp1(r, s, [1.5 2.2 4]);": "",
    "y = interp1(1:4, s, r(2:3));": "",
    "y = length(find(s > 9));": "np.count_nonzero(s > 9)",
    "y = mean(s(s > 9)) + sum(sum(s));": "+ s.sum()\n",
    "y = isempty(find(r > 4 & r < 5));": "",
    "y = isempty(find(r > 4 & r < 5, 1));": "",
    "y = pinv([1 2; 2 4] * r(1));": "rtol=None",
    "y = mean(A(c > 8 | A(:, 1) > 10, :), 1);": "",
    "y = bsxfun(@max, A, r) + bsxfun(@gt, A, c) + power(1:4, -1);": "np.maximum(A, r) + (A > c[:, None])",
    "[R, y] = corrcoef(r, s);": "pearsonr(r, s).pvalue",
    "[first, state] = filter([1 -0.5], 1, r); y = filter([1 -0.5], 1, s, state);": "zi=[state]",
    "rng(5); y = ones(randi(9));": "np.ones((side, side))",
    "y = length(A(A(:, 1) < 10, :));": "",
    "y = cross([1 2 3], [3 1 2]); y(1) = is_other / 2;": "",
    "y = filter([1 1], 1, 1:4); y(1) = is_other / 2;": "",
    "y = zeros(1, 3)' * ones(1, 2) + [ones(1, 3)', c];": "",
}
COUNTS_AND_CELLS = {
    "y = ismember(A, A(2, :), 'rows');": "np.all(A == A[1], axis=1)",
    "y = ismember(s, A, 'rows');": "",
    "y = ismember(A, A(1:2, :), 'rows');": "",
    "y = histc(r, [-1 0 2.5 12.5]);": "np.histogram",
    "[y, order] = confusionmat(ceil(r), ceil(s));": "",
    "rng(2); y = mvnrnd([1 2], [2 1; 1 3], 4);": "randn(4, 2) @ np.linalg.cholesky",
    "y = arrayfun(@(v) v^2 + 1, r);": "for v in r]",
    "y = arrayfun(@abs, c);": "[abs(value) for value in c]",
    "names = {'a', 'bcd'}; y = cellfun(@length, names);": "len(item) for item in",
    "kinds = unique({'b'; 'a'; 'b'; 'C'}); y = [size(kinds), strcmp(kinds(2), 'a'), strcmp(kinds(1), 'a')];": "sorted(",
    "columns = num2cell(A, 1); y = cellfun(@(v) v(2), columns);": "",
    "y = cell2mat(cellfun(@(v) 2 * v, columns, 'UniformOutput', false));": "",
    "y = mat2cell(A, 3, ones(1, 4));": "num2cell(A, 1)",
    "y = mat2cell(A, ones(3, 1), 4);": "num2cell(A, 2)",
    "[y, twin] = deal(r(1));": "",
    "y = []; for k = 1:3, y = vertcat(y, A(:, k)'); end": "",
    "y = []; for k = 1:3, y = horzcat(y, A(:, k)); end": "",
    "y = []; for k = 1:3, y = cat(2, y, r(k)); end": "",
    "rng(3); [y, held] = dividerand(r, 0.5, 0.5, 0);": "",
}
IMAGES = {
    "I = uint8(30 * A); y = I;": "astype(np.uint8)",
    "y = reshape(I, 1, []);": "",
    "y = reshape(I, 2, 6);": 'I.reshape(2, 6, order="F")',
    "y = flipud(repmat(I, 2, 1));": "np.flipud(np.tile(I, (2, 1)))",
    "rgb = cat(3, I, fliplr(I), circshift(I, 1)); y = permute(rgb, [2 1 3]);": "",
    "y = rgb2gray(rgb);": "",
    "y = double(vertcat(I, I)) - size(rgb, 3) * numel(I);": "",
    "y = im2double(rot90(I));": "np.rot90(I) / 255",
    "y = im2bw(I, 0.3);": "I / 255 > 0.3",
    "y = rgb(:, :, 2);": "rgb[:, :, 1]",
    "y = double(I(:));": 'I.ravel("F").astype(float)\n',
    "y = I(2:end, :) > 100;": "I[1:] > 100",
    "red = rgb(:, :, 1); red(I > 100) = 0; y = cat(3, red, rgb);": "red[I > 100] = 0",
    "y = mat2gray(A(:, [1 1]));": "",
    "y = imdilate(I > 100, strel('square', 2));": "origin=-1",
    "y = imerode(I, [1 0; 1 1; 0 1]);": "origin=(0, -1)",
    "y = imopen(I, [1 1]);": "",
}
# Only the other data get to these.
UNREACHED = [
    "y = sum(rand(1, 5) > 2);",
    "y = max(cell2mat(num2cell(r)));",
    "y = find(cell2mat(num2cell(r)) > 0);",
    "[top, at] = max(rand(1, 50)); rng(4); draws = rand(1, 50); y = draws(at) - top;",
    "y = eig([1 2; 0.5 4]);",
    "y = conv(r, [1 2], 'same');",
    "y = median([r(1:2) s(1:2)] > 3);",
    "y = linspace(1, 2, 1);",
    "y = size(2 * cat(3, A, A), 3);",
    "y = imdilate(bright, square);",
    "y = imdilate(bright, [square square]);",
    "y = square.Neighborhood;",
    "y = stack(:, :);",
    "stack(bright) = 0; y = stack;",
]


def as_matrix(value):
    return np.squeeze(np.array(list(value) if isinstance(value, Cell) else value, float))


def ported_and_compared(statements, folder, monkeypatch, template="{}", start=""):
    numbered = [template.format(re.sub(r"\by\b", f"y{k}", statement)) for k, statement in enumerate(statements)]
    script = folder / "lab.m"
    script.write_text(START + start + "\n".join(numbered))
    np.savetxt(folder / "data.txt", MET)
    made = port(script)
    assert made.report.is_checked
    assert not made.report.retries
    np.savetxt(folder / "data.txt", OTHER)
    expected, found = run(script), {}
    monkeypatch.chdir(folder)
    exec(made.source, found)
    for k, statement in enumerate(statements):
        ours, theirs = as_matrix(found[f"y{k}"]), as_matrix(expected[f"y{k}"])
        np.testing.assert_allclose(ours, theirs, atol=1e-12, strict=True, err_msg=statement)
    return made.source


@pytest.mark.parametrize("statements", [VALUES, COUNTS_AND_CELLS, IMAGES], ids=["values", "counts", "images"])
def test_a_plain_port_is_right_for_other_data(statements, tmp_path, monkeypatch):
    source = ported_and_compared(statements, tmp_path, monkeypatch)
    assert not emulated_lines(source)
    assert [piece for piece in statements.values() if piece not in source] == []


def test_a_branch_that_the_run_did_not_take_is_right(tmp_path, monkeypatch):
    start = "bright = A == 9.5; square = strel('square', 2); stack = cat(3, A, A);\n"
    ported_and_compared(UNREACHED, tmp_path, monkeypatch, "if is_other, rng(4); {} end", start)
