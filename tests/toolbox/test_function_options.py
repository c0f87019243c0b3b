"""What the functions on arrays do with each argument: use it, or refuse it. Expected values are worked by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from nntoolbox import *
from nntoolbox.core.declarations import TOOLBOX, declared_in
from nntoolbox.core.errors import ToolboxError, ToolboxWarning
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.functions.transfer import Transfer

TRANSFERS = [found.function for found in declared_in(TOOLBOX).values() if isinstance(found.function, Transfer)]


@pytest.mark.parametrize("function", TRANSFERS, ids=lambda record: record.name)
@given(n=arrays(float, (3, 4), elements=st.floats(-30, 30) | st.sampled_from([0, 1, -1, np.nan])))
def test_a_transfer_function_computes_its_formula(function, n):
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(function(n), function.formula(n), rtol=1e-14, atol=1e-15)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mapminmax([1, 2, 3], Struct(ymni=0)),
        lambda: mapstd([1, 2, 3], {"ymni": 0}),
        lambda: dividerand(9, Struct(ymni=0)),
        lambda: mse([1, 2], [2, 2], Struct(ymni=0)),
        lambda: learnwh(p=1, e=1, lp=Struct(ymni=0)),
        lambda: mapminmax.fit(np.eye(2), Struct(ymin=-1, ymax=1, ymni=0)),
    ],
)
def test_a_misspelt_field_is_named(call):
    with pytest.warns(ToolboxWarning, match="no parameter 'ymni'"):
        call()


def test_settings_stand_for_their_parameters():
    ps = mapminmax([1, 2, 3])[1]
    ps.ymin = 0
    assert mapminmax([2, 4, 6], ps)[0].tolist() == [[0, 0.5, 1]]


def test_each_row_of_a_cell_array_is_scaled_by_its_own_range():
    X = Cell.concatenate([con2seq([1, 2, 3]), con2seq([[4, 5, 8], [0, 10, 5]])], axis=0)
    Y, ps = mapminmax(X)
    assert Y.shape == (2, 3)
    assert cell2mat(Y).tolist() == [[-1, 0, 1], [-1, -0.5, 1], [-1, 1, 0]]
    assert mapminmax("reverse", Y, ps) == X


def test_normr_scales_each_step_alone():
    np.testing.assert_allclose(cell2mat(normr(Cell([[[3, 4]], [[0, 2]]]))), [[0.6, 0.8, 0, 1]])


@pytest.mark.parametrize(
    ("targets", "outputs", "wrong"),
    [
        ([1, 2, 3, 3], [1, 2, 3, 4], 0.25),
        ([1, 1, 1, 1], [1, 2, 1, 3], 0.5),
        ([1, 2, 3, 3], [0.2, 2.4, 3.7, 2.1], 0.25),
        ([0.9, 0.1, 0.9, 0.1], [0.7, 0.6, 0.8, 0.0], 0.25),
    ],
)
def test_confusion_of_one_row(targets, outputs, wrong):
    assert confusion(targets, outputs) == wrong


def test_confusion_says_where_it_cuts_targets_of_minus_one():
    with pytest.warns(ToolboxWarning, match="cut at 0.5"):
        confusion([-1, 1], [-0.9, 0.3])


def test_error_weights_and_parameters_without_a_network():
    assert mse([1, 2], [2, 4], [1, 0.5]) == 1.5
    assert mse([1, 2], [2, 4], 1) == 2.5
    assert mse([0, 4], [1, 4], "normalization", "percent") == 1 / 32


def test_the_older_form_takes_the_networks_ranges_and_any_weights():
    net = configure(fitnet(2), [0, 1], [0, 4])
    net.performParam.normalization = "percent"
    assert mse([1, 0], net) == 1 / 32
    assert msereg([[1], [3]], [[2], [0]]) == pytest.approx(0.9 * 5 + 0.1 * 2)


def test_a_derivative_from_the_output_alone():
    assert dtansig([], [0.5]).tolist() == [0.75]


def test_netsum_takes_every_term():
    assert netsum(Cell([1, 2]), 4).tolist() == [[7]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: confusion([0, 1, 2, 3, 4, 5], [0, 1, 2, 5, 3, 4]), "ind2vec"),
        (lambda: confusion([1, 2, 3], [0, 1, 2]), "count from 1"),
        (lambda: confusion([[1], [0], [1]], [[0], [1], [1]]), r"pass t\.T"),
        (lambda: roc([1, 2, 3], [0.1, 0.5, 0.9]), "ind2vec"),
        (lambda: tansig(1, Struct(gain=2)), "no parameters"),
        (lambda: tansig("dn", 1, [], Struct(gain=2)), "no parameters"),
        (lambda: tansig("output", 3), "no parameters"),
        (lambda: netsum(1, 2, Struct(gain=2)), "no parameters"),
        (lambda: dist(1, 2, Struct(p=3)), "no parameters"),
        (lambda: tansig(), "write 'tansig'"),
        (lambda: dotprod("fpnames"), "query 'fpnames'"),
        (lambda: netsum("dz", 1), "query 'dz'"),
        (lambda: mse("name"), "query 'name'"),
        (lambda: dividerand("defaultParam"), "query 'defaultParam'"),
        (lambda: dradbas([], 0.5), "needs the net input"),
        (lambda: mse([1], [2], regularization=0.5), "needs the weights"),
        (lambda: msereg([1, 2]), "needs the weights"),
        (lambda: mse([1, 2], "normalization", "standard"), "needs the targets"),
        (lambda: mapminmax("apply", 1, mapminmax([0, 2])[1], 0, 1), "nothing more"),
        (lambda: mapminmax("apply", 1, mapminmax([0, 2])[1], nargout=2), "nargout"),
        (lambda: processpca(np.eye(2), 2), "from 0 to 1"),
        (lambda: postmnmx(1, 0, 2, 1), "three arguments"),
        (lambda: dividevec([1, 2], [1, 2], 20, 20), "fractions"),
        (lambda: gsqrt(-1), "negative"),
    ],
)
def test_it_is_refused(call, cause):
    with pytest.raises(ToolboxError, match=cause):
        call()


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: removerows(np.eye(2), 2), "no row 3; the last is row 2"),
        (lambda: mapminmax("apply", 1, 2), r"\[y, ps\] = mapminmax"),
        (lambda: mapminmax("apply", np.ones((3, 2)), mapminmax(np.eye(2))[1]), "pass x'"),
    ],
)
def test_a_script_gets_matlabs_words(call, says):
    with entered(Workspace(is_script=True)), pytest.raises(ToolboxError, match=says):
        call()


def test_a_script_may_leave_its_first_sample_out():
    with entered(Workspace(is_script=True)):
        assert divideind(3, [1], [2])[0].tolist() == [1]
