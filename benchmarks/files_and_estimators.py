"""Time `save` and `load` against SciPy, and the estimators against scikit-learn's MLP, at three sizes.

    OPENBLAS_NUM_THREADS=1 python benchmarks/files_and_estimators.py [files | estimators]

Times are of the processor, so they leave out waiting for the disk.
"""

import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
from sklearn.datasets import make_classification, make_friedman1
from sklearn.neural_network import MLPClassifier, MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nntoolbox import con2seq, configure, feedforwardnet, load, save
from nntoolbox.sklearn import NetworkClassifier, NetworkRegressor

SCALES = (1, 10, 100)
TEST_SAMPLES = 2000


def milliseconds(action: Callable[[], Any], repeats: int = 3) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def workloads(scale: int) -> dict[str, dict[str, Any]]:
    P = np.random.default_rng(0).normal(size=(13, 1000 * scale))
    net = configure(feedforwardnet(10), P[:, :50], P[:1, :50])
    return {
        f"13 x {P.shape[1]:,} matrix": {"P": P},
        f"{P.shape[1]:,}-step sequence": {"X": con2seq(P[:2])},
        f"{scale} x 13-10-1 network": {f"net{k}": net for k in range(scale)},
    }


def time_files(folder: Path) -> None:
    ours, theirs = str(folder / "ours.mat"), str(folder / "theirs.mat")
    print("| ms | `save` | `savemat`, compressed | `load` | `loadmat` |\n|---|---|---|---|---|")
    for label, variables in (item for scale in SCALES for item in workloads(scale).items()):
        saving = milliseconds(partial(save, ours, **variables))
        raw = {name: value for name, value in scipy.io.loadmat(ours).items() if name in variables}
        try:
            peers = milliseconds(partial(scipy.io.savemat, theirs, raw, do_compression=True))
        except TypeError:
            peers = np.nan  # SciPy cannot write back the structs without fields that a network has.
        reading = [milliseconds(partial(read, ours)) for read in (load, scipy.io.loadmat)]
        print("|", " | ".join([label, *(f"{figure:.1f}" for figure in (saving, peers, *reading))]), "|")


def contest(label: str, data: tuple[Any, Any], ours: Any, peer: Any) -> None:
    """Ten tanh neurons each, with default stopping. Each cell is the median time and score of three seeds."""
    X, y = data
    cells = []
    peers = [peer(hidden_layer_sizes=10, activation="tanh", solver=solver) for solver in ("lbfgs", "adam")]
    for model in (ours(), *peers):
        runs = []
        for seed in (1, 2, 3):
            pipeline = make_pipeline(StandardScaler(), model.set_params(random_state=seed))
            taken = milliseconds(partial(pipeline.fit, X[TEST_SAMPLES:], y[TEST_SAMPLES:]), repeats=1)
            runs.append((taken, pipeline.score(X[:TEST_SAMPLES], y[:TEST_SAMPLES])))
        cells.append("{:.0f} ms, {:.3f}".format(*np.median(runs, axis=0)))
    print("|", " | ".join([f"{label}, {len(X) - TEST_SAMPLES:,} samples", *cells]), "|", flush=True)


def time_estimators() -> None:
    print("| time, score | nntoolbox | MLP, `lbfgs` | MLP, `adam` |\n|---|---|---|---|")
    for count in (TEST_SAMPLES + 300 * scale for scale in SCALES):
        X, y = make_friedman1(count, 5, noise=0.5, random_state=0)
        contest("regression", (X, (y - y.mean()) / y.std()), NetworkRegressor, MLPRegressor)
        classes = make_classification(count, 10, n_informative=6, n_classes=3, random_state=0)
        contest("classification", classes, NetworkClassifier, MLPClassifier)


if __name__ == "__main__":
    parts = sys.argv[1:] or ["files", "estimators"]
    with tempfile.TemporaryDirectory() as name, warnings.catch_warnings(action="ignore"):
        if "files" in parts:
            time_files(Path(name))
        if "estimators" in parts:
            time_estimators()
