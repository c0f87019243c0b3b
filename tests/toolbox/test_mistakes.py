"""A newcomer's usual mistakes get an error that names the fix, and awkward but valid data just work."""

import copy
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import scipy.linalg  # noqa: F401  # so that loading it is not counted as memory
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_limits

from nntoolbox import *
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

P = np.array([[0, 1, 2, 3, 4.0], [5, 3, 4, 1, 0]])
T = np.array([[1, 2, 4, 3, 0.0]])


def linear():
    return newlin(P, 1)


def assign(owner, name, value):
    setattr(owner, name, value)


@pytest.mark.parametrize(
    ("mistake", "kind", "message"),
    [
        (lambda: sim(linear(), P.T), ValueError, r"5 x 2.*2 x Q.*P\.T"),
        (lambda: train(linear(), P, T.T), ValueError, r"T\.T"),
        (lambda: train(feedforwardnet(), P.T, T.T), ValueError, r"P\.T and T\.T"),
        (lambda: newlind(P.T, T.T), ValueError, r"P\.T and T\.T"),
        (lambda: newrb(P.T, T.T), ValueError, r"P\.T and T\.T"),
        (lambda: train(newff(P.T, T.T, 3), P.T, T.T), ValueError, r"P\.T and T\.T"),
        (lambda: linear().IW[1, 1], IndexError, r"\{1,1\} is \[0, 0\]"),
        (lambda: linear().layers[1], IndexError, r"count from 0"),
        (lambda: linear().IW.__setitem__((0, 0), [1, 2, 3]), ValueError, "must be 1 x 2"),
        (lambda: sim(linear(), [[1, 2], [3]]), ValueError, "different lengths"),
        (lambda: sim(linear(), ["a", "b"]), TypeError, "text"),
        (lambda: sim(linear(), [[1, 2], [3, np.inf]]), ValueError, "infinite value at row 1, column 1"),
        (lambda: train(linear(), P, T * np.array([np.inf, 1, 1, 1, 1])), ValueError, "T holds an infinite"),
        (lambda: sim(linear(), {1, 2}), TypeError, r"set.*Cell\("),
        (lambda: newff(minmax(P), [2, 1], {"tansig", "purelin"}), TypeError, "set"),
        (lambda: newff(minmax(P), [2, 1], ["tanzig", "purelin"]), ValueError, "Did you mean 'tansig'"),
        (lambda: feedforwardnet(3, "trainml"), ValueError, "Did you mean"),
        (lambda: linear().trainParams, AttributeError, "Did you mean 'trainParam'"),
        (lambda: assign(linear(), "numOutputs", 2), AttributeError, "cannot be set"),
        (lambda: sim(train(linear(), P, T, nargout=2), P), TypeError, "Unpack it"),
        (lambda: sim(linear(), mapminmax(P)), TypeError, "Unpack it"),
        (lambda: feedforwardnet()(P), ValueError, r"not configured.*net = train"),
        (lambda: train(linear(), P), TypeError, "needs T"),
        (lambda: train(feedforwardnet(), P), TypeError, "needs T"),
        (lambda: train(linear(), con2seq(P), T), TypeError, "con2seq"),
        (lambda: preparets(timedelaynet(), P, T), ValueError, "con2seq"),
        (lambda: preparets(narxnet(), con2seq(P), con2seq(T)), ValueError, r"preparets\(net, X, \[\], T\)"),
        (lambda: sim(newlin(P, 1, [0, 1, 2]), con2seq(P), Cell([[1, 2]])), ValueError, "1 x 2 Cell"),
        (lambda: train(network(2, 1, 1, 1, 0, 1), P, T), ValueError, "trainFcn is empty"),
        (lambda: configure(network(2, 1, 1, 1, 0, 1), P, T), ValueError, "numInputs counts separate inputs"),
        (lambda: linear().IW(1, 1), TypeError, "square brackets"),
        (lambda: fitnet().outputs[0].processFcns, AttributeError, r"outputs\[1\]"),
        (lambda: assign(fitnet().outputs[0], "processFcns", []), AttributeError, r"outputs\[1\]"),
        (lambda: assign(linear(), "b", 0.5), TypeError, r"net.b\[0\] ="),
        (lambda: con2seq(T) ** 2, TypeError, "cell2mat"),
        (lambda: tuple(newrbe(P, T)), TypeError, "nargout"),
        (lambda: sim({"net": linear()}, P), TypeError, r"\['net'\]"),
        (lambda: ind2vec([0, 1]), ValueError, "count from 1"),
        (lambda: rands(10**6, 10**6), ValueError, "limit"),
        (lambda: feedforwardnet(10**10), ValueError, "limit"),
        (lambda: selforgmap([3000, 3000]), ValueError, "limit"),
        (lambda: newrbe(np.zeros((1, 30_000)), np.zeros((1, 30_000))), ValueError, "limited to 20,000"),
    ],
)
def test_the_error_names_the_cause(mistake, kind, message):
    with pytest.raises(kind, match=message) as caught:
        mistake()
    assert isinstance(caught.value, ToolboxError)


def with_field(net, holder, name):
    holder(net)[name] = 0.5
    return net


CLASSES = [1, 2, 3, 1, 2]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: train(timedelaynet([1, 2], 2), P, T), "con2seq"),
        (lambda: train(layrecnet(1, 2), P, T), "con2seq"),
        (lambda: train(fitnet(2), con2seq(P), con2seq(T)), "divideMode"),
        (lambda: newpnn(P, CLASSES), "ind2vec"),
        (lambda: train(lvqnet(3), P, CLASSES), "ind2vec"),
        (lambda: train(patternnet(3), P, CLASSES), "ind2vec"),
        (lambda: newgrnn(T.T, T.T), r"P\.T and T\.T"),
        (lambda: newlind(T.T, T.T), r"P\.T and T\.T"),
        (lambda: adapt(newlin(P, 1, 0, 1e99), con2seq(P), con2seq(T)), "smaller learnParam.lr"),
        (lambda: train(with_field(fitnet(2), lambda net: net.divideParam, "valRatios"), P, T), "'valRatio'"),
        (
            lambda: train(with_field(fitnet(2), lambda net: net.performParam, "regularisation"), P, T),
            "'regularization'",
        ),
        (lambda: adapt(with_field(linear(), lambda net: net.biases[0].learnParam, "rate"), P, T), "learnParam.rate"),
    ],
)
def test_a_likely_slip_gets_a_warning(slip, message):
    with pytest.warns(ToolboxWarning, match=message):
        slip()


def test_confusion_takes_class_numbers():
    assert confusion([1, 2, 3, 3], [3.2, 1.9, 0.4, 2.8]) == 0.5


def test_a_division_from_1_gets_a_warning():
    net = feedforwardnet(2)
    net.divideFcn = "divideind"
    net.divideParam.trainind = [1, 2, 3, 4, 5]
    with pytest.warns(ToolboxWarning, match="1 beyond the 5"), pytest.warns(ToolboxWarning, match="count from 0"):
        _, tr = train(net, P, T)
    assert tr.trainInd.tolist() == [1, 2, 3, 4]


def test_a_data_frame_and_a_series_go_in():
    table = pd.DataFrame({"a": P[0], "b": P[1].astype(int), "t": T[0]})
    assert_allclose(getwb(newlind(table[["a", "b"]].T, table.t)), getwb(newlind(P, T)))


def test_a_constant_input_and_a_constant_target_are_carried_along():
    x = np.linspace(0, 1, 30)
    net = train(feedforwardnet(3), [x, 7 + 0 * x], [2 * x, 4 + 0 * x])
    assert_allclose(net([0.5, 7]), [[1], [4]], atol=1e-3)


def test_tiny_targets_that_stop_training_at_once_get_a_warning():
    x = np.linspace(0, 1, 30)
    with pytest.warns(ToolboxWarning, match="min_grad"):
        train(feedforwardnet(3), x, 1e-6 * x)


def test_properties_ignore_letter_case():
    net = linear()
    net.trainparam.Epochs, net.iw[0], net.LAYERS[0].transferfcn = 3, [1, 2], "poslin"
    assert (net.trainParam.epochs, net.IW[0, 0].tolist(), net.layers[0].transferFcn) == (3, [[1, 2]], "poslin")


@pytest.mark.parametrize("duplicate", [Network.copy, copy.copy, copy.deepcopy, init, lambda net: train(net, P, T)])
def test_a_copy_shares_nothing(duplicate):
    net = newff(P, T, 2)
    before = repr(net), getwb(net), net(P)
    twin = duplicate(net)
    twin.IW[0, 0][0, 0] += 1
    twin.trainParam.epochs, twin.biases[0].learnParam.lr, twin.input.processParams[-1].ymin = 1, 9, 0
    twin.layers[0].size = 5
    assert (repr(net), net.biases[0].learnParam.lr) == (before[0], 0.01)
    assert_array_equal(getwb(net), before[1])
    assert_array_equal(net(P), before[2])


def test_changing_the_structure_keeps_the_other_weights_and_trainFcn_resets_trainParam():
    net = newff(minmax(P), [3, 1])
    weights, net.trainParam.epochs = net.IW[0, 0].copy(), 7
    net.biasConnect[1], net.layers[1].size, net.trainFcn = 0, 2, "traingd"
    assert_array_equal(net.IW[0, 0], weights)
    assert (net.LW[1, 0].shape, net.b[1].size, net.trainParam.epochs, net.trainParam.lr) == ((2, 3), 0, 1000, 0.01)


def test_a_network_keeps_its_release_and_a_block_restores_the_stream():
    rng(4)
    expected = rand()
    rng(4)
    with release("R13"):
        net = newff(minmax(P), [2, 1])
    net.trainFcn = "traingd"
    assert (net.version, net.trainParam.epochs, rand()) == (4, 100, expected)


def peak_megabytes(call):
    tracemalloc.start()
    try:
        result = call()
        return (tracemalloc.get_traced_memory()[1] - getattr(result, "nbytes", 0)) / 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("make", [lambda x: newff(x, x[:1], 20), lambda x: newgrnn(x, x[:1])])
def test_sim_needs_little_memory_beyond_its_input_and_output(make):
    x = np.random.default_rng(0).random((13, 400_000))
    net = make(x[:, :100])
    assert peak_megabytes(lambda: net(x)) < 8


def test_sim_of_a_long_sequence_needs_little_memory():
    x, net = con2seq(np.ones((2, 1_000_000))), newfftd([[0, 1]] * 2, range(20), [20, 1])
    assert peak_megabytes(lambda: net(x)) < 8 + 16


def test_the_memory_of_trainlm_does_not_grow_with_the_samples():
    def peak(samples):
        x = np.random.default_rng(0).random((13, samples))
        net = newff(minmax(x), [20, 1])
        net.trainParam.epochs = 1
        net.trainParam.showWindow = False  # or a copy of the data is kept for the window's plots
        with threadpool_limits(1):  # Each thread has a chunk of its own.
            return peak_megabytes(lambda: train(net, x, x[:1]))

    # The record's masks and indices take 32 bytes a sample; the Jacobian would take 2,400.
    few, many = peak(20_000), peak(200_000)
    assert many - few < 180_000 * 64 / 2**20


def test_the_toolbox_loads_neither_scipy_nor_matplotlib():
    code = "from nntoolbox import *; import sys; train(fitnet(2, 'trainrp'), [1, 2, 3], [1, 4, 9]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "nntoolbox.exports" in loaded
    assert not {"scipy", "matplotlib", "tqdm", "chardet"} & set(loaded)
