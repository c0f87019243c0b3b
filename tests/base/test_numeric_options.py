"""Options of the numeric functions that Octave lacks or treats otherwise.

The expected values are from MATLAB's documentation, or follow from the definitions by hand.
"""

import math

import numpy as np
import pytest
from base_helpers import in_empty_folder, script  # noqa: F401
from hypothesis import given
from hypothesis import strategies as st

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.core.workspace import current
from nntoolbox.matlab.values import INT64, class_of, shape_of, to_numeric

PRIMES = "[2 3 5 7 11 13 17 19 23 29]"

# A program, whose last statement is an expression, and what that must equal in class, size and value.
EQUAL = rf"""
histcounts({PRIMES}, 6) => [2 2 2 2 1 1]
[n, e] = histcounts({PRIMES}, 6); e => 0:4.9:29.5
[n, e, bin] = histcounts([1 2 2 5 NaN]); [e bin] => [0.5:5.5 1 2 2 5 0]
histcounts({PRIMES}, 3, 'Normalization', 'probability') => [0.4 0.4 0.2]
histcounts([1 2 3 9], [0 2 4], 'Normalization', 'cdf') => [0.25 0.75]
histcounts([1 2 3 3], [0 2 6], 'Normalization', 'pdf') => [1/8 3/16]
[n, e] = histcounts([0.3 1.2 2.4], 'BinWidth', 1); [n e] => [1 1 1 0 1 2 3]
[n, e] = histcounts([0.3 1.2 2.4 9], 'BinWidth', 2, 'BinLimits', [0 5]); [n e] => [2 1 0 0 2 4 5]
[n, e] = histcounts(1:9, 2, 'BinLimits', [2 6]); [n e] => [2 3 2 4 6]
[n, e] = histcounts([0.9 2.2], 'BinMethod', 'integers'); [n e] => [1 1 0.5 1.5 2.5]
bi2de([1 0 2], 3) => 19
[bi2de([1 0 2], 3, 'left-msb') de2bi(19, [], 3) de2bi(5, 4, 'left-msb')] => [11 1 0 2 0 1 0 1]
sum(uint8([200 100])) => 300
int64(9007199254740993) - int64(2^53) => int64(1)
intmax('uint64') - uint64(18446744073709551614) => uint64(1)
cumsum(int8([100 100 -100])) => int8([100 127 27])
cumprod(uint64([4294967295 4294967295 2])) - intmax('uint64') + 1 => uint64([1 1 1])
intmax('int64') - cumsum(intmax('int64') * int64([1 0]) - int64([10 -3])) => int64([10 7])
intmax('int64') - median(intmax('int64') - int64([1 3 5 9])) => int64(4)
intmax('int64') - mean(intmax('int64') - int64([1 3]), 'native') => int64(2)
intmax('int64') - 2 * idivide(intmax('int64'), int64(2), 'floor') => int64(1)
idivide(int32([7 -7]), int32(2)) => int32([3 -3])
factorial(uint8([5 6])) => uint8([120 255])
bitget(intmax('uint64') - 1, [1 2 64]) => uint64([0 1 1])
[bitshift(255, 1, 'uint8') bitand(-1, 5, 'int8') bitshift(1, 64)] => [254 5 0]
nthroot([0 32 -8], [2 5 3]) => [0 2 -2]
sum([], 1) => zeros(1, 0)
sum(zeros(0, 2, 3), [1 2]) => zeros(1, 1, 3)
sum(single([1e8 1 -1e8]), 'double') => 1
median([true false true]) => true
median([1 NaN 4], 'omitnan') => 2.5
median([3 -1i 2]) => 2
[m, k] = max([1 9; 8 2], [], 2, 'linear'); k => [3; 2]
[m, k] = min(cat(3, [4 2], [1 5]), [], 'all'); [m k] => [1 3]
[max([-5 3], [], 'ComparisonMethod', 'abs') max([1 -1i 1i]) max([1 NaN], [], 'includenan')] => [-5 1i NaN]
cummax([1 NaN 3], 'includenan') => [1 NaN NaN]
cummin([3 1 2], 'reverse') => [1 1 2]
diff([1 2 4; 3 7 20], 2) => [3 11]
quantile(1:8, 3) => [2.5 4.5 6.5]
quantile([1 2 Inf NaN], 0.5) => 2
[v, m] = var([1 2 6]); [v m] => [7 3]
zscore([1 2; 3 6], 1, 'all') => ([1 2; 3 6] - 3) / sqrt(3.5)
normalize([1 2 9], 'zscore', 'robust') => [-1 0 7]
normalize([1 2 9], 'center', 'median') => [-1 0 7]
normalize([2 4 8], 'scale', 'first') => [1 2 4]
normalize([1 2 3 4], 'medianiqr') => [-0.75 -0.25 0.25 0.75]
[n, c, s] = normalize([1 10; 3 30; 5 50]); normalize([7 10], 'center', c, 'scale', s) => [2 -1]
rescale([1 10; 3 30], 'InputMin', [1 10], 'InputMax', [5 50]) => [0 0; 0.5 0.5]
rescale([1 1; 3 3], [0 -1], 1) => [0 -1; 1 1]
movmean([4 8 NaN -1 -2], 3, 'omitnan') => [6 6 3.5 -1.5 -1.5]
movmean([4 8 6 1], 3, 'Endpoints', 'discard') => [6 5]
[movmean([3 6 9], 3, 'Endpoints', 0) movmean([3 6 9], 3, 'Endpoints', 'fill')] => [3 6 5 NaN 6 NaN]
smooth([1 NaN 5 9], 3) => [1; 3; 7; 9]
cov([1 2; 2 NaN; 3 6], 'omitrows') => [2 4; 4 8]
cov([1 2; 2 NaN; 3 6], 'partialrows') => [1 4; 4 8]
corr([1; 2; 3; 4], [1; 9; 4; 100], 'Type', 'Spearman') => 0.8
corr([1; 2; 3; 4], [1; 9; 4; 100], 'Type', 'Kendall') => 2 / 3
[r, p] = corr([1; 2; 3; 4], [1; 3; 2; 4]); [r p] => [0.8 0.2]
[r, p] = corr([1; 2; 3; 4], [1; 3; 2; 4], 'Tail', 'right'); p => 0.1
[normcdf(1, 0, 1, 'upper') + normcdf(1), normcdf([1 2], 2, 0)] => [1 0 1]
[d, k] = pdist2([0; 5; 2], [1.5; 9], 'euclidean', 'Smallest', 2); [d k] => [0.5 4 3 2; 1.5 7 1 3]
confusionmat({{'b', 'a', 'b'}}, {{'b', 'b', 'b'}}) => [2 0; 1 0]
confusionmat([1 2 2], [1 1 2], 'Order', [2 1]) => [1 1; 0 1]
[eigs(diag([1 -5 3]), 1, 'smallestabs') eigs(diag([1 -5 3]), 1, 'largestreal') eigs(diag([1 -5 3]), 1, -4)] => [1 3 -5]
svd([3 0 0; 0 4 0], 'matrix') => [4 0 0; 0 3 0]
[L, U, p] = lu([1 2; 3 4], 'vector'); p => [2 1]
size(null(diag([1 1e-3]), 0.01)) => [2 1]
interp1(1:3, [4 5 6], [0 4], 'previous', 'extrap') => [NaN 6]
interp1(1:5, [0 0 0 1 1], 2.5, 'makima') => 0
ifft([6 -1+1i 0 99], 'symmetric') => [1 1 2 2]
imresize([0 0 8 8], [1 2], 'bilinear', 'Antialiasing', false) => [0 8]
imresize([1 3 5 9], 'OutputSize', [1 2], 'Method', 'box') => [2 7]
imresize([1 NaN], 'Scale', [1 2], 'Method', 'nearest') => [1 1 NaN NaN]
imresize(7 * ones(3), 2, 'lanczos3') => 7 * ones(6)
[t, share] = graythresh(uint8([0 0 255 255])); share => 1
imbinarize([0.2 0.6], [0.1 0.7]) => [true false]
integral(@(x) exp(1i * x), 0, pi / 2, 'RelTol', 1e-8) => 1 + 1i
[x, f, flag] = fzero(@(x, c) x - c, [0 5], [], 2); [x flag] => [2 1]
[x, f, flag] = fzero(@tan, [1 2], optimset('Display', 'off')); flag => -5
[x, f, flag, out] = fminsearch(@cos, 1, optimset('MaxIter', 3, 'Display', 'off')); [flag out.iterations] => [0 3]
[x, f, flag] = fminbnd(@cos, 0, 6, optimset('MaxFunEvals', 3, 'Display', 'off')); flag => 0
o = optimset(optimset('TolX', 2), 'TolFun', 3); [o.TolX o.TolFun o.MaxIter] => [2 3]
[t, y] = ode45(@(t, y, k) k, [2 1 0], 0, [], 3); [t y] => [2 0; 1 -3; 0 -6]
dec2bin(5.7) - '0' => [1 0 1]
""".strip().splitlines()


@pytest.mark.parametrize("line", EQUAL, ids=lambda line: line[:50])
def test_result_is_as_documented(line):
    program, expected = line.split(" => ")
    depth = np.cumsum([(char in "[({") - (char in "])}") for char in program])
    last = max((k + 1 for k, char in enumerate(program) if char == ";" and not depth[k]), default=0)
    variables = script(f"{program[:last]} found = {program[last:]}; expected = {expected};")
    found, wanted = variables["found"], variables["expected"]
    assert (class_of(found), shape_of(found)) == (class_of(wanted), shape_of(wanted))
    np.testing.assert_allclose(to_numeric(found), to_numeric(wanted), rtol=1e-12, atol=1e-14)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("histcounts(1:5, 3, 'BinWidth', 2)", "NumBins and BinWidth"),
        ("histcounts([1 2 1e308])", "too far apart"),
        ("bi2de([1 2])", "digits from 0 to 1"),
        ("bin2dec('-1')", "base 2"),
        ("bitand(-1, 3)", "from 0 to"),
        ("bitand(int8(1), uint8(1))", "one class"),
        ("mod(int8(1), uint8(1))", "own class"),
        ("gammaln(-1.5)", "negative"),
        ("erf(1i)", "real"),
        ("round(2.5, 'TieBreaker', 'even')", "TieBreaker"),
        ("sum(1:3, 'omitnan', 'includenan')", "together"),
        ("max([1 2 3], [])", "along a dimension"),
        ("accumarray([1; 2; 2], 1:3, [], @(x) x)", "scalars of one class"),
        ("accumarray([1; 3], 1, [2 1])", "at least 3 x 1"),
        ("null([1 1], 'r')", "'r' is not supported"),
        ("eig(1, 'nobalance')", "nobalance"),
        ("svd(1, 5)", "flag 0"),
        ("xcorr([1 2], [1 2 3], 'biased')", "one length"),
        ("smooth(1:9, 5, 'loess')", "loess"),
        ("detrend(1:9, 1, 4)", "breakpoints"),
        ("spline(1:3, 1:3)", "piecewise"),
        ("conv2(1, 1, 'same', 'valid')", "together"),
        ("xcorr(1:3, 'biased', 'coeff')", "together"),
        ("zeros(size(1:3), 1)", "each dimension"),
        ("rand(2, [])", "each dimension"),
        ("repmat(1, [1 2], [])", "each dimension"),
        ("mvnrnd([0 0], [1 2; 0 1])", "symmetric"),
        ("[X, Y] = ndgrid(1:2); interp2(X, Y, X, 1, 1)", "meshgrid"),
        ("imresize(1, 2, 'Dither', true)", "Dither"),
        ("imnoise(1, 'speckle', 1, 2)", "settings"),
        ("imbinarize(1, 'local')", "local"),
        ("odeset('Mass', 1)", "Mass"),
        ("integral(@(x) [x x], 0, 1)", "ArrayValued"),
    ],
)
def test_what_is_not_done_is_refused_by_name(source, message):
    with pytest.raises(ToolboxError, match=message):
        script(source)


@pytest.mark.parametrize("name", ["abs", "round", "sum", "cumsum", "max", "mean", "median", "diff", "std", "dec2bin"])
def test_a_string_is_not_taken_for_its_character_codes(name):
    with pytest.raises(ToolboxError, match="str2double"):
        script(f'{name}("12")')


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("polyfit(2000:2010, 0:10, 4);", "badly conditioned"),
        ("toeplitz([1 2], [3 4]);", "column wins"),
        ("integral(@(x) 1 ./ x, 0, 1);", "may not exist"),
        ("spline(1:5, [1 2 NaN 4 5], 3);", "left out"),
        ("fminsearch(@(x) x, 1);", "MaxFunEvals"),
    ],
)
def test_doubtful_result_warns(source, message):
    with pytest.warns(ToolboxWarning, match=message):
        script(source)


def test_warning_is_turned_off_by_matlabs_identifier():
    current().warnings["MATLAB:singularMatrix"] = "off"
    assert np.isinf(matlab.inv(np.ones((2, 2)))).all()


def test_event_ends_a_throw_where_it_lands():
    found = script(
        "[t, y, te, ye, k] = ode45(@(t, y) [y(2); -2], [0 9], [0 3], odeset('Events', @landed));\n"
        "r = [t(end) te ye k];\n"
        "function [value, ends, direction] = landed(t, y)\n value = y(1); ends = 1; direction = 0;\nend"
    )
    assert found["r"] == pytest.approx(np.array([[3, 3, 0, -3, 1]]))


def test_search_displays_each_step_when_asked(capsys):
    counted = script("[x, f, flag, out] = fminbnd(@cos, 0, 6, optimset('Display', 'iter')); n = out.funcCount;")["n"]
    heading, *steps, ending = capsys.readouterr().out.strip().splitlines()
    assert (heading.split(), len(steps)) == (["Func-count", "x", "f(x)"], counted)
    assert "met its tolerances" in ending


int64s = st.integers(-(2**63), 2**63 - 1) | st.integers(-9, 9)


def saturated(number):
    return min(max(number, -(2**63)), 2**63 - 1)


@given(int64s, int64s)
def test_int64_is_exact(a, b):
    x, y, both = (np.array(numbers, INT64, ndmin=2) for numbers in (a, b, [a, b]))
    pairs = [
        (matlab.abs(x), abs(a)),
        (matlab.mod(x, y), a % b if b else a),
        (matlab.max(x, y), max(a, b)),
        (matlab.min(both), min(a, b)),
        (matlab.sum(both, "native"), a + b),
        (matlab.prod(both, "native"), a * b),
        (matlab.diff(both), b - a),
        (matlab.bitxor(x, y), a ^ b),
        (matlab.bitshift(x, -3), a >> 3),
        (matlab.gcd(x, y), math.gcd(a, b)),
        (matlab.idivide(x, matlab.int64(7), "floor"), a // 7),
    ]
    assert [(class_of(found), found.item()) for found, _ in pairs] == [("int64", saturated(n)) for _, n in pairs]


@given(
    st.lists(st.floats(-1e9, 1e9) | st.integers(-60, 60), min_size=1, max_size=30),
    st.sampled_from([(), (1,), (2,), (7,), *(("BinMethod", rule) for rule in ("fd", "sturges", "sqrt", "integers"))]),
)
def test_chosen_bins_hold_every_value(values, options):
    counts, edges = map(np.ravel, matlab.histcounts(values, *options, nargout=2))
    assert counts.sum() == len(values)
    assert (np.diff(edges) > 0).all()
    assert len(options) != 1 or len(counts) == options[0]


@given(st.integers(0, 2**53), st.integers(2, 36))
def test_digits_read_back(number, base):
    assert matlab.base2dec(matlab.dec2base(number, base), base) == number
    assert matlab.bi2de(matlab.de2bi(number, [], base), base) == number


@given(st.integers(0, 10**9))
def test_isprime_agrees_with_trial_division(n):
    assert matlab.isprime(n) == (n > 1 and all(n % k for k in range(2, math.isqrt(n) + 1)))
