"""Python's numbers never show through MATLAB's. Expected values are IEEE arithmetic's, and MATLAB's documented ones."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from running_text import run_text

from nntoolbox import matlab
from nntoolbox.matlab.values import INT64
from nntoolbox.translator.running import RunError


@pytest.mark.parametrize(
    "source",
    [
        "x = 1; n = 0; while x + 1 ~= x && n < 2000, x = x + x; n = n + 1; end; ok = n == 53;",
        "a = 1; for k = 1:80, a = a + a; end; ok = exp(-a) == 0;",
        "a = 1; for k = 1:1100, a = a - (-a); end; ok = isinf(a);",
        "x = 9007199254740992; ok = x + 1 == x;",
        "x = 9007199254740990; while x < 9007199254740992, x = x + 1; end; ok = x + 1 == x;",
        "n = 94906267; for k = n:n, ok = k * k == 9007199515875288; end",
        "e = 0; ok = 1/-e == -Inf && 1/(e * -1) == -Inf && 1/-0 == -Inf && 1/-numel([]) == -Inf;",
        "c = {numel([])}; ok = 1/-c{1} == -Inf;",
        "x = sqrt([4 9 -1]); y = -x(1:2); ok = max(y) == -2 && isreal(y);",
        "z = [1i 2i]; ok = isreal(z .* z) && isreal(z - z) && isreal(z * z') && isreal(1i * 1i) && isreal(0i);",
        "s = 0; for k = 1:int32(7), s = s + k/2; end; ok = isa(k, 'int32') && s == 16;",
        "c = {uint8(3)}; r = 1:c{1}; for k = 1:c{1}, end; ok = isa(r, 'uint8') && isa(k, 'uint8') && k * 100 == 255;",
        "ok = isa(single(0):0.5:1, 'single');",
        "x = 10:10:50; ok = isequal(x(int8(2):int8(3)), [20 30]);",
        "for t = 0:0.1:Inf, if t > 0.55, break; end; end; ok = abs(t - 0.6) < 1e-12;",
        "for k = 1:Inf, if k > 2, break; end; end; ok = k == 3;",
        "y = int64(7)/int64(2); ok = isa(y, 'int64') && y == 4 && cast(3.7, 'int64') == 4;",
        "x = int64(2)^53 + 1; ok = x - int64(2)^53 == 1 && x > 2^53 && x ~= 2^53;",
        "x = int64([1 2]); x(4) = 2.6; y = [x, 1.2]'; y(1) = []; ok = isa(y, 'int64') && isequal(y', [2 0 3 1]);",
    ],
)
def test_numbers(source):
    assert run_text(source)["ok"] == 1


@pytest.mark.parametrize("source", ["int8(1):int16(3)", "int8(1):0.5:3", "uint8(1):300"])
def test_a_range_that_its_class_cannot_hold_is_refused(source):
    assert run_text(f"try, x = {source}; catch e, message = e.message; end")["message"].count("class")


def test_numpy_s_own_integers_count_as_doubles():
    assert matlab.rdivide(np.array([[1, 3]]), 2).tolist() == [[0.5, 1.5]]


@given(st.integers(-(2**63), 2**63 - 1), st.integers(-(2**63), 2**63 - 1))
def test_int64_is_exact_and_saturates(a, b):
    left, right = np.array([[a]], INT64), np.array([[b]], INT64)
    for function, exact in ((matlab.plus, a + b), (matlab.minus, a - b), (matlab.times, a * b)):
        assert function(left, right).item() == min(max(exact, -(2**63)), 2**63 - 1)


@pytest.mark.parametrize(
    "row", ["1 -2.5, +3e2 .5", "1., NaN -Inf -0 % a ] note", "1 2 ...\n 3 4;", "1 - 2 3 4 5", "1 2 pi 4"]
)
def test_a_long_table_reads_as_its_rows_do(run_files, row):
    rows = f"{row}\n" * 1000
    found = run_files(f"one = [{row}\n];\nlong = [\n{rows}]'; same = isequaln(1 ./ long', 1 ./ repmat(one, 1000, 1));")
    assert found["same"] is True


def test_a_long_table_keeps_the_lines_after_it_and_a_short_row_is_an_error(run_files):
    rows = "1 2 3 4 5 6\n" * 1000
    with pytest.raises(RunError, match=r"lab.m:1001:4: Index exceeds"):
        run_files(f"A = [{rows}]; A(1001, 1)")
    with pytest.raises(RunError, match="not consistent"):
        run_files(f"A = [{rows}1 2];")


@pytest.mark.parametrize("start", ["a = [];", "c = {[]}; a = c{1};", "a = zeros(numel([]));"])
def test_colons_make_room_for_a_number_in_an_empty_matrix(start):
    """As in Octave."""
    assert np.ravel(run_text(f"{start} a(:, :) = 5;")["a"]).tolist() == [5]
