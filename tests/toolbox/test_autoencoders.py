"""Autoencoders and stacks, against their formulas."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import expit, rel_entr
from sklearn.linear_model import LogisticRegression

from nntoolbox import *
from nntoolbox.core.errors import ToolboxError

X, T = iris_dataset(nargout=2)
LOW, SPAN = X.min(axis=1, keepdims=True), np.ptp(X, axis=1, keepdims=True)


@pytest.mark.evidence("method", "trainAutoencoder", "encode", "decode", "predict")
def test_training_ends_at_a_minimum_of_the_sparse_loss():
    autoenc = trainAutoencoder(X, 2, "SparsityProportion", 0.3, "maxepochs", 400)

    def loss(w):
        W1, b1, W2, b2 = w[:8].reshape(2, 4), w[8:10, None], w[10:18].reshape(4, 2), w[18:, None]
        code = expit(W1 @ ((X - LOW) / SPAN) + b1)
        means, errors = code.mean(axis=1), X - (expit(W2 @ code + b2) * SPAN + LOW)
        sparsity = np.sum(rel_entr(0.3, means) + rel_entr(0.7, 1 - means))
        return np.sum(errors**2) / 150 / 2 + 0.001 * (np.sum(W1**2) + np.sum(W2**2)) / 2 + sparsity

    parts = autoenc.EncoderWeights, autoenc.EncoderBiases, autoenc.DecoderWeights, autoenc.DecoderBiases
    w = np.concatenate([part.ravel() for part in parts])
    assert loss(w) == pytest.approx(minimize(loss, w, options={"maxiter": 20}).fun, rel=0.01)
    code = encode(autoenc, X)
    np.testing.assert_allclose(code, expit(parts[0] @ ((X - LOW) / SPAN) + parts[1]))
    np.testing.assert_allclose(decode(autoenc, code), expit(parts[2] @ code + parts[3]) * SPAN + LOW)
    np.testing.assert_allclose(predict(autoenc, X), decode(autoenc, code))


def test_the_default_penalties_weigh_as_in_matlabs_example():
    """Any start ends at this error. Without the loss's half it would be 0.0083."""
    shells = abalone_dataset(nargout=1)
    assert round(mse(shells - predict(trainAutoencoder(shells), shells)), 4) == 0.0167


@pytest.mark.evidence("method", "trainSoftmaxLayer")
def test_a_softmax_layer_is_logistic_regression():
    x = X[:1] - 6
    expected = LogisticRegression(C=np.inf, tol=1e-9).fit(x.T, T.argmax(axis=0)).predict_proba(x.T).T
    np.testing.assert_allclose(trainSoftmaxLayer(x, T)(x), expected, atol=1e-3)


@pytest.mark.evidence("method", "stack")
@pytest.mark.parametrize("last", ["softmax", "cascade", "autoencoder"])
def test_a_stack_is_its_parts_in_turn_and_trains_saves_and_exports(last, tmp_path):
    first = trainAutoencoder(X, 5, MaxEpochs=5)
    second = trainAutoencoder(encode(first, X), 4, MaxEpochs=5)
    codes = encode(second, encode(first, X))
    top = {
        "softmax": lambda: trainSoftmaxLayer(codes, T, MaxEpochs=5),
        "cascade": lambda: configure(cascadeforwardnet(2), codes, T),
        "autoencoder": lambda: trainAutoencoder(codes, 3, MaxEpochs=5),
    }[last]()
    deep = stack(first, second, top)
    np.testing.assert_allclose(deep(X), encode(top, codes) if last == "autoencoder" else top(codes), atol=1e-9)
    deep.trainParam.epochs = 5
    tuned = train(deep, X, T)
    assert perform(tuned, T, tuned(X)) < perform(deep, T, deep(X))
    save(tmp_path / "deep.mat", net=tuned)
    genFunction(load(tmp_path / "deep.mat")["net"], tmp_path / "deep.py")
    exported = {}
    exec((tmp_path / "deep.py").read_text(), exported)
    np.testing.assert_allclose(exported["deep"](X), tuned(X), atol=1e-9)


@pytest.mark.evidence("method", "plotWeights")
def test_images_keep_their_shape_through_a_file(tmp_path):
    images = Cell([np.c_[np.random.default_rng(k).random((3, 2)), [255] * 3][:, 1:] for k in range(6)])
    save(tmp_path / "a.mat", autoenc=trainAutoencoder(images, 4, MaxEpochs=30))
    autoenc = load(tmp_path / "a.mat")["autoenc"]
    assert autoenc.HiddenSize == 4
    rebuilt = decode(autoenc, encode(autoenc, images))
    np.testing.assert_allclose(rebuilt[5], predict(autoenc, images)[5])
    np.testing.assert_allclose(rebuilt[5], predict(autoenc, images[5]))
    np.testing.assert_allclose(rebuilt[5][:, 1], 255, atol=0.5)
    w, picture = autoenc.EncoderWeights[1], plotWeights(autoenc).axes[0].images[0].get_array()
    np.testing.assert_allclose(picture[1:4, 4:6, 0].T.ravel(), (w - w.min()) / np.ptp(w))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: trainAutoencoder(X, 2, "MaxEpoks", 1), "Did you mean 'MaxEpochs'"),
        (lambda: trainAutoencoder(X, 2, EncoderTransferFunction="tansig"), "'logsig' or 'satlin'"),
        (lambda: trainAutoencoder(X, 2, SparsityProportion=2), "sparsity from 0 to 1"),
        (lambda: encode(newff(X, T, 2), X), "only an autoencoder"),
        (
            lambda: stack(trainAutoencoder(X, 2, MaxEpochs=0), newff(X, T, 2)),
            "codes of 2 elements, but the next takes 4",
        ),
    ],
)
def test_mistakes_are_named(call, cause):
    with pytest.raises(ToolboxError, match=cause):
        call()
