"""Threads and worker processes keep their random streams and releases apart."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from nntoolbox import rand, release, rng

FIRST_AFTER_SEED_1 = 0.417022  # MATLAB's rng(1); rand


def draw(_):
    return rand()


def seeded_draw(_):
    rng(1)
    return rand()


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_workers_have_streams_of_their_own_unless_they_are_seeded(method):
    with multiprocessing.get_context(method).Pool(2, maxtasksperchild=1) as pool:
        assert len(set(pool.map(draw, range(3), 1))) == 3
        assert pool.apply(seeded_draw, [0]) == pytest.approx(FIRST_AFTER_SEED_1)


def test_threads_do_not_disturb_each_other():
    both_seeded = threading.Barrier(2)

    def work(name):
        with release(name):
            rng(1, "twister")
            both_seeded.wait()
            return release().version, rand()

    with ThreadPoolExecutor(2) as pool:
        (old, first), (new, second) = pool.map(work, ["R13", "R2012b"])
    assert (old, new, release().version) == (4, 8, 8)
    assert first == second == pytest.approx(FIRST_AFTER_SEED_1)


def test_threads_that_are_not_seeded_draw_other_numbers():
    both_started = threading.Barrier(2)
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: both_started.wait() * 0 + rand(), range(2)))) == 2
