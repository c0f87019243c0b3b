"""The plain forms of the functions of numbers and arrays. Each port is run and compared with its script."""

import pytest

from nntoolbox.porting import port
from nntoolbox.porting.report import emulated_lines

DATA = "A = [4 1 7; 2 9 3]; r = [3 1 2 2]; c = [0.5; -1.5; 2.5]; S = [2 1; 1 3]; [m, n] = size(A);\n"
# Each statement, with a piece of what it must read like, if that matters.
SIZES_AND_MATHS = {
    "k = size(A, 2);": "k = A.shape[1]",
    "[m1, n1] = size(r);": "m1, n1 = 1, len(r)",
    "s = size(A); count = length(A) + numel(A) + length(r) + ndims(A) + size(c, 1);": "",
    "e = isempty(r) | isempty('') | isscalar(k) | isvector(A); q = isequal(r, r); q2 = isequal(r, r');": "",
    "Z = zeros(size(A));": "Z = np.zeros(A.shape)",
    "o = ones(n, 1);": "o = np.ones(n)",
    "N = NaN(2); t = true(1, 3); I = eye(3); w = Inf; p = 2 * pi; Z3 = zeros(2, 3, 2); x = linspace(0, 1, 5);": "",
    "[U, V] = meshgrid(r, c);": "U, V = np.meshgrid(r, c)",
    "y = sqrt(abs(c)) + exp(-c) + sign(c);": "np.sqrt(np.abs(c)) + np.exp(-c) + np.sign(c)",
    "y2 = log(k) + sind(30); b = isnan(c); angles = atan2(c, 2); root = exp(r > 1);": "",
    "h = round(c); h2 = round(5 / 2); h4 = round(pi, 2); up = ceil(c); cut = fix(-2.7);": "",
    "h3 = round(0.7 * n);": "h3 = math.floor(0.7 * n + 0.5)",
    "f = floor(k / 2); g = r(f);": "f = math.floor(k / 2)",
    "odd = mod(r, 2); left = rem(-r, 2);": "odd = r % 2",
    "s2 = sum(A, 2);": "s2 = A.sum(axis=1)",
    "s3 = sum(sum(A.^2));": "s3 = np.sum(A**2)",
    "s4 = sum(A(:));": "s4 = A.sum()",
    "sd = std(A);": "sd = A.std(axis=0, ddof=1)",
    "s5 = sum(r > 1) + var(r, 1) + median(r) + prod(r) + mode(r) + rms(c) + dot(r, r) + nnz(A > 2);": "",
    "[hi, at] = max(r); best = r(at);": "hi, at = r.max(), r.argmax()",
    "[lo, rows] = min(A); [~, column] = max(A, [], 2); top = max(max(A)); clipped = max(c, 0);": "",
    "known = max([1 NaN 3]);": "np.nanmax",
    "some = any(A > 8); every = all(r); cs = cumsum(r); df = diff(A, 1, 2); zs = zscore(A);": "",
    "centred = bsxfun(@minus, A, mean(A));": "centred = A - A.mean(axis=0)",
    "[~, place] = max(A(:)); [row, col] = ind2sub(size(A), place); again = sub2ind([2 3], row, col);": "",
    "unit = normalize(A, 'range'); flat = rescale(A); density = normpdf(c, 0, 2); bits = bitxor(r, 1);": "",
    "P = repmat(A, [1 1 2]); m3 = mean(P, 3); down = sum(P, 1); moved = permute(P, [3 1 2]);": "",
}
ORDER_AND_ALGEBRA = {
    "[so, order] = sort(r, 'descend'); r2 = r(order);": 'np.argsort(-r, kind="stable")',
    "sa = sort(A, 2); sr = sortrows(A, -2);": "",
    "big = find(r > 1); rb = r(big);": "big = np.flatnonzero(r > 1)\n",
    "f1 = find(r == 2, 1); fm = find(A > 3); [fi, fj] = find(A > 3); [u, ia, ic] = unique(r);": "",
    "rest = setdiff(1:6, big); both = union(r, [7 8]); tv = ismember(r, [1 2]);": "",
    "many = length(find(r > 1));": "many = np.count_nonzero(r > 1)",
    "[far, where] = max(A(1, :));": "A[0].max(), A[0].argmax() + 1",
    "tf = ismember(2, r);": "tf = 2 in r",
    "B = reshape(A, 3, []);": 'B = A.reshape(3, -1, order="F")',
    "v = reshape(A, 1, []); T = repmat(c, 1, 2); t = repmat(r, 1, 2); T2 = repmat(r, 2, 1);": "",
    "fl = fliplr(r); fu = flipud(A); ci = circshift(r, 1); dg = diag(S); D = diag(r);": "",
    "sizes = norm(r) + norm(A) + norm(A, 'fro') + det(S) + rank(A); iv = inv(S); pv = pinv(A); [V, E] = eig(S);": "",
    "[U, W, Z] = svd(A); spread = cov(r); G = griddata([0 1 0 1], [0 0 1 2], r, S / 4, S / 5);": "",
    "a1 = tansig(r); a2 = logsig(c); a3 = hardlim(-1);": "a2 = logsig(c)\n",
    "x1 = rand(1); x2 = randn(size(r)); x3 = rand(size(A)); x4 = rand(2);": "x1 = rand()",
    "R = corrcoef(r, r.^2); cv = cov(A'); p = polyfit(1:4, r, 2); pf = polyval(p, 1:4);": "",
    "ip = interp1(1:4, r, [1.5 7]); ft = filter([1 1] / 2, 1, r); cn = conv(r, [1 1]);": "",
    "d = double(r > 1); l = logical(r); F = full(ind2vec(r)); text = ischar('a'); number = isnumeric(r);": "",
    "ix = randperm(4); shuffled = r(ix);": "ix = randperm(4) - 1",
    "ri = randi(4); rj = randi([0 5], 1, 3); nr = normrnd(1, 2, 1, 3); uf = unifrnd(-1, 1, 2, 2);": "ri = randi(4)",
    "ud = unidrnd(5); rs = randsample(5, 2);": "",
    "[fit, check, test] = dividerand(8, 0.5, 0.25, 0.25); e = 1:8; parts = [e(fit) e(check) e(test)];": "e[fit]",
    "[p1, p2, p3] = divideind([A A], 1:2, 3:4, [5 6]);": "[4, 5], nargout=3",
    "vt = vertcat(r, r); hz = horzcat(c, c); pages = cat(3, A, A); turned = transpose(A); [a, b] = deal(1, r);": "",
    "steps = num2cell(r); back = cell2mat(steps); cells = iscell(steps);": "steps = num2cell(r)",
    "st = struct('rate', 1); has = isfield(st, 'rate');": "st = Struct(rate=1)",
}


@pytest.mark.parametrize("statements", [SIZES_AND_MATHS, ORDER_AND_ALGEBRA], ids=["maths", "order"])
def test_the_first_form_agrees_and_is_plain(statements, tmp_path):
    script = tmp_path / "lab.m"
    script.write_text(DATA + "\n".join(statements))
    made = port(script)
    assert made.report.is_checked
    assert not made.report.retries
    assert not emulated_lines(made.source)
    assert [piece for piece in statements.values() if piece not in made.source] == []


def test_linspace_keeps_every_bit_for_a_network(tmp_path):
    script = tmp_path / "lab.m"
    script.write_text("x = linspace(0.1, 6, 12); net = newgrnn(x, x);")
    made = port(script)
    assert made.report.is_checked
    assert "np.append(0.1 + np.arange(11) * (6 - 0.1) / 11, 6)" in made.source
