"""Files of every saved format stay readable. The fixtures are never written again."""

from pathlib import Path

import numpy as np

from nntoolbox import Cell, load, revert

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
