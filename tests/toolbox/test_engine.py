"""The engine against the definition of a network and against numerical derivatives, on random wirings."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from wirings import problems, simulate

from nntoolbox import *
from nntoolbox.engine import curvature, plan, simulation, through_time
from nntoolbox.engine.buffers import buffers_for
from nntoolbox.training.data_set import read_data_set
from nntoolbox.training.masking import MaskedData


def loss_of(net, P, T, Pi=None, Ai=None, EW=None):
    data_set = read_data_set(net, P, T, Pi, Ai, EW, "train")
    return MaskedData(net, buffers_for(net), data_set).loss()


def numerical_derivatives(function, net):
    w, h = getwb(net).ravel(), 1e-6
    return np.array([(function(setwb(net, w + d)) - function(setwb(net, w - d))) / (2 * h) for d in h * np.eye(len(w))])


def close(actual, expected, tolerance):
    assert_allclose(actual, expected, rtol=0, atol=tolerance * max(1, np.abs(expected).max()))


@pytest.fixture(params=["whole", "in tiny pieces"])
def pieces(request, monkeypatch):
    monkeypatch.setattr("nntoolbox.engine.loss._FEW_TARGETS", 0)  # The form by target has a test of its own.
    if request.param != "whole":
        monkeypatch.setattr(plan, "_CACHED_ELEMENTS", 1)
        monkeypatch.setattr(plan, "_LEAST_WIDTH", 3)
        monkeypatch.setattr(simulation, "_PIECE", 60)
        monkeypatch.setattr(through_time, "_CHUNK", 300)


@pytest.mark.evidence("method", "sim", "dotprod", "negdist", "netsum", "netprod")
@given(problems())
def test_sim_follows_the_definition(pieces, problem):
    net, P, _, Pi, Ai = problem
    close(cell2mat(sim(net, P, Pi, Ai)), simulate(net, P, Pi, Ai), 1e-11)


@given(problems(delays=False))
def test_a_matrix_is_one_step(pieces, problem):
    net, P, _, Pi, Ai = problem
    close(sim(net, cell2mat(P)), simulate(net, P, Pi, Ai), 1e-12)


@given(problems(), st.integers(1, 6))
def test_final_states_continue_a_simulation(pieces, problem, cut):
    net, P, _, Pi, Ai = problem
    if cut < P.shape[1]:
        first, Pf, Af = sim(net, P[:, :cut], Pi, Ai, nargout=3)
        close(cell2mat(first + sim(net, P[:, cut:], Pf, Af)), simulate(net, P, Pi, Ai), 1e-11)


@given(problems(), st.sampled_from(["mse", "sse", "msereg", "mae"]), st.booleans())
def test_gradient_matches_numerical_derivatives(pieces, problem, performFcn, awkward):
    net, P, T, Pi, Ai = problem
    net.performFcn, EW = performFcn, None
    if awkward and cell2mat(T).shape[1] > 1:
        EW = np.linspace(0.5, 2, P[0].shape[1])
        T[0] = np.where(np.eye(*T[0].shape), np.nan, T[0])
        if performFcn != "msereg":
            net.performParam = Struct(regularization=0.2, normalization="standard")

    def performance(net):
        return perform(net, T, sim(net, P, Pi, Ai), EW)

    value, gradient = loss_of(net, P, T, Pi, Ai, EW).value_and_gradient()
    assert value == pytest.approx(performance(net))
    close(gradient, numerical_derivatives(performance, net), 1e-6)


@given(problems(), st.booleans())
def test_curvature_matches_the_numerical_jacobian(pieces, problem, weighted):
    net, P, T, Pi, Ai = problem
    EW = np.linspace(0.5, 2, P[0].shape[1]) if weighted else np.ones(1)
    jacobian = numerical_derivatives(lambda net: cell2mat(gmultiply(sim(net, P, Pi, Ai), np.sqrt(EW))).ravel(), net)
    found = loss_of(net, P, T, Pi, Ai, EW if weighted else None).curvature().matrix
    close(np.tril(found), np.tril(jacobian @ jacobian.T / jacobian.shape[1]), 1e-6)


@given(problems(), st.sampled_from([0, 0.3]))
def test_a_step_solved_by_target_equals_one_solved_by_weight(pieces, problem, regularization):
    net, P, T, Pi, Ai = problem
    net.performParam.regularization = regularization
    if cell2mat(T).shape[1] > 1:
        T[0] = np.where(np.eye(*T[0].shape), np.nan, T[0])
    loss = loss_of(net, P, T, Pi, Ai, np.linspace(0.5, 2, P[0].shape[1]))
    w, downhill = getwb(net).ravel(), -0.5 * loss.value_and_gradient()[1]
    by_weight = loss.curvature()
    by_target = loss._by_targets(by_weight.decay)
    close(by_target.step(w, downhill, 0.1, 0.2), by_weight.step(w, downhill, 0.1, 0.2), 1e-9)
    assert by_target.effective_parameters(0.2) == pytest.approx(by_weight.effective_parameters(0.2), abs=1e-9)


@given(problems(delays=False, plain=True))
def test_curvature_by_layer_blocks_equals_that_by_the_jacobian(pieces, problem):
    net, P, T, _, _ = problem
    loss = loss_of(net, P, T, EW=np.linspace(0.5, 2, P[0].shape[1]))
    close(
        np.tril(curvature._by_blocks(loss.batch, loss.error_weights)),
        np.tril(curvature._by_jacobian(loss.batch, loss.error_weights)),
        1e-12,
    )


@pytest.mark.evidence("method", "crossentropy")
@pytest.mark.parametrize("classes", [1, 3])
def test_crossentropy_gradient(classes):
    x = randn(2, 9)
    t = (x[:1] > 0) * 1.0 if classes == 1 else ind2vec([1, 2, 3] * 3)
    net = configure(patternnet(3), x, t)
    close(
        loss_of(net, x, t).value_and_gradient()[1],
        numerical_derivatives(lambda net: perform(net, t, net(x)), net),
        1e-7,
    )


def test_derivatives_pass_through_removed_and_rotated_outputs():
    x, t = randn(2, 9), np.vstack([randn(2, 9), np.ones(9)])
    net = feedforwardnet(3)
    net.output.processFcns = ["removeconstantrows", "mapstd", "processpca"]
    net.inputWeights[0, 0].weightFcn = "normprod"
    net.layerWeights[1, 0].weightFcn = "normprod"
    net = configure(net, x, t)
    jacobian = numerical_derivatives(lambda net: net(x).ravel(), net)
    close(loss_of(net, x, t).value_and_gradient()[1], numerical_derivatives(lambda net: mse(t - net(x)), net), 1e-7)
    close(np.tril(loss_of(net, x, t).curvature().matrix), np.tril(jacobian @ jacobian.T / t.size), 1e-7)


@given(problems())
def test_copies_and_pickles_give_the_same_outputs(problem):
    net, P, _, Pi, Ai = problem
    expected = sim(net, P, Pi, Ai)
    for twin in (net.copy(), pickle.loads(pickle.dumps(net)), setwb(net, getwb(net))):
        assert sim(twin, P, Pi, Ai) == expected


def test_weights_edited_in_place_are_used():
    net = newlin([[0, 1]], 1)
    assert net(2).item() == 0
    net.IW[0, 0][0, 0] = 3
    assert net(2).item() == 6


def test_a_result_is_not_overwritten_by_the_next_call():
    net = newff([[0, 1]], [2, 1])
    first = net(0.2)
    kept = first.copy()
    net(0.9)
    assert_array_equal(first, kept)


def test_threads_can_share_a_network():
    net, batches = newff([[0, 1]] * 3, [30, 2]), [rand(3, 500) for _ in range(40)]
    with ThreadPoolExecutor(4) as pool:
        for x, y in zip(batches, pool.map(net, batches), strict=True):
            assert_array_equal(y, net(x))


def test_a_loop_without_delay_is_refused():
    net = network(1, 2, 1, [1, 0], [[0, 1], [1, 0]], [0, 1])
    with pytest.raises(ValueError, match="loop with no delay"):
        sim(net, [1])
