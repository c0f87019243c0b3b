"""Files of every saved format stay readable. The fixtures are never written again."""

from pathlib import Path

import numpy as np
import pytest
import scipy.io

from nntoolbox import Cell, Struct, StructArray, fitnet, load, newlin, release, revert, save
from nntoolbox.matfile import save_as

FIXTURES = Path(__file__).parent / "fixtures"


def test_format_1():
    saved = load(FIXTURES / "format_1.mat")
    assert list(saved) == ["net", "P", "sizes", "results"]
    assert saved["P"].tolist() == [[1, 0], [0, 1]]
    assert saved["sizes"] == [3, 1]
    assert saved["results"]["title"] == "Сеть"
    assert saved["results"]["none"] is None
    np.testing.assert_array_equal(saved["results"]["row"], np.arange(3.0), strict=True)
    net = saved["net"]
    assert net.version == 4
    assert net.IW[0, 0].tolist() == [[2, 3]]
    assert net.inputs[0].processSettings[0].keep.tolist() == [1]
    assert net.divideParam.trainInd.tolist() == [0, 2]
    # x is 4 and then 3, which scale to 1 and 0.5; the delay starts at 0, which scales to -1.
    assert net(Cell([[7, 4], [7, 3]])) == Cell([2 * 1 + 3 * -1 - 1, 2 * 0.5 + 3 * 1 - 1])


def test_format_1_with_a_training_record():
    saved = load(FIXTURES / "format_1_trained.mat")
    net, tr, x = saved["net"], saved["tr"], saved["x"]
    np.testing.assert_allclose(net(x), saved["y"], rtol=1e-12)
    assert tr.perf.shape == (4,)
    np.testing.assert_allclose(np.mean((x**2 - net(x))[:, tr.trainInd] ** 2), tr.best_perf, rtol=1e-9)
    np.testing.assert_allclose(np.mean((x**2 - revert(net)(x))[:, tr.trainInd] ** 2), tr.perf[0], rtol=1e-9)


@pytest.mark.parametrize("name", ["format_1_releases.mat", "format_2.mat"])
@pytest.mark.parametrize("appended", [False, True])
def test_networks_keep_their_release_and_init_parameters(tmp_path, name, appended):
    (path := tmp_path / name).write_bytes((FIXTURES / name).read_bytes())
    if appended:
        save_as(path, {"other": fitnet()}, append=True)
    saved = load(path)
    net, runs = saved["net"], saved["runs"]
    assert (net.version, runs[0].net.version, runs[1].version) == (4, 6, 8)
    assert vars(net.initParam) == {"sizes": [3, 1], "note": "mine"}
    assert net(10) == 2 * 10 + 3
    assert saved["sizes"] == [3, 1]


@pytest.mark.parametrize("version", ["6", "7", "7.3"])
def test_a_networks_release_is_kept_in_any_container(tmp_path, version):
    with release("R13"):
        net = newlin([[0, 1]], 1)
    variables = {"a": [1, net], "b": {"net": net}, "c": StructArray([Struct(net=fitnet()), Struct(net=net)])}
    save_as(tmp_path / "a.mat", variables, version=version)
    saved = load(tmp_path / "a.mat", python_types=False)
    nets = saved["a"][1], saved["b"].net, saved["c"][0].net, saved["c"][1].net
    assert [found.version for found in nets] == [4, 4, 8, 4]


def test_a_network_has_exactly_matlabs_fields(tmp_path):
    # As in 36 networks that MATLAB saved with version 8 of the toolbox.
    fields = """version name efficiency userdata numInputs numLayers numOutputs numInputDelays numLayerDelays
        numFeedbackDelays numWeightElements sampleTime biasConnect inputConnect layerConnect outputConnect inputs layers
        biases outputs inputWeights layerWeights adaptFcn adaptParam divideFcn divideParam divideMode initFcn performFcn
        performParam plotFcns plotParams derivFcn trainFcn trainParam IW LW b revert gradientFcn gradientParam"""
    save(tmp_path / "a.mat", net=fitnet())
    assert list(scipy.io.loadmat(tmp_path / "a.mat")["net"].dtype.names) == fields.split()
