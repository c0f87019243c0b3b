"""Far from every sample, `newpnn` and `newgrnn` answer as their formulas do in exact arithmetic."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from nntoolbox import *


def responses(centres, x, spread):
    """2^-(distance / spread)², in decimals, whose exponent does not underflow."""
    return [Decimal(2) ** -(((Decimal(x) - centre) / Decimal(spread)) ** 2) for centre in centres]


def test_newpnn_gives_the_nearest_samples_class():
    assert vec2ind(newpnn([0, 10, 20], ind2vec([1, 2, 3]))([1, 11, 14, 24, -50])).tolist() == [[1, 2, 2, 3, 1]]


@given(st.lists(st.floats(-300, 500), min_size=1, max_size=4), st.sampled_from([0.5, 1, 3, 40]))
def test_newgrnn_gives_the_weighted_mean_at_any_distance(x, spread):
    centres, targets = [0, 100, 101, 200], [5, 6, 9, 7]
    weights = [responses(centres, one, spread) for one in x]
    expected = [float(sum(w * t for w, t in zip(own, targets, strict=True)) / sum(own)) for own in weights]
    assert_allclose(newgrnn(centres, targets, spread)(x), [expected], rtol=1e-9)


def test_midway_between_two_far_samples_newgrnn_gives_their_mean():
    assert newgrnn([0, 100], [2, 4])(50).item() == 3


def test_a_sequence_and_a_loaded_network_get_the_same(tmp_path):
    save(tmp_path / "n.mat", net=newgrnn([0, 100, 200], [5, 6, 7]))
    assert_array_equal(cell2mat(load(tmp_path / "n.mat")["net"](con2seq([160, -70]))), [[7, 5]])


@pytest.mark.parametrize("change", ["a plain product", "an output", "a bias"])
def test_a_layer_whose_scale_matters_is_left_alone(change):
    net = newgrnn([0, 100], [2, 4])
    if change == "a plain product":
        net.layerWeights[1, 0].weightFcn = "dotprod"
    elif change == "an output":
        net.outputConnect = [1, 0]
    else:
        net = newpnn([0, 100], [[0, 1], [1, 0]])
        net.biasConnect = [1, 1]
        net.b[1] = [0.5, 0]
    assert net(-500).ravel().tolist() == {"a plain product": [0], "an output": [0, 0], "a bias": [1, 0]}[change]
