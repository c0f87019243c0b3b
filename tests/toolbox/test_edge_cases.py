"""Rarer combinations of arguments and properties."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *
from nntoolbox.core.errors import ToolboxError, ToolboxWarning

X = np.linspace(-1, 1, 40)[None]
T = np.sin(3 * X)


def test_a_closed_loop_that_train_configures_starts_from_scaled_states():
    u, y = con2seq(X), con2seq(500 + 100 * T)
    net = narxnet([1, 2], [1, 2], 3, "closed")
    net.divideFcn, net.trainParam.epochs = "", 0
    Xs, Xi, Ai, Ts = preparets(net, u, [], y)
    with pytest.warns(ToolboxWarning, match="preparets again"):
        net, tr = train(net, Xs, Ts, Xi, Ai)
    assert tr.perf[0] == pytest.approx(perform(net, Ts, net(*preparets(net, u, [], y)[:3])))


def test_patternnet_gets_its_softmax_back_for_several_classes():
    net = configure(patternnet(2), X, X > 0)
    assert net.layers[1].transferFcn == "logsig"
    assert configure(net, X, np.vstack([X > 0, X <= 0])).layers[1].transferFcn == "softmax"


def test_crossentropy_without_softmax_and_zero_weights_get_warnings():
    net = patternnet(2)
    net.layers[1].transferFcn = "logsig"
    with pytest.warns(ToolboxWarning, match="needs a softmax"):
        train(net, X, np.vstack([X > 0, X <= 0]))
    net = newff(X, T, 3)
    net.layers[0].size = 4
    with pytest.warns(ToolboxWarning, match="init"):
        train(net, X, T)


def test_editing_the_processing_of_a_configured_network():
    net = fitnet(2)
    net.input.processFcns = ["fixunknowns", "mapstd"]
    net = configure(net, np.c_[X**3, np.nan], np.c_[T, 0])
    before = net(X)
    net.input.processParams[-1].ymean = 0
    assert_array_equal(net(X), before)
    with pytest.warns(ToolboxWarning, match="configure"):
        net.input.processParams[-1].YMEAN = 1
    assert (net.input.processedSize, net.input.processParams[-1].ymean) == (2, 1)

    net = configure(newff(X, T, 2), np.vstack([X, T]), T)
    net.input.processParams[-1].ymin = 0
    assert_allclose(net.input.processedRange, [[0, 1], [0, 1]])


def test_a_mask_stands_for_its_indices():
    assert divideind(4, [True, False, True, True], [False, True], [])[0].tolist() == [0, 2, 3]
    assert removerows([[1], [2], [3]], [False, False, True])[0].T.tolist() == [[1, 2]]


def test_a_trainer_called_by_name_keeps_the_parameters_that_were_set():
    net = newff(X, T, 2)
    net.trainParam.epochs = 3
    net, tr = traingd(net, X, T)
    assert (tr.num_epochs, net.trainFcn, net.trainParam.min_grad) == (3, "traingd", 1e-5)


def test_an_explicit_default_overrides_the_networks_parameter():
    net = newff(X, T, 2)
    net.performParam.regularization = 0.5
    assert mse(net, T, X, 1, "regularization", 0) == pytest.approx(np.mean((T - X) ** 2))


def test_with_no_max_fail_validation_data_are_only_reported_on():
    net = fitnet(3, "trainbr")
    net.trainParam.epochs = 8
    _, tr = train(net, X, T, [], [], Struct(P=X, T=-T))
    assert (tr.stop, tr.best_epoch) == ("Maximum epoch reached.", 8)
    assert tr.vperf[-1] > 1


def test_a_step_counts_only_its_known_targets():
    net = newlin([[0, 1]], 2)
    net.inputWeights[0, 0].learnFcn = net.biases[0].learnFcn = "learngd"
    adapted = adapt(net, Cell([1, 1]), Cell([[1, np.nan], [np.nan, np.nan]]))
    assert_allclose(adapted.IW[0, 0].T, [[0.01 * 2, 0]])


@pytest.mark.parametrize(
    ("skipping", "plain"),
    [
        (lambda: mapminmax(X, [], 5)[0], lambda: mapminmax(X, -1, 5)[0]),
        (lambda: divideblock(20, [], None, [])[0], lambda: np.arange(14)),
        (lambda: prepca(X, [])[0], lambda: prepca(X, 0)[0]),
        (lambda: regression(X, T, []), lambda: regression(X, T)),
        (lambda: errsurf(X, T, 1, 1, []), lambda: errsurf(X, T, 1, 1)),
        (lambda: dist(X, []), lambda: dist(X)),
        (lambda: removedelay(timedelaynet(), []).numInputDelays, lambda: 1),
        (lambda: newlind(X, T)(X, "useParallel", "no", "useGPU", "no"), lambda: newlind(X, T)(X)),
        (lambda: selforgmap([3, 2], "TopologyFcn", "gridtop").layers[0].positions, lambda: gridtop(3, 2)),
        (lambda: sim(newhop([[1], [-1]]), [1, 5], [], [1, -1], nargout=3)[2], lambda: [[1], [-1]]),
        (lambda: mapminmax.reverse(*mapminmax(T)), lambda: T),
    ],
)
def test_other_ways_to_write_a_call(skipping, plain):
    assert_allclose(skipping(), plain(), atol=1e-15)


@pytest.mark.parametrize(
    "call",
    [
        lambda ragged: newlin([0, 1], ragged),
        lambda ragged: newlin([0, 1], 1, 0, ragged),
        lambda ragged: dividerand(ragged),
        lambda ragged: dist([1, 2], ragged),
        lambda ragged: train(linearlayer(), 1, ragged),
        lambda ragged: train(fitnet(2), X, T, [], [], Struct(P=X, T=[])),
    ],
)
def test_malformed_data_get_an_error_of_ours(call):
    with pytest.raises(ToolboxError):
        call([[1, 2], [3]])


@pytest.mark.parametrize("search", ["srchgol", "srchcha"])
def test_a_search_ends_however_fine_its_tolerance(search):
    net = newff([[-1, 1]], [2, 1], [], "traincgf")
    net.trainParam = {"searchFcn": search, "scale_tol": 1e200, "epochs": 2}
    assert train(net, X, T, nargout=2)[1].num_epochs == 2


def test_a_saved_map_of_one_input_can_be_initialised_again(tmp_path):
    net = configure(selforgmap([3]), X)
    save(tmp_path / "map.mat", net=net)
    assert_array_equal(getwb(init(load(tmp_path / "map.mat", python_types=False)["net"])), getwb(net))
