"""Scripts with the calls of those that nftool, nprtool, nctool and ntstool generate, every optional block included."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from nntoolbox import Cell, cell2mat
from nntoolbox.porting import port
from nntoolbox.translator import run

pytestmark = pytest.mark.filterwarnings("ignore:The made-up example data", "ignore:.*no screen")

APPS = ["fitting", "patterns", "clusters", "narx", "nar", "delays"]


def copied(name, folder):
    return shutil.copy(Path(__file__).with_name("app_scripts") / f"{name}.m", folder)


def matrix(signal):
    return cell2mat(signal) if isinstance(signal, Cell) else signal


def check_performances(app, found):
    t, y = matrix(found["t"]), matrix(found["y"])
    losses = -t * np.log(y) if app == "patterns" else (t - y) ** 2
    assert found["performance"] == pytest.approx(losses.mean())
    assert found["percentErrors"] < 0.1 if app == "patterns" else losses.mean() < 0.35 * t.var()
    assert found.get("stepAheadPerformance", losses.mean()) == pytest.approx(losses.mean())
    for part in ("train", "val", "test") if "trainTargets" in found else ():
        chosen = getattr(found["tr"], f"{part}Ind")
        assert found[f"{part}Performance"] == pytest.approx(losses[:, chosen].mean())


@pytest.mark.parametrize("form", ["simple", "advanced"])
@pytest.mark.parametrize("app", APPS)
def test_it_runs_to_the_right_values(tmp_path, app, form):
    found = run(copied(f"{app}_{form}", tmp_path))
    if app == "clusters":
        distances = ((found["net"].IW[0, 0][:, :, None] - found["x"]) ** 2).sum(axis=1)
        assert found["y"].argmax(axis=0).tolist() == distances.argmin(axis=0).tolist()
    else:
        check_performances(app, found)
    for exported in ("y2", "y3") if form == "advanced" else ():
        np.testing.assert_allclose(matrix(found[exported]), matrix(found["y"]), atol=1e-12)
    if "ahead" in found:
        assert found["ahead"].shape == (1, 5)
        assert found["closedLoopPerformance"] < 1e-3


@pytest.mark.parametrize("app", APPS)
def test_it_is_ported_to_plain_python(tmp_path, app):
    """A simple script has no call that the advanced one lacks. Only the calls of the generated .m file stay exact."""
    report = port(copied(f"{app}_advanced", tmp_path)).report
    assert (report.is_checked, report.emulated) == (True, 2)
