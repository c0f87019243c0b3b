"""Parameters given as names and values."""

import numpy as np
import pytest

from nntoolbox import mapminmax
from nntoolbox.core.errors import ArgumentTypeError


@pytest.mark.parametrize("name", [2, np.ones((1, 2))])
def test_numbers_in_the_place_of_a_name_are_refused(name):
    with pytest.raises(ArgumentTypeError, match="mapminmax: expected the name of a parameter"):
        mapminmax([1, 2], "ymin", 0, name, 1)
