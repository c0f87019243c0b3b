"""The scikit-learn estimators."""

import warnings

import joblib
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from nntoolbox import *
from nntoolbox.core.registry import registered
from nntoolbox.sklearn import NetworkClassifier, NetworkRegressor
from nntoolbox.training.loop import TrainingLoop

X = np.linspace(0, 3, 60).reshape(-1, 1)
y = np.sin(2 * X).ravel()
GRADIENT_TRAINERS = [name for name, record in registered("training function").items() if "gradient" in record.states]


@parametrize_with_checks([NetworkRegressor(), NetworkClassifier()])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_a_seed_gives_the_network_that_rng_would():
    rng(3)
    net = feedforwardnet(4)
    net.divideParam = Struct(trainRatio=0.85, valRatio=0.15, testRatio=0)
    net.trainParam.epochs = 5
    expected = getwb(train(net, X.T, y))
    assert np.array_equal(getwb(NetworkRegressor(4, epochs=5, random_state=3).fit(X, y).net_), expected)


def test_the_global_stream_and_release_neither_matter_nor_change():
    model = NetworkRegressor(3, epochs=3, random_state=1)
    expected = clone(model).fit(X, y).predict(X)
    with release("R13"):
        assert np.array_equal(model.fit(X, y).predict(X), expected)
        assert (release().version, round(rand(), 4)) == (4, 0.9501)


def test_unseeded_fits_differ():
    first, second = (NetworkRegressor(3, epochs=0).fit(X, y).predict(X) for _ in range(2))
    assert not np.array_equal(first, second)


@pytest.mark.parametrize("trainer", GRADIENT_TRAINERS)
def test_every_trainer_lowers_the_error(trainer):
    flowers, species = load_iris(return_X_y=True)
    for kind, data in ((NetworkRegressor, (X, y)), (NetworkClassifier, (flowers, species))):
        tr = kind(3, trainer, epochs=15, valRatio=0, random_state=1).fit(*data).tr_
        assert tr.perf[-1] < tr.perf[0]


def test_it_learns_the_irises():
    assert cross_val_score(NetworkClassifier(random_state=1), *load_iris(return_X_y=True), cv=3).mean() > 0.9


def test_constant_columns_and_targets():
    model = NetworkRegressor(3, random_state=1)
    both = model.fit(np.hstack([X, np.ones_like(X)]), np.column_stack([y, np.full(60, 7)])).predict([[1, 1]])
    assert both[0] == pytest.approx([np.sin(2), 7], abs=0.01)
    assert model.fit(X, np.full(60, 7)).predict([[1]]) == pytest.approx([7])


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"trainParam": {"max_fial": 3}}, "Did you mean 'max_fail'"),
        ({"trainFcn": "trainbu"}, "does not learn from targets"),
        ({"valRatio": 1}, "valRatio must be"),
        ({"trainFcn": "adam"}, "no training function called 'adam'"),
        ({"transferFcn": "relu"}, "no transfer function called 'relu'"),
    ],
)
def test_bad_parameters(parameters, cause):
    with pytest.raises(ValueError, match=cause):
        NetworkRegressor(**parameters).fit(X, y)


@pytest.mark.parametrize("at_a_prompt", [True, False])
def test_ctrl_c_stops_a_search(at_a_prompt, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("nntoolbox.training.loop.is_at_a_prompt", lambda: at_a_prompt)
    monkeypatch.setattr(TrainingLoop, "_reason_to_stop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        cross_val_score(NetworkRegressor(), X, y)


def sweep(n_jobs):
    grid = {"hiddenSizes": [2, 4], "trainFcn": ["trainlm", "trainbr"], "random_state": [1, 2]}
    search = GridSearchCV(NetworkRegressor(epochs=10), grid, cv=2, n_jobs=n_jobs).fit(X, y)
    return search.cv_results_["mean_test_score"].tolist()


def test_a_sweep_is_the_same_in_one_process_in_threads_and_on_dask():
    expected = sweep(1)
    assert len(set(expected)) == 8
    with joblib.parallel_config("threading"):
        assert sweep(4) == expected
    with warnings.catch_warnings(action="ignore"):
        from dask.distributed import Client, LocalCluster

        cluster = LocalCluster(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
        with cluster, Client(cluster), joblib.parallel_config("dask"):
            assert sweep(-1) == expected
