"""BLAS's threads are held and given back, and shared work has the same digits in any number of threads."""

import subprocess
import sys
import threading

import numpy as np
import pytest
import scipy.linalg
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import ThreadpoolController

from nntoolbox import getwb, minmax, newff, rand, rng, sim, train, transfer_function
from nntoolbox.core import threads
from nntoolbox.matlab import mtimes
from nntoolbox.optimizers import gauss_newton

BLAS = ThreadpoolController().select(user_api="blas")


def counts():
    return {library.num_threads for library in BLAS.lib_controllers}


@pytest.fixture(autouse=True)
def _three_threads():
    with BLAS.limit(limits=3):
        yield


def network_that_calls(callback):
    def formula(n):
        callback()
        return np.tanh(n)

    net = newff([[0, 1]], [2, 1], [transfer_function("watched", formula, lambda n, a: 1 - a * a), "purelin"])
    net.trainParam.epochs = 1
    return net


@pytest.mark.parametrize("error", [ValueError, KeyboardInterrupt])
def test_the_threads_are_given_back_after_an_error(error):
    seen = []

    def fail():
        seen.append(counts())
        raise error

    with pytest.raises(error):
        train(network_that_calls(fail), [0, 1], [0, 1])
    assert seen == [{1}]
    assert counts() == {3}


def test_the_last_of_two_overlapping_calls_gives_the_threads_back():
    inside, may_end = threading.Event(), threading.Event()
    other = threading.Thread(target=threads.one_blas_thread(lambda: (inside.set(), may_end.wait(10))))
    threads.one_blas_thread(lambda: (other.start(), inside.wait(10)))()
    meanwhile = counts()
    may_end.set()
    other.join()
    assert (meanwhile, counts()) == ({1}, {3})


def test_scipys_blas_is_held_when_it_loads_during_a_call():
    code = """
from threadpoolctl import threadpool_info
from nntoolbox.core.threads import one_blas_thread
def counts():
    import scipy.linalg
    return {library["num_threads"] for library in threadpool_info()}
print(one_blas_thread(counts)(), counts())
"""

    def printed(source):
        unset = "import os; os.environ.pop('OPENBLAS_NUM_THREADS', None)"
        return subprocess.run([sys.executable, "-c", unset + source], capture_output=True, text=True, check=True).stdout

    assert printed(code) == printed(code.replace("one_blas_thread(counts)()", "{1}"))


def test_parts_overlap_and_are_added_in_order():
    second_is_done = threading.Event()

    def work(part, lane):
        if part == 0:
            assert second_is_done.wait(10)
        second_is_done.set()
        return [part]

    assert threads.shared(work, range(9)) == list(range(9))


def test_a_helpers_error_reaches_the_caller():
    has_failed = threading.Event()

    def work(part, lane):
        if lane:
            has_failed.set()
            raise ValueError("in a helper")
        has_failed.wait(10)

    with pytest.raises(ValueError, match="in a helper"):
        threads.shared(work, range(4))


@pytest.mark.parametrize(
    ("trainFcn", "sizes", "samples"),
    [("traingdx", [9, 2], 50_000), ("trainlm", [4, 1], 50_000), ("trainlm", [25, 2], 3000), ("trainbr", [200, 1], 500)],
)
def test_digits_do_not_depend_on_the_number_of_threads(trainFcn, sizes, samples):
    rng(1)
    P, T = rand(6, samples), rand(sizes[-1], samples)
    net = newff(minmax(P), sizes, ["tansig", "purelin"], trainFcn)
    net.trainParam.epochs = 2
    shared = train(net, P, T), sim(net, P)
    with BLAS.limit(limits=1):
        assert_array_equal(getwb(shared[0]), getwb(train(net, P, T)))
        assert_array_equal(shared[1], sim(net, P))


def test_a_step_solved_in_tiles_equals_scipys(monkeypatch):
    for name, value in {"LARGE_MATRIX": 10, "_TILE": 9, "_PANEL": 7}.items():
        monkeypatch.setattr(gauss_newton, name, value)
    J, downhill = rand(60, 31), rand(31, 1).ravel()
    curvature = gauss_newton.Curvature(gauss_newton.gram([J[:25], J[25:]], 31), 0.0)
    for damping in (0.1, -0.5):  # The second leaves it indefinite.
        expected = scipy.linalg.solve(J.T @ J + damping * np.eye(31), downhill)
        assert_allclose(curvature.step(downhill, downhill, damping), expected, rtol=1e-8)
    squares = np.linalg.svd(J, compute_uv=False) ** 2
    assert curvature.effective_parameters(2) == pytest.approx(np.sum(squares / (squares + 2)))


@pytest.mark.parametrize("shape", [(900, 200, 300), (300, 200, 900)])
def test_a_shared_product_equals_numpys(shape):
    a, b = rand(*shape[:2]), rand(*shape[1:])
    assert_allclose(mtimes(a, b), a @ b, rtol=1e-13)
