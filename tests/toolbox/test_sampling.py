"""`randi` and `randperm` as Python programs get them: MATLAB's numbers, as integers."""

import numpy as np
import pytest

from nntoolbox import matlab, randi, randperm, rng


def test_randperm_is_a_vector_of_integers():
    # Source: https://mathworks.com/help/matlab/ref/randperm.html
    rng(0)
    order = randperm(6)
    assert order.tolist() == [6, 3, 5, 1, 2, 4]
    assert order.dtype.kind == "i"


def test_randi_without_a_size_is_an_int():
    # Source: MATLAB's first rand is 0.8147.
    rng(0)
    assert (type(drawn := randi(10)), drawn) == (int, 9)


@pytest.mark.parametrize(("name", "arguments"), [("randi", ([-3, 3], 2, 4)), ("randperm", (9, 4))])
def test_scripts_get_the_same_numbers_as_a_matrix_of_doubles(name, arguments):
    rng(3)
    ours = {"randi": randi, "randperm": randperm}[name](*arguments)
    rng(3)
    np.testing.assert_array_equal(getattr(matlab, name)(*arguments), np.atleast_2d(ours).astype(float), strict=True)


def test_a_range_beyond_the_whole_doubles_is_refused():
    with pytest.raises(ValueError, match="within 2"):
        randi(1e30)
