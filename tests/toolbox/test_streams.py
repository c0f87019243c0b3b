"""Random streams as objects, the classes of random numbers, and sampling without replacement."""

from collections import Counter
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from nntoolbox import *
from nntoolbox.core.errors import ToolboxError
from nntoolbox.matlab import RandStream, exprnd, mvnrnd, randi, randperm, randsample, reset, unidrnd

# What MATLAB gives after rng(1).
FIRST_OF_SEED_1 = 0.417022004702574


@pytest.mark.parametrize(("draw", "arguments"), [(rand, (2, 3)), (randn, ()), (randi, (9, 4)), (randperm, (9, 4))])
def test_a_stream_gives_the_numbers_of_its_seed_and_leaves_the_global_one_alone(draw, arguments):
    found = draw(RandStream("mt19937ar", "Seed", 7), *arguments)
    assert_allclose(rand(), 0.814723686393179)
    rng(7)
    assert_array_equal(found, draw(*arguments))


def test_a_stream_that_is_made_global_stays_a_handle():
    stream = RandStream.create("mt19937ar", "seed", 1)
    previous = RandStream.setGlobalStream(stream)
    assert_allclose(rand(), FIRST_OF_SEED_1)
    reset(stream)
    assert_allclose(rand(), FIRST_OF_SEED_1)
    RandStream.setDefaultStream(previous)
    assert_allclose(rand(), 0.814723686393179)
    reset(RandStream.getGlobalStream(), 1)
    assert_allclose(rand(), FIRST_OF_SEED_1)


@pytest.mark.parametrize("name", ["mt19937ar", "mcg16807", "shr3cong", "swb2712"])
def test_a_state_and_a_reset_repeat_the_numbers(name):
    stream = RandStream(name, "Seed", 3)
    first, state, second = randn(stream, 1, 5), stream.State, rand(stream, 1, 5)
    stream.State = state
    assert_array_equal(rand(stream, 1, 5), second)
    reset(stream)
    assert_array_equal(randn(stream, 1, 5), first)
    assert (stream.Type, stream.Seed) == (name, 3)


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: RandStream("mrg32k3a"), "mrg32k3a"),
        (lambda: RandStream("mt19937ar", "NormalTransform", "Inversion"), "NormalTransform"),
        (lambda: RandStream.create("mt19937ar", "NumStreams", 2), "NumStreams"),
        (lambda: setattr(RandStream("mt19937ar"), "Antithetic", True), "Antithetic"),
        (lambda: RandStream("mt19937ar").reset, r"reset\(s"),
        (lambda: rand(2, "int8"), "int8"),
        (lambda: randn(2, "like", 1j), "complex"),
        (lambda: rand("state", 1, 2), "nothing after"),
        (lambda: rng("default", "v4"), "generator"),
        (lambda: randi(300, 1, "uint8"), "uint8"),
        (lambda: mvnrnd([1, 2, 3], np.eye(2)), "rows of 2"),
        (lambda: randsample(3, 4), "cannot pick 4"),
        (lambda: randsample(3, 2, False, [1, 1, 1]), "replacement"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(mistake, named):
    with pytest.raises(ToolboxError, match=named):
        mistake()


@pytest.mark.parametrize("draw", [rand, randn])
@pytest.mark.parametrize("word", [("single",), ("like", np.float32(1))])
def test_single_numbers_are_the_doubles_rounded(draw, word):
    expected = draw(2, 3).astype(np.float32)
    rng(0)
    assert_array_equal(draw(2, 3, *word), expected, strict=True)
    assert (type(draw(*word)), type(draw("double"))) == (np.float32, float)


def test_rng_restores_both_of_the_old_streams():
    rand("state", 1)
    randn("state", 2)
    settings, expected = rng(), [rand(), randn()]
    rng("default")
    rng(settings)
    assert [rand(), randn()] == expected


def test_the_old_ziggurat_is_normal_into_its_tails():
    randn("state", 1)
    z = randn(1, 100_000).ravel()
    assert stats.kstest(z, "norm").pvalue > 0.01
    assert stats.binomtest(int((abs(z) > 3).sum()), len(z), 2 * stats.norm.sf(3)).pvalue > 0.01


def test_every_selection_is_equally_likely():
    counts = Counter(tuple(randperm(4, 2).flat) for _ in range(2400))
    assert stats.chisquare([counts[pair] for pair in permutations(range(1, 5), 2)]).pvalue > 0.01


@given(st.integers(1, 6), st.integers(0, 5000), st.integers(0, 99))
def test_a_selection_is_its_draws_quantiles(k, more, seed):
    """Each gap is negative hypergeometric: the items not taken before the next one that is."""
    rng(seed)
    draws, expected = rand(2, k)[0], [0]
    for wanted, u in zip(range(k, 0, -1), draws, strict=True):
        left = k + more - expected[-1]
        below = stats.nhypergeom.pmf(np.arange(left - wanted + 1), left, left - wanted, 1).cumsum()
        expected.append(expected[-1] + int(np.searchsorted(below, u)) + 1)
    rng(seed)
    assert sorted(np.ravel(randperm(k + more, k))) == expected[1:]


def test_a_few_of_very_many_need_no_memory():
    assert len(set(randperm(1e12, 5).flat)) == 5


def test_randsample_follows_its_weights_and_keeps_the_class():
    drawn = randsample("acgt", 4000, True, [1, 0, 3, 0])
    assert set(drawn) == {"a", "g"}
    assert stats.binomtest(drawn.count("g"), 4000, 0.75).pvalue > 0.01


def test_a_parameter_out_of_its_range_gives_nan():
    # Source: Octave's statistics package.
    assert np.isnan([exprnd(-1), unidrnd(2.5), unidrnd(0)]).all()
