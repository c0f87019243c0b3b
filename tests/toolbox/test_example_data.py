"""The example data: sizes and totals from MATLAB's documentation and the publications, and the made-up sets' laws."""

import warnings
from collections import Counter

import numpy as np
import pytest
from scipy.integrate import solve_ivp

import nntoolbox
from nntoolbox import *
from nntoolbox.core.workspace import Workspace, entered
from nntoolbox.translator import run


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def script(tmp_path, source):
    (tmp_path / "lab.m").write_text(source)
    return run(tmp_path / "lab.m")


# The size of the inputs, and each target row's total.
PUBLISHED = {
    "wine": ((13, 178), [59, 71, 48]),
    "cancer": ((9, 699), [458, 241]),
    "crab": ((6, 200), [100, 100]),
    "glass": ((9, 214), [51, 163]),
    "house": ((13, 506), [11401.6]),
    "abalone": ((8, 4177), [41493]),
    "bodyfat": ((13, 252), [4826]),
}


@pytest.mark.evidence("MATLAB", *(f"{name}_dataset" for name in PUBLISHED))
def test_the_measurements_have_matlabs_sizes_and_totals():
    for name, (shape, totals) in PUBLISHED.items():
        x, t = getattr(nntoolbox, f"{name}_dataset")(nargout=2)
        assert (x.shape, t.shape[1], np.isfinite(x).all()) == (shape, shape[1], True)
        np.testing.assert_allclose(t.sum(axis=1), totals)
        np.testing.assert_equal(dict(load(f"{name}_dataset.mat")), {f"{name}Inputs": x, f"{name}Targets": t})
    assert crab_dataset(nargout=2)[1][0, :50].sum() not in (0, 50)


def test_the_cars_fall_into_matlabs_documented_groups():
    def texts(matrix):
        return ["".join(row).strip() for row in matrix]

    big, small = load("carbig"), load("carsmall")
    assert Counter(texts(small["Origin"])) == {
        "USA": 69,
        "France": 4,
        "Japan": 15,
        "Germany": 9,
        "Sweden": 2,
        "Italy": 1,
    }
    assert np.nanmean(small["MPG"]) == pytest.approx(23.7181, abs=5e-5)
    groups = Counter(zip(texts(big["cyl4"]), texts(big["when"]), texts(big["org"]), strict=True))
    in_usa = [[groups[count, when, "USA"] for when in ("Early", "Mid", "Late")] for count in ("Other", "Four")]
    assert in_usa == [[82, 75, 25], [12, 22, 38]]


def test_a_script_loads_each_kind(tmp_path):
    found = script(
        tmp_path,
        """load hald; load ionosphere; load sunspot.dat; load housing; s = load('wine_dataset', 'wineT*');
        b = [ones(13, 1) ingredients] \\ heat; good = sum(strcmp(Y, 'g')); m = load('mgdata.dat');
        T = simplenar_dataset; [X2, T2] = maglev_dataset; load magdata
        sizes = [size(X) size(sunspot) size(p) size(m) size(T) size(T2) size(u) numel(fieldnames(s))];""",
    )
    np.testing.assert_allclose(found["b"].ravel(), [62.4054, 1.5511, 0.5102, 0.1019, -0.1441], atol=5e-5)
    assert found["good"] == 225
    assert found["sizes"].tolist() == [[351, 34, 288, 2, 13, 506, 1201, 2, 1, 100, 1, 4001, 1, 4001, 1]]


def test_made_up_data_repeat_say_so_once_and_leave_the_stream_alone():
    with entered(Workspace()), warnings.catch_warnings(record=True, action="always") as said:
        first, again, _ = simpleclass_dataset(), simpleclass_dataset(), simplenarx_dataset()
        assert rand() == pytest.approx(0.8147, abs=5e-5)
    assert np.array_equal(first, again)
    assert ["digits will differ" in str(warning.message) for warning in said] == [True]


def test_made_up_data_have_their_character():
    t = simplefit_dataset(nargout=2)[1].ravel()
    assert ((t[1:-1] > t[:-2]) & (t[1:-1] > t[2:])).sum() == 3
    for x, t in (simpleclass_dataset(nargout=2), simplecluster_dataset(nargout=2)):
        assert np.array_equal([2, 1] @ x.round(), t.argmax(axis=0))
    rng(0)
    for net, x, t in (
        (narnet([1, 2], 5), [], simplenar_dataset()),
        (narxnet([1, 2], [1, 2], 5), *simplenarx_dataset(nargout=2)),
        (narxnet([1, 2], [1, 2], 5), *simpleseries_dataset(nargout=2)),
    ):
        net.trainParam.epochs = 40
        Xs, Xi, Ai, Ts = preparets(net, x, [], t)
        assert train(net, Xs, Ts, Xi, Ai, nargout=2)[1].best_tperf < np.var(cell2mat(t)) / 100


def test_the_magnet_follows_its_equation():
    current, height = (cell2mat(series).ravel() for series in maglev_dataset(nargout=2))
    held = np.flatnonzero(np.diff(current))[0]
    times = np.arange(held) / 100

    def slope(_, state):
        return state[1], -9.8 + 5 * current[0] ** 2 / state[0] - 4 * state[1]

    solved = solve_ivp(slope, times[[0, -1]], [height[0], 0], t_eval=times, rtol=1e-9, atol=1e-9)
    np.testing.assert_allclose(height[:held], solved.y[0], rtol=1e-6)
    assert height.min() > 0


def test_a_users_file_wins(tmp_path):
    save("wine_dataset", wineInputs=np.eye(2), wineTargets=np.ones((1, 2)))
    found = script(tmp_path, "[x, t] = wine_dataset; load wine_dataset")
    assert found["x"].shape == found["wineInputs"].shape == load("wine_dataset")["wineInputs"].shape == (2, 2)
    (tmp_path / "crab_dataset.m").write_text("function x = crab_dataset\nx = 7;")
    assert script(tmp_path, "x = crab_dataset;")["x"] == 7


@pytest.mark.parametrize("source", ["load thyroid_dataset", "[x, t] = thyroid_dataset;"])
def test_data_that_are_not_shipped_name_their_source(tmp_path, source):
    with pytest.raises(Exception, match="public source is Thyroid Disease"):
        script(tmp_path, source)
    with pytest.raises(FileNotFoundError, match="PROBEN1"):
        load("building_dataset")
