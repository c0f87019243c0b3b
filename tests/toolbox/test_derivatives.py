"""The derivative functions, shared weights, `msesparse` and checkpoints."""

import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import rel_entr

from nntoolbox import *
from nntoolbox.core.errors import ToolboxError

X = np.random.default_rng(0).uniform(-1, 1, (5, 12))
T = np.vstack([X[0] * X[1], X[2] - X[4]])


def shared(weightFcn, size):
    net = feedforwardnet(size)
    net.inputWeights[0, 0].weightFcn = weightFcn
    net.divideFcn = ""
    return configure(net, X, T)


def recurrent(weightFcn="dotprod"):
    net = layrecnet(1, 3)
    net.layerWeights[0, 0].weightFcn = weightFcn
    return configure(net, con2seq(X), con2seq(T))


def slopes(net, function):
    return approx_fprime(getwb(net).ravel(), lambda w: function(setwb(net, w)), 1e-7).T


def errors(net, x):
    y = net(x)
    return (T - (cell2mat(y) if isinstance(y, Cell) else y)).ravel(order="F")


@pytest.mark.evidence("method", "{derivative}")
@pytest.mark.parametrize("derivative", [defaultderiv, bttderiv, fpderiv, num2deriv, num5deriv])
def test_derivatives_through_time_match_differences_of_sim(derivative):
    net, x, t = recurrent("scalprod"), con2seq(X), con2seq(T)
    jacobian = slopes(net, lambda net: errors(net, x))
    np.testing.assert_allclose(derivative("de_dwb", net, x, t), jacobian, atol=1e-5)
    gradient = 2 * jacobian @ errors(net, x) / T.size
    np.testing.assert_allclose(derivative("dperf_dwb", net, x, t).ravel(), gradient, atol=1e-5)


@pytest.mark.evidence("method", "staticderiv")
@pytest.mark.parametrize(("weightFcn", "size"), [("dotprod", 2), ("convwf", 3), ("convwf", 1), ("scalprod", 5)])
def test_static_derivatives_with_weights_and_unknown_targets(weightFcn, size):
    net, t, ew = shared(weightFcn, size), np.where(T > 0.5, np.nan, T), np.arange(12.0)[None]
    gradient = slopes(net, lambda net: perform(net, t, net(X), ew))
    np.testing.assert_allclose(staticderiv("dperf_dwb", net, X, t, [], [], ew).ravel(), gradient, atol=1e-4)
    jacobian = slopes(net, lambda net: errors(net, X)) * (np.sqrt(ew) * ~np.isnan(t)).ravel(order="F")
    np.testing.assert_allclose(staticderiv("de_dwb", net, X, t, [], [], ew), jacobian, atol=1e-4)


def test_staticderiv_stops_at_the_delays():
    arguments = "dperf_dwb", recurrent(), con2seq(X), con2seq(T)
    assert not np.allclose(staticderiv(*arguments), bttderiv(*arguments))


@pytest.mark.evidence("method", "convwf", "scalprod", "elliot2sig")
def test_formulas():
    w = np.array([1, -2, 0.5])
    np.testing.assert_allclose(convwf(w[:, None], X).T, [np.correlate(p, w) for p in X.T])
    np.testing.assert_allclose(scalprod(3, X), 3 * X)
    assert convwf("size", 5, 8).tolist() == [[4, 1]]
    np.testing.assert_allclose(elliot2sig(X), np.sign(X) * X**2 / (1 + X**2))
    np.testing.assert_allclose(elliot2sig("dn", X), (elliot2sig(X + 1e-7) - elliot2sig(X)) / 1e-7, atol=1e-6)


@pytest.mark.parametrize("trainFcn", ["trainlm", "trainscg", "trainbr", "trainb", "trainr"])
@pytest.mark.parametrize(("weightFcn", "size", "weights"), [("convwf", 3, 3), ("scalprod", 5, 1)])
def test_shared_weights_train_and_are_saved(weightFcn, size, weights, trainFcn, tmp_path):
    net = shared(weightFcn, size)
    net.trainFcn = trainFcn
    net.trainParam.epochs = 5
    trained = train(net, X, T)
    assert trained.IW[0, 0].shape == (weights, 1)
    assert (trained.IW[0, 0] != net.IW[0, 0]).all()
    assert mse(T, trained(X)) < mse(T, net(X))
    save(tmp_path / "net.mat", net=trained)
    np.testing.assert_array_equal(load(tmp_path / "net.mat")["net"](X), trained(X))


def test_shared_weights_refuse_what_cannot_work():
    with pytest.raises(ToolboxError, match="scalprod cannot lead from 5 values to 3 neurons"):
        shared("scalprod", 3)(X)
    net = shared("convwf", 3)
    net.inputWeights[0, 0].learnFcn = "learnh"
    with pytest.raises(ToolboxError, match="learnh cannot change the weights of convwf"):
        adapt(net, X, T)


@pytest.mark.evidence("method", "msesparse")
def test_msesparse_is_the_sum_of_its_three_terms():
    net = newff(minmax(X), [3, 2], ["logsig", "purelin"], "trainscg", [], "msesparse")
    net.performParam = Struct(L2WeightRegularization=0.1, sparsityRegularization=2, sparsity=0.2)

    def without_sparsity(net):
        return np.sum(errors(net, X) ** 2) / 12 / 2 + 0.05 * (sumsqr(net.IW[0, 0]) + sumsqr(net.LW[1, 0]))

    def loss(net):
        means = logsig(net.IW[0, 0] @ X + net.b[0]).mean(axis=1)
        return without_sparsity(net) + 2 * np.sum(rel_entr(0.2, means) + rel_entr(0.8, 1 - means))

    net.trainParam.epochs = 0
    assert train(net, X, T, nargout=2)[1].perf[0] == pytest.approx(loss(net))
    assert msesparse(net, T, net(X)) == pytest.approx(without_sparsity(net))
    np.testing.assert_allclose(defaultderiv("dperf_dwb", net, X, T).ravel(), slopes(net, loss), atol=1e-5)


def test_the_gradient_of_msesparse_is_right_over_many_chunks():
    x = np.random.default_rng(1).random((30, 9000))
    net = trainAutoencoder(x, 20, MaxEpochs=0)
    w, direction = getwb(net), np.random.default_rng(2).normal(size=(net.numWeightElements, 1))
    ahead, behind = (train(setwb(net, w + step * direction), x, x, nargout=2)[1].perf[0] for step in (1e-5, -1e-5))
    assert np.vdot(defaultderiv("dperf_dwb", net, x, x), direction) == pytest.approx((ahead - behind) / 2e-5)


def test_checkpoints_hold_the_network_so_far(tmp_path, capsys):
    net = shared("dotprod", 2)
    net.trainParam.epochs = 3
    trained = train(net, X, T, "CheckpointFile", str(tmp_path / "run.1"), "CheckpointDelay", 0)
    assert [line.split()[2] for line in capsys.readouterr().out.splitlines()] == ["First", "Write", "Write", "Final"]
    checkpoint = load(tmp_path / "run.1.mat")["checkpoint"]
    assert (checkpoint.number, checkpoint.tr.num_epochs) == (4, 3)
    np.testing.assert_array_equal(getwb(checkpoint.net), getwb(trained))
    train(net, X, T, "CheckpointFile", tmp_path / "run.mat")
    assert load(tmp_path / "run.mat")["checkpoint"].number == 2


@pytest.mark.parametrize("weighting", [normprod, dist, negdist, mandist, convwf])
def test_weight_functions_give_their_derivatives(weighting):
    W = X[:3, :1] + 3 if weighting is convwf else X.T[:3] + 3
    by_input = approx_fprime(X[:, 7], lambda p: weighting(W, p[:, None])[:, 0], 1e-7)
    np.testing.assert_allclose(weighting("dp", W, X, weighting(W, X))[7], by_input, atol=1e-5)
    by_weight = approx_fprime(W.ravel(), lambda w: weighting(w.reshape(W.shape), X)[1], 1e-7).T
    np.testing.assert_allclose(
        weighting("dw", W, X)[1], by_weight if weighting is convwf else by_weight[5:10], atol=1e-5
    )


@pytest.mark.evidence("method", "{derivative}")
@pytest.mark.parametrize(("function", "derivative"), [(mse, dmse), (sse, dsse), (mae, dmae), (msereg, dmsereg)])
def test_version_4s_derivatives_of_performance(function, derivative):
    e, x, pp = X[0], X[:, :1], Struct(ratio=0.6) if function is msereg else Struct(regularization=0.3)
    expected = approx_fprime(np.r_[e, x[:, 0]], lambda both: function(both[:12], both[12:, None], pp), 1e-7)
    found = [derivative(code, e, x, [], pp).ravel() for code in "ex"]
    np.testing.assert_allclose(np.concatenate(found), expected, atol=1e-5)


@pytest.mark.evidence("method", "ddotprod", "dnetprod", "dnetsum", "msne")
def test_the_derivatives_of_sums_and_products():
    np.testing.assert_array_equal(ddotprod("w", X.T, X), X)
    np.testing.assert_allclose(dnetprod(X, X * (X + 1)), X + 1)
    np.testing.assert_array_equal(netprod("dz", 2, Cell([X + 1, X])), X + 1)
    np.testing.assert_array_equal(netsum("dz", 1, Cell([X, X])), dnetsum(X, 2 * X))
    assert msne(T, X[:2]) == pytest.approx(np.mean(((T - X[:2]) * 2 / np.ptp(T, axis=1, keepdims=True)) ** 2))
