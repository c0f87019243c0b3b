"""The constructors' calling forms, and the designed networks against independent statements of their methods."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *

P, T = np.array([[0, 1, 2, 3.0], [5, 3, 4, 1]]), np.array([[1, 2, 4, 3.0]])


def sizes(net):
    return [layer.size for layer in net.layers]


@pytest.mark.parametrize(
    ("make", "layers", "scaled"),
    [
        (lambda: newff(minmax(P), [3, 1]), [3, 1], False),
        (lambda: newff(minmax(P), 1, "purelin"), [1], False),
        (lambda: newff(minmax(P), [3, 1], Cell(["tansig", "purelin"]), "traingd"), [3, 1], False),
        (lambda: newff(minmax(P), [3, 1], [tansig, purelin]), [3, 1], False),
        (lambda: newff(minmax(P), [3, 1], [], "traingd"), [3, 1], False),
        (lambda: newff(minmax(P), S=[3, 1], BTF="traingd"), [3, 1], False),
        (lambda: newff(P, T), [1], True),
        (lambda: newff(P, T, 5), [5, 1], True),
        (lambda: newff(P, T, S=5), [5, 1], True),
        (lambda: newff(P, T, [5, 2], ["logsig"], "trainrp"), [5, 2, 1], True),
        (lambda: newff(minmax(P), minmax(T), 5), [5, 1], True),
        (lambda: newff(P, T, 5, [], [], [], [], Cell(), Cell(), ""), [5, 1], False),
        (lambda: newff(P, T, 5, [], [], [], [], [], [], []), [5, 1], True),
        (lambda: newff(P, [5, 1]), [5, 1], False),
        (lambda: newcf(P, T, [3, 2]), [3, 2, 1], True),
        (lambda: newelm(con2seq(P), con2seq(T), 3), [3, 1], True),
        (lambda: newfftd(minmax(P), [0, 1], [4, 1], ["tansig", "purelin"]), [4, 1], False),
        (lambda: newfftd(P, T, [0, 1], 4), [4, 1], True),
        (lambda: newnarx(P, T, [0, 1], [1, 2], 4), [4, 1], True),
    ],
)
def test_both_forms_of_the_classic_constructors(make, layers, scaled):
    net = make()
    assert sizes(net) == layers
    assert cell2mat(net(con2seq(P))).shape == T.shape
    assert ("mapminmax" in list(net.input.processFcns)) == bool(net.divideFcn) == scaled


def test_newlin_takes_sample_targets_and_inputs_for_its_rate():
    net = newlin(P, np.vstack([T, T]), [0, 1], P)
    assert net.IW[0, 0].shape == (2, 4)
    assert net.inputWeights[0, 0].learnParam.lr == pytest.approx(0.9999 / np.linalg.norm(np.r_[P, [[1] * 4]], 2) ** 2)


@pytest.mark.evidence("method", "newlind")
@given(st.integers(1, 4), st.integers(1, 9), st.integers(1, 2))
def test_newlind_has_the_least_squared_error(inputs, samples, neurons):
    x, t = randn(inputs, samples), randn(neurons, samples)
    A = np.vstack([x, np.ones(samples)])
    net = newlind(x, t)
    assert_allclose(net(x), t @ np.linalg.pinv(A) @ A, atol=1e-8)
    assert np.count_nonzero(getwb(net)) == neurons * min(inputs + 1, samples)


def test_newlind_with_several_inputs_and_outputs():
    x, z = randn(1, 9), randn(2, 9)
    inputs, targets = Cell.concatenate([con2seq(x), con2seq(z)], 0), np.vstack([2 * x + z[:1], z[1:] - 1])
    net = newlind(inputs, Cell.concatenate([con2seq(row) for row in targets], 0))
    assert_allclose(cell2mat(net(inputs)), targets, atol=1e-12)


def gaussians(centres, x, spread):
    return 0.5 ** (((centres.T[:, :, None] - x) ** 2).sum(axis=1) / spread**2)


@pytest.mark.evidence("method", "newrbe")
def test_newrbe_meets_every_target():
    x, t = rand(2, 12), rand(2, 12)
    assert_allclose(newrbe(x, t, 0.3)(x), t, atol=1e-8)


@pytest.mark.evidence("method", "newrb")
def test_newrb_picks_by_forward_selection_and_refits():
    x, t = rand(2, 40), randn(1, 40)
    candidates, chosen = gaussians(x, x, 0.25), []
    for _ in range(8):
        errors = [
            np.linalg.lstsq(candidates[[*chosen, k]].T, t.T)[1].sum() if k not in chosen else np.inf for k in range(40)
        ]
        chosen.append(int(np.argmin(errors)))
    net, tr = newrb(x, t, 0, 0.25, 8, np.inf, nargout=2)
    A = np.vstack([candidates[chosen], np.ones(40)])
    assert_array_equal(net.IW[0, 0], x.T[chosen])
    assert_allclose(net(x), t @ np.linalg.pinv(A) @ A, atol=1e-9)
    assert tr.perf[-1] == pytest.approx(mse(t - net(x)))


def test_newrb_in_version_4_measures_the_sum_of_squares(capsys):
    x = np.linspace(0, 3, 30)
    with release("R13"):
        net = newrb(x, np.sin(3 * x), 0.02, 0.5)
    assert sse(np.sin(3 * x) - net(x)) < 0.02
    assert capsys.readouterr().out.startswith("NEWRB, neurons = 0, SSE = ")


@pytest.mark.evidence("method", "newgrnn")
def test_newgrnn_is_the_nadaraya_watson_estimate():
    x, t, new = rand(2, 10), rand(2, 10), rand(2, 5)
    kernel = gaussians(x, new, 0.3)
    assert_allclose(newgrnn(x, t, 0.3)(new), t @ kernel / kernel.sum(axis=0))


@pytest.mark.evidence("method", "newpnn")
def test_newpnn_picks_the_class_with_the_most_density():
    x, t, new = rand(2, 12), ind2vec([1, 2, 3] * 4), rand(2, 30)
    assert_array_equal(vec2ind(newpnn(x, t, 0.2)(new))[0], (t @ gaussians(x, new, 0.2)).argmax(axis=0) + 1)


@given(st.integers(2, 12), st.integers(1, 4))
def test_hopfield_targets_are_stable(neurons, patterns):
    targets = np.sign(randn(neurons, patterns))
    net = newhop(targets)
    for result in (sim(net, patterns, [], targets), sim(net, Cell([patterns, 4]), [], Cell([targets]))[-1]):
        assert_allclose(result, targets)
    assert sim(net, Cell([3]), [], Cell([targets])).shape == (1, 3)


def narx():
    u, y = con2seq(randn(2, 20)), con2seq(5 + randn(1, 20))
    net = narxnet([1, 2], [1, 3], 4)
    Xs, _, _, Ts = preparets(net, u, [], y)
    return configure(net, Xs, Ts), u, y


@pytest.mark.evidence("method", "closeloop")
def test_a_closed_loop_is_the_open_one_fed_with_its_own_outputs():
    net, u, y = narx()
    closed = closeloop(net)
    predicted = closed(*preparets(closed, u, [], y)[:3])
    assert_allclose(cell2mat(net(*preparets(net, u, [], y[:3] + predicted)[:3])), cell2mat(predicted))
    assert_array_equal(getwb(openloop(closed)), getwb(net))


def test_closeloop_and_openloop_carry_the_states_over():
    net, u, y = narx()
    _, Xf, Af = net(*preparets(net, u[:10], [], y[:10])[:3], nargout=3)
    closed, Xi, Ai = closeloop(net, Xf, Af, nargout=3)
    expected = closed(*preparets(closed, u[7:], [], y[7:])[:3])
    assert_allclose(cell2mat(closed(u[10:], Xi, Ai)), cell2mat(expected))
    assert_allclose(cell2mat(openloop(closed, Xi, Ai, nargout=3)[1][1, :]), cell2mat(y[7:10]))


def test_removedelay_gives_the_same_outputs_a_step_early():
    net, u, y = narx()
    early = removedelay(net)
    Xs, Xi, Ai, Ts = preparets(early, u, [], y)
    assert_allclose(cell2mat(early(Xs, Xi, Ai)[:-1]), cell2mat(net(*preparets(net, u, [], y)[:3])))
    assert Ts == y[3:] + Cell([np.nan])
    assert preparets(adddelay(early), u, [], y) == preparets(net, u, [], y)


def test_a_closed_nar_network_runs_on_from_its_states():
    y = con2seq(np.sin(np.arange(80) / 4))
    net = narnet([1, 2], 3)
    Xs, Xi, Ai, Ts = preparets(net, [], [], y)
    closed = closeloop(train(net, Xs, Ts, Xi, Ai))
    Xs, Xi, Ai, Ts = preparets(closed, [], [], y[:20])
    assert_allclose(cell2mat(closed(Xs, Xi, Ai)), cell2mat(Ts), atol=0.02)
    closed.trainParam.epochs = 3
    assert perform(closed, Ts, train(closed, Xs, Ts, Xi, Ai)(Xs, Xi, Ai)) < 1e-3


@pytest.mark.parametrize("processing", [[], ["mapminmax"]])
def test_patternnet_gives_probabilities_for_one_row_of_targets(processing):
    net = patternnet(3)
    net.output.processFcns = processing
    x = np.linspace(-1, 1, 40)
    assert_array_equal(train(net, x, x > 0)([-0.8, 0.8]).round(), [[0, 1]])


@pytest.mark.evidence("method", "trainbp")
def test_version_2_backpropagation_is_its_own_hand_written_loop(capsys):
    x, t = rand(2, 6), rand(1, 6)
    W1, B1, W2, B2 = start = initff(x, 3, "tansig", t, "logsig", nargout=4)
    for _ in range(5):
        A1, A2 = simuff(x, W1, B1, "tansig", W2, B2, "logsig", nargout=2)
        D2 = deltalog(A2, t - A2)
        (dW1, dB1), (dW2, dB2) = learnbp(x, deltatan(A1, D2, W2), 0.1, nargout=2), learnbp(A1, D2, 0.1, nargout=2)
        W1, B1, W2, B2 = W1 + dW1, B1 + dB1, W2 + dW2, B2 + dB2
    *found, epochs, errors = trainbp(*start[:2], "tansig", *start[2:], "logsig", x, t, [9, 5, 0, 0.1], nargout=6)
    for actual, expected in zip(found, (W1, B1, W2, B2), strict=True):
        assert_allclose(actual, expected)
    assert (epochs, errors[0, -1]) == (5, pytest.approx(sumsqr(t - logsig(W2 @ tansig(W1 @ x, B1), B2))))


def test_the_letters_are_distinct():
    assert len({tuple(letter) for letter in prprob().T}) == 26


def test_nngenc_scatters_points_about_centres_within_the_bounds():
    points = nngenc([[0, 1], [10, 20]], 3, 400, 0.05).reshape(2, 400, 3)
    assert_allclose(points.std(axis=1), 0.05, rtol=0.15)
    assert (points.mean(axis=1) > [[-0.01], [9.99]]).all() and (points.mean(axis=1) < [[1.01], [20.01]]).all()
