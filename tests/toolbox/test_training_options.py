"""Each option of `train`, `adapt`, `sim` and `preparets` acts or is refused, and each of MATLAB's traps is named."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *
from nntoolbox.core.errors import ToolboxWarning
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.translator import run

X = np.linspace(-1, 1, 20)[None]
T = X**2


@pytest.fixture
def net():
    net = newff([[-1, 1]], [2, 1], ["tansig", "purelin"])
    net.trainParam.epochs = 3
    return net


@pytest.mark.parametrize(
    "options",
    [
        (nnMATLAB,),
        (nnMex(),),
        ([], [], [], nnSimple),
        (nn7, "useGPU", "no"),
        ("USEPARALLEL", "No", "reduction", 2, "showResources", False),
    ],
)
def test_a_choice_of_how_to_compute_gives_the_same_result(net, options):
    assert_array_equal(getwb(train(net, X, T, *options)), getwb(train(net, X, T)))
    assert_allclose(net(X, *options), net(X), atol=1e-15)


def test_a_script_can_name_a_calculation_mode(tmp_path, capsys):
    script = tmp_path / "lab.m"
    script.write_text("mode = nnMex; net = train(fitnet(2), 1:9, 1:9, nnMATLAB); fprintf('%d', numel(net(1:4, mode)))")
    run(script)
    assert capsys.readouterr().out == "4"


@pytest.mark.parametrize(("name", "value"), [("useGPU", "yes"), ("useGPU", "only"), ("useParallel", "yes")])
def test_asking_for_other_hardware_gets_one_warning(net, name, value):
    with pytest.warns(ToolboxWarning, match=f"{name} has no effect") as caught:
        train(net, X, T, name, value)(X, name, value)
    assert len(caught) == 1


@pytest.mark.parametrize("mode", [nnGPU, nn2Point(), nn5Point, nnNPoint])
def test_a_mode_that_only_matlab_has_gets_a_warning(net, mode):
    with pytest.warns(ToolboxWarning, match="mode has no effect"):
        assert_array_equal(getwb(train(net, X, T, mode)), getwb(train(net, X, T)))


def test_show_resources_prints_them(net, capsys):
    net(X, "showResources", "yes")
    assert capsys.readouterr().out.startswith("Computing Resources:\n")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("useGPU", "maybe"), "useGPU must be 'no' or 'yes' or 'only'"),
        (("useParallel", "only"), "useParallel must be"),
        (("useGPU", [1, 2]), "useGPU must be"),
        (("useGPU",), "needs a value"),
        (("useGUP", "no"), "Did you mean 'useGPU'"),
        (("reduction", 0), "reduction"),
        (("reduction", 1.5), "reduction"),
        (("CheckpointFile", 3), "CheckpointFile must be a file's name|an option of train alone"),
        (("useGPU", "no", 3), "no name"),
        ((None, None, None, "useGPU", "maybe"), "useGPU must be"),
    ],
)
def test_a_bad_option_is_refused(net, options, cause):
    for call in (lambda: train(net, X, T, *options), lambda: sim(net, X, *options)):
        with pytest.raises((ValueError, TypeError), match=cause):
            call()


def test_a_trainer_is_called_as_train_is(net):
    net.trainFcn = "traingd"
    net.trainParam.epochs = 2
    trained, tr, Y = trainlm(net, X, T, nargout=3)
    assert (tr.trainFcn, tr.num_epochs, net.trainFcn) == ("trainlm", 2, "traingd")
    assert_allclose(Y, trained(X))
    assert trainlm("pdefaults").mu_dec == 0.1
    assert feedforwardnet(2, trainbr).trainFcn == "trainbr"
    with pytest.raises(ValueError, match="pdefaults"):
        trainlm("pdefault")


def test_arguments_that_learning_without_targets_cannot_use():
    with pytest.raises(ValueError, match="EW weighs errors"):
        train(competlayer(2), X, [], [], [], X)
    net = selforgmap([2])
    net.trainParam.epochs = 1
    with pytest.warns(ToolboxWarning, match="does not use T"):
        train(net, X, np.vstack([X > 0, X <= 0]))


def test_the_fields_of_validation_data(net):
    _, tr = train(net, X, T, VV=Struct(X=X, T=T, EW=3))
    assert_allclose(tr.vperf, 3 * tr.perf)
    with pytest.warns(ToolboxWarning, match="does not use VV.Pj"):
        train(net, X, T, VV=Struct(P=X, T=T, Pj=1))


def test_preparets_cuts_error_weights_as_it_does_the_targets():
    net, series = timedelaynet([1, 2]), Cell([1, 2, 3, 4])
    assert preparets(net, series, series, [], series, nargout=5)[4] == Cell([3, 4])
    with pytest.raises(ValueError, match="EW has 2 steps"):
        preparets(net, series, series, [], Cell([1, 2]))


@pytest.mark.parametrize("trainFcn", ["traingd", "trainlm"])
def test_staticderiv_stops_the_gradient_at_the_delays(trainFcn):
    net = network(1, 1, 0, 1, 1, 1)
    net.inputs[0].size, net.layers[0].size, net.layerWeights[0, 0].delays = 1, 1, 1
    net.IW[0, 0], net.LW[0, 0] = 1, 0.5
    net.trainFcn, net.derivFcn = trainFcn, "staticderiv"
    net.trainParam.epochs = 1
    # The outputs are 1, 2.5 and 4.25, and each is taken to depend on its own input and on a fixed output before it.
    J, e = np.array([[1, 0], [2, 1], [3, 2.5]]), 2 - np.array([1, 2.5, 4.25])
    by_lm = np.linalg.solve(J.T @ J / 3 + 0.001 * np.eye(2), J.T @ e / 3)
    trained = train(net, Cell([1, 2, 3]), Cell([2, 2, 2]))
    assert_allclose((getwb(trained) - getwb(net)).ravel(), by_lm if trainFcn == "trainlm" else 0.02 * J.T @ e / 3)


@pytest.fixture
def closed():
    series = con2seq(np.sin(np.arange(1, 31)))
    net = closeloop(configure(narnet([1, 2], 2), series, series))
    _, Xi, Ai, _ = preparets(net, [], [], series)
    return net, Xi, Ai


@pytest.mark.parametrize("series", [[0.3], [0.3, 0.4], [3, 5], [1, 2, 3], [0.1, 0.5, -1, 2, 7]])
def test_a_closed_loop_without_inputs_runs_for_as_long_as_a_series(closed, series):
    net, Xi, Ai = closed
    with pytest.warns(ToolboxWarning, match="only gives the number of steps"):
        assert net(Cell(series), Xi, Ai) == net(cell(0, len(series)), Xi, Ai)


@pytest.mark.parametrize("counts", [[4], [1, 4]])
def test_a_closed_loop_still_takes_counts(closed, counts):
    net, Xi, Ai = closed
    assert net(Cell(counts), Xi, Ai) == net(cell(0, 4), Xi, Ai)


def test_sim_warns_once_of_a_matrix_for_a_network_with_delays():
    net = newlin([[-1, 1]], 1, [0, 1])
    net.IW[0, 0] = [1, 2]
    net(3), net(Cell([1, 2])), net([1, 2], [[5, 6]])
    with pytest.warns(ToolboxWarning, match="con2seq") as caught:
        for _ in range(3):
            assert net([1, 2, 3, 4]).tolist() == [[1, 2, 3, 4]]
    assert len(caught) == 1


def test_indices_that_were_set_for_other_data_get_a_warning(net):
    net.divideFcn = "divideind"
    net.divideParam = Struct(trainInd=range(12), valInd=range(12, 16), testInd=range(16, 20))
    net = train(net, X, T)
    with pytest.warns(ToolboxWarning, match="use only 20 of the 60 samples"):
        net = train(net, np.tile(X, 3), np.tile(T, 3))
    with pytest.warns(ToolboxWarning, match="6 beyond the 14 samples"):
        train(net, X[:, :14], T[:, :14])


@pytest.mark.parametrize("learn", [train, adapt])
def test_an_input_that_was_sized_by_hand_gets_a_warning(learn):
    net = fitnet(2)
    net.inputs[0].size = 1
    with pytest.warns(ToolboxWarning, match="sized by hand"):
        learn(net, 1000 * X, T)
    learn(configure(net, 1000 * X, T), 1000 * X, T)


def test_an_output_that_was_sized_by_hand_gets_a_warning():
    net = fitnet(2)
    net.layers[1].size = 1
    train(net, X, T)
    with pytest.warns(ToolboxWarning, match=r"outputs\[1\] was sized by hand"):
        train(net, X, 1000 * T)


def test_constant_inputs_get_only_the_warning_that_helps():
    with pytest.warns(ToolboxWarning, match="no row of P varies") as caught:
        train(fitnet(2), X.T, T.T)
    assert len(caught) == 1


def looped():
    return network(1, 2, 1, [1, 0], [[0, 1], [1, 0]], [0, 1])


def with_two_inputs():
    net = network(2, 1, 1, [1, 1], 0, 1)
    net.inputs[0].size = net.inputs[1].size = net.layers[0].size = 1
    return net


@pytest.mark.parametrize(
    ("mistake", "says"),
    [
        (lambda: sim(looped(), 1), r"Layers \[1, 2\].*net.layerWeights\{\d,\d\}"),
        (lambda: sim(newlin([[0, 1]] * 2, 1), np.ones((3, 2))), "pass P',"),
        (lambda: sim(with_two_inputs(), Cell([1])), r"1 x 1 cell array.*net.inputs\{1\}.size"),
        (lambda: sim(newhop([[1], [1]]), [1, 2, 3]), r"Q or \{Q TS\}"),
        (lambda: trainb(newlind(X, T), X, T), r"net.inputWeights\{1,1\}.learnFcn"),
    ],
)
def test_a_script_is_told_in_matlabs_terms(mistake, says):
    with entered(Workspace(is_script=True)), pytest.raises(ValueError, match=says):
        mistake()


def test_threads_can_train_adapt_and_simulate_one_network():
    net = newelm([[-1, 1]], [4, 1], ["tansig", "purelin"], "trainlm")
    net.trainParam.epochs = 3
    data = [(con2seq(randn(1, 40)), con2seq(rand(1, 40))) for _ in range(24)]

    def work(pair):
        return getwb(train(net, *pair)), getwb(adapt(net, *pair)), cell2mat(net(pair[0]))

    with ThreadPoolExecutor(4) as pool:
        for pair, found in zip(data, pool.map(work, data), strict=True):
            for actual, expected in zip(found, work(pair), strict=True):
                assert_array_equal(actual, expected)
