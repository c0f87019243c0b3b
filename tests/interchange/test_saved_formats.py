"""Files of every saved format stay readable. The fixtures are never written again."""

from pathlib import Path

import numpy as np

from nntoolbox.interchange import load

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
