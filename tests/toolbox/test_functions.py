"""Functions on arrays, against their formulas and against SciPy and scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy import special, stats
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from sklearn import metrics

import nntoolbox
from nntoolbox import *

FORMULAS = {
    "purelin": lambda n: n,
    "logsig": special.expit,
    "tansig": np.tanh,
    "hardlim": lambda n: n >= 0,
    "hardlims": lambda n: np.where(n >= 0, 1, -1),
    "poslin": lambda n: n.clip(0),
    "satlin": lambda n: n.clip(0, 1),
    "satlins": lambda n: n.clip(-1, 1),
    "radbas": lambda n: np.exp(-(n**2)),
    "radbasn": lambda n: np.exp(-(n**2)) / np.exp(-(n**2)).sum(axis=0),
    "tribas": lambda n: np.interp(n, [-1, 0, 1], [0, 1, 0]),
    "compet": lambda n: n == n.max(axis=0),
    "softmax": lambda n: special.softmax(n, axis=0),
    "elliotsig": lambda n: n / (1 + abs(n)),
    "netinv": lambda n: 1 / n,
}


@st.composite
def matrices(draw, columns=range(2, 31)):
    shape = draw(st.integers(1, 5)), draw(st.sampled_from(columns))
    return np.random.default_rng(draw(st.integers(0, 2**32 - 1))).normal(size=shape)


@pytest.mark.evidence("method", "{name}", "d{name}")
@pytest.mark.parametrize("name", FORMULAS)
def test_a_transfer_function_and_its_derivative(name):
    n, formula, h = 1.5 * randn(4, 25), FORMULAS[name], 1e-7
    a = getattr(nntoolbox, name)(n)
    assert_allclose(a, formula(n), atol=1e-15)
    by_row = np.array([(1.0 * formula(n + d) - formula(n - d)) / (2 * h) for d in h * np.eye(4)[:, :, None]])
    derivative = getattr(nntoolbox, f"d{name}")(n, a)
    if isinstance(derivative, Cell):
        assert_allclose(list(derivative), by_row.T, atol=1e-7)
    else:
        assert_allclose(derivative, np.einsum("iiq->iq", by_row), rtol=1e-5, atol=1e-7)


def test_compet_picks_the_first_of_equals_and_passes_nan_on():
    assert_array_equal(compet([[1, 0, np.nan], [1, 2, 0]]), [[1, 0, np.nan], [0, 1, np.nan]])


@pytest.mark.evidence("method", "{name}")
@pytest.mark.parametrize(
    ("name", "metric"), [("dist", "euclidean"), ("mandist", "cityblock"), ("boxdist", "chebyshev")]
)
@given(matrices(columns=[1, 3, 400]))
def test_distances_agree_with_scipy_even_between_near_neighbours(name, metric, P):
    P = 1e3 + P
    W = P.T + 1e-7
    assert_allclose(getattr(nntoolbox, name)(W, P), cdist(W, P.T, metric), rtol=1e-11)


@pytest.mark.evidence("method", "linkdist")
@pytest.mark.parametrize(("topology", "neighbours"), [(gridtop, 4), (hextop, 6), (tritop, 3), (randtop, None)])
def test_linkdist_counts_the_steps_between_a_topologys_neurons(topology, neighbours):
    positions = topology(5, 4)
    linked = cdist(positions.T, positions.T) < 1.00001
    assert_array_equal(linkdist(positions), shortest_path(linked, unweighted=True))
    assert neighbours in (None, linked.sum(axis=0).max() - 1)


@pytest.mark.parametrize("process", [mapminmax, mapstd, processpca, removeconstantrows, fixunknowns])
@given(matrices())
def test_reversing_undoes_processing(process, x):
    x = np.vstack([x, np.full(x.shape[1], 3.0)])
    if process is fixunknowns:
        x[0, 0] = np.nan
    y, ps = process(x)
    assert_allclose(process("reverse", y, ps), x, atol=1e-10)
    assert_array_equal(process("apply", x, ps), y)


@pytest.mark.evidence(
    "method",
    "mapminmax",
    "premnmx",
    "tramnmx",
    "postmnmx",
    "mapstd",
    "prestd",
    "trastd",
    "poststd",
    "processpca",
    "prepca",
    "trapca",
)
@given(matrices(columns=range(8, 31)))
def test_scaling_gives_what_it_promises_in_both_eras(x):
    unit = 2 * (x - x.min(axis=1, keepdims=True)) / np.ptp(x, axis=1, keepdims=True) - 1
    for y in (mapminmax(x)[0], premnmx(x)[0], tramnmx(x, *premnmx(x)[1:])):
        assert_allclose(y, unit, atol=1e-12)
    for y in (mapstd(x)[0], prestd(x)[0], trastd(x, *prestd(x)[1:])):
        assert_allclose(y, stats.zscore(x, axis=1, ddof=1), atol=1e-12)
    assert_allclose(postmnmx(*premnmx(x)), x, atol=1e-12)
    assert_allclose(poststd(*prestd(x)), x, atol=1e-12)
    standard = prestd(x)[0]
    variances = np.linalg.eigvalsh(np.atleast_2d(np.cov(standard)))[::-1]
    for y in (processpca(standard)[0], prepca(standard, 0)[0], trapca(standard, prepca(standard, 0)[1])):
        assert_allclose(np.atleast_2d(np.cov(y)), np.diag(variances), atol=1e-10)


@pytest.mark.evidence("method", "{divide}")
@pytest.mark.parametrize("divide", [dividerand, divideblock, divideint])
@given(st.integers(1, 200), st.floats(0, 0.4), st.floats(0, 0.4))
def test_a_division_is_a_partition_in_the_given_ratios(divide, count, validation, test):
    sets = divide(count, 1 - validation - test, validation, test)
    assert sorted(np.concatenate(sets)) == list(range(count))
    assert abs(len(sets[1]) - count * validation) <= 0.5001
    assert abs(len(sets[2]) - count * test) <= 0.5001


@pytest.mark.evidence("method", "mse", "mae", "sse", "sae", "crossentropy")
def test_performance_functions_agree_with_scikit_learn():
    t, y, weights = ind2vec([1, 2, 3, 1, 2] * 4), softmax(randn(3, 20)), rand(1, 20)
    assert mse(t, y) == pytest.approx(metrics.mean_squared_error(t.T, y.T))
    assert mae(t - y) == pytest.approx(metrics.mean_absolute_error(t.T, y.T))
    assert (sse(t - y), sae(t - y)) == pytest.approx((60 * mse(t - y), 60 * mae(t - y)))
    assert crossentropy(t, y) == pytest.approx(metrics.log_loss(t.T, y.T) / 3)
    assert crossentropy(t[:1], y[:1]) == pytest.approx(metrics.log_loss(t[0], y[0]))
    assert mse(fitnet(), t, y, weights) == pytest.approx(np.mean(weights * (t - y) ** 2))


@pytest.mark.evidence("method", "confusion", "roc", "regression")
def test_analysis_agrees_with_scipy_and_scikit_learn():
    t, y = ind2vec([1, 2, 3, 1, 2] * 8), rand(3, 40)
    wrong, counts = confusion(t, y, nargout=2)
    assert_array_equal(counts, metrics.confusion_matrix(t.argmax(axis=0), y.argmax(axis=0)))
    assert wrong == pytest.approx(1 - metrics.accuracy_score(t.argmax(axis=0), y.argmax(axis=0)))
    tpr, fpr = roc(t[:1], y[:1], nargout=2)
    assert np.trapezoid(tpr[0], fpr[0]) == pytest.approx(metrics.roc_auc_score(t[0], y[0]))
    line = stats.linregress(y[0], y[1])
    assert regression(y[0], y[1], nargout=3) == pytest.approx((line.rvalue, line.slope, line.intercept))


@pytest.mark.evidence("method", "errsurf")
@pytest.mark.parametrize("name", ["purelin", "logsig"])
def test_errsurf_has_a_row_per_bias(name):
    p, t, weights, biases = randn(1, 30), rand(1, 30), [-1, 0, 2], [0.5, 3]
    expected = [[np.sum((t - FORMULAS[name](w * p + b)) ** 2) for w in weights] for b in biases]
    assert_allclose(errsurf(p, t, weights, biases, name), expected)


@given(matrices())
def test_sequences_convert_both_ways(x):
    sequence = con2seq(x)
    assert sequence == Cell(list(x.T))
    for matrix in (cell2mat(sequence), seq2con(sequence)[0], cell2mat(num2cell(x)), fromnndata(tonndata(x))):
        assert_array_equal(matrix, x)
    assert_array_equal(cell2mat(sequence[1:] + sequence[:1]), np.roll(x, -1, axis=1))


@given(st.integers(1, 2**32 - 1))
def test_the_twister_is_numpys_and_fills_by_columns(seed):
    rng(seed)
    assert_array_equal(rand(2, 3), np.random.RandomState(seed).random_sample((3, 2)).T)


@pytest.mark.parametrize("kind", ["twister", "v4", "v5uniform"])
def test_each_stream_has_its_distribution_and_can_be_restored(kind):
    rng(7, kind)
    assert stats.kstest(rand(1, 20_000)[0], "uniform").pvalue > 0.001
    assert stats.kstest(randn(1, 20_000)[0], "norm").pvalue > 0.001
    saved, expected = rng(), rand(1, 50)
    rng(saved)
    assert_array_equal([rand() for _ in range(50)], expected[0])
