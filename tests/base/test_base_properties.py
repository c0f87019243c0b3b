"""What holds for all inputs."""

import contextlib
import warnings
from pathlib import Path

import numpy as np
import pytest
from base_helpers import in_empty_folder  # noqa: F401
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from nntoolbox import matlab
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab.values import to_array

numbers = st.floats(-1e6, 1e6) | st.integers(-5, 5).map(float)
matrices = arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=5), elements=numbers)
small_sets = st.lists(st.integers(0, 6), min_size=1, max_size=8)

UNARY = "abs sign floor ceil fix round sqrt exp log log2 log10 sin tan asin acos atanh sinh gamma erf isnan isinf"
ONE_ARGUMENT = (
    "abs real conj double full sum max min mean median cumsum sort unique squeeze flip fliplr diag tril round "
    "nonzeros rot90 fftshift im2double sortrows cummax cumprod prod datenum"
)


@pytest.mark.parametrize("name", UNARY.split())
@given(x=st.floats() | numbers)
def test_short_way_for_scalars_agrees_with_arrays(name, x):
    function = getattr(matlab, name)
    np.testing.assert_allclose(function(x), function(np.array([[x]])), rtol=1e-12)


@pytest.mark.parametrize("name", ["mod", "rem", "atan2", "max", "min", "hypot"])
@given(x=st.floats() | numbers, y=st.floats() | numbers)
def test_short_way_for_pairs_agrees_with_arrays(name, x, y):
    function = getattr(matlab, name)
    np.testing.assert_allclose(function(x, y), function(np.array([[x]]), np.array([[y]])), rtol=1e-15)


@pytest.mark.parametrize(
    ("name", "options", "count"), [("sum", [], 1), ("mean", [], 1), ("max", [[]], 2), ("min", [[]], 2)]
)
@given(row=arrays(float, (1, 4), elements=st.floats() | numbers))
def test_short_way_for_vectors_agrees_with_a_dimension(name, options, count, row):
    function, outputs = getattr(matlab, name), {"nargout": count} if count > 1 else {}
    np.testing.assert_equal(function(row, **outputs), function(row, *options, 2, **outputs))


@given(st.floats() | numbers)
def test_num2str_of_a_scalar_is_that_of_a_matrix(x):
    assert matlab.num2str(x) == matlab.num2str(np.array([[x]]))


@pytest.mark.parametrize("name", ONE_ARGUMENT.split())
@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (2, 2)])
def test_results_share_no_memory_with_arguments(name, shape):
    A = np.arange(4.0).reshape(shape)
    assert not np.shares_memory(getattr(matlab, name)(A), A)
    assert A.ravel().tolist() == [0, 1, 2, 3]


@given(matrices, st.sampled_from([1, 2]))
def test_sort_gives_ordered_values_and_their_places(A, dim):
    values, places = map(to_array, matlab.sort(A, dim, "descend", nargout=2))
    assert (np.diff(values, axis=dim - 1) <= 0).all()
    assert (np.take_along_axis(A, places.astype(int) - 1, dim - 1) == values).all()


@given(small_sets, small_sets)
def test_sets_are_pythons(a, b):
    expected = {"union": {*a, *b}, "intersect": {*a} & {*b}, "setdiff": {*a} - {*b}, "setxor": {*a} ^ {*b}}
    for name, members in expected.items():
        assert np.ravel(getattr(matlab, name)(a, b)).tolist() == sorted(members)
    distinct, first, places = (np.ravel(x).astype(int) for x in matlab.unique(a, nargout=3))
    assert (distinct[places - 1].tolist(), (first - 1).tolist()) == (a, [a.index(x) for x in distinct])


@given(matrices)
def test_printed_numbers_scan_back(A):
    text = matlab.sprintf("%.17g ", A)
    assert np.array_equal(to_array(matlab.sscanf(text, "%f", [len(A), np.inf])), A)


@given(matrices, st.sampled_from([",", ";", " ", "\t"]), st.sampled_from(["pc", "unix"]))
def test_written_matrices_read_back(A, mark, line_end):
    matlab.dlmwrite("a.txt", A, "delimiter", mark, "precision", 17, "newline", line_end)
    for reader in (matlab.load, matlab.dlmread, matlab.readmatrix, matlab.importdata):
        assert np.array_equal(to_array(reader("a.txt")), A)
    assert np.array_equal(to_array(matlab.textread("a.txt", "", "delimiter", mark)), A)


@pytest.mark.parametrize("reader", ["load", "dlmread", "readmatrix", "importdata", "xlsread", "textread"])
@given(st.text('12.,; \t\r\n"e-%x', max_size=25))
def test_any_text_is_read_or_refused_with_a_reason(reader, text):
    Path("a.txt").write_bytes(text.encode())
    with contextlib.suppress(ToolboxError), warnings.catch_warnings(action="ignore"):
        assert getattr(matlab, reader)("a.txt") is not None


@given(st.text("%dsfc*5.[]^\\n, a", max_size=8), st.text("1a, \n", max_size=8))
@example("d[%*d]", "")
@example("\\f", "11a")
def test_any_format_ends_or_is_refused_with_a_reason(template, text):
    for call in (
        lambda: matlab.sscanf(text, template),
        lambda: matlab.textscan(text, template),
        lambda: matlab.sprintf(template, text, 2),
    ):
        with contextlib.suppress(ToolboxError), warnings.catch_warnings(action="ignore"):
            assert call() is not None
