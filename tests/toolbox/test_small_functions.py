"""The helpers and the older names, each against a direct statement of what it does."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.core.messages import warn

P, T = np.array([[0, 1, 2, 3.0], [5, 3, 4, 1]]), np.array([[1, 2, 4, 3.0]])


def seeded(make):
    rng(3)
    return make()


@pytest.mark.parametrize(
    ("older", "spelt_out"),
    [
        (lambda: newfit(P, T, 3), lambda: newff(P, T, 3)),
        (lambda: newpr(P, T, 3), lambda: newff(P, T, 3, ["tansig", "tansig"], "trainscg")),
        (lambda: newlrn(P, T, 3), lambda: newelm(P, T, 3, [], "trainlm")),
        (lambda: init(sp2narx(newnarxsp(P, T, 1, 1, 3))), lambda: init(newnarx(P, T, 1, 1, 3))),
    ],
)
def test_an_older_name_makes_the_network_that_it_stands_for(older, spelt_out):
    one, other = seeded(older), seeded(spelt_out)
    assert (one.trainFcn, one(con2seq(P))) == (other.trainFcn, other(con2seq(P)))


@pytest.mark.evidence("method", "formwb", "formx", "separatewb", "getx", "setx")
def test_the_flat_vector_runs_layer_by_layer_and_column_by_column():
    net = setx(newff(minmax(P), [2, 1]), np.arange(9))
    b, IW, LW = separatewb(net, np.arange(9), nargout=3)
    assert (b[0].T.tolist(), IW[0].tolist(), b[1].item(), LW[1, 0].tolist()) == (
        [[0, 1]],
        [[2, 4], [3, 5]],
        6,
        [[7, 8]],
    )
    assert formwb(net, b, IW, LW).T.tolist() == getx(net).T.tolist() == [list(range(9))]
    assert formx(net, b, IW, LW).T.tolist() == [list(range(9))]


def test_an_unconfigured_network_takes_new_sizes_and_scaling():
    net = train(unconfigure(configure(fitnet(2), P, T)), 10 * T, P)
    assert (net.input.range.tolist(), net.output.size) == ([[10, 40]], 2)


def test_an_epoch_of_trains_is_one_pass_of_adapt():
    net = newlin(P, 1, [0, 1])
    net.trainFcn = "trains"
    net.trainParam.epochs = 1
    trained, tr = train(net, con2seq(P), con2seq(T))
    assert isinstance(tr, TrainingRecord)
    assert_array_equal(getwb(trained), getwb(adapt(net, con2seq(P), con2seq(T))))


@pytest.mark.evidence("method", "randnc", "randnr", "randsmall", "normc")
def test_random_initialisers_rescale_the_draws_of_rands():
    draws = 2 * seeded(lambda: rand(3, 4)) - 1
    assert_allclose(seeded(lambda: randnc(3, 4)), draws / np.linalg.norm(draws, axis=0))
    assert_allclose(seeded(lambda: randnr(3, 4)), draws / np.linalg.norm(draws, axis=1, keepdims=True))
    assert_allclose(seeded(lambda: randsmall(3, 4)), 1e-4 * draws)
    assert_allclose(normc(draws), draws / np.linalg.norm(draws, axis=0))


@pytest.mark.evidence("method", "initsompc")
def test_initsompc_lays_a_map_over_two_and_a_half_deviations_of_the_principal_axes():
    x = [[2, 1], [0, 1]] @ randn(2, 50) + 3
    net = configure(selforgmap([3, 3], [], [], "gridtop"), x)
    variances, axes = np.linalg.eigh(np.cov(x, bias=True))
    scores = np.abs((net.IW[0, 0] - x.mean(axis=1)) @ axes / np.sqrt(variances))
    assert_allclose(scores[:, ::-1].T, 2.5 * np.abs(gridtop(3, 3) - 1), atol=1e-10)
    assert_allclose(np.sort(initsompc(2, x[:1]).T), x[0].mean() + 2.5 * x[0].std() * np.array([[-1, 1]]))


@pytest.mark.evidence("method", "sumsqr", "meansqr", "sumabs", "meanabs")
def test_sums_leave_unknown_values_out():
    x = [[1, -2], [np.nan, 4]]
    assert (sumsqr(x), meansqr(x), sumabs(x), meanabs(x)) == pytest.approx((21, 7, 7, 7 / 3))


@pytest.mark.evidence("method", "gadd", "gsubtract", "gdivide", "gnegate", "gsqrt", "concur")
def test_general_arithmetic_repeats_any_dimension_of_one():
    sequence, column = con2seq(P), np.array([[2.0], [4]])
    for general, operation in ((gadd, np.add), (gsubtract, np.subtract), (gdivide, np.divide)):
        assert_array_equal(cell2mat(general(sequence, column)), operation(P, column))
    assert_array_equal(cell2mat(gnegate(gsqrt(sequence))), -np.sqrt(P))
    assert_array_equal(concur(column, 4), column + 0 * P)


def test_dividevec_and_dividetrain_keep_each_sample_with_its_target():
    parts = dividevec(P, T, 0.25, 0.25)
    assert sorted(np.hstack([part.indices for part in parts])[0]) == [1, 2, 3, 4]
    for part in parts:
        assert_array_equal(np.vstack([part.P, part.T]), np.vstack([P, T])[:, part.indices[0].astype(int) - 1])
    assert [indices.tolist() for indices in dividetrain(3)] == [[0, 1, 2], [], []]


@pytest.mark.evidence("method", "initlin", "initp", "simulin", "trainwh", "trainbpx", "trainp", "simup", "solvelin")
def test_version_2s_single_layers_follow_their_rules(capsys):
    W, B = seeded(lambda: initlin(P, T, nargout=2))
    assert_array_equal(np.c_[seeded(lambda: initp(2, 1)), B], 2 * seeded(lambda: rand(1, 3)) - 1)
    errors = T - simulin(P, W, B)
    assert_allclose(errors, T - W @ P - B)
    assert_allclose(trainwh(W, B, P, T, [1, 1, 0, 0.01]), W + 0.01 * errors @ P.T)
    assert_allclose(trainbpx(W, B, "purelin", P, T, [1, 1, 0, 0.01]), W + 0.01 * deltalin(T, errors) @ P.T)
    classes = np.array([[0, 1, 0, 1]])
    assert_allclose(trainp(W, B, P, classes, [1, 1]), W + (classes - (W @ P + B >= 0) * 1) @ P.T)
    assert_array_equal(simup(P, W, B), W @ P + B >= 0)
    assert_allclose(np.hstack(solvelin(P, T, nargout=2)), T @ np.linalg.pinv(np.vstack([P, np.ones(4)])))


def test_nntwarn_turns_the_toolboxs_warnings_off_and_into_errors():
    nntwarn("off")
    warn("unseen")
    nntwarn("error")
    with pytest.raises(ToolboxWarning, match="seen"):
        warn("seen")
