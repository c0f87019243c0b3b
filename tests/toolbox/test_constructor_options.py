"""The less common forms of the constructors and of `configure`, and what they say of doubtful data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *
from nntoolbox.core.errors import ArgumentError, ArgumentTypeError, SubscriptError, ToolboxWarning, UnknownNameError

X, T = np.array([[1, 2, 3, 5], [0, 4, 8, 2.0]]), np.array([[1, 2, 3, 4.0]])
WITH_CONSTANT = np.vstack([X, [7, 7, 7, 7]])


@pytest.mark.parametrize("make", [lambda x: configure(fitnet(2), x, T), lambda x: newff(x, T, 2)])
def test_idle_processing_is_dropped(make):
    # Source: version 8 networks that MATLAB saved hold removeconstantrows only where a row is constant.
    net = make(X)
    assert list(net.input.processFcns) == list(net.output.processFcns) == ["mapminmax"]
    assert_allclose(net.input.processSettings[0].gain.T, [[0.5, 0.25]])
    assert list(make(WITH_CONSTANT).input.processFcns) == ["removeconstantrows", "mapminmax"]


def test_an_identity_scaling_stays():
    assert list(configure(fitnet(2), [-1, 1], [-1, 1]).input.processFcns) == ["mapminmax"]


@pytest.mark.parametrize("name", ["R2008b", "R2011b"])
def test_older_versions_keep_idle_processing(name):
    # Source: networks of versions 6 and 7 that MATLAB saved.
    release(name)
    assert list(newff(X, T, 2).input.processFcns) == ["fixunknowns", "removeconstantrows", "mapminmax"]
    assert list(configure(elmannet(1, 2), X, T).output.processFcns) == ["removeconstantrows", "mapminmax"]


def test_dropped_processing_returns_for_data_that_need_it():
    x = WITH_CONSTANT.copy()
    x[0, 1] = np.nan
    net = configure(newff(X, T, 2), x, T)
    assert list(net.input.processFcns) == ["fixunknowns", "removeconstantrows", "mapminmax"]
    assert np.isfinite(net(x)).all()
    assert train(unconfigure(configure(fitnet(2), X, T)), WITH_CONSTANT, T).IW[0, 0].shape == (2, 2)


def test_one_side_can_be_unconfigured():
    net = configure(narxnet(1, 1, 2), Cell.concatenate([con2seq(X), con2seq(T)], 0), con2seq(T))
    flag, inputs, outputs = isconfigured(unconfigure(net, "inputs", 0), nargout=3)
    assert (flag, inputs.tolist(), outputs.tolist()) == (False, [[False], [True]], [[True]])
    assert not isconfigured(unconfigure(net, "outputs"), nargout=3)[2].any()
    with pytest.raises(SubscriptError, match="no input 2 among 2"):
        unconfigure(net, "inputs", 2)
    with pytest.raises(UnknownNameError, match="'inputs' or 'outputs'"):
        unconfigure(net, "layers")


LINE = np.linspace(-1, 1, 80)


@pytest.mark.parametrize(
    "design",
    [
        lambda: newlind(1.7e9 + 100 * LINE, 2 * LINE),
        lambda: newlind([LINE, 2 * LINE], [LINE, np.where(LINE > 0, LINE, np.nan)]),
        lambda: solvelin([LINE, 2 * LINE], LINE),
        lambda: solvelin([LINE, np.ones(80)], LINE, nargout=2),
        lambda: newrbe(LINE, np.sign(LINE), 10),
        lambda: newrb(LINE, np.sign(LINE), 0, 10, 20, np.inf),
    ],
)
def test_a_rank_deficient_design_warns_once(design):
    with pytest.warns(ToolboxWarning, match="rank deficient") as caught:
        design()
    assert len(caught) == 1


@pytest.mark.parametrize(
    ("make", "delays", "weights"),
    [
        (lambda: narxnet([], [1, 2], 3), (2, 0), 3 * 2),
        (lambda: narxnet([0], [], 3), (0, 0), 3 * 2),
        (lambda: narxnet([0, 1], [], 3, "closed"), (1, 0), 3 * 4),
        (lambda: layrecnet([], 3), (0, 0), 3 * 2),
        (lambda: elmannet([], 3), (0, 0), 3 * 2),
    ],
)
def test_empty_delays_leave_the_connection_out(make, delays, weights):
    net, x, t = make(), con2seq(rand(2, 30)), con2seq(rand(1, 30))
    net.divideFcn, net.trainParam.epochs = "", 2
    assert (net.numInputDelays, net.numLayerDelays) == delays
    Xs, Xi, Ai, Ts = preparets(net, x, t) if net.output.feedbackMode == "none" else preparets(net, x, [], t)
    assert train(net, Xs, Ts, Xi, Ai).numWeightElements == weights + 3 + 3 + 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: narxnet([], [], 3),
        lambda: narnet([], 3),
        lambda: timedelaynet([], 3),
        lambda: distdelaynet([[0], []], 3),
        lambda: newfftd(X, T, [], 3),
        lambda: newnarx(X, T, [], [], 3),
    ],
)
def test_empty_delays_that_cut_a_layer_off_are_noticed(make):
    with pytest.warns(ToolboxWarning, match="no input"):
        net = make()
    assert net.numInputDelays == net.numLayerDelays == 0


def test_none_leaves_delays_at_their_default():
    assert narxnet(None, None).numInputDelays == timedelaynet(None).numInputDelays == 2


def test_initsompc_by_hand_is_what_configure_does():
    x = rand(3, 20)
    expected = configure(selforgmap([3, 2], topologyFcn="gridtop"), x).IW[0, 0]
    for positions in gridtop(3, 2), "gridtop":
        assert_array_equal(initsompc(x, [3, 2], positions), expected)


def test_a_rule_answers_questions_about_itself():
    assert list(learngdm("pnames")) == ["lr", "mc"]
    assert (learngdm("needg"), learnp("needg")) == (True, False)
    with pytest.raises(UnknownNameError, match="pdefaults"):
        learnp("colour")


def test_nothing_is_accepted_and_ignored():
    with pytest.raises(ArgumentError, match="no TLR or TND"):
        newsom([[0, 1]], [2, 2], "hextop", "linkdist", 100, 3, 0.02)
    with pytest.raises(ArgumentTypeError, match="given twice"):
        selforgmap([2, 2], "topologyFcn", "gridtop", topologyFcn="hextop")
    with pytest.raises(ArgumentTypeError, match="ls"):
        learngdm(gW=1, ls=5)
    net = newlin([[0, 1]], 1)
    net.initParam.scale = 2
    with pytest.raises(ArgumentError, match="scale"):
        init(net)


@pytest.mark.parametrize("nothing", [[], cell(0, 4)])
def test_a_network_with_no_input_is_configured_from_its_targets(nothing):
    net = configure(closeloop(narnet([1, 2], 3)), nothing, con2seq(T))
    assert net.LW[0, 1].shape == (3, 2)
    assert_array_equal(net.output.range, [[1, 4]])
