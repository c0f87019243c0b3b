"""`adapt` and the trainers that apply learning rules, against plain loops over the published formulas."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *
from nntoolbox.matlab import randperm


def order(count):
    return randperm(count).ravel().astype(int) - 1


@pytest.mark.evidence("method", "adapt")
@given(
    st.integers(1, 700), st.integers(1, 2), st.integers(1, 2), st.sampled_from([[0], [0, 1, 2], [1, 4]]), st.booleans()
)
def test_lms_on_a_sequence_of_any_length(steps, inputs, neurons, delays, biased):
    x, t = randn(inputs, steps), randn(neurons, steps)
    net = newlin([[-1, 1]] * inputs, neurons, delays, 0.02)
    net.biases[0].learnParam.lr = 0.05
    net.biasConnect = biased
    W, b, padded, outputs = net.IW[0, 0].copy(), np.zeros(neurons), np.c_[np.zeros((inputs, 4)), x], []
    for k in range(steps):
        p = np.concatenate([padded[:, 4 + k - delay] for delay in delays])
        outputs.append(W @ p + b)
        W, b = W + 0.02 * np.outer(t[:, k] - outputs[-1], p), b + biased * 0.05 * (t[:, k] - outputs[-1])
    net, Y, E = adapt(net, con2seq(x), con2seq(t))
    assert_allclose(cell2mat(Y), np.transpose(outputs), atol=1e-10)
    assert_allclose(cell2mat(E), t - np.transpose(outputs), atol=1e-10)
    assert_allclose(net.IW[0, 0], W, atol=1e-10)


@pytest.mark.parametrize("steps", [5, 400])
def test_passes_repeat_the_sequence_from_the_given_states(steps):
    P, T, Pi = con2seq(randn(1, steps)), con2seq(randn(1, steps)), Cell([2])
    once = net = newlin([[-1, 1]], 1, [0, 1], 0.05)
    for _ in range(3):
        once, Y, _ = adapt(once, P, T, Pi)
    net.adaptParam.passes = 3
    thrice, Y3, _ = adapt(net, P, T, Pi)
    assert_allclose(getwb(thrice), getwb(once))
    assert_allclose(cell2mat(Y3), cell2mat(Y))


def test_adapt_goes_on_from_its_final_states():
    P, T = con2seq(randn(1, 12)), con2seq(randn(1, 12))
    net = newelm([[-1, 1]], [3, 1], ["tansig", "purelin"], "traingdx", "learngd")
    net.inputWeights[0, 0].delays = [0, 2]
    net = init(net)
    half, _, _, Pf, Af = adapt(net, P[:5], T[:5], nargout=5)
    assert_allclose(getwb(adapt(half, P[5:], T[5:], Pf, Af)), getwb(adapt(net, P, T)))


def test_a_step_with_an_unknown_input_or_target_changes_nothing():
    net = newlin([[0, 1]], 1, 0, 0.1)
    adapted, Y, _ = adapt(net, Cell([1, np.nan, 3, 2]), Cell([2, 5, np.nan, 1]))
    assert_array_equal(getwb(adapted), getwb(adapt(net, Cell([1, 2]), Cell([2, 1]))))
    assert np.isnan(cell2mat(Y)).tolist() == [[False, True, False, False]]


@pytest.mark.evidence("method", "trainc")
@pytest.mark.parametrize(
    ("rule", "mc"), [("learngd", 0), pytest.param("learngdm", 0.9, marks=pytest.mark.evidence("method", "learngdm"))]
)
def test_backpropagation_sample_by_sample(rule, mc):
    x, t = randn(3, 20), randn(2, 20)
    net = newff(minmax(x), [4, 2], ["tansig", "purelin"], "trainc", rule)
    weights = [net.IW[0, 0], net.b[0], net.LW[1, 0], net.b[1]]
    steps = [0, 0, 0, 0]
    for p, target in zip(x.T[:, :, None], t.T[:, :, None], strict=True):
        a = np.tanh(weights[0] @ p + weights[1])
        outer = 2 * (target - weights[2] @ a - weights[3]) / 2
        inner = weights[2].T @ outer * (1 - a**2)
        downhill = inner @ p.T, inner, outer @ a.T, outer
        steps = [mc * step + (1 - mc) * 0.01 * g for step, g in zip(steps, downhill, strict=True)]
        weights = [w + step for w, step in zip(weights, steps, strict=True)]
    net.trainParam.epochs = 1
    for result in (adapt(net, con2seq(x), con2seq(t)), train(net, x, t)):
        for found, expected in zip([result.IW[0, 0], result.b[0], result.LW[1, 0], result.b[1]], weights, strict=True):
            assert_allclose(found, expected, atol=1e-13)


@pytest.mark.evidence("method", "newc", "learnk", "learncon")
def test_a_competitive_layer_with_a_conscience():
    P = rand(2, 15)
    net = newc(P, 3, 0.1, 0.01)
    net.trainParam.epochs = 4
    W, shares = net.IW[0, 0].copy(), np.full(3, 1 / 3)
    rng(5)
    for _ in range(4):
        for p in P.T[order(15)]:
            winner = np.argmax(np.exp(1 - np.log(shares)) - np.linalg.norm(W - p, axis=1))
            W[winner] += 0.1 * (p - W[winner])
            shares = 0.99 * shares + 0.01 * (np.arange(3) == winner)
    rng(5)
    net = train(net, P)
    assert_allclose(net.IW[0, 0], W)
    assert_allclose(net.b[0].ravel(), np.exp(1 - np.log(shares)))


@pytest.mark.evidence("method", "newsom", "learnsom")
def test_kohonens_map_sample_by_sample():
    P = rand(2, 20)
    net = newsom(minmax(P), [4, 3], "gridtop", "mandist", 0.8, 30, 0.05, 1)
    net.trainParam.epochs = 3
    W, grid = net.IW[0, 0].copy(), np.array([(i, j) for j in range(3) for i in range(4)])
    rng(5)
    for step, k in enumerate(np.concatenate([order(20) for _ in range(3)])):
        lr, radius = (0.8 - 0.75 * step / 30, 5 - 4 * step / 30) if step < 30 else (0.05 * 30 / step, 1)
        apart = np.abs(grid - grid[np.argmin(np.linalg.norm(W - P[:, k], axis=1))]).sum(axis=1)
        W += lr * np.where(apart == 0, 1, 0.5 * (apart <= radius + 1e-9))[:, None] * (P[:, k] - W)
    rng(5)
    assert_allclose(train(net, P).IW[0, 0], W)


@pytest.mark.evidence("method", "selforgmap", "trainbu", "learnsomb")
@pytest.mark.parametrize("samples", [40, 3000])
def test_the_batch_map(samples):
    P = rand(2, samples)
    net = configure(selforgmap([5, 2], 4, 3, "gridtop", "mandist"), P)
    net.trainParam.epochs = 7
    W, grid = net.IW[0, 0].copy(), np.array([(i, j) for j in range(2) for i in range(5)])
    rng(5)
    for radius in [3, 2.5, 2, 1.5, 1, 0, 0]:
        winners = np.linalg.norm(W[:, :, None] - P, axis=1).argmin(axis=0)
        counted = rand(10, samples)[winners, range(samples)] < 0.9
        for neuron, place in enumerate(grid):
            apart = np.abs(grid[winners] - place).sum(axis=1)
            if (votes := counted * ((apart <= radius) + 1.0 * (apart == 0))).any():
                W[neuron] = np.average(P, axis=1, weights=votes)
    rng(5)
    assert_allclose(train(net, P).IW[0, 0], W)


@pytest.mark.parametrize("dimensions", [[3], [1, 3], [2, 2]])
def test_a_small_map_does_not_collapse(dimensions):
    x = iris_dataset()
    assert len(np.unique(vec2ind(train(selforgmap(dimensions), x)(x)))) == np.prod(dimensions)


@pytest.mark.evidence("method", "newlvq", "trainr", "learnlv1")
def test_lvq1():
    P, classes = randn(2, 16), np.arange(16) % 2
    net = newlvq(minmax(P), 4, [0.5, 0.5], 0.1)
    net.trainParam.epochs = 3
    W = net.IW[0, 0].copy()
    rng(5)
    for k in np.concatenate([order(16) for _ in range(3)]):
        winner = np.argmin(np.linalg.norm(W - P[:, k], axis=1))
        W[winner] += (0.1 if winner // 2 == classes[k] else -0.1) * (P[:, k] - W[winner])
    rng(5)
    assert_allclose(train(net, P, ind2vec(classes + 1)).IW[0, 0], W)


@pytest.mark.evidence("method", "learnlv2")
def test_lvq2_moves_the_two_nearest_prototypes_when_the_nearer_is_wrong():
    net = newlvq([[0, 2]], 2, [0.5, 0.5], 0.5, "learnlv2")
    net.IW[0, 0] = [0, 2]
    assert_allclose(adapt(net, 0.9, [0, 1]).IW[0, 0].T, [[-0.45, 1.45]])
    assert_allclose(adapt(net, 0.9, [1, 0]).IW[0, 0].T, [[0, 2]])
    assert_allclose(adapt(net, 0.2, [0, 1]).IW[0, 0].T, [[0, 2]])


@pytest.mark.evidence("method", "{rule}")
@pytest.mark.parametrize(
    ("rule", "change"),
    [
        ("learnh", lambda w, p, a: 0.01 * a @ p.T),
        ("learnhd", lambda w, p, a: 0.1 * a @ p.T - 0.01 * w),
        ("learnis", lambda w, p, a: 0.01 * a * (p.T - w)),
        ("learnos", lambda w, p, a: 0.01 * (a - w) * p.T),
    ],
)
def test_associative_rules_need_no_targets(rule, change):
    x, net = rand(3, 6), newlin([[0, 1]] * 3, 2)
    net.biasConnect, net.inputWeights[0, 0].learnFcn = 0, rule
    net.IW[0, 0] = W = rand(2, 3)
    for p in x.T[:, :, None]:
        W = W + change(W, p, W @ p)
    assert_allclose(adapt(net, con2seq(x)).IW[0, 0], W)


def test_the_normalised_perceptron_rule_is_not_held_up_by_an_outlier():
    P, T = [[-0.5, -0.5, 0.3, -0.1, -40], [-0.5, 0.5, -0.5, 1, 50]], [1, 1, 0, 0, 1]
    (_, plain), (net, normalised) = (train(newp(P, 1, "hardlim", rule), P, T) for rule in ("learnp", "learnpn"))
    assert net(P).tolist() == [T]
    assert normalised.num_epochs < plain.num_epochs / 3


def test_a_rule_without_a_state_takes_any_number_in_its_place():
    change = learnh([0], [[1], [2]], [0], [0], [[3]], [0], [0], [0], [0], [0], {"lr": 0.5}, [0])
    assert_array_equal(change, [[1.5, 3]])  # lr * a * p'
    with pytest.raises(TypeError, match="ls must be empty"):
        learngdm([[0]], [], [], [], [], [], [], [[1]], [], [], [], [0])
