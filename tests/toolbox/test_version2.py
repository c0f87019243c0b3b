"""Version 2's functions beyond the multilayer network, against their formulas."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from nntoolbox import *

P = np.random.default_rng(1).uniform(-1, 1, (2, 30))
T = np.sin(P[:1] + P[1:])
CLASSES = ind2vec(1 + (P[0] > 0))


@pytest.mark.evidence(
    "method", "nbdist", "nbgrid", "nbman", "simuc", "simusm", "simulvq", "initc", "nnt2c", "nnt2som", "nnt2lvq"
)
def test_competition():
    places, W = [(i, j) for j in range(2) for i in range(3)], P[:, :6].T
    for function, metric in (nbdist, "euclidean"), (nbgrid, "chebyshev"), (nbman, "cityblock"):
        np.testing.assert_allclose(function(3, 2), cdist(places, places, metric))
    np.testing.assert_allclose(initc(P, 2), [(P.min(axis=1) + P.max(axis=1)) / 2] * 2)
    nearest = cdist(W, P.T).argmin(axis=0)
    for winners in simuc(P, W), nnt2c(P, W)(P), nnt2som(P, [3, 2], W)(P):
        np.testing.assert_array_equal(winners, np.eye(6)[:, nearest])
    np.testing.assert_array_equal(simusm(P, W, nbman(3, 2)), np.maximum(1 - nbman(3, 2)[:, nearest] / 2, 0))
    for classes in simulvq(P, W, CLASSES[:, :6]), nnt2lvq(P, W, CLASSES[:, :6])(P):
        np.testing.assert_array_equal(classes, CLASSES[:, nearest])


@pytest.mark.evidence("method", "trainlvq", "learnlvq")
def test_training_presents_random_samples():
    W1, W2 = initlvq(P, 4, CLASSES, nargout=2)
    kohonen, lvq = W1.copy(), W1.copy()
    rng(3)
    for q in (rand(1, 200)[0] * 30).astype(int):
        winner = cdist(kohonen, P.T[[q]]).argmin()
        kohonen[winner] += 0.1 * (P[:, q] - kohonen[winner])
        lvq += learnlvq(lvq, P[:, [q]], simuc(P[:, [q]], lvq), W2.T @ CLASSES[:, [q]], 0.1)
    rng(3)
    np.testing.assert_allclose(trainc(W1, P, [100, 200, 0.1]), kohonen)
    rng(3)
    np.testing.assert_allclose(trainlvq(W1, W2, P, CLASSES, [100, 200, 0.1]), lvq)


def test_a_map_orders_itself_along_a_line():
    line = np.linspace(0, 1, 50)
    steps = np.diff(trainsm(initsm(line, 6), nbman(6), line, [500, 1000]).ravel())
    assert (steps > 0.05).all() or (steps < -0.05).all()


@pytest.mark.evidence("method", "initsm", "trainsm", "plotsm")
def test_a_map_follows_kohonens_rule_and_is_drawn_with_its_neighbours():
    places = [(i, j) for j in range(2) for i in range(3)]
    apart, W = cdist(places, places, "cityblock"), np.tile((P.min(axis=1) + P.max(axis=1)) / 2, (6, 1))
    rng(3)
    rates, radii = np.geomspace(0.8, 0.008, 41), np.r_[np.geomspace(3, 1, 21), np.ones(20)]
    for q, rate, radius in zip((rand(1, 40)[0] * 30).astype(int), rates, radii, strict=False):
        winner = cdist(W, P.T[[q]]).argmin()
        for i in np.flatnonzero(apart[winner] <= radius):
            W[i] += rate * (1 if i == winner else 0.5) * (P[:, q] - W[i])
    rng(3)
    np.testing.assert_allclose(trainsm(initsm(P, 6), nbman(3, 2), P, [40, 40, 0.8]), W)
    links, neurons = plotsm(W, nbman(3, 2))
    np.testing.assert_array_equal(neurons.get_xydata(), W)
    drawn = {frozenset(map(tuple, ends)) for ends in links.get_xydata().reshape(-1, 3, 2)[:, :2]}
    assert drawn == {frozenset(map(tuple, W[pair])) for pair in np.argwhere(apart == 1)}


@pytest.mark.evidence("method", "solverb", "solverbe", "simurb", "nnt2rb")
def test_radial_basis():
    *weights, neurons, errors = solverb(P, T, [25, 30, 0.01, 2], nargout=6)
    W1, _, W2, B2 = weights
    expected = W2 @ 0.5 ** (cdist(W1, P.T) / 2) ** 2 + B2
    np.testing.assert_allclose(simurb(P, *weights), expected)
    np.testing.assert_allclose(nnt2rb(P, *weights)(P), expected)
    assert errors[0, -2] > 0.01 > errors[0, -1] == pytest.approx(np.sum((T - expected) ** 2))
    assert neurons == len(W1)
    np.testing.assert_allclose(simurb(P, *solverbe(P, T, 0.3, nargout=4)), T, atol=1e-8)


@pytest.mark.evidence("method", "solvehop", "simuhop", "nnt2hop")
def test_hopfield():
    patterns = np.array([[1, 1, -1], [-1, 1, 1.0]]).T
    W, B = solvehop(patterns, nargout=2)
    last, every = simuhop(0.4 * patterns, W, B, 30, nargout=2)
    np.testing.assert_allclose(every[:, 2:], np.clip(W @ every[:, :-2] + B, -1, 1))
    np.testing.assert_allclose(last, patterns)


@pytest.mark.evidence("method", "initelm", "simuelm", "trainelm", "nnt2elm")
def test_elman():
    weights = W1, B1, W2, B2 = initelm(P, 3, T, nargout=4)
    hidden = np.zeros((3, 31))
    for step in range(30):
        hidden[:, step + 1] = np.tanh(W1 @ np.r_[P[:, step], hidden[:, step]] + B1[:, 0])
    Y = W2 @ hidden[:, 1:] + B2
    np.testing.assert_allclose(np.vstack(simuelm(P, *weights, nargout=2)), np.vstack([hidden[:, 1:], Y]))
    np.testing.assert_allclose(simuelm(P[:, 9:], *weights, hidden[:, 9]), Y[:, 9:])
    np.testing.assert_allclose(cell2mat(nnt2elm(P, *weights)(con2seq(P))), Y)
    delta = (1 - hidden[:, 1:] ** 2) * (W2.T @ (T - Y))
    np.testing.assert_allclose(trainelm(*weights, P, T, [1, 1]), W1 + 0.001 * delta @ np.vstack([P, hidden[:, :-1]]).T)


@pytest.mark.evidence("method", "adaptwh", "delaysig", "nnt2lin", "nnt2p")
def test_an_adaptive_filter():
    taps, W, B = delaysig(P[0], 1, 2), np.zeros((1, 2)), np.zeros((1, 1))
    np.testing.assert_array_equal(taps, [np.r_[0, P[0, :-1]], np.r_[0, 0, P[0, :-2]]])
    found = adaptwh(W, B, taps, T, 0.2, nargout=4)
    for p, t in zip(taps.T, T[0], strict=True):
        error = t - W @ p - B
        np.testing.assert_allclose(np.hstack(learnwh(p[:, None], error, 0.2, nargout=2)), 0.2 * error * np.r_[p, 1])
        W, B = W + 0.2 * error * p, B + 0.2 * error
    np.testing.assert_allclose(np.hstack(found[2:]), np.hstack([W, B]))
    np.testing.assert_allclose(nnt2lin(P, W, B)(P), W @ P + B)
    np.testing.assert_array_equal(nnt2p(P, W, B)(P), W @ P + B >= 0)


@pytest.mark.evidence("method", "trainbpm", "trainbpa", "learnbpm", "nnt2ff")
def test_backpropagation():
    W, B, dW, dB = np.zeros((1, 2)), np.zeros((1, 1)), *learnbp(P, T, 0.01, nargout=2)
    for _ in range(4):
        dW, dB = learnbpm(P, T - W @ P - B, 0.01, 0.8, dW, dB, nargout=2)
        W, B = W + dW, B + dB
    np.testing.assert_allclose(trainbpm([0, 0], 0, "purelin", P, T, [9, 4, 0, 0.01, 0.8]), W)
    rates = trainbpa([0, 0], 0, "purelin", P, T, [9, 3, 0, 0.01, 1.2], nargout=4)[3][1]
    np.testing.assert_allclose(rates, 0.01 * 1.2 ** np.arange(4))
    W1, B1, W2, B2 = initff(P, 4, "tansig", T, "purelin", nargout=4)
    W1, B1, W2, B2, _, errors = trainlm(W1, B1, "tansig", W2, B2, "purelin", P, T, [9, 50, 0.001], nargout=6)
    Y = W2 @ np.tanh(W1 @ P + B1) + B2
    assert 0.001 >= errors[0, -1] == pytest.approx(np.sum((T - Y) ** 2))
    np.testing.assert_allclose(nnt2ff(P, [W1, W2], [B1, B2], ["tansig", "purelin"])(P), Y)


@pytest.mark.evidence("method", "{start}")
@pytest.mark.parametrize(("start", "reach"), [(nwtan, 2), (nwlog, 4)])
def test_nguyen_and_widrows_lengths(start, reach):
    W, B = start(9, 2, nargout=2)
    np.testing.assert_allclose(np.linalg.norm(W, axis=1), reach * 0.7 * 3)
    np.testing.assert_allclose(np.abs(B[:, 0]), reach * 0.7 * 3 * np.abs(np.linspace(-1, 1, 9)))


@pytest.mark.evidence("method", "plotfa")
def test_plotfa_draws_targets_and_outputs():
    targets, fitted = plotfa(P[0], T, [0, 1], [2, 3])
    np.testing.assert_array_equal(targets.get_xydata().T, [P[0], T[0]])
    assert (targets.get_marker(), fitted.get_xydata().tolist()) == ("+", [[0, 2], [1, 3]])
